// Package ros reads and writes templates of Alibaba Cloud's Resource Orchestration Service.
package ros

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/formats/tree"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// Limits on a template.
const (
	MaxSize      = 4 << 20
	MaxResources = 1000 // also with every Count expanded
)

const (
	versionKey     = "ROSTemplateFormatVersion"
	formatVersion  = "2015-09-01"
	oldClusterType = "ALIYUN::EHPC::Cluster"

	// An export keeps what ROS has no place for under Metadata: the resources' own names, and
	// links to clusters that are not in the template.
	metadataKey = "Clusterdeck"
	namesKey    = "Names"
	linksKey    = "Links"
)

// byROSType returns the kinds that ROS has a type for, by the name of that type.
func byROSType(kinds []resource.Kind) map[string]resource.Description {
	described := map[string]resource.Description{}
	for _, kind := range kinds {
		if d := kind.Describe(); d.ROS != nil {
			described[d.ROS.Name] = d
		}
	}
	return described
}

// kindOf returns the kind that a template's resource is, if it is one of ours.
func (e *evaluator) kindOf(declaration *tree.Node) (resource.Description, bool) {
	kind, ours := e.kinds[declaration.Get("Type").Scalar()]
	return kind, ours
}

var (
	wrongVersion = problem.Define("rosWrongVersion", "ROSTemplateFormatVersion must be 2015-09-01.", "ROSTemplateFormatVersion 必须为 2015-09-01。")
	notAMap      = problem.Define("rosNotAMap", "{name} must be a map of names and values.", "{name} 必须是由名称和值组成的映射。")
	typeMissing  = problem.Define("rosTypeMissing", "The resource {name} has no Type.", "资源 {name} 缺少 Type。")
	badCount     = problem.Define("rosBadCount", "Count must be a whole number, 0 or more.", "Count 必须是不小于 0 的整数。")
	tooMany      = problem.Define("rosTooManyResources", "A template may hold at most {limit} resources, with every Count expanded.", "模板最多只能包含 {limit} 个资源（按 Count 展开后计算）。")
	nothingOfUse = problem.Define("rosNothingToImport",
		"The template creates none of {types}, so there is nothing to import.",
		"模板未创建 {types} 中的任何一种，因此没有可导入的资源。")
	oldCluster = problem.Define("rosOldCluster",
		"{name} is an ALIYUN::EHPC::Cluster, the old E-HPC, which cannot be imported. You can adopt that cluster's autoscaling instead: pull an autoscale-configs resource with the cluster's ID as its external ID.",
		"{name} 是旧版 E-HPC 的 ALIYUN::EHPC::Cluster，无法导入。可以改为接管该集群的自动伸缩配置：以集群 ID 作为外部 ID，同步一个 autoscale-configs 资源。")
)

// Skipped is something in a file that is not imported.
type Skipped struct {
	Name      string `json:"name"`
	Type      string `json:"type"`
	Condition string `json:"condition,omitempty" doc:"The condition that is false, for a resource that would otherwise be imported."`
}

// Stack is what a template comes to with the given values.
type Stack struct {
	Entries    []tree.Entry // each after those that it depends on
	Skipped    []Skipped
	Parameters []TemplateParameter
	Problems   []problem.Problem
}

// Is reports whether a document is meant as a template.
func Is(document *tree.Node) bool {
	return cmp.Or(document.Get(versionKey), document.Get("Resources")) != nil
}

// Read evaluates a template's resources of our kinds. Whatever only other resources need is
// neither evaluated nor asked for.
func Read(kinds []resource.Kind, template *tree.Node, values map[string]any) Stack {
	e := newEvaluator(kinds, template, values)
	var stack Stack
	if order, ok := e.checkOutline(); ok {
		for _, declared := range order {
			e.readResource(&stack, declared)
		}
		e.checkRules()
		if len(stack.Entries) == 0 && !problem.HasErrors(e.problems) && !e.asking() {
			e.fail(template.Line, nothingOfUse, "types", strings.Join(slices.Sorted(maps.Keys(e.kinds)), ", "))
		}
	}
	stack.Parameters = e.listParameters()
	stack.Problems = e.problems
	return stack
}

// checkOutline returns the resources in the order of their dependencies.
func (e *evaluator) checkOutline() ([]tree.Field, bool) {
	sections := []string{"Parameters", "Resources", "Conditions", "Mappings", "Locals", "Rules", "Outputs", "Metadata"}
	for _, p := range tree.UnknownFields(e.template, append(sections, versionKey, "Description", "Transform", "Workspace")...) {
		p.Severity, p.Malformed = problem.SeverityWarning, false
		e.report(p)
	}
	if version := e.template.Get(versionKey); version.Scalar() != formatVersion {
		e.fail(cmp.Or(version, e.template).Line, wrongVersion)
	}
	for _, name := range sections {
		if section := e.template.Get(name); !section.IsNull() && section.Kind != tree.Map {
			e.fail(section.Line, notAMap, "name", name)
		}
	}
	resources := e.template.Get("Resources")
	if len(resources.Entries()) > MaxResources {
		e.fail(resources.Line, tooMany, "limit", MaxResources)
		return nil, false
	}
	return e.inOrder(resources.Entries())
}

func (e *evaluator) readResource(stack *Stack, declared tree.Field) {
	skipped := Skipped{Name: declared.Name, Type: declared.Value.Get("Type").Scalar()}
	kind, ours := e.kindOf(declared.Value)
	switch skipped.Type {
	case "":
		e.fail(declared.Line, typeMissing, "name", declared.Name)
		return
	case oldClusterType:
		e.report(tree.At(declared.Line, oldCluster.WarningAt("", "name", declared.Name)))
	}
	if !ours {
		stack.Skipped = append(stack.Skipped, skipped)
		return
	}
	for _, p := range tree.UnknownFields(declared.Value, "Type", "Properties", "DependsOn", "Condition", "Count", "Metadata", "DeletionPolicy", "UpdatePolicy") {
		e.report(p)
	}
	switch names, known := e.instances(declared); {
	case !known: // Whatever it needs is asked for now, rather than in a second round.
		e.tentatively(func() { e.entry(kind, declared, declared.Name, 0) })
	case len(names) == 0:
		skipped.Condition = declared.Value.Get("Condition").Scalar()
		stack.Skipped = append(stack.Skipped, skipped)
	case len(stack.Entries)+len(names) > MaxResources:
		e.halt(declared.Line, tooMany, "limit", MaxResources)
	default:
		for i, name := range names {
			stack.Entries = append(stack.Entries, e.entry(kind, declared, name, i))
		}
	}
}

// instances names the resources that a declaration makes, after its Condition and Count.
func (e *evaluator) instances(declared tree.Field) (names []string, known bool) {
	exists, known := true, true
	if condition := declared.Value.Get("Condition"); !condition.IsNull() {
		exists, known = e.truth(condition)
		if known && !exists {
			return nil, true
		}
	}
	name := cmp.Or(e.template.Get("Metadata", metadataKey, namesKey, declared.Name).Scalar(), declared.Name)
	written := declared.Value.Get("Count")
	if written.IsNull() {
		return []string{name}, known
	}
	value := e.value(written)
	if value == nil || !known {
		return nil, false
	}
	count, ok := wholeNumber(value)
	switch {
	case !ok || count < 0:
		e.fail(written.Line, badCount)
		return nil, false
	case count > MaxResources:
		e.halt(written.Line, tooMany, "limit", MaxResources)
		return nil, false
	}
	for i := range count {
		names = append(names, fmt.Sprintf("%s-%d", name, i))
	}
	return names, exists || count == 0
}

func (e *evaluator) entry(kind resource.Description, declared tree.Field, name string, index int) tree.Entry {
	e.index, e.partial = nil, false
	if !declared.Value.Get("Count").IsNull() {
		e.index = integer(index)
	}
	e.kind = kind
	properties := e.property(kind.Schema, "", cmp.Or(declared.Value.Get("Properties"), tree.NewMap()))
	if !properties.IsNull() && properties.Kind != tree.Map {
		e.fail(declared.Line, notAMap, "name", "Properties")
		e.partial = true
	}
	e.index = nil
	e.refuseEntriesInText(properties)
	spec, lines, _ := tree.Shape(kind.Schema, properties, tree.Loose)
	lines[""] = declared.Line
	return tree.Entry{Kind: kind.Name, Name: name, Spec: spec, Lines: lines, Partial: e.partial}
}
