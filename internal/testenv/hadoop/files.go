package hadoop

import (
	"context"
	"encoding/xml"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/testenv/kerberos"
)

const (
	capacityPrefix = "yarn.scheduler.capacity."
	logging        = `log4j.rootLogger=WARN,console
log4j.appender.console=org.apache.log4j.ConsoleAppender
log4j.appender.console.target=System.err
log4j.appender.console.layout=org.apache.log4j.SimpleLayout
`
)

// seed is the scheduler's first settings, by full key.
func (o Options) seed() map[string]string {
	given := o.Queues
	if given == nil {
		given = map[string]string{"root.queues": "default", "root.default.capacity": "100", "maximum-am-resource-percent": "1.0"}
	}
	seed := map[string]string{}
	for key, value := range given {
		seed[capacityPrefix+strings.TrimPrefix(key, capacityPrefix)] = value
	}
	return seed
}

// ConfDir holds the ith ResourceManager's yarn-site.xml and capacity-scheduler.xml.
func (c *Cluster) ConfDir(i int) string { return filepath.Join(c.Dir, managerID(i)) }

func (c *Cluster) writeFiles() error {
	own, err := os.Hostname()
	if err != nil {
		return err
	}
	// This file replaces all name resolution in the JVMs.
	hosts := "127.0.0.1 localhost " + own + "\n"
	for i, host := range Hosts {
		hosts += c.address(firstNode+i) + " " + host + "\n"
	}
	core, err := c.coreSite()
	if err != nil {
		return err
	}
	files := map[string]string{filepath.Join(c.Dir, "hosts"): hosts}
	for i := range c.managers {
		files[filepath.Join(c.ConfDir(i), "core-site.xml")] = configuration(core)
		files[filepath.Join(c.ConfDir(i), "yarn-site.xml")] = configuration(c.yarnSite())
		files[filepath.Join(c.ConfDir(i), "capacity-scheduler.xml")] = configuration(c.options.seed())
		files[filepath.Join(c.ConfDir(i), "log4j.properties")] = logging
		if gpus := c.options.GPUsPerNode; gpus > 0 {
			files[filepath.Join(c.ConfDir(i), "resource-types.xml")] = configuration(map[string]string{"yarn.resource-types": "yarn.io/gpu"})
			files[filepath.Join(c.ConfDir(i), "node-resources.xml")] = configuration(map[string]string{"yarn.nodemanager.resource-type.yarn.io/gpu": fmt.Sprint(gpus)})
		}
	}
	for path, text := range files {
		if err := writeFile(path, text); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}

func (c *Cluster) coreSite() (map[string]string, error) {
	var memberships []string
	for user, groups := range c.options.Groups {
		memberships = append(memberships, user+"="+strings.Join(groups, ","))
	}
	site := map[string]string{
		"hadoop.tmp.dir":                             filepath.Join(c.Dir, "tmp"),
		"hadoop.security.group.mapping":              "org.apache.hadoop.security.CompositeGroupsMapping", // of none, so no user has a group
		"hadoop.user.group.static.mapping.overrides": strings.Join(memberships, ";"),
		"ipc.client.connect.retry.interval":          "200",
	}
	if c.KDC == nil {
		return site, nil
	}
	service := "HTTP/" + c.address(firstManager)
	keytab, err := c.KDC.Keytab(service)
	maps.Copy(site, map[string]string{
		"hadoop.http.filter.initializers":                "org.apache.hadoop.security.AuthenticationFilterInitializer",
		"hadoop.http.authentication.type":                "kerberos",
		"hadoop.http.authentication.kerberos.principal":  service + "@" + kerberos.Realm,
		"hadoop.http.authentication.kerberos.keytab":     keytab,
		"hadoop.http.authentication.kerberos.name.rules": "DEFAULT",
	})
	return site, err
}

func (c *Cluster) yarnSite() map[string]string {
	const rm, nm = "yarn.resourcemanager.", "yarn.nodemanager."
	site := map[string]string{
		rm + "hostname":                                   c.address(firstManager),
		rm + "client.thread-count":                        "2",
		rm + "scheduler.client.thread-count":              "2",
		rm + "resource-tracker.client.thread-count":       "2",
		rm + "amlauncher.thread-count":                    "2",
		rm + "connect.retry-interval.ms":                  "300",
		rm + "nodemanagers.heartbeat-interval-ms":         "200",
		nm + "vmem-check-enabled":                         "false",
		nm + "pmem-check-enabled":                         "false",
		nm + "container-monitor.enabled":                  "false",
		nm + "disk-health-checker.enable":                 "false",
		"yarn.node-labels.enabled":                        fmt.Sprint(!c.options.LabelsOff),
		"yarn.node-labels.fs-store.root-dir":              "file://" + filepath.Join(c.Dir, "labels"),
		"yarn.node-attribute.fs-store.root-dir":           "file://" + filepath.Join(c.Dir, "attributes"),
		"yarn.scheduler.configuration.store.class":        c.Store,
		"yarn.scheduler.configuration.leveldb-store.path": filepath.Join(c.Dir, "store"),
		"yarn.scheduler.configuration.fs.path":            "file://" + filepath.Join(c.Dir, "store"),
		"yarn.scheduler.minimum-allocation-mb":            "128",
		"yarn.acl.enable":                                 "true",
		"yarn.admin.acl":                                  Admin,
	}
	// A node checks its disk once at the start, even with the checker off. By default it then runs no container on a disk that is 90% full.
	site[nm+"disk-health-checker.max-disk-utilization-per-disk-percentage"] = "100"
	if c.Store == "zk" {
		site["hadoop.zk.address"] = c.zooKeeperAddress()
	}
	if c.options.HA {
		maps.Copy(site, map[string]string{
			rm + "ha.enabled": "true", rm + "ha.automatic-failover.enabled": "false", rm + "cluster-id": "test", rm + "ha.rm-ids": "rm1,rm2",
		})
		for i := range c.managers {
			site[rm+"hostname."+managerID(i)] = c.address(firstManager + i)
			site[rm+"webapp.address."+managerID(i)] = strings.TrimPrefix(c.URLs[i], "http://")
		}
	}
	maps.Copy(site, c.options.Site)
	return site
}

type property struct {
	Name  string `xml:"name"`
	Value string `xml:"value"`
}

type configurationFile struct {
	XMLName    xml.Name   `xml:"configuration"`
	Properties []property `xml:"property"`
}

func configuration(settings map[string]string) string {
	var file configurationFile
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		file.Properties = append(file.Properties, property{name, settings[name]})
	}
	text, _ := xml.MarshalIndent(file, "", "  ")
	return xml.Header + string(text) + "\n"
}

// EditQueues changes the first ResourceManager's capacity-scheduler.xml as an operator would, by full
// key, and refreshes the queues. It is for the file store.
func (c *Cluster) EditQueues(ctx context.Context, set map[string]string, unset []string) error {
	if err := c.Edit("capacity-scheduler.xml", set, unset); err != nil {
		return err
	}
	_, err := c.RMAdmin(ctx, "-refreshQueues")
	return err
}

// Edit changes one of the first ResourceManager's files, and does not load it.
func (c *Cluster) Edit(name string, set map[string]string, unset []string) error {
	path := filepath.Join(c.ConfDir(0), name)
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var file configurationFile
	if err := xml.Unmarshal(text, &file); err != nil {
		return err
	}
	settings := map[string]string{}
	for _, p := range file.Properties {
		if !slices.Contains(unset, p.Name) {
			settings[p.Name] = p.Value
		}
	}
	maps.Copy(settings, set)
	return os.WriteFile(path, []byte(configuration(settings)), 0o644)
}
