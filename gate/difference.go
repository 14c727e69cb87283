package gate

import (
	"slices"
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
	return slices.ContainsFunc(partsToSearch(other, version), func(part source.Span) bool {
		return len(secret.Find(version[part.Start:part.End])) > 0
	})
}

// partsToSearch returns where a version differs from another, with the surroundings.
func partsToSearch(other, version string) []source.Span {
	var parts []source.Span
	for _, edited := range differences(other, version) {
		start, end := secret.Surroundings(version, edited.Start, edited.End)
		if last := len(parts) - 1; last >= 0 && start <= parts[last].End {
			start, end = min(start, parts[last].Start), max(end, parts[last].End)
			parts = parts[:last]
		}
		parts = append(parts, source.Span{Start: start, End: end})
	}
	return parts
}

const (
	// probe is how many bytes are looked for, to take two versions up together again. They must then
	// agree for a stretch, since short pieces of code repeat.
	probe, stretch = 32, 256
	// A probe is looked for some steps ahead. Steps double while it is not found, so time stays
	// linear.
	firstStep, reach = 128, 4
)

// differences returns what stands before, between and after the stretches of a version that another
// has too. Where text is only taken out, that is an empty span.
func differences(other, version string) []source.Span {
	var edited []source.Span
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
		edited = append(edited, source.Span{Start: from, End: at})
		at, there, step = at+same, there+skipped+same, firstStep
		from = at
	}
	return append(edited, source.Span{Start: from, End: len(version)})
}
