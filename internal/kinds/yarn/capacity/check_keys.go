package capacity

import (
	"iter"
	"strings"
	"sync"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

var (
	belongsInSite = problem.Define("keyBelongsInYarnSite",
		"The scheduler does not read {key} from its own settings, so it would do nothing here. Set it in yarn-site.xml and restart the service that reads it.",
		"调度器不会从自身配置中读取 {key}，在此设置不起作用。请在 yarn-site.xml 中设置，并重启读取它的服务。")
	belongsInFile = problem.Define("keyBelongsElsewhere",
		"The scheduler does not read {key}. It is kept, and has no effect here: it belongs in {file}.", "调度器不会读取 {key}。它会被保留，但在此不起作用：应写在 {file} 中。")
	keyNotRead = problem.Define("keyNotRead",
		"The scheduler does not read {key}, and no value refers to it. It is kept, and has no effect.", "调度器不会读取 {key}，也没有任何值引用它。它会被保留，但不起作用。")
	prefixMissing = problem.Define("keyNeedsPrefix",
		"The scheduler would not read {key}. Write its full name, {full}.", "调度器不会读取 {key}。请填写完整名称 {full}。")
	fullKeyInQueue = problem.Define("fullKeyInQueue",
		"{key} is a full name, but the properties of {queue} follow its path, so it would do nothing. Write a queue's setting without the prefix, and any other among the cluster's properties.",
		"{key} 是完整名称，而 {queue} 的配置项会接在其路径之后，因此不起作用。队列的配置项请去掉前缀，其他配置项请写在集群的 properties 中。")
	globalInQueue = problem.Define("globalKeyInQueue",
		"{setting} is read only for the whole scheduler, so it would do nothing on {queue}. Set {full} among the cluster's properties.",
		"{setting} 仅对整个调度器生效，设置在 {queue} 上不起作用。请在集群的 properties 中设置 {full}。")
)

// toolMarker is no setting of YARN's. Other tools that edit a mutable store note their last write in it.
const toolMarker = "yarn.webservice.mutation-api.version"

// filesByPrefix says where Hadoop's other keys belong.
var filesByPrefix = map[string]string{
	"mapreduce": "mapred-site.xml", "mapred": "mapred-site.xml", "dfs": "hdfs-site.xml",
	"hadoop": "core-site.xml", "fs": "core-site.xml", "io": "core-site.xml", "ipc": "core-site.xml",
}

// isSchedulersKey reports whether a full key is one that the scheduler reads, or is named like one.
func isSchedulersKey(key string) bool {
	return strings.HasPrefix(key, KeyPrefix) || strings.HasPrefix(key, monitorPrefix) || strings.HasPrefix(key, ruleSortsKey) || SchedulerSetting(key) != nil
}

// checkKeysBelong finds keys that YARN would store and read back, and never act on.
func (f *Findings) checkKeysBelong(spec Spec) {
	referred := sync.OnceValue(func() map[string]bool { return variablesIn(spec.written) })
	for _, key := range lists.SortedKeys(spec.Properties) {
		if !isSchedulersKey(key) && spec.Properties[key] != "" && !referred()["${"+key+"}"] {
			f.checkForeignKey(key)
		}
	}
	for _, q := range spec.Queues {
		for _, setting := range lists.SortedKeys(q.Properties) {
			at := func() string { return PathOfProperty(PathOfQueue(q.Path), setting) }
			switch {
			case q.Properties[setting] == "":
			case strings.HasPrefix(setting, "yarn.") && !isSchedulersKey(setting):
				f.Fail(belongsInSite, at(), "key", setting)
			case strings.HasPrefix(setting, "yarn."):
				f.Fail(fullKeyInQueue, at(), "key", setting, "queue", q.Path)
			case isOnlyGlobal(setting):
				f.Fail(globalInQueue, at(), "setting", setting, "queue", q.Path, "full", KeyPrefix+setting)
			}
		}
	}
}

func isOnlyGlobal(setting string) bool {
	return FindSetting(setting, OnQueues) == nil && FindSetting(setting, OnScheduler) != nil
}

func (f *Findings) checkForeignKey(key string) {
	at := PathOfProperty("", key)
	first, _, _ := strings.Cut(key, ".")
	switch {
	case first == "yarn" && key != toolMarker:
		f.Fail(belongsInSite, at, "key", key)
	case first == Root, FindSetting(key, OnQueues|OnScheduler) != nil:
		f.Fail(prefixMissing, at, "key", key, "full", KeyPrefix+key)
	case filesByPrefix[first] != "":
		f.Warn(belongsInFile, at, "key", key, "file", filesByPrefix[first])
	default:
		f.Warn(keyNotRead, at, "key", key)
	}
}

// variablesIn returns each ${variable} that a value names.
func variablesIn(keys iter.Seq2[string, string]) map[string]bool {
	named := map[string]bool{}
	for _, value := range keys {
		if !unresolved(value) {
			continue
		}
		for _, name := range variable.FindAllString(value, -1) {
			named[name] = true
		}
	}
	return named
}
