package yarn

import (
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/handover"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// Store says how a cluster's queues can be read and written.
type Store string

// The stores.
const (
	StoreMutable Store = "mutable" // over the API
	StoreAgent   Store = "agent"   // in a file that an agent reports and edits
	StoreFile    Store = "file"    // in a file that only a person can reach
	StoreNone    Store = "none"    // the scheduler is not the Capacity Scheduler
)

// Facts is what is stored and shown of a read, besides the spec. A nil switch could not be read.
type Facts struct {
	HadoopVersion string            `json:"hadoopVersion"`
	Store         Store             `json:"store"`
	LabelsEnabled *bool             `json:"labelsEnabled,omitempty"`
	LabelsType    string            `json:"labelsType,omitempty"`
	ACLsEnabled   *bool             `json:"aclsEnabled,omitempty"`
	Preemption    *bool             `json:"preemption,omitempty"`
	Site          map[string]string `json:"site,omitempty"`       // its values of capacity.SiteKeys
	Nodes         []Node            `json:"nodes"`                // sorted by host
	OtherTypes    []string          `json:"otherTypes,omitempty"` // of resource, beyond memory and cores
	Released      []string          `json:"released,omitempty"`
	Prerequisites []Prerequisite    `json:"prerequisites,omitempty"`
	// Dynamic lists the queues that YARN has made. They are in no spec, and so are never drift.
	Dynamic []capacity.DynamicQueue `json:"dynamicQueues,omitempty"`
	// FairPlacement is nil unless the cluster runs the Fair Scheduler and shows its settings.
	FairPlacement *FairPlacement `json:"fairPlacement,omitempty"`
}

// FairPlacement is what yarn-site.xml says of placing jobs, for an allocation file that has no policy.
type FairPlacement struct {
	UserQueues       bool `json:"userQueues"`
	UndeclaredQueues bool `json:"undeclaredQueues"`
}

// details is all that a plan needs of a read. Only a fresh one has it.
type details struct {
	Facts
	tree     *capacity.Tree
	standbys []handover.StandbyFile
	labels   []capacity.Label
	running  capacity.Running
	answers  reading
	// lastApplied is what was applied when the read was made, or after a deployment its goal.
	lastApplied parsedDocument
	// appliedInForce is set if the cluster has exactly the keys of lastApplied.
	appliedInForce bool
	// lastGoal is kept because a goal is first completed and then planned.
	lastGoal      *parsedDocument
	storeInMemory bool
	managers      map[string][]string // by host: the host:port of each active NodeManager
	reported      resourcemanager.Scheduler
	// job is read only for an action on it.
	job resourcemanager.App
}

// parsedDocument is a spec in both of its forms.
type parsedDocument struct {
	capacity.ParsedSpec
	document resource.Document
}

func parseDocument(document resource.Document) parsedDocument {
	return parsedDocument{capacity.Parse(capacity.SpecOf(document)), document}
}

// parseApplied reads what is applied, unless the read has done so already. The result is shared: do not change it.
func (d details) parseApplied(document resource.Document) capacity.ParsedSpec {
	if document != nil && document.Equal(d.lastApplied.document) {
		return d.lastApplied.ParsedSpec
	}
	return parseDocument(document).ParsedSpec
}

// parseGoal is the same for a goal. That usually differs from applied, and finding where would take as long as reading it.
func (d details) parseGoal(document resource.Document) capacity.ParsedSpec {
	switch {
	case document == nil || d.lastGoal == nil:
		return parseDocument(document).ParsedSpec
	case document.Is(d.lastApplied.document):
		return d.lastApplied.ParsedSpec
	case !document.Is(d.lastGoal.document):
		*d.lastGoal = parseDocument(document)
	}
	return d.lastGoal.ParsedSpec
}

// Node is one host, with all of its NodeManagers.
type Node struct {
	Host   string             `json:"host"`
	State  string             `json:"state" doc:"YARN's word, such as RUNNING or LOST."`
	Active bool               `json:"active" doc:"Its resources count towards its partition."`
	Label  string             `json:"liveLabel" doc:"Its partition on the cluster."`
	Total  capacity.Resources `json:"total"`
	Instance
}

// FactsOf returns the facts of a fresh or a stored read. They are empty before the first.
func FactsOf(live resource.Live) Facts { return resource.MustAs[Facts](live.Facts) }

// keysUnreadable reports whether only the values in force can be read, and not the keys as written.
func (d details) keysUnreadable() bool { return d.Store != StoreNone && d.running.Stored == nil }

// storeIsWriteOnly reports whether the cluster takes keys over the API, and cannot be asked for them.
func (d details) storeIsWriteOnly() bool { return d.Store == StoreMutable && d.keysUnreadable() }

// Release is the cluster's Hadoop release.
func (f Facts) Release() capacity.Release { return capacity.ReleaseOf(f.HadoopVersion) }

// Cluster is what the values in force of the scheduler's settings depend on.
func (f Facts) Cluster() capacity.Cluster {
	return capacity.Cluster{Release: f.Release(), Site: f.Site}
}

// totalsAfter sums the active nodes of each of the cluster's partitions, once these hosts have moved.
func (f Facts) totalsAfter(moved capacity.HostLabels) map[string]capacity.Resources {
	return f.totalsBy(func(node *Node) string {
		if _, moves := moved[node.Host]; moves {
			return moved.Partition(node.Host)
		}
		return node.Label
	})
}

func (f Facts) totalsBy(partitionOf func(*Node) string) map[string]capacity.Resources {
	totals := map[string]capacity.Resources{}
	for i := range f.Nodes {
		node := &f.Nodes[i]
		if node.Active {
			partition := partitionOf(node)
			totals[partition] = totals[partition].Plus(node.Total)
		}
	}
	return totals
}

func (f Facts) node(host string) (Node, bool) {
	at, found := slices.BinarySearchFunc(f.Nodes, host, func(node Node, host string) int { return strings.Compare(node.Host, host) })
	if !found {
		return Node{}, false
	}
	return f.Nodes[at], true
}

func resourcesOf(r resourcemanager.Resources) capacity.Resources {
	return capacity.Resources{Cores: float64(r.Cores), MemoryMB: float64(r.MemoryMB), Other: capacity.OthersOf(r.Other)}
}

// TotalsWith sums the active nodes of each partition, if just these hosts have labels.
func (f Facts) TotalsWith(labelled capacity.HostLabels) map[string]capacity.Resources {
	return f.totalsBy(func(node *Node) string { return labelled.Partition(node.Host) })
}

// Gate decides on submissions as this cluster would with these queues. Access lists count unless they are known to be off.
func (f Facts) Gate(t *capacity.Tree, totals map[string]capacity.Resources) *capacity.Gate {
	return f.gateWith(t, capacity.NewAllotter(totals, f.Release()))
}

func (f Facts) gateWith(t *capacity.Tree, allot *capacity.Allotter) *capacity.Gate {
	return capacity.NewGate(t, f.HadoopVersion, !isOff(f.ACLsEnabled), allot)
}
