package main

import (
	"bytes"
	"os"
	"testing"

	"git-uap/internal/testkit/expect"
)

func TestTheCompiledEntriesAreCurrent(t *testing.T) {
	want, err := compile("../../../../rules")
	expect.OK(t, err)
	got, err := os.ReadFile("../entries_gen.go")
	expect.OK(t, err)
	if !bytes.Equal(got, want) {
		t.Fatal("entries_gen.go is out of date: run go generate ./policies/...")
	}
}
