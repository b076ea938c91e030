package capacity_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

const tunedQueues = "root.queues=default,ml root.default.capacity=60 root.ml.capacity=40 root.ml.queues=train root.ml.train.capacity=100 " +
	"root.acl_submit_applications=_ root.acl_administer_queue=_ root.ml.acl_submit_applications=ana queue-mappings=u:ana:train "

func refreshBy(keys map[string]string, key, value string) (capacity.Refresh, capacity.Edit) {
	edit := capacity.Edit{Set: map[string]string{key: value}}
	return capacity.Refresh{From: capacity.NewTree(keys), To: capacity.NewTree(edit.Onto(keys))}, edit
}

// A plan compares no queues after such an edit, so the comparison must have nothing to find.
func TestAnEditThatOnlyTunesTakesNothingFromAnyone(t *testing.T) {
	const version = "3.4.2"
	allotter := func() *capacity.Allotter {
		totals := map[string]capacity.Resources{capacity.DefaultPartition: {Cores: 100, MemoryMB: 102400}}
		return capacity.NewAllotter(totals, capacity.ReleaseOf(version))
	}
	tuning := map[string]bool{}
	for _, setting := range capacity.SettingsOn(capacity.OnQueues) {
		for _, queue := range []string{"root", "root.ml", "root.ml.train"} {
			for _, value := range []string{"0", "-1", "true"} {
				key := capacity.KeyOf(queue, setting.Filled("ana"))
				refresh, edit := refreshBy(yarntest.Keys(tunedQueues), key, value)
				if !refresh.OnlyTunes(edit) {
					continue
				}
				tuning[setting.Name] = true
				before, after := allotter(), allotter()
				affected, _ := capacity.WhoIsAffected(capacity.NewGate(refresh.From, version, true, before), capacity.NewGate(refresh.To, version, true, after), edit)
				assert.Empty(t, affected, key)
				for _, q := range refresh.From.Queues {
					assert.Equal(t, before.Of(q, capacity.DefaultPartition), after.Of(refresh.To.Queue(q.Path), capacity.DefaultPartition), key)
				}
				assert.Empty(t, capacity.Losses(refresh.From, refresh.To, before, after), key)
			}
		}
	}
	assert.Contains(t, tuning, "user-limit-factor")
}

func TestASettingThatAShareRefersToDoesMoreThanTune(t *testing.T) {
	key := capacity.KeyOf("root.default", capacity.UserShareSetting)
	refresh, edit := refreshBy(yarntest.Keys(tunedQueues+"root.default.maximum-capacity=${"+key+"}"), key, "70")
	assert.False(t, refresh.OnlyTunes(edit))
}
