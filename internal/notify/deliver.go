package notify

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/notices"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

const (
	// turnTerm is how long a replica that dies while sending keeps the robot from the others.
	turnTerm = 2 * notices.SendTimeout
	// mostMerged is more notices than any chat service's message holds.
	mostMerged = 64
	// suspendedPause is how often a notice looks whether its channel has been kept after a restore.
	suspendedPause = time.Minute
)

// openChannel is a channel with its secrets in the clear.
type openChannel struct {
	store.Channel
	tenantID uuid.UUID
	tenant   string
	to       notices.Destination
}

// pause is how long the channel's robot rests between messages. It is zero for a webhook and for e-mail.
func (c openChannel) pause() time.Duration { return notices.Pause(c.Type) }

// robot stands for the channel's address, which is a secret.
func (c openChannel) robot() []byte {
	sum := sha256.Sum256([]byte(c.to.URL))
	return sum[:]
}

func (s *Service) open(ctx context.Context, tenantID uuid.UUID, name string) (openChannel, error) {
	return store.Get(ctx, s.DB, tenantID, func(tx store.Tx) (openChannel, error) {
		tenant, err := tx.Tenant(ctx)
		if err != nil {
			return openChannel{}, err
		}
		c, err := tx.Channel(ctx, name)
		if err != nil {
			return openChannel{}, err
		}
		opened, err := s.Vault.Open(ctx, tx, channelSchema, c.Settings)
		if err != nil {
			return openChannel{}, err
		}
		settings := resource.MustAs[channelSettings](opened)
		to := notices.Destination{Type: c.Type, URL: settings.URL, Secret: settings.Secret, Envelope: Envelope(c)}
		return openChannel{Channel: c, tenantID: tenantID, tenant: tenant.Name, to: to}, nil
	})
}

// work sees one notice to one channel. A wait for a robot's turn spends none of the job's attempts.
func (s *Service) work(ctx context.Context, job *river.Job[noticeArgs]) error {
	c, err := s.open(ctx, job.Args.Tenant, job.Args.Channel)
	if problem.Is(err, problem.NotFound) {
		return river.JobCancel(err)
	}
	if err != nil {
		return err
	}
	if c.Suspended {
		return river.JobSnooze(suspendedPause)
	}
	waiting, sendErr := s.deliver(ctx, c, job.Args.Notice)
	if waiting {
		return river.JobSnooze(c.pause())
	}
	if worthRetrying(sendErr) && job.Attempt < job.MaxAttempts {
		return sendErr
	}
	err = s.DB.InTenant(ctx, c.tenantID, func(tx store.Tx) error { return tx.LeaveWaitingNotices(ctx, c.ID, job.Args.Notice.ID) })
	if err != nil {
		return err
	}
	if sendErr != nil {
		return river.JobCancel(sendErr)
	}
	return nil
}

func worthRetrying(err error) bool { return err != nil && !problem.Is(err, problem.Rejected) }

// deliver makes at most one attempt. For a chat robot that is with the oldest notices that wait for it,
// whichever jobs they belong to, so this one may be left waiting, or may have gone with another's message.
func (s *Service) deliver(ctx context.Context, c openChannel, n Notice) (waiting bool, err error) {
	if c.pause() == 0 {
		return false, s.send(ctx, c, s.message(c, n))
	}
	var settled bool
	var merged []notices.Message
	err = s.DB.InTenant(ctx, c.tenantID, func(tx store.Tx) (err error) {
		settled, err = tx.JoinWaitingNotices(ctx, c.ID, n.ID, n)
		if err != nil || settled {
			return err
		}
		merged, err = s.takeTurn(ctx, tx, c)
		return err
	})
	if err != nil || settled {
		return false, err
	}
	if len(merged) == 0 {
		return true, nil
	}
	err = s.send(ctx, c, merged...)
	for _, message := range merged {
		if message.ID == n.ID.String() {
			return false, err
		}
	}
	if worthRetrying(err) {
		return false, err
	}
	return true, nil
}

// takeTurn returns what to send to a robot now, or nothing if it is not free.
func (s *Service) takeTurn(ctx context.Context, tx store.Tx, c openChannel) ([]notices.Message, error) {
	taken, err := tx.TakeRobotTurn(ctx, c.robot(), turnTerm)
	if err != nil || !taken {
		return nil, err
	}
	waiting, err := tx.WaitingNotices(ctx, c.ID, mostMerged)
	if err != nil {
		return nil, err
	}
	messages := make([]notices.Message, len(waiting))
	for i, stored := range waiting {
		var n Notice
		if err := json.Unmarshal(stored, &n); err != nil {
			return nil, err
		}
		messages[i] = s.message(c, n)
	}
	return notices.Fitting(c.Type, messages), nil
}

// awaitTurn returns when the caller has the channel's robot. A webhook takes no turns.
func (s *Service) awaitTurn(ctx context.Context, c openChannel) error {
	if c.pause() == 0 {
		return nil
	}
	for {
		taken, err := store.Get(ctx, s.DB, c.tenantID, func(tx store.Tx) (bool, error) { return tx.TakeRobotTurn(ctx, c.robot(), turnTerm) })
		if err != nil || taken {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(c.pause() / 10):
		}
	}
}

// send makes one attempt, shows its outcome on the channel, and ends the robot's turn.
// The pause runs from the answer, so a slow request cannot bring two messages closer together.
func (s *Service) send(ctx context.Context, c openChannel, messages ...notices.Message) error {
	var sendErr error
	if c.Type == notices.Email {
		sendErr = notices.SendMail(ctx, s.Egress, c.to, messages[0])
	} else {
		sendErr = notices.Send(ctx, s.outbound, c.to, messages...)
	}
	delivery, outcome := store.Delivery{At: time.Now()}, "sent"
	if sendErr != nil {
		delivery.Error, outcome = &problem.Of(sendErr).Problems[0], "failed"
	}
	s.attempts.WithLabelValues(c.Type, outcome).Inc()
	var settled []string
	if !worthRetrying(sendErr) {
		for _, message := range messages {
			settled = append(settled, message.ID)
		}
	}
	err := s.DB.InTenant(ctx, c.tenantID, func(tx store.Tx) error {
		if err := tx.PutDelivery(ctx, c.ID, delivery); err != nil {
			return err
		}
		if err := tx.SettleNotices(ctx, c.ID, settled); err != nil {
			return err
		}
		return tx.EndRobotTurn(ctx, c.robot(), c.pause())
	})
	if sendErr != nil {
		return sendErr
	}
	return err
}
