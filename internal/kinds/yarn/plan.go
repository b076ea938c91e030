package yarn

import (
	"slices"
	"sync"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// The actions of steps.
const (
	actionConfigureSite  = "configureSite"
	actionPrepareQueues  = "prepareQueues"
	actionReplaceLabels  = "replaceLabels"
	actionAddLabels      = "addLabels"
	actionMapNodes       = "mapNodes"
	actionStopQueues     = "stopQueues"
	actionUpdateQueues   = "updateQueues"
	actionStartQueues    = "startQueues"
	actionReloadQueues   = "reloadQueues"
	actionRevertQueues   = "revertQueues"
	actionRemoveLabels   = "removeLabels"
	actionRestartQueues  = "restartQueues"
	actionRestartManager = "restartManager"
	actionAlignStandby   = "alignStandby"
	actionCloseQueues    = "closeQueues"
	actionMoveJobs       = "moveJobs"
	actionKillJobs       = "killJobs"
	actionMoveJob        = "moveJob"
	actionKillJob        = "killJob"
)

// longestWait bounds a step that waits for jobs to end or for a person.
const longestWait = resource.LongestDrain

// planner works out one plan.
type planner struct {
	capacity.Findings
	plan resource.Plan
	// A field of goal that is unmanaged, or outside the scope, is empty.
	goal    capacity.ParsedSpec
	applied resource.Document
	// goalInForce spares the usual look for drift from comparing the keys again.
	goalInForce bool
	// base is applied, read when first needed.
	base func() capacity.ParsedSpec
	// toDeploy is false for the plans that only compare: for drift, and for a read-back.
	toDeploy   bool
	readBackOf []resource.Step
	delegated  bool
	drain      resource.DrainChoice
	facts      details
	reports    []resource.Report
	// labelsListed is the goal's labels whatever the scope. Check has compared the queues with them.
	labelsListed map[string]capacity.Label

	liveScheduler  string
	liveLabelsOn   *bool
	livePreemption *bool
	// The queues and labels once the plan has run, and the hosts that are then in another partition.
	wanted       *capacity.Tree
	wantedLabels map[string]bool
	moved        capacity.HostLabels
	// edit leads from the cluster's queues to the wanted ones.
	edit capacity.Edit
	// unseenLimits is the part of it that YARN may refuse for a largest container which the cluster does not show.
	unseenLimits capacity.Edit
	// stopped are the queues that take no more jobs, whether they stay or go.
	stopped []string
	// restarts is set if the plan restarts the ResourceManager.
	restarts bool
	// unstartable are stored keys that are not in force, and that no restart may put in force.
	unstartable []string
}

// Plan implements resource.Kind.
func (k *Kind) Plan(input resource.PlanInput) resource.Plan {
	if input.Action != "" {
		return planJobAction(input)
	}
	return k.newPlanner(input, resource.DetailsOf[details](input.Live).parseGoal(input.Goal)).run()
}

// CheckAndPlan reads the goal once, for both Check and Plan. Its plan is the one that a deploy runs.
func (k *Kind) CheckAndPlan(input resource.PlanInput) ([]problem.Problem, resource.Plan) {
	goal := resource.DetailsOf[details](input.Live).parseGoal(input.Goal)
	p := k.newPlanner(input, goal)
	p.toDeploy = true
	return goal.CheckBeside(p.Excused, p.facts.labels), p.run()
}

// run puts the steps in the order that YARN forces. A label must exist before a node or a queue names it, a queue
// must be stopped and empty before it is removed or split, and a label can go only once no queue names it.
func (p *planner) run() resource.Plan {
	first, last := p.planSite()
	prepare := p.planSwitchOfQueues()
	labels := p.planLabels()
	queues, restart := p.planQueues()
	if last != nil {
		restart = nil // One restart does for both.
	}
	p.checkLabelsAllowed(labels)
	p.checkLabelsOfQueues(labels)
	p.checkDestination()
	p.explainStoredQueues()
	p.plan.Steps = slices.Concat(p.unseenLimitSteps(), prepare, first, labels.before, queues, labels.after, restart, last)
	p.checkUnstartable()
	if len(p.plan.Steps) > 0 {
		p.warnOfIdleLabels()
		p.noteImpact()
	}
	if p.toDeploy {
		p.plan.Related = p.related()
	}
	p.plan.Problems = p.Problems
	return p.plan
}

func (k *Kind) newPlanner(input resource.PlanInput, goal capacity.ParsedSpec) *planner {
	p := &planner{goal: goal, applied: input.Target.Applied, delegated: input.Delegated, drain: input.Drain, reports: k.reports, facts: resource.DetailsOf[details](input.Live)}
	p.base = sync.OnceValue(func() capacity.ParsedSpec { return p.facts.parseApplied(input.Target.Applied) })
	p.readBackOf, p.goalInForce = input.ReadBackOf, p.facts.appliedInForce && input.Goal.Is(p.facts.lastApplied.document)
	p.Excused = capacity.ErrorsIn(input.Live.Spec)
	switch input.Scope {
	case ScopeLabels:
		p.goal.Spec = capacity.Spec{LabelScheduling: goal.LabelScheduling, Labels: goal.Labels}
	case ScopeQueues:
		p.goal.LabelScheduling, p.goal.Labels = nil, nil
	}
	p.liveScheduler, _ = input.Live.Spec["scheduler"].(string)
	if on, ok := input.Live.Spec["labelScheduling"].(bool); ok {
		p.liveLabelsOn = &on
	}
	if on, ok := input.Live.Spec[preemptionPath].(bool); ok {
		p.livePreemption = &on
	}
	if goal.Labels != nil {
		p.labelsListed = capacity.LabelsByName(goal.Labels)
	}
	p.wanted, p.wantedLabels = p.facts.tree, map[string]bool{}
	for _, label := range p.facts.labels {
		p.wantedLabels[label.Name] = true
	}
	return p
}

func (p *planner) change(path string, from, to any) {
	p.plan.Changes = append(p.plan.Changes, resource.NewChange(path, resource.Plain(from), resource.Plain(to)))
}

func (p *planner) unmanaged(path string, live any) {
	p.plan.Unmanaged = append(p.plan.Unmanaged, resource.NewChange(path, resource.Plain(live), nil))
}

func (p *planner) unverifiable(paths ...string) {
	p.plan.Unverifiable = lists.Union(p.plan.Unverifiable, paths)
}

// checkLabelsAllowed finds what Check cannot, because it depends on the cluster or on the other scope.
func (p *planner) checkLabelsAllowed(labels labelPlan) {
	wereOn := isOn(p.liveLabelsOn)
	growing := len(labels.before) > 0 || (p.goal.LabelsOn() && !wereOn)
	switchUnmanaged := p.goal.LabelScheduling == nil
	switchesToFair := p.goal.Scheduler == capacity.FairScheduler && p.liveScheduler != capacity.FairScheduler
	switch {
	case growing && p.goal.Scheduler == "" && p.liveScheduler != capacity.CapacityScheduler:
		p.Fail(capacity.LabelsUnderFair, "labelScheduling")
	case growing && switchUnmanaged && isOff(p.liveLabelsOn):
		p.Fail(capacity.LabelsWhileOff, "labels")
	case growing && !AllMet(p.facts.Prerequisites):
		p.Fail(PrerequisiteUnmet, "labelScheduling")
	case switchesToFair && switchUnmanaged && wereOn:
		p.Fail(capacity.FairWithLabels, "scheduler")
	}
}

// checkLabelsOfQueues finds the labels that queues would name, and that the cluster would not have.
func (p *planner) checkLabelsOfQueues(labels labelPlan) {
	switchesOff := isOn(p.liveLabelsOn) && p.goal.LabelsOff()
	losesLabels := switchesOff || len(labels.removed) > 0
	if p.wanted == nil || (p.wanted == p.facts.tree && !losesLabels) {
		return
	}
	users, usersBefore := p.wanted.LabelUsers(), sync.OnceValue(p.facts.tree.LabelUsers)
	usersInGoal := sync.OnceValue(func() map[string][]string { return p.goal.Tree().LabelUsers() })
	for _, label := range lists.SortedKeys(users) {
		queues := users[label]
		_, listed := p.labelsListed[label]
		reportedByCheck := p.labelsListed != nil && !listed
		switch {
		case reportedByCheck && usersInGoal()[label] != nil:
		case switchesOff, slices.Contains(labels.removed, label):
			p.Fail(capacity.LabelInUse, capacity.PathOfLabel(label), "label", label, "queues", lists.Brief(queues))
		case !p.wantedLabels[label] && !reportedByCheck && usersBefore()[label] == nil:
			p.Fail(capacity.UnknownLabel, capacity.PathOfQueue(queues[len(queues)-1]), "label", label, "queues", lists.Brief(queues))
		}
	}
}

// isOn and isOff are both false for a switch that could not be read.
func isOn(state *bool) bool { return state != nil && *state }

func isOff(state *bool) bool { return state != nil && !*state }
