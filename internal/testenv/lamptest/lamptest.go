// Package lamptest is what the tests of change control share: a server with one gadget, the lamp.
package lamptest

import (
	"testing"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/gadgets"
)

// Lamp is the gadget's address.
const Lamp = "gadgets/lamp"

// Dials is a gadget's settings.
type Dials = map[string]int

// Start runs a server with the provider's gadgets, and a connection to them.
func Start(t *testing.T, provider *gadgets.Kind, options ...func(*app.Config)) *apptest.Server {
	t.Parallel()
	server := apptest.Start(t, append(options, provider.Install)...)
	server.Connect("shop", "gadget", apptest.JSON{"account": "a"})
	return server
}

// Save saves the lamp with the dials.
func Save(client *apptest.Client, values Dials) {
	client.Save(Lamp, "shop", apptest.JSON{"dials": values})
}

// Deployed is Start with the lamp deployed.
func Deployed(t *testing.T, provider *gadgets.Kind, values Dials, options ...func(*app.Config)) *apptest.Server {
	server := Start(t, provider, options...)
	Save(server.Client, values)
	server.Deploy(Lamp, nil)
	return server
}

// Watching is an option that reads for drift often.
func Watching(config *app.Config) { config.Timing.WatchInterval = 50 * time.Millisecond }

// Eventually waits up to a minute for the condition.
func Eventually(t testing.TB, condition func() bool) {
	t.Helper()
	testenv.Await(t, condition, time.Minute, 25*time.Millisecond)
}

// DeploymentPath is where the API has a deployment.
func DeploymentPath(d httpapi.Deployment) string { return "deployments/" + d.ID.String() }

// AskingAt returns a provider whose step for one dial waits for a person.
func AskingAt(asked string, instructions resource.Instructions) *gadgets.Kind {
	return &gadgets.Kind{BeforeWrite: func(run resource.Run, dial string) (resource.Outcome, error) {
		if dial != asked {
			return resource.Done, nil
		}
		if run.Answer != nil {
			return resource.Outcome{Unverified: true}, nil
		}
		return resource.Outcome{Wait: time.Hour, Instructions: &instructions}, nil
	}}
}
