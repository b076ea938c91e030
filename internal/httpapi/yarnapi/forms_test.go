package yarnapi_test

import (
	"fmt"
	"net/http/httptest"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/httpapi/yarnapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/product"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/yarnsim"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
)

var packageServer = apptest.Share(product.Install)

func TestMain(m *testing.M) { testenv.Main(m) }

type JSON = apptest.JSON

const cluster = "yarn-clusters/analytics"

func share(percent string) JSON { return JSON{capacity.DefaultPartition: JSON{"capacity": percent}} }

// start returns a tenant with a simulated cluster, and the revision of its draft.
func start(t *testing.T) (*apptest.Server, int) {
	t.Parallel()
	sim := httptest.NewServer(yarnsim.New(yarnsim.Config{Nodes: []yarnsim.Node{{Host: "core-1", Cores: 4, MemoryMB: 8192}, {Host: "gpu-1", Cores: 4, MemoryMB: 8192}}}))
	t.Cleanup(sim.Close)
	s := packageServer.NewTenant(t)
	s.Connect("rm", "yarn", JSON{"urls": []string{sim.URL}, "user": "yarn"})
	s.Pull(cluster, JSON{"connection": "rm"})
	saved := s.Save(cluster, "rm", JSON{
		"labelScheduling": true,
		"labels":          []JSON{{"name": "gpu", "exclusive": true, "nodes": []string{"gpu-1", "big-gpu-12"}}},
		"queues": []JSON{
			{"path": "root"},
			{"path": "root.a", "shares": share("75")},
			{"path": "root.a.x", "shares": share("100")},
			{"path": "root.b", "shares": share("25")},
		},
	})
	return s, saved.Revision
}

func edited(reply apptest.Reply) yarnapi.EditedCluster {
	return apptest.As[yarnapi.EditedCluster](reply)
}

func TestADryRunAnswersWithWhatTheSaveStores(t *testing.T) {
	s, _ := start(t)
	for _, edit := range []struct {
		method, path string
		body         any
	}{
		{"PUT", "/labels/ssd", JSON{"exclusive": false, "nodes": []string{"gpu-1"}}},
		{"DELETE", "/labels/gpu", nil},
		{"PUT", "/queues/root.c", JSON{"shares": share("40")}},
		{"PUT", "/queues/root/shares", JSON{"shares": JSON{"root.a": share("35")}}},
		{"DELETE", "/queues/root.a", nil},
	} {
		before := s.Get(cluster)
		tried := edited(s.Do(edit.method, cluster+edit.path+"?dryRun=true", edit.body))
		assert.NotEqual(t, before.Spec, tried.Spec, edit.path)
		untouched := s.Get(cluster)
		require.Equal(t, before.Revision, untouched.Revision, edit.path)
		require.Equal(t, before.Spec, untouched.Spec, edit.path)

		saved := edited(s.Do(edit.method, cluster+edit.path, edit.body))
		assert.Equal(t, saved.Spec, tried.Spec, edit.path)
		assert.Equal(t, saved.Problems, tried.Problems, edit.path)
	}
}

func TestADryRunTotalsTheQueuesFamilyAndFitsTheOthers(t *testing.T) {
	s, _ := start(t)
	added := edited(s.Do("PUT", cluster+"/queues/root.c?dryRun=true", JSON{"shares": share("40")}))
	apptest.Find(t, added.Problems, "sharesAbove100")
	assert.Equal(t, []capacity.ShareTotal{
		{Partition: capacity.DefaultPartition, Percent: 140, Fitted: map[string]string{"root.a": "45", "root.b": "15"}},
	}, added.Totals)

	deleted := edited(s.Do("DELETE", cluster+"/queues/root.a?dryRun=true", nil))
	assert.Equal(t, []capacity.ShareTotal{
		{Partition: capacity.DefaultPartition, Percent: 25, Fitted: map[string]string{"root.b": "100"}},
	}, deleted.Totals)

	assert.Empty(t, edited(s.Do("DELETE", cluster+"/queues/root.a.x?dryRun=true", nil)).Totals, "no child is left")
	assert.Empty(t, edited(s.Do("PUT", cluster+"/queues/root?dryRun=true", JSON{})).Totals, "root has no siblings")
}

func TestADelegateTriesAnEditOnTheRevisionThatTheyRead(t *testing.T) {
	s, read := start(t)
	member := s.Delegate("team-a", cluster, "root.a")
	edit := JSON{"shares": share("30"), "siblings": JSON{"root.a.x": share("70")}}
	undisturbed := edited(member.Do("PUT", cluster+"/queues/root.a.y?dryRun=true", edit))
	theirs := edited(s.Do("PUT", cluster+"/queues/root.b", JSON{"shares": share("25"), "state": "STOPPED"}))

	from := fmt.Sprint("from=", read)
	member.Do("PUT", cluster+"/queues/root.a.y?dryRun=true", edit, "If-Match", fmt.Sprintf(`"%d"`, read)).Refused(412, "staleRevision")
	assert.Equal(t, undisturbed.Spec, edited(member.Do("PUT", cluster+"/queues/root.a.y?dryRun=true&"+from, edit)).Spec)
	member.Do("PUT", cluster+"/queues/root.c?dryRun=true&"+from, JSON{}).Refused(403, "outsideDelegatedQueues")
	member.Do("PUT", cluster+"/queues/root.a.y?"+from, edit).Refused(422, "fromNeedsDryRun")
	assert.Equal(t, 404, member.Do("PUT", cluster+"/queues/root.a.y?dryRun=true&from=99", edit).Status)
	assert.Equal(t, theirs.Spec, s.Get(cluster).Spec)
}

func TestAnEarlierRevisionIsTriedWithItsOwnProblems(t *testing.T) {
	s, read := start(t)
	s.Do("PUT", cluster+"/queues/root.b", JSON{"shares": share("90")}).OK()
	unchanged := edited(s.Do("PUT", fmt.Sprint(cluster, "/queues/root.b?dryRun=true&from=", read), JSON{"shares": share("25")}))
	for _, p := range unchanged.Problems {
		assert.NotEqual(t, "sharesAbove100", p.Code)
	}
}

func TestANewQueueUnderAParentNeedsANameThatYARNTakes(t *testing.T) {
	s, _ := start(t)
	for _, name := range []string{"a.y", "two words", "root", "x*", ""} {
		refusal := s.Do("PUT", cluster+"/queues/root."+url.PathEscape(name)+"?parent=root", JSON{}).Refused(422, "badQueueName")
		assert.Equal(t, "queues[root."+name+"].path", refusal.Path)
	}
	taken := s.Do("PUT", cluster+"/queues/root.a?parent=root", JSON{}, "If-None-Match", "*").Refused(412, "queueExists")
	assert.Equal(t, "queues[root.a].path", taken.Path)
	s.Do("PUT", cluster+"/queues/root.c-1?parent=root", JSON{}).OK()
}

func TestHostsAreFoundByAPartOfTheNameOrByAPattern(t *testing.T) {
	s, _ := start(t)
	for search, want := range map[string][]string{
		"":          {"big-gpu-12", "core-1", "gpu-1"},
		"GPU-1":     {"big-gpu-12", "gpu-1"},
		"gpu-*":     {"gpu-1"},
		"*-?":       {"core-1", "gpu-1"},
		"[b-c]*":    {"big-gpu-12", "core-1"},
		"elsewhere": {},
	} {
		found := apptest.As[yarnapi.HostList](s.Do("GET", cluster+"/hosts?search="+url.QueryEscape(search), nil))
		assert.Equal(t, want, found.Items, search)
	}
	s.Do("GET", cluster+"/hosts?search=%5B", nil).Refused(422, "badNodePattern")
}

func TestADryRunListsThePartitionsThatTheQueueCouldUse(t *testing.T) {
	s, _ := start(t)
	usable := func(path string, queue JSON) []string {
		return edited(s.Do("PUT", cluster+"/queues/"+path+"?dryRun=true", queue)).UsablePartitions
	}
	withLabel, without := []string{capacity.DefaultPartition, "gpu"}, []string{capacity.DefaultPartition}
	assert.Equal(t, withLabel, usable("root.b", JSON{}), "root's children inherit every label")
	assert.Equal(t, without, usable("root.b", JSON{"labels": []string{}}), "an empty list is no labels")

	s.Do("PUT", cluster+"/queues/root.b", JSON{"shares": share("25"), "labels": []string{}}).OK()
	assert.Equal(t, without, usable("root.b.new", JSON{}), "a new queue inherits from its parent")
	assert.Equal(t, withLabel, usable("root.b", JSON{"labels": []string{"*"}}), "the wildcard is spelt out")
}

func TestNameRulesAreWordedInEachReadersLanguage(t *testing.T) {
	s, _ := start(t)
	for _, route := range []string{"/kinds", cluster + "/labels"} {
		for language, words := range map[string]string{"zh": "字母或数字开头", "en": "beginning with a letter or digit"} {
			reply := apptest.As[struct{ NameRule struct{ Message string } }](s.Do("GET", route, nil, "Accept-Language", language))
			assert.Contains(t, reply.NameRule.Message, words, route)
		}
	}
}
