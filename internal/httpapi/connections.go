package httpapi

import (
	"context"
	"maps"

	"github.com/danielgtaylor/huma/v2"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/connections"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

var settingsMisplaced = problem.Define("settingsMisplaced",
	"A connection is its type and, under that type's name, its settings: {\"type\": \"yarn\", \"yarn\": {…}}.",
	"连接由类型和以该类型命名的设置组成：{\"type\": \"yarn\", \"yarn\": {…}}。")

// Connection has its settings under its type's name, so its fields depend on the types registered.
type Connection map[string]any

// Schema implements huma.SchemaProvider.
func (Connection) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Ref: schemaRef + "Connection"}
}

type connectionInput struct{ resource.Document }

func (connectionInput) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Ref: schemaRef + "ConnectionInput"}
}

func showConnection(c connections.Connection) Connection {
	return Connection{"id": c.ID, "name": c.Name, "type": c.Type, c.Type: c.Settings, "secrets": c.Secrets, "simulated": c.Simulated, "updatedAt": c.UpdatedAt, "etag": c.ETag}
}

func (c Connection) etag() store.ETag { return c["etag"].(store.ETag) }

func (s *Server) connectionRoutes() {
	const tag, one = "Connections", T + "/connections/{name}"
	s.publishConnectionSchemas()
	HandleList(s, Route{ID: "listConnections", Pattern: "GET " + T + "/connections", Summary: "List connections", Tag: tag, Needs: access.Viewer},
		s.Connections.List, showConnection)
	handleGetNamed(s, Route{ID: "getConnection", Pattern: "GET " + one, Summary: "Get a connection, without its secrets", Tag: tag, Needs: access.Viewer},
		s.Connections.Get, showConnection)
	HandleSetting(s, Route{ID: "saveConnection", Pattern: "PUT " + one, Summary: "Create or replace a connection; an omitted secret is kept, a null one cleared", Tag: tag, Needs: access.Admin}, Connection.etag,
		s.saveConnection)
	handleDeleteNamed(s, Route{ID: "deleteConnection", Pattern: "DELETE " + one, Summary: "Delete a connection that nothing uses", Tag: tag, Needs: access.Admin},
		s.Connections.Delete)
	Handle(s, Route{ID: "testConnection", Pattern: "POST " + one + "/test", Summary: "Call the provider and say who answered", Tag: tag, Needs: access.Editor},
		func(ctx context.Context, actor access.Actor, in *Named) (problem.Text, error) {
			return s.Connections.Test(ctx, actor, in.Name)
		})
}

func (s *Server) saveConnection(ctx context.Context, actor access.Actor, in *struct {
	Named
	Replacing
	Body connectionInput
}) (Connection, error) {
	typeName, _ := in.Body.Document["type"].(string)
	settings, ok := in.Body.Document[typeName].(map[string]any)
	if !ok || len(in.Body.Document) != 2 {
		return nil, settingsMisplaced.Err(problem.Invalid)
	}
	c, err := s.Connections.Save(ctx, actor, in.Name, typeName, settings, in.Condition())
	return showConnection(c), err
}

func (s *Server) publishConnectionSchemas() {
	type schema = map[string]any
	input := schema{"type": schema{"type": "string", "description": "The settings go under this name."}}
	for _, t := range s.Connections.Types {
		name := pascalCase(t.Name) + "Settings"
		s.publishSchema(name, t.Schema.JSONSchema())
		input[t.Name] = schema{"$ref": schemaRef + name}
	}
	s.publishSchema("ConnectionInput", schema{"type": "object", "properties": input, "required": []string{"type"}, "additionalProperties": false})
	shown := schema{
		"id":        schema{"type": "string"},
		"name":      schema{"type": "string"},
		"secrets":   schema{"type": "array", "items": schema{"type": "string"}, "description": "The secret fields that are set."},
		"simulated": schema{"type": "boolean", "description": "It leads to a sandbox provider."},
		"etag":      schema{"type": "string", "description": "For If-Match."},
		"updatedAt": schema{"type": "string", "format": "date-time"},
	}
	maps.Copy(shown, input)
	s.publishSchema("Connection", schema{"type": "object", "properties": shown, "required": []string{"id", "name", "type", "secrets", "simulated", "updatedAt", "etag"}})
}
