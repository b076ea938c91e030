package engine

import (
	"context"
	"slices"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

const reviewReadsAtOnce = 8

// RestoreReview is what an admin sees before resuming a tenant whose data came from a backup.
type RestoreReview struct {
	Resources   []RestoredResource         // those that do not agree with their targets, or could not be read
	Deployments []change.DeploymentSummary // those from the backup that are still open
	Timetables  []change.Timetable         // those that will run again
	Tokens      []store.Token              // those that are suspended
	Roles       []store.SuspendedRole
	Channels    []store.Channel // those that are suspended
	Connections []store.Connection
	Digest      string
}

// RestoredResource is how a target differs from what the backup says was applied to it.
type RestoredResource struct {
	Kind      string           `json:"kind"`
	Name      string           `json:"name"`
	Repair    bool             `json:"repair" doc:"Automatic repair is on. Resuming lets it put the backup's values back, or with readError switches it off."`
	Missing   bool             `json:"missing" doc:"The target is gone."`
	ReadError *problem.Problem `json:"readError,omitempty" doc:"Why the target could not be compared."`
	Drift     []DriftedField   `json:"drift"`
}

func (r RestoredResource) agrees() bool { return r.ReadError == nil && !r.Missing && len(r.Drift) == 0 }

// ReviewRestore reads every target of a paused tenant now, and lists what resuming would set going.
// Once an admin has been shown the connections, the watch reads through them again.
func (e *Engine) ReviewRestore(ctx context.Context, actor access.Actor) (RestoreReview, error) {
	review, err := store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) (RestoreReview, error) { return reviewStored(ctx, tx) })
	if err != nil {
		return RestoreReview{}, err
	}
	review.Resources, err = e.compareAll(ctx, actor.TenantID)
	if err != nil {
		return RestoreReview{}, err
	}
	review.Digest = review.digest()
	return review, e.DB.InTenant(ctx, actor.TenantID, func(tx store.Tx) error { return tx.WatchRestoredConnections(ctx) })
}

// reviewStored is the part of a review that needs no provider.
func reviewStored(ctx context.Context, tx store.Tx) (review RestoreReview, err error) {
	restore, err := tx.Restore(ctx)
	if err != nil {
		return review, err
	}
	if restore == nil {
		return review, notPaused.Err(problem.Conflict)
	}
	for _, id := range restore.Deployments {
		d, err := tx.DeploymentSummary(ctx, id)
		if err != nil {
			return review, err
		}
		if d.FinishedAt == nil {
			review.Deployments = append(review.Deployments, d)
		}
	}
	review.Timetables, err = store.All(ctx, func(ctx context.Context, paging store.Paging) (store.Page[change.Timetable], error) {
		return tx.Timetables(ctx, store.TimetableFilter{State: string(change.Active)}, paging)
	})
	if err != nil {
		return review, err
	}
	review.Connections, err = store.All(ctx, tx.Connections)
	if err != nil {
		return review, err
	}
	review.Channels, err = tx.SuspendedChannels(ctx)
	if err != nil {
		return review, err
	}
	review.Roles, err = tx.SuspendedRoles(ctx)
	if err != nil {
		return review, err
	}
	review.Tokens, err = tx.SuspendedTokens(ctx)
	return review, err
}

// compareAll returns the deployed resources that are not seen to agree with their targets.
func (e *Engine) compareAll(ctx context.Context, tenantID uuid.UUID) ([]RestoredResource, error) {
	deployed, err := store.Get(ctx, e.DB, tenantID, func(tx store.Tx) ([]store.DeployedResource, error) { return tx.DeployedResources(ctx) })
	if err != nil {
		return nil, err
	}
	compared := make([]RestoredResource, len(deployed))
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(reviewReadsAtOnce)
	for i, r := range deployed {
		reads.Go(func() (err error) {
			compared[i], err = e.compare(ctx, tenantID, Ref(r))
			return err
		})
	}
	if err := reads.Wait(); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(compared, RestoredResource.agrees), nil
}

// compare stores its read too, so that the drift that it shows can be kept.
func (e *Engine) compare(ctx context.Context, tenantID uuid.UUID, ref Ref) (RestoredResource, error) {
	m, err := e.Load(ctx, tenantID, ref)
	if err != nil {
		return RestoredResource{}, err
	}
	read := m.Read(ctx)
	if _, err := e.Record(ctx, m, read); err != nil {
		return RestoredResource{}, err
	}
	return m.restored(read), nil
}

func (m *Managed) restored(read Reading) RestoredResource {
	compared := RestoredResource{Kind: m.Row.Kind, Name: m.Row.Name, Repair: m.Row.DriftSettings.Repair}
	if read.Err != nil {
		compared.ReadError = &problem.Of(read.Err).Problems[0]
		return compared
	}
	_, observation := m.assess(m.Row.Applied, read.Live, read.Drift)
	compared.Missing, compared.Drift = !read.Live.Exists, m.kind.driftedFields(m.Row.Draft, observation)
	return compared
}

// digest leaves out what changes by itself, such as a timetable's next run and the wording of a failed read.
func (r RestoreReview) digest() string {
	var seen []any
	for _, resource := range r.Resources {
		seen = append(seen, resource.Kind, resource.Name, resource.Repair, resource.Missing, resource.ReadError != nil, resource.Drift)
	}
	for _, d := range r.Deployments {
		seen = append(seen, d.ID, d.State())
	}
	for _, timetable := range r.Timetables {
		seen = append(seen, timetable.ID)
	}
	for _, token := range r.Tokens {
		seen = append(seen, token.ID)
	}
	for _, role := range r.Roles {
		seen = append(seen, role.ID)
	}
	for _, channel := range r.Channels {
		seen = append(seen, channel.ID)
	}
	for _, connection := range r.Connections {
		seen = append(seen, connection.ID)
	}
	return resource.Digest(seen)
}
