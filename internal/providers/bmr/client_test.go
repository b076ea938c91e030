package bmr_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/bmr"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/bmrsim"
)

// spoiled is the sample account, but for one call.
func spoiled(t *testing.T, pathEnd string, status int, body string) bmr.Client {
	return inFront(t, func(w http.ResponseWriter, r *http.Request) bool {
		if !strings.HasSuffix(r.URL.Path, pathEnd) {
			return false
		}
		w.Header().Set("X-Bce-Request-Id", "request-1")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
		return true
	})
}

// inFront serves the sample account, except for the calls that answer takes.
func inFront(t *testing.T, answer func(http.ResponseWriter, *http.Request) bool) bmr.Client {
	sim := bmrsim.New(bmrsim.Samples()...)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !answer(w, r) {
			sim.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return bmr.Client{
		Account: bmr.Account{Endpoint: server.URL, AccessKeyID: bmrsim.AccessKeyID, SecretAccessKey: bmrsim.SecretAccessKey},
		HTTP:    egress.Client(egress.Policy{Loopback: true}.Transport()),
	}
}

func TestAnUnreadableListIsNeverAnEmptyOne(t *testing.T) {
	for _, body := range []string{"", "{}", "null", "<html>Sign in</html>", `{"instances": "none"}`, `{"instances": [{"id"`} {
		_, err := spoiled(t, "/instance", http.StatusOK, body).Cluster(t.Context(), bmrsim.WarehouseID)
		assert.True(t, problem.Is(err, problem.Unavailable), "%q gave %v", body, err)
	}
	_, err := spoiled(t, "/cluster", http.StatusOK, `{"clusters": [], "isTruncated": true}`).Clusters(t.Context())
	assert.True(t, problem.Is(err, problem.Unavailable), "pages without end")
}

func TestAListThatWouldFillTheMemoryIsRefused(t *testing.T) {
	page := `{"isTruncated": true, "clusters": [` + strings.Repeat("{},", 20_000) + `{}]}`
	_, err := spoiled(t, "/cluster", http.StatusOK, page).Clusters(t.Context())
	assert.ErrorContains(t, err, "more than 64 MiB")
}

func TestErrorsCarryBMRsCodeAndRequestID(t *testing.T) {
	for status, class := range map[int]problem.Class{403: problem.Rejected, 404: problem.Rejected, 429: problem.Unavailable, 503: problem.Unavailable} {
		_, err := spoiled(t, "/cluster", status, `{"code": "Code", "message": "Words."}`).Clusters(t.Context())
		require.ErrorContains(t, err, "Words")
		shown := problem.Of(err)
		assert.Equal(t, []any{class, "Code", "request-1"}, []any{shown.Class, shown.Problems[0].ProviderCode, shown.Problems[0].ProviderRequestID})
	}
}

func TestAReadOutlastsPassingFaults(t *testing.T) {
	var calls atomic.Int32
	clusters, err := inFront(t, func(w http.ResponseWriter, _ *http.Request) bool {
		switch calls.Add(1) {
		case 1:
			panic(http.ErrAbortHandler)
		case 2:
			w.WriteHeader(http.StatusTooManyRequests)
		case 4: // the second page
			w.WriteHeader(http.StatusBadGateway)
		default:
			return false
		}
		return true
	}).Clusters(t.Context())
	require.NoError(t, err)
	assert.Len(t, clusters, len(bmrsim.Samples()))

	calls.Store(0)
	_, err = inFront(t, func(w http.ResponseWriter, _ *http.Request) bool {
		calls.Add(1)
		w.WriteHeader(http.StatusForbidden)
		return true
	}).Clusters(t.Context())
	assert.Equal(t, []any{true, int32(1)}, []any{problem.Is(err, problem.Rejected), calls.Load()}, "a refusal is not asked again")
}

func TestTheUndocumentedHostsCallIsOptional(t *testing.T) {
	cluster, err := spoiled(t, "/hosts", http.StatusNotFound, "").Cluster(t.Context(), bmrsim.WarehouseID)
	require.NoError(t, err)
	assert.Equal(t, []string{"core-1.novalocal", "core-1", "192.0.2.4"}, cluster.Groups[1].Instances[0].Names())
	cluster.SafeModeEnabled = true
	assert.Equal(t, "http://master-1.novalocal:8088", cluster.ResourceManagerURLs()[0], "Kerberos needs a name")
}

func TestAnEndpointIsOnlyAHost(t *testing.T) {
	assert.Equal(t, "https://bmr.bj.baidubce.com", bmr.Account{Region: "bj"}.URL())
	assert.Empty(t, bmr.Account{Endpoint: "http://bmr.example:8443/"}.Check())
	for _, endpoint := range []string{"bmr.example", "http://bmr.example/v1", "http://bmr.example?a", "http://user:word@bmr.example"} {
		assert.NotEmpty(t, bmr.Account{Endpoint: endpoint}.Check(), endpoint)
	}
}
