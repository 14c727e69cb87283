#!/bin/sh
# usage: [UAP_VERSION=v1.2.3] scripts/build.sh DIR [OS ARCH]
# Builds a static, stripped git-uap and git-uap-hook into DIR/bin. A build for this machine
# also prints its own man pages and completions into DIR/share.
set -eu

mkdir -p "${1:?name the folder to build into}/bin"
out=$(CDPATH='' cd "$1" && pwd)
CDPATH='' cd "$(dirname "$0")/.."

version=${UAP_VERSION:-$(sh scripts/version.sh)}
export CGO_ENABLED=0 GOWORK=off GOOS="${2:-}" GOARCH="${3:-}"
build() { go build -trimpath -buildvcs=false -ldflags "-s -w -X main.version=$version" "$@"; }
build -o "$out/bin/" ./cmd/git-uap ./cmd/git-uap-hook
[ $# = 1 ] || exit 0

# `git uap github setup` pins the workflows to this: a URL, and then a commit that it has.
mkdir -p "$out/share/git-uap"
if [ -e .git ] && git diff --quiet HEAD -- && [ -n "$(git branch --remotes --contains HEAD --list 'origin/*')" ]; then
  git remote get-url origin | sed 's|^\(https*://\)[^/]*@|\1|'
  git rev-parse HEAD
fi >"$out/share/git-uap/origin"

mkdir -p "$out/share/man/man1"
build -tags manpages -o "$out/manpages" ./cmd/git-uap
"$out/manpages" manpages "$out/share/man/man1"
rm "$out/manpages"

print_into() {
  file=$out/share/$1
  shift
  mkdir -p "$(dirname "$file")"
  "$out/bin/git-uap" "$@" >"$file"
}
print_into bash-completion/completions/git-uap completion bash
print_into zsh/site-functions/_git-uap completion zsh
print_into fish/vendor_completions.d/git-uap.fish completion fish
mkdir -p "$out/share/fish/vendor_conf.d"
tail -n 1 "$file" >"$out/share/fish/vendor_conf.d/git-uap.fish"
