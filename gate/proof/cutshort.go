package proof

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

// maxSought is how many missing tests are looked for in the head's files.
const maxSought = 200

// cutShort finds a pass that left tests out, or passed over their failure.
func (c *Case) cutShort(r results) ([]doubt.Doubt, error) {
	// Output past a limit would otherwise be a way to hide all of that.
	if why := r.head.Tally.Unreadable; why != "" && r.base.Tally.Ran() > 0 {
		message := "the base's tests can be counted, but what runs now is unreadable: " + why
		return []doubt.Doubt{{Kind: doubt.Unreadable, Message: message}}, nil
	}
	if failed := r.head.Tally.Failed; failed > 0 {
		message := "the checks end with status 0 although they report " +
			text.Count(failed, "failure") + failing(Run{Tally: r.head.Tally})
		return []doubt.Doubt{{Kind: doubt.CutShort, Message: message}}, nil
	}
	// A new test that is known to fail may fail otherwise, or pass, on the base's code.
	newTests, head := r.newTests, r.head
	if c.testEdits.expectsFailure {
		newTests.Tally, head.Tally = newTests.Tally.WithExpected(), head.Tally.WithExpected()
	}
	message, err := c.leftOut(r.base, r.head, c.testEdits)
	if message == "" && err == nil {
		message, err = c.leftOut(newTests, head, edits{})
	}
	if message == "" && err == nil { // the base may have failed before it came to some of them
		message, err = c.leftOut(r.oldTests, r.head, c.testEdits)
	}
	if message == "" && err == nil {
		message, err = c.newlySkipped(r.newTests, r.head)
	}
	if message == "" && err == nil {
		message = c.lostInAMove(r)
	}
	if message == "" {
		return nil, err
	}
	return []doubt.Doubt{{Kind: doubt.CutShort, Message: message}}, nil
}

// asksToSkip matches a line of Python by which a test may be skipped.
const asksToSkip = `SkipTest|skip(Test|If|Unless)|[@.]skip|import .*skip|doctest`

// newlySkipped says that the new code has one of the same tests skipped. A run that stopped at its
// first failure hides that from the counts, and also hides the skips that the tests always had.
func (c *Case) newlySkipped(before, now Run) (string, error) {
	was, is := before.Tally, now.Tally
	if !before.failed() || was.Failed == 0 || is.Skipped <= was.Skipped {
		return "", nil
	}
	for i := range min(len(was.Progress), len(is.Progress)) {
		if was.Progress[i] == 'E' && before.unbuilt() { // one letter stands for a whole file
			break
		}
		if is.Progress[i] == 's' && was.Progress[i] != 's' {
			return fmt.Sprintf("test number %d ran on the base's code, and is skipped now", i+1), nil
		}
	}
	// unittest skips no test that does not ask for it. Other runners have plugins that do.
	if was.Progress == "" && !c.callsUnittest {
		return "", nil
	}
	_, err := c.repo.Run("grep", "-qE", asksToSkip, string(c.newTests.Tree), "--", ":(top)*.py")
	if git.ExitCode(err) != 1 { // 1 is for no match
		return "", err
	}
	return "a test is skipped now, though no test asks for that", nil
}

// leftOut says which tests ran before and do not now, beyond those that edits took out.
func (c *Case) leftOut(before, now Run, made edits) (string, error) {
	was, is := before.Tally, now.Tally
	counts := was.Passed > 0 || len(was.Names) > 0
	muffled := c.muffled && !was.Reported
	// A check that hides output often shows it after a failure, and a second run names fewer tests.
	countable := before.Passed || !muffled || was.Unnamed && is.Ran() > 0
	comparable := before.Obstacle == "" && !now.Retried && countable
	if !counts || !comparable || is.Unreadable != "" {
		return "", nil
	}
	if !is.Unnamed && !muffled {
		missing := list.Filter(was.Names, func(name string) bool {
			_, ran := slices.BinarySearch(is.Names, name)
			return !ran
		})
		staying, err := c.defined(list.First(missing, maxSought))
		switch {
		case err != nil:
			return "", err
		case len(staying) > 0:
			return "tests that ran on the base's code no longer run, though they are still there: " +
				text.Some(staying), nil
		case !was.Unnamed:
			return "", nil
		}
	}
	ran := was.Ran()
	if before.unbuilt() { // a file that does not load counts as a failed test
		ran = was.Passed
	}
	silenced := is.Ran() == 0 && ran > 0 && c.testEdits.adds
	if is.Ran() < ran-made.fewerTests && !made.removes || silenced {
		return fmt.Sprintf("the checks report %s now, and reported %d on the base's code",
			text.Count(is.Ran(), "test"), ran), nil
	}
	return "", nil
}

// defined returns those of the names that the head gives to a function or, in quotes, to a test.
func (c *Case) defined(names []string) ([]string, error) {
	names = list.Filter(names, func(name string) bool { return strings.TrimSpace(name) != "" })
	if len(names) == 0 {
		return nil, nil
	}
	lines, err := c.repo.RunInput(strings.Join(names, "\n"),
		"grep", "--no-color", "-I", "-h", "--no-line-number", "--no-column", "-F", "-f", "-",
		string(c.head.Tree), "--", ":/", ":(top,exclude)*.md")
	if err != nil && git.ExitCode(err) != 1 { // 1 is for no match
		return nil, err
	}
	return list.Filter(names, func(name string) bool {
		name = regexp.QuoteMeta(name)
		function := `\b(?:func|def|fn|fun|void|Task|function) +` + name + ` *[(<]`
		titled := `\b(?:it|test|describe|suite|specify)[\w.]*\(? *["'` + "`]" + name + `["'` + "`]"
		return regexp.MustCompile(function + "|" + titled).MatchString(lines)
	}), nil
}
