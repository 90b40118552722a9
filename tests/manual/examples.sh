#!/usr/bin/env bash
# examples.sh WARPWALK: runs the examples of the manual and of --help in a copy of docs/examples, and follows
# the manual's links. CONTRIBUTING.md says how a page marks its examples. Run it from the checkout's root.
set -euo pipefail
program=$(readlink -f "$1")
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PATH=${program%/*}:$PATH XDG_CONFIG_HOME=$scratch/config XDG_STATE_HOME=$scratch/state
unset DISPLAY WAYLAND_DISPLAY XDG_RUNTIME_DIR # The window's commands then report and draw a picture.
cp -r docs/examples "$scratch/work"
cd "$scratch/work"
ran=0 failed=0

complain() {
  echo "$1" >&2
  failed=$((failed + 1))
}

run_example() {
  local place=$1 command=$2 status=0
  command=${command/#.\/run/warpwalk}
  command=${command%%  *} # A remark follows two spaces.
  # A synopsis, or work that other tests do.
  [[ ! $command =~ \ \[|\ [A-Z]{3,}(\.|\ |$)|^warpwalk\ (test|bench|package|web|site|serve)|--verify|tests/bench ]] || return 0
  if [[ $command =~ \.(gif|mp4) ]]; then
    command -v ffmpeg >/dev/null || return 0
    command+=" --seconds 1 --size 320x180"
  fi
  ran=$((ran + 1))
  bash -c "$command" </dev/null >"$scratch/output" 2>&1 || status=$?
  [ "$status" = 0 ] || [[ $status = 1 && $command == *"run race"* ]] ||
    complain "$place: \`$command\` gave status $status: $(tail -n 3 "$scratch/output")"
}

read_page() {
  local page=$1 number=0 line fenced='' tag='' link
  while IFS= read -r line; do
    number=$((number + 1))
    if [[ $line == '```'* ]]; then
      [ -z "$fenced" ] && fenced=yes || fenced=
      read -r _ tag <<<"$line"
      [[ $tag != *.* ]] || : >"$tag"
    elif [[ $tag == *.* ]]; then
      echo "$line" >>"$tag"
    elif [ "$tag" = output ]; then
      [[ $(tr -s ' ' <"$scratch/output") == *"$(tr -s ' ' <<<"$line")"* ]] ||
        complain "$page:$number: the program does not print: $line"
    elif [[ ${fenced:+    }$line =~ ^\ {4}((warpwalk|\./run)(\ .*)?)$ ]]; then
      run_example "$page:$number" "${BASH_REMATCH[1]}"
    fi
  done <"$root/$page"
  for link in $(sed 's/`[^`]*`//g' "$root/$page" | grep -oP '\]\(\K[^):#]+(?=[)#])'); do
    [ -e "$root/$(dirname "$page")/$link" ] || complain "$page: the link to $link leads nowhere"
  done
}

for page in "$root"/{README.md,CONTRIBUTING.md} "$root"/docs/*.md; do
  read_page "${page#"$root"/}"
  [[ $page != "$root"/docs/* ]] || grep -qF "(docs/${page##*/})" "$root/README.md" ||
    complain "README.md does not list docs/${page##*/}"
done
for name in $(warpwalk --man | sed -n 's/^\.SS //p'); do
  while read -r line; do run_example "$name --help" "$line"; done < <(warpwalk "$name" --help | sed '1,/^Examples/d')
done
echo "$ran examples ran, with $failed complaints."
[ "$ran" -gt 50 ] && [ "$failed" = 0 ]
