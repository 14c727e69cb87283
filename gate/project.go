package gate

import (
	"sync"

	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// A storedProject is a [source.Project] that reads from git what the change does not touch.
// The checks cannot fail, so it keeps its first failure, which voids what they found.
type storedProject struct {
	diff    Diff
	changed []file
	deltas  []*source.Delta // of those whose text changes

	mu     sync.Mutex
	files  map[string]*file         // nil until they are listed
	read   map[string]*source.Delta // kept, so that each file is parsed once
	paths  []string
	failed error
}

func (d Diff) project(changed []file) *storedProject {
	return &storedProject{diff: d, changed: changed, deltas: textChanges(changed)}
}

func (p *storedProject) Paths() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.list()
	return p.paths
}

func (p *storedProject) list() {
	if p.files != nil {
		return
	}
	p.files, p.read = map[string]*file{}, map[string]*source.Delta{}
	for _, d := range p.deltas {
		p.read[d.Path] = d
	}
	if parents := p.diff.parents; len(parents) > 0 {
		defer p.diff.reader.Hold()()
		objects, err := p.diff.reader.Objects()
		if p.failed = err; err == nil {
			p.failed = treeOf(objects, parents[0]).eachFile(func(path string, v version) {
				p.files[path] = &file{path, v, v}
			})
		}
	}
	for _, f := range p.changed {
		p.files[f.path] = &f
		if !f.new.exists() {
			delete(p.files, f.path)
		}
	}
	p.paths = list.Keys(p.files)
}

func (p *storedProject) Read(paths []string) []*source.Delta {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.list()
	var unread []*version
	for _, path := range paths {
		if f := p.files[path]; f.new.blob == nil {
			unread = append(unread, &f.new)
		}
	}
	if p.failed == nil {
		p.failed = p.diff.readBlobs(unread)
	}
	if p.failed != nil {
		return nil
	}
	deltas := make([]*source.Delta, len(paths))
	for i, path := range paths {
		if p.read[path] == nil {
			text := p.files[path].new.sourceText()
			p.read[path] = &source.Delta{Path: path, Before: text, After: text}
		}
		deltas[i] = p.read[path]
	}
	return deltas
}

func (p *storedProject) failure() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.failed
}
