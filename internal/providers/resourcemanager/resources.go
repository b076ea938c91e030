package resourcemanager

// About how many bytes these take, for counting what is kept of an answer.
const (
	sizeOfMap       = 256
	sizeOfEntry     = 32
	sizeOfAsk       = 64
	sizeOfQueue     = 512
	sizeOfPartition = 320
	sizeOfUser      = 1024
)

// Resources is an amount of memory, cores and whatever else the cluster counts.
type Resources struct {
	MemoryMB int64          `xml:"memory"`
	Cores    int64          `xml:"vCores"`
	Other    OtherResources `xml:"resourceInformations"`
}

// OtherResources are amounts by resource type, such as yarn.io/gpu, each in the unit that the cluster declares for it.
// It is nil on a cluster that has only memory and cores.
type OtherResources map[string]int64

// UnmarshalElement leaves out memory and cores, which YARN repeats among the other types.
func (o *OtherResources) UnmarshalElement(decode func(into any) error) (kept int, err error) {
	var listed struct {
		Types []struct {
			Name  string `xml:"name"`
			Value int64  `xml:"value"`
		} `xml:"resourceInformation"`
	}
	if err := decode(&listed); err != nil {
		return 0, err
	}
	for _, resourceType := range listed.Types {
		if resourceType.Name != "memory-mb" && resourceType.Name != "vcores" {
			o.add(resourceType.Name, resourceType.Value)
		}
	}
	return o.size(), nil
}

// size is about how many bytes the map takes.
func (o OtherResources) size() int {
	if o == nil {
		return 0
	}
	size := sizeOfMap
	for name := range o {
		size += sizeOfEntry + len(name)
	}
	return size
}

func (o *OtherResources) add(name string, value int64) {
	if *o == nil {
		*o = OtherResources{}
	}
	(*o)[name] += value
}
