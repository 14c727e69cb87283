package shortcut

import "git-uap/gate/internal/source"

// Prepare compiles, ahead of [Compare], the patterns that nearly all new code is tried on.
func Prepare() {
	source.Compile(leadsTo, joinsEntry, opensEntry, givesLiteral, gives, literal, answerSigns)
}
