package budget

import (
	"cmp"
	"context"
	"sync"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// mostKept is the most memory that the answers of one read may take. BenchmarkMemoryOfAnswers checks it, and the turns below.
const mostKept = 64 << 20

// The size of an answer is not known until it has arrived, so a read takes a turn each time that it outgrows a size.
// They are taken in this order, and a read that has the last never waits, so no two reads wait for each other.
// A request may wait for a turn while it holds its part of the memory budget, so nothing that has a turn may wait for that budget.
var turns = []struct {
	above int
	*Budget
}{
	{2 << 20, New(8)},
	{12 << 20, New(2)},
}

var (
	tooMuch = problem.Define("providerAnswerTooLarge",
		"The provider's answers would take more than {limit} MiB of memory, which is more than clusterdeck keeps of one read. Check the connection's address, and any proxy in front of it.",
		"服务方的响应将占用超过 {limit} MiB 内存，超出了 clusterdeck 单次读取的上限。请检查连接的地址及其前面的代理。")
	noTurn = problem.Define("providerAnswerWaited",
		"The provider's answer is large, and the server was busy reading other large ones until the time ran out. Try again shortly.",
		"服务方的响应较大，而服务器一直忙于读取其他大型响应，直至超时。请稍后重试。")
)

type (
	tenantKey struct{}
	readKey   struct{}
)

// ForTenant returns a context whose reads take that tenant's turns.
func ForTenant(ctx context.Context, tenant string) context.Context {
	return context.WithValue(ctx, tenantKey{}, tenant)
}

func tenantOf(ctx context.Context) string {
	tenant, _ := ctx.Value(tenantKey{}).(string)
	return cmp.Or(tenant, "no tenant")
}

// TakeTenantsTurns waits for all the turns that the context's tenant can have, for work that needs the memory which they stand for.
// The caller must release them before it reads a provider, since that read could wait for one.
func TakeTenantsTurns(ctx context.Context) (release func(), err error) {
	r := &read{}
	for _, turn := range turns {
		release, err := turn.Take(ctx, tenantOf(ctx), "", turn.TenantPart())
		if err != nil {
			r.end()
			return nil, err
		}
		r.releases = append(r.releases, release)
	}
	return r.end, nil
}

// read counts the memory that a provider's answers take, over calls whose answers are held together.
type read struct {
	tenant string

	mu       sync.Mutex
	kept     int
	releases []func() // one for each turn that it has
	ended    bool
}

// BeginRead returns a context whose calls count as one read, until end is called.
func BeginRead(ctx context.Context) (_ context.Context, end func()) {
	r := &read{tenant: tenantOf(ctx)}
	return context.WithValue(ctx, readKey{}, r), r.end
}

// JoinRead is BeginRead, unless the context is part of a read already. Work that builds something
// large from the answers, such as a plan, calls it first, so that the turn lasts until that is done.
func JoinRead(ctx context.Context) (_ context.Context, end func()) {
	if _, begun := ctx.Value(readKey{}).(*read); begun {
		return ctx, func() {}
	}
	return BeginRead(ctx)
}

// Keep adds so many bytes to the context's read, or with a negative number takes them off. A large read may wait here for its turn.
// The context comes from BeginRead or JoinRead, and an error is a *problem.Error.
func Keep(ctx context.Context, bytes int) error {
	r := ctx.Value(readKey{}).(*read)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.kept += bytes
	if bytes <= 0 {
		return nil
	}
	if r.kept > mostKept {
		return tooMuch.Err(problem.Unavailable, "limit", mostKept>>20)
	}
	// Nobody would give back a turn that was taken after the end.
	for !r.ended && len(r.releases) < len(turns) && r.kept > turns[len(r.releases)].above {
		release, err := turns[len(r.releases)].Take(ctx, r.tenant, "", 1)
		if err != nil {
			return noTurn.Err(problem.Unavailable)
		}
		r.releases = append(r.releases, release)
	}
	return nil
}

// Kept is how many bytes the context's read has so far.
func Kept(ctx context.Context) int {
	r := ctx.Value(readKey{}).(*read)
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.kept
}

func (r *read) end() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, release := range r.releases {
		release()
	}
	r.releases, r.ended = nil, true
}
