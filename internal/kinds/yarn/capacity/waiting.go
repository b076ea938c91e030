package capacity

import (
	"cmp"
	"slices"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

var (
	waitQueueJobs = problem.Define("waitQueueJobs",
		"max-parallel-apps lets {queue} run {value} at once, and it has {used} admitted.",
		"max-parallel-apps 只允许 {queue} 同时运行 {value} 个作业，当前已准入 {used} 个。")
	waitUserJobs = problem.Define("waitUserJobs",
		"max-parallel-apps lets the user {user} run {value} at once, and they have {used} admitted.",
		"max-parallel-apps 只允许用户 {user} 同时运行 {value} 个作业，当前已准入 {used} 个。")
	waitStillHeld = problem.Define("waitStillHeld",
		"max-parallel-apps held the job, though no limit that can be read is reached now. YARN looks at a moved job again only when another job ends or the queues are refreshed.",
		"该作业曾被 max-parallel-apps 拦下，但目前可读取的限制均未达到。对于移动过的作业，YARN 只在其他作业结束或队列刷新时才会重新检查。")
	waitQueueMasters = problem.Define("waitQueueMasters",
		"ApplicationMasters in {queue} may use {limit}, as maximum-am-resource-percent is {value}. They use {used}, and this one needs {needs}.",
		"maximum-am-resource-percent 为 {value}，{queue} 中的 ApplicationMaster 最多可用 {limit}。当前已用 {used}，本作业还需 {needs}。")
	waitUserMasters = problem.Define("waitUserMasters",
		"The ApplicationMasters of {user} in {queue} may use {limit}, as maximum-am-resource-percent is {value} and user-limit-factor is {factor}. They use {used}, and this one needs {needs}.",
		"maximum-am-resource-percent 为 {value}、user-limit-factor 为 {factor}，用户 {user} 在 {queue} 中的 ApplicationMaster 最多可用 {limit}。当前已用 {used}，本作业还需 {needs}。")
	waitUserLimit = problem.Define("waitUserLimit",
		"{user} may use {limit} of {queue}, as user-limit-factor is {value}, and uses {used}.",
		"user-limit-factor 为 {value}，用户 {user} 在 {queue} 中最多可用 {limit}，当前已用 {used}。")
	waitUserShare = problem.Define("waitUserShare",
		"While others wait too, {user} may use {limit} of {queue}, as minimum-user-limit-percent is {value}, and uses {used}.",
		"minimum-user-limit-percent 为 {value}，在其他用户也在等待时，用户 {user} 在 {queue} 中最多可用 {limit}，当前已用 {used}。")
	waitQueueMaximum = problem.Define("waitQueueMaximum",
		"{queue} may use {limit} of {partition}, as maximum-capacity is {value}. It uses {used}, and the job needs {needs} more.",
		"maximum-capacity 为 {value}，{queue} 在分区 {partition} 中最多可用 {limit}。当前已用 {used}，本作业还需 {needs}。")
	waitLargerThanQueue = problem.Define("waitLargerThanQueue",
		"The job needs a container of {needs}, which can never fit: {queue} may use only {limit} of {partition}, as maximum-capacity is {value}.",
		"本作业需要 {needs} 的容器，永远无法满足：maximum-capacity 为 {value}，{queue} 在分区 {partition} 中最多只能使用 {limit}。")
	waitJobAhead = problem.Define("waitJobAhead",
		"{job} comes first, and has no room: {queue} may use {limit} of {partition}, as maximum-capacity is {value}, and uses {used}.",
		"{job} 排在前面且没有可用资源：maximum-capacity 为 {value}，{queue} 在分区 {partition} 中最多可用 {limit}，当前已用 {used}。")
	waitLargerThanNodes = problem.Define("waitLargerThanNodes",
		"The job needs a container of {needs}, which can never fit: the largest node of {partition} has {limit}.",
		"本作业需要 {needs} 的容器，永远无法满足：分区 {partition} 中最大的节点只有 {limit}。")
	waitPartitionFull = problem.Define("waitPartitionFull",
		"{partition} is full: {used} of {limit} is in use, and no node has {needs} free.",
		"分区 {partition} 已满：共 {limit}，已用 {used}，没有节点还剩 {needs}。")
	waitNoNodes = problem.Define("waitNoNodes", "{partition} has no running node.", "分区 {partition} 中没有运行中的节点。")
)

// Hold is a limit that keeps a job from its next container.
type Hold struct {
	problem.Text
	Path string `json:"path" doc:"Where in the spec the setting is, or would be if it were set."`
}

// Holds lists the limits that the job has yet to pass and cannot, in the order in which it meets them.
func (w Workload) Holds(job JobLoad) []Hold {
	if _, known := w.Queues[job.Queue]; !known || !job.Waits() {
		return nil
	}
	return w.situationOf(job).holds()
}

func (s *situation) holds() []Hold {
	if len(s.nodes) == 0 {
		// Every other limit is a share of nothing.
		return append(s.holdsOnJobs(), s.hold(waitNoNodes, s.pathOfNodes()))
	}
	holds := slices.Concat(s.holdsOnJobs(), s.holdsOnMasters(), s.holdsOnUser(), s.holdsOnQueues(), s.holdsOnNodes())
	if len(holds) == 0 {
		return s.holdByJobAhead()
	}
	return holds
}

func (s *situation) holdsOnJobs() (holds []Hold) {
	if !s.mayBeHeld() {
		return nil
	}
	if s.userJobs >= s.userJobLimit {
		path := PathOfProperty("", KeyPrefix+userParallelSetting(s.job.User))
		holds = append(holds, s.hold(waitUserJobs, path, "user", s.job.User, "value", int(s.userJobLimit), "used", int(s.userJobs)))
	}
	for _, queue := range s.levels {
		if queue.jobs >= queue.jobLimit {
			path := pathOfSetting(queue.path, ParallelSetting)
			holds = append(holds, s.hold(waitQueueJobs, path, "queue", queue.path, "value", int(queue.jobLimit), "used", int(queue.jobs)))
		}
	}
	if holds == nil && s.job.Stage == StageHeld {
		return []Hold{s.hold(waitStillHeld, pathOfSetting(s.job.Queue, ParallelSetting))}
	}
	return holds
}

// holdsOnMasters takes YARN's word where it has given one, since these limits move with the load.
func (s *situation) holdsOnMasters() []Hold {
	path := pathOfSetting(s.job.Queue, PartitionSetting(s.job.Partition, MasterShareSetting))
	args := []any{"queue", s.job.Queue, "value", FormatNumber(s.masterShare, 4), "needs", s.job.Next}
	switch {
	case s.job.Stage == StageBehindQueueMasters, s.job.Stage != StageBehindUserMasters && s.overQueueMasters():
		return []Hold{s.hold(waitQueueMasters, path, append(args, "limit", s.masterLimit, "used", s.masters)...)}
	case s.job.Stage == StageBehindUserMasters, s.overUserMasters():
		args = append(args, "user", s.job.User, "factor", FormatNumber(s.userFactor, 2))
		return []Hold{s.hold(waitUserMasters, path, append(args, "limit", s.userMasterLimit(), "used", s.userMasters)...)}
	}
	return nil
}

func (s *situation) holdsOnUser() []Hold {
	hold := func(message problem.Message, setting string, value float64, limit Resources) []Hold {
		return []Hold{s.hold(message, pathOfSetting(s.job.Queue, setting),
			"user", s.job.User, "queue", s.job.Queue, "value", FormatNumber(value, 2), "limit", limit, "used", s.userUsed)}
	}
	switch {
	case s.overUserCeiling():
		return hold(waitUserLimit, UserFactorSetting, s.userFactor, s.userCeiling())
	case s.overUserPart():
		return hold(waitUserShare, UserShareSetting, s.userShare, s.userPart())
	}
	return nil
}

func (s *situation) holdsOnQueues() (holds []Hold) {
	for _, queue := range s.fullQueues(s.job.Next) {
		message := waitQueueMaximum
		if !s.fits(s.job.Next, s.roundDown(queue.limit)) {
			message = waitLargerThanQueue
		}
		holds = append(holds, s.holdOnMaximum(message, queue, "needs", s.job.Next))
	}
	return holds
}

// holdByJobAhead is for a job that would fit. YARN gives a leaf nothing while the first job in line is over a maximum.
func (s *situation) holdByJobAhead() []Hold {
	for _, other := range s.jobsAhead() {
		if other.Stage != StageActive || other.Queue != s.job.Queue || other.Partition != s.job.Partition {
			continue
		}
		if full := s.fullQueues(other.Next); full != nil {
			return []Hold{s.holdOnMaximum(waitJobAhead, full[0], "job", other.ID)}
		}
	}
	return nil
}

func (s *situation) holdOnMaximum(message problem.Message, queue level, args ...any) Hold {
	setting := PartitionSetting(s.job.Partition, MaximumSetting)
	parent, _ := SplitPath(queue.path)
	inForce := whole * ratio(queue.limit.MemoryMB, cmp.Or(s.Queues[parent].Partitions[s.job.Partition].Limit.MemoryMB, s.total.MemoryMB))
	value := cmp.Or(s.Tree.Global(queue.path+"."+setting), FormatNumber(inForce, 1))
	args = append(args, "queue", queue.path, "value", value, "limit", s.roundDown(queue.limit), "used", queue.used)
	return s.hold(message, pathOfSetting(queue.path, setting), args...)
}

func (s *situation) holdsOnNodes() []Hold {
	switch {
	case !s.someNodeIsLargeEnough():
		largest := slices.MaxFunc(s.nodes, byMemory)
		return []Hold{s.hold(waitLargerThanNodes, s.pathOfNodes(), "needs", s.job.Next, "limit", largest.Total)}
	case !s.someNodeHasRoom():
		return []Hold{s.hold(waitPartitionFull, s.pathOfNodes(), "needs", s.job.Next, "limit", s.total, "used", s.root().used)}
	}
	return nil
}

func byMemory(a, b NodeLoad) int {
	return cmp.Or(cmp.Compare(a.Total.MemoryMB, b.Total.MemoryMB), cmp.Compare(a.Host, b.Host))
}

// pathOfNodes is where a spec says which nodes the job's partition has. The default one has those that no label lists.
func (s *situation) pathOfNodes() string {
	if s.job.Partition == DefaultPartition {
		return "labels"
	}
	return PathOfLabel(s.job.Partition) + ".nodes"
}

// pathOfSetting is where a queue's numeric setting stands in a spec, whether or not it is set.
func pathOfSetting(queue, setting string) string { return settingPath(queue, setting, "0") }

// hold writes amounts in the types that the scheduler goes by.
func (s *situation) hold(message problem.Message, path string, args ...any) Hold {
	args = append(slices.Clone(args), "partition", s.job.Partition)
	for i, arg := range args {
		if amount, isAmount := arg.(Resources); isAmount {
			args[i] = s.format(amount)
		}
	}
	return Hold{Text: message.With(args...), Path: path}
}

func (c calculator) format(amount Resources) string {
	text := FormatNumber(amount.MemoryMB/1024, 2) + " GiB"
	if c.dominant {
		text += " / " + FormatNumber(amount.Cores, 2) + " vcores"
	}
	for name, value := range amount.Other.All {
		if value > 0 {
			text += " / " + FormatNumber(value, 2) + " " + name
		}
	}
	return text
}
