package httpapi

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/changesets"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

var badMember = problem.Define("badMember",
	"\"{resource}\" does not name a resource. Write KIND/NAME, as in yarn-clusters/analytics.", "“{resource}”不是有效的资源。请写作 KIND/NAME，例如 yarn-clusters/analytics。")

// ChangeSet is a change set as it is shown.
type ChangeSet struct {
	ID          uuid.UUID         `json:"id"`
	State       change.State      `json:"state" doc:"pendingApproval, queued, running, waitingForOperator, succeeded, failed or canceled."`
	Reason      string            `json:"reason,omitempty"`
	Pause       string            `json:"pause,omitempty"`
	PausedUntil *time.Time        `json:"pausedUntil,omitempty" doc:"When the next stage starts, while the set is between two."`
	Deployments []Deployment      `json:"deployments" doc:"In the order of their stages, and without their plans."`
	StoppedAt   *uuid.UUID        `json:"stoppedAt,omitempty" doc:"The deployment because of which the rest do not start."`
	Problems    []problem.Problem `json:"problems" doc:"That deployment's."`
	RequestedBy string            `json:"requestedBy"`
	RequesterID *uuid.UUID        `json:"requesterId,omitempty" doc:"The person who may not approve it."`
	CreatedAt   time.Time         `json:"createdAt"`
	FinishedAt  *time.Time        `json:"finishedAt,omitempty"`
}

func showChangeSet(set change.Set) ChangeSet {
	shown := ChangeSet{
		ID: set.ID, State: set.State(), Reason: set.Reason, PausedUntil: set.Next(time.Now()).PausedUntil,
		RequestedBy: set.RequestedBy, RequesterID: set.RequesterID, CreatedAt: set.CreatedAt, FinishedAt: set.FinishedAt,
	}
	if set.Pause > 0 {
		shown.Pause = set.Pause.String()
	}
	if stopper := set.Stopper(); stopper != nil {
		shown.StoppedAt, shown.Problems = &stopper.ID, stopper.Progress.Problems
	}
	for _, d := range set.Members {
		shown.Deployments = append(shown.Deployments, ShowDeployment(d))
	}
	return shown
}

func handleChangeSet[I any](s *Server, route Route, handler Handler[I, change.Set]) {
	Handle(s, route, func(ctx context.Context, actor access.Actor, in *I) (ChangeSet, error) {
		set, err := handler(ctx, actor, in)
		if err != nil {
			return ChangeSet{}, err
		}
		return showChangeSet(set), nil
	})
}

func (s *Server) changeSetRoutes() {
	const tag, all, one = "Change sets", T + "/change-sets", T + "/change-sets/{id}"
	Handle(s, Route{ID: "listChangeSets", Pattern: "GET " + all, Summary: "List change sets, newest first", Tag: tag, Needs: access.Viewer},
		func(ctx context.Context, actor access.Actor, in *struct {
			InTenant
			Paging
		}) (Page[ChangeSet], error) {
			page, err := s.ChangeSets.List(ctx, actor, store.Paging(in.Paging))
			return ShowPage(page, showChangeSet), err
		})
	handleChangeSet(s, Route{ID: "requestChangeSet", Pattern: "POST " + all, Summary: "Deploy several resources, in stages", Tag: tag, Needs: access.Operator, Status: http.StatusAccepted},
		s.requestChangeSet)
	handleChangeSet(s, Route{ID: "getChangeSet", Pattern: "GET " + one, Summary: "Get a change set, or wait for it to rest", Tag: tag, Needs: access.Viewer},
		func(ctx context.Context, actor access.Actor, in *struct {
			ByID
			Waiting
		}) (change.Set, error) {
			patience, cancel, err := in.patience(s, actor)
			if err != nil {
				return change.Set{}, err
			}
			defer cancel()
			return s.ChangeSets.AwaitRest(ctx, actor, in.ID, patience.Done())
		})
	handleChangeSet(s, Route{ID: "approveChangeSet", Pattern: "POST " + one + "/approve", Summary: "Approve all of someone else's change set", Tag: tag, Needs: access.Operator, Weighing: Heavy},
		func(ctx context.Context, actor access.Actor, in *struct {
			ByID
			Body *api.Approval
		}) (change.Set, error) {
			return s.ChangeSets.Approve(ctx, actor, in.ID, engine.Approval(OrZero(in.Body)))
		})
	handleChangeSet(s, Route{ID: "cancelChangeSet", Pattern: "POST " + one + "/cancel", Summary: "Reject a change set, or stop it", Tag: tag, Needs: access.Operator, Weighing: Unweighed},
		func(ctx context.Context, actor access.Actor, in *struct {
			ByID
			Body *Cancellation
		}) (change.Set, error) {
			return s.ChangeSets.Cancel(ctx, actor, in.ID, OrZero(in.Body).Reason)
		})
	Handle(s, Route{ID: "rollBackChangeSet", Pattern: "POST " + one + "/rollback", Summary: "Take what a change set deployed out of the drafts", Tag: tag, Needs: access.Editor, Weighing: Heaviest},
		s.rollBackChangeSet)
}

func (s *Server) requestChangeSet(ctx context.Context, actor access.Actor, in *struct {
	InTenant
	Repeatable
	Body api.ChangeSetRequest
}) (change.Set, error) {
	pause, err := time.ParseDuration(cmp.Or(in.Body.Pause, "0s"))
	if err != nil {
		return change.Set{}, problem.Refuse(problem.Invalid, changesets.BadPause.ErrorAt("pause"))
	}
	request := changesets.Request{Reason: in.Body.Reason, Pause: pause, OverrideFreeze: in.Body.OverrideFreeze, IdempotencyKey: in.IdempotencyKey}
	for _, stage := range in.Body.Stages {
		members, err := s.membersOf(stage)
		if err != nil {
			return change.Set{}, err
		}
		request.Stages = append(request.Stages, members)
	}
	stored, err := s.ChangeSets.StoredBytes(ctx, actor, request)
	if err != nil {
		return change.Set{}, err
	}
	if err := roomOf(ctx).take(ctx, stored*weightOfStoredByte); err != nil {
		return change.Set{}, err
	}
	return s.ChangeSets.Submit(ctx, actor, request)
}

func (s *Server) membersOf(stage []api.ChangeSetMember) ([]changesets.Member, error) {
	members := make([]changesets.Member, len(stage))
	for i, member := range stage {
		kind, name, _ := strings.Cut(member.Resource, "/")
		if kind == "" || name == "" {
			return nil, problem.Refuse(problem.Invalid, badMember.ErrorAt("stages", "resource", member.Resource))
		}
		request, err := s.requestOf(kind, api.PlanRequest{Extent: member.Extent})
		if err != nil {
			return nil, err
		}
		members[i] = changesets.Member{Ref: engine.Ref{Kind: kind, Name: name}, Request: request, Digest: member.Digest, Confirm: member.Confirm}
	}
	return members, nil
}

func (s *Server) rollBackChangeSet(ctx context.Context, actor access.Actor, in *ByID) (shown api.ChangeSetRollback, _ error) {
	rollback, err := s.ChangeSets.RollBack(ctx, actor, in.ID)
	if err != nil {
		return shown, err
	}
	for _, ref := range rollback.Changed {
		shown.Stages = append(shown.Stages, []api.ChangeSetMember{{Resource: ref.String()}})
	}
	for _, ref := range rollback.Created {
		shown.Created = append(shown.Created, ref.String())
	}
	return shown, nil
}
