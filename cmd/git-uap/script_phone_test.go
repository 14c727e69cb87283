package main

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// phoneCommands run the real ntfy server on loopback, and do what its app would.
var phoneCommands = map[string]func(*testscript.TestScript, bool, []string){
	"ntfy": scriptNtfy, "heard": scriptHeard, "tap": scriptTap, "post": scriptPost,
}

// A script skips without ntfy, unless .ci/run has installed it.
func phoneCondition(name string) (bool, error) {
	if name != "ntfy" {
		return false, fmt.Errorf("there is no condition %q", name)
	}
	_, err := exec.LookPath("ntfy")
	return err == nil || os.Getenv("UAP_NEED_NTFY") != "", nil
}

func eventually(ts *testscript.TestScript, what string, done func() bool) {
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatalf("%s did not come", what)
		}
	}
}

// scriptNtfy is `ntfy start` or `ntfy stop`. $SERVER keeps its address and its messages throughout.
func scriptNtfy(ts *testscript.TestScript, _ bool, args []string) {
	address := strings.TrimPrefix(ts.Getenv("SERVER"), "http://")
	isUp := func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	}
	if args[0] == "stop" {
		ts.Check(ts.Exec("sh", "-c", "kill $NTFY_PID"))
		eventually(ts, "the server's end", func() bool { return !isUp() })
		return
	}
	if address == "" {
		free, err := net.Listen("tcp", "127.0.0.1:0")
		ts.Check(err)
		address = free.Addr().String()
		ts.Check(free.Close())
		ts.Setenv("SERVER", "http://"+address)
	}
	config := ts.Getenv("WORK") + "/ntfy.yml"
	const settings = "listen-http: %q\ncache-file: %q\nvisitor-request-limit-burst: 100000\n"
	ts.Check(os.WriteFile(config, fmt.Appendf(nil, settings, address, config+".db"), 0o600))
	server := exec.Command("ntfy", "serve", "--config", config)
	server.Env = []string{"HOME=" + ts.Getenv("HOME")}
	ts.Check(server.Start())
	ts.Defer(func() { _, _ = server.Process.Kill(), server.Wait() })
	ts.Setenv("NTFY_PID", strconv.Itoa(server.Process.Pid))
	eventually(ts, "the server", isUp)
}

type phoneMessage struct {
	Title, Message string
	Actions        []struct{ Label, URL, Body string }
}

func phoneMessages(ts *testscript.TestScript) (all []phoneMessage) {
	response, err := http.Get(ts.Getenv("SERVER") + "/" + ts.Getenv("TOPIC") + "/json?poll=1")
	ts.Check(err)
	defer response.Body.Close()
	for lines := json.NewDecoder(response.Body); lines.More(); {
		var m phoneMessage
		ts.Check(lines.Decode(&m))
		all = append(all, m)
	}
	return all
}

// scriptHeard is `heard N`: $TOPIC gets its Nth message and has no more. It prints that one,
// or with `heard N M` the Mth.
func scriptHeard(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	eventually(ts, "message "+args[0], func() bool { return len(phoneMessages(ts)) >= want })
	all := phoneMessages(ts)
	if len(all) > want {
		ts.Fatalf("the phone has %d messages: %+v", len(all), all)
	}
	shown, err := strconv.Atoi(args[len(args)-1])
	ts.Check(err)
	last := all[shown-1]
	fmt.Fprintf(ts.Stdout(), "%s\n%s\n", last.Title, last.Message)
	for _, button := range last.Actions {
		fmt.Fprintf(ts.Stdout(), "[%s]", button.Label)
	}
}

// scriptTap is `tap N LABEL`: press a button of the Nth message.
func scriptTap(ts *testscript.TestScript, _ bool, args []string) {
	n, err := strconv.Atoi(args[0])
	ts.Check(err)
	buttons := phoneMessages(ts)[n-1].Actions
	i := slices.IndexFunc(buttons, func(b struct{ Label, URL, Body string }) bool { return b.Label == args[1] })
	if i < 0 {
		ts.Fatalf("message %d has no button %s", n, args[1])
	}
	ts.Setenv("ANSWERS", buttons[i].URL)
	scriptPost(ts, false, []string{buttons[i].URL, buttons[i].Body})
}

// scriptPost is `post URL BODY`.
func scriptPost(ts *testscript.TestScript, _ bool, args []string) {
	response, err := http.Post(args[0], "text/plain", strings.NewReader(args[1]))
	ts.Check(err)
	if ts.Check(response.Body.Close()); response.StatusCode != http.StatusOK {
		ts.Fatalf("the server said %s", response.Status)
	}
}
