package engine

import (
	"context"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// Freezes and approval rules go by names, and a target takes other names when it is adopted anew or reached through
// another connection. Only an admin can change those rules, so only an admin may part a target from names that they depend on.

var (
	namedByFreeze = problem.Define("namedByFreeze",
		"The freeze {freeze} names {resource}, so only an admin can forget it or move it to another connection.",
		"变更冻结 {freeze} 指定了 {resource}，因此只有管理员可以取消纳管或更换其连接。")
	namedByPolicy = problem.Define("namedByPolicy",
		"Under another name or connection, {resource} could need less approval. So only an admin can forget it or move it to another connection.",
		"换用其他名称或连接后，{resource} 所需的审批可能减少，因此只有管理员可以取消纳管或更换其连接。")
)

// names lists what a freeze or the policy can call the resource. What covers a cluster covers its autoscaling too.
func (m *Managed) names() []string {
	names := []string{m.Ref().String(), change.Connections + "/" + m.Row.ConnectionName}
	if parent := m.Target.Parent; parent != nil {
		names = append(names, Ref{parent.Kind, parent.Name}.String(), change.Connections+"/"+m.parentConnection)
	}
	return names
}

// checkMayShedNames refuses anyone but an admin, if a rule holds for the resource's target that other names could escape.
func (k kind) checkMayShedNames(ctx context.Context, tx store.Tx, actor access.Actor, r store.Resource) error {
	hasTarget := r.ExternalID != "" || r.Applied != nil || r.Intent != nil
	if isAdmin := actor.Require(access.Admin) == nil; isAdmin || !hasTarget {
		return nil
	}
	return k.checkNoRuleDependsOnNames(ctx, tx, r)
}

// checkNoSecondNames refuses a target that is new to the resource, if another has it by another ID, under names that a rule depends on.
func (m *Managed) checkNoSecondNames(ctx context.Context, tx store.Tx, live resource.Live) error {
	if m.kind.DirectID == nil || live.Origin == m.Row.Origin {
		return nil
	}
	bound, err := tx.BoundResources(ctx, m.kind.Name)
	if err != nil {
		return err
	}
	for _, other := range bound {
		isSameTarget := other.ExternalID == m.kind.DirectID(live.Origin) || m.kind.DirectID(other.Origin) == live.ExternalID
		if !isSameTarget || other.Name == m.Row.Name {
			continue
		}
		holder, err := tx.Resource(ctx, m.kind.Name, other.Name)
		if err != nil {
			return err
		}
		err = m.kind.checkNoRuleDependsOnNames(ctx, tx, holder)
		if problem.Is(err, problem.Forbidden) {
			return store.TargetTaken.Err(problem.Conflict, "holder", Ref{holder.Kind, holder.Name})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (k kind) checkNoRuleDependsOnNames(ctx context.Context, tx store.Tx, r store.Resource) error {
	m := &Managed{kind: k, Row: r}
	m.Target.ExternalID = r.ExternalID
	if err := m.findParent(ctx, tx, r.Applied); err != nil {
		return err
	}
	freezes, err := tx.Freezes(ctx)
	if err != nil {
		return err
	}
	for _, f := range freezes {
		if f.Rule.Resources.Match(m.names()) && f.Rule.SpanAt(time.Now()) != nil {
			return namedByFreeze.Err(problem.Forbidden, "freeze", f.Name, "resource", m.Ref())
		}
	}
	policy, err := tx.Policy(ctx)
	if err == nil && policy.CouldBeLaxerThanFor(m.names()) {
		return namedByPolicy.Err(problem.Forbidden, "resource", m.Ref())
	}
	return err
}
