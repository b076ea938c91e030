// Package xmlstream reads a large XML answer into structs that have encoding/xml's tags.
//
// Nine tenths of a ResourceManager's /scheduler is of no use to us, and encoding/xml takes longer to pass over it than
// the ResourceManager takes to write it. This package finds only where elements begin and end. It leaves attributes,
// and any text that is not plain ASCII, to encoding/xml, and does not check the text that it passes over.
package xmlstream

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
)

// Unmarshaler is a type that reads its own element, with one call of decode. It returns how many bytes it keeps of what that gave it.
type Unmarshaler interface {
	UnmarshalElement(decode func(into any) error) (kept int, err error)
}

// Decode reads the document's root element, which must have the name, into what a pointer points to.
// It tells reserve of the memory that it takes, a step at a time, and stops with any error that reserve returns.
func Decode(r io.Reader, root string, into any, reserve func(bytes int) error) error {
	s := newScanner(r, reserve)
	defer s.close()
	if err := s.findRoot(); err != nil {
		return fmt.Errorf("no <%s> element: %w", root, err)
	}
	if name := s.name(); string(name) != root {
		return fmt.Errorf("<%s> in place of <%s>", name, root)
	}
	return s.decode(into)
}

func (s *scanner) decode(into any) error {
	value := reflect.ValueOf(into).Elem()
	return s.element(value, shapeOf(value.Type()))
}

// element reads the element that has just begun, up to its end.
func (s *scanner) element(value reflect.Value, shape *shape) error {
	if shape.unmarshals {
		before := s.kept
		kept, err := value.Addr().Interface().(Unmarshaler).UnmarshalElement(s.decode)
		if err != nil {
			return err
		}
		s.kept = before
		return s.keep(kept)
	}
	switch value.Kind() {
	case reflect.Pointer:
		if value.IsNil() {
			value.Set(reflect.New(value.Type().Elem()))
		}
		return s.element(value.Elem(), shape.item)
	case reflect.Slice:
		if err := s.addItem(value); err != nil {
			return err
		}
		return s.element(value.Index(value.Len()-1), shape.item)
	case reflect.Struct:
		if err := s.attributes(value, shape.attributes); err != nil {
			return err
		}
		outerParts := len(s.parts)
		if err := s.children(value, shape.children); err != nil {
			return err
		}
		s.joinParts(outerParts)
		return nil
	}
	text, err := s.content()
	if err == nil && value.Kind() == reflect.String {
		err = s.keep(len(text))
	}
	if err != nil {
		return err
	}
	return setScalar(value, text)
}

// keep counts text and list items, where a short element can stand for a large struct. The scanner's own buffers count too.
func (s *scanner) keep(size int) error {
	s.kept += size
	more := s.kept + cap(s.text) + cap(s.spare) + cap(s.names) - s.reserved
	if more < reserveStep {
		return nil
	}
	s.reserved += more
	return s.reserve(more)
}

func (s *scanner) children(value reflect.Value, wanted map[string]*field) error {
	for {
		began, err := s.next(false)
		if err != nil || !began {
			return err
		}
		switch child := wanted[string(s.name())]; {
		case child == nil:
			err = s.skip()
		case child.below != nil:
			err = s.children(value, child.below)
		default:
			err = s.element(value.FieldByIndex(child.index), child.shape)
		}
		if err != nil {
			return err
		}
	}
}

func (s *scanner) attributes(value reflect.Value, wanted map[string]*field) error {
	if len(wanted) == 0 || bytes.IndexByte(s.tag, '=') < 0 {
		return nil
	}
	token, err := xml.NewDecoder(bytes.NewReader(append([]byte("<"), s.tag...))).RawToken()
	if err != nil {
		return err
	}
	start, _ := token.(xml.StartElement)
	for _, attribute := range start.Attr {
		if into := wanted[attribute.Name.Local]; into != nil {
			if err := errors.Join(s.keep(len(attribute.Value)), setScalar(value.FieldByIndex(into.index), []byte(attribute.Value))); err != nil {
				return err
			}
		}
	}
	return nil
}

func setScalar(value reflect.Value, text []byte) error {
	trimmed := bytes.TrimSpace(text)
	switch {
	case len(text) == 0:
		value.SetZero()
		return nil
	case value.Kind() == reflect.String:
		value.SetString(string(text))
		return nil
	case value.CanInt():
		number, err := strconv.ParseInt(string(trimmed), 10, value.Type().Bits())
		value.SetInt(number)
		return err
	case value.CanFloat():
		number, err := strconv.ParseFloat(string(trimmed), value.Type().Bits())
		value.SetFloat(number)
		return err
	case value.Kind() == reflect.Bool:
		on, err := strconv.ParseBool(string(trimmed))
		value.SetBool(on)
		return err
	}
	return fmt.Errorf("cannot read text into %s", value.Type())
}
