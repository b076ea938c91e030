package alibaba

import (
	"context"
	"encoding/json"
	"maps"

	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// mostPages stops a list that never ends.
const mostPages = 500

var endlessList = problem.Define("alibabaEndlessList", "{action} has more than {limit} pages.", "{action} 的结果超过了 {limit} 页。")

// listing says how an action's reply holds a list.
type listing struct {
	Action
	// at is the way from the top of the reply to the list.
	at []string
	// size is the largest page, or 0 for an action without pages.
	size int
	// byToken pages with MaxResults and NextToken, instead of by number.
	byToken bool
}

func (a Action) listing(size int, at ...string) listing {
	return listing{Action: a, at: at, size: size}
}

func (a Action) tokenListing(size int, at ...string) listing {
	return listing{Action: a, at: at, size: size, byToken: true}
}

// list returns the items of every page.
func list[T any](ctx context.Context, c *Client, l listing, filter params) ([]T, error) {
	ctx, end := budget.JoinRead(ctx)
	defer end()
	var all []T
	query := params{}
	maps.Copy(query, filter)
	for number := 1; number <= mostPages; number++ {
		if l.byToken {
			query["MaxResults"] = l.size
		} else if l.size > 0 {
			query["PageNumber"], query["PageSize"] = number, l.size
		}
		reply, err := fetch[json.RawMessage](ctx, c, request{Action: l.Action, params: query})
		if err != nil {
			return nil, err
		}
		var page struct {
			TotalCount Number
			NextToken  string
		}
		items, err := itemsAt[T](reply, l.at)
		if err != nil || json.Unmarshal(reply, &page) != nil {
			return nil, unreadable(l.Action)
		}
		all = append(all, items...)
		// A service may give smaller pages than were asked for, so the total decides where there is one.
		more := len(items) > 0 && (len(all) < page.TotalCount.Int() || (page.TotalCount == "" && len(items) == l.size))
		if l.byToken {
			more, query["NextToken"] = page.NextToken != "", page.NextToken
		}
		if !more || l.size == 0 {
			return all, nil
		}
	}
	return nil, endlessList.Err(problem.Rejected, "action", l.Name, "limit", mostPages)
}

func itemsAt[T any](value json.RawMessage, path []string) (items []T, err error) {
	for _, name := range path {
		var object map[string]json.RawMessage
		if err := json.Unmarshal(value, &object); err != nil || object[name] == nil {
			return nil, err
		}
		value = object[name]
	}
	err = json.Unmarshal(value, &items)
	return items, err
}
