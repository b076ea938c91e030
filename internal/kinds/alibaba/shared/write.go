package shared

import (
	"context"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/alibaba"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// Alibaba Cloud does not promise that a read shows the write before it. So a step reads, and calls one
// of the functions here for as long as the result is missing. None sends a write again that was accepted.
// They tell a step's writes apart by what and state, which also make up the progress that is shown.

// mostUnclearWrites bounds how often something that costs money is asked for. A lasting cause, such as
// hardware that is sold out, can look like a fault of the server.
const mostUnclearWrites = 3

// A service that says it is unavailable has not refused this request, and gets more tries to come back.
const (
	outageCode           = "ServiceUnavailable"
	mostWritesInAnOutage = 10
)

var neverShown = problem.Define("alibabaNeverShown",
	"Alibaba Cloud accepted the change of {what}, but does not show it. Look at it in Alibaba Cloud's console.",
	"阿里云已接受对 {what} 的变更，但未体现该变更。请在阿里云控制台中查看。")

// Write is one call that changes something.
type Write = func(context.Context) error

// Begin sends a write once and then polls. It fails if the result never shows.
func Begin(ctx context.Context, run resource.Run, what, state string, write Write) (resource.Outcome, error) {
	if acceptedBefore(run, what, state, patienceWith(run.Target.Connection).task) {
		return resource.Done, neverShown.Err(problem.Rejected, "what", what)
	}
	return sendOnce(ctx, run, what, state, write)
}

// Amend is Begin for new values of some fields. If they never show, the step ends all the same,
// because the read-back can say which of them did not.
func Amend(ctx context.Context, run resource.Run, what string, write Write) (resource.Outcome, error) {
	const state = "updating"
	if acceptedBefore(run, what, state, patienceWith(run.Target.Connection).list) {
		return resource.Done, nil
	}
	return sendOnce(ctx, run, what, state, write)
}

// BeginOnce is Begin for a write that costs money each time that it acts. One that failed, and may have
// acted all the same, is given time to show before it is sent again.
func (c *Client) BeginOnce(ctx context.Context, run resource.Run, what, state string, write Write) (resource.Outcome, error) {
	last := memoOf(run)
	if len(last.Faults) > 0 && time.Since(last.Since) < c.patience.list {
		return last.poll(what, state), nil
	}
	if err := last.lastingFault(); err != nil {
		return resource.Done, err
	}
	var answer error
	outcome, err := Begin(ctx, run, what, state, func(ctx context.Context) error {
		answer = write(ctx)
		return answer
	})
	if answer != nil && mayHaveActed(err) {
		return last.withFault(what, err).poll(what, state), nil
	}
	return outcome, err
}

func sendOnce(ctx context.Context, run resource.Run, what, state string, write Write) (resource.Outcome, error) {
	last := memoOf(run)
	if _, sent := last.Accepted[writeKey(what, state)]; sent {
		return last.poll(what, state), nil
	}
	if err := run.Write(ctx, write); err != nil {
		return resource.Done, err
	}
	if last.Accepted == nil {
		last.Accepted = map[string]time.Time{}
	}
	last.Accepted[writeKey(what, state)] = time.Now()
	last.Faults = nil
	return last.poll(what, state), nil
}

func writeKey(what, state string) string { return state + " " + what }

// acceptedBefore reports whether the write was accepted at least this long ago.
func acceptedBefore(run resource.Run, what, state string, ago time.Duration) bool {
	at, sent := memoOf(run).Accepted[writeKey(what, state)]
	return sent && time.Since(at) >= ago
}

func mayHaveActed(err error) bool {
	return problem.Is(err, problem.Unavailable) && !alibaba.HadNoEffect(err)
}

// withFault records a write that may have acted, and begins the wait for its result.
func (m memo) withFault(something string, err error) memo {
	m.For, m.Since = something, time.Now()
	m.Faults = append(m.Faults, problem.Of(err).Problems[0])
	return m
}

// lastingFault returns the latest fault as a refusal, once there have been too many.
func (m memo) lastingFault() error {
	unclear := 0
	for _, fault := range m.Faults {
		if fault.ProviderCode != outageCode {
			unclear++
		}
	}
	if unclear < mostUnclearWrites && len(m.Faults) < mostWritesInAnOutage {
		return nil
	}
	return problem.Refuse(problem.Rejected, m.Faults[len(m.Faults)-1])
}
