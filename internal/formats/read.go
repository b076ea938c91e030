// Package formats turns files into specs and back: manifests, ROS templates and scheduler files.
package formats

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/formats/hadoopconf"
	"github.com/clusterdeck/clusterdeck/internal/formats/manifest"
	"github.com/clusterdeck/clusterdeck/internal/formats/ros"
	"github.com/clusterdeck/clusterdeck/internal/formats/tree"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// The formats. Resources can be written in the first three.
const (
	Manifest            = resource.FormatManifest
	ROS                 = resource.FormatROS
	CapacityScheduler   = yarn.SchedulerFormat
	AmbariText          = hadoopconf.AmbariText
	AmbariJSON          = hadoopconf.AmbariJSON
	ResourceManagerJSON = hadoopconf.ResourceManagerJSON
	AmazonEMR           = hadoopconf.AmazonEMR
	Dataproc            = hadoopconf.Dataproc
	ClouderaManager     = hadoopconf.ClouderaManager
	FairScheduler       = "fair-scheduler"
)

// MaxSize is the largest file of any format.
const MaxSize = hadoopconf.MaxSize

var (
	emptyFile     = problem.Define("fileEmpty", "The file is empty.", "文件为空。")
	unknownFormat = problem.Define("fileUnknownFormat",
		"This is not a manifest (kind, name and spec), a ROS template (ROSTemplateFormatVersion and Resources) or a scheduler file (XML, key=value lines, or the JSON of Ambari, Amazon EMR, Dataproc, Cloudera Manager or the ResourceManager).",
		"此文件不是清单（kind、name 和 spec）、ROS 模板（ROSTemplateFormatVersion 和 Resources），也不是调度器文件（XML、key=value 文本，或 Ambari、Amazon EMR、Dataproc、Cloudera Manager、ResourceManager 的 JSON）。")
	secondDocument = problem.Define("fileSecondDocument", "Only a file of manifests may hold more than one document.", "只有清单文件才能包含多个文档。")
)

// Options is what a person adds to a file.
type Options struct {
	FileName   string         // names the resource of a scheduler file, which has no name of its own
	Parameters map[string]any // for a template
	Name       string         // replaces the name of a file's only resource
	Names      map[string]string
	// DropLeftovers leaves out a scheduler file's Leftovers.
	DropLeftovers bool
	// Convert, unless nil, converts a Fair Scheduler file, and refuses any other.
	Convert *Conversion
	// Stored, unless nil, returns the spec that a resource has today, if any. A value that a pull put there is not
	// malformed in a file either. It is asked only about a resource that would otherwise be refused.
	Stored func(kind, name string) resource.Document
	// Settings lets manifests state settings too, which are listed among the resources. Without it they are refused.
	Settings manifest.Settings
}

// Reading is what a file comes to. Its JSON holds no secret.
type Reading struct {
	Valid      bool                    `json:"valid" doc:"There is no error, so the resources could be deployed."`
	Format     string                  `json:"format" doc:"manifest, ros, capacity-scheduler, ambari-text, ambari-json, resourcemanager-json, amazon-emr, dataproc, cloudera-manager or fair-scheduler; empty if it is none of them."`
	Resources  []FileResource          `json:"resources" doc:"Each after those that it depends on."`
	Skipped    []ros.Skipped           `json:"skipped"`
	Parameters []ros.TemplateParameter `json:"parameters"`
	Leftovers  []string                `json:"leftovers" doc:"Keys that give a label a share of -1, which YARN refuses."`
	Problems   []Finding               `json:"problems"`
}

// FileResource is a resource in a file.
type FileResource struct {
	Kind       string            `json:"kind"`
	Name       string            `json:"name"`
	NameInFile string            `json:"nameInFile" doc:"Its name before any renaming."`
	Connection string            `json:"connection,omitempty"`
	ExternalID string            `json:"externalId,omitempty"`
	Spec       resource.Document `json:"spec" doc:"Without its secrets. Empty while it is malformed or lacks parameters."`
	Secrets    []string          `json:"secrets" doc:"The secret fields that the file sets."`

	WithSecrets    resource.Document `json:"-"` // the spec to save
	SecretsFromEnv map[string]string `json:"-"`
	Lines          tree.Lines        `json:"-"`
	Unverifiable   []string          `json:"-"` // for an export: where the target may have more than the spec
}

// Ref is the resource as kind/name.
func (r FileResource) Ref() string { return r.Kind + "/" + r.Name }

// Finding is a problem in a file.
type Finding struct {
	problem.Problem
	Resource string `json:"resource,omitempty" doc:"The kind/name whose spec the path is in."`
}

// Readable reports whether the resources may be saved. They may still break rules, as any draft may.
func (r Reading) Readable() bool {
	return !slices.ContainsFunc(r.Problems, func(f Finding) bool { return f.Malformed })
}

// Report adds problems of a resource or, with no ref, of the file.
func (r *Reading) Report(ref string, problems ...problem.Problem) {
	for _, p := range problems {
		r.Problems, r.Valid = append(r.Problems, Finding{Problem: p, Resource: ref}), r.Valid && p.Severity != problem.SeverityError
	}
}

// SortProblems puts errors first, and each severity in the order of its lines.
func (r *Reading) SortProblems() {
	slices.SortStableFunc(r.Problems, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.Line, b.Line))
	})
}

// Read recognises a file by its content, and checks its resources as a save would. It is offline.
func Read(kinds []resource.Kind, data []byte, options Options) Reading {
	r := reader{kinds: kinds, Options: options, Reading: Reading{
		Valid: true, Resources: []FileResource{}, Skipped: []ros.Skipped{}, Parameters: []ros.TemplateParameter{}, Leftovers: []string{}, Problems: []Finding{},
	}}
	entries, err := r.entries(data)
	if err != nil {
		r.Report("", problem.Of(err).Problems...)
	}
	r.accept(entries)
	r.SortProblems()
	return r.Reading
}

var manifestField = regexp.MustCompile(`\b(kind|spec)["']?\s*:`)

// IsMeantAsManifest tells a manifest in JSON from other JSON. One that is broken, or put in a list, counts too, so that Read can say what is wrong.
func IsMeantAsManifest(data []byte) bool {
	text, err := hadoopconf.Decode(data)
	if err != nil {
		return manifestField.Match(data)
	}
	documents, err := tree.Parse(text)
	if err != nil {
		return manifestField.MatchString(text)
	}
	return slices.ContainsFunc(documents, func(document *tree.Node) bool {
		return manifest.Is(document) || slices.ContainsFunc(document.Items, manifest.Is)
	})
}

type reader struct {
	kinds []resource.Kind
	Options
	Reading
}

func (r *reader) entries(data []byte) ([]tree.Entry, error) {
	if len(data) > MaxSize {
		return nil, tree.TooLarge(MaxSize)
	}
	text, err := hadoopconf.Decode(data)
	if err != nil {
		return nil, err
	}
	isXML := strings.HasPrefix(strings.TrimSpace(text), "<")
	isFair := isXML && hadoopconf.IsFair(text)
	switch {
	case isFair && r.Convert != nil:
		return r.convertedFile(data)
	case r.Convert != nil:
		return nil, tree.Refuse(0, nothingToConvert)
	case isFair:
		return r.fairFile(data)
	case isXML:
		r.Format = CapacityScheduler
		return r.schedulerFile(hadoopconf.ReadXML(data))
	case hadoopconf.IsDataproc(text):
		r.Format = Dataproc
		return r.schedulerFile(hadoopconf.ReadDataproc(text))
	case hadoopconf.IsText(text):
		r.Format = AmbariText
		return r.schedulerFile(hadoopconf.ReadText(text))
	case len(data) > ros.MaxSize && strings.Contains(text, "ROSTemplateFormatVersion"):
		return nil, tree.TooLarge(ros.MaxSize)
	}
	documents, err := tree.Parse(text)
	if err != nil {
		return nil, err
	}
	return r.entriesIn(documents)
}

func (r *reader) entriesIn(documents []*tree.Node) ([]tree.Entry, error) {
	switch {
	case len(documents) == 0:
		return nil, tree.Refuse(0, emptyFile)
	case len(documents) > MaxResources:
		return nil, tree.Refuse(0, tooManyResources, "limit", MaxResources)
	case slices.ContainsFunc(documents, manifest.Is):
		r.Format = Manifest
		settings := r.Settings
		if settings == nil {
			settings = manifest.SettingsOf(nil) // They are recognised, to be refused by name.
		}
		entries, problems := manifest.SpecsOf(r.kinds).With(settings).Read(documents)
		r.Report("", problems...)
		return entries, nil
	case len(documents) > 1:
		return nil, tree.Refuse(documents[1].Line, secondDocument)
	case ros.Is(documents[0]):
		stack := ros.Read(r.kinds, documents[0], r.Options.Parameters)
		r.Format, r.Skipped, r.Reading.Parameters = ROS, append(r.Skipped, stack.Skipped...), stack.Parameters
		r.Report("", stack.Problems...)
		return stack.Entries, nil
	}
	settings, err := hadoopconf.ReadDocument(documents[0])
	if settings != nil || err != nil {
		return r.schedulerFile(settings, err)
	}
	return nil, tree.Refuse(documents[0].Line, unknownFormat)
}
