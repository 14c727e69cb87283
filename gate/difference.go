package gate

import (
	"strings"

	"git-uap/gate/internal/source"
	"git-uap/internal/secret"
)

// mayBringCredential reports whether a version of a file has a credential near where it differs
// from another. Those of an env file have no form to go by, so any version of one may.
func mayBringCredential(path, other, version string) bool {
	if secret.IsEnvFile(path) {
		return true
	}
	for _, part := range differences(other, version) {
		if len(secret.Find(part)) > 0 {
			return true
		}
	}
	return false
}

const (
	// margin is longer than a credential needs to be recognised.
	margin = 1024
	// probe is how many bytes are looked for, to take two versions up together again. They must then
	// agree for a stretch, since short pieces of code repeat.
	probe, stretch = 32, 256
	// A probe is looked for some steps ahead. Steps double while it is not found, so time stays
	// linear.
	firstStep, reach = 128, 4
)

// differences returns the parts of a version that are not deep within text that another has too.
func differences(other, version string) []string {
	var parts []string
	from, there, step := 0, 0, firstStep
	for at := 0; at+probe <= len(version); {
		ahead := other[there:min(len(other), there+reach*step)]
		skipped, same := strings.Index(ahead, version[at:at+probe]), 0
		if skipped >= 0 {
			same = source.CommonLength(other[there+skipped:], version[at:])
		}
		if same < stretch {
			at, step = at+step, 2*step
			continue
		}
		there += skipped
		switch {
		case same > margin && at == 0 && there == 0: // nothing stands before it in either
			from = same - margin
		case same > 2*margin:
			parts, from = append(parts, version[from:at+margin]), at+same-margin
		}
		at, there, step = at+same, there+same, firstStep
	}
	return append(parts, version[from:])
}
