package resourcemanager

import (
	"context"
	"encoding/base64"
	"errors"
	"net"
	"net/http"
	"strings"
	"sync"

	"github.com/jcmturner/gokrb5/v8/client"
	"github.com/jcmturner/gokrb5/v8/config"
	"github.com/jcmturner/gokrb5/v8/keytab"
	"github.com/jcmturner/gokrb5/v8/spnego"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
)

// Kerberos is an identity for SPNEGO. The ResourceManager's own principal is HTTP/ and the host in its URL.
type Kerberos struct {
	Principal string   `json:"principal" rule:"required,maxLength=512" pattern:"^[^@\\s]+@[^@\\s]+$" doc:"With its realm, as in yarn@EXAMPLE.COM."`
	Keytab    string   `json:"keytab" rule:"required,secret,maxLength=131072" doc:"The principal's keytab file, in base64."`
	KDCs      []string `json:"kdcs" rule:"required,minItems=1,maxItems=8,minLength=1,maxLength=300" doc:"The realm's key distribution centers, each as host or host:port."`
}

const kdcPort = "88"

var (
	badKeytab = problem.Define("rmBadKeytab",
		"{path} is not a keytab file in base64. Encode the file with: base64 FILE.keytab",
		"{path} 不是 base64 编码的 keytab 文件。请用 base64 FILE.keytab 编码该文件。")
	keytabLacksPrincipal = problem.Define("rmKeytabLacksPrincipal",
		"The keytab has no key for {principal}. See what it holds with: klist -k FILE.keytab",
		"keytab 中没有 {principal} 的密钥。可用 klist -k FILE.keytab 查看其内容。")
	kdcUnreachable = problem.Define("rmKDCUnreachable",
		"No Kerberos KDC answered: {cause}. Check kdcs, and that clusterdeck can reach them over TCP.",
		"没有 Kerberos KDC 响应：{cause}。请检查 kdcs，并确认 clusterdeck 能通过 TCP 访问它们。")
	notAKDC = problem.Define("rmNotAKDC",
		"What answers at {address} is not a Kerberos KDC. Check the host and port in kdcs.",
		"在 {address} 上响应的不是 Kerberos KDC。请检查 kdcs 中的主机和端口。")
	noTicket = problem.Define("rmNoKerberosTicket",
		"Kerberos gave {principal} no ticket for {service}: {cause}. Check that the keytab is current, the clocks agree, and the URL uses the host name in the ResourceManager's principal.",
		"Kerberos 未向 {principal} 签发 {service} 的票据：{cause}。请确认 keytab 未过期、时钟一致，且 URL 使用 ResourceManager 主体中的主机名。")
)

func (k Kerberos) check(path string) []problem.Problem {
	if k.Keytab == "" {
		return nil // A missing secret is reported by whoever stores secrets.
	}
	path += ".keytab"
	keys, err := k.keys()
	if err != nil {
		return []problem.Problem{badKeytab.MalformedAt(path, "path", path)} // err may quote key bytes.
	}
	for _, entry := range keys.Entries {
		if entry.Principal.String() == k.Principal {
			return nil
		}
	}
	return []problem.Problem{keytabLacksPrincipal.MalformedAt(path, "principal", k.Principal)}
}

func (k Kerberos) keys() (*keytab.Keytab, error) {
	file, err := base64.StdEncoding.DecodeString(strings.TrimSpace(k.Keytab))
	if err != nil {
		return nil, err
	}
	keys := keytab.New()
	return keys, keys.Unmarshal(file)
}

// negotiator signs requests, and keeps its tickets between them.
type negotiator struct {
	Kerberos
	policy egress.Policy

	mu      sync.Mutex
	session *kerberosSession
}

type kerberosSession struct {
	client *client.Client
	relay  *kdcRelay
}

func (s *kerberosSession) close() {
	s.client.Destroy()
	s.relay.Close()
}

// sign returns when ctx ends, although the Kerberos library, which takes no context, may go on for a while.
func (n *negotiator) sign(ctx context.Context, request *http.Request) error {
	signed, done := &http.Request{Header: http.Header{}}, make(chan error, 1)
	service := "HTTP/" + request.URL.Hostname()
	go func() {
		defer func() {
			if recover() != nil { // The library parses what a tenant's KDC sends, and a panic here would end the server.
				done <- noTicket.Err(problem.Unavailable, "principal", n.Principal, "service", service, "cause", "an unreadable answer")
			}
		}()
		done <- n.negotiate(ctx, signed, service)
	}()
	select {
	case <-ctx.Done():
		return kdcUnreachable.Err(problem.Unavailable, "cause", context.Cause(ctx))
	case err := <-done:
		request.Header.Set("Authorization", signed.Header.Get("Authorization"))
		return err
	}
}

func (n *negotiator) negotiate(ctx context.Context, request *http.Request, service string) (err error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.session == nil {
		n.session, err = n.open(ctx)
		if err != nil {
			return err
		}
	}
	err = spnego.SetSPNEGOHeader(n.session.client, request, service)
	if err == nil {
		return nil
	}
	relay := n.session.relay
	n.session.close()
	n.session = nil
	if relay.sawOversized.Load() {
		return notAKDC.Err(problem.Rejected, "address", relay.kdc)
	}
	// The library flattens its errors to text, and a KDC's refusal is known only by this name.
	if _, refusal, refused := strings.Cut(err.Error(), "KRB Error: "); refused {
		return noTicket.Err(problem.Rejected, "principal", n.Principal, "service", service, "cause", excerpt(refusal))
	}
	cause := strings.ReplaceAll(err.Error(), relay.Addr().String(), relay.kdc)
	return noTicket.Err(problem.Unavailable, "principal", n.Principal, "service", service, "cause", excerpt(cause))
}

func (n *negotiator) open(ctx context.Context) (*kerberosSession, error) {
	keys, err := n.keys()
	if err != nil {
		return nil, badKeytab.Err(problem.Rejected, "path", "kerberos.keytab")
	}
	kdc, err := n.reachableKDC(ctx)
	if err != nil {
		return nil, err
	}
	relay, err := relayTo(kdc, n.policy)
	if err != nil {
		return nil, err
	}
	name, realm, _ := strings.Cut(n.Principal, "@")
	settings := config.New()
	settings.LibDefaults.DefaultRealm, settings.LibDefaults.UDPPreferenceLimit = realm, 1
	settings.Realms = []config.Realm{{Realm: realm, KDC: []string{relay.Addr().String()}}}
	return &kerberosSession{client.NewWithKeytab(name, realm, keys, settings, client.DisablePAFXFAST(true)), relay}, nil
}

// reachableKDC returns the first KDC that takes a connection. The relay cannot choose as it goes,
// because one KDC that drops packets would use up all the time that the library gives an exchange.
func (n *negotiator) reachableKDC(ctx context.Context) (string, error) {
	var last error
	for _, kdc := range n.KDCs {
		if _, _, err := net.SplitHostPort(kdc); err != nil {
			kdc = net.JoinHostPort(kdc, kdcPort)
		}
		connection, err := n.policy.DialContext(ctx, "tcp", kdc)
		last = err
		if err == nil {
			connection.Close()
			return kdc, nil
		}
	}
	if refused, ok := errors.AsType[*problem.Error](last); ok {
		return "", refused
	}
	return "", kdcUnreachable.Err(problem.Unavailable, "cause", last)
}

// close stops the renewal of tickets.
func (n *negotiator) close() {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.session != nil {
		n.session.close()
		n.session = nil
	}
}
