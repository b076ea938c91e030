package apply

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// stage orders an apply, so that what is named is saved before what names it. Pruning goes the other way.
type stage int

const (
	connectionStage stage = iota
	parentStage
	childStage
	tenantSettingStage
	resourceSettingStage // after the policy, which says whether a timetable needs approval
)

// handler is what an apply needs of one kind of manifest. Those of its methods that get no transaction join the context's.
type handler interface {
	stage() stage
	schema() *resource.Schema
	// accept checks what it can of a manifest without the database, and returns its name among those of its kind.
	accept(*api.Manifest) (string, error)
	// read returns a NotFound error for what does not exist.
	read(ctx context.Context, tx store.Tx, i item) (stored, error)
	// save and remove refuse an actor who lacks the role that the thing's own route needs. now is zero for a new one.
	save(ctx context.Context, r *run, i item, now stored) error
	remove(ctx context.Context, actor access.Actor, i item, now stored) error
	// lastSet returns the spec that a manifest last gave.
	lastSet(ctx context.Context, tx store.Tx, last store.Manifest) (resource.Document, error)
	// undoneUnseen returns the edits that a first manifest's changes undo, and that no deploy's plan would then show as undone.
	undoneUnseen(ctx context.Context, tx store.Tx, i item, now stored, changes []resource.Change) ([]resource.Change, error)
	// authors says who last changed each of the paths since last, or ever if that is zero.
	authors(ctx context.Context, tx store.Tx, i item, last store.Manifest, now stored, paths []string) (map[string]author, error)
	// deletions picks out the audit entries by which it could have gone.
	deletions(i item) store.AuditTrail
	// comparesSecrets reports whether the actor may learn that a secret differs from the stored one.
	comparesSecrets(actor access.Actor) bool
}

// stored is a resource or setting as it is now.
type stored struct {
	exists bool
	id     uuid.UUID
	spec   resource.Document // with references in place of its secrets

	problems []problem.Problem

	etag       store.ETag // of a setting
	revision   int        // of a resource
	connection string     // of a resource
}

type author struct {
	name string
	at   time.Time
}

func (a author) when() string { return a.at.UTC().Format("2006-01-02 15:04 MST") }

func (s *Service) handlerOf(kind string) (handler, error) {
	if h, isSetting := s.settings[kind]; isSetting {
		return h, nil
	}
	description, err := s.Engine.Describe(kind)
	return resources{s.Engine, description}, err
}

// orNone makes the zero value of what was not found.
func orNone[T any](value T, err error) (T, error) {
	if problem.Is(err, problem.NotFound) {
		return *new(T), nil
	}
	return value, err
}
