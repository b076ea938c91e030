package capacity

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Feature is something that only some Hadoop releases can do.
type Feature int

const (
	MutableStore          Feature = iota // queues can be written over the API, to the memory, leveldb or zk store
	RemovalByRefresh                     // a queue can go, or change between leaf and parent, without a restart
	Lifetimes                            // maximum-application-lifetime and its default
	UserWeights                          // user-settings
	DaemonFlag                           // yarn --daemon, in place of yarn-daemon.sh
	AbsoluteShares                       // [memory=4096,vcores=4]
	LegacyDynamicQueues                  // auto-create-child-queue
	OptionalShare                        // a queue without a capacity key has 0
	LabelAmounts                         // amounts in a label's share or maximum
	JobsGivePaths                        // jobs may give a path, so two queues may share a name
	ParallelAppLimits                    // max-parallel-apps
	OtherTypesInShares                   // [memory=4096,vcores=4,yarn.io/gpu=1]
	Weights                              // 2w, and vectors
	EmptyAmounts                         // [memory=0] counts as an amount, and not as 0%
	AbsoluteTemplates                    // amounts in a leaf-queue-template
	FreeReservations                     // a reservable queue may have any shares
	MixedModes                           // legacy-queue-mode.enabled
	FlexibleDynamicQueues                // auto-queue-creation-v2
	JSONRules                            // mapping-rule-json
	FractionalUserShare                  // a minimum-user-limit-percent such as 12.5
	UnlimitedUsers                       // a user-limit-factor of -1
	GlobalUserLimits                     // the two user limits, set once for all queues
	JobLimitByLabel                      // a leaf's limit on jobs follows its largest share of any partition
	MultiNodePlacement                   // multi-node-placement-enabled and its policies
	ReloadAfterRefusal                   // after a refusal the scheduler loads its former settings again
	InheritedLifetimes                   // a queue has its parent's lifetimes, and may have a default one without a maximum
	InheritedAllocations                 // a queue has its parent's largest container
	WholeRoot                            // root has all of a label, whatever share is written for it
	AsyncByDefault                       // schedule-asynchronously.enable is true unless set
)

// firstRelease is the one table of what each release can do. Checks, plans, explain and the
// instructions for operators all read it. docs/hadoop-releases.md shows it to users.
var firstRelease = map[Feature]Release{
	MutableStore:          {2, 9},
	RemovalByRefresh:      {2, 9},
	Lifetimes:             {2, 9},
	UserWeights:           {2, 8, 2},
	DaemonFlag:            {3, 0},
	AbsoluteShares:        {3, 1},
	LegacyDynamicQueues:   {3, 1},
	OptionalShare:         {3, 2},
	LabelAmounts:          {3, 2},
	FreeReservations:      {3, 4},
	JobsGivePaths:         {3, 3},
	ParallelAppLimits:     {3, 3, 1},
	OtherTypesInShares:    {3, 3, 1},
	Weights:               {3, 4},
	EmptyAmounts:          {3, 4},
	AbsoluteTemplates:     {3, 4},
	MixedModes:            {3, 4},
	FlexibleDynamicQueues: {3, 4},
	JSONRules:             {3, 4},
	FractionalUserShare:   {3, 4},
	UnlimitedUsers:        {3, 4},
	GlobalUserLimits:      {3, 4},
	JobLimitByLabel:       {3, 4},
	MultiNodePlacement:    {3, 2},
	ReloadAfterRefusal:    {3, 4},
	InheritedLifetimes:    {3, 2, 2},
	InheritedAllocations:  {3, 3},
	WholeRoot:             {3, 3, 2},
	AsyncByDefault:        {3, 5},
}

// backports are the first releases of older lines that were given a feature too.
var backports = map[Feature][]Release{
	InheritedLifetimes: {{2, 10, 1}, {3, 1, 4}},
	WholeRoot:          {{3, 2, 3}},
}

// Release is the numbers of a Hadoop version, as in 3, 1, 1.
type Release []int

// ReleaseOf reads the numbers in a version such as 3.1.1-vendor.
func ReleaseOf(version string) (r Release) {
	for part := range strings.SplitSeq(dottedNumber.FindString(version), ".") {
		number, _ := strconv.Atoi(part)
		r = append(r, number)
	}
	return r
}

var dottedNumber = regexp.MustCompile(`\d+(\.\d+)*`)

// Has reports whether the release has the feature. A version that cannot be read is taken for the newest.
func (r Release) Has(f Feature) bool {
	return r.atLeast(firstRelease[f]) || slices.ContainsFunc(backports[f], r.isInLineFrom)
}

// isInLineFrom is true of 3.1.5 for 3.1.4, but not of 3.2.0.
func (r Release) isInLineFrom(first Release) bool {
	return r.atLeast(first) && !r.atLeast(Release{first[0], first[1] + 1})
}

// inherits reports whether a queue without the setting takes it from where the catalogue says.
func (r Release) inherits(s *Setting) bool {
	if s.Name == longestLifeSetting || s.Name == usualLifeSetting {
		return r.Has(InheritedLifetimes)
	}
	return r.atLeast(s.InheritsSince)
}

func (r Release) atLeast(first Release) bool { return len(r) < 2 || slices.Compare(r, first) >= 0 }

func (r Release) String() string {
	text := fmt.Sprintf("%d.%d", r[0], r[1])
	if len(r) > 2 {
		text += fmt.Sprint(".", r[2])
	}
	return text
}

// NameForJobs is what a job must call the queue at path.
func (r Release) NameForJobs(path string) string {
	if r.Has(JobsGivePaths) {
		return path
	}
	_, name := SplitPath(path)
	return name
}
