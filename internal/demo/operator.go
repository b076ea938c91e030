package demo

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/agent/wire"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

const (
	operatorPace = 3 * time.Second
	mostTenants  = 500
)

// startOperator stands in for the person who edits yarn-site.xml and restarts a ResourceManager, since nobody can log in
// to a simulated one. It looks after them for every tenant, until the server closes.
func (d demo) startOperator(actor access.Actor) {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	d.OnClose(func() { cancel(); <-ended })
	go func() {
		defer close(ended)
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(operatorPace):
			}
			if err := d.visitTenants(ctx, actor); err != nil && ctx.Err() == nil {
				d.Log.Debug("the simulated operator will try again", "error", err)
			}
		}
	}()
}

func (d demo) visitTenants(ctx context.Context, actor access.Actor) error {
	tenants, err := d.Access.Tenants(ctx, actor, store.Paging{Limit: mostTenants})
	for _, tenant := range tenants.Items {
		actor.Tenant, actor.TenantID = tenant.Name, tenant.ID
		err = errors.Join(err, d.followInstructions(ctx, actor))
	}
	return err
}

func (d demo) followInstructions(ctx context.Context, actor access.Actor) error {
	filter := store.DeploymentFilter{Kind: yarn.KindName, State: []string{string(change.WaitingForOperator)}}
	waiting, err := d.Engine.Deployments(ctx, actor, filter, store.Paging{Limit: 50})
	if err != nil {
		return err
	}
	for _, deployment := range waiting.Items {
		step := deployment.Progress.Current()
		if step == nil || step.Instructions == nil {
			continue
		}
		// Instructions without a file ask only for a restart.
		asked := step.Instructions
		if asked.File != wire.SiteFile && asked.File != "" {
			continue
		}
		target, err := d.Engine.Target(ctx, actor, engine.Ref{Kind: deployment.Kind, Name: deployment.Name})
		if err != nil {
			return err
		}
		for _, manager := range *d.managers {
			if manager.isReachedBy(target.Connection) {
				manager.sim.Restart(asked.Set)
			}
		}
	}
	return nil
}

// isReachedBy goes by the address, since a connection in the demo may also lead to a real cluster.
func (m resourceManager) isReachedBy(connection resource.Connection) bool {
	type addresses struct {
		URLs []string `json:"urls"`
	}
	settings := resource.MustAs[struct {
		addresses
		OfBMR addresses `json:"resourceManager"`
	}](connection.Settings)
	return slices.ContainsFunc(slices.Concat(settings.URLs, settings.OfBMR.URLs), func(url string) bool { return strings.TrimRight(url, "/") == m.url })
}
