package app

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAShutdownClosesASpareConnection(t *testing.T) {
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	closeUnusedOnShutdown(server.Config)
	server.Start()
	defer server.Close()
	spare, err := net.Dial("tcp", server.Listener.Addr().String())
	require.NoError(t, err)
	defer spare.Close()
	// Connections are accepted in order, so the server has the spare once it has answered a later one.
	reply, err := server.Client().Get(server.URL)
	require.NoError(t, err)
	reply.Body.Close()

	// This shutdown waits for nothing, so it would leave the spare open.
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_ = server.Config.Shutdown(ended)
	_, err = spare.Read(make([]byte, 1))
	require.ErrorIs(t, err, io.EOF)
}
