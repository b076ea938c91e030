package product_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/httpapi/filesapi"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
)

func TestAnImportThroughASecondConnectionToAManagedClusterOffersItsResource(t *testing.T) {
	t.Parallel()
	g := startGuarded(t, packageServer.NewTenant(t), "")
	g.Connect("again", "yarn", JSON{"urls": []string{g.url}, "user": "hadoop"})
	request := JSON{"content": twoQueueXML + "</configuration>", "name": "second", "connection": "again"}

	preview := apptest.As[filesapi.ImportResult](g.Do("POST", "import?dryRun=true", request))
	require.False(t, preview.Importable)
	require.Equal(t, g.Get(cluster).Name, preview.Resources[0].ManagedAs)
	g.Do("POST", "import", request).Refused(http.StatusConflict, "alreadyManaged")
	draft := JSON{"connection": "again", "spec": JSON{}}
	g.Do("PUT", "yarn-clusters/second?fromFile=true", draft).Refused(http.StatusConflict, "alreadyManaged")
	g.Do("PUT", "yarn-clusters/by-hand", draft).OK()
	require.Contains(t, g.Do("POST", "yarn-clusters/by-hand/plan", nil).Refused(http.StatusConflict, "useHolder").Message, cluster)

	other := httptest.NewServer(yarnsim.New(yarnsim.Config{}))
	t.Cleanup(other.Close)
	g.Connect("other", "yarn", JSON{"urls": []string{other.URL}, "user": "yarn"})
	request["connection"] = "other"
	g.Do("POST", "import", request).OK()

	other.Close()
	request["name"] = "unreachable"
	g.Do("POST", "import", request).OK()
}
