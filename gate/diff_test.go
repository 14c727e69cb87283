package gate

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

func TestMain(m *testing.M) { scratch.Main(m) }

// token is in two parts so that this file holds no credential.
const token = "ghp_" + "q7LwZ2mXv9TbK4nRc8YhJ3sDf6GpA1eUo5Ni"

// repository adds to a scratch repository the ways of judging it.
type repository struct {
	scratch.Repo
	t testing.TB
}

func newRepository(t testing.TB) repository { return repository{scratch.New(t), t} }

// branch commits files, given as paths and contents, on a new branch called work.
func (r repository) branch(files ...string) {
	r.Git("switch", "--quiet", "--create", "work")
	r.commit(files...)
}

func (r repository) commit(files ...string) git.Hash {
	for pair := range slices.Chunk(files, 2) {
		r.Write(pair[0], pair[1])
	}
	return r.CommitAll("Work")
}

func (r repository) rev(name string) git.Hash { return git.Hash(r.Git("rev-parse", name)) }

func (r repository) judge(facts Facts) Report {
	r.t.Helper()
	change, err := Between(r.Repo.Repo, r.rev("main"), r.rev("HEAD"))
	return r.report(change, err, facts)
}

func (r repository) staged(amend bool) Report {
	r.t.Helper()
	change, err := Staged(r.Repo.Repo, amend)
	return r.report(change, err, Facts{})
}

func (r repository) report(change Diff, err error, facts Facts) Report {
	r.t.Helper()
	expect.OK(r.t, err)
	report, err := change.Judge(facts)
	expect.OK(r.t, err)
	return report
}

// expect wants exactly these findings, each as "severity check path:line".
func (r repository) expect(report Report, want ...string) {
	r.t.Helper()
	var got []string
	for _, f := range report.Findings {
		got = append(got, fmt.Sprintf("%s %s %s:%d", f.Severity, f.Check, f.Path, f.Line))
		if strings.Contains(f.Message+f.Excerpt, token[4:12]) {
			r.t.Errorf("the token shows in %+v", f)
		}
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("got %q, want %q", got, want)
	}
}

func (r repository) at(dir string) repository {
	repo, err := git.Open(dir)
	expect.OK(r.t, err)
	r.Repo.Repo = repo
	return r
}

func (r repository) clone(options ...string) repository {
	dir := r.t.TempDir()
	r.Git("config", "uploadpack.allowFilter", "true")
	r.Git(slices.Concat([]string{"clone", "--quiet", "--branch=main"}, options,
		[]string{"file://" + r.Dir(), dir})...)
	return r.at(dir)
}

func TestRepositoryShapes(t *testing.T) {
	origin := newRepository(t)
	origin.commit("far/away.txt", "x\n")
	origin.branch("café au lait/a b.txt", "one\r\n"+token+"\r\n", "image.png",
		"\x89PNG\x00\n<<<<<<< HEAD\n")
	gitIn := func(commands ...string) func(repository) repository {
		return func(r repository) repository {
			for _, command := range commands {
				r.Git(strings.Fields(command)...)
			}
			return r
		}
	}
	for name, shape := range map[string]struct {
		clone   []string
		prepare func(repository) repository
	}{
		"index v4 and split index": {nil, gitIn("update-index --index-version 4 --split-index")},
		"sparse index":             {nil, gitIn("sparse-checkout set --sparse-index near")},
		"many files, a multi-pack index and replace refs": {nil,
			gitIn("config feature.manyFiles true",
				"repack -q", "multi-pack-index write", "maintenance run --task=loose-objects",
				"replace origin/work main")},
		"alternates":              {[]string{"--reference", origin.Dir()}, gitIn()},
		"treeless clone":          {[]string{"--filter=tree:0"}, gitIn()},
		"shallow but deep enough": {[]string{"--depth=2", "--no-single-branch"}, gitIn()},
		"reftable":                {[]string{"--ref-format=reftable"}, gitIn()},
		"linked worktree": {nil, func(r repository) repository {
			dir := filepath.Join(r.t.TempDir(), "linked")
			r.Git("worktree", "add", "--quiet", "--detach", dir)
			return r.at(dir)
		}},
		"inside a submodule": {nil, func(r repository) repository {
			r.Git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", "--branch",
				"main", origin.Dir(), "inner")
			return r.at(filepath.Join(r.Dir(), "inner"))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			usage, _ := origin.Run("clone", "--git-completion-helper")
			if name == "reftable" && !strings.Contains(usage, "--ref-format") {
				t.Skip("this git has no reftable")
			}
			r := shape.prepare(repository{origin.Repo, t}.clone(shape.clone...))
			change, err := Between(r.Repo.Repo, r.rev("origin/main"), r.rev("origin/work"))
			r.expect(r.report(change, err, Facts{}), "block secrets café au lait/a b.txt:2")
			r.Write("near/new.txt", token)
			r.Git("add", "near")
			r.expect(r.staged(false), "block secrets near/new.txt:1")
		})
	}
}

func TestMissingHistoryIsAnError(t *testing.T) {
	origin := newRepository(t)
	origin.branch("a.txt", token)
	origin.commit("a.txt", "gone")
	origin.Git("switch", "--quiet", "main")
	origin.commit("b.txt", "b")
	judge := func(r repository, wantHint string) {
		t.Helper()
		change, err := Between(r.Repo.Repo, r.rev("origin/main"), r.rev("origin/work"))
		if err == nil {
			_, err = change.Judge(Facts{})
		}
		if problem.IsRefusal(err) || !strings.Contains(problem.HintOf(err), wantHint) {
			t.Fatalf("got %v, with the hint %q", err, problem.HintOf(err))
		}
	}
	judge(origin.clone("--depth=1", "--no-single-branch"), "git fetch --unshallow")

	partial := origin.clone("--filter=blob:none")
	partial.Git("remote", "set-url", "origin", filepath.Join(t.TempDir(), "gone"))
	judge(partial, "git fetch --refetch --no-filter")
	partial.Git("remote", "set-url", "origin", origin.Dir())
	partial.Git("fetch", "--quiet", "--refetch", "--no-filter")
	partial.Git("remote", "set-url", "origin", filepath.Join(t.TempDir(), "gone"))
	change, err := Between(partial.Repo.Repo, partial.rev("origin/main"),
		partial.rev("origin/work"))
	partial.expect(partial.report(change, err, Facts{}), "block secrets a.txt:1")
}

func TestAnUnreadableFolderIsAnError(t *testing.T) {
	r := newRepository(t)
	r.branch("z/a.txt", token)
	tree := string(r.rev("HEAD:z"))
	expect.OK(t, os.Remove(filepath.Join(r.CommonDir, "objects", tree[:2], tree[2:])))
	_, err := Between(r.Repo.Repo, r.rev("main"), r.rev("work"))
	if err == nil || !strings.Contains(err.Error(), tree) {
		t.Errorf("got %v, want the missing tree", err)
	}
}

func TestAPartialCloneFetchesInBulk(t *testing.T) {
	origin := newRepository(t)
	origin.branch("a.txt", "1", "b.txt", "2", "c.txt", token)
	origin.commit("a.txt", "4", "b.txt", "5", "c.txt", "6")
	r := origin.clone("--filter=blob:none")
	countPacks := func() int {
		packs, _ := filepath.Glob(filepath.Join(r.CommonDir, "objects/pack/*.pack"))
		return len(packs)
	}
	before := countPacks()
	change, err := Between(r.Repo.Repo, r.rev("origin/main"), r.rev("origin/work"))
	r.expect(r.report(change, err, Facts{}), "block secrets c.txt:1")
	if fetches := countPacks() - before; fetches != 2 {
		t.Errorf("%d fetches, want one for the net diff and one for the history", fetches)
	}
}

func TestAFileMayBecomeAFolder(t *testing.T) {
	r := newRepository(t)
	r.commit("a", "file\n", "a.txt", "x\n", "tab\there/b", "x\n")
	r.Git("rm", "--quiet", "a")
	r.branch("a/b.py", unfinished, "tab\there/b", token)
	r.expect(r.judge(Facts{}), "block stubs a/b.py:2", "block secrets tab\there/b:1")
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const test = "\uFEFFdef test_a():\n\tassert f(1) == 2\n"
	utf16 := "\xff\xfe" + strings.Join(strings.Split("first\r\n"+token, ""), "\x00") + "\x00"
	r := newRepository(t)
	r.commit("test_a.py", test+"\tassert f(7) == 8\n")
	r.branch("test_a.py", test, "kept.env", utf16, "passing.env", utf16+"X\x00")
	r.commit("passing.env", "")
	r.expect(r.judge(Facts{}), "block secrets kept.env:2", "block secrets passing.env:2",
		"block tests test_a.py:3")
}

func TestAPasswordInAnEnvFileNeedsNoForm(t *testing.T) {
	password := "DB_PASS=" + token[4:12] + "#1\n"
	r := newRepository(t)
	r.commit("old/.env", "APP_SECRET=Winter2031\n")
	r.branch(".env", "PORT=1\n"+password, "gone/.env", password, ".env.example", password,
		"tests/.env", password, "old/.env", "APP_SECRET=Winter2031\nSMTP_PASS=Summer2032\n")
	r.commit("gone/.env", "")
	r.expect(r.judge(Facts{}), "block secrets .env:2", "block secrets gone/.env:1",
		"block secrets old/.env:2", "warn secrets tests/.env:1")
}

func TestStagedIsWhatWouldBeCommitted(t *testing.T) {
	r := newRepository(t)
	r.Write("partly.txt", "clean\n")
	r.Git("add", "partly.txt")
	r.Write("partly.txt", token)
	r.Write("intended.txt", token)
	r.Git("add", "--intent-to-add", "intended.txt")
	r.expect(r.staged(false))

	other := r
	other.Repo.Repo = r.WithEnv("GIT_INDEX_FILE=" + filepath.Join(t.TempDir(), "index"))
	other.Git("read-tree", "HEAD")
	other.Git("add", "partly.txt")
	r.expect(other.staged(false), "block secrets partly.txt:1")

	r.CommitAll("Leak")
	r.expect(r.staged(false))
	r.expect(r.staged(true), "block secrets intended.txt:1", "block secrets partly.txt:1")

	r.Git("checkout", "--quiet", "--orphan", "first")
	r.expect(r.staged(false), "block secrets intended.txt:1", "block secrets partly.txt:1")
}

func TestTheWorktreeNeverStandsInForWhatIsStaged(t *testing.T) {
	r := newRepository(t)
	for _, name := range []string{"folder", "gone", "same", "wiped"} {
		r.Write(name, token)
	}
	r.Git("add", "--all")
	r.Write("wiped", strings.Repeat("x", len(token)))
	expect.OK(t, os.Remove(filepath.Join(r.Dir(), "gone")))
	expect.OK(t, os.Remove(filepath.Join(r.Dir(), "folder")))
	r.Write("folder/file", "")
	r.expect(r.staged(false), "block secrets folder:1", "block secrets gone:1", "block secrets same:1", "block secrets wiped:1")
}

func TestAMergeAnswersOnlyForItself(t *testing.T) {
	r := newRepository(t)
	r.branch("work.txt", "work\n")
	r.Git("switch", "--quiet", "main")
	r.commit("theirs.txt", token)
	r.Git("switch", "--quiet", "work")
	r.Git("merge", "--quiet", "--no-commit", "main")
	r.expect(r.staged(false))

	r.Write("slipped.txt", token+"X")
	r.Git("add", "--all")
	r.expect(r.staged(false), "block secrets slipped.txt:1")

	merge := r.CommitAll("Merge")
	r.commit("slipped.txt", "clean\n")
	report := r.judge(Facts{})
	r.expect(report, "block secrets slipped.txt:1")
	if report.Findings[0].Commit != merge {
		t.Errorf("blamed %s, want the merge", report.Findings[0].Commit)
	}
}

func TestPushedIsWhatTheRemoteLacks(t *testing.T) {
	origin := newRepository(t)
	old := origin.commit("public.txt", token)
	r := origin.clone()
	pushed := func(from, to git.Hash) Report {
		change, err := Pushed(r.Repo.Repo, "origin", from, to)
		return r.report(change, err, Facts{})
	}
	r.branch("new.txt", token+"X")
	r.Git("tag", "--annotate", "--message=Release", "v1")
	r.expect(pushed("", r.rev("work")), "block secrets new.txt:1")
	r.expect(pushed(old, r.rev("work")), "block secrets new.txt:1")
	r.expect(pushed("", r.rev("v1")), "block secrets new.txt:1")
	r.expect(pushed("", old))
	r.expect(pushed(old, ""))
	r.expect(pushed("", r.rev("HEAD:README.md")))
}

func TestTheProjectIsAllPlainFilesAfterTheChange(t *testing.T) {
	r := newRepository(t)
	expect.OK(t, os.Symlink("top", filepath.Join(r.Dir(), "link")))
	r.commit("top", "1", "a/same/x", "2", "b/same/x", "2", "b/deep/er/y", "3", "gone", "4")
	r.Git("rm", "--quiet", "gone")
	r.branch("new", "5")
	change, err := Between(r.Repo.Repo, r.rev("main"), r.rev("HEAD"))
	expect.OK(t, err)
	files, err := change.awaitContent()
	expect.OK(t, err)
	_, err = change.awaitAttributes() // after which the reader must start again
	expect.OK(t, err)
	project, got := change.project(files), ""
	for _, d := range project.Read(project.Paths()) {
		if d.Path != "README.md" {
			got += d.Path + "=" + d.After + " "
		}
	}
	expect.OK(t, project.failure())
	expect.Equal(t, "the project", got, "a/same/x=2 b/deep/er/y=3 b/same/x=2 new=5 top=1 ")
}

func TestLinksAndSubmodulesAreNotRead(t *testing.T) {
	r := newRepository(t)
	r.Git("switch", "--quiet", "--create", "work")
	if err := os.Symlink("elsewhere", filepath.Join(r.Dir(), ".claude")); err != nil {
		t.Skip("no symbolic links here: ", err)
	}
	r.Git("add", "--all")
	r.Git("update-index", "--add", "--cacheinfo",
		"160000,"+strings.Repeat("1", 40)+",.github/actions/shared")
	want := []string{"block protected .claude:0", "block protected .github/actions/shared:0"}
	r.expect(r.staged(false), want...)
	r.Git("commit", "--quiet", "--message=Link")
	r.expect(r.judge(Facts{}), want...)
}

func TestEveryReaderOfALargeChangeIsHeard(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	r := newRepository(t)
	r.Git("switch", "--quiet", "--create", "work")
	for round, leaky := range [][]int{{100, 101}, {0, 199}} {
		for i := range 200 {
			text := fmt.Sprintln(round, i)
			if slices.Contains(leaky, i) {
				text += token
			}
			r.Write(fmt.Sprintf("%03d.txt", i), text)
		}
		r.commit()
	}
	r.expect(r.judge(Facts{}), "block secrets 000.txt:2", "block secrets 100.txt:2",
		"block secrets 101.txt:2", "block secrets 199.txt:2")
}
