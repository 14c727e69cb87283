package ui

import (
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-uap/internal/list"
	"git-uap/internal/secret"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/reviewdiff"
)

// These keep the page to a size that a phone opens at once. It says what they leave out.
const (
	linesOfAFile    = 600
	linesOfAMission = 2_000
	linesOfAPage    = 15_000
	filesOfAPart    = 100
	longestLine     = 500
)

// pagePart is the code or the tests of a change.
type pagePart struct {
	Title     string
	Files     []pageFile
	MoreFiles int
}

type pageFile struct {
	reviewdiff.File
	Fate      string
	Lines     []pageLine
	MoreLines int
}

type pageLine struct {
	DiffLine
	Class string
}

var lineClasses = map[gitdiff.LineOp]string{gitdiff.OpAdd: "add", gitdiff.OpDelete: "del"}

// pageParts lays out a patch, and takes the lines that it shows from room.
func pageParts(
	p reviewdiff.Patch, heading string, doubts []mission.Doubt, room *int,
) (parts []pagePart) {
	for i, files := range [][]reviewdiff.File{p.Code, p.Tests} {
		shown := list.First(files, filesOfAPart)
		part := pagePart{Title: partTitles[i] + heading, MoreFiles: len(files) - len(shown)}
		// Long code must not crowd out the tests, where a cheat would be.
		share := *room
		if i == 0 && len(p.Tests) > 0 {
			share /= 2
		}
		for _, file := range shown {
			all := diffLines(file, doubts)
			lines := pageLines(list.First(all, min(share, linesOfAFile)))
			share, *room = share-len(lines), *room-len(lines)
			part.Files = append(part.Files, pageFile{
				file, fateOf(file), lines, len(all) - len(lines),
			})
		}
		if len(files) > 0 {
			parts = append(parts, part)
		}
	}
	return parts
}

// pageLines leaves out credentials, since a page gets passed around.
func pageLines(lines []DiffLine) []pageLine {
	inOld, inNew := withinSecrets(lines, gitdiff.OpAdd), withinSecrets(lines, gitdiff.OpDelete)
	shown := make([]pageLine, len(lines))
	for i, line := range lines {
		safe := text.Clip(secret.Redact(line.Text()), longestLine)
		if inOld[i] || inNew[i] {
			safe = "[redacted]"
		}
		if safe != line.Text() {
			line.Before, line.Changed, line.After = safe, "", ""
		}
		shown[i] = pageLine{line, lineClasses[line.Op]}
	}
	return shown
}

// withinSecrets marks the lines that go on with a credential from above, as those of a private key
// do. It reads one version of the file, which lacks the lines of one kind.
func withinSecrets(lines []DiffLine, lacks gitdiff.LineOp) []bool {
	var version strings.Builder
	starts := make([]int, len(lines))
	for i, line := range lines {
		starts[i] = version.Len()
		if line.Op != lacks {
			version.WriteString(line.Text() + "\n")
		}
	}
	within, found := make([]bool, len(lines)), secret.Find(version.String())
	for i, line := range lines {
		for len(found) > 0 && found[0].End <= starts[i] {
			found = found[1:]
		}
		within[i] = line.Op != lacks && len(found) > 0 && found[0].Start < starts[i]
	}
	return within
}
