package usage

import (
	"context"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// Minute is a whole cluster's use in one minute: the average of the samples that were taken in it.
// It is overwritten by the next, maps included, so copy what you keep.
type Minute struct {
	At time.Time
	// Uses has every queue that existed then, in each of its partitions, sorted by partition, queue and user. So parents
	// come before their children. What resource.RootQueue is guaranteed is the partition's total.
	Uses []*resource.Use
	// SameRows is set if Uses has the same pointers in the same order as in the minute before, so that whatever the
	// reader has worked out from their keys still holds.
	SameRows bool
}

// MinuteOptions says what is read besides the queues.
type MinuteOptions struct {
	// WithUsers adds a Use for each user, after that of their queue.
	WithUsers bool
}

// Coverage says how much of a span is on record.
type Coverage struct {
	Span    Span // as read: it ends no later than now, and begins no earlier than minutes are kept
	Minutes int  // those that have a sample. The others are gaps
	// Simulated is set for a history that was made up.
	Simulated bool
}

// EachMinute visits the minutes of a span in order, and leaves out the gaps. It holds one day's packed blocks at a time,
// and no transaction is open during a visit.
func (h History) EachMinute(ctx context.Context, span Span, options MinuteOptions, visit func(Minute) error) (Coverage, error) {
	now := time.Now()
	span = span.within(Span{minutes.keptSince(now), now})
	state, samples, err := h.unpacked(ctx, span)
	coverage := Coverage{Span: span, Simulated: state.Simulated}
	if err != nil || span.empty() || state.PackedUntil.IsZero() {
		return coverage, err
	}
	counted := func(minute Minute) error {
		coverage.Minutes++
		return visit(minute)
	}
	filter := store.UsageFilter{WithUsers: options.WithUsers}

	packed := span.widened(time.Minute)
	packed.Until = earlier(packed.Until, state.PackedUntil)
	for part := range packed.days() {
		blocks, err := h.blocks(ctx, minutes, part, filter)
		if err != nil {
			return coverage, err
		}
		if err := playBlocks(blocks, part.Since.Truncate(day), part, counted); err != nil {
			return coverage, err
		}
	}

	recent, err := average(samples, filter, unpackedPart(span, state, samples), time.Minute)
	if err != nil {
		return coverage, err
	}
	var blocks []store.UsageBlock
	for key, columns := range recent.series {
		blocks = append(blocks, store.UsageBlock{UseKey: key, Data: encodeBlock(columns)})
	}
	err = playBlocks(blocks, recent.Since, recent.Span, counted)
	return coverage, err
}

// unpackedPart returns the part of a span that only samples can tell of. It has no length if there is none.
func unpackedPart(span Span, state store.UsageHistory, samples []store.UsageSample) Span {
	nothing := Span{Since: span.Since.Truncate(time.Hour), Until: span.Since.Truncate(time.Hour)}
	if len(samples) == 0 {
		return nothing
	}
	last := samples[len(samples)-1]
	sampled := Span{Since: samples[0].At, Until: last.StandsUntil}.widened(time.Minute)
	part := span.within(sampled)
	part.Since = later(part.Since, state.PackedUntil)
	if part.empty() {
		return nothing
	}
	return part
}
