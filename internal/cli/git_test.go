package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/demo"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/examples"
	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
)

// shop returns a tenant with a connection to gadgets, and none of them.
func shop(t *testing.T) (*apptest.Server, *gadgets.Kind, user) {
	t.Parallel()
	provider := &gadgets.Kind{}
	server := packageServer.NewTenant(t)
	server.Connect("shop", "gadget", accounts.Open(provider))
	return server, provider, as(t, server.Client)
}

func gadget(t *testing.T, dir, name string, dials JSON) string {
	return write(t, dir, name+".yaml", manifest(t, "gadgets", name, "shop", JSON{"dials": dials}))
}

func nameOf(c *apptest.Client) string { return apptest.As[api.Me](c.Do("GET", "/me", nil)).Name }

// checkout makes a repository with a remote, and returns a folder in it.
func checkout(t *testing.T, remote string) string {
	root := t.TempDir()
	for _, args := range [][]string{{"init", "-q"}, {"remote", "add", "origin", remote}} {
		output, err := exec.Command("git", append([]string{"-C", root}, args...)...).CombinedOutput()
		require.NoError(t, err, string(output))
	}
	require.NoError(t, os.Mkdir(filepath.Join(root, "deck"), 0o700))
	return filepath.Join(root, "deck")
}

func TestApplyDoesNotUndoAColleaguesChangeUnasked(t *testing.T) {
	server, provider, u := shop(t)
	dir, colleague := t.TempDir(), server.WithRole("editor")
	gadget(t, dir, "fan", JSON{"speed": 1})
	gadget(t, dir, "lamp", JSON{"glow": 1, "hue": 1})
	u.run(0, "apply --deploy -f", dir)
	colleague.Save(lamp, "", JSON{"dials": JSON{"glow": 5, "hue": 1}})
	server.Save(lamp, "", JSON{"dials": JSON{"glow": 5, "hue": 2}})
	gadget(t, dir, "fan", JSON{"speed": 2})

	for _, command := range []string{"apply --deploy -f", "apply --dry-run -f"} {
		refused := u.run(1, command, dir).err
		require.Contains(t, refused, "lamp.yaml:1: gadgets/lamp: "+nameOf(colleague)+" changed dials[glow] from 1 to 5 at ")
		require.Contains(t, refused, nameOf(server.Client)+" changed dials[hue] from 1 to 2 at ")
	}
	require.Contains(t, u.run(1, "plan -f", dir).out, nameOf(colleague)+" changed dials[glow]")
	u.run(3, "plan --overwrite --exit-code -f", dir)
	require.Equal(t, 1, server.Get("gadgets/fan").Revision, "the file before it is not saved either")

	gadget(t, dir, "lamp", JSON{"glow": 5, "hue": 1})
	require.NotContains(t, u.run(1, "apply -f", dir).err, "dials[glow]", "the file has taken that one up")
	require.Contains(t, u.run(0, "apply --overwrite --deploy -f", dir).out, "changed dials[hue]")
	require.Equal(t, map[string]int{"glow": 5, "hue": 1}, provider.Dials("lamp"))
	require.Contains(t, string(server.Do("GET", "audit?action=manifests.apply", nil).OK().Body), `"overwritten":["gadgets/lamp"]`)

	gadget(t, dir, "lamp", JSON{"glow": 6, "hue": 1})
	u.run(0, "apply -f", dir)
	gadget(t, dir, "lamp", JSON{"glow": 5, "hue": 1})
	for _, format := range []string{"text", "markdown"} {
		require.Contains(t, u.run(3, "plan --exit-code -f", dir, "-o", format).out, "The draft would change:\n  ~ dials[glow]: 6 -> 5")
	}

	operator := server.WithRole("operator")
	operator.Do("DELETE", lamp+"?mode=forget", nil).OK()
	require.Contains(t, u.run(1, "apply -f", dir).err, nameOf(operator)+" removed gadgets/lamp")
	as(t, operator).run(0, "apply -f", dir)
}

func TestPruneForgetsOnlyWhatTheseFilesOnceHad(t *testing.T) {
	server, provider, u := shop(t)
	ours := checkout(t, "https://ci:hunter2@git.example.com/Acme/platform.git")
	beside := filepath.Join(filepath.Dir(ours), "deck2")
	require.NoError(t, os.Mkdir(beside, 0o700))
	theirs := checkout(t, "https://git.example.com/acme/other.git")
	for dir, names := range map[string][]string{ours: {"kept", "dropped", "moved", "remade"}, beside: {"beside"}, theirs: {"theirs"}} {
		for _, name := range names {
			gadget(t, dir, name, JSON{"a": 1})
		}
		u.run(0, "apply --deploy -f", dir)
	}
	server.Save("gadgets/by-hand", "shop", JSON{"dials": JSON{"a": 1}})
	server.Do("DELETE", "gadgets/remade?mode=forget", nil).OK()
	server.Save("gadgets/remade", "shop", JSON{"dials": JSON{"a": 1}})
	gadget(t, beside, "moved", JSON{"a": 1})
	u.run(0, "apply -f", beside)
	origin := server.Get("gadgets/kept").Manifest
	require.Equal(t, []string{"git.example.com/acme/platform", "deck/kept.yaml"}, []string{origin.Repository, origin.File})
	require.Nil(t, server.Get("gadgets/remade").Manifest)

	clone := checkout(t, "git@git.example.com:acme/platform")
	gadget(t, clone, "kept", JSON{"a": 1})
	names := func() (all []string) {
		for _, r := range decoded[struct{ Items []api.Resource }](t, u.run(0, "get gadgets -o json")).Items {
			all = append(all, r.Name)
		}
		return all
	}
	u.run(0, "apply -f", clone)
	require.Contains(t, as(t, server.WithRole("viewer")).run(3, "plan --prune --exit-code -f", clone).out, "gadgets/dropped: would be pruned")
	require.Contains(t, as(t, server.WithRole("editor")).run(1, "apply --prune -f", clone).err, "needs the role operator")
	require.Contains(t, names(), "dropped")
	u.run(0, "apply --prune -f", clone)
	require.Equal(t, []string{"beside", "by-hand", "kept", "moved", "remade", "theirs"}, names())
	require.Equal(t, map[string]int{"a": 1}, provider.Dials("dropped"))

	gadget(t, theirs, "kept", JSON{"a": 1})
	u.run(0, "apply -f", theirs)
	gadget(t, theirs, "kept", JSON{"a": 2})
	require.Contains(t, u.run(1, "apply -f", theirs).err, "applied this from git.example.com/acme/platform/deck/kept.yaml")

	require.NoError(t, os.Remove(filepath.Join(clone, "kept.yaml")))
	u.run(1, "apply -f", clone)
	u.run(2, "apply --prune -f -")
	server.Save("gadgets/kept", "", JSON{"dials": JSON{"a": 7}})
	require.Contains(t, u.run(1, "apply --prune -f", clone).err, "changed dials[a] from 1 to 7")
	u.run(0, "apply --prune --overwrite -f", clone)
	require.NotContains(t, names(), "kept")
}

func TestAPlanSaysWhatOnlyAnAdminCanPruneAndAnOperatorsApplyChangesNothing(t *testing.T) {
	server, provider, admin := shop(t)
	dir := t.TempDir()
	for _, name := range []string{"fan", "lamp", "radio"} {
		gadget(t, dir, name, JSON{"a": 1})
	}
	admin.run(0, "apply --deploy -f", dir)
	server.Do("PUT", "policy", JSON{"approvalFor": []JSON{{"resources": []string{lamp}, "all": true}}}).OK()
	operator := as(t, server.WithRole("operator"))
	const warning = "Only an admin can prune this"

	gadget(t, dir, "fan", JSON{"a": 2})
	require.NoError(t, os.Remove(filepath.Join(dir, "radio.yaml")))
	require.NotContains(t, operator.run(0, "plan --prune -f", dir).out, warning)

	require.NoError(t, os.Remove(filepath.Join(dir, "lamp.yaml")))
	for _, command := range []string{"plan --prune -f", "plan --prune -o markdown -f", "apply --prune --dry-run -f"} {
		out := operator.run(0, command, dir).out
		require.Contains(t, out, warning, command)
		require.Contains(t, out, "gadgets/lamp could need less approval", command)
	}
	require.Contains(t, as(t, server.WithRole("viewer")).run(0, "plan --prune -f", dir).out, warning)
	require.NotContains(t, admin.run(0, "plan --prune -f", dir).out, warning)

	require.Contains(t, operator.run(1, "apply --prune --deploy -f", dir).err, "only an admin can forget it")
	require.Equal(t, 1, server.Get("gadgets/fan").Revision)
	require.Equal(t, map[string]int{"a": 1}, provider.Dials("fan"))
	server.Do("GET", "gadgets/radio", nil).OK()
	admin.run(0, "apply --prune -f", dir)
	require.Equal(t, 404, server.Do("GET", lamp, nil).Status)
}

func TestPruningAFolderSparesAJSONManifestThatIsStillInIt(t *testing.T) {
	server, _, u := shop(t)
	dir := t.TempDir()
	gadget(t, dir, "fan", JSON{"speed": 1})
	write(t, dir, "package.json", `{"private": true}`)
	file := write(t, dir, "lamp.json", `{"kind": "gadgets", "name": "lamp", "connection": "shop", "spec": {"dials": {"glow": 1}}}`)
	u.run(0, "apply -f", file)

	u.run(0, "apply --prune -f", dir)
	server.Do("GET", lamp, nil).OK()
	u.run(0, "apply --prune -f", dir, "-f", file)
	server.Do("GET", lamp, nil).OK()

	write(t, dir, "lamp.json", "")
	require.Contains(t, u.run(1, "apply --prune -f", dir).err, file+" no longer holds a manifest")

	require.NoError(t, os.Remove(file))
	u.run(0, "apply --prune -f", dir)
	require.Equal(t, 404, server.Do("GET", lamp, nil).Status)
}

func TestAViewersPlanOfNewResourcesIsWhatTheMergeDeploys(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, demo.InstallWithoutHistory)
	u, viewer, dir := as(t, server.Client), as(t, server.WithRole("viewer")), t.TempDir()
	cluster, scaling := examples.FullCluster(), examples.TranslatableAutoscale()
	cluster["ClusterCredentials"], scaling["ClusterId"] = JSON{}, "ehpc-clusters/new"
	write(t, dir, "a.yaml", manifest(t, "autoscale-configs", "new", "sandbox-alibaba", scaling))
	write(t, dir, "b.yaml", manifest(t, "ehpc-clusters", "new", "sandbox-alibaba", cluster))
	secret := "--secret-file=ehpc-clusters/new:ClusterCredentials.Password=" + write(t, t.TempDir(), "password", examples.Password)
	saved := filepath.Join(t.TempDir(), "plan.json")

	viewer.run(0, "apply --dry-run -f", dir, secret)
	viewer.run(1, "apply -f", dir, secret)
	page := viewer.run(0, "plan -o markdown -f", dir, secret, "--out", saved).out
	file, err := os.ReadFile(saved)
	require.NoError(t, err)
	require.NotContains(t, page+string(file), examples.Password)
	for _, part := range []string{"### `ehpc-clusters/new`", "Steps:", "Cost: ", "Needs no approval.", "Provisional: "} {
		require.Contains(t, page, part)
	}
	u.run(1, "get ehpc-clusters/new")

	reviewed := cluster["ClusterDescription"]
	cluster["ClusterDescription"] = "unreviewed"
	write(t, dir, "b.yaml", manifest(t, "ehpc-clusters", "new", "sandbox-alibaba", cluster))
	require.Equal(t, "planStale", decoded[outcome](t, u.run(1, "apply --deploy -o json -f", dir, secret, "--plan", saved)).Problems[0].Code)
	cluster["ClusterDescription"] = reviewed
	write(t, dir, "b.yaml", manifest(t, "ehpc-clusters", "new", "sandbox-alibaba", cluster))
	u.run(0, "apply --deploy -f", dir, secret, "--plan", saved)
	viewer.run(0, "plan --exit-code -f", dir, secret)
	u.run(0, "apply --deploy -f", dir, secret, "--plan", saved)
}

func TestAViewersPlanOfASecretSchedulerKeyIsAccepted(t *testing.T) {
	t.Parallel()
	server, _, u := withCluster(t)
	viewer, dir, saved := as(t, server.WithRole("viewer")), t.TempDir(), filepath.Join(t.TempDir(), "plan.json")
	spec := server.Get(cluster).Spec
	plan := func(password string) string {
		spec["properties"] = JSON{"yarn.scheduler.capacity.plugin.password": password}
		write(t, dir, "a.yaml", manifest(t, "yarn-clusters", "small", "rm", spec))
		return viewer.run(0, "plan -o json -f", dir, "--out", saved).out
	}
	require.NotContains(t, plan("right one"), "right one")
	require.Len(t, decoded[outcome](t, u.run(0, "apply --deploy -o json -f", dir, "--plan", saved)).Deployments, 1)
	require.Equal(t, plan("wrong one"), plan("right one"))
}

func TestPeoplesTextStaysTextInMarkdown(t *testing.T) {
	server, _, u := shop(t)
	server.Do("PUT", "policy", JSON{"approval": JSON{"all": true}}).OK()
	dir := t.TempDir()
	dials := JSON{"x\n```\n/merge @everyone <img src=x> [a](b) ````": 1}
	for i := range 2000 {
		dials[fmt.Sprint("z", i)] = 1
	}
	gadget(t, dir, "lamp", dials)
	page := u.run(0, "plan -o markdown -f", dir).out
	require.Contains(t, page, "@everyone")
	require.Less(t, len(page), 65536, "it fits in a comment")

	// CommonMark ends a fenced block at a line with at least as many backticks as began it, and nothing else.
	var outside []string
	fence := ""
	for line := range strings.Lines(page) {
		line = strings.TrimSpace(line)
		backticks := line[:len(line)-len(strings.TrimLeft(line, "`"))]
		switch {
		case fence == "" && len(backticks) >= 3:
			fence = backticks
		case fence != "" && line == backticks && len(backticks) >= len(fence):
			fence = ""
		case fence == "":
			outside = append(outside, line)
		}
	}
	require.Empty(t, fence)
	require.NotRegexp(t, `merge|@|<|\]\(`, strings.Join(outside, "\n"))
	require.Contains(t, outside, "Changes: 2001. Steps: 2001. **Needs approval.**")

	write(t, dir, "lamp.yaml", "kind: gadgets\nname: lamp\nspec: {dails: {}}")
	require.Contains(t, u.run(1, "plan -o markdown -f", dir).out, "Did you mean dials?")
}
