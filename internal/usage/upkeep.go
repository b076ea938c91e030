package usage

import (
	"context"
	"encoding/json"
	"maps"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"github.com/clusterdeck/clusterdeck/internal/jobs"
	"github.com/clusterdeck/clusterdeck/internal/notify"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

const (
	lookPeriod          = 10 * time.Second
	samplesPerUpkeep    = 15
	longestUpkeepPeriod = 15 * time.Minute
	// Packing rewrites each of the day's blocks, so it is done less often than the rest.
	packPeriod = 30 * time.Minute

	// A queue is named in a notice again only after it has been off the list for this long.
	quietPeriod        = 7 * day
	mostQueuesInNotice = 5
)

var limits = jobs.Limits{QueueConfig: river.QueueConfig{MaxWorkers: 4}, PerTenant: 2}

var (
	starvedNotice   = problem.Define("noticeQueuesStarved", "{resource} has starved queues.", "{resource} 中有队列资源不足。")
	idleNotice      = problem.Define("noticeQueuesIdle", "{resource} has idle queues.", "{resource} 中有队列闲置。")
	moreQueues      = problem.Define("noticeMoreQueues", "Queues not named here: {count}.", "另有 {count} 个队列未列出。")
	simulatedNotice = problem.Define("noticeSimulatedHistory", "This rests on a simulated history.", "此结果基于模拟的历史数据。")
)

type upkeepArgs struct {
	Tenant   uuid.UUID `json:"tenant"`
	Resource uuid.UUID `json:"resource"`
}

func (upkeepArgs) Kind() string { return "usageUpkeep" }

func (a upkeepArgs) TenantID() uuid.UUID { return a.Tenant }

// An upkeep that fails is not repeated: the next one does its work too.
func (upkeepArgs) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: "usage", MaxAttempts: 1}
}

func (s *Service) nextUpkeep() time.Time {
	if s.interval == 0 { // Another replica takes the samples.
		return time.Now().Add(longestUpkeepPeriod)
	}
	return time.Now().Add(min(s.interval*samplesPerUpkeep, longestUpkeepPeriod))
}

func (s *Service) dispatch(ctx context.Context) error {
	claim := func(tx store.Tx) ([]store.Due, error) {
		return tx.ClaimUsageUpkeep(ctx, time.Now().Add(longestUpkeepPeriod), jobs.Batch)
	}
	return jobs.QueueDue(ctx, s.jobs, claim, func(history store.Due) upkeepArgs { return upkeepArgs{history.TenantID, history.ID} })
}

func (s *Service) work(ctx context.Context, job *river.Job[upkeepArgs]) error {
	history := s.History(job.Args.Tenant, job.Args.Resource)
	if err := history.Pack(ctx, time.Now().Truncate(packPeriod)); err != nil {
		return err
	}
	return history.Rank(ctx)
}

// Rank finds the starved and idle queues, stores them, and sends a notice of those that are new.
func (h History) Rank(ctx context.Context) error {
	now := time.Now()
	findings, err := h.find(ctx, now)
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(findings)
	if err != nil {
		return err
	}
	return h.transact(ctx, func(tx store.Tx) error {
		ranking, err := tx.LockUsageRanking(ctx, h.resourceID)
		if err != nil || ranking == nil {
			return err
		}
		ranking.Findings = encoded
		news := markAnnounced(ranking.Announced, findings, now)
		for _, verdict := range []string{Starved, Idle} {
			if len(news[verdict]) == 0 {
				continue
			}
			if err := h.service.notify.Queue(ctx, tx, noticeOf(*ranking, news[verdict])); err != nil {
				return err
			}
		}
		return tx.PutUsageRanking(ctx, *ranking, h.service.nextUpkeep())
	})
}

// markAnnounced notes that the findings were made now, and returns, by verdict, those that no recent notice has named.
func markAnnounced(announced map[string]time.Time, findings []QueueFinding, now time.Time) map[string][]QueueFinding {
	maps.DeleteFunc(announced, func(_ string, lastFound time.Time) bool { return now.Sub(lastFound) > quietPeriod })
	news := map[string][]QueueFinding{}
	for _, finding := range findings {
		key := finding.Verdict + " " + finding.Partition + " " + finding.Queue
		if _, known := announced[key]; !known {
			news[finding.Verdict] = append(news[finding.Verdict], finding)
		}
		announced[key] = now
	}
	return news
}

// noticeOf takes findings of one verdict.
func noticeOf(cluster store.UsageRanking, findings []QueueFinding) notify.Notice {
	event, opening := notify.QueueStarved, starvedNotice
	if findings[0].Verdict == Idle {
		event, opening = notify.QueueIdle, idleNotice
	}
	sentences := []problem.Text{opening.With("resource", cluster.Kind+"/"+cluster.Name)}
	for _, finding := range findings[:min(len(findings), mostQueuesInNotice)] {
		sentences = append(sentences, finding.Summary)
	}
	if len(findings) > mostQueuesInNotice {
		sentences = append(sentences, moreQueues.With("count", len(findings)-mostQueuesInNotice))
	}
	if cluster.Simulated {
		sentences = append(sentences, simulatedNotice.With())
	}
	return notify.About(event, cluster.Kind, cluster.Name, sentences...)
}
