package fair

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
)

const (
	// Shares and ceilings are written with three decimals.
	steps = 1000
	// leastOfEqualShare is what a queue keeps, of an equal share, when its siblings' minimums take everything.
	// With no guarantee at all, the Capacity Scheduler would run only one of each user's jobs at a time.
	leastOfEqualShare = 0.05
	heaviestWeight    = 10_000
	slack             = 1e-9
)

// allotment is a queue's guarantee and ceiling, as parts of the cluster's memory.
type allotment struct {
	share, ceiling float64
	// ceilings has the part of each other type that percentages leave it.
	ceilings map[string]float64
	// underSize is set if it, or a queue above it, has a ceiling that is a size.
	underSize bool
	// sizes has the smallest such size of each type.
	sizes map[string]float64
}

// atMost holds a size to those above it, which changes no queue's real ceiling. The Capacity Scheduler refuses a larger one.
func (a allotment) atMost(kind string, size float64) float64 {
	if above, limited := a.sizes[kind]; limited {
		return min(size, above)
	}
	return size
}

var wholeCluster = allotment{share: 1, ceiling: 1}

// claim is what one queue asks of its parent's share, in parts of that.
type claim struct{ weight, least, most float64 }

// ceilingOf puts a ceiling of root, which the Capacity Scheduler does not take, on the queues beneath it.
func (c *converter) ceilingOf(q *queue) *amounts {
	if q.parent == c.root {
		return cmp.Or(q.ceiling, c.defaults.ceiling, c.root.ceiling)
	}
	return cmp.Or(q.ceiling, c.defaults.ceiling)
}

// divide writes the shares and ceilings beneath a queue.
func (c *converter) divide(parent *queue, allotted allotment) {
	parent.allotted = allotted
	if parent == c.root && parent.ceiling != nil {
		c.lose(rootCeiling, parent.line, "")
	}
	if len(parent.children) == 0 {
		return
	}
	var parts []float64
	if c.release.Has(capacity.Weights) {
		parts = c.writeWeights(parent)
	} else {
		parts = c.writePercentages(parent)
	}
	for i, q := range parent.children {
		own := c.ceilingUnder(allotted, c.ceilingOf(q))
		own.share = allotted.share * parts[i]
		if c.ceilingOf(q).fitsNothing() {
			c.set(q, capacity.StateSetting, capacity.StateStopped)
			c.lose(zeroCeiling, q.line, q.path)
		}
		c.set(q, capacity.MaximumSetting, c.maximumFor(c.ceilingOf(q), allotted, q))
		c.divide(q, own)
	}
}

func (c *converter) claimsUnder(parent *queue) []claim {
	claims := make([]claim, len(parent.children))
	for i, q := range parent.children {
		most := min(1, c.ceilingUnder(parent.allotted, c.ceilingOf(q)).ceiling/parent.allotted.share)
		minimum, known := q.minimum.partOf(c.Cluster)
		switch {
		case q.minimum == nil || slices.Max(slices.Collect(maps.Values(q.minimum.byType))) == 0:
		case known:
			c.lose(minimumsFixed, q.line, q.path)
		default:
			c.lose(minimumsUnknown, q.line, q.path)
		}
		// A minimum above the ceiling counts only up to it. One above the parent's share still counts against its siblings'.
		if ceiling, limited := c.ceilingOf(q).partOf(c.Cluster); limited {
			minimum = min(minimum, ceiling)
		}
		claims[i] = claim{weight: q.weight, least: minimum / parent.allotted.share, most: most}
	}
	return claims
}

// writeWeights keeps the weights as written, unless one of them falls short of its queue's minimum.
func (c *converter) writeWeights(parent *queue) (parts []float64) {
	claims := c.claimsUnder(parent)
	total := sumOf(claims, func(one claim) float64 { return one.weight })
	if total == 0 || slices.ContainsFunc(claims, func(one claim) bool { return one.least > one.weight/total+slack }) {
		parts = c.fill(parent, claims)
		total = cmp.Or(total, float64(len(claims)))
	} else {
		for _, one := range claims {
			parts = append(parts, one.weight/total)
		}
	}
	total = min(total, heaviestWeight/slices.Max(parts))
	for i, q := range parent.children {
		c.set(q, capacity.CapacitySetting, formatNumber(max(1, math.Round(parts[i]*total*steps))/steps)+"w")
		parts[i] = max(parts[i], slack)
	}
	return parts
}

// writePercentages is for releases without weights, where shares must total 100 and none may exceed its ceiling.
func (c *converter) writePercentages(parent *queue) []float64 {
	const whole = 100 * steps
	claims := c.claimsUnder(parent)
	parts := c.fill(parent, claims)
	left, shares := float64(whole), make([]float64, len(parts))
	for i, part := range parts {
		shares[i] = math.Floor(part*whole + slack)
		left -= shares[i]
	}
	for i := range shares { // What rounding left over goes to the first queues with room for it.
		more := min(left, math.Floor(claims[i].most*whole+slack)-shares[i])
		shares[i], left = shares[i]+more, left-more
	}
	if left > 0 {
		unused := c.addQueue(parent, "unused")
		unused.ceiling = &amounts{byType: map[string]float64{memory: 100, cores: 100}, isPercent: true} // in place of the file's default
		c.set(unused, capacity.StateSetting, capacity.StateStopped)
		c.lose(shareUnused, parent.line, unused.newPath())
		shares = append(shares, left)
	}
	for i, q := range parent.children {
		c.set(q, capacity.CapacitySetting, formatNumber(shares[i]/steps))
		shares[i] = max(shares[i]/whole, slack)
	}
	return shares
}

// fill works out the Fair Scheduler's steady shares: in proportion to the weights, but each between its minimum and its ceiling.
func (c *converter) fill(parent *queue, claims []claim) []float64 {
	floor := leastOfEqualShare / float64(len(claims))
	asked := sumOf(claims, func(one claim) float64 { return one.least })
	if asked > 1+slack {
		c.lose(minimumsTooLarge, parent.line, parent.path)
	}
	if sumOf(claims, func(one claim) float64 { return max(one.least, floor) }) > 1 {
		for i := range claims {
			claims[i].least = floor + claims[i].least/asked*(1-leastOfEqualShare)
		}
	}
	shareAt := func(level float64) func(claim) float64 {
		return func(one claim) float64 { return min(max(max(one.weight, slack)*level, one.least, floor), one.most) }
	}
	low, high := 0.0, 1/slack
	for range 200 {
		if middle := (low + high) / 2; sumOf(claims, shareAt(middle)) > 1 {
			high = middle
		} else {
			low = middle
		}
	}
	parts := make([]float64, len(claims))
	for i, one := range claims {
		parts[i] = shareAt(low)(one)
	}
	return parts
}

func sumOf(claims []claim, of func(claim) float64) (sum float64) {
	for _, one := range claims {
		sum += of(one)
	}
	return sum
}

// percentOf turns a part of the cluster, as the Fair Scheduler counts a ceiling, into a percentage of the parent's ceiling.
func percentOf(part, parent float64) float64 {
	return min(100, math.Ceil(100*steps*part/parent-slack)/steps)
}

// ceilingUnder is what a ceiling comes to beneath a parent's, once it has been rounded.
func (c *converter) ceilingUnder(parent allotment, ceiling *amounts) allotment {
	own := parent
	if ceiling == nil || ceiling.fitsNothing() {
		return own
	}
	if part, known := ceiling.partOf(c.Cluster); known {
		own.ceiling = parent.ceiling * percentOf(part, parent.ceiling) / 100
	}
	if !ceiling.isPercent {
		own.underSize, own.sizes = c.release.Has(capacity.MixedModes), map[string]float64{}
		maps.Copy(own.sizes, parent.sizes)
		for kind, size := range ceiling.byType {
			own.sizes[kind] = parent.atMost(kind, size)
		}
		return own
	}
	own.ceilings = map[string]float64{}
	maps.Copy(own.ceilings, parent.ceilings)
	for kind, percent := range ceiling.byType {
		own.ceilings[kind] = min(percent/100, cmp.Or(parent.ceilings[kind], 1))
	}
	return own
}

// maximumFor writes a ceiling as maximum-capacity takes it, or as nothing if it cannot be carried over.
func (c *converter) maximumFor(ceiling *amounts, parent allotment, owner *queue) string {
	if ceiling == nil || ceiling.fitsNothing() {
		return ""
	}
	part, known := ceiling.partOf(c.Cluster)
	switch {
	case ceiling.isPercent && parent.underSize:
		c.lose(percentUnderSize, owner.line, owner.path)
	case ceiling.isOnePercentage():
	case c.release.Has(capacity.MixedModes):
	case known:
		c.lose(ceilingsFixed, owner.line, owner.path)
	default:
		c.lose(ceilingsUnknown, owner.line, owner.path)
		return ""
	}
	sameForAllTypes := ceiling.isOnePercentage() && parent.ceilings[memory] == parent.ceilings[cores]
	if sameForAllTypes || !c.release.Has(capacity.MixedModes) {
		return formatNumber(percentOf(part, parent.ceiling))
	}
	// Beside a weight, YARN ignores any ceiling but a plain percentage unless it is in mixed mode.
	c.setGlobal("legacy-queue-mode.enabled", "false")
	var vector []string
	for _, kind := range ceiling.types() {
		size, named := ceiling.byType[kind]
		switch {
		case !named:
			vector = append(vector, kind+"=100%")
		case !ceiling.isPercent:
			vector = append(vector, kind+"="+formatNumber(parent.atMost(kind, size)))
		case kind == memory:
			vector = append(vector, kind+"="+formatNumber(percentOf(part, parent.ceiling))+"%")
		default:
			vector = append(vector, kind+"="+formatNumber(percentOf(size/100, cmp.Or(parent.ceilings[kind], 1)))+"%")
		}
	}
	return "[" + strings.Join(vector, ",") + "]"
}
