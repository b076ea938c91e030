package system_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	_ "github.com/clusterdeck/clusterdeck/internal/cli/server" // It links every message.
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
)

// mayImport lists, for each top package, the others that its source may import. Any may import problem.
var mayImport = map[string]string{
	"retry": "", "budget": "", "migrations": "", "web": "", "build": "", "problem": "", "resource": "", "postgres": "", "sandbox": "",
	"api":         "retry",
	"providers":   "retry budget",
	"kinds":       "resource providers budget agent/wire",
	"formats":     "resource change kinds",
	"change":      "resource",
	"store":       "resource change migrations budget",
	"secrets":     "resource store",
	"access":      "resource store secrets",
	"jobs":        "store budget",
	"connections": "resource store secrets access budget",
	"notify":      "resource change store secrets access providers jobs",
	"engine":      "budget resource change store secrets access jobs connections notify api",
	"usage":       "resource store jobs notify",
	"watch":       "resource change store access jobs notify engine usage",
	"timetables":  "resource change store access jobs notify engine",
	"apply":       "resource change store access engine timetables formats api",
	"changesets":  "resource change store access jobs notify engine",
	"agent":       "api formats providers build agent/wire",
	"agent/wire":  "providers",
	"backup":      "store secrets postgres build",
	"httpapi":     "budget resource change store access apply engine connections notify changesets timetables kinds formats providers api web build agent/wire usage",
	"app":         "resource change store secrets access engine jobs connections notify changesets timetables watch providers postgres httpapi backup build usage",
	"product":     "resource kinds providers httpapi app",
	"demo":        "resource change store access engine kinds sandbox app product api usage agent/wire",
	"cli":         "api agent agent/wire formats kinds resource build",
	"cli/server":  "cli app product demo backup access engine watch",
	"cmd":         "cli cli/server",
}

const module = "github.com/clusterdeck/clusterdeck/"

func topOf(importPath string) (string, bool) {
	rest, ours := strings.CutPrefix(importPath, module)
	if rest == "internal/agent/wire" || rest == "internal/cli/server" { // Each has rules of its own.
		return strings.TrimPrefix(rest, "internal/"), true
	}
	top, _, _ := strings.Cut(strings.TrimPrefix(rest, "internal/"), "/")
	return top, ours
}

// importsFrom returns the direct imports of the packages that a pattern matches, and of all that they depend on.
func importsFrom(t *testing.T, pattern string) map[string][]string {
	list := exec.Command("go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, pattern)
	list.Dir = testenv.Root()
	output, err := list.Output()
	require.NoError(t, err, pattern)
	imports := map[string][]string{}
	for line := range strings.Lines(string(output)) {
		paths := strings.Fields(line)
		imports[paths[0]] = paths[1:]
	}
	return imports
}

// under reports whether an import path is one of the roots, or lies below one.
func under(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") })
}

func TestImportsPointOneWay(t *testing.T) {
	for importer, imports := range importsFrom(t, "./...") {
		from, inModule := topOf(importer)
		if !inModule || from == "testenv" || from == "tools" || from == "system" {
			continue
		}
		allowed, listed := mayImport[from]
		assert.True(t, listed, "%s has no place in the layout", importer)
		for _, path := range imports {
			to, ours := topOf(path)
			if ours && to != from && (to != "problem" || from == "api") && !slices.Contains(strings.Fields(allowed), to) {
				t.Errorf("%s may not import %s", importer, path)
			}
		}
	}
}

func TestTheClientCommandsImportNoneOfTheServer(t *testing.T) {
	server := []string{
		module + "internal/app", module + "internal/engine", module + "internal/store", module + "internal/httpapi",
		"github.com/riverqueue", "github.com/jackc/pgx", "github.com/danielgtaylor/huma",
	}
	imports := importsFrom(t, "./internal/cli")
	require.Contains(t, imports, module+"internal/kinds/yarn", "imports of imports are listed")
	for importer, paths := range imports {
		for _, path := range paths {
			leadsIntoServer := under(path, server...) && !under(importer, server...)
			assert.False(t, leadsIntoServer, "%s imports %s", importer, path)
		}
	}
}

func TestTheModelsDoNoIOAndImportNoClient(t *testing.T) {
	models := []string{"problem", "resource", "change", "kinds/yarn/capacity", "kinds/yarn/internal/lists"}
	// The standard library's ways out of the process. Any library that is not listed counts as one too.
	waysOut := []string{"os", "syscall", "net", "database", "log"}
	harmless := []string{
		"net/url", "net/netip", "github.com/google/uuid", "github.com/shopspring/decimal", "github.com/agnivade/levenshtein", "github.com/robfig/cron/v3",
	}
	for _, model := range models {
		harmless = append(harmless, module+"internal/"+model)
	}
	for _, model := range models {
		for _, path := range importsFrom(t, "./internal/"+model)[module+"internal/"+model] {
			host, _, _ := strings.Cut(path, "/")
			isStandard := !strings.Contains(host, ".")
			allowed := slices.Contains(harmless, path) || isStandard && !under(path, waysOut...)
			assert.True(t, allowed, "%s may not import %s", model, path)
		}
	}
}

// Go reruns the tests of every package that links an edited one, so this list is what make quick costs after an edit to a YARN rule.
// A test of anything else asks apptest.Start for gadgets or the Alibaba kinds, or goes in package product.
func TestOnlyTestsOfYARNOrOfTheWholeProductLinkTheYARNRules(t *testing.T) {
	mayLink := []string{
		"agent", "cli", "formats", "httpapi/bmrapi", "httpapi/filesapi", "httpapi/yarnapi", "kinds", "product", "system",
	}
	list := exec.Command("go", "list", "-test", "-f", `{{.ImportPath}}:{{join .Deps ":"}}`, "./...")
	list.Dir = testenv.Root()
	output, err := list.Output()
	require.NoError(t, err)
	var linking []string
	for line := range strings.Lines(string(output)) {
		paths := strings.Split(strings.TrimSpace(line), ":")
		tested, isTest := strings.CutSuffix(strings.TrimPrefix(paths[0], module+"internal/"), ".test")
		if isTest && !under(tested, "kinds/yarn") && slices.Contains(paths, module+"internal/kinds/yarn/capacity") {
			linking = append(linking, tested)
		}
	}
	assert.ElementsMatch(t, mayLink, linking)
}

func TestOnePackageImportsAlibabasSDK(t *testing.T) {
	var importers []string
	for importer, paths := range importsFrom(t, "./...") {
		usesSDK := slices.ContainsFunc(paths, func(path string) bool { return under(path, "github.com/aliyun/alibaba-cloud-sdk-go") })
		if usesSDK && strings.HasPrefix(importer, module) {
			importers = append(importers, importer)
		}
	}
	assert.Equal(t, []string{module + "internal/providers/alibaba"}, importers)
}

func TestEveryMessageIsTranslated(t *testing.T) {
	isHan := func(r rune) bool { return unicode.Is(unicode.Han, r) }
	require.Greater(t, len(problem.Catalog()), 100)
	for _, message := range problem.Catalog() {
		// All the words of fieldWrongFormat come from its pattern's sentence, so the message is judged as it is shown.
		shown := message.With("rule", "^/").In(problem.Chinese).Message
		assert.True(t, strings.ContainsFunc(shown, isHan), "%s has no Chinese", message.Code())
		assert.False(t, strings.ContainsFunc(message.Template(problem.English), isHan), "%s has Chinese in its English", message.Code())
	}
}
