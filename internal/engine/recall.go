package engine

import (
	"context"
	"slices"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/connections"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// A kind may recall a costly read in just two places, both here. The watch, a refresh, a pull,
// the request for a deploy and the read-back always read all of the target.

// preview is propose for a plan that is only shown. A recalled read is never stored, and serves only if it says what
// the stored one does, and the plan neither finds the target in sync, nor has errors, nor destroys anything.
func (e *Engine) preview(ctx context.Context, m *Managed, request change.Request) (*Proposal, error) {
	if !change.DeploysSpec(request) || m.MidDeployment() || m.Row.Health.Error != nil || m.Row.Health.PassedOver {
		return e.propose(ctx, m, request)
	}
	if err := m.Specs().CheckRequest(request); err != nil {
		return nil, err
	}
	var p *Proposal
	var planErr error
	holds, err := m.recall(ctx, resource.RecallForPreview, func(live resource.Live) {
		read := m.ReadingOf(resource.Observation{Live: live})
		if health, _ := m.assess(m.Row.Applied, read.Live, read.Drift); health.Hash == m.Row.Health.Hash {
			p, planErr = e.proposeFrom(ctx, m, request, read)
		}
	})
	switch {
	case err != nil:
		return e.recordAndPropose(ctx, m, request, Reading{Err: err})
	case holds && planErr == nil && p != nil && len(p.Steps) > 0 && !p.Destructive() && !problem.HasErrors(p.Problems):
		return p, nil
	}
	return e.propose(ctx, m, request)
}

// planBeforeWriting repeats the deployment's plan. It may recall what the request read a moment ago, but fails no deployment by that.
func (x *execution) planBeforeWriting(ctx context.Context) (checkedPlan, resource.Live, error) {
	d := &x.deployment
	destroys := slices.ContainsFunc(d.Progress.Steps, func(step change.StepRecord) bool { return step.Destructive })
	if change.DeploysSpec(d.Request) && !destroys {
		var p checkedPlan
		var recalled resource.Live
		holds, err := x.recall(ctx, resource.RecallForFirstWrite, func(live resource.Live) {
			p, recalled = x.plan(d.Request, d.Goal, live), live
		})
		if err != nil {
			return checkedPlan{}, resource.Live{}, err
		}
		if holds && x.sameOrigin(recalled) == nil && p.Digest == d.Digest && !problem.HasErrors(p.Problems) {
			return p, recalled, nil
		}
	}
	live, err := x.observeForRequest(ctx, x.running())
	if err != nil {
		return checkedPlan{}, live, err
	}
	return x.plan(d.Request, d.Goal, live), live, nil
}

// recall does some work on a recent read, while the kind checks that read against the target. The work counts only if the read holds.
func (m *Managed) recall(ctx context.Context, within time.Duration, work func(resource.Live)) (holds bool, err error) {
	if m.kind.Recall == nil {
		return false, nil
	}
	target := m.Target
	target.Applied = m.running()
	return connections.WithinReadTimeout(ctx, func(ctx context.Context) (bool, error) { return m.kind.Recall(ctx, target, within, work) })
}
