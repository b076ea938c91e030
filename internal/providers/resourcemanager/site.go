package resourcemanager

import (
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// The settings of yarn-site.xml that decide what can be changed.
const (
	KeyScheduler     = "yarn.resourcemanager.scheduler.class"
	KeyLabelsEnabled = "yarn.node-labels.enabled"
	KeyLabelsType    = "yarn.node-labels.configuration-type"
	KeyACLsEnabled   = "yarn.acl.enable"
	KeyStore         = "yarn.scheduler.configuration.store.class"
)

// KeySmallestContainer is the size, in MB, to a multiple of which YARN rounds containers and limits.
const KeySmallestContainer = "yarn.scheduler.minimum-allocation-mb"

// Preemption is one of the scheduler's monitors, which are switched on together.
const (
	KeyMonitorsEnabled = "yarn.resourcemanager.scheduler.monitor.enable"
	KeyMonitorPolicies = "yarn.resourcemanager.scheduler.monitor.policies"

	PreemptionPolicyClass = "org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.ProportionalCapacityPreemptionPolicy"
)

// These place the Fair Scheduler's jobs if its allocation file has no policy. Both are on unless they are set to false.
const (
	KeyFairUserQueues       = "yarn.scheduler.fair.user-as-default-queue"
	KeyFairUndeclaredQueues = "yarn.scheduler.fair.allow-undeclared-pools"
)

// The values of KeyScheduler.
const (
	CapacitySchedulerClass = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler"
	FairSchedulerClass     = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler"
)

const (
	keyHA       = "yarn.resourcemanager.ha.enabled"
	keyIDs      = "yarn.resourcemanager.ha.rm-ids"
	keyHostname = "yarn.resourcemanager.hostname"
	keyAddress  = "yarn.resourcemanager.address"
)

var siteKeys = []string{
	KeyScheduler, KeyLabelsEnabled, KeyLabelsType, KeyACLsEnabled, KeyStore, KeySmallestContainer, keyHA, keyIDs, keyHostname, keyAddress,
	KeyMonitorsEnabled, KeyMonitorPolicies, KeyFairUserQueues, KeyFairUndeclaredQueues,
}

// settingsAtOnce bounds the calls that one read of the settings has open.
const settingsAtOnce = 8

// anyHost matches the addresses that could be any cluster's.
var anyHost = regexp.MustCompile(`^(|0\.0\.0\.0|127\.0\.0\.1|localhost)(:\d+)?$|\$\{`)

// Site holds those of the Key settings that are set, Hadoop's defaults included. It is shared: do not change it.
type Site map[string]string

// Known is false where the settings cannot be read, as behind Knox or when only administrators may.
func (s Site) Known() bool { return len(s) > 0 }

// On reports whether a setting is true.
func (s Site) On(key string) bool { return strings.EqualFold(strings.TrimSpace(s[key]), "true") }

// Off reports whether a setting is false. One that is unset is neither on nor off.
func (s Site) Off(key string) bool { return strings.EqualFold(strings.TrimSpace(s[key]), "false") }

// Has reports whether a switch or a list has a value, however it is spelt. A switch that is unset is false.
func (s Site) Has(key, value string) bool {
	if value == "true" || value == "false" {
		return s.On(key) == (value == "true")
	}
	return strings.Join(strings.Fields(s[key]), "") == value
}

// MonitorPolicies lists the classes that run while the monitors are on.
func (s Site) MonitorPolicies() []string {
	listed, isSet := s[KeyMonitorPolicies]
	if !isSet {
		return []string{PreemptionPolicyClass}
	}
	return strings.Fields(strings.ReplaceAll(listed, ",", " "))
}

// Preempts reports whether the Capacity Scheduler's preemption is on.
func (s Site) Preempts() bool {
	return s.On(KeyMonitorsEnabled) && slices.Contains(s.MonitorPolicies(), PreemptionPolicyClass)
}

// Identity is the same from every ResourceManager of a cluster, and differs between clusters, as
// yarn.resourcemanager.cluster-id often does not. It is empty if the settings cannot tell.
func (s Site) Identity() string {
	addresses := []string{strings.ReplaceAll(s[keyAddress], "${"+keyHostname+"}", s[keyHostname])}
	if s.On(keyHA) {
		addresses = nil
		for _, id := range s.managerIDs() {
			addresses = append(addresses, cmp.Or(s[keyHostname+"."+id], s[keyAddress+"."+id]))
		}
	}
	if slices.ContainsFunc(addresses, anyHost.MatchString) {
		return ""
	}
	slices.Sort(addresses)
	return strings.ToLower(strings.Join(addresses, ","))
}

func (s Site) managerIDs() []string {
	if !s.On(keyHA) {
		return nil
	}
	return strings.Fields(strings.ReplaceAll(s[keyIDs], ",", " "))
}

type rememberedSite struct {
	of   Info
	site Site
	// confRefusal is how it answered SchedulerConf, if it does not serve that.
	confRefusal atomic.Pointer[error]
}

// Site returns the settings that the ResourceManager described by info started with.
// They change only with a restart, so they are read once for each.
func (c *Client) Site(ctx context.Context, info Info) (Site, error) {
	if last := c.site.Load(); last != nil && last.of == info {
		return last.site, nil
	}
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	site := Site{}
	err := c.readSettings(ctx, info.URL, slices.Compact(slices.Sorted(slices.Values(slices.Concat(siteKeys, c.moreSiteKeys)))), site)
	for _, id := range site.managerIDs() {
		if err != nil {
			break
		}
		err = c.readSettings(ctx, info.URL, []string{keyHostname + "." + id, keyAddress + "." + id}, site)
	}
	if Denied.In(err) {
		return Site{}, nil
	} else if err != nil {
		return nil, err
	}
	c.site.Store(&rememberedSite{of: info, site: site})
	return site, nil
}

// Managers is how many ResourceManagers the cluster has, by its URLs and the last Site. It makes no call.
func (c *Client) Managers() int {
	count := len(slices.Compact(slices.Sorted(slices.Values(c.bases))))
	if last := c.site.Load(); last != nil {
		return max(count, len(last.site.managerIDs()))
	}
	return count
}

// readSettings asks for keys by name, since the whole of /conf is large and may hold passwords.
func (c *Client) readSettings(ctx context.Context, base string, keys []string, into Site) error {
	values := make([]*string, len(keys))
	var group errgroup.Group
	group.SetLimit(settingsAtOnce)
	for i, key := range keys {
		group.Go(func() (err error) {
			values[i], err = c.setting(ctx, base, key)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, value := range values {
		if value != nil {
			into[keys[i]] = *value
		}
	}
	return nil
}

func (c *Client) setting(ctx context.Context, base, key string) (value *string, err error) {
	asked := call{method: http.MethodGet, path: "/conf", atRoot: true, limit: settingLimit, query: url.Values{"name": {key}}}
	asked.read = func(response reply) error {
		// Depending on the release, the property stands alone or inside <configuration>.
		var answer struct {
			property
			Wrapped []property `xml:"property"`
		}
		if err := xml.NewDecoder(response.body).Decode(&answer); err != nil {
			return err
		}
		for _, p := range append(answer.Wrapped, answer.property) {
			if p.Name == key {
				value = &p.Value
				return nil
			}
		}
		return errors.New("no " + key)
	}
	if err := c.send(ctx, base, asked); err != nil && !NotServed.In(err) {
		return nil, err
	}
	return value, nil
}
