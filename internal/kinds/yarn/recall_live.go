package yarn

import (
	"github.com/maypok86/otter/v2"

	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// This is for a key in the tree, in the read's spec and in applied.
const weightOfKeptKey = 2 << 10

// keptLive is what was worked out from a recollection and applied. Doing that again would take a third of a plan's time.
type keptLive struct {
	from *recollection
	live resource.Live
}

// newKeptLives has room of its own, so that it never displaces a recollection, which costs far more to replace.
func newKeptLives() *otter.Cache[string, keptLive] {
	weigh := func(kept keptLive) int64 {
		return kept.from.weight() + int64(len(resource.DetailsOf[details](kept.live).tree.Keys))*weightOfKeptKey
	}
	return budget.NewCache(budget.LargeCache, weigh, otter.ExpiryWriting[string, keptLive](resource.RecallForPreview))
}

// keepLive returns the read for its caller to go on with.
func (c cluster) keepLive(from *recollection, live resource.Live) resource.Live {
	live = live.Shared()
	c.recollections.lives.Set(recallKey(c.target), keptLive{from, withOwnGoal(live, c.target.Applied)})
	return live
}

// liveFrom is what Observe would make of a recollection today.
func (c cluster) liveFrom(last *recollection) (resource.Live, error) {
	kept, _ := c.recollections.lives.GetIfPresent(recallKey(c.target))
	facts := resource.DetailsOf[details](kept.live)
	switch {
	case kept.from != last || !facts.lastApplied.document.Equal(c.target.Applied):
		applied := parseDocument(c.target.Applied)
		live, err := last.live(c.Location, applied, last.scheduler.tree(applied))
		if err != nil {
			return live, err
		}
		return c.keepLive(last, live), nil
	case c.Inventory != nil: // The vendor's record has just been read, and may have changed.
		return last.live(c.Location, facts.lastApplied, facts.tree)
	}
	return withOwnGoal(kept.live, c.target.Applied), nil
}

// withOwnGoal returns a copy that shares nothing which a plan writes to. Applied must equal the read's.
func withOwnGoal(live resource.Live, applied resource.Document) resource.Live {
	facts := resource.DetailsOf[details](live)
	facts.lastGoal = &parsedDocument{}
	facts.lastApplied.document = applied // A document is compared with itself at once.
	live.Details = facts
	return live
}
