package projects

import (
	"context"
	"fmt"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/orchestrator/status"
)

// Verifier checks a project's ledger and requests, and trusts no cache.
type Verifier struct {
	Project
	// Landings also accounts for each commit on the base. Offline fetches nothing.
	Landings, Offline bool
	// Warn hears that the remote could not be reached.
	Warn func(error)
}

// Verify goes on to the remote only if this clone is sound, since a fetch could replace what was
// found here.
func (v Verifier) Verify(ctx context.Context) (status.Verification, error) {
	found, err := v.checkClone()
	if err == nil && found.OK && !v.Offline {
		found, err = v.checkRemote(ctx, found)
	}
	if err != nil || !v.Landings {
		return found, err
	}
	audit, err := v.audit(ctx, found.OK && !v.Offline)
	found.Landings, found.OK = &audit, found.OK && audit.OK()
	return found, err
}

func (v Verifier) checkClone() (found status.Verification, err error) {
	if found.Verification, err = v.Ledger.Verify(); err != nil {
		return found, err
	}
	found.Requests, err = v.Book().Verify()
	found.OK = len(found.Void) == 0 && found.Requests.OK()
	return found, err
}

// checkRemote fetches, and checks again if that brought anything.
func (v Verifier) checkRemote(
	ctx context.Context, found status.Verification,
) (status.Verification, error) {
	fetched, stray, err := v.Book().CheckRemote(ctx)
	if git.Offline(err) {
		v.Warn(fmt.Errorf("only this clone was checked: %w", err))
		return found, nil
	}
	if err == nil && fetched {
		found, err = v.checkClone()
	}
	if err == nil && len(stray) > 0 {
		found.OK, found.Requests.Stray = false, stray
		found.Remote, err = v.Ledger.Remote()
	}
	return found, err
}

// audit goes by the base as this clone last saw it, unless it may and can fetch.
func (v Verifier) audit(ctx context.Context, fetch bool) (status.Audit, error) {
	if fetch {
		err := v.catchUpWithBase(ctx)
		if err == nil {
			return v.auditLandings()
		}
		if !git.Offline(err) {
			return status.Audit{}, err
		}
	}
	audit, err := v.auditLandings()
	if err == nil && audit.Unfetched() {
		const unfetched = "the ledger has %s that this clone has not fetched, so %s cannot be checked"
		err = problem.Newf(unfetched, text.Count(len(audit.Missing), "landing"), audit.Base).
			Hint("run `git uap verify --landings` where the remote can be reached")
	}
	return audit, err
}
