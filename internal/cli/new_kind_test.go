package cli_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/product"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
)

// Nothing outside its own package names gadgets: the server and the command line are only given its Register.
func TestAKindNeedsOnlyItsPackageAndItsRegistration(t *testing.T) {
	t.Parallel()
	provider := new(gadgets.Kind)
	server := apptest.Start(t, product.Install, provider.Install)
	server.Connect("shop", "gadget", JSON{"account": "a"})
	u, dir := as(t, server.Client), t.TempDir()

	catalog := apptest.As[struct{ Kinds []api.Kind }](server.Do("GET", "/kinds", nil))
	published := catalog.Kinds[len(catalog.Kinds)-1]
	published.Schema = nil
	require.Equal(t, api.Kind{
		Name: "gadgets", ConnectionTypes: []string{"gadget"}, Scopes: []string{"all"}, Actions: []string{}, Destroyable: true,
		Schedulable: true, SchedulablePaths: []string{"dials[*]"}, ExportFormats: []string{"manifest", "ros"}, ROSType: "TEST::Gadget", Priced: true,
	}, published)

	const fan = "kind: gadgets\nname: fan\nconnection: shop\nspec:\n  dials:\n    speed: 3\n"
	manifest := write(t, dir, "fan.yaml", fan)
	offline := user{t: t}
	offline.run(0, "validate", manifest)
	require.Contains(t, offline.run(1, "validate", write(t, dir, "bad.yaml", "{kind: gadgets, name: fan, spec: {dials: {speed: -1}}}")).out, "speed is below zero")

	u.run(0, "apply -f", manifest)
	u.run(0, "deploy gadgets/fan --yes")
	require.Equal(t, map[string]int{"speed": 3}, provider.Dials("fan"))
	require.YAMLEq(t, fan, u.run(0, "export gadgets/fan").out)

	template := u.run(0, "export gadgets/fan --format ros").out
	require.Contains(t, template, "TEST::Gadget")
	u.run(0, "import --connection shop --name copy", write(t, dir, "fan.ros.yaml", template))
	require.Equal(t, server.Get("gadgets/fan").Spec, server.Get("gadgets/copy").Spec)
}
