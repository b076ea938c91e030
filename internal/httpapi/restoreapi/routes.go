// Package restoreapi is the routes by which an admin reviews and resumes a tenant after a backup was restored.
package restoreapi

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/httpapi/teamsapi"
	"github.com/clusterdeck/clusterdeck/internal/notify"
)

// RestoreStatus says whether a tenant is paused because its data came from a backup.
type RestoreStatus struct {
	Paused       bool       `json:"paused" doc:"Repair, timetables, and the backup's open deployments, roles, tokens and channels wait for an admin to resume."`
	BackupMadeAt *time.Time `json:"backupMadeAt,omitempty"`
	RestoredAt   *time.Time `json:"restoredAt,omitempty"`
}

// RestoreReview is what differs from the backup, and what resuming would set going.
type RestoreReview struct {
	Digest      string                    `json:"digest" doc:"Send it to resume."`
	Resources   []engine.RestoredResource `json:"resources" doc:"Those that differ from their targets now, or could not be read."`
	Deployments []httpapi.Deployment      `json:"deployments" doc:"Open in the backup. On resuming, one that was under way is cancelled and undone."`
	Timetables  []httpapi.Timetable       `json:"timetables" doc:"They run again after resuming."`
	Tokens      []teamsapi.Token          `json:"tokens" doc:"Suspended, since any of them may have been revoked after the backup."`
	Roles       []RestoredRole            `json:"roles" doc:"Suspended, since any of them may have been taken away after the backup."`
	Channels    []RestoredChannel         `json:"channels" doc:"Suspended, since any of them may have been deleted after the backup."`
	Connections []RestoredConnection      `json:"connections" doc:"The watch reads through them again from the first review on."`
}

// RestoredChannel is where notices would go. Its address is a secret.
type RestoredChannel struct {
	ID   uuid.UUID `json:"id"`
	Name string    `json:"name"`
	Type string    `json:"type"`
	To   []string  `json:"to,omitempty" doc:"For email, the recipients."`
}

// RestoredConnection is a way to a provider, which may have been deleted or changed after the backup.
type RestoredConnection struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

// RestoredRole is a role that a person or a group has, or a subtree that is delegated to a group.
type RestoredRole struct {
	ID       uuid.UUID `json:"id"`
	Holder   string    `json:"holder"`
	Group    bool      `json:"group"`
	Role     string    `json:"role,omitempty"`
	Resource string    `json:"resource,omitempty" doc:"Of a delegation, as kind/name."`
	Subtree  string    `json:"subtree,omitempty"`
}

// ResumeRequest ends the pause.
type ResumeRequest struct {
	Digest       string      `json:"digest" minLength:"1" maxLength:"64" doc:"Of the review that was seen. If a new review would differ, the answer is 409."`
	KeepTokens   []uuid.UUID `json:"keepTokens,omitempty" maxItems:"10000" doc:"The suspended tokens that are to work again. The others are revoked."`
	KeepRoles    []uuid.UUID `json:"keepRoles,omitempty" maxItems:"10000" doc:"The suspended roles and delegations that are to count again. The others are removed."`
	KeepChannels []uuid.UUID `json:"keepChannels,omitempty" maxItems:"10000" doc:"The suspended channels that are to send again. The others are deleted."`
}

// Mount adds the routes.
func Mount(s *httpapi.Server) {
	const tag, path = "Restore", httpapi.T + "/restore"
	httpapi.Handle(s, httpapi.Route{ID: "getRestore", Pattern: "GET " + path, Summary: "Say whether the tenant is paused after a restore", Tag: tag, Needs: access.Viewer},
		func(ctx context.Context, actor access.Actor, _ *httpapi.InTenant) (RestoreStatus, error) {
			restore, err := s.Engine.Restore(ctx, actor.TenantID)
			if restore == nil {
				return RestoreStatus{}, err
			}
			return RestoreStatus{Paused: true, BackupMadeAt: &restore.BackupMadeAt, RestoredAt: &restore.RestoredAt}, err
		})
	httpapi.Handle(s, httpapi.Route{ID: "reviewRestore", Pattern: "POST " + path + "/review", Summary: "Read every target, and list what differs from the backup", Tag: tag, Needs: access.Admin, Weighing: httpapi.Heavy},
		func(ctx context.Context, actor access.Actor, _ *httpapi.InTenant) (RestoreReview, error) {
			review, err := s.Engine.ReviewRestore(ctx, actor)
			return showReview(review), err
		})
	httpapi.HandleEmpty(s, httpapi.Route{ID: "resumeAfterRestore", Pattern: "POST " + path + "/resume", Summary: "End the pause after a restore", Tag: tag, Needs: access.Admin},
		func(ctx context.Context, actor access.Actor, in *struct {
			httpapi.InTenant
			Body ResumeRequest
		}) error {
			kept := engine.KeptAccess{Tokens: in.Body.KeepTokens, Roles: in.Body.KeepRoles, Channels: in.Body.KeepChannels}
			return s.Engine.Resume(ctx, actor, s.Access, in.Body.Digest, kept)
		})
}

func showReview(review engine.RestoreReview) RestoreReview {
	shown := RestoreReview{Digest: review.Digest, Resources: review.Resources}
	for _, d := range review.Deployments {
		shown.Deployments = append(shown.Deployments, httpapi.ShowDeployment(d))
	}
	for _, timetable := range review.Timetables {
		shown.Timetables = append(shown.Timetables, httpapi.ShowTimetable(timetable))
	}
	for _, token := range review.Tokens {
		shown.Tokens = append(shown.Tokens, teamsapi.ShowToken(token))
	}
	for _, role := range review.Roles {
		shown.Roles = append(shown.Roles, RestoredRole(role))
	}
	for _, c := range review.Channels {
		shown.Channels = append(shown.Channels, RestoredChannel{ID: c.ID, Name: c.Name, Type: c.Type, To: notify.Envelope(c).To})
	}
	for _, c := range review.Connections {
		shown.Connections = append(shown.Connections, RestoredConnection{Name: c.Name, Type: c.Type})
	}
	return shown
}
