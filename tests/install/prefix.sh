#!/usr/bin/env bash
# prefix.sh CMAKE BUILD: installs that build, moves the prefix and uses it. Run it from the checkout's root.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "prefix.sh: line $LINENO failed: $BASH_COMMAND" >&2' ERR
prefix="$scratch/moved é"
"$1" --install "$2" --prefix "$scratch/first" --strip >/dev/null
mv "$scratch/first" "$prefix"

echo "Nothing that is installed leads back to the checkout or the build."
[ -z "$(find "$prefix" -type l)" ]
[ -z "$(grep -rlF -e "$PWD/"{assets,presets} -e "$2/share" "$prefix" | tee /dev/stderr)" ]
[ "$(cd "$prefix" && echo *)" = "bin share" ]
for file in applications/warpwalk.desktop icons/hicolor/scalable/apps/warpwalk.svg doc/warpwalk/README.md; do
  [ -s "$prefix/share/$file" ]
done
grep -qx '.SS doctor' "$prefix/share/man/man1/warpwalk.1"

xvfb-run --auto-servernum tests/install/use.sh "$prefix"

echo "Without its own data it says so, though the checkout is at hand."
rm -r "$prefix/share/warpwalk"
status=0
HOME=$scratch XDG_CACHE_HOME=$scratch/cache XDG_CONFIG_HOME=$scratch/config XDG_STATE_HOME=$scratch/state \
  "$prefix/bin/warpwalk" doctor >"$scratch/report" || status=$?
[ "$status" = 1 ]
grep -q '^missing *data' "$scratch/report"
