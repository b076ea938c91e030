package testenv

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// watchedTest records how a wait would have ended a test.
type watchedTest struct{ failure string }

func (*watchedTest) Helper() {}

func (w *watchedTest) Fatalf(format string, args ...any) { w.failure = fmt.Sprintf(format, args...) }

func TestAwaitAsksUntilTheConditionHolds(t *testing.T) {
	asked := 0
	Await(t, func() bool { asked++; return asked == 3 }, time.Minute, time.Millisecond)
	assert.Equal(t, 3, asked)
}

func TestAwaitFailsOnlyOnceASlowConditionHasReturned(t *testing.T) {
	var watched watchedTest
	returned := false
	Await(&watched, func() bool {
		time.Sleep(20 * time.Millisecond)
		returned = true
		return false
	}, time.Millisecond, time.Millisecond)
	assert.True(t, returned)
	assert.Equal(t, "The condition did not hold within 1ms.", watched.failure)
}

func TestARequirementEndsOnlyItsAttempt(t *testing.T) {
	begun, finished := 0, 0
	AwaitPassing(t, func(c *Attempt) {
		begun++
		require.Equal(c, 3, begun)
		finished++
	}, time.Minute, time.Millisecond)
	assert.Equal(t, 3, begun)
	assert.Equal(t, 1, finished)
}

func TestAssertionsThatNeverPassFailTheTestWithTheirWords(t *testing.T) {
	var watched watchedTest
	AwaitPassing(&watched, func(c *Attempt) { assert.Equal(c, "RUNNING", "FAILED", "the job") }, time.Millisecond, time.Millisecond)
	assert.Contains(t, watched.failure, "FAILED")
	assert.Contains(t, watched.failure, "the job")
}

func TestAPanicInAnAttemptIsNotTakenForAFailure(t *testing.T) {
	assert.PanicsWithValue(t, "a bug", func() {
		AwaitPassing(t, func(*Attempt) { panic("a bug") }, time.Minute, time.Millisecond)
	})
}
