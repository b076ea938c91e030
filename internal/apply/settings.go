package apply

import (
	"context"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/formats/manifest"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// setting handles the manifests of one kind of setting. What differs between the kinds is in tenant_settings.go and resource_settings.go.
type setting struct {
	manifest.Setting
	// needs is the role that the setting's own routes need.
	needs access.Role
	get   func(context.Context, store.Tx, item) (stored, error)
	put   func(context.Context, access.Actor, item, stored) error
	// drop is nil for a setting that always exists.
	drop func(context.Context, access.Actor, item, stored) error
	// audited picks out the entries of the setting's saves and of its deletions.
	audited func(item) (saves, deletions store.AuditTrail)
}

func (h setting) stage() stage {
	switch h.Kind {
	case manifest.Connections:
		return connectionStage
	case manifest.Timetables, manifest.Delegations:
		return resourceSettingStage
	}
	return tenantSettingStage
}

func (h setting) schema() *resource.Schema { return h.Schema }

func (h setting) accept(m *api.Manifest) (string, error) {
	spec, key, problems := h.Accept(m.Name, m.Connection, m.ExternalID, m.Spec)
	if problems != nil {
		return "", problem.Refuse(problem.Invalid, problems...)
	}
	m.Spec = spec
	return key, nil
}

func (h setting) comparesSecrets(actor access.Actor) bool { return actor.Role.Includes(h.needs) }

func (h setting) read(ctx context.Context, tx store.Tx, i item) (stored, error) {
	now, err := h.get(ctx, tx, i)
	now.exists = true
	return now, err
}

func (h setting) save(ctx context.Context, r *run, i item, now stored) error {
	if err := r.actor.Require(h.needs); err != nil {
		return err
	}
	return h.put(ctx, r.actor, i, now)
}

func (h setting) remove(ctx context.Context, actor access.Actor, i item, now stored) error {
	if err := actor.Require(h.needs); err != nil {
		return err
	}
	if h.drop == nil {
		return errStays
	}
	return h.drop(ctx, actor, i, now)
}

func (setting) lastSet(_ context.Context, _ store.Tx, last store.Manifest) (resource.Document, error) {
	return last.Spec, nil
}

// undoneUnseen returns all that is replaced or removed, since a setting is in force as soon as it is saved.
func (setting) undoneUnseen(_ context.Context, _ store.Tx, _ item, _ stored, changes []resource.Change) ([]resource.Change, error) {
	return valuesReplacedBy(changes), nil
}

// authors names whoever saved the setting last, since each save replaces all of it.
func (h setting) authors(ctx context.Context, tx store.Tx, i item, _ store.Manifest, _ stored, paths []string) (map[string]author, error) {
	saves, _ := h.audited(i)
	entry, err := orNone(tx.LastAudited(ctx, saves))
	found := map[string]author{}
	for _, path := range paths {
		found[path] = author{entry.Actor, entry.At}
	}
	return found, err
}

func (h setting) deletions(i item) store.AuditTrail {
	_, deletions := h.audited(i)
	return deletions
}

// unchangedSinceRead has a service refuse to replace anything but what the apply has read.
func (now stored) unchangedSinceRead() store.Condition {
	if !now.exists {
		return store.Condition{Absent: true}
	}
	return store.Condition{OneOf: []store.ETag{now.etag}}
}

func trails(subject, save, deletion string, detail map[string]any) (saves, deletions store.AuditTrail) {
	return store.AuditTrail{Subject: subject, Actions: []string{save}, Detail: detail}, store.AuditTrail{Subject: subject, Actions: []string{deletion}, Detail: detail}
}

// auditedAs is for a setting whose audit entries have its address as their subject.
func auditedAs(noun string) func(item) (saves, deletions store.AuditTrail) {
	return func(i item) (saves, deletions store.AuditTrail) {
		return trails(i.ref(), noun+".save", noun+".delete", nil)
	}
}

// specOf returns a body as the spec of its manifest.
func specOf(body any) resource.Document { return resource.MustAs[resource.Document](body) }
