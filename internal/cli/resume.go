package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clusterdeck/clusterdeck/api"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// keepAll stands for every ID that the review lists.
const keepAll = "all"

var (
	reviewTargets     = problem.Define("cliReviewTargets", "Targets that differ from the backup (backup -> target):", "与备份不一致的目标（备份 -> 目标）：")
	reviewMissing     = problem.Define("cliReviewMissing", "It is gone.", "目标已不存在。")
	reviewPutsBack    = problem.Define("cliReviewPutsBack", "Repair will put the backup's values back.", "自动还原将改回备份中的值。")
	reviewRepairEnds  = problem.Define("cliReviewRepairEnds", "Repair will be switched off.", "自动还原将被关闭。")
	reviewDeployments = problem.Define("cliReviewDeployments", "Open deployments. Those that were under way will be undone:", "未完成的部署。进行中的部署将被撤销：")
	reviewTimetables  = problem.Define("cliReviewTimetables", "Timetables that will run again:", "将继续执行的定时任务：")
	reviewRoles       = problem.Define("cliReviewRoles", "Suspended roles. Those that you do not keep will be removed:", "已暂停的角色。未保留的将被移除：")
	reviewTokens      = problem.Define("cliReviewTokens", "Suspended tokens. Those that you do not keep will be revoked:", "已暂停的令牌。未保留的将被吊销：")
	reviewChannels    = problem.Define("cliReviewChannels", "Suspended channels. Those that you do not keep will be deleted:", "已暂停的通知渠道。未保留的将被删除：")
	reviewConnections = problem.Define("cliReviewConnections",
		"Connections. Delete or change again any that were deleted or changed after the backup:", "连接。备份之后已删除或修改过的，请再次删除或修改：")
	reviewNext = problem.Define("cliReviewNext",
		"To resume, run: clusterdeck resume --digest {digest} --keep-roles ID,ID --keep-tokens ID,ID --keep-channels ID,ID",
		"如需恢复运行，请执行：clusterdeck resume --digest {digest} --keep-roles ID,ID --keep-tokens ID,ID --keep-channels ID,ID")
	choiceNeeded = problem.Define("cliKeepChoiceNeeded",
		"Say with --{flag} which to keep: the IDs from 'clusterdeck review', all, or ''.", "请用 --{flag} 指明保留哪些：'clusterdeck review' 列出的 ID、all 或 ''。")
	resumed = problem.Define("cliResumed", "{tenant} is resumed.", "{tenant} 已恢复运行。")
)

func reviewCommand() *cobra.Command {
	command := &cobra.Command{Use: "review", Short: "After a restore, show what differs from the backup", Args: cobra.NoArgs}
	return remote(command, func(ctx context.Context, s *session, _ []string) error {
		review, err := s.ReviewRestore(ctx)
		if err != nil {
			return err
		}
		return s.answer(review, func() { s.review(review) })
	})
}

func resumeCommand() *cobra.Command {
	command := &cobra.Command{Use: "resume --digest DIGEST", Short: "End a tenant's pause after a restore", Args: cobra.NoArgs}
	command.Example = "  clusterdeck resume --digest 5c1e09ab --keep-roles all --keep-tokens '' --keep-channels all"
	var request api.ResumeRequest
	flags := command.Flags()
	flags.StringVar(&request.Digest, "digest", "", "the digest of the review that was seen")
	flags.StringSliceVar(&request.KeepRoles, "keep-roles", nil, "IDs of the roles and delegations to keep, or all; the others are removed")
	flags.StringSliceVar(&request.KeepTokens, "keep-tokens", nil, "IDs of the tokens to keep, or all; the others are revoked")
	flags.StringSliceVar(&request.KeepChannels, "keep-channels", nil, "IDs of the channels to keep, or all; the others are deleted")
	_ = command.MarkFlagRequired("digest")
	return remote(command, func(ctx context.Context, s *session, _ []string) error {
		// The server holds the digest to these same lists, so all is never more than was seen.
		review, err := s.ReviewRestore(ctx)
		if err != nil {
			return err
		}
		request.KeepRoles, err = chosenIDs(command, "keep-roles", review.Roles, func(role api.RestoredRole) string { return role.ID })
		if err != nil {
			return err
		}
		request.KeepTokens, err = chosenIDs(command, "keep-tokens", review.Tokens, func(token api.RestoredToken) string { return token.ID })
		if err != nil {
			return err
		}
		request.KeepChannels, err = chosenIDs(command, "keep-channels", review.Channels, func(channel api.RestoredChannel) string { return channel.ID })
		if err != nil {
			return err
		}
		if err := s.Resume(ctx, request); err != nil {
			return err
		}
		return s.answer(api.RestoreStatus{}, func() { s.say(resumed, "tenant", s.Tenant) })
	})
}

// chosenIDs returns the IDs that a flag keeps. A forgotten flag must not remove everything, so it is refused.
func chosenIDs[T any](command *cobra.Command, flag string, listed []T, idOf func(T) string) ([]string, error) {
	if len(listed) > 0 && !command.Flags().Changed(flag) {
		return nil, misuse(choiceNeeded, "flag", flag)
	}
	ids, err := command.Flags().GetStringSlice(flag)
	if !slices.Equal(ids, []string{keepAll}) {
		return ids, err
	}
	var all []string
	for _, item := range listed {
		all = append(all, idOf(item))
	}
	return all, nil
}

func (s screen) review(review api.RestoreReview) {
	if len(review.Resources) > 0 {
		s.line(bold, "%s", Say(reviewTargets))
	}
	for _, r := range review.Resources {
		s.restoredResource(r)
	}
	reviewTable(s, reviewDeployments, "ID RESOURCE STATE BY", review.Deployments, func(d api.Deployment) []any {
		return []any{d.ID, d.Kind + "/" + d.Name, d.State, d.RequestedBy}
	})
	reviewTable(s, reviewTimetables, "RESOURCE NAME BY", review.Timetables, func(t api.RestoredTimetable) []any {
		return []any{t.Kind + "/" + t.ResourceName, t.Name, t.RequestedBy}
	})
	reviewTable(s, reviewRoles, "ID HOLDER GROUP ROLE RESOURCE SUBTREE", review.Roles, func(role api.RestoredRole) []any {
		return []any{role.ID, role.Holder, role.Group, role.Role, role.Resource, role.Subtree}
	})
	reviewTable(s, reviewTokens, "ID NAME ROLE BY", review.Tokens, func(token api.RestoredToken) []any {
		return []any{token.ID, token.Name, token.Role, token.CreatedBy}
	})
	reviewTable(s, reviewChannels, "ID NAME TYPE TO", review.Channels, func(channel api.RestoredChannel) []any {
		return []any{channel.ID, channel.Name, channel.Type, strings.Join(channel.To, ", ")}
	})
	reviewTable(s, reviewConnections, "NAME TYPE", review.Connections, func(c api.RestoredConnection) []any { return []any{c.Name, c.Type} })
	s.say(reviewNext, "digest", review.Digest)
}

func reviewTable[T any](s screen, title problem.Message, header string, items []T, row func(T) []any) {
	if len(items) > 0 {
		s.line(bold, "%s", Say(title))
		table(s, header, items, row)
	}
}

func (s screen) restoredResource(r api.RestoredResource) {
	s.line(plain, "%s", r.Key())
	for _, field := range r.Drift {
		s.changes([]api.Change{{Path: field.Path, From: field.Applied, To: field.Live}})
	}
	switch {
	case r.ReadError != nil:
		s.lines(yellow, "  ", r.ReadError.Message)
		if r.Repair {
			s.line(yellow, "  %s", Say(reviewRepairEnds))
		}
	case r.Missing:
		s.line(red, "  %s", Say(reviewMissing))
	case r.Repair:
		s.line(red, "  %s", Say(reviewPutsBack))
	}
}
