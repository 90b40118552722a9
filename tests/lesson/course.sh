#!/usr/bin/env bash
# Verifies the whole course and the examples with no compiler in reach, and holds each lesson to the phrases pinned for it.
# Only the tasks' wrong answers and mutants are compiled.
set -euo pipefail
warpwalk=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$warpwalk" "$scratch/warpwalk" # The compiler is sought beside the program.
ln -s "$(dirname "$(readlink -f "$warpwalk")")/share" "$scratch/share"
without_clang() { env XDG_CACHE_HOME="$scratch/cache" "$scratch/warpwalk" "$@"; }

without_clang lessons --verify 2>"$scratch/messages" || echo "The course fails." >>"$scratch/messages"
"$warpwalk" lessons --verify --only-tasks 2>>"$scratch/messages" || echo "A task fails." >>"$scratch/messages"
without_clang lessons tour --verify 2>>"$scratch/messages" || echo "The tour fails." >>"$scratch/messages"
for example in assets/examples/*.yaml; do
  id=$(basename "$example" .yaml)
  report=$(without_clang run "$id" --json 2>>"$scratch/messages") || [ "$id" = race ] || echo "$id fails." >>"$scratch/messages"
  [[ $report != *partly_checked* ]] || echo "$id is not checked." >>"$scratch/messages"
done
if [ -s "$scratch/messages" ]; then
  cat "$scratch/messages" >&2
  exit 1
fi

failed=0
for lesson in assets/lessons/*.yaml assets/puzzles/*.yaml; do
  id=$(basename "$lesson" .yaml)
  text=$(without_clang lessons "$id")
  phrases=$(grep -v -e '^#' -e '^$' "tests/data/lessons/pins/$id.txt")
  while IFS= read -r phrase; do
    [[ $text == *"$phrase"* ]] || { echo "$id no longer says: $phrase" >&2; failed=1; }
  done <<<"$phrases"
done
exit $failed
