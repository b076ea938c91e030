package demo

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/clusterdeck/clusterdeck/internal/resource"
)

// habit is how many containers one user wants of one queue as the days go by.
type habit struct {
	queue, partition, user string
	// least and most are what it wants at the quietest and at the busiest time.
	least, most float64
	// It is busiest at this hour of the server's day, and less so for this many hours either side.
	peakHour, hours float64
	// weekend scales the busy part on Saturday and Sunday.
	weekend float64
	// userLimit is the queue's user-limit-factor in the sandbox.
	userLimit float64
}

const highmem = "highmem"

// highestMood keeps training from filling the cluster during the nightly load. In a week in which it did, any help
// for training would cost that load a little, and a proposal that may harm nobody would find nothing to show.
const highestMood = 0.2

// In analytics, model training is starved on every day of the week. The dashboards run on large machines, so root.bi
// leaves its fifth of the default partition idle.
var habits = map[string][]habit{
	"analytics": {
		{queue: "root.default", user: "analyst", least: 2, most: 16, peakHour: 11, hours: 6, weekend: 0.2, userLimit: 1},
		{queue: "root.default", user: "support", least: 0, most: 8, peakHour: 15, hours: 4, weekend: 0, userLimit: 1},
		{queue: "root.etl.nightly", user: "airflow", least: 22, most: 118, peakHour: 3, hours: 4, weekend: 0.8, userLimit: 3},
		{queue: "root.etl.nightly", partition: highmem, user: "airflow", least: 0, most: 30, peakHour: 2, hours: 4, weekend: 1, userLimit: 3},
		{queue: "root.etl.streaming", user: "flink", least: 17, most: 25, peakHour: 19, hours: 9, weekend: 1, userLimit: 1},
		{queue: "root.bi", user: "superset", least: 0, most: 3, peakHour: 9, hours: 3, weekend: 0, userLimit: 1},
		{queue: "root.bi", partition: highmem, user: "superset", least: 6, most: 36, peakHour: 10, hours: 7, weekend: 0.3, userLimit: 1},
		{queue: "root.ml.training", user: "trainer", least: 46, most: 108, peakHour: 16, hours: 12, weekend: 0.8, userLimit: 2},
		{queue: "root.ml.notebooks", user: "jupyter", least: 1, most: 11, peakHour: 14, hours: 6, weekend: 0.2, userLimit: 1},
	},
	"warehouse": {
		{queue: "root.default", user: "hadoop", least: 5, most: 24, peakHour: 14, hours: 7, weekend: 0.4, userLimit: 1},
		{queue: "root.hive", user: "hive", least: 16, most: 62, peakHour: 7, hours: 7, weekend: 0.6, userLimit: 1},
	},
}

// container is the size of every container in a partition.
func container(partition string) resource.Amount {
	if partition == highmem {
		return resource.Amount{Cores: 1, MemoryMB: 8 << 10}
	}
	return resource.Amount{Cores: 1, MemoryMB: 4 << 10}
}

// wanted follows the habit's day, and wanders around it. Mood is how far it has wandered, from one minute to the next.
func (h habit) wanted(at time.Time, mood *float64, random *rand.Rand) float64 {
	at = at.Local()
	hour := float64(at.Hour()) + float64(at.Minute())/60
	fromPeak := math.Abs(math.Remainder(hour-h.peakHour, 24))
	busy := (1 + math.Cos(math.Pi*min(fromPeak/h.hours, 1))) / 2
	if at.Weekday() == time.Saturday || at.Weekday() == time.Sunday {
		busy *= h.weekend
	}
	*mood = 0.97**mood + 0.025*random.NormFloat64()
	return math.Round((h.least + (h.most-h.least)*busy) * max(1+min(*mood, highestMood), 0))
}
