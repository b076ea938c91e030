// Package resourcemanager is a client of the REST API of Hadoop YARN's ResourceManager.
//
// It speaks XML, whose shape, unlike the JSON's, is the same in every release. Every error is a
// *problem.Error. It has no call for scheduler-conf/validate, which puts the proposed ACLs in force,
// or for scheduler-conf/format, which wipes the store.
package resourcemanager

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager/internal/xmlstream"
	"github.com/clusterdeck/clusterdeck/internal/retry"
)

const (
	xmlType = "application/xml"

	// Limits on an answer. /scheduler takes about 7 KiB for each queue in each partition, of which little is kept, and /nodes 3 KiB for each node.
	usualLimit     = 32 << 20
	largeLimit     = 256 << 20
	schedulerLimit = 1 << 30
	// A setting is decoded whole. Some releases answer with all of their settings, which come to a few hundred KiB.
	settingLimit = 2 << 20
)

var readRetries = retry.Policy{
	Tries:      5,
	FirstPause: 20 * time.Millisecond,
	Passing:    func(err error) bool { return failing.In(err) || interrupted.In(err) },
}

// Client calls the active ResourceManager of one cluster. It is safe for concurrent use.
type Client struct {
	settings       Settings
	bases          []string
	reader, writer *http.Client
	negotiator     *negotiator
	timeout        time.Duration
	longestCall    time.Duration
	moreSiteKeys   []string

	active atomic.Pointer[string]
	site   atomic.Pointer[rememberedSite]
	writes atomic.Int64
}

// Writes rises as each write begins and as it ends, whatever comes of it.
func (c *Client) Writes() int64 { return c.writes.Load() }

// call is one request. Its path is made of this package's constants and, at most, an application's ID.
type call struct {
	method string
	path   string
	atRoot bool // the path is the web server's, not the cluster API's
	query  url.Values
	body   any
	limit  int64 // usualLimit unless set
	// mayBeDeferred takes a 202 for a 200.
	mayBeDeferred bool
	// read takes a 200 answer. An error means that it was unreadable.
	read func(reply) error
	// accept is the type of the answer, if it is not XML.
	accept string
}

// reply is a 200 answer, whose body is limited in size.
type reply struct {
	contentType string
	body        io.Reader
	// keep is told of the memory that the answer takes, before it is taken.
	keep func(bytes int) error
}

// answerMemory is one answer's part in its read.
type answerMemory struct {
	kept   int
	waited time.Duration // for a turn, which is no cost to the ResourceManager
}

func (m *answerMemory) keep(ctx context.Context, bytes int) error {
	began := time.Now()
	err := budget.Keep(ctx, bytes)
	m.kept += bytes
	m.waited += time.Since(began)
	return err
}

func get(path, root string, into any) call {
	return call{method: http.MethodGet, path: path, read: readXML(root, into)}
}

// readXML insists on the root element's name, or any well-formed page would read as an empty cluster.
func readXML(root string, into any) func(reply) error {
	return func(response reply) error { return xmlstream.Decode(response.body, root, into, response.keep) }
}

// send makes the call to one ResourceManager. A read that meets a passing fault is repeated.
func (c *Client) send(ctx context.Context, base string, call call) error {
	if call.method != http.MethodGet {
		c.writes.Add(1)
		defer c.writes.Add(1)
		return c.sendOnce(ctx, base, call)
	}
	return readRetries.Do(ctx, func() error { return c.sendOnce(ctx, base, call) })
}

func (c *Client) sendOnce(ctx context.Context, base string, call call) error {
	ctx, stall, stop := c.withSilenceLimit(ctx)
	defer stop()
	stall.Stop() // It runs only once the answer has begun.
	request, err := c.request(ctx, base, call)
	if err != nil {
		return final(err)
	}
	ctx, end := budget.JoinRead(ctx)
	defer end()
	began, memory := time.Now(), &answerMemory{}
	defer func() { countCall(ctx, began.Add(memory.waited)) }()
	sender := c.reader
	if call.method != http.MethodGet {
		sender = c.writer
	}
	response, err := sender.Do(request)
	if err != nil {
		return transportError(base, err)
	}
	defer response.Body.Close()
	response.Body = steadyAnswer{response.Body, stall, c.timeout}
	if c.gatewayGaveUp(response.StatusCode) {
		return statusError(base, call, response)
	}
	deferred := call.mayBeDeferred && response.StatusCode == http.StatusAccepted
	if response.StatusCode != http.StatusOK && !deferred {
		return final(statusError(base, call, response))
	}
	limit := cmp.Or(call.limit, usualLimit)
	if response.ContentLength > limit {
		return readError(ctx, base, call, &http.MaxBytesError{Limit: limit})
	}
	keep := func(bytes int) error { return memory.keep(ctx, bytes) }
	if err := call.read(reply{response.Header.Get("Content-Type"), http.MaxBytesReader(nil, response.Body, limit), keep}); err != nil {
		_ = keep(-memory.kept) // Another try starts from nothing.
		return readError(ctx, base, call, err)
	}
	_, _ = io.CopyN(io.Discard, response.Body, longestError) // Reading to the end lets the connection be reused.
	return nil
}

func (c *Client) request(ctx context.Context, base string, call call) (*http.Request, error) {
	address := base + apiPath + call.path
	if call.atRoot {
		address = base + call.path
	} else if c.settings.Knox != nil {
		address = base + "/v1/cluster" + call.path
	}
	query := url.Values{}
	maps.Copy(query, call.query)
	if c.settings.User != "" && c.settings.Knox == nil && c.negotiator == nil {
		query.Set("user.name", c.settings.User)
	}
	var body bytes.Buffer
	if call.body != nil {
		if err := xml.NewEncoder(&body).Encode(call.body); err != nil {
			return nil, fmt.Errorf("encode %s: %w", call.path, err)
		}
	}
	request, err := http.NewRequestWithContext(ctx, call.method, address, &body)
	if err != nil {
		return nil, transportError(base, err)
	}
	request.URL.RawQuery = query.Encode()
	request.Header = http.Header{"Accept": {cmp.Or(call.accept, xmlType)}, "Content-Type": {xmlType}, "X-Xsrf-Header": {"clusterdeck"}}
	if knox := c.settings.Knox; knox != nil {
		request.SetBasicAuth(knox.Username, knox.Password)
	}
	if c.negotiator != nil {
		return request, c.negotiator.sign(ctx, request)
	}
	return request, nil
}
