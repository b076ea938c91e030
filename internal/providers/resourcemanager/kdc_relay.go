package resourcemanager

import (
	"context"
	"encoding/binary"
	"io"
	"net"
	"sync/atomic"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
)

const (
	// The largest tickets, which are Active Directory's, stay under 64 KiB.
	maxKDCAnswer = 1 << 20
	// The Kerberos library gives up on an exchange after this long.
	kdcExchangeTimeout = 5 * time.Second
)

// kdcRelay stands between the Kerberos library and a KDC, on loopback. The library dials for itself, and allocates as many bytes
// as the first four of an answer announce: for a web server's "HTTP", that is 1.2 GB.
type kdcRelay struct {
	net.Listener
	kdc    string
	policy egress.Policy
	// sawOversized is set once an answer has been held back.
	sawOversized atomic.Bool
}

// relayTo serves until the relay is closed.
func relayTo(kdc string, policy egress.Policy) (*kdcRelay, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	relay := &kdcRelay{Listener: listener, kdc: kdc, policy: policy}
	go func() {
		for {
			library, err := listener.Accept()
			if err != nil {
				return
			}
			go relay.exchange(library)
		}
	}()
	return relay, nil
}

// exchange passes on one request and its answer. The library learns of any failure from its closed connection.
func (r *kdcRelay) exchange(library net.Conn) {
	defer library.Close()
	ctx, cancel := context.WithTimeout(context.Background(), kdcExchangeTimeout)
	defer cancel()
	kdc, err := r.policy.DialContext(ctx, "tcp", r.kdc)
	if err != nil {
		return
	}
	context.AfterFunc(ctx, func() { kdc.Close() })
	go func() { _, _ = io.Copy(kdc, library) }()

	// Over TCP, each message follows its length in four bytes (RFC 4120, 7.2.2).
	var length uint32
	if binary.Read(kdc, binary.BigEndian, &length) != nil {
		return
	}
	if length > maxKDCAnswer {
		r.sawOversized.Store(true)
		return
	}
	if binary.Write(library, binary.BigEndian, length) == nil {
		_, _ = io.CopyN(library, kdc, int64(length))
	}
}
