package cli

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/formats"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

var pruneNeedsFiles = problem.Define("cliPruneNeedsFiles",
	"--prune goes by the files that manifests came from, so it does not work with standard input.", "--prune 依据清单所在的文件进行清理，因此不能用于标准输入。")

var prunesUnreadFile = problem.Define("cliPrunesUnreadFile",
	"{resource} would be pruned, because {file} no longer holds a manifest. Mend that file, or delete it.",
	"{file} 中已没有清单，{resource} 将因此被清理。请修复或删除该文件。")

// inManifest splits the path of a problem into the manifest that it is about, and the path within that.
var inManifest = regexp.MustCompile(`^manifests\[((?:\\.|[^\]\\])*)\]\.?(.*)$`)

// fileOptions are the flags with which plan and apply read manifests alike.
type fileOptions struct {
	connection, repository string
	prune, overwrite       bool
	secrets                *secretSources
}

var fileOptionNames = []string{"connection", "repository", "prune", "overwrite", "secret-env", "secret-file"}

func fileFlags(command *cobra.Command) *fileOptions {
	options := &fileOptions{secrets: secretFlags(command, "KIND/NAME:PATH")}
	flags := command.Flags()
	flags.StringVar(&options.connection, "connection", "", "the connection of resources whose manifest names none")
	flags.StringVar(&options.repository, "repository", "", "a name for where the files are kept; by default, the address of their git remote")
	flags.BoolVar(&options.prune, "prune", false, "forget what was last applied from these files or folders and is now missing; nothing is destroyed")
	flags.BoolVar(&options.overwrite, "overwrite", false, "go ahead although that undoes changes made since the last apply")
	return options
}

// fileSet is manifests, and the request that applies them.
type fileSet struct {
	manifests []fileManifest
	request   api.ApplyRequest
}

func (options *fileOptions) read(ctx context.Context, s *session, paths []string, dryRun bool) (*fileSet, error) {
	if options.prune && slices.Contains(paths, standardInput) {
		return nil, misuse(pruneNeedsFiles)
	}
	files, otherJSON, err := filesAtAll(paths, options.prune)
	if err != nil {
		return nil, err
	}
	all, err := s.readManifests(files)
	if err != nil {
		return nil, err
	}
	secrets, err := options.secrets.read(s)
	if err != nil {
		return nil, err
	}
	if err := addVariables(secrets, all, dryRun); err != nil {
		return nil, err
	}
	if err := fillSecrets(all, secrets); err != nil {
		return nil, err
	}
	if err := options.fillConnections(all); err != nil {
		return nil, err
	}
	home, err := findRepository(ctx, options.repository, paths)
	if err != nil {
		return nil, err
	}
	set := &fileSet{manifests: all, request: api.ApplyRequest{Manifests: []api.Manifest{}, Repository: home.name, Overwrite: options.overwrite, DryRun: dryRun}}
	for _, m := range all {
		m.File = home.pathAmong(paths, m.File)
		set.request.Manifests = append(set.request.Manifests, m.Manifest)
	}
	if options.prune {
		for _, path := range paths {
			set.request.Prune = append(set.request.Prune, home.pathOf(path))
		}
		return set, set.checkPrunesNoUnreadFile(ctx, s, home, paths, otherJSON)
	}
	return set, nil
}

// checkPrunesNoUnreadFile refuses to prune what came from a JSON file that is still there, as when a failed export has left it empty.
func (set *fileSet) checkPrunesNoUnreadFile(ctx context.Context, s *session, home repository, paths, otherJSON []string) error {
	unread := map[string]string{}
	for _, file := range otherJSON {
		unread[home.pathAmong(paths, file)] = file
	}
	if len(unread) == 0 {
		return nil
	}
	trial := *set
	trial.request.DryRun, trial.request.Overwrite = true, true
	done, err := trial.apply(ctx, s)
	for _, applied := range done {
		if file := unread[applied.File]; file != "" && applied.Effect == "prune" {
			return prunesUnreadFile.Err(problem.Conflict, "resource", applied.Key(), "file", file)
		}
	}
	return err
}

func (options *fileOptions) fillConnections(all []fileManifest) error {
	var named []string
	for i, m := range all {
		if m.isResource() {
			named, all[i].Connection = append(named, m.Connection), cmp.Or(m.Connection, options.connection)
		}
	}
	if problems := formats.CheckChosenConnection(options.connection, named); problems != nil {
		return problem.Refuse(problem.Invalid, problems...)
	}
	return nil
}

// resources names those that are resources, and so can be planned and deployed.
func (set *fileSet) resources() (refs []api.Ref) {
	for _, m := range set.manifests {
		if m.isResource() {
			refs = append(refs, m.ref)
		}
	}
	return refs
}

// find returns the manifest of a resource or setting, given as kind/name.
func (set *fileSet) find(key string) (fileManifest, bool) {
	at := slices.IndexFunc(set.manifests, func(m fileManifest) bool { return m.ref.Key() == key })
	if at < 0 {
		return fileManifest{}, false
	}
	return set.manifests[at], true
}

// deferred returns the part of the set that an apply has put off until after the deploy, or nil.
func (set *fileSet) deferred(done []api.Applied) *fileSet {
	rest := *set
	rest.request.Manifests, rest.request.Prune = nil, nil
	for i, m := range set.manifests {
		if slices.ContainsFunc(done, func(a api.Applied) bool { return a.Effect == "deferred" && a.Ref == m.ref }) {
			rest.request.Manifests = append(rest.request.Manifests, set.request.Manifests[i])
		}
	}
	if rest.request.Manifests == nil {
		return nil
	}
	return &rest
}

// apply sends the request. A refusal names the file and line of each problem.
func (set *fileSet) apply(ctx context.Context, s *session) ([]api.Applied, error) {
	result, err := s.Apply(ctx, set.request)
	if refusal, ok := errors.AsType[*api.Error](err); ok {
		for i, p := range refusal.Problems {
			refusal.Problems[i] = set.locate(p)
		}
	}
	return result.Items, err
}

func (set *fileSet) locate(p api.Problem) api.Problem {
	parts := inManifest.FindStringSubmatch(p.Path)
	if parts == nil {
		return p
	}
	key := parts[1]
	p.Path, p.Message = parts[2], key+": "+p.Message
	m, found := set.find(key)
	if !found {
		return p
	}
	if p.Path != "" && m.schema.Get(m.Spec, p.Path) != nil {
		p.Line = m.lines.Of(p.Path)
	}
	return inFile(m.File, p)
}
