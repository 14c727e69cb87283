package backlog

import (
	"slices"
	"strings"
)

// Shared text is copied into each mission, and all of those must fit in one entry of the ledger.
const (
	maxShared      = 8 << 10
	maxSharedInAll = 256 << 10
)

// SharedIntro starts the text that a task shares with others, so that no worker takes it for more
// to do.
const SharedIntro = "The backlog also says this. Keep to it, and do only your own task:\n\n"

// section is the whole file, or the part under a heading, a label or an item that is no task.
// Its text holds for its tasks. If it has none, as "Conventions" has not, it holds for those of the
// section around it.
type section struct {
	level    int // 0 for the file
	heading  string
	lines    []string
	hasTasks bool // done or not
	outer    *section
	inner    []*section
	// shared is all the text that holds for its tasks.
	shared string
}

// These levels are below that of every heading.
const (
	labelLevel = 7
	itemLevel  = 8
)

// enclosing returns the innermost section that a new one of a level would be in.
func (s *section) enclosing(level int) *section {
	for s.level >= level {
		s = s.outer
	}
	return s
}

// next returns the section that follows s, inside it or not.
func (s *section) next(level int, heading string) *section {
	outer := s.enclosing(level)
	outer.inner = append(outer.inner, &section{level: level, heading: heading, outer: outer})
	return outer.inner[len(outer.inner)-1]
}

func (s *section) noteTask() {
	for ; s != nil; s = s.outer {
		s.hasTasks = true
	}
}

// text returns what it says, with the sections in it that have no tasks. A heading alone says
// nothing.
func (s *section) text() string {
	parts := slices.Clone(s.lines)
	for _, inner := range s.inner {
		if inner.hasTasks {
			continue
		}
		if text := inner.text(); inner.level == itemLevel {
			parts = append(parts, text)
		} else if text != "" {
			parts = append(parts, "", text)
		}
	}
	text := strings.Trim(strings.Join(parts, "\n"), "\n")
	if text == "" || s.heading == "" {
		return text
	}
	return s.heading + ":\n" + text
}

// share gives s and the sections in it their shared text, and returns what is left of room for it.
// It stops once that is below zero.
func (s *section) share(around string, room int) int {
	own := s.text()
	if room -= len(own); room < 0 {
		return room
	}
	if s.shared = around; own != "" {
		s.shared = strings.TrimLeft(around+"\n\n"+own, "\n")
	}
	for _, inner := range s.inner {
		if inner.hasTasks && room >= 0 {
			room = inner.share(s.shared, room)
		}
	}
	return room
}
