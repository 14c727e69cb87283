package main

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// approvalCommands are the script commands for an agent's calls, a team of two, and JSON lists.
var approvalCommands = map[string]func(*testscript.TestScript, bool, []string){
	"runs": scriptRuns, "stopped": scriptStopped, "team": scriptTeam, "fields": scriptFields,
}

func bashPayload(dir, command string) string {
	payload, _ := json.Marshal(map[string]any{
		"hook_event_name": "PreToolUse", "cwd": dir, "tool_name": "Bash", "tool_input": map[string]string{"command": command},
	})
	return string(payload)
}

// callHook takes a command as it stands, or in Go's double quotes.
func callHook(ts *testscript.TestScript, command string) (reply string) {
	if unquoted, err := strconv.Unquote(command); err == nil {
		command = unquoted
	}
	ts.Check(ts.Exec("sh", "-c", `printf %s "$0" | git-uap hook claude`, bashPayload(ts.MkAbs("."), command)))
	return ts.ReadFile("stdout")
}

// scriptRuns is `runs COMMAND`: the hook lets an agent's command through.
func scriptRuns(ts *testscript.TestScript, _ bool, args []string) {
	if reply := callHook(ts, args[0]); reply != "" {
		ts.Fatalf("the hook stopped the command")
	}
}

// scriptStopped is `stopped COMMAND`: the hook denies an agent's command. $ID is the request that it names.
func scriptStopped(ts *testscript.TestScript, _ bool, args []string) {
	reply := callHook(ts, args[0])
	if !strings.Contains(reply, `"permissionDecision":"deny"`) {
		ts.Fatalf("the hook did not stop the command")
	}
	if match := regexp.MustCompile(`(?i)request ([0-9a-f]{12})`).FindStringSubmatch(reply); match != nil {
		ts.Setenv("ID", match[1])
	} else {
		ts.Setenv("ID", "none")
	}
}

// scriptTeam is `team`: make origin.git, and the clones owner and member, with keys of those names.
// Requests are shared. It enters the owner's clone.
func scriptTeam(ts *testscript.TestScript, _ bool, _ []string) {
	run := func(line string) { ts.Check(ts.Exec("sh", "-ec", line)) }
	scriptRepo(ts, false, []string{"owner"})
	run(`git init -q --bare ../origin.git; git remote add origin ../origin.git
		for name in owner member; do ssh-keygen -q -t ed25519 -N '' -f ../$name.key; done
		git uap init --name owner --key ../owner.key
		git uap principal add member --role member --key ../member.key.pub`)
	policy := ts.MkAbs(".uap/policy.yaml")
	ts.Check(os.WriteFile(policy, fmt.Appendf(nil, "%s\napprovals:\n  share: true\n", ts.ReadFile(policy)), 0o644))
	run(`git add .uap; git commit -q --no-verify -m Policy; git push -q --no-verify origin main; git uap sync
		git clone -q ../origin.git ../member; cd ../member; git uap init --name member --key ../member.key`)
}

// scriptFields is `fields NAME...`: write those fields of each object in stdout's JSON array to the file "fields", a sorted line each.
func scriptFields(ts *testscript.TestScript, _ bool, names []string) {
	var objects []map[string]any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &objects))
	var lines []string
	for _, object := range objects {
		var values []string
		for _, name := range names {
			values = append(values, fmt.Sprint(object[name]))
		}
		lines = append(lines, strings.Join(values, ": ")+"\n")
	}
	slices.Sort(lines)
	ts.Check(os.WriteFile(ts.MkAbs("fields"), []byte(strings.Join(lines, "")), 0o644))
}
