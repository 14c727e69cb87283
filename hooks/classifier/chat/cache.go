package chat

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"git-uap/internal/jsonfile"
)

// Cache is a folder of verdicts, which can be deleted at any time. A key's first
// three digits name its file, so the folder never holds more than 4,096.
type Cache string

type cached struct {
	Key string `json:"key"`
	answer
}

// cacheKey covers the action's exact bytes, which the redacted message does not.
func cacheKey(e Endpoint, q Question) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %d", []string{
		e.URL, e.Model, instructions, q.Action.Tool, q.Action.Input, q.Action.Folder,
		q.Scope.Repository, q.Scope.Mission, q.Scope.Goal, q.Scope.Acceptance,
	}, q.Scope.Revision)))
}

func (c Cache) file(key string) string { return filepath.Join(string(c), key[:3]) }

func (c Cache) get(key string) (answer, bool) {
	var entry cached
	if jsonfile.Read(c.file(key), &entry) != nil || entry.Key != key {
		return answer{}, false
	}
	return entry.answer, true
}

func (c Cache) put(key string, found answer) {
	_ = jsonfile.Write(c.file(key), cached{key, found}) // a miss costs only another call
}
