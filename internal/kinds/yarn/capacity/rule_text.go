package capacity

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// The settings that hold placement rules, and say how they apply.
const (
	MappingsSetting   = "queue-mappings"
	JSONRulesSetting  = "mapping-rule-json"
	RuleFileSetting   = "mapping-rule-json-file"
	RuleFormatSetting = "mapping-rule-format"
	OverrideSetting   = "queue-mappings-override.enable"

	mappingsKey   = KeyPrefix + MappingsSetting
	jsonRulesKey  = KeyPrefix + JSONRulesSetting
	ruleFormatKey = KeyPrefix + RuleFormatSetting
	// nameMappingsKey has no KeyPrefix, but the scheduler reads it from its own settings.
	nameMappingsKey = ruleSortsKey + ".app-name"
)

// The values of RuleFormatSetting.
const (
	FormatMappings = "legacy"
	FormatJSON     = "json"
)

var (
	badMapping     = problem.Define("badQueueMapping", "The queue mapping \"{mapping}\" must be u:user:queue or g:group:queue.", "队列映射“{mapping}”的格式必须为 u:用户:队列 或 g:用户组:队列。")
	badNameMapping = problem.Define("badJobNameMapping", "The mapping \"{mapping}\" must be name:queue.", "映射“{mapping}”的格式必须为 作业名称:队列。")
	rulesCutShort  = problem.Define("placementRulesCutShort",
		"mapping-rule-json ends in the middle of its JSON, after {length} characters. Part of it is missing.", "mapping-rule-json 的 JSON 在第 {length} 个字符处中断，内容不完整。")
	rulesNotJSON = problem.Define("placementRulesNotJSON",
		"mapping-rule-json is not JSON: it goes wrong at \"{text}\".", "mapping-rule-json 不是有效的 JSON：错误位于“{text}”处。")
	rulesMisshapen = problem.Define("placementRulesMisshapen",
		"mapping-rule-json must be an object whose field rules is a list of objects.", "mapping-rule-json 必须是一个对象，其 rules 字段为对象列表。")
	ruleFieldWrong = problem.Define("placementRuleFieldWrong",
		"{field} of placement rule {number} is {value}, but must be: {allowed}.", "放置规则 {number} 的 {field} 为 {value}，但只能是：{allowed}。")
	ruleFieldUnknown = problem.Define("placementRuleFieldUnknown",
		"YARN ignores {field} in mapping-rule-json. A rule's fields are: {fields}.", "YARN 会忽略 mapping-rule-json 中的 {field}。规则可用的字段为：{fields}。")
	rulesTrailing = problem.Define("placementRulesTrailingText",
		"YARN ignores what follows the first object in mapping-rule-json: \"{text}\".", "YARN 会忽略 mapping-rule-json 中第一个对象之后的内容：“{text}”。")
)

// ruleText is what the value of a key comes to.
type ruleText struct {
	rules []PlacementRule
	// refused is what YARN would not read, and ignored what it would pass over.
	refused, ignored []remark
}

// remark is a message that has no path yet.
type remark struct {
	message problem.Message
	args    []any
}

func remarkOf(message problem.Message, args ...any) remark { return remark{message, args} }

func readRules(key, value string) ruleText {
	switch {
	case value == "":
		return ruleText{}
	case key == jsonRulesKey:
		return readJSONRules(value)
	case key == nameMappingsKey:
		return readNameMappings(value)
	}
	return readMappings(value)
}

func writeRules(key string, rules []PlacementRule) string {
	if key == jsonRulesKey {
		var text strings.Builder
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(map[string]any{"rules": rules}) // Strings always encode.
		return strings.TrimSpace(text.String())
	}
	mappings := make([]string, len(rules))
	for i, rule := range rules {
		mappings[i] = rule.mapping()
	}
	return strings.Join(mappings, ",")
}

// mappingParts follows Hadoop's getTrimmedStringCollection.
func mappingParts(mapping string) []string { return splitList(strings.ReplaceAll(mapping, ":", ",")) }

func readMappings(value string) (text ruleText) {
	for _, mapping := range splitList(value) {
		parts := mappingParts(mapping)
		if len(parts) != 3 || (parts[0] != "u" && parts[0] != "g") {
			text.refused = append(text.refused, remarkOf(badMapping, "mapping", mapping))
			continue
		}
		rule := PlacementRule{Type: ByGroup, Matches: parts[1], literal: parts[1] == Wildcard}
		if parts[0] == "u" {
			rule.Type = ByUser
			if rule.Matches == userPart {
				rule.Matches = Wildcard
			}
		}
		text.rules = append(text.rules, rule.mappedTo(parts[2]))
	}
	return text
}

func readNameMappings(value string) (text ruleText) {
	for _, mapping := range splitList(value) {
		if parts := mappingParts(mapping); len(parts) == 2 {
			text.rules = append(text.rules, PlacementRule{Type: ByApplication, Matches: parts[0]}.mappedTo(parts[1]))
		} else {
			text.refused = append(text.refused, remarkOf(badNameMapping, "mapping", mapping))
		}
	}
	return text
}

// mappedTo spells out what a mapping does where its queue may be missing, so that it means the same as a JSON rule.
func (r PlacementRule) mappedTo(target string) PlacementRule {
	if hasPlaceholder(target) {
		r.FallbackResult = FallbackDefault
	}
	return r.withTarget(target)
}

func (r PlacementRule) mapping() string {
	switch {
	case r.forEveryone():
		return "u:" + userPart + ":" + r.Target()
	case r.Type == ByUser:
		return "u:" + r.Matches + ":" + r.Target()
	}
	return "g:" + r.Matches + ":" + r.Target()
}

// fitsMapping reports whether queue-mappings can say what the rule does. A fixed queue has been checked, so it needs no fall-back.
func (r PlacementRule) fitsMapping() bool {
	writable := func(text string) bool {
		return text != "" && text == strings.TrimSpace(text) && !strings.ContainsAny(text, ",:")
	}
	subjectFits := (r.Type == ByUser && r.Matches != userPart) || (r.Type == ByGroup && (r.Matches != Wildcard || r.literal))
	fallbackFits := r.FallbackResult == FallbackDefault || !hasPlaceholder(r.Target())
	return subjectFits && fallbackFits && r.mayCreate() && writable(r.Matches) && writable(r.Target())
}

func needsJSON(rule PlacementRule) bool { return !rule.fitsMapping() }

// readJSONRules reads as Hadoop's Jackson does: names are case-sensitive, and what it does not know it passes over.
func readJSONRules(value string) (text ruleText) {
	decoder := decoderOf(value)
	var whole any
	var syntax *json.SyntaxError
	switch err := decoder.Decode(&whole); {
	case errors.As(err, &syntax):
		return ruleText{refused: []remark{remarkOf(rulesNotJSON, "text", excerpt(value[max(0, syntax.Offset-1):]))}}
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return ruleText{refused: []remark{remarkOf(rulesCutShort, "length", len([]rune(value)))}}
	}
	if rest := strings.TrimSpace(value[decoder.InputOffset():]); rest != "" {
		text.ignored = append(text.ignored, remarkOf(rulesTrailing, "text", excerpt(rest)))
	}
	top, isObject := whole.(object)
	listed, hasList := top["rules"]
	items, isList := listed.([]any)
	if !isObject || (hasList && !isList) || slices.ContainsFunc(items, func(item any) bool { return as[object](item) == nil }) {
		return ruleText{refused: []remark{remarkOf(rulesMisshapen)}}
	}
	for _, name := range lists.Without(lists.SortedKeys(top), []string{"rules"}) {
		text.ignore(name)
	}
	for _, item := range items {
		text.addRule(as[object](item))
	}
	if text.refused == nil {
		text.refused = refusalsInRepeats(value)
	}
	return text
}

// refusalsInRepeats judges the values of a field that is written twice. The last one counts, but Jackson must be able to read each.
func refusalsInRepeats(document string) (refused []remark) {
	for _, list := range valuesByField(document)["rules"] {
		var items []json.RawMessage
		if err := json.Unmarshal(list, &items); err != nil {
			return []remark{remarkOf(rulesMisshapen)}
		}
		for i, item := range items {
			fields := valuesByField(string(item))
			for _, name := range lists.SortedKeys(fields) {
				for _, raw := range fields[name][:len(fields[name])-1] {
					var value any
					_ = decoderOf(string(raw)).Decode(&value) // It has been read as JSON already.
					earlier := ruleText{rules: make([]PlacementRule, i)}
					earlier.addRule(object{name: value})
					refused = append(refused, earlier.refused...)
				}
			}
		}
	}
	return refused
}

// valuesByField returns every value that a JSON object gives each of its fields, in order.
func valuesByField(text string) map[string][]json.RawMessage {
	values, decoder := map[string][]json.RawMessage{}, decoderOf(text)
	if start, _ := decoder.Token(); start != json.Delim('{') {
		return nil
	}
	for decoder.More() {
		var value json.RawMessage
		name, err := decoder.Token()
		if err != nil || decoder.Decode(&value) != nil {
			break
		}
		values[as[string](name)] = append(values[as[string](name)], value)
	}
	return values
}

// decoderOf keeps numbers as they are written.
func decoderOf(text string) *json.Decoder {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	return decoder
}

func (text *ruleText) ignore(field string) {
	var known []string
	for _, declared := range ruleSchema.Fields {
		known = append(known, declared.Name)
	}
	text.ignored = append(text.ignored, remarkOf(ruleFieldUnknown, "field", excerpt(field), "fields", strings.Join(known, ", ")))
}

func (text *ruleText) addRule(fields object) {
	read := object{}
	for _, name := range lists.SortedKeys(fields) {
		declared := ruleSchema.Field(name)
		value, isScalar := scalarText(fields[name])
		wrong := func(allowed ...string) {
			shown, _ := json.Marshal(fields[name])
			text.refused = append(text.refused, remarkOf(ruleFieldWrong, "field", name, "number", len(text.rules)+1, "value", excerpt(string(shown)), "allowed", strings.Join(allowed, ", ")))
		}
		switch {
		case declared == nil:
			text.ignore(name)
		case fields[name] == nil:
		case name == "create":
			create, err := strconv.ParseBool(value)
			if err != nil {
				wrong("true", "false")
			}
			read[name] = create
		case declared.Enum != nil && !slices.Contains(declared.Enum, value):
			wrong(declared.Enum...)
		case !isScalar:
			wrong(string(declared.Type))
		default:
			read[name] = value
		}
	}
	text.rules = append(text.rules, ruleOf(read))
}

func scalarText(value any) (text string, isScalar bool) {
	switch value := value.(type) {
	case string:
		return value, true
	case json.Number:
		return value.String(), true
	case bool:
		return strconv.FormatBool(value), true
	}
	return "", false
}

func excerpt(text string) string {
	const longest = 40
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return text
}

// sameRuleText reports whether two values of a key that holds rules differ only in spelling.
func sameRuleText(key, a, b string) bool {
	rulesA, typedA := typedRules(key, a)
	rulesB, typedB := typedRules(key, b)
	return typedA && typedB && sameRules(rulesA, rulesB)
}
