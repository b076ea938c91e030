package api

import (
	"cmp"
	"context"
	"crypto/rand"
	"iter"
	"net/http"
	"strings"
	"time"
)

const idempotencyHeader = "Idempotency-Key"

// State is where a deployment, or one of its steps, stands.
type State string

// The states. Held is for a change set's members alone, and Pending, Waiting and Skipped for steps.
const (
	PendingApproval    State = "pendingApproval"
	Held               State = "held"
	Queued             State = "queued"
	Running            State = "running"
	WaitingForOperator State = "waitingForOperator"
	Succeeded          State = "succeeded"
	Failed             State = "failed"
	Canceled           State = "canceled"

	Pending State = "pending"
	Waiting State = "waiting"
	Skipped State = "skipped"
)

// Resting reports whether a deployment goes no further without a person.
func (s State) Resting() bool { return s != Held && s != Queued && s != Running }

// DeploymentRef points at a deployment.
type DeploymentRef struct {
	ID    string `json:"id"`
	State State  `json:"state"`
}

// Deployment is one plan being carried out.
type Deployment struct {
	ID           string `json:"id"`
	ResourceID   string `json:"resourceId"`
	ResourceGone bool   `json:"resourceGone,omitempty"` // forgotten or destroyed; one that has the name now is another
	Ref
	Revision int    `json:"revision"`
	State    State  `json:"state"`
	Digest   string `json:"digest"`
	PlanRequest
	Delegated   bool          `json:"delegated,omitempty"` // a delegate's subtree, without its top's own settings
	Patch       []Edit        `json:"patch,omitempty"`     // a timetable's changes
	Added       int           `json:"added,omitempty"`     // the minutes of a Tensorboard's extension
	Window      *WindowChange `json:"window,omitempty"`
	Steps       []Step        `json:"steps"`
	Problems    Problems      `json:"problems"`           // why it did not succeed
	Changes     []Change      `json:"changes,omitempty"`  // absent from lists
	Warnings    Problems      `json:"warnings,omitempty"` // absent from lists
	Cost        *Cost         `json:"cost,omitempty"`
	Impact      any           `json:"impact,omitempty"` // as in the plan; absent from lists
	RequestedBy string        `json:"requestedBy"`
	RequesterID string        `json:"requesterId,omitempty"`
	ApprovedBy  string        `json:"approvedBy,omitempty"`
	CanceledBy  string        `json:"canceledBy,omitempty"`
	CreatedAt   time.Time     `json:"createdAt"`
	StartedAt   time.Time     `json:"startedAt,omitzero"`
	FinishedAt  time.Time     `json:"finishedAt,omitzero"`

	Reason         string `json:"reason,omitempty"` // the requester's
	ApprovalReason string `json:"approvalReason,omitempty"`
	CancelReason   string `json:"cancelReason,omitempty"`
	Rejected       bool   `json:"rejected,omitempty"` // Canceled, by a second person who turned the request down
	Lapsed         bool   `json:"lapsed,omitempty"`   // Canceled, because it went out of date before it was approved

	OverrodeFreezes []FreezeInForce `json:"overrodeFreezes,omitempty"`

	ChangeSet string `json:"changeSet,omitempty"` // the ID of the change set that it belongs to
	Stage     int    `json:"stage,omitempty"`     // its stage there, counted from 1
}

// Edit sets one value of a spec.
type Edit struct {
	Path  string `json:"path"`
	Value any    `json:"value"`
}

// Step is a step of a deployment and how it has gone.
type Step struct {
	ID string `json:"id"`
	PlannedStep
	State        State         `json:"state"`
	Error        *Problem      `json:"error,omitempty"`
	Progress     *Text         `json:"progress,omitempty"`
	Instructions *Instructions `json:"instructions,omitempty"`
	Undoing      bool          `json:"undoing,omitempty"`
	Unverified   bool          `json:"unverified,omitempty"` // it ended on a person's word
	StartedAt    time.Time     `json:"startedAt,omitzero"`
	FinishedAt   time.Time     `json:"finishedAt,omitzero"`
}

// Instructions say what a step needs of a person.
type Instructions struct {
	Summary     Text              `json:"summary"`
	File        string            `json:"file,omitempty"`
	Set         map[string]string `json:"set,omitempty"`
	Secrets     []string          `json:"secrets,omitempty"` // settings to write whose values are not shown
	Unset       []string          `json:"unset,omitempty"`
	Command     string            `json:"command,omitempty"`
	Choices     []string          `json:"choices,omitempty"`
	Acknowledge bool              `json:"acknowledge,omitempty"`
}

// Consent is what the caller has seen and agreed to.
type Consent struct {
	Digest  string `json:"digest,omitempty" maxLength:"64" doc:"The plan's digest. A stale one is 409, as is none when drift would be overwritten."`
	Confirm string `json:"confirm,omitempty" maxLength:"63" doc:"The resource's name, if the plan destroys, replaces or stops something."`
	Reason  string `json:"reason,omitempty" maxLength:"2000" doc:"Why, for the approver, the notices and the audit log."`

	OverrideFreeze bool `json:"overrideFreeze,omitempty" doc:"Deploy inside a freeze. It takes an admin, and a reason."`
	// IdempotencyKey makes a repeat answer with the first deployment. Without one the client makes
	// its own, so that its retries never deploy twice.
	IdempotencyKey string `json:"-"`
}

// Approval is what an approver adds to their consent.
type Approval struct {
	Reason         string `json:"reason,omitempty" maxLength:"2000" doc:"For the requester, the notices and the audit log."`
	OverrideFreeze bool   `json:"overrideFreeze,omitempty" doc:"Approve inside a freeze. It takes an admin, and a reason."`
}

// ActionRequest runs one of a kind's verbs.
type ActionRequest struct {
	Arguments map[string]any `json:"arguments,omitempty" doc:"As in the plan. GET /kinds has their schema."`
	Consent
}

// DeploymentFilter narrows a list. Its zero value lists everything.
type DeploymentFilter struct {
	Kind, Name string
	States     []string
}

// Deploy starts carrying out what was planned with the same request: the draft, an action or a destroy.
func (c *Client) Deploy(ctx context.Context, ref Ref, what PlanRequest, consent Consent) (Deployment, error) {
	request := Request{Method: http.MethodPost, Header: http.Header{idempotencyHeader: {cmp.Or(consent.IdempotencyKey, rand.Text())}}}
	switch {
	case what.Destroy:
		request.Method, request.Path = http.MethodDelete, c.Path(ref.Kind, ref.Name)
		request.Query = query("mode", "destroy", "confirm", consent.Confirm, "digest", consent.Digest, "reason", consent.Reason,
			"overrideFreeze", flag(consent.OverrideFreeze))
	case what.Action != "":
		request.Path, request.Body = c.Path(ref.Kind, ref.Name, "actions", what.Action), ActionRequest{Arguments: what.Arguments, Consent: consent}
	default:
		request.Path, request.Body = c.Path(ref.Kind, ref.Name, "deploy"), struct {
			Extent
			Consent
		}{what.Extent, consent}
	}
	return call[Deployment](ctx, c, request)
}

// Deployments lists deployments, newest first.
func (c *Client) Deployments(ctx context.Context, filter DeploymentFilter) iter.Seq2[Deployment, error] {
	return List[Deployment](ctx, c, c.Path("deployments"), query("kind", filter.Kind, "name", filter.Name, "state", strings.Join(filter.States, ",")))
}

// Deployment returns a deployment as it stands.
func (c *Client) Deployment(ctx context.Context, id string) (Deployment, error) {
	return call[Deployment](ctx, c, Request{Method: http.MethodGet, Path: c.Path("deployments", id)})
}

// Approve lets someone else's deployment run.
func (c *Client) Approve(ctx context.Context, id string) (Deployment, error) {
	return c.ApproveWith(ctx, id, Approval{})
}

// ApproveWith is Approve with a reason.
func (c *Client) ApproveWith(ctx context.Context, id string, approval Approval) (Deployment, error) {
	return call[Deployment](ctx, c, Request{Method: http.MethodPost, Path: c.Path("deployments", id, "approve"), Body: approval})
}

// Cancel rejects a deployment, or stops it between steps.
func (c *Client) Cancel(ctx context.Context, id string) (Deployment, error) {
	return c.CancelBecause(ctx, id, "")
}

// CancelBecause is Cancel with a reason.
func (c *Client) CancelBecause(ctx context.Context, id, reason string) (Deployment, error) {
	return call[Deployment](ctx, c, Request{
		Method: http.MethodPost, Path: c.Path("deployments", id, "cancel"), Body: map[string]string{"reason": reason},
	})
}

// Acknowledge answers a step that waits for the operator. The answer is one of its choices, if it has any.
func (c *Client) Acknowledge(ctx context.Context, id, answer string) (Deployment, error) {
	return call[Deployment](ctx, c, Request{
		Method: http.MethodPost, Path: c.Path("deployments", id, "acknowledge"), Body: map[string]string{"answer": answer},
	})
}
