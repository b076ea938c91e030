package ros

import (
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/formats/tree"
	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// A template can name an entry of the OOS Parameter Store, and ROS puts the entry's value in its place.
// We cannot read that store, and must not take the name for the value: it could become a root password.
const (
	entryType       = "ALIYUN::OOS::Parameter::Value"
	secretEntryType = "ALIYUN::OOS::SecretParameter::Value"
	entryInText     = "{{resolve:oos"
)

var entryUnread = problem.Define("rosStoreEntryUnread",
	"This text refers to the OOS Parameter Store, which clusterdeck cannot read. Use a parameter of the template in its place.",
	"此文本引用了 OOS 参数仓库，clusterdeck 无法读取。请改用模板参数。")

func (p *parameter) namesStoreEntry() bool { return p.Type == entryType || p.Type == secretEntryType }

// storeEntry returns the value from outside that stands for the entry which a parameter names.
func (e *evaluator) storeEntry(p *parameter) *parameter {
	entry := e.outside(p.Name+".Value", "String", p.line)
	entry.NoEcho = entry.NoEcho || p.NoEcho
	return entry
}

// refuseEntriesInText looks through evaluated properties.
func (e *evaluator) refuseEntriesInText(node *tree.Node) {
	if node.IsNull() {
		return
	}
	if strings.Contains(node.Text, entryInText) {
		e.fail(node.Line, entryUnread)
	}
	for _, item := range node.Items {
		e.refuseEntriesInText(item)
	}
	for _, field := range node.Fields {
		e.refuseEntriesInText(field.Value)
	}
}
