package resource

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// The file formats that need nothing of a kind but its description.
const (
	FormatManifest = "manifest"
	FormatROS      = "ros"
)

// Description declares what a kind is and what it can do. A field that is left out is something that it cannot do.
type Description struct {
	Name            string // as in routes: yarn-clusters
	Schema          *Schema
	ConnectionTypes []string
	Actions         []Action
	Destroyable     bool
	// OnePerConnection is set if a connection leads to exactly one target of this kind.
	OnePerConnection bool
	// DirectID is set by a kind whose targets have another ID behind some types of connection.
	// Given an Origin, it returns the ID that a direct connection knows the same target by.
	DirectID func(origin string) string
	// SchedulablePaths lists what a timetable may set, with [*] for any item: queues[*].shares.
	SchedulablePaths []string
	// AllowancePaths lists the numbers that are a guarantee or a limit, in the same way. Lowering one is a Loss.
	AllowancePaths []string

	// ParentKind is set by a kind that configures part of another kind's target. The two share
	// their external ID, and only one deploys at a time.
	ParentKind string
	// ParentField is the spec's field that names the parent, as KIND/NAME or by the provider's ID.
	ParentField string
	// HandOver is set by a kind that takes fields over from its parent's spec. It returns the changes to that spec
	// which record what is left in the fields that it gives up. The engine stores them as a system revision.
	HandOver func(Handover) []Change

	// ROS is the kind's resource type in Alibaba Cloud's templates.
	ROS *ROSType
	// OwnFormats lists the provider's own file formats that a spec can be exported in.
	OwnFormats []string

	// SecretName is set by a kind whose Schema has a SecretKey. It knows the same secrets by the names that
	// they have on the target, in agents' reports and tasks, and in steps.
	SecretName func(name string) bool

	// Subtrees is set if parts of a spec can be deployed, and delegated, on their own.
	Subtrees Subtrees

	// Price says what a plan costs. It returns a Cost that is not Known rather than failing.
	Price func(ctx context.Context, input PlanInput) Cost
	// ListStoppedJobs is set by a kind whose plans can stop something that has jobs, and which heeds a DrainChoice.
	// It returns the plan's impact with those jobs in it, and warns rather than failing.
	ListStoppedJobs func(ctx context.Context, input PlanInput, plan Plan) (impact any, warnings []problem.Problem)
	// Adoptable lists the provider's objects that a pull could take over.
	Adoptable func(ctx context.Context, connection Connection) ([]Adoptable, error)
	// ObserveAll reads many targets of one connection with fewer calls than Observe would make, and returns
	// one observation for each, in order. It is given neither reports nor lifetime limits.
	ObserveAll func(ctx context.Context, targets []Target) []Observation
	// Recall is set by a kind whose reads can be costly. If it has one that is younger than within, it gives that to use, and
	// meanwhile makes cheaper reads. It reports whether those show no change. A recalled read proves nothing to be in force.
	Recall func(ctx context.Context, target Target, within time.Duration, use func(Live)) (holds bool, err error)
	// Sample is set by a kind whose targets have queues, and is given a fresh read. The watch records the result as
	// usage history, even during a deployment, and reads less often if it was costly.
	Sample func(live Live) Sample

	// CheckBeside is Check, except that an error which the running spec has too is only a warning.
	CheckBeside func(spec, running Document) []problem.Problem
	// CheckAndPlan returns what Check(input.Goal) and Plan(input) would. It is for specs so large
	// that reading one only once matters.
	CheckAndPlan func(input PlanInput) ([]problem.Problem, Plan)
	// Complete adds the values that the provider needs and a person would leave out: those that applied has already,
	// and those that the changes from applied call for. They are deployed, watched and exported like any other,
	// but stay out of the draft. Live is the zero value where the target has not been read.
	Complete func(spec, applied Document, live Live) Document
	// Reconcile takes an applied spec that has only some of a plan's changes, and adds what those imply:
	// a node that has joined one label has left its old one.
	Reconcile func(applied Document, live Live) Document
	// DriftGroups names, by path, the group of each piece of drift that is best kept or put back together with others.
	DriftGroups func(drift []Change) map[string]string
	// DropReleased returns spec without what the provider has released for good, such as nodes, and
	// the names of those. The engine stores the result as a system revision.
	DropReleased func(spec Document, live Live) (remaining Document, released []string)

	// WithReports is set by a kind whose hosts can run agents. It returns a copy of the kind that
	// knows the latest report of each of one resource's agents.
	WithReports func(reports []Report) Kind
	// WithLifetime is set by a kind whose resources run for a set time. It returns a copy of the kind
	// that keeps to one tenant's limits.
	WithLifetime func(limits Lifetime) Kind
}

// Handover is a resource whose applied spec is changing, or that is being removed.
type Handover struct {
	// Parent is the parent's applied spec. Before and After are the resource's own; After is nil once it is removed.
	Parent, Before, After Document
	Destroyed             bool
	// Live is a fresh read, except for a resource that is forgotten: then it is the stored one.
	Live Live
}

// ROSType is a resource type of the Resource Orchestration Service. Its properties are the spec's fields.
type ROSType struct {
	Name    string   // such as ALIYUN::PAIDLC::Tensorboard
	Outputs []string // what Fn::GetAtt can ask for; a parent has its children's ParentField among them
}

// Subtrees divides a spec among owners.
type Subtrees interface {
	// Graft returns base with everything that the subtree's owners control taken from top.
	Graft(base, top Document, subtree string) (Document, error)
	// TopPath is where a spec has the settings of the subtree's top itself, which its owners do not control.
	TopPath(subtree string) string
	// Contains reports whether a place is a subtree's top, or is beneath it.
	Contains(subtree, place string) bool
	// MovedPath returns what a spec path becomes when the subtree from is renamed to. One outside it stays.
	MovedPath(path, from, to string) string
	// ForbiddenChanges reports each difference between two specs that the subtrees' owners may not make.
	ForbiddenChanges(before, after Document, subtrees []string) []problem.Problem
}

// Adoptable is a provider's object that a pull could take over.
type Adoptable struct {
	ExternalID  string `json:"externalId"`
	Name        string `json:"name"`
	State       string `json:"state" doc:"The provider's own word."`
	Version     string `json:"version,omitempty" doc:"A cluster's E-HPC version."`
	WorkspaceID string `json:"workspaceId,omitempty" doc:"A Tensorboard's workspace."`
	ManagedAs   string `json:"managedAs,omitempty" doc:"The resource of this tenant that has it already."`
}

// Observation is the result of reading one target.
type Observation struct {
	Live Live
	Err  error
}

// Schedulable reports whether a timetable may set the value at path.
func (d Description) Schedulable(path string) bool {
	return slices.ContainsFunc(d.SchedulablePaths, func(pattern string) bool { return fits(path, pattern) })
}

// ParentOf returns what a spec names as its parent: a resource of ParentKind, or else the provider's ID.
func (d Description) ParentOf(spec Document) (name, externalID string) {
	return ParseLink(d.ParentKind, spec[d.ParentField])
}

// ParseLink reads a value that is either KIND/NAME or a provider's ID.
func ParseLink(kind string, value any) (name, externalID string) {
	reference, _ := value.(string)
	name, linked := strings.CutPrefix(reference, kind+"/")
	if linked {
		return name, ""
	}
	return "", reference
}

// ExportFormats lists every format that a resource of the kind can be written in.
func (d Description) ExportFormats() []string {
	formats := []string{FormatManifest}
	if d.ROS != nil {
		formats = append(formats, FormatROS)
	}
	return append(formats, d.OwnFormats...)
}
