#!/usr/bin/env bash
# clean_root.sh [FOLDER]: shows that no dependency hides on a well-stocked machine. In a minimal Debian 12 root
# it clones the last commit, runs ./run, packages and installs it, deletes the checkout and uses the prefix.
# Then it uses the package in a second root that has only what the package asks for.
# It needs root, git, debootstrap and Debian's mirror. The roots are kept if you name the FOLDER for them.
set -euo pipefail
checkout=$(readlink -f "$(dirname "$0")/../..")
work=${1:-$(mktemp -d -p /var/tmp)}
[ $# -gt 0 ] || trap 'rm -rf --one-file-system "$work"' EXIT
mkdir -p "$work"

# inside ROOT SCRIPT: /proc is mounted in a namespace of its own, so that nothing is left to unmount.
# The `exit` keeps bash as process 1, since xvfb-run hangs in that place.
inside() {
  unshare --mount --pid --fork --mount-proc="$work/$1/proc" chroot "$work/$1" \
    env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin DEBIAN_FRONTEND=noninteractive bash -euc "$2; exit"
}

[ -d "$work/minimal" ] || debootstrap --variant=minbase bookworm "$work/minimal"
for root in builder user; do
  rm -rf --one-file-system "${work:?}/$root"
  cp -a "$work/minimal" "$work/$root"
  cp "$checkout/tests/install/use.sh" "$work/$root/"
done

git clone --quiet "file://$checkout" "$work/builder/root/warpwalk"
inside builder 'cd /root/warpwalk
  ./run
  grep -x BUILD_TESTING:BOOL=OFF build/CMakeCache.txt
  cmake --install build --prefix /opt/warpwalk >/dev/null
  ./run package
  mv build/warpwalk_*.deb /warpwalk.deb
  cd / && rm -rf /root/warpwalk /root/.cache
  /use.sh /opt/warpwalk'

cp "$work/builder/warpwalk.deb" "$work/user/"
inside user 'apt-get update -qq
  apt-get install -y -qq --no-install-recommends /warpwalk.deb
  /use.sh /usr
  warpwalk doctor
  apt-get install -y -qq --no-install-recommends xvfb xauth xdotool
  xvfb-run /use.sh /usr'
