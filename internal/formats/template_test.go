package formats_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/formats"
	"github.com/clusterdeck/clusterdeck/internal/formats/ros"
)

const declarations = `
Parameters:
  Env: {Type: String, Default: prod}
  Size: {Type: Number, Default: '4'}
  Zones: {Type: CommaDelimitedList, Default: 'a, b,c'}
  Data: {Type: Json, Default: '{"disks": [{"id": "x", "gb": 40}, {"id": "y", "gb": 80}]}'}
  Nothing: {Type: String, Default: null}
  Flag: {Type: Boolean, Default: 'True'}
Mappings: {Images: {prod: {id: img-1}}}
Locals: {Prefix: {Value: !Sub '${Env}-app'}}
Conditions:
  Prod: !Equals [!Ref Env, prod]
  Big: !Equals [!Ref Size, 8]
  Both: !And [Prod, {Condition: Big}]
  m.Prod: !Not Prod`

func TestFunctions(t *testing.T) {
	for expression, want := range map[string]string{
		`!Ref Zones`:                                                          `["a","b","c"]`,
		`!Ref Prefix`:                                                         `"prod-app"`,
		`!Sub '${Env}/${Size}/${!Env}'`:                                       `"prod/4/${Env}"`,
		`!Sub ['${a}-${Env}', {a: !Ref Size}]`:                                `"4-prod"`,
		`!Join ['-', [a, 007, !Ref Nothing, !Ref Env]]`:                       `"a-007--prod"`,
		`!Select ['1', !Ref Zones]`:                                           `"b"`,
		`!Select [-1, !Ref Zones]`:                                            `"c"`,
		`!Select [9, !Ref Zones, z]`:                                          `"z"`,
		`!Select ['1:', !Ref Zones]`:                                          `["b","c"]`,
		`!Select ['::-2', !Ref Zones]`:                                        `["c","a"]`,
		`!Select [k, {k: v}]`:                                                 `"v"`,
		`!Split [';', 'a; b']`:                                                `["a"," b"]`,
		`!Replace [{NAME: !Ref Env}, 'x-NAME-NAME']`:                          `"x-prod-prod"`,
		`!FindInMap [Images, !Ref Env, id]`:                                   `"img-1"`,
		`!If [Prod, a, !Unsupported x]`:                                       `"a"`,
		`!If [Both, a, b]`:                                                    `"b"`,
		`!If [!Or [Big, !Ref Flag], a, b]`:                                    `"a"`,
		`!If [!Not [Big], a, b]`:                                              `"a"`,
		`!Equals [!Ref Nothing, null]`:                                        `true`,
		`!Equals ['4', !Ref Size]`:                                            `false`,
		`!TransformNamespace [Condition, m., Prod]`:                           `false`,
		`!Contains [!Ref Zones, b]`:                                           `true`,
		`!Length [a, b]`:                                                      `2`,
		`!Str 1.10`:                                                           `"1.10"`,
		`!Base64Decode {'Fn::Base64Encode': 集群}`:                              `"集群"`,
		`!Base64Encode hi`:                                                    `"aGk="`,
		`!Add [0.1, 0.2, !Ref Size]`:                                          `4.3`,
		`!Add [[a], [b]]`:                                                     `["a","b"]`,
		`!ListMerge [[a], !Ref Nothing, !Ref Zones]`:                          `["a","a","b","c"]`,
		`!MergeMap [{a: {x: 1}, b: 1}, {a: {y: 2}, b: 2}]`:                    `{"a":{"x":1,"y":2},"b":2}`,
		`!MergeMapToList [{a: [1, 2]}, {b: [x]}]`:                             `[{"a":1,"b":"x"},{"a":2,"b":"x"}]`,
		`!GetJsonValue [k, '{"k": [1]}']`:                                     `[1]`,
		`!SelectMapList [id, !Select [disks, !Ref Data]]`:                     `["x","y"]`,
		`!Calculate ['({0}+1)*2**2-7//2%2', 0, [!Ref Size]]`:                  `19`,
		`!Calculate ['-10.0/3', 2]`:                                           `-3.33`,
		`!Jq [First, '.disks[] | select(.gb > 50) | .id', !Ref Data]`:         `"y"`,
		`!Jq [All, '.disks[].gb + 1', !Ref Data]`:                             `[41,81]`,
		`!Jq [First, '.disks | map("\(.id):\(.gb)") | join(",")', !Ref Data]`: `"x:40,y:80"`,
		`!Jq [First, '.disks[0] | del(.gb) | . as $d | {name: $d.id, n: 1}', !Ref Data]`: `{"name":"x","n":1}`,
	} {
		t.Run(expression, func(t *testing.T) {
			spec := only(t, read(board(declarations, "DataSources: [{v: "+expression+" }]"), nil)).Spec
			assert.JSONEq(t, `[{"v":`+want+`}]`, asJSON(t, spec["DataSources"]))
		})
	}
}

func TestValuesAreReadAsROSReadsThem(t *testing.T) {
	text := rosHeader + `Resources:
  Scaling:
    Type: ALIYUN::EHPC::AutoScaleConfig
    Properties:
      ClusterId: 0012
      EnableAutoGrow: 'True'
      EnableAutoShrink: no
      MaxNodesInCluster: '040'
      SpotStrategy: SpotWithPriceLimit
      SpotPriceLimit: '0.120'
      ImageId: !Ref ALIYUN::NoValue
      Queues: '[{"QueueName": 1.10, "MaxNodesInQueue": "5"}]'
`
	assert.Equal(t, `{"ClusterId":"0012","EnableAutoGrow":true,"EnableAutoShrink":false,"MaxNodesInCluster":40,`+
		`"Queues":[{"MaxNodesInQueue":5,"QueueName":"1.10"}],"SpotPriceLimit":0.120,"SpotStrategy":"SpotWithPriceLimit"}`, asJSON(t, only(t, read(text, nil)).Spec))
}

func TestParameterConstraints(t *testing.T) {
	for declaration, c := range map[string]struct{ good, bad any }{
		`{Type: String, AllowedValues: [a, 1]}`:       {1, "b"},
		`{Type: Number, AllowedValues: [1, 2]}`:       {"2", 3},
		`{Type: String, AllowedPattern: '[a-z]+'}`:    {"abc", "abc1"},
		`{Type: String, MinLength: 2, MaxLength: 2}`:  {"集群", "a"},
		`{Type: Json, MaxLength: 1}`:                  {`["a long item"]`, []int{1, 2}},
		`{Type: Number, MinValue: 1, MaxValue: '10'}`: {10, 10.5},
		`{Type: Number}`:                              {"1e1", "ten"},
		`{Type: Boolean}`:                             {"false", "maybe"},
		`{Type: Json}`:                                {"{}", "{"},
	} {
		text := board("Parameters: {P: "+declaration+"}", "DataSources: [{v: !Ref P }]")
		only(t, read(text, values{"P": c.good}))
		refused := read(text, values{"P": c.bad})
		assert.False(t, refused.Readable(), declaration)
		assert.Equal(t, "Parameters.P", refused.Problems[0].Path, declaration)
	}
}

func TestEverythingMissingIsAskedForAtOnce(t *testing.T) {
	text := board(`Parameters: {Mode: {Type: String}, A: {Type: String}, B: {Type: String}, Unused: {Type: String}, Optional: {Type: Number, Required: false}}
Conditions: {Fast: !Equals [!Ref Mode, fast]}`,
		`JobId: !If [Fast, !Ref A, !Ref B ], Cpu: !Ref Optional , SourceId: !Select [0, !GetAZs ''],
      Uri: !Sub 'nas://${Nas.FileSystemId}.${ALIYUN::Region}/${Nas}', DataSourceType: NAS`) + "  Nas: {Type: ALIYUN::NAS::FileSystem, Properties: {Zone: !Ref Unused }}"
	asking := read(text, nil)
	assert.Equal(t, []string{"Mode", "A", "B", "Fn::GetAZs", "Nas.FileSystemId", "ALIYUN::Region", "Nas"}, missing(asking))
	assert.Len(t, asking.Problems, 7)
	assert.Empty(t, asking.Resources[0].Spec, "no reference is kept as text")
	assert.Equal(t, []ros.Skipped{{Name: "Nas", Type: "ALIYUN::NAS::FileSystem"}}, asking.Skipped)

	answered := read(text, values{"Mode": "fast", "A": "", "Fn::GetAZs": "z1,z2", "Nas.FileSystemId": "fs", "ALIYUN::Region": "cn-hangzhou", "Nas": "id", "Mdoe": 1})
	assert.JSONEq(t, `{"DisplayName":"b","WorkspaceId":"1","DataSourceId":"d","SourceId":"z1","DataSourceType":"NAS","Uri":"nas://fs.cn-hangzhou/id"}`, asJSON(t, only(t, answered).Spec))
	assert.Equal(t, "Mdoe", finding(t, answered, "rosParameterUnknown").Args["name"])
}

func TestCountConditionsLinksAndOrder(t *testing.T) {
	text := rosHeader + `Parameters: {Labs: {Type: Number, Default: 2}}
Conditions: {Never: !Equals [1, 2]}
Resources:
  Scaling:
    Type: ALIYUN::EHPC::AutoScaleConfig
    Count: !Ref Labs
    Properties: {ClusterId: !Select [!Ref ALIYUN::Index, !GetAtt Lab.ClusterId ]}
  Off: {Type: ALIYUN::EHPC::ClusterV2, Condition: Never, Properties: {ClusterName: !Ref Absent }}
  Lab:
    Type: ALIYUN::EHPC::ClusterV2
    Count: !Ref Labs
    DependsOn: Last
    Properties: {` + clusterProperties + `, MaxCount: !Add [10, !Ref ALIYUN::Index ]}
  Last: {Type: ALIYUN::EHPC::ClusterV2, Properties: {` + clusterProperties + `}}
`
	reading := formats.Read(kinds, []byte(text), formats.Options{Names: map[string]string{"Lab-1": "gpu"}})
	require.True(t, reading.Readable(), "%+v", reading.Problems)
	var got []string
	for _, r := range reading.Resources {
		got = append(got, r.Name+" "+asJSON(t, []any{r.Spec["MaxCount"], r.Spec["ClusterId"]}))
	}
	assert.Equal(t, []string{
		"Last [null,null]", "Lab-0 [10,null]", "gpu [11,null]", `Scaling-0 [null,"ehpc-clusters/Lab-0"]`, `Scaling-1 [null,"ehpc-clusters/gpu"]`,
	}, got)
	assert.Equal(t, []ros.Skipped{{Name: "Off", Type: "ALIYUN::EHPC::ClusterV2", Condition: "Never"}}, reading.Skipped)
}

func TestAClustersIDIsALinkOnlyAsAWholeClusterID(t *testing.T) {
	cluster := "  Lab: {Type: ALIYUN::EHPC::ClusterV2, Properties: {" + clusterProperties + "}}\n"
	assert.Equal(t, []string{"Lab.ClusterId"}, missing(read(board("", "JobId: !GetAtt Lab.ClusterId ")+cluster, nil)))
	scaling := rosHeader + "Resources:\n" + cluster + "  S: {Type: ALIYUN::EHPC::AutoScaleConfig, Properties: {ClusterId: !Sub 'x-${Lab.ClusterId}'}}"
	assert.Equal(t, []string{"Lab.ClusterId"}, missing(read(scaling, nil)))
}

func TestFaultsAreNamedWithTheirLine(t *testing.T) {
	for _, c := range []struct{ text, code, at, says string }{
		{board("", "\n      Memroy: 4"), "misspeltField", "Memroy", "Did you mean Memory?"},
		{board("Parameters: {P: {Type: String}}", "JobId: !Ref P ,\n      Memroy: 4"), "misspeltField", "Memroy", "Memory"},
		{board("", "") + "    Condtion: X\n", "misspeltField", "Condtion", "Condition"},
		{board("", "\n      Cpu: 0"), "belowMinimum", "Cpu", "at least 1"},
		{board("", "\n      JobId: {'Fn::GetStackOutput': [a, b]}"), "rosUnknownFunction", "JobId", "Fn::GetStackOutput"},
		{board("", "\n      JobId: !Ref Nobody "), "rosUnknownReference", "JobId", "Nobody"},
		{board("", "\n      JobId: !If [Nowhere, a, b]"), "rosUnknownCondition", "JobId", "Nowhere"},
		{board("", "\n      JobId: !Join [a]"), "rosWrongArguments", "JobId", "separator"},
		{board("", "\n      Cpu: !Calculate ['5/2', 0]"), "rosBadCalculation", "Cpu", "remainder"},
		{board("", "\n      JobId: !FindInMap [a, b, c]"), "rosNotInMapping", "JobId", "a.b.c"},
		{board("", "\n      JobId: !Jq [First, 'env', {}]"), "rosJqRefused", "JobId", "env"},
		{board("", "\n      JobId: '{{resolve:oos:job:2}}'"), "rosStoreEntryUnread", "JobId", "Parameter Store"},
		{board("", "\n      DataSources: [!Join ['', ['{{resolve:', 'oos-secret:set}}']]]"), "rosStoreEntryUnread", "DataSources", "Parameter Store"},
		{board("", "") + "    DependsOn: Ghost\n", "rosUnknownDependency", "Ghost", "Ghost"},
		{board("", "") + "    Count: many\n", "rosBadCount", "Count", "whole number"},
		{board("", "\n      JobId: a,\n      'JobId': b"), "fileRepeatedKey", "'JobId'", "JobId"},
		{strings.Replace(board("", ""), "2015", "2010", 1), "rosWrongVersion", "2010", "2015-09-01"},
		{board("Parameters: {P: {Default: a}}\nRules: {R: {Assertions: [{Assert: !Equals [!Ref P, b], AssertDescription: Use b.}]}}", ""), "rosRuleBroken", "Rules", "Use b."},
		{"kind: tensorboards\nname: b\nspec:\n  DisplayNmae: b\n", "misspeltField", "DisplayNmae", "DisplayName"},
		{"kind: tensorboards\nname: b\nconection: c\nspec: {}\n", "misspeltField", "conection", "connection"},
		{"name: b\nkind: tensorboard\nspec: {}\n", "notAllowed", "kind", "tensorboards"},
		{"kind: yarn-clusters\nname: a\nspec: {}\n---\nkind:  yarn-clusters\nname: a\nspec: {}\n", "fileResourceTwice", "kind:  ", "line 1"},
		{"kind: yarn-clusters\nname: a\nspec:\n  queues:\n    - path: root\n    - path: root.a\n      state: running\n", "notAllowed", "state", "RUNNING"},
		{"kind: yarn-clusters\nname: a\nspec:\n\tqueues: []\n", "fileTabIndent", "\t", "tab"},
		{"kind:\u00a0yarn-clusters\nname: a\n", "fileLookalikeCharacter", "kind", "no-break"},
		{"```yaml\nkind: yarn-clusters\n```\n", "fileMarkdownFence", "```", "Markdown"},
		{"kind: yarn-clusters\nname: a: b\n", "fileBadYAML", "name", "Line 2 is not valid YAML"},
		{"kind: k\nspec:\n  a:\n    b: 1\n    c: 2\n   d: 3\n  e: 4\n", "fileBadYAML", "d: 3", "Line 6"},
		{"kind: k\n---\nspec:\n  a: 1\n  b: 2\n  - c\n  d: 3", "fileBadYAML", "- c", "Line 6"},
		{"kind: k\nspec:\n  a: [b\n  c: d\n", "fileBadYAML", "[b", "Line 3"},
		{"kind: k\nspec:\n  a: \"b\n  c: d\n", "fileBadYAML", `"b`, "Line 3"},
		{"kind: k\nspec:\n  a: b\n  c d\n  e: f\n", "fileBadYAML", "c d", "Line 4"},
		{"kind: k\nspec:\n  a: \x01\n  b: c\n", "fileBadYAML", "\x01", "Line 3"},
		{"# *b\nkind: k\na: *b\nc: d\n", "fileUnknownAnchor", "a: *b", "anchor"},
	} {
		reading := read(c.text, nil)
		found := finding(t, reading, c.code)
		assert.Equal(t, lineOf(c.text, c.at), found.Line, c.text)
		assert.Contains(t, found.Message, c.says)
		assert.False(t, reading.Readable(), c.text)
	}
}

func TestTheNameOfAParameterStoreEntryIsNotTakenForItsValue(t *testing.T) {
	const parameters = `Parameters:
  Login: {Type: ALIYUN::OOS::SecretParameter::Value, Default: Lab_password1}
  About: {Type: ALIYUN::OOS::Parameter::Value, Default: lab_about}
`
	cluster := func(properties string) string {
		return rosHeader + parameters + "Resources: {Lab: {Type: ALIYUN::EHPC::ClusterV2, Properties: {" + clusterProperties + ", " + properties + " }}}"
	}
	text := cluster("ClusterCredentials: {Password: !Ref Login }, ClusterDescription: !Sub 'of-${About}'")
	assert.ElementsMatch(t, []string{"Login.Value", "About.Value"}, missing(read(text, values{"About": "another_entry"})))

	given := values{"Login.Value": "Hunter2-Xyz", "About.Value": "physics"}
	lab := only(t, read(text, given))
	assert.Equal(t, "of-physics", lab.Spec["ClusterDescription"])
	assert.Equal(t, `{"Password":"Hunter2-Xyz"}`, asJSON(t, lab.WithSecrets["ClusterCredentials"]))
	finding(t, read(cluster("ClusterDescription: !Ref Login"), given), "rosSecretInClear")
}

func TestSecretsAppearInNoReading(t *testing.T) {
	const secret = "Hunter2-Xyz"
	cluster := func(parameter, properties string) string {
		return rosHeader + "Parameters: {P: " + parameter + "}\nResources: {Lab: {Type: ALIYUN::EHPC::ClusterV2, Properties: {" + clusterProperties + ", " + properties + " }}}"
	}
	const password, noEcho = "ClusterCredentials: {Password: !Ref P }", "{NoEcho: true, Default: " + secret + "}"
	kept := only(t, read(cluster(noEcho, password), nil))
	assert.Equal(t, []string{"ClusterCredentials.Password"}, kept.Secrets)
	assert.Contains(t, asJSON(t, kept.WithSecrets), secret)
	finding(t, read(cluster(noEcho, "ClusterCustomConfiguration: {Args: !Sub '-p ${P}'}"), nil), "rosSecretInClear")

	manifest := "kind: ehpc-clusters\nname: a\nspec: {" + clusterProperties + ", ClusterCredentials: "
	for _, text := range []string{
		cluster(noEcho, password),
		cluster("{Default: "+secret+"}", password),
		cluster("{Default: "+secret+", MaxLength: 3}", password),
		cluster("{Default: "+secret+", Type: Number}", password),
		cluster(`{Type: Json, Default: {Password: `+secret+`}}`, "ClusterCredentials: !Ref P"),
		cluster(noEcho, "ClusterDescription: !Ref P"),
		cluster(noEcho, "MaxCount: !Ref P"),
		cluster(noEcho, "ClusterCredentials: {KeyPairName: !Ref P }"),
		cluster(noEcho, "ClusterCredentials: {Pasword: !Ref P }"),
		cluster(noEcho, "ClusterCredentials: {Password: !FindInMap [a, b, !Ref P ]}"),
		cluster(noEcho, "ClusterCredentials: {Password: !Jq [First, '.[0] | tonumber', [!Ref P ]]}"),
		cluster("{}", "ClusterCredentials: {Password: !"+secret+" x}"),
		manifest + "{Password: " + secret + "}}",
		manifest + "{Pasword: " + secret + "}}",
		manifest + secret + "}",
		manifest + "{Password: *" + secret + "}}",
		manifest + "{Password: !" + secret + " }}",
		manifest + "{Password:" + secret + "}}",
	} {
		assert.NotContains(t, asJSON(t, read(text, nil)), secret, text)
	}
}
