package github

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"git-uap/internal/git"
	"git-uap/internal/text"
)

// maxCodeOwners is the size from which GitHub ignores the file.
const maxCodeOwners = 3 << 20

// codeOwners is a CODEOWNERS file. Its patterns look like those of .gitignore, and match otherwise.
type codeOwners []ownership

type ownership struct {
	globs, owners []string
}

func readCodeOwners(repo *git.Repo, base git.Hash) (codeOwners, error) {
	for _, path := range []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"} {
		switch data, err := repo.ReadFile(base, path); {
		case err != nil || len(data) >= maxCodeOwners:
			return nil, err
		case data != nil:
			return parseCodeOwners(string(text.AsUTF8(data))), nil
		}
	}
	return nil, nil
}

func parseCodeOwners(file string) codeOwners {
	const space = "\x00" // stands for an escaped one while a line is split
	var parsed codeOwners
	for line := range strings.Lines(file) {
		fields := strings.Fields(strings.ReplaceAll(line, `\ `, space))
		if i := slices.IndexFunc(fields, func(field string) bool { return field[0] == '#' }); i >= 0 {
			fields = fields[:i]
		}
		if validOwnership(fields) {
			pattern := strings.NewReplacer(space, " ", "{", `\{`, "}", `\}`).Replace(fields[0])
			parsed = append(parsed, ownership{globsOf(pattern), fields[1:]})
		}
	}
	return parsed
}

// validOwnership reports whether GitHub reads a line.
func validOwnership(fields []string) bool {
	if len(fields) == 0 {
		return false
	}
	pattern, owners := fields[0], fields[1:]
	negated, hasRange := pattern[0] == '!', strings.ContainsAny(pattern, "[]")
	badOwner := slices.ContainsFunc(owners, func(o string) bool { return !strings.Contains(o, "@") })
	return !negated && !hasRange && !badOwner && !strings.HasPrefix(pattern, `\#`)
}

func globsOf(pattern string) []string {
	glob, folder := strings.CutSuffix(pattern, "/")
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	switch glob = strings.TrimPrefix(glob, "/"); {
	case folder:
		return []string{glob + "/**/*"}
	case strings.HasSuffix(glob, "/*"): // stops at that folder's own files
		return []string{glob}
	}
	return []string{glob, glob + "/**/*"}
}

// of returns those of whom one must approve a change to path. The last line that matches decides.
func (c codeOwners) of(path string) []string {
	matches := func(glob string) bool { return doublestar.MatchUnvalidated(glob, path) }
	for _, line := range slices.Backward(c) {
		if slices.ContainsFunc(line.globs, matches) {
			return line.owners
		}
	}
	return nil
}

// unapproved returns the first path that none of its owners has approved. The default token cannot
// look into a team or behind an address, so for those any approval will do here, and GitHub has
// the last word.
func (c codeOwners) unapproved(paths, approvers []string) (path string, owners []string) {
	approved := func(owner string) bool {
		login, named := strings.CutPrefix(owner, "@")
		opaque := !named || strings.Contains(login, "/")
		return slices.ContainsFunc(approvers, func(approver string) bool {
			return opaque || strings.EqualFold(approver, login)
		})
	}
	for _, path := range paths {
		if owners := c.of(path); len(owners) > 0 && !slices.ContainsFunc(owners, approved) {
			return path, owners
		}
	}
	return "", nil
}
