package runner

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"git-uap/internal/git"
	"git-uap/orchestrator/runner/conceal"
	"git-uap/orchestrator/runner/lfs"
)

// largeFolder, in a job's folder, is a store of the LFS objects that its worker made.
const largeFolder = "lfs"

// addLargeFiles checks out the LFS files, if the project has any.
func (j *run) addLargeFiles(ctx context.Context, clone *git.Repo) error {
	if used, err := lfs.InUse(ctx, clone); !used {
		return err
	}
	if program, _ := exec.LookPath("git-lfs"); program == "" {
		j.note("git-lfs is not installed here, so the job had only pointers to its LFS files")
		return nil
	}
	source := j.Source.Borrowing(clone).WithEnv("GIT_TERMINAL_PROMPT=0")
	if err := lfs.CheckOut(ctx, clone, source, j.job.Commit, j.job.Base); err != nil {
		j.note("the job had only pointers to its LFS files: %s", j.redact(err.Error()))
	}
	return ctx.Err()
}

// saveLargeFiles copies the worker's new LFS objects to the job's folder. One that holds a secret
// stays behind, and its id is returned as a secret, so that no commit points to it.
func (j *run) saveLargeFiles(checkout fs.FS) (withheld []conceal.Secret, err error) {
	made, err := fs.Sub(checkout, ".git/lfs/objects")
	if err != nil {
		return nil, err
	}
	ids := lfs.List(made)
	if len(ids) == 0 {
		return nil, nil
	}
	source, err := lfs.StoreOf(j.Source)
	if err != nil {
		return nil, err
	}
	var secrets conceal.Values
	for _, secret := range j.knownSecrets() {
		secrets.Add(secret)
	}
	for _, id := range ids {
		if !source.Lacks(id) {
			continue
		}
		name, err := secrets.FindInFile(made, id.Path())
		if err == nil && name == "" {
			err = lfs.Store(filepath.Join(j.dir, largeFolder)).Add(made, id)
		}
		if err != nil {
			return nil, fmt.Errorf("saving an LFS file: %w", err)
		}
		if name != "" {
			withheld = append(withheld, conceal.Secret{Name: name, Value: string(id)})
		}
	}
	return withheld, nil
}

// importLargeFiles copies the LFS objects of the job in dir into repo.
func importLargeFiles(repo *git.Repo, dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	brought, err := fs.Sub(root.FS(), largeFolder)
	if err != nil {
		return err
	}
	for _, id := range lfs.List(brought) {
		store, err := lfs.StoreOf(repo)
		if err == nil {
			err = store.Add(brought, id)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
