package rule_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"git-uap/internal/testkit/expect"
	"git-uap/policies/guard/rule"
)

func read(entry string) (*rule.Program, error) {
	all, err := rule.ReadAll(fstest.MapFS{"own.yaml": {Data: []byte(entry)}})
	if err != nil {
		return nil, err
	}
	p := &all["own.yaml"][0]
	return p, p.Check(func(name rule.Name) bool { return name != "missing" })
}

func call(p *rule.Program, args string) rule.Call {
	return rule.Call{
		Args: p.Parse(strings.Fields(args)),
		Var:  func(name string) string { return "<" + name + ">" },
	}
}

// The entry is the one in the manual.
func TestTheFirstCaseThatMatchesWins(t *testing.T) {
	ship := expect.Must(read(`
program: ship
values: [-e|--env]
rules:
  - {verb: [status, logs], is: reads}
  - {flag: --dry-run, is: checks}
  - {flag: --env=prod*, is: production}
  - {verb: exec, runs: args}
default: deploy`))
	for args, want := range map[string]string{
		"logs --env prod":              "reads []",
		"-e prod status":               "reads []",
		"-e status up":                 "deploy []",
		"up status":                    "deploy []",
		"up --env=prod --dry-run":      "checks []",
		"up --env=prod --dry-run=none": "production []",
		"up -eproduction":              "production []",
		"up --env staging":             "deploy []",
		"up -- --dry-run":              "deploy []",
		"exec ls -l":                   " [ls -l]",
		"":                             "deploy []",
	} {
		match := ship.Match(call(ship, args))
		expect.Equal(t, args, fmt.Sprint(match.Rule, " ", match.Wrapped), want)
		expect.Equal(t, args+" is decided", match.Decided(), true)
	}
}

func TestEachConditionOfACase(t *testing.T) {
	for _, c := range []struct{ condition, holds, fails string }{
		{`verb: "db {drop,reset}"`, "db reset now", "db"},
		{`verb: "** delete"`, "a b delete", "a b deleted"},
		{`verb: push, arg: "refs/*"`, "push origin refs/heads/main", "push origin main"},
		{`verb: push, arg: push`, "push push", "push"},
		{`verb: tag, bare: true`, "tag -l", "tag v1"},
		{`flag: [-f, -x]`, "-ax", "--fx"},
		{`flag: --force`, "--force=yes", "--force=false"},
		{`flag: --wait=false`, "--wait=false", "--wait"},
		{`flag: --dry-run`, "--dry-run=none --dry-run=client", "--dry-run=client --dry-run=none"},
		{`flag: -r, with: -f`, "-rf", "-r"},
		{`without: [-n, keep]`, "all", "all -n"},
		{`without: [-n, keep]`, "all", "all keep"},
		{`remote: first`, "db.example.com", "localhost db.example.com"},
		{`verb: exec, flag: -n, runs: args`, "exec -n ls", "exec ls -n"},
	} {
		p := expect.Must(read(fmt.Sprintf("{program: p, rules: [{%s, is: deploy}]}", c.condition)))
		expect.Equal(t, c.condition+" on "+c.holds, p.Match(call(p, c.holds)).Rule, rule.Deploy)
		expect.Equal(t, c.condition+" on "+c.fails, p.Match(call(p, c.fails)).Decided(), false)
	}
}

func TestConditionsOnTheSurroundings(t *testing.T) {
	p := expect.Must(read(`
program: migrate-shop
rules:
  - {env: STAGE=prod*, is: deploy}
  - {verb: up, remote: database, is: database-change}
  - {verb: run, remote: daemon, is: other-host}`))
	for _, c := range []struct {
		env, args, address string
		want               rule.Name
	}{
		{"STAGE=production", "up", "", rule.Deploy},
		{"STAGE=test", "up", "", ""},
		{"", "up", "db.example.com", rule.DatabaseChange},
		{"", "run", "ssh://build.example.com", rule.OtherHost},
		{"", "run", "unix:///run/engine.sock", ""},
	} {
		given := call(p, c.args)
		given.Env = strings.Fields(c.env)
		given.Database = func() string { return c.address }
		given.Daemon = func() []string { return []string{c.address} }
		expect.Equal(t, fmt.Sprint(c), p.Match(given).Rule, c.want)
	}
}

func TestEachStyleTellsFlagsFromOperands(t *testing.T) {
	for _, c := range []struct {
		style rule.Style
		args  string
		want  string // whether it is forced, the output, and the operands
	}{
		{rule.GNU, "a -vfo out b", "true out [a b]"},
		{rule.GNU, "-of a", "false f [a]"},
		{rule.GNU, "--output=one -o two", "false two []"},
		{rule.GNU, "--for a", "true  [a]"},
		{rule.GNU, "--out a", "false  [a]"},
		{rule.GNU, "- -- -f", "false  [- -f]"},
		{rule.Go, "-force -output out a", "true out [a]"},
		{rule.Go, "-vf --for a", "false  [a]"},
		{rule.Greedy, "--region eu a", "false  [a]"},
		{rule.Greedy, "--region --force a", "true  [a]"},
		{rule.Greedy, "--no-wait a", "false  [a]"},
	} {
		syntax := rule.Syntax{Style: c.style, Values: rule.Words{"-o|--output"}, Switches: rule.Words{"-f|--force"}}
		args := syntax.Parse(strings.Fields(c.args))
		got := fmt.Sprintf("%v %s %v", args.Has("--force"), args.Value("--output"), args.Operands)
		expect.Equal(t, string(c.style)+" "+c.args, got, c.want)
	}
	leading := rule.Syntax{}.ParseLeading([]string{"-v", "ls", "-l"})
	expect.Equal(t, "after leading flags", fmt.Sprint(leading.Operands), "[ls -l]")
}

func TestAFlagWithAnotherUseAsksForNoHelp(t *testing.T) {
	syntax := rule.Syntax{Switches: rule.Words{"-v|--verbose"}}
	for args, want := range map[string]bool{"up --help": true, "up -h": true, "-V": true, "-h db up": false, "up -V": false, "-v": false, "-- --help": false} {
		expect.Equal(t, args, syntax.Parse(strings.Fields(args)).AsksForHelp(), want)
	}
}

func TestWhatEachSelectorPicks(t *testing.T) {
	p := expect.Must(read(`{program: p, values: -o, rules: [{verb: copy, is: edits}]}`))
	full, bare := p.Match(call(p, "copy a -o x b -o y -- c")).Call, p.Match(call(p, "copy")).Call
	full.Stdin = "text"
	for selector, want := range map[rule.Selector][2]string{
		"args": {"a b c"}, "first": {"a"}, "second": {"b"}, "last": {"c"}, "rest": {"b c"}, "leading": {"a b"},
		"dashes": {"c"}, "stdin": {"text"}, "-o": {"x y"}, "verb": {"copy", "copy"},
		"./out": {"./out", "./out"}, "~/.p": {"<HOME>/.p", "<HOME>/.p"}, "$OUT": {"<OUT>", "<OUT>"},
	} {
		pick := func(c rule.Call) string { return strings.Join(c.Select(rule.Selectors{selector}), " ") }
		expect.Equal(t, string(selector), [2]string{pick(full), pick(bare)}, want)
	}
}

func TestAProgramsRolesHoldInEveryCaseExceptRuns(t *testing.T) {
	p := expect.Must(read(`{program: p, reads: -i, runs: args, rules: [{verb: save, writes: last, reads: first}]}`))
	saved, other := p.Match(call(p, "save a")), p.Match(call(p, "-q ls -l"))
	expect.Equal(t, "a case", fmt.Sprint(saved.Roles.Reads, saved.Roles.Writes, saved.Wrapped), "[-i first] [last] []")
	expect.Equal(t, "no case", fmt.Sprint(other.Roles.Reads, other.Roles.Writes, other.Wrapped), "[-i] [] [ls -l]")
}

func TestWhereAWrappedCommandBegins(t *testing.T) {
	for runs, want := range map[string]string{"args": "a b -- c -l", "rest": "b -- c -l", "dashes": "c -l"} {
		p := expect.Must(read("{program: p, runs: " + runs + "}"))
		expect.Equal(t, runs, strings.Join(p.Match(call(p, "-q a b -- c -l")).Wrapped, " "), want)
	}
}

func TestWhichAddressesAreAnotherMachines(t *testing.T) {
	for address, want := range map[string]bool{
		"": false, "LOCALHOST:5432": false, "app.localhost": false, "127.0.0.2": false, "::1": false, "http://[::1]:80/": false,
		"0.0.0.0:80": false, "/run/db.sock": false, "sqlite:shop.db": false, "jdbc:postgresql://localhost/shop": false,
		"postgres://me@db.example.com@localhost/shop": false,
		"db": true, "192.0.2.1": true, "[2001:db8::1]:80": true, "me@db.example.com:22": true, "localhost.example.com": true,
		"https://localhost@example.com": true, "https://example.com/@localhost": true, "https://example.com#@localhost": true,
		"example.com/?next=http://localhost": true,
	} {
		expect.Equal(t, address, rule.IsRemote(address), want)
	}
}

func TestAMistakeInAnEntryIsNamed(t *testing.T) {
	for _, c := range []struct{ entry, wrong, right, reason string }{
		{`{program: %s}`, "[]", "p", "names no program"},
		{`{program: p, %s: reads}`, "otherwise", "default", "field otherwise not found"},
		{`{program: p, default: %s}`, "missing", "reads", `no rule named "missing"`},
		{`{program: p, style: %s}`, "posix", "go", `style "posix"`},
		{`{program: p, values: %s}`, "env", "--env", "does not begin with a dash"},
		{`{program: p, writes: %s}`, "third", "second", `"third" is not a flag`},
		{`{program: p, runs: %s}`, "last", "rest", `runs: "last"`},
		{`{program: p, prints: %s}`, "noise", "fetched", `prints: "noise"`},
		{`{program: p, rules: [{is: %s}]}`, "missing", "reads", `no rule named "missing"`},
		{`{program: p, rules: [{verb: up, %s: first}]}`, "chdir", "deletes", `needs "is"`},
		{`{program: p, rules: [{flag: %s, is: reads}]}`, "n", "-n", "does not begin with a dash"},
		{`{program: p, rules: [{arg: %q, is: reads}]}`, "{a,b", "{a,b}", "not a valid glob"},
		{`{program: p, rules: [{verb: %q, is: reads}]}`, "{db drop,up}", "db {drop,up}", "a space inside braces"},
	} {
		_, err := read(fmt.Sprintf(c.entry, c.wrong))
		expect.Contains(t, fmt.Sprint(err), c.reason)
		_, err = read(fmt.Sprintf(c.entry, c.right))
		expect.OK(t, err)
	}
}
