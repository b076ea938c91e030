package alibabaapi

import (
	"cmp"
	"context"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/alibaba/tensorboard"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

const defaultShare = time.Hour

var nothingToExtend = problem.Define("tensorboardUnlimited",
	"This Tensorboard has no limit on its running time, so there is nothing to extend.", "此 Tensorboard 没有最长运行时长，无需延长。")

// ShareRequest asks for a link.
type ShareRequest struct {
	Seconds int `json:"seconds,omitempty" minimum:"1" maximum:"604800" doc:"How long the link works; an hour by default."`
}

// SharedLink opens a Tensorboard for whoever has it. It is not stored.
type SharedLink struct {
	URL       string    `json:"url"`
	ExpiresAt time.Time `json:"expiresAt"`
}

// ExtendRequest asks for more running time.
type ExtendRequest struct {
	Minutes int `json:"minutes" minimum:"1" maximum:"525600" doc:"Added to the limit that is in force."`
}

func (a api) share(ctx context.Context, actor access.Actor, in *struct {
	httpapi.Named
	Body *ShareRequest
}) (SharedLink, error) {
	ref := engine.Ref{Kind: tensorboard.KindName, Name: in.Name}
	target, client, err := a.bound(ctx, actor, ref)
	if err != nil {
		return SharedLink{}, err
	}
	validFor := cmp.Or(time.Duration(httpapi.OrZero(in.Body).Seconds)*time.Second, defaultShare)
	link := SharedLink{ExpiresAt: time.Now().Add(validFor).Truncate(time.Second)}
	if link.URL, err = client.ShareTensorboard(ctx, target.ExternalID, validFor); err != nil {
		return SharedLink{}, err
	}
	return link, a.access.Record(ctx, actor, "tensorboard.share", ref.String(), map[string]any{"expiresAt": link.ExpiresAt})
}

// extend deploys a patch, so that no other edit in the draft goes with it. The draft follows on success.
func (a api) extend(ctx context.Context, actor access.Actor, in *struct {
	httpapi.Named
	httpapi.Repeatable
	Body ExtendRequest
}) (change.DeploymentSummary, error) {
	ref := engine.Ref{Kind: tensorboard.KindName, Name: in.Name}
	now, err := a.engine.Refresh(ctx, actor, ref)
	current := tensorboard.MinutesIn(now.Live.Spec)
	switch {
	case err != nil:
		return change.DeploymentSummary{}, err
	case !now.Live.Exists:
		return change.DeploymentSummary{}, notCreated.Err(problem.Conflict, "resource", ref)
	case current == 0:
		return change.DeploymentSummary{}, nothingToExtend.Err(problem.Conflict)
	}
	minutes := min(current+in.Body.Minutes, int(*tensorboard.Schema.At(tensorboard.RunningTimePath).Max))
	patch := change.Patch{Edits: []change.Edit{{Path: tensorboard.RunningTimePath, Value: resource.Plain(minutes)}}, Added: in.Body.Minutes}
	return a.engine.Deploy(ctx, actor, ref, engine.DeployRequest{Request: patch, IdempotencyKey: in.IdempotencyKey})
}
