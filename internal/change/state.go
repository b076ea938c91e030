package change

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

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

	// unsubmitted is the state of a deployment that is not stored yet.
	unsubmitted State = ""
)

// Finished reports whether the state is final.
func (s State) Finished() bool {
	return s == Succeeded || s == Failed || s == Canceled || s == Skipped
}

// Active reports whether a deployment is in the workers' hands. A resource has one such at most.
func (s State) Active() bool { return s == Queued || s.HoldsTarget() }

// HoldsTarget reports whether a deployment keeps every other from its target.
func (s State) HoldsTarget() bool { return s == Running || s == WaitingForOperator }

// Resting reports whether a deployment goes no further without a person.
func (s State) Resting() bool { return s != Held && s != Queued && s != Running }

var (
	// WrongState is the answer to asking for something that the present state does not allow.
	WrongState = problem.Define("wrongState", "That cannot be done while the state is {state}.", "当前状态为“{state}”，无法执行此操作。").Wording("state", problem.StateWords)

	endsByReadBack = problem.Define("endsByReadBack",
		"This step ends by itself once the change can be read back.", "回读到变更后，此步骤将自动结束。")
	answerNeeded = problem.Define("answerNeeded", "Answer with one of: {choices}.", "请从以下选项中选择：{choices}。")
)

// Event is something that happens to a deployment.
type Event interface {
	// from lists the states in which it can happen.
	from() []State
}

// What people do.
type (
	// Submitted is the request itself.
	Submitted struct{ NeedsApproval bool }
	// Approved is a second person's consent.
	Approved struct{ By, Reason string }
	// Lapsed ends a request that can no longer be approved, or a member that can no longer start.
	Lapsed struct{ Why problem.Problem }
	// CancelAsked rejects a deployment that has not started, or stops one after the step that it is in.
	CancelAsked struct {
		By, Reason string
		// PersonID tells a rejection from the requester's taking their own request back.
		PersonID *uuid.UUID
	}
	// Answered is a person's word, or choice, for the step that is waiting for it.
	Answered struct{ Answer string }
)

// What the worker does.
type (
	// Released is a held member's turn having come.
	Released struct{}
	// Claimed is a worker taking the lease.
	Claimed struct{}
	// Heard brings the worker's copy up to date with what people have decided since it was loaded.
	Heard struct {
		CanceledBy   string
		CancelReason string
		Answers      map[string]string
	}
	// Tried is the end of one try at a step, whose outcome is in the progress already.
	Tried struct{}
	// HandedBack asks for approval of a plan that has turned out, before its first write, to need it.
	HandedBack struct{}
	// Ended means that no step is left.
	Ended struct{}
)

func (Submitted) from() []State { return []State{unsubmitted} }
func (Approved) from() []State  { return []State{PendingApproval} }
func (Lapsed) from() []State    { return []State{PendingApproval, Held} }
func (Released) from() []State  { return []State{Held} }
func (CancelAsked) from() []State {
	return []State{PendingApproval, Held, Queued, Running, WaitingForOperator}
}
func (Answered) from() []State   { return []State{WaitingForOperator} }
func (Claimed) from() []State    { return []State{Queued, Running, WaitingForOperator} }
func (Heard) from() []State      { return []State{Running, WaitingForOperator} }
func (Tried) from() []State      { return []State{Running, WaitingForOperator} }
func (HandedBack) from() []State { return []State{Running} }
func (Ended) from() []State      { return []State{Running, WaitingForOperator} }

// Allows returns the error that Transition would if the event cannot happen in the present state.
func (d *DeploymentSummary) Allows(event Event) error {
	if !slices.Contains(event.from(), d.state) {
		return WrongState.Err(problem.Conflict, "state", d.state)
	}
	return nil
}

// Transition is the only way in which a deployment's state changes. On an error it changes nothing.
func (d *Deployment) Transition(event Event, now time.Time) error {
	if err := d.Allows(event); err != nil {
		return err
	}
	next := d.state
	switch event := event.(type) {
	case Submitted:
		d.CreatedAt = now
		next = d.stateOnceAllowed()
		// A provisional plan is not the one that will run, so the worker asks for approval of that one. A change set asks only once.
		if event.NeedsApproval && d.ApprovedBy == "" && (!d.Goal.Provisional || d.ChangeSetID != nil) {
			next = PendingApproval
		}
	case Approved:
		d.ApprovedBy, d.ApprovalReason = event.By, event.Reason
		next = d.stateOnceAllowed()
	case Released:
		next = Queued
	case Lapsed:
		d.Progress.Problems = []problem.Problem{event.Why}
		next = Canceled
	case CancelAsked:
		d.CanceledBy, d.CancelReason = event.By, event.Reason
		d.Rejected = IsRejection(d.state, d.RequesterID, event.PersonID)
		next = Canceled
		if d.state.HoldsTarget() {
			next = Running // The worker ends it, since there may be steps to undo.
		}
	case Answered:
		step := d.Progress.Current()
		if err := step.checkAnswer(event.Answer); err != nil {
			return err
		}
		d.Answers[step.ID] = event.Answer
		next = Running
	case Claimed:
		if d.state == Queued {
			next = Running
		}
	case Heard:
		if event.CanceledBy != "" || !maps.Equal(event.Answers, d.Answers) {
			next = Running // It waits for nobody any more.
		}
		d.CanceledBy, d.CancelReason, d.Answers = event.CanceledBy, event.CancelReason, event.Answers
	case Tried:
		next = Running
		step := d.Progress.Current()
		if step != nil && step.State == WaitingForOperator {
			next = WaitingForOperator
		}
	case HandedBack:
		d.ApprovedBy = ""
		next = PendingApproval
		if d.CanceledBy != "" {
			next = Canceled
		}
	case Ended:
		next = d.Progress.Result()
	}
	d.state = next
	if next.Finished() {
		d.FinishedAt = &now
		d.Progress.skipRemaining(now)
	}
	return nil
}

func (d *Deployment) stateOnceAllowed() State {
	if d.ChangeSetID != nil {
		return Held
	}
	return Queued
}

func (s *StepRecord) checkAnswer(answer string) error {
	choices := s.Instructions.Choices
	switch {
	case choices == nil && !s.Instructions.Acknowledge:
		return endsByReadBack.Err(problem.Conflict)
	case choices != nil && !slices.Contains(choices, answer):
		return problem.Refuse(problem.Invalid, answerNeeded.ErrorAt("answer", "choices", strings.Join(choices, ", ")))
	}
	return nil
}
