//go:build integration

package yarn_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/hadoop"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

// publishedSeeds has, by release, the first of the seeds that the counts in docs/yarn-checks.md come from.
var publishedSeeds = map[string]int{"3.1.1": 50000, "3.3.6": 50000, "3.4.2": 70000}

func firstSeed(t *testing.T) int {
	text := os.Getenv("CLUSTERDECK_TEST_SEED")
	if text == "" {
		return publishedSeeds[hadoop.Version()]
	}
	seed, err := strconv.ParseUint(text, 10, 31)
	require.NoError(t, err, "CLUSTERDECK_TEST_SEED must be a whole number from 0 to 2147483647")
	return int(seed)
}

// TestOurVerdictEqualsYARNs deploys generated configurations, and then a change to each that both sides took.
// Half go to a cluster with GPUs. Each seed is a subtest, so -run can pick it.
func TestOurVerdictEqualsYARNs(t *testing.T) {
	counts, drawn := map[string]int{}, map[*capacity.Setting]bool{}
	first := firstSeed(t)
	for half, gpus := range []bool{false, true} {
		t.Run(fmt.Sprint("GPUs=", gpus), func(t *testing.T) {
			trial := startTrials(t, gpus)
			for seed := first + half; seed < first+testenv.Size(16, 800); seed += 2 {
				t.Run(fmt.Sprint(seed), func(t *testing.T) {
					trial.T = t
					defer trial.reset()
					g := yarntest.NewGenerator(uint64(seed))
					keys, about := g.Configuration(gpus), "as generated"
					if g.Chance(40) {
						about += spoil(g, keys)
					}
					if trial.judge(keys, about, counts) {
						keys = maps.Clone(keys)
						trial.judge(keys, about+", and then"+spoil(g, keys), counts)
					}
					maps.Copy(drawn, g.Drawn)
				})
			}
		})
	}
	assert.Greater(t, counts["all"], testenv.Size(16, 1000))
	assert.Positive(t, counts["both refuse"])
	assert.Positive(t, counts["both accept"])
	t.Logf("Hadoop %s: %d of the catalogue's %d settings were drawn", hadoop.Version(), len(drawn), len(capacity.Catalogue))
	for _, outcome := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("Hadoop %s: %s: %d", hadoop.Version(), outcome, counts[outcome])
	}
}

func spoil(g *yarntest.Generator, keys map[string]string) (what string) {
	key := g.Spoil(keys)
	return fmt.Sprintf(", %s=%q", strings.TrimPrefix(key, capacity.KeyPrefix), keys[key])
}

// judge compares a plan's verdict on the keys with YARN's, and reports whether both took them.
func (tr *trials) judge(keys map[string]string, about string, counts map[string]int) (taken bool) {
	goal, plan := tr.plan(capacity.FromKeys(keys).Document())
	ours := errorsIn(plan)
	unlisted := tr.unlistedErrors(goal.Keys(), plan) // Before the deploy, after which the cluster would excuse them.
	refusal := tr.deploy(goal.Keys())
	about += "\n" + listed(goal.Keys())
	if refusal == nil {
		tr.observe(goal.Document())
		tr.requireNothingBlocks(about)
	}
	counts["all"]++
	switch {
	case refusal != nil && ours != nil:
		counts["both refuse"]++
	case refusal != nil:
		tr.Errorf("we pass what YARN refuses: %v\n%s", refusal, about)
		counts["only YARN refuses"]++
	case ours == nil:
		counts["both accept"]++
	case tr.refreshAgain() != nil:
		counts["both refuse, YARN at its next refresh"]++
	default:
		for _, p := range unlisted {
			tr.assertRefusedOnceRead(goal.Keys(), p, about)
			counts["errors that YARN bore out once it read the setting"]++
		}
		counts["only we refuse"]++
		counts["only we refuse, first for "+ours[0]]++
	}
	return refusal == nil && ours == nil
}

// requireNothingBlocks makes a harmless change to whatever the cluster is running with, as someone who has just pulled it would.
func (tr *trials) requireNothingBlocks(about string) {
	running := tr.target.Applied
	tr.target.Applied = tr.live.Spec
	spec := capacity.SpecOf(tr.live.Spec)
	spec.Properties = capacity.Edit{Set: harmless}.Onto(spec.Properties)
	_, plan := tr.plan(spec.Document())
	require.NotEmpty(tr.T, slices.Concat(actionsOf(plan), errorsIn(plan)), about)
	assert.Empty(tr.T, errorsIn(plan), "we refuse what the cluster is running with: %s", about)
	tr.target.Applied = running
}

func actionsOf(plan resource.Plan) (names []string) {
	for _, step := range plan.Steps {
		names = append(names, step.Action)
	}
	return names
}

// errorsIn leaves out the refusal of a restart on the memory store, which the trials use for its speed.
func errorsIn(plan resource.Plan) (codes []string) {
	for _, code := range yarntest.Codes(plan.Problems, problem.SeverityError) {
		if code != "restartEmptiesStore" && !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
	}
	return codes
}
