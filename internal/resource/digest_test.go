package resource_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/clusterdeck/clusterdeck/internal/resource"
)

func TestASharedReadThatIsGivenAnotherSpecHasItsDigest(t *testing.T) {
	plain := resource.Live{Spec: resource.Document{"size": "small"}}
	shared := plain.Shared()
	assert.Equal(t, plain.SpecDigest(), shared.SpecDigest())

	shared.Spec = resource.Document{"size": "large"}
	assert.NotEqual(t, plain.SpecDigest(), shared.SpecDigest())
	assert.Equal(t, resource.Live{Spec: shared.Spec}.SpecDigest(), shared.SpecDigest())
}
