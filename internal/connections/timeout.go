package connections

import (
	"context"
	"errors"

	"github.com/clusterdeck/clusterdeck/internal/budget"
	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/resource"
)

var providerSlow = problem.Define("providerSlow", "The provider did not answer in time.", "服务方未在限定时间内响应。")

// WithinReadTimeout runs one read of a provider. Its answers count together towards the limit on memory.
func WithinReadTimeout[T any](ctx context.Context, read func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, resource.ReadTimeout)
	defer cancel()
	ctx, end := budget.JoinRead(ctx)
	defer end()
	result, err := read(ctx)
	return result, AsTimeout(err)
}

// AsTimeout names a deadline that a provider's client passed on as it was.
func AsTimeout(err error) error {
	if problem.Is(err, problem.Internal) && errors.Is(err, context.DeadlineExceeded) {
		return providerSlow.Err(problem.Unavailable)
	}
	return err
}
