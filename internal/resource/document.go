// Package resource defines clusterdeck's words (spec, plan, step, live) and the contract
// between the engine and a kind. It does no I/O.
package resource

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
)

// Document is a spec as plain JSON values. Numbers are json.Number, so they stay as written.
// Nested objects are map[string]any. Documents are shared freely and never changed in place.
type Document map[string]any

// UnmarshalJSON keeps numbers as written.
func (d *Document) UnmarshalJSON(data []byte) error {
	return DecodeJSON(data, (*map[string]any)(d))
}

// Equal reports whether two documents hold exactly the same values.
func (d Document) Equal(other Document) bool { return equal(map[string]any(d), map[string]any(other)) }

// Is reports whether both are the very same document, which takes no time at any size.
func (d Document) Is(other Document) bool {
	return reflect.ValueOf(d).UnsafePointer() == reflect.ValueOf(other).UnsafePointer()
}

// equal is reflect.DeepEqual, which is several times slower on plain JSON values.
func equal(a, b any) bool {
	switch a := a.(type) {
	case string:
		return a == b
	case []any:
		b, isList := b.([]any)
		return isList && (a == nil) == (b == nil) && slices.EqualFunc(a, b, equal)
	case map[string]any:
		b, isObject := b.(map[string]any)
		return isObject && (Document(a).Is(b) || ((a == nil) == (b == nil) && maps.EqualFunc(a, b, equal)))
	}
	return reflect.DeepEqual(a, b)
}

// As converts a document, stored facts or step data into a kind's own type.
func As[T any](value any) (T, error) {
	typed, ok := value.(T)
	if ok {
		return typed, nil
	}
	data, err := json.Marshal(value)
	if err == nil {
		err = DecodeJSON(data, &typed)
	}
	if err != nil {
		return typed, fmt.Errorf("read as %T: %w", typed, err)
	}
	return typed, nil
}

// MustAs is As for values that cannot fail to convert: a validated spec into its own type, and back.
func MustAs[T any](value any) T {
	typed, err := As[T](value)
	if err != nil {
		panic(err)
	}
	return typed
}

// Plain returns any value as plain JSON values.
func Plain(value any) any {
	return MustAs[Document](struct{ Value any }{value})["Value"]
}

// DecodeJSON is json.Unmarshal, except that numbers stay as written.
func DecodeJSON(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(into)
}
