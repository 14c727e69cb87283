package ledger

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"git-uap/internal/testkit/scratch"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

// deliverMissions appends the nine entries of a mission's life, over and over, until there are so many.
func (c clone) deliverMissions(entries int) {
	head := c.state().Tip
	var links []chain.Link
	add := func(signer string, entry Entry) {
		envelope, err := chain.Wrap(chain.Newest, kindOf(entry).name, noon, chain.NewNonce(), entry)
		c.check(err)
		link, err := chain.Seal(head, entry.Subject(), envelope, c.keys[signer])
		c.check(err)
		head, links = link.Hash, append(links, link)
	}
	for checks := []string{"go test ./..."}; len(links) < entries; {
		id, work, tail := mission.NewID(), head, "ok  \texample.com/project\t0.412s\n"
		attempt, evidence, trial := mission.NewClaimID(), mission.NewClaimID(), mission.NewClaimID()
		change := queue.Enqueue{ID: queue.NewChangeID(), Branch: mission.BranchPrefix + string(id), Head: work, Mission: id}
		add("owner", mission.Create{Missions: []mission.Draft{{ID: id, Terms: mission.Terms{Goal: "Add rate limiting to the checkout endpoint", Checks: checks}}}})
		add("runner", Claim{ID: attempt, Job: AttemptJob, Until: noon, Commit: work, Mission: id, Revision: 1})
		add("runner", EndAttempt{id, mission.Account{Claim: attempt, Ending: mission.Finished, Head: work, Tail: tail}})
		add("runner", Claim{ID: evidence, Job: EvidenceJob, Until: noon, Commit: work, Tree: work, Checks: checks, Mission: id, Revision: 1})
		add("runner", RecordEvidence{Mission: id, CheckRun: mission.CheckRun{Claim: evidence, Passed: true}})
		add("owner", change)
		add("runner", Claim{ID: trial, Job: TrialJob, Until: noon, Commit: work, Tree: work, Checks: checks, Changes: []queue.ChangeID{change.ID}, Onto: head})
		add("runner", EndTrial{mission.CheckRun{Claim: trial, Passed: true}})
		add("runner", queue.Land{Landing: queue.Landing{Branch: "main", From: head, To: work, Tested: work, Trial: trial, Checks: checks,
			Changes: []queue.Arrival{{Enqueue: change, Commit: work, QueuedBy: "owner", CriteriaBy: "owner", Revision: 1}}}, Tree: work})
	}
	c.check(chain.Store(c.repo, links...))
	c.Git("update-ref", Ref, string(head))
}

// BenchmarkLongLedger runs the binary on 100,000 entries: cold beside `git verify-commit`, and warm beside a new ledger.
func BenchmarkLongLedger(b *testing.B) {
	const entries = 100_000
	program, fresh, long := scratch.Build(b, "git-uap/cmd/git-uap"), newClone(b), newClone(b)
	long.deliverMissions(entries)
	command := func(c clone, input string, args ...string) *exec.Cmd {
		cmd := exec.Command(program, args...)
		cmd.Dir, cmd.Stdin = c.Worktree, strings.NewReader(input)
		return cmd
	}
	run := func(b *testing.B, cmd *exec.Cmd, want string) time.Duration {
		started := time.Now()
		if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), want) {
			b.Fatalf("%v: %.2000s", err, out)
		}
		return time.Since(started)
	}

	b.Run("verify", func(b *testing.B) {
		for b.Loop() {
			long.check(os.RemoveAll(long.Private("cache")))
			run(b, command(long, "", "verify"), "verified 100000 of")
		}
		perEntry := b.Elapsed().Seconds() / float64(b.N) / entries
		b.ReportMetric(perEntry*1000, "ms/entry")
		b.ReportMetric(long.stockVerification().Seconds()/perEntry, "x-faster-than-git")
		if megabytes, ok := scratch.PeakMegabytes(command(long, "", "verify")); ok {
			b.ReportMetric(megabytes, "peak-MB")
		}
	})
	for name, call := range map[string]func(*testing.B, clone) time.Duration{
		"status": func(b *testing.B, c clone) time.Duration { return run(b, command(c, "", "status"), "Needs you") },
		"stopped-hook": func(b *testing.B, c clone) time.Duration {
			const payload = `{"hook_event_name":"PreToolUse","cwd":%q,"tool_name":"Bash","tool_input":{"command":"git push origin %s"}}`
			return run(b, command(c, fmt.Sprintf(payload, c.Worktree, mission.NewClaimID()), "hook", "claude"), "waits as request")
		},
	} {
		b.Run(name, func(b *testing.B) {
			for _, c := range []clone{fresh, long} {
				run(b, command(c, "", "init"), "") // which also warms the cache
			}
			var onFresh, onLong time.Duration
			for b.Loop() {
				onFresh, onLong = onFresh+call(b, fresh), onLong+call(b, long)
			}
			b.ReportMetric(float64(onLong)/float64(onFresh), "x-new")
		})
	}
}

// stockVerification returns what `git verify-commit` takes for an entry.
func (c clone) stockVerification() time.Duration {
	const sample = 50
	signers := filepath.Join(c.tb.TempDir(), "signers")
	c.check(os.WriteFile(signers, fmt.Appendf(nil, "owner %s\nrunner %s\n", c.keys["owner"].PublicKey(), c.keys["runner"].PublicKey()), 0o600))
	started := time.Now()
	for i := range sample {
		c.Git("-c", "gpg.ssh.allowedSignersFile="+signers, "verify-commit", fmt.Sprint(Ref, "~", i))
	}
	return time.Since(started) / sample
}
