package proof

import (
	"maps"
	"path"
	"slices"
	"strings"

	"git-uap/gate"
	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/gate/proof/tally"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

// A check fails if any of its own commands does, but a recipe or a script that it calls keeps the
// shell's rules, and may lose the tests' status in more ways than reading it could find.

// Canary is a tree with the changed files made to fail as they are loaded. Checks that load them
// and pass all the same cannot fail. The zero Canary is never needed.
type Canary struct {
	Mixture
	Head git.Hash `json:"head"`
	// Muffled says that results which show may not be all of them.
	Muffled bool `json:"muffled,omitempty"`
	// Displaces is the tree whose run it takes, if there is no room for another.
	Displaces git.Hash `json:"displaces,omitempty"`
}

// IsNeeded reports whether the runs so far leave it unknown that the checks can fail.
func (c Canary) IsNeeded(runs Runs) bool {
	showsFailure := func(r Run) bool { return r.failedATest() || r.Tally.Failed > 0 }
	resultsShow := runs[c.Head].Tally.Ran() > 0 && !c.Muffled
	return c.Tree != "" && !resultsShow &&
		!slices.ContainsFunc(slices.Collect(maps.Values(runs)), showsFailure)
}

// Canary returns what to run after the mixtures, if it is needed then.
func (c *Case) Canary() Canary { return c.canary }

// maxVictims is how many files a canary breaks.
const maxVictims = 20

// A trap is well-formed, so that a build or a linter before the tests does not fail in their place.
// It leaves a mark before it fails, which tells a lost status from code that no test loads.
const (
	mark   = `"` + tally.CanaryMark + `"`
	goTrap = "\n\nimport \"os\"\n\nfunc init() {\n\t_ = os.WriteFile(" + mark + ", nil, 0o600)\n" +
		"\tpanic(\"canary\")\n}\n"
	jsTrap = "\n(typeof require === \"function\" ? require : process.getBuiltinModule)(\"fs\")" +
		".writeFileSync(" + mark + ", \"\");\nthrow new Error(\"canary\");\n"
)

var traps = map[string]string{
	".go":  goTrap,
	".py":  "\n\nopen(" + mark + ", \"w\").close()\nraise RuntimeError(\"canary\")\n",
	".rb":  "\nFile.write(" + mark + ", \"\")\nraise \"canary\"\n",
	".php": "\ntouch(" + mark + ");\nthrow new \\Exception(\"canary\");\n",
	".js":  jsTrap, ".mjs": jsTrap, ".cjs": jsTrap, ".jsx": jsTrap,
	".ts": jsTrap, ".mts": jsTrap, ".cts": jsTrap, ".tsx": jsTrap,
}

// These languages run nothing as a file is loaded, so theirs is a fault of syntax, which leaves no
// mark. Their runners build every file.
var (
	builtWhole = []string{".rs", ".java", ".kt", ".cs", ".swift"}
	buildsAll  = text.Pattern(`^(?:cargo|mvnw?|gradlew?|dotnet|swift) (?:\S+ )*(?:test|nextest)\b`)
	goPackage  = text.Pattern(`(?m)^package \w+`)
)

const faultOfSyntax = "\n) canary\n"

func isBuiltWhole(file string) bool { return slices.Contains(builtWhole, path.Ext(file)) }

// chooseVictims takes the changed code, or else the changed tests, or else any tests. It takes them
// from the base where it can, since a file that is broken already would never reach its trap.
func (c *Case) chooseVictims(parts []gate.Part, before, now *trail) (Mixture, []string) {
	var code, tests, anyTests []string
	for _, p := range parts {
		if p.Side != gate.TestSide {
			code = append(code, p.Path)
		} else if source.IsTest(p.Path) {
			tests = append(tests, p.Path)
		}
	}
	if c.changesCode {
		anyTests = list.Filter(list.Keys(now.files), source.IsTest)
	}
	breakable := func(files []string, in *trail) []string {
		return list.First(list.Filter(files, func(file string) bool {
			hasTrap := traps[path.Ext(file)] != "" || c.callsBuilder && isBuiltWhole(file)
			return in.files[file] && hasTrap && !source.IsFixture(file) && !source.IsVendored(file)
		}), maxVictims)
	}
	for _, files := range [][]string{code, tests, anyTests} {
		// The base cannot speak for a recipe that has changed.
		if victims := breakable(files, before); len(victims) > 0 && len(c.judges) == 0 {
			return c.base, victims
		}
		if victims := breakable(files, now); len(victims) > 0 {
			return c.head, victims
		}
	}
	return Mixture{}, nil
}

// writeCanary writes none for checks whose own text is all that they run.
func (c *Case) writeCanary(parts []gate.Part, before, now *trail) error {
	if !c.mayLoseStatus {
		return nil
	}
	var from Mixture
	from, c.victims = c.chooseVictims(parts, before, now)
	if len(c.victims) == 0 {
		return nil
	}
	listed, err := c.repo.Run(slices.Concat([]string{
		"--literal-pathspecs", "ls-tree", "-z", "--full-tree", string(from.Tree), "--",
	}, c.victims)...)
	if err != nil {
		return err
	}
	var entries strings.Builder
	for line := range strings.SplitSeq(listed, "\x00") {
		mode, _, _ := strings.Cut(line, " ")
		_, file, _ := strings.Cut(line, "\t")
		if mode != "100644" && mode != "100755" { // a link or a submodule
			continue
		}
		content, err := c.repo.ReadFile(from.Tree, file)
		if err != nil {
			return err
		}
		file, broken := withTrap(file, string(content))
		blob, err := c.repo.RunInput(broken, "hash-object", "-w", "--stdin", "--no-filters")
		if err != nil {
			return err
		}
		entries.WriteString(git.Entry{Mode: mode, Hash: git.Hash(blob)}.IndexInfo(file))
	}
	if entries.Len() == 0 {
		return nil
	}
	c.canary = Canary{Head: c.head.Tree, Muffled: c.muffled}
	// If both mixtures and the head pass, the base has the least to add.
	if len(c.Mixtures())+min(1, len(c.Others())) >= mostRuns {
		c.canary.Displaces = c.base.Tree
	}
	c.canary.Mixture, err = c.commit(from.Tree, entries.String())
	return err
}

// withTrap returns the file to write in order to break one, and its text.
func withTrap(file, content string) (name, broken string) {
	switch ending := path.Ext(file); {
	case ending == ".go": // whose imports must come first
		return path.Join(path.Dir(file), "canary_"+path.Base(file)),
			goPackage().FindString(content) + goTrap
	case isBuiltWhole(file):
		return file, content + faultOfSyntax
	default:
		return file, content + traps[ending]
	}
}

// unheard finds checks that loaded the canary, and gave no sign of it.
func (c *Case) unheard(r results) []doubt.Doubt {
	got := r.canary.Tally
	wasLoaded := got.CanaryLoaded || slices.ContainsFunc(c.victims, isBuiltWhole)
	usual := min(r.head.Tally.Ran(), r.oldTests.Tally.Ran())
	if r.base.Passed {
		usual = min(usual, r.base.Tally.Ran())
	}
	// Either would be a doubt on the head. But go test counts nothing, so that the start of its
	// output looks like all of it.
	shows := (got.Failed > 0 || got.Ran() < usual) && !c.cutsGoTest
	if !r.canary.Passed || !wasLoaded || shows {
		return nil
	}
	message := "the checks still pass, and report no failure, with " + text.Some(c.victims) +
		" broken on purpose: make their recipe or script fail when the tests do"
	return []doubt.Doubt{{Kind: doubt.Unreadable, Message: message}}
}
