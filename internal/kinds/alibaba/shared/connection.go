package shared

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/alibaba"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

var (
	connected = problem.Define("alibabaConnected",
		"Connected to account {account} in {region}, as {arn}.", "已连接到账号 {account}（{region}），身份为 {arn}。")
	plainEndpoint = problem.Define("alibabaPlainEndpoint",
		"{path} must use https://, unless it is on loopback.", "{path} 必须使用 https://，回环地址除外。")
	endpointWithPath = problem.Define("alibabaEndpointPath",
		"{path} must be only a scheme, a host and a port.", "{path} 只能包含协议、主机名和端口。")
	externalIDUnused = problem.Define("alibabaExternalIdUnused",
		"An external ID is used only with a RAM role. Give the role's ARN too, or leave the ID out.", "外部 ID 仅在使用 RAM 角色时有效。请同时填写角色的 ARN，或去掉外部 ID。")
	notAlibaba = problem.Define("notAlibabaConnection", "{connection} is not a connection to Alibaba Cloud.", "{connection} 不是阿里云连接。")
)

// idleConnections is enough for a round of the watch, which reads 32 accounts at once. All of a region's accounts share
// its hosts, and each connection that is not kept costs a TLS handshake.
const idleConnections = 32 * concurrentReads

// Clients keeps one client for each connection, and with it the identity and any role's credentials.
type Clients struct {
	policy    egress.Policy
	transport http.RoundTripper
	byID      sync.Map
}

// Client is a connection's client.
type Client struct {
	*alibaba.Client
	version  int
	patience patience
}

// NewClients returns clients that dial only what the policy allows.
func NewClients(policy egress.Policy) *Clients {
	transport := policy.Transport()
	transport.MaxIdleConnsPerHost = idleConnections
	return &Clients{policy: policy, transport: transport}
}

// For returns the client of a connection. It makes no call.
func (c *Clients) For(connection resource.Connection) (*Client, error) {
	if connection.Type != ConnectionTypeName {
		return nil, notAlibaba.Err(problem.Invalid, "connection", connection.Name)
	}
	if known, ok := c.byID.Load(connection.ID); ok && known.(*Client).version == connection.Version {
		return known.(*Client), nil
	}
	settings := resource.MustAs[Settings](connection.Settings)
	account := alibaba.Account{
		Region: settings.Region, AccessKeyID: settings.AccessKeyID, AccessKeySecret: settings.AccessKeySecret,
		RoleARN: settings.RoleARN, ExternalID: settings.ExternalID, Endpoints: map[string]*url.URL{},
	}
	client := &Client{version: connection.Version, patience: patienceWith(connection)}
	for _, given := range settings.endpoints() {
		address, err := url.Parse(given.address)
		if err != nil {
			return nil, err
		}
		if given.product == "" {
			account.Endpoint = address
		} else {
			account.Endpoints[given.product] = address
		}
	}
	client.Client = alibaba.New(account, c.transport)
	c.byID.Store(connection.ID, client)
	return client, nil
}

// ConnectionType describes connections to Alibaba Cloud.
func (c *Clients) ConnectionType() resource.ConnectionType {
	return resource.ConnectionType{
		Name: ConnectionTypeName, Schema: SettingsSchema, Check: checkSettings, Address: addresses, Test: c.test, Simulated: c.simulated,
	}
}

// addresses is all the places besides Alibaba's own that signed requests go to.
func addresses(settings resource.Document) string {
	return fmt.Sprint(resource.MustAs[Settings](settings).endpoints())
}

// simulated is false as soon as one product that is changed is the real one.
func (c *Clients) simulated(settings resource.Document) bool {
	isReal := func(address string) bool { return !c.policy.IsSandbox(address) }
	return !slices.ContainsFunc(resource.MustAs[Settings](settings).writtenTo(), isReal)
}

func (c *Clients) test(ctx context.Context, connection resource.Connection) (problem.Text, error) {
	client, err := c.For(connection)
	if err != nil {
		return problem.Text{}, err
	}
	identity, err := client.WhoAmI(ctx)
	return connected.With("account", identity.AccountID, "region", client.Region(), "arn", identity.ARN), err
}

func checkSettings(document resource.Document) []problem.Problem {
	settings := resource.MustAs[Settings](document)
	if settings.ExternalID != "" && settings.RoleARN == "" {
		return []problem.Problem{externalIDUnused.MalformedAt("externalId")}
	}
	var problems []problem.Problem
	for _, given := range settings.endpoints() {
		problems = append(problems, checkEndpoint(given.path, given.address)...)
	}
	return problems
}

func checkEndpoint(path, address string) []problem.Problem {
	if problems := egress.CheckURL(path, address); problems != nil {
		return problems
	}
	switch endpoint, _ := url.Parse(address); {
	case strings.Trim(endpoint.Path, "/")+endpoint.RawQuery+endpoint.Fragment != "":
		return []problem.Problem{endpointWithPath.MalformedAt(path, "path", path)}
	case endpoint.Scheme != "https" && !egress.IsLoopbackURL(endpoint):
		return []problem.Problem{plainEndpoint.MalformedAt(path, "path", path)}
	}
	return nil
}
