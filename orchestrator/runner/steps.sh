#!/bin/sh
# Runs a job's steps until one fails. After $1 come a kind, a title and a script for each, and a
# byte is added to the file $1 as each begins. They share this shell so that a server that one
# starts is there for the rest.
run() {
	[ -z "$2" ] || printf '$ %s\n' "$2"
	case $1 in
	worker) sh -c "$3" ;;
	try-setup) sh -c "$3" </dev/null 2>&1 || echo "That failed with status $?. The worker may mend it." ;;
	*) sh -c "$3" </dev/null 2>&1 ;;
	esac
}

uap_progress=$1
shift
while [ $# -gt 0 ]; do
	printf . >>"$uap_progress" || exit
	run "$1" "$2" "$3" || exit
	shift 3
done
