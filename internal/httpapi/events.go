package httpapi

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// heartbeat keeps proxies from closing a quiet stream, and bounds how long one outlives its role.
const heartbeat = 15 * time.Second

// Event says that something changed. It is a hint to read again, and is not stored.
type Event struct {
	Type       string       `json:"type" doc:"resource, deployment or resync."`
	Kind       string       `json:"kind,omitempty"`
	Name       string       `json:"name,omitempty"`
	Deployment uuid.UUID    `json:"deployment,omitzero"`
	ChangeSet  uuid.UUID    `json:"changeSet,omitzero"`
	State      change.State `json:"state,omitempty"`
}

func (s *Server) eventRoutes() {
	route := Route{ID: "streamEvents", Pattern: "GET " + T + "/events", Summary: "Hear of changes, as server-sent events", Tag: controlTag, Needs: access.Viewer}
	HandleReply(s, route, func(request context.Context, actor access.Actor, in *struct {
		InTenant
		Seconds int `query:"seconds" minimum:"0" maximum:"3600" default:"600" doc:"How long to stay open. A browser connects again by itself."`
	}) (*huma.StreamResponse, error) {
		end, err := s.beginWait(actor)
		if err != nil {
			return nil, err
		}
		context.AfterFunc(request, end)
		return &huma.StreamResponse{Body: func(ctx huma.Context) {
			s.streamEvents(humaecho.UnwrapV4(ctx), route, actor, time.Duration(in.Seconds)*time.Second)
		}}, nil
	})
	event := s.API.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[Event](), true, "")
	s.API.OpenAPI().Paths[T+"/events"].Get.Responses["200"] = &huma.Response{
		Description: "Each event's data is an Event as JSON. The first is a resync.",
		Extensions:  map[string]any{"x-event": event},
		Content:     map[string]*huma.MediaType{"text/event-stream": {}},
	}
}

func (s *Server) streamEvents(c echo.Context, route Route, actor access.Actor, duration time.Duration) {
	events, unsubscribe := s.Engine.Events.Subscribe(actor.TenantID)
	defer unsubscribe()
	c.Response().Header().Set(echo.HeaderContentType, "text/event-stream")
	c.Response().Header().Set("X-Accel-Buffering", "no")
	end, beats := time.After(duration), time.Tick(heartbeat)
	for frame := frameOf(store.Event{Type: store.EventResync}); ; {
		if _, err := c.Response().Write(frame); err != nil {
			return
		}
		c.Response().Flush()
		select {
		case <-c.Request().Context().Done():
			return
		case <-s.Closing.Done():
			return
		case <-end:
			return
		case <-beats:
			frame = []byte(":\n\n")
		case event := <-events:
			frame = frameOf(event)
			for range len(events) {
				frame = append(frame, frameOf(<-events)...)
			}
		}
		// The caller may have lost their role, or their token, since the last frame.
		if actor, err := s.Access.Authenticate(c.Request(), actor.Tenant); err != nil || admit(route, actor) != nil {
			return
		}
	}
}

func frameOf(event store.Event) []byte {
	data, _ := json.Marshal(Event(event)) // It holds only text.
	return fmt.Appendf(nil, "data: %s\n\n", data)
}
