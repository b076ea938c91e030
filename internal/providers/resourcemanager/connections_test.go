package resourcemanager_test

import (
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	rm "github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
)

func TestAWriteNeverRidesOnAConnectionThatMayBeClosing(t *testing.T) {
	t.Parallel()
	sim := yarnsim.New(yarnsim.Config{})
	var used sync.Map
	client := connect(t, rm.Settings{User: "yarn", URLs: []string{serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, again := used.LoadOrStore(r.RemoteAddr, nil); again {
			panic(http.ErrAbortHandler)
		}
		sim.ServeHTTP(w, r)
	}))}})
	require.Empty(t, must(client.Labels(t.Context())))
	require.NoError(t, client.AddLabels(t.Context(), []rm.Label{{Name: "gpu"}}))
	require.Len(t, must(client.Labels(t.Context())), 1)
}
