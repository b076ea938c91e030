package product_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
)

func TestASignInThatIsLeftOutTakesItsSecretWithIt(t *testing.T) {
	t.Parallel()
	s := packageServer.NewTenant(t)
	connect := func(url string, knox any) apptest.Reply {
		return s.Do("PUT", "connections/rm", apptest.JSON{"type": "yarn", "yarn": apptest.JSON{"urls": []string{url}, "user": "yarn", "knox": knox}})
	}
	stored := func(reply apptest.Reply) []string { return apptest.As[struct{ Secrets []string }](reply).Secrets }
	const gateway, direct = "https://knox.invalid/gateway/default/resourcemanager", "http://rm.invalid:8088"
	account := apptest.JSON{"username": "yarn"}

	for _, next := range []string{gateway, direct} {
		connect(gateway, apptest.JSON{"username": "yarn", "password": "planted"}).OK()
		require.Len(t, stored(connect(gateway, account)), 1, "a secret that alone is left out is kept")
		connect("https://other.invalid", account).Refused(422, "secretNeededAgain")
		require.Empty(t, stored(connect(next, nil)))
		connect(next, account).Refused(422, "required")
	}
}
