package agent

import (
	"errors"
	"os"

	"github.com/clusterdeck/clusterdeck/internal/agent/wire"
	"github.com/clusterdeck/clusterdeck/internal/formats/hadoopconf"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

var (
	forbidden = problem.Define("agentForbidden", "The agent on {host} does not change {what}.", "{host} 上的代理不会修改 {what}。")
	noRestart = problem.Define("agentCannotRestart",
		"The agent on {host} has no --restart-command, so it leaves {file} alone.", "{host} 上的代理未设置 --restart-command，因此不会修改 {file}。")
	editedByHand = problem.Define("agentFileEdited",
		"{file} on {host} was edited while the deployment ran, so the agent left it alone. Look at the edit, then plan again.",
		"部署期间 {host} 上的 {file} 被修改过，代理未改动该文件。请查看该修改后重新生成计划。")
	noBackup = problem.Define("agentBackupGone",
		"The backup of {file} on {host} is not the one that this deployment made, so the file was not restored.",
		"{host} 上 {file} 的备份不是本次部署生成的，因此未恢复该文件。")
	commandFailed = problem.Define("agentCommandFailed",
		"YARN did not take the new {file} on {host}, so the old one was put back. The command said: {output}",
		"YARN 未接受 {host} 上新的 {file}，已恢复原文件。命令输出：{output}")
	restartFailed = problem.Define("agentRestartFailed",
		"The ResourceManager on {host} could not be restarted, and may be down. The command said: {output}",
		"{host} 上的 ResourceManager 重启失败，可能已停止运行。命令输出：{output}")
	taskFailed = problem.Define("agentTaskFailed", "The agent on {host} could not change {file}: {cause}", "{host} 上的代理无法修改 {file}：{cause}")
)

// carryOut does a task and records how it ended, for the next report.
func (a *agent) carryOut(task wire.AgentTask) {
	result := wire.AgentResult{Task: task.ID}
	content, err := a.change(task)
	if known, ok := errors.AsType[*problem.Error](err); ok && known.Class == problem.Rejected {
		result.Failure = &known.Problems[0].Text
	} else if err != nil {
		result.Failure = new(taskFailed.With("host", a.Host, "file", task.File, "cause", err))
	} else {
		result.Hash = hash(content)
	}
	if err != nil {
		a.Log.Error("task failed", "task", task.ID, "error", result.Failure.Message)
	} else {
		a.Log.Info("task done", "task", task.ID, "file", task.File, "restored", task.Restore != "")
	}
	if err := a.record(journal{Result: &result}); err != nil {
		a.Log.Error("cannot keep the task's result over a restart", "error", err)
	}
}

// change returns what the file holds afterwards.
func (a *agent) change(task wire.AgentTask) ([]byte, error) {
	refuse := func(message problem.Message) error {
		return message.Err(problem.Rejected, "host", a.Host, "file", task.File)
	}
	if what := task.Forbidden(); what != "" {
		return nil, forbidden.Err(problem.Rejected, "host", a.Host, "what", what)
	}
	if task.NeedsRestart() && a.RestartCommand == "" {
		return nil, refuse(noRestart)
	}
	path := a.path(task.File)
	old, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if task.OnlyRestarts() {
		if err := a.load(task); err != nil {
			return nil, restartFailed.Err(problem.Rejected, "host", a.Host, "output", err)
		}
		return old, nil
	}
	// A restore that was cut short has put the file back already, and has only its command left to run.
	if found := hash(old); found != task.Expect && found != task.Restore {
		return nil, refuse(editedByHand)
	}
	if task.Restore != "" {
		backup, err := os.ReadFile(path + backupSuffix)
		if err != nil || hash(backup) != task.Restore {
			return nil, refuse(noBackup)
		}
		return backup, a.install(task, backup)
	}
	merged, err := hadoopconf.EditXML(old, task.Set, task.Unset)
	if err != nil {
		return nil, err
	}
	return merged, a.attempt(task, old, merged)
}

// attempt installs merged, and goes back to old if YARN will not have it.
func (a *agent) attempt(task wire.AgentTask, old, merged []byte) error {
	path := a.path(task.File)
	if err := writeLike(path, path+backupSuffix, old); err != nil {
		return err
	}
	// An undo needs no values. They may be secrets, and more people may be able to read the journal than the edited file.
	begun := task
	begun.Set = nil
	if err := a.record(journal{Begun: &begun, Wrote: hash(merged)}); err != nil {
		return err
	}
	if err := writeLike(path, path, merged); err != nil {
		return err
	}
	refusal := a.load(task)
	if refusal == nil {
		return nil
	}
	if err := a.rollBack(); err != nil {
		return errors.Join(refusal, err)
	}
	return commandFailed.Err(problem.Rejected, "host", a.Host, "file", task.File, "output", refusal)
}

// rollBack puts back the file of the task that was begun, unless someone has edited it since.
func (a *agent) rollBack() error {
	task := *a.journal.Begun
	path := a.path(task.File)
	current, err := os.ReadFile(path)
	if err != nil || hash(current) == task.Expect {
		return err
	}
	if hash(current) != a.journal.Wrote {
		return editedByHand.Err(problem.Rejected, "host", a.Host, "file", task.File)
	}
	backup, err := os.ReadFile(path + backupSuffix)
	if err == nil {
		err = writeLike(path, path, backup)
	}
	if err != nil {
		return err
	}
	// A command that failed may have done part of its work, or left the ResourceManager stopped.
	if err := a.load(task); err != nil {
		a.Log.Error("the command failed with the old file too", "file", task.File, "error", err)
	}
	return nil
}

func (a *agent) install(task wire.AgentTask, content []byte) error {
	if err := writeLike(a.path(task.File), a.path(task.File), content); err != nil {
		return err
	}
	return a.load(task)
}

// load has YARN read the task's file.
func (a *agent) load(task wire.AgentTask) error {
	switch {
	case task.NeedsRestart():
		return run(a.RestartCommand, a.CommandTimeout)
	case task.Standby:
		return nil
	}
	return run(a.RefreshCommand, a.CommandTimeout)
}
