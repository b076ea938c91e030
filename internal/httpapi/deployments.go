package httpapi

import (
	"context"
	"net/http"
	"time"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

const longestWait = 5 * time.Minute

var badWait = problem.Define("badWait", "wait must be a duration such as 30s, of at most 5m.", "wait 必须是 30s 这样的时长，且不超过 5m。")

// Acknowledgement is a person's reply to a step's instructions.
type Acknowledgement struct {
	Answer string `json:"answer,omitempty" maxLength:"256" doc:"One of the step's choices, if it has any."`
}

// Cancellation says why a deployment is rejected or stopped.
type Cancellation struct {
	Reason string `json:"reason,omitempty" maxLength:"2000" doc:"For the requester, the notices and the audit log."`
}

// Waiting is the input of a read that can wait for its subject to rest.
type Waiting struct {
	Wait string `query:"wait" default:"0s" maxLength:"16" doc:"Answer once it rests, or after this long: at most 5m."`
}

// patience ends when the wait is over. The wait counts as open until it is cancelled.
func (in Waiting) patience(s *Server, actor access.Actor) (context.Context, context.CancelFunc, error) {
	wait, err := time.ParseDuration(in.Wait)
	if err != nil || wait < 0 || wait > longestWait {
		return nil, nil, problem.Refuse(problem.Invalid, badWait.ErrorAt("query.wait"))
	}
	end := func() {}
	if wait > 0 {
		end, err = s.beginWait(actor)
		if err != nil {
			return nil, nil, err
		}
	}
	patience, cancel := context.WithTimeout(s.Closing, wait)
	return patience, func() { cancel(); end() }, nil
}

// DeploymentFilter narrows a list of deployments.
type DeploymentFilter struct {
	Kind  string   `query:"kind" maxLength:"63"`
	Name  string   `query:"name" maxLength:"63" doc:"With kind, the resource that has this name or, if none has, those that had it."`
	State []string `query:"state" maxItems:"10" doc:"Any of these states, separated by commas."`
}

func (s *Server) deploymentRoutes() {
	const tag, one = "Deployments", T + "/deployments/{id}"
	Handle(s, Route{ID: "listDeployments", Pattern: "GET " + T + "/deployments", Summary: "List deployments, newest first", Tag: tag, Needs: access.Viewer},
		func(ctx context.Context, actor access.Actor, in *struct {
			InTenant
			DeploymentFilter
			Paging
		}) (Page[Deployment], error) {
			page, err := s.Engine.Deployments(ctx, actor, store.DeploymentFilter(in.DeploymentFilter), store.Paging(in.Paging))
			return ShowPage(page, ShowDeployment), err
		})
	HandleDeployment(s, Route{ID: "getDeployment", Pattern: "GET " + one, Summary: "Get a deployment, or wait for it to rest", Tag: tag, Needs: access.Viewer, Weighing: Unweighed},
		s.getDeployment)
	HandleDeployment(s, Route{ID: "approveDeployment", Pattern: "POST " + one + "/approve", Summary: "Approve someone else's deployment", Tag: tag, Needs: access.Operator},
		func(ctx context.Context, actor access.Actor, in *struct {
			ByID
			Body *api.Approval
		}) (change.DeploymentSummary, error) {
			return s.Engine.Approve(ctx, actor, in.ID, engine.Approval(OrZero(in.Body)))
		})
	// A cancel must not wait for memory. Its row's lock lets only one at a time read the deployment.
	HandleDeployment(s, Route{ID: "cancelDeployment", Pattern: "POST " + one + "/cancel", Summary: "Reject a deployment, or stop it between steps", Tag: tag, Needs: access.Operator, Weighing: Unweighed, Delegable: true},
		func(ctx context.Context, actor access.Actor, in *struct {
			ByID
			Body *Cancellation
		}) (change.DeploymentSummary, error) {
			return s.Engine.Cancel(ctx, actor, in.ID, OrZero(in.Body).Reason)
		})
	HandleDeployment(s, Route{ID: "acknowledgeDeployment", Pattern: "POST " + one + "/acknowledge", Summary: "Answer a step that waits for the operator", Tag: tag, Needs: access.Operator},
		func(ctx context.Context, actor access.Actor, in *struct {
			ByID
			Body *Acknowledgement
		}) (change.DeploymentSummary, error) {
			return s.Engine.Acknowledge(ctx, actor, in.ID, OrZero(in.Body).Answer)
		})
	HandleDeployment(s, Route{ID: "retryDeployment", Pattern: "POST " + one + "/retry", Summary: "Plan and deploy again what a failed or cancelled deployment covered", Tag: tag, Needs: access.Operator, Delegable: true, Status: http.StatusAccepted},
		func(ctx context.Context, actor access.Actor, in *struct {
			ByID
			Repeatable
			Body *api.Consent
		}) (change.DeploymentSummary, error) {
			return s.Engine.Retry(ctx, actor, in.ID, in.request(nil, OrZero(in.Body)))
		})
}

func (s *Server) getDeployment(ctx context.Context, actor access.Actor, in *struct {
	ByID
	Waiting
}) (change.DeploymentSummary, error) {
	patience, cancel, err := in.patience(s, actor)
	if err != nil {
		return change.DeploymentSummary{}, err
	}
	defer cancel()
	return s.Engine.AwaitRest(ctx, actor, in.ID, patience.Done(), roomOf(ctx))
}
