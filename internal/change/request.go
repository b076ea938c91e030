package change

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

var (
	// NeverDeployed is the answer to changing part of something that has no applied spec.
	NeverDeployed = problem.Define("neverDeployed", "This resource has not been deployed or pulled yet.", "此资源尚未部署或同步过。")

	unknownScope   = problem.Define("unknownScope", "{scope} is not a scope of {kind}. Use one of: {scopes}.", "{scope} 不是 {kind} 的有效范围。可用：{scopes}。")
	unknownAction  = problem.Define("unknownAction", "{action} is not an action of {kind}. Its actions: {actions}.", "{action} 不是 {kind} 的有效操作。可用：{actions}。")
	noSubtrees     = problem.Define("noSubtrees", "{kind} cannot be deployed by subtree.", "{kind} 不支持按子树部署。")
	notDestroyable = problem.Define("notDestroyable", "{kind} cannot be destroyed, only forgotten.", "{kind} 不能销毁，只能取消纳管。")
	strayArguments = problem.Define("strayArguments", "Arguments belong to an action. Name the action too.", "arguments 只能与 action 一起使用，请同时指定 action。")
	noArguments    = problem.Define("noArguments", "{action} takes no arguments.", "{action} 不接受参数。")
	strayDrain     = problem.Define("strayDrain", "drain belongs to a deploy, and not to an action or a destroy.", "drain 只能用于部署，不能与 action 或 destroy 一起使用。")
	noDrains       = problem.Define("noDrains", "{kind} has no jobs to move or kill, so it takes no drain.", "{kind} 没有可移动或终止的作业，不接受 drain。")
	mixedSelection = problem.Define("mixedSelection", "Ask for only one of subtree, destroy, action and restore.", "subtree、destroy、action 和 restore 只能指定一个。")
)

// Request is what a plan or a deployment is asked to do. It is one of the six types below, or a WindowChange.
type Request interface {
	// Selection returns the request as it is stored, shown and hashed.
	Selection() Selection
}

type (
	// DeployDraft deploys one scope of the draft. An empty scope is all of it.
	DeployDraft struct {
		Scope string
		Drain resource.DrainChoice
	}
	// DeploySubtree deploys the part of the draft at and beneath Top.
	DeploySubtree struct {
		Top string
		// Delegated leaves the top's own settings as they are. The engine sets it, from who asks.
		Delegated bool
		Drain     resource.DrainChoice
	}
	// RestoreDrift puts the drift at some paths back.
	RestoreDrift struct {
		Paths []string
		Drain resource.DrainChoice
	}
	// Patch deploys a few values, such as a timetable's, and leaves the rest of the draft pending.
	Patch struct {
		Edits []Edit
		// Added, unless 0, is what was asked for: the value was worked out by adding it to the target's.
		Added int
	}
	// RunAction runs one of the kind's verbs, which changes no spec.
	RunAction struct {
		Name      string
		Arguments resource.Document
	}
	// Destroy removes the target, and then the resource.
	Destroy struct{}
)

// Selection implements Request.
func (r DeployDraft) Selection() Selection {
	return Selection{Scope: cmp.Or(r.Scope, resource.ScopeAll), Drain: r.Drain}
}

// Selection implements Request.
func (r DeploySubtree) Selection() Selection {
	return Selection{Scope: resource.ScopeAll, Subtree: r.Top, Delegated: r.Delegated, Drain: r.Drain}
}

// Selection implements Request.
func (r RestoreDrift) Selection() Selection {
	return Selection{Scope: resource.ScopeAll, Restore: r.Paths, Drain: r.Drain}
}

// Selection implements Request.
func (r Patch) Selection() Selection {
	return Selection{Scope: resource.ScopeAll, Patch: r.Edits, Added: r.Added}
}

// Selection implements Request.
func (r RunAction) Selection() Selection {
	return Selection{Scope: resource.ScopeAll, Action: r.Name, Arguments: r.Arguments}
}

// Selection implements Request.
func (Destroy) Selection() Selection { return Selection{Scope: resource.ScopeAll, Destroy: true} }

// Paths lists what the patch sets.
func (r Patch) Paths() []string {
	paths := make([]string, len(r.Edits))
	for i, edit := range r.Edits {
		paths[i] = edit.Path
	}
	return paths
}

// Selection is the JSON form of every sort of request.
type Selection struct {
	Scope     string            `json:"scope,omitempty"`
	Subtree   string            `json:"subtree,omitempty"`
	Delegated bool              `json:"delegated,omitempty" doc:"A delegate asked for the subtree, so its top's own settings are left as they are."`
	Destroy   bool              `json:"destroy,omitempty"`
	Action    string            `json:"action,omitempty"`
	Arguments resource.Document `json:"arguments,omitempty" doc:"The action's."`
	Restore   []string          `json:"restore,omitempty" doc:"The drifted paths that are put back."`
	Patch     []Edit            `json:"patch,omitempty" doc:"The only values that are deployed, as by a timetable."`
	Added     int               `json:"added,omitempty" doc:"What an extension adds to the value that it patches."`
	Window    *WindowChange     `json:"window,omitempty" doc:"The window that a timetable opens, and those that it closes."`

	Drain resource.DrainChoice `json:"drain,omitzero" doc:"What becomes of the jobs in the queues that it stops."`
}

// Request returns the one request that the selection stands for. Only a deploy of the draft has a scope:
// for any other, a narrow one would plan less than is then counted as applied.
func (s Selection) Request() (Request, error) {
	if s.Drain.Made() && (s.Action != "" || s.Destroy || len(s.Patch) > 0) {
		return nil, strayDrain.Err(problem.Invalid)
	}
	var asked []Request
	if s.Subtree != "" {
		asked = append(asked, DeploySubtree{Top: s.Subtree, Delegated: s.Delegated, Drain: s.Drain})
	}
	if len(s.Restore) > 0 {
		asked = append(asked, RestoreDrift{Paths: s.Restore, Drain: s.Drain})
	}
	if len(s.Patch) > 0 {
		asked = append(asked, Patch{Edits: s.Patch, Added: s.Added})
	}
	if s.Window != nil {
		asked = append(asked, *s.Window)
	}
	if s.Action != "" {
		asked = append(asked, RunAction{Name: s.Action, Arguments: s.Arguments})
	} else if len(s.Arguments) > 0 {
		return nil, strayArguments.Err(problem.Invalid)
	}
	if s.Destroy {
		asked = append(asked, Destroy{})
	}
	switch len(asked) {
	case 0:
		return DeployDraft{Scope: s.Scope, Drain: s.Drain}, nil
	case 1:
		return asked[0], nil
	}
	return nil, mixedSelection.Err(problem.Invalid)
}

// Edit sets one value of a spec.
type Edit struct {
	Path  string `json:"path" minLength:"1" maxLength:"4096"`
	Value any    `json:"value"`
}

// UnmarshalJSON keeps a number as written, so that 40.0 stays a share of 40.0.
func (e *Edit) UnmarshalJSON(data []byte) error {
	var fields resource.Document
	err := json.Unmarshal(data, &fields)
	e.Path, _ = fields["path"].(string)
	e.Value = fields["value"]
	return err
}

// Destroys reports whether a request removes the target.
func Destroys(request Request) bool {
	_, destroys := request.(Destroy)
	return destroys
}

// DeploysSpec reports whether a request brings the target to a spec, as all but an action and a destroy do.
func DeploysSpec(request Request) bool {
	_, isAction := request.(RunAction)
	return !isAction && !Destroys(request)
}

// AsAskedFor leaves out what the engine added to a request. Whatever that changes is in the goal, so a
// delegate's and an operator's plan that do the same have the same digest.
func AsAskedFor(request Request) Request {
	subtree, isSubtree := request.(DeploySubtree)
	if isSubtree {
		subtree.Delegated = false
		return subtree
	}
	return request
}

// CheckScope refuses a scope that the kind does not have. An empty one is all.
func CheckScope(kind resource.Description, scope string) error {
	scopes := slices.Compact(append([]string{resource.ScopeAll}, kind.Schema.Scopes()...))
	if scope != "" && !slices.Contains(scopes, scope) {
		return problem.Refuse(problem.Invalid, unknownScope.ErrorAt("scope", "scope", scope, "kind", kind.Name, "scopes", strings.Join(scopes, ", ")))
	}
	return nil
}

// Accept refuses a verb that the kind lacks, and arguments that the verb does not take. It returns the
// request with its arguments in their stored form.
func (r RunAction) Accept(kind resource.Description) (RunAction, error) {
	action, declared := kind.ActionNamed(r.Name)
	switch {
	case !declared:
		actions := cmp.Or(strings.Join(kind.ActionNames(), ", "), "—")
		return RunAction{}, unknownAction.Err(problem.NotFound, "action", r.Name, "kind", kind.Name, "actions", actions)
	case action.Arguments == nil && len(r.Arguments) > 0:
		return RunAction{}, noArguments.Err(problem.Invalid, "action", r.Name)
	case action.Arguments == nil:
		return RunAction{Name: r.Name}, nil
	}
	arguments, problems := action.Arguments.Validate(r.Arguments)
	if len(problems) > 0 {
		return RunAction{}, problem.Refuse(problem.Invalid, problems...)
	}
	return RunAction{Name: r.Name, Arguments: arguments}, nil
}

// CheckRequest refuses what the kind, or the resource as it stands, cannot do.
func (s Specs) CheckRequest(request Request) error {
	drain := request.Selection().Drain
	if drain.Made() && s.Kind.ListStoppedJobs == nil {
		return problem.Refuse(problem.Invalid, noDrains.ErrorAt("drain", "kind", s.Kind.Name))
	}
	if err := drain.Check(); err != nil {
		return err
	}
	switch request := request.(type) {
	case DeployDraft:
		return CheckScope(s.Kind, request.Scope)
	case Destroy:
		if !s.Kind.Destroyable {
			return notDestroyable.Err(problem.Invalid, "kind", s.Kind.Name)
		}
		return nil
	case DeploySubtree:
		if s.Kind.Subtrees == nil {
			return noSubtrees.Err(problem.Invalid, "kind", s.Kind.Name)
		}
	case RunAction:
		if _, err := request.Accept(s.Kind); err != nil {
			return err
		}
	}
	if s.Applied == nil {
		return NeverDeployed.Err(problem.Conflict)
	}
	return nil
}
