// Package builtin holds the entries of policies/rules/*.yaml, compiled to a function each.
//
// Decoding even one of them would cost a passing hook call more than all its other work. As
// variables they would be half a megabyte of pointers, which the runtime maps at every start.
package builtin

import (
	"sync"

	"git-uap/policies/guard/rule"
)

//go:generate go run ./compile ../../../rules entries_gen.go

var built sync.Map // from a name to its entry

// Lookup returns the entry of a program, or nil if there is none. It must not be changed.
func Lookup(name string) *rule.Program {
	build := builderOf(name)
	if build == nil {
		return nil
	}
	entry, isBuilt := built.Load(name)
	if !isBuilt {
		entry, _ = built.LoadOrStore(name, build())
	}
	return entry.(*rule.Program)
}
