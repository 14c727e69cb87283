#!/bin/sh
# usage: [UAP_VERSION=v1.2.3] scripts/release.sh [DIR [OS/ARCH...]]
# Writes an archive for each platform into DIR (default dist), and their checksums into DIR/SHA256SUMS.
set -eu

root=$(CDPATH='' cd "$(dirname "$0")/.." && pwd)
dist=${1:-$root/dist}
[ $# = 0 ] || shift
[ $# != 0 ] || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
mkdir -p "$dist" "$work/archives"

"$root/scripts/build.sh" "$work/host"
version=$("$work/host/bin/git-uap" --version)
export UAP_VERSION="${version##* }"

for platform; do
  name=git-uap_${UAP_VERSION}_${platform%/*}_${platform#*/}
  "$root/scripts/build.sh" "$work/$name" "${platform%/*}" "${platform#*/}"
  cp -R "$work/host/share" "$root/install.sh" "$root"/*.md "$root/docs" "$root/examples" "$work/$name"
  COPYFILE_DISABLE=1 tar -czf "$work/archives/$name.tar.gz" -C "$work" --numeric-owner "$name"
done

(
  cd "$work/archives"
  if command -v sha256sum >/dev/null; then sha256sum -- *.tar.gz; else shasum -a 256 -- *.tar.gz; fi
) >"$dist/SHA256SUMS"
mv "$work"/archives/* "$dist"
cat "$dist/SHA256SUMS"
