package harvest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"git-uap/internal/git"
	"git-uap/internal/git/store"
	"git-uap/internal/list"
	"git-uap/orchestrator/runner/conceal"
)

// Leak is a secret that was taken out of a commit.
type Leak struct {
	What string // for a person
	// InWork says that it was in the work as the worker left it, and not only in its history.
	InWork bool
}

// taint is a secret in a blob.
type taint struct {
	secret   string
	redacted git.Hash // the blob without it, or empty if it is not plain text
}

// findLeaks redacts the text files that hold a secret, and takes out any other file that does.
func (r *rewrite) findLeaks(ctx context.Context, versions []version) error {
	r.learnSecrets(ctx)
	if r.secrets.Empty() {
		return nil
	}
	versions = list.Without(versions, r.isUnfit)
	taints, err := r.searchBlobs(ctx, versions)
	if err != nil {
		return err
	}
	for _, v := range versions {
		found, where := taints[v.Hash], r.secrets.Redact(v.path)
		if name := r.secrets.Find([]byte(v.path)); name != "" {
			found, where = taint{secret: name}, "the name of "+where
		}
		if found.secret == "" {
			continue
		}
		r.substitutes[v] = git.Entry{Mode: v.Mode, Hash: found.redacted}
		leak := Leak{What: "the value of " + found.secret + " in " + where}
		leak.InWork = r.work[v.path] == v.Entry
		r.withheld = r.withheld || leak.InWork && found.redacted == ""
		r.leaks = list.AppendNew(r.leaks, leak)
	}
	return nil
}

func (r *rewrite) searchBlobs(ctx context.Context, versions []version) (map[git.Hash]taint, error) {
	var blobs []git.Hash
	for _, v := range versions {
		if !v.IsSubmodule() {
			blobs = append(blobs, v.Hash)
		}
	}
	taints := map[git.Hash]taint{}
	for blob, err := range store.Skim(r.Repo, blobs, conceal.MaxFile) {
		if err != nil {
			return nil, err
		}
		if blob.Size() > conceal.MaxFile {
			return nil, fmt.Errorf("a file of over %d MiB cannot be searched for secrets",
				conceal.MaxFile>>20)
		}
		if name := r.secrets.Find(blob.Body); name != "" {
			redacted, err := r.redactBlob(ctx, blob.Body)
			if err != nil {
				return nil, err
			}
			taints[git.Hash(blob.Hash().String())] = taint{name, redacted}
		}
	}
	return taints, nil
}

// redactBlob returns "" for content that a mark would only corrupt.
func (r *rewrite) redactBlob(ctx context.Context, content []byte) (git.Hash, error) {
	const largestText = 8 << 20
	if len(content) > largestText || !utf8.Valid(content) || slices.Contains(content, 0) {
		return "", nil
	}
	name, err := r.pipe(ctx, r.secrets.Redact(string(content)), "hash-object", "-w", "--stdin")
	return git.Hash(strings.TrimSpace(name)), err
}

// learnSecrets leaves out what the base's files already say. Policies name settings
// such as a region among the secrets, since nothing else passes a variable to a job.
func (r *rewrite) learnSecrets(ctx context.Context) {
	for _, secret := range r.Secrets {
		for _, part := range conceal.Parts(secret) {
			if strings.Contains(part, "\n") || !r.baseSays(ctx, part) {
				r.secrets.AddPart(secret.Name, part)
			}
		}
	}
}

// baseSays passes the line on standard input, since any process can read another's arguments.
func (r *rewrite) baseSays(ctx context.Context, line string) bool {
	_, err := r.pipe(ctx, line+"\n",
		"grep", "--quiet", "--fixed-strings", "-f", "-", string(r.Base))
	return err == nil
}
