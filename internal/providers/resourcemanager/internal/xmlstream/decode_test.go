package xmlstream_test

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager/internal/xmlstream"
)

type Common struct {
	Name string `xml:"n"`
}

type sample struct {
	Common
	Type     string   `xml:"type,attr"`
	Count    int      `xml:"c"`
	Limit    *int64   `xml:"l"`
	On       bool     `xml:"o"`
	Share    float64  `xml:"w>f"`
	Labels   []string `xml:"w>x>s"`
	Children []sample `xml:"w>q"`
	Ignored  string   `xml:"-"`
}

func unlimited(int) error { return nil }

var documents = []string{
	`<q/>`,
	`<?xml version="1.0" encoding="UTF-8" standalone="yes"?><!-- a > b --><q xmlns:xsi="u" xsi:type="le&amp;af"><n>a</n></q>`,
	"<!DOCTYPE q>\n<q other='>\"' type = \"a'/>\" >\n <c> 12\n</c ><l/><o>true</o></q>",
	`<q><n> </n><l>-1</l><c></c><w><f>1.0E-4</f><x><s>a</s><s/></x><q type="t"/><q><n>b</n><w><q><c>1</c></q></w></q></w><w><x><s>c</s></x></w></q>`,
	"<q><n>a&lt;&#x4e2d;文\r\n<![CDATA[<b> ]] > &amp;]]>c<!--->-->d<i>not<i/>this</i>e</n></q>",
	`<q><skipped><n>no</n><![CDATA[</skipped>]]><!-- </q> --><?pi > ?></skipped><p:n xmlns:p="u">first</p:n><n>last</n><Ignored>x</Ignored></q>`,
	`<q><n>` + strings.Repeat("long ", 20_000) + `</n><s a="` + strings.Repeat("x", 70_000) + `>"/><c>1</c></q>`,
}

// FuzzDecode has encoding/xml for its judge: whatever that reads must be read alike, however the bytes arrive.
func FuzzDecode(f *testing.F) {
	for _, document := range documents {
		require.NoError(f, xml.Unmarshal([]byte(document), new(sample)))
		f.Add(document)
	}
	f.Fuzz(func(t *testing.T, document string) {
		var root struct{ XMLName xml.Name }
		var want sample
		readable := xml.Unmarshal([]byte(document), &root) == nil && xml.Unmarshal([]byte(document), &want) == nil
		// No ResourceManager declares markup, or has a name with a stray colon.
		odd := strings.Count(document, "<!") != strings.Count(document, "<!--")+strings.Count(document, "<![CDATA[")+strings.Count(document, "<!DOCTYPE q>") ||
			strings.Count(document, ":") != strings.Count(document, "p:n")+strings.Count(document, "xmlns:")+strings.Count(document, "xsi:t")
		for _, r := range []io.Reader{strings.NewReader(document), iotest.OneByteReader(strings.NewReader(document))} {
			var got sample
			err := xmlstream.Decode(r, root.XMLName.Local, &got, unlimited)
			if readable && !odd {
				require.NoError(t, err)
				require.Equal(t, want, got)
			}
		}
	})
}

func TestLongListsAreReadWholeAndInOrder(t *testing.T) {
	// Two lists of one struct take turns, and an item in the middle has long lists of its own.
	lists := func(middle string) string {
		var items strings.Builder
		for i := range 20_000 {
			fmt.Fprintf(&items, `<q><c>%d</c></q><x><s>%[1]d</s></x>`, i)
			if i == 10_000 {
				items.WriteString(middle)
			}
		}
		return "<q><w>" + items.String() + "</w></q>"
	}
	document := lists(lists(""))
	var want, got sample
	require.NoError(t, xml.Unmarshal([]byte(document), &want))
	require.NoError(t, xmlstream.Decode(strings.NewReader(document), "q", &got, unlimited))
	require.Len(t, got.Children, 20_001)
	assert.True(t, assert.ObjectsAreEqual(want, got), "it differs from what encoding/xml reads")
}

func TestADocumentThatIsCutShortIsAnError(t *testing.T) {
	for _, document := range documents[:len(documents)-1] {
		for end := range len(document) {
			assert.Error(t, xmlstream.Decode(strings.NewReader(document[:end]), "q", new(sample), unlimited), document[:end])
		}
	}
}

func TestAMalformedDocumentIsAnError(t *testing.T) {
	for _, document := range []string{
		`<html/>`, `</q>`, `<q><></q>`, `<q><a></b></q>`, `<q><skipped><a></skipped></a></q>`, `<q><c>many</c></q>`, `<q><o>maybe</o></q>`,
		`<q><n>&nbsp;</n></q>`, "<q><n>\xff</n></q>", `<q type=bare/>`, strings.Repeat(" ", 1<<20) + `<q/>`, `<q>` + strings.Repeat(`<w><q>`, 20_000),
	} {
		assert.Error(t, xmlstream.Decode(strings.NewReader(document), "q", new(sample), unlimited), "%.50s", document)
	}
}

func TestASmallDocumentCannotFillTheMemory(t *testing.T) {
	type large struct{ Room [300 << 20]byte }
	var into struct {
		Items []large `xml:"i"`
	}
	refuse := func(bytes int) error { return fmt.Errorf("no room for %d MiB", bytes>>20) }
	require.EqualError(t, xmlstream.Decode(strings.NewReader(`<q><i/></q>`), "q", &into, refuse), "no room for 300 MiB")
	assert.Empty(t, into.Items)
}
