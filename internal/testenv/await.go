package testenv

import (
	"fmt"
	"strings"
	"time"
)

// Tester is the part of testing.TB that waiting needs.
type Tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Await asks until the condition holds, and ends the test if that takes longer than the patience.
//
// It asks on the test's own goroutine, so the condition may fail the test. Testify's Eventually asks on another, which
// can outlive the test. A failure there panics, and the results of the package's other tests are lost.
func Await(t Tester, condition func() bool, patience, pause time.Duration) {
	t.Helper()
	if !poll(condition, patience, pause) {
		t.Fatalf("The condition did not hold within %s.", patience)
	}
}

// AwaitPassing is Await for assertions, which report to the attempt. Only the last attempt's failures are shown.
func AwaitPassing(t Tester, assertions func(*Attempt), patience, pause time.Duration) {
	t.Helper()
	var last *Attempt
	passes := func() bool {
		last = &Attempt{}
		last.run(assertions)
		return len(last.failures) == 0
	}
	if !poll(passes, patience, pause) {
		t.Fatalf("The assertions did not pass within %s:\n%s", patience, strings.Join(last.failures, "\n"))
	}
}

func poll(condition func() bool, patience, pause time.Duration) bool {
	deadline := time.Now().Add(patience)
	for !condition() {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(pause)
	}
	return true
}

// Attempt stands in for the test in assert and require, and collects their failures.
type Attempt struct{ failures []string }

// Errorf fails the attempt, which goes on.
func (a *Attempt) Errorf(format string, args ...any) {
	a.failures = append(a.failures, fmt.Sprintf(format, args...))
}

// FailNow ends the attempt, and not the test.
func (a *Attempt) FailNow() {
	a.Errorf("The attempt ended here.")
	panic(a)
}

func (a *Attempt) run(assertions func(*Attempt)) {
	defer func() {
		if cause := recover(); cause != nil && cause != a {
			panic(cause)
		}
	}()
	assertions(a)
}
