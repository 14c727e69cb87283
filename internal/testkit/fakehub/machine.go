package fakehub

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"gopkg.in/yaml.v3"

	"git-uap/internal/fspath"
	"git-uap/internal/testkit/scratch"
)

type step struct {
	ID, If, Uses, Run string
	With, Env         map[string]string
	ContinueOnError   bool `yaml:"continue-on-error"`
}

// machine runs one job, in a folder of its own and with only that job's variables.
type machine struct {
	*Job
	*run
	scope
	token, path string
}

func (r *run) newMachine(name string, spec jobSpec, needs object) *machine {
	job := &Job{Name: name, Dir: r.tb.TempDir(), Env: map[string]string{}}
	m := &machine{Job: job, run: r, path: r.Path}
	for _, folder := range []string{"work", "temp", "home", "tmp"} {
		r.check(os.Mkdir(m.at(folder), 0o755))
	}
	// A runner of one's own may have a helper that keeps each password that git has used.
	r.check(os.WriteFile(m.at("home", ".gitconfig"), []byte("[credential]\nhelper = store\n"), 0o644))
	scopes, secrets := maps.Clone(spec.Permissions), map[string]string{}
	for key, value := range r.Secrets {
		key = strings.TrimPrefix(key, spec.Environment.Name+"/")
		if !r.event.Fork {
			secrets[key] = value
		}
	}
	variables := r.Variables
	if r.event.Fork {
		variables = nil
		for name := range scopes {
			scopes[name] = "read"
		}
	}
	m.token = r.WorkflowToken(scopes)
	github := maps.Clone(r.github)
	github["token"] = m.token
	m.scope = scope{
		contexts: object{
			"github": github, "inputs": r.inputs, "runner": object{"temp": m.at("temp")},
			"needs": needs, "vars": variables, "secrets": secrets, "steps": object{},
		},
		exists: func(path string) bool { return fspath.Exists(m.at("work", path)) },
	}
	env := expandAll(m.scope, r.env)
	maps.Copy(env, expandAll(m.scope, spec.Env))
	m.contexts["env"], m.RunsOn = env, m.expand(spec.RunsOn)
	return m
}

func (m *machine) at(elem ...string) string { return filepath.Join(m.Dir, filepath.Join(elem...)) }

func expandAll(s scope, values map[string]string) map[string]string {
	expanded := map[string]string{}
	for key, value := range values {
		expanded[key] = s.expand(value)
	}
	return expanded
}

// outputs leaves out each one in which a line of a secret occurs that one of the job's steps got.
func (m *machine) outputs(declared map[string]string) map[string]string {
	outputs := expandAll(m.scope, declared)
	for name, secret := range m.contexts["secrets"].(map[string]string) {
		if m.Env[name] != secret {
			continue
		}
		for line := range strings.Lines(secret) {
			line = strings.TrimSpace(line)
			maps.DeleteFunc(outputs, func(_, value string) bool {
				return line != "" && strings.Contains(value, line)
			})
		}
	}
	return outputs
}

func (m *machine) runSteps(steps []step, s scope) {
	for _, step := range steps {
		if !s.admits(step.If, !m.Failed) {
			continue
		}
		passed, with, outputs := true, expandAll(s, step.With), map[string]string{}
		switch action, _, _ := strings.Cut(step.Uses, "@"); action {
		case "":
			outputs, passed = m.shell(step, s)
		case "actions/checkout":
			m.checkout(with)
		case "actions/upload-artifact":
			outputs["artifact-id"] = fmt.Sprint(m.nextID())
			passed = copyInto(with["path"], filepath.Join(m.artifacts, outputs["artifact-id"]))
		case "actions/download-artifact":
			if with["artifact-ids"] == "" {
				m.tb.Errorf("the job %s downloads by name, which any job can give to another file", m.Name)
			}
			passed = copyInto(filepath.Join(m.artifacts, with["artifact-ids"]), with["path"])
		case "actions/setup-go": // the test's own Go will do
			m.SetUpGo = true
		case "actions/create-github-app-token":
			outputs["token"] = m.Token(with["client-id"] + "[bot]")
		default:
			outputs = m.composite(action, with, s)
		}
		s.contexts["steps"].(object)[step.ID] = object{"outputs": outputs}
		m.Failed = m.Failed || !passed && !step.ContinueOnError
	}
}

func (m *machine) composite(path string, inputs map[string]string, outer scope) map[string]string {
	data, err := os.ReadFile(m.at("work", path, "action.yml"))
	m.check(err)
	var action struct {
		Outputs map[string]struct{ Value string }
		Runs    struct{ Steps []step }
	}
	m.check(yaml.Unmarshal(data, &action))
	inner := scope{maps.Clone(outer.contexts), outer.exists}
	maps.Copy(inner.contexts, object{"inputs": inputs, "steps": object{}, "secrets": nil})
	m.runSteps(action.Runs.Steps, inner)
	outputs := map[string]string{}
	for name, output := range action.Outputs {
		outputs[name] = inner.expand(output.Value)
	}
	return outputs
}

// checkout leaves what the real one does: branches as remote ones, no other refs, no origin/HEAD.
// If main has moved since the event, its objects are there and no ref leads to them.
func (m *machine) checkout(with map[string]string) {
	if with["persist-credentials"] != "false" || with["fetch-depth"] != "0" {
		m.tb.Errorf("the job %s checks out with %v", m.Name, with)
	}
	script := `git init -q && git fetch -q "$1" '+refs/heads/*:refs/remotes/origin/*' "$2" &&
		git remote add origin "$3" &&
		if [ "$4" = refs/heads/main ]; then
			git update-ref refs/remotes/origin/main "$2" && git checkout -q -B main "$2"
		else
			git checkout -q --detach "$2"
		fi`
	origin := m.URL + "/" + Repository + ".git"
	if m.Direct {
		origin = m.Bare.GitDir
	}
	cmd := exec.Command("sh", "-c", script, "checkout")
	cmd.Args = append(cmd.Args, m.Bare.GitDir, string(m.commit), origin, m.event.ref())
	cmd.Dir = m.at("work")
	cmd.Env = []string{
		"PATH=" + m.path, "HOME=" + m.at("home"), "GIT_CONFIG_NOSYSTEM=1", scratch.QuickRaceExit,
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		m.tb.Fatalf("checkout: %v: %s", err, out)
	}
}

// copyInto copies a file, or what a folder holds.
func copyInto(from, into string) (done bool) {
	if info, err := os.Stat(from); err == nil && info.IsDir() {
		from += "/."
	}
	return os.MkdirAll(into, 0o755) == nil && exec.Command("cp", "-R", from, into).Run() == nil
}

func (m *machine) shell(step step, s scope) (outputs map[string]string, passed bool) {
	if strings.Contains(step.Run, "${{") {
		m.tb.Errorf("a script of the job %s has an expression in it:\n%s", m.Name, step.Run)
	}
	env := map[string]string{
		"PATH": m.path, "HOME": m.at("home"), "TMPDIR": m.at("tmp"), "RUNNER_TEMP": m.at("temp"),
		"GIT_CONFIG_NOSYSTEM": "1", "CI": "true", "GITHUB_ACTIONS": "true", "UAP_GITHUB_PAUSE": "0s",
		"GITHUB_SERVER_URL": m.URL, "GITHUB_API_URL": m.API, "GITHUB_REPOSITORY": Repository,
		"GITHUB_RUN_ID": fmt.Sprint(m.id), "GITHUB_EVENT_PATH": m.at("event.json"),
		"GITHUB_OUTPUT": m.at("output"), "GITHUB_PATH": m.at("path"),
		"GITHUB_STEP_SUMMARY": m.at("summary"),
	}
	maps.Copy(env, s.contexts["env"].(map[string]string))
	maps.Copy(env, expandAll(s, step.Env))
	maps.Copy(m.Env, env)
	cmd := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
	cmd.Dir = m.at("work")
	for name, value := range env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	log, err := cmd.CombinedOutput()
	m.Log += string(log)
	m.Commands = append(m.Commands, commandsIn(string(log))...)
	m.Summary += m.take("summary")
	if added := strings.TrimSpace(m.take("path")); added != "" {
		m.path = added + string(os.PathListSeparator) + m.path
	}
	outputs = map[string]string{}
	for line := range strings.Lines(m.take("output")) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		outputs[name] = value
	}
	return outputs, err == nil
}

// take returns what a step left in one of the runner's files, and clears that for the next.
func (m *machine) take(name string) string {
	data, _ := os.ReadFile(m.at(name))
	_ = os.Remove(m.at(name))
	return string(data)
}

// commandsIn reads a log as the runner does, which also knows an older form, anywhere in a line.
func commandsIn(log string) (commands []string) {
	resume := ""
	for line := range strings.Lines(log) {
		line = strings.TrimSpace(line)
		switch fence, stops := strings.CutPrefix(line, "::stop-commands::"); {
		case resume != "" && line == resume:
			resume = ""
		case resume != "":
		case stops:
			resume = "::" + fence + "::"
		case strings.HasPrefix(line, "::") || strings.Contains(line, "##["):
			commands = append(commands, line)
		}
	}
	return commands
}
