package agent

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/agent/wire"
)

const (
	share    = "yarn.scheduler.capacity.root.default.capacity"
	original = "<configuration>\n<!-- ours -->\n<property><name>" + share + "</name><value>100</value></property>\n</configuration>\n"
)

var changed = strings.Replace(original, "100", "60", 1)

type bench struct {
	*agent
	t *testing.T
}

// newBench has a refresh command that appends the file, as it then is, to the file "loaded".
func newBench(t *testing.T) bench {
	dir := t.TempDir()
	b := bench{&agent{Config: Config{Host: "rm1", ConfDir: dir, CommandTimeout: time.Minute, Log: slog.New(slog.DiscardHandler)}}, t}
	b.RefreshCommand = "cd '" + dir + "' && cat capacity-scheduler.xml >> loaded"
	b.write(wire.SchedulerFile, original)
	b.write(wire.SiteFile, "<configuration><property><name>password</name><value>hush</value></property></configuration>")
	return b
}

func (b bench) write(file, text string) {
	require.NoError(b.t, os.WriteFile(b.path(file), []byte(text), 0o640))
}

func (b bench) read(file string) string {
	text, _ := os.ReadFile(b.path(file))
	return string(text)
}

// do returns the code of the task's failure, or nothing.
func (b bench) do(task wire.AgentTask) string {
	b.carryOut(task)
	if failure := b.report().Result.Failure; failure != nil {
		return failure.Code
	}
	return ""
}

func resize() wire.AgentTask {
	return wire.AgentTask{ID: "1", File: wire.SchedulerFile, Expect: hash([]byte(original)), Set: map[string]string{share: "60"}}
}

func TestAChangeKeepsABackupTheLinkTheOwnerAndTheMode(t *testing.T) {
	b, elsewhere := newBench(t), filepath.Join(t.TempDir(), "real.xml")
	require.NoError(t, os.Rename(b.path(wire.SchedulerFile), elsewhere))
	require.NoError(t, os.Symlink(elsewhere, b.path(wire.SchedulerFile)))
	if os.Geteuid() == 0 {
		require.NoError(t, os.Chown(elsewhere, 1234, 5678))
	}
	attributes := func() []any {
		info, err := os.Lstat(elsewhere)
		require.NoError(t, err)
		return []any{info.Mode(), info.Sys().(*syscall.Stat_t).Uid, info.Sys().(*syscall.Stat_t).Gid}
	}
	before := attributes()

	require.Empty(t, b.do(resize()))
	assert.Equal(t, []string{changed, changed, original}, []string{b.read(wire.SchedulerFile), b.read("loaded"), b.read(wire.SchedulerFile + backupSuffix)})
	assert.Equal(t, before, attributes())
	_, err := os.Readlink(b.path(wire.SchedulerFile))
	assert.NoError(t, err)

	restore := wire.AgentTask{ID: "2", File: wire.SchedulerFile, Expect: b.report().Result.Hash, Restore: resize().Expect}
	for range 2 {
		require.Empty(t, b.do(restore))
		assert.Equal(t, original, b.read(wire.SchedulerFile))
	}
}

func TestAHandEditIsNeverOverwritten(t *testing.T) {
	b := newBench(t)
	b.write(wire.SchedulerFile, original+"<!-- by hand -->")
	assert.Equal(t, "agentFileEdited", b.do(resize()))
	assert.Contains(t, b.read(wire.SchedulerFile), "by hand")
	assert.Empty(t, b.read("loaded"))

	b.write(wire.SchedulerFile, original)
	b.RefreshCommand = "echo '<!-- meanwhile -->' >> '" + b.path(wire.SchedulerFile) + "'; false"
	assert.Equal(t, "agentFileEdited", b.do(resize()))
	assert.Contains(t, b.read(wire.SchedulerFile), "meanwhile")
}

func TestAFailedOrHungCommandRestoresTheFile(t *testing.T) {
	t.Setenv("CLUSTERDECK_TOKEN", "private")
	b := newBench(t)
	b.RefreshCommand += `; printf 'Illegal capacity %s\n\tat org.apache\n' "$CLUSTERDECK_TOKEN"; exit 255`
	assert.Equal(t, "agentCommandFailed", b.do(resize()))
	assert.Equal(t, "Illegal capacity (exit status 255)", b.report().Result.Failure.Args["output"])
	assert.Equal(t, []string{original, changed + original}, []string{b.read(wire.SchedulerFile), b.read("loaded")})

	b.RefreshCommand, b.CommandTimeout = "sleep 600", 50*time.Millisecond
	assert.Equal(t, "agentCommandFailed", b.do(resize()))
	assert.Equal(t, original, b.read(wire.SchedulerFile))
}

func TestOnlyListedSettingsAreAccepted(t *testing.T) {
	b := newBench(t)
	site := wire.AgentTask{File: wire.SiteFile, Expect: b.report().Hashes[wire.SiteFile], Set: map[string]string{"yarn.node-labels.enabled": "true"}}
	assert.Equal(t, "agentCannotRestart", b.do(site))
	b.RestartCommand = "true"
	for _, task := range []wire.AgentTask{
		{File: "core-site.xml"},
		{File: "../" + wire.SchedulerFile},
		{File: wire.SchedulerFile, Set: map[string]string{"yarn.admin.acl": "*"}},
		{File: wire.SchedulerFile, Unset: []string{"site.key"}},
		{File: wire.SiteFile, Set: map[string]string{"yarn.admin.acl": "*"}},
		{File: wire.SiteFile, Set: map[string]string{"yarn.resourcemanager.scheduler.class": "com.example.Scheduler"}},
		{File: wire.SiteFile, Unset: []string{"yarn.acl.enable"}},
	} {
		task.Expect = b.report().Hashes[task.File]
		assert.Equal(t, "agentForbidden", b.do(task), task)
	}
	assert.Empty(t, b.do(site))
	assert.Equal(t, map[string]string{share: "100"}, b.report().Scheduler, "nothing of yarn-site.xml is reported")
}

func TestATaskCutShortByACrashIsUndone(t *testing.T) {
	b := newBench(t)
	b.RefreshCommand = "cp '" + b.path(journalFile) + "' '" + b.path("at-crash") + "'"
	require.Empty(t, b.do(resize()))

	restarted := &agent{Config: b.Config}
	require.NoError(t, restarted.recover())
	assert.Equal(t, "1", restarted.report().Result.Task, "a result outlasts a restart")

	b.write(journalFile, b.read("at-crash"))
	restarted = &agent{Config: b.Config}
	require.NoError(t, restarted.recover())
	assert.Equal(t, original, b.read(wire.SchedulerFile))
	assert.Nil(t, restarted.report().Result)
}

func TestTheJournalHoldsNoValueOfATask(t *testing.T) {
	b := newBench(t)
	b.RefreshCommand = "cp '" + b.path(journalFile) + "' '" + b.path("at-crash") + "'"
	task := resize()
	task.Set["yarn.scheduler.capacity.hook.password"] = "planted"
	require.Empty(t, b.do(task))
	require.Contains(t, b.read(wire.SchedulerFile), "planted")
	require.Contains(t, b.read("at-crash"), task.Expect)
	assert.NotContains(t, b.read("at-crash"), "planted")
}

func TestOneAgentToAFolder(t *testing.T) {
	b := newBench(t)
	lock, err := b.lock()
	require.NoError(t, err)
	defer lock.Close()
	assert.True(t, runningAlready.In(Run(t.Context(), b.Config)))
	b.ConfDir = t.TempDir()
	assert.True(t, notConfDir.In(Run(t.Context(), b.Config)))
}

func TestAnEditOfTheQueuesThatNeedsARestartIsLoadedAndRestoredByOne(t *testing.T) {
	b, task := newBench(t), resize()
	task.Restart, task.Standby = true, true
	assert.Equal(t, "agentCannotRestart", b.do(task))
	assert.Equal(t, original, b.read(wire.SchedulerFile))

	b.RestartCommand = "cd '" + b.ConfDir + "' && cat capacity-scheduler.xml >> restarted"
	require.Empty(t, b.do(task))
	require.Empty(t, b.do(wire.AgentTask{ID: "2", File: wire.SchedulerFile, Expect: hash([]byte(changed)), Restore: task.Expect, Restart: true}))
	assert.Equal(t, changed+original, b.read("restarted"))
	assert.Empty(t, b.read("loaded"), "a refresh would be refused")
}
