#!/usr/bin/env bash
# The real window: lessons, files, the clipboard, keyboard layouts and a dense screen.
source "$(dirname "$0")/driving.sh"
drop_file=$2

echo "The first start gives the tour, and the next one the course."
start --size 1440x810
expect 'tour · step 1 of'
xdotool key Next
expect 'tour · step 2 of'
xdotool key ctrl+q
finish
start --size 1440x810
expect '^Course — Warpwalk'
xdotool key ctrl+q
finish

echo "A lesson asks, reloads, and marks a task that outlasts the window."
cp tests/data/lessons/format1.yaml "$scratch/lesson.yaml"
start --size 1440x810 "$scratch/lesson.yaml"
expect '^Strides · step 1 of 2 · question'
xdotool key b
expect 'step 1 of 2 — '
sed -i 's/^title: Strides/title: Passos/' "$scratch/lesson.yaml"
expect '^Passos'
xdotool key Next
expect 'step 2 of 2 · editing'
xdotool key Down End shift+Home type 'int i = blockIdx.x * 32 + threadIdx.x;'
xdotool key ctrl+q
finish
start --size 1440x810 "$scratch/lesson.yaml"
expect 'step 2 of 2 · editing'
xdotool key ctrl+Return
expect solved
xdotool key ctrl+q
finish

echo "A file opens paused, then plays, steps back and jumps."
cp assets/examples/coalescing.{cu,yaml} "$scratch"
start --size 1440x810 "$scratch/coalescing.yaml"
expect 'coalescing.cu · Toy GPU · data view · cycle 0 '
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
xdotool mousemove 900 752 click 1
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

echo "A missing file gives status 2. So does one that does not compile, unless it is mended in the window."
status=0
"$warpwalk" "$scratch/missing.cu" 2>"$scratch/errors" || status=$?
[ "$status" = 2 ]
start "$scratch/coalescing.yaml"
expect '^coalescing.cu · not run yet'
xdotool key ctrl+q
finish 2
grep -q 'coalescing.cu:1' "$scratch/errors"
start "$scratch/coalescing.yaml"
expect 'not run yet'
xdotool key ctrl+Home Delete Delete Delete Delete Delete
expect '^\*coalescing.cu · Toy GPU'
xdotool key ctrl+s
expect '^coalescing.cu'
xdotool key Escape

echo "A dropped file opens."
echo '__global__ void dropped(int* out) { out[threadIdx.x] = 1; }' >"$scratch/a dropped é.cu"
timeout 30 "$drop_file" "$window" "$scratch/a dropped é.cu"
expect '^a dropped é.cu · Toy GPU'

echo "A film shows its progress, and cancelling it leaves nothing behind."
if command -v ffmpeg >/dev/null; then
  xdotool key ctrl+e ctrl+a type "$scratch/film.gif"
  xdotool key Return
  expect 'exporting [1-9]'
  xdotool key Escape
  expect 'cycle 0 — '
  [ ! -e "$scratch/film.gif" ]
  [ -z "$(find "${XDG_CACHE_HOME:-$HOME/.cache}/warpwalk" -maxdepth 1 -name 'film-*' -newer "$scratch/a dropped é.cu")" ]
fi

echo "A kernel on the clipboard runs, and copying gives it back."
pasted='__kernel void pasted(__global int* out) { out[get_global_id(0)] = 1; }  // é'
printf %s "$pasted" | xclip -selection clipboard >/dev/null 2>&1
xdotool key ctrl+v
expect '^\*kernel.cl · Toy GPU'
xdotool key ctrl+End type ' too'
xdotool key ctrl+a ctrl+c
eventually '[ "$(xclip -selection clipboard -out)" = "$pasted too" ]'
xdotool key ctrl+s ctrl+a type "$scratch/pasted"
xdotool key Return
expect '^pasted.cl · Toy GPU'
xdotool key ctrl+q
finish

echo "Letter keys work with Caps Lock on, and on French and Russian keyboards."
# xdotool takes a number for the key's place: 12 is that of 3 on a US keyboard, 33 that of P, and 40 that of D.
for layout in us fr ru; do
  setxkbmap "$layout"
  start --size 1440x810 opening
  xdotool key 12
  expect 'warp view'
  xdotool key Caps_Lock 33 40
  expect '8800 GTX · data view'
  xdotool key shift+33 Caps_Lock
  expect 'Toy GPU'
  if [ "$layout" = fr ]; then xdotool key ctrl+38; else xdotool key ctrl+24; fi  # Q.
  finish
done
setxkbmap us

echo "On a dense screen, a window of the same pixels has larger and fewer panels."
# The same click misses Play at the usual density.
echo 'Xft.dpi: 192' | xrdb -nocpp -merge
start --size 1440x810 opening
expect 'cycle 0 '
xdotool mousemove 222 732 click 1
expect playing
xdotool key ctrl+q
finish

echo "With no display, it reports and writes a picture."
env -u DISPLAY -u WAYLAND_DISPLAY "$warpwalk" >"$scratch/report" 2>"$scratch/errors"
grep -q twice "$scratch/report"
[ -s "$(grep -o '/.*\.png' "$scratch/errors")" ]
