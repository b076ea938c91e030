package ehpc

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/clusterdeck/clusterdeck/internal/kinds/alibaba/shared"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/alibaba"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// The steps' actions.
const (
	createCluster    = "createCluster"
	awaitCluster     = "awaitCluster"
	updateCluster    = "updateCluster"
	restoreSettings  = "restoreSettings"
	rescueSettings   = "rescueSettings"
	deleteCluster    = "deleteCluster"
	createQueue      = "createQueue"
	updateQueue      = "updateQueue"
	deleteQueue      = "deleteQueue"
	attachStorage    = "attachStorage"
	detachStorage    = "detachStorage"
	installPackage   = "installPackage"
	uninstallPackage = "uninstallPackage"
	installAddon     = "installAddon"
	uninstallAddon   = "uninstallAddon"
)

// The states of a cluster that a step acts on.
const (
	running   = "running"
	broken    = "exception"
	releasing = "releasing"
)

var starting = []string{"creating", "uninit", "initing"}

// try is one try at a step.
type try struct {
	resource.Run
	client *shared.Client
	id     string
}

// inPlace holds the steps that need a cluster that has started.
var inPlace = map[string]func(try, context.Context) (resource.Outcome, error){
	updateCluster: try.updateCluster, restoreSettings: try.restoreSettings,
	createQueue: try.createQueue, updateQueue: try.updateQueue, deleteQueue: try.deleteQueue,
	attachStorage: try.attachStorage, detachStorage: try.detachStorage,
	installPackage: try.installPackage, uninstallPackage: try.uninstallPackage,
	installAddon: try.installAddon, uninstallAddon: try.uninstallAddon,
	addNodes: try.addNodes, protectNode: try.setProtection, unprotectNode: try.setProtection, removeNode: try.removeNode,
	StopJob: try.stopJob,
}

// Apply implements resource.Kind.
func (k *Kind) Apply(ctx context.Context, run resource.Run) (resource.Outcome, error) {
	client, err := k.clients.For(run.Target.Connection)
	if err != nil {
		return resource.Done, err
	}
	t := try{Run: run, client: client, id: run.Target.ExternalID}
	switch run.Step.Action {
	case createCluster:
		return t.create(ctx)
	case awaitCluster:
		return t.await(ctx)
	case rescueSettings:
		return t.rescueSettings(ctx)
	case deleteCluster:
		return client.Delete(ctx, run, findClusters, func(id string) (resource.Outcome, error) { return t.delete(ctx, id) })
	}
	return ApplyInPlace(ctx, client, run)
}

// ApplyInPlace carries out a step that changes a cluster that exists, once that has started.
func ApplyInPlace(ctx context.Context, client *shared.Client, run resource.Run) (resource.Outcome, error) {
	step, known := inPlace[run.Step.Action]
	if !known {
		return resource.Done, fmt.Errorf("unknown step %q", run.Step.Action)
	}
	cluster, err := client.GetCluster(ctx, run.Target.ExternalID)
	if err != nil || slices.Contains(starting, cluster.Status) {
		return shared.Poll(run, cluster.ID, cluster.Status), err
	}
	return step(try{Run: run, client: client, id: cluster.ID}, ctx)
}

func (t try) create(ctx context.Context) (resource.Outcome, error) {
	goal := shared.Patch(Schema, t.Goal, resource.MustAs[creation](t.Step.Data).Inherited)
	spec, input := resource.MustAs[Spec](goal), resource.MustAs[alibaba.NewCluster](goal)
	input.VpcID, input.VSwitchID = spec.VpcID, spec.VSwitchID
	return t.client.Create(ctx, t.Run, shared.Marks{Name: spec.ClusterName, Place: spec.VSwitchID}, findClusters,
		func(ctx context.Context) (string, error) { return t.client.CreateCluster(ctx, input) })
}

func findClusters(ctx context.Context, client *shared.Client, marks shared.Marks) ([]string, error) {
	clusters, err := client.Clusters(ctx, marks.Name)
	var ids []string
	for _, cluster := range clusters {
		if cluster.ClusterName == marks.Name && cluster.VSwitchID == marks.Place {
			ids = append(ids, cluster.ID)
		}
	}
	return ids, err
}

func (t try) await(ctx context.Context) (resource.Outcome, error) {
	switch cluster, err := t.client.GetCluster(ctx, t.id); {
	case err != nil:
		return t.client.AwaitVisible(t.Run, err)
	case cluster.Status == running:
		return resource.Done, nil
	case cluster.Status == broken, cluster.Status == releasing:
		return resource.Done, problem.Refuse(problem.Rejected, unusableProblems(cluster.Status, latestFailure(ctx, t.client, cluster))...)
	default:
		return shared.Poll(t.Run, t.id, cluster.Status), nil
	}
}

func (t try) delete(ctx context.Context, id string) (resource.Outcome, error) {
	switch cluster, err := t.client.GetCluster(ctx, id); {
	case err != nil:
		return resource.Done, err
	case cluster.DeletionProtection == alibaba.True:
		return resource.Done, protected.Err(problem.Rejected)
	case cluster.Status == releasing, slices.Contains(starting, cluster.Status):
		return shared.Poll(t.Run, id, cluster.Status), nil
	}
	return shared.Begin(ctx, t.Run, id, releasing, func(ctx context.Context) error { return t.client.DeleteCluster(ctx, id) })
}

func (t try) updateCluster(ctx context.Context) (resource.Outcome, error) {
	return t.editSettings(ctx, shared.Amend, func(settings resource.Document) resource.Document {
		return shared.Patch(ReportSchema, settings, resource.MustAs[edit](t.Step.Data).Changes)
	})
}

func (t try) restoreSettings(ctx context.Context) (resource.Outcome, error) {
	return t.giveSettings(ctx, resource.MustAs[resource.Document](t.Step.Data))
}

// rescueSettings gives the old cluster's settings to a new one whose deployment ends early.
// No spec has them, so a later deploy would not know that they are missing.
func (t try) rescueSettings(ctx context.Context) (resource.Outcome, error) {
	old, nothingToDo := resource.MustAs[formerSettings](t.Step.Data), resource.Outcome{Skipped: true}
	id, outcome, err := t.client.Settle(ctx, t.Run, findClusters)
	if err != nil || outcome.Wait > 0 {
		return outcome, err
	}
	if id == "" || id == old.ID {
		return nothingToDo, nil
	}
	t.id = id
	switch cluster, err := t.client.GetCluster(ctx, id); {
	case err != nil:
		return t.client.AwaitVisible(t.Run, err)
	case cluster.Status == broken, cluster.Status == releasing:
		return nothingToDo, nil
	case slices.Contains(starting, cluster.Status):
		return shared.Poll(t.Run, id, cluster.Status), nil
	}
	return t.giveSettings(ctx, old.Settings)
}

// giveSettings fails if they never show, since the read-back compares only what a spec has.
func (t try) giveSettings(ctx context.Context, given resource.Document) (resource.Outcome, error) {
	begin := func(ctx context.Context, run resource.Run, what string, write shared.Write) (resource.Outcome, error) {
		return shared.Begin(ctx, run, what, "updating", write)
	}
	return t.editSettings(ctx, begin, func(settings resource.Document) resource.Document {
		maps.Copy(settings, given)
		return settings
	})
}

// sender sends a write once, and decides what becomes of the step if it never shows.
type sender func(ctx context.Context, run resource.Run, what string, write shared.Write) (resource.Outcome, error)

// editSettings sends every setting, because UpdateCluster resets those that it is not given.
func (t try) editSettings(ctx context.Context, send sender, change func(resource.Document) resource.Document) (resource.Outcome, error) {
	cluster, err := readCluster(ctx, t.client, t.id)
	if err != nil {
		return resource.Done, err
	}
	settings := resource.MustAs[alibaba.ClusterSettings](change(resource.MustAs[resource.Document](cluster.ClusterSettings)))
	if settings == cluster.ClusterSettings {
		return resource.Done, nil
	}
	return send(ctx, t.Run, t.id, func(ctx context.Context) error { return t.client.UpdateCluster(ctx, t.id, settings) })
}
