// Package policies reads a repository's policy file, and holds the built-in rules as data.
//
// [Load] and [Parse] lay what a person wrote over the defaults and give a [Policy]. A key that is
// unknown, or that YAML would misread, is an error with its line. A [Rule] names a kind of action
// and gives its [Effect]; the files in rules/ say which commands fall under which. Nothing here
// judges: package guard does that.
package policies

import (
	"bytes"
	"os"
	"strings"
	"time"
)

// Path is where a checkout keeps its policy.
const Path = ".uap/policy.yaml"

// Policy is the content of the policy file. Every key is optional.
type Policy struct {
	// Ledger is the first commit of refs/uap/ledger, which `git uap init` writes here.
	Ledger Pin `yaml:"ledger"`

	GuardSettings `yaml:",inline"`
	Approvals     Approvals `yaml:"approvals"`
	Gate          Gate      `yaml:"gate"`
	Queue         Queue     `yaml:"queue"`
	Missions      Missions  `yaml:"missions"`
	GitHub        GitHub    `yaml:"github"`
}

// Default returns the policy of a repository that has no policy file.
func Default() Policy {
	const minute, hour = Duration(time.Minute), Duration(time.Hour)
	allBlock := Checks{Block, Block, Block, Block, Block, Block}
	profile := Workstation
	if os.Getenv("GITHUB_ACTIONS") == "true" {
		profile = Disposable
	}
	return Policy{
		GuardSettings: GuardSettings{Profile: profile, Unknown: Pass},
		Approvals:     Approvals{Prompt: PromptInbox, Wait: 24 * hour, Grant: hour},
		Gate:          Gate{Checks: allBlock, MaxFileSize: 5 << 20},
		Queue:         Queue{Batch: 8, Timeout: 30 * minute},
		Missions: Missions{
			Merge:         MergeByPerson,
			Attempts:      3,
			Continuations: 5,
			Timeout:       30 * minute,
			Backoff:       minute,
			Parallel:      4,
			MinutesPerDay: 480,
		},
		GitHub: GitHub{Label: "uap", CheckTimeout: hour, Poll: 24 * hour, Land: LandAuto},
	}
}

// Parse reads a policy file's content over the defaults.
func Parse(data []byte) (Policy, error) {
	policy := Default()
	if pin, ok := onlyPin(data); ok {
		policy.Ledger = pin
		return policy, nil
	}
	if err := Decode(data, &policy); err != nil {
		return Policy{}, &FileError{err}
	}
	if err := policy.check(data); err != nil {
		return Policy{}, &FileError{err}
	}
	policy.Queue.Base = strings.TrimPrefix(policy.Queue.Base, "refs/heads/")
	return policy, nil
}

// SameFile reports whether two copies of a policy file differ in no more than their line endings,
// which git may convert on checkout.
func SameFile(a, b []byte) bool {
	withoutCR := func(file []byte) []byte { return bytes.ReplaceAll(file, []byte("\r"), nil) }
	return bytes.Equal(withoutCR(a), withoutCR(b))
}

// FileError is a fault in the policy file.
type FileError struct{ Err error }

func (e *FileError) Error() string { return Path + ": " + e.Err.Error() }
func (e *FileError) Unwrap() error { return e.Err }

// Remedy says what to do next.
func (e *FileError) Remedy() string {
	return "correct the file, then check it with `git uap doctor`"
}
