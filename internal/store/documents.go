package store

import (
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
	"github.com/maypok86/otter/v2"

	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

const (
	// A smaller document is decoded in about a millisecond.
	smallestKeptDocument = 100 << 10
	weightOfJSONByte     = 12
	documentKeptFor      = 10 * time.Minute // after its last use
)

// documents decodes each large spec once, although every save, plan and step loads it. A document is found by the
// very text that Postgres has just sent, so none is ever out of date, and none reaches a query that could not read it.
type documents struct {
	byText *otter.Cache[string, keptDocument]
}

type keptDocument struct {
	resource.Document
	bytes int
}

func newDocuments() documents {
	weigh := func(d keptDocument) int64 { return int64(d.bytes) * weightOfJSONByte }
	return documents{budget.NewCache(budget.SmallCache, weigh, otter.ExpiryAccessing[string, keptDocument](documentKeptFor))}
}

// decodeFor has a connection's jsonb columns decoded here.
func (d documents) decodeFor(types *pgtype.Map) {
	types.RegisterType(&pgtype.Type{Name: "jsonb", OID: pgtype.JSONBOID, Codec: &pgtype.JSONBCodec{Marshal: json.Marshal, Unmarshal: d.unmarshal}})
}

func (d documents) unmarshal(data []byte, into any) error {
	document, isDocument := into.(*resource.Document)
	if !isDocument {
		return json.Unmarshal(data, into)
	}
	if len(data) < smallestKeptDocument {
		return document.UnmarshalJSON(data) // By way of json.Unmarshal, it would be scanned twice more.
	}
	text := string(data)
	if kept, found := d.byText.GetIfPresent(text); found {
		*document = kept.Document
		return nil
	}
	if err := document.UnmarshalJSON(data); err != nil {
		return err
	}
	d.byText.Set(text, keptDocument{*document, len(data)})
	return nil
}
