package runner

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/secret"
	"git-uap/orchestrator/runner/home"
)

// ordinaryVariables say which tools to use and how to reach the network. A job gets them unless
// they hold a credential.
var ordinaryVariables = slices.Concat(home.Locators, []string{
	"USER", "LOGNAME", "SHELL", "LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "TZ",
	"GIT_CONFIG_NOSYSTEM", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy",
	"no_proxy", "CC", "CXX", "GOFLAGS", "GOPROXY", "GONOPROXY", "GOSUMDB", "GONOSUMDB", "GOPRIVATE",
	"GOTOOLCHAIN", "CGO_ENABLED", "npm_config_registry", "NPM_CONFIG_REGISTRY",
	"COREPACK_NPM_REGISTRY", "YARN_NPM_REGISTRY_SERVER",
	"PYENV_VERSION", "PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "PIP_TRUSTED_HOST",
	"UV_INDEX_URL", "UV_DEFAULT_INDEX", "RUSTUP_TOOLCHAIN",
})

// homeVariables lead into the person's home folder, so only an unconfined job gets them.
var homeVariables = []string{"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "GIT_CONFIG_GLOBAL"}

// places returns the variables that say where the job's home folder, programs and caches are.
func (j *run) places() []string {
	own := j.space.home()
	path := filepath.SplitList(os.Getenv("PATH"))
	for _, name := range home.ProgramFolders {
		path = append(path, filepath.Join(own, name))
	}
	env := append(j.cache.Environment(),
		"PATH="+strings.Join(path, string(os.PathListSeparator)),
		"XDG_CACHE_HOME="+filepath.Join(own, ".cache"),
		"GOPATH="+filepath.Join(own, "go"),
		"CARGO_HOME="+filepath.Join(own, ".cargo"),
		"GRADLE_USER_HOME="+filepath.Join(own, ".gradle"),
		"MISE_TRUSTED_CONFIG_PATHS="+string(j.space),
		"MISE_CEILING_PATHS="+string(j.space))
	if j.result.Confined {
		return append(env, "HOME="+own, "MAVEN_OPTS=-Duser.home="+own) // Java ignores HOME
	}
	for _, name := range homeVariables {
		if value := os.Getenv(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// environment returns the variables of the job, less its login.
func (j *run) environment() []string {
	env := j.places()
	for _, name := range ordinaryVariables {
		switch value := os.Getenv(name); {
		case value == "":
		case secret.Redact(value) == value:
			env = append(env, name+"="+value)
		case !slices.Contains(j.job.Secrets, name):
			j.note("%s holds a credential, so the job did not get it: "+
				"add it to missions.secrets if it should", name)
		}
	}
	env = append(env, "TMPDIR="+j.space.temp(), "TERM=dumb", "CI=true",
		"GIT_TERMINAL_PROMPT=0", "GIT_EDITOR=true")
	if work := j.job.Work; work != nil {
		env = append(env, "AI_AGENT=git-uap-worker", "UAP_MISSION="+work.Terms.Mission)
		env = append(env, j.space.messageVariables()...)
	}
	return env
}
