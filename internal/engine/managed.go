package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/connections"
	"github.com/clusterdeck/clusterdeck/internal/notify"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

var (
	targetChanged = problem.Define("targetChanged",
		"The connection now leads to {now}, but this resource was deployed to {before}. Point it back, or pull the resource again.",
		"该连接现在指向 {now}，但此资源部署在 {before}。请改回原连接，或重新同步此资源。")
	parentMissing = problem.Define("parentMissing", "{parent} does not exist.", "{parent} 不存在。")
)

// Managed is a resource with all that its kind needs to know about it.
type Managed struct {
	kind     kind
	notify   *notify.Service
	tenantID uuid.UUID
	Row      store.Resource
	Target   resource.Target
	// Policy is the tenant's as it holds for this resource.
	Policy       change.Policy
	tenantPolicy change.Policy
	// holdID stands for the target: a parent and its children share it, and so deploy in turn.
	holdID uuid.UUID
	// parentName is the resource that the spec links to, and parentReady whether that can be read.
	parentName  string
	parentReady bool
	// parentConnection is the connection of Target.Parent, which need not be the resource's own.
	parentConnection string
	delegations      []store.Delegation
	// childWriting is set while a child that shares its fields is being deployed.
	childWriting bool
}

// Ref names the resource.
func (m *Managed) Ref() Ref { return Ref{m.Row.Kind, m.Row.Name} }

// MidDeployment reports whether the target may differ from applied without having drifted.
func (m *Managed) MidDeployment() bool { return m.Row.ActiveDeployment != nil || m.childWriting }

// Specs returns what a goal is worked out from.
func (m *Managed) Specs() change.Specs { return m.kind.specs(m.Row) }

// Load returns a resource, with the parent that its draft names.
func (e *Engine) Load(ctx context.Context, tenantID uuid.UUID, ref Ref) (*Managed, error) {
	return store.Get(ctx, e.DB, tenantID, func(tx store.Tx) (*Managed, error) {
		r, err := tx.Resource(ctx, ref.Kind, ref.Name)
		if err != nil {
			return nil, err
		}
		return e.gather(ctx, tx, r, r.Draft)
	})
}

// LoadDeployed returns deployed resources that share a connection, each with the parent that it was deployed under.
func (e *Engine) LoadDeployed(ctx context.Context, tx store.Tx, rows []store.Resource) ([]*Managed, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	first, err := e.gather(ctx, tx, rows[0], rows[0].Applied)
	if err != nil {
		return nil, err
	}
	loaded := []*Managed{first}
	for _, r := range rows[1:] {
		m, err := e.gatherOn(ctx, tx, r, r.Applied, first.Target.Connection, first.tenantPolicy)
		if err != nil {
			return nil, err
		}
		loaded = append(loaded, m)
	}
	return loaded, nil
}

// gather finds what surrounds a resource. Spec is the one that names its parent.
func (e *Engine) gather(ctx context.Context, tx store.Tx, r store.Resource, spec resource.Document) (*Managed, error) {
	policy, err := tx.Policy(ctx)
	if err != nil {
		return nil, err
	}
	connection, err := e.Connections.OpenIn(ctx, tx, r.ConnectionName)
	if err != nil {
		return nil, err
	}
	return e.gatherOn(ctx, tx, r, spec, connection, policy)
}

func (e *Engine) gatherOn(ctx context.Context, tx store.Tx, r store.Resource, spec resource.Document, connection resource.Connection, policy change.Policy) (*Managed, error) {
	k, err := e.kind(r.Kind)
	if err != nil {
		return nil, err
	}
	m := &Managed{kind: k, notify: e.Notify, tenantID: tx.TenantID, Row: r, tenantPolicy: policy, holdID: r.ID, Target: resource.Target{
		ResourceID: r.ID.String(), Name: r.Name, Connection: connection, ExternalID: r.ExternalID,
		Applied: k.specs(r).Running(), Intent: r.Intent, LastExtras: r.Health.Extras,
	}}
	if k.SecretName != nil {
		m.Target.Secrets = targetSecrets{engine: e, isSecret: k.SecretName, tenantID: tx.TenantID, resourceID: r.ID}
	}
	if k.WithLifetime != nil {
		m.kind = described(k.WithLifetime(policy.Lifetime))
	}
	if err := m.readReports(ctx, tx); err != nil {
		return nil, err
	}
	m.delegations, err = k.delegationsOn(ctx, tx, r)
	if err != nil {
		return nil, err
	}
	children, err := e.children(ctx, tx, r)
	if err != nil {
		return nil, err
	}
	m.Target.Children, m.childWriting = relatives(children), slices.ContainsFunc(children, e.isWritingToParent)
	err = m.findParent(ctx, tx, spec)
	m.Policy = policy.For(m.names())
	return m, err
}

// readReports gives a kind that has agents their latest reports.
func (m *Managed) readReports(ctx context.Context, tx store.Tx) error {
	if m.kind.WithReports == nil {
		return nil
	}
	reports, err := tx.Reports(ctx, m.Row.ID)
	if err != nil {
		return err
	}
	m.kind = described(m.kind.WithReports(reports))
	return nil
}

func (e *Engine) children(ctx context.Context, tx store.Tx, r store.Resource) ([]store.Resource, error) {
	var kinds []string
	for _, k := range e.kinds {
		if k.ParentKind == r.Kind {
			kinds = append(kinds, k.Name)
		}
	}
	if kinds == nil {
		return nil, nil
	}
	return tx.Relatives(ctx, kinds, "", r.Name, r.ExternalID)
}

func relatives(rows []store.Resource) (found []resource.Relative) {
	for _, row := range rows {
		found = append(found, relative(row))
	}
	return found
}

func (m *Managed) findParent(ctx context.Context, tx store.Tx, spec resource.Document) error {
	if m.kind.ParentKind == "" {
		return nil
	}
	name, externalID := m.kind.ParentOf(spec)
	m.parentName, m.Target.ExternalID = name, cmp.Or(m.Target.ExternalID, externalID)
	rows, err := tx.Relatives(ctx, []string{m.kind.ParentKind}, name, "", m.Target.ExternalID)
	for _, parent := range rows {
		if name == "" || parent.Name == name {
			m.Target.Parent, m.holdID, m.parentConnection = new(relative(parent)), parent.ID, parent.ConnectionName
			m.Target.ExternalID = cmp.Or(m.Target.ExternalID, parent.ExternalID)
			m.parentReady = parent.ExternalID != "" && parent.Applied != nil
		}
	}
	return err
}

// awaitsParent reports whether the target cannot be read until a linked resource is deployed.
func (m *Managed) awaitsParent() bool {
	return m.parentName != "" && m.Row.ExternalID == "" && !m.parentReady
}

func relative(r store.Resource) resource.Relative {
	return resource.Relative{Kind: r.Kind, Name: r.Name, ExternalID: r.ExternalID, Draft: r.Draft, Applied: r.Applied}
}

// observe reads the target, as if applied were what is given.
func (m *Managed) observe(ctx context.Context, applied resource.Document) (resource.Live, error) {
	live, err := m.observeAnywhere(ctx, applied)
	if err != nil {
		return live, err
	}
	return live, m.sameOrigin(live)
}

// observeAnywhere is observe for a pull, which accepts a connection that has been pointed elsewhere.
func (m *Managed) observeAnywhere(ctx context.Context, applied resource.Document) (resource.Live, error) {
	if m.awaitsParent() {
		return resource.Live{}, nil
	}
	target := m.Target
	target.Applied = applied
	return connections.WithinReadTimeout(ctx, func(ctx context.Context) (resource.Live, error) { return m.kind.Observe(ctx, target) })
}

func (m *Managed) sameOrigin(live resource.Live) error {
	bound := m.Row.ExternalID != "" || m.Row.Intent != nil
	if bound && m.Row.Origin != "" && live.Origin != m.Row.Origin {
		return targetChanged.Err(problem.Conflict, "now", live.Origin, "before", m.Row.Origin)
	}
	return nil
}
