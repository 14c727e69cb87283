package runner

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"git-uap/internal/fspath"
	"git-uap/internal/git"
)

// cloneRepo is the clone as the runner's own git sees it, before the job begins.
func (j *run) cloneRepo() *git.Repo {
	return unconfigured(filepath.Join(j.space.clone(), ".git"), j.space.clone())
}

// makeClone checks the files out of the source's objects while it copies those.
func (j *run) makeClone(ctx context.Context) error {
	clone := j.cloneRepo()
	borrower := clone.Borrowing(j.Source)
	if err := j.startRepo(ctx, borrower); err != nil {
		return err
	}
	if err := j.download(ctx, borrower); err != nil {
		return err
	}
	var (
		copying sync.WaitGroup
		refs    string
		copyErr error
	)
	copying.Go(func() { refs, copyErr = j.copyHistory(ctx, borrower) })
	err := j.checkOut(ctx, borrower)
	copying.Wait()
	if err := errors.Join(err, copyErr); err != nil {
		return err
	}
	err = os.WriteFile(filepath.Join(clone.GitDir, "packed-refs"), []byte(refs), 0o600)
	if err != nil {
		return err
	}
	return j.furnishClone(ctx, clone)
}

// furnishClone adds what a person's own clone would have besides the commit's files.
func (j *run) furnishClone(ctx context.Context, clone *git.Repo) error {
	origin, err := j.origin()
	if err != nil {
		return err
	}
	if err := configure(clone, origin); err != nil {
		return err
	}
	if err := j.addSubmodules(ctx, clone, origin); err != nil {
		return err
	}
	return j.addLargeFiles(ctx, clone)
}

func (j *run) checkOut(ctx context.Context, clone *git.Repo) error {
	checkout := []string{"-c", "checkout.workers=0", "checkout", "--quiet"} // a worker to a core
	if j.job.Work != nil {
		checkout = append(checkout, "-B", j.job.Work.Branch)
	} else {
		checkout = append(checkout, "--detach")
	}
	_, err := clone.RunContext(ctx, append(checkout, string(j.job.Commit), "--")...)
	return err
}

// cloneConfig overrides the person's settings that would fail in a job, or lend it credentials.
const cloneConfig = `[user]
	name = git uap worker
	email = worker@git-uap.invalid
[commit]
	gpgSign = false
[tag]
	gpgSign = false
[credential]
	helper =
[gc]
	auto = 0
[maintenance]
	auto = false
`

// origin returns the source's address for its remote, or "" if it has none.
func (j *run) origin() (string, error) {
	remote, err := j.Source.UsualRemote()
	if err != nil {
		return "", err
	}
	address, err := j.Source.Config("remote." + remote.Name + ".url")
	return cmp.Or(j.Source.FolderOf(address), address), err
}

// configure also gives a repository its origin, if it has one.
func configure(repo *git.Repo, origin string) error {
	if err := fspath.Append(filepath.Join(repo.GitDir, "config"), cloneConfig, 0o600); err != nil {
		return err
	}
	if origin = withoutCredentials(origin); origin == "" {
		return nil
	}
	_, err := repo.Run("remote", "add", "--", "origin", origin)
	return err
}

// withoutCredentials returns "" for a URL in which it cannot tell where they are.
func withoutCredentials(address string) string {
	if !strings.Contains(address, "://") {
		return address // user@host:path has no room for any
	}
	parsed, err := url.Parse(address)
	switch {
	case err != nil:
		return ""
	case parsed.Scheme == "ssh" && parsed.User != nil:
		parsed.User = url.User(parsed.User.Username())
	default:
		parsed.User = nil // the name alone may be a token
	}
	return parsed.String()
}
