// Package process looks at this machine's processes, and sets a child apart from the signals that
// its parent gets. A process can end at any moment, so one that cannot be seen is no error: it is
// left out. Only Linux and macOS show any.
package process

// Entry is a process, by the ids that it has for us.
type Entry struct{ ID, Parent, Group int }

// Descendants returns the ids of all the processes below one, each after its parent.
func Descendants(all []Entry, root int) []int {
	children := map[int][]int{}
	for _, p := range all {
		children[p.Parent] = append(children[p.Parent], p.ID)
	}
	ids := children[root]
	for i := 0; i < len(ids); i++ {
		ids = append(ids, children[ids[i]]...)
	}
	return ids
}
