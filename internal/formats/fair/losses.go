package fair

import (
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/formats/tree"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// What any conversion may lose.
var (
	releaseUnknown = problem.Define("fairReleaseUnknown",
		"The cluster could not be read, so the draft is written for Hadoop 3.4 or later. For an older release, convert again with its connection or its version.",
		"未能读取集群，因此草稿按 Hadoop 3.4 及以上版本生成。如集群版本更早，请指定其连接或版本后重新转换。")
	ignoredElement = problem.Define("fairElementIgnored",
		"The Fair Scheduler does not read these elements where they stand, so they are left out: {names}.", "Fair Scheduler 不会读取位于此处的下列元素，因此未转换：{names}。")
	preemptionTimes = problem.Define("fairPreemptionTimes",
		"Preemption's timeouts and thresholds are left out: {names}. The Capacity Scheduler has one set for all queues, and preempts only once that is switched on for it.",
		"未转换抢占的超时时间和阈值：{names}。Capacity Scheduler 的所有队列共用一组抢占参数，且须单独开启抢占后才会生效。")
	reservations = problem.Define("fairReservations", "Reservations are left out: {names}.", "未转换资源预留配置：{names}。")
	ownPolicy    = problem.Define("fairOwnPolicy",
		"A scheduling policy that is a class is left out, and jobs are ordered fairly: {names}.", "未转换以类名指定的调度策略，作业将按 fair 排序：{names}。")
	containerLimit = problem.Define("fairContainerLimit",
		"The Capacity Scheduler does not start if a queue's largest container is above yarn.scheduler.maximum-allocation, and only memory and cores are carried over. Check {names}.",
		"若队列的容器上限超过 yarn.scheduler.maximum-allocation，Capacity Scheduler 将无法启动；且仅转换了内存和核数。请检查：{names}。")
	noPolicy = problem.Define("fairNoPlacementPolicy",
		"The file has no queuePlacementPolicy, so Hadoop's default is assumed: a job gets the queue that it names, or else one named after its user. If yarn-site.xml sets user-as-default-queue or allow-undeclared-pools, add the matching policy to the file.",
		"文件中没有 queuePlacementPolicy，因此按 Hadoop 默认行为转换：作业进入其指定的队列，否则进入与用户同名的队列。如 yarn-site.xml 设置了 user-as-default-queue 或 allow-undeclared-pools，请在文件中补充对应的放置策略。")
)

// What is lost of shares and ceilings.
var (
	minimumsFixed = problem.Define("fairMinimumsFixed",
		"minResources is carried over as a share of the cluster's present memory, so it shrinks if the cluster does: {names}.",
		"minResources 已按集群当前的内存折算为资源份额，集群缩容时保障量会随之减少：{names}。")
	minimumsUnknown = problem.Define("fairMinimumsLost",
		"minResources is left out, because it names no memory or the cluster's size is not known: {names}.", "minResources 未指定内存或集群规模未知，因此未转换：{names}。")
	minimumsTooLarge = problem.Define("fairMinimumsTooLarge",
		"The minResources beneath these queues come to more than the queue's share, so they are met in proportion: {names}.",
		"以下队列的子队列 minResources 之和超过了该队列的份额，因此按比例满足：{names}。")
	ceilingsFixed = problem.Define("fairCeilingsFixed",
		"Hadoop {version} needs a percentage here, so maxResources is carried over as one of the cluster's present memory. It grows with the cluster, and holds cores to the same percentage: {names}.",
		"Hadoop {version} 在此只接受百分比，因此 maxResources 已按集群当前的内存折算。它会随集群扩容而增大，核数也按同一百分比限制：{names}。")
	ceilingsUnknown = problem.Define("fairCeilingsLost",
		"Hadoop {version} needs a percentage here, and maxResources names no memory or the cluster's size is not known. These queues have no ceiling: {names}.",
		"Hadoop {version} 在此只接受百分比，而 maxResources 未指定内存或集群规模未知。以下队列将没有上限：{names}。")
	percentUnderSize = problem.Define("fairPercentUnderSize",
		"These ceilings were percentages of the cluster, and are now parts of a ceiling above them that is a size: {names}.",
		"以下上限原为整个集群的百分比，现改为相对于其上级固定上限的比例：{names}。")
	rootCeiling = problem.Define("fairRootCeiling",
		"root cannot have a ceiling. Each queue beneath it that had none gets root's, but together they may use more.", "root 不能设置上限。其下未设上限的队列各自沿用 root 的上限，但合计用量可能超过它。")
	zeroCeiling = problem.Define("fairZeroCeiling",
		"The Capacity Scheduler reads a ceiling of 0 as none, so these queues are stopped instead: {names}.", "Capacity Scheduler 会把 0 上限视为不限制，因此以下队列改为停止状态：{names}。")
	shareUnused = problem.Define("fairShareUnused",
		"Shares must total 100%, so these stopped queues are added to hold what their siblings' ceilings leave: {names}.",
		"资源份额之和必须为 100%，因此新增了以下已停止的队列，用于占用同级队列因上限而无法分得的份额：{names}。")
)

// Where JSON rules place a job differently.
var (
	namedQueues = problem.Define("fairNamedQueues",
		"A job that gives a leaf's short name now finds it at any depth, and not only beneath root. One that names a parent, or a new queue more than two levels down, may be placed or refused differently.",
		"以短名称指定叶子队列的作业，现在会匹配任意层级的同名队列，而不仅是 root 的直接子队列。指定父队列，或指定超过两层的新队列的作业，其放置或拒绝结果可能不同。")
	parentsPassedOver = problem.Define("fairParentsPassedOver",
		"If one of these rules finds a parent queue, the job was refused, and now goes on to the next rule: {names}.", "若以下规则匹配到父队列，作业原先会被拒绝，现在则交由下一条规则处理：{names}。")
	usersWithoutGroups = problem.Define("fairUsersWithoutGroups",
		"The rule primaryGroup refused a user who is in no group. Such a user may now be placed.", "primaryGroup 规则原先会拒绝不属于任何用户组的用户，现在这类用户的作业可能被接受。")
	parentsCreated = problem.Define("fairParentsCreated",
		"These nested rules did not create the parent queue. They now may, because another rule lets root create queues: {names}.",
		"以下嵌套规则原先不会创建父队列；由于其他规则允许 root 创建队列，现在它们也可能创建：{names}。")
)

// What an older release cannot do.
var (
	noParallelLimits = problem.Define("fairRunningJobsLost",
		"Hadoop {version} cannot limit running jobs, so maxRunningApps and its defaults are left out: {names}.", "Hadoop {version} 无法限制同时运行的作业数，因此未转换 maxRunningApps 及其默认值：{names}。")
	noChildCeilings = problem.Define("fairChildCeilingsLost", "maxChildResources is left out for Hadoop {version}: {names}.", "针对 Hadoop {version}，未转换 maxChildResources：{names}。")
	shortNames      = problem.Define("fairShortNames",
		"On Hadoop {version} a job must give a queue's short name. One that gives a path, such as root.ml, is refused.",
		"在 Hadoop {version} 上，作业必须使用队列的短名称；使用 root.ml 这类完整路径的作业将被拒绝。")
	renamed = problem.Define("fairQueuesRenamed", "Hadoop {version} needs each queue's name to be unique, so these are renamed: {names}.", "Hadoop {version} 要求队列名称唯一，因此重命名了以下队列：{names}。")

	namedQueuesMustExist = problem.Define("fairNamedQueuesMustExist",
		"On Hadoop {version} a job that names a queue which does not exist is refused. The queue is not created, and no later rule is tried. A leaf's short name finds it at any depth, but a path that does not begin with root finds nothing.",
		"在 Hadoop {version} 上，指定了不存在队列的作业将被拒绝，既不会创建该队列，也不会尝试后续规则。叶子队列的短名称会匹配任意层级的同名队列，但不以 root 开头的路径匹配不到任何队列。")
	namedQueueWins = problem.Define("fairNamedQueueWins",
		"On Hadoop {version} the queue that a job names counts before all rules, though specified was not the first.", "在 Hadoop {version} 上，作业指定的队列优先于所有规则，尽管 specified 原本不是第一条规则。")
	noRejection = problem.Define("fairNoRejection",
		"Hadoop {version} has no rule that refuses a job. One that no mapping places goes to the queue that it names, or to default, if the access lists allow it.",
		"Hadoop {version} 没有用于拒绝作业的规则。未被任何映射放置的作业，只要访问控制列表允许，就会进入其指定的队列或 default 队列。")
	anyGroup = problem.Define("fairAnyGroup",
		"The mappings of Hadoop {version} do not tell a primary group from the others, so the first queue that is named after any of a user's groups is taken: {names}.",
		"Hadoop {version} 的映射不区分主用户组和其他用户组，因此会选择与用户任一用户组同名的第一个队列：{names}。")
	noNestedRules = problem.Define("fairNestedRuleLost",
		"For Hadoop {version}, a nested rule is left out unless its parent rule is default, and its jobs go on to the next rule: {names}.",
		"针对 Hadoop {version}，父规则不是 default 的嵌套规则未转换，相应作业将交由下一条规则处理：{names}。")
	managedParent = problem.Define("fairManagedParent",
		"On Hadoop {version}, queues are created only beneath a parent that has no declared ones: {names}. They divide its share, and a name with a dot may be refused.",
		"在 Hadoop {version} 上，只能在没有静态子队列的父队列下自动创建队列：{names}。这些队列共同分配该父队列的份额，名称含点号时可能被拒绝。")
	noDynamicQueues = problem.Define("fairNoDynamicQueues",
		"Hadoop {version} cannot create queues, so all who have no declared queue share {names}.", "Hadoop {version} 无法自动创建队列，因此没有专属队列的用户将共用 {names}。")
	parentBecomesLeaf = problem.Define("fairParentBecomesLeaf",
		"Hadoop {version} has no parents without children, so these become leaves that take jobs: {names}.", "Hadoop {version} 不支持没有子队列的父队列，因此以下队列将成为可提交作业的叶子队列：{names}。")
)

// loss is one thing that is not carried over, with all that it concerns.
type loss struct {
	message problem.Message
	line    int
	names   []string
}

// losses are in the order in which they were found.
type losses []loss

const mostNames = 20

func (l *losses) lose(message problem.Message, line int, name string) {
	at := slices.IndexFunc(*l, func(known loss) bool { return known.message.Code() == message.Code() })
	if at < 0 {
		*l = append(*l, loss{message: message, line: line, names: []string{name}})
		return
	}
	known := &(*l)[at]
	switch {
	case len(known.names) > mostNames || slices.Contains(known.names, name):
	case len(known.names) == mostNames:
		known.names = append(known.names, "…")
	default:
		known.names = append(known.names, name)
	}
}

func (l *losses) problems(version string) []problem.Problem {
	problems := make([]problem.Problem, len(*l))
	for i, one := range *l {
		problems[i] = tree.At(one.line, one.message.WarningAt("", "names", strings.Join(one.names, ", "), "version", version))
	}
	return problems
}
