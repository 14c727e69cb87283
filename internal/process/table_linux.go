package process

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

// All lists the processes.
func All() []Entry {
	var all []Entry
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if id, err := strconv.Atoi(entry.Name()); err == nil {
			if p, found := find(id); found {
				all = append(all, p)
			}
		}
	}
	if self, _ := os.Readlink("/proc/self"); self != strconv.Itoa(os.Getpid()) {
		return renumbered(all)
	}
	return all
}

// Name returns the name of the file that a process runs, or "".
func Name(id int) string { return strings.TrimSuffix(read(strconv.Itoa(id), "comm"), "\n") }

// ParentAndArguments returns who started a process, and its command line.
func ParentAndArguments(id int) (parent int, argv []string) {
	p, _ := find(id)
	line := read(strconv.Itoa(id), "cmdline")
	return p.Parent, strings.Split(strings.TrimSuffix(line, "\x00"), "\x00")
}

func find(id int) (p Entry, found bool) {
	stat := read(strconv.Itoa(id), "stat")
	afterName := stat[strings.LastIndexByte(stat, ')')+1:] // the name can hold anything
	var state string
	_, err := fmt.Sscan(afterName, &state, &p.Parent, &p.Group)
	p.ID = id
	return p, err == nil
}

func read(entry, file string) string {
	content, _ := os.ReadFile("/proc/" + entry + "/" + file)
	return string(content)
}

// renumbered gives processes the ids that they have here. Inside srt, /proc can be that of an
// outer namespace, whose ids name other processes.
func renumbered(listed []Entry) (own []Entry) {
	depth, ids := len(nestedIDs("self")), map[int]int{}
	for _, p := range listed {
		if nested := nestedIDs(strconv.Itoa(p.ID)); depth > 0 && len(nested) >= depth {
			ids[p.ID], _ = strconv.Atoi(nested[depth-1]) // the kernel wrote it
		}
	}
	for _, p := range listed {
		if ids[p.ID] != 0 {
			own = append(own, Entry{ID: ids[p.ID], Parent: ids[p.Parent]})
		}
	}
	return own
}

// nestedIDs returns a process's id in each of its namespaces, outermost first.
func nestedIDs(entry string) []string {
	_, rest, _ := strings.Cut(read(entry, "status"), "\nNSpid:")
	line, _, _ := strings.Cut(rest, "\n")
	return strings.Fields(line)
}
