package resource

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"sync"
)

// Digest hashes values that are plain JSON, whose object keys encode in order.
func Digest(values ...any) string {
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode(values); err != nil {
		panic(err)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// keptDigest is that of one spec, worked out when first needed.
type keptDigest struct {
	of     Document
	digest func() string
}

// Shared returns a read whose copies all share the work of SpecDigest. It is for a kind that hands one out many times.
func (l Live) Shared() Live {
	spec := l.Spec
	l.specDigest = &keptDigest{spec, sync.OnceValue(func() string { return Digest(spec) })}
	return l
}

// SpecDigest is the digest of the read's spec.
func (l Live) SpecDigest() string {
	if kept := l.specDigest; kept != nil && kept.of.Equal(l.Spec) {
		return kept.digest()
	}
	return Digest(l.Spec)
}
