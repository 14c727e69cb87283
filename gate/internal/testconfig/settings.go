package testconfig

import (
	"fmt"

	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// A placed setting knows its file.
type placed struct {
	setting
	config config
}

func (p placed) finding(removed bool, format string, args ...any) source.Remark {
	message := fmt.Sprintf(format, args...)
	return source.Remark{
		Path: p.config.Path, Offset: p.offset, Removed: removed, Message: message,
		Content: message + p.value,
	}
}

func byValue(p placed) string { return p.value }

func byPlace(p placed) string { return p.config.Path + "\x00" + p.path }

// gather applies pick to both sides of every file.
func gather(configs []config, pick func(outline) []setting) (before, after []placed) {
	for _, c := range configs {
		for _, s := range pick(c.before) {
			before = append(before, placed{s, c})
		}
		for _, s := range pick(c.after) {
			after = append(after, placed{s, c})
		}
	}
	return before, after
}

// under picks the settings whose path matches.
func under(keys source.Pattern) func(outline) []setting {
	return func(o outline) []setting {
		return list.Filter(o.settings, func(s setting) bool { return keys.Match(s.path) })
	}
}
