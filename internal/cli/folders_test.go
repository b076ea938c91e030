package cli_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
)

func TestAFolderStandsForItsJSONManifestsAndLinkedFoldersToo(t *testing.T) {
	_, u := withLamp(t, &gadgets.Kind{})
	dir, elsewhere := t.TempDir(), t.TempDir()
	gadget(t, dir, "fan", JSON{"speed": 1})
	gadget(t, elsewhere, "linked", JSON{"speed": 1})
	file := write(t, dir, "bell.JSON", "\ufeff"+manifest(t, "gadgets", "bell", "shop", JSON{"dials": JSON{"ring": 1}}))
	write(t, dir, "package.json", `{"private": true}`)
	write(t, dir, "tsconfig.json", "{ // no: manifest\n\"strict\": true")
	for link, target := range map[string]string{"shared": elsewhere, "twice": elsewhere, "loop": dir} {
		require.NoError(t, os.Symlink(target, filepath.Join(dir, link)))
	}
	names := func() (found []string) {
		for _, r := range decoded[struct{ Items []api.Resource }](t, u.run(0, "get gadgets -o json")).Items {
			found = append(found, r.Name)
		}
		return found
	}

	planned := u.run(0, "plan -f", dir, "--out", filepath.Join(dir, "plan.json")).out
	require.Contains(t, planned, "gadgets/bell")
	require.Contains(t, planned, "gadgets/linked")
	u.run(0, "apply -f", dir, "-f", file)
	u.run(0, "apply --prune -f", dir)
	require.ElementsMatch(t, []string{"bell", "fan", "lamp", "linked"}, names())

	require.NoError(t, os.RemoveAll(elsewhere))
	require.Contains(t, u.run(1, "apply --prune -f", dir).err, "shared is a link that leads nowhere")
	for _, name := range []string{"shared", "twice", "bell.JSON"} {
		require.NoError(t, os.Remove(filepath.Join(dir, name)))
	}
	for _, broken := range []string{`{"kind": "gadgets", "name": "bell"`, `[{"kind": "gadgets", "name": "bell", "spec": {}}]`} {
		write(t, dir, "broken.json", broken)
		require.Contains(t, u.run(1, "apply --prune -f", dir).err, "broken.json")
	}
	require.NoError(t, os.Remove(filepath.Join(dir, "broken.json")))
	u.run(0, "apply --prune -f", dir)
	require.ElementsMatch(t, []string{"fan", "lamp"}, names())
}
