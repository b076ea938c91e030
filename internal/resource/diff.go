package resource

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/shopspring/decimal"
)

// Effect is what a change does to the thing at its path.
type Effect string

// The effects.
const (
	Create  Effect = "create"
	Update  Effect = "update"
	Replace Effect = "replace"
	Delete  Effect = "delete"
)

// Change is one difference. Path addresses the spec, and From and To are values in the spec's form,
// because the engine puts them back into specs. Nil means absent.
type Change struct {
	Path   string `json:"path"`
	From   any    `json:"from"`
	To     any    `json:"to"`
	Effect Effect `json:"effect" doc:"create, update, replace or delete."`
}

// NewChange works out the effect from which side is absent.
func NewChange(path string, from, to any) Change {
	change := Change{Path: path, From: from, To: to, Effect: Update}
	switch {
	case from == nil:
		change.Effect = Create
	case to == nil:
		change.Effect = Delete
	}
	return change
}

// Diff lists the differences between two documents. Named list items are matched by name.
func (s *Schema) Diff(from, to Document) []Change {
	if s.Forms != nil {
		from, to = s.Forms.Compared(from, to)
	}
	return s.diff(nil, "", map[string]any(from), map[string]any(to))
}

func (s *Schema) diff(changes []Change, path string, from, to any) []Change {
	fromObject, _ := from.(map[string]any)
	toObject, _ := to.(map[string]any)
	fromList, _ := from.([]any)
	toList, _ := to.([]any)
	switch {
	case from == nil && to == nil:
	case s.Names != nil:
		return s.diffOrdered(changes, path, fromList, toList)
	case from == nil || to == nil:
		return append(changes, NewChange(path, from, to))
	case s.Type == Object:
		for _, field := range s.Fields {
			if fromObject[field.Name] != nil || toObject[field.Name] != nil {
				changes = field.diff(changes, FieldPath(path, field.Name), fromObject[field.Name], toObject[field.Name])
			}
		}
	case s.Type == Map:
		keys := slices.AppendSeq(slices.Collect(maps.Keys(fromObject)), maps.Keys(toObject))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			changes = s.Items.diff(changes, ItemPath(path, key), fromObject[key], toObject[key])
		}
	case s.Key != "", s.Type == List && s.Items.Type == Object && !s.Unordered && len(fromList) == len(toList):
		return s.diffItems(changes, path, fromList, toList)
	case !s.same(from, to):
		return append(changes, NewChange(path, from, to))
	}
	return changes
}

func (s *Schema) diffItems(changes []Change, path string, from, to []any) []Change {
	// Most items are unchanged and in their place, and need neither names nor paths made.
	stays := make([]bool, max(len(from), len(to)))
	unmatched := map[string]any{}
	for i, item := range from {
		stays[i] = i < len(to) && equal(item, to[i])
		if !stays[i] {
			unmatched[s.ItemKey(item, i)] = item
		}
	}
	for i, item := range to {
		if stays[i] {
			continue
		}
		key := s.ItemKey(item, i)
		if !equal(unmatched[key], item) {
			changes = s.Items.diff(changes, ItemPath(path, key), unmatched[key], item)
		}
		delete(unmatched, key)
	}
	for i, item := range from {
		if stays[i] {
			continue
		}
		if key := s.ItemKey(item, i); unmatched[key] != nil {
			changes = append(changes, NewChange(ItemPath(path, key), item, nil))
		}
	}
	return changes
}

func (s *Schema) same(a, b any) bool {
	listA, _ := a.([]any)
	listB, _ := b.([]any)
	numberA, isNumberA := a.(json.Number)
	numberB, isNumberB := b.(json.Number)
	switch {
	case s.Unordered:
		return slices.Equal(sortedTexts(listA), sortedTexts(listB))
	case isNumberA && isNumberB:
		x, errA := decimal.NewFromString(numberA.String())
		y, errB := decimal.NewFromString(numberB.String())
		return errA == nil && errB == nil && x.Equal(y)
	}
	return reflect.DeepEqual(a, b)
}

func sortedTexts(list []any) []string {
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = fmt.Sprint(item)
	}
	slices.Sort(texts)
	return texts
}
