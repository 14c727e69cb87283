package approvals

import (
	"cmp"
	"path/filepath"
	"time"

	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/jsonfile"
	"git-uap/policies/guard/rule"
)

// Origin is where a request came from. The hook notes it beside the chain: it is unsigned, and
// never leaves the machine.
type Origin struct {
	// Repository is a main worktree, or a folder in no repository.
	Repository string `json:"repository,omitempty"`
	Branch     string `json:"branch,omitempty"`
	Client     string `json:"client,omitempty"`
	// Rules lists all that stopped the action, of which a request names only the gravest.
	Rules []rule.Name `json:"rules,omitempty"`
	// Digest is the action's own, if the request has it sealed.
	Digest string `json:"digest,omitempty"`
}

const (
	originsFolder = "origins"
	originLife    = 90 * 24 * time.Hour
)

// originFile goes by the action, so that the note can be there before the request is.
func (b *Book) originFile(a Action) string {
	return privateFile(b.repo, originsFolder, digest(a.Tool+"\x00"+a.Digest+"\x00"+a.Folder))
}

// noteOrigin does its best: a request without a note still says its folder.
func (b *Book) noteOrigin(a Action, origin Origin) {
	file := b.originFile(a)
	fspath.RemoveOlder(filepath.Dir(file), time.Now().Add(-originLife))
	_ = jsonfile.Write(file, origin)
}

// OriginOf returns what is known of where a request came from. That always has a repository.
func (b *Book) OriginOf(r Request) Origin {
	var origin Origin
	action := r.Gravest()
	_ = jsonfile.Read(b.originFile(action), &origin) // a mission's or another clone's has no note
	origin.Repository = cmp.Or(origin.Repository, b.repo.MainWorktree())
	if origin.Repository == "" {
		origin.Repository = action.Folder
		if repo, err := git.Locate(action.Folder); err == nil {
			origin.Repository = repo.MainWorktree()
		}
	}
	return origin
}
