package place

import (
	"path"
	"slices"
	"strings"

	"git-uap/internal/agentenv"
)

// The lists here are in lower case, since some file systems ignore case.

// homeCredentials lists where tools keep credentials, below a home.
var homeCredentials = []string{
	".ssh", ".gnupg", ".aws", ".azure", ".kube", ".oci", ".docker/config.json", ".netrc", ".npmrc",
	".pypirc", ".pgpass", ".my.cnf", ".git-credentials", ".vault-token", ".password-store", ".boto",
	".s3cfg", ".databrickscfg", ".terraformrc", ".terraform.d/credentials*", ".cargo/credentials*",
	".gem/credentials", ".m2/settings*.xml", ".gradle/gradle.properties", ".composer/auth.json",
	".pulumi/credentials.json", ".config/gcloud", ".config/gh", ".config/glab-cli", ".config/hub",
	".config/tea", ".config/doctl", ".config/op", ".config/rclone", ".config/sops",
	".config/git/credentials", ".config/containers/auth.json", ".config/github-copilot",
	".fly/config.yml", ".cache/huggingface/token", ".huggingface/token", ".kaggle/kaggle.json",
	".claude/.credentials.json", ".claude.json", ".codex/auth.json", ".gemini/oauth_creds.json",
	".local/share/opencode/auth.json", ".pi/agent/auth.json", ".local/share/keyrings",
	"library/keychains", ".mozilla/firefox", ".config/google-chrome", ".config/chromium",
	"library/application support/google/chrome", ".*_history",
}

// homePublic lists what lies among those, and is no secret.
var homePublic = []string{
	".ssh/*.pub", ".ssh/known_hosts*", ".ssh/config", ".aws/config", ".kube/cache",
	".config/gh/config.yml",
}

var systemCredentials = []string{
	"etc/shadow*", "etc/gshadow*", "etc/master.passwd", "etc/sudoers*", "etc/ssh/ssh_host_*_key",
	"etc/ssl/private", "etc/krb5.keytab", "etc/kubernetes/admin.conf", "etc/kubernetes/pki",
	"etc/rancher/k3s/k3s.yaml", "run/secrets", "var/run/secrets", "proc/*/environ",
}

// credentialNames lists the names of files that hold credentials wherever they are.
var credentialNames = []string{
	".env", ".env.*", ".env[*]", ".dev.vars", ".dev.vars.*", ".env-*", ".env_*", ".secrets",
	"secrets.env", "prod.env", "production.env", "local.settings.json", "secrets.toml",
	"*.tfstate.backup", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", ".netrc", ".pgpass",
	".git-credentials", "credentials.json", "service-account*.json", "serviceaccount*.json",
	"secrets.json", "*.tfstate", "*.key", "*key.pem", "priv*.pem", "*.p12", "*.pfx",
}

var sampleSuffixes = []string{
	"example", "sample", "template", ".dist", ".defaults", ".schema", ".tpl", ".test", ".md",
}

// IsCredential reports whether p holds a credential.
func (m *Map) IsCredential(p Path) bool {
	return m.isCredential(p.Abs, p.Zone) || m.isCredential(p.Via, p.Zone)
}

// HoldsCredentials reports whether p is a home, or a folder in one that has credentials further
// down, as ~/.config may.
func (m *Map) HoldsCredentials(p Path) bool {
	if p.Zone != Home {
		return false
	}
	rest, ok := m.belowHome(p.Abs)
	if !ok {
		return false
	}
	holds := func(pattern string) bool {
		below, deeper := strings.CutPrefix(pattern, strings.ToLower(rest)+"/")
		return deeper && slices.ContainsFunc(m.expand(p.Abs+"/"+below), m.Exists)
	}
	isHome := rest == ""
	return isHome || holds(agentenv.UsualKeysDir) || slices.ContainsFunc(homeCredentials, holds)
}

func (m *Map) isCredential(abs string, zone Zone) bool {
	name := strings.ToLower(path.Base(abs))
	sample := slices.ContainsFunc(sampleSuffixes, func(suffix string) bool {
		return strings.HasSuffix(name, suffix)
	})
	// A folder named .env is a Python environment.
	if matchesAny(name, credentialNames) && !sample && zone != Scratch && !m.lstat(abs).dir {
		return true
	}
	if !path.IsAbs(abs) || zone == Workspace && Within(abs, m.RealRoot()) {
		return false
	}
	if rest, ok := m.belowHome(abs); ok {
		return matchesAny(rest, homeCredentials) && !matchesAny(rest, homePublic)
	}
	return matchesAny(belowRoot(abs), systemCredentials)
}

// vital lists the places in which one write can leave a machine unusable, or someone else's.
var vital = []string{
	"boot", "dev", "proc", "sys", "bin", "sbin", "lib", "lib64", "usr/bin", "usr/sbin", "system",
	"c/windows", "etc/passwd", "etc/shadow", "etc/group", "etc/sudoers*", "etc/fstab", "etc/pam.d",
	"etc/ssh", "etc/ld.so.preload",
}

// IsVital reports whether writing to p can wreck the machine.
func IsVital(p Path) bool {
	return p.Zone == System && matchesAny(belowRoot(p.Abs), vital)
}

// GrantsLogin reports whether p lists the keys that may log in.
func GrantsLogin(p Path) bool {
	return p.Zone != Workspace && p.Zone != Scratch &&
		strings.HasPrefix(path.Base(p.Via), "authorized_keys")
}

// belowRoot returns abs relative to the root. On macOS, /etc and /var lead into /private.
func belowRoot(abs string) string {
	return strings.TrimPrefix(strings.TrimPrefix(abs, "/"), "private/")
}
