package filesapi_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/demo"
	"github.com/clusterdeck/clusterdeck/internal/product"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
	"github.com/clusterdeck/clusterdeck/internal/testenv/lamptest"
)

func TestAnImportNeverReachesAResourceOfAnotherConnection(t *testing.T) {
	server := lamptest.Deployed(t, &gadgets.Kind{}, lamptest.Dials{"a": 1}, product.Install)
	server.Connect("test", "gadget", JSON{"account": "b"})
	const manifest = "kind: gadgets\nname: lamp\nspec: {dials: {a: 2}}\n"
	for _, c := range []struct {
		inFile, chosen string
		status         int
		code           string
	}{
		{"", "test", 409, "connectionDiffers"},
		{"", "absent", 422, "unknownConnection"},
		{"connection: test", "", 409, "connectionDiffers"},
		{"connection: shop", "test", 422, "connectionOverruled"},
		{"connection: shop", "absent", 422, "connectionOverruled"},
	} {
		request := JSON{"content": manifest + c.inFile, "connection": c.chosen}
		require.False(t, importFile(server.Client, "?dryRun=true", request).Importable, c)
		server.Do("POST", "import", request).Refused(c.status, c.code)
	}
	require.Equal(t, 1, server.Get(lamptest.Lamp).Revision)
	require.Equal(t, "update", importFile(server.Client, "", JSON{"content": manifest, "connection": "shop"}).Resources[0].Effect)
}

func TestAnImportOntoAManagedClusterOffersItsResource(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, demo.InstallWithoutHistory)
	file := server.Do("GET", "yarn-clusters/analytics/export?format=capacity-scheduler", nil).OK().Body
	request := JSON{"content": string(file), "fileName": "capacity-scheduler.xml", "connection": "sandbox-yarn"}

	preview := importFile(server.Client, "?dryRun=true", request)
	require.False(t, preview.Importable)
	require.Equal(t, "analytics", preview.Resources[0].ManagedAs)
	require.Contains(t, server.Do("POST", "import", request).Refused(409, "alreadyManaged").Message, "yarn-clusters/analytics")

	request["name"] = "analytics"
	require.True(t, importFile(server.Client, "", request).Imported)
}

func TestAnImportReplacesOnlyTheDraftsThatItsPreviewShowed(t *testing.T) {
	server := lamptest.Start(t, &gadgets.Kind{}, product.Install)
	request := JSON{"content": "kind: gadgets\nname: lamp\nconnection: shop\nspec: {dials: {a: 9}}\n"}
	preview := func() {
		delete(request, "replaces")
		request["replaces"] = JSON{lamptest.Lamp: importFile(server.Client, "?dryRun=true", request).Resources[0].Replaces}
	}
	for _, meanwhile := range []lamptest.Dials{{"made": 1}, {"edited": 2}} {
		preview()
		lamptest.Save(server.Client, meanwhile)
		server.Do("POST", "import", request).Refused(412, "staleRevision")
	}
	preview()
	require.True(t, importFile(server.Client, "", request).Imported)
}
