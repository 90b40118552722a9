#!/usr/bin/env bash
# Drives the real window with xdotool, and reads its state from the title. Run it under xvfb-run.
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
  "$warpwalk" --size 1440x810 "$@" &
  pid=$!
  window=$(timeout 60 xdotool search --sync --onlyvisible --name Warpwalk)
  xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
}
finish() {
  wait "$pid"
  pid=
}

echo "With no file, an example plays at once."
start
expect 'opening.cu .* playing'
xdotool key ctrl+q
finish

echo "A file opens paused, then plays, steps back and jumps."
cp assets/examples/coalescing.{cu,yaml} "$scratch"
start "$scratch/coalescing.yaml"
expect 'coalescing.cu · Toy GPU · chip view · cycle 0 '
xdotool key Right
expect 'cycle [1-9]'
xdotool key space
expect playing
xdotool key space
expect cycle
xdotool key End
expect 'cycle [0-9]{3}'
end=$(cycle)
xdotool key shift+Left
expect "cycle $((end - 1)) "
xdotool key Home Right Left
expect 'cycle 0 '

echo "Keys and clicks switch the view and the preset."
xdotool key 3
expect 'warp view'
xdotool key p
expect 'GeForce 8800 GTX'
xdotool mousemove 900 750 click 1
expect 'cycle [1-9]'

echo "A broken edit keeps the last good run, and saving writes the file."
xdotool key e
xdotool type 'oops '
expect '^\*coalescing.cu · GeForce'
xdotool key ctrl+s
expect '^coalescing.cu'
grep -q '^oops ' "$scratch/coalescing.cu"
xdotool key ctrl+q
finish

echo "A file that cannot be opened gives status 2."
status=0
"$warpwalk" "$scratch/coalescing.yaml" 2>"$scratch/errors" || status=$?
[ "$status" = 2 ]
grep -q 'coalescing.cu:1' "$scratch/errors"

echo "With no display, it reports and writes a picture."
env -u DISPLAY -u WAYLAND_DISPLAY "$warpwalk" >"$scratch/report" 2>"$scratch/errors"
grep -q twice "$scratch/report"
[ -s "$(grep -o '/.*\.png' "$scratch/errors")" ]
