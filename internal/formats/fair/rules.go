package fair

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/formats/hadoopconf"
	"github.com/clusterdeck/clusterdeck/internal/formats/tree"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// The Fair Scheduler's placement rules. nestedUserQueue is read as user, with a parent rule.
const (
	bySpecified      = "specified"
	byUser           = "user"
	byPrimaryGroup   = "primaryGroup"
	bySecondaryGroup = "secondaryGroupExistingQueue"
	byDefault        = "default"
	byRejecting      = "reject"
	byNestedUser     = "nestedUserQueue"
)

const mostRules = 100

var (
	unknownRule = problem.Define("fairUnknownRule", "The Fair Scheduler has no placement rule \"{name}\".", "Fair Scheduler 没有名为“{name}”的放置规则。")
	badNesting  = problem.Define("fairBadNestedRule",
		"The rule {name} is not nested as the Fair Scheduler needs. nestedUserQueue must hold one other rule, and only it, user and the group rules may.",
		"规则 {name} 的嵌套方式不符合 Fair Scheduler 的要求。nestedUserQueue 必须包含另一条规则，且只有它、user 和用户组规则可以包含规则。")
	tooManyRules = problem.Define("fairTooManyRules", "A placement policy may have at most {limit} rules.", "放置策略最多只能有 {limit} 条规则。")
)

// rule is one step of a queuePlacementPolicy.
type rule struct {
	name   string
	create bool
	queue  string // the path that a default rule names
	parent *rule  // finds the queue beneath which this one looks
	line   int
}

func readRules(policy hadoopconf.Element) (rules []rule, err error) {
	for _, e := range rulesIn(policy) {
		r, err := readRule(e)
		if err != nil {
			return nil, err
		}
		if len(rules) == mostRules {
			return nil, tree.Refuse(e.Line, tooManyRules, "limit", mostRules)
		}
		rules = append(rules, r)
	}
	return rules, nil
}

func rulesIn(e hadoopconf.Element) []hadoopconf.Element {
	return slices.DeleteFunc(slices.Clone(e.Children), func(child hadoopconf.Element) bool { return !strings.EqualFold(child.Name, "rule") })
}

func readRule(e hadoopconf.Element) (rule, error) {
	create, nested := e.Attributes["create"], rulesIn(e)
	r := rule{name: e.Attributes["name"], create: create == "" || strings.EqualFold(create, "true"), line: e.Line}
	misnested := tree.Refuse(e.Line, badNesting, "name", r.name)
	switch r.name {
	case bySpecified, byRejecting, byDefault:
		if len(nested) > 0 {
			return r, misnested
		}
	case byNestedUser:
		if len(nested) == 0 {
			return r, misnested
		}
		r.name = byUser
	case bySecondaryGroup:
		r.create = false
	case byUser, byPrimaryGroup:
	default:
		return r, tree.Refuse(e.Line, unknownRule, "name", r.name)
	}
	if r.name == byDefault {
		return r, r.readQueue(cmp.Or(e.Attributes["queue"], defaultQueue))
	}
	if len(nested) == 0 {
		return r, nil
	}
	parent, err := readRule(nested[len(nested)-1])
	if err == nil && (parent.parent != nil || parent.name == byRejecting || parent.name == r.name) {
		return r, misnested
	}
	r.parent = &parent
	return r, err
}

func (r *rule) readQueue(path string) error {
	if !capacity.InSubtree(path, capacity.Root) {
		path = capacity.Root + "." + path
	}
	for name := range strings.SplitSeq(path, ".") {
		if err := checkName(name, r.line); err != nil {
			return err
		}
	}
	r.queue = path
	return checkSize(path, r.line)
}

func (c *converter) convertPlacement() {
	if c.rules == nil {
		c.rules = c.rulesOfSite()
	}
	for _, r := range c.rules {
		c.declareDefault(r, false)
		if r.parent != nil {
			c.declareDefault(*r.parent, true)
		}
	}
	if c.release.Has(capacity.JSONRules) {
		c.writeJSONRules()
	} else {
		c.writeMappings()
	}
}

// rulesOfSite returns the rules of a file that has no policy, as Hadoop's QueuePlacementPolicy.fromConfiguration makes them.
func (c *converter) rulesOfSite() []rule {
	site := c.Placement
	if site == nil {
		site = &SitePlacement{UserQueues: true, UndeclaredQueues: true}
		c.lose(noPolicy, c.root.line, "")
	}
	rules := []rule{{name: bySpecified, create: site.UndeclaredQueues}}
	if site.UserQueues {
		rules = append(rules, rule{name: byUser, create: site.UndeclaredQueues})
	}
	if !site.UserQueues || !site.UndeclaredQueues {
		rules = append(rules, rule{name: byDefault, create: true, queue: defaultQueue})
	}
	return rules
}

// declareDefault adds the queue of a default rule, which the Fair Scheduler would create for the first job.
func (c *converter) declareDefault(r rule, isParent bool) {
	if r.name != byDefault || !r.create || c.byPath[r.queue] != nil {
		return
	}
	q := c.root
	for _, name := range strings.Split(r.queue, ".")[1:] {
		if !q.isParent {
			return // Nothing can be created beneath a leaf.
		}
		isNew := c.byPath[q.path+"."+name] == nil
		q = c.declare(q, name, r.line)
		q.isParent = q.isParent || isNew
	}
	q.isParent = isParent
}

// parentsOf lists the declared queues beneath which a rule may look.
func (c *converter) parentsOf(r rule) []*queue {
	candidates := c.root.children
	switch {
	case r.parent == nil:
		return []*queue{c.root}
	case r.parent.name == byDefault:
		candidates = []*queue{c.byPath[r.parent.queue]}
	case r.parent.name == bySpecified:
		candidates = c.queues
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(q *queue) bool { return q == nil || !q.isParent })
}
