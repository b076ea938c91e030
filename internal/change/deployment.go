// Package change is what a deploy is made of: a request, its goal, the policy, and the deployment with
// every state that it can move between. It does no I/O.
package change

import (
	"time"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// DeploymentSummary is the part of a deployment that lists and pages show. It cannot be moved on, or saved.
type DeploymentSummary struct {
	// state changes through Transition alone.
	state State

	ID           uuid.UUID
	ResourceID   uuid.UUID
	ResourceGone bool // it was forgotten or destroyed, and another may have its name
	Kind         string
	Name         string
	Revision     int
	Digest       string
	Request      Request
	Plan         PlanRecord // empty in lists
	Progress     Progress
	RequestedBy  string
	RequesterID  *uuid.UUID
	ApprovedBy   string
	CanceledBy   string
	CreatedAt    time.Time
	StartedAt    *time.Time
	FinishedAt   *time.Time

	// What the requester, the approver and whoever cancelled it gave as their reasons.
	Reason         string
	ApprovalReason string
	CancelReason   string
	// Rejected is set if someone other than its requester cancelled it while it awaited approval.
	Rejected bool
	// OverrodeFreezes are those that an admin let it through.
	OverrodeFreezes []FreezeInForce
	// HoldID stands for the target: a parent and its children share it, and so deploy in turn.
	// An action on jobs has its own ID here, and so waits for no other.
	HoldID uuid.UUID
	// ChangeSetID is set for a member of a change set, whose stages count from 1.
	ChangeSetID *uuid.UUID
	Stage       int
}

// Deployment is one plan being carried out, with all that a worker needs.
type Deployment struct {
	DeploymentSummary
	Goal           Goal
	Answers        map[string]string // by step ID
	IdempotencyKey *string
	JobID          *int64
}

// Stored returns a deployment in the state that the database has for it. It is for the store alone.
func Stored(d DeploymentSummary, state State) DeploymentSummary {
	d.state = state
	return d
}

// State returns where the deployment stands.
func (d *DeploymentSummary) State() State { return d.state }

// Lapsed reports whether it ended unstarted because it could no longer run, and not because a person said so.
func (d *DeploymentSummary) Lapsed() bool { return d.state == Canceled && d.CanceledBy == "" }

// SamePerson reports whether two IDs name one person. Nil names nobody.
func SamePerson(a, b *uuid.UUID) bool { return a != nil && b != nil && *a == *b }

// IsRejection reports whether a person who ends a request in this state rejects it. Its requester only takes it back.
func IsRejection(state State, requester, person *uuid.UUID) bool {
	return state == PendingApproval && !SamePerson(requester, person)
}

// Canceling reports whether a cancel has been asked for, and not acted on yet.
func (d *Deployment) Canceling() bool { return d.CanceledBy != "" && d.Progress.Ending == "" }

// NextStep acts on the time that has passed and on any cancel, and returns the step to try, or nil if none is left.
func (d *Deployment) NextStep(now time.Time) *StepRecord {
	progress := &d.Progress
	progress.expireOpenWrite(now)
	// An undo must not race a write that is still open.
	if d.Canceling() && progress.Current() != nil && progress.OpenWrite == nil {
		progress.beginEnding(Canceled, now)
	}
	return progress.Current()
}

// PlanRecord is what was shown of the plan. It holds no secret.
type PlanRecord struct {
	Changes  []resource.Change `json:"changes"`
	Problems []problem.Problem `json:"problems"`
	Cost     *resource.Cost    `json:"cost,omitempty"`
	Impact   any               `json:"impact,omitempty"`
}

// DeploymentRef is enough of a deployment to link to it.
type DeploymentRef struct {
	ID    uuid.UUID `json:"id"`
	State State     `json:"state"`
}
