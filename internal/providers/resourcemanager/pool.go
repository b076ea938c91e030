package resourcemanager

import (
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"reflect"
	"sync"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
)

const (
	defaultTimeout     = 20 * time.Second
	defaultLongestCall = 90 * time.Second
	idleLifetime       = time.Hour
)

// Pool keeps a client for each connection, and with it the active ResourceManager and any Kerberos tickets.
type Pool struct {
	// Timeout is how long a ResourceManager may give no sign of life during a call. One that does give signs has up to LongestCall.
	// Change them before the first Client.
	Timeout, LongestCall time.Duration
	// MoreSiteKeys are read into each Site besides the Key settings. Change them before the first Client too.
	MoreSiteKeys []string

	policy    egress.Policy
	transport *http.Transport

	mu      sync.Mutex
	clients map[string]*pooled
	swept   time.Time
}

type pooled struct {
	*Client
	used time.Time
}

// NewPool returns a pool whose clients dial only what the policy allows.
func NewPool(policy egress.Policy) *Pool {
	return &Pool{Timeout: defaultTimeout, LongestCall: defaultLongestCall, policy: policy, transport: policy.Transport(), clients: map[string]*pooled{}}
}

// Client returns the connection's client, or a new one if its settings have changed. It makes no call.
func (p *Pool) Client(connectionID string, settings Settings) (*Client, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sweep()
	kept := p.clients[connectionID]
	if kept == nil || !reflect.DeepEqual(kept.settings, settings) {
		if problems := settings.Check(); problems != nil {
			return nil, problem.Refuse(problem.Rejected, problems...)
		}
		p.drop(connectionID)
		kept = &pooled{Client: p.newClient(settings)}
		p.clients[connectionID] = kept
	}
	kept.used = time.Now()
	return kept.Client, nil
}

func (p *Pool) newClient(settings Settings) *Client {
	transport := p.transport
	if settings.CA != "" {
		transport = p.policy.Transport()
		transport.TLSClientConfig = &tls.Config{RootCAs: x509.NewCertPool()}
		transport.TLSClientConfig.RootCAs.AppendCertsFromPEM([]byte(settings.CA))
	}
	// The server may be closing an idle connection just as it is used. A read is then repeated, but a write would be left in doubt.
	fresh := transport.Clone()
	fresh.DisableKeepAlives = true
	c := &Client{
		settings: settings, bases: settings.bases(), reader: egress.Client(transport), writer: egress.Client(fresh),
		timeout: p.Timeout, longestCall: max(p.Timeout, p.LongestCall), moreSiteKeys: p.MoreSiteKeys,
	}
	if settings.Kerberos != nil {
		c.negotiator = &negotiator{Kerberos: *settings.Kerberos, policy: p.policy}
	}
	return c
}

// sweep drops the clients of connections that have been deleted, which shows only as disuse.
func (p *Pool) sweep() {
	if time.Since(p.swept) < idleLifetime {
		return
	}
	p.swept = time.Now()
	for id, kept := range p.clients {
		if time.Since(kept.used) > idleLifetime {
			p.drop(id)
		}
	}
}

func (p *Pool) drop(connectionID string) {
	if kept := p.clients[connectionID]; kept != nil && kept.negotiator != nil {
		go kept.negotiator.close() // It may be waiting for a KDC.
	}
	delete(p.clients, connectionID)
}
