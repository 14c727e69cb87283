package settings

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/text"
)

// Element is one item of a list in a JSON file.
type Element struct {
	List  []string // the keys that lead to the list
	Value json.RawMessage
	Mark  Mark
	// Blank is the file to start from when there is none.
	Blank string
	// Comments is set if the file's reader allows them.
	Comments bool
}

// Encode returns value as JSON that leaves shell operators readable. It is for values made of
// strings and numbers.
func Encode[T any](value T) json.RawMessage {
	encoded, _ := text.JSON(value)
	return encoded
}

// Add returns file with the entry at the end of its list, in place of any other version
// of it. The end, because Codex remembers by position which hooks a person has accepted.
func (e Element) Add(file []byte) ([]byte, error) {
	// For a byte-order mark, a strict reader of JSON would reject the file and our entry with it.
	file = text.AsUTF8(file)
	if len(bytes.TrimSpace(file)) == 0 {
		file = []byte(e.Blank)
	}
	doc, path, err := e.descend(file)
	if err != nil {
		return nil, err
	}
	parent, missing := path[len(path)-1], e.List[len(path)-1:]
	if len(missing) > 0 {
		value := fmt.Appendf(nil, "[%s]", e.Value)
		for _, key := range slices.Backward(missing[1:]) {
			value = fmt.Appendf(nil, "{%s:%s}", Encode(key), value)
		}
		return doc.appendTo(parent, string(Encode(missing[0]))+": ", value), nil
	}
	if old, found := e.find(doc, parent); found {
		if sameJSON(doc.source(old), e.Value) || e.shared(doc, old) {
			return file, nil
		}
		return doc.splice(old.start, old.end, doc.layOut(e.Value, doc.indentAt(old.start))), nil
	}
	return doc.appendTo(parent, "", e.Value), nil
}

// Remove returns file without the entry, and without the lists and objects that are then
// empty, unless original, the file as it was before [Element.Add], had them too.
func (e Element) Remove(file, original []byte) ([]byte, error) {
	if !e.Mark.In(file) {
		return file, nil
	}
	file, original = text.AsUTF8(file), text.AsUTF8(original)
	doc, path, err := e.descend(file)
	if err != nil || len(path) <= len(e.List) {
		return file, err
	}
	ours, found := e.find(doc, path[len(path)-1])
	if !found {
		return file, nil
	}
	path = append(path, ours)
	for e.shared(doc, ours) {
		ours, _ = e.find(doc, ours)
		path = append(path, ours)
	}
	_, kept, _ := e.descend(original) // of a file that was blank, nothing is kept
	for len(path)-2 >= max(len(kept), 1) && len(doc.children(path[len(path)-2])) == 1 {
		path = path[:len(path)-1]
	}
	return doc.removeFrom(path[len(path)-2], path[len(path)-1]), nil
}

// descend returns the nodes from the root towards the entry's list, as far as they exist.
func (e Element) descend(file []byte) (document, []node, error) {
	doc, err := parse(file, e.Comments)
	if err != nil {
		return doc, nil, err
	}
	path := []node{doc.root()}
	for depth := 0; ; depth++ {
		here, opener, kind := path[depth], byte('{'), "an object"
		if depth == len(e.List) {
			opener, kind = '[', "a list"
		}
		if doc.plain[here.start] != opener {
			name := cmp.Or(strings.Join(e.List[:depth], "."), "the file")
			return doc, nil, fmt.Errorf("line %d: %s is not %s", doc.line(here.start), name, kind)
		}
		if depth == len(e.List) {
			return doc, path, nil
		}
		next, found := doc.member(here, e.List[depth])
		if !found {
			return doc, path, nil
		}
		path = append(path, next)
	}
}

// find returns the child of parent that holds the mark.
func (e Element) find(doc document, parent node) (node, bool) {
	return list.Find(doc.children(parent), func(n node) bool { return e.Mark.In(doc.source(n)) })
}

// shared reports whether, somewhere below n, the person has put something of their own in a list
// beside ours.
func (e Element) shared(doc document, n node) bool {
	if doc.plain[n.start] == '[' && len(doc.children(n)) > 1 {
		return true
	}
	child, found := e.find(doc, n)
	return found && e.shared(doc, child)
}

func sameJSON(a, b []byte) bool {
	normal := func(data []byte) string {
		var value any
		_ = json.Unmarshal(data, &value) // both were checked
		return string(Encode(value))
	}
	return normal(a) == normal(b)
}
