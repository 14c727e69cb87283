package runner

import (
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"git-uap/gate/proof/tally"
	"git-uap/internal/confine"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

// Counting says how much a job learns of the tests that its checks run.
type Counting string

const (
	// CountTests reads what the test runners print by themselves.
	CountTests Counting = "count"
	// NameTests also asks those that can be asked to name each test. That changes their output,
	// which a check may parse and a person must read, so a failure is tried again without it.
	NameTests Counting = "name"
)

// namingScript comes before the steps. Only `go test` knows -test.v, so `go build` passes over it.
const namingScript = `export PYTEST_ADDOPTS=-rfEpxX
if command -v go >/dev/null && [ -n "$(git ls-files --recurse-submodules '*.go')" ]; then
	GOFLAGS="$(cd / && go env GOFLAGS) -test.v" && export GOFLAGS
fi
`

// counter tallies a job's tests. It is nil for a job that does not count them.
type counter struct {
	tally.Reader
	clone       string
	mayBeCanary bool
	// checkedOut holds the XML files that were there before the run, and so are not its reports.
	checkedOut map[string]time.Time
}

func (j *run) startCounting(script *confine.Script) *counter {
	if j.job.Count == "" {
		return nil
	}
	if j.job.Count == NameTests {
		script.Text = namingScript + script.Text
	}
	c := &counter{clone: j.space.clone(), checkedOut: xmlFiles(os.DirFS(j.space.clone()))}
	c.mayBeCanary = j.job.Mixture
	script.Stdout = io.MultiWriter(script.Stdout, &c.Reader)
	script.Stderr = script.Stdout
	return c
}

func (c *counter) end() *tally.Tally {
	if c == nil {
		return nil
	}
	ran := c.withReports()
	if c.mayBeCanary {
		for name := range xmlFiles(os.DirFS(c.clone)) {
			ran.CanaryLoaded = ran.CanaryLoaded || path.Base(name) == tally.CanaryMark
		}
	}
	return &ran
}

// withReports looks for them in the clone if no runner that it knows has spoken.
func (c *counter) withReports() tally.Tally {
	if spoken := c.Tally(); spoken.Ran() > 0 || spoken.Unreadable != "" {
		return spoken
	}
	if root, err := os.OpenRoot(c.clone); err == nil { // a clone that is gone holds no report
		defer root.Close()
		files := xmlFiles(root.FS())
		for _, name := range list.Keys(files) {
			if !files[name].Equal(c.checkedOut[name]) {
				c.ReadJUnit(root.FS(), name)
			}
		}
	}
	return c.Tally()
}

// nameFailures ends the tail with the tests that failed, unless its last lines have them. Some
// runners print a failure where it happens, and hundreds of passes after it.
func (j *run) nameFailures() {
	const lastLines = 600 // bytes, which is the least that anyone is shown
	tail, counted := j.result.Tail, j.result.Tally
	if j.result.Outcome != Failed || counted == nil || len(counted.Failures) == 0 {
		return
	}
	if !strings.Contains(tail[max(0, len(tail)-lastLines):], counted.Failures[0]) {
		names := text.Clip(j.redact(text.Some(counted.Failures)), lastLines/2)
		j.result.Tail = strings.TrimRight(tail, "\n") + "\nThe tests that failed: " + names + "\n"
	}
}

// othersFolders hold nothing that the project's own tests write.
var othersFolders = []string{".git", "node_modules", "site-packages"}

// xmlFiles returns when each was written. It passes over the folders that it cannot list.
func xmlFiles(clone fs.FS) map[string]time.Time {
	files := map[string]time.Time{}
	_ = fs.WalkDir(clone, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil, entry.IsDir() && slices.Contains(othersFolders, entry.Name()):
			return fs.SkipDir
		case entry.Type().IsRegular() && path.Ext(name) == ".xml":
			if info, err := entry.Info(); err == nil {
				files[name] = info.ModTime()
			}
		}
		return nil
	})
	return files
}
