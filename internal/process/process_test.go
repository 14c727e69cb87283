//go:build linux || darwin

package process

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"

	"git-uap/internal/testkit/expect"
)

func TestAChildAndItsChildAreSeen(t *testing.T) {
	cmd := exec.Command("sh", "-c", `sh -c 'echo $$; read line' "a) b"; :`)
	input, _ := cmd.StdinPipe()
	output, _ := cmd.StdoutPipe()
	expect.OK(t, cmd.Start())
	defer func() { _, _ = input.Close(), cmd.Wait() }()
	var inner int
	if _, err := fmt.Fscan(bufio.NewReader(output), &inner); err != nil {
		t.Fatal(err)
	}
	if got := Descendants(All(), os.Getpid()); !slices.Equal(got, []int{cmd.Process.Pid, inner}) {
		t.Errorf("below us are %v, want %d and %d", got, cmd.Process.Pid, inner)
	}
	parent, argv := ParentAndArguments(inner)
	if parent != cmd.Process.Pid || !slices.Equal(argv, []string{"sh", "-c", "echo $$; read line", "a) b"}) {
		t.Errorf("%d started %q", parent, argv)
	}
}
