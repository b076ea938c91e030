package engine

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

var (
	tokenNotSuspended = problem.Define("tokenNotSuspended",
		"{id} is not one of the suspended tokens that the review lists.", "{id} 不在核对结果所列的已暂停令牌之中。")
	roleNotSuspended = problem.Define("roleNotSuspended",
		"{id} is not one of the suspended roles that the review lists.", "{id} 不在核对结果所列的已暂停角色之中。")
	channelNotSuspended = problem.Define("channelNotSuspended",
		"{id} is not one of the suspended channels that the review lists.", "{id} 不在核对结果所列的已暂停通知渠道之中。")
	makerNotKept = problem.Define("tokenMakerNotKept",
		"The token {token} would end, because its maker would not have the role that it needs. Keep their role too, or let the token go.",
		"令牌 {token} 的创建者将不再拥有所需的角色，该令牌会随之终止。请同时保留其角色，或不保留此令牌。")
)

// KeptAccess names, by ID, what is to count again of the access that came from a backup.
type KeptAccess struct{ Tokens, Roles, Channels []uuid.UUID }

func (k KeptAccess) checkAmong(review RestoreReview) error {
	for _, id := range k.Tokens {
		if !slices.ContainsFunc(review.Tokens, func(token store.Token) bool { return token.ID == id }) {
			return problem.Refuse(problem.Invalid, tokenNotSuspended.ErrorAt("keepTokens", "id", id))
		}
	}
	for _, id := range k.Roles {
		if !slices.ContainsFunc(review.Roles, func(role store.SuspendedRole) bool { return role.ID == id }) {
			return problem.Refuse(problem.Invalid, roleNotSuspended.ErrorAt("keepRoles", "id", id))
		}
	}
	for _, id := range k.Channels {
		if !slices.ContainsFunc(review.Channels, func(channel store.Channel) bool { return channel.ID == id }) {
			return problem.Refuse(problem.Invalid, channelNotSuspended.ErrorAt("keepChannels", "id", id))
		}
	}
	return nil
}

// settle removes the access that is not kept, and returns what the audit log is to say of both.
func (k KeptAccess) settle(ctx context.Context, tx store.Tx, people *access.Service, review RestoreReview) (map[string]any, error) {
	if err := tx.SettleSuspendedRoles(ctx, k.Roles); err != nil {
		return nil, err
	}
	revokedTokens, err := tx.SettleSuspendedTokens(ctx, k.Tokens)
	if err != nil {
		return nil, err
	}
	if err := k.checkMakers(ctx, tx, people); err != nil {
		return nil, err
	}
	keptChannels, removedChannels, err := k.settleChannels(ctx, tx)
	if err != nil {
		return nil, err
	}
	var keptTokens, keptRoles, removedRoles []string
	for _, token := range review.Tokens {
		if slices.Contains(k.Tokens, token.ID) {
			keptTokens = append(keptTokens, token.Name)
		}
	}
	for _, role := range review.Roles {
		if slices.Contains(k.Roles, role.ID) {
			keptRoles = append(keptRoles, describeRole(role))
		} else {
			removedRoles = append(removedRoles, describeRole(role))
		}
	}
	return map[string]any{
		"keptTokens": keptTokens, "revokedTokens": revokedTokens, "keptRoles": keptRoles, "removedRoles": removedRoles,
		"keptChannels": keptChannels, "removedChannels": removedChannels,
	}, nil
}

// settleChannels lists them anew, so as to spare one that an admin has saved again during the review.
func (k KeptAccess) settleChannels(ctx context.Context, tx store.Tx) (kept, removed []string, err error) {
	if err := tx.LockName(ctx, "channels", ""); err != nil {
		return nil, nil, err
	}
	channels, err := tx.SuspendedChannels(ctx)
	if err != nil {
		return nil, nil, err
	}
	for _, channel := range channels {
		if slices.Contains(k.Channels, channel.ID) {
			kept, err = append(kept, channel.Name), tx.KeepChannel(ctx, channel.ID)
		} else {
			removed, err = append(removed, channel.Name), tx.DeleteChannel(ctx, channel.ID)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return kept, removed, nil
}

// checkMakers refuses to keep a token that would end at its first use.
func (k KeptAccess) checkMakers(ctx context.Context, tx store.Tx, people *access.Service) error {
	orphaned, err := people.OrphanedTokens(ctx, tx, nil)
	if err != nil {
		return err
	}
	var problems []problem.Problem
	for _, token := range orphaned {
		if slices.Contains(k.Tokens, token.ID) {
			problems = append(problems, makerNotKept.ErrorAt("keepTokens", "token", token.Name))
		}
	}
	if problems != nil {
		return problem.Refuse(problem.Invalid, problems...)
	}
	return nil
}

func describeRole(role store.SuspendedRole) string {
	if role.Role != "" {
		return role.Holder + ": " + role.Role
	}
	return role.Holder + ": " + role.Resource + " " + role.Subtree
}
