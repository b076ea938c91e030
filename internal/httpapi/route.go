package httpapi

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// The beginnings of paths.
const (
	T = "/tenants/{tenant}"
	R = T + "/{kind}/{name}"
)

// Limits on a request's body.
const (
	SmallBody = 1 << 20
	SpecBody  = 16 << 20
)

// Route declares an operation. None can be added without saying who may call it.
type Route struct {
	ID      string // the operation's ID, as in getResource
	Pattern string // method and path, as in "GET /me"
	Summary string
	Tag     string
	// Needs is the least role in the path's tenant, or Anyone, SignedIn or PlatformAdmin.
	Needs access.Role
	// Delegable also lets in those who hold a delegation. The engine confines them to it.
	Delegable bool
	// Once is for a write that nothing would refuse the second time, such as sending a message.
	// A repeat with the same Idempotency-Key does not run it again.
	Once     bool
	Status   int   // 200, or 204 with no body, unless set
	MaxBody  int64 // SmallBody unless set
	Weighing Weighing
}

// Handler answers a request whose caller has been let in.
type Handler[I, O any] func(ctx context.Context, actor access.Actor, in *I) (O, error)

// Handle adds a route whose handler returns the reply's body.
func Handle[I, B any](s *Server, route Route, handler Handler[I, B]) {
	HandleReply(s, route, func(ctx context.Context, actor access.Actor, in *I) (*struct{ Body B }, error) {
		body, err := handler(ctx, actor, in)
		return &struct{ Body B }{body}, err
	})
}

// HandleEmpty adds a route that answers 204.
func HandleEmpty[I any](s *Server, route Route, handler func(context.Context, access.Actor, *I) error) {
	HandleReply(s, route, func(ctx context.Context, actor access.Actor, in *I) (*struct{}, error) {
		return &struct{}{}, handler(ctx, actor, in)
	})
}

// HandleResource adds a route that answers with a resource and its ETag.
func HandleResource[I any](s *Server, route Route, handler Handler[I, engine.Resource]) {
	etagOf := func(r engine.Resource) store.ETag { return store.ETag(strconv.Quote(strconv.Itoa(r.Revision))) }
	HandleSetting(s, route, etagOf, handler)
}

// HandleReply adds a route whose handler returns one of Huma's output structs, for headers or a stream.
func HandleReply[I, O any](s *Server, route Route, handler Handler[I, *O]) {
	if route.Needs == "" {
		panic("route " + route.ID + " does not say who may call it")
	}
	route.MaxBody = cmp.Or(route.MaxBody, SmallBody)
	method, path, _ := strings.Cut(route.Pattern, " ")
	operation := huma.Operation{
		OperationID: route.ID, Method: method, Path: path, Summary: route.Summary, Tags: []string{route.Tag},
		DefaultStatus: route.Status, MaxBodyBytes: route.MaxBody, BodyReadTimeout: bodyTimeout,
		Extensions:  map[string]any{"x-role": route.Needs, "x-delegable": route.Delegable},
		Middlewares: huma.Middlewares{s.guard(route), s.makeRoom},
	}
	if route.Needs != Anyone {
		operation.Security = []map[string][]string{{"token": {}}}
	}
	if method == http.MethodGet {
		operation.BodyReadTimeout = 0
	}
	handler = recognizingRepeats(s, route, method, handler)
	huma.Register(s.API, operation, func(ctx context.Context, in *I) (*O, error) {
		out, err := withRoomForPages(ctx, func(ctx context.Context) (*O, error) { return handler(ctx, actorOf(ctx), in) })
		if err != nil {
			return nil, s.failure(ctx, s.Access.BlameDeletion(ctx, actorOf(ctx), err))
		}
		return out, nil
	})
}

// InTenant is the input of a route under T.
type InTenant struct {
	Tenant string `path:"tenant"`
}

// Named is the input of a route about one thing that has a name, such as a connection.
type Named struct {
	InTenant
	Name string `path:"name"`
}

// ByID is the input of a route about one thing that has an ID, such as a deployment.
type ByID struct {
	InTenant
	ID uuid.UUID `path:"id" format:"uuid"`
}

// OnResource is the input of a route under R.
type OnResource struct {
	InTenant
	Kind string `path:"kind" doc:"One of the kinds that GET /kinds lists, such as yarn-clusters."`
	Name string `path:"name"`
}

// Ref names the resource.
func (in OnResource) Ref() engine.Ref { return engine.Ref{Kind: in.Kind, Name: in.Name} }

var badETag = problem.Define("badETag", "If-Match must be one ETag that this API gave out.", "If-Match 必须是此 API 返回的一个 ETag。")

// Conditional is the input of a route that changes a draft.
type Conditional struct {
	IfMatch string `header:"If-Match" doc:"The ETag that the change was made from; \"0\" for a resource that must be new. A stale one is 412."`
}

// SaveOptions returns what the engine needs to know about the change.
func (in Conditional) SaveOptions(note string) (engine.SaveOptions, error) {
	if in.IfMatch == "" || in.IfMatch == "*" {
		return engine.SaveOptions{Note: note}, nil
	}
	revision, err := strconv.Atoi(bareETag(in.IfMatch))
	if err != nil {
		return engine.SaveOptions{}, badETag.Err(problem.Stale)
	}
	return engine.SaveOptions{Note: note, IfRevision: &revision}, nil
}

// OrZero reads a body that may be left out.
func OrZero[B any](body *B) B {
	if body == nil {
		return *new(B)
	}
	return *body
}
