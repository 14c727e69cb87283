# shellcheck shell=sh disable=SC2089,SC2090 # the quotes in GIT_CONFIG_PARAMETERS are for git
# What mark.sh and collect.sh share. Each runs at the top of the clone, after this text.
set -e
clone=$PWD notes=$PWD/.git/uap-harvest
export GIT_NO_REPLACE_OBJECTS=1 GIT_LITERAL_PATHSPECS=1
GIT_CONFIG_PARAMETERS="'core.hooksPath=/dev/null' 'core.fsmonitor=false' 'core.quotePath=false'
	'core.splitIndex=false' 'user.name=git uap worker' 'user.email=worker@git-uap.invalid'"
export GIT_CONFIG_PARAMETERS
export GIT_CEILING_DIRECTORIES="${clone%/*}"
git rev-parse --git-dir >/dev/null
mkdir -p "$notes" .git/info

# Lists of paths have one to a line, quoted as git quotes them.
untracked() { git ls-files --others --exclude-standard "$@"; }
only_files() { sed -e '/\/$/d' -e '/\/"$/d'; }
only_repositories() { sed -n -e 's|/$||p' -e 's/^160000 [0-9a-f]* [0-3].//p'; }
submodules() { git ls-files --stage | only_repositories; }

# without FILE copies the lines that FILE lacks.
without() {
	list=$1 awk 'BEGIN { while ((getline line <ENVIRON["list"]) > 0) known[line] } !($0 in known)'
}

# state_of REPOSITORY prints a line that changes with whatever is made there.
state_of() {
	{
		echo "$1"
		git -C "$1" for-each-ref refs/heads refs/stash
		git -C "$1" rev-parse --quiet --verify HEAD && git -C "$1" diff-index --patch --binary HEAD --
		git -C "$1" ls-files --others --exclude-standard | only_files |
			git -C "$1" hash-object --stdin-paths
	} | git hash-object --stdin
}
