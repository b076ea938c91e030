package hadoopconf

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/formats/tree"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

var (
	notKeyValue     = problem.Define("hadoopNotKeyValue", "This line is not of the form key=value.", "此行不是 key=value 格式。")
	valueNotText    = problem.Define("hadoopValueNotText", "The value of {key} must be text.", "{key} 的值必须是文本。")
	notDataprocLine = problem.Define("hadoopNotDataprocLine", "This line is not of the form file:key=value.", "此行不是 文件:key=value 格式。")

	textStart = regexp.MustCompile(`(?m)^[ \t]*yarn\.[^\s=:]+[ \t]*=`)
	lineEnds  = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// IsText reports whether text starts like the key=value lines of Ambari's text box.
func IsText(text string) bool {
	found := textStart.FindStringIndex(text)
	if found == nil {
		return false
	}
	for _, line := range settingLines(text[:found[0]]) {
		if !strings.Contains(line, "=") {
			return false
		}
	}
	return true
}

// settingLines yields the lines that are neither blank nor comments, each with its number.
func settingLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.SplitSeq(lineEnds.Replace(text), "\n") {
			number++
			trimmed := strings.TrimSpace(line)
			if trimmed == "" || trimmed[0] == '#' || trimmed[0] == '!' {
				continue
			}
			if !yield(number, line) {
				return
			}
		}
	}
}

// countText counts a setting as two values, its name and its value.
func countText(text string) (values int) {
	for range settingLines(text) {
		values += 2
	}
	return values
}

// ReadText reads key=value lines. Spaces in a value count, since " ops" is a group and "ops" a user.
func ReadText(text string) (*Settings, error) {
	if err := tree.CheckCount(countText(text)); err != nil {
		return nil, err
	}
	settings := newSettings()
	for number, line := range settingLines(text) {
		if err := settings.readPair(line, number); err != nil {
			return nil, err
		}
	}
	settings.Format = AmbariText
	return settings, nil
}

func (s *Settings) readPair(pair string, line int) error {
	name, value, found := strings.Cut(pair, "=")
	if !found {
		return tree.Refuse(line, notKeyValue)
	}
	if strings.HasSuffix(name, " ") { // In "key = value" the space belongs to the sign.
		value = strings.TrimPrefix(value, " ")
	}
	return s.set(property{name: name, value: value, line: line})
}

// listingIn finds the settings in the ResourceManager's answer, in one Ambari configuration, or in a bare map.
func listingIn(document *tree.Node) *tree.Node {
	if slices.ContainsFunc(document.Entries(), func(field tree.Field) bool { return strings.HasPrefix(field.Name, "yarn.") }) {
		return document
	}
	return cmp.Or(document.Get("property"), document.Get("configuration", "property"), document.Get("properties"))
}

// ReadDocument reads the JSON or YAML of a vendor, or the ResourceManager's answer for scheduler-conf.
// It returns nil for a document that is none of those.
func ReadDocument(document *tree.Node) (*Settings, error) {
	found, listing := searchIn(document), listingIn(document)
	switch {
	case found.holders != nil:
		return found.settings()
	case listing == nil:
		return nil, found.lacking
	}
	settings, err := readAmbari(listing)
	if err != nil {
		return nil, err
	}
	settings.Format = AmbariJSON
	if cmp.Or(document.Get("property"), document.Get("configuration")) != nil {
		settings.Format = ResourceManagerJSON
	}
	return settings, nil
}

func readFields(fields []tree.Field) (*Settings, error) {
	settings := newSettings()
	for _, field := range fields {
		if !field.Value.IsScalar() && !field.Value.IsNull() {
			return nil, tree.Refuse(field.Line, valueNotText, "key", field.Name)
		}
		if err := settings.set(property{name: field.Name, value: field.Value.Scalar(), line: field.Line}); err != nil {
			return nil, err
		}
	}
	return settings, nil
}

// entriesOf reads a map, or name and value pairs. The ResourceManager writes a list of one as the pair alone.
func entriesOf(listing *tree.Node) []tree.Field {
	if listing.Is(tree.Map) && listing.Get("name") == nil {
		return listing.Fields
	}
	var fields []tree.Field
	for _, pair := range listing.Elements() {
		fields = append(fields, tree.Field{Name: cmp.Or(pair.Get("name"), pair.Get("key")).Scalar(), Line: pair.Line, Value: pair.Get("value")})
	}
	return fields
}
