package httpapi

import (
	"cmp"
	"sync"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// defaultMostWaits is far above a person's open consoles and their scripts' deployments together.
const defaultMostWaits = 1000

var tooManyWaits = problem.Define("tooManyWaits",
	"You and your tokens already have {limit} event streams and waiting requests open. Close some, and try again.",
	"您和您的令牌已打开 {limit} 个事件流和等待中的请求。请关闭一部分后重试。")

// openWaits counts the event streams and waiting requests that each caller has open on this replica.
type openWaits struct {
	mu       sync.Mutex
	byCaller map[waiter]int
}

// waiter is a person together with their tokens, so that making more tokens gains nothing.
type waiter struct{ tenant, caller uuid.UUID }

// beginWait counts a request that stays open until end is called, or refuses it at once.
func (s *Server) beginWait(actor access.Actor) (end func(), err error) {
	who, open := waiter{actor.TenantID, *cmp.Or(actor.PersonID, actor.TokenID, &uuid.Nil)}, &s.openWaits
	open.mu.Lock()
	defer open.mu.Unlock()
	if open.byCaller[who] >= s.MostWaits {
		return nil, tooManyWaits.Err(problem.Throttled, "limit", s.MostWaits)
	}
	open.byCaller[who]++
	return func() {
		open.mu.Lock()
		defer open.mu.Unlock()
		open.byCaller[who]--
		if open.byCaller[who] == 0 {
			delete(open.byCaller, who)
		}
	}, nil
}
