package undo

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
)

// What one call reads and saves of the folders that a build makes again.
const (
	maxOutputEntries = 1_000
	maxOutputBytes   = 8 << 20
)

// takeOutputs takes what a person may have put among a build's files. Nothing marks those, but they
// tend to be small and near the top.
func (s *survey) takeOutputs() {
	slices.Sort(s.outputs)
	files := shallowestFiles(slices.Compact(s.outputs))
	slices.SortStableFunc(files, func(a, b version) int { return cmp.Compare(a.size, b.size) })
	var total int64
	for _, file := range files {
		if total += file.size; total > maxOutputBytes {
			return
		}
		s.add(file.path, spare)
	}
}

// shallowestFiles looks at paths, and then below them a level at a time, up to the limit.
func shallowestFiles(paths []string) (files []version) {
	for i := 0; i < len(paths) && i < maxOutputEntries; i++ { // paths grows
		path, name := paths[i], filepath.Base(paths[i])
		if slices.Contains(toolFolders, name) || name == ".git" || isByproduct(path) {
			continue
		}
		if file, err := look(path); err == nil {
			files = append(files, file)
		} else {
			paths = append(paths, firstEntries(path, maxOutputEntries-len(paths))...)
		}
	}
	return files
}

// firstEntries does not list all of a huge folder, as os.ReadDir would. What cannot be read is left
// out, like all that is past the limit.
func firstEntries(dir string, limit int) (paths []string) {
	if limit <= 0 {
		return nil
	}
	folder, err := os.Open(dir + separator) // the separator keeps a named pipe from being opened
	if err != nil {
		return nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(limit)
	for _, name := range names {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}
