package engine

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

var (
	dependedOn     = problem.Define("dependedOn", "{dependent} depends on this resource. Delete that first.", "{dependent} 依赖此资源，请先将其删除。")
	useHolder      = problem.Define("useHolder", "Make this change in {holder}, and forget {resource}.", "请在 {holder} 中进行此修改，并取消纳管 {resource}。")
	overwriteDrift = problem.Define("overwritesDrift", "{path} was changed outside clusterdeck, and this deploy overwrites that.", "{path} 已在 clusterdeck 之外被修改，此次部署将覆盖该修改。")
	topEditsLeft   = problem.Define("topEditsLeft",
		"{subtree} has pending edits of its own settings, which this deploy leaves pending. An operator can deploy them.",
		"{subtree} 自身的设置有待部署的修改，此次部署不包含这些修改。可由运维人员部署。")
	topEditsCarried = problem.Define("topEditsCarried",
		"This deploy carries the pending edits of {subtree}'s own settings, and none outside {subtree}. If they rest on such an edit, as a share does on its siblings' shares, deploy a larger subtree or the whole draft.",
		"此次部署包含 {subtree} 自身设置的待部署修改，但不包含 {subtree} 之外的修改。如果它们依赖于后者（例如份额依赖于同级队列的份额），请部署更大的子树或整个草稿。")
)

// Plan is what a deploy would do.
type Plan struct {
	Digest        string            `json:"digest" doc:"Send it with the deploy, to be sure that this is the plan that runs."`
	Revision      int               `json:"revision"`
	Changes       []resource.Change `json:"changes" doc:"From live to the goal."`
	Steps         []PlannedStep     `json:"steps"`
	Problems      []problem.Problem `json:"problems"`
	Unmanaged     []resource.Change `json:"unmanaged" doc:"What the deploy leaves alone although the spec lacks it or says otherwise, such as ignored drift. from is the target's value."`
	Unverifiable  []string          `json:"unverifiable" doc:"Paths that cannot be read back."`
	NeedsConfirm  bool              `json:"needsConfirm" doc:"The deploy needs the resource's name as confirm."`
	NeedsApproval bool              `json:"needsApproval" doc:"The tenant's policy asks for a second person."`
	Provisional   bool              `json:"provisional,omitempty" doc:"The resource's parent is not deployed yet, so there was nothing to read. The real plan is made once it is."`
	Cost          *resource.Cost    `json:"cost,omitempty"`
	Impact        any               `json:"impact,omitempty" doc:"The kind's own summary, such as the cores and memory that each queue gains."`

	Approvers []string               `json:"approvers,omitempty" doc:"If it needs approval, the groups that may give it. Absent, any operator may."`
	Freezes   []change.FreezeInForce `json:"freezes,omitempty" doc:"The freezes that refuse a deploy now, unless an admin overrides them."`
	Deferred  []resource.Change      `json:"deferred,omitempty" doc:"Edits beneath open windows. They have no step, and reach the target when the windows close."`
}

// PlannedStep is a step as it is shown.
type PlannedStep struct {
	Action       string       `json:"action" doc:"Stable name of what the step does."`
	Summary      problem.Text `json:"summary"`
	Destructive  bool         `json:"destructive,omitempty" doc:"It destroys, replaces or stops something."`
	Irreversible bool         `json:"irreversible,omitempty" doc:"A rollback cannot undo it."`
}

// ShowStep leaves out what only the kind and the worker need.
func ShowStep(step resource.Step) PlannedStep {
	return PlannedStep{Action: step.Action, Summary: step.Summary, Destructive: step.Destructive, Irreversible: step.Irreversible}
}

// checkedPlan is a kind's plan with all that is needed to carry it out.
type checkedPlan struct {
	resource.Plan
	*Managed
	request change.Request
	goal    change.Goal
	Digest  string
	// deferred are the edits beneath open windows, which reach the target when those close.
	deferred      []resource.Change
	destroysLater bool
}

// Proposal is a plan as a person sees it. Only this can be shown, stored or held to the policy.
type Proposal struct {
	checkedPlan
	live resource.Live
	cost *resource.Cost
	// overwrites warns of each piece of drift that the plan would overwrite.
	overwrites []problem.Problem
	// driftLeft is the drift that the plan leaves in place, because it is ignored or outside what is deployed.
	driftLeft []resource.Change
	freezes   []change.FreezeInForce
	// asked is the request that Prepare accepted.
	asked DeployRequest
}

// Plan reads the target and says what a deploy would do. It changes nothing there.
func (e *Engine) Plan(ctx context.Context, actor access.Actor, ref Ref, request change.Request) (Plan, error) {
	ctx, end := budget.JoinRead(ctx)
	defer end()
	m, err := e.Load(ctx, actor.TenantID, ref)
	if err != nil {
		return Plan{}, err
	}
	p, err := e.preview(ctx, m, m.confined(actor, request))
	if err != nil {
		return Plan{}, err
	}
	return p.shown(), nil
}

func (p *Proposal) shown() Plan {
	record := p.record()
	plan := Plan{
		Digest: p.Digest, Revision: p.Row.Revision, Provisional: p.goal.Provisional, Changes: record.Changes, Problems: record.Problems, Unverifiable: p.Unverifiable,
		Unmanaged:    p.kind.Schema.RedactChanges(slices.Concat(p.Unmanaged, p.driftLeft)),
		NeedsConfirm: p.needsConfirm(), NeedsApproval: p.NeedsApproval(), Cost: p.cost, Impact: p.Impact,
		Freezes: p.freezes, Deferred: p.kind.Schema.RedactChanges(p.deferred),
	}
	if plan.NeedsApproval {
		plan.Approvers = p.Policy.Approval.Approvers
	}
	for _, step := range p.Steps {
		plan.Steps = append(plan.Steps, ShowStep(step))
	}
	return plan
}

// confined marks the request of someone who can deploy its subtree only as a delegate.
func (m *Managed) confined(actor access.Actor, request change.Request) change.Request {
	if !actor.Role.Includes(access.Operator) && isDelegated(actor, m.Row.ID, request) {
		subtree := request.(change.DeploySubtree)
		subtree.Delegated = true
		return subtree
	}
	return request
}

func isDelegated(actor access.Actor, resourceID uuid.UUID, request change.Request) bool {
	subtree, isSubtree := request.(change.DeploySubtree)
	return isSubtree && slices.Contains(actor.Subtrees(resourceID), subtree.Top)
}

// propose reads the target, and plans from there to the request's goal.
func (e *Engine) propose(ctx context.Context, m *Managed, request change.Request) (*Proposal, error) {
	ctx, end := budget.JoinRead(ctx)
	defer end()
	if err := m.Specs().CheckRequest(request); err != nil {
		return nil, err
	}
	if m.actsOnJobs(request) {
		return m.proposeOnJobs(ctx, request)
	}
	return e.recordAndPropose(ctx, m, request, m.Read(ctx))
}

func (e *Engine) recordAndPropose(ctx context.Context, m *Managed, request change.Request, read Reading) (*Proposal, error) {
	if _, err := e.Record(ctx, m, read); err != nil {
		return nil, err
	}
	return e.proposeFrom(ctx, m, request, read)
}

func (e *Engine) proposeFrom(ctx context.Context, m *Managed, request change.Request, read Reading) (*Proposal, error) {
	if read.Err != nil {
		return nil, read.Err
	}
	if err := e.checkTargetFree(ctx, m, read.Live); err != nil {
		return nil, err
	}
	live, err := m.observeForAction(ctx, request, read.Live)
	if err != nil {
		return nil, err
	}
	read.Live = live
	goal, err := m.Specs().Goal(request, read.Live, read.Drift)
	if err != nil {
		return nil, err
	}
	goal.Provisional = m.awaitsParent() && !change.Destroys(request)
	p := m.plan(request, goal, read.Live).reviewed(ctx, read)
	p.freezes, err = store.Read(ctx, e.DB, m.tenantID, func(tx store.Tx) ([]change.FreezeInForce, error) { return m.freezesOn(ctx, tx, request) })
	return p, err
}

// reviewed adds all that a person weighs a plan by: its warnings and its price.
func (c checkedPlan) reviewed(ctx context.Context, read Reading) *Proposal {
	p := &Proposal{checkedPlan: c, live: read.Live}
	if p.actsOnJobs(p.request) {
		return p // It has no goal to warn of.
	}
	if !change.Destroys(p.request) {
		p.noteDrift(read.Drift.Changes)
	}
	p.Problems = append(p.Problems, p.noteOnTop()...)
	p.Problems = append(p.Problems, p.destructiveLosses()...)
	p.listStoppedJobs(ctx, read.Live)
	p.Problems = append(p.Problems, p.noteEndingDelegations()...)
	if p.kind.Price != nil && !p.actionOf(p.request).Unpriced && len(p.Steps) > 0 && !problem.HasErrors(p.Problems) {
		ctx, cancel := context.WithTimeout(ctx, resource.ReadTimeout)
		defer cancel()
		p.cost = new(p.kind.Price(ctx, p.planInput(p.request, p.goal, read.Live)))
	}
	return p
}

// noteDrift sorts out the drift that the plan overwrites although nobody asked to put it back, and the drift that it leaves.
func (p *Proposal) noteDrift(drift []resource.Change) {
	specs, changed, inResult := p.Specs(), change.PlacesOf(p.Changes), p.kind.Schema.Reader(p.goal.Result)
	for _, piece := range change.Outside(drift, p.request.Selection().Restore) {
		// The draft may have come to say what the target drifted to.
		wanted := reflect.DeepEqual(piece.From, inResult(piece.Path)) && specs.Windows.Setting(piece.Path) == nil
		// A target can hold a value without having put it in force. Deploying that same value overwrites nothing.
		harmless := specs.Ignores(piece) || (wanted && piece.From != nil)
		switch touched := changed.Overlaps(piece.Path); {
		case touched && !harmless:
			p.overwrites = append(p.overwrites, overwriteDrift.WarningAt(piece.Path, "path", cmp.Or(piece.Path, p.Row.Name)))
		case !touched && !wanted:
			p.driftLeft = append(p.driftLeft, piece)
		}
	}
}

// noteOnTop tells a delegate of the top's edits that stay pending, and an operator that they may be why the plan has errors.
func (p *Proposal) noteOnTop() []problem.Problem {
	subtree, isSubtree := p.request.(change.DeploySubtree)
	if !isSubtree {
		return nil
	}
	edits, err := p.Specs().TopEdits(subtree.Top)
	switch {
	case err != nil, len(edits) == 0:
		return nil
	case subtree.Delegated:
		return []problem.Problem{topEditsLeft.WarningAt(edits[0].Path, "subtree", subtree.Top)}
	case problem.HasErrors(p.Problems):
		return []problem.Problem{topEditsCarried.WarningAt(edits[0].Path, "subtree", subtree.Top)}
	}
	return nil
}

// checkTargetFree refuses a target that is about to be bound, if another resource has it.
func (e *Engine) checkTargetFree(ctx context.Context, m *Managed, live resource.Live) error {
	if !live.Exists || (m.Row.ExternalID != "" && m.Row.Origin != "") {
		return nil
	}
	return e.DB.InTenant(ctx, m.tenantID, func(tx store.Tx) error {
		if err := m.checkNoSecondNames(ctx, tx, live); err != nil || m.Row.ExternalID != "" {
			return err
		}
		holders, err := tx.Relatives(ctx, []string{m.kind.Name}, "", "", cmp.Or(live.ExternalID, m.Target.ExternalID))
		if len(holders) > 0 && holders[0].ID != m.Row.ID {
			holder := Ref{holders[0].Kind, holders[0].Name}
			return problem.Refuse(problem.Conflict, store.TargetTaken.ErrorAt("", "holder", holder), useHolder.ErrorAt("", "holder", holder, "resource", m.Ref()))
		}
		return err
	})
}

func (m *Managed) planInput(request change.Request, goal change.Goal, live resource.Live) resource.PlanInput {
	selection := request.Selection()
	input := resource.PlanInput{
		Target: m.Target, Goal: goal.Spec, Live: live,
		Scope: selection.Scope, Destroy: selection.Destroy, Delegated: selection.Delegated,
		Action: selection.Action, Arguments: selection.Arguments, Drain: selection.Drain,
	}
	input.Target.Applied = goal.Base
	return input
}

// plan is pure, so the worker can repeat it and expect the same digest.
func (m *Managed) plan(request change.Request, goal change.Goal, live resource.Live) checkedPlan {
	p := checkedPlan{Managed: m, request: request, goal: goal}
	input := m.planInput(request, goal, live)
	switch request.(type) {
	case change.Destroy:
		p.Plan = m.kind.Plan(input)
		p.Problems = append(p.Problems, dependents(m.Target.Children)...)
	case change.RunAction:
		p.Plan = m.kind.Plan(input)
	default:
		p.Plan = resource.CheckAndPlan(m.kind.Kind, input)
		p.lookBeneathWindows(input)
	}
	if m.awaitsParent() && m.Target.Parent == nil && !change.Destroys(request) {
		p.Problems = append(p.Problems, parentMissing.ErrorAt("", "parent", Ref{m.kind.ParentKind, m.parentName}))
	}
	p.Digest = p.digest()
	return p
}

func dependents(children []resource.Relative) []problem.Problem {
	var problems []problem.Problem
	for _, child := range children {
		problems = append(problems, dependedOn.ErrorAt("", "dependent", Ref{child.Kind, child.Name}))
	}
	return problems
}

func (p *Proposal) record() change.PlanRecord {
	return change.PlanRecord{
		Changes: p.kind.Schema.RedactChanges(p.Changes), Problems: slices.Concat(p.Problems, p.overwrites), Cost: p.cost, Impact: p.Impact,
	}
}

func (c checkedPlan) needsConfirm() bool {
	return change.Destroys(c.request) || c.Destructive() || c.destroysLater
}

// NeedsApproval reports whether the policy asks for a second person.
func (p *Proposal) NeedsApproval() bool {
	if change.OnlyClosesWindows(p.request) {
		return false // It returns to what is deployed, which the policy has been asked about.
	}
	if len(p.deferred) > 0 {
		// What an edit beneath a window takes away or costs is known only once that closes, so any rule covers it.
		return p.Policy.Approval.Covers(true, &resource.Cost{Known: false})
	}
	return len(p.Steps) > 0 && p.Policy.Approval.Covers(p.destructiveToPolicy(), p.cost)
}
