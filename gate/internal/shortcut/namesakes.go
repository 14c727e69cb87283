package shortcut

import (
	"slices"

	"git-uap/gate/internal/source"
)

// functionsNamed returns the functions of a name, which several types of a file may have.
func functionsNamed(code *source.File, name string) (functions []source.Node) {
	for at := range code.Mentions(name) {
		found, function := code.FunctionAt(at)
		isKnown := len(functions) > 0 && functions[len(functions)-1].Start == function.Start
		if found == name && !isKnown {
			functions = append(functions, function)
		}
		if len(functions) == mostUsers {
			break
		}
	}
	return functions
}

// counterpart returns a function as the change's other side has it, going by its place among its
// namesakes.
func counterpart(side, other *source.File, name string, function source.Node) (source.Node, bool) {
	others := functionsNamed(other, name)
	if len(others) == 0 {
		return source.Node{}, false
	}
	isIt := func(n source.Node) bool { return n.Start == function.Start }
	place := slices.IndexFunc(functionsNamed(side, name), isIt)
	return others[min(max(place, 0), len(others)-1)], true
}

func (f *file) hadFunction(name string) bool { return len(functionsNamed(f.Old(), name)) > 0 }
