package ros

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/formats/tree"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

var (
	parameterMissing = problem.Define("rosParameterMissing", "The parameter {name} needs a value.", "参数 {name} 需要取值。")
	outsideValue     = problem.Define("rosOutsideValue",
		"{name} is known only once a stack runs. Give its value as a parameter of that name.", "{name} 的值只有在资源栈运行后才能得知。请以同名参数提供它的值。")
	parameterUnused     = problem.Define("rosParameterUnknown", "A value was given for {name}, but the template has no such parameter.", "提供了 {name} 的值，但模板中没有该参数。")
	parameterWrongType  = problem.Define("rosParameterWrongType", "The value of {name} must be of type {type}.", "{name} 的值必须是 {type} 类型。")
	parameterConstraint = problem.Define("rosParameterConstraint", "The value of {name} breaks its {constraint}: {limit}.", "{name} 的值不符合其 {constraint}：{limit}。")
	patternUnchecked    = problem.Define("rosPatternUnchecked",
		"The AllowedPattern of {name} uses syntax that is not supported, such as look-ahead, so it was not checked.", "{name} 的 AllowedPattern 使用了不支持的语法（如先行断言），因此未作检查。")

	secretName = regexp.MustCompile(`(?i)passw|secret|token`)
)

// TemplateParameter is a value that a template takes, or that only a running stack would know.
type TemplateParameter struct {
	Name          string          `json:"name" doc:"As declared; or Resource.Attribute, Resource or a pseudo parameter, for a value from outside."`
	Type          string          `json:"type" doc:"String, Number, Boolean, Json or CommaDelimitedList."`
	Label         TemplateWording `json:"label"`
	Description   TemplateWording `json:"description"`
	HasDefault    bool            `json:"hasDefault"`
	Default       string          `json:"default,omitempty" doc:"As text. Left out where it could be a secret."`
	AllowedValues []string        `json:"allowedValues,omitempty"`
	NoEcho        bool            `json:"noEcho" doc:"The value is a secret."`
	Outside       bool            `json:"outside" doc:"The template does not declare it: it comes from a stack, or from a resource that is not imported."`
	Used          bool            `json:"used" doc:"A resource that is to be imported needs it."`
	Missing       bool            `json:"missing" doc:"It is used and has no value. Null or empty text leaves the property unset."`
}

// TemplateWording is a template's own text.
type TemplateWording struct {
	English string `json:"en,omitempty"`
	Chinese string `json:"zh,omitempty"`
}

func wordingOf(node *tree.Node) TemplateWording {
	english, chinese := cmp.Or(node.Get("en"), node).Scalar(), node.Get("zh-cn").Scalar()
	return TemplateWording{English: cmp.Or(english, chinese), Chinese: cmp.Or(chinese, english)}
}

type parameter struct {
	TemplateParameter
	declaration *tree.Node // nil for a value from outside
	line        int
	hideDefault bool
	value       *tree.Node // once it has passed its constraints
}

func (e *evaluator) declare(declared tree.Field) {
	node := declared.Value
	p := &parameter{declaration: node, line: declared.Line, hideDefault: secretName.MatchString(declared.Name)}
	p.TemplateParameter = TemplateParameter{
		Name: declared.Name, Type: cmp.Or(node.Get("Type").Scalar(), "String"), HasDefault: node.Get("Default") != nil,
		Label: wordingOf(node.Get("Label")), Description: wordingOf(node.Get("Description")),
	}
	p.NoEcho, _ = node.Get("NoEcho").AsBool()
	p.NoEcho = p.NoEcho || p.Type == secretEntryType
	e.parameters[p.Name], e.listed = p, append(e.listed, p)
}

// ask returns a value that the template cannot work out, once it is given under this name.
func (e *evaluator) ask(name, parameterType string, line int) *tree.Node {
	return e.use(e.outside(name, parameterType, line))
}

func (e *evaluator) outside(name, parameterType string, line int) *parameter {
	if e.parameters[name] == nil {
		p := &parameter{TemplateParameter: TemplateParameter{Name: name, Type: parameterType, Outside: true}, line: line}
		e.parameters[name], e.listed = p, append(e.listed, p)
	}
	return e.parameters[name]
}

func (e *evaluator) use(p *parameter) *tree.Node {
	if p.namesStoreEntry() {
		p = e.storeEntry(p)
	}
	p.Used = true
	if !slices.Contains(e.read, p) {
		e.read = append(e.read, p)
	}
	if p.value == nil && !p.Missing {
		p.value = e.resolve(p)
	}
	return p.value
}

func (e *evaluator) resolve(p *parameter) *tree.Node {
	written := cmp.Or(e.template.Get("Metadata", metadataKey, linksKey, p.Name), p.declaration.Get("Default"))
	if given, isGiven := e.given[p.Name]; isGiven {
		var err error
		written, err = tree.FromPlain(given)
		if err != nil {
			e.report(tree.At(p.line, problem.Of(err).Problems[0]))
			return nil
		}
	}
	required, declared := p.declaration.Get("Required").AsBool()
	switch {
	case written == nil && (required || !declared):
		p.Missing = true
		return nil
	case written.IsNull(), written.Is(tree.String) && written.Text == "" && p.Type != "String":
		return &tree.Node{}
	case written.Is(tree.String) && written.Text == "":
		return &tree.Node{Kind: tree.String} // Equal to '' in a condition, and not set as a property.
	case !e.spend(p.line, written.Weight()):
		return nil
	}
	value := p.convert(written)
	if value == nil {
		return e.refuse(p, parameterWrongType, "type", p.Type)
	}
	if constraint := e.brokenConstraint(p, value); constraint != "" {
		return e.refuse(p, parameterConstraint, "constraint", constraint, "limit", textOf(p.declaration.Get(constraint)))
	}
	return value
}

// refuse never repeats the value, since a password need not be marked NoEcho.
func (e *evaluator) refuse(p *parameter, message problem.Message, args ...any) *tree.Node {
	e.report(tree.At(p.line, message.MalformedAt(p.path(), append(args, "name", p.Name)...)))
	return nil
}

func (p *parameter) path() string { return "Parameters." + p.Name }

// convert reads a value as the parameter's type, or returns nil.
func (p *parameter) convert(value *tree.Node) *tree.Node {
	switch p.Type {
	case "Number":
		if read, ok := value.AsNumber(); ok {
			return number(read.String())
		}
	case "Boolean":
		if read, ok := value.AsBool(); ok {
			return boolean(read)
		}
	case "Json":
		if read := structured(value); !read.IsScalar() {
			return read
		}
	case "CommaDelimitedList":
		if read := structured(value); read.Is(tree.List) {
			return read
		} else if value.IsScalar() {
			return textList(strings.Split(value.Text, ","), strings.TrimSpace)
		}
	default:
		if value.IsScalar() {
			return tree.NewText(value.Text)
		} else if p.Outside {
			return value
		}
	}
	return nil
}

func (e *evaluator) brokenConstraint(p *parameter, value *tree.Node) string {
	allowed := p.declaration.Get("AllowedValues").Elements()
	isAllowed := func(v *tree.Node) bool {
		return slices.ContainsFunc(allowed, func(a *tree.Node) bool { return equal(cmp.Or(p.convert(a), a), v) || equal(a, v) })
	}
	if allowed != nil && !isAllowed(value) && slices.ContainsFunc(value.Elements(), func(v *tree.Node) bool { return !isAllowed(v) }) {
		return "AllowedValues"
	}
	if pattern := p.declaration.Get("AllowedPattern").Scalar(); pattern != "" && value.Is(tree.String) {
		if whole, err := regexp.Compile(`^(?:` + pattern + `)$`); err != nil {
			e.report(tree.At(p.line, patternUnchecked.WarningAt(p.path(), "name", p.Name)))
		} else if !e.spend(p.line, len(pattern)*len(value.Text)) || !whole.MatchString(value.Text) {
			return "AllowedPattern"
		}
	}
	for _, bound := range []struct {
		name     string
		measure  *tree.Node
		breaking int
	}{{"MinLength", length(value), -1}, {"MaxLength", length(value), 1}, {"MinValue", value, -1}, {"MaxValue", value, 1}} {
		limit, limited := decimalOf(p.declaration.Get(bound.name))
		if measure, ok := decimalOf(bound.measure); ok && limited && measure.Cmp(limit) == bound.breaking {
			return bound.name
		}
	}
	return ""
}

func (e *evaluator) asking() bool {
	return slices.ContainsFunc(e.listed, func(p *parameter) bool { return p.Missing })
}

// listParameters also reports the missing ones, all together, and values that nothing takes.
func (e *evaluator) listParameters() []TemplateParameter {
	listed := make([]TemplateParameter, len(e.listed))
	for i, p := range e.listed {
		listed[i] = p.TemplateParameter
		if p.Used && !p.NoEcho && !p.hideDefault {
			listed[i].Default = textOf(p.declaration.Get("Default"))
			for _, allowed := range p.declaration.Get("AllowedValues").Elements() {
				listed[i].AllowedValues = append(listed[i].AllowedValues, textOf(allowed))
			}
		}
		if p.Missing && p.Outside {
			e.refuse(p, outsideValue)
		} else if p.Missing {
			e.refuse(p, parameterMissing)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(e.given)) {
		if e.parameters[name] == nil {
			e.report(parameterUnused.WarningAt("", "name", name))
		}
	}
	return listed
}
