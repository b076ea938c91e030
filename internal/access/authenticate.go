package access

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/store"
)

// useGranularity is how stale a credential's last use may be, so that most requests write nothing.
const useGranularity = time.Minute

var (
	signInNeeded   = problem.Define("unauthenticated", "Sign in, or send a valid token.", "请登录，或提供有效的令牌。")
	tokenSuspended = problem.Define("tokenSuspended",
		"This token is suspended, because the server was restored from a backup. Ask an administrator to review the restore and keep the token.",
		"服务器已从备份恢复，此令牌已暂停使用。请联系管理员核对恢复的备份并保留此令牌。")
	roleSuspended = problem.Define("roleSuspended",
		"Your role in {tenant} is suspended, because the server was restored from a backup. Ask a platform administrator to review the restore.",
		"服务器已从备份恢复，您在 {tenant} 中的角色已暂停。请联系平台管理员核对恢复的备份。")
	makerLeft = problem.Define("tokenMakerLeft",
		"This token has ended, because the person who made it lost the role that it needs. Make a new one.", "此令牌已终止，因为其创建者失去了所需的角色。请创建新令牌。")
)

// Authenticate finds who sent a request, and their role in the named tenant, if one is named.
// A tenant that they have no part in is not found; the actor that comes with that error has no role.
func (s *Service) Authenticate(request *http.Request, tenant string) (Actor, error) {
	ctx := request.Context()
	if token, ok := BearerToken(request); ok {
		return s.byToken(ctx, token, tenant)
	}
	session := s.cookieValue(request, sessionCookie)
	if session == "" {
		return Actor{}, signInNeeded.Err(problem.Unauthenticated)
	}
	hash := hashOf(session)
	caller, err := s.admitted(ctx, func() (*store.Caller, error) { return s.db.CallerBySession(ctx, hash, tenant, s.config.SessionIdle) })
	if err != nil {
		return Actor{}, err
	}
	// An open event stream is no sign that someone is there.
	if s.lastUseIsStale(caller) && request.Header.Get("Accept") != "text/event-stream" {
		if err := s.db.AcrossTenants(ctx, func(tx store.Tx) error { return tx.TouchSession(ctx, hash) }); err != nil {
			return Actor{}, err
		}
	}
	return s.actorFor(caller, tenant)
}

// BearerToken returns the request's token. Any other scheme is for a proxy in front of the server.
func BearerToken(request *http.Request) (string, bool) {
	scheme, token, _ := strings.Cut(request.Header.Get("Authorization"), " ")
	return token, strings.EqualFold(scheme, "Bearer")
}

func (s *Service) byToken(ctx context.Context, token, tenant string) (Actor, error) {
	hash := hashOf(strings.TrimSpace(token))
	caller, err := s.admitted(ctx, func() (*store.Caller, error) { return s.db.CallerByToken(ctx, hash, tenant) })
	if err != nil {
		return Actor{}, err
	}
	if s.lastUseIsStale(caller) {
		if err := s.db.AcrossTenants(ctx, func(tx store.Tx) error { return tx.TouchToken(ctx, caller.Token.ID) }); err != nil {
			return Actor{}, err
		}
	}
	actor, err := s.actorFor(caller, tenant)
	if makerLeft.In(err) && caller.Token.EndedAt == nil {
		// The role went in a way that ends no tokens by itself, such as a change of the server's flags.
		endErr := s.db.InTenant(ctx, actor.TenantID, func(tx store.Tx) error { return s.endOrphanedTokens(ctx, tx, nil) })
		if endErr != nil {
			return Actor{}, endErr
		}
	}
	return actor, err
}

// admitted finds a caller, and refuses a person for whom the identity provider does not vouch.
func (s *Service) admitted(ctx context.Context, find func() (*store.Caller, error)) (*store.Caller, error) {
	caller, err := s.rechecked(ctx, find)
	if err != nil || caller == nil {
		return nil, err
	}
	return caller, s.requireConfirmed(caller)
}

func (s *Service) lastUseIsStale(caller *store.Caller) bool {
	return caller != nil && (caller.LastUsedAt == nil || time.Since(*caller.LastUsedAt) > min(useGranularity, s.config.SessionIdle/4))
}

func (s *Service) actorFor(caller *store.Caller, tenant string) (Actor, error) {
	if caller == nil {
		return Actor{}, signInNeeded.Err(problem.Unauthenticated)
	}
	if caller.Token != nil && caller.Token.Suspended {
		return Actor{}, tokenSuspended.Err(problem.Unauthenticated)
	}
	actor := Actor{Name: caller.Person.Name, PersonID: &caller.Person.ID, Groups: caller.Person.Groups, Personal: true}
	token := caller.Token
	if token != nil {
		actor.TokenID, actor.Personal, actor.Until = &token.ID, token.Personal, token.ExpiresAt
		if !token.Personal {
			actor.Name = "token " + token.Name
		}
	}
	platformAdmin := s.isPlatformAdmin(caller.Person)
	role := roleOf(caller.Standing, platformAdmin)
	if token != nil && token.TenantID != nil {
		return actor.confinedToToken(caller, tenant, role)
	}
	actor.PlatformAdmin = platformAdmin
	if tenant == "" {
		return actor, nil
	}
	if role == "" && len(caller.Standing.SuspendedRoles) > 0 {
		return actor, roleSuspended.Err(problem.Forbidden, "tenant", tenant)
	}
	if caller.TenantID == nil || role == "" {
		return actor, store.NotFound.Err(problem.NotFound, "what", tenant)
	}
	actor.TenantID, actor.Tenant, actor.Role, actor.Delegations = *caller.TenantID, caller.Tenant, role, caller.Standing.Delegations
	return actor, nil
}

// confinedToToken completes an actor whose token belongs to a tenant. They act in no other, and never
// as a platform administrator.
func (a Actor) confinedToToken(caller *store.Caller, tenant string, makersRole Role) (Actor, error) {
	token := caller.Token
	if caller.TenantID == nil || *caller.TenantID != *token.TenantID {
		return a, store.NotFound.Err(problem.NotFound, "what", tenant)
	}
	if token.EndedAt != nil {
		makersRole = ""
	}
	a.TenantID, a.Tenant, a.Role = *caller.TenantID, caller.Tenant, tokenRole(Role(token.Role), makersRole)
	if a.Role == "" {
		return a, makerLeft.Err(problem.Unauthenticated)
	}
	if token.ResourceID != nil {
		a.AgentOf = *token.ResourceID
	}
	if a.Personal {
		a.Delegations = caller.Standing.Delegations
	}
	return a, nil
}

func (s *Service) isPlatformAdmin(person store.Person) bool {
	return person.PlatformAdmin || slices.ContainsFunc(s.config.PlatformAdminGroups, func(group string) bool { return slices.Contains(person.Groups, group) })
}

// roleOf is the highest role that a person has in a tenant, or empty. A delegate can at least view it.
func roleOf(standing store.Standing, platformAdmin bool) Role {
	if platformAdmin {
		return Admin
	}
	for _, role := range slices.Backward(ladder) {
		if slices.Contains(standing.Roles, string(role)) {
			return role
		}
	}
	if len(standing.Delegations) > 0 {
		return Viewer
	}
	return ""
}

// tokenRole holds a token to what its maker may do now, so that nobody keeps a role by way of a token.
func tokenRole(granted, makers Role) Role {
	switch {
	case makers == Admin, makers.Includes(granted):
		return granted
	case granted == Agent:
		return ""
	}
	return makers
}
