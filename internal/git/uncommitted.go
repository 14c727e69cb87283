package git

// Uncommitted lists the paths where a checkout differs from its HEAD. A folder that git tracks
// nothing of is one path, which ends in a slash.
type Uncommitted struct{ Changed, Untracked, Ignored []string }

// Uncommitted takes no lock, and so is never in the way of the person who works there.
func (r *Repo) Uncommitted() (Uncommitted, error) {
	var found Uncommitted
	listing, err := r.WithEnv("GIT_OPTIONAL_LOCKS=0").Run("status", "--porcelain", "-z",
		"--no-renames", "--untracked-files=normal", "--ignored=matching", "--ignore-submodules=dirty")
	if err != nil {
		return found, err
	}
	for _, entry := range Fields(listing) {
		switch state, path := entry[:2], entry[3:]; state {
		case "??":
			found.Untracked = append(found.Untracked, path)
		case "!!":
			found.Ignored = append(found.Ignored, path)
		default:
			found.Changed = append(found.Changed, path)
		}
	}
	return found, nil
}
