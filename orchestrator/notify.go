package orchestrator

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"git-uap/internal/atomicfile"
	"git-uap/internal/fspath"
	"git-uap/internal/list"
	"git-uap/internal/notify"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/status"
)

const (
	notifyGrace  = 250 * time.Millisecond
	oldNeedsFile = "old-needs"
)

// news is the needs that a step brings about, of which people must hear once even if it dies.
//
// From the step's first write until it has told them all, a file lists the needs that are no news.
// A step that finds that file follows one that died or failed, and tells what that one could not.
type news struct {
	path    string
	written bool     // the file is there, and this step answers for it
	old     []string // the keys in it
	needs   []status.Need
}

// inherit takes over what an earlier step recorded and never told.
func (n *news) inherit(snap *plan.Snapshot) error {
	if n.written {
		return nil
	}
	keys, err := fspath.ReadIfThere(n.path)
	if err != nil || keys == nil {
		return err
	}
	n.written, n.old = true, strings.Split(string(keys), "\n")
	n.gather(snap, n.old)
	return nil
}

// expect must come before each write. The list from before the step's first one stays.
func (n *news) expect(before []status.Need) error {
	if n.written {
		return nil
	}
	n.written = true
	return n.markOld(keysOf(before)...)
}

// gather takes each need of the snapshot but the old ones for news.
func (n *news) gather(snap *plan.Snapshot, oldKeys []string) {
	slices.Sort(oldKeys)
	for _, need := range snap.Outlook().Needs() {
		if _, old := slices.BinarySearch(oldKeys, need.Key); !old {
			n.needs = append(n.needs, need)
		}
	}
}

func (n *news) markOld(keys ...string) error {
	n.old = append(n.old, keys...)
	return atomicfile.Write(n.path, []byte(strings.Join(n.old, "\n")), 0o600)
}

func keysOf(needs []status.Need) []string {
	return list.Map(needs, func(need status.Need) string { return need.Key })
}

// tellNews ends a step. One that failed may have recorded more than it knows, so it leaves the file
// for the next.
func (s *step) tellNews(ctx context.Context, failed bool) error {
	// A command that fails at once is worth a word. A slow one is not waited for.
	ctx, cancel := context.WithTimeout(ctx, notifyGrace)
	defer cancel()
	for _, need := range s.news.needs {
		notice := notify.Notice{Message: need.Subject + ": " + need.Reason, Hint: need.Hint}
		select {
		case err := <-notify.Send(s.Repo, notice):
			if err != nil {
				s.note("The command in " + notify.Key + " failed: " + err.Error())
			}
		case <-ctx.Done():
		}
		if err := s.news.markOld(need.Key); err != nil {
			return err
		}
	}
	if failed || !s.news.written {
		return nil
	}
	return os.Remove(s.news.path)
}
