package actions

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"git-uap/forge"
	"git-uap/forge/github"
	"git-uap/internal/agentenv"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/policies"
)

//go:embed templates
var templates embed.FS

// file is one that setup writes, by its path in the checkout.
type file struct{ path, content string }

// render returns the Action, and then the workflows. The end of a watched one wakes the queue.
func render(build Build, policy policies.Policy, watched []string) ([]file, error) {
	label, labelErr := labelLiteral(policy.GitHub.Label)
	secrets, secretsErr := secretsEnv(policy.Missions.Secrets)
	schedule, scheduleErr := cron(time.Duration(policy.GitHub.Poll))
	if err := cmp.Or(build.check(), labelErr, secretsErr, scheduleErr); err != nil {
		return nil, err
	}
	v := parts().with(values{
		"label": label, "cron": schedule, "watched": namesLiteral(watched),
		"source": "${{ vars.UAP_SOURCE }}", "pin": "${{ vars.UAP_PIN }}",
	})
	if build.Source != "" {
		v["source"], v["pin"] = strconv.Quote(build.Source), strconv.Quote(build.Pin)
	}
	v = v.with(rounds(v, policy.Missions, secrets))
	files := []file{{actionPath, seal(v.fill(template("action.yml")))}}
	for _, name := range ownWorkflows {
		content := values{"file": name}.fill(v.fill(template(name)))
		files = append(files, file{github.WorkflowsDir + "/" + name, seal(content)})
	}
	return files, nil
}

// cron returns a schedule whose gaps are no longer than the interval. A daily one falls just after
// midnight in UTC, when the daily budgets start again.
func cron(interval time.Duration) (string, error) {
	const day = 24 * time.Hour
	switch {
	case interval < 5*time.Minute || interval > 28*day:
		return "", problem.Newf("github.poll must be from 5 minutes to 28 days").
			Hint("correct %s", policies.Path)
	case interval < time.Hour:
		return fmt.Sprintf("*/%d * * * *", interval/time.Minute), nil
	case interval < day:
		return fmt.Sprintf("23 */%d * * *", interval/time.Hour), nil
	case interval < 2*day:
		return "23 0 * * *", nil
	}
	return fmt.Sprintf("23 0 */%d * *", interval/day), nil
}

// namesLiteral returns workflows' names as a list of patterns that match only those.
func namesLiteral(names []string) string {
	special := regexp.MustCompile(`[\\*?+\[\]!]`)
	return "[" + strings.Join(list.Map(names, func(name string) string {
		return strconv.Quote(special.ReplaceAllString(name, `\$0`))
	}), ", ") + "]"
}

// labelLiteral returns a label as a string in a workflow's expression.
func labelLiteral(label string) (string, error) {
	if !regexp.MustCompile(`^\PC{1,50}$`).MatchString(label) || strings.ContainsAny(label, ",{}") {
		const rule = "a label has 1 to 50 characters, with no comma or brace"
		return "", problem.Newf("github.label is %.60q, and %s", label, rule).
			Hint("correct %s", policies.Path)
	}
	return "'" + strings.ReplaceAll(label, "'", "''") + "'", nil
}

// secretsEnv returns the lines of a step's env. GitHub rejects a workflow that has a key twice.
func secretsEnv(names []string) (string, error) {
	valid := regexp.MustCompile(`^[A-Za-z_]\w*$`)
	reserved := regexp.MustCompile(
		`(?i)^(GITHUB_.*|UAP_APP_.*|UAP_JOB|UAP_PLAN|` + agentenv.RunnerKey + `)$`)
	var env strings.Builder
	for i, name := range names {
		if !valid.MatchString(name) || reserved.MatchString(name) {
			const unfit = "missions.secrets names %.60q, which no worker can get on Actions"
			return "", problem.Newf(unfit, name).Hint("take it out of %s", policies.Path)
		}
		same := func(earlier string) bool { return strings.EqualFold(earlier, name) }
		if slices.ContainsFunc(names[:i], same) {
			return "", problem.Newf("missions.secrets names %s twice", name).
				Hint("take one out of %s", policies.Path)
		}
		const excuse = "zizmor: ignore[secrets-outside-env] that environment is for the key alone"
		fmt.Fprintf(&env, "\n%s: ${{ secrets.%[1]s }} # %s", name, excuse)
	}
	return env.String(), nil
}

func template(name string) string {
	data, _ := templates.ReadFile("templates/" + name) // embedded, so it is there
	return string(data)
}

// values are what the templates' @names@ stand for.
type values map[string]string

// parts returns the pieces that several jobs share.
func parts() values {
	v := values{}
	for _, part := range strings.Split("\n"+strings.TrimSpace(template("parts.txt")), "\n== ")[1:] {
		name, content, _ := strings.Cut(part, "\n")
		v[name] = v.fill(content)
	}
	return v
}

func (v values) with(more values) values {
	v = maps.Clone(v)
	maps.Copy(v, more)
	return v
}

// fill replaces each @name@ that has a value, and indents the value's further lines like the first.
// Unlike text/template it leaves a workflow's own {{ }} alone.
func (v values) fill(text string) string {
	placeholder := regexp.MustCompile(`@[a-z-]+@`)
	var out strings.Builder
	for line := range strings.Lines(text) {
		indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
		out.WriteString(placeholder.ReplaceAllStringFunc(line, func(name string) string {
			if value, known := v[strings.Trim(name, "@")]; known {
				return strings.ReplaceAll(value, "\n", "\n"+indent)
			}
			return name
		}))
	}
	return regexp.MustCompile(`(?m) +$`).ReplaceAllString(out.String(), "")
}

// seal heads a file with its digest, by which a later setup tells its own work from a person's.
func seal(content string) string {
	const head = "# Written by `git uap github setup` (%s), which leaves it alone once it is edited.\n"
	return fmt.Sprintf(head, forge.Digest(content)) + content
}

func untouched(content string) bool {
	_, rest, _ := strings.Cut(content, "\n")
	return content == seal(rest)
}
