package store_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/resource"
	"github.com/clusterdeck/clusterdeck/internal/store"
	"github.com/clusterdeck/clusterdeck/internal/testenv/pgtest"
)

func TestALargeDocumentIsDecodedOnceAndAChangedOneAnew(t *testing.T) {
	t.Parallel()
	database := pgtest.New(t)
	db, err := store.Open(t.Context(), database.URL, database.OwnerURL)
	require.NoError(t, err)
	defer db.Close()
	read := func(sent resource.Document) resource.Document {
		received := resource.Document{"left": "over"}
		require.NoError(t, db.Pool().QueryRow(t.Context(), "SELECT $1::jsonb", sent).Scan(&received))
		assert.Equal(t, sent, received)
		return received
	}

	long := strings.Repeat("x", 200<<10)
	first := read(resource.Document{"text": long + "a"})
	read(resource.Document{"text": long + "b"})
	assert.True(t, first.Is(read(resource.Document{"text": long + "a"})))

	small := resource.Document{"text": "a"}
	assert.False(t, read(small).Is(read(small)), "it is not worth the room")
	read(nil)
}
