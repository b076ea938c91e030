package cli_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/cli"
)

func TestValidateOffline(t *testing.T) {
	folder := t.TempDir()
	const board = "kind: tensorboards\nname: b\nspec: {DisplayName: b, WorkspaceId: 007, DataSourceId: d}\n"
	for name, text := range map[string]string{
		"twice/a.yaml": board, "twice/b.yml": board, "twice/.hidden/c.yaml": "[", "values.json": `{"Password": "Hunter2-Xyz"}`,
		"json/a.yaml": board, "json/b.json": `{"kind": "tensorboards", "nmae": "c"}`,
		"template.yaml": `ROSTemplateFormatVersion: 2015-09-01
Parameters: {Password: {Type: String}}
Resources:
  Vpc: {Type: ALIYUN::ECS::VPC}
  Lab:
    Type: ALIYUN::EHPC::ClusterV2
    Properties: {ClusterName: lab, VpcId: v, VSwitchId: s, SharedStorages: [{FileSystemId: f, MountTargetDomain: f}], ClusterCredentials: {Password: !Ref Password }}`,
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	for _, c := range []struct {
		arguments string
		status    int
		prints    string
	}{
		{"DIR/twice/a.yaml -o json", 0, `"WorkspaceId": "007"`},
		{"DIR/template.yaml --parameters DIR/values.json -o json", 0, `"type": "ALIYUN::ECS::VPC"`},
		{"DIR/json", 1, "b.json:1: error:"},
		{"DIR/template.yaml", 1, "template.yaml:2: error:"},
		{"DIR/twice -o json", 1, "validateInTwoFiles"},
		{"DIR/absent.yaml -o json", 1, "validateCannotOpen"},
		{"DIR/template.yaml --parameters DIR/absent.json -o json", 1, "absent.json"},
		{"-", 1, `skipped \x1b[2J`},
		{"", 2, ""},
		{"DIR/twice -o xml", 2, ""},
	} {
		var out, errors bytes.Buffer
		arguments := strings.Fields("validate " + strings.ReplaceAll(c.arguments, "DIR", folder))
		assert.Equal(t, c.status, cli.Program{}.Run(t.Context(), arguments, strings.NewReader(`Resources: {"\e[2J": {Type: X}}`), &out, &errors), "%s: %s", c.arguments, &out)
		assert.Contains(t, out.String(), c.prints)
		assert.NotContains(t, out.String()+errors.String(), "Hunter2")
		if strings.HasSuffix(c.arguments, "-o json") {
			var printed map[string]any
			require.NoError(t, json.Unmarshal(out.Bytes(), &printed))
			assert.Equal(t, c.status == 0, printed["valid"])
			for _, list := range []string{"resources", "skipped", "problems"} {
				assert.IsType(t, []any{}, printed[list], list)
			}
		}
	}
}
