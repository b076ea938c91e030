package budget

import (
	"bytes"
	"context"
	"io"
)

const (
	weightOfJSONByte = 2   // as it came, and decoded
	weightOfJSONItem = 256 // {} or null in a list can stand for a large struct
)

// ReadJSON reads an answer that is to be decoded whole, and counts what that will take towards the context's read.
func ReadJSON(ctx context.Context, answer io.Reader) ([]byte, error) {
	return io.ReadAll(WeighJSON(answer, func(bytes int) error { return Keep(ctx, bytes) }))
}

// WeighJSON passes an answer on, and first tells keep what decoding each part will take. It stops at keep's first error.
func WeighJSON(answer io.Reader, keep func(bytes int) error) io.Reader {
	return weighedJSON{answer, keep}
}

type weighedJSON struct {
	answer io.Reader
	keep   func(bytes int) error
}

func (w weighedJSON) Read(into []byte) (int, error) {
	length, err := w.answer.Read(into[:min(len(into), 64<<10)])
	count := func(mark string) int { return bytes.Count(into[:length], []byte(mark)) }
	// A comma comes before a list's item or before a key, and a key ends with a colon.
	items := count("{") + max(0, count(",")-count(`":`))
	if err := w.keep(length*weightOfJSONByte + items*weightOfJSONItem); err != nil {
		return 0, err
	}
	return length, err
}
