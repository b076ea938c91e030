package engine

import (
	"context"
	"encoding/json"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/secrets"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

const (
	mostAgents = 16
	// Every read of a resource loads all of its reports. This fits two of the largest.
	mostReportBytes = 32 << 20
)

var reportsTooLarge = problem.Define("agentReportsTooLarge",
	"The reports of a resource's agents can come to at most {limit} MiB. Remove the agents whose hosts are gone, and check this host's scheduler file.",
	"一个资源的所有代理报告合计不能超过 {limit} MiB。请移除主机已不存在的代理，并检查此主机的调度器文件。")

var tooManyAgents = problem.Define("tooManyAgents",
	"A resource can have at most {limit} agents. Remove those whose hosts are gone.", "一个资源最多只能有 {limit} 个代理。请移除主机已不存在的代理。")

// Report stores what an agent says, and returns the task of the step that is waiting, if there is one.
func (e *Engine) Report(ctx context.Context, actor access.Actor, ref Ref, host string, body json.RawMessage) (json.RawMessage, error) {
	k, err := e.kind(ref.Kind)
	if err != nil {
		return nil, err
	}
	return store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) (json.RawMessage, error) {
		r, err := tx.ResourceSummary(ctx, ref.Kind, ref.Name)
		if err == nil && r.ID != actor.AgentOf {
			err = store.NotFound.Err(problem.NotFound, "what", ref)
		}
		if err != nil {
			return nil, err
		}
		entries := e.Vault.Entries(ctx, tx, r.ID)
		sealed, err := k.replaceNamed(body, entries.Seal)
		if err != nil {
			return nil, err
		}
		if err := entries.Err(); err != nil {
			return nil, err
		}
		news, err := tx.PutReport(ctx, r.ID, host, sealed)
		if err == nil && news {
			err = e.passOn(ctx, tx, actor, r, host)
		}
		if err != nil || r.ActiveDeployment == nil {
			return nil, err
		}
		d, err := tx.DeploymentSummary(ctx, r.ActiveDeployment.ID)
		if step := d.Progress.Current(); step != nil && (d.CanceledBy == "" || step.Undoing) {
			return k.openTask(step.Task, entries)
		}
		return nil, err
	})
}

// openTask gives an agent the values that it is to write. A task whose value was discarded since its step began is held back.
func (k kind) openTask(task json.RawMessage, entries *secrets.Entries) (json.RawMessage, error) {
	opened, err := k.replaceNamed(task, entries.Open)
	switch {
	case problem.Is(entries.Err(), problem.Rejected):
		return nil, nil
	case entries.Err() != nil:
		return nil, entries.Err()
	}
	return opened, err
}

// passOn tells whoever is waiting that an agent has something new to say.
func (e *Engine) passOn(ctx context.Context, tx store.Tx, actor access.Actor, r store.ResourceSummary, host string) error {
	reports, err := tx.Reports(ctx, r.ID)
	if err != nil {
		return err
	}
	if len(reports) > mostAgents {
		return tooManyAgents.Err(problem.Conflict, "limit", mostAgents)
	}
	size := 0
	for _, report := range reports {
		size += len(report.Body)
	}
	if size > mostReportBytes {
		return reportsTooLarge.Err(problem.Conflict, "limit", mostReportBytes>>20)
	}
	if err := actor.Audit(ctx, tx, "agent.report", Ref{r.Kind, r.Name}.String(), map[string]any{"host": host}); err != nil {
		return err
	}
	if r.ActiveDeployment != nil {
		return e.wake(ctx, tx, r.ActiveDeployment.ID)
	}
	return Announce(ctx, tx, Ref{r.Kind, r.Name})
}

// Reports returns the latest report of each of a resource's agents.
func (e *Engine) Reports(ctx context.Context, actor access.Actor, ref Ref) ([]resource.Report, error) {
	return store.Get(ctx, e.DB, actor.TenantID, func(tx store.Tx) ([]resource.Report, error) {
		r, err := tx.ResourceSummary(ctx, ref.Kind, ref.Name)
		if err != nil {
			return nil, err
		}
		return tx.Reports(ctx, r.ID)
	})
}

// ForgetAgent drops the report of an agent whose host is gone.
func (e *Engine) ForgetAgent(ctx context.Context, actor access.Actor, ref Ref, host string) error {
	return e.DB.InTenant(ctx, actor.TenantID, func(tx store.Tx) error {
		r, err := tx.ResourceSummary(ctx, ref.Kind, ref.Name)
		if err != nil {
			return err
		}
		if err := tx.DeleteReport(ctx, r.ID, host); err != nil {
			return err
		}
		return actor.Audit(ctx, tx, "agent.forget", ref.String(), map[string]any{"host": host})
	})
}
