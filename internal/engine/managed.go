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
	return e.gatherAll(ctx, tx, rows, func(r store.Resource) resource.Document { return r.Applied })
}

// gather finds what surrounds a resource. Spec is the one that names its parent.
func (e *Engine) gather(ctx context.Context, tx store.Tx, r store.Resource, spec resource.Document) (*Managed, error) {
	gathered, err := e.gatherAll(ctx, tx, []store.Resource{r}, func(store.Resource) resource.Document { return spec })
	if err != nil {
		return nil, err
	}
	return gathered[0], nil
}

// gatherAll is gather for resources that share a connection. One query finds the parents and children of them all.
func (e *Engine) gatherAll(ctx context.Context, tx store.Tx, rows []store.Resource, specOf func(store.Resource) resource.Document) ([]*Managed, error) {
	policy, err := tx.Policy(ctx)
	if err != nil {
		return nil, err
	}
	connection, err := e.Connections.OpenIn(ctx, tx, rows[0].ConnectionName)
	if err != nil {
		return nil, err
	}
	gathered := make([]*Managed, len(rows))
	var forChildren, forParents []store.RelativeSearch
	for i, r := range rows {
		gathered[i], err = e.withoutRelatives(ctx, tx, r, connection, policy)
		if err != nil {
			return nil, err
		}
		forChildren = append(forChildren, e.searchForChildren(r))
		forParents = append(forParents, gathered[i].linkToParent(specOf(r)))
	}
	found, err := tx.SearchRelatives(ctx, slices.Concat(forChildren, forParents))
	if err != nil {
		return nil, err
	}
	children, parents := found[:len(rows)], found[len(rows):]
	for i, m := range gathered {
		m.Target.Children, m.childWriting = relatives(children[i]), slices.ContainsFunc(children[i], e.isWritingToParent)
		m.chooseParent(parents[i])
		m.Policy = policy.For(m.names())
	}
	return gathered, nil
}

func (e *Engine) withoutRelatives(ctx context.Context, tx store.Tx, r store.Resource, connection resource.Connection, policy change.Policy) (*Managed, error) {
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
	found, err := tx.SearchRelatives(ctx, []store.RelativeSearch{e.searchForChildren(r)})
	return found[0], err
}

func (e *Engine) searchForChildren(r store.Resource) store.RelativeSearch {
	search := store.RelativeSearch{LinkedTo: r.Name, ExternalID: r.ExternalID}
	for _, k := range e.kinds {
		if k.ParentKind == r.Kind {
			search.Kinds = append(search.Kinds, k.Name)
		}
	}
	return search
}

func relatives(rows []store.Resource) (found []resource.Relative) {
	for _, row := range rows {
		found = append(found, relative(row))
	}
	return found
}

func (m *Managed) findParent(ctx context.Context, tx store.Tx, spec resource.Document) error {
	found, err := tx.SearchRelatives(ctx, []store.RelativeSearch{m.linkToParent(spec)})
	m.chooseParent(found[0])
	return err
}

// linkToParent takes from spec what it says of the parent, and returns the search whose result chooseParent needs.
func (m *Managed) linkToParent(spec resource.Document) store.RelativeSearch {
	if m.kind.ParentKind == "" {
		return store.RelativeSearch{}
	}
	name, externalID := m.kind.ParentOf(spec)
	m.parentName, m.Target.ExternalID = name, cmp.Or(m.Target.ExternalID, externalID)
	return store.RelativeSearch{Kinds: []string{m.kind.ParentKind}, Name: name, ExternalID: m.Target.ExternalID}
}

func (m *Managed) chooseParent(found []store.Resource) {
	for _, parent := range found {
		if m.parentName == "" || parent.Name == m.parentName {
			m.Target.Parent, m.holdID, m.parentConnection = new(relative(parent)), parent.ID, parent.ConnectionName
			m.Target.ExternalID = cmp.Or(m.Target.ExternalID, parent.ExternalID)
			m.parentReady = parent.ExternalID != "" && parent.Applied != nil
		}
	}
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
