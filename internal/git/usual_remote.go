package git

import "slices"

// UsualRemote returns the remote that the ledger is published to, or else origin, upstream or the
// first one. In a repository with no remote it is an origin that has nothing.
func (r *Repo) UsualRemote() (Remote, error) {
	name, err := r.Config("uap.remote")
	if err != nil || name != "" {
		return r.Remote(name), err
	}
	remotes, err := r.Remotes()
	for _, likely := range slices.Concat([]string{"origin", "upstream"}, remotes) {
		if slices.Contains(remotes, likely) {
			return r.Remote(likely), err
		}
	}
	return r.Remote("origin"), err
}
