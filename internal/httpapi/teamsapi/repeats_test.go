package teamsapi_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/clusterdeck/clusterdeck/internal/testenv/sitetest"
)

func TestARepeatedWriteIsToldThatItsFirstTryWorked(t *testing.T) {
	s := sitetest.Start(t)
	colleague := s.WithRole("admin")
	connection := func(key string) JSON { return JSON{"type": "gadget", "gadget": JSON{"account": "c", "key": key}} }
	create := []string{"If-None-Match", "*", "Idempotency-Key", "first"}

	s.Do("PUT", "connections/keyed", connection("planted-secret"), create...).OK()
	s.Do("PUT", "connections/keyed", connection("planted-secret"), create...).Refused(http.StatusConflict, "doneAlready")
	assert.Empty(t, tablesMentioning(t, s, "planted-secret"))

	// None of these is a repeat: the secret, the caller or the key differs.
	s.Do("PUT", "connections/keyed", connection("another"), create...).Refused(http.StatusPreconditionFailed, "settingExists")
	colleague.Do("PUT", "connections/keyed", connection("planted-secret"), create...).Refused(http.StatusPreconditionFailed, "settingExists")
	for range 2 { // A refused request is not remembered.
		s.Do("PUT", "connections/keyed", connection("planted-secret"), "If-None-Match", "*", "Idempotency-Key", "second").
			Refused(http.StatusPreconditionFailed, "settingExists")
	}

	for _, path := range []string{"connections/keyed", deleteAcme} {
		s.Do("DELETE", path, nil, "Idempotency-Key", "third").OK()
		s.Do("DELETE", path, nil, "Idempotency-Key", "third").Refused(http.StatusConflict, "doneAlready")
	}
}
