package yarn

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

var treeTooLarge = problem.Define("clusterTreeTooLarge",
	"The cluster has more than {queues} queues or {levels} levels, which is more than clusterdeck manages.",
	"集群的队列超过 {queues} 个或 {levels} 层，超出了 clusterdeck 的管理范围。")

// reading is the ResourceManager's answers at about one moment.
type reading struct {
	nodes     []resourcemanager.Node
	labels    []resourcemanager.Label
	mappings  map[string]string
	scheduler schedulerReading
	cost      time.Duration // of all the calls together
}

// Observe implements resource.Kind.
func (k *Kind) Observe(ctx context.Context, target resource.Target) (resource.Live, error) {
	c, err := k.connect(ctx, target)
	if err != nil {
		return resource.Live{}, err
	}
	writes := c.Writes()
	wait := c.startReading(ctx, c.readScheduler)
	applied := parseDocument(target.Applied)
	r, err := wait()
	if err != nil {
		return resource.Live{}, err
	}
	live, err := r.live(c.Location, applied, r.scheduler.tree(applied))
	if err != nil {
		return live, err
	}
	return c.remember(live, writes), nil
}

// startReading reads the nodes and labels while the scheduler is read.
func (c cluster) startReading(ctx context.Context, readScheduler func(context.Context) (schedulerReading, error)) (wait func() (reading, error)) {
	var r reading
	ctx, meter := resourcemanager.Metered(ctx)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) { r.scheduler, err = readScheduler(ctx); return err })
	group.Go(func() (err error) { r.nodes, err = c.Nodes(ctx); return err })
	group.Go(func() (err error) { r.labels, err = c.Labels(ctx); return err })
	group.Go(func() (err error) { r.mappings, err = c.NodeLabels(ctx); return err })
	return func() (reading, error) {
		err := group.Wait()
		r.cost = meter.Total()
		return r, err
	}
}

// tree returns the queues in force, or nil under another scheduler.
func (r schedulerReading) tree(applied parsedDocument) *capacity.Tree {
	if r.schedulerType != resourcemanager.Capacity {
		return nil
	}
	return r.InForceAssuming(applied.Keys())
}

func (r reading) live(location Location, applied parsedDocument, inForce *capacity.Tree) (resource.Live, error) {
	facts := r.details(location.Inventory)
	// What cannot be read is carried over: the switch behind a gateway, and queues that wait out another scheduler.
	spec := capacity.Spec{LabelScheduling: cmp.Or(facts.LabelsEnabled, applied.LabelScheduling)}
	spec.TakeKeys(applied.Spec)
	spec.Preemption = cmp.Or(facts.Preemption, applied.Preemption)
	facts.labels = asApplied(facts.labels, applied.Labels)
	facts.lastApplied, facts.lastGoal = applied, &parsedDocument{}
	spec.Labels = withPatterns(facts.labels, applied.Labels)
	switch r.scheduler.schedulerType {
	case resourcemanager.Fair:
		spec.Scheduler = capacity.FairScheduler
	case resourcemanager.Capacity:
		spec.Scheduler = capacity.CapacityScheduler
		facts.tree = inForce
		if facts.tree.TooLarge() {
			return resource.Live{}, treeTooLarge.Err(problem.Rejected, "queues", capacity.MaxQueues, "levels", capacity.MaxDepth)
		}
		facts.Dynamic = r.scheduler.DynamicQueues(facts.tree)
		facts.appliedInForce = applied.Queues != nil && maps.Equal(applied.Keys(), facts.tree.Keys)
		if !facts.appliedInForce {
			spec.TakeKeys(facts.tree.Spec())
		}
	}
	identity := cmp.Or(r.scheduler.site.Identity(), resourcemanager.Settings{URLs: location.Settings.URLs}.Address())
	return resource.Live{
		Exists: true, ExternalID: cmp.Or(location.ID, identity), Origin: strings.TrimSpace(location.ID + " " + identity),
		Spec: spec.Document(), Effective: facts.keysUnreadable(), State: r.scheduler.info.State,
		Outputs: map[string]string{"hadoopVersion": facts.HadoopVersion, "queueStore": string(facts.Store), "activeResourceManager": r.scheduler.info.URL},
		Facts:   resource.EncodeFacts(facts.Facts), Details: facts,
	}, nil
}

func (r reading) details(inventory *Inventory) details {
	labelled := r.hostLabels()
	facts := Facts{HadoopVersion: r.scheduler.info.HadoopVersion, Store: r.scheduler.store, Nodes: r.hosts(), OtherTypes: r.otherTypes()}
	for i, node := range facts.Nodes {
		facts.Nodes[i].Label = labelled.Partition(node.Host)
		facts.Nodes[i].Labelable = true
	}
	site := r.scheduler.site
	if site.Known() {
		facts.LabelsEnabled = new(site.On(resourcemanager.KeyLabelsEnabled))
		facts.ACLsEnabled = new(site.On(resourcemanager.KeyACLsEnabled))
		facts.Preemption, facts.Site = new(site.Preempts()), schedulerSettingsIn(site)
		facts.LabelsType = strings.TrimSpace(site[resourcemanager.KeyLabelsType])
	} else if len(r.labels) > 0 {
		facts.LabelsEnabled = new(true)
	}
	if site.Known() && r.scheduler.schedulerType == resourcemanager.Fair {
		facts.FairPlacement = &FairPlacement{
			UserQueues: !site.Off(resourcemanager.KeyFairUserQueues), UndeclaredQueues: !site.Off(resourcemanager.KeyFairUndeclaredQueues),
		}
	}
	if inventory != nil {
		facts.addInventory(inventory, lists.SortedKeys(labelled))
	}
	return details{
		Facts: facts, labels: r.labelsWith(labelled, facts.Released), managers: r.activeManagers(), answers: r,
		running: r.scheduler.Running, standbys: r.scheduler.standbys, storeInMemory: strings.TrimSpace(site[resourcemanager.KeyStore]) == "memory",
		reported: r.scheduler.reported,
	}
}

func schedulerSettingsIn(site resourcemanager.Site) map[string]string {
	settings := maps.Clone(site)
	wanted := capacity.SiteKeys()
	maps.DeleteFunc(settings, func(key, _ string) bool { return !slices.Contains(wanted, key) })
	return settings
}

// identityIn leaves out of an origin the ID that a cloud provider knows the cluster by.
func identityIn(origin string) string {
	return origin[strings.LastIndex(origin, " ")+1:]
}
