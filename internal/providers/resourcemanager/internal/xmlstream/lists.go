package xmlstream

import (
	"reflect"
	"slices"
)

// A long list is gathered in parts of about this size, and joined once. Growing it in place would leave ever larger blocks behind,
// none of which fits the next, and a few endless lists at once would then take far more memory than they hold.
const partBytes = 128 << 10

// listPart is some of the earlier items of a list.
type listPart struct{ list, items reflect.Value }

func bytesOf(list reflect.Value, count int) int { return count * int(list.Type().Elem().Size()) }

// addItem makes a list one longer.
func (s *scanner) addItem(list reflect.Value) error {
	if held := bytesOf(list, list.Len()); list.Len() == list.Cap() && held >= partBytes {
		// Joining copies the part, so there must be room for it twice.
		if err := s.keep(held); err != nil {
			return err
		}
		s.parts = append(s.parts, listPart{list, list.Slice(0, list.Len())})
		list.Set(reflect.MakeSlice(list.Type(), 0, 1+partBytes/bytesOf(list, 1)))
	}
	if err := s.keep(bytesOf(list, 1)); err != nil {
		return err
	}
	count := list.Len()
	list.Grow(1)
	list.SetLen(count + 1)
	list.Index(count).SetZero()
	return nil
}

// joinParts makes the lists of a struct whole, once it has been read. Its parts are those from the given one on.
func (s *scanner) joinParts(from int) {
	for len(s.parts) > from {
		list, own := s.parts[from].list, s.parts[from:]
		isOfList := func(part listPart) bool { return part.list.Addr().Equal(list.Addr()) }
		var pieces []reflect.Value
		count := 0
		for _, part := range own {
			if isOfList(part) {
				pieces, count = append(pieces, part.items), count+part.items.Len()
			}
		}
		last := list.Slice(0, list.Len())
		list.Set(pieces[0])
		list.Grow(count + last.Len() - list.Len())
		for _, piece := range append(pieces[1:], last) {
			list.Set(reflect.AppendSlice(list, piece))
		}
		s.kept -= bytesOf(list, count)
		s.parts = s.parts[:from+len(slices.DeleteFunc(own, isOfList))]
	}
}
