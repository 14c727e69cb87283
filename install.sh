#!/bin/sh
# Installs git-uap and git-uap-hook, the man pages and the shell completions under $PREFIX (default ~/.local).
set -eu

usage() {
  cat <<'END'
usage: [PREFIX=DIR] install.sh [SOURCE [REF]]

SOURCE is one of these. The default is the folder that holds this script.
  a checkout           built with Go
  a release archive    a .tar.gz file, or the folder that it unpacks to; needs no Go
  a git URL            cloned and built, at REF if given: a tag, a branch or a commit
END
}
fail() {
  printf 'install.sh: %s\nhint: %s\n' "$1" "$2" >&2
  exit 2
}
have() { command -v "$1" >/dev/null 2>&1; }
checksum() { if have sha256sum; then sha256sum; else shasum -a 256; fi <"$1" | cut -c -64; }

check_tools() {
  have git || fail "git is not on PATH" "install git 2.38 or later"
  have ssh-keygen || fail "ssh-keygen is not on PATH" "install OpenSSH's client tools"
  git --version | awk '{ split($3, v, "."); exit !(v[1] > 2 || v[1] == 2 && v[2] >= 38) }' ||
    fail "$(git --version) is too old" "install git 2.38 or later"
}

# verify ARCHIVE checks it against the SHA256SUMS beside it.
verify() {
  sums=$(dirname "$1")/SHA256SUMS
  wanted=
  [ ! -f "$sums" ] || wanted=$(awk -v name="$(basename "$1")" '{ sub(/\r$/, "") } $2 == name { print $1 }' "$sums")
  if [ -z "$wanted" ]; then
    echo "No SHA256SUMS beside the archive lists it, so it was not verified."
    return
  fi
  [ "$(checksum "$1")" = "$wanted" ] || fail "$1 does not match its checksum in $sums" "download both again"
}

# unpack ARCHIVE and clone URL REF leave the files in $source.
unpack() {
  verify "$1"
  mkdir "$work/source"
  tar -xozf "$1" -C "$work/source" || fail "$1 is not a .tar.gz archive" "download it again"
  archive=$(CDPATH='' cd "$(dirname "$1")" && pwd)/$(basename "$1")
  set -- "$work/source"/*
  if [ $# = 1 ]; then source=$1; else source=$work/source; fi
  origin=$source/share/git-uap/origin # for `git uap github setup`
  if [ ! -s "$origin" ]; then
    mkdir -p "$(dirname "$origin")"
    printf '%s\n' "$archive" "$(checksum "$archive")" >"$origin"
  fi
}
clone() {
  git clone --quiet --no-checkout -- "$1" "$work/source" ||
    fail "that is no checkout, no archive and no repository that git can clone" "see install.sh --help"
  source=$work/source
  commit=$(git -C "$source" rev-parse --quiet --verify --end-of-options "origin/$2^{commit}" ||
    git -C "$source" rev-parse --quiet --verify --end-of-options "$2^{commit}") ||
    fail "that repository has no $2" "list its tags and branches with git ls-remote"
  git -C "$source" checkout --quiet --detach "$commit"
}

# stage puts what is to be installed in $files, and proves that the program runs here.
stage() {
  if [ -d "$source/cmd/git-uap" ]; then
    have go || fail "Go is not on PATH" "install Go 1.26 or later, or install from a release archive"
    files=$work/files
    sh "$source/scripts/build.sh" "$files" || fail "the build failed" "it needs Go 1.26 or later, and its modules"
  elif [ -f "$source/bin/git-uap" ]; then
    files=$source
  else
    fail "found neither git uap's source nor a release of it" "see install.sh --help"
  fi
  version=$("$files/bin/git-uap" --version 2>/dev/null) ||
    fail "this build does not run on $(uname -sm)" "take the archive for this system, or install from a checkout"
}

# place renames each file into $PREFIX, so that a hook which runs meanwhile never sees half a program.
place() {
  (cd "$files" && find bin share -type f) | while read -r file; do
    target=$PREFIX/$file
    { mkdir -p "$(dirname "$target")" && cp "$files/$file" "$target.new" && mv -f "$target.new" "$target"; } ||
      fail "cannot write $target" "set PREFIX to a folder of your own"
  done
}

case ${1:-} in
-h | --help) usage && exit ;;
-*) usage >&2 && exit 2 ;;
esac
check_tools
: "${PREFIX:=$HOME/.local}"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

source=${1:-$(dirname "$0")}
if [ -f "$source" ]; then
  unpack "$source"
elif [ $# -gt 1 ] || { [ ! -d "$source/cmd" ] && [ ! -d "$source/bin" ]; }; then
  clone "$source" "${2:-HEAD}"
fi
stage
place

bin=$(CDPATH='' cd "$PREFIX/bin" && pwd)
name="git uap ${version##* }"
echo "Installed ${name% unknown} in $bin, with its man page and completions."
case ":$PATH:" in
*":$bin:"* | *":$bin/:"*) ;;
*) echo "That folder is not on PATH. Add it: export PATH=\"$bin:\$PATH\"" ;;
esac
