#!/bin/sh
# Prints the version of this source: what git describes it as, or did when it made the archive.
set -eu
CDPATH='' cd "$(dirname "$0")/.."

# Without .git here, git would describe whichever repository holds this folder.
[ -e .git ] && git describe --tags --always --dirty 2>/dev/null && exit

# git archive fills in this file with the description, if there is a tag, and then the commit.
read -r version _ <scripts/archived-version
case $version in
*%*) echo unknown ;;
*) echo "$version" ;;
esac
