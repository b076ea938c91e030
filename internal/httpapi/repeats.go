package httpapi

import (
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"slices"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

var (
	doneAlready = problem.Define("doneAlready",
		"Your earlier try of this request worked, so there is nothing left to do.", "您之前提交的同一请求已经成功，无需再次操作。")
	stillUnderWay = problem.Define("stillUnderWay",
		"Your earlier try of this request is still under way. Try again in a moment.", "您之前提交的同一请求仍在处理中，请稍后重试。")
)

// onceTimeout bounds a write that runs once, since its caller's hanging up does not end it.
const onceTimeout = 2 * time.Minute

// selfInflicted lists the refusals that a repeat can get from the effects of its first try.
var selfInflicted = []problem.Class{problem.Conflict, problem.Stale, problem.NotFound, problem.Invalid}

// recognizingRepeats tells a caller who repeats a write with its Idempotency-Key, and is refused, that the first try worked.
// A repeat that is not refused runs again. A route for which that would do harm, such as one that starts a deployment,
// declares the key in its input and answers a repeat itself, or else is marked Once.
func recognizingRepeats[I, O any](s *Server, route Route, method string, handler Handler[I, *O]) Handler[I, *O] {
	_, answersRepeats := reflect.TypeFor[I]().FieldByName("IdempotencyKey")
	// A viewer's POST, such as a plan, asks a question, and its caller needs the real reason for a refusal.
	onlyAsks := method == http.MethodGet || route.Needs == access.Viewer
	if answersRepeats || onlyAsks || route.Needs == Anyone {
		return handler
	}
	return func(ctx context.Context, actor access.Actor, in *I) (*O, error) {
		key := RequestOf(ctx).Header.Get("Idempotency-Key")
		if key == "" {
			return handler(ctx, actor, in)
		}
		// If-Match is left out: a client may have read the new ETag by the time that it repeats.
		request, err := json.Marshal([]any{key, method, RequestOf(ctx).URL.RequestURI(), bodyOf(in)})
		if err != nil {
			return nil, err
		}
		if route.Once {
			return runOnce(ctx, s, actor, string(request), func(ctx context.Context) (*O, error) { return handler(ctx, actor, in) })
		}
		out, err := handler(ctx, actor, in)
		if err != nil {
			return nil, s.refusalOfRepeat(ctx, actor, string(request), err)
		}
		s.rememberWrite(ctx, actor, string(request))
		return out, nil
	}
}

// runOnce runs a write unless an earlier try of it has worked or is still running. After a failure, a repeat runs again.
func runOnce[O any](ctx context.Context, s *Server, actor access.Actor, request string, write func(context.Context) (*O, error)) (*O, error) {
	// A write that stopped when its caller hung up could have had its effect without anyone knowing.
	ctx = context.WithoutCancel(ctx)
	bounded, cancel := context.WithTimeout(ctx, onceTimeout)
	defer cancel()
	earlier, err := s.Access.BeginWrite(bounded, actor, request, onceTimeout)
	switch {
	case err != nil:
		return nil, err
	case earlier.Done:
		return nil, doneAlready.Err(problem.Conflict)
	case earlier.UnderWay:
		return nil, stillUnderWay.Err(problem.Conflict)
	}
	out, err := write(bounded)
	if err != nil {
		if err := s.Access.ForgetWrite(ctx, actor, request); err != nil {
			s.Log.WarnContext(ctx, "a repeat of this request will have to wait", "request", requestID(ctx), "error", err)
		}
		return nil, err
	}
	s.rememberWrite(ctx, actor, request)
	return out, nil
}

func (s *Server) rememberWrite(ctx context.Context, actor access.Actor, request string) {
	// A caller who has hung up is the one who will repeat.
	if err := s.Access.RememberWrite(context.WithoutCancel(ctx), actor, request); err != nil {
		s.Log.WarnContext(ctx, "a repeat of this request will not be recognized", "request", requestID(ctx), "error", err)
	}
}

func (s *Server) refusalOfRepeat(ctx context.Context, actor access.Actor, request string, refusal error) error {
	if !slices.Contains(selfInflicted, problem.Of(refusal).Class) {
		return refusal
	}
	done, err := s.Access.RemembersWrite(ctx, actor, request)
	if err != nil {
		return err
	}
	if done {
		return doneAlready.Err(problem.Conflict)
	}
	return refusal
}

// bodyOf returns the body of a route's input, or nil if it has none.
func bodyOf(in any) any {
	body := reflect.ValueOf(in).Elem().FieldByName("Body")
	if !body.IsValid() {
		return nil
	}
	return body.Interface()
}
