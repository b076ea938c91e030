package change

import (
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

const (
	// ReadBackAction is the action of every deployment's last step.
	ReadBackAction = "readBack"

	defaultStepTimeout = 10 * time.Minute

	// A provider that gives no usable answer is tried again for about five minutes.
	firstRetryPause   = 100 * time.Millisecond
	longestRetryPause = 30 * time.Second
	mostFailures      = 20
)

var (
	readingBack    = problem.Define("stepReadBack", "Read the target back and compare", "回读目标并核对")
	stepTimedOut   = problem.Define("stepTimedOut", "The step did not finish within {timeout}.", "该步骤未能在 {timeout} 内完成。")
	outcomeUnknown = problem.Define("outcomeUnknown",
		"The provider gave no usable answer, so this step may or may not have taken effect. A retry reads the target first.",
		"服务方没有给出可用的响应，无法确定此步骤是否已生效。重试时会先读取目标。")
	undoFailed = problem.Define("undoFailed",
		"An earlier step could not be undone, and needs your attention: see step {step}.", "先前的步骤未能撤销，需要人工处理：见步骤 {step}。")
)

// Progress is the worker's record. Only the holder of the lease writes it.
type Progress struct {
	Steps []StepRecord `json:"steps"`
	// Checked is set once the digest has been checked again, before the first write. It holds the
	// version of the connection that was last seen to lead to the same target.
	Checked int `json:"checked,omitempty"`
	// Ending is Failed or Canceled while undo steps run.
	Ending State `json:"ending,omitempty"`
	// Problems say why the deployment did not succeed.
	Problems []problem.Problem `json:"problems,omitempty"`
	// Unanswered is set if all that went wrong is that the provider gave no usable answer.
	Unanswered bool `json:"unanswered,omitempty"`
	// OpenWrite is stored before each write is sent, so that it is known after a crash too.
	OpenWrite *OpenWrite `json:"openWrite,omitempty"`
}

// StepRecord is a step and how it has gone.
type StepRecord struct {
	resource.Step
	ID           string                 `json:"id"`
	State        State                  `json:"state"`
	Undoing      bool                   `json:"undoing,omitempty"`
	Failures     int                    `json:"failures,omitempty"` // in a row
	Error        *problem.Problem       `json:"error,omitempty"`
	Progress     *problem.Text          `json:"progress,omitempty"`
	Instructions *resource.Instructions `json:"instructions,omitempty"`
	Task         json.RawMessage        `json:"task,omitempty"`
	Memo         json.RawMessage        `json:"memo,omitempty"`
	TakeBack     *resource.Step         `json:"takeBack,omitempty"`
	Unverified   bool                   `json:"unverified,omitempty"`
	StartedAt    *time.Time             `json:"startedAt,omitempty"`
	FinishedAt   *time.Time             `json:"finishedAt,omitempty"`
}

// Current returns the first step that has not finished, or nil.
func (p Progress) Current() *StepRecord {
	for i := range p.Steps {
		if !p.Steps[i].State.Finished() {
			return &p.Steps[i]
		}
	}
	return nil
}

// StepsOf numbers a plan's steps, and ends them with reading back.
func StepsOf(plan resource.Plan) []StepRecord {
	var progress Progress
	for _, step := range plan.Steps {
		progress.add(step, false)
	}
	progress.add(resource.Step{Action: ReadBackAction, Summary: readingBack.With()}, false)
	return progress.Steps
}

func (p *Progress) add(step resource.Step, undoing bool) {
	p.Steps = append(p.Steps, StepRecord{Step: step, ID: strconv.Itoa(len(p.Steps) + 1), State: Pending, Undoing: undoing})
}

// Result returns the state that the deployment ends in once no step is left.
func (p Progress) Result() State { return cmp.Or(p.Ending, Succeeded) }

// Begin records a step's first try.
func (s *StepRecord) Begin(now time.Time) {
	if s.StartedAt == nil {
		s.State, s.StartedAt = Running, &now
	}
}

func (s *StepRecord) end(state State, now time.Time) {
	s.State, s.FinishedAt = state, &now
	s.Task, s.Memo = nil, nil
}

func (s *StepRecord) timeout() time.Duration { return cmp.Or(s.Timeout, defaultStepTimeout) }

func (s *StepRecord) isOverdue(now time.Time) bool {
	return s.StartedAt != nil && now.Sub(*s.StartedAt) > s.timeout()
}

// Try is how one try at the current step ended.
type Try struct {
	Outcome resource.Outcome
	Err     error
	// TriedToWrite is set if the kind asked to write, whether or not the write was sent.
	TriedToWrite bool
}

// Record takes in a try at the current step. It returns how long to wait before trying that step
// again, or zero if the step is over.
func (p *Progress) Record(try Try, now time.Time) time.Duration {
	if p.OpenWrite != nil && !p.OpenWrite.isShownToHaveLanded(try) {
		return p.awaitOpenWrite(try, now)
	}
	p.OpenWrite = nil
	step := p.Current()
	if try.Err == nil || try.Outcome.TakenBack {
		step.TakeBack = try.Outcome.TakeBack
	}
	if try.Err != nil {
		return p.recordError(step, try.Err, now)
	}
	return p.recordOutcome(step, try.Outcome, now)
}

func (p *Progress) recordOutcome(step *StepRecord, outcome resource.Outcome, now time.Time) time.Duration {
	step.Failures, step.Error, step.Unverified = 0, nil, outcome.Unverified
	step.Progress, step.Instructions, step.Task = outcome.Progress, outcome.Instructions, RawJSON(outcome.Task)
	if outcome.Memo != nil {
		step.Memo = RawJSON(outcome.Memo)
	}
	switch {
	case outcome.Wait == 0 && outcome.Skipped:
		step.end(Skipped, now)
	case outcome.Wait == 0:
		step.end(Succeeded, now)
	case step.isOverdue(now):
		p.fail(step, now, stepTimedOut.ErrorAt("", "timeout", step.timeout()))
	case outcome.Instructions != nil && step.Undoing:
		// A cancelled deployment must let go of its target. The instructions stay on the step.
		p.fail(step, now, problem.Problem{Severity: problem.SeverityError, Text: outcome.Instructions.Summary})
	case outcome.Instructions != nil:
		step.State = WaitingForOperator
		return outcome.Wait
	default:
		step.State = Waiting
		return outcome.Wait
	}
	return 0
}

func (p *Progress) recordError(step *StepRecord, err error, now time.Time) time.Duration {
	problems := problem.Of(err).Problems
	if !problem.Is(err, problem.Unavailable) {
		p.fail(step, now, problems...)
		return 0
	}
	step.Failures++
	step.Error = &problems[0]
	// While an operator restarts the cluster it is expected to be away.
	attended := step.State == WaitingForOperator || step.Task != nil
	if step.isOverdue(now) || (step.Failures >= mostFailures && !attended) {
		if step.StartedAt != nil {
			problems = append(slices.Clone(problems), outcomeUnknown.ErrorAt(""))
		}
		p.giveUp(step, now, problems...)
		return 0
	}
	longest := longestRetryPause
	if attended {
		longest /= 10
	} else {
		step.State = Waiting
	}
	pause := min(firstRetryPause<<min(step.Failures-1, mostFailures), longest)
	return pause + rand.N(pause/2)
}

// giveUp fails a step that has run out of time or tries without an answer.
func (p *Progress) giveUp(step *StepRecord, now time.Time, problems ...problem.Problem) {
	p.fail(step, now, problems...)
	p.Unanswered = !step.Undoing
}

func (p *Progress) fail(step *StepRecord, now time.Time, problems ...problem.Problem) {
	p.Unanswered = false
	step.Error = problem.FirstError(problems)
	step.end(Failed, now)
	if step.Undoing {
		p.Problems = append(p.Problems, undoFailed.ErrorAt("", "step", step.ID))
		p.Problems = append(p.Problems, problems...)
		return
	}
	p.Problems = problems
	p.beginEnding(Failed, now)
}

// beginEnding drops the steps that remain, and adds those that undo what was begun, last first.
func (p *Progress) beginEnding(ending State, now time.Time) {
	p.Ending = ending
	p.skipRemaining(now)
	for _, step := range slices.Backward(p.Steps) {
		if step.Commits && step.State == Succeeded {
			return
		}
		if step.TakeBack != nil {
			p.add(*step.TakeBack, true)
		}
		if step.StartedAt != nil && step.Undo != nil {
			p.add(*step.Undo, true)
		}
	}
}

func (p *Progress) skipRemaining(now time.Time) {
	for step := p.Current(); step != nil; step = p.Current() {
		if step.StartedAt == nil {
			step.State = Skipped
		} else {
			step.end(Canceled, now)
		}
	}
}

// RawJSON encodes what a kind asks to have stored. Nil stays nil.
func RawJSON(value any) json.RawMessage {
	if value == nil {
		return nil
	}
	return resource.MustAs[json.RawMessage](value)
}
