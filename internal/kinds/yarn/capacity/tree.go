package capacity

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
)

const (
	mostExpansions = 20 // as in Hadoop's Configuration
	usualSettings  = 6  // of one queue, for sizing maps
)

var variable = regexp.MustCompile(`\$\{[^}$ ]+\}`)

// Tree is a set of keys as the Capacity Scheduler reads them. All rules work on it rather than on a
// Spec, so that they hold wherever in the spec a key was written. Goroutines may share one.
type Tree struct {
	Keys   map[string]string // by full name
	Queues []*TreeQueue      // parents first
	byPath map[string]*TreeQueue
	rest   map[string]string // the keys of no queue

	// These are worked out when first needed.
	byName     func() map[string][]*TreeQueue
	referredTo func() map[string]bool // each ${variable} that a value names
	sortedKeys func() []string
	labelUsers func() map[string][]string

	// uncorrected is set for a running scheduler's tree, until a setting turns out to differ from the keys that it began with.
	uncorrected bool
}

// NewTree reads keys, by full name. The tree keeps the map, which must not change afterwards.
func NewTree(keys map[string]string) *Tree {
	t := &Tree{Keys: keys, byPath: make(map[string]*TreeQueue, len(keys)/usualSettings), rest: map[string]string{}}
	t.byName, t.labelUsers = sync.OnceValue(t.indexByName), sync.OnceValue(t.findLabelUsers)
	t.referredTo = sync.OnceValue(func() map[string]bool { return variablesIn(maps.All(keys)) })
	t.sortedKeys = sync.OnceValue(func() []string { return lists.SortedKeys(keys) })
	t.grow(nil, Root, 1)
	for key, value := range keys {
		if q, setting := t.Owner(key); q != nil {
			q.Settings[setting] = value
		} else {
			t.rest[key] = value
		}
	}
	for _, q := range t.Queues {
		q.inherit()
	}
	return t
}

func (t *Tree) grow(parent *TreeQueue, path string, depth int) {
	q := &TreeQueue{tree: t, Path: path, Parent: parent, Settings: map[string]string{}}
	t.Queues, t.byPath[path] = append(t.Queues, q), q
	if parent != nil {
		parent.Children = append(parent.Children, q)
	}
	if utf8.RuneCountInString(path) > MaxPathLength {
		return // No spec may hold it, and each child would repeat it.
	}
	for _, name := range splitList(t.Keys[KeyOf(path, ChildrenSetting)]) {
		if depth > MaxDepth || len(t.Queues) > MaxQueues {
			return
		}
		if child := path + "." + name; !strings.ContainsAny(name, ".{") && t.byPath[child] == nil {
			t.grow(q, child, depth+1)
		}
	}
}

// Root returns the top queue, which every tree has.
func (t *Tree) Root() *TreeQueue { return t.Queues[0] }

// Queue returns the queue at a full path, or nil.
func (t *Tree) Queue(path string) *TreeQueue { return t.byPath[path] }

// Has reports whether there is a queue at a full path.
func (t *Tree) Has(path string) bool { return t.byPath[path] != nil }

// Owner returns the queue that a key configures, or nil.
func (t *Tree) Owner(key string) (*TreeQueue, string) {
	q, setting := t.nearest(key)
	if q == nil || isStray(setting) {
		return nil, ""
	}
	return q, setting
}

// nearest returns the deepest queue whose path starts the key, and the rest of the key.
func (t *Tree) nearest(key string) (deepest *TreeQueue, rest string) {
	name, ok := strings.CutPrefix(key, KeyPrefix)
	// Most settings have no dot, and their queue is found at once.
	if path, setting := SplitPath(name); ok {
		if q := t.byPath[path]; q != nil {
			return q, setting
		}
	}
	for end := 0; ok; end++ {
		dot := strings.IndexByte(name[end:], '.')
		if dot < 0 {
			break
		}
		end += dot
		q := t.byPath[name[:end]]
		if q == nil {
			break
		}
		deepest, rest = q, name[end+1:]
	}
	return deepest, rest
}

// isStray reports whether what follows a queue's path is a setting of a sub-queue that is not there.
func isStray(rest string) bool {
	first, tail, dotted := strings.Cut(rest, ".")
	if !dotted || slices.Contains(settingFamilies, first) {
		return false
	}
	return slices.ContainsFunc(strings.Split(tail, "."), func(part string) bool {
		return slices.Contains(commonSettings, part) || slices.Contains(settingFamilies, part)
	})
}

// expand fills in the ${variables} that name other keys. The rest, secrets among them, only the ResourceManager can know.
func (t *Tree) expand(value string) string {
	for i := 0; i < mostExpansions && unresolved(value) && len(value) <= longestShare; i++ {
		for _, reference := range variable.FindAllString(value, -1) {
			name := reference[2 : len(reference)-1]
			if found, ok := t.Keys[name]; ok && !Sensitive(name) {
				value = strings.Replace(value, reference, found, 1)
				break
			}
		}
	}
	return value
}

func unresolved(value string) bool { return strings.Contains(value, "${") }

// Global returns a setting of the whole scheduler.
func (t *Tree) Global(setting string) string {
	return strings.TrimSpace(t.expand(t.Keys[KeyPrefix+setting]))
}

const legacyModeSetting = "legacy-queue-mode.enabled"

// legacy reports whether siblings must share one capacity mode, and percentages add up.
func (t *Tree) legacy() bool {
	return !strings.EqualFold(t.Global(legacyModeSetting), "false")
}

// LabelUsers lists the queues that mention each label. The result is shared: do not change it.
func (t *Tree) LabelUsers() map[string][]string { return t.labelUsers() }

func (t *Tree) findLabelUsers() map[string][]string {
	users := map[string][]string{}
	for _, q := range t.Queues {
		for _, label := range q.namedLabels() {
			users[label] = append(users[label], q.Path)
		}
	}
	return users
}

// PathOf is where in a spec a key stands.
func (t *Tree) PathOf(key string) string {
	if q, setting := t.Owner(key); q != nil {
		return q.PathOf(setting)
	}
	return PathOfProperty("", key)
}

// TooLarge reports whether the keys go beyond MaxQueues or MaxDepth.
func (t *Tree) TooLarge() bool {
	return len(t.Queues) > MaxQueues || slices.ContainsFunc(t.Queues, func(q *TreeQueue) bool { return strings.Count(q.Path, ".") >= MaxDepth })
}
