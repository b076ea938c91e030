// Package demo adds simulated providers and sample resources to the product.
package demo

import (
	"context"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/app"
	"github.com/clusterdeck/clusterdeck/internal/product"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// Install makes a configuration that of the whole product, with the demo.
func Install(config *app.Config) { demo{withHistory: true}.install(config) }

// InstallWithoutHistory leaves out the two weeks of made-up use, which take longer than all the rest of a start.
func InstallWithoutHistory(config *app.Config) { demo{}.install(config) }

// demo is the server that the sandboxes are started for.
type demo struct {
	*app.App
	withHistory bool
	// managers lists the simulated ResourceManagers that have been started.
	managers *[]resourceManager
}

func (d demo) install(config *app.Config) {
	product.Install(config)
	config.Demo = d.start
}

// seed saves a sandbox's connections, on every start, and its sample resources, when fresh is set.
type seed func(ctx context.Context, actor access.Actor, fresh bool) error

func (d demo) start(server *app.App) (func(context.Context) error, error) {
	d.App, d.managers = server, new([]resourceManager)
	var seeds []seed
	for _, startSandbox := range []func() (seed, error){d.startYarnSandbox, d.startBMRSandbox, d.startAlibabaSandbox, d.startIdentitySandbox} {
		started, err := startSandbox()
		if err != nil {
			return nil, err
		}
		seeds = append(seeds, started)
	}
	return func(ctx context.Context) error { return d.seedTenant(ctx, seeds) }, nil
}

func (d demo) seedTenant(ctx context.Context, seeds []seed) error {
	actor := access.Actor{Name: "clusterdeck: demo", Tenant: app.DemoTenant, Role: access.Admin, PlatformAdmin: true}
	tenant, err := d.Access.PutTenant(ctx, actor, app.DemoTenant, new("Demo"), nil, store.Condition{})
	if err != nil {
		return err
	}
	actor.TenantID = tenant.ID
	connections, err := d.Connections.List(ctx, actor, store.Paging{Limit: 1})
	if err != nil {
		return err
	}
	for _, sow := range seeds {
		if err := sow(ctx, actor, len(connections.Items) == 0); err != nil {
			return err
		}
	}
	d.startOperator(actor)
	return nil
}
