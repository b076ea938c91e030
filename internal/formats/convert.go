package formats

import (
	"cmp"

	"github.com/clusterdeck/clusterdeck/internal/formats/fair"
	"github.com/clusterdeck/clusterdeck/internal/formats/tree"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

var (
	nothingToConvert = problem.Define("fileNothingToConvert",
		"Only a Fair Scheduler allocation file can be converted, and this is none. Import it without converting.", "只有 Fair Scheduler 的分配文件可以转换，此文件不是。请直接导入，不要转换。")
	badHadoopVersion = problem.Define("fileBadHadoopVersion", "\"{version}\" is not a version of Hadoop, such as 3.1.1.", "“{version}”不是有效的 Hadoop 版本号，例如 3.1.1。")
)

// Conversion asks for a Fair Scheduler file's queues as the Capacity Scheduler's.
type Conversion struct {
	// HadoopVersion, if set, counts in place of the cluster's.
	HadoopVersion string
	// Cluster, unless nil, returns a read of the cluster that the named resource manages, or the zero value.
	Cluster func(name string) resource.Live
}

func (r *reader) convertedFile(data []byte) ([]tree.Entry, error) {
	r.Format = FairScheduler
	if version := r.Convert.HadoopVersion; version != "" && len(capacity.ReleaseOf(version)) < 2 {
		return nil, problem.Refuse(problem.Invalid, badHadoopVersion.MalformedAt("hadoopVersion", "version", version))
	}
	converted, err := fair.Convert(data, r.targetOfConversion())
	if err != nil {
		return nil, err
	}
	r.Report("", converted.Losses...)
	lines := tree.Lines{}
	for path, line := range converted.Lines {
		lines[capacity.PathOfQueue(path)] = line
	}
	return r.cluster(capacity.FromKeys(converted.Keys), lines), nil
}

func (r *reader) targetOfConversion() fair.Cluster {
	var facts yarn.Facts
	if name := r.newName(tree.Entry{Kind: yarn.KindName, Name: r.nameOfFile()}); r.Convert.Cluster != nil && IsName(name) {
		facts = yarn.FactsOf(r.Convert.Cluster(name))
	}
	return fair.Cluster{
		Version:   cmp.Or(r.Convert.HadoopVersion, facts.HadoopVersion),
		MemoryMB:  facts.TotalsWith(nil)[capacity.DefaultPartition].MemoryMB,
		Placement: (*fair.SitePlacement)(facts.FairPlacement),
	}
}
