package bmr

import (
	"cmp"
	"context"
	"net"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

const mostPages = 100

// Status is the state of a cluster or an instance. BMR does not publish the list of states.
type Status struct{ State string }

// Cluster is a BMR cluster.
type Cluster struct {
	ID, Name                string
	ImageType, ImageVersion string
	Status                  Status
	Applications            []Application
	ServiceHAEnabled        bool
	SafeModeEnabled         bool    // Kerberos
	Groups                  []Group `json:"-"` // not in a list of clusters
	// SimulatedManagerURL comes from the demo's simulator, never from BMR.
	SimulatedManagerURL string
}

// Application is a service that is installed on a cluster.
type Application struct{ Name, Version string }

// Running reports whether the cluster is ready. BMR calls one with no step to run Waiting.
func (c Cluster) Running() bool { return oneOf(c.Status.State, "Running", "Waiting") }

// ResourceManagerURLs proposes an address on each master. BMR does not report the port, so it is Hadoop's usual one.
func (c Cluster) ResourceManagerURLs() []string {
	if c.SimulatedManagerURL != "" {
		return []string{c.SimulatedManagerURL}
	}
	urls := []string{}
	for _, group := range c.Groups {
		for _, instance := range group.Present() {
			host := instance.PrivateIPAddress
			if c.SafeModeEnabled { // A Kerberos principal holds the host's name.
				host = cmp.Or(instance.HostName, instance.PrivateDNSName, host)
			}
			if oneOf(group.Type, "Master") && host != "" {
				urls = append(urls, "http://"+net.JoinHostPort(host, "8088"))
			}
		}
	}
	return urls
}

// Group is an instance group.
type Group struct {
	ID, Name, Type     string // Type is Master, Core or Task, in any case
	InstanceType       string
	CPU                int
	TotalInstanceCount int
	Instances          []Instance `json:"-"`
}

// Worker reports whether the group is of Core or Task nodes.
func (g Group) Worker() bool { return oneOf(g.Type, "Core", "Task") }

// Present leaves out the machines that are gone for good, though still listed.
func (g Group) Present() []Instance {
	return slices.DeleteFunc(slices.Clone(g.Instances), func(i Instance) bool { return oneOf(i.Status.State, "Terminated", "Deleted", "Released") })
}

// Instance is one machine.
type Instance struct {
	ID, InstanceName string
	PrivateIPAddress string
	PrivateDNSName   string
	HostName         string `json:"-"`
	Status           Status
}

// Names are what YARN may call the machine, likeliest first. BMR does not say which it is.
func (i Instance) Names() []string {
	return slices.DeleteFunc([]string{i.HostName, i.PrivateDNSName, i.InstanceName, i.PrivateIPAddress}, func(name string) bool { return name == "" })
}

func oneOf(word string, words ...string) bool {
	return slices.ContainsFunc(words, func(other string) bool { return strings.EqualFold(word, other) })
}

// Clusters lists the region's clusters.
func (c Client) Clusters(ctx context.Context) ([]Cluster, error) {
	ctx, end := budget.JoinRead(ctx)
	defer end()
	var clusters []Cluster
	query := map[string]string{}
	for range mostPages {
		var page struct {
			Clusters    []Cluster
			IsTruncated bool
			NextMarker  string
		}
		if err := c.get(ctx, "/cluster", query, "clusters", &page); err != nil {
			return nil, err
		}
		clusters = append(clusters, page.Clusters...)
		if !page.IsTruncated {
			return clusters, nil
		}
		query["marker"] = page.NextMarker
	}
	return nil, unreadable.Err(problem.Unavailable, "url", c.URL(), "path", "/cluster")
}

// Cluster describes one cluster, with its instance groups and their instances.
func (c Client) Cluster(ctx context.Context, id string) (cluster Cluster, err error) {
	ctx, end := budget.JoinRead(ctx)
	defer end()
	path := "/cluster/" + id
	err = c.get(ctx, path, nil, "id", &cluster)
	if err == nil {
		cluster.Groups, err = c.groups(ctx, path)
	}
	return cluster, err
}

func (c Client) groups(ctx context.Context, path string) ([]Group, error) {
	var answer struct{ InstanceGroups []Group }
	if err := c.get(ctx, path+"/instanceGroup", nil, "instanceGroups", &answer); err != nil {
		return nil, err
	}
	// This call is in Baidu's SDKs but not in its API reference, so a refusal is put up with.
	var named struct {
		Hosts []struct{ HostName, PrivateIP string }
	}
	if err := c.get(ctx, path+"/hosts", nil, "hosts", &named); problem.Is(err, problem.Unavailable) {
		return nil, err
	}
	hostNames := map[string]string{}
	for _, host := range named.Hosts {
		hostNames[host.PrivateIP] = host.HostName
	}
	for g, group := range answer.InstanceGroups {
		var listed struct{ Instances []Instance }
		if err := c.get(ctx, path+"/instanceGroup/"+group.ID+"/instance", nil, "instances", &listed); err != nil {
			return nil, err
		}
		for i, instance := range listed.Instances {
			listed.Instances[i].HostName = hostNames[instance.PrivateIPAddress]
		}
		answer.InstanceGroups[g].Instances = listed.Instances
	}
	return answer.InstanceGroups, nil
}
