package capacity

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// A dynamic queue is one that YARN makes as a job arrives, from a template on its parent. There are two ways.
// The legacy way makes leaves, and only for a placement rule. The flexible way also makes the parents in between.
const (
	LegacyCreation   = "legacy"
	FlexibleCreation = "flexible"

	legacyFamily   = "auto-create-child-queue."
	flexibleFamily = "auto-queue-creation-v2."

	legacyTemplate = "leaf-queue-template."
	commonTemplate = flexibleFamily + "template."
	leafTemplate   = flexibleFamily + "leaf-template."
	parentTemplate = flexibleFamily + "parent-template."

	depthSetting    = flexibleFamily + "maximum-queue-depth"
	withinShareOnly = legacyFamily + "fail-on-exceeding-parent-capacity"

	// ruleDepth is how far below an existing queue a rule can have one made, whatever depth the parent allows.
	ruleDepth = 2
)

// DynamicQueue is a queue that YARN has made, and that no setting describes.
type DynamicQueue struct {
	Path string `json:"path"`
	Leaf bool   `json:"leaf"`
	// Unfunded is set for one that has no share now. A legacy parent gives out shares only while it has some left.
	Unfunded bool `json:"unfunded,omitempty"`
}

// DynamicQueues lists the running queues that the tree does not configure, sorted by path.
func (r Running) DynamicQueues(t *Tree) (made []DynamicQueue) {
	for _, q := range r.queues {
		if q.Dynamic || q.isUnderCreator(t) {
			made = append(made, DynamicQueue{Path: q.Path, Leaf: q.Leaf, Unfunded: q.Partitions[DefaultPartition].Absolute == 0})
		}
	}
	slices.SortFunc(made, func(a, b DynamicQueue) int { return strings.Compare(a.Path, b.Path) })
	return made
}

// isUnderCreator is for releases that do not mark the queues that they make.
func (q RunningQueue) isUnderCreator(t *Tree) bool {
	above, _ := t.nearest(KeyOf(q.Path, StateSetting))
	return above != nil && above.Path != q.Path && above.CreatesChildren()
}

// origin is what a dynamic queue has in place of keys of its own.
type origin struct {
	way  string
	name string
	// keys says, by setting, which key gave it.
	keys map[string]string
}

// Creation is the way in which the queue makes sub-queues, or empty.
func (q *TreeQueue) Creation() string { return q.creation }

// readCreation lets the legacy way win where both are on.
func (q *TreeQueue) readCreation() string {
	switch {
	case q.enabled(legacyFamily + "enabled"):
		return LegacyCreation
	case q.enabled(flexibleFamily + "enabled"):
		return FlexibleCreation
	}
	return ""
}

// MadeBy is the way in which YARN made the queue, or empty for a configured one.
func (q *TreeQueue) MadeBy() string {
	if q.origin == nil {
		return ""
	}
	return q.origin.way
}

func (q *TreeQueue) createsLeaves() bool { return q.creation == LegacyCreation }

func (q *TreeQueue) createsFlexibly() bool { return q.creation == FlexibleCreation }

// creationDepth is how many levels of queues YARN makes below a configured queue.
func (q *TreeQueue) creationDepth() int {
	switch {
	case q.createsLeaves():
		return 1
	case q.createsFlexibly():
		return q.allowedDepth()
	}
	return 0
}

func (q *TreeQueue) allowedDepth() int {
	return int(numberOr(q.ownOrGlobal(depthSetting), numberOr(defaultOf(depthSetting, OnParents), 0)))
}

// mostChildren returns how many sub-queues the queue may have before it makes no more, and the setting that says so.
func (q *TreeQueue) mostChildren() (limit int, setting string) {
	setting = flexibleFamily + "max-queues"
	if q.createsLeaves() {
		setting = legacyFamily + "max-queues"
	}
	return int(numberOr(q.get(setting), numberOr(defaultOf(setting, OnParents), 0))), setting
}

// configuredAncestor is the queue itself, unless YARN made it.
func (q *TreeQueue) configuredAncestor() *TreeQueue {
	for q.origin != nil {
		q = q.Parent
	}
	return q
}

// ruleMayCreate reports whether YARN lets a rule name a path that is not there. It looks no further at the parent's limits.
func (t *Tree) ruleMayCreate(path string) bool {
	parent, _ := SplitPath(path)
	if above := t.Queue(parent); above != nil {
		return above.CreatesChildren()
	}
	grandparent, _ := SplitPath(parent)
	return t.Has(grandparent) && t.Queue(grandparent).createsFlexibly()
}

// newChild returns the queue that YARN would make below this one. It is not in the tree until it is attached.
func (q *TreeQueue) newChild(name string, leaf bool) *TreeQueue {
	child := &TreeQueue{tree: q.tree, Path: q.Path + "." + name, Parent: q, Settings: map[string]string{}}
	child.origin = &origin{way: q.Creation(), name: name, keys: map[string]string{}}
	own := KeyOf(child.Path, "")
	if q.createsLeaves() {
		child.takeKeys(own)
		child.takeKeys(KeyOf(q.Path, legacyTemplate))
	} else {
		maps.Copy(child.Settings, q.flexibleDefaults(leaf))
		for _, prefix := range q.templatesFor(leaf) {
			child.takeKeys(prefix)
		}
		child.takeKeys(own)
	}
	child.inherit()
	return child
}

// takeKeys gives a dynamic queue the settings under a prefix, in place of those that it has.
func (q *TreeQueue) takeKeys(prefix string) {
	t, sorted := q.tree, q.tree.sortedKeys()
	first, _ := slices.BinarySearch(sorted, prefix)
	for _, key := range sorted[first:] {
		setting, within := strings.CutPrefix(key, prefix)
		if !within {
			return
		}
		if t.Keys[key] != "" && setting != ChildrenSetting {
			q.Settings[setting], q.origin.keys[setting] = t.Keys[key], key
		}
	}
}

// pathOfSource is where a spec has the key that gave a dynamic queue a setting.
func (q *TreeQueue) pathOfSource(setting string) string {
	key := q.origin.keys[setting]
	switch owner, rest := q.tree.Owner(key); {
	case key == "":
		return PathOfQueue(q.configuredAncestor().Path)
	case owner != nil && owner.origin == nil:
		return owner.PathOf(rest)
	}
	return PathOfProperty("", key)
}

// flexibleDefaults are the settings that a flexible child has unless a template says otherwise.
func (q *TreeQueue) flexibleDefaults(leaf bool) map[string]string {
	defaults := map[string]string{flexibleFamily + "enabled": "true"}
	if leaf {
		defaults = map[string]string{UserFactorSetting: "-1", MasterShareSetting: "1"}
	}
	for _, partition := range q.AllPartitions() {
		defaults[PartitionSetting(partition, CapacitySetting)] = "1w"
	}
	return defaults
}

// templatesFor follows AutoCreatedQueueTemplate. It lists the prefixes that a flexible child takes settings from, weakest
// first: a template for its own sort beats a common one, and then fewer wildcards beat more.
func (q *TreeQueue) templatesFor(leaf bool) (prefixes []string) {
	parts := strings.Split(q.Path, ".")
	paths := []string{q.Path}
	for wildcards := 1; wildcards <= min(len(parts)-1, q.allowedDepth()); wildcards++ {
		parts[len(parts)-wildcards] = Wildcard
		paths = append(paths, strings.Join(parts, "."))
	}
	ownSort := parentTemplate
	if leaf {
		ownSort = leafTemplate
	}
	for _, template := range []string{commonTemplate, ownSort} {
		for _, path := range slices.Backward(paths) {
			prefixes = append(prefixes, KeyOf(path, template))
		}
	}
	return prefixes
}

// unfund takes away a legacy leaf's share, and leaves its maximum.
func (q *TreeQueue) unfund() {
	delete(q.Settings, CapacitySetting)
	q.inherit()
}

// Attach adds a queue that a job would make, and its new parents, so that they count in their siblings' shares.
// It changes the tree, so it is for one that nothing else uses.
func (t *Tree) Attach(q *TreeQueue) {
	if t.Has(q.Path) {
		return
	}
	t.Attach(q.Parent)
	q.Parent.Children = append(q.Parent.Children, q)
	t.Queues, t.byPath[q.Path], t.byName = append(t.Queues, q), q, sync.OnceValue(t.indexByName)
}

// AttachDynamic adds those of a cluster's dynamic queues that the tree's own queues would keep. Parents come first.
func (t *Tree) AttachDynamic(made []DynamicQueue) {
	for _, dynamic := range made {
		// Before Hadoop 3.4 a name can have dots in it, so the parent is not always the path less its last part.
		parent, _ := t.nearest(KeyOf(dynamic.Path, StateSetting))
		if parent != nil && parent.Path != dynamic.Path && parent.MadeBy() == LegacyCreation {
			parent = parent.Parent
		}
		if parent == nil || parent.Path == dynamic.Path || !parent.CreatesChildren() {
			continue
		}
		q := parent.newChild(dynamic.Path[len(parent.Path)+1:], dynamic.Leaf)
		if dynamic.Unfunded && parent.createsLeaves() {
			q.unfund()
		}
		t.Attach(q)
	}
}

// CreatesQueues reports whether any queue makes others.
func (t *Tree) CreatesQueues() bool {
	return slices.ContainsFunc(t.Queues, (*TreeQueue).CreatesChildren)
}
