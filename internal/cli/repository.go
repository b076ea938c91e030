package cli

import (
	"context"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

var twoRepositories = problem.Define("cliTwoRepositories",
	"{first} and {second} are not in the same git repository. Apply them one at a time.", "{first} 和 {second} 不在同一个 git 仓库中。请分别应用。")

// repository names files in the same way on every machine that has them checked out.
type repository struct {
	name string
	// root is the folder that files are named from. Without one, they go by their absolute paths.
	root string
}

// findRepository asks git where the paths are kept. A name that is given stands, and without git its root is the working folder.
func findRepository(ctx context.Context, given string, paths []string) (found repository, err error) {
	for i, path := range paths {
		next := repositoryAt(ctx, path)
		if i > 0 && next != found && given == "" {
			return found, misuse(twoRepositories, "first", paths[0], "second", path)
		}
		found = next
	}
	if given != "" {
		found.name = given
		if found.root == "" {
			found.root = realPath(".")
		}
	}
	if found.name == "" {
		return repository{}, nil // With no remote, only its place tells it from other repositories.
	}
	return found, nil
}

func repositoryAt(ctx context.Context, path string) repository {
	folder := "."
	if path != standardInput {
		folder = realPath(path)
		if !isFolder(folder) {
			folder = filepath.Dir(folder)
		}
	}
	git := func(args ...string) string {
		// Without git, or outside a repository, there is no output.
		output, _ := exec.CommandContext(ctx, "git", append([]string{"-C", folder}, args...)...).Output()
		return strings.TrimSpace(string(output))
	}
	return repository{name: repositoryName(git("config", "--get", "remote.origin.url")), root: filepath.FromSlash(git("rev-parse", "--show-toplevel"))}
}

// repositoryName gives one name to every address of a remote, and leaves out the token that a pipeline's may hold.
func repositoryName(remote string) string {
	switch {
	case filepath.IsAbs(remote), !strings.Contains(remote, ":"):
		return filepath.ToSlash(remote)
	case !strings.Contains(remote, "://"): // as in git@github.com:acme/platform.git
		remote = "ssh://" + strings.Replace(remote, ":", "/", 1)
	}
	address, err := url.Parse(remote)
	if err != nil {
		return ""
	}
	return strings.ToLower(address.Hostname() + "/" + strings.TrimSuffix(strings.Trim(address.Path, "/"), ".git"))
}

// pathOf names a file or folder for the server. Standard input has no name.
func (r repository) pathOf(path string) string {
	if path == standardInput {
		return ""
	}
	// A file that is a link goes by where the link is, since that is where a later run will miss it.
	absolute := filepath.Join(realPath(filepath.Dir(path)), filepath.Base(path))
	if isFolder(path) {
		absolute = realPath(path)
	}
	if relative, err := filepath.Rel(r.root, absolute); err == nil && r.root != "" {
		return filepath.ToSlash(relative)
	}
	return filepath.ToSlash(absolute)
}

// pathAmong names a file by way of the folder in which it was found, though a link led from there. A prune of that folder then covers it.
func (r repository) pathAmong(given []string, file string) string {
	for _, folder := range given {
		within, err := filepath.Rel(folder, file)
		if err == nil && filepath.IsLocal(within) && isFolder(folder) && file != standardInput {
			return filepath.ToSlash(filepath.Join(r.pathOf(folder), within))
		}
	}
	return r.pathOf(file)
}

// realPath is the absolute path without links, as git gives it.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
