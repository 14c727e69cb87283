package intent

import "slices"

// verb is the word that says what a call does.
type verb struct {
	verbClass
	word string
	// isSubcommand is false for a word in the program's name or in a flag, which may only describe
	// a mode.
	isSubcommand bool
}

func classify(word string, isSubcommand bool) (verb, bool) {
	for _, class := range verbClasses {
		if class.verbs.has(word) {
			return verb{class, word, isSubcommand}, true
		}
	}
	return verb{}, false
}

// verb finds the first verb in the subcommands, else in the name, else in the flags. A harmless one
// ends the search.
func (s sentence) verb() (verb, bool) {
	for i, word := range s.subcommands {
		if harmless.has(word) {
			return verb{}, false
		}
		// As in release list.
		mayBeNoun := word == "deploy" || word == "release"
		isNoun := mayBeNoun && s.subcommands[i+1:].startsWith(harmless)
		if v, ok := classify(word, true); ok && !isNoun {
			return v, true
		}
	}
	if s.name.has(harmless) && !s.name.has("and") { // check-deploy.sh, but not build-and-deploy.sh
		return verb{}, false
	}
	for _, word := range s.name {
		if v, ok := classify(word, false); ok {
			return v, true
		}
	}
	for _, flag := range s.flags {
		if word := flagVerbs.prefixOf(flag); word != "" {
			return classify(word, false)
		}
	}
	return verb{}, false
}

// bearsOut reports whether the rest of the call shows that the verb reaches something shared.
func (s sentence) bearsOut(v verb) bool {
	switch {
	case s.all.has(liveTargets):
		return true
	case s.all.has(localTargets), s.local:
		return false
	}
	needed := v.signs
	switch {
	case s.Kind == Familiar:
		needed = max(needed, 2)
	case !v.isSubcommand, deleting.has(v.word) && s.namesSmallThing():
		needed++
	}
	nouns := slices.Concat(s.subcommands, s.flags)
	if !v.isSubcommand {
		nouns = append(nouns, s.name...)
	}
	signs := 0
	for _, sign := range []bool{nouns.hasNoun(resources), s.flags.has(insistence), s.remote} {
		if sign {
			signs++
		}
	}
	return signs >= needed
}

// namesSmallThing reports whether the call is about a file, or an item of a short list as in todo
// delete 3.
func (s sentence) namesSmallThing() bool {
	isItem := func(arg string) bool { return len(arg) <= 3 && isNumber(arg) }
	return slices.ContainsFunc(s.Args, isItem) || slices.ContainsFunc(s.operands, s.IsFile)
}
