package usage

import (
	"cmp"
	"slices"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// Blocks are stored by queue and played by minute. Going to every block for each minute would miss the
// processor's caches on a large cluster, so each block is read for this many minutes at a time.
const minutesAhead = 20

// playback steps through blocks that share a start, and keeps a row up to date for each.
type playback struct {
	rows   []playedRow
	fields []field // all that the blocks have
	tracks []track
	ahead  [minutesAhead][]fieldChange
}

type playedRow struct {
	use     resource.Use
	sampled bool
}

// track is one column of a block.
type track struct {
	column
	place
	runEnd int // the slot at which its value next changes
}

// place is a field of a row, as indexes into the playback's lists.
type place struct{ rowAt, fieldAt int32 }

type fieldChange struct {
	place
	value int64
}

// playBlocks visits a span's minutes in blocks that share a start.
func playBlocks(blocks []store.UsageBlock, start time.Time, span Span, visit func(Minute) error) error {
	p, err := newPlayback(blocks)
	if err != nil {
		return err
	}
	var minute Minute
	for played, at := 0, span.Since; at.Before(span.Until); played, at = played+1, at.Add(time.Minute) {
		if played%minutesAhead == 0 {
			if err := p.readAhead(int(at.Sub(start) / time.Minute)); err != nil {
				return err
			}
		}
		minute.At, minute.SameRows = at.UTC(), p.apply(p.ahead[played%minutesAhead])
		if !minute.SameRows {
			minute.Uses = p.appendSampled(minute.Uses[:0])
		}
		if len(minute.Uses) == 0 {
			continue
		}
		if err := visit(minute); err != nil {
			return err
		}
	}
	return nil
}

func newPlayback(blocks []store.UsageBlock) (*playback, error) {
	slices.SortFunc(blocks, func(a, b store.UsageBlock) int { return compareKeys(a.UseKey, b.UseKey) })
	p := &playback{rows: make([]playedRow, len(blocks))}
	for i, block := range blocks {
		columns, err := decodeBlock(block.Data)
		if err != nil {
			return nil, err
		}
		p.rows[i].use.UseKey = block.UseKey
		for _, c := range columns {
			if !slices.Contains(p.fields, c.field) {
				p.fields = append(p.fields, c.field)
			}
			p.tracks = append(p.tracks, track{column: c, place: place{int32(i), int32(slices.Index(p.fields, c.field))}})
		}
	}
	return p, nil
}

// readAhead lists the changes of the minutes from this slot on. The first includes the values that began before it.
func (p *playback) readAhead(first int) error {
	for i := range p.ahead {
		p.ahead[i] = p.ahead[i][:0]
	}
	for i := range p.tracks {
		t := &p.tracks[i]
		for t.runEnd < first+minutesAhead {
			begins := max(t.runEnd-first, 0)
			value, length := t.nextRun()
			t.runEnd += length
			if t.runEnd > first {
				p.ahead[begins] = append(p.ahead[begins], fieldChange{t.place, value})
			}
		}
		if t.damaged {
			return errDamaged
		}
	}
	return nil
}

// apply reports whether the same rows have a sample as before.
func (p *playback) apply(changes []fieldChange) (sameRows bool) {
	sameRows = true
	for _, change := range changes {
		row, f := &p.rows[change.rowAt], p.fields[change.fieldAt]
		if f.measure == sampled && row.sampled != (change.value > 0) {
			row.sampled, sameRows = change.value > 0, false
		}
		setField(&row.use, f, float64(change.value)/one)
	}
	return sameRows
}

func (p *playback) appendSampled(uses []*resource.Use) []*resource.Use {
	for i := range p.rows {
		if p.rows[i].sampled {
			uses = append(uses, &p.rows[i].use)
		}
	}
	return uses
}

func compareKeys(a, b resource.UseKey) int {
	return cmp.Or(cmp.Compare(a.Partition, b.Partition), cmp.Compare(a.Queue, b.Queue), cmp.Compare(a.User, b.User))
}
