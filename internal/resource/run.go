package resource

import (
	"context"
	"encoding/json"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// Run is one try at one step.
type Run struct {
	ID     string // the same on every try, and unique among all steps of all deployments
	Step   Step
	Target Target
	Goal   Document        // with its secret fields in the clear; Target.Secrets opens its secret entries
	Memo   json.RawMessage // the last Outcome.Memo of this step
	// Undoing is set for a step that is another's Undo or TakeBack.
	Undoing bool
	// Answer is what a person replied to this step's Instructions. Nil until they do.
	Answer *string
	Journal
}

// Journal is the engine's side of a step. Each method fails once another replica has taken over.
type Journal interface {
	// Write makes one provider write, after checking that this worker still holds the target.
	// Every call that changes a provider goes through it, and uses the context that it is given.
	//
	// A write that fails as Unavailable, and not as Final, may still land. Until that is settled the step
	// is only tried for what it reads: Write sends nothing and fails, and the one outcome that counts is
	// Done without a call of Write, which says that the write has landed. So does a Write AtStage of a later one.
	Write(ctx context.Context, write func(context.Context) error) error
	// Remember stores the step's memo at once, so that it survives a crash during the write that follows.
	Remember(ctx context.Context, memo any) error
	// Intend records, before a create, how to find its result. It stays as Target.Intent, over
	// crashes and later deployments, until Bind, or until Intend(nil) says that nothing was made.
	Intend(ctx context.Context, intent any) error
	// Bind records the provider's ID for the target, or with "" that the target is gone.
	Bind(ctx context.Context, externalID string) error
}

type stageKey struct{}

// AtStage numbers a write of a step that makes several, each only once it has read the result of the one
// before. Reaching a later stage then settles an earlier write whose answer was lost. The first stage is zero.
func AtStage(ctx context.Context, stage int) context.Context {
	return context.WithValue(ctx, stageKey{}, stage)
}

// StageOf returns the stage that AtStage gave.
func StageOf(ctx context.Context) int {
	stage, _ := ctx.Value(stageKey{}).(int)
	return stage
}

type slowKey struct{}

// AsSlow marks a write that may take its provider longer than a lease's term. It is waited for while the lease is renewed.
func AsSlow(ctx context.Context) context.Context { return context.WithValue(ctx, slowKey{}, true) }

// IsSlow reports whether AsSlow has marked the write.
func IsSlow(ctx context.Context) bool { return ctx.Value(slowKey{}) != nil }

// Outcome is how a try ended. The zero value means that the step is done.
type Outcome struct {
	// Wait asks to be called again after this long.
	Wait time.Duration
	// Instructions, together with Wait, rests the deployment in waitingForOperator.
	Instructions *Instructions
	// Task, together with Wait, is handed to the target's agents when they report.
	Task any
	// Progress says what the step is waiting for, or how it ended.
	Progress *problem.Text
	// Memo replaces Run.Memo for the next try, unless nil.
	Memo any
	// Unverified marks a step that is done on a person's word alone.
	Unverified bool
	// TakeBack, together with Wait, is the step that takes back the part that is done so far. It runs,
	// ahead of any Undo, if this step is cancelled, fails or times out before its next outcome.
	TakeBack *Step
	// TakenBack, together with an error, says that the step has seen to that itself.
	TakenBack bool
	// Skipped ends the step as skipped: it found nothing left to do that it could claim. Progress says why.
	Skipped bool
}

// Done is the outcome of a finished step.
var Done = Outcome{}

// WaitFor is the outcome of a step that is waiting for the provider.
func WaitFor(pause time.Duration, progress problem.Text) Outcome {
	return Outcome{Wait: pause, Progress: &progress}
}

// Instructions tell a person exactly what a step needs of them.
type Instructions struct {
	Summary problem.Text      `json:"summary"`
	File    string            `json:"file,omitempty" doc:"The file to edit."`
	Set     map[string]string `json:"set,omitempty" doc:"Settings to write."`
	Secrets []string          `json:"secrets,omitempty" doc:"Settings to write whose values are secret, and so are not shown. Get each from whoever saved it."`
	Unset   []string          `json:"unset,omitempty" doc:"Settings to delete."`
	Command string            `json:"command,omitempty" doc:"What to run afterwards."`
	Choices []string          `json:"choices,omitempty" doc:"Acknowledge with one of these as the answer."`
	// Acknowledge is set when reading back cannot tell whether it was done.
	Acknowledge bool `json:"acknowledge,omitempty" doc:"The step ends only when a person acknowledges it."`
}
