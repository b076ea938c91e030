// Package httpapi is the REST API and the console's web server.
package httpapi

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/changesets"
	"github.com/clusterdeck/clusterdeck/internal/connections"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/notify"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/timetables"
	"github.com/clusterdeck/clusterdeck/internal/usage"
)

// Prefix is where the API is served.
const Prefix = "/api/v1"

const readyTimeout = 2 * time.Second

// Services is what the routes call.
type Services struct {
	Engine      *engine.Engine
	Connections *connections.Service
	ChangeSets  *changesets.Service
	Timetables  *timetables.Service
	Notify      *notify.Service
	Access      *access.Service
	Usage       *usage.Service
}

// Server is the API. Packages with routes of their own add them with Handle.
type Server struct {
	Services
	Echo *echo.Echo
	API  huma.API
	Log  *slog.Logger
	// Closing ends when the server begins to shut down. Requests that only wait end with it.
	Closing  context.Context
	Patience Patience
	// MostWaits is how many event streams and waiting requests one caller may have open.
	MostWaits int

	budget    *budget.Budget
	waiting   prometheus.Gauge // for the budget
	openWaits openWaits
}

// New returns a server with the routes that all kinds share.
func New(closing context.Context, services Services, log *slog.Logger) *Server {
	s := &Server{Echo: echo.New(), Services: services, Log: log, Closing: closing, Patience: defaultPatience, budget: budget.New(memoryBudget)}
	s.MostWaits, s.openWaits.byCaller = defaultMostWaits, map[waiter]int{}
	s.Echo.HTTPErrorHandler = s.writeEchoError
	s.Echo.IPExtractor = echo.ExtractIPDirect()
	s.Echo.Use(s.serveMetrics(), s.logRequests, recoverPanics, unescapeParams)
	s.API = humaecho.NewV4WithGroup(s.Echo, s.Echo.Group(Prefix), s.apiConfig())

	s.Echo.GET("/healthz", func(c echo.Context) error { return answerProbe(c, s.Engine.Alive()) })
	s.Echo.GET("/readyz", s.ready)
	document := sync.OnceValues(func() ([]byte, error) { return json.Marshal(s.API.OpenAPI()) })
	s.Echo.GET(Prefix+"/openapi.json", func(c echo.Context) error {
		body, err := document()
		if err != nil {
			return err
		}
		return c.JSONBlob(http.StatusOK, body)
	})
	s.kindRoutes()
	s.connectionRoutes()
	s.resourceRoutes()
	s.historyRoutes()
	s.deployRoutes()
	s.deploymentRoutes()
	s.changeSetRoutes()
	s.driftRoutes()
	s.timetableRoutes()
	s.policyRoutes()
	s.freezeRoutes()
	s.channelRoutes()
	s.eventRoutes()
	s.consoleRoutes()
	return s
}

func (s *Server) ready(c echo.Context) error {
	ctx, cancel := context.WithTimeout(c.Request().Context(), readyTimeout)
	defer cancel()
	if s.Closing.Err() != nil {
		return c.String(http.StatusServiceUnavailable, "not ready\n")
	}
	return answerProbe(c, s.Engine.Ready(ctx))
}

func answerProbe(c echo.Context, trouble error) error {
	if trouble != nil {
		return c.String(http.StatusServiceUnavailable, problem.Of(trouble).Error()+"\n")
	}
	return c.String(http.StatusOK, "ok\n")
}

func (s *Server) apiConfig() huma.Config {
	config := huma.DefaultConfig("clusterdeck", "1")
	config.Info.Description = "Change control for shared compute. Clients must tolerate new fields and new values of states, effects and codes."
	config.Servers = []*huma.Server{{URL: Prefix}}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	// Huma's defaults add a $schema field to replies and load a reference page from another site.
	config.CreateHooks, config.OpenAPIPath, config.DocsPath, config.SchemasPath = nil, "", "", ""
	config.Transformers = []huma.Transformer{s.finishReply}
	return config
}
