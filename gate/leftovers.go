package gate

import (
	"path"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
)

var (
	// isBackup matches what an editor, a patch or a merge leaves beside a file.
	isBackup = source.NewPattern(`.(?:\.(?:orig|rej|bak|swp)|~)$`)
	// isScratch matches a script or a log that someone made to look into something, at the top of
	// the project. In a folder, such a file may well be a part of it.
	isScratch = source.NewPattern(
		`^(?:scratch|repro(?:duce)?|tmp|temp)(?:[_-]\w+|\d*)\.(?:py|[cm]?js|ts|rb|rs|go|sh)$`,
		`^debug[_-]\w+\.(?:py|[cm]?js|ts|rb|sh)$`, `^(?:py)?test[_-]?(?:output|results?)\.(?:txt|log)$`)
)

// leftovers finds new files that were only of use while the work was done.
func leftovers(s *subject) []Finding {
	var findings []Finding
	for _, f := range s.files {
		isMeant := source.IsForeign(f.path) || s.work.Names(path.Base(f.path))
		if !f.old.exists() && !isMeant && (isBackup.Match(f.path) || isScratch.Match(f.path)) {
			findings = append(findings, Finding{
				Path: f.path, Severity: Warn, Doubt: doubt.Leftover, content: string(f.new.hash),
				Message: "this looks like a backup or a scratch file",
			})
		}
	}
	return findings
}
