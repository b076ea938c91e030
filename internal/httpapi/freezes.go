package httpapi

import (
	"time"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// Freeze is a time in which nothing may be deployed.
type Freeze struct {
	Name string `json:"name"`
	change.FreezeRule
	Active  bool         `json:"active" doc:"It holds now."`
	Span    *change.Span `json:"span,omitempty" doc:"The stretch that holds now, or else the next. Absent once it is over."`
	SavedBy string       `json:"savedBy"`
	ETag    store.ETag   `json:"etag" doc:"For If-Match."`
}

func showFreeze(f change.Freeze) Freeze {
	now := time.Now()
	span := f.Rule.SpanAt(now)
	return Freeze{Name: f.Name, FreezeRule: f.Rule, Active: span != nil && span.Holds(now), Span: span, SavedBy: f.SavedBy, ETag: store.FreezeETag(f)}
}

func (f Freeze) etag() store.ETag { return f.ETag }

func (s *Server) freezeRoutes() {
	const one = T + "/freezes/{name}"
	handleAll(s, Route{ID: "listFreezes", Pattern: "GET " + T + "/freezes", Summary: "List the times in which nothing may be deployed", Tag: controlTag, Needs: access.Viewer},
		s.Engine.Freezes, showFreeze)
	handleGetNamed(s, Route{ID: "getFreeze", Pattern: "GET " + one, Summary: "Get a freeze", Tag: controlTag, Needs: access.Viewer},
		s.Engine.Freeze, showFreeze)
	handleSaveNamed(s, Route{ID: "saveFreeze", Pattern: "PUT " + one, Summary: "Create or replace a freeze", Tag: controlTag, Needs: access.Admin},
		s.Engine.SaveFreeze, showFreeze)
	handleDeleteNamed(s, Route{ID: "deleteFreeze", Pattern: "DELETE " + one, Summary: "Delete a freeze", Tag: controlTag, Needs: access.Admin},
		s.Engine.DeleteFreeze)
}
