package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/formats"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

var brokenLink = problem.Define("fileBrokenLink",
	"{link} is a link that leads nowhere, so manifests may be missing. Mend it or remove it.", "{link} 是无效的符号链接，可能因此遗漏清单。请修复或删除它。")

// folderWalk finds the files of manifests in a folder.
type folderWalk struct {
	files     []string
	otherJSON []string
	links     []string        // yet to be followed
	seen      map[string]bool // by real path, so that nothing is read twice and a loop ends
}

// walkFolder leaves out what is hidden. It follows links last, so that a file which is also linked to goes by its own path.
func walkFolder(folder string) (*folderWalk, error) {
	w := &folderWalk{links: []string{folder}, seen: map[string]bool{}}
	for len(w.links) > 0 {
		link := w.links[0]
		w.links = w.links[1:]
		info, err := os.Stat(link)
		if os.IsPermission(err) {
			return nil, err
		}
		if err != nil {
			return nil, problem.Refuse(problem.Invalid, brokenLink.MalformedAt("", "link", link))
		}
		if info.IsDir() {
			err = w.enter(link)
		} else {
			err = w.consider(link)
		}
		if err != nil {
			return nil, err
		}
	}
	return w, nil
}

func (w *folderWalk) isNew(path string) bool {
	resolved := realPath(path)
	seen := w.seen[resolved]
	w.seen[resolved] = true
	return !seen
}

func (w *folderWalk) enter(folder string) error {
	if !w.isNew(folder) {
		return nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.Type()&fs.ModeSymlink != 0:
			w.links = append(w.links, path)
		case entry.IsDir():
			err = w.enter(path)
		default:
			err = w.consider(path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// consider takes every YAML file. JSON goes by its content, since folders also hold saved plans, parameters and other tools' files.
func (w *folderWalk) consider(file string) error {
	switch strings.ToLower(filepath.Ext(file)) {
	case ".yaml", ".yml":
	case ".json":
		data, err := readInput(nil, file, formats.MaxSize)
		if err != nil {
			return err
		}
		if !formats.IsMeantAsManifest(data) {
			w.otherJSON = append(w.otherJSON, file)
			return nil
		}
	default:
		return nil
	}
	if w.isNew(file) {
		w.files = append(w.files, file)
	}
	return nil
}
