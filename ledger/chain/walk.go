package chain

import (
	"errors"
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync"

	"git-uap/internal/git"
	"git-uap/internal/git/store"
	"git-uap/internal/list"
)

// ErrDiverged says that a chain does not pass through the commit where a walk was to start.
var ErrDiverged = errors.New("the chain does not continue from the last entry seen")

// DamageHint is the remedy for a chain that git cannot read. Deleting a ref only makes a rewind,
// which sync undoes.
const DamageHint = "run `git fsck --name-objects`, delete the empty objects and the refs under " +
	"refs/uap/ that it names, and run `git uap sync`"

// Stretch is part of a chain, listed but not yet read.
type Stretch struct {
	repo  *git.Repo
	links []step
}

type step struct{ hash, parent git.Hash }

// Between lists the links after since, up to tip. An empty since means from the start.
// Only first parents count, so a merge cannot pass off another history as a continuation.
// A tip that is no commit, such as a tag of one, continues nothing.
func Between(repo *git.Repo, since, tip git.Hash) (Stretch, error) {
	if since == tip {
		return Stretch{}, nil
	}
	if tip == "" {
		return Stretch{}, ErrDiverged
	}
	revisions := string(tip) + "\n"
	if since != "" {
		revisions += "^" + string(since) + "\n"
	}
	stretch, err := listStretch(repo, revisions)
	if err != nil && since != "" {
		if found, lookupErr := repo.HasCommit(since); lookupErr == nil && !found {
			return Stretch{}, ErrDiverged
		}
	}
	if err == nil && !stretch.spans(since, tip) {
		return Stretch{}, ErrDiverged
	}
	return stretch, err
}

func (s Stretch) spans(since, tip git.Hash) bool {
	return s.Len() > 0 && s.links[0].parent == since && s.links[s.Len()-1].hash == tip
}

func listStretch(repo *git.Repo, revisions string) (Stretch, error) {
	revList := []string{"rev-list", "--first-parent", "--parents", "--reverse", "--stdin"}
	out, err := repo.RunInput(revisions, revList...)
	if err != nil { // a hook does not look for what a prune took until it is missed
		repo.RestorePruned()
		out, err = repo.RunInput(revisions, revList...)
	}
	if err != nil {
		return Stretch{}, err
	}
	stretch := Stretch{repo: repo}
	for line := range strings.Lines(out) {
		names := append(strings.Fields(line), "")
		stretch.links = append(stretch.links, step{git.Hash(names[0]), git.Hash(names[1])})
	}
	return stretch, nil
}

// Len returns the number of links.
func (s Stretch) Len() int { return len(s.links) }

// Links yields the links, oldest first, checking their signatures on every core.
func (s Stretch) Links() iter.Seq2[Link, error] {
	return func(yield func(Link, error) bool) {
		if s.Len() == 0 {
			return
		}
		batches := make(chan *batch, 2*runtime.GOMAXPROCS(0))
		stop := make(chan struct{})
		defer close(stop)
		go s.read(batches, stop)
		for b := range batches {
			b.opened.Wait()
			for _, link := range b.links {
				if !yield(link, nil) {
					return
				}
			}
			if b.err != nil {
				yield(Link{}, b.err)
				return
			}
		}
	}
}

// batch is a run of links that one goroutine opens.
type batch struct {
	links   []Link
	objects []*store.Object
	size    int
	err     error // what ended the read after these links
	opened  sync.WaitGroup
}

const batchBytes = 128 << 10

func (s Stretch) read(batches chan<- *batch, stop <-chan struct{}) {
	defer close(batches)
	send := func(b *batch) bool {
		b.opened.Go(func() {
			for i, obj := range b.objects {
				b.links[i].Flaw = b.links[i].open(obj)
			}
		})
		select {
		case batches <- b:
			return true
		case <-stop:
			return false
		}
	}
	hashes := list.Map(s.links, func(link step) git.Hash { return link.hash })
	b := &batch{}
	next := s.links
	for obj, err := range store.ReadAll(s.repo, hashes, MaxSize) {
		if err != nil {
			b.err = err
			break
		}
		b.links = append(b.links, Link{Hash: next[0].hash, Parent: next[0].parent})
		b.objects = append(b.objects, obj)
		next = next[1:]
		b.size += len(obj.Body)
		if b.size >= batchBytes {
			if !send(b) {
				return
			}
			b = &batch{}
		}
	}
	send(b)
}

// ReadAll returns the whole chain below each tip, oldest first, with two processes in all.
func ReadAll(repo *git.Repo, tips ...git.Hash) (map[git.Hash][]Link, error) {
	if len(tips) == 0 {
		return nil, nil
	}
	stretch, err := listStretch(repo, git.HashLines(tips...))
	if err != nil {
		return nil, err
	}
	links := make(map[git.Hash]Link, stretch.Len())
	for link, err := range stretch.Links() {
		if err != nil {
			return nil, err
		}
		links[link.Hash] = link
	}
	chains := make(map[git.Hash][]Link, len(tips))
	for _, tip := range tips {
		var line []Link
		for link, ok := links[tip]; ok; link, ok = links[link.Parent] {
			line = append(line, link)
		}
		slices.Reverse(line)
		chains[tip] = line
	}
	return chains, nil
}
