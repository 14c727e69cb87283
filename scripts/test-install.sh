#!/bin/sh
# Installs outside the checkout, from a release archive and from a git URL, and takes the tour with each.
# The git URL gives the last commit, without uncommitted changes.
set -eu

root=$(CDPATH='' cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
cd "$work"
cp "$root/install.sh" "$root/examples/tour.sh" .

fail() {
  cat log
  echo "test-install.sh: $1" >&2
  exit 1
}

# works NAME SOURCE [REF]
works() {
  name=$1
  shift
  PREFIX="$work/$name" ./install.sh "$@" >log 2>&1 || fail "the install from $name failed"
  for file in man/man1/git-uap.1 bash-completion/completions/git-uap zsh/site-functions/_git-uap fish/vendor_completions.d/git-uap.fish; do
    grep -q 'git.uap' "$name/share/$file" || fail "the install from $name lacks $file"
  done
  [ -x "$name/bin/git-uap-hook" ] || fail "the install from $name lacks git-uap-hook"
  GIT_UAP="$work/$name/bin/git-uap" ./tour.sh >log 2>&1 || fail "the tour failed after the install from $name"
  echo "ok: installed from $name, and took the tour"
}

# refuses REASON SOURCE [REF]
refuses() {
  reason=$1
  shift
  if PREFIX=$work/refused ./install.sh "$@" >log 2>&1 || ! grep -q "$reason" log || [ -e refused ]; then
    fail "expected a refusal that says \"$reason\" and installs nothing"
  fi
  echo "ok: $reason"
}

mkdir exported
git -C "$root" archive HEAD scripts | tar -xf - -C exported
sh exported/scripts/version.sh >log
[ "$(cat log)" = "$(git -C "$root" describe --tags --always)" ] || fail "git archive loses the version"
echo "ok: git archive keeps the version"

"$root/scripts/release.sh" dist "$(go env GOHOSTOS)/$(go env GOHOSTARCH)" >/dev/null
archive=$(echo dist/*.tar.gz)
works "an archive" "$archive"
works "a git URL" "file://$root" "$(git -C "$root" rev-parse HEAD)"
grep -qxF "file://$root" "a git URL/share/git-uap/origin" || fail "the install does not say where it came from"

echo >>"$archive"
refuses "does not match its checksum" "$archive"
refuses "is not a .tar.gz archive" tour.sh
refuses "has no no-such-tag" "file://$root" no-such-tag
refuses "no checkout, no archive and no repository" missing
