package change

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// defaultLossPercent is how much of its guarantee or limit a queue may lose before that counts as destructive.
const defaultLossPercent = 25

// Policy is a tenant's rules for change.
type Policy struct {
	Approval    ApprovalPolicy    `json:"approval" required:"false"`
	ApprovalFor []ResourcePolicy  `json:"approvalFor,omitempty" maxItems:"100" doc:"The first of these that names a resource takes the place of approval for it."`
	Lifetime    resource.Lifetime `json:"lifetime" required:"false" doc:"For Tensorboards. Zero means no limit."`
}

// ResourcePolicy is the approval policy of some resources.
type ResourcePolicy struct {
	Resources Patterns `json:"resources" minItems:"1" maxItems:"200" doc:"KIND/NAME or connections/NAME, with * for any text."`
	ApprovalPolicy
}

// ApprovalPolicy says which deployments need a second person, and who that can be.
type ApprovalPolicy struct {
	All              bool     `json:"all,omitempty" doc:"Every deployment."`
	Destructive      bool     `json:"destructive,omitempty" doc:"Those that destroy, replace or stop something, take access away, or cut a queue's guarantee or limit by much."`
	AboveLossPercent *int     `json:"aboveLossPercent,omitempty" minimum:"0" maximum:"99" doc:"A cut by more than this part is destructive. By default, 25."`
	AboveHourlyCost  string   `json:"aboveHourlyCost,omitempty" pattern:"^[0-9]{1,12}(\\.[0-9]{1,6})?$" doc:"Those whose hourly price at full scale can be above this, in the account's currency, or unknown."`
	Approvers        []string `json:"approvers,omitempty" maxItems:"50" doc:"The identity provider's groups whose operators may approve. By default, any operator may."`
}

var (
	defaultAboveMaximum = problem.Define("defaultLifetimeAboveMaximum", "The default lifetime is above the maximum.", "默认运行时长超过了最长运行时长。")
	unnamedApprovers    = problem.Define("unnamedApprovers", "A group of approvers needs a name.", "审批用户组的名称不能为空。")
)

// Check refuses a policy that contradicts itself, or that names no kind there is.
func (p Policy) Check(kinds []string) error {
	problems := p.Approval.check("approval")
	for i, own := range p.ApprovalFor {
		at := fmt.Sprintf("approvalFor[%d]", i)
		problems = slices.Concat(problems, own.Resources.Check(at+".resources", kinds), own.check(at))
	}
	if p.Lifetime.MaximumMinutes > 0 && p.Lifetime.DefaultMinutes > p.Lifetime.MaximumMinutes {
		problems = append(problems, defaultAboveMaximum.ErrorAt("lifetime.defaultMinutes"))
	}
	if len(problems) > 0 {
		return problem.Refuse(problem.Invalid, problems...)
	}
	return nil
}

func (p ApprovalPolicy) check(at string) []problem.Problem {
	if slices.Contains(p.Approvers, "") {
		return []problem.Problem{unnamedApprovers.ErrorAt(at + ".approvers")}
	}
	return nil
}

// For returns the policy as it holds for a resource that goes by the names.
func (p Policy) For(names []string) Policy {
	if i := slices.IndexFunc(p.ApprovalFor, func(own ResourcePolicy) bool { return own.Resources.Match(names) }); i >= 0 {
		p.Approval = p.ApprovalFor[i].ApprovalPolicy
	}
	p.ApprovalFor = nil
	return p
}

// CouldBeLaxerThanFor reports whether a resource that goes by the names could need less approval under other names.
func (p Policy) CouldBeLaxerThanFor(names []string) bool {
	own := p.For(names).Approval
	return !p.Approval.asksAllOf(own) || slices.ContainsFunc(p.ApprovalFor, func(other ResourcePolicy) bool { return !other.asksAllOf(own) })
}

// asksAllOf reports whether p needs approval wherever other does, and from none but other's approvers.
func (p ApprovalPolicy) asksAllOf(other ApprovalPolicy) bool {
	if !other.All && !other.Destructive && !other.LimitsCost() {
		return true
	}
	isOutsider := func(group string) bool { return !other.LetsApprove([]string{group}) }
	if len(other.Approvers) > 0 && (len(p.Approvers) == 0 || slices.ContainsFunc(p.Approvers, isOutsider)) {
		return false
	}
	coversLosses := !other.Destructive || (p.Destructive && p.lossPercent() <= other.lossPercent())
	coversCost := !other.LimitsCost() || (p.LimitsCost() && !other.mayExceedLimit(&resource.Cost{Known: true, FullScale: p.AboveHourlyCost}))
	return p.All || (!other.All && coversLosses && coversCost)
}

func (p ApprovalPolicy) lossPercent() int {
	return *cmp.Or(p.AboveLossPercent, new(defaultLossPercent))
}

// CountsAsDestructive reports whether a loss is large enough to need the approval that destruction does.
func (p ApprovalPolicy) CountsAsDestructive(loss resource.Loss) bool {
	return p.Destructive && loss.Percent > float64(p.lossPercent())
}

// LetsApprove reports whether an operator in these groups may approve.
func (p ApprovalPolicy) LetsApprove(groups []string) bool {
	return len(p.Approvers) == 0 || slices.ContainsFunc(groups, func(group string) bool { return slices.Contains(p.Approvers, group) })
}

// LimitsCost reports whether a plan's price can make it need approval.
func (p ApprovalPolicy) LimitsCost() bool { return p.AboveHourlyCost != "" }

// Covers reports whether a plan that has something to do needs a second person. Cost is nil for one that has no price.
func (p ApprovalPolicy) Covers(destructive bool, cost *resource.Cost) bool {
	return p.All || (p.Destructive && destructive) || p.mayExceedLimit(cost)
}

func (p ApprovalPolicy) mayExceedLimit(cost *resource.Cost) bool {
	limit, err := decimal.NewFromString(p.AboveHourlyCost)
	if err != nil || cost == nil {
		return false
	}
	price, err := decimal.NewFromString(cmp.Or(cost.Ceiling, cost.FullScale))
	return !cost.Known || err != nil || price.GreaterThan(limit)
}
