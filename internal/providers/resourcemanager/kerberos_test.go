package resourcemanager_test

import (
	"encoding/base64"
	"encoding/binary"
	"io"
	"net"
	"net/http"
	"testing"
	"time"

	"github.com/jcmturner/gokrb5/v8/iana/etypeID"
	"github.com/jcmturner/gokrb5/v8/iana/msgtype"
	"github.com/jcmturner/gokrb5/v8/iana/nametype"
	"github.com/jcmturner/gokrb5/v8/keytab"
	"github.com/jcmturner/gokrb5/v8/messages"
	"github.com/jcmturner/gokrb5/v8/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	rm "github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
)

// serveBytes is a stand-in for a KDC on loopback, which gives one answer to every request.
func serveBytes(t *testing.T, answer []byte) (address string) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			connection, err := listener.Accept()
			if err != nil {
				return
			}
			// Over TCP, each message follows its length in four bytes (RFC 4120, 7.2.2).
			var length uint32
			if binary.Read(connection, binary.BigEndian, &length) == nil {
				_, _ = io.CopyN(io.Discard, connection, int64(length))
				_, _ = connection.Write(answer)
			}
			_ = connection.Close()
		}
	}()
	return listener.Addr().String()
}

const realm, cipher = "EXAMPLE.COM", etypeID.AES256_CTS_HMAC_SHA1_96

// behindKDC returns the client of a ResourceManager that asks for a ticket.
func behindKDC(t *testing.T, kdc string) *rm.Client {
	keys := keytab.New()
	require.NoError(t, keys.AddEntry("yarn", realm, "password", time.Now(), 1, cipher))
	return connect(t, rm.Settings{
		URLs: []string{serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("WWW-Authenticate", "Negotiate")
			w.WriteHeader(http.StatusUnauthorized)
		}))},
		Kerberos: &rm.Kerberos{Principal: "yarn@" + realm, Keytab: base64.StdEncoding.EncodeToString(must(keys.Marshal())), KDCs: []string{kdc}},
	})
}

func TestAWebServerInPlaceOfAKDCIsNamedAndItsAnswerIsNotTakenForALength(t *testing.T) {
	t.Parallel()
	webServer := serveBytes(t, []byte("HTTP/1.1 400 Bad Request\r\n\r\n"))
	err := errorOf(behindKDC(t, webServer).Info(t.Context()))
	failed(t, err, problem.Rejected, "rmNotAKDC")
	assert.ErrorContains(t, err, webServer)
}

func TestAKDCAnswerThatMakesTheLibraryPanicIsAnError(t *testing.T) {
	t.Parallel()
	// The library cuts a checksum of 12 bytes off the ciphertext, without looking at its length.
	cutShort := types.EncryptedData{EType: cipher, KVNO: 1, Cipher: []byte{1}}
	answer := messages.ASRep{KDCRepFields: messages.KDCRepFields{
		PVNO: 5, MsgType: msgtype.KRB_AS_REP, CRealm: realm,
		CName:   types.NewPrincipalName(nametype.KRB_NT_PRINCIPAL, "yarn"),
		Ticket:  messages.Ticket{TktVNO: 5, Realm: realm, SName: types.NewPrincipalName(nametype.KRB_NT_SRV_INST, "krbtgt/"+realm), EncPart: cutShort},
		EncPart: cutShort,
	}}
	message := must(answer.Marshal())
	client := behindKDC(t, serveBytes(t, append(binary.BigEndian.AppendUint32(nil, uint32(len(message))), message...)))

	for range 2 { // The second call would hang if the panic had left a lock held.
		err := errorOf(client.Info(t.Context()))
		failed(t, err, problem.Unavailable, "rmNoKerberosTicket")
		assert.ErrorContains(t, err, "an unreadable answer")
	}
}
