package resourcemanager

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
)

// The values of Scheduler.Type.
const (
	Capacity = "capacity"
	Fair     = "fair"
	FIFO     = "fifo"
)

// Scheduler is the running scheduler, with the values in force rather than the settings as written.
type Scheduler struct {
	Type string
	// Queues is the Capacity Scheduler's tree, root first and parents before their children.
	// Siblings are not in their configured order.
	Queues []Queue
	// FairQueues is the Fair Scheduler's, likewise.
	FairQueues []FairQueue
}

// Queue is a running Capacity Scheduler queue.
type Queue struct {
	Path  string
	Leaf  bool
	State string // RUNNING, DRAINING or STOPPED
	// Apps counts the unfinished applications in the queue and below it. PendingApps are not yet allowed to start.
	Apps, ActiveApps, PendingApps int
	// Labels are the accessible ones, after inheritance; * is all.
	Labels       []string
	DefaultLabel string
	// SubmitACL and AdministerACL are the queue's own, with " " for nobody. Nil before Hadoop 3.3.
	SubmitACL, AdministerACL *string
	// Mode is percentage, weight, absolute or mixed. Empty before Hadoop 3.4.
	Mode string
	// Dynamic is set for a queue that YARN made by itself, which no setting describes.
	Dynamic         bool
	UserLimit       float64 // leaves only, as are the next two
	UserLimitFactor float64
	MaxApps         int
	// ParallelApps is max-parallel-apps as it is in force. It is nil on a release that does not report it.
	ParallelApps *int
	// Users are those who have applications in a leaf, by name.
	Users map[string]User
	// ResourceTypes counts the types in which its use is reported. It is 0 for root, and before Hadoop 3.
	ResourceTypes int
	// Partitions is keyed by label, with the empty string for the default partition.
	Partitions map[string]Partition
}

// User is one user's part in a leaf.
type User struct {
	Weight float64 // 0 on a release that does not report it
	// Used is what all of the user's containers take, and MasterUsed what their masters do, by label.
	Used, MasterUsed map[string]Resources
	// Asking is set while the user has a job that waits to start, or the scheduler counts them as wanting containers.
	Asking bool
}

// Partition is a queue's share and use of one partition. Shares are percentages, with float32 noise.
type Partition struct {
	Capacity, Maximum float64 // of the parent
	// MaximumKnown is false under a parent that may have nothing, where YARN reports 0 and 100 alike.
	MaximumKnown bool
	Absolute     float64 // the share of the whole partition
	// AbsoluteMaximum is the most of the whole partition that it may use.
	AbsoluteMaximum float64
	UsedCapacity    float64 // of the queue's share
	Weight          float64 // above 0 only in weight mode
	// NormalizedWeight is the weight as a fraction of the siblings' sum. It outlives the weight, until a restart.
	NormalizedWeight  float64
	Guaranteed, Limit Resources
	// Configured and ConfiguredMaximum are a share written as amounts, before YARN fits it to the partition. Otherwise they are 0.
	Configured, ConfiguredMaximum Resources
	Used, Pending                 Resources // not reported for root
	// Vector is the share that the scheduler has read, as in [memory-mb=50.0%,vcores=2.0w]. It is empty before Hadoop 3.4.
	Vector string
	// MasterLimit is what a leaf's ApplicationMasters may use, worked out from MasterPercent.
	MasterLimit   Resources
	MasterPercent float64
	MasterUsed    Resources
}

// FairQueue is a running Fair Scheduler queue. YARN reports neither weights nor ACLs.
type FairQueue struct {
	Path            string    `xml:"queueName"`
	Leaf            bool      `xml:"-"`
	Policy          string    `xml:"schedulingPolicy"`
	ActiveApps      int       `xml:"numActiveApps"`
	PendingApps     int       `xml:"numPendingApps"`
	Minimum         Resources `xml:"minResources"`
	Maximum         Resources `xml:"maxResources"`
	Used            Resources `xml:"usedResources"`
	SteadyFairShare Resources `xml:"steadyFairResources"`
	Demand          Resources `xml:"demandResources"` // what is used and what is asked for
}

type fairQueueXML struct {
	FairQueue
	Children []fairQueueXML `xml:"childQueues>queue"`
}

type queueXML struct {
	Type            string   `xml:"type,attr"`
	Name            string   `xml:"queueName"`
	State           string   `xml:"state"`
	Apps            int      `xml:"numApplications"`
	ActiveApps      int      `xml:"numActiveApplications"`
	PendingApps     int      `xml:"numPendingApplications"`
	Labels          []string `xml:"nodeLabels"`
	DefaultLabel    string   `xml:"defaultNodeLabelExpression"`
	Mode            string   `xml:"mode"`
	CreationMethod  string   `xml:"creationMethod"`
	AutoCreated     bool     `xml:"isAutoCreatedLeafQueue"`
	UserLimit       float64  `xml:"userLimit"`
	UserLimitFactor float64  `xml:"userLimitFactor"`
	MaxApps         int      `xml:"maxApplications"`
	ParallelApps    *int     `xml:"maxParallelApps"`
	ResourceTypes   []string `xml:"resourcesUsed>resourceInformations>resourceInformation>name"`
	ACLs            []struct {
		Type string `xml:"accessType"`
		List string `xml:"accessControlList"`
	} `xml:"queueAcls>queueAcl"`
	Shares []struct {
		Partition         string    `xml:"partitionName"`
		Capacity          float64   `xml:"capacity"`
		Maximum           float64   `xml:"maxCapacity"`
		Absolute          float64   `xml:"absoluteCapacity"`
		AbsoluteMaximum   float64   `xml:"absoluteMaxCapacity"`
		UsedCapacity      float64   `xml:"usedCapacity"`
		MasterPercent     float64   `xml:"maxAMLimitPercentage"`
		Weight            float64   `xml:"weight"`
		NormalizedWeight  float64   `xml:"normalizedWeight"`
		Vector            string    `xml:"queueCapacityVectorInfo>configuredCapacityVector"`
		Guaranteed        Resources `xml:"effectiveMinResource"`
		Limit             Resources `xml:"effectiveMaxResource"`
		Configured        Resources `xml:"configuredMinResource"`
		ConfiguredMaximum Resources `xml:"configuredMaxResource"`
	} `xml:"capacities>queueCapacitiesByPartition"`
	Uses     []useXML      `xml:"resources>resourceUsagesByPartition"`
	Users    []userXML     `xml:"users>user"`
	Children []queueXML    `xml:"queues>queue"`
	FairRoot *fairQueueXML `xml:"rootQueue"`
}

type useXML struct {
	Partition   string    `xml:"partitionName"`
	Used        Resources `xml:"used"`
	Pending     Resources `xml:"pending"`
	MasterLimit Resources `xml:"amLimit"`
	MasterUsed  Resources `xml:"amUsed"`
}

type userXML struct {
	Name        string   `xml:"username"`
	Weight      float64  `xml:"userWeight"`
	Active      bool     `xml:"isActive"`
	PendingApps int      `xml:"numPendingApplications"`
	Uses        []useXML `xml:"resources>resourceUsagesByPartition"`
}

// Scheduler reads the running scheduler.
func (c *Client) Scheduler(ctx context.Context) (scheduler Scheduler, err error) {
	err = c.do(ctx, call{method: http.MethodGet, path: "/scheduler", limit: schedulerLimit, read: func(response reply) error {
		var answer struct {
			Root queueXML `xml:"schedulerInfo"`
		}
		if err := readXML("scheduler", &answer)(response); err != nil {
			return err
		}
		if err := response.keep(answer.Root.flatSize(0)); err != nil {
			return err
		}
		switch root := answer.Root; {
		case root.Type == "capacityScheduler" && root.Name == "root":
			// YARN reports none of these for root.
			root.State, root.Labels, root.Apps = "RUNNING", []string{"*"}, 0
			for _, child := range root.Children {
				root.Apps += child.Apps
			}
			scheduler = Scheduler{Type: Capacity, Queues: root.flatten(nil, root.Name, &root)}
		case root.Type == "fairScheduler" && root.FairRoot != nil:
			scheduler = Scheduler{Type: Fair, FairQueues: root.FairRoot.flatten(nil)}
		case root.Type == "fifoScheduler":
			scheduler = Scheduler{Type: FIFO}
		default:
			return errors.New("no scheduler of a known type")
		}
		return nil
	}})
	return scheduler, err
}

func (q fairQueueXML) flatten(queues []FairQueue) []FairQueue {
	q.Leaf = len(q.Children) == 0
	queues = append(queues, q.FairQueue)
	for _, child := range q.Children {
		queues = child.flatten(queues)
	}
	return queues
}

// flatSize is about how many bytes flatten makes. A queue's name counts again in the path of each queue below it.
func (q *queueXML) flatSize(parentPath int) int {
	path := parentPath + len(q.Name) + 1
	size := sizeOfQueue + path + max(len(q.Shares), len(q.Uses))*sizeOfPartition + len(q.Users)*sizeOfUser
	for i := range q.Children {
		size += q.Children[i].flatSize(path)
	}
	return size
}

func (q queueXML) flatten(queues []Queue, path string, parent *queueXML) []Queue {
	q.State = q.stateUnder(parent)
	queue := Queue{
		Path: path, Leaf: q.Type == "capacitySchedulerLeafQueueInfo", State: q.State,
		Apps: q.Apps, ActiveApps: q.ActiveApps, PendingApps: q.PendingApps,
		Labels: slices.DeleteFunc(q.Labels, func(label string) bool { return label == "" }), Mode: q.Mode,
		Dynamic:   q.AutoCreated || strings.HasPrefix(q.CreationMethod, "dynamic"),
		UserLimit: q.UserLimit, UserLimitFactor: q.UserLimitFactor, MaxApps: q.MaxApps, ResourceTypes: len(q.ResourceTypes),
		ParallelApps: q.ParallelApps, Users: q.users(), Partitions: q.partitions(parent),
	}
	if q.DefaultLabel != "<DEFAULT_PARTITION>" {
		queue.DefaultLabel = strings.TrimSpace(q.DefaultLabel)
	}
	for _, acl := range q.ACLs {
		switch acl.Type {
		case "SUBMIT_APP":
			queue.SubmitACL = &acl.List
		case "ADMINISTER_QUEUE":
			queue.AdministerACL = &acl.List
		}
	}
	queues = append(queues, queue)
	for _, child := range q.Children {
		queues = child.flatten(queues, path+"."+child.Name, &q)
	}
	return queues
}

// stateUnder gives Hadoop 2.8's states the meaning that later releases have. It knows no DRAINING,
// and calls a queue RUNNING although its stopped parent refuses every job.
func (q queueXML) stateUnder(parent *queueXML) string {
	switch {
	case q.State == "RUNNING" && parent.State == "RUNNING":
		return "RUNNING"
	case q.State == "DRAINING", q.Apps > 0:
		return "DRAINING"
	}
	return "STOPPED"
}

// mayGrowIn reports whether the queue's maximum in a partition is above 0.
func (q *queueXML) mayGrowIn(partition string) bool {
	for _, s := range q.Shares {
		if s.Partition == partition {
			return s.AbsoluteMaximum > 0
		}
	}
	return false
}

func (q queueXML) users() map[string]User {
	if len(q.Users) == 0 {
		return nil
	}
	users := make(map[string]User, len(q.Users))
	for _, reported := range q.Users {
		user := User{Weight: reported.Weight, Used: map[string]Resources{}, MasterUsed: map[string]Resources{}}
		user.Asking = reported.Active || reported.PendingApps > 0
		for _, use := range reported.Uses {
			user.Used[use.Partition], user.MasterUsed[use.Partition] = use.Used, use.MasterUsed
		}
		users[reported.Name] = user
	}
	return users
}

func (q queueXML) partitions(parent *queueXML) map[string]Partition {
	partitions := make(map[string]Partition, len(q.Shares))
	for _, s := range q.Shares {
		// YARN shows a maximum of 0 as 100. Only the absolute maximum tells them apart.
		if s.AbsoluteMaximum == 0 {
			s.Maximum = 0
		}
		partitions[s.Partition] = Partition{
			Capacity: s.Capacity, Maximum: s.Maximum, MaximumKnown: parent.mayGrowIn(s.Partition), Absolute: s.Absolute,
			UsedCapacity: s.UsedCapacity, Weight: s.Weight, NormalizedWeight: s.NormalizedWeight, Guaranteed: s.Guaranteed, Limit: s.Limit,
			Configured: s.Configured, ConfiguredMaximum: s.ConfiguredMaximum, MasterPercent: s.MasterPercent, AbsoluteMaximum: s.AbsoluteMaximum,
			Vector: s.Vector,
		}
	}
	for _, use := range q.Uses {
		partition := partitions[use.Partition]
		partition.Used, partition.Pending, partition.MasterLimit = use.Used, use.Pending, use.MasterLimit
		partition.MasterUsed = use.MasterUsed
		partitions[use.Partition] = partition
	}
	return partitions
}
