package resourcemanager

import (
	"context"
	"encoding/xml"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Label is a partition of the nodes.
type Label struct {
	Name      string `xml:"name"`
	Exclusive bool   `xml:"exclusivity"`
}

type labelsXML struct {
	XMLName xml.Name `xml:"nodeLabelsInfo"`
	Labels  []Label  `xml:"nodeLabelInfo"`
}

// Labels lists the labels by name. It is empty, too, while labels are switched off.
func (c *Client) Labels(ctx context.Context) ([]Label, error) {
	var answer labelsXML
	err := c.do(ctx, call{method: http.MethodGet, path: "/get-node-labels", read: func(response reply) (err error) {
		answer = labelsXML{}
		if strings.HasPrefix(response.contentType, "application/json") {
			answer.Labels, err = readJSONLabels(response)
		} else {
			err = readXML("nodeLabelsInfo", &answer)(response)
		}
		if err == nil && slices.ContainsFunc(answer.Labels, func(l Label) bool { return l.Name == "" }) {
			return errors.New("a label without a name")
		}
		return err
	}})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(answer.Labels, func(a, b Label) int { return strings.Compare(a.Name, b.Name) })
	return answer.Labels, nil
}

// NodeLabels maps each labelled node to its label. A host that was labelled by name appears as
// host:0, even if it has no NodeManager, and again as host:port for each one that it has.
func (c *Client) NodeLabels(ctx context.Context) (map[string]string, error) {
	var answer struct {
		Entries []struct {
			Node  string `xml:"key"`
			Label string `xml:"value>nodeLabelInfo>name"`
		} `xml:"nodeToLabels>entry"`
	}
	if err := c.do(ctx, get("/get-node-to-labels", "nodeToLabelsInfo", &answer)); err != nil {
		return nil, err
	}
	labels := make(map[string]string, len(answer.Entries))
	for _, entry := range answer.Entries {
		if entry.Label != "" {
			labels[entry.Node] = entry.Label
		}
	}
	return labels, nil
}

// AddLabels creates labels. Repeating it is harmless.
func (c *Client) AddLabels(ctx context.Context, labels []Label) error {
	return c.do(ctx, call{method: http.MethodPost, path: "/add-node-labels", body: labelsXML{Labels: labels}, read: readAcknowledgement})
}

// RemoveLabels removes all of the labels, or none if one is missing or in use.
func (c *Client) RemoveLabels(ctx context.Context, names []string) error {
	return c.do(ctx, call{method: http.MethodPost, path: "/remove-node-labels", query: url.Values{"labels": names}, read: readAcknowledgement})
}

// ReplaceNodeLabels gives each node, named as host or host:port, its label. The empty label is the
// default partition. YARN accepts hosts that it does not know.
func (c *Client) ReplaceNodeLabels(ctx context.Context, labels map[string]string) error {
	type mapping struct {
		Node  string `xml:"nodeId"`
		Label string `xml:"labels,omitempty"`
	}
	var body struct {
		XMLName  xml.Name  `xml:"nodeToLabelsName"`
		Mappings []mapping `xml:"nodeToLabels"`
	}
	for _, node := range slices.Sorted(maps.Keys(labels)) {
		body.Mappings = append(body.Mappings, mapping{node, labels[node]})
	}
	return c.do(ctx, call{method: http.MethodPost, path: "/replace-node-to-labels", body: body, read: readAcknowledgement})
}

// readAcknowledgement tells YARN's answer to a write, which is empty or a sentence, from a sign-in page.
func readAcknowledgement(response reply) error {
	body, err := io.ReadAll(io.LimitReader(response.body, longestError))
	if err == nil && strings.HasPrefix(strings.TrimSpace(string(body)), "<") {
		return errors.New("a page in place of an acknowledgement")
	}
	return err
}
