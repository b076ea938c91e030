package app

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"
)

func (a *App) serve(listener net.Listener, handler http.Handler) {
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		ErrorLog: slog.NewLogLogger(a.Log.Handler(), slog.LevelWarn),
	}
	closeUnusedOnShutdown(server)
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			a.Log.Error("stopped listening", "address", listener.Addr(), "error", err)
		}
	}()
	a.onCloseWithin(func(ctx context.Context) {
		if server.Shutdown(ctx) != nil {
			server.Close()
		}
	})
}

// closeUnusedOnShutdown ends the connections that have sent nothing yet. Browsers and Go's own client open such spares, and
// Shutdown would wait five seconds for them.
func closeUnusedOnShutdown(server *http.Server) {
	var unused sync.Map
	server.ConnState = func(connection net.Conn, state http.ConnState) {
		if state == http.StateNew {
			unused.Store(connection, nil)
		} else {
			unused.Delete(connection)
		}
	}
	server.RegisterOnShutdown(func() {
		for connection := range unused.Range {
			connection.(net.Conn).Close()
		}
	})
}
