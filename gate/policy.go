package gate

import (
	"errors"

	"git-uap/internal/list"
	"git-uap/policies"
)

// checkPolicy loads the policy that the change would leave, by which all later changes are judged.
func checkPolicy(s *subject) []Finding {
	f, changed := list.Find(s.files, func(f file) bool { return f.path == policies.Path })
	if !changed {
		return nil
	}
	_, err := policies.Parse([]byte(f.new.text))
	if f.new.size > readLimit {
		err = errors.New("the file is too large to read")
	}
	if err == nil {
		return nil
	}
	if inFile, ok := errors.AsType[*policies.FileError](err); ok {
		err = inFile.Err
	}
	finding := Finding{Path: f.path, Message: "the policy would not load: " + err.Error()}
	finding.content = string(f.new.hash)
	if fault, ok := errors.AsType[*policies.LineError](err); ok {
		finding.Line, finding.Excerpt = fault.Line, f.new.line(fault.Line)
	}
	return []Finding{finding}
}
