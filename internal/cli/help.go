package cli

import (
	"cmp"
	"errors"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var chineseHeadings = strings.NewReplacer(
	"Usage:", "用法：", "Aliases:", "别名：", "Examples:", "示例：", "Available Commands:", "可用命令：", "Additional Commands:", "其他命令：",
	"Global Flags:", "全局选项：", "Flags:", "选项：", ".FlagUsages", ".FlagUsages | chineseDefaults",
	`Use "{{.CommandPath}} [command] --help" for more information about a command.`, `运行 "{{.CommandPath}} [command] --help" 查看某个命令的详细说明。`)

// A rewording replaces what Cobra and pflag word by themselves.
type rewording struct {
	english *regexp.Regexp
	chinese string
}

var (
	defaultNote = rewording{regexp.MustCompile(`(?m) \(default (.*)\)$`), "（默认：$1）"}
	usageErrors = []rewording{
		{regexp.MustCompile(`^unknown command (".*") for ".*"`), "未知的命令 $1"},
		{regexp.MustCompile(`Did you mean this\?`), "您要找的是不是："},
		{regexp.MustCompile(`^unknown (?:shorthand )?flag: (?:'.*' in )?`), "未知的选项："},
		{regexp.MustCompile(`^flag needs an argument: (?:'.*' in )?`), "此选项需要一个值："},
		{regexp.MustCompile(`^bad flag syntax: `), "选项的写法有误："},
		{regexp.MustCompile(`^required flag\(s\) (.*) not set`), "缺少必填选项：$1"},
		{regexp.MustCompile(`^invalid argument (".*") for "(.*)" flag: must be one of `), "$1 不是 $2 的有效值，只能是："},
		{regexp.MustCompile(`^invalid argument (".*") for "(.*)" flag: `), "$1 不是 $2 的有效值："},
		{regexp.MustCompile(`^if any flags in the group \[(.*)\] are set none of the others can be.*`), "这些选项只能指定一个：$1"},
		{regexp.MustCompile(`^if any flags in the group \[(.*)\] are set they must all be set.*`), "这些选项必须同时指定：$1"},
		{regexp.MustCompile(`^at least one of the flags in the group \[(.*)\] is required`), "这些选项至少要指定一个：$1"},
	}
)

func (r rewording) apply(text string) string { return r.english.ReplaceAllString(text, r.chinese) }

func init() { cobra.AddTemplateFunc("chineseDefaults", defaultNote.apply) }

// translateHelp puts the help of a whole program into Chinese.
func translateHelp(root *cobra.Command) {
	// Cobra would add its own commands later, in English.
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	root.SetUsageTemplate(chineseHeadings.Replace(root.UsageTemplate()))
	for _, group := range root.Groups() {
		group.Title = inChinese(group.Title)
	}
	translateCommand(root)
	root.InitDefaultVersionFlag()
	root.Flags().Lookup("version").Usage = "显示版本信息"
}

func translateCommand(command *cobra.Command) {
	if isCobras(command) {
		command.Long = "" // The Chinese summary says what these pages do.
	}
	command.Short, command.Long = inChinese(command.Short), inChinese(command.Long)
	command.InitDefaultHelpFlag()
	command.Flags().VisitAll(func(flag *pflag.Flag) { flag.Usage = inChinese(flag.Usage) })
	command.Flags().Lookup("help").Usage = "显示帮助"
	for _, sub := range command.Commands() {
		translateCommand(sub)
	}
}

func isCobras(command *cobra.Command) bool {
	return command.Name() == "help" || strings.Contains(command.CommandPath(), " completion")
}

func inChinese(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = cmp.Or(ChineseHelp[line], line)
	}
	return strings.Join(lines, "\n")
}

// translateUsageError rewords one of Cobra's refusals, and leaves any other error as it is.
func translateUsageError(err error) error {
	text := err.Error()
	for _, r := range usageErrors {
		text = r.apply(text)
	}
	if text == err.Error() {
		return err
	}
	return errors.New(text)
}
