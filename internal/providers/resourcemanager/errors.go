package resourcemanager

import (
	"context"
	"crypto/tls"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

const (
	longestError   = 16 << 10
	longestExcerpt = 600
	// unroutedMethod is all that an older ResourceManager says, in a 500, of a method that a path lacks.
	unroutedMethod = "WebApplicationException"
)

// Errors that callers tell apart, with In.
var (
	// NotMutable is the answer to SchedulerConf and UpdateScheduler on the file store, or under another scheduler.
	NotMutable = problem.Define("rmNotMutable",
		"The ResourceManager at {url} does not keep its queues in a store that its API can change. Run clusterdeck agent on its host, or set yarn.scheduler.configuration.store.class.",
		"{url} 上的 ResourceManager 未将队列保存在可通过 API 修改的存储中。请在其主机上运行 clusterdeck agent，或设置 yarn.scheduler.configuration.store.class。")
	// NotServed is the answer to a call that this release lacks, or that a gateway does not route.
	NotServed = problem.Define("rmNotServed",
		"{url} does not serve {call}. Check that this is the ResourceManager's web address, usually on port 8088.",
		"{url} 不提供 {call}。请确认这是 ResourceManager 的 Web 地址（通常为 8088 端口）。")
	// Denied is a 401 or 403.
	Denied = problem.Define("rmDenied",
		"The ResourceManager at {url} did not allow {call}: {reason}. Check the connection's user or credentials; the user must be in yarn.admin.acl.",
		"{url} 上的 ResourceManager 不允许 {call}：{reason}。请检查连接的用户或凭据；该用户必须在 yarn.admin.acl 中。")
	// Refused is a write that breaks one of YARN's rules.
	Refused = problem.Define("rmRefused", "YARN refused the change: {reason}", "YARN 拒绝了此变更：{reason}")
)

var (
	unreachable = problem.Define("rmUnreachable",
		"Cannot reach the ResourceManager at {url}: {cause}. Check that it is running, and the connection's address.",
		"无法连接 {url} 上的 ResourceManager：{cause}。请确认它正在运行，并检查连接的地址。")
	interrupted = problem.Define("rmInterrupted",
		"The call to the ResourceManager at {url} broke off: {cause}. Check its log, and whether it serves http or https.",
		"对 {url} 上 ResourceManager 的调用中断：{cause}。请查看其日志，并确认它使用的是 http 还是 https。")
	tooSlow = problem.Define("rmTimeout",
		"The ResourceManager at {url} did not answer in time. Check its load and the network, then try again.",
		"{url} 上的 ResourceManager 未及时响应。请检查其负载和网络后重试。")
	untrusted = problem.Define("rmUntrusted",
		"The certificate of {url} is not trusted: {cause}. If a private authority signed it, add that authority's CA certificate to the connection.",
		"{url} 的证书不受信任：{cause}。如果它由私有机构签发，请在连接中添加该机构的 CA 证书。")
	tooLarge = problem.Define("rmAnswerTooLarge",
		"The answer from {url} is larger than {limit} MiB. Check that this is the ResourceManager's web address.",
		"{url} 的响应超过 {limit} MiB。请确认这是 ResourceManager 的 Web 地址。")
	unreadable = problem.Define("rmUnreadable",
		"The answer from {url} to {call} is not a ResourceManager's ({cause}). Check the address, and any proxy or sign-in page in front of it.",
		"{url} 对 {call} 的响应不是 ResourceManager 的响应（{cause}）。请检查地址，以及其前面的代理或登录页。")
	standby = problem.Define("rmStandby",
		"The ResourceManager at {url} is on standby. List every ResourceManager's address in the connection.",
		"{url} 上的 ResourceManager 处于备用状态。请在连接中列出所有 ResourceManager 的地址。")
	noneActive = problem.Define("rmNoneActive", "None of the {count} ResourceManagers answers as the active one.", "{count} 个 ResourceManager 均未以活动状态响应。")
	redirected = problem.Define("rmRedirected",
		"{url} answered with a redirect, which clusterdeck never follows. Give the ResourceManager's own address.",
		"{url} 返回了重定向，clusterdeck 不会跟随重定向。请填写 ResourceManager 自身的地址。")
	needsKerberos = problem.Define("rmNeedsKerberos",
		"The ResourceManager at {url} asks for Kerberos. Give the connection a principal and keytab that its realm accepts.",
		"{url} 上的 ResourceManager 要求 Kerberos 认证。请为连接配置其 realm 认可的主体和 keytab。")
	failing = problem.Define("rmFailing",
		"The ResourceManager at {url} failed on {call}: {reason}. Check its log, then try again.",
		"{url} 上的 ResourceManager 处理 {call} 时出错：{reason}。请查看其日志后重试。")
)

func (c call) String() string { return c.method + " " + c.path }

func transportError(base string, err error) error {
	if refused, ok := errors.AsType[*problem.Error](err); ok {
		return refused
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return untrusted.Err(problem.Rejected, "url", base, "cause", certificate.Err)
	}
	if dial, ok := errors.AsType[*net.OpError](err); ok && dial.Op == "dial" {
		return final(unreachable.Err(problem.Unavailable, "url", base, "cause", dial.Err))
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return tooSlow.Err(problem.Unavailable, "url", base)
	}
	return interrupted.Err(problem.Unavailable, "url", base, "cause", excerpt(err.Error()))
}

// final marks the failure of a call that cannot take effect later.
func final(err error) error {
	known, ok := errors.AsType[*problem.Error](err)
	if !ok {
		return err
	}
	marked := *known
	marked.Final = true
	return &marked
}

// gatewayGaveUp reports whether a status may come from a gateway that passed the call on and stopped
// waiting for its answer. Knox says that with a 500.
func (c *Client) gatewayGaveUp(status int) bool {
	fromKnox := c.settings.Knox != nil && status == http.StatusInternalServerError
	return fromKnox || status == http.StatusBadGateway || status == http.StatusGatewayTimeout
}

func readError(ctx context.Context, base string, call call, err error) error {
	if refused, ok := errors.AsType[*problem.Error](err); ok {
		return refused
	}
	if exceeded, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return tooLarge.Err(problem.Unavailable, "url", base, "limit", exceeded.Limit>>20)
	}
	if ctx.Err() != nil {
		return transportError(base, context.Cause(ctx))
	}
	return unreadable.Err(problem.Unavailable, "url", base, "call", call, "cause", excerpt(err.Error()))
}

func statusError(base string, call call, response *http.Response) error {
	reason, status := reasonOf(response), response.StatusCode
	message, class := failing, problem.Unavailable
	switch {
	case status == http.StatusTemporaryRedirect:
		message = standby
	case status < http.StatusBadRequest:
		message, class = redirected, problem.Rejected
	case status == http.StatusUnauthorized && response.Header.Get("WWW-Authenticate") == "Negotiate": // With a token after it, the sign-in worked.
		message, class = needsKerberos, problem.Rejected
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		message, class = Denied, problem.Rejected
	case strings.Contains(reason, "Configuration change only supported by"), strings.Contains(reason, "from a mutable-conf scheduler"):
		message, class = NotMutable, problem.Rejected
	case status == http.StatusMethodNotAllowed, reason == unroutedMethod, status == http.StatusNotFound && call.method == http.MethodGet:
		message, class = NotServed, problem.Rejected
	case call.method != http.MethodGet && (status == http.StatusBadRequest || status == http.StatusNotFound):
		message, class = Refused, problem.Rejected // YARN answers 404 to some refused label writes.
	}
	return message.Err(class, "url", base, "call", call, "reason", reason).FromProvider(strconv.Itoa(status), "")
}

// reasonOf finds YARN's words, which come as a RemoteException or, from scheduler-conf, as plain text.
// A page from something else is never repeated: it is not the caller's to read.
func reasonOf(response *http.Response) string {
	body, _ := io.ReadAll(io.LimitReader(response.Body, longestError))
	var remote struct {
		XMLName   xml.Name `xml:"RemoteException"`
		Exception string   `xml:"exception"`
		Message   string   `xml:"message"`
	}
	text := strings.TrimSpace(string(body))
	switch {
	case xml.Unmarshal(body, &remote) == nil && remote.Message != "":
		return excerpt(remote.Message)
	case remote.Exception == unroutedMethod:
		return unroutedMethod
	case text != "" && text[0] != '<' && strings.HasPrefix(response.Header.Get("Content-Type"), xmlType):
		return excerpt(text)
	}
	return fmt.Sprint("HTTP ", response.StatusCode, " ", http.StatusText(response.StatusCode))
}

// excerpt makes foreign text one short line that Postgres can store.
func excerpt(text string) string {
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "?"), "\x00", "")
	return fmt.Sprintf("%.*s", longestExcerpt, strings.Join(strings.Fields(text), " "))
}
