package demo

import (
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/bmr"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/bmrsim"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
)

func (d demo) startBMRSandbox() (seed, error) {
	warehouse, err := d.serveResourceManager("sandbox-bmr-yarn", yarnsim.Warehouse())
	if err != nil {
		return nil, err
	}
	clusters := bmrsim.Samples()
	for i, cluster := range clusters {
		manager := warehouse
		if cluster.ID != bmrsim.WarehouseID {
			if manager, err = d.serveResourceManager("sandbox-bmr-"+cluster.Name, yarnsim.Config{Nodes: workersOf(cluster)}); err != nil {
				return nil, err
			}
		}
		clusters[i].ManagerURL = manager.url
	}
	endpoint, err := d.ServeSandbox("sandbox-bmr", bmrsim.New(clusters...))
	return d.seedCluster("warehouse", "sandbox-bmr", bmr.ConnectionName, resource.Document{
		"region": "bj", "endpoint": endpoint, "accessKeyId": bmrsim.AccessKeyID, "secretAccessKey": bmrsim.SecretAccessKey,
		"clusterId": bmrsim.WarehouseID, "resourceManager": warehouse.settings(),
	}), err
}

func workersOf(cluster bmrsim.Cluster) (nodes []yarnsim.Node) {
	for _, group := range cluster.Groups {
		if group.Type == "Master" {
			continue
		}
		for _, instance := range group.Instances {
			nodes = append(nodes, yarnsim.Node{Host: instance.Host, Cores: int64(group.Cores), MemoryMB: int64(group.MemoryGiB) << 10})
		}
	}
	return nodes
}
