package notices

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/textproto"
	"net/url"
	"strconv"
	"strings"

	"github.com/wneessen/go-mail"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
)

// Email is the type of destination that SendMail serves.
const Email = "email"

const (
	longestSubject = 120
	implicitTLS    = "smtps"
	// firstLastingCode begins the SMTP replies that another try would only get again.
	firstLastingCode = 500
)

var (
	defaultPorts = map[string]string{"smtp": "25", implicitTLS: "465"}

	mailRefused = problem.Define("mailRefused",
		"The mail server answered with code {code}. Check the user name, the password, the sender and each recipient.",
		"邮件服务器返回了代码 {code}。请检查用户名、密码、发件人和各个收件人。")
	mailPartlyRefused = problem.Define("mailPartlyRefused",
		"The mail server did not take the notice for {recipients}. The other recipients got it.", "邮件服务器未接受发给 {recipients} 的通知，其他收件人已收到。")
	mailUntrusted = problem.Define("mailUntrusted",
		"The mail server's certificate is not trusted, or is for another name.", "邮件服务器的证书不受信任，或与其名称不符。")
	mailFailed = problem.Define("mailFailed",
		"The mail server could not be reached, or did not offer what is needed. A password is sent only over smtps:// or STARTTLS.",
		"无法连接邮件服务器，或其不支持所需的功能。密码只会通过 smtps:// 或 STARTTLS 发送。")
)

// Envelope is who sends an e-mail, and to whom.
type Envelope struct {
	From     string
	To       []string
	Username string // empty for a server that needs no sign-in
}

type mailServer struct {
	host        string
	port        int
	implicitTLS bool
}

// IsMailServer reports whether an address is smtp:// or smtps://, with a host, perhaps a port, and no more.
func IsMailServer(address string) bool {
	_, ok := parseMailServer(address)
	return ok
}

func parseMailServer(address string) (mailServer, bool) {
	parsed, err := url.Parse(address)
	if err != nil || defaultPorts[parsed.Scheme] == "" || parsed.Hostname() == "" || parsed.User != nil || len(parsed.Path) > 1 || parsed.RawQuery != "" {
		return mailServer{}, false
	}
	port, err := strconv.ParseUint(cmp.Or(parsed.Port(), defaultPorts[parsed.Scheme]), 10, 16)
	return mailServer{parsed.Hostname(), int(port), parsed.Scheme == implicitTLS}, err == nil && port > 0
}

// SendMail makes one attempt. An error of class Unavailable is worth another.
func SendMail(ctx context.Context, guard egress.Policy, to Destination, message Message) error {
	ctx, cancel := context.WithTimeout(ctx, SendTimeout)
	defer cancel()
	server, ok := parseMailServer(to.URL)
	if !ok {
		return mailFailed.Err(problem.Rejected)
	}
	letter, err := compose(to.Envelope, message)
	if err != nil {
		return err
	}
	client, err := mail.NewClient(server.host, server.options(ctx, guard, to)...)
	if err != nil {
		return err
	}
	err = client.DialAndSendWithContext(ctx, letter)
	if letter.IsDelivered() { // To try again after a failed goodbye would send it twice.
		return nil
	}
	failure, known := errors.AsType[*mail.SendError](err)
	if known && failure.Reason == mail.ErrSMTPRcptTo && failure.ErrorCode() >= firstLastingCode && len(to.To) > 1 {
		return sendToEach(ctx, client, to.Envelope, message)
	}
	return judgeMail(err)
}

// sendToEach gives each recipient a letter of their own, so that one closed mailbox does not silence the channel.
// The library drops a letter if any of its recipients is refused.
func sendToEach(ctx context.Context, client *mail.Client, envelope Envelope, message Message) error {
	var letters []*mail.Msg
	for _, recipient := range envelope.To {
		letter, err := compose(Envelope{From: envelope.From, To: []string{recipient}}, message)
		if err != nil {
			return err
		}
		letters = append(letters, letter)
	}
	err := client.DialAndSendWithContext(ctx, letters...)
	var missed []string
	for i, letter := range letters {
		if !letter.IsDelivered() {
			missed = append(missed, envelope.To[i])
		}
	}
	switch len(missed) {
	case 0:
		return nil
	case len(letters):
		return judgeMail(err)
	}
	return mailPartlyRefused.Err(problem.Rejected, "recipients", strings.Join(missed, ", "))
}

func (s mailServer) options(attempt context.Context, guard egress.Policy, to Destination) []mail.Option {
	dial := func(ctx context.Context, network, _ string) (net.Conn, error) {
		conn, err := guard.DialContext(ctx, network, net.JoinHostPort(s.host, strconv.Itoa(s.port)))
		if err != nil {
			return nil, err
		}
		// The library times each command by itself, and leaves the connection open if the sign-in fails.
		context.AfterFunc(attempt, func() { conn.Close() })
		if s.implicitTLS {
			return tls.Client(conn, &tls.Config{ServerName: s.host, MinVersion: tls.VersionTLS12}), nil
		}
		return conn, nil
	}
	startTLS := mail.TLSOpportunistic
	switch {
	case s.implicitTLS:
		startTLS = mail.NoTLS
	case to.Username != "":
		startTLS = mail.TLSMandatory
	}
	options := []mail.Option{mail.WithDialContextFunc(dial), mail.WithTLSPolicy(startTLS)}
	if to.Username == "" {
		return options
	}
	return append(options, mail.WithUsername(to.Username), mail.WithPassword(to.Secret), mail.WithOpportunisticSMTPAuth(mail.SMTPAuthPlain, mail.SMTPAuthLogin))
}

func compose(envelope Envelope, message Message) (*mail.Msg, error) {
	letter := mail.NewMsg(mail.WithNoDefaultUserAgent())
	if err := errors.Join(letter.From(envelope.From), letter.To(envelope.To...)); err != nil {
		return nil, err
	}
	text := oneLine(message.Text)
	letter.Subject(fmt.Sprintf("[clusterdeck %s] %.*s", message.Tenant, longestSubject, text))
	letter.SetMessageIDWithValue(message.ID + "@clusterdeck")
	letter.SetDateWithValue(message.At)
	letter.SetGenHeader("Auto-Submitted", "auto-generated")
	letter.SetBodyString(mail.TypeTextPlain, text+"\n\n"+message.Link)
	return letter, nil
}

// judgeMail gives only the reply's code, since its text may repeat what was sent.
func judgeMail(err error) error {
	if refusal, ok := errors.AsType[*problem.Error](err); ok {
		return refusal
	}
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return mailUntrusted.Err(problem.Rejected)
	}
	var code int
	if failure, ok := errors.AsType[*mail.SendError](err); ok {
		code = failure.ErrorCode()
	} else if reply, ok := errors.AsType[*textproto.Error](err); ok {
		code = reply.Code
	}
	switch {
	case code >= firstLastingCode:
		return mailRefused.Err(problem.Rejected, "code", code)
	case code > 0:
		return mailRefused.Err(problem.Unavailable, "code", code)
	}
	return mailFailed.Err(problem.Unavailable)
}
