package cli_test

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/clusterdeck/clusterdeck/internal/cli"
	"github.com/clusterdeck/clusterdeck/internal/cli/server"
)

func printedBy(t *testing.T, status int, args ...string) string {
	var out bytes.Buffer
	got := cli.Program{Commands: server.Commands()}.Run(t.Context(), args, strings.NewReader(""), &out, &out)
	require.Equal(t, status, got, "%s: %s", args, &out)
	return out.String()
}

var listedCommand = regexp.MustCompile(`(?m)^  ([a-z][a-z-]*) +[A-Z\p{Han}]`)

// helpPages returns the help of a command, and of each that it lists.
func helpPages(t *testing.T, path ...string) []string {
	page := printedBy(t, 0, append(slices.Clone(path), "--help")...)
	pages := []string{page}
	for _, match := range listedCommand.FindAllStringSubmatch(page, -1) {
		if match[1] != "clusterdeck" && (len(path) == 0 || path[len(path)-1] == "completion") {
			pages = append(pages, helpPages(t, append(slices.Clone(path), match[1])...)...)
		}
	}
	return pages
}

func TestEveryCommandAndFlagHasItsHelpInChinese(t *testing.T) {
	english := helpPages(t)
	require.Greater(t, len(english), 40)
	all := strings.Join(english, "")
	for line := range cli.ChineseHelp {
		assert.True(t, strings.Contains(all, line), "no command says %q any more", line)
	}

	t.Setenv("LC_ALL", "zh_CN.UTF-8")
	chinese := helpPages(t)
	require.Len(t, chinese, len(english))
	isCommandLine, defaultNote := regexp.MustCompile(`^  (\S+=\S+ |echo .* \| )?clusterdeck `), regexp.MustCompile(`（默认：.*`)
	for line := range strings.Lines(strings.Join(chinese, "")) {
		if strings.TrimSpace(line) != "" && !isCommandLine.MatchString(line) {
			assert.Regexp(t, `\p{Han}`, defaultNote.ReplaceAllString(line, ""), "add it to ChineseHelp")
			assert.NotContains(t, line, "(default")
		}
	}
}

func TestWrongUsageIsExplainedInChinese(t *testing.T) {
	t.Setenv("LC_ALL", "zh_CN.UTF-8")
	for line, want := range map[string]string{
		"deplyo":                              `未知的命令 "deplyo"`,
		"get --colour":                        "未知的选项：--colour",
		"get -z":                              "未知的选项：-z",
		"get --limit":                         "此选项需要一个值：--limit",
		"get --limit many":                    `"many" 不是 --limit 的有效值`,
		"get -o xml":                          "的有效值，只能是：text, json",
		"resume":                              `缺少必填选项："digest"`,
		"timetables a/b --retry a --resume a": "这些选项只能指定一个",
		"queues not-a-resource":               "请以 KIND/NAME 的形式指定资源",
	} {
		assert.Contains(t, printedBy(t, 2, strings.Fields(line)...), want)
	}
}
