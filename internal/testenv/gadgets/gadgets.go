// Package gadgets is a kind whose provider is a map in memory. The engine's tests use it to show that
// the engine needs nothing but the contract, and it is the shortest example of how to write a kind.
package gadgets

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// Spec is a gadget: some dials, and a password that cannot be read back.
type Spec struct {
	Dials    map[string]int `json:"dials" rule:"required,max=1000"`
	Password string         `json:"password,omitzero" rule:"secret,unreadable"`
}

// Settings is a connection to gadgets.
type Settings struct {
	Account string `json:"account" rule:"required"`
	Key     string `json:"key,omitzero" rule:"secret"`
}

var (
	schema         = resource.SchemaOf[Spec]()
	connectionType = resource.ConnectionType{Name: "gadget", Schema: resource.SchemaOf[Settings](), Address: account}

	negative = problem.Define("gadgetNegative", "{dial} is below zero.", "{dial} 小于零。")
	turning  = problem.Define("gadgetTurning", "Turn {dial}", "调节 {dial}")
	// Refusal is an error for BeforeWrite to return.
	Refusal = problem.Define("gadgetRefusal", "The gadget refused.", "设备拒绝了请求。")
)

// Kind is the kind and its provider. A gadget's ID is its resource's name.
type Kind struct {
	mu      sync.Mutex
	gadgets map[string]map[string]int
	// BeforeRead can fail or delay a read, and BeforeWrite can do so, or pause, the step for a dial.
	BeforeRead  func(ctx context.Context, gadget string) error
	BeforeWrite func(run resource.Run, dial string) (resource.Outcome, error)
	// Surcharge is added to every price.
	Surcharge atomic.Int64
	// Sample gives gadgets a usage history.
	Sample func(resource.Live) resource.Sample
}

// Register adds the kind to a registry. Nothing else in clusterdeck names it.
func (k *Kind) Register(registry *resource.Registry) {
	registry.Register(k, connectionType)
}

// Install is an option for apptest.Start. The server that it starts has no gadgets yet.
func (k *Kind) Install(config *app.Config) {
	k.gadgets = nil
	config.Parts = append(config.Parts, func(registry *resource.Registry, _ egress.Policy) app.Routes {
		k.Register(registry)
		return nil
	})
}

func account(settings resource.Document) string { return resource.MustAs[Settings](settings).Account }

// Dials returns a gadget as the provider has it, or nil.
func (k *Kind) Dials(gadget string) map[string]int {
	k.mu.Lock()
	defer k.mu.Unlock()
	return maps.Clone(k.gadgets[gadget])
}

// Turn sets a dial at the provider, or with nil removes it.
func (k *Kind) Turn(gadget, dial string, value *int) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.gadgets == nil {
		k.gadgets = map[string]map[string]int{}
	}
	if k.gadgets[gadget] == nil {
		k.gadgets[gadget] = map[string]int{}
	}
	delete(k.gadgets[gadget], dial)
	if value != nil {
		k.gadgets[gadget][dial] = *value
	}
}

// Describe implements resource.Kind.
func (k *Kind) Describe() resource.Description {
	return resource.Description{
		Name: "gadgets", Schema: schema, ConnectionTypes: []string{"gadget"}, Destroyable: true,
		SchedulablePaths: []string{"dials[*]"}, Price: k.price, Sample: k.Sample,
		ROS: &resource.ROSType{Name: "TEST::Gadget"},
	}
}

// Check implements resource.Kind.
func (*Kind) Check(spec resource.Document) (problems []problem.Problem) {
	for dial, value := range resource.MustAs[Spec](spec).Dials {
		if value < 0 {
			problems = append(problems, negative.ErrorAt(resource.ItemPath("dials", dial), "dial", dial))
		}
	}
	return problems
}

// Observe implements resource.Kind.
func (k *Kind) Observe(ctx context.Context, target resource.Target) (resource.Live, error) {
	if k.BeforeRead != nil {
		if err := k.BeforeRead(ctx, target.Name); err != nil {
			return resource.Live{}, err
		}
	}
	live := resource.Live{Origin: account(target.Connection.Settings)}
	if dials := k.Dials(target.Name); dials != nil {
		spec := Spec{Dials: dials, Password: resource.MustAs[Spec](target.Applied).Password}
		live.Exists, live.ExternalID, live.Spec = true, target.Name, resource.MustAs[resource.Document](spec)
	}
	return live, nil
}

type turn struct {
	Dial  string
	Value *int
}

// Plan implements resource.Kind.
func (*Kind) Plan(input resource.PlanInput) (plan resource.Plan) {
	goal, applied, live := resource.MustAs[Spec](input.Goal), resource.MustAs[Spec](input.Target.Applied), resource.MustAs[Spec](input.Live.Spec)
	if input.Destroy {
		goal, applied = Spec{}, live
	}
	if goal.Password != "" {
		plan.Unverifiable = []string{"password"}
	}
	dials := slices.Concat(slices.Collect(maps.Keys(goal.Dials)), slices.Collect(maps.Keys(live.Dials)))
	for _, dial := range slices.Compact(slices.Sorted(slices.Values(dials))) {
		from, to := setting(live, dial), setting(goal, dial)
		switch change := resource.NewChange(resource.ItemPath("dials", dial), resource.Plain(from), resource.Plain(to)); {
		case change.From == change.To:
		case to == nil && setting(applied, dial) == nil:
			plan.Unmanaged = append(plan.Unmanaged, change)
		default:
			step := resource.Step{Action: "turn", Summary: turning.With("dial", dial), Destructive: to == nil, Data: turn{dial, to}}
			if dial == "latch" {
				step.Undo = &resource.Step{Action: "turnBack", Summary: step.Summary, Data: turn{dial, from}}
			}
			plan.Changes, plan.Steps = append(plan.Changes, change), append(plan.Steps, step)
		}
	}
	return plan
}

func setting(spec Spec, dial string) *int {
	if value, ok := spec.Dials[dial]; ok {
		return &value
	}
	return nil
}

// price charges one an hour for each unit on a dial.
func (k *Kind) price(_ context.Context, input resource.PlanInput) resource.Cost {
	total := int(k.Surcharge.Load())
	for _, value := range resource.MustAs[Spec](input.Goal).Dials {
		total += value
	}
	return resource.Cost{Known: true, FullScale: strconv.Itoa(total)}
}

// Apply implements resource.Kind.
func (k *Kind) Apply(ctx context.Context, run resource.Run) (resource.Outcome, error) {
	data := resource.MustAs[turn](run.Step.Data)
	if k.BeforeWrite != nil {
		if outcome, err := k.BeforeWrite(run, data.Dial); err != nil || outcome.Wait > 0 || outcome.Unverified {
			return outcome, err
		}
	}
	err := run.Write(ctx, func(context.Context) error {
		k.Turn(run.Target.Name, data.Dial, data.Value)
		return nil
	})
	if err != nil {
		return resource.Done, err
	}
	return resource.Done, run.Bind(ctx, run.Target.Name)
}
