package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// An action on a target's jobs is a deployment like any other, with its plan, approval, audit and read-back. But it
// has no goal and does not hold the target, because it is needed most while another deployment waits for those jobs.

var jobsNotDelegated = problem.Define("jobsNotDelegated",
	"{place} is not yours. You may move and kill jobs only within {subtrees}.", "{place} 未委派给您。您只能在 {subtrees} 范围内移动或终止作业。")

// actsOnJobs reports whether a request is such an action.
func (m *Managed) actsOnJobs(request change.Request) bool { return m.actionOf(request).OnJobs }

// proposeOnJobs stores nothing of its read, which may come halfway through another deployment.
func (m *Managed) proposeOnJobs(ctx context.Context, request change.Request) (*Proposal, error) {
	live, err := m.observe(ctx, m.running())
	if err != nil {
		return nil, err
	}
	live, err = m.observeForAction(ctx, request, live)
	if err != nil {
		return nil, err
	}
	return m.plan(request, change.Goal{}, live).reviewed(ctx, Reading{Live: live}), nil
}

// mayRequest is mayDeploy, except that a delegate may ask to act on jobs. The plan shows whether they are theirs.
func (m *Managed) mayRequest(actor access.Actor, request change.Request) error {
	if m.actsOnJobs(request) && actor.Subtrees(m.Row.ID) != nil {
		return nil
	}
	return mayDeploy(actor, m.Row.ID, request)
}

// mayDecide is mayDeploy, except that a delegate may take back an action that they asked for.
func mayDecide(actor access.Actor, d change.DeploymentSummary) error {
	_, isAction := d.Request.(change.RunAction)
	if isAction && change.SamePerson(d.RequesterID, actor.PersonID) && actor.Subtrees(d.ResourceID) != nil {
		return nil
	}
	return mayDeploy(actor, d.ResourceID, d.Request)
}

// confineTo refuses a plan that reaches beyond a delegate's subtrees, by its spec or by the jobs that it handles.
func (p *Proposal) confineTo(subtrees []string) error {
	for _, place := range p.JobsIn {
		if !slices.ContainsFunc(subtrees, func(top string) bool { return p.kind.Subtrees.Contains(top, place) }) {
			return jobsNotDelegated.Err(problem.Forbidden, "place", place, "subtrees", strings.Join(subtrees, ", "))
		}
	}
	if p.actsOnJobs(p.request) {
		return nil
	}
	// An editor's pending edit inside the subtree can reach beyond it, as a priority does.
	return p.kind.confine(subtrees, p.goal.Base, p.goal.Spec)
}

// listStoppedJobs tells a person of the jobs in what the plan stops. They come and go, so the digest leaves them out.
func (p *Proposal) listStoppedJobs(ctx context.Context, live resource.Live) {
	if p.kind.ListStoppedJobs == nil || len(p.Steps) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, resource.ReadTimeout)
	defer cancel()
	impact, warnings := p.kind.ListStoppedJobs(ctx, p.planInput(p.request, p.goal, live), p.Plan)
	p.Impact, p.Problems = impact, append(p.Problems, warnings...)
}

// finishOnJobs ends an action that has changed nothing about the resource.
func (x *execution) finishOnJobs(ctx context.Context) error {
	err := x.journal(ctx, func(tx store.Tx) error { return x.letGo(ctx, tx, change.Ended{}, "deployment.finish") })
	if err == nil {
		x.engine.finished.WithLabelValues(x.deployment.Kind, string(x.deployment.State())).Inc()
	}
	return err
}
