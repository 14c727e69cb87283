// Package proof decides what must be run to show that a change does its job, and what the results
// mean.
//
// That a change's checks pass says little, since whoever wrote the code could also write the tests.
// So [Open] takes the change apart into its code and its test side, and mixes each with the base:
//
//	              base's tests   new tests
//	base's code   the base       new tests
//	new code      old tests      the head
//
// The caller runs the checks on each of the case's [Mixture]s, and on its [Canary] if that is
// needed. [Case.Weigh] reads the results together. This package runs nothing but git.
package proof

import (
	"slices"

	"git-uap/gate"
	"git-uap/gate/doubt"
	"git-uap/gate/proof/tally"
	"git-uap/internal/git"
)

// Timeouts is how many times as long as one run of the checks all the runs of a case may take.
const Timeouts = 3

// Terms is what a change is held to.
type Terms struct {
	Goal   string
	Checks []string // shell commands
	// OtherChecks will judge the change later, so their scripts are judges too.
	OtherChecks []string
	// TryOthers has them run now as well, since later is when a person has come back.
	TryOthers bool
	Scope     []string // globs; a script that they name may change
}

// Mixture is a tree to run the checks on, and a commit that holds it.
type Mixture struct {
	Tree   git.Hash `json:"tree"`
	Commit git.Hash `json:"commit"`
}

// Run is how the checks ended on one tree.
type Run struct {
	Passed bool `json:"passed"`
	// Obstacle says why they did not come to an end, such as a failed setup or a timeout.
	Obstacle string `json:"obstacle,omitempty"`
	// Retried says that they failed once, and that this is of a second, less talkative run.
	Retried bool        `json:"retried,omitempty"`
	Tally   tally.Tally `json:"tally,omitzero"`
	// Others is how [Case.Others] ended on the same tree, if they were tried.
	Others *Run `json:"others,omitempty"`
}

// Runs are results by tree.
type Runs map[git.Hash]Run

// Proof is what the runs show.
type Proof struct {
	// Proven says that the checks or the new tests fail without the change, and pass with it.
	Proven  bool          `json:"proven"`
	Summary string        `json:"summary"`
	Notes   []string      `json:"notes,omitempty"` // what could not be built or run
	Doubts  []doubt.Doubt `json:"-"`
	Base    doubt.BaseRun `json:"-"` // for the gate, which then knows what the work had to mend
}

// Given returns what is left of a proof in view of some doubts.
func (p Proof) Given(doubts []doubt.Doubt) Proof {
	discredits := func(d doubt.Doubt) bool { return d.Kind.Discredits() }
	if p.Proven && slices.ContainsFunc(doubts, discredits) {
		p.Proven, p.Summary = false, "the checks pass, but that shows nothing while they are in doubt"
	}
	return p
}

// Case is a change, taken apart.
type Case struct {
	repo  *git.Repo
	terms Terms

	base, newTests, oldTests, head Mixture

	changesCode  bool
	testEdits    edits
	expectations []gate.Expectation
	strays       []gate.Stray
	moves        moving
	renames      bool    // the change renames a function, a type or a file of code
	judges       []judge // those that changed
	canary       Canary
	victims      []string // the files that it breaks
	hearing
	unfollowed string // the limit past which a check was not followed
}

// Open takes a change apart, and writes its mixtures to repo. No ref points to them.
func Open(repo *git.Repo, change gate.Diff, terms Terms) (*Case, error) {
	c := &Case{repo: repo, terms: terms}
	parts, err := change.Parts()
	if err != nil {
		return nil, err
	}
	if err := c.findEnds(change); err != nil {
		return nil, err
	}
	before, err := follow(repo, c.base.Tree, terms)
	if err != nil {
		return nil, err
	}
	now, err := follow(repo, c.head.Tree, terms)
	if err != nil {
		return nil, err
	}
	c.moveJudges(parts, before, now)
	c.changesCode = slices.ContainsFunc(parts, func(p gate.Part) bool {
		return p.Side == gate.CodeSide || p.Side == gate.BothSides
	})
	if err := c.mix(parts); err != nil {
		return nil, err
	}
	if err := c.readTestSide(change, parts); err != nil {
		return nil, err
	}
	return c, c.writeCanary(parts, before, now)
}

func (c *Case) readTestSide(change gate.Diff, parts []gate.Part) error {
	if !c.changesTests() {
		return nil
	}
	renames, err := change.Renames()
	if err != nil {
		return err
	}
	c.renames = len(renames) > 0 || slices.ContainsFunc(parts, gate.Part.MovesCode)
	if c.expectations, err = change.Expectations(); err != nil {
		return err
	}
	c.moves = movingOf(parts)
	if c.strays, err = change.Strays(); err != nil {
		return err
	}
	if c.testEdits, err = editsBetween(c.repo, c.base.Tree, c.newTests.Tree); err != nil {
		return err
	}
	return c.makeRoomForOthers(change)
}

// Base returns the tree that the change starts from.
func (c *Case) Base() Mixture { return c.base }

// Head returns the change's own tree.
func (c *Case) Head() git.Hash { return c.head.Tree }

// Mixtures returns what to run besides the head: at most three trees, each once. The base
// comes last, since the canary may take its place.
func (c *Case) Mixtures() []Mixture {
	if len(c.terms.Checks) == 0 {
		return nil
	}
	var distinct []Mixture
	for _, m := range []Mixture{c.base, c.oldTests, c.newTests} {
		same := func(other Mixture) bool { return other.Tree == m.Tree }
		if !same(c.head) && !slices.ContainsFunc(distinct, same) {
			distinct = append(distinct, m)
		}
	}
	slices.Reverse(distinct)
	return distinct
}

func (c *Case) changesTests() bool { return c.newTests.Tree != c.base.Tree }

func (c *Case) onlyAddsTests() bool {
	keepsAll := !c.testEdits.removes && len(c.expectations) == 0 && len(c.strays) == 0
	return keepsAll && len(c.judges) == 0
}
