package filesapi_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/clusterdeck/clusterdeck/internal/demo"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
)

func TestXMLThatDeclaresGBKIsDecodedExactlyOnce(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, demo.InstallWithoutHistory)
	const file = `<?xml version="1.0" encoding="GBK"?><configuration>
		<property><name>yarn.scheduler.capacity.root.acl_submit_applications</name><value>%s</value></property></configuration>`
	text, saved := fmt.Sprintf(file, "张三"), fmt.Appendf(nil, file, "\xd5\xc5\xc8\xfd")
	for _, request := range []JSON{{"content": text}, {"content": "\ufeff" + text}, {"contentBase64": saved}} {
		assert.Contains(t, string(server.Do("POST", "import?dryRun=true", request).OK().Body), `"users":["张三"]`)
	}
	server.Do("POST", "import", JSON{"content": text, "contentBase64": saved}).Refused(422, "importTwoContents")
}
