package product_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/product"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
	"github.com/clusterdeck/clusterdeck/internal/testenv/lamptest"
)

var packageServer = apptest.Share(product.Install)

func TestMain(m *testing.M) { testenv.Main(m) }

type JSON = apptest.JSON

const lamp = lamptest.Lamp

func jsonText(t testing.TB, value any) string {
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return string(text)
}
