package undo

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"git-uap/internal/fspath"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
	"git-uap/policies"
	"git-uap/policies/guard"
)

func TestMain(m *testing.M) { scratch.Main(m) }

// world is a repository and an empty store. The commands in these tests are judged, and never run.
type world struct {
	scratch.Repo
	t     *testing.T
	store Store
	ahead time.Duration
}

func newWorld(t *testing.T) *world {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	w := &world{Repo: scratch.New(t), t: t}
	w.store = expect.Must(Open(func() time.Time { return time.Now().Add(w.ahead) }))
	w.Write(".gitignore", ".env\n*.db*\n*.bin\ndata/\ndist/\nout/\nnode_modules/\n.worktrees/\n")
	w.Write("src/clean.js", "committed")
	w.Write("src/cart.js", "committed")
	w.CommitAll("Add the shop")
	w.Write("src/cart.js", "a day of work")
	return w
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func (w *world) path(name string) string { return filepath.Join(w.Worktree, name) }
func (w *world) read(name string) string { return string(expect.Must(os.ReadFile(w.path(name)))) }
func (w *world) here() Workspace         { return Workspace{w.Worktree, w.CommonDir} }

func (w *world) grow(name string, size int64) {
	w.Write(name, "")
	check(os.Truncate(w.path(name), size))
}

func (w *world) before(action guard.Action) *Gap {
	judge := guard.Guard{Policy: policies.Default(), Workspace: guard.LocalWorkspace(w.Worktree, w.CommonDir)}
	call := Call{w.here(), action.Tool + action.Command, judge.Judge(action).Footprint}
	return Save(w.t.Context(), w.store.Now, call)
}

func shell(line string) guard.Action { return guard.Action{Command: line} }
func write(name string) guard.Action { return guard.Action{Tool: "Write", Writes: []string{name}} }

func (w *world) newestFiles() (names []string) {
	points := expect.Must(w.store.Points())
	if len(points) == 0 {
		return nil
	}
	for _, v := range expect.Must(points[0].versions()) {
		names = append(names, expect.Must(filepath.Rel(w.Worktree, v.path)))
	}
	return names
}

func (w *world) undo(names ...string) error {
	wish := Wish{Workspace: w.here()}
	for _, name := range names {
		wish.Paths = append(wish.Paths, w.path(name))
	}
	steps, err := w.store.Choose(wish)
	if err == nil {
		_, err = w.store.Restore(w.here(), steps)
	}
	return err
}

// stamps says when each file and folder below dir last changed.
func stamps(dir string) map[string]int64 {
	found := map[string]int64{}
	check(filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		found[path] = changeTime(info)
		return err
	}))
	return found
}

func TestWhatIsSaved(t *testing.T) {
	const always = ".env notes.md src/cart.js"
	w := newWorld(t)
	for _, name := range []string{
		".env", "notes.md", "model.bin", "data/shop.db", "data/shop.db-wal", "data/deep/a.csv",
		"data/.env.test",
		"dist/a.js", "dist/node_modules/i.js", "web/dist/b.js", "node_modules/a/i.js", "out/result.csv",
	} {
		w.Write(name, name)
	}
	const data = "data/.env.test data/deep/a.csv data/shop.db data/shop.db-wal"
	for _, c := range []struct {
		action guard.Action
		want   string
	}{
		{shell("cat .gitignore | wc -l"), ""},
		{write("new.js"), ""},
		{write("node_modules/a/i.js"), ""},
		{write("src/clean.js"), "src/clean.js"},
		{write("model.bin"), "model.bin"},
		{shell("acme"), always},
		{shell("rm -rf node_modules"), always},
		{shell("acme --out dist"), always},
		{shell("rm -rf dist node_modules"), always + " dist/a.js"},
		{shell("rm -rf dist/*"), always + " dist/a.js"},
		{shell("echo b > dist/a.js"), always + " dist/a.js"},
		{shell("find dist -type f -delete"), always + " dist/a.js"},
		{shell("git clean -fd dist"), always},
		{shell("git clean -fdX dist data node_modules"), always + " dist/a.js " + data},
		{shell("rm -rf web"), always + " web/dist/b.js"},
		{shell("rm -rf data"), always + " " + data},
		{shell("rm -rf out"), always + " out/result.csv"},
		{shell("rm -rf src"), always + " src/clean.js"},
		{shell("rm data/*/*.csv"), always + " data/deep/a.csv"},
		{shell("find out data/deep -name '*.csv' -delete"), always + " data/deep/a.csv out/result.csv"},
		{shell("acme --db=data/shop.db"), always + " data/shop.db data/shop.db-wal"},
		{shell("tar -xf backup.tar"), always + " model.bin out/result.csv " + data},
	} {
		check(os.RemoveAll(w.store.Dir))
		repository := stamps(w.GitDir)
		if gap := w.before(c.action); gap != nil {
			t.Errorf("%+v: %+v", c.action, gap)
		}
		want := slices.Sorted(strings.FieldsSeq(c.want))
		if got := w.newestFiles(); !slices.Equal(got, want) {
			t.Errorf("%+v saves %v, want %v", c.action, got, want)
		}
		if !maps.Equal(repository, stamps(w.GitDir)) {
			t.Errorf("%+v: saving wrote to the repository", c.action)
		}
	}
}

func TestAHandwrittenFileComesBackFromALargeBuild(t *testing.T) {
	w := newWorld(t)
	for i := range 2 * maxOutputEntries {
		w.Write(fmt.Sprint("dist/assets/", i), "built")
	}
	for _, name := range []string{"dist/a.js", "dist/b.js", "dist/c.js"} {
		w.grow(name, maxOutputBytes/2-1)
	}
	w.Write("dist/notes.md", "by hand")
	if gap := w.before(shell("rm -rf dist")); gap != nil {
		t.Errorf("the gap is %+v", gap)
	}
	if saved := w.newestFiles(); len(saved) > maxOutputEntries || slices.Contains(saved, "dist/c.js") && slices.Contains(saved, "dist/a.js") {
		t.Errorf("%d files are saved, or too many bytes", len(saved))
	}
	check(os.RemoveAll(w.path("dist")))
	if check(w.undo("dist/notes.md")); w.read("dist/notes.md") != "by hand" {
		t.Errorf("undo brought back %q", w.read("dist/notes.md"))
	}
}

func TestWhatCannotBeSavedIsAGap(t *testing.T) {
	w := newWorld(t)
	for _, name := range []string{"data/huge.csv", "dist/huge.js", "video.mov", "server.log"} {
		w.grow(name, 1<<30)
	}
	for _, name := range []string{"pushed", "dirty", "ahead"} {
		w.Git("clone", "--quiet", ".", "libs/"+name)
	}
	w.Write("libs/dirty/idea.txt", "mine")
	w.Git("-C", "libs/ahead", "commit", "--quiet", "--allow-empty", "--message", "Mine")
	w.Git("worktree", "add", "--quiet", ".worktrees/clean")
	w.Git("worktree", "add", "--quiet", ".worktrees/busy")
	w.Write(".worktrees/busy/src/cart.js", "mine")
	for line, want := range map[string]string{
		"rm -rf data":                  "larger than 256 MiB",
		"echo > video.mov":             "larger than 256 MiB",
		"find . -name '*.csv' -delete": "larger than 256 MiB",
		"rm -rf libs/dirty":            "uncommitted work",
		"rm -rf libs/ahead":            "commits that no remote has",
		"rm -rf libs/ahead/.git":       "commits that no remote has",
		"rm -rf libs":                  "commits that no remote has",
		"rm -rf .worktrees":            "uncommitted work",

		"acme video.mov": "", "npm test": "", "rm -rf dist server.log": "",
		"rm -rf libs/pushed": "", "rm -rf .worktrees/clean": "", "rm libs/dirty/idea.txt": "",
	} {
		switch gap := w.before(shell(line)); {
		case gap == nil && want == "":
		case gap == nil || want == "" || !strings.Contains(gap.Why, want):
			t.Errorf("%s: the gap is %+v, want %q", line, gap, want)
		}
	}
}

func TestAFailedSaveStopsOnlyWhatDestroysWork(t *testing.T) {
	w := newWorld(t)
	check(os.WriteFile(filepath.Dir(w.store.Dir), nil, 0o600))
	if gap := w.before(shell("rm src/cart.js")); gap == nil || !strings.Contains(gap.Why, "saving failed") {
		t.Errorf("the gap is %+v", gap)
	}
	for _, action := range []guard.Action{shell("acme"), shell("rm src/clean.js"), write("src/cart.js")} {
		if gap := w.before(action); gap != nil {
			t.Errorf("%+v: %+v", action, gap)
		}
	}
}

func TestNothingIsWrittenWhenNothingChanged(t *testing.T) {
	w := newWorld(t)
	for _, action := range []guard.Action{shell("acme"), write("src/cart.js")} {
		w.before(action)
		store := stamps(w.store.Dir)
		if w.before(action); !maps.Equal(store, stamps(w.store.Dir)) {
			t.Errorf("%+v wrote to the store a second time", action)
		}
	}
}

func TestAChangeThatKeepsSizeAndTimeIsSaved(t *testing.T) {
	w := newWorld(t)
	w.ahead = time.Minute
	w.before(shell("acme"))
	was := expect.Must(os.Stat(w.path("src/cart.js"))).ModTime()
	time.Sleep(20 * time.Millisecond) // a tick of the file system's clock
	w.Write("src/cart.js", "a day of rest")
	check(os.Chtimes(w.path("src/cart.js"), was, was))
	w.before(shell("acme"))
	w.Write("src/cart.js", "gone")
	if check(w.undo()); w.read("src/cart.js") != "a day of rest" {
		t.Errorf("undo brought back %q", w.read("src/cart.js"))
	}
}

func TestFilesComeBackAsTheyWere(t *testing.T) {
	w := newWorld(t)
	const odd = "photos/a \n\"b\" \u00e9.sh"
	w.Write(odd, "\x00\r\n")
	check(os.Chmod(w.path(odd), 0o700))
	check(os.Symlink("../nowhere", w.path("photos/link")))
	w.before(shell("rm -rf photos"))
	check(os.RemoveAll(w.path("photos")))
	w.before(shell("acme")) // a newer point, which does not differ
	check(w.undo())
	if mode := expect.Must(os.Stat(w.path(odd))).Mode(); w.read(odd) != "\x00\r\n" || mode != 0o700 {
		t.Errorf("the file came back as %q, %s", w.read(odd), mode)
	}
	if target := expect.Must(os.Readlink(w.path("photos/link"))); target != "../nowhere" {
		t.Errorf("the link leads to %s", target)
	}
	if check(w.undo()); fspath.Exists(w.path(odd)) {
		t.Error("a second undo did not take the first back")
	}
}

func TestADatabaseComesBackWithoutALaterLog(t *testing.T) {
	w := newWorld(t)
	w.Write("shop.db", "orders")
	w.before(shell("acme shop.db"))
	w.Write("shop.db", "")
	w.Write("shop.db-wal", "drop the orders")
	if check(w.undo("shop.db")); w.read("shop.db") != "orders" || fspath.Exists(w.path("shop.db-wal")) {
		t.Errorf("the database holds %q, or still has its log", w.read("shop.db"))
	}
	if check(w.undo("shop.db")); w.read("shop.db-wal") != "drop the orders" {
		t.Error("the log did not come back with the later database")
	}
}

func TestARestoreThatCannotBeWholeChangesNothing(t *testing.T) {
	for want, spoil := range map[string]func(*world){
		"is no longer a file":        func(w *world) { w.Write("z/notes.md/inner", "") },
		"is now a file or a symlink": func(w *world) { check(os.Symlink(t.TempDir(), w.path("z"))) },
		"is damaged": func(w *world) {
			object := expect.Must(w.store.volumes())[0].object(digestOf([]byte("notes")))
			check(os.WriteFile(object, []byte("nodes"), 0o600))
		},
	} {
		w := newWorld(t)
		w.Write("z/notes.md", "notes")
		w.before(shell("acme"))
		w.Write("src/cart.js", "later")
		check(os.RemoveAll(w.path("z")))
		spoil(w)
		if err := w.undo(); err == nil || !strings.Contains(err.Error(), want) || w.read("src/cart.js") != "later" {
			t.Errorf("got %v and %q, want %q and no change", err, w.read("src/cart.js"), want)
		}
	}
}

func TestABareUndoStopsIfGitCannotListCommits(t *testing.T) {
	w := newWorld(t)
	w.before(shell("acme"))
	w.Write("src/cart.js", "later")
	w.Git("config", "log.date", "nonsense")
	err := w.undo()
	if err == nil || !strings.Contains(err.Error(), "unknown date format") || w.read("src/cart.js") != "later" {
		t.Errorf("got %v and %q, want git's words and no change", err, w.read("src/cart.js"))
	}
	w.Git("config", "--unset", "log.date")
	w.Git("checkout", "--quiet", "--orphan", "no-commits")
	if check(w.undo()); w.read("src/cart.js") != "a day of work" {
		t.Errorf("before the first commit, undo brought back %q", w.read("src/cart.js"))
	}
}

func TestRacingSavesLoseNoPoint(t *testing.T) {
	const racers = 16
	w := newWorld(t)
	done := make(chan *Gap)
	for i := range racers {
		w.Write(fmt.Sprint(i), "the same")
		go func() { done <- w.before(guard.Action{Deletes: []string{fmt.Sprint(i)}}) }()
	}
	for range racers {
		if gap := <-done; gap != nil {
			t.Error(gap)
		}
	}
	if points := expect.Must(w.store.Points()); len(points) != racers {
		t.Errorf("there are %d points", len(points))
	}
}

func TestPruning(t *testing.T) {
	w := newWorld(t)
	w.grow("model.bin", 2*largeObject)
	w.before(shell("rm model.bin"))
	check(os.Remove(w.path("model.bin")))
	w.ahead = 2 * volumeSpan
	w.Write("src/cart.js", "the next day")
	w.before(shell("acme"))

	check(w.store.prune(largeObject))
	steps := expect.Must(w.store.Choose(Wish{Workspace: w.here()}))
	if len(steps) != 2 || !steps[0].Pruned || steps[1].Pruned {
		t.Errorf("only the large file should have gone: %+v", steps)
	}
	if check(w.store.prune(0)); len(expect.Must(w.store.Points())) != 1 {
		t.Error("only the open volume should be left")
	}
	w.ahead += Life
	w.before(write("src/clean.js"))
	if points := expect.Must(w.store.Points()); len(points) != 1 || points[0].Before != "Write" {
		t.Errorf("a new volume should have pruned the expired one: %+v", points)
	}
}

func FuzzParseList(f *testing.F) {
	f.Add(string(encodeList([]version{{"/a b", 0o644, 1, 2, digestOf(nil)}, {path: "/absent"}})))
	f.Fuzz(func(t *testing.T, list string) {
		versions, err := parseList(list)
		if again, _ := parseList(string(encodeList(versions))); err == nil && !slices.Equal(again, versions) {
			t.Errorf("%+v came back as %+v", versions, again)
		}
	})
}
