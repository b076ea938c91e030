package hadoopconf

import (
	"regexp"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/formats/tree"
)

// dataprocKey is a key behind the name of its file, up to the equals sign.
const dataprocKey = `[a-z][a-z0-9-]*:[\w.-]+[ \t]*=`

var (
	// A line may be the value of gcloud's --properties, where ^#^ makes # the separator in place of a comma.
	dataprocLine = regexp.MustCompile(`^[ \t]*(?:\^([^^]+)\^)?(` + dataprocKey + `.*)`)
	nextProperty = regexp.MustCompile(`,` + dataprocKey)
)

// IsDataproc reports whether text starts like Dataproc's properties, as in capacity-scheduler:key=value.
func IsDataproc(text string) bool {
	for _, line := range settingLines(text) {
		return dataprocLine.MatchString(line)
	}
	return false
}

// ReadDataproc reads the properties of capacity-scheduler, and passes over those of other files.
func ReadDataproc(text string) (*Settings, error) {
	if err := tree.CheckCount(2 * strings.Count(text, "=")); err != nil {
		return nil, err
	}
	settings := newSettings()
	for number, line := range settingLines(text) {
		parts := dataprocLine.FindStringSubmatch(line)
		if parts == nil {
			return nil, tree.Refuse(number, notDataprocLine)
		}
		for _, pair := range splitProperties(parts[2], parts[1]) {
			if pair, isScheduler := strings.CutPrefix(pair, schedulerFile+":"); isScheduler {
				if err := settings.readPair(pair, number); err != nil {
					return nil, err
				}
			}
		}
	}
	if len(settings.Values) == 0 {
		return nil, tree.Refuse(1, noVendorKeys, "vendor", vendorNames[Dataproc], "name", schedulerFile)
	}
	settings.setFormat(Dataproc)
	return settings, nil
}

// splitProperties splits at a comma only where a property follows, since a list of queues has commas too.
func splitProperties(line, separator string) (pairs []string) {
	if separator != "" {
		return strings.Split(line, separator)
	}
	start := 0
	for _, comma := range nextProperty.FindAllStringIndex(line, -1) {
		pairs = append(pairs, line[start:comma[0]])
		start = comma[0] + 1
	}
	return append(pairs, line[start:])
}
