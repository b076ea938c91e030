package resourcemanager_test

import (
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	rm "github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
)

var conformance = map[string]func(s subject){
	"a new cluster describes itself": func(s subject) {
		info := must(s.Info(s.Context()))
		assert.Regexp(s, `^3\.\d`, info.HadoopVersion)
		site := must(s.Site(s.Context(), info))
		assert.True(s, site.On(rm.KeyLabelsEnabled) && site.On(rm.KeyACLsEnabled))
		assert.Regexp(s, `^[\w.-]+:8032$`, site.Identity())
		assert.Subset(s, site, rm.Site{rm.KeyScheduler: rm.CapacitySchedulerClass, rm.KeyLabelsType: "centralized"})
		assert.Equal(s, []rm.Node{{ID: "core-1:8041", Host: "core-1", State: "RUNNING", Total: rm.Resources{MemoryMB: 8192, Cores: 4}}},
			must(s.Nodes(s.Context())))
		assert.Empty(s, must(s.Labels(s.Context())))
		assert.Empty(s, must(s.NodeLabels(s.Context())))
		assert.Equal(s, []string{"*"}, s.queue("root.default").Labels, "a top-level queue inherits every label")
		assert.Equal(s, "*", *s.queue("root").SubmitACL)
		assert.False(s, s.queue("root").Leaf)
	},
	"labels are added again harmlessly, and removed all or none": func(s subject) {
		s.addLabels()
		s.addLabels()
		s.refused(s.AddLabels(s.Context(), []rm.Label{{Name: "gpu"}}), "Exclusivity cannot be modified")
		s.refused(s.AddLabels(s.Context(), []rm.Label{{Name: "a b"}}), "label name should only contains")
		s.refused(s.RemoveLabels(s.Context(), []string{"gpu", "missing"}), "missing")
		assert.Equal(s, []rm.Label{{Name: "gpu", Exclusive: true}, {Name: "ssd"}}, must(s.Labels(s.Context())))
		s.place("core-1", "gpu")
		require.NoError(s, s.RemoveLabels(s.Context(), []string{"gpu", "ssd"}))
		assert.Empty(s, must(s.Nodes(s.Context()))[0].Label)
	},
	"a host is labelled by name, known or not": func(s subject) {
		s.addLabels()
		s.refused(s.ReplaceNodeLabels(s.Context(), map[string]string{"core-1": "missing"}), "known label collections")
		s.place("core-1", "gpu")
		s.place("future", "ssd")
		assert.Equal(s, map[string]string{"core-1:0": "gpu", "core-1:8041": "gpu", "future:0": "ssd"}, must(s.NodeLabels(s.Context())))
		s.place("core-1", "")
		assert.Equal(s, map[string]string{"future:0": "ssd"}, must(s.NodeLabels(s.Context())))
	},
	"a host:port entry outlasts a repeated write to its host": func(s subject) {
		s.addLabels()
		s.place("core-1", "gpu")
		s.place("core-1:8041", "ssd")
		s.place("core-1", "gpu")
		assert.Equal(s, "ssd", must(s.Nodes(s.Context()))[0].Label)
	},
	"a queue shows its share of a label": func(s subject) {
		s.addGPUQueue()
		ml := s.queue("root.ml")
		assert.Equal(s, []any{true, "RUNNING", []string{"gpu"}, "gpu", " ml", " "}, []any{ml.Leaf, ml.State, ml.Labels, ml.DefaultLabel, *ml.SubmitACL, *ml.AdministerACL})
		assert.InDelta(s, 25, ml.Partitions[""].Capacity, 0.001)
		assert.InDelta(s, 100, ml.Partitions["gpu"].Capacity, 0.001)
		assert.Equal(s, rm.Resources{MemoryMB: 8192, Cores: 4}, ml.Partitions["gpu"].Guaranteed)
		assert.Empty(s, s.queue("root.default").Labels)
		assert.Subset(s, s.conf(), map[string]string{prefix + "root.queues": "default,ml", prefix + "root.default.accessible-node-labels": " "})
	},
	"labels and queues hold each other in place": func(s subject) {
		s.addGPUQueue()
		s.refused(s.RemoveLabels(s.Context(), []string{"gpu"}), "Cannot remove label=gpu")
		s.refuses(settings("root.ml.default-node-label-expression", "ssd"), "Invalid default label expression")
		s.refuses(settings("root.ml.accessible-node-labels.gpu.capacity", "90"), "label=gpu")
		s.refuses(settings("root.ml.accessible-node-labels.gpu.capacity", ""), "label=gpu")
		s.accepts(settings("root.ml.accessible-node-labels.gpu.capacity", "", "root.accessible-node-labels.gpu.capacity", ""))
	},
	"shares total 100, within 0.05": func(s subject) {
		s.accepts(settings("root.queues", "default,b", "root.default.capacity", "60", "root.b.capacity", "39.96"))
		s.refuses(settings("root.b.capacity", "39.94"), "Illegal capacity")
		s.refuses(settings("root.b.capacity", "-1"), "Illegal capacity")
		s.refuses(settings("root.queues", "default,b,c", "root.c.queues", "d", "root.c.d.capacity", "100"), "Illegal capacity")
	},
	"a child has no label that its parent lacks": func(s subject) {
		s.refuses(settings("root.queues", "default,a", "root.a.queues", "b", "root.a.accessible-node-labels", "ssd", "root.a.b.accessible-node-labels", "gpu"), "not a subset")
	},
	"an ordering policy suits a leaf or a parent": func(s subject) {
		s.accepts(settings("root.default.ordering-policy", "fair"))
		s.refuses(settings("root.default.ordering-policy", "utilization"), "utilization")
	},
	"a queue drains before it can be removed": func(s subject) {
		s.accepts(settings("root.queues", "default,next"))
		s.startJob()
		assert.Equal(s, rm.Resources{MemoryMB: 128, Cores: 1}, s.queue("root.default").Partitions[""].Used)
		removal := settings("root.next.capacity", "100")
		removal.Remove = []string{"root.default"}
		s.refuses(removal, "not yet in stopped state")
		s.accepts(settings("root.default.state", "STOPPED"))
		assert.Equal(s, []any{"DRAINING", 1}, []any{s.queue("root.default").State, s.queue("root").Apps})
		s.refuses(removal, "not yet in stopped state")
		s.endJobs()
		testenv.Await(s, func() bool { return s.queue("root.default").State == "STOPPED" }, time.Minute, 20*time.Millisecond)
		s.accepts(removal)
		assert.NotContains(s, s.conf(), prefix+"root.default.state")
		s.refuses(removal, "not found")
	},
	"a job is listed, moved to a running leaf and killed": func(s subject) {
		s.accepts(settings("root.queues", "default,next,closed", "root.default.capacity", "50", "root.next.capacity", "50", "root.closed.state", "STOPPED"))
		s.startJob()
		listed := must(s.Apps(s.Context(), false))
		require.Len(s, listed, 1)
		id := listed[0].ID
		assert.Equal(s, rm.Resources{MemoryMB: 128, Cores: 1}, listed[0].Allocated)
		assert.Equal(s, listed[0].Allocated, s.queue("root.default").Users[listed[0].User].MasterUsed[""])

		assert.ErrorContains(s, s.MoveApp(s.Context(), id, "root.closed"), "would not move")
		require.NoError(s, s.MoveApp(s.Context(), id, "root.next"))
		assert.Equal(s, "root.next", must(s.App(s.Context(), id)).Queue)

		require.NoError(s, s.KillApp(s.Context(), id, "<why> & 原因"))
		testenv.Await(s, func() bool { return must(s.App(s.Context(), id)).State == rm.AppKilled }, time.Minute, 20*time.Millisecond)
		assert.Contains(s, must(s.App(s.Context(), id)).Diagnostics, "<why> & 原因")
		assert.Empty(s, must(s.Apps(s.Context(), false)))
		assert.NotEmpty(s, must(s.Apps(s.Context(), true)))
	},
	"what is no job's ID is not found": func(s subject) {
		for _, id := range []string{"application_1_0001", "../scheduler", ""} {
			_, err := s.App(s.Context(), id)
			assert.True(s, rm.NoSuchApp.In(err), "%q: %v", id, err)
		}
	},
	"only a stopped leaf becomes a parent, and only RUNNING restarts it": func(s subject) {
		child := rm.Mutation{Add: []rm.QueueUpdate{{Path: "root.default.a", Params: rm.Params{"capacity": new("100")}}}}
		s.refuses(child, "Can not convert the leaf queue")
		s.accepts(settings("root.default.state", "STOPPED"))
		s.accepts(settings("root.default.state", ""))
		assert.Equal(s, "STOPPED", s.queue("root.default").State)
		child.Global = settings("root.default.state", "RUNNING", "root.default.a.state", "RUNNING").Global
		s.accepts(child)
		assert.Equal(s, "RUNNING", s.queue("root.default.a").State)
		s.refuses(child, "Can't add existing queue")
		s.refuses(settings("root.default.state", "STOPPED"), "cannot be STOPPED")
	},
	"removing root.a.b takes the keys of root.a-b too": func(s subject) {
		s.accepts(settings("root.queues", "default,a,a-b", "root.a.queues", "b,c", "root.a.b.state", "STOPPED", "root.a-b.user-limit-factor", "2"))
		s.accepts(rm.Mutation{Remove: []string{"root.a.b"}})
		assert.NotContains(s, s.conf(), prefix+"root.a-b.user-limit-factor")
	},
	"text survives as written": func(s subject) {
		s.accepts(settings("root.default.note", ` <a> & "数据" `))
		assert.Equal(s, ` <a> & "数据" `, s.conf()[prefix+"root.default.note"])
	},
}
