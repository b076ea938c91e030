package access_test

import (
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/access"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/idpsim"
)

func TestAScriptEndsAtOnceOnlyIfTheRefusalSaysThatTheAccountIsGone(t *testing.T) {
	for words, gone := range map[string]bool{
		"Unknown user": true,
		"AADSTS500341: The user account {EUII Hidden} has been deleted from the directory.": true,
		"The account has been deactivated.":                                                 true,
		"用户已被禁用":                                                                            true,
		"Offline user session not found":                                                    false,
		"Unknown user session":                                                              false,
		"The refresh token is invalid or expired.":                                          false,
		"AADSTS50053: The account is locked for now.":                                       false,
	} {
		t.Run(words, func(t *testing.T) {
			s := start(t, access.Config{})
			s.provider.DisabledAs = words
			lead := s.leadsCredentials()
			s.provider.Disable("lead")
			s.later("15 minutes")
			if gone {
				s.turnedAway(lead.script, "acme", problem.Unauthenticated, "tokenMakerLeft")
			} else {
				assert.Equal(t, access.Operator, s.actor(lead.script, "acme").Role)
			}
		})
	}
}

func TestWhatRunsInALeaversNameStopsInTimeWhateverTheProviderSays(t *testing.T) {
	for name, c := range map[string]struct {
		quirks       idpsim.Quirks
		shortOfGrace string
	}{
		"offline access is withdrawn":       {idpsim.Quirks{DisabledAs: "The refresh token is invalid or expired."}, "71 hours"},
		"it never gave more than a session": {idpsim.Quirks{NoRefreshTokens: true}, "29 days 23 hours"},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, access.Config{})
			s.provider.Quirks = c.quirks
			lead := s.leadsCredentials()
			personID := s.actor(lead.session, "").PersonID
			s.provider.Disable("lead")
			s.later("1 hour")
			require.NoError(t, s.CheckMakers(t.Context()), "the clock starts although the token is not in use")

			s.later(c.shortOfGrace)
			assert.Equal(t, access.Operator, s.actor(lead.script, "acme").Role)
			tokens, err := s.Tokens(t.Context(), s.admin, wholeList)
			require.NoError(t, err)
			assert.NotNil(t, tokens.Items[0].StopsAt)

			s.later("1 hour")
			s.turnedAway(lead.script, "acme", problem.Unauthenticated, "tokenMakerUnconfirmed")
			mayDeploy, err := s.MayDeploy(t.Context(), s.admin.TenantID, personID)
			require.NoError(t, err)
			assert.False(t, mayDeploy)

			s.provider.Change(idpsim.User{Subject: "lead", Groups: []string{"leads"}})
			s.signIn("lead")
			assert.Equal(t, access.Operator, s.actor(lead.script, "acme").Role, "they had not left after all")
		})
	}
}

func TestTheScriptsOfAFormerProvidersPeopleStopAndTheFirstAdministratorsNever(t *testing.T) {
	s := start(t, access.Config{})
	lead := s.leadsCredentials()
	lasting := s.bearer(s.newToken(s.admin, access.TokenInput{Role: access.Viewer}).Text)
	s.Service = access.NewService(s.db, nil, slog.New(slog.DiscardHandler), access.Config{})
	require.NoError(t, s.CheckMakers(t.Context()))

	s.later("30 days")
	s.turnedAway(lead.script, "acme", problem.Unauthenticated, "tokenMakerUnconfirmed")
	assert.Equal(t, access.Viewer, s.actor(lasting, "acme").Role)
}

func TestAFormerProvidersPeopleAreNoLongerLetInThemselves(t *testing.T) {
	for name, provider := range map[string]access.OIDCConfig{
		"another provider":  {Issuer: "https://id.example.invalid", ClientID: "deck"},
		"no single sign-on": {},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, access.Config{})
			lead := s.leadsCredentials()
			s.Service = access.NewService(s.db, nil, slog.New(slog.DiscardHandler), access.Config{OIDC: provider})

			s.turnedAway(lead.session, "acme", problem.Unauthenticated, "signInAgain")
			s.turnedAway(lead.terminal, "acme", problem.Unauthenticated, "signInAgain")
			assert.Equal(t, access.Operator, s.actor(lead.script, "acme").Role)
			assert.Equal(t, access.Admin, s.actor(s.bearer(adminToken), "acme").Role)
		})
	}
}
