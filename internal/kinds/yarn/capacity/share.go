package capacity

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ShareMode is how a share is written.
type ShareMode string

const (
	ModePercent  ShareMode = "percent"
	ModeWeight   ShareMode = "weight"
	ModeAbsolute ShareMode = "absolute"
	ModeVector   ShareMode = "vector"  // amounts, percentages and weights within one pair of brackets
	ModeUnknown  ShareMode = "unknown" // a ${variable}
	ModeInvalid  ShareMode = "invalid"
)

const (
	whole   = 100.0
	noLimit = -1.0
)

var (
	resourceAmount = regexp.MustCompile(`^([\w./-]+)=(\d{1,15}(?:\.\d+)?)(Ki|Mi|Gi|Ti|Pi|k|M|G|T|P|%|w)?$`)

	megabytesIn = map[string]float64{
		"": 1, "Ki": 1.0 / 1024, "Mi": 1, "Gi": 1 << 10, "Ti": 1 << 20, "Pi": 1 << 30,
		"k": 1e3 / (1 << 20), "M": 1e6 / (1 << 20), "G": 1e9 / (1 << 20), "T": 1e12 / (1 << 20), "P": 1e15 / (1 << 20),
	}
)

var everything = Amount{Mode: ModePercent, Number: whole}

// Amount is a share, read. An unset one is zero percent.
type Amount struct {
	Mode      ShareMode
	Number    float64   // the percentage or weight
	resources Resources // the absolute amounts in brackets
	// percents and weights are the rest of what the brackets hold. A type that they leave out is an absolute 0.
	percents, weights Resources
}

// portion is what a share asks of one type of resource.
type portion struct {
	mode   ShareMode // percent, weight or absolute
	number float64
}

func parseNumber(text string) (float64, bool) {
	if text == "" || strings.Trim(text, "0123456789.eE+-") != "" { // ParseFloat would take Inf, NaN and hexadecimal.
		return 0, false
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil
}

func parseAmount(text string) Amount {
	switch {
	case text == "":
		return Amount{Mode: ModePercent}
	case unresolved(text):
		return Amount{Mode: ModeUnknown}
	case strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]"):
		return parseResources(text[1 : len(text)-1])
	}
	digits, isWeight := strings.CutSuffix(text, "w")
	number, ok := parseNumber(digits)
	switch {
	case !ok:
		return Amount{Mode: ModeInvalid}
	case isWeight:
		return Amount{Mode: ModeWeight, Number: number}
	default:
		return Amount{Mode: ModePercent, Number: number}
	}
}

func parseResources(list string) Amount {
	result := Amount{Mode: ModeAbsolute}
	for item := range strings.SplitSeq(strings.ReplaceAll(list, " ", ""), ",") {
		parts := resourceAmount.FindStringSubmatch(item)
		if parts == nil {
			return Amount{Mode: ModeInvalid}
		}
		part, kind := parsePortion(parts[2], parts[3]), resourceTypeNamed(parts[1])
		// Unless a percentage stands beside it, YARN reads an amount as a whole number, and fails on 1.5Gi.
		if part.mode == ModeAbsolute && strings.Contains(parts[2], ".") && !strings.Contains(list, "%") {
			return Amount{Mode: ModeInvalid}
		}
		switch part.mode {
		case ModePercent:
			result.Mode = ModeVector
			result.percents.set(kind, part.number)
		case ModeWeight:
			result.Mode = ModeVector
			result.weights.set(kind, part.number)
		default:
			result.resources.set(kind, part.number)
		}
	}
	return result
}

func parsePortion(digits, unit string) portion {
	number, _ := parseNumber(digits)
	switch unit {
	case "%":
		return portion{ModePercent, number}
	case "w":
		return portion{ModeWeight, number}
	default:
		// YARN drops a fraction both before and after it converts the unit.
		return portion{ModeAbsolute, math.Floor(math.Floor(number) * megabytesIn[unit])}
	}
}

// readable reports whether figures can be worked out from the share.
func (a Amount) readable() bool { return a.Mode != ModeUnknown && a.Mode != ModeInvalid }

func (a Amount) inBrackets() bool { return a.Mode == ModeAbsolute || a.Mode == ModeVector }

func (a Amount) hasWeight() bool { return a.Mode == ModeWeight || !a.weights.IsZero() }

// lacksMemory reports whether the share is in brackets that give no memory. YARN takes it for unset.
func (a Amount) lacksMemory() bool { return a.inBrackets() && a.portionOf(resourceMemory).number == 0 }

// absolute returns the amounts of an absolute share, and nothing for any other.
func (a Amount) absolute() Resources {
	if a.Mode != ModeAbsolute || a.lacksMemory() {
		return Resources{}
	}
	return a.resources
}

// compared returns the amounts that YARN holds against a maximum in any mode. It passes over a weight among them, but reads none beside a percentage.
func (a Amount) compared() Resources {
	if !a.inBrackets() || !a.percents.IsZero() || a.resources.MemoryMB == 0 {
		return Resources{}
	}
	return a.resources
}

// fractionOfParent reads a maximum as legacy mode does for percentages and weights, ignoring brackets.
func (a Amount) fractionOfParent() float64 {
	if a.Mode != ModePercent {
		return 1
	}
	return a.Number / whole
}

// portionOf returns what the share asks of one type, as the 32-bit float that YARN reads.
func (a Amount) portionOf(kind resourceType) portion {
	part := portion{a.Mode, a.Number}
	switch {
	case !a.inBrackets():
	case a.percents.get(kind) > 0:
		part = portion{ModePercent, a.percents.get(kind)}
	case a.weights.get(kind) > 0:
		part = portion{ModeWeight, a.weights.get(kind)}
	default:
		part = portion{ModeAbsolute, a.resources.get(kind)}
	}
	part.number = float64(float32(part.number))
	return part
}

// IsZero reports whether the share certainly guarantees nothing.
func (a Amount) IsZero() bool {
	return (a.Mode == ModePercent || a.Mode == ModeWeight || a.Mode == ModeAbsolute) && a.Number == 0 && a.resources.IsZero()
}

// Capacity is the queue's guaranteed share of its parent. Root has everything, whatever its keys say.
func (q *TreeQueue) Capacity(partition string) Amount {
	if q.Parent == nil {
		return everything
	}
	return q.shareIn(partition).capacity
}

func (q *TreeQueue) maximum(partition string) Amount { return q.shareIn(partition).maximum }

// readShare is a queue's share of one partition, read once.
type readShare struct {
	partition         string
	capacity, maximum Amount
	// Outside legacy mode, YARN treats a capacity of 0 and a maximum of 100 differently from unset ones.
	hasCapacity, hasMaximum bool
}

// unsetShare is that of a label for which a queue has no settings.
var unsetShare = readShare{capacity: Amount{Mode: ModePercent}, maximum: everything}

// shareIn returns a share that must not be changed.
func (q *TreeQueue) shareIn(partition string) *readShare {
	if at := q.shareIndex(partition); at >= 0 {
		return &q.shares[at]
	}
	return &unsetShare
}

// shareIndex is -1 for a label that the queue has no settings for.
func (q *TreeQueue) shareIndex(partition string) int {
	for i := range q.shares { // A share is too large to be copied for a look at its name.
		if q.shares[i].partition == partition {
			return i
		}
	}
	return -1
}

func (q *TreeQueue) readShares() {
	q.shares = make([]readShare, 0, len(q.Partitions)+1)
	for _, partition := range q.AllPartitions() {
		capacity, maximum := q.get(PartitionSetting(partition, CapacitySetting)), q.get(PartitionSetting(partition, MaximumSetting))
		q.shares = append(q.shares, readShareOf(partition, capacity, maximum))
	}
}

func readShareOf(partition, capacity, maximum string) readShare {
	capacity, maximum = strings.TrimSpace(capacity), strings.TrimSpace(maximum)
	share := readShare{partition: partition, capacity: parseAmount(capacity), maximum: everything, hasCapacity: capacity != ""}
	if maximum != "" && parseAmount(maximum).Number != noLimit {
		share.maximum, share.hasMaximum = parseAmount(maximum), true
	}
	return share
}

// WithoutShare returns the highest of the queue and its ancestors that has none of the partition, or nil.
func (q *TreeQueue) WithoutShare(partition string) (highest *TreeQueue) {
	for above := range q.Lineage {
		if above.Capacity(partition).IsZero() {
			highest = above
		}
	}
	return highest
}

// FormatNumber writes a number without the noise of binary fractions.
func FormatNumber(number float64, decimals int) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(number, 'f', decimals, 64), "0"), ".")
}

func numberOr(text string, otherwise float64) float64 {
	if number, ok := parseNumber(text); ok {
		return number
	}
	return otherwise
}

// ChildShares returns, for each label that a child has settings for, the children's shares by path.
func (q *TreeQueue) ChildShares() map[string]map[string]string {
	shares := map[string]map[string]string{}
	for _, child := range q.Children {
		for _, label := range child.Partitions {
			if shares[label] == nil {
				shares[label] = map[string]string{}
			}
			shares[label][child.Path] = child.get(PartitionSetting(label, CapacitySetting))
		}
	}
	return shares
}

// SharesOut reports whether any of the queue's children has a share of the partition.
func (q *TreeQueue) SharesOut(partition string) bool {
	return slices.ContainsFunc(q.Children, func(child *TreeQueue) bool { return !child.Capacity(partition).IsZero() })
}

// labelOnly reports whether a leaf has a share of some label and none of the default partition.
func (q *TreeQueue) labelOnly() bool {
	return len(q.Partitions) > 0 && q.IsLeaf() && q.WithoutShare(DefaultPartition) != nil &&
		slices.ContainsFunc(q.Partitions, func(label string) bool { return q.WithoutShare(label) == nil })
}
