package resource

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// ConnectionType is one way of reaching a provider.
type ConnectionType struct {
	Name   string
	Schema *Schema
	// Check finds what the schema cannot. Secrets are in the clear. Nil finds nothing.
	Check func(settings Document) []problem.Problem
	// Address says where the secrets are sent. A save that changes it must supply them again.
	Address func(settings Document) string
	// Test makes a harmless call, and says who or what answered.
	Test func(ctx context.Context, connection Connection) (problem.Text, error)
	// Simulated reports whether the settings point at a sandbox provider. Nil means never.
	Simulated func(settings Document) bool
}

// Connection is how a tenant reaches one provider. Its secrets are in the clear: never log it.
type Connection struct {
	ID       string
	Version  int // rises with every change, so ID and Version can key a cache
	Name     string
	Type     string
	Settings Document
}

// Target is a resource as its kind sees it.
type Target struct {
	ResourceID string
	Name       string
	Connection Connection
	ExternalID string   // empty until the provider's object is made or adopted
	Applied    Document // nil until the first deploy or pull
	// Intent is what Run.Intend recorded for a create whose outcome is still unknown.
	Intent json.RawMessage
	// LastExtras is Live.Extras as of the last read that found the target.
	LastExtras Document
	Parent     *Relative  // nil unless the parent is a resource of this tenant
	Children   []Relative // resources whose parent this is
	// Secrets is set for a kind that declares SecretName, unless nothing of the read is stored or shown.
	Secrets Secrets
}

// ReadTimeout bounds all the calls of one read of a provider. The largest clusters take 36 seconds, and twice that beside another read.
const ReadTimeout = 90 * time.Second

// How old a read may be for Description.Recall.
const (
	RecallForPreview    = 2 * time.Minute
	RecallForFirstWrite = 5 * time.Second
)

// Secrets is for a target that gives its secrets back when it is read. The kind seals settings as soon as it has
// read them, and opens them just before it writes them, so that all in between sees only references.
type Secrets interface {
	// Seal returns the settings with a reference in place of each secret. Equal values have equal references.
	Seal(ctx context.Context, settings map[string]string) (map[string]string, error)
	// Open is the reverse.
	Open(ctx context.Context, settings map[string]string) (map[string]string, error)
}

// Sealed is Secrets.Seal, for a target that may have no Secrets.
func (t Target) Sealed(ctx context.Context, settings map[string]string) (map[string]string, error) {
	if t.Secrets == nil {
		return settings, nil
	}
	return t.Secrets.Seal(ctx, settings)
}

// Opened is Secrets.Open, for a target that may have no Secrets.
func (t Target) Opened(ctx context.Context, settings map[string]string) (map[string]string, error) {
	if t.Secrets == nil {
		return settings, nil
	}
	return t.Secrets.Open(ctx, settings)
}

// Relative is another resource on the same target.
type Relative struct {
	Kind, Name, ExternalID string
	Draft, Applied         Document
}

// Report is what an agent on one of the target's hosts last said.
type Report struct {
	Host string          `json:"host"`
	At   time.Time       `json:"at"`
	Body json.RawMessage `json:"body"`
}

// Lifetime is a tenant's limit on resources that run for a set time. Zero means none.
type Lifetime struct {
	DefaultMinutes int `json:"defaultMinutes,omitempty" minimum:"0" maximum:"5256000"`
	MaximumMinutes int `json:"maximumMinutes,omitempty" minimum:"0" maximum:"5256000"`
}

// Live is what a provider reported.
type Live struct {
	Exists bool `json:"exists"`
	// ExternalID names the provider's object. Within a tenant, one resource of a kind has it.
	ExternalID string `json:"externalId,omitempty"`
	// Origin names the account or cluster behind the connection. When it changes, deploys are
	// refused until a fresh pull.
	Origin string `json:"-"`
	// Spec is what a pull would store. Whatever the provider cannot tell (secrets, unreadable
	// fields, how an equal value was written) is carried over from Target.Applied.
	Spec      Document          `json:"spec,omitempty"`
	Effective bool              `json:"effective,omitempty" doc:"Only values in force could be read, not the settings as written."`
	State     string            `json:"state,omitempty" doc:"The provider's own word for the object's state."`
	Outputs   map[string]string `json:"outputs,omitempty"`
	CreatedAt *time.Time        `json:"createdAt,omitempty" doc:"When the provider made the object, where it says."`
	EndsAt    *time.Time        `json:"endsAt,omitempty" doc:"When the object stops by itself."`
	// Summary is the few values that a list shows. It is stored with every list's row, so keep it small.
	Summary Document `json:"summary,omitempty"`
	// Extras outlive the target, so that one that is made in its place can be given them. Keep them small.
	Extras Document `json:"extras,omitempty" doc:"The target's settings that its spec has no field for."`
	// Facts is for display. It is stored, and rewritten whenever it changes, so leave out what changes by the second.
	Facts json.RawMessage `json:"facts,omitempty" doc:"What the kind saw besides the spec, such as nodes."`
	// Details is what Observe hands on to the kind's own Plan, in the kind's own type. It is never stored.
	// Read it with DetailsOf.
	Details any `json:"-"`

	specDigest *keptDigest
}

// DetailsOf returns the details of a fresh read, which are empty for a target that does not exist.
// It panics if given a stored read, since a plan that rested on one would be wrong.
func DetailsOf[T any](live Live) T {
	details, fresh := live.Details.(T)
	if live.Exists && !fresh {
		panic(fmt.Sprintf("a fresh read with %T is needed, but this one has %T", details, live.Details))
	}
	return details
}

// ExtrasOf returns the extras that a plan's target has or, if it is gone, had.
func ExtrasOf[T any](in PlanInput) T {
	if in.Live.Exists {
		return MustAs[T](in.Live.Extras)
	}
	return MustAs[T](in.Target.LastExtras)
}

// EncodeFacts returns a kind's facts as Live holds them.
func EncodeFacts(facts any) json.RawMessage {
	encoded, err := json.Marshal(facts)
	if err != nil {
		panic(err) // Facts are plain structs.
	}
	return encoded
}
