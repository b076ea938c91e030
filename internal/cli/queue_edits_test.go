package cli_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/clusterdeck/clusterdeck/internal/demo"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
)

func TestSharesAreConvertedAndQueuesRenamedAndCopied(t *testing.T) {
	t.Parallel()
	u := as(t, apptest.Start(t, demo.InstallWithoutHistory).Client)
	const cluster = " yarn-clusters/analytics "

	tried := u.run(0, "convert"+cluster+"--to absolute --dry-run").out
	assert.Regexp(t, `root\.ml +DEFAULT_PARTITION +\[memory=196608,vcores=48,yarn\.io/gpu=3\]`, tried)
	assert.Contains(t, tried, "Nothing was saved")
	assert.Contains(t, u.run(1, "convert"+cluster+"--to absolute --parent root.ml").err, "mix absolute, percent")
	u.run(2, "convert"+cluster)

	assert.Contains(t, u.run(0, "rename-queue"+cluster+"--queue root.ml --to ai").out, "YARN cannot rename a queue")
	u.run(0, "copy-queue"+cluster+"--queue root.ai.notebooks --to studio")
	assert.Regexp(t, `root\.ai\.studio +DEFAULT_PARTITION +15w`, u.run(0, "convert"+cluster+"--to weight --parent root.ai").out)
	assert.Contains(t, u.run(0, "explain"+cluster+"--user ana --groups ml-team --queue training").out, "GiB+2gpu")
}
