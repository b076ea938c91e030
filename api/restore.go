package api

import (
	"context"
	"net/http"
	"time"
)

// RestoreStatus says whether the tenant is paused because its data came from a backup.
type RestoreStatus struct {
	Paused       bool       `json:"paused"`
	BackupMadeAt *time.Time `json:"backupMadeAt,omitempty"`
	RestoredAt   *time.Time `json:"restoredAt,omitempty"`
}

// RestoreReview is what differs from the backup, and what resuming would set going.
type RestoreReview struct {
	Digest      string               `json:"digest"`
	Resources   []RestoredResource   `json:"resources"`   // those that differ from their targets, or could not be read
	Deployments []Deployment         `json:"deployments"` // those that were open in the backup
	Timetables  []RestoredTimetable  `json:"timetables"`
	Tokens      []RestoredToken      `json:"tokens"`
	Roles       []RestoredRole       `json:"roles"`
	Channels    []RestoredChannel    `json:"channels"`
	Connections []RestoredConnection `json:"connections"`
}

// RestoredResource is how a target differs from what the backup says was applied to it.
type RestoredResource struct {
	Ref
	Repair    bool            `json:"repair"` // resuming puts the backup's values back or, with ReadError, switches repair off
	Missing   bool            `json:"missing"`
	ReadError *Problem        `json:"readError,omitempty"`
	Drift     []RestoredField `json:"drift"`
}

// RestoredField is a value in the backup beside the one on the target.
type RestoredField struct {
	Path    string `json:"path"`
	Applied any    `json:"applied"`
	Live    any    `json:"live"`
}

// RestoredTimetable runs again after resuming.
type RestoredTimetable struct {
	Kind         string     `json:"kind"`
	ResourceName string     `json:"resourceName"`
	Name         string     `json:"name"`
	RequestedBy  string     `json:"requestedBy"`
	NextRunAt    *time.Time `json:"nextRunAt,omitempty"`
}

// RestoredToken is suspended, and works again only if it is kept.
type RestoredToken struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Role      string `json:"role"`
	CreatedBy string `json:"createdBy"`
}

// RestoredRole is a suspended role of a person or a group or, with a Subtree, a suspended delegation.
type RestoredRole struct {
	ID       string `json:"id"`
	Holder   string `json:"holder"`
	Group    bool   `json:"group"`
	Role     string `json:"role,omitempty"`
	Resource string `json:"resource,omitempty"`
	Subtree  string `json:"subtree,omitempty"`
}

// RestoredChannel is suspended, and sends notices again only if it is kept.
type RestoredChannel struct {
	ID   string   `json:"id"`
	Name string   `json:"name"`
	Type string   `json:"type"`
	To   []string `json:"to,omitempty"` // for email
}

// RestoredConnection is watched again from the first review on.
type RestoredConnection struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

// ResumeRequest ends the pause. The suspended tokens, roles and channels that it does not name by ID are removed.
type ResumeRequest struct {
	Digest       string   `json:"digest"` // of the review that was seen
	KeepTokens   []string `json:"keepTokens,omitempty"`
	KeepRoles    []string `json:"keepRoles,omitempty"`
	KeepChannels []string `json:"keepChannels,omitempty"`
}

// RestoreStatus says whether the tenant waits for the review of a restore.
func (c *Client) RestoreStatus(ctx context.Context) (RestoreStatus, error) {
	return call[RestoreStatus](ctx, c, Request{Method: http.MethodGet, Path: c.Path("restore")})
}

// ReviewRestore reads every target of a paused tenant, and lists what differs from the backup.
func (c *Client) ReviewRestore(ctx context.Context) (RestoreReview, error) {
	return call[RestoreReview](ctx, c, Request{Method: http.MethodPost, Path: c.Path("restore", "review")})
}

// Resume ends the pause after a restore, unless a new review would differ from the one that was seen.
func (c *Client) Resume(ctx context.Context, request ResumeRequest) error {
	return c.Call(ctx, Request{Method: http.MethodPost, Path: c.Path("restore", "resume"), Body: request}, nil)
}
