package resourcemanager

import (
	"cmp"
	"context"
	"encoding/xml"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// The states of an application that callers tell apart.
const (
	AppAccepted = "ACCEPTED"
	AppRunning  = "RUNNING"
	AppKilled   = "KILLED"
)

var (
	// NoSuchApp is the answer for an ID that the ResourceManager does not know, or no longer remembers.
	NoSuchApp = problem.Define("jobNotFound", "The cluster has no job {job}.", "集群中不存在作业 {job}。")

	moveRefused = problem.Define("rmMoveRefused",
		"YARN would not move {job} to {queue}. That queue may be stopped, at its limit on jobs, or closed to a label that the job uses. The ResourceManager's log has the reason.",
		"YARN 拒绝将 {job} 移动到 {queue}。该队列可能已停止、作业数已达上限，或不能使用该作业所用的标签。具体原因见 ResourceManager 日志。")

	appID      = regexp.MustCompile(`^application_\d{1,19}_\d{1,10}$`)
	unfinished = []string{"NEW", "NEW_SAVING", "SUBMITTED", AppAccepted, AppRunning}
)

// App is one application, which users call a job.
type App struct {
	ID, User, Name, Type, State string
	// Queue is a short name before Hadoop 3.3, and may be one later.
	Queue       string
	Priority    int
	Diagnostics string
	// Unmanaged is set for an application whose master runs outside the cluster.
	Unmanaged           bool
	MasterLabel         string // empty in the default partition
	Submitted, Finished time.Time
	Containers          int
	Allocated, Reserved Resources
	// Asks are the containers that it has asked for and not been given, most urgent first.
	Asks []Ask
}

// Ask is a request for alike containers.
type Ask struct {
	Label string
	Each  Resources
	Count int
}

// IsAppID reports whether the text has the form of an application's ID.
func IsAppID(text string) bool { return appID.MatchString(text) }

// Ended reports whether an application in this state has finished, failed or been killed.
func Ended(state string) bool { return !slices.Contains(unfinished, state) }

type appXML struct {
	ID             string       `xml:"id"`
	User           string       `xml:"user"`
	Name           string       `xml:"name"`
	Type           string       `xml:"applicationType"`
	State          string       `xml:"state"`
	Queue          string       `xml:"queue"`
	Priority       int          `xml:"priority"`
	Diagnostics    string       `xml:"diagnostics"`
	Unmanaged      bool         `xml:"unmanagedApplication"`
	MasterLabel    string       `xml:"amNodeLabelExpression"`
	Submitted      int64        `xml:"startedTime"`
	Finished       int64        `xml:"finishedTime"`
	Containers     int          `xml:"runningContainers"`
	AllocatedMB    int64        `xml:"allocatedMB"`
	AllocatedCores int64        `xml:"allocatedVCores"`
	ReservedMB     int64        `xml:"reservedMB"`
	ReservedCores  int64        `xml:"reservedVCores"`
	Requests       []requestXML `xml:"resourceRequests"`
	// Only these have the types beyond memory and cores.
	Uses []struct {
		Used     OtherResources `xml:"used>resourceInformations"`
		Reserved OtherResources `xml:"reserved>resourceInformations"`
	} `xml:"resourceInfo>resourceUsagesByPartition"`
}

type requestXML struct {
	Place    string `xml:"resourceName"`
	Priority int    `xml:"priority"`
	Label    string `xml:"nodeLabelExpression"`
	Each     struct {
		Resources
		OldCores int64 `xml:"virtualCores"` // Hadoop 2.8's name
	} `xml:"capability"`
	Count int `xml:"numContainers"`
}

func (a appXML) app() App {
	app := App{
		ID: a.ID, User: a.User, Name: excerpt(a.Name), Type: a.Type, State: a.State, Queue: a.Queue, Priority: a.Priority,
		Diagnostics: excerpt(a.Diagnostics), Unmanaged: a.Unmanaged, MasterLabel: labelOf(a.MasterLabel),
		Submitted: momentOf(a.Submitted), Finished: momentOf(a.Finished),
		// YARN gives -1 for the amounts of an application that has ended.
		Containers: max(0, a.Containers),
		Allocated:  Resources{MemoryMB: max(0, a.AllocatedMB), Cores: max(0, a.AllocatedCores)},
		Reserved:   Resources{MemoryMB: max(0, a.ReservedMB), Cores: max(0, a.ReservedCores)},
	}
	for _, use := range a.Uses {
		for name, amount := range use.Used {
			app.Allocated.Other.add(name, amount)
		}
		for name, amount := range use.Reserved {
			app.Reserved.Other.add(name, amount)
		}
	}
	slices.SortStableFunc(a.Requests, func(a, b requestXML) int { return cmp.Compare(a.Priority, b.Priority) })
	for _, request := range a.Requests {
		// A request for a host or a rack only says where one of those for anywhere would be best.
		if request.Place == "*" && request.Count > 0 {
			each := request.Each.Resources
			each.Cores += request.Each.OldCores
			app.Asks = append(app.Asks, Ask{Label: labelOf(request.Label), Each: each, Count: request.Count})
		}
	}
	return app
}

// listedApp keeps only the App of each element. Long diagnostics and requests for hosts are most of a list, and are dropped at once.
type listedApp struct{ app App }

// UnmarshalElement implements xmlstream.Unmarshaler.
func (l *listedApp) UnmarshalElement(decode func(into any) error) (kept int, err error) {
	var element appXML
	if err := decode(&element); err != nil {
		return 0, err
	}
	l.app = element.app()
	a := l.app
	kept = a.Allocated.Other.size() + a.Reserved.Other.size()
	for _, text := range []string{a.ID, a.User, a.Name, a.Type, a.State, a.Queue, a.Diagnostics, a.MasterLabel} {
		kept += len(text)
	}
	for _, ask := range a.Asks {
		kept += sizeOfAsk + len(ask.Label) + ask.Each.Other.size()
	}
	return kept, nil
}

func labelOf(expression string) string {
	return strings.Clone(strings.TrimPrefix(strings.TrimSpace(expression), "<DEFAULT_PARTITION>"))
}

func momentOf(milliseconds int64) time.Time {
	if milliseconds <= 0 {
		return time.Time{}
	}
	return time.UnixMilli(milliseconds).UTC()
}

// getApps reads an answer that has users' own text in it. YARN copies control characters from a job's
// name or diagnostics into its XML, and one such job would make the whole list unreadable.
func getApps(path, root string, into any) call {
	legible := runes.Map(func(r rune) rune {
		if (r < ' ' && r != '\t' && r != '\n' && r != '\r') || r == 0xFFFE || r == 0xFFFF {
			return '\uFFFD'
		}
		return r
	})
	return call{method: http.MethodGet, path: path, limit: largeLimit, read: func(response reply) error {
		response.body = transform.NewReader(response.body, legible)
		return readXML(root, into)(response)
	}}
}

// Apps lists the unfinished applications and, if asked, the ended ones that YARN remembers. It takes no queue,
// because YARN's own filter leaves out the applications that max-parallel-apps holds.
func (c *Client) Apps(ctx context.Context, withEnded bool) ([]App, error) {
	var answer struct {
		Apps []listedApp `xml:"app"`
	}
	asked := getApps("/apps", "apps", &answer)
	if !withEnded {
		asked.query = url.Values{"states": {strings.Join(unfinished, ",")}}
	}
	if err := c.do(ctx, asked); err != nil {
		return nil, err
	}
	apps := make([]App, len(answer.Apps))
	for i, listed := range answer.Apps {
		apps[i] = listed.app
	}
	return apps, nil
}

// App reads one application.
func (c *Client) App(ctx context.Context, id string) (App, error) {
	var answer appXML
	err := c.doForApp(ctx, id, getApps("", "app", &answer))
	if NotServed.In(err) {
		return App{}, NoSuchApp.Err(problem.NotFound, "job", id)
	}
	return answer.app(), err
}

// MoveApp moves an application to a leaf queue, with its running containers. The queue is named as a job would name it.
func (c *Client) MoveApp(ctx context.Context, id, queue string) error {
	body := struct {
		XMLName xml.Name `xml:"appqueue"`
		Queue   string   `xml:"queue"`
	}{Queue: queue}
	err := c.doForApp(ctx, id, call{method: http.MethodPut, path: "/queue", body: body, read: readXML("appqueue", &struct{}{})})
	// The scheduler's own refusals come without their reason, as a 500 or, from Hadoop 3.4, a 503.
	if failedWith(err, http.StatusInternalServerError) || failedWith(err, http.StatusServiceUnavailable) {
		return moveRefused.Err(problem.Rejected, "job", id, "queue", queue)
	}
	return err
}

// KillApp asks for an application to be killed, which takes a moment. From Hadoop 2.9 its owner can read the note.
func (c *Client) KillApp(ctx context.Context, id, note string) error {
	body := struct {
		XMLName xml.Name `xml:"appstate"`
		State   string   `xml:"state"`
		Note    string   `xml:"diagnostics"`
	}{State: AppKilled, Note: note}
	return c.doForApp(ctx, id, call{method: http.MethodPut, path: "/state", body: body, mayBeDeferred: true, read: readXML("appstate", &struct{}{})})
}

// doForApp makes a call under an application's path. Nothing but an ID can get into that path.
func (c *Client) doForApp(ctx context.Context, id string, call call) error {
	if !IsAppID(id) {
		return NoSuchApp.Err(problem.NotFound, "job", excerpt(id))
	}
	call.path = "/apps/" + id + call.path
	err := c.do(ctx, call)
	if failedWith(err, http.StatusInternalServerError) && c.lacksApp(ctx, id) {
		return NoSuchApp.Err(problem.NotFound, "job", id)
	}
	return err
}

// lacksApp asks in JSON, because Hadoop 3.4 fails while it writes a 404 in XML.
func (c *Client) lacksApp(ctx context.Context, id string) bool {
	ignore := func(reply) error { return nil }
	return NotServed.In(c.do(ctx, call{method: http.MethodGet, path: "/apps/" + id, accept: "application/json", read: ignore}))
}

// failedWith reports whether the ResourceManager itself, and not a gateway, answered with the status.
func failedWith(err error, status int) bool {
	return failing.In(err) && problem.Of(err).Final && problem.Of(err).Problems[0].ProviderCode == strconv.Itoa(status)
}
