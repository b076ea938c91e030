package engine

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

const (
	shownPurpose  = "shown drift"
	shownLifetime = 7 * 24 * time.Hour
)

var driftChanged = problem.Define("driftChanged",
	"{path} has changed on the target since it was shown. Look at the drift again before you keep it.",
	"{path} 在显示之后又在目标上发生了变化。请重新查看配置漂移，再决定是否保留。")

// ShownDrift has, by path, the digest of each live value that someone was shown.
type ShownDrift map[string]string

// liveDigest gives nothing of a secret away, since drift holds only references to them.
func liveDigest(drift resource.Change) string { return resource.Digest(resource.Plain(drift.From)) }

func shownAs(drift []resource.Change) ShownDrift {
	shown := ShownDrift{}
	for _, piece := range drift {
		shown[piece.Path] = liveDigest(piece)
	}
	return shown
}

func (s ShownDrift) within(paths []string) ShownDrift {
	found, set := ShownDrift{}, resource.NewPathSet(paths)
	for path, digest := range s {
		if set.Covers(path) {
			found[path] = digest
		}
	}
	return found
}

// split returns the paths within which something was shown, and the others.
func (s ShownDrift) split(paths []string) (seen, unseen []string) {
	shown := resource.NewPathSet(slices.Collect(maps.Keys(s)))
	for _, path := range paths {
		if shown.AnyWithin(path) {
			seen = append(seen, path)
		} else {
			unseen = append(unseen, path)
		}
	}
	return seen, unseen
}

// check refuses drift that is not as it was shown. Where nothing was shown, the caller knows of the drift by other means.
func (s ShownDrift) check(now ShownDrift, paths []string) error {
	compared, _ := s.split(paths)
	either := now.within(compared)
	maps.Copy(either, s)
	var problems []problem.Problem
	for _, path := range slices.Sorted(maps.Keys(either)) {
		if s[path] != now[path] {
			problems = append(problems, driftChanged.ErrorAt(path, "path", path))
		}
	}
	if problems != nil {
		return problem.Refuse(problem.Conflict, problems...)
	}
	return nil
}

// NoteShown remembers the drift in a snapshot that the actor is given. A script names only paths when it keeps drift,
// and by then the watch may have stored other values.
func (e *Engine) NoteShown(ctx context.Context, actor access.Actor, snapshot Snapshot) {
	if len(snapshot.Drift) == 0 || !actor.Role.Includes(access.Editor) {
		return
	}
	shown := ShownDrift{}
	for _, field := range snapshot.Drift {
		shown[field.Path] = field.Digest
	}
	err := e.DB.InTenant(ctx, actor.TenantID, func(tx store.Tx) error {
		return tx.PutTicket(ctx, shownPurpose, shownKey(actor, snapshot.Resource.ID), shown, shownLifetime)
	})
	// A database that takes no writes must not stop anyone from looking.
	if err != nil && ctx.Err() == nil {
		e.Log.WarnContext(ctx, "cannot note the drift that was shown", "error", err)
	}
}

func shownKey(actor access.Actor, resourceID uuid.UUID) []byte {
	key := sha256.Sum256(fmt.Appendf(nil, "%s/%v/%v/%s", shownPurpose, actor.PersonID, actor.TokenID, resourceID))
	return key[:]
}

// lastShown returns, for each path, what the actor was last given or, failing that, what anyone would be given now.
func (e *Engine) lastShown(ctx context.Context, actor access.Actor, m *Managed, paths []string) (ShownDrift, error) {
	return store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) (ShownDrift, error) {
		toActor, err := store.PeekTicket[ShownDrift](ctx, tx, shownPurpose, shownKey(actor, m.Row.ID))
		if err != nil {
			return nil, err
		}
		observation, err := tx.Observation(ctx, m.Row.ID)
		if err != nil {
			return nil, err
		}
		toAnyone := shownAs(slices.Concat(observation.Drift, observation.Unmanaged))
		seen, unseen := toActor.split(paths)
		shown := toAnyone.within(unseen)
		maps.Copy(shown, toActor.within(seen))
		return shown, nil
	})
}

// forgetShown drops what has been kept, so that later drift at the same path is not compared with it.
func forgetShown(ctx context.Context, tx store.Tx, actor access.Actor, resourceID uuid.UUID, kept []resource.Change) error {
	key := shownKey(actor, resourceID)
	shown, err := store.PeekTicket[ShownDrift](ctx, tx, shownPurpose, key)
	if err != nil || shown == nil {
		return err
	}
	for _, piece := range kept {
		delete(shown, piece.Path)
	}
	return tx.PutTicket(ctx, shownPurpose, key, shown, shownLifetime)
}
