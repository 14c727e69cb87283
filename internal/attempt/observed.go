package attempt

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"git-uap/internal/atomicfile"
	"git-uap/internal/git"
)

const (
	// MaxRequests is the most requests that one attempt brings back.
	MaxRequests    = 20
	maxRequestSize = 32 << 10
)

// Observed is what the hooks saw during an attempt.
type Observed struct {
	HooksFired bool      `json:"hooks_fired"`
	Requests   []Request `json:"requests,omitempty"`
	// Unused holds the ids of the grants that no hook call took.
	Unused []string `json:"unused,omitempty"`
	// InScope holds what the classifier let run on the strength of the mission's goal.
	InScope []Request `json:"-"`
}

// End reads what the hooks left in the clone of a worker that has stopped. It follows no link out
// of the clone and opens only ordinary files. With an error, it returns what it read before.
func End(clone *git.Repo, grants ...Grant) (Observed, error) {
	root, err := os.OpenRoot(clone.Worktree)
	if err != nil {
		return Observed{}, err
	}
	defer root.Close()
	dir := path.Join(".git", "uap", folder)
	_, err = root.Lstat(path.Join(dir, firedFile))
	seen := Observed{HooksFired: err == nil}
	seen.Requests, err = readRequests(root.FS(), path.Join(dir, raisedDir))
	if err != nil {
		return seen, err
	}
	seen.Unused = unused(root.FS(), path.Join(dir, spentDir), grants)
	if seen.InScope, err = readRequests(root.FS(), path.Join(dir, scopedDir)); err != nil {
		err = fmt.Errorf("of the actions that ran as in scope: %w", err)
	}
	return seen, err
}

// unused takes a grant for used unless the hooks' record is there to say otherwise.
func unused(files fs.FS, dir string, grants []Grant) (ids []string) {
	if info, err := fs.Lstat(files, dir); err != nil || !info.IsDir() {
		return nil
	}
	taken := map[string]bool{}
	for _, grant := range grants {
		_, err := fs.Lstat(files, path.Join(dir, grant.name()))
		taken[grant.ID] = taken[grant.ID] || !errors.Is(err, fs.ErrNotExist)
		ids = append(ids, grant.ID)
	}
	return slices.DeleteFunc(slices.Compact(ids), func(id string) bool { return taken[id] })
}

func readRequests(files fs.FS, dir string) ([]Request, error) {
	switch info, err := fs.Lstat(files, dir); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("the worker removed %s, and any requests with it", dir)
	case err != nil:
		return nil, fmt.Errorf("cannot look for requests: %w", err)
	case !info.IsDir():
		return nil, fmt.Errorf("the worker removed %s, and put a file or a link there", dir)
	}
	entries, err := fs.ReadDir(files, dir)
	if err != nil {
		return nil, err
	}
	// A hook that was killed as it wrote leaves a draft.
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return strings.HasPrefix(entry.Name(), atomicfile.DraftPrefix)
	})
	var requests []Request
	for _, entry := range entries {
		if len(requests) == MaxRequests {
			return requests, fmt.Errorf("kept %d of %d requests", MaxRequests, len(entries))
		}
		name := path.Join(dir, entry.Name())
		switch info, err := entry.Info(); {
		case err != nil:
			return requests, err
		case !info.Mode().IsRegular():
			return requests, fmt.Errorf("%s is not a request: it is no ordinary file", name)
		case info.Size() > maxRequestSize:
			return requests, fmt.Errorf("%s is not a request: it is over %d bytes", name, maxRequestSize)
		}
		var request Request
		data, err := fs.ReadFile(files, name)
		if err == nil {
			err = json.Unmarshal(data, &request)
		}
		if err != nil {
			return requests, fmt.Errorf("%s: %w", name, err)
		}
		requests = append(requests, request)
	}
	return requests, nil
}
