package notify_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/notices"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
	"github.com/clusterdeck/clusterdeck/internal/testenv/lamptest"
)

func TestFailureDriftAndApprovalAreAnnouncedAndRetried(t *testing.T) {
	provider := &gadgets.Kind{BeforeWrite: func(_ resource.Run, dial string) (resource.Outcome, error) {
		if dial == "bad" {
			return resource.Done, gadgets.Refusal.Err(problem.Rejected)
		}
		return resource.Done, nil
	}}
	server := lamptest.Deployed(t, provider, lamptest.Dials{"a": 1}, lamptest.Watching)
	heard := lamptest.Listen(t, server, 1)

	lamptest.Save(server.Client, lamptest.Dials{"a": 1, "bad": 1})
	d := server.Await(server.Do("POST", lamptest.Lamp+"/deploy", nil))
	failure := lamptest.Next(t, heard)
	require.Equal(t, "The deployment of gadgets/lamp failed. The gadget refused.", failure.Text)
	require.Equal(t, server.URL+"/t/acme/"+lamptest.DeploymentPath(d), failure.Link)

	provider.Turn("lamp", "new", new(1))
	require.Equal(t, "drift", lamptest.Next(t, heard).Event)

	server.Do("PUT", "channels/ops", JSON{"type": "webhook", "language": "zh"}).OK()
	server.Do("PUT", "policy", JSON{"approval": JSON{"all": true}}).OK()
	server.Do("POST", lamptest.Lamp+"/deploy", nil).OK()
	require.Contains(t, lamptest.Next(t, heard).Text, "等待审批", "drift is announced once, and an omitted address is kept")
}

func TestChannelsAreUnderTheAddressGuard(t *testing.T) {
	server := lamptest.Start(t, &gadgets.Kind{}, func(config *app.Config) {
		config.Teams.PublicURL = "https://deck.example.com"
	})
	heard := lamptest.Listen(t, server, 0)
	server.Do("POST", "channels/ops/test", nil).Refused(502, "addressRefused")
	require.Empty(t, heard)
	channels := apptest.As[httpapi.Page[httpapi.Channel]](server.Do("GET", "channels", nil))
	require.Equal(t, "addressRefused", channels.Items[0].LastDelivery.Error.Code)
	server.Do("PUT", "channels/x", JSON{"type": "slack", "url": "file:///x"}).Refused(422, "badAddress")
}

func TestBehindATrustedProxyLoopbackNeedsToBeAllowed(t *testing.T) {
	loopback := []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
	listening := func(t *testing.T, allowed []netip.Prefix) (*apptest.Server, <-chan notices.Message) {
		server := lamptest.Start(t, &gadgets.Kind{}, func(config *app.Config) {
			config.Teams.TrustedProxies, config.AllowNetworks = loopback, allowed
		})
		return server, lamptest.Listen(t, server, 0)
	}
	t.Run("by default", func(t *testing.T) {
		server, heard := listening(t, nil)
		server.Do("POST", "channels/ops/test", nil).Refused(502, "addressRefused")
		require.Empty(t, heard)
	})
	t.Run("allowed", func(t *testing.T) {
		server, heard := listening(t, loopback)
		server.Do("POST", "channels/ops/test", nil).OK()
		require.Len(t, heard, 1)
	})
}

func TestARepeatedTestOfAChannelIsSentOnce(t *testing.T) {
	server := lamptest.Start(t, &gadgets.Kind{})
	test := func(key string) apptest.Reply {
		return server.Do("POST", "channels/ops/test", nil, "Idempotency-Key", key)
	}

	heard := lamptest.Listen(t, server, 1)
	require.Equal(t, http.StatusBadGateway, test("first").Status)
	test("first").OK()
	test("first").Refused(409, "doneAlready")
	require.Len(t, heard, 1, "a try that failed is made again, and one that worked is not")
	test("second").OK()
	require.Len(t, heard, 2)

	// This receiver has the request repeated before it answers.
	repeats := make(chan apptest.Reply, 1)
	var calls atomic.Int32
	slow := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		if calls.Add(1) == 1 {
			repeat, _ := server.Try("POST", "channels/ops/test", nil, "Idempotency-Key", "third")
			repeats <- repeat
		}
	}))
	t.Cleanup(slow.Close)
	server.Do("PUT", "channels/ops", JSON{"type": "webhook", "url": slow.URL, "secret": "signing"}).OK()
	test("third").OK()
	(<-repeats).Refused(409, "stillUnderWay")
	require.EqualValues(t, 1, calls.Load())
}

func TestAChannelsSecretIsKeptWhenOmittedAndClearedByNull(t *testing.T) {
	server := lamptest.Start(t, &gadgets.Kind{})
	lamptest.Listen(t, server, 0)
	secretsAfter := func(input JSON) []string {
		return apptest.As[httpapi.Channel](server.Do("PUT", "channels/ops", input)).Secrets
	}
	require.Equal(t, []string{"url", "secret"}, secretsAfter(JSON{"type": "feishu"}))
	require.Equal(t, []string{"url"}, secretsAfter(JSON{"type": "feishu", "secret": nil}))
}

func TestATenantsHangingChannelsOccupyOnlyItsShareOfTheWorkers(t *testing.T) {
	const channels, share = 20, 8
	server := lamptest.Start(t, &gadgets.Kind{})
	released := make(chan struct{})
	hook := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-released }))
	defer hook.Close()
	defer close(released)
	for i := range channels {
		server.Do("PUT", fmt.Sprint("channels/c", i), JSON{"type": "slack", "url": fmt.Sprint(hook.URL, "/", i)}).OK()
	}
	server.Do("PUT", "policy", JSON{"approval": JSON{"all": true}}).OK()
	lamptest.Save(server.Client, lamptest.Dials{"a": 1})
	server.Do("POST", lamptest.Lamp+"/deploy", nil).OK()

	lamptest.Eventually(t, func() bool {
		var putOff int
		const query = "SELECT count(*) FROM river_job WHERE kind = 'notice' AND metadata ? 'snoozes'"
		require.NoError(t, server.App.DB.Pool().QueryRow(t.Context(), query).Scan(&putOff))
		return putOff >= channels-share
	})
}
