# shellcheck shell=sh
# The functions that a strict script calls. Comment lines are dropped and the rest is joined
# into one line, so that a shell's messages give the line numbers of the user's own script.
# Each line must therefore end as it would need to on one line.
uap_path=$PATH;
uap_dir=${TMPDIR:-/tmp};
uap_pids=;
# The status so far: the next command runs only if it is 0.
uap_ok() { return $?; };
# The first status, unless it is 0, and then the second.
uap_or() { return $(($1 ? $1 : $2)); };
# uap_open VARIABLE makes a folder in which subshells leave their statuses, and keeps $?.
uap_open() {
	set -- "$1" $? "$(PATH=$uap_path mktemp -d "$uap_dir/uap-status.XXXXXX")";
	[ -n "$3" ] || exit 125;
	eval "$1=\$3";
	return "$2";
};
# uap_end FOLDER STAGE STATUS records how a stage or a substitution ended.
uap_end() {
	[ "$3" -eq 0 ] || echo "$2 $3" >>"$1/failed";
	return "$3";
};
# uap_close FOLDER STATUS returns STATUS, or else that of a stage that failed by itself.
uap_close() {
	[ "$2" -eq 0 ] && [ -f "$1/failed" ] || return "$2";
	while IFS=' ' read -r uap_stage uap_status; do
		[ -f "$1/cut$uap_stage" ] || return "$uap_status";
	done <"$1/failed";
	return 0;
};
# uap_drain FOLDER STAGE reads on where a reader left off, so that the stage before it can end
# with a status of its own. One that writes on for over 8 MiB or 10 seconds is cut off.
uap_drain() {
	(
		(
			exec <&9 9<&- >/dev/null 2>&1;
			set +ex;
			PATH=$uap_path uap_total=0 uap_late=0 uap_until='' uap_blocks=1;
			while uap_read=$(($(dd bs=65536 count=$uap_blocks | wc -c))); [ "$uap_read" -gt 0 ]; do
				# A flood is read in larger steps, since each one starts three programs.
				uap_blocks=$((uap_read < 4096 ? 1 : 32));
				uap_now=$(date +%s) uap_total=$((uap_total + uap_read));
				[ "$uap_now" -lt "${uap_until:=$((uap_now + 10))}" ] || uap_late=$((uap_late + 1));
				if [ "$uap_total" -gt 8388608 ] || [ "$uap_late" -gt 2 ]; then
					: >"$1/cut$2";
					break;
				fi;
			done
		) &
	) 9<&0;
};
# uap_wait is `wait`, but fails if a background command did.
uap_wait() {
	set -- 0;
	while [ -n "$uap_pids" ]; do
		wait "${uap_pids%% *}" || set -- $?;
		uap_pids=${uap_pids#* };
	done;
	wait;
	return "$1";
};
