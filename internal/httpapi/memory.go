package httpapi

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// A request's weight is an estimate of the memory that answering it takes. BenchmarkMemory checks these figures.
const (
	memoryBudget  = 256 << 20 // for all the large requests of a replica
	smallestLarge = 2 << 20   // a lighter request never waits

	weightOfBodyByte   = 50 // it is decoded twice, checked, stored and shown
	weightOfStoredByte = 20
)

// Weighing says how to tell what a route will read from the database. The request's body is weighed besides.
type Weighing int

const (
	// ByPath weighs the resource or the deployment that the path names, if it names one.
	ByPath Weighing = iota
	// ByHistory is for a route that reads a resource's earlier revisions, which may be larger than its draft.
	ByHistory
	// Heavy is for a route that builds something large from what is not stored, such as many providers' answers.
	// A tenant's requests to it run one at a time, and leave room for that tenant's other requests.
	Heavy
	// Heaviest takes all that one tenant can have, for a route that may read or write any number of resources.
	// It must not wait for a provider, since the tenant's other large requests would wait too.
	Heaviest
	// Unweighed is for a route that must not wait, or that waits for something else first.
	Unweighed
	// IfLarge is for a busy route whose own query reads only what is small. Its handler calls weighByPath before it reads anything else.
	IfLarge
)

// Patience is how long a large request may wait for memory, and how long its client may keep it.
type Patience struct {
	Queue time.Duration
	Stall time.Duration // while nothing of the body or the reply moves
	Reply time.Duration // in all, while the reply waits for the client to take it
}

var defaultPatience = Patience{Queue: 2 * time.Minute, Stall: 15 * time.Second, Reply: 2 * time.Minute}

var serverBusy = problem.Define("serverBusy",
	"The server is busy with other large requests, and did nothing for this one. Try again shortly.",
	"服务器正忙于处理其他大型请求，尚未处理此请求。请稍后重试。")

type roomKey struct{}

// room is a request's part of the memory budget.
type room struct {
	server  *Server
	c       echo.Context
	body    *requestBody
	release func() // nil while it has none
}

func roomOf(ctx context.Context) *room { return ctx.Value(roomKey{}).(*room) }

// makeRoom has a large request wait for its part of the budget. It comes after the guard, and before the body is read.
func (s *Server) makeRoom(ctx huma.Context, next func(huma.Context)) {
	c, admitted := humaecho.UnwrapV4(ctx), admissionOf(ctx.Context())
	r := &room{server: s, c: c, body: watchBody(c, admitted.route.MaxBody)}
	defer r.Leave()
	if err := r.enter(ctx.Context()); err != nil {
		// Reading would ask for the body of a client that has offered to hold it back.
		if !strings.EqualFold(c.Request().Header.Get("Expect"), "100-continue") {
			r.body.discard()
		}
		s.noteFailure(admitted, newFailure(statuses[problem.Of(err).Class], problem.Of(err).Problems...))
		s.writeEchoError(err, c)
		return
	}
	ctx = huma.WithContext(ctx, budget.ForTenant(ctx.Context(), admitted.actor.TenantID.String()))
	next(huma.WithValue(ctx, roomKey{}, r))
}

func (r *room) enter(ctx context.Context) error {
	route, length := admissionOf(ctx).route, r.c.Request().ContentLength
	switch {
	case length > route.MaxBody:
		return bodyTooLarge.Err(problem.TooLarge, "limit", route.MaxBody)
	case route.Weighing == Heaviest:
		return r.take(ctx, r.server.budget.TenantPart())
	case route.Weighing == IfLarge && length == 0:
		return nil
	}
	return r.weighByPath(ctx)
}

// weighByPath waits for room for the request's body, and for what its path names.
func (r *room) weighByPath(ctx context.Context) error {
	route, length := admissionOf(ctx).route, r.c.Request().ContentLength
	if length < 0 { // It is sent in chunks.
		length = route.MaxBody
	}
	var stored int64
	if route.Weighing != Unweighed {
		var err error
		stored, err = r.storedBytes(ctx)
		if err != nil {
			return err
		}
	}
	weight := length*weightOfBodyByte + stored*weightOfStoredByte
	if route.Weighing == Heavy {
		weight = max(weight, r.server.budget.RoutePart())
	}
	return r.take(ctx, weight)
}

// storedBytes goes by the route's pattern, so that a new route under a resource is weighed without saying so.
func (r *room) storedBytes(ctx context.Context) (int64, error) {
	admitted, engine := admissionOf(ctx), r.server.Engine
	_, inTenant, _ := strings.Cut(admitted.route.Pattern, T+"/")
	if strings.HasPrefix(inTenant, "deployments/{id}") {
		id, _ := uuid.Parse(r.c.Param("id")) // Huma refuses a bad one, and the nil ID names nothing.
		return engine.DeploymentBytes(ctx, admitted.actor, id)
	}
	kind, _, named := strings.Cut(inTenant, "/{name}")
	if kind == "{kind}" {
		kind = r.c.Param("kind")
	}
	if !named {
		return 0, nil
	}
	return engine.ResourceBytes(ctx, admitted.actor, kind, r.c.Param("name"), admitted.route.Weighing == ByHistory)
}

// take does nothing for a request that has room already: two that each held some and waited for more would never end.
func (r *room) take(ctx context.Context, weight int64) error {
	if weight < smallestLarge || r.release != nil {
		return nil
	}
	s, admitted := r.server, admissionOf(ctx)
	patience, cancel := context.WithTimeout(ctx, s.Patience.Queue)
	defer cancel()
	defer context.AfterFunc(s.Closing, cancel)()

	s.waiting.Inc()
	defer s.waiting.Dec()
	release, err := s.budget.Take(patience, admitted.actor.TenantID.String(), admitted.route.ID, weight)
	if err != nil {
		r.c.Response().Header().Set(echo.HeaderRetryAfter, "5")
		return serverBusy.Err(problem.Throttled)
	}
	r.release = release
	r.body.stall = s.Patience.Stall
	if _, paced := r.c.Response().Writer.(*pacedReply); !paced {
		r.c.Response().Writer = &pacedReply{ResponseWriter: r.c.Response().Writer, patience: s.Patience}
	}
	return nil
}

// TakeFor implements engine.Room.
func (r *room) TakeFor(ctx context.Context, storedBytes int64) error {
	return r.take(ctx, storedBytes*weightOfStoredByte)
}

// Leave implements engine.Room.
func (r *room) Leave() {
	if r.release != nil {
		r.release()
		r.release = nil
	}
}

// withRoomForPages answers a read that turns out to list large things by waiting for room and starting again.
// A list cannot be weighed beforehand at less than the cost of reading it, and waiting midway would hold a transaction open.
func withRoomForPages[O any](ctx context.Context, answer func(context.Context) (O, error)) (O, error) {
	r := roomOf(ctx)
	if r.release != nil || r.c.Request().Method != http.MethodGet {
		return answer(ctx)
	}
	out, err := answer(store.RefuseLargePages(ctx))
	if !errors.Is(err, store.ErrLargePage) {
		return out, err
	}
	if err := r.TakeFor(ctx, store.LargePageBytes); err != nil {
		return out, err
	}
	return answer(ctx)
}
