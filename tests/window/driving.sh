# For scripts that drive the real window with xdotool under xvfb-run, and read its state from the title.
set -euo pipefail
warpwalk=$1
scratch=$(mktemp -d)
export XDG_CONFIG_HOME=$scratch/config XDG_STATE_HOME=$scratch/state
pid=
trap '[ -z "$pid" ] || kill "$pid" 2>/dev/null || true; rm -rf "$scratch"' EXIT

title() { xdotool getwindowname "$window"; }
expect() {
  for _ in $(seq 300); do
    if [[ $(title) =~ $1 ]]; then return; fi
    sleep 0.1
  done
  echo "expected a title like '$1', but it is '$(title)'" >&2
  exit 1
}
cycle() { expect 'cycle ([0-9]+)' && echo "${BASH_REMATCH[1]}"; }
start() {
  "$warpwalk" "$@" 2>"$scratch/errors" &
  pid=$!
  window=$(timeout 60 xdotool search --sync --onlyvisible --name Warpwalk)
  xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
}
finish() {
  local status=0
  eventually "! kill -0 $pid 2>/dev/null"
  wait "$pid" || status=$?
  pid=
  [ "$status" = "${1:-0}" ] || { cat "$scratch/errors" >&2 && exit 1; }
}
eventually() {
  for _ in $(seq 300); do
    if eval "$1"; then return; fi
    sleep 0.1
  done
  echo "never true: $1" >&2
  exit 1
}
