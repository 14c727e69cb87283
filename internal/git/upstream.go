package git

// SetUpstream makes a branch follow the one of its name on a remote.
func (r *Repo) SetUpstream(branch, remote string) error {
	key := "branch." + branch
	return r.SetConfigs(
		Setting{Key: key + ".remote", Value: remote},
		Setting{Key: key + ".merge", Value: Heads + branch})
}
