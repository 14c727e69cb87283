package status

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/policies"
)

// LedgerTrailer is the trailer by which a landed commit names the ledger's tip at the time.
const LedgerTrailer = "Uap-Ledger"

// Audit accounts for each commit that the base has had as its own since the ledger began.
type Audit struct {
	Base string `json:"base"`
	// Commits is newest first. Bypassed counts those with no landing, and Faults those with a
	// Fault.
	Commits  []AuditedCommit `json:"commits"`
	Bypassed int             `json:"bypassed"`
	Faults   int             `json:"faults"`
	// Missing holds the tips of recorded landings that the base does not have.
	Missing []git.Hash `json:"missing"`

	unseen int
}

// OK reports whether the base moved by recorded landings of tested trees, and by nothing else.
func (a Audit) OK() bool { return a.Bypassed+a.Faults+len(a.Missing) == 0 }

// AuditedCommit is a commit on the base's first-parent line.
type AuditedCommit struct {
	Commit  git.Hash `json:"commit"`
	Subject string   `json:"subject"`
	Author  string   `json:"author"`
	// Grounds is nil for a commit that bypassed the queue.
	Grounds *Grounds `json:"landing"`
	Fault   string   `json:"fault,omitempty"`

	tree, ledgerTip git.Hash
	time            time.Time
}

// Grounds is what the ledger says of a landed commit.
type Grounds struct {
	Entry  git.Hash `json:"entry"`
	Runner string   `json:"runner"`
	queue.Arrival
	// Tested is the tree of Tip, the last commit of the batch, on which Checks passed.
	Tip    git.Hash `json:"tip"`
	Tested git.Hash `json:"tested"`
	Checks []string `json:"checks"`
	// HandedOver says that the forge's own queue merged it, and Tree is what that made of Tip.
	HandedOver bool     `json:"handed_over,omitempty"`
	Tree       git.Hash `json:"tree"`
	// Scrutiny is that of its mission, if it has one.
	*Scrutiny
}

// AuditLandings compares a base, whose tip this clone has, with the ledger.
func AuditLandings(repo *git.Repo, l *ledger.Ledger, branch string, tip git.Hash) (Audit, error) {
	recorded, err := readLandings(l, branch)
	if err != nil {
		return Audit{}, err
	}
	line, err := firstParents(repo, tip)
	if err != nil {
		return Audit{}, err
	}
	state, err := l.Read()
	if err != nil {
		return Audit{}, err
	}
	recorded.account(line, state.Work.Board)
	end, err := beginning(repo, line, recorded.start)
	if err != nil {
		return Audit{}, err
	}
	audit := Audit{Base: branch, Commits: line[:end]}
	for _, commit := range audit.Commits {
		if commit.Grounds == nil {
			audit.Bypassed++
		}
		if commit.Fault != "" {
			audit.Faults++
		}
		delete(recorded.byTip, commit.Commit)
	}
	// A merge that was made the other way round takes landings off the first-parent line, but not
	// out of the base.
	audit.Missing, audit.unseen, err = notInBase(repo, tip, list.Keys(recorded.byTip))
	return audit, err
}

// Unfetched reports whether all that is wrong would also follow from a copy of the base that is
// behind the ledger: the landings that it lacks are commits that this clone has never had.
func (a Audit) Unfetched() bool {
	return a.unseen > 0 && a.unseen == len(a.Missing) && a.Bypassed+a.Faults == 0
}

// landings is what an audit needs of the ledger.
type landings struct {
	start   ledger.Record
	entries map[git.Hash]bool
	byTip   map[git.Hash]ledger.Record
}

func readLandings(l *ledger.Ledger, branch string) (landings, error) {
	all := landings{entries: map[git.Hash]bool{}, byTip: map[git.Hash]ledger.Record{}}
	for record, err := range l.Records(0) {
		if err != nil {
			return landings{}, err
		}
		all.entries[record.Hash] = true
		if record.Position == 1 {
			all.start = record
		}
		if land, ok := record.Entry.(queue.Land); ok && land.Branch == branch {
			all.byTip[land.To] = record
		}
	}
	return all, nil
}

// notInBase also counts the commits that this clone lacks altogether.
func notInBase(repo *git.Repo, base git.Hash, commits []git.Hash) ([]git.Hash, int, error) {
	if len(commits) == 0 {
		return []git.Hash{}, 0, nil
	}
	present, err := repo.PresentCommits(commits)
	if err != nil {
		return nil, 0, err
	}
	unseen := len(commits) - len(present)
	h, err := repo.History(base, present)
	return slices.DeleteFunc(commits, h.InBase), unseen, err
}

func firstParents(repo *git.Repo, tip git.Hash) ([]AuditedCommit, error) {
	const fields = "%H%x00%T%x00%ct%x00%an%x00%s%x00%(trailers:key=" + LedgerTrailer +
		",valueonly,unfold,separator=%x20)"
	out, err := repo.Run("rev-list", "--first-parent", "--no-commit-header", "--format="+fields,
		string(tip), "--")
	line := []AuditedCommit{}
	for row := range strings.Lines(out) {
		if f := strings.Split(strings.TrimSuffix(row, "\n"), "\x00"); len(f) == 6 {
			seconds, _ := strconv.ParseInt(f[2], 10, 64)
			line = append(line, AuditedCommit{
				Commit: git.Hash(f[0]), tree: git.Hash(f[1]), time: time.Unix(seconds, 0),
				Author: f[3], Subject: f[4],
				ledgerTip: git.Hash(f[5][strings.LastIndex(f[5], " ")+1:]),
			})
		}
	}
	return line, err
}

// account gives each landing's commits their grounds. A forge that rebases makes several commits of
// one change.
func (l landings) account(line []AuditedCommit, board mission.Board) {
	position := make(map[git.Hash]int, len(line))
	for i, commit := range line {
		position[commit.Commit] = i
		if commit.ledgerTip != "" && !l.entries[commit.ledgerTip] {
			line[i].Fault = "it names the ledger entry " + commit.ledgerTip.Short() +
				", which this clone lacks: the ledger is behind, or was rewound or replaced"
		}
	}
	for top, commit := range line {
		record, landed := l.byTip[commit.Commit]
		if !landed {
			continue
		}
		land := record.Entry.(queue.Land)
		bottom := position[land.From]
		tested := land.Tested
		if land.HandedOver { // the forge's own queue answers for what it put together
			tested = land.Tree
		}
		switch {
		case commit.tree != tested:
			line[top].Fault = "its tree is " + commit.tree.Short() +
				", and not the one that was tested"
			bottom = top + len(land.Changes)
		case bottom <= top:
			line[top].Fault = "it does not follow " + land.From.Short() + ", as its landing says"
			bottom = top + 1
		}
		arrival := land.Changes[len(land.Changes)-1]
		for i := top; i < min(bottom, len(line)); i++ {
			madeIt := func(a queue.Arrival) bool { return a.Commit == line[i].Commit }
			if own, found := list.Find(land.Changes, madeIt); found {
				arrival = own
			}
			line[i].Grounds = &Grounds{
				Entry: record.Hash, Runner: record.Actor, Arrival: arrival,
				Tip: land.To, Tested: land.Tested, Checks: list.OrEmpty(land.Checks),
				HandedOver: land.HandedOver, Tree: land.Tree,
			}
			if m := board.Missions[arrival.Mission]; m != nil {
				line[i].Grounds.Scrutiny = scrutinyAt(*m, arrival.Head)
			}
		}
	}
}

// beginning returns how many of the commits came after the ledger began: after the one that
// pins it in the policy, or else after its first entry's time, and at least since the first
// landing.
func beginning(repo *git.Repo, line []AuditedCommit, start ledger.Record) (int, error) {
	out, err := repo.Run("log", "--first-parent", "--no-patch", "--no-show-signature",
		"--format=%H",
		"-S"+string(start.Hash), string(line[0].Commit), "--", ":/"+policies.Path)
	pins, end := git.ParseHashes(out), 0
	for i, commit := range line {
		switch {
		case commit.Grounds != nil || len(pins) == 0 && commit.time.After(start.Time):
			end = i + 1
		case len(pins) > 0 && commit.Commit == pins[len(pins)-1]:
			end = i
		}
	}
	return end, err
}
