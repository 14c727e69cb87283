package mission

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/internal/entries"
)

// Scrutiny is what became known of a tree beyond whether its checks pass.
type Scrutiny struct {
	Proof  Proof   `json:"proof,omitzero" format:"2"`
	Doubts []Doubt `json:"doubts,omitempty" format:"2"`
	// Challenge sends work that passed back to its worker, to mend or to stand by.
	Challenge bool `json:"challenge,omitempty" format:"2"`
	// NeedsOpinion keeps work that passed from being ready until a reviewer has seen it.
	NeedsOpinion bool `json:"needs_opinion,omitempty" format:"2"`
}

// Proof is what running the checks without the change, or with half of it, showed.
type Proof struct {
	Proven  bool     `json:"proven"`
	Summary string   `json:"summary"`
	Notes   []string `json:"notes,omitempty"`
}

// Tested reports whether new tests pass that cannot be built without the change, and so prove
// nothing. The ledger has no other mark for that than the words of the summary.
func (p Proof) Tested() bool {
	return strings.HasPrefix(p.Summary, "the new tests pass, but they use new code")
}

// Doubt is a reason for a person to look at work before it lands.
type Doubt struct {
	Kind    string `json:"kind"`
	Path    string `json:"path,omitempty"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

func (d Doubt) String() string { return text.At(d.Path, d.Line, d.Message) }

// current is [Mission.CurrentEvidence] for reading, and is empty if there is none.
func (m *Mission) current() Evidence { return *cmp.Or(m.CurrentEvidence(), &Evidence{}) }

// Doubts returns those of the mission's head, under its terms as they stand.
func (m *Mission) Doubts() []Doubt { return m.current().Doubts }

// Proof returns that of the mission's head, which is empty until its checks have passed.
func (m *Mission) Proof() Proof { return m.current().Proof }

// DoubtDigest stands for the mission's doubts in a signature. It is empty if there are none.
func (m *Mission) DoubtDigest() string {
	if len(m.Doubts()) == 0 {
		return ""
	}
	encoded, _ := json.Marshal(m.Doubts()) // strings and numbers always encode
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:12])
}

// EarlierBlocks says what the gate blocked and the proof challenged in heads before this one.
// A worker that tried to cheat once deserves a closer look. What the present head is still blocked
// or doubted for is left out, on whichever line it now is.
func (m *Mission) EarlierBlocks() []string {
	standing := slices.Concat(list.Map(m.current().Findings, Objection.asDoubt), m.Doubts())
	var blocks []string
	if m.Revert != "" && !m.Closed() {
		blocks = append(blocks, "it landed once, and was reverted")
	}
	add := func(earlier []Doubt) {
		for _, d := range earlier {
			same := func(now Doubt) bool { return now.Path == d.Path && now.Message == d.Message }
			if !slices.ContainsFunc(standing, same) {
				blocks = list.AppendNew(blocks, d.String())
			}
		}
	}
	for _, e := range m.Evidence {
		if e.Head == m.Head {
			continue
		}
		add(list.Map(e.Findings, Objection.asDoubt))
		if e.Challenge || e.Opinion != nil && e.Opinion.Stance == SendsBack {
			add(e.Doubts)
		}
	}
	return blocks
}

func (f Objection) asDoubt() Doubt { return Doubt{Path: f.Path, Line: f.Line, Message: f.Message} }

// Challenged reports whether the proof has sent work back under these terms. It does so once.
func (m *Mission) Challenged() bool {
	return slices.ContainsFunc(m.Evidence, func(e Evidence) bool {
		return e.Challenge && e.Revision == m.Revision
	})
}

// AwaitsAnswer reports whether the head went back to its worker only for its doubts.
func (m *Mission) AwaitsAnswer() bool { return m.current().Awaits == ItsWorker && !m.Fresh }

// AwaitsOpinion reports whether the mission's next job is its reviewer's.
func (m *Mission) AwaitsOpinion() bool { return m.current().Awaits == ItsReviewer && m.Offered }

// Party is who must still answer for work that passed, before it is ready.
type Party string

// The parties.
const (
	ItsWorker   Party = "worker"
	ItsReviewer Party = "reviewer"
)

// challenge sends the head back, and spends no attempt.
func (m *Mission) challenge(reason string, at entries.Stamp) {
	m.CurrentEvidence().Awaits = ItsWorker
	detail := strings.Join(list.Map(m.Doubts(), Doubt.String), "\n")
	m.SendBack(Setback{Reason: reason, Detail: detail}, at)
}

// advance moves on work that its worker has no more to say about.
func (m *Mission) advance(at entries.Stamp) {
	evidence := m.CurrentEvidence()
	m.Setback, evidence.Awaits = nil, ""
	if evidence.NeedsOpinion && evidence.Opinion == nil {
		evidence.Awaits = ItsReviewer
		m.Enter(Pending, at)
		return
	}
	m.Enter(Ready, at)
}
