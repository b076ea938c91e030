package teamsapi

import (
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// AuditEntry records who did, or was refused, what.
type AuditEntry struct {
	ID        int64          `json:"id"`
	At        time.Time      `json:"at"`
	Actor     string         `json:"actor"`
	PersonID  *uuid.UUID     `json:"personId,omitempty"`
	TokenID   *uuid.UUID     `json:"tokenId,omitempty"`
	Address   string         `json:"address"`
	RequestID string         `json:"requestId"`
	Action    string         `json:"action" doc:"Such as resource.save or deployment.request."`
	Subject   string         `json:"subject" doc:"Such as yarn-clusters/analytics."`
	Refused   bool           `json:"refused"`
	Detail    map[string]any `json:"detail"`

	PersonName  string        `json:"personName,omitempty" doc:"The present name of the person who acted, or whose token did."`
	PersonEmail string        `json:"personEmail,omitempty" doc:"Their present e-mail address. Only an admin is given it."`
	SubjectName string        `json:"subjectName,omitempty" doc:"The present name of the person whom the subject names by ID."`
	Reason      *problem.Text `json:"reason,omitempty" doc:"Why it was refused, without the values that the caller was told."`
}

func showAuditEntry(e store.AuditEntry) AuditEntry {
	shown := AuditEntry{
		ID: e.ID, At: e.At, Actor: e.Actor, PersonID: e.PersonID, TokenID: e.TokenID, Address: e.Address, RequestID: e.RequestID,
		Action: e.Action, Subject: e.Subject, Refused: e.Refused, Detail: e.Detail,
		PersonName: e.PersonName, PersonEmail: e.PersonEmail, SubjectName: e.SubjectName,
	}
	if code, ok := e.Detail["code"].(string); ok && e.Refused {
		shown.Reason = problem.Outline(code)
	}
	return shown
}

// AuditFilter narrows the log.
type AuditFilter struct {
	Search   string    `query:"search" maxLength:"200" doc:"Words, in any case. Each must be part of the actor, the person, the address, the request's ID, the action, the subject or the detail."`
	Actor    string    `query:"actor" maxLength:"200" doc:"Part of the actor's name."`
	PersonID uuid.UUID `query:"personId" doc:"What this person did, and what their tokens did."`
	Action   string    `query:"action" maxLength:"100" doc:"An action, such as token.create, or its first word, such as token."`
	Subject  string    `query:"subject" maxLength:"300" doc:"Exactly, such as yarn-clusters/analytics."`
	Refused  bool      `query:"refused" doc:"Only refusals."`
	Since    time.Time `query:"since" doc:"From this moment on."`
	Until    time.Time `query:"until" doc:"Before this moment."`
}

// AuditQuery asks for one page of a log.
type AuditQuery struct {
	AuditFilter
	httpapi.Paging
}

// AuditExport asks for all of a log that matches.
type AuditExport struct {
	AuditFilter
	Format string `query:"format" enum:"jsonl,csv" default:"jsonl"`
}

// OfTenant turns a route of the platform's log to a tenant's.
type OfTenant struct {
	TenantID uuid.UUID `query:"tenantId" doc:"Reads this tenant's log in place of the platform's, also after the tenant was deleted."`
}

// auditLog reads a tenant's log, or the platform's.
type auditLog func(context.Context, access.Actor, store.AuditFilter, store.Paging) (store.Page[store.AuditEntry], error)

func (read auditLog) page(ctx context.Context, actor access.Actor, in AuditQuery) (httpapi.Page[AuditEntry], error) {
	page, err := read(ctx, actor, store.AuditFilter(in.AuditFilter), store.Paging(in.Paging))
	return httpapi.ShowPage(page, showAuditEntry), err
}

func auditRoutes(s *httpapi.Server) {
	const tag = "Audit"
	tenantLog := auditLog(s.Access.TenantLog)
	platformLog := func(of OfTenant) auditLog {
		return func(ctx context.Context, actor access.Actor, filter store.AuditFilter, paging store.Paging) (store.Page[store.AuditEntry], error) {
			return s.Access.PlatformLog(ctx, actor, of.TenantID, filter, paging)
		}
	}
	httpapi.Handle(s, httpapi.Route{ID: "listAudit", Pattern: "GET " + httpapi.T + "/audit", Summary: "List audit entries, newest first", Tag: tag, Needs: access.Viewer},
		func(ctx context.Context, actor access.Actor, in *struct {
			httpapi.InTenant
			AuditQuery
		}) (httpapi.Page[AuditEntry], error) {
			return tenantLog.page(ctx, actor, in.AuditQuery)
		})
	httpapi.HandleReply(s, httpapi.Route{ID: "exportAudit", Pattern: "GET " + httpapi.T + "/audit/export", Summary: "Export audit entries as JSON Lines or CSV", Tag: tag, Needs: access.Viewer},
		func(ctx context.Context, actor access.Actor, in *struct {
			httpapi.InTenant
			AuditExport
		}) (*huma.StreamResponse, error) {
			return tenantLog.export(ctx, s.Log, actor, actor.Tenant, in.AuditExport)
		})
	httpapi.Handle(s, httpapi.Route{ID: "listPlatformAudit", Pattern: "GET /audit", Summary: "List the entries that belong to no one tenant, such as refused sign-ins", Tag: tag, Needs: httpapi.PlatformAdmin},
		func(ctx context.Context, actor access.Actor, in *struct {
			OfTenant
			AuditQuery
		}) (httpapi.Page[AuditEntry], error) {
			return platformLog(in.OfTenant).page(ctx, actor, in.AuditQuery)
		})
	httpapi.HandleReply(s, httpapi.Route{ID: "exportPlatformAudit", Pattern: "GET /audit/export", Summary: "Export the platform's audit entries", Tag: tag, Needs: httpapi.PlatformAdmin},
		func(ctx context.Context, actor access.Actor, in *struct {
			OfTenant
			AuditExport
		}) (*huma.StreamResponse, error) {
			return platformLog(in.OfTenant).export(ctx, s.Log, actor, "platform", in.AuditExport)
		})
	for _, path := range []string{httpapi.T + "/audit/export", "/audit/export"} {
		s.API.OpenAPI().Paths[path].Get.Responses["200"].Content = map[string]*huma.MediaType{jsonLinesType: {}, csvType: {}}
	}
}
