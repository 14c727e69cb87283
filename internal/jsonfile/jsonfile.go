// Package jsonfile keeps one value in a file of our own, which only this user can read.
package jsonfile

import (
	"encoding/json"
	"os"

	"git-uap/internal/atomicfile"
	"git-uap/internal/fspath"
)

// Read fills in a value from a file.
func Read[T any](path string, into *T) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// ReadIfThere is like [Read], but leaves the value as it is if there is no file.
func ReadIfThere[T any](path string, into *T) error {
	data, err := fspath.ReadIfThere(path)
	if err != nil || data == nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// Write replaces the file at once, making its folder if need be.
func Write[T any](path string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data, 0o600)
}
