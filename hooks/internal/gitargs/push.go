package gitargs

import (
	"slices"
	"strings"

	"git-uap/internal/list"
)

// Push is a `git push` command line.
type Push struct{ options, operands []string }

// ParsePush reads the arguments of `git push`.
func ParsePush(args []string) Push {
	options, operands := splitOptions(args, "o",
		"--push-option", "--repo", "--receive-pack", "--exec", "--recurse-submodules")
	return Push{options, operands}
}

// AsPush reads a program and its arguments, if they are a `git push`.
func AsPush(argv []string) (push Push, found bool) {
	args, found := After(argv, "push")
	return ParsePush(args), found
}

// IsDryRun reports whether the push sends nothing.
func (p Push) IsDryRun() bool { return isOn(p.options, "-n", "--dry-run") }

// Sources returns the revisions that the push names, or else HEAD. A deletion names none.
func (p Push) Sources() []string {
	if len(p.operands) < 2 {
		return []string{"HEAD"}
	}
	var sources []string
	for _, refspec := range p.operands[1:] {
		source, _, _ := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
		if source != "" && !isOn(p.options, "-d", "--delete") {
			sources = append(sources, source)
		}
	}
	return sources
}

// Covers reports whether the shell can have made actual out of p, as it was approved.
// A word of p with a wildcard, or with the guard's … for text that it could not know, stands for
// any.
func (p Push) Covers(actual Push) bool {
	graver := actual.Overwrites() && !p.Overwrites()
	wider := slices.ContainsFunc(actual.Swept(),
		func(refs string) bool { return !slices.Contains(p.Swept(), refs) })
	if graver || wider {
		return false
	}
	spelt := list.Without(p.operands,
		func(word string) bool { return strings.ContainsAny(word, "…*?") })
	if len(spelt) == len(p.operands) {
		return slices.Equal(spelt, actual.operands)
	}
	return !slices.ContainsFunc(spelt,
		func(word string) bool { return !slices.Contains(actual.operands, word) })
}

// Overwrites reports whether the push can force or delete.
func (p Push) Overwrites() bool {
	forces := isOn(p.options, "-f", "--force-with-lease")
	deletes := isOn(p.options, "-d", "--delete") || p.hasAny("--mirror", "--prune")
	doesEither := func(refspec string) bool { return strings.IndexAny(refspec, "+:") == 0 }
	return forces || deletes || slices.ContainsFunc(p.operands, doesEither)
}

// Swept returns the refs that the push takes along without naming them, as options of
// `git rev-list`.
func (p Push) Swept() (refs []string) {
	if p.hasAny("--all", "--branches", "--mirror") {
		refs = append(refs, "--branches")
	}
	if p.hasAny("--tags", "--mirror") {
		refs = append(refs, "--tags")
	}
	return refs
}

func (p Push) hasAny(switches ...string) bool {
	return slices.ContainsFunc(switches, func(long string) bool {
		return isOn(p.options, "", long)
	})
}
