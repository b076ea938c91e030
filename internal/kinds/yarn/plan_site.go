package yarn

import (
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/handover"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/internal/lists"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/resourcemanager"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// planSite returns the restart that must come before everything else, and the one that must come after.
func (p *planner) planSite() (first, last []resource.Step) {
	var before, after capacity.Edit
	if p.planScheduler() {
		if p.goal.Scheduler == capacity.CapacityScheduler {
			before.Put(resourcemanager.KeyScheduler, resourcemanager.CapacitySchedulerClass)
		} else {
			after.Put(resourcemanager.KeyScheduler, resourcemanager.FairSchedulerClass)
		}
	}
	if p.planLabelSwitch() {
		if p.goal.LabelsOn() {
			before.Put(resourcemanager.KeyLabelsEnabled, "true")
		} else {
			after.Put(resourcemanager.KeyLabelsEnabled, "false")
		}
	}
	// Preemption starts once the queues that it must spare are written, and stops before their shares change.
	// It goes with another switch's restart where it can, and must have stopped when the Fair Scheduler starts.
	if preemption := p.planPreemption(); p.goal.PreemptionOn() || !after.Empty() {
		after = after.With(preemption)
	} else {
		before = before.With(preemption)
	}
	if !before.Empty() || !after.Empty() {
		p.restarts = true
		p.Warn(needsRestart, p.plan.Changes[0].Path)
	}
	return p.siteSteps(before), p.siteSteps(after)
}

func (p *planner) planScheduler() (switches bool) {
	if p.goal.Scheduler == "" || p.goal.Scheduler == p.liveScheduler {
		return false
	}
	var from any
	if p.liveScheduler != "" {
		from = p.liveScheduler
	}
	p.change("scheduler", from, p.goal.Scheduler)
	return true
}

func (p *planner) planLabelSwitch() (switches bool) {
	wanted := p.goal.LabelScheduling
	if wanted == nil {
		return false
	}
	if p.facts.LabelsEnabled == nil {
		p.unverifiable("labelScheduling")
	}
	if p.liveLabelsOn != nil && *p.liveLabelsOn == *wanted {
		return false
	}
	p.change("labelScheduling", p.liveLabelsOn, wanted)
	return true
}

func (p *planner) siteSteps(edit capacity.Edit) []resource.Step {
	if edit.Empty() {
		return nil
	}
	return []resource.Step{{
		Action: actionConfigureSite, Summary: stepConfigureSite.With("settings", lists.Brief(edit.Keys())),
		Data: handover.FileEdit{File: handover.SiteFile, Edit: edit}, Timeout: longestWait,
		// A person who restarts the ResourceManager knows that they do, but an agent needs to be told in so many words.
		Destructive: handover.MayRestart(p.reports) || edit.Set[resourcemanager.KeyScheduler] != "",
	}}
}

var (
	stepConfigureSite = problem.Define("stepConfigureSite",
		"Set {settings} in yarn-site.xml and restart the ResourceManager", "在 yarn-site.xml 中设置 {settings} 并重启 ResourceManager")
	needsRestart = problem.Define("needsResourceManagerRestart",
		"This change needs a ResourceManager restart, which ends running jobs unless yarn.resourcemanager.recovery.enabled is on. The deployment waits until an operator or an agent has made it.",
		"此变更需要重启 ResourceManager；除非已开启 yarn.resourcemanager.recovery.enabled，运行中的作业将被终止。部署将等待运维人员或代理完成重启。")
)
