package users

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/kinds/alibaba/ehpc"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// The steps' actions. The data of each is the names of its users.
const (
	addUsers       = "addUsers"
	changeGroups   = "changeGroups"
	resetPasswords = "resetPasswords"
	removeUsers    = "removeUsers"
)

const (
	mostNamesShown = 10
	// A step takes the engine's usual time, and more for each user, since some calls take only one.
	baseTimeout    = 10 * time.Minute
	timeoutPerUser = 5 * time.Second
)

var (
	stepAdd    = problem.Define("stepAddUsers", "Add {names}", "添加用户 {names}")
	stepGroups = problem.Define("stepChangeGroups", "Change the group of {names}", "修改 {names} 的用户组")
	stepReset  = problem.Define("stepResetPasswords", "Reset the password of {names}", "重置 {names} 的密码")
	stepRemove = problem.Define("stepRemoveUsers", "Remove {names} from the cluster", "从集群中删除用户 {names}")

	leavesGroup    = problem.Define("userLeavesGroup", "{name} loses the rights of the group {group}.", "{name} 将失去用户组 {group} 的权限。")
	clusterMissing = problem.Define("usersClusterMissing",
		"Alibaba Cloud has no cluster {id} in this account and region.", "该账号和地域下不存在集群 {id}。")
	clusterFixed = problem.Define("usersClusterFixed",
		"These are the users of cluster {id}. For another cluster, make another list.", "此列表属于集群 {id}。如需用于其他集群，请另建一个用户列表。")
	loginMissing = problem.Define("userNeedsLogin",
		"{name} is not on the cluster, and cannot be added without a password or a key. Give one.", "集群上没有用户 {name}，添加用户需要密码或公钥。请提供其中之一。")
	keyFixed = problem.Define("userKeyFixed",
		"E-HPC can neither change nor take away the key of {name}. Put it back as it was, or remove the user in one deploy and add them again in the next.",
		"E-HPC 无法修改或撤销 {name} 的公钥。请恢复原值，或先部署删除该用户，再部署重新添加。")
	keyStays = problem.Define("userKeyStays",
		"{name} is on the cluster already, and E-HPC can neither set nor take away a key. Whichever key they have goes on working.",
		"{name} 已在集群上，E-HPC 无法设置或撤销其公钥，其现有公钥仍然有效。")
)

// planner compares users by name, and gathers those who need the same sort of step.
type planner struct {
	resource.Plan
	applied map[string]User
	names   map[string][]string // by action
}

// Plan implements resource.Kind.
func (*Kind) Plan(in resource.PlanInput) resource.Plan {
	goal := usersOf(in.Goal)
	switch {
	case in.Destroy:
		goal = nil
	case !in.Live.Exists && !ehpc.AwaitsCluster(in):
		return withoutCluster(in)
	}
	p := planner{applied: byName(usersOf(in.Target.Applied)), names: map[string][]string{}}
	p.compare(usersOf(in.Live.Spec), goal)
	p.Steps = p.steps()
	if in.Destroy {
		return p.Plan
	}
	p.Steps = append(ehpc.FollowStep(in), p.Steps...)
	if ehpc.NamesAnotherCluster(in) {
		p.Problems = append(p.Problems, clusterFixed.ErrorAt(ehpc.LinkField, "id", in.Live.ExternalID))
	}
	if slices.ContainsFunc(goal, func(user User) bool { return user.Password != "" }) {
		p.Unverifiable = append(p.Unverifiable, "Users[*].Password")
	}
	if slices.ContainsFunc(goal, func(user User) bool { return user.AuthKey != "" }) {
		p.Unverifiable = append(p.Unverifiable, "Users[*].AuthKey")
	}
	return p.Plan
}

func withoutCluster(in resource.PlanInput) resource.Plan {
	plan := resource.Plan{Changes: []resource.Change{resource.NewChange("", nil, map[string]any(in.Goal))}}
	// A link to a resource that does not exist is the engine's to report.
	if name, _ := ehpc.LinkOf(in.Goal); name == "" || in.Target.Parent != nil {
		plan.Problems = []problem.Problem{clusterMissing.ErrorAt(ehpc.LinkField, "id", in.Target.ExternalID)}
	}
	return plan
}

func (p *planner) compare(live, goal []User) {
	existing, wanted := byName(live), byName(goal)
	for _, user := range goal {
		if found, exists := existing[user.UserName]; exists {
			p.update(found, user)
		} else {
			p.add(user)
		}
	}
	for _, user := range live {
		if _, stays := wanted[user.UserName]; stays {
			continue
		}
		removal := resource.NewChange(user.path(), resource.Plain(user), nil)
		if _, managed := p.applied[user.UserName]; managed {
			p.change(removeUsers, user, removal)
		} else {
			p.Unmanaged = append(p.Unmanaged, removal)
		}
	}
}

func (p *planner) change(action string, user User, change resource.Change) {
	p.Changes = append(p.Changes, change)
	p.names[action] = append(p.names[action], user.UserName)
}

func (p *planner) add(user User) {
	p.change(addUsers, user, resource.NewChange(user.path(), nil, resource.Plain(user)))
	if user.Password == "" && user.AuthKey == "" {
		p.Problems = append(p.Problems, loginMissing.ErrorAt(user.pathOf("Password"), "name", user.UserName))
	}
}

func (p *planner) update(live, goal User) {
	if live.group() != goal.group() {
		p.change(changeGroups, goal, resource.NewChange(goal.pathOf("Group"), live.group(), goal.group()))
	}
	if live.group() != goal.group() && live.group() != Regular {
		p.Losses = append(p.Losses, resource.AccessLost(leavesGroup.WarningAt(goal.pathOf("Group"), "name", goal.UserName, "group", live.group())))
	}
	applied, managed := p.applied[goal.UserName]
	passwordPath := goal.pathOf("Password")
	if goal.Password != "" && goal.Password != live.Password {
		p.change(resetPasswords, goal, resource.NewChange(passwordPath, textOrNil(live.Password), goal.Password))
	}
	if goal.Password != "" && goal.Password != applied.Password {
		// Named one by one, so that after a failure no password counts as set that may not be.
		p.Unverifiable = append(p.Unverifiable, passwordPath)
	}
	switch {
	case goal.AuthKey == live.AuthKey:
	case managed: // Taking a key out of the spec would not stop it from working.
		p.Problems = append(p.Problems, keyFixed.ErrorAt(goal.pathOf("AuthKey"), "name", goal.UserName))
	default:
		p.Problems = append(p.Problems, keyStays.WarningAt(goal.pathOf("AuthKey"), "name", goal.UserName))
	}
}

func textOrNil(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// steps removes last, so that a deploy that fails has locked nobody out.
func (p *planner) steps() (steps []resource.Step) {
	for _, sort := range []struct {
		action  string
		summary problem.Message
	}{{addUsers, stepAdd}, {changeGroups, stepGroups}, {resetPasswords, stepReset}, {removeUsers, stepRemove}} {
		names := p.names[sort.action]
		if len(names) == 0 {
			continue
		}
		removes := sort.action == removeUsers
		steps = append(steps, resource.Step{
			Action: sort.action, Summary: sort.summary.With("names", shownNames(names)), Data: names,
			Destructive: removes, Irreversible: removes, Timeout: baseTimeout + time.Duration(len(names))*timeoutPerUser,
		})
	}
	return steps
}

func shownNames(names []string) string {
	if len(names) <= mostNamesShown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s … (+%d)", strings.Join(names[:mostNamesShown], ", "), len(names)-mostNamesShown)
}
