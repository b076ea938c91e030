//go:build integration

package yarn_test

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

// An error in what YARN took must be listed in the docs, or else be borne out by YARN.

// stricterCodes reads the table in docs/yarn-checks.md of what is refused here though YARN may take it.
func stricterCodes(t *testing.T) (codes []string) {
	page, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "yarn-checks.md"))
	require.NoError(t, err)
	_, section, _ := strings.Cut(string(page), "## Where clusterdeck is stricter than YARN")
	for _, row := range regexp.MustCompile("(?m)^\\| `(.+?)` \\|").FindAllStringSubmatch(section, -1) {
		codes = append(codes, strings.Split(row[1], "`, `")...)
	}
	require.Contains(t, codes, "shareWithoutAccess")
	return codes
}

// unlistedErrors returns a plan's errors that the docs do not list. It leaves out those that come of a
// setting which is too new for the cluster, which it tells by planning again without such settings.
func (tr *trials) unlistedErrors(keys map[string]string, plan resource.Plan) []problem.Problem {
	codes := errorsIn(plan)
	unlisted := slices.DeleteFunc(slices.Clone(plan.Problems), func(p problem.Problem) bool {
		isListed := slices.Contains(tr.stricter, p.Code) || (p.Code == "queueMappingTarget" && slices.Contains(codes, "queueNameTaken"))
		return p.Severity != problem.SeverityError || !slices.Contains(codes, p.Code) || isListed
	})
	older := maps.Clone(keys)
	maps.DeleteFunc(older, func(key, _ string) bool {
		return slices.ContainsFunc(plan.Problems, func(p problem.Problem) bool {
			return p.Code == "settingNeedsLaterHadoop" && strings.HasPrefix(p.Message, key+"=")
		})
	})
	if len(unlisted) == 0 || len(older) == len(keys) {
		return unlisted
	}
	_, again := tr.plan(capacity.FromKeys(older).Document())
	return slices.DeleteFunc(unlisted, func(p problem.Problem) bool {
		return !slices.ContainsFunc(again.Problems, func(other problem.Problem) bool { return other.Code == p.Code && other.Path == p.Path })
	})
}

// assertRefusedOnceRead puts what an error is about where YARN reads it at a refresh. Both sides must then refuse it.
func (tr *trials) assertRefusedOnceRead(keys map[string]string, p problem.Problem, about string) {
	read := withTemplateAsQueue(keys, p)
	if p.Path == capacity.PathOfProperty("", ruleSortsKey+".app-name") {
		read = maps.Clone(keys)
		read[ruleSortsKey] = "app-name"
	}
	if read == nil {
		tr.Errorf("we refuse what YARN takes: %s at %s: %s\n%s", p.Code, p.Path, p.Message, about)
		return
	}
	tr.reset()
	goal, plan := tr.plan(capacity.FromKeys(read).Document())
	about = p.Message + "\n" + about + "\nwas tried as\n" + listed(read)
	assert.Contains(tr.T, errorsIn(plan), p.Code, about)
	assert.Error(tr.T, tr.deploy(goal.Keys()), "we refuse what YARN takes even where it reads it: %s", about)
}

// withTemplateAsQueue returns a tree with one configured leaf, which has the template's labels and the setting that
// the error is about. It is nil if the error is not about a template.
func withTemplateAsQueue(keys map[string]string, p problem.Problem) map[string]string {
	tree := capacity.NewTree(keys)
	for _, parent := range slices.Backward(tree.Queues) {
		labels, blamed := map[string]string{}, map[string]string{}
		for _, key := range slices.Sorted(maps.Keys(keys)) {
			rest, isParents := strings.CutPrefix(key, capacity.KeyOf(parent.Path, ""))
			_, setting, inTemplate := strings.Cut(rest, "template.")
			switch {
			case !isParents || !inTemplate:
			case tree.PathOf(key) == p.Path:
				blamed[capacity.KeyOf("root.parent.made", setting)] = keys[key]
			case setting == capacity.LabelsSetting || setting == capacity.DefaultLabelSetting:
				labels[capacity.KeyOf("root.parent.made", setting)] = keys[key]
			}
		}
		// An error in what the made queue inherits is reported at its parent.
		isInherited := p.Path == capacity.PathOfQueue(parent.Path) && strings.Contains(p.Message, parent.Path+".*")
		if len(blamed) == 0 && !isInherited {
			continue
		}
		static := yarntest.Keys("root.queues=parent root.parent.capacity=100 root.parent.queues=made root.parent.made.capacity=100")
		static[capacity.KeyOf("root.parent", capacity.LabelsSetting)] = cmp.Or(strings.Join(parent.Labels, ","), " ")
		if parent.DefaultLabel != "" {
			static[capacity.KeyOf("root.parent", capacity.DefaultLabelSetting)] = parent.DefaultLabel
		}
		maps.Copy(static, labels)
		maps.Copy(static, blamed)
		return static
	}
	return nil
}
