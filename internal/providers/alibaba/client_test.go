package alibaba_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/alibaba"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
)

const (
	keyID    = "key-id-4711"
	password = "Pass&word<1"
)

var withPassword = alibaba.NewCluster{ClusterName: "a", ClusterCredentials: alibaba.Login{Password: password}}

func clientOf(address string, transport http.RoundTripper) *alibaba.Client {
	account := alibaba.Account{Region: "cn-beijing", AccessKeyID: keyID, AccessKeySecret: "secret"}
	if address != "" {
		account.Endpoint, _ = url.Parse(address)
	}
	return alibaba.New(account, transport)
}

// serve returns a client of a server that answers with handler, and counts its requests.
func serve(t *testing.T, handler http.HandlerFunc) (*alibaba.Client, *atomic.Int32) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	return clientOf(server.URL, egress.Policy{Loopback: true}.Transport()), &requests
}

func answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func TestAFailedCreateSaysWhetherItMayHaveActed(t *testing.T) {
	for why, c := range map[string]struct {
		status   int
		body     string
		class    problem.Class
		noEffect bool
	}{
		"bad input is final":                     {400, `{"Code": "InvalidParams"}`, problem.Rejected, true},
		"a code may be a number":                 {400, `{"Code": 100400008}`, problem.Rejected, true},
		"200 can carry a failure":                {200, `{"Success": "false"}`, problem.Rejected, true},
		"a redirect is not followed":             {307, ``, problem.Rejected, true},
		"the wrong state passes":                 {403, `{"Code": "InvalidClusterStatus"}`, problem.Unavailable, true},
		"a server error may come after acting":   {503, `<html>`, problem.Unavailable, false},
		"so may one that E-HPC sends as 406":     {406, `{"Code": "EcsError"}`, problem.Unavailable, false},
		"or under another status":                {400, `{"Code": "DbError"}`, problem.Unavailable, false},
		"a success that is not JSON is unknown":  {200, `<html>`, problem.Unavailable, false},
		"a success without an ID is unknown too": {200, `{}`, problem.Unavailable, false},
	} {
		client, requests := serve(t, answer(c.status, c.body))
		_, err := client.CreateCluster(t.Context(), withPassword)
		require.True(t, problem.Is(err, c.class), why)
		require.Equal(t, c.noEffect, alibaba.HadNoEffect(err), why)
		require.EqualValues(t, 1, requests.Load(), why)
	}
}

func TestAnAnswerThatWouldFillTheMemoryIsRefused(t *testing.T) {
	client, _ := serve(t, answer(200, `{"Clusters": [`+strings.Repeat("{},", 300_000)+`{}]}`))
	_, err := client.Clusters(t.Context())
	require.ErrorContains(t, err, "more than 64 MiB")
}

func TestOnlyTheProductsOwn404MeansGone(t *testing.T) {
	for body, gone := range map[string]bool{
		`{"code": "100700008"}`: true, `{"Code": "InvalidApi.NotFound"}`: false, `{"Code": "InvalidAccessKeyId.NotFound"}`: false, `no such page`: false,
	} {
		client, _ := serve(t, answer(404, body))
		_, err := client.GetTensorboard(t.Context(), "tb-1")
		require.Equal(t, gone, alibaba.IsGone(err), body)
	}
}

func TestErrorsKeepTheCodeAndNoSecret(t *testing.T) {
	echo := func(code string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			require.NotContains(t, r.URL.RawQuery, "Password")
			message := "bad " + r.FormValue("ClusterCredentials") + password + url.QueryEscape(password)
			answer(400, fmt.Sprintf(`{"Code": %q, "Message": %q, "RequestId": "R-1"}`, code, message))(w, r)
		}
	}
	hangUp := func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
	for code, handler := range map[string]http.HandlerFunc{"InvalidParams": echo("InvalidParams"), "SignatureDoesNotMatch": echo("SignatureDoesNotMatch"), "": hangUp} {
		client, _ := serve(t, handler)
		_, err := client.CreateCluster(t.Context(), withPassword)
		found := problem.Of(err).Problems[0]
		require.Equal(t, code, found.ProviderCode)
		require.Equal(t, code != "", found.ProviderRequestID == "R-1")
		require.NotRegexp(t, `Pass(&|\\u0026|%26)|`+keyID, fmt.Sprint(found))
	}
}

func TestThrottlingIsWaitedOut(t *testing.T) {
	var requests *atomic.Int32
	client, requests := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if requests.Load() < 3 {
			answer(400, `{"Code": "Throttling.User"}`)(w, r)
			return
		}
		answer(200, `{"ClusterId": "ehpc-1"}`)(w, r)
	})
	id, err := client.CreateCluster(t.Context(), withPassword)
	require.NoError(t, err)
	require.Equal(t, "ehpc-1", id)
}

func TestACallEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	client, _ := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	_, err := client.GetTensorboard(ctx, "tb-1")
	require.ErrorIs(t, err, context.Canceled)
}

func TestListsPageToTheEnd(t *testing.T) {
	// The server gives smaller pages than were asked for, and its total as text.
	client, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("Action") == "DescribeInstanceTypes" {
			next := map[string]string{"": "more"}[r.FormValue("NextToken")]
			_, _ = fmt.Fprintf(w, `{"NextToken": %q, "InstanceTypes": {"InstanceType": [{"InstanceTypeId": "t", "MemorySize": 0.5}]}}`, next)
			return
		}
		_, _ = fmt.Fprintf(w, `{"TotalCount": "3", "Clusters": [{"ClusterId": "c%s", "MaxCount": "7", "DeletionProtection": "true"}]}`, r.FormValue("PageNumber"))
	})
	clusters, err := client.Clusters(t.Context())
	require.NoError(t, err)
	require.Len(t, clusters, 3)
	require.Equal(t, []any{"c3", 7, alibaba.True}, []any{clusters[2].ID, clusters[2].MaxCount.Int(), clusters[2].DeletionProtection})

	types, err := client.Browse(t.Context(), alibaba.Catalogs["instance-types"], alibaba.CatalogFilter{})
	require.NoError(t, err)
	require.Len(t, types, 2)
	require.Equal(t, "0.5", types[1].Details["memoryGiB"])
}

func TestNumbersAreReadLooselyWithinReason(t *testing.T) {
	for sent, read := range map[string]alibaba.Number{`"6.0"`: "6", `0`: "0", `""`: "", `null`: ""} {
		client, _ := serve(t, answer(200, `{"ClusterId": "c", "IdleInterval": `+sent+`}`))
		cluster, err := client.GetCluster(t.Context(), "c")
		require.NoError(t, err)
		require.Equal(t, read, cluster.IdleInterval)
	}
	for _, sent := range []string{`1e999999999`, `"NaN"`, `"six"`, `[]`} {
		client, _ := serve(t, answer(200, `{"ClusterId": "c", "IdleInterval": `+sent+`}`))
		_, err := client.GetCluster(t.Context(), "c")
		require.True(t, problem.Is(err, problem.Unavailable), sent)
	}
}

type recorder struct{ addresses []string }

func (r *recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	r.addresses = append(r.addresses, request.URL.Scheme+"://"+strings.TrimSuffix(request.URL.Host, ":")+request.URL.Path)
	return &http.Response{StatusCode: http.StatusBadRequest, Body: http.NoBody}, nil
}

func TestEachProductIsCalledOverHTTPSAtItsOwnHost(t *testing.T) {
	t.Setenv("NO_PROXY", "[not a pattern")
	calls := &recorder{}
	client := clientOf("", calls)
	_, _ = client.GetCluster(t.Context(), "c")
	_, _ = client.GetTensorboard(t.Context(), "tb-1")
	_, _ = client.WhoAmI(t.Context())
	require.Equal(t, []string{
		"https://ehpc.cn-beijing.aliyuncs.com/", "https://pai-dlc.cn-beijing.aliyuncs.com/api/v1/tensorboards/tb-1", "https://sts.cn-beijing.aliyuncs.com/",
	}, calls.addresses)
}

func TestSomeCallsAreRefusedUnsent(t *testing.T) {
	client, requests := serve(t, answer(200, `{}`))
	_, err := client.GetTensorboard(t.Context(), "tb-1/stop")
	require.ErrorContains(t, err, "is not an Alibaba Cloud ID")

	var queue alibaba.AutoScaleQueue
	for i := range 500 {
		queue.InstanceTypes = append(queue.InstanceTypes, alibaba.AutoScaleType{InstanceType: "ecs.c7.large", ZoneID: "cn-beijing-a", VSwitchID: "vsw-" + strconv.Itoa(i)})
	}
	require.ErrorContains(t, client.SetAutoScaleConfig(t.Context(), alibaba.AutoScaleConfig{Queues: []alibaba.AutoScaleQueue{queue}}), "32768 are allowed")

	t.Setenv("DEBUG", "other,sdk")
	_, err = client.WhoAmI(t.Context())
	require.ErrorContains(t, err, "DEBUG=sdk")
	require.Zero(t, requests.Load())
}

func TestTheAddressGuardApplies(t *testing.T) {
	server := httptest.NewServer(answer(200, `{}`))
	defer server.Close()
	_, err := clientOf(server.URL, egress.Policy{}.Transport()).WhoAmI(t.Context())
	require.True(t, egress.Refused.In(err))
}
