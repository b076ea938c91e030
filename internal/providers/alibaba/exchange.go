package alibaba

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

const longestMessage = 500

var (
	refused     = problem.Define("alibabaRefused", "Alibaba Cloud refused {action} with {code}. {detail}", "阿里云拒绝了 {action}，错误码 {code}。{detail}")
	gone        = problem.Define("alibabaNotFound", "Alibaba Cloud found nothing for {action}: {code}. {detail}", "阿里云未找到 {action} 的目标，错误码 {code}。{detail}")
	throttled   = problem.Define("alibabaThrottled", "Alibaba Cloud is limiting the rate of {action}: {code}. {detail}", "阿里云对 {action} 进行了限流，错误码 {code}。{detail}")
	busy        = problem.Define("alibabaBusy", "Alibaba Cloud cannot do {action} just now: {code}. {detail}", "阿里云暂时无法执行 {action}，错误码 {code}。{detail}")
	failed      = problem.Define("alibabaFailed", "Alibaba Cloud failed during {action} with {code}. {detail}", "阿里云执行 {action} 时出错，错误码 {code}。{detail}")
	unreachable = problem.Define("alibabaUnreachable", "Alibaba Cloud could not be reached for {action}: {cause}.", "无法连接阿里云以执行 {action}：{cause}。")
	noAnswer    = problem.Define("alibabaNoAnswer", "Alibaba Cloud did not answer {action}: {cause}.", "阿里云未响应 {action}：{cause}。")
	garbled     = problem.Define("alibabaUnreadable", "The answer to {action} is not one that Alibaba Cloud gives.", "{action} 的响应不是阿里云的有效响应。")
)

// serverFaults are the codes that blame the service, whichever status they come with.
var serverFaults = []string{"ServiceUnavailable", "InternalError", "UnknownError", "DbError", "AliyunError"}

// IsGone reports whether err says that the cluster or Tensorboard does not exist.
func IsGone(err error) bool { return gone.In(err) }

// HadNoEffect reports whether a failed write certainly changed nothing.
func HadNoEffect(err error) bool {
	return problem.Is(err, problem.Rejected) || throttled.In(err) || busy.In(err) || unreachable.In(err)
}

func unreadable(action Action) error { return garbled.Err(problem.Unavailable, "action", action.Name) }

// exchange is the transport of one attempt. It adds the context, which the SDK lacks, and keeps the
// reply from the SDK, which would follow redirects, panic on a numeric code and quote secrets.
type exchange struct {
	ctx       context.Context
	transport http.RoundTripper
	status    int
	body      []byte
}

func (x *exchange) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(x.ctx, callTimeout)
	defer cancel()
	response, err := x.transport.RoundTrip(request.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	x.status = response.StatusCode
	ctx, end := budget.JoinRead(ctx)
	defer end()
	x.body, err = budget.ReadJSON(ctx, response.Body)
	if err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: http.StatusOK, Body: http.NoBody}, nil
}

// failure explains an attempt that got no reply.
func (x *exchange) failure(action Action, err error) error {
	if known, ok := errors.AsType[*problem.Error](err); ok {
		return known
	}
	if x.ctx.Err() != nil {
		return x.ctx.Err()
	}
	// Its text has the whole URL, with the key's ID and any security token.
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	if dial, ok := errors.AsType[*net.OpError](err); untrusted || (ok && dial.Op == "dial") {
		neverSent := unreachable.Err(problem.Unavailable, "action", action.Name, "cause", err)
		neverSent.Final = true
		return neverSent
	}
	return noAnswer.Err(problem.Unavailable, "action", action.Name, "cause", err)
}

// refusal explains a reply that is no success. It goes by the code, since statuses differ by product.
func (x *exchange) refusal(action Action, secrets ...string) error {
	var reply struct {
		Code, Message, RequestID Text
		Success                  Flag
	}
	malformed := json.Unmarshal(x.body, &reply) != nil
	if x.status/100 == 2 && malformed {
		return unreadable(action)
	}
	if x.status/100 == 2 && reply.Success != False {
		return nil
	}
	code := fmt.Sprintf("%.100s", reply.Code)
	message, class := classify(action, x.status, code)
	shown := code
	if code == "" {
		shown = fmt.Sprint("HTTP ", x.status)
	}
	detail := withoutSecrets(code, string(reply.Message), secrets)
	failure := message.Err(class, "action", action.Name, "code", shown, "detail", detail).FromProvider(code, fmt.Sprintf("%.100s", reply.RequestID))
	failure.Final = !stillAtWork(x.status, code)
	return failure
}

// stillAtWork reports whether an error leaves the service working on the call: a gateway stopped
// waiting for it, or this was a second copy.
func stillAtWork(status int, code string) bool {
	gaveUp := status == http.StatusBadGateway || status == http.StatusGatewayTimeout
	return gaveUp || strings.Contains(code, "Timeout") || code == "SignatureNonceUsed"
}

func classify(action Action, status int, code string) (problem.Message, problem.Class) {
	// The gateway answers 404 to a wrong action, host, scheme or key, so that alone proves nothing.
	fromGateway := code == "" || slices.ContainsFunc(
		[]string{"InvalidApi", "InvalidAction", "InvalidProduct", "InvalidProtocol", "InvalidAccessKeyId", "InvalidVersion"},
		func(prefix string) bool { return strings.HasPrefix(code, prefix) })
	switch {
	case strings.Contains(code, "Throttling"), status == http.StatusTooManyRequests:
		return throttled, problem.Unavailable
	case code == "InvalidClusterStatus", code == "ConflictOpt":
		return busy, problem.Unavailable
	// E-HPC answers 406 when its database, its agent or another product has failed, which can be after it has acted.
	case status == http.StatusNotAcceptable, slices.Contains(serverFaults, code):
		return failed, problem.Unavailable
	// A used nonce means that Go resent a GET whose first copy did arrive.
	case code == "SignatureNonceUsed", status >= http.StatusInternalServerError, status == http.StatusRequestTimeout:
		return failed, problem.Unavailable
	case code == "ClusterNotFound", action.Product == dlc && status == http.StatusNotFound && !fromGateway:
		return gone, problem.Rejected
	}
	return refused, problem.Rejected
}

func withoutSecrets(code, message string, secrets []string) string {
	// A complaint about the signature quotes the whole request.
	if strings.Contains(code, "Signature") {
		return ""
	}
	for _, secret := range secrets {
		if secret == "" {
			continue
		}
		quoted, _ := json.Marshal(secret)
		for _, form := range []string{secret, strings.Trim(string(quoted), `"`), url.QueryEscape(secret)} {
			message = strings.ReplaceAll(message, form, "***")
		}
	}
	return fmt.Sprintf("%.*s", longestMessage, strings.ReplaceAll(message, "\x00", ""))
}
