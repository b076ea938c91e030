// Package bmr is a client of Baidu MapReduce's OpenAPI. It only reads: BMR has no calls for labels or queues.
package bmr

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/baidubce/bce-sdk-go/auth"
	bcehttp "github.com/baidubce/bce-sdk-go/http"

	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
	"github.com/clusterdeck/clusterdeck/internal/retry"
)

const callTimeout = 20 * time.Second

var (
	unreachable = problem.Define("bmrUnreachable",
		"Cannot reach BMR at {url}: {cause}. Check the connection's region and the network.", "无法连接 {url} 上的 BMR：{cause}。请检查连接的地域和网络。")
	unreadable = problem.Define("bmrUnreadable",
		"The answer from {url} to {path} is not BMR's. Check the connection's endpoint, and any proxy in front of it.",
		"{url} 对 {path} 的响应不是 BMR 的响应。请检查连接的 endpoint 及其前面的代理。")
	denied = problem.Define("bmrDenied",
		"BMR did not accept the access key: {reason}. Check the key, its permission to read BMR, and this server's clock.",
		"BMR 未接受该访问密钥：{reason}。请检查密钥、其 BMR 读取权限以及本服务器的时钟。")
	refused = problem.Define("bmrRefused",
		"BMR refused {path}: {reason}. Check the connection's region and cluster ID.", "BMR 拒绝了 {path}：{reason}。请检查连接的地域和集群 ID。")
	failing     = problem.Define("bmrFailing", "BMR could not answer {path}: {reason}. Try again shortly.", "BMR 暂时无法响应 {path}：{reason}。请稍后重试。")
	notEndpoint = problem.Define("bmrNotEndpoint", "endpoint must have nothing after its host and port.", "endpoint 的主机和端口之后不能有其他内容。")
)

var readRetries = retry.Policy{
	Tries:      5,
	FirstPause: 20 * time.Millisecond,
	Passing:    func(err error) bool { return failing.In(err) || unreachable.In(err) },
}

// Account is access to BMR in one region.
type Account struct {
	Region          string `json:"region" rule:"required,maxLength=32" pattern:"^[a-z][a-z0-9-]*$" doc:"Such as bj, gz, su or bd."`
	AccessKeyID     string `json:"accessKeyId" rule:"required,maxLength=128" pattern:"^[\\w-]*$"`
	SecretAccessKey string `json:"secretAccessKey" rule:"required,secret,maxLength=256"`
	Endpoint        string `json:"endpoint,omitzero" rule:"maxLength=2048" doc:"In place of https://bmr.REGION.baidubce.com."`
}

// URL is where calls go.
func (a Account) URL() string {
	return cmp.Or(strings.TrimRight(a.Endpoint, "/"), "https://bmr."+a.Region+".baidubce.com")
}

// Check finds what the schema cannot.
func (a Account) Check() []problem.Problem {
	if problems := egress.CheckURL("endpoint", a.URL()); problems != nil {
		return problems
	}
	if parsed, _ := url.Parse(a.URL()); parsed.Scheme+"://"+parsed.Host != a.URL() {
		return []problem.Problem{notEndpoint.MalformedAt("endpoint")}
	}
	return nil
}

// Client calls BMR as one account. Every error is a *problem.Error.
type Client struct {
	Account
	// HTTP is made with egress.Client.
	HTTP *http.Client
}

// get decodes an answer. The key must be in it, even if null, so that other JSON is not taken for an empty list.
func (c Client) get(ctx context.Context, path string, query map[string]string, key string, into any) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return readRetries.Do(ctx, func() error { return c.getOnce(ctx, path, query, key, into) })
}

func (c Client) getOnce(ctx context.Context, path string, query map[string]string, key string, into any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.URL(), nil)
	if err != nil {
		return c.transportError(err)
	}
	c.sign(request, "/v1"+path, query)
	response, err := c.HTTP.Do(request)
	if err != nil {
		return c.transportError(err)
	}
	defer response.Body.Close()
	ctx, end := budget.JoinRead(ctx)
	defer end()
	body, err := budget.ReadJSON(ctx, response.Body)
	if err != nil {
		return c.transportError(err)
	}
	if response.StatusCode != http.StatusOK {
		return statusError(path, response, body)
	}
	var fields map[string]json.RawMessage
	if json.Unmarshal(body, &fields) != nil || fields[key] == nil || json.Unmarshal(body, into) != nil {
		return unreadable.Err(problem.Unavailable, "url", c.URL(), "path", path)
	}
	return nil
}

// sign uses the SDK's signer alone, since its client would dial past the egress policy. The SDK logs
// signatures if its logging is ever switched on.
func (c Client) sign(request *http.Request, path string, query map[string]string) {
	var signed bcehttp.Request
	signed.SetMethod(request.Method)
	signed.SetUri(path)
	signed.SetParams(query)
	signed.SetHeader(bcehttp.HOST, request.URL.Host)
	signed.SetHeader(bcehttp.BCE_DATE, time.Now().UTC().Format(time.RFC3339))
	new(auth.BceV1Signer).Sign(&signed, &auth.BceCredentials{AccessKeyId: c.AccessKeyID, SecretAccessKey: c.SecretAccessKey},
		&auth.SignOptions{HeadersToSign: auth.DEFAULT_HEADERS_TO_SIGN, ExpireSeconds: auth.DEFAULT_EXPIRE_SECONDS})
	request.URL.Path, request.URL.RawQuery = path, signed.QueryString()
	for name, value := range signed.Headers() {
		request.Header.Set(name, value)
	}
}

func (c Client) transportError(err error) error {
	if known, ok := errors.AsType[*problem.Error](err); ok {
		return known
	}
	return unreachable.Err(problem.Unavailable, "url", c.URL(), "cause", cmp.Or(errors.Unwrap(err), err))
}

func statusError(path string, response *http.Response, body []byte) error {
	var said struct{ Code, Message string }
	_ = json.Unmarshal(body, &said)
	if said.Code == "" {
		said.Message = fmt.Sprint("HTTP ", response.StatusCode) // Only BMR's own words are repeated.
	}
	message, class := refused, problem.Rejected
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		message = denied
	case status == http.StatusTooManyRequests, status >= http.StatusInternalServerError:
		message, class = failing, problem.Unavailable
	}
	return message.Err(class, "path", path, "reason", fmt.Sprintf("%.500s", strings.TrimSuffix(said.Message, "."))).
		FromProvider(said.Code, response.Header.Get(bcehttp.BCE_REQUEST_ID))
}
