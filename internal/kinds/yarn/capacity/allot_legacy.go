package capacity

import "math"

// divideInLegacyMode follows AbstractCSQueue.updateEffectiveResources, which is how every release divides
// unless told otherwise. A percentage or a weight is a fraction of the partition, and takes no absolute
// maximum. An absolute share takes no maximum in percent.
func (f family) divideInLegacyMode() []Allotment {
	var weights float64
	var asked Resources
	for _, share := range f.shares {
		asked = asked.Plus(share.capacity.absolute())
		if share.capacity.Mode == ModeWeight {
			weights += share.capacity.Number
		}
	}
	siblingsKnown := f.capacitiesKnown()

	allotments := make([]Allotment, len(f.shares))
	for i, share := range f.shares {
		capacity := share.capacity
		if !f.mixedModes && capacity.lacksMemory() {
			capacity = Amount{Mode: ModePercent} // Older releases take it for 0%.
		}
		var result Allotment
		switch capacity.Mode {
		case ModePercent:
			result = f.fractionOfParent(capacity.Number, whole, share.maximum)
			result.Known = true
		case ModeWeight:
			result = f.fractionOfParent(capacity.Number, weights, share.maximum)
			result.Known = siblingsKnown
		case ModeAbsolute:
			result = f.absoluteAmount(capacity, share.maximum, asked)
			result.Known = siblingsKnown
		default:
			// Legacy mode has no vectors.
		}
		result.Known = result.Known && f.parent.Known && share.maximum.readable()
		allotments[i] = result
	}
	return allotments
}

// fractionOfParent is for a child that has so many parts of all. Memory and cores keep their fractions, since YARN
// rounds away little of them. Of the other types there are few, and half a GPU runs nothing.
func (f family) fractionOfParent(parts, all float64, maximum Amount) Allotment {
	share, most := f.parent.Share*ratio(parts, all), f.parent.Most*maximum.fractionOfParent()
	result := Allotment{Share: share, Most: most, Guaranteed: f.total.Times(share), Limit: f.total.Times(most), writtenLimit: maximum.absolute()}
	result.heldShare = f.parent.heldShare * heldRatio(parts, all)
	result.heldMost = f.parent.heldMost * heldRatio(maximum.fractionOfParent()*whole, whole)
	if f.total.Other != "" {
		result.Guaranteed.Other, result.Limit.Other = f.total.wholePart(result.heldShare).Other, f.total.wholePart(result.heldMost).Other
	}
	return result
}

// heldRatio divides as YARN does, in 32-bit floats.
func heldRatio(part, all float64) float32 {
	return float32(ratio(float64(float32(part)), float64(float32(all))))
}

// absoluteAmount is for a child with an absolute share. It and its siblings have asked for so much together.
func (f family) absoluteAmount(capacity, maximum Amount, asked Resources) Allotment {
	// YARN reports the written amounts for a partition without nodes, though no job can have them.
	if f.total.IsZero() {
		return Allotment{}
	}
	result := Allotment{Guaranteed: capacity.absolute()}
	if f.calculator.less(f.parent.Guaranteed, asked, f.cluster) {
		// Every type is then fitted to what the parent has, so one that was not short is scaled up.
		for kind := range asked.types {
			factor := float32(ratio(f.parent.Guaranteed.get(kind), asked.get(kind)))
			result.Guaranteed.set(kind, math.Floor(float64(float32(result.Guaranteed.get(kind))*factor)))
		}
	}
	result.Limit, result.writtenLimit = f.absoluteLimit(capacity, maximum)
	result.Share = f.parent.Share * f.calculator.divide(result.Guaranteed, f.parent.Guaranteed, f.cluster)
	result.Most = f.parent.Most * f.calculator.divide(result.Limit, f.parent.Limit, f.cluster)
	result.heldShare, result.heldMost = float32(result.Share), float32(result.Most)
	return result
}

// absoluteLimit takes the smaller of the child's maximum and its parent's, whole and not type by type. The
// parent's counts as it is written, so below the first level a limit can exceed the partition.
func (f family) absoluteLimit(capacity, maximum Amount) (limit, written Resources) {
	var unset Resources
	limit, written = f.parent.writtenLimit, maximum.absolute()
	if limit == unset {
		limit = f.parent.Limit
	}
	if written == unset && capacity.absolute() != unset {
		written = f.parent.writtenLimit
	}
	if written != unset && !f.calculator.less(limit, written, f.total) {
		limit = written
	}
	return limit, written
}
