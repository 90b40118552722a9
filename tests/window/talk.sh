#!/usr/bin/env bash
# Makes a talk in the real window, and gives it on a computer that has nothing else, not even the compiler.
source "$(dirname "$0")/driving.sh"

add_step() {
  xdotool key k
  expect "Step $1 of $1"
  xdotool key shift+k type "$2"
  xdotool key Return
}

echo "A pasted kernel makes three steps, of which one is a comparison."
start --size 1440x810 opening
expect 'cycle 0 '
echo '__global__ void halve(float* a) { a[threadIdx.x] /= 2; }' | xclip -selection clipboard >/dev/null 2>&1
xdotool key ctrl+v
expect '^\*kernel.cu · Toy GPU'
xdotool key Escape
add_step 1 'Before halving'
xdotool key 3 End
expect 'warp view · cycle [1-9]'
add_step 2 'After halving'
xdotool key c
add_step 3 'On other GPUs'
xdotool key ctrl+s ctrl+a type "$scratch/halving"
xdotool key Return
expect '^Step 3 of 3'
xdotool key ctrl+q
finish

echo "It opens with an empty home folder and no compiler, and Page Down alone gives it."
mkdir "$scratch/bare" "$scratch/home"
cp "$warpwalk" "$scratch/bare"
ln -s "$(dirname "$warpwalk")/share" "$scratch/bare"
warpwalk=$scratch/bare/warpwalk
export HOME=$scratch/home
unset XDG_CONFIG_HOME XDG_STATE_HOME XDG_CACHE_HOME
start "$scratch/halving.talk" --present
expect '^Step 1 of 3 · kernel.cu · Toy GPU · data view · cycle 0 '
xdotool key Next
expect '^Step 2 of 3 · kernel.cu · Toy GPU · warp view · cycle [1-9]'
xdotool key p
expect '^Away from step 2 of 3 · kernel.cu · GeForce'
xdotool key F2
expect '^Step 2 of 3 · kernel.cu · Toy GPU'

echo "The notes window takes the clicker's keys too."
xdotool key F10
notes=$(timeout 30 xdotool search --sync --onlyvisible --name '^Notes$')
xdotool windowfocus --sync "$notes" key Next
expect '^Step 3 of 3 · Compare'
xdotool key ctrl+q
finish

echo "Its PDF has the words as text."
"$warpwalk" render "$scratch/halving.talk" --out "$scratch/halving.pdf"
pdftotext "$scratch/halving.pdf"
for words in 'Before halving' 'After halving' 'On other GPUs' 'Tesla C2050' 'times as fast'; do
  grep -q "$words" "$scratch/halving.txt"
done
