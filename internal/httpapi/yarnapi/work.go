package yarnapi

import (
	"cmp"
	"context"
	"net/http"
	"time"

	client "github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/connections"
	"github.com/clusterdeck/clusterdeck/internal/engine"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// actionPatience is how long a move or a kill is awaited, so that the reply usually says how it ended.
const actionPatience = 10 * time.Second

// OnJob names a job in a route.
type OnJob struct {
	Job string `path:"job" maxLength:"64" doc:"As in application_1767225600000_0042."`
}

// KillInput says why a job is killed. The job's ID in the path stands in for confirm.
type KillInput struct {
	Reason string `json:"reason,omitempty" maxLength:"2000" doc:"For the approver and the audit log. The owner of a killed job sees it too."`
	client.Consent
}

// MoveInput says where a job goes.
type MoveInput struct {
	Queue string `json:"queue" minLength:"1" maxLength:"2048" doc:"A running leaf's path or short name."`
	KillInput
}

// JobAction is the input of a route that moves or kills a job.
type JobAction struct {
	OnCluster
	OnJob
	httpapi.Repeatable
}

func (a api) workRoutes() {
	httpapi.Handle(a.Server, read("listJobs", "/jobs", "List the jobs, newest first, with what holds each"), a.listJobs)
	httpapi.HandleDeployment(a.Server, onJob("moveJob", yarn.MoveJob, "Move a job to another queue, with its containers"),
		func(ctx context.Context, actor access.Actor, in *struct {
			JobAction
			Body MoveInput
		}) (change.DeploymentSummary, error) {
			return a.actOnJob(ctx, actor, in.JobAction, in.Body.KillInput, yarn.MoveJob, resource.Document{"queue": in.Body.Queue})
		})
	httpapi.HandleDeployment(a.Server, onJob("killJob", yarn.KillJob, "Kill a job"),
		func(ctx context.Context, actor access.Actor, in *struct {
			JobAction
			Body *KillInput
		}) (change.DeploymentSummary, error) {
			return a.actOnJob(ctx, actor, in.JobAction, httpapi.OrZero(in.Body), yarn.KillJob, resource.Document{})
		})
	httpapi.HandleResource(a.Server, delegable(write("freeJob", "POST", "/jobs/{job}/fix", "Save in the draft the smallest edit that frees a waiting job")), a.freeJob)
}

func onJob(id, action, summary string) httpapi.Route {
	return httpapi.Route{
		ID: id, Pattern: "POST " + base + "/jobs/{job}/" + action, Summary: summary, Tag: tag,
		Needs: access.Operator, Delegable: true, Status: http.StatusAccepted,
	}
}

func (a api) listJobs(ctx context.Context, actor access.Actor, in *struct {
	OnCluster
	Queue []string `query:"queue" maxItems:"200" doc:"Paths or short names, separated by commas. A parent's list includes its descendants' jobs."`
	User  string   `query:"user" maxLength:"256"`
	State []string `query:"state" maxItems:"10" doc:"YARN's states, such as running or killed, or waiting or all, separated by commas. By default, every unfinished job."`
	httpapi.Paging
}) (yarn.JobPage, error) {
	target, err := a.Engine.Target(ctx, actor, in.ref())
	if err != nil {
		return yarn.JobPage{}, err
	}
	return connections.WithinReadTimeout(ctx, func(ctx context.Context) (yarn.JobPage, error) {
		return a.kind.Jobs(ctx, target, yarn.JobFilter{Queues: in.Queue, User: in.User, States: in.State}, in.Cursor, in.Limit)
	})
}

func (a api) actOnJob(ctx context.Context, actor access.Actor, in JobAction, body KillInput, action string, arguments resource.Document) (change.DeploymentSummary, error) {
	target, err := a.Engine.Target(ctx, actor, in.ref())
	if err != nil {
		return change.DeploymentSummary{}, err
	}
	arguments["job"], arguments["reason"] = in.Job, body.Reason
	request, err := change.RunAction{Name: action, Arguments: arguments}.Accept(a.kind.Describe())
	if err != nil {
		return change.DeploymentSummary{}, err
	}
	d, err := a.Engine.Deploy(ctx, actor, in.ref(), engine.DeployRequest{
		Request: request, Digest: body.Digest, Confirm: cmp.Or(body.Confirm, in.Name), IdempotencyKey: in.IdempotencyKey,
	})
	if err != nil {
		return change.DeploymentSummary{}, err
	}
	defer a.kind.ForgetWork(target)
	patience, cancel := context.WithTimeout(a.Closing, actionPatience)
	defer cancel()
	return a.Engine.AwaitRest(ctx, actor, d.ID, patience.Done(), nil)
}
