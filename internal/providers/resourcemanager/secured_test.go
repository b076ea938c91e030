package resourcemanager_test

import (
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	rm "github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
)

// The gateway here is a stand-in with Knox's paths and sign-in, not Knox itself.
func TestKnoxBehindAPrivateCA(t *testing.T) {
	t.Parallel()
	const topology = "/gateway/default/resourcemanager"
	sim := yarnsim.New(yarnsim.Config{})
	gateway := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		rest, routed := strings.CutPrefix(r.URL.Path, topology+"/v1/")
		if user, password, _ := r.BasicAuth(); user != "ops" || password != "p@ss: word" || r.URL.Query().Has("user.name") {
			w.WriteHeader(http.StatusUnauthorized)
		} else if r.URL.Path = "/ws/v1/" + rest; routed {
			sim.ServeHTTP(w, r)
		} else {
			http.NotFound(w, r)
		}
	}))
	gateway.Config.ErrorLog = log.New(io.Discard, "", 0)
	gateway.StartTLS()
	defer gateway.Close()

	through := rm.Settings{URLs: []string{gateway.URL + topology}, User: "yarn", Knox: &rm.Knox{Username: "ops", Password: "p@ss: word"}}
	failed(t, errorOf(connect(t, through).Info(t.Context())), problem.Rejected, "rmUntrusted")
	through.CA = "not a certificate"
	assert.Equal(t, "rmBadCertificate", through.Check()[0].Code)

	through.CA = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: gateway.Certificate().Raw}))
	client := connect(t, through)
	require.NoError(t, client.AddLabels(t.Context(), []rm.Label{{Name: "gpu"}}))
	assert.False(t, must(client.Site(t.Context(), must(client.Info(t.Context())))).Known(), "Knox does not route /conf")

	through.Knox = &rm.Knox{Username: "ops", Password: "mistyped"}
	err := errorOf(connect(t, through).Info(t.Context()))
	failed(t, err, problem.Rejected, "rmDenied")
	assert.NotContains(t, err.Error(), "mistyped")
}

func TestAKnoxPasswordNeverCrossesTheNetworkInTheClear(t *testing.T) {
	const gateway = "://knox.invalid:8443/gateway/default/resourcemanager"
	settings := rm.Settings{URLs: []string{"https" + gateway, "http://127.0.0.1:8443"}, Knox: &rm.Knox{Username: "ops", Password: "hush"}}
	require.Empty(t, settings.Check())

	settings.URLs = append(settings.URLs, "HTTP"+gateway)
	found := settings.Check()
	require.Len(t, found, 1)
	assert.Equal(t, []string{"rmKnoxNeedsHTTPS", "urls[2]"}, []string{found[0].Code, found[0].Path})

	settings.Knox = nil
	assert.Empty(t, settings.Check())
}
