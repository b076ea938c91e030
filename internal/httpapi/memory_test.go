package httpapi_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
	"github.com/clusterdeck/clusterdeck/internal/testenv/large"
)

type JSON = apptest.JSON

var (
	// On this server no large request waits for long, so a test sees at once which ones would.
	impatient = shareWith(httpapi.Patience{Queue: 50 * time.Millisecond, Stall: time.Minute, Reply: time.Minute})
	// On these they wait, and a slow client is soon cut off.
	strictOnStalls  = shareWith(httpapi.Patience{Queue: time.Minute, Stall: 200 * time.Millisecond, Reply: time.Hour})
	strictOnReplies = shareWith(httpapi.Patience{Queue: time.Minute, Stall: time.Hour, Reply: 200 * time.Millisecond})
)

// shareWith declares a server with gadgets, a route whose reply has no end, and two that work for longer than a client may take.
func shareWith(patience httpapi.Patience) *apptest.Shared {
	mount := func(s *httpapi.Server) {
		s.Patience, s.MostWaits = patience, 2
		type endless = httpapi.LongList[httpapi.Page[string], string]
		httpapi.HandleLongList(s, httpapi.Route{ID: "endless", Pattern: "GET " + httpapi.T + "/endless", Needs: access.Viewer, Weighing: httpapi.Heaviest},
			func(context.Context, access.Actor, *httpapi.InTenant) (endless, error) {
				return endless{Items: func(yield func(string) bool) {
					for item := strings.Repeat("x", 1<<16); yield(item); {
					}
				}}, nil
			})
		httpapi.HandleLongList(s, httpapi.Route{ID: "trickle", Pattern: "GET " + httpapi.T + "/trickle", Needs: access.Viewer, Weighing: httpapi.Heavy},
			func(context.Context, access.Actor, *httpapi.InTenant) (endless, error) {
				return endless{Items: func(yield func(string) bool) {
					if yield(strings.Repeat("x", 1<<16)) {
						time.Sleep(2 * patience.Reply)
						yield("last")
					}
				}}, nil
			})
		httpapi.HandleEmpty(s, httpapi.Route{ID: "toil", Pattern: "POST " + httpapi.T + "/toil", Needs: access.Viewer, Weighing: httpapi.Heavy},
			func(ctx context.Context, _ access.Actor, _ *struct {
				httpapi.InTenant
				Body *struct{}
			}) error {
				select {
				case <-ctx.Done():
					return ctx.Err()
				case <-time.After(2 * patience.Stall):
					return nil
				}
			})
	}
	return apptest.Share(new(gadgets.Kind).Install, func(config *app.Config) {
		config.Parts = append(config.Parts, func(*resource.Registry, egress.Policy) app.Routes { return mount })
	})
}

func newShop(t *testing.T, shared *apptest.Shared) *apptest.Client {
	c := shared.NewTenant(t).Client
	c.Connect("shop", "gadget", JSON{"account": c.Tenant})
	return c
}

// gadgetOf is a draft of about so many bytes.
func gadgetOf(bytes int) JSON {
	return JSON{"connection": "shop", "spec": JSON{"dials": JSON{strings.Repeat("d", bytes): 1}}}
}

// slowClient has sent a request's head, and then neither sends nor reads anything more.
type slowClient struct {
	net.Conn
	replies *bufio.Reader
}

func startSlowly(t *testing.T, c *apptest.Client, method, path, headers string, wantStatus int) slowClient {
	conn, err := net.Dial("tcp", strings.TrimPrefix(c.URL, "http://"))
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	_, err = fmt.Fprintf(conn, "%s /api/v1/tenants/%s/%s HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer %s\r\n%s\r\n", method, c.Tenant, path, c.Token, headers)
	require.NoError(t, err)
	slow := slowClient{conn, bufio.NewReader(conn)}
	require.Equal(t, wantStatus, slow.nextStatus(t))
	return slow
}

func (s slowClient) nextStatus(t *testing.T) int {
	reply, err := http.ReadResponse(s.replies, nil) //nolint:bodyclose // Closing it would read it.
	require.NoError(t, err)
	return reply.StatusCode
}

// stallUpload returns once the upload holds all that its tenant can have: only then does the server ask for the body.
func stallUpload(t *testing.T, c *apptest.Client) slowClient {
	return offerUpload(t, c, http.StatusContinue)
}

func offerUpload(t *testing.T, c *apptest.Client, wantStatus int) slowClient {
	return startSlowly(t, c, "PUT", "gadgets/stalled", fmt.Sprintf("Content-Length: %d\r\nExpect: 100-continue\r\n", httpapi.SpecBody), wantStatus)
}

// A request for the body would have the client send it in vain, and would let stallUpload pass without any memory.
func TestAnUploadThatGetsNoMemoryIsRefusedWithoutBeingAskedForItsBody(t *testing.T) {
	c := newShop(t, impatient)
	stallUpload(t, c)
	offerUpload(t, c, http.StatusTooManyRequests)
}

func TestWhateverIsLargeWaitsForItsTenantsPartAndNothingElseDoes(t *testing.T) {
	busy, other := newShop(t, impatient), newShop(t, impatient)
	const big = 300 << 10
	busy.Do("PUT", "gadgets/small", gadgetOf(1)).OK()
	busy.Do("PUT", "gadgets/big", gadgetOf(big)).OK()
	busy.Do("PUT", "gadgets/shrunk", gadgetOf(big)).OK()
	busy.Do("PUT", "gadgets/shrunk", gadgetOf(1)).OK()
	deployment := fmt.Sprint("deployments/", busy.Deploy("gadgets/big", nil).ID)

	stallUpload(t, busy)
	for request, body := range map[string]any{
		"PUT gadgets/new": gadgetOf(big), "PUT gadgets/big?dryRun=true": gadgetOf(1),
		"GET gadgets/big": nil, "GET gadgets/big/snapshot": nil, "POST gadgets/big/plan": JSON{}, "POST gadgets/big/deploy": JSON{},
		"GET gadgets/shrunk/compare?from=1&to=2": nil, "GET gadgets/shrunk/revisions/1": nil, "POST gadgets/shrunk/rollback": JSON{"revision": 1},
		"GET " + deployment: nil, "POST " + deployment + "/retry": JSON{},
		"GET gadgets": nil, "GET resources": nil, "GET deployments": nil, "GET audit": nil,
	} {
		method, path, _ := strings.Cut(request, " ")
		reply := busy.Do(method, path, body)
		require.Equal(t, http.StatusTooManyRequests, reply.Status, request)
		reply.Refused(http.StatusTooManyRequests, "serverBusy")
		assert.NotEmpty(t, reply.Header.Get("Retry-After"))
	}

	for _, path := range []string{"gadgets/small", "gadgets/shrunk", "gadgets?search=small", "deployments?name=small", "audit/export"} {
		assert.Equal(t, http.StatusOK, busy.Do("GET", path, nil).Status, path)
	}
	busy.Do("PUT", "gadgets/small", gadgetOf(2)).OK()
	assert.NotEqual(t, http.StatusTooManyRequests, busy.Do("POST", deployment+"/cancel", nil).Status)
	other.Do("PUT", "gadgets/big", gadgetOf(big)).OK()
	other.Do("GET", "gadgets", nil).OK()
}

func TestAStalledUploadIsCutOffAndTheNextRequestServed(t *testing.T) {
	t.Parallel()
	c := newShop(t, strictOnStalls)
	stalled := stallUpload(t, c)
	stallUpload(t, c)
	assert.Equal(t, http.StatusRequestTimeout, stalled.nextStatus(t))
}

func TestAClientThatDoesNotTakeItsReplyIsCutOffAndTheNextRequestServed(t *testing.T) {
	t.Parallel()
	for _, server := range []*apptest.Shared{strictOnStalls, strictOnReplies} {
		c := newShop(t, server)
		stalled := startSlowly(t, c, "GET", "endless", "", http.StatusOK)
		stallUpload(t, c)
		_, err := io.Copy(io.Discard, stalled.replies)
		assert.NoError(t, err, "the reply has an end after all")
	}
}

func TestSlowWorkIsNotTakenForASlowClient(t *testing.T) {
	t.Parallel()
	assert.Equal(t, http.StatusNoContent, newShop(t, strictOnStalls).Do("POST", "toil", nil).Status)
	assert.Len(t, apptest.As[httpapi.Page[string]](newShop(t, strictOnReplies).Do("GET", "trickle", nil)).Items, 2)
}

func TestAHeavyRouteServesATenantOneAtATimeAndLeavesItRoom(t *testing.T) {
	c := newShop(t, impatient)
	startSlowly(t, c, "POST", "toil", "Content-Length: 2\r\nExpect: 100-continue\r\n", http.StatusContinue)
	c.Do("POST", "toil", nil).Refused(http.StatusTooManyRequests, "serverBusy")
	c.Do("PUT", "gadgets/big", gadgetOf(300<<10)).OK()
}

func TestABodyWithTooManyValuesIsRefusedAsSuch(t *testing.T) {
	c := newShop(t, impatient)
	refusal := c.Do("PUT", "gadgets/a", large.EmptyQueues(5_000_000)).Refused(http.StatusRequestEntityTooLarge, "bodyTooManyValues")
	assert.Equal(t, "The request's body holds more than 500000 values.", refusal.Message)

	marksInText := JSON{"connection": "shop", "spec": JSON{"dials": JSON{strings.Repeat(`",`, resource.MaxValues): 1}}}
	assert.Equal(t, http.StatusOK, c.Do("PUT", "gadgets/a?dryRun=true", marksInText).Status)
}

func TestAPageOfLargeThingsEndsEarlyAndLosesNone(t *testing.T) {
	c := newShop(t, impatient)
	for _, name := range []string{"a", "b", "c"} {
		c.Do("PUT", "gadgets/"+name, gadgetOf(2<<20)).OK()
	}
	first := apptest.As[httpapi.Page[engine.Resource]](c.Do("GET", "gadgets", nil))
	require.Len(t, first.Items, 2)
	second := apptest.As[httpapi.Page[engine.Resource]](c.Do("GET", "gadgets?cursor="+first.Next, nil))
	require.Len(t, second.Items, 1)
	assert.Equal(t, "c", second.Items[0].Name)
	assert.Empty(t, second.Next)

	exported := c.Do("GET", "audit/export?action=resource.save", nil).OK().Body
	assert.Equal(t, 3, strings.Count(string(exported), "\n"))
}
