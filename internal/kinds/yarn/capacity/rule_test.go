package capacity_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/change"
	"github.com/clusterdeck/clusterdeck/internal/kinds/yarn/capacity"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/testenv/yarntest"
)

const (
	mappingsKey = capacity.KeyPrefix + "queue-mappings"
	jsonKey     = capacity.KeyPrefix + "mapping-rule-json"
	// ruleQueues has two leaves, a parent with a leaf, and a parent that makes its own.
	ruleQueues = "root.queues=default,ml,org,pool root.default.capacity=25 root.ml.capacity=25 root.org.capacity=25 root.pool.capacity=25 " +
		"root.org.queues=etl root.org.etl.capacity=100 root.pool.auto-create-child-queue.enabled=true root.pool.leaf-queue-template.capacity=10 "
)

// withRules takes JSON rules if the text starts with a brace, and otherwise queue mappings.
func withRules(text string) map[string]string {
	keys := yarntest.Keys(ruleQueues)
	switch {
	case strings.HasPrefix(text, "{"):
		keys[jsonKey], keys[capacity.KeyPrefix+"mapping-rule-format"] = text, "json"
	case text != "":
		keys[mappingsKey] = text
	}
	return keys
}

// rawSpec is a spec as it was stored before rules were typed.
func rawSpec(keys map[string]string) capacity.Spec {
	spec := capacity.FromKeys(yarntest.Keys(ruleQueues))
	for key, value := range keys {
		if !strings.HasPrefix(key, capacity.KeyPrefix+"root.") {
			spec.Set(capacity.NewTree(nil), key, value)
		}
	}
	return spec
}

func jsonRules(rules ...string) string { return `{"rules":[{` + strings.Join(rules, "},{") + `}]}` }

const (
	forAll    = `"type":"user","matches":"*",`
	forAnn    = `"type":"user","matches":"ann",`
	rejectAnn = forAnn + `"policy":"reject"`
	toML      = `"policy":"custom","customPlacement":"root.ml"`
)

func TestAPullTypesRulesAndLosesNothing(t *testing.T) {
	for text, typed := range map[string]int{
		"g:ml:root.ml,u:%user:pool.%user":                   2,
		" g:ml:root.ml ,\n  u:%user:%primary_group.%user, ": 2,
		jsonRules(rejectAnn, forAll+toML):                   2,
		"{\n \"rules\": [\n  {\"policy\": \"user\", \"matches\": \"*\", \"type\": \"user\", \"create\": false}\n ]\n}": 1,
		"u:ann":                             0,
		"u:*:ml":                            0,
		"${mappings}":                       0,
		`{"rules":[]}`:                      0,
		`{"rules":[{"type":"us`:             0,
		jsonRules(rejectAnn + `,"why":"x"`): 0,
	} {
		keys := withRules(text)
		stored, malformed := capacity.Schema.Validate(capacity.FromKeys(keys).Document())
		require.Empty(t, malformed)
		assert.Len(t, capacity.SpecOf(stored).PlacementRules, typed, text)
		assert.Equal(t, keys, capacity.SpecOf(stored).Keys(), text)
		assert.Empty(t, capacity.Schema.Diff(rawSpec(keys).Document(), stored), "the two forms of %s do not differ", text)
	}
}

func TestAnEditedRuleOutweighsTheSpellingThatWasPulled(t *testing.T) {
	spec := capacity.FromKeys(withRules("g:ml:root.ml , u:ann:etl"))
	spec.PlacementRules[1].Matches = "bob"
	assert.Equal(t, "g:ml:root.ml,u:bob:etl", spec.Keys()[mappingsKey])
}

func TestRulesAreCheckedAlikeInBothForms(t *testing.T) {
	for _, c := range []struct{ why, rules, errors, warnings string }{
		{why: "a leaf by path, by name or from its parent's name", rules: "u:a:root.ml,u:b:etl,u:c:org.etl,u:d:pool.new,u:%user:root.pool.%user"},
		{why: "truncated JSON", rules: `{"rules":[{"type":"user","mat`, errors: "placementRulesCutShort"},
		{why: "a comma too many", rules: `{"rules":[{` + rejectAnn + `},]}`, errors: "placementRulesNotJSON"},
		{why: "one rule in place of a list", rules: `{"rules":{` + rejectAnn + `}}`, errors: "placementRulesMisshapen"},
		{why: "a policy in the wrong case", rules: jsonRules(forAnn + `"policy":"Reject"`), errors: "placementRuleFieldWrong"},
		{why: "a field's last value counts", rules: jsonRules(forAnn + toML + `,"create":true,"create":false`)},
		{why: "but an earlier one must be readable", rules: jsonRules(forAnn + toML + `,"create":"yes","create":false`), errors: "placementRuleFieldWrong"},
		{why: "and so must an earlier list", rules: `{"rules":7,"rules":[{` + rejectAnn + `}]}`, errors: "placementRulesMisshapen"},
		{why: "a misspelt field", rules: jsonRules(forAnn + `"policy":"custom","customplacement":"ml"`), errors: "placementRuleIncomplete", warnings: "placementRuleFieldUnknown"},
		{why: "no group is all groups", rules: jsonRules(`"type":"group","matches":"*",` + toML), errors: "placementRuleAnyGroup"},
		{why: "a mapping's star is a name", rules: "u:*:ml", warnings: "placementRuleLiteralStar"},
		{why: "a missing queue", rules: jsonRules(forAnn + `"policy":"custom","customPlacement":"root.gone"`), errors: "queueMappingTarget"},
		{why: "a parent", rules: "u:ann:org", errors: "queueMappingTarget"},
		{why: "beneath a missing queue", rules: "u:%user:nowhere.%user", errors: "queueMappingTarget"},
		{why: "beneath a leaf", rules: jsonRules(forAll + `"policy":"user","parentQueue":"root.ml"`), errors: "queueMappingUnderLeaf"},
		{why: "a legacy parent makes one level", rules: "u:%user:root.pool.%primary_group.%user", warnings: "placementRuleImpossible"},
		{why: "a default that is not there", rules: jsonRules(forAll + `"policy":"setDefaultQueue","value":"root.gone"`), warnings: "placementRuleImpossible"},
		{why: "a parent that custom ignores", rules: jsonRules(forAnn + toML + `,"parentQueue":"root.org"`), warnings: "placementRuleFieldUnused"},
		{why: "a named queue never meets the rules", rules: jsonRules(forAll + `"policy":"specified"`), warnings: "placementRuleNeedsOverride"},
		{why: "a mapping never skips", rules: "u:%user:%user,g:ml:ml", warnings: "placementRuleUnreached"},
		{why: "a JSON rule does", rules: jsonRules(forAll+`"policy":"user"`, forAll+toML)},
		{why: "unless its queue is always made", rules: jsonRules(forAll+`"policy":"user","parentQueue":"root.pool"`, rejectAnn), warnings: "placementRuleUnreached"},
		{why: "the same group twice", rules: "g:ml:ml,g:etl:etl,g:ml:etl", warnings: "placementRuleUnreached"},
	} {
		keys := withRules(c.rules)
		problems := capacity.Check(capacity.FromKeys(keys))
		assert.Equal(t, c.errors, strings.Join(yarntest.Codes(problems, problem.SeverityError), " "), c.why)
		assert.Equal(t, c.warnings, strings.Join(yarntest.Codes(problems, problem.SeverityWarning), " "), c.why)
		assert.Equal(t, problems, capacity.Check(rawSpec(keys)), c.why)
	}
}

func TestRulesInBothFormsAtOnceAreAnError(t *testing.T) {
	spec := rawSpec(withRules("u:ann:ml"))
	spec.PlacementRules = capacity.FromKeys(withRules("u:bob:ml")).PlacementRules
	assert.Equal(t, []string{"schedulerKeySetTwice"}, yarntest.Codes(capacity.Check(spec), problem.SeverityError))
}

func ruleChanges(from, to string) []resource.Change {
	before, after := withRules(from), withRules(to)
	return capacity.ChangesBetween(capacity.NewTree(before), capacity.NewTree(after), capacity.Differences(before, after))
}

func TestADiffNamesEachRuleThatChanges(t *testing.T) {
	const rules = "u:ann:ml,g:ml:ml,g:etl:etl"
	for to, want := range map[string][]string{
		"u:ann:ml, g:ml:ml, g:etl:etl":        {},
		"u:ann:ml,g:ml:etl,g:etl:etl":         {"placementRules[group:ml]"},
		rules + ",u:bob:ml":                   {"placementRules[user:bob]"},
		"g:ml:ml,u:ann:ml,g:etl:etl":          {"placementRules[order]"},
		"u:bob:ml," + rules:                   {"placementRules[user:bob]", "placementRules[order]"},
		"u:ann:ml,g:ml:ml,g:etl:etl,g:ml:etl": {"placementRules[group:ml:etl]"},
	} {
		assert.Equal(t, want, change.Paths(ruleChanges(rules, to)), to)
	}
}

func TestDriftInRulesCanBeKeptInEitherForm(t *testing.T) {
	random, specs := rand.New(rand.NewPCG(1, 1)), change.Specs{Kind: resource.Description{Schema: capacity.Schema}}
	draw := func() string {
		var mappings, rules []string
		for range random.IntN(6) {
			name, queue := fmt.Sprint("n", random.IntN(5)), []string{"ml", "etl", "default"}[random.IntN(3)]
			mappings = append(mappings, "g:"+name+":"+queue)
			rules = append(rules, fmt.Sprintf(`"type":"group","matches":%q,"policy":"custom","customPlacement":%q,"create":%t`, name, queue, random.IntN(4) > 0))
		}
		if len(rules) > 0 && random.IntN(3) == 0 {
			return jsonRules(rules...)
		}
		return strings.Join(mappings, ",")
	}
	for range 500 {
		live, applied := draw(), draw()
		for _, form := range []func(map[string]string) capacity.Spec{capacity.FromKeys, rawSpec} {
			kept, err := specs.WithDrift(form(withRules(applied)).Document(), ruleChanges(live, applied))
			require.NoError(t, err)
			require.Empty(t, capacity.Differences(capacity.SpecOf(kept).Keys(), withRules(live)).Keys(), "from %s to %s", applied, live)
		}
	}
}

func TestDriftThatWasIgnoredAtTheRawKeyStaysIgnored(t *testing.T) {
	specs := change.Specs{Kind: resource.Description{Schema: capacity.Schema}, IgnoredDrift: []string{"properties[" + mappingsKey + "]"}}
	drift := ruleChanges("u:ann:ml", "u:bob:ml")
	require.Len(t, drift, 2)
	assert.Empty(t, specs.Reported(drift))
}

func TestRulesAreWrittenAsTheReleaseNeedsThem(t *testing.T) {
	team := capacity.PlacementRule{Type: "group", Matches: "ml", Policy: "custom", CustomPlacement: "root.ml"}
	own := capacity.PlacementRule{Type: "user", Matches: "*", Policy: "user", ParentQueue: "root.pool"}
	for version, want := range map[string]string{
		"3.1.1": "g:ml:ml,u:%user:pool.%user",
		"3.3.6": "g:ml:root.ml,u:%user:root.pool.%user",
		"3.4.2": jsonRules(`"type":"group","matches":"ml",`+toML, forAll+`"policy":"user","parentQueue":"root.pool"`),
	} {
		spec := rawSpec(withRules("u:ann:ml"))
		spec.SetPlacementRules([]capacity.PlacementRule{team, own}, capacity.ReleaseOf(version))
		assert.Equal(t, withRules(want), spec.Keys(), version)
		assert.Empty(t, capacity.Check(spec), version)
	}
}

func TestOlderReleasesRefuseMoreRules(t *testing.T) {
	for _, c := range []struct{ version, rules, want string }{
		{"3.3.6", "u:a:root.org.etl,u:b:pool.b,u:c:%secondary_group,u:%user:%primary_group.%user", ""},
		{"3.3.6", "u:a:org.etl", "placementTargetSpelling"},
		{"3.3.6", "u:%user:root.org.%user", "placementTargetNeedsCreation"},
		{"3.3.6", "u:ann:pool.%user", "placementPlaceholderUnfilled"},
		{"3.3.6", jsonRules(rejectAnn), "placementRuleNeedsLaterHadoop"},
		{"3.1.1", "u:a:root.ml", "placementTargetSpelling"},
		{"3.1.1", "u:%user:root.pool.%user", "placementTargetSpelling"},
		{"3.1.1", "u:%user:%secondary_group", "placementPlaceholderUnfilled"},
	} {
		var f capacity.Findings
		refresh := capacity.Refresh{From: capacity.NewTree(withRules("")), To: capacity.NewTree(withRules(c.rules)), Release: capacity.ReleaseOf(c.version)}
		f.CheckRulesOn(refresh, c.version)
		assert.Equal(t, c.want, strings.Join(yarntest.Codes(f.Problems, problem.SeverityError), " "), c)

		refresh.From, f = refresh.To, capacity.Findings{}
		f.CheckRulesOn(refresh, c.version)
		assert.Empty(t, f.Problems, "a cluster that runs with %s is not stopped by it", c.rules)
	}
}

func TestRulesFollowARenamedQueue(t *testing.T) {
	pretty := "{ \"rules\": [ {" + forAll + "\"policy\": \"user\", \"parentQueue\": \"root.%s\"}, {" + forAnn + toML + "} ] }"
	for _, c := range []struct{ from, to, rules, want string }{
		{"root.org", "root.firm", "u:a:root.org.etl, u:org:org.etl,u:c:etl,u:d:ml", "u:a:root.firm.etl, u:org:firm.etl,u:c:etl,u:d:ml"},
		{"root.org.etl", "root.org.load", "u:a:etl,u:b:org.etl", "u:a:load,u:b:org.load"},
		{"root.ml", "root.org.ml", "u:a:ml", "u:a:root.org.ml"},
		{"root.pool", "root.people", fmt.Sprintf(pretty, "pool"), fmt.Sprintf(pretty, "people")},
	} {
		keys := withRules(c.rules)
		for _, spec := range []capacity.Spec{capacity.FromKeys(keys), rawSpec(keys)} {
			original, listed := spec, slices.Clone(spec.PlacementRules)
			spec.RenameInRules(capacity.NewTree(keys), c.from, c.to)
			assert.Equal(t, withRules(c.want), spec.Keys())
			assert.Equal(t, listed, original.PlacementRules, "a copy of the spec is not touched")
		}
	}
}
