package git

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// `git prune`, run by hand, also deletes the loose objects that got their ref after it began, and
// unlike gc it gives no sign that it is running. So each such object has a spare for a while: a
// second name for its file, in a folder that git does not know.

// spareLife outlasts a prune of a very large repository.
const spareLife = time.Hour

// spare gives objects their spares. One that is packed has no file, and needs none.
func (r *Repo) spare(objects []Hash) {
	if len(objects) == 0 {
		return
	}
	_ = os.MkdirAll(r.Private("spares"), 0o777)
	for _, object := range objects {
		_ = os.Link(r.looseFile(object), r.spareFile(object))
	}
}

// RestorePruned puts back the files of objects that have lately gained a ref, and then drops the
// spares that have served their time. [Open] calls it, and a process that lasts should again.
//
// Where nothing was pruned, it costs one look at each object.
func (r *Repo) RestorePruned() {
	spares, _ := os.ReadDir(r.Private("spares"))
	for _, spare := range spares {
		object := Hash(spare.Name())
		if !object.Valid() {
			continue
		}
		info, err := os.Lstat(r.looseFile(object)) // it is the same file, and so as old
		if err != nil {
			info, err = r.restore(object)
		}
		if err == nil && time.Since(info.ModTime()) > spareLife {
			_ = os.Remove(r.spareFile(object))
		}
	}
}

// restore gives an object its file again, and describes the spare.
func (r *Repo) restore(object Hash) (fs.FileInfo, error) {
	info, err := os.Lstat(r.spareFile(object))
	if err == nil && info.Size() > 0 { // a crash leaves empty ones, which a person may delete
		_ = os.Mkdir(filepath.Dir(r.looseFile(object)), 0o777)
		_ = os.Link(r.spareFile(object), r.looseFile(object))
	}
	return info, err
}

func (r *Repo) spareFile(object Hash) string { return r.Private("spares", string(object)) }

func (r *Repo) looseFile(object Hash) string {
	return filepath.Join(r.CommonDir, "objects", string(object[:2]), string(object[2:]))
}
