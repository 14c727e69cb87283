package batching_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/plan/batching"
)

// A change is a letter, and a tree is "." for the base and then the letters that were merged.
var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func idsOf(letters string) []queue.ChangeID {
	return list.Map(strings.Split(letters, ""), func(s string) queue.ChangeID { return queue.ChangeID(s) })
}

// input queues changes. Each trial is a tree, and then + if it passed, - if it failed or ? if it runs.
func input(changes, trials string) batching.Input {
	in := batching.Input{Now: noon, Batch: 4, Jobs: 1, Base: batching.Candidate{Commit: ".", Tree: ".", Checks: []string{"test"}}}
	in.Changes = list.Map(idsOf(changes), func(id queue.ChangeID) batching.Queued { return batching.Queued{ID: id} })
	in.Merge = func(onto git.Hash, id queue.ChangeID) (batching.Merged, error) {
		return batching.Merged{Commit: onto + git.Hash(id), Tree: onto + git.Hash(id)}, nil
	}
	for word := range strings.FieldsSeq(trials) {
		tree, end := word[:len(word)-1], word[len(word)-1]
		trial := batching.Trial{
			ID: mission.ClaimID(word), Tree: git.Hash(tree), Onto: ".", Changes: idsOf(tree[1:]), Checks: in.Base.Checks,
			Passed: end == '+', Running: end == '?', Ended: noon,
		}
		if end == '-' {
			trial.Failed = "test"
		}
		in.Trials = append(in.Trials, trial)
	}
	return in
}

func steps(c batching.Choice) string {
	var all []string
	add := func(words ...any) { all = append(all, strings.TrimSpace(fmt.Sprintln(words...))) }
	if c.Land != nil {
		add("land", c.Land.Line[len(c.Land.Line)-1].Tree, c.Land.Trial)
	}
	for _, e := range c.Eject {
		add("eject", e.Change, string(e.Trial)+strings.Join(e.Conflicts, " "))
	}
	for _, id := range c.Present {
		add("drop", id)
	}
	for _, id := range c.Abandon {
		add("stop", id)
	}
	for _, candidate := range c.Test {
		add("test", candidate.Tree)
	}
	if c.Red != "" {
		add("red")
	}
	return strings.Join(all, ", ")
}

func TestTheNextStepOfASearch(t *testing.T) {
	for _, c := range []struct {
		name, changes, trials string
		jobs                  int
		want                  string
	}{
		{"only a batch's last tree is tested", "abcdef", "", 1, "test .abcd"},
		{"a running trial is awaited", "abcdef", ".abcd?", 1, ""},
		{"a batch that passes lands", "abcdef", ".abcd+", 1, "land .abcd .abcd+"},
		{"the longest that passed lands", "abcd", ".abc+ .a+", 1, "land .abc .abc+"},
		{"a failed batch is halved", "abcd", ".abcd-", 1, "test .ab"},
		{"and halved again", "abcd", ".abcd- .ab-", 1, "test .a"},
		{"a part that passes lands", "abcd", ".abcd- .ab+", 1, "land .ab .ab+"},
		{"one failure blames nobody", "ab", ".a- .+", 1, "test .a"},
		{"nor do two, before the base has passed", "ab", ".a- .a-", 1, "test ."},
		{"nor if it passed only before them", "ab", ".+ .a- .a-", 1, "test ."},
		{"two failures and a sound base eject", "ab", ".a- .+ .a-", 1, "eject a .a-"},
		{"the base may pass after the batch's failure", "ab", ".ab- .+ .a- .a-", 1, "eject a .a-"},
		{"a flaky change lands", "ab", ".a- .+ .a+", 1, "land .a .a+"},
		{"a base that failed once is tested again", "ab", ".a- .a- .-", 1, "test ."},
		{"failures from before the base's own do not count", "a", ".a- .a- .- .+", 1, "test .a"},
		{"the batch is tried as the fix of a red base", "abc", ".- .-", 1, "test .abc, red"},
		{"and then each change", "abc", ".- .- .abc- .a-", 1, "test .b, red"},
		{"one that passes lands", "abc", ".- .- .abc- .a- .b+", 1, "land .b .b+, red"},
		{"a red base blames nobody", "a", ".- .- .a- .a-", 1, "red"},
		{"spare jobs test the batches behind", "abcdefghij", "", 2, "test .abcd, test .abcdefgh"},
		{"and split a failure in several places", "abcd", ".abcd-", 3, "test .ab, test .a, test .abc"},
		{"and go on without a suspect", "abc", ".a- .+", 2, "test .a, test .bc"},
		{"a running trial takes a job", "abc", ".a- .a?", 2, "test ."},
		{"a trial that no longer matters is stopped", "abcdefgh", ".abcd- .abcdefgh?", 1, "stop .abcdefgh?, test .ab"},
		{"a trial on another base is run again", "ab", "_ab+", 1, "test .ab"},
	} {
		in := input(c.changes, c.trials)
		in.Jobs = c.jobs
		expect.Equal(t, c.name, steps(expect.Must(batching.Plan(in))), c.want)
	}
}

func TestWhatShapesTheLine(t *testing.T) {
	// merges gives b an outcome of its own on some commits.
	merges := func(outcome batching.Merged, onto ...git.Hash) func(*batching.Input) {
		return func(in *batching.Input) {
			plain := in.Merge
			in.Merge = func(tip git.Hash, id queue.ChangeID) (batching.Merged, error) {
				if id == "b" && slices.Contains(onto, tip) {
					return outcome, nil
				}
				return plain(tip, id)
			}
		}
	}
	conflict := batching.Merged{Conflicts: []string{"x.go"}}
	ownCheck := func(in *batching.Input) { in.Changes[1].Checks = []string{"accept"} }
	failsIn := func(command string) func(*batching.Input) {
		return func(in *batching.Input) {
			in.Changes[0].Checks = []string{"accept"}
			for i := range in.Trials {
				in.Trials[i].Checks, in.Trials[i].Failed = []string{"test", "accept"}, command
			}
		}
	}
	for _, c := range []struct {
		name, changes, trials string
		edit                  func(*batching.Input)
		want                  string
		bWaits                batching.Cause
	}{
		{"a conflict with the base ejects", "abc", "", merges(conflict, ".", ".a"), "eject b x.go", batching.Clashes},
		{"a conflict with a change ahead waits", "abc", "", merges(conflict, ".a"), "test .ac", batching.Clashes},
		{"what the gate blocks is ejected", "abc", "", merges(batching.Merged{Refused: true}, ".a"), "eject b", 0},
		{"what the base holds is dropped", "bc", "", merges(batching.Merged{Tree: "."}, "."), "drop b", 0},
		{"what a change ahead holds waits", "abc", "", merges(batching.Merged{Tree: ".a"}, ".a"), "test .ac", batching.Duplicates},
		{"a held change holds up its stack", "abc", "", func(in *batching.Input) { in.Changes[0].Held, in.Changes[1].On = true, idsOf("a") }, "test .c", batching.Stacked},
		{"a lone change takes none along", "abc", "", func(in *batching.Input) { in.Changes[0].Alone = true }, "test .a", 0},
		{"and joins no batch", "abc", "", func(in *batching.Input) { in.Changes[1].Alone = true }, "test .a", 0},
		{"a pass without a change's own check is none", "ab", ".ab+", ownCheck, "test .ab", 0},
		{"a failure of its own check needs no pass of the base", "b", ".b- .b-", failsIn("accept"), "eject b .b-", 0},
		{"a failed setup does", "b", ".b- .b-", failsIn("setup"), "test .", batching.Suspected},
		{"no checks need no trial", "ab", "", func(in *batching.Input) { in.Base.Checks = nil }, "land .ab", 0},
		{"one by one, each needs its own pass", "ab", ".ab+", func(in *batching.Input) { in.OneByOne = true }, "test .a", 0},
		{"one by one, only the first lands", "ab", ".a+ .ab+", func(in *batching.Input) { in.OneByOne = true }, "land .a .a+", 0},
		{"a red base is believed for a while", "a", ".- .- .a-", func(in *batching.Input) { in.Now = noon.Add(14 * time.Minute) }, "red", 0},
		{"and tested after 15 minutes", "a", ".- .- .a-", func(in *batching.Input) { in.Now = noon.Add(15 * time.Minute) }, "test ., red", 0},
	} {
		in := input(c.changes, c.trials)
		c.edit(&in)
		choice := expect.Must(batching.Plan(in))
		expect.Equal(t, c.name, steps(choice), c.want)
		expect.Equal(t, c.name+": why b waits", choice.Waits["b"].Cause, c.bWaits)
	}
}

func TestAMergeThatCannotBeMadeIsAnError(t *testing.T) {
	in, broken := input("a", ""), errors.New("the disk is full")
	in.Merge = func(git.Hash, queue.ChangeID) (batching.Merged, error) { return batching.Merged{}, broken }
	_, err := batching.Plan(in)
	expect.Equal(t, "the error", err, broken)
}

func TestOrder(t *testing.T) {
	after := func(minutes int) time.Time { return noon.Add(time.Duration(minutes) * time.Minute) }
	for _, c := range []struct {
		name string
		a, b batching.Queued
		want string
	}{
		{"first come", batching.Queued{Since: after(1)}, batching.Queued{Since: noon}, "ba"},
		{"a step of priority beats 29 minutes", batching.Queued{Since: noon}, batching.Queued{Since: after(29), Priority: 1}, "ba"},
		{"but not 31", batching.Queued{Since: noon}, batching.Queued{Since: after(31), Priority: 1}, "ab"},
		{"a trial keeps a place", batching.Queued{Since: noon, Priority: 1000}, batching.Queued{Since: noon, Turn: 1}, "ba"},
		{"in the order of trials", batching.Queued{Since: noon, Turn: 2}, batching.Queued{Since: after(1), Turn: 1}, "ba"},
		{"a stack lands from below", batching.Queued{Since: noon, Turn: 1, On: idsOf("b")}, batching.Queued{Since: after(1)}, "ba"},
	} {
		c.a.ID, c.b.ID = "a", "b"
		ids := list.Map(batching.Order([]batching.Queued{c.a, c.b}), func(q batching.Queued) queue.ChangeID { return q.ID })
		expect.Equal(t, c.name, text.Join(ids, ""), c.want)
	}
}

func TestBatchesShrinkToTheSizeAtWhichHalfPass(t *testing.T) {
	// Of 100 changes: 0.9⁷, 0.8³ and 0.7² are the powers nearest to a half.
	for failed, want := range map[int]int{0: 8, 10: 7, 20: 3, 30: 2, 60: 1, 100: 1} {
		expect.Equal(t, fmt.Sprint("with ", failed, " failed"), batching.BatchSize(failed, 100, 8), want)
	}
}
