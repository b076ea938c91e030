package capacity_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

func TestALargestContainerIsLoweredInAnyTypeOfResource(t *testing.T) {
	const same = "root.a.maximum-allocation=memory-mb=8192,vcores=4"
	cluster := capacity.Cluster{
		Release: capacity.ReleaseOf("3.4.2"),
		Site:    map[string]string{"yarn.scheduler.maximum-allocation-mb": "8192", "yarn.scheduler.maximum-allocation-vcores": "4"},
	}
	for _, c := range []struct{ why, from, to, want string }{
		{"less memory than the cluster's", "", "root.a.maximum-allocation-mb=1024", "root.a 1024 memory-mb unsure=false"},
		{"a reservable queue is a parent to YARN", "root.a.reservable=true", "root.a.reservable=true root.a.maximum-allocation-mb=1024", ""},
		{"a type that is left out is 0", "", same, "root.a 0 yarn.io/gpu unsure=false"},
		{"the cluster's limit on it cannot be read", "", same + ",yarn.io/gpu=2", "root.a 2 yarn.io/gpu unsure=true"},
		{"fewer than the queue had", same + ",yarn.io/gpu=2", same + ",yarn.io/gpu=1", "root.a 1 yarn.io/gpu unsure=false"},
		{"more than it had", same, same + ",yarn.io/gpu=1", ""},
		{"back to the cluster's", same, "", ""},
	} {
		from, to := capacity.NewTree(yarntest.Keys(yarntest.TwoQueues+c.from)), capacity.NewTree(yarntest.Keys(yarntest.TwoQueues+c.to))
		var found []string
		for _, l := range cluster.Lowerings(from, to, []string{"yarn.io/gpu"}) {
			found = append(found, fmt.Sprintf("%s %s %s unsure=%t", l.Queue, l.To, l.Type, l.Unsure))
		}
		assert.Equal(t, c.want, strings.Join(found, "; "), c.why)
	}
}
