package tensorboard_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/kinds/alibaba/tensorboard"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/alibabasim"
	"github.com/clusterdeck/clusterdeck/internal/testenv/alibabatest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/examples"
)

func boardAt(w alibabatest.World, id string) *alibabasim.Tensorboard {
	return w.Account.Snapshot().Tensorboard(id)
}

func TestTensorboardLifecycle(t *testing.T) {
	t.Parallel()
	for title, spec := range map[string]func() resource.Document{"minimal": examples.MinimalTensorboard, "every property": examples.FullTensorboard} {
		t.Run(title, func(t *testing.T) {
			w := alibabatest.Start(t)
			id := w.Create(board, spec())
			require.Equal(t, id, w.Get(board).Outputs["TensorboardId"])
			require.NotEmpty(t, w.Get(board).Outputs["TensorboardUrl"])

			w.Account.ChangeTensorboard(id, func(b *alibabasim.Tensorboard) { b.Priority = "7" })
			require.Equal(t, []string{"updateTensorboard"}, w.Change(board, "MaxRunningTimeMinutes", "30"))
			require.Equal(t, "7", boardAt(w, id).Priority, "what ROS does not know is sent back")

			w.Account.ChangeTensorboard(id, func(b *alibabasim.Tensorboard) { b.MaxRunningTimeMinutes = 45 })
			require.Equal(t, map[string]string{"MaxRunningTimeMinutes": "45"}, w.Drift(board))
			w.Pull(board, nil)
			require.Equal(t, alibabatest.With(tensorboard.Schema, spec(), "MaxRunningTimeMinutes", "45"), w.Get(board).Spec)
			w.InSync(board)

			require.Contains(t, w.Do("POST", board+"/actions/pause", nil).Refused(404, "unknownAction").Message, "stop")
			w.Do("POST", board+"/actions/stop", nil).Refused(409, "confirmNeeded")
			w.Succeed(w.Do("POST", board+"/actions/stop", alibabatest.Confirmed))
			require.Equal(t, "Stopped", w.Get(board).Status.ProviderState)
			w.Succeed(w.Do("POST", board+"/actions/start", nil))
			require.Equal(t, "Running", w.Get(board).Status.ProviderState)

			require.Equal(t, []string{"deleteTensorboard", "createTensorboard", "awaitTensorboard"}, w.Change(board, "Cpu", "8"))
			require.Equal(t, 8, boardAt(w, w.Get(board).ExternalID).CPU)

			w.Destroy(board)
			require.Empty(t, w.Account.Snapshot().Tensorboards)
		})
	}
}

func TestARepeatedExtensionAddsItsTimeOnce(t *testing.T) {
	w := alibabatest.Start(t)
	id := w.Create(board, alibabatest.With(tensorboard.Schema, examples.MinimalTensorboard(), "MaxRunningTimeMinutes", "60"))
	extend := func(key string) string {
		return w.Succeed(w.Do("POST", board+"/extend", JSON{"minutes": 30}, "Idempotency-Key", key)).ID.String()
	}
	first := extend("once")
	require.Equal(t, first, extend("once"))
	w.Do("POST", board+"/extend", JSON{"minutes": 45}, "Idempotency-Key", "once").Refused(422, "idempotencyKeyReused")
	require.Equal(t, 90, boardAt(w, id).MaxRunningTimeMinutes)
	require.NotEqual(t, first, extend("again"))
	require.Equal(t, 120, boardAt(w, id).MaxRunningTimeMinutes)
}

func TestTensorboardLeftRunning(t *testing.T) {
	w := alibabatest.Start(t)
	w.Do("PUT", "policy", JSON{"lifetime": JSON{"defaultMinutes": 60, "maximumMinutes": 120}}).OK()
	w.Save(board, connection, alibabatest.With(tensorboard.Schema, examples.MinimalTensorboard(), "MaxRunningTimeMinutes", "121"))
	require.Equal(t, "MaxRunningTimeMinutes is 121, but this tenant allows at most 120.", w.Refused(board, "runningTimeAboveMaximum").Message)

	id := w.Create(board, examples.MinimalTensorboard())
	require.Equal(t, 60, boardAt(w, id).MaxRunningTimeMinutes)
	require.WithinDuration(t, boardAt(w, id).Created, *w.Get(board).Status.ProviderCreatedAt, time.Second)
	require.WithinDuration(t, boardAt(w, id).Created.Add(time.Hour), *w.Get(board).Status.EndsAt, time.Second)

	w.Edit(board, "DisplayName", `"an edit that would replace it"`)
	w.Succeed(w.Do("POST", board+"/extend", JSON{"minutes": 60}))
	require.Equal(t, 120, boardAt(w, id).MaxRunningTimeMinutes)
	w.Do("POST", board+"/extend", JSON{"minutes": 1}).Refused(422, "runningTimeAboveMaximum")
	require.Empty(t, w.Change(board, "DisplayName", `"minimal"`), "the extension is both saved and applied")

	w.Cloud.Advance(121 * time.Minute)
	w.InSync(board)
	w.Deploy(board, nil)
	require.NotEqual(t, "Running", w.Get(board).Status.ProviderState)
	require.Nil(t, w.Get(board).Status.EndsAt)
	require.Zero(t, w.Account.Calls("StartTensorboard"))

	w.Change(board, "MaxRunningTimeMinutes", "null")
	require.Equal(t, 60, boardAt(w, id).MaxRunningTimeMinutes, "a dropped limit gives way to the tenant's")
}

func TestTensorboardSourceCannotChangeUnseen(t *testing.T) {
	w := alibabatest.Start(t)
	w.Create(board, examples.FullTensorboard())
	require.Contains(t, string(w.Account.LastCalls()["CreateTensorboard"].Body), `"DataSources":[{"DataSourceId":"d-example"}]`)
	w.Edit(board, "SourceId", `"other"`)
	w.Refused(board, "setOnlyAtCreation")
}

func TestTensorboardThatFailsToStartSaysWhy(t *testing.T) {
	w := alibabatest.Start(t)
	w.Save(board, connection, alibabatest.With(tensorboard.Schema, examples.MinimalTensorboard(), "DisplayName", `"fail-start"`))
	require.NotEmpty(t, apptest.Find(t, w.Fail(board).Problems, "tensorboardFailed").Args["reason"])
	w.Refused(board, "tensorboardFailed")
	w.Destroy(board)
}
