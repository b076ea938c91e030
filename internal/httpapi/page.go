package httpapi

import (
	"context"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// Paging asks for one page of a list.
type Paging struct {
	Limit  int    `query:"limit" minimum:"1" maximum:"500" default:"50"`
	Cursor string `query:"cursor" maxLength:"512" doc:"The previous page's next."`
}

// Page is part of a list.
type Page[T any] struct {
	Items []T    `json:"items"`
	Next  string `json:"next,omitempty" doc:"The cursor of the next page; absent on the last."`
}

// ShowPage turns a page of rows into a page of what the API shows of them.
func ShowPage[Row, Item any](page store.Page[Row], show func(Row) Item) Page[Item] {
	return Page[Item](store.MapPage(page, show))
}

// ShowAll is ShowPage for a list that is never long enough for a second page.
func ShowAll[Row, Item any](rows []Row, show func(Row) Item) Page[Item] {
	return ShowPage(store.Page[Row]{Items: rows}, show)
}

// HandleList adds a route that lists rows of the caller's tenant, a page at a time.
func HandleList[Row, Item any](s *Server, route Route,
	list func(context.Context, access.Actor, store.Paging) (store.Page[Row], error), show func(Row) Item,
) {
	Handle(s, route, func(ctx context.Context, actor access.Actor, in *struct {
		InTenant
		Paging
	}) (Page[Item], error) {
		page, err := list(ctx, actor, store.Paging(in.Paging))
		return ShowPage(page, show), err
	})
}

// handleAll is HandleList for a list that is never long enough for a second page.
func handleAll[Row, Item any](s *Server, route Route, list func(context.Context, access.Actor) ([]Row, error), show func(Row) Item) {
	Handle(s, route, func(ctx context.Context, actor access.Actor, _ *InTenant) (Page[Item], error) {
		rows, err := list(ctx, actor)
		return ShowAll(rows, show), err
	})
}
