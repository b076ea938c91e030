package gadgets

import (
	"context"
	"crypto/rand"
	"sync"

	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// Accounts is the kind for a server that tests share. Each account has a provider of its own, with its gadgets and its hooks.
type Accounts struct {
	Kind      // It serves the accounts that nobody opened.
	providers sync.Map
}

// Install is an option for apptest.Share.
func (a *Accounts) Install(config *app.Config) {
	config.Parts = append(config.Parts, func(registry *resource.Registry, _ egress.Policy) app.Routes {
		registry.Register(a, connectionType)
		return nil
	})
}

// Open returns the settings of a connection to this provider.
func (a *Accounts) Open(provider *Kind) Settings {
	settings := Settings{Account: rand.Text()}
	a.providers.Store(settings.Account, provider)
	return settings
}

func (a *Accounts) providerOf(target resource.Target) *Kind {
	if provider, opened := a.providers.Load(account(target.Connection.Settings)); opened {
		return provider.(*Kind)
	}
	return &a.Kind
}

// Describe implements resource.Kind.
func (a *Accounts) Describe() resource.Description {
	description := a.Kind.Describe()
	description.Price = func(ctx context.Context, input resource.PlanInput) resource.Cost {
		return a.providerOf(input.Target).price(ctx, input)
	}
	return description
}

// Observe implements resource.Kind.
func (a *Accounts) Observe(ctx context.Context, target resource.Target) (resource.Live, error) {
	return a.providerOf(target).Observe(ctx, target)
}

// Apply implements resource.Kind.
func (a *Accounts) Apply(ctx context.Context, run resource.Run) (resource.Outcome, error) {
	return a.providerOf(run.Target).Apply(ctx, run)
}
