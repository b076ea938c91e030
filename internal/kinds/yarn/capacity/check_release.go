package capacity

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

var (
	weightsTooNew = problem.Define("weightsNeedHadoop34",
		"The share of {queue} needs Hadoop 3.4 or later, but the cluster runs {version}.", "{queue} 的资源份额写法需要 Hadoop 3.4 及以上版本，但集群版本为 {version}。")
	settingTooNew = problem.Define("settingNeedsLaterHadoop",
		"{key}={value} needs Hadoop {first} or later, but the cluster runs {version}, which would refuse or ignore it.",
		"{key}={value} 需要 Hadoop {first} 及以上版本，但集群版本为 {version}，该配置会被拒绝或忽略。")
	emptyAmount = problem.Define("emptyAmountNeedsLaterHadoop",
		"Hadoop {version} takes an empty share of {partition} for 0%, and refuses a percentage beside the amounts of {other}. Give {queue} some memory there.",
		"Hadoop {version} 会把分区 {partition} 的空份额视为 0%，且不允许百分比与 {other} 的绝对资源量混用。请在该分区为 {queue} 分配一些内存。")
	reservableShares = problem.Define("reservableQueueShares",
		"On Hadoop {version}, {queue} can be reservable only with a percentage above 0 of the default partition, and no share of any label.",
		"在 Hadoop {version} 中，{queue} 只有在默认分区的份额为大于 0 的百分比、且没有任何标签的份额时，才能设为 reservable。")
	lifetimeNeedsLimit = problem.Define("lifetimeNeedsMaximum",
		"Hadoop {version} refuses the default application lifetime of {queue}, unless the queue's own maximum-application-lifetime is at least as long.",
		"除非 {queue} 自身的 maximum-application-lifetime 不小于其默认作业存活时间，否则 Hadoop {version} 会拒绝该配置。")
	nameShared = problem.Define("queueNameAmbiguous",
		"{queue} has the same name as {other}, so jobs that ask for just {name} will be refused. They must give the full path.",
		"{queue} 与 {other} 同名，仅以 {name} 指定队列的作业将被拒绝，必须改用完整路径。")
	nameTaken = problem.Define("queueNameTaken",
		"{queue} has the same name as {other}. Hadoop {version} knows queues by their short names, so give it another.",
		"{queue} 与 {other} 同名。Hadoop {version} 按短名称识别队列，请换一个名称。")
	queueMoved = problem.Define("queueCannotMove",
		"Hadoop {version} cannot move {other} to {queue} in one change. Deploy the removal first, and then the new queue.",
		"Hadoop {version} 无法在一次变更中将 {other} 移动为 {queue}。请先部署删除，再部署新队列。")
)

// need is something that a release lacks, and that a key calls for.
type need struct {
	// what is the same for all keys that came together.
	what  string
	first Release
}

const needOfWeights = "weights"

func (r Release) needOf(f Feature, what string) (n need, lacking bool) {
	return need{what, firstRelease[f]}, !r.Has(f)
}

// laterOrderings are the choices that came after their setting.
var laterOrderings = map[string]*Setting{
	"fifo-with-partitions":  FindSetting("ordering-policy.exclusive-enforced-partitions", OnLeaves),
	"fifo-for-pending-apps": {Since: Release{3, 3}},
}

// lackedFor returns what a release lacks to act on a key as it is written.
func (t *Tree) lackedFor(key string, r Release) (n need, lacking bool) {
	read := t.readKey(key)
	value := strings.TrimSpace(t.expand(t.Keys[key]))
	number, isNumber := parseNumber(value)
	_, notWhole := strconv.Atoi(value)
	switch {
	case read.Template != nil && !r.atLeast(read.Template.Since):
		return need{read.Template.Since.String() + " templates", read.Template.Since}, true
	case read.Setting == nil, strings.EqualFold(value, read.Default):
		return n, false // The default is what a release without the setting does.
	case !r.Reads(read.Setting):
		family, _, _ := strings.Cut(read.Name, ".")
		return need{family, read.firstAfter(r)}, true
	case read.Type == TypeShare:
		written := parseAmount(value).Mode
		if written == ModeWeight || written == ModeVector {
			return r.needOf(Weights, needOfWeights)
		} else if written == ModeAbsolute && read.Partition != DefaultPartition {
			return r.needOf(LabelAmounts, "amounts of labels")
		} else if written == ModeAbsolute {
			return r.needOf(AbsoluteShares, "amounts")
		}
	case read.Inherits == FromScheduler && SchedulerSetting(key) != nil && !r.atLeast(read.InheritsSince):
		return need{"defaults for all queues", read.InheritsSince}, true
	case read.Name == UserShareSetting && isNumber && notWhole != nil:
		return r.needOf(FractionalUserShare, "fractions")
	case read.Name == UserFactorSetting && isNumber && number == noLimit:
		return r.needOf(UnlimitedUsers, "unlimited users")
	case key == ruleSortsKey && slices.Contains(splitList(value), "app-name"):
		byName := SchedulerSetting(nameMappingsKey)
		return need{"rules by name", byName.Since}, !r.Reads(byName)
	case read.Name == OrderingSetting && laterOrderings[value] != nil:
		return need{value, laterOrderings[value].firstAfter(r)}, !r.Reads(laterOrderings[value])
	}
	return n, false
}

// CheckAgainstRelease refuses what the cluster's release would refuse or, worse, ignore. Messages give the version as the cluster does.
func (f *Findings) CheckAgainstRelease(c Refresh, edit Edit, version string) {
	// Vendors add later features to an old release. One that the cluster is running with is taken to be there.
	inUse := sync.OnceValue(func() map[string]bool { return c.From.needsInUse(c.Release) })
	for _, key := range lists.SortedKeys(edit.Set) {
		wanted, lacking := c.To.lackedFor(key, c.Release)
		if !lacking {
			continue
		}
		report := f.Fail
		if inUse()[wanted.what] {
			report = f.Warn
		}
		q, _ := c.To.Owner(key)
		if q != nil && wanted.what == needOfWeights {
			report(weightsTooNew, c.To.PathOf(key), "queue", q.Path, "version", version)
		} else {
			report(settingTooNew, c.To.PathOf(key), "key", key, "value", edit.Set[key], "first", wanted.first, "version", version)
		}
	}
	f.CheckRulesOn(c, version)
	f.checkCreationStays(c)
	if c.Release.Has(Lifetimes) && !c.Release.Has(InheritedLifetimes) {
		f.besideRunning(c, func(f *Findings, t *Tree) { f.checkOwnLifetimes(t, version) })
	}
	if !c.Release.Has(WholeRoot) {
		f.besideRunning(c, (*Findings).checkRootsShares)
	}
	for _, q := range c.To.Queues {
		if !c.From.Has(q.Path) {
			f.checkNewName(c, q, version)
		}
		if q.Parent != nil && !c.Release.Has(EmptyAmounts) && c.changesShares(q) {
			f.checkEmptyAmounts(q, version)
		}
		if q.IsLeaf() && q.enabled(reservableSetting) && !c.Release.Has(FreeReservations) && c.changesReservable(q) {
			f.checkReservable(q, version)
		}
	}
}

// checkOwnLifetimes is for releases that compare a leaf's two lifetimes as they are written, with -1 for one that is not.
func (f *Findings) checkOwnLifetimes(t *Tree, version string) {
	for _, q := range t.Queues {
		longest := numberOr(q.get(longestLifeSetting), noLimit)
		if q.IsLeaf() && longest <= 0 && numberOr(q.get(usualLifeSetting), noLimit) > longest && !unresolved(q.get(longestLifeSetting)) {
			f.Fail(lifetimeNeedsLimit, q.PathOf(usualLifeSetting), "queue", q.Path, "version", version)
		}
	}
}

// checkRootsShares is for releases that take root's share of a label as it is written.
func (f *Findings) checkRootsShares(t *Tree) {
	root := t.Root()
	for _, label := range root.Partitions {
		own, sum := root.shareIn(label), root.childSum(label)
		if own.hasCapacity && own.capacity.Mode == ModePercent && own.capacity.IsZero() && sum > 0 {
			f.Fail(sharesOfNothing, root.shareAt(label), "parent", Root, "partition", label, "sum", FormatNumber(sum/sharePrecision, shareDecimals))
		}
	}
}

// changesShares spares a queue that the cluster is running with already.
func (c Refresh) changesShares(q *TreeQueue) bool {
	now := c.From.Queue(q.Path)
	return now == nil || !slices.Equal(now.shares, q.shares)
}

func (c Refresh) changesReservable(q *TreeQueue) bool {
	return c.changesShares(q) || !c.From.Queue(q.Path).enabled(reservableSetting)
}

// checkReservable is for releases that give such a queue a child with 100% of the default partition, and add that up.
func (f *Findings) checkReservable(q *TreeQueue, version string) {
	for _, share := range q.shares {
		hasPercent := share.capacity.Mode == ModePercent && !share.capacity.IsZero()
		if share.capacity.readable() && hasPercent != (share.partition == DefaultPartition) {
			f.Fail(reservableShares, q.PathOf(reservableSetting), "queue", q.Path, "version", version)
			return
		}
	}
}

// checkEmptyAmounts is for releases on which a queue's shares, and its parent's, must all be amounts above 0 if one is.
func (f *Findings) checkEmptyAmounts(q *TreeQueue, version string) {
	family := append([]*TreeQueue{q, q.Parent}, q.Children...)
	other := slices.IndexFunc(family, (*TreeQueue).hasAnAmount)
	for _, share := range q.shares {
		if other >= 0 && (share.capacity.IsZero() || share.capacity.lacksMemory()) {
			f.Fail(emptyAmount, q.shareAt(share.partition), "version", version, "partition", share.partition, "queue", q.Path, "other", family[other].Path)
		}
	}
}

func (q *TreeQueue) hasAnAmount() bool {
	return q.Parent != nil && slices.ContainsFunc(q.shares, func(share readShare) bool { return !share.capacity.absolute().IsZero() })
}

func (t *Tree) needsInUse(r Release) map[string]bool {
	used := map[string]bool{}
	for key, value := range t.Keys {
		n, lacking := t.lackedFor(key, r)
		if lacking && value != "" {
			used[n.what] = true
		}
	}
	return used
}

// checkNewName is for a new queue that takes the short name of another.
func (f *Findings) checkNewName(c Refresh, added *TreeQueue, version string) {
	at := PathOfQueue(added.Path)
	if c.Release.Has(JobsGivePaths) {
		other := c.From.Find(added.Name())
		if other != nil && other.IsLeaf() && c.To.Has(other.Path) {
			f.Warn(nameShared, at, "queue", added.Path, "other", other.Path, "name", added.Name())
		}
		return
	}
	for _, other := range c.To.named(added.Name()) {
		// YARN takes a parent that shares a name, but then mistakes one queue for the other.
		if other != added {
			f.Fail(nameTaken, at, "queue", added.Path, "other", other.Path, "version", version)
			return
		}
	}
	moved := c.From.named(added.Name())
	if moved != nil && c.Release.Has(RemovalByRefresh) {
		f.Fail(queueMoved, at, "queue", added.Path, "other", moved[0].Path, "version", version)
	}
}
