package change

import (
	"time"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// A write that got no answer may still be on its way, and would then land on top of whatever came
// after it: a repeat, the next step, an undo or another deployment. So it stays open, and its step is
// tried with reads alone, until a try finds the step done or the settle time has passed.

// The step is tried again after a quarter of the time that its write has been open, within these bounds.
const (
	shortestOpenPause = 50 * time.Millisecond
	longestOpenPause  = 3 * time.Second
)

var awaitingWrite = problem.Define("awaitingWrite",
	"A change was sent and not answered, so it may still take effect. The deployment waits until it shows, or until {seconds} seconds after it was sent.",
	"变更已发出但未收到响应，仍可能生效。部署将等待，直到其生效或发出满 {seconds} 秒。")

// OpenWrite is a write of the current step that may still take effect.
type OpenWrite struct {
	SentAt time.Time `json:"sentAt"`
	Until  time.Time `json:"until"`
	Stage  int       `json:"stage,omitempty"` // see resource.AtStage
	// Cause is how the call failed. It is nil if the replica that made it died.
	Cause *problem.Problem `json:"cause,omitempty"`
	// Repeated is set once the step has written again. A read can then no longer tell which write it sees.
	Repeated bool `json:"repeated,omitempty"`
}

// BeginWrite opens a write of the current step, or refuses it while an earlier one may still land.
// It returns the write that stays open if this one is answered, or nil.
func (d *Deployment) BeginWrite(stage int, now time.Time, settleTime time.Duration) (earlier *OpenWrite, err error) {
	earlier = d.Progress.OpenWrite
	if earlier != nil {
		mayGoOn := !earlier.Repeated && !d.Canceling()
		switch {
		case mayGoOn && stage > earlier.Stage:
			earlier = nil // A step reaches its next stage only by reading that the one before has landed.
		case mayGoOn && earlier.Cause == nil:
			// The successor of a dead replica writes once without waiting, since that replica may never
			// have sent anything. The step still ends only when the first write's time has passed.
			earlier.Repeated = true
		default:
			return nil, problem.Refuse(problem.Unavailable, problem.Problem{Severity: problem.SeverityError, Text: earlier.awaitingText()})
		}
	}
	d.Progress.OpenWrite = &OpenWrite{SentAt: now, Until: now.Add(settleTime), Stage: stage, Repeated: earlier != nil}
	return earlier, nil
}

// EndWrite closes the write that BeginWrite opened, unless it ended in a way that lets it take effect later.
func (d *Deployment) EndWrite(earlier *OpenWrite, err error) {
	if !mayStillLand(err) {
		d.Progress.OpenWrite = earlier
		return
	}
	d.Progress.OpenWrite.Cause = &problem.Of(err).Problems[0]
	d.Progress.Current().Failures++
}

// mayStillLand reports whether a write that ended with err could take effect later.
func mayStillLand(err error) bool {
	if err == nil {
		return false
	}
	failure := problem.Of(err)
	unanswered := failure.Class == problem.Unavailable || failure.Class == problem.Internal
	return unanswered && !failure.Final
}

func (w *OpenWrite) isShownToHaveLanded(try Try) bool {
	done := try.Err == nil && try.Outcome.Wait == 0 && !try.Outcome.Skipped
	return done && !try.TriedToWrite && !w.Repeated
}

func (w *OpenWrite) awaitingText() problem.Text {
	return awaitingWrite.With("seconds", w.Until.Sub(w.SentAt).Seconds())
}

// awaitOpenWrite records a try that leaves a write open, and returns how long to wait before the next.
// Such a try is no verdict on the step. Its memo is kept, since it may tell of a write that was made.
func (p *Progress) awaitOpenWrite(try Try, now time.Time) time.Duration {
	step, open := p.Current(), p.OpenWrite
	step.State, step.Progress = Waiting, new(open.awaitingText())
	step.Instructions, step.Task = nil, nil
	if try.Err == nil && try.Outcome.Memo != nil {
		step.Memo = RawJSON(try.Outcome.Memo)
	}
	pause := min(now.Sub(open.SentAt)/4, longestOpenPause, open.Until.Sub(now))
	return max(pause, shortestOpenPause)
}

// expireOpenWrite gives up on a write whose time has passed. Its step goes on, unless it has run out of time or tries.
func (p *Progress) expireOpenWrite(now time.Time) {
	if p.OpenWrite == nil || now.Before(p.OpenWrite.Until) {
		return
	}
	step, cause := p.Current(), p.OpenWrite.Cause
	p.OpenWrite, step.Progress = nil, nil
	if cause != nil && (step.isOverdue(now) || step.Failures >= mostFailures) {
		p.giveUp(step, now, *cause, outcomeUnknown.ErrorAt(""))
	}
}
