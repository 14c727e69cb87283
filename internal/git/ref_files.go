package git

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// refFiles reads refs from git's files, as gitrepository-layout(5) describes them, at a hundredth
// of the cost of a process. It remembers nothing between questions. It answers only where all that
// it meets is plain, and leaves the rest to git: a reftable, a damaged ref, a name beyond ASCII.
//
// It reads a ref's own file before packed-refs, as git does. Packing and deleting both write that
// list first and remove the file last, so neither can hide a ref or bring back an old value.
type refFiles struct{ gitDir, commonDir string }

// errAskGit says that the files give no plain answer.
var errAskGit = errors.New("the ref is not in a plain file")

const (
	symbolicMark = "ref: "
	// longPackedRefs is the size past which git's search of that file beats reading it whole.
	longPackedRefs = 1 << 20
)

// refFiles reports false beside a reftable, where git puts a file in place of refs/heads.
func (r *Repo) refFiles() (files refFiles, inUse bool) {
	heads, err := os.Stat(filepath.Join(r.CommonDir, Heads))
	return refFiles{r.GitDir, r.CommonDir}, r.CommonDir != "" && err == nil && heads.IsDir()
}

// plainName reports whether a name is a valid ref that all worktrees share, or a folder of them.
// It has no character that git could read as a pattern or as part of a revision.
func plainName(name string) bool {
	parts := strings.Split(strings.TrimSuffix(name, "/"), "/")
	shared := len(parts) > 1 && parts[0] == "refs" &&
		slices.Contains([]string{"heads", "remotes", "tags", "uap"}, parts[1])
	return shared && !slices.ContainsFunc(parts, func(part string) bool {
		dotted := strings.Trim(part, ".") != part || strings.Contains(part, "..")
		return part == "" || dotted || strings.HasSuffix(part, ".lock") ||
			strings.ContainsFunc(part, specialInName)
	})
}

func specialInName(c rune) bool {
	return c <= ' ' || c >= '~' || strings.ContainsRune(`^:?*[\@`, c)
}

// loose returns the content of a ref's own file, or "" if it has none.
func (f refFiles) loose(name string) (string, error) {
	path := filepath.Join(f.commonDir, name)
	if name == "HEAD" {
		path = filepath.Join(f.gitDir, name)
	} else if !plainName(name) || strings.HasSuffix(name, "/") {
		return "", errAskGit
	}
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err != nil || !info.Mode().IsRegular() {
		return "", errAskGit
	}
	data, err := os.ReadFile(path)
	content := strings.TrimSuffix(string(data), "\n")
	isPlain := ParseHash(content).Valid() || strings.HasPrefix(content, symbolicMark)
	if err != nil || !isPlain {
		return "", errAskGit
	}
	return content, nil
}

// packed returns the refs in packed-refs that are wanted.
func (f refFiles) packed(wanted func(name string) bool) (map[string]Hash, error) {
	refs, path := map[string]Hash{}, filepath.Join(f.commonDir, "packed-refs")
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return refs, nil
	}
	if err != nil || info.Size() > longPackedRefs {
		return nil, errAskGit
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(data)) {
		line, whole := strings.CutSuffix(line, "\n")
		hash, name, _ := strings.Cut(line, " ")
		switch {
		case !whole:
			return nil, errAskGit
		case hash == "#" || strings.HasPrefix(hash, "^"): // the header, or what a tag points at
		case len(hash) != len(EmptyTree) || !strings.HasPrefix(name, "refs/"):
			return nil, errAskGit
		case !wanted(name):
		case !ParseHash(hash).Valid() || !plainName(name):
			return nil, errAskGit
		default:
			refs[name] = Hash(hash)
		}
	}
	return refs, nil
}

// follow returns the ref that a name stands for, which is itself unless it is symbolic, and what
// that ref's own file holds.
func (f refFiles) follow(name string) (target string, tip Hash, err error) {
	content, err := f.loose(name)
	if target, symbolic := strings.CutPrefix(content, symbolicMark); symbolic {
		name = target
		content, err = f.loose(name)
	}
	if err != nil || strings.HasPrefix(content, symbolicMark) {
		return "", "", errAskGit
	}
	return name, Hash(content), nil
}

// tip returns what a ref holds, or "" if there is none.
func (f refFiles) tip(name string) (Hash, error) {
	refs, err := f.named([]string{name})
	return refs[name], err
}

// named returns those of the refs that exist.
func (f refFiles) named(names []string) (map[string]Hash, error) {
	refs, unfound := map[string]Hash{}, map[string][]string{} // the names that lead to each ref
	for _, name := range names {
		switch target, tip, err := f.follow(name); {
		case err != nil:
			return nil, err
		case tip == "":
			unfound[target] = append(unfound[target], name)
		default:
			refs[name] = tip
		}
	}
	if len(unfound) == 0 {
		return refs, nil
	}
	packed, err := f.packed(func(name string) bool { return unfound[name] != nil })
	for target, tip := range packed {
		for _, name := range unfound[target] {
			refs[name] = tip
		}
	}
	return refs, err
}

// list returns the refs at or under the given names.
func (f refFiles) list(prefixes []string) (map[string]Hash, error) {
	odd := slices.ContainsFunc(prefixes, func(prefix string) bool { return !plainName(prefix) })
	if odd || len(prefixes) == 0 {
		return nil, errAskGit
	}
	wanted := func(name string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool {
			rest, ok := strings.CutPrefix(name, prefix)
			return ok && (rest == "" || rest[0] == '/' || strings.HasSuffix(prefix, "/"))
		})
	}
	loose := map[string]Hash{}
	visit := func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil || entry.IsDir() || strings.HasSuffix(name, ".lock") || !wanted(name):
			return err
		}
		if loose[name], err = f.tip(name); loose[name] == "" {
			return errAskGit // it dangles, or has just been deleted
		}
		return err
	}
	for _, prefix := range prefixes {
		err := fs.WalkDir(os.DirFS(f.commonDir), strings.TrimSuffix(prefix, "/"), visit)
		if err != nil {
			return nil, err
		}
	}
	refs, err := f.packed(wanted)
	if err == nil {
		maps.Copy(refs, loose)
	}
	return refs, err
}
