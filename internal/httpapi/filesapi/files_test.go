package filesapi_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/demo"
	"github.com/clusterdeck/clusterdeck/internal/httpapi/filesapi"
	"github.com/clusterdeck/clusterdeck/internal/sandbox/alibabasim"
	"github.com/clusterdeck/clusterdeck/internal/testenv"
	"github.com/clusterdeck/clusterdeck/internal/testenv/apptest"
)

type JSON = apptest.JSON

func TestMain(m *testing.M) { testenv.Main(m) }

func importFile(c *apptest.Client, query string, request JSON) filesapi.ImportResult {
	c.T.Helper()
	return apptest.As[filesapi.ImportResult](c.Do("POST", "import"+query, request))
}

// examples cuts the YAML and the JSON template from the end of a ROS reference page.
func examples(t *testing.T, page string) map[string]string {
	text, err := os.ReadFile(testenv.Shared(t, "spec", page))
	require.NoError(t, err)
	found := map[string]string{
		"yaml": regexp.MustCompile(`(?m)ROSTemplateFormatVersion: .*(\n(Parameters:|Resources:|Outputs:| .*|$))+`).FindString(string(text)),
		"json": regexp.MustCompile(`(?ms)\{\s+"ROSTemplateFormatVersion".*?^\}`).FindString(string(text)),
	}
	require.Contains(t, found["yaml"], "Outputs")
	require.Contains(t, found["json"], "Outputs")
	return found
}

func TestTheReferenceExamplesImportAndDeploy(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, demo.InstallWithoutHistory)
	storage := []JSON{{"FileSystemId": alibabasim.FileSystemID, "MountTargetDomain": alibabasim.MountTargetDomain, "MountDirectory": "/home"}}
	for _, language := range []string{"yaml", "json"} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			c := server.For(t)
			deploy := func(page string, parameters JSON) map[string]string {
				request := JSON{"content": examples(t, page)[language], "connection": "sandbox-alibaba", "name": "from-" + language, "parameters": parameters}
				ref := importFile(c, "", request).Resources[0].Ref()
				require.Nil(t, c.Get(ref).Status.LastDeployment, "an import deploys nothing")
				c.Deploy(ref, nil)
				assert.Empty(t, c.Plan(ref, nil).Changes)
				return c.Get(ref).Outputs
			}
			cluster := deploy("ehpc-cluster-v2.zh.txt", JSON{"ClusterName": "from-" + language, "VpcId": alibabasim.VpcID, "VSwitchId": alibabasim.VSwitchID, "SharedStorages": storage})
			require.NotEmpty(t, cluster["ClusterId"])

			// The example cluster has no queue, so one config goes to an old cluster that has one.
			target := map[string]string{"yaml": "ehpc-hz-rendering1", "json": cluster["ClusterId"]}[language]
			queues := map[string]string{"yaml": `[{"QueueName": "workq", "MaxNodesInQueue": "7"}]`, "json": "[]"}[language]
			assert.Equal(t, target, deploy("ehpc-autoscale-config.zh.txt", JSON{"ClusterId": target, "Queues": queues})["ClusterId"])

			board := deploy("paidlc-tensorboard.zh.txt", JSON{
				"DisplayName": "from-" + language, "WorkspaceId": json.Number(alibabasim.WorkspaceID), "DataSourceId": alibabasim.DatasetID,
				"Cpu": "2", "Memory": 4, "MaxRunningTimeMinutes": 60, "SummaryRelativePath": "/logs", "SummaryPath": "", "DataSources": alibabasim.DatasetID,
				"DataSourceType": nil, "Uri": "", "Options": "", "JobId": "", "SourceId": "", "SourceType": "",
			})
			assert.NotEmpty(t, board["TensorboardId"])
			assert.NotEmpty(t, board["TensorboardUrl"])
		})
	}
}

const (
	password = "Hunter2-Xyz"
	stack    = `ROSTemplateFormatVersion: '2015-09-01'
Parameters:
  Password: {Type: String, NoEcho: true}
Resources:
  Scaling:
    Type: ALIYUN::EHPC::AutoScaleConfig
    Properties: {ClusterId: !GetAtt Lab.ClusterId }
  Lab:
    Type: ALIYUN::EHPC::ClusterV2
    Properties:
      ClusterName: lab
      VpcId: !Ref Vpc
      VSwitchId: vsw-1
      SharedStorages: [{FileSystemId: f, MountTargetDomain: f.nas, MountDirectory: /home}]
      ClusterCredentials: {Password: !Ref Password }
  Vpc: {Type: ALIYUN::ECS::VPC}
`
)

func with(request JSON, more JSON) JSON {
	merged := maps.Clone(request)
	maps.Copy(merged, more)
	return merged
}

func TestImportAndExport(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, demo.InstallWithoutHistory)

	t.Run("a template is previewed, saved whole, and exported without its secret", func(t *testing.T) {
		c := server.For(t)
		request := JSON{"content": stack, "connection": "sandbox-alibaba"}
		asking := importFile(c, "?dryRun=true", request)
		assert.False(t, asking.Importable)
		assert.Len(t, asking.Problems, 2)
		assert.Equal(t, 3, c.Do("POST", "import", request).Refused(422, "rosParameterMissing").Line)
		assert.Contains(t, string(c.Do("POST", "import?dryRun=true", request, "Accept-Language", "zh").Body), "参数 Password 需要取值")

		request["parameters"] = JSON{"Password": password, "Vpc": "vpc-1"}
		preview := c.Do("POST", "import?dryRun=true", request)
		assert.True(t, apptest.As[filesapi.ImportResult](preview).Importable, "%s", preview.Body)
		assert.Equal(t, 404, c.Do("GET", "ehpc-clusters/Lab", nil).Status)

		assert.Equal(t, "create", importFile(c, "", request).Resources[0].Effect)
		assert.Equal(t, []string{"ClusterCredentials.Password"}, c.Get("ehpc-clusters/Lab").Secrets)
		assert.Equal(t, []string{"ehpc-clusters/Lab"}, c.Get("autoscale-configs/Scaling").DependsOn)

		const both = "export?resource=autoscale-configs/Scaling&resource=ehpc-clusters/Lab&format="
		template, manifests := string(c.Do("GET", both+"ros", nil).OK().Body), string(c.Do("GET", both+"manifest", nil).OK().Body)
		assert.Contains(t, template, "NoEcho: true")
		assert.Equal(t, manifests, string(c.Do("GET", "export?resource=ehpc-clusters/Lab,autoscale-configs/Scaling", nil).OK().Body))
		assert.NotContains(t, template+manifests+string(preview.Body)+string(c.Do("GET", "audit", nil).Body), password)
		for _, again := range []JSON{request, {"content": manifests}, {"content": template, "parameters": JSON{"LabPassword": nil}}} {
			for _, r := range importFile(c, "", again).Resources {
				assert.Equal(t, "unchanged", r.Effect, again["content"])
			}
		}
	})

	t.Run("an import is all or nothing", func(t *testing.T) {
		c := server.For(t)
		const board = "kind: tensorboards\nname: %s\nconnection: %s\nspec: {DisplayName: b, WorkspaceId: 1, DataSourceId: d}\n---\n"
		request := JSON{"content": fmt.Sprintf(board+board, "first", "sandbox-alibaba", "second", "sandbox-yarn")}
		c.Do("POST", "import", request).Refused(422, "wrongConnectionType")
		assert.False(t, importFile(c, "?dryRun=true", request).Importable)
		assert.Equal(t, 404, c.Do("GET", "tensorboards/first", nil).Status)
		c.Do("POST", "import", JSON{"content": fmt.Sprintf(board, "first", "")}).Refused(422, "importNeedsConnection")
		assert.Equal(t, 403, c.WithRole("viewer").Do("POST", "import", request).Status)
	})

	t.Run("a scheduler file replaces the queues and leaves the labels", func(t *testing.T) {
		c := server.For(t)
		const ref = "yarn-clusters/analytics"
		before := c.Get(ref)
		require.NotEmpty(t, before.Spec["labels"])
		exported := c.Do("GET", ref+"/export?format=capacity-scheduler", nil).OK()
		assert.Equal(t, "application/xml", exported.Header.Get("Content-Type"))
		request := JSON{"content": string(exported.Body), "name": "analytics"}
		assert.Equal(t, "unchanged", importFile(c, "", request).Resources[0].Effect)

		text := strings.ReplaceAll("P.queues=a,b\nP.a.capacity=60\nP.b.capacity=40\nP.b.state=asleep\n", "P", "yarn.scheduler.capacity.root")
		result := importFile(c, "", with(request, JSON{"content": text}))
		assert.True(t, result.Imported)
		assert.False(t, result.Valid)
		assert.Equal(t, 4, result.Problems[0].Line)
		after := c.Get(ref)
		assert.Equal(t, before.Spec["labels"], after.Spec["labels"])
		assert.Equal(t, before.Spec["labelScheduling"], after.Spec["labelScheduling"])
		assert.Len(t, after.Spec["queues"], 3)
	})

	t.Run("an export holds only what its format and its tenant have", func(t *testing.T) {
		c := server.For(t)
		c.Do("GET", "yarn-clusters/analytics/export?format=ros", nil).Refused(422, "exportWrongFormat")
		all := c.Do("GET", "export?format=ros", nil).OK()
		assert.Contains(t, string(all.Body), "ALIYUN::PAIDLC::Tensorboard")
		assert.Equal(t, "attachment; filename=demo.ros.yaml", all.Header.Get("Content-Disposition"))
		other := c.NewTenant("other")
		other.Do("GET", "export", nil).Refused(422, "exportNothing")
		assert.Equal(t, 404, other.Do("GET", "export?resource=yarn-clusters/analytics", nil).Status)
	})
}
