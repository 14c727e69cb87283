// Package stored opens the repositories under testdata, one for each format, that every later
// version must read, and finds what a format has and its repository lacks.
package stored

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"git-uap/internal/fspath"
	"git-uap/internal/testkit/scratch"
)

// Path returns a file of a format's folder.
func Path(format int, name string) string {
	dir, _ := filepath.Abs(".") // a test runs in its package's folder
	for dir != filepath.Dir(dir) && !fspath.Exists(filepath.Join(dir, "go.mod")) {
		dir = filepath.Dir(dir)
	}
	return filepath.Join(dir, "testdata", fmt.Sprint("format-", format), name)
}

// Open returns a bare copy of a format's repository.
func Open(tb testing.TB, format int) scratch.Repo {
	repo := scratch.NewBare(tb)
	repo.Git("fetch", "--quiet", Path(format, "repository.bundle"), "refs/*:refs/*")
	return repo
}

// Missing names the kinds that no entry is of, and their fields with a format tag that none sets.
func Missing[E any](kinds, entries []E) []string {
	present := map[string]bool{}
	for _, entry := range entries {
		present[reflect.TypeOf(entry).String()] = true
		noteSet(reflect.ValueOf(entry), present)
	}
	var missing []string
	for _, kind := range kinds {
		root := reflect.TypeOf(kind)
		wanted := []string{root.String()}
		walk(root, "", func(_ string, owner reflect.Type, field reflect.StructField) bool {
			if field.Tag.Get("format") != "" {
				wanted = append(wanted, owner.String()+"."+field.Name)
			}
			return true
		})
		isPresent := func(name string) bool { return present[name] }
		missing = append(missing, slices.DeleteFunc(wanted, isPresent)...)
	}
	slices.Sort(missing)
	return slices.Compact(missing)
}

func noteSet(value reflect.Value, present map[string]bool) {
	switch value.Kind() {
	case reflect.Pointer:
		noteSet(value.Elem(), present)
	case reflect.Slice, reflect.Map:
		for _, element := range value.Seq2() {
			noteSet(element, present)
		}
	case reflect.Struct:
		for field, inner := range value.Fields() {
			if !inner.IsZero() && (field.IsExported() || field.Anonymous) {
				present[value.Type().String()+"."+field.Name] = true
				noteSet(inner, present)
			}
		}
	}
}

// OldestFields returns a line with the JSON fields that a kind has in format 1, at any depth.
func OldestFields[E any](name string, kind E) string {
	var paths []string
	walk(reflect.TypeOf(kind), "", func(path string, _ reflect.Type, field reflect.StructField) bool {
		oldest := field.Tag.Get("format") == ""
		if oldest && !field.Anonymous {
			paths = append(paths, path)
		}
		return oldest
	})
	slices.Sort(paths)
	return strings.Join(append([]string{name}, paths...), " ") + "\n"
}

// walk visits each field that JSON has, and goes into those for which visit says so.
func walk(
	t reflect.Type, above string,
	visit func(path string, owner reflect.Type, field reflect.StructField) bool,
) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		walk(t.Elem(), above, visit)
	case reflect.Struct:
		for field := range t.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name == "-" || !field.IsExported() && !field.Anonymous {
				continue
			}
			path := strings.Trim(above+"."+name, ".")
			if visit(path, t, field) {
				walk(field.Type, path, visit)
			}
		}
	}
}
