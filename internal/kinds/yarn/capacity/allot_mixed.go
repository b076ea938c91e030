package capacity

import "math"

// divideByType follows ResourceCalculationDriver, which Hadoop 3.4 uses with legacy-queue-mode.enabled=false.
// Each type of resource is divided by itself.
func (f family) divideByType() []Allotment {
	allotments := make([]Allotment, len(f.shares))
	if !f.parent.Known || !f.capacitiesKnown() || !f.maximumsKnown() {
		return allotments
	}
	for kind := range f.total.types {
		f.divideType(kind, allotments)
	}
	for i := range allotments {
		result := &allotments[i]
		result.Known = true
		result.Share = f.calculator.divide(result.Guaranteed, f.total, f.total)
		result.Most = f.calculator.divide(result.Limit, f.total, f.total)
	}
	return allotments
}

// maximumsKnown matters to all of the children, since what one's maximum cuts off is left for the others.
func (f family) maximumsKnown() bool {
	for _, share := range f.shares {
		if !share.maximum.readable() {
			return false
		}
	}
	return true
}

// divideType serves absolute amounts first, then percentages of what they leave, then weights of the rest.
// What one step loses by rounding the next one gains, so the rounding here is YARN's own.
func (f family) divideType(kind resourceType, allotments []Allotment) {
	remaining := f.parent.Guaranteed.get(kind)
	for _, step := range []ShareMode{ModeAbsolute, ModePercent, ModeWeight} {
		available, asked := remaining, f.sumOf(kind, step)
		for i, share := range f.shares {
			part := share.capacity.portionOf(kind)
			if !share.takesPart() || part.mode != step {
				continue
			}
			limit := f.limitOf(kind, share)
			guaranteed := min(f.partOf(kind, part, available, asked), limit, remaining)
			if kind != resourceMemory && allotments[i].Guaranteed.MemoryMB == 0 {
				guaranteed = 0
			}
			allotments[i].Guaranteed.set(kind, guaranteed)
			allotments[i].Limit.set(kind, limit)
			remaining -= guaranteed
		}
	}
}

// takesPart is false for a capacity that is unset or names no memory. YARN gives such a queue a maximum of 0.
func (s *readShare) takesPart() bool { return s.hasCapacity && !s.capacity.lacksMemory() }

// sumOf adds up what the children ask of one type in one mode.
func (f family) sumOf(kind resourceType, written ShareMode) (sum float64) {
	for _, share := range f.shares {
		part := share.capacity.portionOf(kind)
		if share.takesPart() && part.mode == written {
			sum += part.number
		}
	}
	return sum
}

// partOf is one child's part of what is available to its mode, of which all children together have asked so much.
// It multiplies in YARN's order and precision, because a product just under a whole number loses a whole unit.
func (f family) partOf(kind resourceType, part portion, available, asked float64) float64 {
	total, parent := f.total.get(kind), f.parent.Guaranteed.get(kind)
	ofPartition := ratio(parent, total) * ratio(available, parent)
	switch part.mode {
	case ModeAbsolute:
		return math.Floor(float64(float32(min(1, ratio(parent, asked)))) * part.number)
	case ModePercent:
		return math.Floor(total * (ofPartition * part.number / whole))
	default:
		return math.Round(total * (ofPartition * ratio(part.number, asked)))
	}
}

// limitOf is a child's maximum of one type. One that comes to 0, even by rounding, is no limit at all.
func (f family) limitOf(kind resourceType, share *readShare) float64 {
	total, parent, part := f.total.get(kind), f.parent.Limit.get(kind), share.maximum.portionOf(kind)
	limit := math.Floor(part.number)
	if part.mode == ModePercent {
		limit = math.Floor(total * (ratio(parent, total) * part.number / whole))
	}
	if limit == 0 || !share.hasMaximum || share.maximum.lacksMemory() {
		return parent
	}
	return min(limit, parent)
}
