package capacity

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

const (
	// A plan is stored with its deployment, so it lists only so many, and tries only so many jobs.
	mostAffected = 500
	mostTried    = 100_000

	// ByOthers stands for the users whom no list or rule names.
	ByOthers = "others"
)

// WhyNoJobs is the reason for refusing a job in a queue whose limit on jobs comes to nothing.
var WhyNoJobs = problem.Define("explainNoApplications", "The job limit of {queue} comes to 0. Set maximum-applications on it.", "{queue} 的作业数上限为 0。请为其设置 maximum-applications。")

// Affected is a user or a group whose jobs a change sends elsewhere, refuses, or ceases to refuse.
type Affected struct {
	Type   string        `json:"type" enum:"user,group,application,others" doc:"application is the jobs of one name. others is everyone whom no list or rule names."`
	Name   string        `json:"name"`
	Asks   string        `json:"asks" doc:"The queue that the job names. Empty for a job that names none."`
	Before string        `json:"before" doc:"The queue that gets the job now, or empty if it is refused. %user stands for the user's name."`
	After  string        `json:"after" doc:"Likewise, after the change."`
	Reason *problem.Text `json:"reason,omitempty" doc:"Why it is then refused."`
}

// subject is someone who is named. Their other groups are not known, so a user is in none and a group's member in just that one.
type subject struct{ sort, name string }

func (s subject) submits(queue string) Submission {
	job := Submission{User: userPart, Queue: queue}
	switch s.sort {
	case ByUser:
		job.User = s.name
	case ByGroup:
		job.Groups = []string{s.name}
	case ByApplication:
		job.Name = s.name
	}
	return job
}

// WhoIsAffected tries each user and group that either side names: first with no queue, and then with each leaf
// whose way in may differ. The edit leads from one side to the other. Complete is false if there were too many to list.
func WhoIsAffected(before, after *Gate, edit Edit) (affected []Affected, complete bool) {
	mayDiffer := placementMayDiffer(edit)
	asked := changedLeaves(before, after, mayDiffer)
	if asked == nil && !mayDiffer {
		return nil, true
	}
	named := map[subject]bool{}
	before.noteSubjects(named)
	after.noteSubjects(named)
	subjects := slices.SortedFunc(maps.Keys(named), func(a, b subject) int {
		return cmp.Or(strings.Compare(a.sort, b.sort), strings.Compare(a.name, b.name))
	})
	subjects = slices.Insert(subjects, 0, subject{sort: ByOthers})

	tried := 0
	for _, path := range slices.Insert(asked, 0, "") {
		for _, s := range subjects {
			if s.sort == ByApplication && path != "" && !before.rules.Override && !after.rules.Override {
				continue
			}
			job := s.submits(before.release.NameForJobs(path))
			from, _ := before.outcome(job)
			to, refusal := after.outcome(job)
			if tried++; tried > mostTried || (from != to && len(affected) == mostAffected) {
				return affected, false
			}
			if from != to {
				entry := Affected{Type: s.sort, Name: s.name, Asks: path, Before: from, After: to}
				if to == "" {
					entry.Reason = new(refusal.Text())
				}
				affected = append(affected, entry)
			}
		}
	}
	return affected, true
}

// outcome returns the path of the queue that takes a job, or why none does.
func (g *Gate) outcome(job Submission) (path string, refusal Reason) {
	admitted := g.Admit(job)
	switch {
	case !admitted.Accepted:
		return "", admitted.Reasons[slices.IndexFunc(admitted.Reasons, func(r Reason) bool { return r.Blocks })]
	case admitted.Queue.TemplateAllowsNoJobs(g.release), admitted.Queue.MadeBy() == "" && g.takesNoJobs(admitted.Queue):
		return "", Reason{remark: remarkOf(WhyNoJobs, "queue", admitted.Queue.Path)}
	}
	return admitted.Queue.Path, Reason{}
}

func (g *Gate) takesNoJobs(q *TreeQueue) bool {
	limit, known := q.OwnJobLimit()
	if !known && len(g.allot.Totals) > 0 {
		limit, known = q.JobLimitByShare(g.allot)
	}
	return known && limit < 1
}

// changedLeaves lists the leaves of today for which a job that names them may fare differently.
func changedLeaves(before, after *Gate, placementMayDiffer bool) (paths []string) {
	rulesTakeOver := (before.rules.Override || after.rules.Override) && placementMayDiffer
	changed := map[*TreeQueue]bool{}
	for _, now := range before.tree.Queues {
		wanted := after.tree.Queue(now.Path)
		differs := func(setting string) bool { return now.raw(setting) != wanted.raw(setting) }
		if wanted == nil || changed[now.Parent] || slices.ContainsFunc([]string{SubmitSetting, AdministerSetting, StateSetting}, differs) {
			changed[now] = true
		}
		if now.IsLeaf() && (rulesTakeOver || changed[now] || !wanted.IsLeaf() || before.takesNoJobs(now) != after.takesNoJobs(wanted)) {
			paths = append(paths, now.Path)
		}
	}
	return paths
}

// placementMayDiffer is false for the usual change, which only moves shares.
func placementMayDiffer(edit Edit) bool {
	return slices.ContainsFunc(edit.Keys(), func(key string) bool {
		_, last := SplitPath(key)
		return last != CapacitySetting && last != MaximumSetting
	})
}

func (g *Gate) noteSubjects(named map[subject]bool) {
	note := func(sort string, names ...string) {
		for _, name := range names {
			if name != Wildcard && !strings.Contains(name, "%") && !unresolved(name) {
				named[subject{sort, name}] = true
			}
		}
	}
	for key, value := range g.tree.Keys {
		if _, last := SplitPath(key); last == SubmitSetting || last == AdministerSetting {
			acl := parseACL(g.tree.expand(value))
			note(ByUser, acl.Users...)
			note(ByGroup, acl.Groups...)
		}
	}
	for _, rule := range slices.Concat(g.rules.Rules, g.byName.Rules) {
		note(rule.Type, rule.Matches)
	}
}
