#!/usr/bin/env bash
# build.sh page       builds the web page into build/share/warpwalk/web
# build.sh compiler   builds warpwalk-compiler for WebAssembly into build/share/warpwalk/web-compiler
# Either can be stopped at any time, and goes on from there at its next start.
set -euo pipefail
root=$(readlink -f "$(dirname "$0")/../..")
web_build=$root/build-web
source "$root/.ci/packages.sh"
source "$root/packaging/web/toolchain.sh"

build_page() {
  if [ ! -f "$web_build/build.ninja" ]; then
    echo "Building the page. The first time takes a few minutes." >&2
    debian_sources imgui yaml-cpp fmtlib md4c libpng1.6 zlib freetype libcsv libjpeg-turbo
    emcmake cmake -S "$root" --preset web --log-level=WARNING
  fi
  cmake --build "$web_build" --parallel "$(nproc)" --target page
}

build_compiler() {
  local build=$web_build/compiler out=$root/build/share/warpwalk/web-compiler
  if [ ! -f "$build/build.ninja" ]; then
    echo "Building LLVM for the page's compiler. The first time takes about an hour on two cores." >&2
    install_packages "to build the page's compiler" "${web_compiler_packages[@]}"
    debian_sources llvm-toolchain-19
    mkdir -p "$build/tools"
    ln -sf /usr/lib/llvm-19/bin/{llvm,clang}-tblgen "$build/tools"
    ln -sf llvm-tblgen "$build/tools/llvm-min-tblgen"
    emcmake cmake -G Ninja -S "$root/packaging/web/compiler" -B "$build" --log-level=WARNING -Wno-dev \
      -DLLVM_SOURCE="$web_build/sources/llvm-toolchain-19" -DNATIVE_TOOLS="$build/tools"
  fi
  cmake --build "$build" --parallel "$(nproc)" --target compiler
  mkdir -p "$out"
  cp "$build/compiler.js" "$out"
  gzip --no-name --stdout "$build/compiler.wasm" >"$out/compiler.wasm.gz"
  python3 "$root/packaging/web/compiler/pack_headers.py" "$root/assets/prelude" "$out/headers.pack.gz"
}

use_emscripten
"build_${1:?Say page or compiler}"
