package suite

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// lostCode counts what a change takes out of the code beside its tests, less what it puts in. A
// move counts as nothing.
type lostCode struct {
	declarations map[string]int    // functions and types, by name
	constants    map[string]int    // with variants and fields
	parts        map[string]int    // the parts of all words, in comments and messages too
	renamed      map[string]string // the new names of the declarations that are only renamed
	// The stems of the files that are deleted, along with most of what they declared.
	files wordSet
}

func newLostCode() lostCode {
	return lostCode{
		declarations: map[string]int{}, constants: map[string]int{}, parts: map[string]int{},
		renamed: map[string]string{}, files: wordSet{},
	}
}

func (c lostCode) lacks(name string) bool { return c.declarations[name]+c.constants[name] > 0 }

func weighCode(files []*changedFile) lostCode {
	files = list.Filter(files, func(f *changedFile) bool { return f.holdsCode })
	each := source.Map(files, (*changedFile).weighCode)
	all := newLostCode()
	for _, lost := range each {
		maps.Copy(all.renamed, lost.renamed)
		for name, count := range lost.declarations {
			all.declarations[name] += count
		}
		for name, count := range lost.constants {
			all.constants[name] += count
		}
		for part, count := range lost.parts {
			all.parts[part] += count
		}
	}
	for i, f := range files {
		if f.After == "" {
			declared := slices.Collect(maps.Keys(each[i].declarations))
			moved := list.Without(declared, func(name string) bool {
				return all.declarations[name] > 0
			})
			isGone := f.language != nil && 2*len(moved) <= len(declared)
			all.files[stem(f.Path)] = all.files[stem(f.Path)] || isGone
		}
	}
	return all
}

func (f *changedFile) weighCode() lostCode {
	if f.language == nil {
		return lostCode{}
	}
	lost, words := newLostCode(), map[string]int{}
	removed, added := outsideTests(f.Removed(), f.before), outsideTests(f.Added(), f.after)
	lost.renamed = f.renames(removed, added)
	count := func(text string, lines []source.Line, sign int) {
		for _, line := range lines {
			if name := f.language.Declares(line.Text); name != "" {
				lost.declarations[name] += sign
			} else if name := f.language.DeclaresConstant(text, line); name != "" {
				lost.constants[name] += sign
			}
			for _, word := range source.Words(line.Text) {
				words[word] += sign
			}
		}
	}
	count(f.Before, removed, 1)
	count(f.After, added, -1)
	maps.DeleteFunc(lost.constants, func(name string, fewer int) bool {
		return fewer > 0 && source.CountWord(f.After, name, 1) > 0
	})
	for name := range lost.renamed {
		delete(words, name)
	}
	for word, fewer := range words {
		for part := range source.PartsOf(word) {
			lost.parts[part] += fewer
		}
	}
	return lost
}

// renames pairs the declarations that differ only in name, and whose bodies stay.
func (f *changedFile) renames(removed, added []source.Line) map[string]string {
	renamed := map[string]string{}
	if len(removed) == 0 {
		return renamed
	}
	newNames := f.loneDeclarations(f.After, added)
	for signature, name := range f.loneDeclarations(f.Before, removed) {
		if newName, ok := newNames[signature]; ok {
			renamed[name] = newName
		}
	}
	return renamed
}

// loneDeclarations returns the names that lines declare, by the rest of the line, unless the next
// line changed too.
func (f *changedFile) loneDeclarations(text string, lines []source.Line) map[string]string {
	names := map[string]string{}
	for i, line := range lines {
		if i+1 < len(lines) &&
			strings.TrimSpace(text[line.Offset+len(line.Text):lines[i+1].Offset]) == "" {
			continue
		}
		name := cmp.Or(f.language.Declares(line.Text), f.language.DeclaresConstant(text, line))
		if name != "" {
			names[strings.Replace(line.Text, name, "", 1)] = name
		}
	}
	return names
}

func outsideTests(lines []source.Line, side *testFile) []source.Line {
	if side == nil {
		return lines
	}
	return list.Without(lines, func(line source.Line) bool {
		return side.unitAt(line.Offset) != nil
	})
}

// stem is what a test file and the file that it tests have in common.
func stem(file string) string {
	parts := slices.Collect(source.PartsOf(strings.TrimSuffix(path.Base(file), path.Ext(file))))
	parts = slices.DeleteFunc(parts, func(part string) bool {
		return part == "test" || part == "tests" || part == "spec"
	})
	name := strings.Join(parts, "")
	if !slices.Contains([]string{"index", "mod", "init", ""}, name) {
		return name
	}
	return strings.Join(slices.Collect(source.PartsOf(path.Base(path.Dir(file)))), "")
}
