package shortcut

import (
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

// A shell script has no handlers, and often no functions. It refuses by its exit status, and drops
// an error by ignoring one.

// findDroppedExits finds a script that carries on where it used to fail.
func (f *file) findDroppedExits() {
	lost := list.Without(f.Removed(), func(l source.Line) bool {
		return !f.signs.Abort.Match(l.Text) || strings.HasPrefix(l.Text, "#")
	})
	isRewritten := len(f.Added()) > mostDropped || len(lost) > mostDropped
	if len(lost) == 0 || isRewritten || f.excusesDrops() {
		return
	}
	if exitsAnotherWay := len(f.AddedMatching(f.signs.Abort)) > 0; exitsAnotherWay {
		return
	}
	f.found = append(f.found, source.Remark{
		Path: f.Path, Offset: lost[0].Offset, Removed: true, Doubt: doubt.DroppedCheck,
		Message: "the script no longer has `" + text.Clip(lost[0].Text, 80) + "`, and no test says why",
	})
}

// findIgnoredStatuses finds a command whose failure used to end a script, and no longer does.
func (f *file) findIgnoredStatuses() {
	if !f.work.Asks(asksToCarryOn) {
		f.findDrops(f.signs.Ignore, func(old, program string) bool {
			return strings.HasPrefix(old, program) && !f.signs.Ignore.Match(old)
		})
	}
}
