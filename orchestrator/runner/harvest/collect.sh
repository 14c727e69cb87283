# shellcheck shell=sh disable=SC2154 # common.sh comes first, and sets the variables
# Commits all that a worker left, wherever in its clone. It prints a line of the form
# "KIND COMMIT NAME" for each thing that it finds, an empty line, and a pack of their objects.
# It can be run again if it is killed.
start=$1 base=$2 branch=$3 message=$4 subject=$5
exec 3>&1 >&2
: >"$notes/tips"

# found KIND COMMIT NAME reports something. COMMIT is "-" if none holds it.
found() {
	printf '%s %s %s\n' "$1" "$2" "$3" >&3
	[ "$2" = - ] || echo "$2" >>"$notes/tips"
}

# side KIND COMMIT NAME reports a commit, unless it is the setup's, a remote's or reported already.
side() {
	case $2 in "$start" | "$base" | "$head") return 0 ;; esac
	new=$(
		{ printf '%s\n^%s\n^%s\n' "$2" "$start" "$base" && sed 's/^/^/' "$notes/tips"; } |
			cat - "$notes/setup-commits" | git rev-list -1 --stdin --not --remotes
	)
	[ -z "$new" ] || found "$@"
}

is_submodule() {
	git config --file .gitmodules --get-regexp '\.path$' |
		sed 's/^[^ ]*\.path //' | grep -qxF -e "$1"
}

# is_linked tells a checkout of another project, or a worktree, from the worker's own `git init`.
is_linked() {
	[ -f "$1/.git" ] || [ -n "$(git -C "$1" remote)" ] || [ -n "$(git ls-tree -d "$start" -- "$1" |
		sed -n '/^160000/p')" ]
}

# worktrees lists them all, or nothing while this checkout is the only one.
worktrees() { [ ! -d .git/worktrees ] || git worktree list --porcelain; }

is_worktree() { worktrees | grep -qxF -e "worktree $(pwd -P)/$1"; }

# inner lists the repositories in this checkout that the setup did not leave just so.
inner() {
	untracked --stage | only_repositories | while IFS= read -r repository; do
		if [ -e "$repository/.git" ] && ! is_worktree "$repository"; then
			grep -qxF "$(state_of "$repository")" "$notes/setup-repositories" ||
				printf '%s\n' "$repository"
		fi
	done
}

# unnest makes ordinary folders of the repositories that the worker began, and keeps their history.
unnest() {
	inner | while IFS= read -r repository; do
		is_linked "$repository" && continue
		shelf=$(mktemp -d "$notes/nested.XXXXXX")
		printf '%s\n' "$repository" >"$shelf/name"
		git update-index --force-remove -- "$repository"
		mv "$repository/.git" "$shelf/git"
		echo again
	done >"$notes/unnested"
	[ ! -s "$notes/unnested" ] || unnest
}

# stage fills the index with the checkout's files, but for those that are as the setup left them.
stage() {
	git ls-files -v | sed -n 's/^h //p' | git update-index --no-assume-unchanged --stdin
	git add --update
	untracked >"$notes/untracked"
	only_files <"$notes/untracked" | without "$1" |
		git -c core.bigFileThreshold=1 update-index --add --replace --stdin
}

unstage_setup() {
	setup=$(git rev-parse --quiet --verify refs/worktree/uap-setup) || return 0
	# shellcheck disable=SC2016 # the inner shell expands them
	git diff-tree -r -z --name-only "$setup^" "$setup" | xargs -0 sh -c '
		for path; do
			if git diff-index --cached --quiet "$0" -- "$path"; then git reset --quiet -- "$path"; fi
		done' "$setup"
}

# commit_index prints a commit with the index on top of $1, or $1 if there is nothing to add.
commit_index() {
	tree=$(git write-tree) || return
	if merging=$(git rev-parse --quiet --verify MERGE_HEAD); then
		git commit-tree -p "$1" -p "$merging" -m "$message" "$tree"
	elif [ "$tree" != "$(git rev-parse "$1^{tree}")" ]; then
		git commit-tree -p "$1" -m "$message" "$tree"
	else
		echo "$1"
	fi
}

# abort_rebase goes back to the branch, since half a rebase has only some of its commits.
abort_rebase() {
	[ -d .git/rebase-merge ] || [ -f .git/rebase-apply/rebasing ] || return 0
	stage "$notes/setup-files"
	commit_index "$(git rev-parse HEAD)" >"$notes/rebase"
	git reset --quiet
	git rebase --abort
}

# follow_base moves the links that the base moved, if the worker merged it. Their checkouts stay
# where they were through a merge, so the next `git add` takes them back.
follow_base() {
	[ -e .gitmodules ] && fork=$(git merge-base "$start" "$base") || return 0
	git merge-base --is-ancestor "$base" "$1" || grep -qsx "$base" .git/MERGE_HEAD || return 0
	git diff-tree -r --diff-filter=M "$fork" "$base" | sed -n 's/^:160000 160000 //p' |
		while read -r old new _ link; do
			if [ "$(git rev-parse --quiet --verify ":0:$link")" = "$old" ]; then
				git update-index --cacheinfo 160000 "$new" "$link"
			fi
		done
}

collect_head() {
	head=$(git rev-parse --quiet --verify 'HEAD^{commit}') || head=$start
	unnest
	stage "$notes/setup-files"
	unstage_setup
	follow_base "$head"
	head=$(commit_index "$head")
	# A worker that ends by looking at the base, or at an earlier commit, has not undone its work.
	if tip=$(git rev-parse --quiet --verify "refs/heads/$branch") &&
		[ -z "$(git rev-list -1 "$head" "^$tip" "^$base")" ]; then
		head=$tip
	fi
	found head "$head" ""
}

collect_worktrees() {
	worktrees | sed -e 1d -n -e 's/^worktree //p' | while IFS= read -r folder; do
		[ -e "$folder/.git" ] || continue
		commit=$(
			cd "$folder" || exit
			rm -f "$(git rev-parse --git-path index.lock)"
			stage /dev/null >&2
			commit_index "$(git rev-parse --quiet --verify HEAD || echo "$start")"
		)
		side worktree "$commit" "${folder##*/}"
		(cd "$folder" && inner) | while IFS= read -r repository; do
			found repository - "$folder/$repository"
		done
	done
}

collect_refs() {
	git for-each-ref --sort=-committerdate --format='%(objectname) %(refname:lstrip=2)' refs/heads |
		while read -r commit name; do side branch "$commit" "$name"; done
	git for-each-ref --no-merged="$base" --format='%(refname:lstrip=2)' refs/tags |
		while read -r name; do side tag "$(git rev-parse "refs/tags/$name^{commit}")" "$name"; done
	git stash list --format='%H %gd' | while read -r commit name; do side stash "$commit" "$name"; done
	{
		git reflog --format=%gs HEAD || : # an unborn branch has none
		worktrees
	} | sed -n -e 's/^checkout: moving from \([0-9a-f]\{40\}\) to .*/\1/p' \
		-e 's/^HEAD \([0-9a-f]*[1-9a-f][0-9a-f]*\)$/\1/p' |
		while read -r commit; do side detached "$commit" ""; done
	[ ! -s "$notes/rebase" ] || side rebase "$(cat "$notes/rebase")" ""
}

# collect_nested joins each unnested history to the work, so that they have a commit in common.
collect_nested() {
	for shelf in "$notes"/nested.*; do
		[ -d "$shelf/git" ] || continue
		echo "$shelf/git/objects" >>.git/objects/info/alternates
		tips=$(git --git-dir="$shelf/git" rev-list --no-walk --all)
		[ -n "$tips" ] || continue
		stashes=$(git --git-dir="$shelf/git" rev-list --walk-reflogs --glob='refs/stas[h]')
		# shellcheck disable=SC2046,SC2086 # lists of words
		commit=$(git commit-tree $(printf -- '-p %s ' "$head" $tips $stashes) -m "$subject" "$head^{tree}")
		found history "$commit" "$(cat "$shelf/name")"
	done
}

# is_published REPOSITORY COMMIT reports whether others can fetch the commit.
is_published() {
	unpublished=$(git -C "$1" rev-list -1 "$2" --not --remotes) && [ -z "$unpublished" ]
}

# as_patch REPOSITORY SINCE prints a commit on top of the work, with a patch of what was done there.
as_patch() (
	export GIT_INDEX_FILE="$notes/patch-index"
	git -C "$1" read-tree HEAD && git -C "$1" add --all &&
		git -C "$1" diff-index --cached --patch "$2" -- >"$notes/patch" && [ -s "$notes/patch" ] &&
		blob=$(git hash-object -w --no-filters "$notes/patch") && git read-tree "$head" &&
		git update-index --add --cacheinfo 100644 "$blob" "$1.patch" &&
		git commit-tree -p "$head" -m "$subject" "$(git write-tree)"
)

# collect_linked reports what was made in checkouts of other projects, which no commit can hold.
collect_linked() {
	inner | while IFS= read -r repository; do
		pinned=$(git rev-parse --quiet --verify "$start:$repository") || pinned=
		git -C "$repository" cat-file -e "$pinned^{commit}" 2>/dev/null || pinned=
		kind=repository
		if is_submodule "$repository"; then
			kind=submodule
			git rev-list "$head" "^$start" "^$base" -- "$repository" | while read -r commit; do
				pointer=$(git rev-parse --quiet --verify "$commit:$repository") || continue
				! is_published "$repository" "$pointer" || found published - "$pointer"
			done
		fi
		made=$(
			git -C "$repository" status --porcelain
			git -C "$repository" rev-list -1 --ignore-missing HEAD refs/stash --branches \
				--not --remotes ${pinned:+"$pinned"}
		)
		if [ -n "$made" ]; then
			since=${pinned:-$(git -C "$repository" merge-base HEAD origin/HEAD || echo HEAD)}
			found $kind "$(as_patch "$repository" "$since" || echo -)" "$repository"
		elif [ $kind = repository ]; then
			found checkout - "$repository"
		fi
	done
}

# collect_unopened reports files in a submodule that was never checked out. Git ignores them.
collect_unopened() {
	submodules | while IFS= read -r folder; do
		if [ -d "$folder" ] && [ ! -e "$folder/.git" ] && [ -n "$(ls -A "./$folder")" ]; then
			found submodule - "$folder"
		fi
	done
}

rm -f .git/index.lock .git/HEAD.lock
: >>.git/info/exclude
: >>"$notes/setup-commits"
: >>"$notes/setup-repositories"
: >"$notes/setup-files"
sed '/^# made by the setup$/,/^# end of what the setup made$/d' .git/info/exclude >"$notes/exclude"
mv "$notes/exclude" .git/info/exclude
if [ -e "$notes/setup-index" ]; then
	GIT_INDEX_FILE=$notes/setup-index git ls-files --modified >"$notes/changed"
	GIT_INDEX_FILE=$notes/setup-index git ls-files | without "$notes/changed" >"$notes/setup-files"
fi

abort_rebase
collect_head
collect_worktrees
collect_refs
collect_nested
collect_linked
collect_unopened

echo >&3
printf '^%s\n^%s\n' "$start" "$base" >>"$notes/tips"
git pack-objects --quiet --revs --stdout --window=0 <"$notes/tips" >&3
