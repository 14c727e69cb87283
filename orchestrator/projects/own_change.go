package projects

import (
	"cmp"
	"context"

	"git-uap/gate/doubt"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/reviewdiff"
)

// FetchWork brings in the base and the work of these missions, if they are on a remote.
func (p Project) FetchWork(ctx context.Context, missions ...*mission.Mission) error {
	src, err := p.Source()
	if err != nil || src.Remote == "" {
		return err
	}
	_, base, err := src.BranchesAndBase(ctx, p.Policy)
	if err != nil {
		return err
	}
	if err := src.track(ctx, base); err != nil {
		return err
	}
	tips := []git.Hash{base.Tip}
	for _, m := range missions {
		if m.Stage != mission.Delivered {
			tips = append(tips, m.Head)
		}
	}
	_, err = src.History(ctx, base, tips, nil)
	return err
}

// OwnChange returns the span of what a mission itself did, without the base or the missions that
// it is built on. It uses no network.
func (p Project) OwnChange(m *mission.Mission) (reviewdiff.Span, error) {
	switch {
	case m.Head == "":
		return reviewdiff.Span{}, problem.Refusef("mission %s has no work to show", m.ID).
			Hint("`git uap mission show %s` says what it waits for", m.ID)
	case m.Landed != "" && m.Brought.From == "":
		return reviewdiff.Span{}, problem.Newf("mission %s was merged by hand before it was "+
			"checked, so where its work starts is not known", m.ID).
			Hint("see `git log %s`", m.Landed.Short())
	}
	if has, err := p.Repo.HasCommit(cmp.Or(m.Brought.To, m.Head)); !has {
		missing := problem.Newf("this clone does not have the work of mission %s", m.ID)
		return reviewdiff.Span{}, cmp.Or[error](err, missing.Hint("bring it in with `git fetch`"))
	}
	if m.Landed != "" {
		return reviewdiff.Span(m.Brought), nil
	}
	_, base, err := p.lastSeenBase()
	if err != nil {
		return reviewdiff.Span{}, err
	}
	if m.Stacked() {
		return reviewdiff.Between(p.Repo, []git.Hash{base.Tip, m.Below}, m.Head)
	}
	return reviewdiff.Between(p.Repo, []git.Hash{base.Tip}, m.Head)
}

// ReadWork returns a mission's own change, for a person to judge. It uses no network.
func (p Project) ReadWork(ctx context.Context, m *mission.Mission) (reviewdiff.Diff, error) {
	span, err := p.OwnChange(m)
	if err != nil {
		return reviewdiff.Diff{}, err
	}
	judges := changedJudges(m)
	whole, err := span.Read(ctx, p.Repo, judges...)
	if err != nil || len(m.Notes) == 0 {
		return reviewdiff.Diff{Whole: whole}, err
	}
	// An answer to a question is not a sign that the person has read the work.
	note := m.Notes[len(m.Notes)-1]
	if note.Head == "" || note.Question != "" {
		return reviewdiff.Diff{Whole: whole}, nil
	}
	if kept, err := p.Repo.HasCommit(note.Head); !kept {
		return reviewdiff.Diff{Whole: whole}, err
	}
	if span, err = span.Since(p.Repo, note.Head); err != nil {
		return reviewdiff.Diff{}, err
	}
	since, err := span.Read(ctx, p.Repo, judges...)
	return reviewdiff.Diff{Whole: whole, SinceNote: &since}, err
}

// changedJudges returns the scripts of its checks that a mission was ever seen to change.
func changedJudges(m *mission.Mission) []string {
	var paths []string
	for _, evidence := range m.Evidence {
		for _, d := range evidence.Doubts {
			if d.Kind == string(doubt.JudgeChanged) {
				paths = append(paths, d.Path)
			}
		}
	}
	return paths
}
