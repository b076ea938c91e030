package capacity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

var (
	mappingUnderLeaf = problem.Define("queueMappingUnderLeaf",
		"The rule \"{mapping}\" sends jobs beneath {queue}, which is a leaf. Give it sub-queues, or let it create them.",
		"规则“{mapping}”将作业放入叶子队列 {queue} 之下。请为其添加子队列，或允许其自动创建子队列。")
	mappingToNowhere = problem.Define("queueMappingTarget",
		"The rule \"{mapping}\" must name exactly one leaf queue that is not reservable, or one that its parent may create.", "规则“{mapping}”必须指向唯一的非 reservable 叶子队列，或其父队列可以自动创建的队列。")
	ruleIncomplete = problem.Define("placementRuleIncomplete", "Placement rule {number} needs {field}.", "放置规则 {number} 缺少 {field}。")
	ruleAnyGroup   = problem.Define("placementRuleAnyGroup",
		"Placement rule {number} looks for the group *, which YARN refuses. For everyone, look for the user *.", "放置规则 {number} 匹配用户组 *，YARN 不允许这样写。如需匹配所有人，请匹配用户 *。")
	ruleLiteralStar = problem.Define("placementRuleLiteralStar",
		"In the rule \"{mapping}\", * is only a name, so the rule fits no job. For everyone, write {everyone}.", "在规则“{mapping}”中，* 只是普通名称，因此不会匹配任何作业。如需匹配全部，请写 {everyone}。")
	ruleFieldUnused = problem.Define("placementRuleFieldUnused",
		"The policy {policy} of placement rule {number} does not use {field}, so YARN ignores it.", "放置规则 {number} 的策略 {policy} 不使用 {field}，YARN 会忽略它。")
	ruleImpossible = problem.Define("placementRuleImpossible",
		"The rule \"{mapping}\" can place no job: no leaf queue fits {target}, and none may be created there.", "规则“{mapping}”无法放置任何作业：没有与 {target} 匹配的叶子队列，该位置也不允许创建。")
	ruleUnreached = problem.Define("placementRuleUnreached",
		"No job reaches the rule \"{mapping}\", because \"{earlier}\" comes first and decides for all of them. Move it up, or delete it.",
		"规则“{mapping}”永远不会生效，因为它适用的作业都会先被排在前面的“{earlier}”处理。请将其上移或删除。")
	ruleNeedsOverride = problem.Define("placementRuleNeedsOverride",
		"The rule \"{mapping}\" uses the queue that a job names, but such a job passes by all rules unless queue-mappings-override.enable is true.",
		"规则“{mapping}”使用作业指定的队列，但除非 queue-mappings-override.enable 为 true，否则这类作业不会经过任何规则。")
	rulesUnread = problem.Define("placementRulesUnread",
		"YARN does not read {setting} while mapping-rule-format is {format}. It is kept, and has no effect.", "mapping-rule-format 为 {format} 时，YARN 不会读取 {setting}。它会被保留，但不起作用。")
	ruleNotAMapping = problem.Define("placementRuleNotAMapping",
		"The rule \"{mapping}\" cannot be written as a queue mapping. Set mapping-rule-format to json, or remove that key.",
		"规则“{mapping}”无法写成队列映射。请将 mapping-rule-format 设为 json，或删除该配置项。")
)

// checkTypedRules finds where the typed rules and the properties beside them disagree.
func (f *Findings) checkTypedRules(spec Spec) {
	if len(spec.PlacementRules) == 0 {
		return
	}
	if key := spec.rulesKey(); spec.Properties[key] != "" {
		f.Fail(setTwice, PathOfProperty("", key), "key", key)
	}
	for i, rule := range spec.PlacementRules {
		if strings.ContainsFunc(rule.String(), isUnwritable) {
			f.Fail(badValue, PathOfRule(i), "key", spec.rulesKey())
		}
		if spec.Properties[ruleFormatKey] == FormatMappings && needsJSON(rule) {
			f.Fail(ruleNotAMapping, PathOfRule(i), "mapping", rule.String())
		}
	}
}

// checkPlacement follows the newest release. CheckAgainstRelease adds what older ones refuse.
func (f *Findings) checkPlacement(t *Tree) {
	p := t.Placement()
	ofOtherFormat := []string{jsonRulesKey}
	if p.Format == FormatJSON {
		ofOtherFormat = []string{mappingsKey, nameMappingsKey}
	}
	for _, key := range ofOtherFormat {
		if unread := readRules(key, t.Keys[key]); unread.rules != nil || unread.refused != nil {
			f.Warn(rulesUnread, PathOfProperty("", key), "setting", strings.TrimPrefix(key, KeyPrefix), "format", p.Format)
		}
	}
	f.checkRules(t, p)
	if p.Format == FormatMappings {
		f.checkRules(t, t.nameMappings())
	}
}

// nameMappings are the rules by a job's name that follow queue-mappings.
func (t *Tree) nameMappings() Placement {
	text := readRules(nameMappingsKey, t.expand(t.Keys[nameMappingsKey]))
	return Placement{Rules: text.rules, refused: text.refused, Format: FormatMappings, key: nameMappingsKey}
}

func (f *Findings) checkRules(t *Tree, p Placement) {
	at := PathOfProperty("", p.key)
	for _, r := range p.ignored {
		f.Warn(r.message, at, r.args...)
	}
	if p.refused != nil && !unresolved(t.expand(t.Keys[p.key])) {
		if p.Format == FormatJSON || !f.checkSeparators(at, t.Keys[p.key]) {
			for _, r := range p.refused {
				f.Fail(r.message, at, r.args...)
			}
		}
		return
	}
	deciding := map[string]PlacementRule{} // by subject, the first rule that leaves nothing to later ones
	everyone := PlacementRule{Type: ByUser, Matches: Wildcard}.subject()
	for i, rule := range p.Rules {
		if unresolved(rule.String()) || !f.checkRule(t, p, i) {
			continue
		}
		earlier := cmp.Or(deciding[everyone], deciding[rule.subject()])
		switch {
		case earlier.Type != "":
			f.Warn(ruleUnreached, p.PathOf(i), "mapping", p.text(rule), "earlier", p.text(earlier))
		case t.alwaysDecides(rule):
			deciding[rule.subject()] = rule
		}
	}
}

// checkRule reports whether the rule is sound.
func (f *Findings) checkRule(t *Tree, p Placement, index int) bool {
	rule, at, number := p.Rules[index], p.PathOf(index), index+1
	text, target := p.text(rule), rule.Target()
	switch {
	case rule.missingField() != "":
		f.Fail(ruleIncomplete, at, "number", number, "field", rule.missingField())
		return false
	case rule.Type != ByApplication && f.checkSeparators(at, text):
		return false
	case rule.Type == ByGroup && rule.Matches == Wildcard && !rule.literal:
		f.Fail(ruleAnyGroup, at, "number", number)
		return false
	case rule.literal:
		f.Warn(ruleLiteralStar, at, "mapping", text, "everyone", "u:"+userPart)
		return false
	case rule.Type == ByApplication && rule.Matches == Wildcard:
		f.Warn(ruleLiteralStar, at, "mapping", text, "everyone", applicationPart)
	}
	if field := rule.unusedField(); field != "" {
		f.Warn(ruleFieldUnused, at, "number", number, "field", field, "policy", rule.Policy)
	}
	if refusal, refused := t.refusalOf(target); refused {
		f.Fail(refusal.message, at, append(refusal.args, "mapping", text)...)
		return false
	}
	switch {
	case strings.Contains(target, specifiedPart) && !p.Override:
		f.Warn(ruleNeedsOverride, at, "mapping", text)
	case rule.Policy == PolicySetDefault && !t.mayPlaceIn(rule.Value, false):
		f.Warn(ruleImpossible, at, "mapping", text, "target", rule.Value)
	case target == defaultPart && !t.hasDefaultQueue(p.Rules[:index]):
		f.Warn(ruleImpossible, at, "mapping", text, "target", defaultQueuePath)
	case target != "" && !t.mayPlaceIn(target, true):
		f.Warn(ruleImpossible, at, "mapping", text, "target", target)
	}
	return true
}

const defaultQueuePath = Root + ".default"

func (t *Tree) hasDefaultQueue(earlier []PlacementRule) bool {
	return t.isLeaf(defaultQueuePath) || slices.ContainsFunc(earlier, func(r PlacementRule) bool { return r.Policy == PolicySetDefault })
}

func (t *Tree) isLeaf(path string) bool { return t.Has(path) && t.Queue(path).IsLeaf() }

func (r PlacementRule) missingField() string {
	switch {
	case r.Type == "":
		return "type"
	case r.Matches == "":
		return "matches"
	case r.Policy == "":
		return "policy"
	case r.Policy == PolicyCustom && r.CustomPlacement == "":
		return "customPlacement"
	case r.Policy == PolicySetDefault && r.Value == "":
		return "value"
	}
	return ""
}

func (r PlacementRule) unusedField() string {
	switch {
	case r.ParentQueue != "" && !r.policyTarget().underParent:
		return "parentQueue"
	case r.CustomPlacement != "" && r.Policy != PolicyCustom:
		return "customPlacement"
	case r.Value != "" && r.Policy != PolicySetDefault:
		return "value"
	}
	return ""
}

// refusalOf follows MappingRuleValidationContextImpl, which judges a target up to its first placeholder.
func (t *Tree) refusalOf(target string) (refusal remark, refused bool) {
	parts := strings.Split(target, ".")
	fixed := parts
	if at := slices.IndexFunc(parts, isPlaceholder); at >= 0 {
		fixed = parts[:at]
	}
	if target == "" || len(fixed) == 0 {
		return remark{}, false
	}
	path, found := t.fromRoot(strings.Join(fixed, "."))
	parent, _ := SplitPath(path)
	switch q := t.Queue(path); {
	case !found, slices.Contains(fixed, ""):
		refused = true
	case len(fixed) == len(parts) && q != nil && q.enabled(reservableSetting):
		refused = true // To YARN it is the parent of its reservations.
	case len(fixed) == len(parts):
		refused = !t.isLeaf(path) && (q != nil || !t.ruleMayCreate(path))
	case t.isLeaf(path):
		return remarkOf(mappingUnderLeaf, "queue", path), true
	default:
		refused = q == nil && (!t.Has(parent) || !t.Queue(parent).CreatesChildren())
	}
	return remarkOf(mappingToNowhere), refused
}

// mayPlaceIn reports whether some job could end in a target that YARN accepts.
func (t *Tree) mayPlaceIn(target string, create bool) bool {
	first, _, _ := strings.Cut(target, ".")
	if isPlaceholder(first) || strings.Contains(target, specifiedPart) || strings.Contains(target, defaultPart) {
		return true // These may stand for a queue anywhere, or for several parts.
	}
	path, found := t.fromRoot(target)
	return found && t.Root().leadsToLeaf(strings.Split(path, ".")[1:], create)
}

func (q *TreeQueue) leadsToLeaf(parts []string, create bool) bool {
	if len(parts) == 0 {
		return q.IsLeaf()
	}
	if !isPlaceholder(parts[0]) {
		if child := q.tree.Queue(q.Path + "." + parts[0]); child != nil {
			return child.leadsToLeaf(parts[1:], create)
		}
	} else if slices.ContainsFunc(q.Children, func(child *TreeQueue) bool { return child.leadsToLeaf(parts[1:], create) }) {
		return true
	}
	return create && len(parts) <= min(q.creationDepth(), ruleDepth)
}

// alwaysDecides reports whether no job that the rule fits goes on to the next.
func (t *Tree) alwaysDecides(rule PlacementRule) bool {
	switch {
	case rule.Policy == PolicySetDefault:
		return false
	case rule.Policy == PolicyReject, rule.fallback() != FallbackSkip:
		return true
	case rule.Target() == defaultPart:
		return t.isLeaf(defaultQueuePath)
	}
	path, found := t.fromRoot(rule.Target())
	parent, leaf := SplitPath(path)
	isCertain := !hasPlaceholder(parent) && (leaf == userPart || !isPlaceholder(leaf))
	return found && isCertain && (t.isLeaf(path) || (rule.mayCreate() && t.ruleMayCreate(path)))
}

// RuleProblems picks out of a spec's problems those that are about its placement rules.
func RuleProblems(problems []problem.Problem) []problem.Problem {
	paths := []string{PathOfRules}
	for _, key := range []string{mappingsKey, jsonRulesKey, ruleFormatKey, nameMappingsKey} {
		paths = append(paths, PathOfProperty("", key))
	}
	return slices.DeleteFunc(slices.Clone(problems), func(p problem.Problem) bool { return !resource.WithinAny(p.Path, paths) })
}
