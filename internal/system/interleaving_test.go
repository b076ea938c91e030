//go:build integration

package system_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/httpapi"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
)

// A team edits, applies, deploys, approves, freezes and opens windows in a seeded order, while someone changes the real
// ResourceManager behind its back and the server is killed. interleaving_judge_test.go judges every write that arrives.
func TestInterleavedChangesLoseNothingAndObeyThePolicy(t *testing.T) {
	t.Parallel()
	team := startTeam(t)
	// A window's timing is not seeded, so the run goes on until it has met each situation often enough.
	for turn := 0; !team.hasMetEach(testenv.Size(1, 8)); turn++ {
		require.Less(t, turn, 5000, "some situations never came about: %v", team.met)
		team.takeTurn()
		team.settle()
		require.Equal(t, team.draft, factorsOf(team.asker.Get(busyCluster).Spec), "the draft is what was acknowledged")
	}
	team.finish()
	t.Logf("met: %v", team.met)
}

var situations = []string{
	"deployed", "deployed with approval", "overwrote drift that was shown", "window opened", "window closed", "edit beneath a window",
	"apply refused", "applied", "request lapsed", "refused by a freeze", "drift kept", "killed during a write", "changed during a write",
}

func (tm *team) hasMetEach(times int) bool {
	return !slices.ContainsFunc(situations, func(situation string) bool { return tm.met[situation] < times })
}

// team is what people do, and what they have been told.
type team struct {
	*judge
	*rand.Rand
	asker, approver *apptest.Client
	// spec is the cluster as it was adopted. Only its queues' user-limit-factors change.
	spec JSON
	// draft is what the saves have acknowledged, file is the manifest in git, and lastApplied what that last set.
	draft, file, lastApplied factors
	lastValue                int
}

// freshValue has never been used, so each value on the cluster can be traced to the one who chose it.
func (tm *team) freshValue() string {
	tm.lastValue++
	return strconv.Itoa(100 + tm.lastValue)
}

func (tm *team) anyQueue() string { return busyQueues[tm.IntN(len(busyQueues))] }

func (tm *team) takeTurn() {
	turns := []func(){
		tm.edit, tm.edit, tm.edit, tm.apply, tm.apply, tm.deploy, tm.deploy, tm.deploy, tm.deploy, tm.approve, tm.approve, tm.approve,
		tm.reject, tm.drift, tm.dealWithDrift, tm.moveWindow, tm.moveWindow, tm.switchPolicy, tm.switchFreeze,
	}
	turns[tm.IntN(len(turns))]()
}

func (tm *team) edit() {
	queue := tm.anyQueue()
	tm.draft[queue] = tm.freshValue()
	tm.note("edit", queue, tm.draft[queue])
	tm.approver.Save(busyCluster, "rm", withFactors(tm.spec, tm.draft))
}

func (tm *team) apply() {
	tm.file[tm.anyQueue()] = tm.freshValue()
	tm.note("apply", tm.file)
	send := func(overwrite bool) apptest.Reply {
		manifest := JSON{"kind": "yarn-clusters", "name": nameOf(busyCluster), "file": "busy.yaml", "spec": withFactors(tm.spec, tm.file)}
		return tm.asker.Do("POST", "apply", JSON{"repository": "example.com/platform", "overwrite": overwrite, "manifests": []JSON{manifest}})
	}
	reverts := tm.lastApplied != nil && slices.ContainsFunc(busyQueues, func(queue string) bool {
		return tm.draft[queue] != tm.lastApplied[queue] && tm.draft[queue] != tm.file[queue]
	})
	if reverts {
		send(false).Refused(http.StatusConflict, "changedSinceApply")
		tm.met["apply refused"]++
		if tm.IntN(2) == 0 {
			tm.file = maps.Clone(tm.draft) // The file takes the colleague's changes up.
			return
		}
	}
	send(reverts || tm.lastApplied == nil).OK() // The first apply takes the cluster over, with whatever is pending.
	tm.draft, tm.lastApplied = maps.Clone(tm.file), maps.Clone(tm.file)
	tm.met["applied"]++
}

func (tm *team) deploy() { tm.request(JSON{}) }

// request plans, sometimes lets something come between, and asks for the plan that it was shown.
func (tm *team) request(body JSON) {
	plan := tm.asker.Plan(busyCluster, body)
	asked := &ticket{shown: changesOf(plan.Changes), edits: factors{}}
	if body["restore"] == nil {
		asked.edits = tm.draft.differingFrom(tm.deployed)
	}
	if tm.IntN(5) == 0 {
		[]func(){tm.edit, tm.drift}[tm.IntN(2)]()
	}
	var reply apptest.Reply
	inSet := len(body) == 0 && tm.IntN(3) == 0
	if inSet {
		reply = tm.asker.Do("POST", "change-sets", JSON{"stages": [][]JSON{{{"resource": busyCluster, "digest": plan.Digest}}}})
	} else {
		reply = tm.asker.Do("POST", busyCluster+"/deploy", with(JSON{"digest": plan.Digest}, body))
	}
	tm.note("request", body, asked.shown, reply.Status)
	if reply.Status != http.StatusAccepted {
		tm.requireRefusal(reply, "planStale", "alreadyAwaitsApproval", "deploymentActive", "notDrifted")
		return
	}
	require.False(tm.t, tm.frozen, "a deploy was accepted during a freeze")
	d := apptest.As[httpapi.Deployment](reply)
	if inSet {
		d = apptest.As[httpapi.ChangeSet](reply).Deployments[0]
	}
	tm.tickets[d.ID] = asked
}

func (tm *team) requireRefusal(reply apptest.Reply, codes ...string) {
	has := func(code string) bool { return strings.Contains(string(reply.Body), `"code":"`+code+`"`) }
	if tm.frozen && has("frozen") {
		tm.met["refused by a freeze"]++
		return
	}
	require.True(tm.t, slices.ContainsFunc(codes, has), "%d %s", reply.Status, reply.Body)
}

// anyWaiting returns a request that awaits approval, as its approver is shown it, and where to decide it.
func (tm *team) anyWaiting() (d httpapi.Deployment, path string) {
	waiting := tm.deploymentsIn(change.PendingApproval)
	if len(waiting) == 0 {
		return d, ""
	}
	d = tm.deployment(waiting[tm.IntN(len(waiting))].ID)
	if d.ChangeSet != nil {
		return d, "change-sets/" + d.ChangeSet.String()
	}
	return d, "deployments/" + d.ID.String()
}

func (tm *team) approve() {
	d, path := tm.anyWaiting()
	if path == "" {
		return
	}
	reply := tm.approver.Do("POST", path+"/approve", nil)
	tm.note("approve", changesOf(d.Changes), reply.Status)
	if reply.Status >= http.StatusMultipleChoices {
		tm.requireRefusal(reply, "approvalLapsed", "wrongState", "deploymentActive")
		return
	}
	require.False(tm.t, tm.frozen, "an approval was accepted during a freeze")
	if tm.tickets[d.ID] == nil { // A window asked.
		tm.tickets[d.ID] = &ticket{shown: changesOf(d.Changes)}
	}
	require.Equal(tm.t, tm.tickets[d.ID].shown, changesOf(d.Changes), "the approver sees what the requester saw")
	tm.tickets[d.ID].approved = true
}

func (tm *team) reject() {
	if _, path := tm.anyWaiting(); path != "" {
		tm.note("reject")
		if reply := tm.approver.Do("POST", path+"/cancel", nil); reply.Status >= http.StatusMultipleChoices {
			tm.requireRefusal(reply, "wrongState")
		}
	}
}

func (tm *team) drift() { tm.changeFromOutside(tm.anyQueue(), tm.freshValue()) }

// dealWithDrift keeps one drifted value, or puts it back.
func (tm *team) dealWithDrift() {
	drifted := tm.asker.Refresh(busyCluster).Drift
	if len(drifted) == 0 {
		return
	}
	field := drifted[tm.IntN(len(drifted))]
	if tm.IntN(2) == 0 {
		tm.request(JSON{"restore": []string{field.Path}})
		return
	}
	reply := tm.asker.Do("POST", busyCluster+"/drift/keep", JSON{"paths": []string{field.Path}})
	tm.note("keep", field.Path, field.Live, reply.Status)
	if reply.Status != http.StatusOK {
		tm.requireRefusal(reply, "deploymentActive", "heldByWindow", "changedMeanwhile")
		return
	}
	queue, value := queueOf(field.Path), fmt.Sprint(field.Live)
	tm.draft[queue], tm.deployed[queue] = value, value
	tm.met["drift kept"]++
}

// moveWindow opens a window, or closes the one that is open.
func (tm *team) moveWindow() {
	const path = busyCluster + "/timetables/night"
	if tm.window != nil {
		tm.note("close the window")
		tm.asker.Do("DELETE", path, nil).OK()
		tm.settle()
		tm.window = nil
		tm.giveWindowsTime(0)
		return
	}
	tm.window = &window{queue: tm.anyQueue(), value: tm.freshValue()}
	tm.windowValues[tm.window.value] = true
	tm.note("open a window", *tm.window)
	patch := []JSON{{"path": factorPath(tm.window.queue), "value": tm.window.value}}
	saved := apptest.As[struct{ ID, State string }](tm.asker.Do("PUT", path, JSON{"from": time.Now(), "until": time.Now().Add(time.Hour), "patch": patch}))
	if saved.State == string(change.PendingApproval) && tm.IntN(4) > 0 {
		tm.window.approved = tm.approver.Do("POST", "timetables/"+saved.ID+"/approve", nil).Status == http.StatusOK
	}
	tm.giveWindowsTime(1)
}

// giveWindowsTime usually lets the next round of windows come, which many turns would otherwise outrun.
func (tm *team) giveWindowsTime(open int) {
	patience := time.Duration(tm.IntN(4)) * 500 * time.Millisecond
	for begun := time.Now(); time.Since(begun) < patience; tm.settle() {
		if status := tm.asker.Get(busyCluster).Status; len(status.Windows) == open || len(status.WindowsWaiting) > 0 {
			return
		}
	}
}

// What has begun runs to its end, so a new policy or freeze is held against writes only once the cluster is at rest.
func (tm *team) switchPolicy() {
	strict := !tm.strict
	tm.note("approval needed:", strict)
	tm.strict = false
	tm.server.Do("PUT", "policy", JSON{"approval": JSON{"all": strict}}).OK()
	tm.settle()
	tm.strict = strict
}

func (tm *team) switchFreeze() {
	switch {
	case tm.frozen:
		tm.note("end the freeze")
		tm.frozen = false
		tm.server.Do("DELETE", "freezes/calm", nil).OK()
	case tm.IntN(3) == 0: // Most of the run is outside a freeze.
		tm.note("freeze")
		tm.server.Do("PUT", "freezes/calm", JSON{"from": time.Now(), "until": time.Now().Add(time.Hour), "reason": "Calm"}).OK()
		tm.settle()
		tm.frozen = true
	}
}

// settle lets writes through, one at a time, until nothing is being deployed.
func (tm *team) settle() {
	for deadline := time.Now().Add(2 * time.Minute); ; {
		require.True(tm.t, time.Now().Before(deadline), "a deployment never ended")
		select {
		case w := <-tm.writes:
			tm.during(w)
		case <-time.After(20 * time.Millisecond):
			if len(tm.deploymentsIn(change.Held, change.Queued, change.Running)) == 0 {
				tm.closeTickets()
				return
			}
		}
	}
}

// during does something while a write is on its way.
func (tm *team) during(w write) {
	running := tm.deploymentsIn(change.Running)
	require.Len(tm.t, running, 1, "a write has one running deployment behind it")
	asked := tm.tickets[running[0].ID]
	switch chance := tm.IntN(20); {
	case chance < 3:
		tm.note("kill -9")
		tm.server.process.Stop()
		if chance == 0 {
			w.drop()
		} else {
			tm.judgeWrite(w, asked)
		}
		if untouched := w.untouchedQueues(); len(untouched) > 0 {
			tm.changeFromOutside(untouched[tm.IntN(len(untouched))], tm.freshValue())
		}
		require.NoError(tm.t, tm.server.start())
		tm.met["killed during a write"]++
		return
	case chance < 8:
		[]func(){tm.edit, tm.apply}[tm.IntN(2)]()
		tm.met["changed during a write"]++
	}
	tm.judgeWrite(w, asked)
}

// finish lifts whatever holds a change back. The cluster must then come to hold the draft.
func (tm *team) finish() {
	if tm.frozen {
		tm.switchFreeze()
	}
	if tm.strict {
		tm.switchPolicy()
	}
	if tm.window != nil {
		tm.moveWindow()
	}
	eventually(tm.t, 3*time.Minute, func() bool {
		tm.reject()
		if !maps.Equal(tm.draft, tm.live()) {
			tm.deploy()
		}
		tm.settle()
		return maps.Equal(tm.draft, tm.live()) && len(tm.asker.Get(busyCluster).Status.Windows) == 0
	})
}
