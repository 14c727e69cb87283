package githooks

import (
	"fmt"
	"strings"

	"git-uap/hooks/internal/contract"
)

// mark is in every script and line that init writes for git.
const mark = "# Added by git uap init"

// hookScript returns the shell that runs the gate together with theirs, the body of a function that
// runs the hook which was there before. Before a commit theirs goes first, since it may stage
// more; before a push it goes last, since it may upload something.
func hookScript(name Name, flags, theirs string) string {
	steps := `uap_theirs "$@"
uap_status=$?
[ $uap_status = 0 ] || exit $uap_status
uap_ours
`
	if name == PrePush {
		steps = `uap_refs=$(cat && echo .)
printf %s "${uap_refs%.}" | uap_ours "$@" || exit
printf %s "${uap_refs%.}" | uap_theirs "$@"
`
	}
	return fmt.Sprintf(`#!/bin/sh
%[1]s; "git uap uninstall" puts back what was here.
uap_ours() (
	command -v git-uap >/dev/null || PATH="$PATH:$(git config %[2]s || true)"
	command -v git-uap >/dev/null && exec git-uap hook %[3]s %[7]s"$@"
	echo "$0: git-uap is not on PATH: install it again, or skip the hooks once with --no-verify" >&2
	exit 2
)
uap_theirs() (
	%[4]s
)
[ -z "${%[5]s-}" ] || { uap_ours; exit; }
%[6]sexit
`, mark, contract.BinKey, name, theirs, contract.ProbeVariable, steps, flags)
}

func isHookScript(content []byte) bool {
	return strings.HasPrefix(string(content), "#!/bin/sh\n"+mark+";")
}
