package capacity

// The settings that rules name, besides those in settings.go.
const (
	// NoPreemptionSetting spares a queue and those below it.
	NoPreemptionSetting = "disable_preemption"

	zeroSumSetting       = "allow-zero-capacity-sum"
	longestLifeSetting   = "maximum-application-lifetime"
	usualLifeSetting     = "default-application-lifetime"
	userWeightSetting    = "user-settings.{user}.weight"
	largestSetting       = "maximum-allocation"
	largestMemorySetting = "maximum-allocation-mb"
	largestCoresSetting  = "maximum-allocation-vcores"
	nodePolicySetting    = "multi-node-sorting.policy"
	reservableSetting    = "reservable"
)

const (
	reservationClasses = "org.apache.hadoop.yarn.server.resourcemanager.reservation."
	stockLeafPolicy    = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.queuemanagement.GuaranteedOrZeroCapacityOverTimePolicy"
)

// queueSettings are those of a queue or a template. A few can also be set once for the whole scheduler.
var queueSettings = []*Setting{
	{
		Name: ChildrenSetting, On: OnQueues, Group: groupShares, Type: TypeList, Read: BeforeQueuesChange, OwnEditor: true,
		Title: Words{"Sub-queues", "子队列"},
		Help:  Words{"The names of the queues directly below. A spec lists them under queues.", "直属子队列的名称。在配置中通过 queues 列出。"},
	},
	{
		Name: CapacitySetting, On: OnQueues, Group: groupShares, Type: TypeShare, Default: "0", PerLabel: true, Read: BeforeQueuesChange, OwnEditor: true,
		Title: Words{"Share", "资源份额"},
		Help: Words{
			"What the queue is guaranteed of its parent: a percentage such as 40, a weight such as 2w, or [memory=4096,vcores=4].",
			"队列从父队列获得的保障资源：百分比（如 40）、权重（如 2w）或 [memory=4096,vcores=4]。",
		},
	},
	{
		Name: MaximumSetting, On: OnQueues, Group: groupShares, Type: TypeShare, Default: "100", PerLabel: true, Read: BeforeQueuesChange, OwnEditor: true,
		Title: Words{"Maximum", "最大资源份额"},
		Help: Words{
			"The most that the queue may borrow up to: a percentage of its parent, or amounts in brackets. -1 is no limit.",
			"队列最多可借用到的资源：父队列的百分比，或方括号中的资源量。-1 表示不限。",
		},
	},
	{
		Name: LabelsSetting, On: OnQueues, Group: groupShares, Type: TypeList, Inherits: FromParent, Read: BeforeQueuesChange, OwnEditor: true,
		Title: Words{"Accessible labels", "可用标签"},
		Help:  Words{"The labels whose nodes the queue may use. * is all, and one space is none.", "队列可以使用的节点标签。* 表示全部，一个空格表示无。"},
	},
	{
		Name: DefaultLabelSetting, On: OnQueues, Group: groupShares, Type: TypeText, Inherits: FromParent, Read: BeforeQueuesChange, OwnEditor: true,
		Title: Words{"Default label", "默认标签"},
		Help:  Words{"The label of jobs that name none.", "未指定标签的作业所使用的标签。"},
	},
	{
		Name: zeroSumSetting, On: OnParents, Group: groupShares, Type: TypeSwitch, Default: "false", Since: Release{3, 4},
		Title: Words{"Allow sub-queues without shares", "允许子队列份额总和为 0"},
		Help: Words{
			"Lets the sub-queues' percentages total 0 although this queue has a share, and 100 although it has none.",
			"允许子队列的百分比总和在本队列有份额时为 0，或在本队列无份额时为 100。",
		},
	},

	{
		Name: StateSetting, On: OnQueues, Group: groupAccess, Type: TypeChoice,
		Choices: []string{StateRunning, StateStopped}, Default: StateRunning, Inherits: FromParent, Read: BeforeQueuesChange, OwnEditor: true,
		Title: Words{"State", "状态"},
		Help:  Words{"A stopped queue takes no new jobs, and lets those that it has finish.", "已停止的队列不再接收新作业，已有作业会继续运行至结束。"},
	},
	{
		Name: SubmitSetting, On: OnQueues, Group: groupAccess, Type: TypeACL, Read: BeforeQueuesChange, OwnEditor: true,
		Title: Words{"Who may submit", "允许提交"},
		Help: Words{
			"Users, a space, and groups. Those whom an ancestor allows may submit too. Unset, it is everyone on root and nobody elsewhere.",
			"先写用户，空一格后再写用户组。上级队列允许的人同样可以提交。未设置时，root 为所有人，其他队列为无人。",
		},
	},
	{
		Name: AdministerSetting, On: OnQueues, Group: groupAccess, Type: TypeACL, Read: BeforeQueuesChange, OwnEditor: true,
		Title: Words{"Who may administer", "允许管理"},
		Help: Words{
			"Who may kill and move the queue's jobs, and so submit too. It is written and inherited like the submit list.",
			"可以终止、移动队列中作业的人，同时也可以提交作业。写法和继承方式与提交权限相同。",
		},
	},

	{
		Name: ApplicationsSetting, On: OnLeaves, Group: groupJobs, Type: TypeInteger, Range: atLeast(0).orUnlimited(), Read: BeforeQueuesChange,
		Title: Words{"Most unfinished jobs", "最大作业数"},
		Help: Words{
			"Running and waiting jobs together; further ones are refused. Unset, it is the queue's share of the cluster's limit.",
			"运行中与等待中的作业总数，超出后新作业将被拒绝。未设置时按队列份额从集群上限折算。",
		},
	},
	{
		Name: ParallelSetting, On: OnQueues | OnScheduler, Group: groupJobs, Type: TypeInteger,
		Range: atLeast(0), Default: "2147483647", Inherits: FromScheduler, Since: firstRelease[ParallelAppLimits],
		Title: Words{"Most jobs at once", "最大并行作业数"},
		Help: Words{
			"Jobs that may run at once in a queue and below it. Further ones are accepted, and wait.",
			"队列及其子队列中可同时运行的作业数。超出的作业会被接收并等待。",
		},
	},
	{
		Name: MasterShareSetting, On: OnLeaves | OnScheduler, Group: groupJobs, Type: TypeNumber,
		Range: between(0, 1), Default: "0.1", Inherits: FromScheduler, PerLabel: true, Read: BeforeQueuesChange,
		Title: Words{"Share for ApplicationMasters", "ApplicationMaster 资源比例"},
		Help: Words{
			"The fraction of a queue that ApplicationMasters may take, which limits how many jobs run at once. 0.1 is 10%.",
			"ApplicationMaster 可占用的队列资源比例，它限制了同时运行的作业数。0.1 即 10%。",
		},
	},
	{
		Name: longestLifeSetting, On: OnQueues, Group: groupJobs, Type: TypeLong,
		Range: atLeast(0).orUnlimited(), Default: "-1", Inherits: FromParent, InheritsSince: firstRelease[InheritedLifetimes], Since: firstRelease[Lifetimes],
		Title: Words{"Longest lifetime", "作业最长存活时间（秒）"},
		Help: Words{
			"Seconds from submission after which a job is killed, whatever it asks for. 0 is no limit, and -1 inherits.",
			"自提交起经过该秒数后作业将被终止，无论作业自身如何设置。0 表示不限，-1 表示继承。",
		},
	},
	{
		Name: usualLifeSetting, On: OnQueues, Group: groupJobs, Type: TypeLong,
		Range: atLeast(0).orUnlimited(), Default: "-1", Inherits: FromParent, InheritsSince: firstRelease[InheritedLifetimes], Since: firstRelease[Lifetimes],
		Title: Words{"Default lifetime", "作业默认存活时间（秒）"},
		Help: Words{
			"The lifetime, in seconds, of a job that asks for none. Unset, it is the longest lifetime.",
			"未指定存活时间的作业所使用的秒数。未设置时等于最长存活时间。",
		},
	},

	{
		Name: UserFactorSetting, On: OnLeaves | OnScheduler, Group: groupUsers, Type: TypeNumber,
		Range: atLeast(0).orUnlimited(), Default: "1", Inherits: FromScheduler, InheritsSince: firstRelease[GlobalUserLimits], Read: BeforeQueuesChange,
		Title: Words{"One user's ceiling", "单用户资源倍数"},
		Help: Words{
			"How many times the queue's share one user may take. At 1, a lone user cannot borrow. From Hadoop 3.4 on, -1 is no limit, and it can be set for all queues.",
			"单个用户最多可使用队列份额的倍数。为 1 时单个用户无法借用资源。Hadoop 3.4 起，-1 表示不限，且可为所有队列统一设置。",
		},
	},
	{
		Name: UserShareSetting, On: OnLeaves | OnScheduler, Group: groupUsers, Type: TypeNumber,
		Range: between(0, 100), Default: "100", Inherits: FromScheduler, InheritsSince: firstRelease[GlobalUserLimits], Read: BeforeQueuesChange,
		Title: Words{"Each user's least percentage", "单用户最低资源百分比"},
		Help: Words{
			"What each user keeps of a queue when others ask too. At 25, four users share it equally and a fifth waits. From Hadoop 3.4 on it may have decimals, and be set for all queues.",
			"多个用户竞争时每人至少可得的队列百分比。为 25 时四个用户平分，第五个需等待。Hadoop 3.4 起可带小数，且可为所有队列统一设置。",
		},
	},
	{
		Name: userWeightSetting, On: OnQueues, Group: groupUsers, Type: TypeNumber,
		Range: atLeast(0), Default: "1", Inherits: FromParent, Since: firstRelease[UserWeights],
		Title: Words{"A user's weight", "用户权重"},
		Help: Words{
			"Multiplies one user's limits. It may be at most 100 divided by minimum-user-limit-percent.",
			"按倍数调整某个用户的限额。不能超过 100 除以 minimum-user-limit-percent。",
		},
	},

	{
		Name: largestMemorySetting, On: OnQueues, Group: groupContainers, Type: TypeInteger, Range: atLeast(1).orUnlimited(), Inherits: FromParent, InheritsSince: firstRelease[InheritedAllocations],
		Title: Words{"Largest container, in MB", "容器最大内存（MB）"},
		Help:  Words{"It may not exceed the cluster's, and a refresh can raise it but not lower it.", "不能超过集群的上限。不重启 ResourceManager 时只能调高，不能调低。"},
	},
	{
		Name: largestCoresSetting, On: OnQueues, Group: groupContainers, Type: TypeInteger, Range: atLeast(1).orUnlimited(), Inherits: FromParent, InheritsSince: firstRelease[InheritedAllocations],
		Title: Words{"Largest container, in cores", "容器最大核数"},
		Help:  Words{"It may not exceed the cluster's, and a refresh can raise it but not lower it.", "不能超过集群的上限。不重启 ResourceManager 时只能调高，不能调低。"},
	},
	{
		Name: largestSetting, On: OnQueues, Group: groupContainers, Type: TypeResources, Inherits: FromParent, Since: Release{3, 3},
		Title: Words{"Largest container, of every resource", "容器最大规格（全部资源）"},
		Help: Words{
			"As in memory-mb=4096,vcores=2,yarn.io/gpu=1. It replaces the two settings for memory and cores, and a type that it leaves out is 0.",
			"例如 memory-mb=4096,vcores=2,yarn.io/gpu=1。它会取代内存和核数两项设置，未列出的资源类型为 0。",
		},
	},

	{
		Name: OrderingSetting, On: OnLeaves, Group: groupOrder, Type: TypeClass,
		Choices: []string{"fifo", "fair", "fifo-with-partitions", "fifo-for-pending-apps"}, Default: "fifo", Read: BeforeQueuesChange,
		Title: Words{"Order of jobs", "作业排序策略"},
		Help:  Words{"fifo serves the oldest job first, and fair the one that has least.", "fifo 优先服务最早提交的作业，fair 优先服务占用最少的作业。"},
	},
	{
		Name: OrderingSetting, On: OnParents, Group: groupOrder, Type: TypeClass,
		Choices: []string{"utilization", "priority-utilization"}, Default: "utilization", Inherits: FromParent, Read: BeforeQueuesChange,
		Title: Words{"Order of sub-queues", "子队列排序策略"},
		Help: Words{
			"utilization serves first the queue that uses least of its share. priority-utilization also minds their priorities.",
			"utilization 优先服务份额使用率最低的队列；priority-utilization 还会考虑队列优先级。",
		},
	},
	{
		Name: "ordering-policy.fair.enable-size-based-weight", On: OnLeaves, Group: groupOrder, Type: TypeSwitch, Default: "false",
		Title: Words{"Favour large jobs", "按作业规模加权"},
		Help:  Words{"Under the fair order, gives more to jobs that ask for more.", "在 fair 排序下，需求越大的作业分得越多。"},
	},
	{
		Name: "ordering-policy.exclusive-enforced-partitions", On: OnLeaves, Group: groupOrder, Type: TypeList,
		Since: Release{2, 10}, Gap: early3,
		Title: Words{"Labels with an order of their own", "独立排序的标签"},
		Help: Words{
			"Under fifo-with-partitions, the labels whose jobs are ordered apart from the rest.",
			"在 fifo-with-partitions 排序下，作业单独排序的标签。",
		},
	},
	{
		Name: "priority", On: OnQueues, Group: groupOrder, Type: TypeInteger, Default: "0", Since: Release{2, 9},
		Title: Words{"The queue's priority", "队列优先级"},
		Help: Words{
			"A higher one is served before its siblings, if the parent orders them by priority-utilization.",
			"父队列采用 priority-utilization 时，数值越高越先于同级队列获得资源。",
		},
	},
	{
		Name: "default-application-priority", On: OnLeaves, Group: groupOrder, Type: TypeInteger, Range: atLeast(0), Default: "0",
		Title: Words{"Default priority of jobs", "作业默认优先级"},
		Help: Words{
			"The priority of a job that asks for none. The cluster's yarn.cluster.max-application-priority caps it.",
			"未指定优先级的作业所使用的优先级，不超过集群的 yarn.cluster.max-application-priority。",
		},
	},
	{
		Name: "acl_application_max_priority", On: OnLeaves, Group: groupOrder, Type: TypePriorityACL, Default: "*", Since: Release{2, 9},
		Title: Words{"Who may use which priority", "优先级权限"},
		Help: Words{
			"As in [user=ana group=ml max_priority=5 default_priority=2], with a pair of brackets for each level.",
			"例如 [user=ana group=ml max_priority=5 default_priority=2]，每个级别一对方括号。",
		},
	},

	{
		Name: NoPreemptionSetting, On: OnQueues, Group: groupPreemption, Type: TypeSwitch, Default: "false", Inherits: FromParent,
		Title: Words{"Spare from preemption", "禁止被抢占"},
		Help: Words{
			"Keeps the queue's containers from being killed for other queues. It matters only while the cluster's preemption is on.",
			"防止队列的容器因其他队列的需求而被终止。仅在集群开启抢占时有意义。",
		},
	},
	{
		Name: "intra-queue-preemption.disable_preemption", On: OnQueues, Group: groupPreemption, Type: TypeSwitch,
		Default: "false", Inherits: FromParent,
		Title: Words{"Spare from preemption within the queue", "禁止队列内抢占"},
		Help: Words{
			"Keeps the queue's jobs from taking containers from each other, where that is switched on.",
			"在已开启队列内抢占时，防止该队列的作业相互抢占容器。",
		},
	},

	{
		Name: "auto-queue-creation-v2.enabled", On: OnQueues, Group: groupDynamic, Type: TypeSwitch, Default: "false", Since: firstRelease[FlexibleDynamicQueues],
		Title: Words{"Create queues as jobs arrive", "自动创建队列"},
		Help: Words{
			"YARN creates leaves and parents below this queue, beside those that are configured. Its sub-queues need weights.",
			"YARN 会在该队列下自动创建叶子队列和父队列，可与已配置的子队列并存。其子队列须使用权重。",
		},
	},
	{
		Name: "auto-queue-creation-v2.max-queues", On: OnParents, Group: groupDynamic, Type: TypeInteger,
		Range: atLeast(0), Default: "1000", Since: firstRelease[FlexibleDynamicQueues],
		Title: Words{"Most sub-queues", "最大子队列数"},
		Help:  Words{"YARN creates no more once this queue has so many.", "子队列达到该数量后，YARN 不再自动创建。"},
	},
	{
		Name: "auto-queue-creation-v2.maximum-queue-depth", On: OnParents | OnScheduler, Group: groupDynamic, Type: TypeInteger,
		Range: atLeast(1), Default: "2", Inherits: FromScheduler, Since: firstRelease[FlexibleDynamicQueues],
		Title: Words{"Most levels to create", "自动创建的最大层数"},
		Help:  Words{"How far below a configured queue YARN creates queues.", "YARN 在已配置的队列之下最多自动创建几层。"},
	},
	{
		Name: "auto-queue-creation-v2.queue-auto-removal.enable", On: OnQueues, Group: groupDynamic, Type: TypeSwitch,
		Default: "true", Since: firstRelease[FlexibleDynamicQueues],
		Title: Words{"Remove when idle", "空闲时自动删除"},
		Help:  Words{"Whether a queue that YARN created is removed once it is idle. It belongs in a template.", "自动创建的队列空闲后是否删除。应写在模板中。"},
	},
	{
		Name: "auto-create-child-queue.enabled", On: OnQueues, Group: groupDynamic, Type: TypeSwitch, Default: "false", Since: firstRelease[LegacyDynamicQueues],
		Title: Words{"Create leaves, in the legacy way", "自动创建叶子队列（传统方式）"},
		Help: Words{
			"YARN creates leaves from leaf-queue-template as placement rules ask. The queue can have no configured sub-queues.",
			"YARN 按放置规则依据 leaf-queue-template 创建叶子队列。该队列不能有已配置的子队列。",
		},
	},
	{
		Name: "auto-create-child-queue.max-queues", On: OnParents, Group: groupDynamic, Type: TypeInteger,
		Range: atLeast(0), Default: "1000", Since: firstRelease[LegacyDynamicQueues],
		Title: Words{"Most leaves, in the legacy way", "最大叶子队列数（传统方式）"},
		Help:  Words{"YARN creates no more once this queue has so many.", "叶子队列达到该数量后，YARN 不再自动创建。"},
	},
	{
		Name: "auto-create-child-queue.fail-on-exceeding-parent-capacity", On: OnParents, Group: groupDynamic, Type: TypeSwitch,
		Default: "false", Since: firstRelease[LegacyDynamicQueues],
		Title: Words{"Refuse leaves beyond the share", "份额不足时拒绝创建"},
		Help: Words{
			"Refuses a job whose new leaf would not fit in this queue. Otherwise the leaf is created with no share.",
			"新叶子队列的份额超出本队列时拒绝作业；否则会创建一个没有份额的叶子队列。",
		},
	},
	{
		Name: "auto-create-child-queue.management-policy", On: OnParents, Group: groupDynamic, Type: TypeClass,
		Choices: []string{stockLeafPolicy}, Default: stockLeafPolicy, Since: firstRelease[LegacyDynamicQueues],
		Title: Words{"Policy for created leaves", "叶子队列管理策略"},
		Help:  Words{"The class that divides the queue among the leaves that YARN created.", "在自动创建的叶子队列之间分配资源的类。"},
	},

	{
		Name: nodePolicySetting, On: OnQueues | OnScheduler, Group: groupNodes, Type: TypeText, Inherits: FromScheduler, Since: firstRelease[MultiNodePlacement],
		Title: Words{"Policy for sorting nodes", "节点排序策略"},
		Help:  Words{"The name of a policy whose class is set. It is used while multi-node placement is on.", "已配置类的策略名称，在开启多节点放置时使用。"},
	},

	{
		Name: reservableSetting, On: OnLeaves, Group: groupReservations, Type: TypeSwitch, Default: "false",
		Title: Words{"Take reservations", "可预约"},
		Help: Words{
			"Lets users reserve the queue's resources ahead of time, if the ResourceManager's reservation system is on.",
			"在 ResourceManager 已开启预约系统时，允许用户提前预约该队列的资源。",
		},
	},
	{
		Name: "reservation-window", On: OnLeaves, Group: groupReservations, Type: TypeLong, Range: atLeast(1), Default: "86400000",
		Title: Words{"Window for averages", "平均用量时间窗口"},
		Help:  Words{"The milliseconds over which a user's reservations are averaged.", "计算用户平均预约量的时间窗口（毫秒）。"},
	},
	{
		Name: "average-capacity", On: OnLeaves, Group: groupReservations, Type: TypeNumber, Range: between(0, 100), Default: "100",
		Title: Words{"One user's average", "单用户平均预约比例"},
		Help:  Words{"The percentage of the queue that one user may reserve, averaged over the window.", "单个用户在时间窗口内平均可预约的队列百分比。"},
	},
	{
		Name: "instantaneous-max-capacity", On: OnLeaves, Group: groupReservations, Type: TypeNumber, Range: between(0, 100), Default: "100",
		Title: Words{"One user's peak", "单用户瞬时预约比例"},
		Help:  Words{"The percentage of the queue that one user may reserve at any moment.", "单个用户在任一时刻可预约的队列百分比。"},
	},
	{
		Name: "reservation-enforcement-window", On: OnLeaves, Group: groupReservations, Type: TypeLong, Range: atLeast(0), Default: "3600000",
		Title: Words{"Time to look ahead", "预约检查时长"},
		Help:  Words{"How many milliseconds ahead the planner checks that reservations still fit.", "规划器向后检查预约是否仍可满足的时长（毫秒）。"},
	},
	{
		Name: "reservation-move-on-expiry", On: OnLeaves, Group: groupReservations, Type: TypeSwitch, Default: "true",
		Title: Words{"Keep jobs after expiry", "预约到期后保留作业"},
		Help:  Words{"Moves the jobs of an expired reservation to the queue. Otherwise they are killed.", "预约到期后将其作业移入本队列；否则终止这些作业。"},
	},
	{
		Name: "show-reservations-as-queues", On: OnLeaves, Group: groupReservations, Type: TypeSwitch, Default: "false",
		Title: Words{"Show reservations as queues", "将预约显示为队列"},
		Help:  Words{"Lists each reservation on the ResourceManager's scheduler page.", "在 ResourceManager 的调度器页面中列出每个预约。"},
	},
	{
		Name: "reservation-policy", On: OnLeaves, Group: groupReservations, Type: TypeClass, Default: reservationClasses + "CapacityOverTimePolicy",
		Title: Words{"Admission policy", "预约准入策略"},
		Help:  Words{"The class that decides whether a reservation is allowed.", "决定是否接受预约的类。"},
	},
	{
		Name: "reservation-agent", On: OnLeaves, Group: groupReservations, Type: TypeClass, Default: reservationClasses + "planning.AlignedPlannerWithGreedy",
		Title: Words{"Agent", "预约代理"},
		Help:  Words{"The class that finds a time for a reservation.", "为预约安排时间的类。"},
	},
	{
		Name: "reservation-planner", On: OnLeaves, Group: groupReservations, Type: TypeClass, Default: reservationClasses + "planning.SimpleCapacityReplanner",
		Title: Words{"Planner", "预约规划器"},
		Help:  Words{"The class that drops reservations when the queue shrinks.", "队列资源减少时取消部分预约的类。"},
	},
	{
		Name: "acl_submit_reservations", On: OnLeaves, Group: groupReservations, Type: TypeACL, Default: "*",
		Title: Words{"Who may reserve", "允许预约"},
		Help:  Words{"Users, a space, and groups.", "先写用户，空一格后再写用户组。"},
	},
	{
		Name: "acl_list_reservations", On: OnLeaves, Group: groupReservations, Type: TypeACL, Default: "*",
		Title: Words{"Who may list reservations", "允许查看预约"},
		Help:  Words{"Users, a space, and groups. Everyone may list their own.", "先写用户，空一格后再写用户组。每个人都可以查看自己的预约。"},
	},
	{
		Name: "acl_administer_reservations", On: OnLeaves, Group: groupReservations, Type: TypeACL, Default: "*",
		Title: Words{"Who may administer reservations", "允许管理预约"},
		Help:  Words{"Users, a space, and groups, who may change and delete anyone's reservations.", "先写用户，空一格后再写用户组，他们可以修改和删除任何人的预约。"},
	},
}
