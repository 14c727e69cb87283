package chain

import (
	"errors"
	"slices"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
)

// Line is a chain's entries as a fold has judged them. Every question about rewinds and forks is
// one about two lines. It is cached as JSON, and is not safe for concurrent use.
type Line struct {
	// Entries names them in order, void ones too, after the first Skipped.
	Entries []git.Hash
	Skipped int    `json:",omitempty"`
	Void    []Void `json:",omitempty"`

	positions map[git.Hash]int // an index of Entries, made on demand
}

// Void is an entry that broke the rules, and so changed nothing.
type Void struct {
	Entry  git.Hash `json:"entry"`
	Reason string   `json:"reason"`
}

// LineOf returns the line of links that nobody has judged, so that each counts.
func LineOf(links []Link) *Line {
	return &Line{Entries: list.Map(links, func(link Link) git.Hash { return link.Hash })}
}

// Add puts an entry at the end, with the reason if it is void.
func (l *Line) Add(entry git.Hash, void error) {
	l.Entries = append(l.Entries, entry)
	if void != nil {
		l.Void = append(l.Void, Void{entry, void.Error()})
	}
}

// Len counts the entries, skipped ones too.
func (l *Line) Len() int { return l.Skipped + len(l.Entries) }

// At returns the entry at a position, which counts from 1, or "" for 0.
func (l *Line) At(position int) git.Hash {
	if position == 0 {
		return ""
	}
	return l.Entries[position-l.Skipped-1]
}

// Head returns the last entry, which may be void.
func (l *Line) Head() git.Hash { return l.At(l.Len()) }

// newest returns the last entry that is not void.
func (l *Line) newest() git.Hash {
	position := l.Len()
	for _, void := range slices.Backward(l.Void) {
		if void.Entry != l.At(position) {
			break
		}
		position--
	}
	return l.At(position)
}

// Position returns an entry's place, counting from the chain's start, or 0 if it has none.
func (l *Line) Position(entry git.Hash) int {
	const nearEnd = 8 // most questions are about these, and need no index
	if i := slices.Index(l.Entries[max(0, len(l.Entries)-nearEnd):], entry); i >= 0 {
		return max(l.Skipped, l.Len()-nearEnd) + i + 1
	}
	if len(l.positions) != len(l.Entries) {
		l.positions = make(map[git.Hash]int, len(l.Entries))
		for i, hash := range l.Entries {
			l.positions[hash] = l.Skipped + i + 1
		}
	}
	return l.positions[entry]
}

// Continues reports whether the line passes through an entry. Every line continues from none.
// Signatures cannot show that entries were cut off the end, and an entry seen before can.
func (l *Line) Continues(entry git.Hash) bool { return entry == "" || l.Position(entry) > 0 }

// Last returns a line of only the last so many entries.
func (l *Line) Last(count int) Line {
	from := max(0, len(l.Entries)-count)
	return Line{Entries: l.Entries[from:], Skipped: l.Skipped + from}
}

// VoidReasons returns why each void entry is void.
func (l *Line) VoidReasons() map[git.Hash]string {
	reasons := make(map[git.Hash]string, len(l.Void))
	for _, void := range l.Void {
		reasons[void.Entry] = void.Reason
	}
	return reasons
}

// Relation is how another copy of a chain stands to ours.
type Relation int

// The relations. Void entries at the end of a line count for nothing in them.
const (
	Continued Relation = iota // it has all of ours, and perhaps more
	Rewound                   // it stops short of ours
	Forked                    // it has other entries in the place of ours
)

// Compare says how theirs stands to this line.
func (l *Line) Compare(theirs *Line) Relation {
	switch {
	case theirs.Continues(l.newest()):
		return Continued
	case l.Continues(theirs.newest()):
		return Rewound
	}
	return Forked
}

// CountNotIn counts the entries after those that the line shares with other.
func (l *Line) CountNotIn(other *Line) int {
	shared := 0
	for shared < min(l.Len(), other.Len()) && l.At(shared+1) == other.At(shared+1) {
		shared++
	}
	return l.Len() - shared
}

// FirstNotIn returns the entry at which this side of a fork starts, leaving void ones aside.
func (l *Line) FirstNotIn(other *Line) git.Hash {
	void := l.VoidReasons()
	for _, entry := range l.Entries {
		if other.Position(entry) == 0 && void[entry] == "" {
			return entry
		}
	}
	return ""
}

// CheckReceived refuses a push that would bring a void entry after the known position.
// The chain's name, such as "the ledger", is for the message.
func (l *Line) CheckReceived(name string, known int) error {
	for _, void := range l.Void {
		if l.Position(void.Entry) > known {
			return problem.Refusef("in %s, the entry %s is void: %s", name, void.Entry.Short(),
				void.Reason).
				Hint("write to %s only through git uap", name)
		}
	}
	return nil
}

// CheckGrows refuses a push that would take entries from a ref.
func CheckGrows(repo *git.Repo, move git.Move) error {
	_, err := Between(repo, move.Old, move.New)
	if errors.Is(err, ErrDiverged) {
		return problem.Refusef("%s only grows, and this push would rewind it", move.Ref)
	}
	return err
}
