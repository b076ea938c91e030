package formats

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/clusterdeck/clusterdeck/internal/formats/hadoopconf"
	"github.com/clusterdeck/clusterdeck/internal/formats/manifest"
	"github.com/clusterdeck/clusterdeck/internal/formats/ros"
	"github.com/clusterdeck/clusterdeck/internal/formats/tree"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// maxExport is the most that the manifests of several resources may come to. One alone is always written.
const maxExport = 32 << 20

var (
	nothingToExport = problem.Define("exportNothing", "There is no resource to export as {format}.", "没有可导出为 {format} 的资源。")
	formatMisfit    = problem.Define("exportWrongFormat", "{resource} cannot be written as {format}. Export it as a manifest.", "{resource} 无法导出为 {format}。请导出为清单（manifest）。")
	oneClusterOnly  = problem.Define("exportOneCluster", "A scheduler file holds one cluster. Export each on its own.", "一个调度器文件只能包含一个集群。请逐个导出。")
	secretLeftOut   = problem.Define("exportSecretLeftOut",
		"This file is incomplete: the secret {key} is left out. Add it before the file replaces the cluster's.",
		"此文件不完整：其中省略了机密 {key}。请先补上，再用它替换集群上的文件。")
	keysUnseen = problem.Define("exportKeysUnseen",
		"This file may be incomplete: clusterdeck cannot read this cluster's settings, and knows only those that you gave it or that the running scheduler shows. Merge it into the cluster's file, and do not replace that.",
		"此文件可能不完整：clusterdeck 无法读取此集群的配置，只知道你提供的配置项和运行中的调度器显示的配置项。请将其合并到集群的文件中，不要直接替换。")
	exportTooLarge = problem.Define("exportTooLarge",
		"These resources come to more than {limit} MiB, which is too much for one file. Name fewer to export.",
		"这些资源合计超过 {limit} MiB，无法写入一个文件。请减少要导出的资源。")
	noQueues = problem.Define("exportNoQueues",
		"The draft of {resource} has no Capacity Scheduler queues, so the file would stop every job. Pull the cluster first.",
		"{resource} 的草稿中没有 Capacity Scheduler 队列，导出的文件会导致所有作业无法运行。请先从集群同步。")
)

// Holds reports whether a resource of the named kind can be written in the format.
func Holds(kinds []resource.Kind, format, kindName string) bool {
	kind := resource.KindNamed(kinds, kindName)
	return kind != nil && slices.Contains(kind.Describe().ExportFormats(), format)
}

// Writer makes a file, which holds no secret. The same resources give the same bytes, in whatever order they are added.
// It takes them one at a time, because a spec is ten times larger in memory than its manifest is.
type Writer struct {
	kinds  []resource.Kind
	specs  manifest.Specs
	format string

	entries   map[string]tree.Entry // by kind/name
	manifests map[string][]byte     // likewise
	size      int                   // of the manifests
	notes     []problem.Text        // for the top of a scheduler file
}

// NewWriter starts a file in one of the formats that resources can be written in.
func NewWriter(kinds []resource.Kind, format string) *Writer {
	return &Writer{kinds: kinds, specs: manifest.SpecsOf(kinds), format: format, entries: map[string]tree.Entry{}, manifests: map[string][]byte{}}
}

// Add puts a resource in the file, unless it is there already.
func (w *Writer) Add(r FileResource) error {
	if _, added := w.entries[r.Ref()]; added {
		return nil
	}
	if !Holds(w.kinds, w.format, r.Kind) {
		return formatMisfit.Err(problem.Invalid, "resource", r.Ref(), "format", w.format)
	}
	if w.format == CapacityScheduler && len(w.entries) > 0 {
		return oneClusterOnly.Err(problem.Invalid)
	}
	entry, err := w.entryOf(r)
	if err != nil {
		return err
	}
	if w.format != CapacityScheduler {
		if err := w.addManifest(entry); err != nil {
			return err
		}
	}
	if w.format == CapacityScheduler && slices.Contains(r.Unverifiable, "properties") {
		w.notes = append(w.notes, keysUnseen.With())
	}
	hasParent := parentOf(resource.KindNamed(w.kinds, r.Kind), entry.Spec) != ""
	if w.format == Manifest && !hasParent {
		entry.Spec = nil // It is written, and has no say in the order.
	}
	w.entries[r.Ref()] = entry
	return nil
}

func (w *Writer) entryOf(r FileResource) (entry tree.Entry, err error) {
	entry = tree.Entry{Kind: r.Kind, Name: r.Name, Connection: r.Connection, ExternalID: r.ExternalID, Spec: r.Spec}
	for _, path := range r.Secrets {
		entry.Spec, err = w.specs[r.Kind].Put(entry.Spec, path, resource.Hidden)
		if err != nil {
			return tree.Entry{}, err
		}
	}
	return entry, nil
}

// addManifest serves a template too, as the measure of its size. A template's specs all stay in memory, so it may be less.
func (w *Writer) addManifest(entry tree.Entry) error {
	written, err := w.specs.Write(entry)
	if err != nil {
		return err
	}
	w.manifests[entry.Ref()] = written
	w.size += len(written)
	limit := maxExport
	if w.format == ROS {
		limit = ros.MaxSize
	}
	if w.size > limit && len(w.manifests) > 1 {
		return exportTooLarge.Err(problem.Invalid, "limit", limit>>20)
	}
	return nil
}

// File returns the finished file.
func (w *Writer) File() ([]byte, error) {
	if len(w.entries) == 0 {
		return nil, nothingToExport.Err(problem.Invalid, "format", w.format)
	}
	byRef := func(a, b tree.Entry) int { return cmp.Compare(a.Ref(), b.Ref()) }
	entries := parentsFirst(w.kinds, slices.SortedFunc(maps.Values(w.entries), byRef))
	switch w.format {
	case Manifest:
		documents := make([][]byte, len(entries))
		for i, entry := range entries {
			documents[i] = w.manifests[entry.Ref()]
		}
		return bytes.Join(documents, []byte("---\n")), nil
	case ROS:
		return ros.Write(w.kinds, entries)
	}
	spec := resource.MustAs[capacity.Spec](entries[0].Spec)
	if len(spec.Queues) == 0 {
		return nil, noQueues.Err(problem.Invalid, "resource", entries[0].Ref())
	}
	return schedulerXML(spec.Keys(), w.notes), nil
}

// schedulerXML leaves the secrets out and names them at the top. A mask would pass for the value on a cluster.
func schedulerXML(keys map[string]string, notes []problem.Text) []byte {
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if keys[key] != "" && capacity.Sensitive(key) {
			notes = append(notes, secretLeftOut.With("key", key))
			delete(keys, key)
		}
	}
	var comments []string
	for _, note := range notes {
		comments = append(comments, note.In(problem.English).Message, note.In(problem.Chinese).Message)
	}
	return hadoopconf.WriteXML(keys, comments...)
}
