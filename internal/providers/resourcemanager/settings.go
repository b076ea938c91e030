package resourcemanager

import (
	"crypto/x509"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/clusterdeck/clusterdeck/internal/problem"
	"github.com/clusterdeck/clusterdeck/internal/providers/egress"
)

// Settings say how to reach one cluster's ResourceManagers.
type Settings struct {
	URLs     []string  `json:"urls" rule:"required,minItems=1,maxItems=8,maxLength=2048" doc:"The web address of each ResourceManager, as in http://rm:8088. The active one is found among them."`
	User     string    `json:"user,omitzero" rule:"maxLength=256" doc:"The user to act as under simple authentication. It must be in yarn.admin.acl."`
	Kerberos *Kerberos `json:"kerberos,omitzero" doc:"Sign in with SPNEGO."`
	Knox     *Knox     `json:"knox,omitzero" doc:"Go through an Apache Knox gateway. Each URL then ends in /gateway/TOPOLOGY/resourcemanager."`
	CA       string    `json:"caCertificate,omitzero" rule:"maxLength=65536" doc:"PEM certificates to trust in place of the system's."`
}

// Knox is an account at a Knox gateway, sent with Basic authentication.
type Knox struct {
	Username string `json:"username" rule:"required,maxLength=256" pattern:"^[^:]*$"`
	Password string `json:"password" rule:"required,secret,maxLength=1024"`
}

const apiPath = "/ws/v1/cluster"

// plainPath leaves no way to end a typed path early, so the path that we add is the one that is called.
var plainPath = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*$`)

var (
	notBaseURL = problem.Define("rmNotBaseURL",
		"{path} must be the ResourceManager's base address, as in http://rm:8088, with no query, fragment or API call after it.",
		"{path} 必须是 ResourceManager 的基础地址（如 http://rm:8088），后面不能带查询参数、片段或 API 路径。")
	knoxInClear = problem.Define("rmKnoxNeedsHTTPS",
		"{path} must use https://, because the Knox password is sent with every call.", "{path} 必须使用 https://，因为每次调用都会发送 Knox 密码。")
	twoSignIns = problem.Define("rmTwoSignIns", "Set either kerberos or knox, not both.", "kerberos 和 knox 只能设置其中一个。")
	badCA      = problem.Define("rmBadCertificate",
		"{path} holds no PEM certificate. It should start with -----BEGIN CERTIFICATE-----.",
		"{path} 中没有 PEM 证书。内容应以 -----BEGIN CERTIFICATE----- 开头。")
)

// Check finds what the schema cannot. Paths are relative to the settings, or to the field named by prefix.
func (s Settings) Check(prefix ...string) []problem.Problem {
	at := func(field string) string { return strings.Join(append(slices.Clone(prefix), field), ".") }
	var problems []problem.Problem
	for i, address := range s.URLs {
		path := at(fmt.Sprintf("urls[%d]", i))
		if found := egress.CheckURL(path, strings.TrimSpace(address)); found != nil {
			problems = append(problems, found...)
		} else if _, ok := baseURL(address); !ok {
			problems = append(problems, notBaseURL.MalformedAt(path, "path", path))
		} else if s.Knox != nil && crossesNetworkInClear(address) {
			problems = append(problems, knoxInClear.MalformedAt(path, "path", path))
		}
	}
	if s.Kerberos != nil && s.Knox != nil {
		problems = append(problems, twoSignIns.MalformedAt(at("knox")))
	}
	if s.Kerberos != nil {
		problems = append(problems, s.Kerberos.check(at("kerberos"))...)
	}
	if s.CA != "" && !x509.NewCertPool().AppendCertsFromPEM([]byte(s.CA)) {
		problems = append(problems, badCA.MalformedAt(at("caCertificate"), "path", at("caCertificate")))
	}
	return problems
}

func crossesNetworkInClear(address string) bool {
	parsed, err := url.Parse(strings.TrimSpace(address))
	return err != nil || (parsed.Scheme != "https" && !egress.IsLoopbackURL(parsed))
}

// Address says where the secrets are sent. The order and spelling of the URLs do not matter to it.
func (s Settings) Address() string {
	addresses := s.bases()
	if s.Kerberos != nil {
		addresses = append(addresses, s.Kerberos.KDCs...)
	}
	slices.Sort(addresses)
	return strings.Join(slices.Compact(addresses), " ")
}

func (s Settings) bases() []string {
	bases := make([]string, len(s.URLs))
	for i, address := range s.URLs {
		bases[i], _ = baseURL(address)
	}
	return bases
}

// baseURL drops what people paste along with the address: the home page's path, or the API's.
func baseURL(address string) (string, bool) {
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil {
		return "", false
	}
	path := strings.TrimSuffix(strings.TrimRight(parsed.EscapedPath(), "/"), apiPath)
	if path == "/cluster" {
		path = ""
	}
	ok := parsed.RawQuery == "" && parsed.Fragment == "" && plainPath.MatchString(path) && !strings.Contains(path+"/", "/v1/cluster/")
	return parsed.Scheme + "://" + strings.ToLower(parsed.Host) + path, ok
}
