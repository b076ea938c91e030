package demo

import (
	"context"
	"fmt"
	"time"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

func (d demo) startYarnSandbox() (seed, error) {
	manager, err := d.serveResourceManager("sandbox-yarn", yarnsim.Analytics())
	return d.seedCluster("analytics", "sandbox-yarn", yarn.ConnectionName, manager.settings()), err
}

// resourceManager is a simulated one that is being served.
type resourceManager struct {
	sim *yarnsim.Sim
	url string
}

func (m resourceManager) settings() map[string]any {
	return map[string]any{"urls": []any{m.url}, "user": "yarn"}
}

// serveResourceManager serves a simulated cluster, whose state outlasts a restart.
func (d demo) serveResourceManager(name string, sample yarnsim.Config) (resourceManager, error) {
	file, err := d.DataPath(name + ".json")
	if err != nil {
		return resourceManager{}, err
	}
	sample.DrainPace = 2 * time.Second
	sim, err := yarnsim.Open(file, sample)
	if err != nil {
		return resourceManager{}, err
	}
	url, err := d.ServeSandbox(name, sim)
	manager := resourceManager{sim, url}
	*d.managers = append(*d.managers, manager)
	return manager, err
}

func (d demo) seedCluster(name, connection, connectionType string, settings resource.Document) seed {
	return func(ctx context.Context, actor access.Actor, fresh bool) error {
		_, err := d.Connections.Save(ctx, actor, connection, connectionType, settings, store.Condition{})
		ref := engine.Ref{Kind: yarn.KindName, Name: name}
		if err == nil && fresh {
			_, err = d.Engine.Pull(ctx, actor, ref, api.PullRequest{Connection: connection})
		}
		if err == nil && fresh && d.withHistory {
			err = d.seedHistory(ctx, actor, ref)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", connection, err)
		}
		return nil
	}
}
