package capacity

import (
	"slices"
	"strings"
	"unicode"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

var (
	nodeInTwoLabels = problem.Define("nodeInTwoLabels",
		"Node {node} is in both {label} and {other}, but a node can have only one label.", "节点 {node} 同时关联了 {label} 和 {other}，但一个节点只能关联一个标签。")
	badHostName     = problem.Define("badNodeName", "\"{node}\" is not a host name. Leave out any port.", "“{node}”不是有效的主机名，且不应包含端口。")
	queuesUnderFair = problem.Define("fairQueuesIgnored",
		"These are Capacity Scheduler queues. They are kept, but not deployed while the scheduler is Fair.", "这些是 Capacity Scheduler 队列。调度类型为 Fair 期间，它们会被保留但不会下发。")

	badQueuePath = problem.Define("badQueuePath", "\"{queue}\" is not a queue's path: it must start at root, as in root.ml.", "“{queue}”不是有效的队列路径：必须从 root 开始，例如 root.ml。")
	badQueueName = problem.Define("badQueueName",
		"\"{name}\" cannot name a queue. Use letters, digits, hyphens and underscores, and no word that YARN reserves.",
		"“{name}”不能用作队列名称。请使用字母、数字、连字符和下划线，且不能使用 YARN 的保留字。")
	treeTooDeep    = problem.Define("queueTreeTooDeep", "Queues may be at most {limit} levels deep.", "队列最多只能有 {limit} 层。")
	noParentQueue  = problem.Define("parentQueueMissing", "{queue} needs its parent, {parent}.", "队列 {queue} 缺少父队列 {parent}。")
	childrenDiffer = problem.Define("queueListDiffers",
		"The setting queues of {queue} is \"{value}\", which is not the list of its sub-queues. Remove the setting.",
		"{queue} 的 queues 配置为“{value}”，与其子队列列表不一致。请删除该配置项。")
	setTwice     = problem.Define("schedulerKeySetTwice", "{key} is set in two places. Keep one.", "{key} 被重复设置，请只保留一处。")
	badKey       = problem.Define("badSchedulerKey", "\"{key}\" cannot be a key: it is empty, or has spaces or control characters.", "“{key}”不能用作配置项名称：为空，或含有空格、控制字符。")
	badValue     = problem.Define("badSchedulerValue", "The value of {key} has a control character, which YARN cannot store.", "{key} 的值含有控制字符，YARN 无法保存。")
	badLabelName = problem.Define("badLabelName",
		"\"{label}\" is not a label's name: use letters, digits, hyphens and underscores.", "“{label}”不是有效的标签名称：请使用字母、数字、连字符和下划线。")
	badACLName = problem.Define("badACLName",
		"\"{name}\" cannot be a user or group: names have no spaces, commas or braces, and * stands alone.", "“{name}”不能用作用户或用户组：名称不能含有空格、逗号或花括号，* 只能单独使用。")
)

// Check finds what YARN would refuse, and warns of what it would accept to a person's surprise.
// The spec must have passed Schema.
func Check(spec Spec) []problem.Problem { return Parse(spec).Check(nil) }

// Check is like the function Check, but reports the excused errors as warnings.
func (spec ParsedSpec) Check(excused KnownErrors) []problem.Problem {
	return spec.CheckBeside(excused, nil)
}

// CheckBeside is Check for a cluster that has these labels. One that the spec lacks is then being deleted.
func (spec ParsedSpec) CheckBeside(excused KnownErrors, deployed []Label) []problem.Problem {
	f := Findings{Excused: excused, deployedLabels: LabelsByName(deployed)}
	f.checkForm(spec.Spec)
	if f.errors == 0 {
		f.checkSpec(spec)
	}
	return f.Problems
}

func (f *Findings) checkSpec(spec ParsedSpec) {
	f.checkLabels(spec.Spec)
	if spec.Scheduler == FairScheduler && spec.PreemptionOn() {
		f.Fail(PreemptionUnderFair, "preemption")
	}
	f.checkKeysBelong(spec.Spec)
	f.checkTypedRules(spec.Spec)
	if spec.Queues == nil {
		return
	}
	if spec.Scheduler == FairScheduler {
		f.Warn(queuesUnderFair, "queues")
		return
	}
	f.checkListing(spec.Spec)
	f.checkSecretsStayIn(spec.Tree())
	f.checkTree(spec.Tree())
	if spec.Labels != nil || spec.LabelsOff() {
		f.checkLabelsExist(spec.Tree(), LabelsByName(spec.Labels))
	}
}

// checkForm refuses typed values that would read back as something else once they are keys.
func (f *Findings) checkForm(spec Spec) {
	for _, label := range spec.Labels {
		if label.Name == DefaultPartition {
			f.malformed(ReservedLabel, PathOfLabel(label.Name))
		}
	}
	for _, q := range spec.Queues {
		at := func(field string) string { return resource.FieldPath(PathOfQueue(q.Path), field) }
		switch {
		case strings.Count(q.Path, ".") >= MaxDepth:
			f.malformed(treeTooDeep, PathOfQueue(q.Path), "limit", MaxDepth)
		case !InSubtree(q.Path, Root) || strings.Contains(q.Path+".", "..") || strings.ContainsAny(q.Path, ",{"):
			f.malformed(badQueuePath, at("path"), "queue", q.Path)
		}
		for _, partition := range lists.SortedKeys(q.Shares) {
			if partition != DefaultPartition && !labelName.MatchString(partition) {
				f.refuseName(badLabelName, resource.ItemPath(at("shares"), partition), "label", partition)
			}
		}
		for _, label := range q.Labels {
			if !isLabelOrWildcard(label) {
				f.refuseName(badLabelName, at("labels"), "label", label)
			}
		}
		if q.DefaultLabel != nil && *q.DefaultLabel != "" && !labelName.MatchString(*q.DefaultLabel) {
			f.refuseName(badLabelName, at("defaultLabel"), "label", *q.DefaultLabel)
		}
		for i, acl := range []*ACL{q.Submit, q.Administer} {
			if acl == nil {
				continue
			}
			if name, bad := acl.badName(); bad {
				f.malformed(badACLName, at([]string{"submit", "administer"}[i]), "name", name)
			}
		}
	}
}

func (f *Findings) checkLabels(spec Spec) {
	switch {
	case spec.Scheduler == FairScheduler && (spec.LabelsOn() || len(spec.Labels) > 0):
		f.Fail(LabelsUnderFair, "labelScheduling")
	case spec.LabelsOff() && len(spec.Labels) > 0:
		f.Fail(LabelsWhileOff, "labels")
	}
	f.checkNodePatterns(spec.Labels)
	owners := make(map[string]string, HostCount(spec.Labels))
	for _, label := range spec.Labels {
		at := resource.FieldPath(PathOfLabel(label.Name), "nodes")
		for _, node := range label.Nodes {
			if other, taken := owners[node]; taken && other != label.Name {
				f.Fail(nodeInTwoLabels, at, "node", node, "label", label.Name, "other", other)
			} else if !f.checkSeparators(at, node) && (strings.ContainsAny(node, ":,") || strings.ContainsFunc(node, isBlank)) {
				f.Fail(badHostName, at, "node", node)
			}
			owners[node] = label.Name
		}
	}
}

func (f *Findings) checkLabelsExist(t *Tree, labels map[string]Label) {
	users := t.LabelUsers()
	for _, label := range lists.SortedKeys(users) {
		queues := users[label]
		_, listed := labels[label]
		_, deployed := f.deployedLabels[label]
		switch {
		case listed:
		case deployed:
			f.Fail(LabelInUse, PathOfLabel(label), "label", label, "queues", lists.Brief(queues))
		default:
			f.Fail(UnknownLabel, PathOfQueue(queues[len(queues)-1]), "label", label, "queues", lists.Brief(queues))
		}
	}
}

// checkListing finds where the list of queues and the keys beside it disagree.
func (f *Findings) checkListing(spec Spec) {
	written := writtenKeys{paths: make(map[string]string, len(spec.Queues)), lastParts: map[string]bool{}}
	for _, key := range lists.SortedKeys(spec.Properties) {
		f.checkProperty(written, PathOfProperty("", key), key, spec.Properties[key])
	}
	for _, q := range spec.Queues {
		for _, setting := range lists.SortedKeys(q.Properties) {
			f.checkProperty(written, PathOfProperty(PathOfQueue(q.Path), setting), KeyOf(q.Path, setting), q.Properties[setting])
		}
	}
	children, listed := spec.Children(), QueuePaths(spec.Queues)
	for _, q := range spec.Queues {
		parent, name := SplitPath(q.Path)
		if parent != "" && !listed[parent] {
			f.Fail(noParentQueue, PathOfQueue(q.Path), "queue", q.Path, "parent", parent)
		} else if parent != "" && !isQueueName(name) {
			f.Fail(badQueueName, resource.FieldPath(PathOfQueue(q.Path), "path"), "name", name)
		}
		if hasFalseSeparator(name) {
			f.checkSeparators(resource.FieldPath(PathOfQueue(q.Path), "path"), name)
		}
		f.checkTypedFields(written, q)
		list := spec.Properties[KeyOf(q.Path, ChildrenSetting)] + q.Properties[ChildrenSetting]
		if list != "" && !slices.Equal(splitList(list), children[q.Path]) {
			f.Fail(childrenDiffer, written.paths[KeyOf(q.Path, ChildrenSetting)], "queue", q.Path, "value", list)
		}
	}
}

// writtenKeys are the keys among a spec's properties.
type writtenKeys struct {
	paths map[string]string // where each stands in the spec
	// Few typed settings end as any of these keys does, and only those need looking up in full.
	lastParts map[string]bool
}

// checkProperty also adds the key to those written.
func (f *Findings) checkProperty(written writtenKeys, at, key, value string) {
	switch {
	case written.paths[key] != "":
		f.Fail(setTwice, at, "key", key)
	case key == "" || strings.HasSuffix(key, ".") || strings.ContainsFunc(key, isBlank):
		f.Fail(badKey, at, "key", key)
	case strings.ContainsFunc(value, isUnwritable):
		f.Fail(badValue, at, "key", key)
	}
	_, last := SplitPath(key)
	written.paths[key] = at
	written.lastParts[last] = true
}

func (f *Findings) checkTypedFields(written writtenKeys, q Queue) {
	for setting, value := range q.typedSettings {
		_, last := SplitPath(setting)
		if written.lastParts[last] && written.paths[KeyOf(q.Path, setting)] != "" {
			key := KeyOf(q.Path, setting)
			f.Fail(setTwice, written.paths[key], "key", key)
		} else if strings.ContainsFunc(value, isUnwritable) {
			f.Fail(badValue, PathOfQueue(q.Path), "key", KeyOf(q.Path, setting))
		}
	}
}

// isQueueName refuses what YARN would take for a separator, for a setting or, when it removes a queue, for a pattern.
func isQueueName(name string) bool {
	return name != Root && !slices.Contains(settingFamilies, name) &&
		!strings.ContainsAny(name, `\^$*+?()[]{}|`) && !strings.ContainsFunc(name, isBlank)
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }

// isUnwritable reports whether XML cannot carry the character.
func isUnwritable(r rune) bool {
	return (r < ' ' && r != '\t' && r != '\n' && r != '\r') || r == 0xFFFE || r == 0xFFFF
}

// CheckNewQueue refuses a path that is not the parent's followed by one name that YARN would take.
func CheckNewQueue(path, parent string) error {
	above, name := SplitPath(path)
	if above == parent && name != "" && isQueueName(name) {
		return nil
	}
	at := resource.FieldPath(PathOfQueue(path), "path")
	return problem.Refuse(problem.Invalid, badQueueName.ErrorAt(at, "name", strings.TrimPrefix(path, parent+".")))
}
