package store

import (
	"sync"

	"git-uap/internal/git"
)

// Shared is one reader for work that overlaps. Its process starts with the first use, and ends when
// the last hold is released.
type Shared struct {
	repo *git.Repo

	mu      sync.Mutex
	holds   int
	objects *Objects
}

// Share returns a shared reader, and starts nothing.
func Share(r *git.Repo) *Shared { return &Shared{repo: r} }

// Hold keeps the reader open until release is called.
func (s *Shared) Hold() (release func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.holds++
	return s.release
}

func (s *Shared) release() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.holds--; s.holds == 0 && s.objects != nil {
		go s.objects.Close() // nobody need wait for its process to end
		s.objects = nil
	}
}

// Objects returns the reader to a caller that holds it.
func (s *Shared) Objects() (objects *Objects, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.objects == nil {
		if objects, err = Open(s.repo); err != nil {
			return nil, err
		}
		s.objects = objects
	}
	return s.objects, nil
}
