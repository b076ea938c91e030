// Package sitetest runs a server that people sign in to, with a simulated identity provider and browsers that keep cookies.
package sitetest

import (
	"bytes"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/httpapi/teamsapi"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/idpsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
	"github.com/clusterdeck/clusterdeck/internal/testenv/lamptest"
)

// ClientSecret is the server's secret at the identity provider.
const ClientSecret = "planted-client-secret"

var users = []idpsim.User{
	{Subject: "analyst", Name: "Analyst", Email: "shared@example.com", Groups: []string{"analysts", "/org/数据"}},
	{Subject: "namesake", Name: "Analyst", Email: "shared@example.com"},
	{Subject: "lead", Name: "Team lead", Groups: []string{"leads"}},
	{Subject: "platform", Name: "Platform engineer", Groups: []string{"platform"}},
}

// Site is a server with an identity provider, a gadget, and a log that can be read.
type Site struct {
	*apptest.Server
	Provider *idpsim.Provider
	Log      *Log
}

// Start makes the test parallel, and runs the site with the lamp saved.
func Start(t *testing.T, options ...func(*app.Config)) Site {
	t.Parallel()
	host := httptest.NewUnstartedServer(nil)
	issuer := "http://" + host.Listener.Addr().String()
	s := Site{Log: new(Log), Provider: idpsim.New(idpsim.Config{
		Issuer: issuer, AuthorizeURL: issuer + "/authorize", ClientID: "clusterdeck", ClientSecret: ClientSecret, Users: users,
	})}
	host.Config.Handler = s.Provider
	host.Start()
	t.Cleanup(host.Close)
	s.Server = apptest.Start(t, append([]func(*app.Config){new(gadgets.Kind).Install, func(config *app.Config) {
		config.Log = slog.New(slog.NewJSONHandler(s.Log, &slog.HandlerOptions{Level: slog.LevelDebug}))
		config.Teams.OIDC = access.OIDCConfig{Issuer: issuer, ClientID: "clusterdeck", ClientSecret: ClientSecret}
		config.Teams.PlatformAdminGroups = []string{"platform"}
	}}, options...)...)
	s.Connect("shop", "gadget", apptest.JSON{"account": "a"})
	s.Save(lamptest.Lamp, "shop", apptest.JSON{"dials": apptest.JSON{"light": 1}})
	return s
}

// Nobody returns a client with no token.
func (s Site) Nobody() *apptest.Client { return s.Holding("") }

// Holding returns a client with this token.
func (s Site) Holding(token string) *apptest.Client {
	return &apptest.Client{T: s.T, URL: s.URL, Tenant: s.Tenant, Token: token}
}

// Audit returns a page of the audit log.
func (s Site) Audit(path string) []teamsapi.AuditEntry {
	return apptest.As[httpapi.Page[teamsapi.AuditEntry]](s.Do("GET", path, nil)).Items
}

// Browser keeps cookies, and follows no redirect by itself.
type Browser struct {
	site Site
	Jar  http.CookieJar
}

// Browser returns a browser with no cookies.
func (s Site) Browser() Browser {
	jar, _ := cookiejar.New(nil)
	return Browser{s, jar}
}

// SignedIn returns a browser that has been through single sign-on.
func (s Site) SignedIn(user string) Browser {
	b := s.Browser()
	require.Equal(s.T, "/", b.Visit(b.Authorize(user, "/")))
	return b
}

// Visit returns where an address redirects to.
func (b Browser) Visit(address string) string {
	client := http.Client{Jar: b.Jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Get(address)
	require.NoError(b.site.T, err)
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	require.Equal(b.site.T, http.StatusSeeOther, response.StatusCode, "%s", body)
	return response.Header.Get("Location")
}

// Authorize returns the callback address that the provider sends the browser back to.
func (b Browser) Authorize(user, returnTo string) string {
	provider := b.Visit(b.site.URL + httpapi.Prefix + "/auth/oidc/start?return=" + url.QueryEscape(returnTo))
	return b.Visit(provider + "&login_hint=" + user)
}

// Cookies returns the Cookie header that the browser would send.
func (b Browser) Cookies() string {
	address, _ := url.Parse(b.site.URL)
	request := http.Request{Header: http.Header{}}
	for _, cookie := range b.Jar.Cookies(address) {
		request.AddCookie(cookie)
	}
	return request.Header.Get("Cookie")
}

// Do calls the API as the console would.
func (b Browser) Do(method, path string, body any, headers ...string) apptest.Reply {
	b.site.T.Helper()
	reply := b.site.Nobody().Do(method, path, body, append(headers, "Cookie", b.Cookies())...)
	address, _ := url.Parse(b.site.URL)
	b.Jar.SetCookies(address, (&http.Response{Header: reply.Header}).Cookies())
	return reply
}

// Caller is a browser, or a client with a token.
type Caller interface {
	Do(method, path string, body any, headers ...string) apptest.Reply
}

// Me returns who the server takes the caller for.
func Me(c Caller) teamsapi.Me { return apptest.As[teamsapi.Me](c.Do("GET", "/me", nil)) }

// Log is what the server has logged.
type Log struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *Log) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

// Take returns what was written since it was last called.
func (b *Log) Take() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	defer b.buffer.Reset()
	return b.buffer.String()
}

// MakeToken has the caller make a token.
func MakeToken(maker Caller, input apptest.JSON) teamsapi.NewToken {
	input["name"] = "script"
	return apptest.As[teamsapi.NewToken](maker.Do("POST", "tokens", input))
}
