package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/formats"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// standardInput stands for it wherever a file is named.
const standardInput = "-"

var (
	noManifests = problem.Define("fileNoneInFolder", "{folder} holds no .yaml or .yml file, and no manifest in a .json file.", "{folder} 中没有 .yaml 或 .yml 文件，也没有 .json 格式的清单。")
	inTwoFiles  = problem.Define("validateInTwoFiles", "{resource} is also stated in {file}.", "{resource} 在 {file} 中也出现了。")
)

// filesAt returns the manifests' files beneath a folder, or else path itself. Even with noManifests, it returns the folder's other JSON files.
func filesAt(path string) (files, otherJSON []string, _ error) {
	if path == standardInput {
		return []string{path}, nil, nil
	}
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return []string{path}, nil, err
	}
	found, err := walkFolder(path)
	if err != nil {
		return nil, nil, err
	}
	if found.files == nil {
		return nil, found.otherJSON, problem.Refuse(problem.Invalid, noManifests.MalformedAt("", "folder", path))
	}
	return found.files, found.otherJSON, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// readInput reads a file, or standard input. It stops one byte past the limit, which is enough to refuse it.
func readInput(stdin io.Reader, path string, limit int64) ([]byte, error) {
	if path == standardInput {
		return io.ReadAll(io.LimitReader(stdin, limit+1))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit+1))
}

// readParameters reads a file of named values.
func readParameters(stdin io.Reader, path string) (map[string]any, error) {
	data, err := readInput(stdin, path, formats.MaxSize)
	if err != nil {
		return nil, err
	}
	return formats.ReadParameters(data)
}

// filesByRef holds the file that states each resource.
type filesByRef map[string]string

// claim reports, in the reading, each of its resources that another file states too.
func (h filesByRef) claim(file string, reading *formats.Reading) {
	for _, r := range reading.Resources {
		if home := h[r.Ref()]; home != "" && home != file {
			reading.Report(r.Ref(), r.Lines.Locate([]problem.Problem{inTwoFiles.MalformedAt("", "resource", r.Ref(), "file", home)})...)
		}
		h[r.Ref()] = file
	}
}

func placeOf(file string, line int) string {
	if line == 0 {
		return file
	}
	return fmt.Sprint(file, ":", line)
}

func inFile(file string, p api.Problem) api.Problem {
	p.Message = placeOf(file, p.Line) + ": " + p.Message
	return p
}

// blameFile says which file an error is about, unless it is one of the system's, which do already.
func blameFile(file string, err error) error {
	if _, known := errors.AsType[*problem.Error](err); !known {
		return err
	}
	return &api.Error{Problems: api.Problems{inFile(file, problemsOf(err)[0])}}
}
