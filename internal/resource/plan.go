package resource

import (
	"slices"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// PlanInput is everything that a plan may depend on. Target.Applied says what was managed so far:
// what it has and the goal lacks is removed, and what neither has is left alone.
type PlanInput struct {
	Target  Target
	Goal    Document
	Live    Live
	Scope   string // plan only this scope; ScopeAll for everything
	Destroy bool   // plan the removal of the target; no steps once it is gone
	Action  string // plan this verb, and no changes
	// Arguments are the verb's, and have passed its schema. Read them with MustAs.
	Arguments Document
	// Drain is what becomes of the jobs in whatever the plan stops.
	Drain DrainChoice
	// Delegated is set when the deploy is that of someone who holds only a subtree.
	Delegated bool
	// ReadBackOf is nil unless the plan is the read-back of these steps. A kind whose goal covers things that
	// appear by themselves, such as nodes that match a pattern, then passes over those that came too late for the steps.
	ReadBackOf []Step
}

// Plan is the way from live to the goal.
type Plan struct {
	// Changes are what the steps do, from live values. Making the target is one change at path "".
	Changes  []Change
	Steps    []Step
	Problems []problem.Problem
	// Unmanaged lists what appeared on the target and is left alone, each as the change that
	// would remove it. It is shown as drift. A provider's own defaults do not belong here.
	Unmanaged []Change
	// Unverifiable lists the goal's paths that the provider does not report.
	Unverifiable []string
	// Unmet says how live falls short in ways that are no Changes, such as the state after an Action. It fails a read-back.
	Unmet []problem.Problem
	// Cause says why a read-back still finds Changes, where the kind knows. It is reported in place of them.
	Cause []problem.Problem
	// NeedsDigest is set for a plan that must not run unseen. Its Problems say why.
	NeedsDigest bool
	// Impact is the kind's own summary for people, such as the cores that each queue gains.
	Impact any
	// RestsOn is what a person agrees to besides the Changes, such as the jobs that an Action ends. The digest covers it.
	RestsOn any
	// Related holds the values that the Changes rest on, such as the share of a queue's parent. The digest covers them, and no other
	// value that stays as it is. If it is nil, a change rests on all of the list's item that it is in.
	Related any
	// Losses lists the access and the shares that the plan takes away from what stays.
	Losses []Loss
	// JobsIn lists the places whose jobs the plan handles, or to which it sends jobs. A delegate must hold each.
	JobsIn []string
}

// Destructive reports whether the plan destroys, replaces or stops something.
func (p Plan) Destructive() bool {
	return slices.ContainsFunc(p.Steps, func(step Step) bool { return step.Destructive })
}

// Step is one short, repeatable piece of a plan.
type Step struct {
	Action  string       `json:"action"` // stable name of what the step does
	Summary problem.Text `json:"summary"`
	// Destructive makes the deploy need the resource's name as confirmation.
	Destructive bool `json:"destructive,omitempty"`
	// Irreversible is named in the plan: no rollback brings back what this step removes.
	Irreversible bool `json:"irreversible,omitempty"`
	// Data is for Apply, which reads it with As. It is stored, so it holds no secret.
	Data any `json:"data,omitempty"`
	// Timeout bounds all tries and waits together. Zero is the engine's default of ten minutes.
	Timeout time.Duration `json:"timeout,omitempty"`
	// Undo runs if the deployment fails or is cancelled after this step began. No read-back follows it,
	// so it ends only when it has itself read that its work is done.
	Undo *Step `json:"undo,omitempty"`
	// Commits marks a step that, once it has succeeded, leaves nothing to undo of itself or of those before it.
	Commits bool `json:"commits,omitempty"`
}

// Cost is an hourly price, in decimal text.
type Cost struct {
	Known     bool          `json:"known"`
	Reason    *problem.Text `json:"reason,omitempty" doc:"Why the price is unknown."`
	Currency  string        `json:"currency,omitempty"`
	Minimum   string        `json:"minimum,omitempty" doc:"Per hour, with the fewest nodes."`
	FullScale string        `json:"fullScale,omitempty" doc:"Per hour, with the most nodes."`
	Ceiling   string        `json:"ceiling,omitempty" doc:"Full scale if spot nodes rise to the pay-as-you-go price. Absent without spot nodes."`

	Assumptions []problem.Text `json:"assumptions,omitempty" doc:"What the figures take for granted."`

	MinimumChange   string `json:"minimumChange,omitempty" doc:"Minimum, less today's."`
	FullScaleChange string `json:"fullScaleChange,omitempty" doc:"Full scale, less today's."`
}
