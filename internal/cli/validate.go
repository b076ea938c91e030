package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/clusterdeck/clusterdeck/internal/formats"
	"github.com/clusterdeck/clusterdeck/internal/formats/manifest"
	"github.com/clusterdeck/clusterdeck/internal/formats/ros"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

var (
	cannotOpen     = problem.Define("validateCannotOpen", "The file cannot be read. The system says: \"{reason}\".", "无法读取该文件。系统的原始提示：“{reason}”。")
	validateFound  = problem.Define("validateFound", "found   {resource}", "找到  {resource}")
	validateSkips  = problem.Define("validateSkipped", "skipped {name} ({type})", "跳过  {name}（{type}）")
	validatePassed = problem.Define("validatePassed", "Valid.", "有效。")
	validateFailed = problem.Define("validateFailed", "Not valid.", "无效。")
)

// validation is what validate prints.
type validation struct {
	Valid      bool                    `json:"valid"`
	Resources  []formats.FileResource  `json:"resources"`
	Skipped    []ros.Skipped           `json:"skipped"`
	Problems   []findingInFile         `json:"problems"`
	Parameters []ros.TemplateParameter `json:"parameters,omitempty"`
	Leftovers  []string                `json:"leftovers,omitempty"`
}

type findingInFile struct {
	formats.Finding
	File string `json:"file"`
}

func validateCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "validate FILE",
		Short: "Check a manifest, ROS template or scheduler file, offline",
		Long: "Check a manifest, ROS template or scheduler file, or a folder of manifests, without a server. - is standard input.\n" +
			"Exits 0 if it is valid, 1 if it is not or cannot be read, and 2 for wrong usage.",
		Args: cobra.ExactArgs(1),
	}
	output := OutputFlag(command)
	parameters := command.Flags().String("parameters", "", "a JSON or YAML file with the values of a template's parameters")
	command.RunE = func(command *cobra.Command, args []string) error {
		result := validate(registryOf(command), command.InOrStdin(), args[0], *parameters)
		if !output.isJSON() {
			result.print(newScreen(command.OutOrStdout()))
		} else if err := writeJSON(command.OutOrStdout(), result); err != nil {
			return err
		}
		if !result.Valid {
			return exitFailed
		}
		return nil
	}
	return command
}

func validate(registry *resource.Registry, stdin io.Reader, path, parametersFile string) *validation {
	v := &validation{Valid: true, Resources: []formats.FileResource{}, Skipped: []ros.Skipped{}, Problems: []findingInFile{}}
	var parameters map[string]any
	if parametersFile != "" {
		var err error
		if parameters, err = readParameters(stdin, parametersFile); err != nil {
			return v.unreadable(parametersFile, err)
		}
	}
	files, _, err := filesAt(path)
	if err != nil {
		return v.unreadable(path, err)
	}
	seen, settings := filesByRef{}, manifest.SettingsOf(registry.ConnectionTypes)
	for _, file := range files {
		data, err := readInput(stdin, file, formats.MaxSize)
		if err != nil {
			v.unreadable(file, err)
			continue
		}
		reading := formats.Read(registry.Kinds, data, formats.Options{FileName: file, Parameters: parameters, Settings: settings})
		seen.claim(file, &reading)
		v.Resources, v.Skipped = append(v.Resources, reading.Resources...), append(v.Skipped, reading.Skipped...)
		v.Parameters, v.Leftovers = append(v.Parameters, reading.Parameters...), append(v.Leftovers, reading.Leftovers...)
		for _, finding := range reading.Problems {
			v.report(file, finding)
		}
	}
	return v
}

func (v *validation) report(file string, finding formats.Finding) {
	finding.Text = finding.In(language())
	v.Problems = append(v.Problems, findingInFile{finding, file})
	v.Valid = v.Valid && finding.Severity != problem.SeverityError
}

func (v *validation) unreadable(file string, err error) *validation {
	known, ok := errors.AsType[*problem.Error](err)
	if !ok {
		known = cannotOpen.Err(problem.Invalid, "reason", err)
	}
	v.report(file, formats.Finding{Problem: known.Problems[0]})
	return v
}

// print writes problems as compilers do, so that editors can jump to them.
func (v *validation) print(s screen) {
	for _, r := range v.Resources {
		s.say(validateFound, "resource", r.Ref())
	}
	for _, skipped := range v.Skipped {
		s.say(validateSkips, "name", skipped.Name, "type", skipped.Type)
	}
	for _, p := range v.Problems {
		c, label := severityOf(string(p.Severity))
		s.line(c, "%s: %s: %s", placeOf(p.File, p.Line), label, p.Message)
	}
	if v.Valid {
		s.say(validatePassed)
	} else {
		s.say(validateFailed)
	}
}
