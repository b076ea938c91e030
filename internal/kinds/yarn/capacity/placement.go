package capacity

import "strings"

// Placement is a tree's placement rules, in the order in which YARN tries them.
type Placement struct {
	Rules []PlacementRule
	// Format is FormatMappings or FormatJSON.
	Format string
	// Override is whether the rules also apply to a job that names its queue.
	Override bool
	// File is set if the rules are in a file on the ResourceManager's host, and so cannot be read.
	File string

	key              string
	typed            bool
	refused, ignored []remark
}

// Placement reads the rules, in whichever format the keys ask for.
func (t *Tree) Placement() Placement {
	p := Placement{Format: FormatMappings, Override: strings.EqualFold(t.Global(OverrideSetting), "true"), key: rulesKeyIn(t.Keys)}
	if p.key == jsonRulesKey {
		p.Format = FormatJSON
		if t.Keys[p.key] == "" {
			p.File = t.Global(RuleFileSetting)
		}
	}
	text := readRules(p.key, t.expand(t.Keys[p.key]))
	p.Rules, p.refused, p.ignored = text.rules, text.refused, text.ignored
	_, p.typed = typedRules(p.key, t.Keys[p.key])
	return p
}

// PathOf is where in a spec the rule with this index stands.
func (p Placement) PathOf(index int) string {
	if p.typed {
		return PathOfRule(index)
	}
	return PathOfProperty("", p.key)
}

// text is a rule as the cluster's own files would show it, or as near as fits in a message.
func (p Placement) text(rule PlacementRule) string {
	if p.key == mappingsKey {
		return rule.mapping()
	}
	return rule.String()
}

// Find returns the queue that a job or a rule means by a full path, or by a short name that just one queue has.
func (t *Tree) Find(name string) *TreeQueue {
	if q := t.Queue(name); q != nil {
		return q
	}
	if named := t.named(name); len(named) == 1 {
		return named[0]
	}
	return nil
}

// named returns the queues that have this short name.
func (t *Tree) named(name string) []*TreeQueue { return t.byName()[name] }

func (t *Tree) indexByName() map[string][]*TreeQueue {
	byName := map[string][]*TreeQueue{}
	for _, q := range t.Queues {
		byName[q.Name()] = append(byName[q.Name()], q)
	}
	return byName
}

// fromRoot gives a target its full path, if its first part is a queue. The rest need not be there.
func (t *Tree) fromRoot(target string) (path string, found bool) {
	first, _, _ := strings.Cut(target, ".")
	start := t.Find(first)
	if start == nil {
		return "", false
	}
	return start.Path + target[len(first):], true
}

// targetFor spells a target as a release looks it up. Before 3.4 that is a whole path or a short name, and before 3.3 only the latter.
func (t *Tree) targetFor(target string, r Release) string {
	path, found := t.fromRoot(target)
	if !found || r.Has(JSONRules) {
		return target
	}
	parent, leaf := SplitPath(path)
	written, _ := SplitPath(target)
	switch {
	case written == "":
		return target
	case !t.Has(parent) || t.Queue(parent).createsLeaves():
		if r.Has(JobsGivePaths) && t.Find(written) != nil {
			return target
		}
		return r.NameForJobs(parent) + "." + leaf
	case t.Has(path):
		return r.NameForJobs(path)
	}
	return target
}
