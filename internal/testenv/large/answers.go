package large

import (
	"fmt"
	"io"
	"strings"
)

// These are a ResourceManager's answers, with the elements that clusterdeck reads. The rest of a real one is passed over, and takes no memory.

const amount = `<memory>1024</memory><vCores>1</vCores>`

// Scheduler is a /scheduler whose queues each have a share of the default partition and of every label.
func Scheduler(queues, labels int) string {
	var shares, uses, names strings.Builder
	for i := range labels + 1 {
		label := ""
		if i > 0 {
			label = fmt.Sprint("label", i)
			fmt.Fprintf(&names, `<nodeLabels>%s</nodeLabels>`, label)
		}
		fmt.Fprintf(&shares, `<queueCapacitiesByPartition><partitionName>%s</partitionName><capacity>%g</capacity><maxCapacity>100</maxCapacity>`+
			`<absoluteMaxCapacity>100</absoluteMaxCapacity><effectiveMinResource>%s</effectiveMinResource></queueCapacitiesByPartition>`, label, 100/float64(queues), amount)
		fmt.Fprintf(&uses, `<resourceUsagesByPartition><partitionName>%s</partitionName><used>%s</used></resourceUsagesByPartition>`, label, amount)
	}
	var answer strings.Builder
	fmt.Fprintf(&answer, `<scheduler><schedulerInfo type="capacityScheduler"><queueName>root</queueName><capacities>%s</capacities><queues>`, &shares)
	for i := range queues {
		fmt.Fprintf(&answer, `<queue type="capacitySchedulerLeafQueueInfo"><queueName>team%d</queueName><state>RUNNING</state>%s`+
			`<capacities>%s</capacities><resources>%s</resources></queue>`, i, &names, &shares, &uses)
	}
	return answer.String() + `</queues></schedulerInfo></scheduler>`
}

// Nodes is a /nodes.
func Nodes(count int) string {
	var answer strings.Builder
	for i := range count {
		fmt.Fprintf(&answer, `<node><id>core-%d.example.com:8041</id><nodeHostName>core-%[1]d.example.com</nodeHostName><state>RUNNING</state>`+
			`<totalResource>%s</totalResource></node>`, i, amount)
	}
	return `<nodes>` + answer.String() + `</nodes>`
}

// Apps is an /apps whose jobs each have diagnostics of so many bytes.
func Apps(count, diagnostics int) string {
	var answer strings.Builder
	for i := range count {
		fmt.Fprintf(&answer, `<app><id>application_1_%d</id><user>etl</user><name>nightly load</name><state>ACCEPTED</state><queue>root.team0</queue>`+
			`<diagnostics>%s</diagnostics></app>`, i, strings.Repeat("x", diagnostics))
	}
	return `<apps>` + answer.String() + `</apps>`
}

// WriteEndlessly writes a beginning, and then an item again and again until the reader has gone.
func WriteEndlessly(w io.Writer, beginning, item string) {
	items := strings.Repeat(item, 1+32<<10/len(item))
	for _, err := io.WriteString(w, beginning); err == nil; {
		_, err = io.WriteString(w, items)
	}
}
