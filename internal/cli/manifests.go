package cli

import (
	"cmp"
	"context"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/formats"
	"github.com/clusterdeck/clusterdeck/internal/formats/manifest"
	"github.com/clusterdeck/clusterdeck/internal/formats/tree"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

var (
	notManifest = problem.Define("cliNotManifest", "This is no manifest, but {format}. Bring it in with 'clusterdeck import'.", "这不是清单，而是 {format}。请使用 'clusterdeck import' 导入。")
	notApplied  = problem.Define("cliNotApplied",
		"{resource} in {file} is not what the server has as its draft. Run 'clusterdeck apply' first.", "{file} 中的 {resource} 与服务器上的草稿不同。请先运行 'clusterdeck apply'。")
	noSuchSecret = problem.Define("cliNoSuchSecret",
		"{name} is not a secret field of anything in these files. Name one as KIND/NAME:PATH.", "{name} 不是这些文件中任何一项的机密字段。请以 KIND/NAME:PATH 的形式指定。")
)

// fileManifest is a manifest as it was read. Its File is the path on this machine.
type fileManifest struct {
	api.Manifest
	ref       api.Ref
	schema    *resource.Schema
	lines     tree.Lines
	variables map[string]string // that hold its secrets, by path
}

func (m fileManifest) isResource() bool { return !manifest.IsSetting(m.Kind) }

// filesAtAll is filesAt for several paths.
func filesAtAll(paths []string, mayBeEmpty bool) (files, otherJSON []string, _ error) {
	for _, path := range paths {
		found, others, err := filesAt(path)
		if err != nil && (!mayBeEmpty || !noManifests.In(err)) {
			return nil, nil, err
		}
		files, otherJSON = append(files, found...), append(otherJSON, others...)
	}
	return files, otherJSON, nil
}

// readManifests reads files, and reports all that is malformed in them at once.
func (s *session) readManifests(files []string) (all []fileManifest, _ error) {
	var malformed api.Problems
	registry, seen := registryOf(s.command), filesByRef{}
	settings := manifest.SettingsOf(registry.ConnectionTypes)
	schemas := manifest.SpecsOf(registry.Kinds).With(settings)
	read := map[string]bool{}
	for _, file := range files {
		resolved := realPath(file)
		if read[resolved] {
			continue
		}
		read[resolved] = true
		data, err := readInput(s.command.InOrStdin(), file, formats.MaxSize)
		if err != nil {
			return nil, err
		}
		reading := formats.Read(registry.Kinds, data, formats.Options{FileName: file, Stored: s.storedSpec, Settings: settings})
		if reading.Format != formats.Manifest && reading.Format != "" {
			reading = formats.Reading{Problems: []formats.Finding{{Problem: notManifest.MalformedAt("", "format", reading.Format)}}}
		}
		seen.claim(file, &reading)
		for _, r := range reading.Resources {
			all = append(all, fileManifest{
				Manifest: api.Manifest{Kind: r.Kind, Name: r.NameInFile, Connection: r.Connection, ExternalID: r.ExternalID, Spec: r.WithSecrets, File: file},
				ref:      api.Ref{Kind: r.Kind, Name: r.Name}, schema: schemas[r.Kind], lines: r.Lines, variables: r.SecretsFromEnv,
			})
		}
		for _, finding := range reading.Problems {
			if finding.Malformed {
				malformed = append(malformed, inFile(file, problemsOf(problem.Refuse(problem.Invalid, finding.Problem))[0]))
			}
		}
	}
	if malformed != nil {
		return nil, &api.Error{Problems: malformed}
	}
	return all, nil
}

// storedSpec returns a resource's draft. Where that cannot be read, a file is judged by itself.
func (s *session) storedSpec(kind, name string) resource.Document {
	stored, err := s.Resource(s.command.Context(), api.Ref{Kind: kind, Name: name})
	if err != nil {
		return nil
	}
	return resource.MustAs[resource.Document](stored.Spec)
}

// addVariables adds the secrets that manifests take from the environment, unless a flag has given them.
// One that is not set fails an apply. A try leaves it out, so that a pull request needs none of production's secrets.
func addVariables(secrets map[string]string, all []fileManifest, trying bool) error {
	for _, m := range all {
		for path, variable := range m.variables {
			name := m.ref.Key() + ":" + path
			value := cmp.Or(secrets[name], os.Getenv(variable))
			if value != "" {
				secrets[name] = value
			} else if !trying {
				return blameFile(m.File, secretUnset.Err(problem.BadRequest, "name", name))
			}
		}
	}
	return nil
}

// fillSecrets puts each secret, named as kind/name:path, into its resource.
func fillSecrets(all []fileManifest, secrets map[string]string) (err error) {
	for name, secret := range secrets {
		key, path, _ := strings.Cut(name, ":")
		i := slices.IndexFunc(all, func(m fileManifest) bool { return m.ref.Key() == key })
		if i < 0 || (!all[i].schema.HasPlaceFor(all[i].Spec, path) && !all[i].schema.IsSecretEntry(path)) {
			return misuse(noSuchSecret, "name", name)
		}
		if all[i].Spec, err = all[i].schema.Put(all[i].Spec, path, secret); err != nil {
			return err
		}
	}
	return nil
}

// appliedRefs names the resources in files, provided that a plan of their drafts is a plan of the files.
func (s *session) appliedRefs(ctx context.Context, paths []string) (refs []api.Ref, _ error) {
	files, _, err := filesAtAll(paths, false)
	if err != nil {
		return nil, err
	}
	all, err := s.readManifests(files)
	if err != nil {
		return nil, err
	}
	for _, r := range all {
		if !r.isResource() {
			continue
		}
		now, err := s.Resource(ctx, r.ref)
		if err != nil && api.StatusOf(err) != http.StatusNotFound {
			return nil, err
		}
		if err != nil || len(r.schema.Diff(now.Spec, r.schema.Redact(r.Spec))) > 0 || (r.Connection != "" && r.Connection != now.Connection) {
			return nil, notApplied.Err(problem.Conflict, "resource", r.ref.Key(), "file", r.File)
		}
		refs = append(refs, r.ref)
	}
	return refs, nil
}
