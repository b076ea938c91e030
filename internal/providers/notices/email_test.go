package notices_test

import (
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
	"github.com/clusterdeck/clusterdeck/internal/providers/notices"
	"github.com/clusterdeck/clusterdeck/internal/testenv/mailtest"
)

func TestMailGoesOutSafelyOrSaysWhyNot(t *testing.T) {
	certified := httptest.NewTLSServer(nil) // Only its certificate is used, which is for 127.0.0.1.
	certified.Close()
	certificate := certified.TLS.Clone()
	certificate.NextProtos = nil
	roots := filepath.Join(t.TempDir(), "roots.pem")
	require.NoError(t, os.WriteFile(roots, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certified.Certificate().Raw}), 0o600))
	t.Setenv("SSL_CERT_FILE", roots)

	plain, inPlain := mailtest.Start(t, "smtp", nil)
	upgraded, inUpgraded := mailtest.Start(t, "smtp", certificate)
	wrapped, inWrapped := mailtest.Start(t, "smtps", certificate)
	message := notices.Message{ID: "id", At: time.Now(), Tenant: "acme", Text: "部署失败\r\nBcc: other@example.com", Link: "https://deck.example/x"}
	send := func(guard egress.Policy, url, password, to string) error {
		envelope := notices.Envelope{From: "Deck <deck@example.com>", To: []string{to}, Username: mailtest.Username}
		return notices.SendMail(t.Context(), guard, notices.Destination{URL: url, Secret: password, Envelope: envelope}, message)
	}
	const ops = "ops@example.com"
	local := egress.Policy{Loopback: true}

	for url, received := range map[string]<-chan mailtest.Letter{upgraded: inUpgraded, wrapped: inWrapped} {
		require.NoError(t, send(local, url, mailtest.Password, ops), url)
		letter := <-received
		require.True(t, letter.SignedIn)
		require.Equal(t, []string{ops}, letter.To)
		require.Equal(t, "[clusterdeck acme] 部署失败 Bcc: other@example.com", letter.Subject)
		require.Empty(t, letter.Header.Get("Bcc"))
		require.Contains(t, letter.Body, message.Link)
	}

	for _, c := range []struct {
		why, code string
		class     problem.Class
		err       error
	}{
		{"no password in the clear", "mailFailed", problem.Unavailable, send(local, plain, mailtest.Password, ops)},
		{"a wrong password", "mailRefused", problem.Rejected, send(local, upgraded, "mistyped", ops)},
		{"an unknown recipient", "mailRefused", problem.Rejected, send(local, upgraded, mailtest.Password, mailtest.Unknown)},
		{"a passing refusal", "mailRefused", problem.Unavailable, send(local, upgraded, mailtest.Password, mailtest.Busy)},
		{"a certificate for another name", "mailUntrusted", problem.Rejected, send(local, strings.Replace(wrapped, "127.0.0.1", "localhost", 1), mailtest.Password, ops)},
		{"the guard", "addressRefused", problem.Rejected, send(egress.Policy{}, upgraded, mailtest.Password, ops)},
	} {
		require.True(t, problem.Is(c.err, c.class), "%s: %v", c.why, c.err)
		require.Equal(t, c.code, problem.Of(c.err).Problems[0].Code, c.why)
		require.NotContains(t, c.err.Error(), "mistyped", c.why)
	}
	require.Zero(t, len(inPlain)+len(inUpgraded)+len(inWrapped))
}

func TestAClosedMailboxDoesNotKeepANoticeFromTheOthers(t *testing.T) {
	url, received := mailtest.Start(t, "smtp", nil)
	envelope := notices.Envelope{From: "deck@example.com", To: []string{"ops@example.com", mailtest.Unknown, "lead@example.com"}}
	message := notices.Message{ID: "id", At: time.Now(), Tenant: "acme", Text: "It failed"}
	err := notices.SendMail(t.Context(), egress.Policy{Loopback: true}, notices.Destination{URL: url, Envelope: envelope}, message)

	require.True(t, problem.Is(err, problem.Rejected), "another try would send it twice: %v", err)
	require.Contains(t, problem.Of(err).Problems[0].Message, "for "+mailtest.Unknown+".")
	require.Len(t, received, 2)
	require.Equal(t, []string{"ops@example.com"}, (<-received).To)
	require.Equal(t, []string{"lead@example.com"}, (<-received).To)
}
