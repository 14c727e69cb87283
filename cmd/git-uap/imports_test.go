package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"git-uap/internal/testkit/expect"
)

const module = "git-uap/"

// projectImports returns, for each package of the project, those of the project's that its code imports.
func projectImports(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "testdata") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		pkg := strings.TrimPrefix(filepath.ToSlash(filepath.Dir(path)), "../../")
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

func TestImportsRunOneWay(t *testing.T) {
	imports := projectImports(t)
	reach := func(from string) []string {
		reached := map[string]bool{}
		for todo := slices.Clone(imports[from]); len(todo) > 0; todo = todo[1:] {
			if !reached[todo[0]] {
				reached[todo[0]] = true
				todo = append(todo, imports[todo[0]]...)
			}
		}
		return slices.Sorted(maps.Keys(reached))
	}
	// What the packages of each tree must not import, directly or through others.
	for tree, forbidden := range map[string][]string{
		"internal":             {"policies", "gate", "ledger", "hooks", "orchestrator", "forge", "ui"},
		"policies":             {"gate", "ledger", "hooks", "orchestrator", "forge", "ui"},
		"gate":                 {"ledger", "internal/sign", "hooks", "orchestrator", "forge", "ui"},
		"ledger":               {"gate", "hooks", "orchestrator", "forge", "ui"},
		"ledger/chain":         {"ledger/mission", "ledger/queue", "ledger/approvals"},
		"ledger/mission":       {"ledger/queue", "ledger/approvals"},
		"hooks":                {"orchestrator", "forge/github", "ui"},
		"hooks/agent":          {"gate", "ledger/chain", "hooks/ask", "hooks/install"},
		"orchestrator":         {"hooks", "forge/github", "forge/command", "ui"},
		"orchestrator/runner":  {"ledger", "internal/sign", "internal/keyring"},
		"orchestrator/plan":    {"orchestrator/runner", "orchestrator/backlog"},
		"orchestrator/status":  {"orchestrator/runner", "orchestrator/backlog", "gate", "forge"},
		"orchestrator/backlog": {"orchestrator/status", "orchestrator/runner", "gate", "forge"},
		"forge":                {"hooks", "ui"},
		"forge/command":        {"forge/github"},
		"ui":                   {"forge/github"},
	} {
		if !slices.ContainsFunc(slices.Collect(maps.Keys(imports)), func(pkg string) bool { return within(pkg, tree) }) {
			t.Errorf("there is no %s", tree)
		}
		for pkg := range imports {
			for _, imported := range reach(pkg) {
				// The keyring shares the guard's names of variables, from a package that imports nothing.
				shared := imported == "internal/agentenv" && len(imports[imported]) == 0
				if within(pkg, tree) && within(imported, forbidden...) && !shared {
					t.Errorf("%s imports %s", pkg, imported)
				}
			}
		}
	}
	for pkg, imported := range imports {
		usesKit := slices.ContainsFunc(imported, func(name string) bool { return within(name, "internal/testkit") })
		if usesKit && !within(pkg, "internal/testkit") {
			t.Errorf("%s imports what is only for tests", pkg)
		}
	}
}
