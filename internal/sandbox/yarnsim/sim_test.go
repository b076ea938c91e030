package yarnsim_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
	rm "github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
)

// What the simulator shares with Hadoop is tested in the client's conformance suite.

func connect(t *testing.T, sim *yarnsim.Sim) *rm.Client {
	server := httptest.NewServer(http.StripPrefix("/clusters/7", sim))
	t.Cleanup(server.Close)
	client, err := rm.NewPool(egress.Policy{Loopback: true}).Client("", rm.Settings{URLs: []string{server.URL + "/clusters/7"}})
	require.NoError(t, err)
	return client
}

func TestAStreamsJobsWaitForTheLimitsAndAreReplacedAsTheyEnd(t *testing.T) {
	sim := yarnsim.New(yarnsim.Config{
		Nodes:   yarnsim.Nodes("core", 1, 8, 32),
		Queues:  map[string]string{"root.queues": "default", "root.default.capacity": "100", "root.default.max-parallel-apps": "2"},
		Streams: []yarnsim.Stream{{Queue: "root.default", User: "ana", Name: "load", Jobs: 3, Containers: 1, Cores: 1, MemoryMB: 1024}},
	})
	client := connect(t, sim)
	jobs := func() (apps []rm.App, containers []int) {
		apps, err := client.Apps(t.Context(), false)
		require.NoError(t, err)
		for _, app := range apps {
			containers = append(containers, app.Containers)
		}
		return apps, containers
	}
	first, containers := jobs()
	assert.Equal(t, []int{2, 2, 0}, containers)
	assert.Equal(t, "simulated load", first[0].Name)

	require.NoError(t, client.KillApp(t.Context(), first[0].ID, ""))
	second, containers := jobs()
	assert.Equal(t, []int{2, 2, 0}, containers)
	assert.Equal(t, first[2].ID, second[1].ID, "the one that waited runs, and a new one waits")

	require.NoError(t, sim.EditQueues(map[string]string{"root.default.max-parallel-apps": "3"}, nil))
	_, containers = jobs()
	assert.Equal(t, []int{2, 2, 2}, containers)
}

func TestASavedClusterOutlastsARestartAndDrains(t *testing.T) {
	file, sample := filepath.Join(t.TempDir(), "cluster.json"), yarnsim.Analytics()
	sim, err := yarnsim.Open(file, sample)
	require.NoError(t, err)
	client := connect(t, sim)
	require.NoError(t, client.AddLabels(t.Context(), []rm.Label{{Name: "gpu"}}))
	require.NoError(t, client.UpdateScheduler(t.Context(), rm.Params{"yarn.scheduler.capacity.root.default.state": new("STOPPED")}))

	sample.DrainPace = time.Millisecond
	sim, err = yarnsim.Open(file, sample)
	require.NoError(t, err)
	client = connect(t, sim)
	labels, err := client.Labels(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []rm.Label{{Name: "gpu"}, {Name: "highmem", Exclusive: true}}, labels)
	testenv.Await(t, func() bool {
		scheduler, err := client.Scheduler(t.Context())
		return err == nil && scheduler.Queues[1].State == "STOPPED" && scheduler.Queues[2].Apps > 0
	}, time.Minute, 10*time.Millisecond)
}
