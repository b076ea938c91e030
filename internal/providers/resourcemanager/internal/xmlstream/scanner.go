package xmlstream

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"sync"
)

const (
	// Something that is not XML would otherwise be read to its end, as one long run of text.
	longestPreamble = 64 << 10
	longestPiece    = 8 << 20 // of a tag, or of one element's text
	reserveStep     = 64 << 10
	deepest         = 10_000
)

var (
	errTooLong = errors.New("a tag or a text is longer than 8 MiB")
	errTooDeep = errors.New("elements are nested too deeply")

	cdataStart = []byte("![CDATA[")
	buffers    = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 32<<10) }}
)

// scanner finds the beginnings and ends of elements, and checks that they match.
type scanner struct {
	source *io.LimitedReader
	reader *bufio.Reader
	// tag is the last one, without its <. The next read may overwrite it.
	tag []byte
	// names has those of the open elements end to end, and starts says where each begins.
	names  []byte
	starts []int
	// closesItself is set between the beginning and the end of <a/>.
	closesItself bool
	text, spare  []byte
	// parts are set aside from the long lists of the structs that are being read, outermost first.
	parts []listPart

	reserve        func(bytes int) error
	kept, reserved int
}

func newScanner(r io.Reader, reserve func(bytes int) error) *scanner {
	s := &scanner{source: &io.LimitedReader{R: r, N: longestPreamble}, reader: buffers.Get().(*bufio.Reader), reserve: reserve}
	s.reader.Reset(s.source)
	return s
}

func (s *scanner) close() {
	s.reader.Reset(nil)
	buffers.Put(s.reader)
}

func (s *scanner) findRoot() error {
	_, err := s.next(false)
	s.source.N = math.MaxInt64
	return err
}

// name is that of the element that has just begun, without its namespace.
func (s *scanner) name() []byte {
	name := s.names[s.starts[len(s.starts)-1]:]
	return name[bytes.IndexByte(name, ':')+1:]
}

// next reads until an element begins or ends. With keep, it adds what it passes to text, as written.
func (s *scanner) next(keep bool) (began bool, err error) {
	if s.closesItself {
		s.closesItself = false
		s.pop()
		return false, nil
	}
	for {
		if err := s.passText(keep); err != nil {
			return false, err
		}
		if err := s.readTag(); err != nil {
			return false, err
		}
		switch s.tag[0] {
		case '/':
			return false, s.end()
		case '!', '?':
			if keep { // It may be CDATA, and a comment parts the text around it.
				s.text = append(append(s.text, '<'), s.tag...)
			}
		default:
			return true, s.begin()
		}
	}
}

func (s *scanner) passText(keep bool) error {
	for {
		piece, err := s.reader.ReadSlice('<')
		if err == nil {
			piece = piece[:len(piece)-1]
		}
		if keep {
			s.text = append(s.text, piece...)
			if err := s.grewTo(len(s.text)); err != nil {
				return err
			}
		}
		if err == nil || !errors.Is(err, bufio.ErrBufferFull) {
			return cutShort(err)
		}
	}
}

func (s *scanner) readTag() (err error) {
	s.tag, err = s.reader.ReadSlice('>')
	if err == nil && (s.tag[0] == '/' || new(tagEnd).isIn(s.tag)) {
		return nil
	}
	var end tagEnd
	s.spare = s.spare[:0]
	for piece := s.tag; err == nil || errors.Is(err, bufio.ErrBufferFull); piece, err = s.reader.ReadSlice('>') {
		s.spare = append(s.spare, piece...)
		s.tag = s.spare
		if err == nil && end.isIn(s.tag) {
			return nil
		}
		if err := s.grewTo(len(s.tag)); err != nil {
			return err
		}
	}
	return cutShort(err)
}

// grewTo checks a buffer that has grown to a length.
func (s *scanner) grewTo(length int) error {
	if length > longestPiece {
		return errTooLong
	}
	return s.keep(0)
}

// tagEnd tells the > that ends a tag from one in a comment or a quoted value.
type tagEnd struct {
	looked int
	quote  byte
}

// isIn takes a tag up to its latest >.
func (e *tagEnd) isIn(tag []byte) bool {
	switch {
	case tag[0] == '?':
		return bytes.HasSuffix(tag, []byte("?>"))
	case tag[0] == '!' && bytes.HasPrefix(tag, []byte("!--")):
		return bytes.HasSuffix(tag[len("!--"):], []byte("-->"))
	case tag[0] == '!' && bytes.HasPrefix(tag, cdataStart):
		return bytes.HasSuffix(tag, []byte("]]>"))
	}
	for _, c := range tag[e.looked:] {
		if c == e.quote {
			e.quote = 0
		} else if e.quote == 0 && (c == '"' || c == '\'') {
			e.quote = c
		}
	}
	e.looked = len(tag)
	return e.quote == 0
}

func (s *scanner) begin() error {
	length := 0
	for c := s.tag[0]; c > ' ' && c != '/' && c != '>'; c = s.tag[length] {
		length++
	}
	switch {
	case length == 0:
		return errors.New("an element without a name")
	case len(s.starts) == deepest, len(s.names) > longestPiece:
		return errTooDeep
	}
	s.starts, s.names = append(s.starts, len(s.names)), append(s.names, s.tag[:length]...)
	s.closesItself = s.tag[len(s.tag)-2] == '/'
	return s.keep(0)
}

func (s *scanner) end() error {
	name := s.tag[1 : len(s.tag)-1]
	if len(s.starts) == 0 {
		return fmt.Errorf("</%.100s> ends nothing", name)
	}
	if open := s.names[s.starts[len(s.starts)-1]:]; !bytes.Equal(name, open) && !bytes.Equal(bytes.TrimRight(name, " \t\r\n"), open) {
		return fmt.Errorf("<%.100s> is ended by </%.100s>", open, name)
	}
	s.pop()
	return nil
}

func (s *scanner) pop() {
	last := len(s.starts) - 1
	s.names, s.starts = s.names[:s.starts[last]], s.starts[:last]
}

// skip passes over the rest of the element that has just begun.
func (s *scanner) skip() error {
	for depth := len(s.starts); len(s.starts) >= depth; {
		if _, err := s.next(false); err != nil {
			return err
		}
	}
	return nil
}

// content returns the text of the element that has just begun, less that of its children. The next read may overwrite it.
func (s *scanner) content() ([]byte, error) {
	s.text = s.text[:0]
	for {
		began, err := s.next(true)
		if err == nil && began {
			s.text = append(s.text, "<child/>"...)
			err = s.skip()
		}
		if err != nil {
			return nil, err
		}
		if !began {
			return unescaped(s.text)
		}
	}
}

func unescaped(text []byte) ([]byte, error) {
	if !slices.ContainsFunc(text, func(c byte) bool { return c < ' ' || c > '~' || c == '&' || c == '<' }) {
		return text, nil
	}
	var plain string
	err := xml.Unmarshal(slices.Concat([]byte("<text>"), text, []byte("</text>")), &plain)
	return []byte(plain), err
}

func cutShort(err error) error {
	if err != nil && errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}
