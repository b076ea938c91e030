// Package yarn is the kind yarn-clusters: it observes, plans and applies the node labels and queues of a Hadoop cluster.
// The spec and the scheduler's rules are in package capacity, and the edits that the API cannot make in package handover.
package yarn

import (
	"context"
	"slices"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/handover"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// KindName is the kind's name in routes and manifests.
const KindName = "yarn-clusters"

// The deploy scopes.
const (
	ScopeLabels = "labels"
	ScopeQueues = "queues"
)

// ConnectionName is the type of a connection that leads straight to ResourceManagers.
const ConnectionName = "yarn"

// SchedulerFormat names capacity-scheduler.xml among the formats of an export.
const SchedulerFormat = "capacity-scheduler"

var (
	schedulable = []string{
		"queues[*].shares", "queues[*].shares[*]", "queues[*].shares[*].capacity", "queues[*].shares[*].maximum", "queues[*].state",
		"queues[*].properties[user-limit-factor]", "queues[*].properties[minimum-user-limit-percent]",
		"queues[*].properties[maximum-applications]", "queues[*].properties[max-parallel-apps]",
	}

	answered = problem.Define("resourceManagerAnswered",
		"The active ResourceManager is {url}, with Hadoop {version}.", "活动的 ResourceManager 为 {url}，Hadoop 版本 {version}。")
)

// Kind is the kind yarn-clusters. Set its fields before the engine starts.
type Kind struct {
	Pool     *resourcemanager.Pool
	Locators map[string]Locator // by connection type

	policy        egress.Policy
	reports       []resource.Report // of one resource's agents
	recent        *recentWork
	recollections recollections
}

// New returns the kind, for connections of type yarn.
func New(policy egress.Policy) *Kind {
	pool := resourcemanager.NewPool(policy)
	pool.MoreSiteKeys = capacity.SiteKeys()
	return &Kind{
		Pool: pool, Locators: map[string]Locator{ConnectionName: locateDirectly}, policy: policy,
		recent: newRecentWork(), recollections: newRecollections(),
	}
}

// Describe implements resource.Kind.
func (k *Kind) Describe() resource.Description {
	return resource.Description{
		Name:             KindName,
		Schema:           capacity.Schema,
		ConnectionTypes:  lists.SortedKeys(k.Locators),
		OnePerConnection: true,
		DirectID:         identityIn,
		SchedulablePaths: schedulable,
		OwnFormats:       []string{SchedulerFormat},
		SecretName:       capacity.Sensitive,
		Subtrees:         k,
		Actions:          k.jobActions(),
		ListStoppedJobs:  k.listStoppedJobs,
		Recall:           k.Recall,
		Sample:           sampleOf,
		CheckBeside:      k.CheckBeside,
		CheckAndPlan:     k.CheckAndPlan,
		Complete:         k.Complete,
		DriftGroups:      driftGroups,
		DropReleased:     dropReleased,
		Reconcile:        dropMovedNodes,
		WithReports:      k.withReports,
	}
}

func (k *Kind) withReports(reports []resource.Report) resource.Kind {
	informed := *k
	informed.reports = reports
	return &informed
}

// Check implements resource.Kind.
func (*Kind) Check(spec resource.Document) []problem.Problem {
	return capacity.Check(capacity.SpecOf(spec))
}

// CheckBeside is Check, except that an error which the cluster is running with is only a warning.
func (*Kind) CheckBeside(spec, running resource.Document) []problem.Problem {
	deployed := capacity.SpecOf(resource.Document{"labels": running["labels"]}).Labels
	return capacity.Parse(capacity.SpecOf(spec)).CheckBeside(capacity.ErrorsIn(running), deployed)
}

// ConnectionType describes the connections of type yarn.
func (k *Kind) ConnectionType() resource.ConnectionType {
	return resource.ConnectionType{
		Name:    ConnectionName,
		Schema:  resource.SchemaOf[resourcemanager.Settings](),
		Check:   func(settings resource.Document) []problem.Problem { return settingsOf(settings).Check() },
		Address: func(settings resource.Document) string { return settingsOf(settings).Address() },
		Test:    k.TestConnection,
		Simulated: func(settings resource.Document) bool {
			return slices.ContainsFunc(settingsOf(settings).URLs, k.policy.IsSandbox)
		},
	}
}

func settingsOf(settings resource.Document) resourcemanager.Settings {
	return resource.MustAs[resourcemanager.Settings](settings)
}

func locateDirectly(_ context.Context, target resource.Target) (Location, error) {
	return Location{Settings: settingsOf(target.Connection.Settings)}, nil
}

// TestConnection asks the active ResourceManager behind a connection for its version.
func (k *Kind) TestConnection(ctx context.Context, connection resource.Connection) (problem.Text, error) {
	c, err := k.connect(ctx, resource.Target{Connection: connection})
	if err != nil {
		return problem.Text{}, err
	}
	info, err := c.Info(ctx)
	return answered.With("url", info.URL, "version", info.HadoopVersion), err
}

// cluster is a target with the client that reaches it.
type cluster struct {
	*resourcemanager.Client
	Location
	target        resource.Target
	reports       []resource.Report
	recollections recollections
}

func (k *Kind) connect(ctx context.Context, target resource.Target) (cluster, error) {
	location, err := k.Locators[target.Connection.Type](ctx, target)
	if err != nil {
		return cluster{}, err
	}
	// One vendor's account can lead to many clusters.
	client, err := k.Pool.Client(target.Connection.ID+"/"+location.ID, location.Settings)
	return cluster{Client: client, Location: location, target: target, reports: k.reports, recollections: k.recollections}, err
}

func (c cluster) agents() handover.Agents { return handover.AgentsOf(c.reports, c.LastActive()) }
