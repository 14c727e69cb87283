package shortcut

import (
	"slices"

	"git-uap/gate/internal/source"
)

// counterpart returns a function as the change's other side has it, going by its place among its
// namesakes.
func counterpart(side, other *source.File, name string, function source.Node) (source.Node, bool) {
	others := other.FunctionsNamed(name)
	if len(others) == 0 {
		return source.Node{}, false
	}
	isIt := func(n source.Node) bool { return n.Start == function.Start }
	place := slices.IndexFunc(side.FunctionsNamed(name), isIt)
	return others[min(max(place, 0), len(others)-1)], true
}

func (f *file) hadFunction(name string) bool { return len(f.Old().FunctionsNamed(name)) > 0 }
