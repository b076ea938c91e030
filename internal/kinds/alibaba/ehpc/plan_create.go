package ehpc

import (
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/kinds/alibaba/shared"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/alibaba"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

var (
	stepCreate = problem.Define("stepCreateCluster",
		"Create cluster {name}, with neither a root password nor a key pair", "创建集群 {name}，不设置 root 密码和密钥对")
	stepCreateWithPassword = problem.Define("stepCreateClusterWithPassword",
		"Create cluster {name}, with the stored root password", "创建集群 {name}，使用已保存的 root 密码")
	stepCreateWithKeyPair = problem.Define("stepCreateClusterWithKeyPair",
		"Create cluster {name}, with the key pair {keyPair} and no root password", "创建集群 {name}，使用密钥对 {keyPair}，不设置 root 密码")
	stepAwait   = problem.Define("stepAwaitCluster", "Wait until the cluster is running", "等待集群进入运行状态")
	stepRestore = problem.Define("stepRestoreClusterSettings",
		"Give it the old cluster's scaling, monitoring and scheduler settings", "沿用原集群的自动伸缩、监控和调度器设置")

	loginLost = problem.Define("clusterLoginNeeded",
		"The old cluster's key pair or root password cannot be read, so nobody could log in to the new one. Give a KeyPairName or a Password in ClusterCredentials.",
		"无法读取原集群的密钥对或 root 密码，新集群将无法登录。请在 ClusterCredentials 中提供 KeyPairName 或 Password。")
	inOldVpc = problem.Define("leftInOldVpc",
		"{path} names {id}, which is in the old VPC. Choose one in {vpc}.", "{path} 中的 {id} 属于原 VPC，请选择 {vpc} 中的资源。")
	notCarried = problem.Define("notCarriedOver",
		"{path} was added outside clusterdeck, and the new cluster will not have it. Add it to the spec to keep it.",
		"{path} 是在 clusterdeck 之外添加的，新集群将不包含它。如需保留，请将其加入配置。")
)

// creation is the data of the step that creates.
type creation struct {
	shared.Predecessor
	// Inherited is what the new cluster gets of the old one, as changes to the goal.
	Inherited []resource.Change `json:"inherited,omitempty"`
}

// formerSettings is the data of a rescueSettings step.
type formerSettings struct {
	shared.Predecessor
	Settings resource.Document `json:"settings"`
}

// addCreation adds what it takes to make the cluster, be it the first or one in the place of another.
func addCreation(plan *resource.Plan, in resource.PlanInput) {
	extras := resource.ExtrasOf[Extras](in)
	inherited, lost := inheritance(in)
	data := creation{shared.Predecessor{ID: in.Target.ExternalID}, slices.Concat(inherited, withSnapshots(in, inherited))}
	steps := []resource.Step{
		{Action: createCluster, Summary: creationSummary(in.Goal), Data: data, Timeout: shared.SettleTimeout},
		{Action: awaitCluster, Summary: stepAwait.With(), Timeout: slowStep},
	}
	if len(extras.Settings) > 0 {
		steps[0].Undo = &resource.Step{
			Action: rescueSettings, Summary: stepRestore.With(), Data: formerSettings{data.Predecessor, extras.Settings}, Timeout: slowStep,
		}
		steps = append(steps, resource.Step{Action: restoreSettings, Summary: stepRestore.With(), Data: extras.Settings, Timeout: slowStep, Commits: true})
		plan.RestsOn = []any{extras.Settings, data.Inherited}
	}
	plan.Steps = append(plan.Steps, steps...)
	if extras.HasLogin && loginOf(in.Goal) == (Credentials{}) {
		plan.Problems = append(plan.Problems, loginLost.ErrorAt("ClusterCredentials"))
	}
	plan.Problems = slices.Concat(plan.Problems, creationProblems(in.Goal), lost, inheritanceProblems(in, inherited), oldVpcProblems(in))
}

// successor returns the spec that a new cluster is made with.
func successor(in resource.PlanInput) resource.Document {
	inherited, _ := inheritance(in)
	return shared.Patch(Schema, in.Goal, inherited)
}

func loginOf(spec resource.Document) Credentials {
	return resource.MustAs[Credentials](spec["ClusterCredentials"])
}

func creationSummary(goal resource.Document) problem.Text {
	switch login, name := loginOf(goal), goal["ClusterName"]; {
	case login.Password != "":
		return stepCreateWithPassword.With("name", name)
	case login.KeyPairName != "":
		return stepCreateWithKeyPair.With("name", name, "keyPair", login.KeyPairName)
	default:
		return stepCreate.With("name", name)
	}
}

func movesVpc(in resource.PlanInput) bool {
	return in.Live.Exists && in.Live.Spec["VpcId"] != in.Goal["VpcId"]
}

// inheritance returns what the old cluster has, no spec sets and the new cluster can be given, and warns of what it cannot.
func inheritance(in resource.PlanInput) (inherited []resource.Change, lost shared.Findings) {
	if !in.Live.Exists {
		return nil, nil
	}
	reported := resource.DetailsOf[details](in.Live).reported
	applied, goal := withMountDirectories(in.Target.Applied, reported), withMountDirectories(in.Goal, reported)
	for _, change := range rules.Inherited(rules.Pulled(reported, applied), applied, goal) {
		isMount, isItem := resource.Within(change.Path, "SharedStorages"), strings.HasSuffix(change.Path, "]")
		switch {
		// An addon's specs cannot be read, and a mount target serves one VPC.
		case resource.Within(change.Path, "Addons"), isMount && isItem && movesVpc(in):
			lost.Add(notCarried.WarningAt(change.Path, "path", change.Path))
		// The goal has no name for a mount whose directory it leaves to E-HPC.
		case isMount && !isItem && Schema.Get(in.Goal, change.Path[:strings.LastIndex(change.Path, ".")]) == nil:
		case fitsOnlyTheOld(in, Schema.At(change.Path).Name, change.To):
		case resource.Within(change.Path, "Queues") && isItem:
			change.To = withoutWhatFitsOnlyTheOld(in, change.To.(map[string]any))
			inherited = append(inherited, change)
		default:
			inherited = append(inherited, change)
		}
	}
	return inherited, lost
}

// fitsOnlyTheOld reports whether a field's value is one that E-HPC should choose afresh, or that names what goes with the old cluster.
func fitsOnlyTheOld(in resource.PlanInput, field string, value any) bool {
	switch field {
	case "ClientVersion", "KeepAliveNodes", "InitialCount":
		return true
	case "VSwitchIds":
		return movesVpc(in) || slices.Equal(value.([]any), []any{in.Live.Spec["VSwitchId"]})
	}
	return false
}

func withoutWhatFitsOnlyTheOld(in resource.PlanInput, queue map[string]any) map[string]any {
	kept := map[string]any{}
	for field, value := range queue {
		if !fitsOnlyTheOld(in, field, value) {
			kept[field] = value
		}
	}
	return kept
}

// withSnapshots returns the changes that give data disks the snapshots and devices that they had. No spec has those.
func withSnapshots(in resource.PlanInput, inherited []resource.Change) (changes []resource.Change) {
	hasSnapshot := func(node alibaba.Node) bool {
		return slices.ContainsFunc(node.DataDisks, func(disk alibaba.Disk) bool { return disk.SnapshotID+disk.Device != "" })
	}
	spec := shared.Patch(Schema, in.Goal, inherited)
	for _, queue := range resource.DetailsOf[details](in.Live).queues {
		path := QueuePath(queue.QueueName) + ".ComputeNodes"
		if nodes := Schema.Get(spec, path); nodes != nil && slices.ContainsFunc(queue.ComputeNodes, hasSnapshot) {
			changes = append(changes, resource.NewChange(path, nodes, shared.WithUndeclared(Schema.At(path), resource.Plain(queue.ComputeNodes), nodes)))
		}
	}
	return changes
}

// inheritanceProblems names what is inherited, and refuses it where it would break the create once the old cluster is gone.
func inheritanceProblems(in resource.PlanInput, inherited []resource.Change) (found shared.Findings) {
	if len(inherited) == 0 {
		return nil
	}
	paths := make([]string, len(inherited))
	for i, change := range inherited {
		paths[i] = change.Path
	}
	found.Add(shared.CarriedOver.WarningAt("", "paths", strings.Join(paths, ", ")))

	spec := shared.Patch(Schema, in.Goal, inherited)
	_, problems := Schema.ValidateBeside(spec, in.Goal)
	for _, p := range problems {
		if p.Code == problem.TooManyItems.InSpec.Code() {
			found.Add(p)
		}
	}
	for _, queue := range resource.MustAs[Spec](spec).Queues {
		path := QueuePath(queue.QueueName)
		if slices.Contains(paths, path+".MinCount") || slices.Contains(paths, path+".MaxCount") {
			found.Ordered(shared.Bound{Path: path + ".MinCount", Value: queue.MinCount}, shared.Bound{Path: path + ".MaxCount", Value: queue.MaxCount})
		}
	}
	return found
}

// oldVpcProblems finds what a move to another VPC has left behind. E-HPC would refuse it only after the old cluster was deleted.
func oldVpcProblems(in resource.PlanInput) (found shared.Findings) {
	if !movesVpc(in) {
		return nil
	}
	old, goal := resource.MustAs[Spec](resource.DetailsOf[details](in.Live).reported), resource.MustAs[Spec](in.Goal)
	oldIDs := []string{old.VSwitchID, old.SecurityGroupID}
	for _, queue := range old.Queues {
		oldIDs = append(oldIDs, queue.VSwitchIDs...)
	}
	check := func(path string, ids ...string) {
		for _, id := range ids {
			if id != "" && slices.Contains(oldIDs, id) {
				found.Add(inOldVpc.ErrorAt(path, "path", path, "id", id, "vpc", goal.VpcID))
			}
		}
	}
	check("VSwitchId", goal.VSwitchID)
	check("SecurityGroupId", goal.SecurityGroupID)
	for _, queue := range goal.Queues {
		check(QueuePath(queue.QueueName)+".VSwitchIds", queue.VSwitchIDs...)
	}
	return found
}
