package resourcemanager

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/budget"
)

const jsonLabelsLimit = 1 << 20

// readJSONLabels is for gateways that answer in JSON whatever was asked for. Depending on the release,
// the list may be wrapped, a lone label stands in place of its list, and booleans are quoted.
func readJSONLabels(response reply) ([]Label, error) {
	limited := http.MaxBytesReader(nil, io.NopCloser(response.body), jsonLabelsLimit)
	body, err := io.ReadAll(budget.WeighJSON(limited, response.keep))
	if err != nil {
		return nil, err
	}
	var answer map[string]json.RawMessage
	if err := json.Unmarshal(body, &answer); err != nil {
		return nil, err
	}
	if wrapped, ok := answer["nodeLabelsInfo"]; ok {
		answer = nil
		if err := json.Unmarshal(wrapped, &answer); err != nil {
			return nil, err
		}
	}
	list, ok := answer["nodeLabelInfo"]
	switch {
	case len(answer) == 0:
		return nil, nil
	case !ok:
		return nil, errors.New("no nodeLabelInfo")
	case bytes.HasPrefix(list, []byte("{")):
		list = fmt.Appendf(nil, "[%s]", list)
	}
	var items []struct {
		Name        string
		Exclusivity json.RawMessage
	}
	if err := json.Unmarshal(list, &items); err != nil {
		return nil, err
	}
	labels := make([]Label, len(items))
	for i, item := range items {
		exclusive, err := strconv.ParseBool(strings.Trim(string(item.Exclusivity), `"`))
		if err != nil {
			return nil, errors.New("a label without an exclusivity")
		}
		labels[i] = Label{Name: item.Name, Exclusive: exclusive}
	}
	return labels, nil
}
