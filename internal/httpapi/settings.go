package httpapi

import (
	"context"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// Replacing is the input of a PUT of a setting.
type Replacing struct {
	IfMatch string `header:"If-Match" doc:"The ETag that the change was made from. A stale one is 412."`
	Creating
}

// Deleting is the input of a DELETE of a setting.
type Deleting struct {
	IfMatch string `header:"If-Match" doc:"The ETag of what was seen. A stale one is 412."`
}

// Condition returns what the header expects of the stored setting.
func (in Deleting) Condition() store.Condition { return Replacing{IfMatch: in.IfMatch}.Condition() }

// Creating is the input of a PUT that can create what it names.
type Creating struct {
	IfNoneMatch string `header:"If-None-Match" enum:"*" doc:"* refuses, with 412, to replace one that exists."`
}

// Condition returns what the headers expect of the stored setting.
func (in Replacing) Condition() store.Condition {
	condition := store.Condition{Present: in.IfMatch != "", Absent: in.IfNoneMatch != ""}
	if in.IfMatch == "" || in.IfMatch == "*" {
		return condition
	}
	for tag := range strings.SplitSeq(in.IfMatch, ",") {
		condition.OneOf = append(condition.OneOf, store.ETag(`"`+bareETag(tag)+`"`))
	}
	return condition
}

// bareETag drops a tag's quotes, and the mark of weakness that a proxy adds when it compresses a reply.
func bareETag(tag string) string {
	return strings.Trim(strings.TrimPrefix(strings.TrimSpace(tag), "W/"), `"`)
}

type settingReply[B any] struct {
	ETag string `header:"ETag"`
	Body B
}

// HandleSetting adds a route that reads or saves one setting, and answers with its ETag.
func HandleSetting[I, B any](s *Server, route Route, etagOf func(B) store.ETag, handler Handler[I, B]) {
	HandleReply(s, route, func(ctx context.Context, actor access.Actor, in *I) (*settingReply[B], error) {
		body, err := handler(ctx, actor, in)
		if err != nil {
			return nil, err
		}
		return &settingReply[B]{ETag: string(etagOf(body)), Body: body}, nil
	})
}

// namedSetting is what the API shows of a setting that a tenant keeps by name, such as a freeze.
type namedSetting interface{ etag() store.ETag }

func handleGetNamed[Row any, Shown namedSetting](s *Server, route Route,
	get func(context.Context, access.Actor, string) (Row, error), show func(Row) Shown,
) {
	HandleSetting(s, route, Shown.etag, func(ctx context.Context, actor access.Actor, in *Named) (Shown, error) {
		row, err := get(ctx, actor, in.Name)
		return show(row), err
	})
}

func handleSaveNamed[Input, Row any, Shown namedSetting](s *Server, route Route,
	save func(context.Context, access.Actor, string, Input, store.Condition) (Row, error), show func(Row) Shown,
) {
	HandleSetting(s, route, Shown.etag, func(ctx context.Context, actor access.Actor, in *struct {
		Named
		Replacing
		Body Input
	}) (Shown, error) {
		row, err := save(ctx, actor, in.Name, in.Body, in.Condition())
		return show(row), err
	})
}

func handleDeleteNamed(s *Server, route Route, remove func(context.Context, access.Actor, string, store.Condition) error) {
	HandleEmpty(s, route, func(ctx context.Context, actor access.Actor, in *struct {
		Named
		Deleting
	}) error {
		return remove(ctx, actor, in.Name, in.Condition())
	})
}
