//go:build integration

package yarn_test

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/formats/hadoopconf"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
)

var fairUsers = map[string][]string{
	"ann": {"analysts", "staff"}, "bob": {"eng", "staff"}, "jo.lee": {"eng", "staff"}, "cat": {"guests", "analysts"}, "hadoop": {"ops"}, "alice": {"guests"}, "bme": {"staff"},
}

// fairCase is an allocation file, and the queues that each user's jobs name besides default.
type fairCase struct {
	file  func(*testing.T) string
	named []string
	// differing are those of the names that a listed loss concerns, with its code.
	differing map[string]string
}

func sharedFile(name string) func(*testing.T) string {
	return func(t *testing.T) string { return testenv.Shared(t, "samples", "yarn", name) }
}

func ownFile(name string) func(*testing.T) string {
	return func(*testing.T) string { return filepath.Join(testenv.Root(), "internal", "formats", "testdata", name) }
}

var fairCases = map[string]fairCase{
	"teams":     {ownFile("fair-teams.xml"), []string{"analysts", "root.default", "root.eng.builds", "eng.builds", "new"}, map[string]string{"builds": "fairNamedQueues"}},
	"no policy": {ownFile("fair-no-policy.xml"), []string{"nightly", "root.nightly", "new", "root.newer", "trials.one", "root.a.b"}, nil},
	"flat":      {sharedFile("fair-flat-placement.xml"), []string{"raw", "root.bae", "new"}, nil},
	"nested":    {sharedFile("fair-nested-weights.xml"), []string{"root.default.dave", "users.charlie", "root.users.new", "newer"}, map[string]string{"root.users": "fairNamedQueues", "new": "fairNamedQueues"}},
}

// One cluster runs an allocation file under the Fair Scheduler, and is then switched to its conversion by a deploy, with the test as the operator.
func TestAConvertedFairFileAdmitsAndPlacesTheSameUsers(t *testing.T) {
	for title, c := range fairCases {
		t.Run(title, func(t *testing.T) {
			if title != "teams" && testenv.Size(0, 1) == 0 {
				t.Skip("only the whole suite starts a cluster for each file")
			}
			text, err := os.ReadFile(c.file(t))
			require.NoError(t, err)
			cluster := hadoop.Start(t, hadoop.Options{Store: "file", LabelsOff: true, Nodes: 1, Groups: fairUsers, Site: map[string]string{
				resourcemanager.KeyScheduler: resourcemanager.FairSchedulerClass, "yarn.scheduler.fair.allocation.file": loadable(t, title, string(text)),
			}})
			underFair, ceilings := c.place(t, cluster), fairCeilings(t, cluster)

			f := pulled(t, cluster.URL)
			converted := f.convert(string(text), nil)
			require.True(t, converted.Valid, "%+v", converted.Problems)
			f.switchAsAnOperator(cluster)

			same := 0
			for job, placed := range c.place(t, cluster) {
				if placed == underFair[job] {
					same++
					continue
				}
				code := c.lossThatExplains(job, underFair[job], placed, capacity.ReleaseOf(cluster.Release.Version))
				listed := slices.ContainsFunc(converted.Problems, func(loss api.Finding) bool { return loss.Code == code })
				assert.True(t, listed, "%+v went to %q under Fair, and goes to %q", job, underFair[job], placed)
			}
			assertCeilingsHold(t, cluster, ceilings)
			t.Logf("%d of %d jobs fared the same", same, len(underFair))
		})
	}
}

// loadable writes the Fair Scheduler's copy of a file. The nested sample ends with a rule that no job reaches, which Hadoop 3.3 and later refuse.
func loadable(t *testing.T, title, text string) string {
	if title == "nested" && capacity.ReleaseOf(hadoop.Version()).Has(capacity.JobsGivePaths) {
		text = strings.Replace(text, `<rule name="default"/>`, "", 1)
	}
	path := filepath.Join(t.TempDir(), "fair-scheduler.xml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

type fairJob struct{ user, queue string }

// lossThatExplains returns the code of the loss that may make a job fare differently, if there is one.
func (c fairCase) lossThatExplains(job fairJob, before, after string, release capacity.Release) string {
	_, nameBefore := capacity.SplitPath(before)
	switch {
	case release.Has(capacity.JSONRules):
		return c.differing[job.queue]
	case c.differing[job.queue] != "":
		return "fairNamedQueuesMustExist"
	case after == "" && strings.Contains(job.queue, ".") && !release.Has(capacity.JobsGivePaths):
		return "fairShortNames"
	case after == "" && (strings.Contains(job.queue, "new") || slices.Contains([]string{"trials.one", "root.a.b"}, job.queue)):
		return "fairNamedQueuesMustExist"
	case after == "" && strings.Contains(job.queue, ".") && before == "root."+job.queue:
		return "fairNamedQueuesMustExist"
	case job.queue != "default":
		return ""
	case strings.HasSuffix(after, "_others."+nameBefore), strings.Contains(before, "_dot_") && !strings.HasPrefix(before, "root.eng."):
		return "fairManagedParent"
	case strings.HasSuffix(after, "_others"):
		return "fairNoDynamicQueues"
	case strings.HasPrefix(before, "root.eng."):
		return "fairNestedRuleLost"
	}
	return ""
}

// place submits each user's jobs, and gives the path of each one's queue. A job that is refused has none.
func (c fairCase) place(t *testing.T, cluster *hadoop.Cluster) map[fairJob]string {
	names := append([]string{"default"}, c.named...)
	for name := range c.differing {
		names = append(names, name)
	}
	placed := map[fairJob]string{}
	for _, queue := range names {
		for user := range fairUsers {
			job, err := cluster.Submit(t.Context(), hadoop.Job{User: user, Queue: queue, MemoryMB: 2048})
			require.NoError(t, err)
			placed[fairJob{user, queue}] = ""
			if job.Accepted {
				placed[fairJob{user, queue}] = queueOfJob(t, cluster, job.ID)
			}
		}
	}
	require.NoError(t, cluster.KillJobs(t.Context()))
	return placed
}

func queueOfJob(t *testing.T, cluster *hadoop.Cluster, id string) string {
	app, err := cluster.Client.App(t.Context(), id)
	require.NoError(t, err)
	if strings.HasPrefix(app.Queue, "root.") {
		return app.Queue
	}
	scheduler, err := cluster.Client.Scheduler(t.Context())
	require.NoError(t, err)
	for _, q := range scheduler.Queues { // Old releases give only the short name.
		if strings.HasSuffix(q.Path, "."+app.Queue) {
			return q.Path
		}
	}
	return app.Queue
}

// fairCeilings gives each queue's ceiling as a part of the cluster's memory, which its parent's limits too.
func fairCeilings(t *testing.T, cluster *hadoop.Cluster) map[string]float64 {
	scheduler, err := cluster.Client.Scheduler(t.Context())
	require.NoError(t, err)
	ceilings, whole := map[string]float64{}, float64(scheduler.FairQueues[0].Maximum.MemoryMB)
	for _, q := range scheduler.FairQueues {
		parent, _ := capacity.SplitPath(q.Path)
		ceilings[q.Path] = min(float64(q.Maximum.MemoryMB)/whole, cmp.Or(ceilings[parent], 1))
	}
	return ceilings
}

func assertCeilingsHold(t *testing.T, cluster *hadoop.Cluster, ceilings map[string]float64) {
	var queues []resourcemanager.Queue
	testenv.Await(t, func() bool { // The node joins again after the restart.
		scheduler, err := cluster.Client.Scheduler(t.Context())
		queues = scheduler.Queues
		return err == nil && queues[0].Partitions[""].Limit.MemoryMB > 0
	}, 2*time.Minute, 200*time.Millisecond)
	for _, q := range queues {
		if want, existed := ceilings[q.Path]; existed {
			assert.InDelta(t, want, float64(q.Partitions[""].Limit.MemoryMB)/float64(queues[0].Partitions[""].Limit.MemoryMB), 0.001, "the ceiling of %s", q.Path)
		}
	}
}

func (f fixture) switchAsAnOperator(cluster *hadoop.Cluster) {
	f.T.Helper()
	started := f.Do("POST", ref+"/deploy", confirmed)
	queues := f.Await(started).Steps[0].Instructions
	require.NoError(f.T, os.WriteFile(filepath.Join(cluster.ConfDir(0), queues.File), hadoopconf.WriteXML(queues.Set), 0o644))
	f.Do("POST", deploymentPath(started)+"/acknowledge", JSON{}).OK()
	testenv.Await(f.T, func() bool { return f.Await(started).Steps[1].Instructions != nil }, time.Minute, 50*time.Millisecond)
	require.NoError(f.T, cluster.Restart(f.T.Context(), f.Await(started).Steps[1].Instructions.Set))
	f.awaitSuccess(started)
	f.requireSettled()
}
