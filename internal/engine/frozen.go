package engine

import (
	"context"
	"strings"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// The worker holds every deployment to the freezes before its first write, whoever asked for it and whenever.
// A request and an approval make the same check, so that a person is told at once. What has begun is left to finish.

var overrideNeedsReason = problem.Define("overrideNeedsReason",
	"Give a reason for overriding a freeze. It goes into the audit log.", "请填写在冻结期间强制部署的原因，它将记入审计日志。")

// freezesOn returns the freezes that are in the way of a request now. Moving or killing a job changes no configuration, so none is.
func (m *Managed) freezesOn(ctx context.Context, tx store.Tx, request change.Request) ([]change.FreezeInForce, error) {
	if m.actsOnJobs(request) {
		return nil, nil
	}
	freezes, err := tx.Freezes(ctx)
	return change.InForce(freezes, m.names(), time.Now()), err
}

// checkNotFrozen refuses a request for each freeze in force but those that were overridden for it.
func (m *Managed) checkNotFrozen(ctx context.Context, tx store.Tx, request change.Request, overridden []change.FreezeInForce) error {
	inForce, err := m.freezesOn(ctx, tx, request)
	if err != nil {
		return err
	}
	return change.CheckFreezes(inForce, overridden, time.Now())
}

// mayOverrideFreeze refuses anyone but an admin who says why.
func mayOverrideFreeze(actor access.Actor, reason string) error {
	if err := actor.Require(access.Admin); err != nil {
		return err
	}
	if strings.TrimSpace(reason) == "" {
		return problem.Refuse(problem.Invalid, overrideNeedsReason.ErrorAt("reason"))
	}
	return nil
}

// overrideFreezes lets a deployment through the freezes that are in force now. The caller stores it.
func (m *Managed) overrideFreezes(ctx context.Context, tx store.Tx, actor access.Actor, d *change.Deployment, reason string) error {
	inForce, err := m.freezesOn(ctx, tx, d.Request)
	if err != nil || len(inForce) == 0 {
		return err
	}
	d.OverrodeFreezes = inForce
	return actor.Audit(ctx, tx, "freeze.override", m.Ref().String(), map[string]any{"deployment": d.ID, "freezes": inForce, "reason": reason})
}
