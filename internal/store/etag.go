package store

import (
	"fmt"
	"slices"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

var (
	settingChanged = problem.Define("settingChanged",
		"Someone else has changed or deleted this since you read it. Read it again, and make your change to that.",
		"在您读取之后，已有人修改或删除了此项。请重新读取，并在其基础上修改。")
	settingExists = problem.Define("settingExists",
		"This exists already, and was left as it is. To change it, edit the one that exists.",
		"此项已存在，未作改动。如需修改，请编辑已有的那一项。")
)

// An ETag stands for all that a save of one setting replaces. The empty one stands for a setting that does not exist.
//
// It is a digest of the setting and of its identity, so background work on the same row does not move it. A setting that
// is changed and changed back may have its old tag again, and a save made from that tag then replaces only what its author saw.
// Stored settings hold a random reference in place of each secret: a new secret moves the tag, and the tag says nothing about it.
type ETag string

func etagOf(parts ...any) ETag {
	return ETag(fmt.Sprintf(`"%.24s"`, resource.Digest(parts...)))
}

// Condition is what a save expects of the setting that it replaces. The zero value expects nothing.
type Condition struct {
	OneOf   []ETag
	Present bool
	Absent  bool
}

// Check refuses a save that did not expect the current tag. The caller holds the setting's lock until it has saved.
func (c Condition) Check(current ETag) error {
	exists := current != ""
	switch {
	case c.Absent && exists:
		return settingExists.Err(problem.Stale)
	case c.Present && !exists, len(c.OneOf) > 0 && !slices.Contains(c.OneOf, current):
		return settingChanged.Err(problem.Stale)
	}
	return nil
}

// ETag is empty for a connection that is not stored yet.
func (c Connection) ETag() ETag {
	if c.Version == 0 {
		return ""
	}
	return etagOf(c.ID, c.Version)
}

// ETag is empty for a channel that is not stored yet.
func (c Channel) ETag() ETag {
	if c.Type == "" {
		return ""
	}
	return etagOf(c.ID, c.Type, c.Settings, c.Events, c.Language)
}

// ETag is empty for a tenant that is not stored yet.
func (t Tenant) ETag() ETag {
	if t.Name == "" {
		return ""
	}
	return etagOf(t.ID, t.DisplayName, t.Contact)
}

// ETag is the tag of the member's role.
func (m Member) ETag() ETag { return Grantee{PersonID: &m.ID}.ETag(m.Role) }

// ETag is the tag of the group's role.
func (g GroupRole) ETag() ETag { return Grantee{Group: &g.Group}.ETag(g.Role) }

// ETag is empty for no role.
func (g Grantee) ETag(role string) ETag {
	if role == "" {
		return ""
	}
	return etagOf(g, role)
}

// DriftSettingsETag is the tag of the resource's drift settings, which always exist.
func (r Resource) DriftSettingsETag() ETag {
	return etagOf(r.ID, change.DriftSettings{Ignore: r.DriftSettings.Ignore, Repair: r.DriftSettings.Repair})
}

// PolicyETag is the tag of a tenant's policy, which always exists.
func PolicyETag(policy change.Policy) ETag { return etagOf(policy) }

// FreezeETag is empty for a freeze that is not stored yet.
func FreezeETag(f change.Freeze) ETag {
	if f.Name == "" {
		return ""
	}
	return etagOf(f.ID, f.Rule)
}

// TimetableETag is empty for a timetable that is not stored yet. Every edit gives a timetable a new ID.
func TimetableETag(t change.Timetable) ETag {
	if t.Name == "" {
		return ""
	}
	return etagOf(t.ID)
}
