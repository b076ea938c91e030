package capacity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// The rules between one setting and another.

var (
	lifetimeBeyondLimit = problem.Define("lifetimeAboveMaximum",
		"The default application lifetime of {queue} is above its maximum.", "{queue} 的默认作业存活时间超过了其上限。")
	weightBeyondLimit = problem.Define("userWeightOutOfRange",
		"In {queue}, the weight of {user} is {value}. It must be from 0 to {limit}, which is 100 divided by minimum-user-limit-percent.",
		"在 {queue} 中，{user} 的权重为 {value}，但必须在 0 到 {limit}（即 100 除以 minimum-user-limit-percent）之间。")
	policyWithoutClass = problem.Define("nodePolicyNeedsClass",
		"The policy {policy} for sorting nodes has no class. Set {key}.", "节点排序策略 {policy} 未配置类。请设置 {key}。")
	reservableParent = problem.Define("reservableParent",
		"{queue} has or creates sub-queues, but only a leaf can be reservable.", "{queue} 有子队列或会自动创建子队列，但只有叶子队列可以设为 reservable。")
	badRuleSort = problem.Define("badPlacementRuleSort",
		"{key} is \"{value}\". List user-group, app-name or Java classes, each once, and with no spaces.",
		"{key} 的值为“{value}”。请列出 user-group、app-name 或 Java 类名，每项只能出现一次，且不能含空格。")
)

func (f *Findings) checkLimits(q *TreeQueue) {
	if usual := numberOr(q.get(usualLifeSetting), noLimit); usual > 0 {
		if longest := q.longestLife(); longest > 0 && usual > longest {
			f.Fail(lifetimeBeyondLimit, q.PathOf(usualLifeSetting), "queue", q.Path)
		}
	}
	if q.IsLeaf() {
		f.checkUserWeights(q)
	} else if q.enabled(reservableSetting) {
		f.Fail(reservableParent, q.PathOf(reservableSetting), "queue", q.Path)
	}
	f.checkNodePolicy(q)
}

// longestLife passes over a negative maximum, which inherits as an unset one does.
func (q *TreeQueue) longestLife() float64 {
	for above := range q.Lineage {
		if longest := numberOr(above.get(longestLifeSetting), noLimit); longest >= 0 {
			return longest
		}
	}
	return noLimit
}

// checkUserWeights follows UserWeights.validateForLeafQueue, in its 32-bit floats.
func (f *Findings) checkUserWeights(leaf *TreeQueue) {
	weight := settingsByName[userWeightSetting][0]
	start, _ := weight.aroundBraces()
	isWeight := func(setting string) bool { return strings.HasPrefix(setting, start) && weight.chosenIn(setting) != "" }
	var judged []string
	for above := range leaf.Lineage {
		for _, setting := range above.settingsWhere(isWeight) {
			value, isNumber := parseNumber(above.get(setting))
			userShare := leaf.ownOrGlobal(UserShareSetting)
			if !isNumber || unresolved(userShare) || slices.Contains(judged, setting) {
				continue
			}
			judged = append(judged, setting)
			limit := whole / float32(min(whole, numberOrDefault(userShare, UserShareSetting)))
			if value < 0 || float32(value) > limit {
				f.Fail(weightBeyondLimit, above.PathOf(setting),
					"queue", leaf.Path, "user", weight.chosenIn(setting), "value", above.get(setting), "limit", FormatNumber(float64(limit), 2))
			}
		}
	}
}

// checkNodePolicy holds even while multi-node placement is off. Root answers for the scheduler's own choice.
func (f *Findings) checkNodePolicy(q *TreeQueue) {
	check := func(written, at string) {
		policy := cmp.Or(strings.TrimSpace(written), written) // A blank name is not an unset one.
		class := nodePolicySetting + "." + policy + ".class"
		if policy != "" && !unresolved(policy) && q.tree.Global(class) == "" {
			f.Fail(policyWithoutClass, at, "policy", policy, "key", KeyPrefix+class)
		}
	}
	if own := q.raw(nodePolicySetting); own != "" {
		check(own, q.PathOf(nodePolicySetting))
	}
	if q.Parent == nil {
		check(q.tree.expand(q.tree.Keys[KeyPrefix+nodePolicySetting]), PathOfProperty("", KeyPrefix+nodePolicySetting))
	}
}

func (f *Findings) checkRuleSorts(t *Tree) {
	value := t.expand(t.Keys[ruleSortsKey])
	sorts := strings.FieldsFunc(value, func(r rune) bool { return r == ',' })
	for i, sort := range sorts {
		isKnown := sort == "user-group" || sort == "app-name" || className.MatchString(sort)
		if (!isKnown || slices.Contains(sorts[:i], sort)) && !unresolved(value) {
			f.Fail(badRuleSort, PathOfProperty("", ruleSortsKey), "key", ruleSortsKey, "value", value)
			return
		}
	}
}
