package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"git-uap/internal/list"
	"git-uap/internal/testkit/expect"
)

const module = "git-uap/"

// projectImports returns, for each package of the project, those of the project's that its code imports.
func projectImports(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	err := filepath.WalkDir("../..", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "testdata") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		pkg := strings.TrimPrefix(filepath.ToSlash(filepath.Dir(name)), "../../")
		imports[pkg] = slices.Clip(imports[pkg])
		for _, spec := range file.Imports {
			if imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); ours {
				imports[pkg] = append(imports[pkg], imported)
			}
		}
		return nil
	})
	expect.OK(t, err)
	return imports
}

func within(pkg string, trees ...string) bool {
	return slices.ContainsFunc(trees, func(tree string) bool { return pkg == tree || strings.HasPrefix(pkg, tree+"/") })
}

// layout says what the packages of each tree may import, besides internal and the rest of their own
// tree. The longest name that holds a package counts, and so a folder that is not here imports nothing.
var layout = map[string][]string{
	"policies": {},
	"gate":     {"policies"},

	"ledger":           {"policies"},
	"ledger/chain":     {},
	"ledger/mission":   {"ledger/internal"},
	"ledger/queue":     {"ledger/internal", "ledger/mission"},
	"ledger/approvals": {"ledger", "policies"},

	"hooks":       {"policies", "ledger/approvals/allowed"},
	"hooks/ask":   {"hooks", "policies", "ledger", "forge/phone"},
	"hooks/git":   {"hooks", "policies", "ledger", "gate"},
	"hooks/stop":  {"hooks", "gate"},
	"hooks/stats": {"hooks/verdicts", "policies", "ledger"},

	"orchestrator":         {"policies", "gate", "ledger", "forge."},
	"orchestrator/backlog": {"policies", "ledger"},
	"orchestrator/status":  {"policies", "ledger", "orchestrator/plan/batching"},
	"orchestrator/plan":    {"policies", "gate", "ledger", "forge.", "orchestrator/status"},
	"orchestrator/runner":  {"gate/proof"},
	"orchestrator/projects": {
		"policies", "gate", "ledger", "forge.",
		"orchestrator/status", "orchestrator/plan", "orchestrator/runner", "orchestrator/reviewdiff",
	},

	"forge":         {"ledger", "orchestrator/status"},
	"forge/command": {"forge.", "forge/markdown", "policies", "gate", "ledger", "orchestrator/"},
	"forge/github":  {"forge", "policies", "gate", "ledger", "orchestrator/"},

	"ui":  {"policies", "gate", "ledger", "hooks", "orchestrator/"},
	"cmd": {"policies", "gate", "ledger", "hooks", "orchestrator", "forge", "ui"},
}

// mayImport reads "tree." as only the tree's top package, and "tree/" as all but that.
func mayImport(pkg, imported string) bool {
	tree := pkg
	for _, listed := layout[tree]; !listed && strings.Contains(tree, "/"); _, listed = layout[tree] {
		tree = path.Dir(tree)
	}
	return within(imported, tree, "internal") || slices.ContainsFunc(layout[tree], func(allowed string) bool {
		isBelow := strings.HasSuffix(allowed, "/") && strings.HasPrefix(imported, allowed)
		return within(imported, allowed) || allowed == imported+"." || isBelow
	})
}

func TestImportsRunOneWay(t *testing.T) {
	imports := projectImports(t)
	for tree := range layout {
		if !slices.ContainsFunc(list.Keys(imports), func(pkg string) bool { return within(pkg, tree) }) {
			t.Errorf("there is no %s", tree)
		}
	}
	isKit := func(pkg string) bool { return strings.Contains(pkg+"/", "/testkit/") }
	for pkg, all := range imports {
		for _, imported := range all {
			if !mayImport(pkg, imported) && !isKit(pkg) || isKit(imported) && !isKit(pkg) {
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
	}
}

func TestWhatRunsOrJudgesProjectCodeCannotReachAKey(t *testing.T) {
	imports := projectImports(t)
	todo := list.Filter(list.Keys(imports), func(pkg string) bool { return within(pkg, "gate", "orchestrator/runner") })
	for i := 0; i < len(todo); i++ {
		for _, imported := range imports[todo[i]] {
			if within(imported, "ledger", "internal/sign", "internal/keyring") {
				t.Errorf("%s imports %s", todo[i], imported)
			}
			todo = list.AppendNew(todo, imported)
		}
	}
}
