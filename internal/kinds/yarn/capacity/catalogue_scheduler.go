package capacity

const (
	asyncSetting          = "schedule-asynchronously.enable"
	everyLeafsJobsSetting = "global-queue-max-application"
	byPriorityPrefix      = "ordering-policy.priority-utilization.underutilized-preemption."
)

// The keys beyond its prefix that the scheduler takes from its own settings.
const (
	monitorPrefix    = "yarn.resourcemanager.monitor.capacity."
	preemptionPrefix = monitorPrefix + "preemption."
	observeOnlyKey   = preemptionPrefix + "observe_only"
	clusterMemoryKey = "yarn.scheduler.maximum-allocation-mb"
	clusterCoresKey  = "yarn.scheduler.maximum-allocation-vcores"
	ruleSortsKey     = "yarn.scheduler.queue-placement-rules"
)

// schedulerSettings are those that no queue has a copy of.
var schedulerSettings = []*Setting{
	{
		Name: calculatorSetting, On: OnScheduler, Group: groupShares, Type: TypeClass,
		Choices: []string{memoryCalculator, dominantCalculator}, Default: memoryCalculator, Read: AtStart,
		Title: Words{"Resource calculator", "资源计算器"},
		Help: Words{
			"The default one counts memory alone. The dominant one counts cores and every other type too, and a cluster with GPUs needs it.",
			"默认计算器只计算内存；Dominant 计算器还会计算核数及其他资源类型，有 GPU 的集群必须使用它。",
		},
	},
	{
		Name: legacyModeSetting, On: OnScheduler, Group: groupShares, Type: TypeSwitch, Default: "true", Since: firstRelease[MixedModes],
		Title: Words{"Keep modes of shares apart", "传统份额模式"},
		Help: Words{
			"Off, siblings may mix percentages, weights and amounts, and percentages need not total 100.",
			"关闭后，同级队列可以混用百分比、权重和绝对资源量，百分比总和也不必为 100。",
		},
	},

	{
		Name: ApplicationsSetting, On: OnScheduler, Group: groupJobs, Type: TypeInteger, Range: atLeast(0), Default: "10000",
		Title: Words{"Most unfinished jobs in the cluster", "集群最大作业数"},
		Help: Words{
			"Running and waiting jobs together. A queue without a limit of its own gets its share of this.",
			"运行中与等待中的作业总数。未单独设置上限的队列按份额折算。",
		},
	},
	{
		Name: everyLeafsJobsSetting, On: OnScheduler, Group: groupJobs, Type: TypeInteger, Range: atLeast(0).orUnlimited(), Default: "-1", Since: Release{2, 9},
		Title: Words{"Most unfinished jobs in each queue", "每个队列的最大作业数"},
		Help: Words{
			"Above 0, the limit of every leaf that has none of its own, in place of a share of the cluster's.",
			"大于 0 时，作为所有未单独设置上限的叶子队列的上限，不再按份额折算。",
		},
	},
	{
		Name: "application.fail-fast", On: OnScheduler, Group: groupJobs, Type: TypeSwitch, Default: "false", Since: Release{3, 1, 1}, Read: FromSiteFile,
		Title: Words{"Stop if a job cannot be recovered", "作业无法恢复时停止启动"},
		Help: Words{
			"Keeps the ResourceManager from starting if a recovered job's queue is gone. It counts only in yarn-site.xml.",
			"恢复作业时若其队列已不存在，则 ResourceManager 启动失败。仅在 yarn-site.xml 中设置才生效。",
		},
	},

	{
		Name: "user." + ParallelSetting, On: OnScheduler, Group: groupUsers, Type: TypeInteger,
		Range: atLeast(0), Default: "2147483647", Since: firstRelease[ParallelAppLimits],
		Title: Words{"Most jobs at once for each user", "每个用户的最大并行作业数"},
		Help:  Words{"Counted over all queues. Further jobs are accepted, and wait.", "跨所有队列计算。超出的作业会被接收并等待。"},
	},
	{
		Name: "user.{user}." + ParallelSetting, On: OnScheduler, Group: groupUsers, Type: TypeInteger, Range: atLeast(0), Since: firstRelease[ParallelAppLimits],
		Title: Words{"Most jobs at once for one user", "指定用户的最大并行作业数"},
		Help:  Words{"Replaces the limit for each user.", "对该用户取代通用的上限。"},
	},
	{
		Name: "user-metrics.enable", On: OnScheduler, Group: groupUsers, Type: TypeSwitch, Default: "false", Read: AtStart,
		Title: Words{"Metrics for each user", "按用户统计指标"},
		Help:  Words{"Publishes each queue's metrics for each of its users too.", "同时按用户发布每个队列的指标。"},
	},

	{
		Name: clusterMemoryKey, On: OnScheduler, Group: groupContainers, Type: TypeInteger, Range: atLeast(1),
		Title: Words{"The cluster's largest container, in MB", "集群容器最大内存（MB）"},
		Help: Words{
			"Set here, it overrides the value in yarn-site.xml. A refresh can raise it but not lower it.",
			"在此设置会覆盖 yarn-site.xml 中的值。不重启 ResourceManager 时只能调高，不能调低。",
		},
	},
	{
		Name: clusterCoresKey, On: OnScheduler, Group: groupContainers, Type: TypeInteger, Range: atLeast(1),
		Title: Words{"The cluster's largest container, in cores", "集群容器最大核数"},
		Help: Words{
			"Set here, it overrides the value in yarn-site.xml. A refresh can raise it but not lower it.",
			"在此设置会覆盖 yarn-site.xml 中的值。不重启 ResourceManager 时只能调高，不能调低。",
		},
	},

	{
		Name: "workflow-priority-mappings", On: OnScheduler, Group: groupOrder, Type: TypeWorkflows,
		Since: Release{2, 10}, Gap: early3, Read: AfterQueuesChange,
		Title: Words{"Priorities of workflows", "工作流优先级映射"},
		Help: Words{
			"A list of WORKFLOW:QUEUE:PRIORITY, for jobs that are tagged with a workflow.",
			"WORKFLOW:QUEUE:PRIORITY 的列表，适用于带工作流标签的作业。",
		},
	},
	{
		Name: "workflow-priority-mappings-override.enable", On: OnScheduler, Group: groupOrder, Type: TypeSwitch,
		Default: "false", Since: Release{2, 10}, Gap: early3,
		Title: Words{"Apply the priorities of workflows", "启用工作流优先级映射"},
		Help:  Words{"Lets those priorities replace a job's own. Without it they do nothing.", "允许映射的优先级取代作业自身的优先级；未开启时映射不起作用。"},
	},

	{
		Name: observeOnlyKey, On: OnScheduler, Group: groupPreemption, Type: TypeSwitch, Default: "false",
		Title: Words{"Only observe", "仅观察"},
		Help:  Words{"Works out what to preempt, and kills nothing.", "只计算应抢占的资源，不终止任何容器。"},
	},
	{
		Name: preemptionPrefix + "monitoring_interval", On: OnScheduler, Group: groupPreemption, Type: TypeLong, Range: atLeast(1), Default: "3000",
		Title: Words{"Time between rounds", "检查间隔"},
		Help:  Words{"Milliseconds between two rounds of preemption.", "两轮抢占之间的毫秒数。"},
	},
	{
		Name: preemptionPrefix + "max_wait_before_kill", On: OnScheduler, Group: groupPreemption, Type: TypeLong, Range: atLeast(0), Default: "15000",
		Title: Words{"Notice before a kill", "终止前的等待时间"},
		Help:  Words{"Milliseconds that a job has to give a container back by itself.", "作业主动归还容器的时限（毫秒）。"},
	},
	{
		Name: preemptionPrefix + "total_preemption_per_round", On: OnScheduler, Group: groupPreemption, Type: TypeNumber, Range: between(0, 1), Default: "0.1",
		Title: Words{"Most in one round", "每轮抢占上限"},
		Help:  Words{"The fraction of the cluster that one round may preempt.", "一轮最多可抢占的集群资源比例。"},
	},
	{
		Name: preemptionPrefix + "max_ignored_over_capacity", On: OnScheduler, Group: groupPreemption, Type: TypeNumber, Range: atLeast(0), Default: "0.1",
		Title: Words{"Tolerated excess", "可容忍的超用比例"},
		Help:  Words{"A queue that is over its share by less than this fraction is left alone.", "队列超出份额的比例低于该值时不会被抢占。"},
	},
	{
		Name: preemptionPrefix + "natural_termination_factor", On: OnScheduler, Group: groupPreemption, Type: TypeNumber, Range: between(0, 1), Default: "0.2",
		Title: Words{"Part of the excess in one round", "每轮回收比例"},
		Help: Words{
			"The fraction of a queue's excess that one round takes. The rest is expected to end by itself.",
			"一轮回收队列超用部分的比例，其余部分等待容器自然结束。",
		},
	},
	{
		Name: "lazy-preemption-enabled", On: OnScheduler, Group: groupPreemption, Type: TypeSwitch, Default: "false",
		Title: Words{"Kill only when needed", "延迟抢占"},
		Help:  Words{"Marks containers, and kills them only when another queue can use their room.", "先标记容器，仅在其他队列能用上其资源时才终止。"},
	},
	{
		Name: preemptionPrefix + "select_based_on_reserved_containers", On: OnScheduler, Group: groupPreemption, Type: TypeSwitch, Default: "false",
		Title: Words{"Make room for reserved containers", "为预留容器腾出资源"},
		Help:  Words{"Preempts on the nodes where a large container is waiting.", "在有大容器等待的节点上进行抢占。"},
	},
	{
		Name: preemptionPrefix + "additional_res_balance_based_on_reserved_containers", On: OnScheduler, Group: groupPreemption, Type: TypeSwitch,
		Default: "false",
		Title:   Words{"Count reserved containers", "计入预留容器"},
		Help:    Words{"Lets a queue that is under its share preempt enough for a reserved container to fit.", "允许未用满份额的队列抢占足够的资源以容纳预留容器。"},
	},
	{
		Name: preemptionPrefix + "conservative-drf", On: OnScheduler, Group: groupPreemption, Type: TypeSwitch,
		Default: "false", Since: Release{2, 10}, Gap: early3,
		Title: Words{"Stop when one resource is even", "任一资源均衡即停止"},
		Help:  Words{"Between queues, stops preempting once any one type of resource is in balance.", "队列之间抢占时，任一资源类型达到均衡即停止。"},
	},
	{
		Name: preemptionPrefix + "preemption-to-balance-queue-after-satisfied.enabled", On: OnScheduler, Group: groupPreemption, Type: TypeSwitch,
		Default: "false", Since: Release{3, 1, 1},
		Title: Words{"Even out beyond the guarantees", "保障满足后继续均衡"},
		Help:  Words{"Also preempts to divide borrowed room, once every queue has its share.", "所有队列的份额都已满足后，仍通过抢占均衡借用的资源。"},
	},
	{
		Name: preemptionPrefix + "preemption-to-balance-queue-after-satisfied.max-wait-before-kill", On: OnScheduler, Group: groupPreemption, Type: TypeLong,
		Range: atLeast(0), Default: "300000", Since: Release{3, 1, 1},
		Title: Words{"Notice when evening out", "均衡抢占的等待时间"},
		Help:  Words{"Milliseconds before a container is killed for that reason.", "因均衡而终止容器前等待的毫秒数。"},
	},
	{
		Name: preemptionPrefix + "intra-queue-preemption.enabled", On: OnScheduler, Group: groupPreemption, Type: TypeSwitch, Default: "false",
		Title: Words{"Preempt within queues", "队列内抢占"},
		Help: Words{
			"Lets a queue's jobs take containers from each other, by priority and by users' limits.",
			"允许同一队列的作业按优先级和用户限额相互抢占容器。",
		},
	},
	{
		Name: preemptionPrefix + "intra-queue-preemption.minimum-threshold", On: OnScheduler, Group: groupPreemption, Type: TypeNumber,
		Range: between(0, 1), Default: "0.5",
		Title: Words{"Least use for that", "队列内抢占的起始用量"},
		Help: Words{
			"The fraction of its share that a queue must be using before its jobs preempt each other.",
			"队列用量达到其份额的该比例后，作业才会相互抢占。",
		},
	},
	{
		Name: preemptionPrefix + "intra-queue-preemption.max-allowable-limit", On: OnScheduler, Group: groupPreemption, Type: TypeNumber,
		Range: between(0, 1), Default: "0.2",
		Title: Words{"Most within a queue", "队列内抢占上限"},
		Help:  Words{"The fraction of a queue's share that one round may move between its jobs.", "一轮最多可在作业之间转移的队列份额比例。"},
	},
	{
		Name: preemptionPrefix + "intra-queue-preemption.preemption-order-policy", On: OnScheduler, Group: groupPreemption, Type: TypeChoice,
		Choices: []string{"userlimit_first", "priority_first"}, Default: "userlimit_first",
		Title: Words{"What counts first within a queue", "队列内抢占顺序"},
		Help:  Words{"Whether users' limits or jobs' priorities decide first.", "优先考虑用户限额还是作业优先级。"},
	},
	{
		Name: preemptionPrefix + "intra-queue-preemption.conservative-drf", On: OnScheduler, Group: groupPreemption, Type: TypeSwitch,
		Default: "true", Since: Release{2, 10}, Gap: early3,
		Title: Words{"Stop within a queue when one resource is even", "队列内任一资源均衡即停止"},
		Help:  Words{"Within a queue, stops preempting once any one type of resource is in balance.", "队列内抢占时，任一资源类型达到均衡即停止。"},
	},
	{
		Name: byPriorityPrefix + "enabled", On: OnScheduler, Group: groupPreemption, Type: TypeSwitch, Default: "false", Since: Release{2, 9},
		Title: Words{"Preempt by queues' priorities", "按队列优先级抢占"},
		Help: Words{
			"Lets a queue with a higher priority preempt for its reserved containers, even from queues that are under their shares.",
			"允许高优先级队列为其预留容器进行抢占，即使对方未用满份额。",
		},
	},
	{
		Name: byPriorityPrefix + "reserved-container-delay-ms", On: OnScheduler, Group: groupPreemption, Type: TypeLong,
		Range: atLeast(0), Default: "60000", Since: Release{2, 9},
		Title: Words{"Wait before preempting by priority", "按优先级抢占前的等待时间"},
		Help:  Words{"Milliseconds for which a container must have been reserved.", "容器须已预留的毫秒数。"},
	},
	{
		Name: byPriorityPrefix + "allow-move-reservation", On: OnScheduler, Group: groupPreemption, Type: TypeSwitch, Default: "false", Since: Release{2, 9},
		Title: Words{"Move reserved containers", "允许移动预留容器"},
		Help:  Words{"Lets such preemption move a reserved container to a better node.", "允许此类抢占将预留容器移到更合适的节点。"},
	},

	{
		Name: MappingsSetting, On: OnScheduler, Group: groupPlacement, Type: TypeList, Read: AfterQueuesChange, OwnEditor: true,
		Title: Words{"Queue mappings", "队列映射"},
		Help: Words{
			"Rules such as u:ana:ml and g:analysts:reports, of which the first that matches decides.",
			"形如 u:ana:ml、g:analysts:reports 的规则，以第一条匹配的为准。",
		},
	},
	{
		Name: "queue-mappings-override.enable", On: OnScheduler, Group: groupPlacement, Type: TypeSwitch, Default: "false",
		Title: Words{"Rules override the named queue", "规则覆盖作业指定的队列"},
		Help:  Words{"Applies the rules to jobs that name a queue too.", "对已指定队列的作业同样应用规则。"},
	},
	{
		Name: "mapping-rule-format", On: OnScheduler, Group: groupPlacement, Type: TypeChoice,
		Choices: []string{"legacy", "json"}, Default: "legacy", Since: firstRelease[JSONRules], OwnEditor: true,
		Title: Words{"Format of the rules", "规则格式"},
		Help:  Words{"Whether the scheduler reads queue-mappings or the JSON rules.", "调度器读取 queue-mappings 还是 JSON 规则。"},
	},
	{
		Name: "mapping-rule-json", On: OnScheduler, Group: groupPlacement, Type: TypeText, Since: firstRelease[JSONRules], Read: AfterQueuesChange, OwnEditor: true,
		Title: Words{"JSON rules", "JSON 规则"},
		Help:  Words{"The placement rules, as one JSON document.", "以一个 JSON 文档表示的放置规则。"},
	},
	{
		Name: "mapping-rule-json-file", On: OnScheduler, Group: groupPlacement, Type: TypeText, Since: firstRelease[JSONRules], Read: AfterQueuesChange,
		Title: Words{"File of JSON rules", "JSON 规则文件"},
		Help: Words{
			"A path on the ResourceManager's host, which is read if mapping-rule-json is unset. clusterdeck cannot see its rules.",
			"ResourceManager 主机上的路径，在未设置 mapping-rule-json 时读取。clusterdeck 无法查看其中的规则。",
		},
	},
	{
		Name: ruleSortsKey, On: OnScheduler, Group: groupPlacement, Type: TypeList, Default: "user-group", Since: Release{3, 1}, Read: AfterQueuesChange,
		Title: Words{"Sorts of rules", "规则类型"},
		Help:  Words{"user-group, app-name or classes, in the order in which they are asked.", "user-group、app-name 或类名，按顺序依次判断。"},
	},
	{
		Name: ruleSortsKey + ".app-name", On: OnScheduler, Group: groupPlacement, Type: TypeList, Since: Release{3, 2}, Read: AfterQueuesChange,
		Title: Words{"Mappings by a job's name", "按作业名称映射"},
		Help: Words{
			"Rules such as nightly:etl, which send the jobs of that name to that queue.",
			"形如 nightly:etl 的规则，将该名称的作业放入指定队列。",
		},
	},

	{
		Name: "auto-queue-creation-v2.queue-expiration-time", On: OnScheduler, Group: groupDynamic, Type: TypeLong,
		Range: atLeast(1), Default: "300", Since: firstRelease[FlexibleDynamicQueues],
		Title: Words{"Idle time before removal", "空闲多久后删除"},
		Help: Words{
			"Seconds after which an idle queue that YARN created is removed. It needs the monitor AutoCreatedQueueDeletionPolicy.",
			"自动创建的队列空闲该秒数后被删除。这需要运行 AutoCreatedQueueDeletionPolicy 监控。",
		},
	},
	{
		Name: monitorPrefix + "queue-management.monitoring-interval", On: OnScheduler, Group: groupDynamic, Type: TypeLong,
		Range: atLeast(1), Default: "1500", Since: firstRelease[LegacyDynamicQueues], Read: AtStart,
		Title: Words{"Time between divisions of legacy leaves", "传统方式动态队列的调整间隔"},
		Help: Words{
			"Milliseconds between two rounds of QueueManagementDynamicEditPolicy, where that monitor runs.",
			"QueueManagementDynamicEditPolicy 监控运行时，两轮调整之间的毫秒数。",
		},
	},

	{
		Name: "node-locality-delay", On: OnScheduler, Group: groupNodes, Type: TypeInteger, Range: atLeast(0).orUnlimited(), Default: "40",
		Title: Words{"Chances to wait for a node", "节点本地性等待次数"},
		Help: Words{
			"How many chances a job passes up before it takes another node in the same rack. -1 does not wait.",
			"作业放弃多少次调度机会后才接受同机架的其他节点。-1 表示不等待。",
		},
	},
	{
		Name: "rack-locality-additional-delay", On: OnScheduler, Group: groupNodes, Type: TypeInteger, Range: atLeast(0).orUnlimited(), Default: "-1", Since: Release{2, 9},
		Title: Words{"Further chances to wait for a rack", "机架本地性额外等待次数"},
		Help: Words{
			"How many more it passes up before it takes any node. -1 works that out from the cluster's size.",
			"再放弃多少次机会后才接受任意节点。-1 表示根据集群规模计算。",
		},
	},
	{
		Name: "rack-locality-full-reset", On: OnScheduler, Group: groupNodes, Type: TypeSwitch, Default: "true",
		Title: Words{"Wait anew after a rack", "机架本地分配后重新计数"},
		Help:  Words{"Starts the count again after each container that a job gets in the right rack.", "作业每在目标机架获得一个容器后，重新开始计数。"},
	},
	{
		Name: "reservations-continue-look-all-nodes", On: OnScheduler, Group: groupNodes, Type: TypeSwitch, Default: "true",
		Title: Words{"Look beyond a reserved node", "预留后继续查找其他节点"},
		Help:  Words{"Lets a job at its limit swap a reserved container for room on another node.", "允许已达上限的作业用预留容器换取其他节点上的资源。"},
	},
	{
		Name: "skip-allocate-on-nodes-with-reserved-containers", On: OnScheduler, Group: groupNodes, Type: TypeSwitch, Default: "false", Since: Release{3, 4},
		Title: Words{"Skip nodes with reserved containers", "跳过有预留容器的节点"},
		Help:  Words{"Under multi-node placement, passes over a node that is reserved for another container.", "多节点放置时，跳过已为其他容器预留的节点。"},
	},
	{
		Name: "multi-node-placement-enabled", On: OnScheduler, Group: groupNodes, Type: TypeSwitch,
		Default: "false", Since: firstRelease[MultiNodePlacement], Read: AtStart,
		Title: Words{"Multi-node placement", "多节点放置"},
		Help: Words{
			"Chooses among all nodes for each container, and not only the one that has just reported.",
			"为每个容器在所有节点中选择，而不只是刚上报心跳的节点。",
		},
	},
	{
		Name: nodePolicySetting + ".names", On: OnScheduler, Group: groupNodes, Type: TypeList, Since: firstRelease[MultiNodePlacement], Read: AtStart,
		Title: Words{"Policies for sorting nodes", "节点排序策略列表"},
		Help:  Words{"The names of the policies to load. Each needs a class, except default.", "要加载的策略名称。除 default 外，每个策略都需要配置类。"},
	},
	{
		Name: nodePolicySetting + ".{policy}.class", On: OnScheduler, Group: groupNodes, Type: TypeClass,
		Choices: []string{stockNodePolicy}, Since: firstRelease[MultiNodePlacement], Read: AtStart,
		Title: Words{"A policy's class", "策略的类"},
		Help:  Words{"The class that sorts the nodes.", "对节点进行排序的类。"},
	},
	{
		Name: nodePolicySetting + ".{policy}.sorting-interval.ms", On: OnScheduler, Group: groupNodes, Type: TypeLong,
		Range: atLeast(0), Default: "1000", Since: firstRelease[MultiNodePlacement], Read: AtStart,
		Title: Words{"A policy's interval", "策略的排序间隔"},
		Help:  Words{"Milliseconds between two sorts of the nodes.", "两次节点排序之间的毫秒数。"},
	},

	{
		Name: "per-node-heartbeat.multiple-assignments-enabled", On: OnScheduler, Group: groupEngine, Type: TypeSwitch, Default: "true", Since: Release{2, 9},
		Title: Words{"Several containers in one heartbeat", "单次心跳分配多个容器"},
		Help:  Words{"Off, a node gets one container each time that it reports.", "关闭后，节点每次心跳只分配一个容器。"},
	},
	{
		Name: "per-node-heartbeat.maximum-container-assignments", On: OnScheduler, Group: groupEngine, Type: TypeInteger,
		Range: atLeast(1).orUnlimited(), Default: "100", Since: Release{2, 9},
		Title: Words{"Most containers in one heartbeat", "单次心跳最多分配的容器数"},
		Help:  Words{"A lower number spreads a job over more nodes. -1 is no limit.", "数值越小，作业越分散到更多节点。-1 表示不限。"},
	},
	{
		Name: "per-node-heartbeat.maximum-offswitch-assignments", On: OnScheduler, Group: groupEngine, Type: TypeInteger, Range: atLeast(1), Default: "1",
		Title: Words{"Most distant containers in one heartbeat", "单次心跳最多分配的跨机架容器数"},
		Help:  Words{"It counts the containers that are not in the rack which they asked for.", "指未分配在其所请求机架上的容器。"},
	},
	{
		Name: asyncSetting, On: OnScheduler, Group: groupEngine, Type: TypeSwitch, Default: "false", Read: AtStart,
		Title: Words{"Schedule between heartbeats", "异步调度"},
		Help: Words{
			"Assigns containers in threads of their own. From Hadoop 3.5 on it is the default.",
			"由独立线程分配容器。Hadoop 3.5 起默认开启。",
		},
	},
	{
		Name: "schedule-asynchronously.maximum-threads", On: OnScheduler, Group: groupEngine, Type: TypeInteger,
		Range: atLeast(1), Default: "1", Since: Release{2, 9}, Read: AtStart,
		Title: Words{"Threads for that", "异步调度线程数"},
		Help:  Words{"How many threads look for containers to assign.", "查找可分配容器的线程数。"},
	},
	{
		Name: "schedule-asynchronously.scheduling-interval-ms", On: OnScheduler, Group: groupEngine, Type: TypeLong, Range: atLeast(0), Default: "5", Read: AtStart,
		Title: Words{"Pause of those threads", "异步调度间隔"},
		Help:  Words{"Milliseconds between two passes over the nodes.", "两次遍历节点之间的毫秒数。"},
	},
	{
		Name: "schedule-asynchronously.maximum-pending-backlogs", On: OnScheduler, Group: groupEngine, Type: TypeInteger,
		Range: atLeast(1), Default: "100", Since: Release{3, 1}, Read: AtStart,
		Title: Words{"Most proposals waiting", "异步调度积压上限"},
		Help:  Words{"The threads pause while more assignments than this wait to be committed.", "等待提交的分配超过该数量时，线程暂停。"},
	},
	{
		Name: "queue.auto.refresh.monitoring-interval", On: OnScheduler, Group: groupEngine, Type: TypeLong,
		Range: atLeast(1), Default: "5000", Since: Release{3, 4}, Read: AtStart,
		Title: Words{"Time between looks at the file", "配置文件检查间隔"},
		Help: Words{
			"Milliseconds between two looks at capacity-scheduler.xml, where the monitor QueueConfigurationAutoRefreshPolicy runs.",
			"QueueConfigurationAutoRefreshPolicy 监控运行时，两次检查 capacity-scheduler.xml 之间的毫秒数。",
		},
	},
}
