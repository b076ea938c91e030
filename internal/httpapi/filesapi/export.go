package filesapi

import (
	"context"
	"mime"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/formats"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

const (
	yamlType = "application/yaml"
	xmlType  = "application/xml"
)

var nothingApplied = problem.Define("exportNothingApplied",
	"{resource} has not been deployed or pulled yet. Export its draft instead.", "{resource} 尚未部署或同步过。请改为导出其草稿。")

var tooManyToExport = problem.Define("exportTooMany", "A file holds at most {limit} resources. Name the ones to export.", "一个文件最多包含 {limit} 个资源。请指定要导出的资源。")

// InFormat is the input of an export.
type InFormat struct {
	Format string `query:"format" enum:"manifest,ros,capacity-scheduler" default:"manifest"`
	Source string `query:"source" enum:"draft,applied" default:"draft" doc:"applied is what was last verified on the target."`
}

type exportOneInput struct {
	httpapi.OnResource
	InFormat
}

type exportSeveralInput struct {
	httpapi.InTenant
	InFormat
	Resources []string `query:"resource,explode" maxItems:"1000" doc:"As kind/name, once for each. Without any, all that the format can hold."`
}

type fileReply struct {
	ContentType string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

func (h handlers) exportOne(ctx context.Context, actor access.Actor, in *exportOneInput) (*fileReply, error) {
	file := formats.NewWriter(h.Kinds, in.Format)
	if err := h.add(ctx, actor, in.InFormat, in.Ref(), file); err != nil {
		return nil, err
	}
	return in.reply(in.Name, file)
}

func (h handlers) exportSeveral(ctx context.Context, actor access.Actor, in *exportSeveralInput) (*fileReply, error) {
	names := strings.FieldsFunc(strings.Join(in.Resources, ","), func(r rune) bool { return r == ',' })
	switch {
	case len(names) == 0:
		return h.exportAll(ctx, actor, in)
	case len(names) > formats.MaxResources:
		return nil, tooManyToExport.Err(problem.Invalid, "limit", formats.MaxResources)
	}
	file, stem := formats.NewWriter(h.Kinds, in.Format), in.Tenant
	for _, ref := range names {
		kind, name, _ := strings.Cut(ref, "/")
		if !formats.IsName(kind) || !formats.IsName(name) {
			return nil, store.NotFound.Err(problem.NotFound, "what", ref)
		}
		if err := h.add(ctx, actor, in.InFormat, engine.Ref{Kind: kind, Name: name}, file); err != nil {
			return nil, err
		}
		if len(names) == 1 {
			stem = name
		}
	}
	return in.reply(stem, file)
}

func (h handlers) exportAll(ctx context.Context, actor access.Actor, in *exportSeveralInput) (*fileReply, error) {
	refs, err := h.Exportable(ctx, actor, in.Format, formats.MaxResources+1)
	if err != nil {
		return nil, err
	}
	if len(refs) > formats.MaxResources {
		return nil, tooManyToExport.Err(problem.Invalid, "limit", formats.MaxResources)
	}
	file := formats.NewWriter(h.Kinds, in.Format)
	for _, ref := range refs {
		err := h.add(ctx, actor, in.InFormat, ref, file)
		goneSinceListed := problem.Is(err, problem.NotFound)
		if err != nil && !goneSinceListed {
			return nil, err
		}
	}
	return in.reply(in.Tenant, file)
}

// add reads one resource into the file. Reading them all first would take many times the file's size.
func (h handlers) add(ctx context.Context, actor access.Actor, in InFormat, ref engine.Ref, file *formats.Writer) error {
	r, err := h.Export(ctx, actor, ref)
	if err != nil {
		return err
	}
	spec, err := in.specOf(r)
	if err != nil {
		return err
	}
	// The external ID stays out, so that a deploy changes no export, and a copy binds to nothing.
	return file.Add(formats.FileResource{Kind: r.Kind, Name: r.Name, Connection: r.Connection, Spec: spec, Secrets: r.Secrets, Unverifiable: r.Unverifiable})
}

// specOf gives a scheduler file the keys that a deploy adds, so that it works as the cluster does.
// A manifest of the draft stays as it was written.
func (in InFormat) specOf(r engine.Export) (resource.Document, error) {
	switch {
	case in.Source == "applied" && r.Specs.Applied == nil:
		return nil, nothingApplied.Err(problem.Conflict, "resource", r.Ref)
	case in.Source == "applied":
		return r.Specs.Applied, nil
	case in.Format == formats.CapacityScheduler:
		return r.Specs.CompletedDraft(), nil
	}
	return r.Specs.Draft, nil
}

func (in InFormat) reply(stem string, file *formats.Writer) (*fileReply, error) {
	content, err := file.File()
	contentType, name := yamlType, stem+".yaml"
	switch in.Format {
	case formats.ROS:
		name = stem + ".ros.yaml"
	case formats.CapacityScheduler:
		contentType, name = xmlType, "capacity-scheduler.xml"
	}
	return &fileReply{ContentType: contentType, Disposition: mime.FormatMediaType("attachment", map[string]string{"filename": name}), Body: content}, err
}
