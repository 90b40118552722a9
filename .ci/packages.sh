# The Debian 12 packages that Warpwalk needs, and how ./run and .ci/run install them.
# What the program starts or loads by name. packaging/CMakeLists.txt reads this line for the Debian package.
runtime_packages=(binutils clang-19 libgl1 libegl-mesa0 libglx-mesa0 libgl1-mesa-dri fonts-inter fonts-jetbrains-mono opencl-headers libthrust-dev libblas3 libomp-19-dev)
program_packages=(
  g++ cmake ninja-build pkg-config "${runtime_packages[@]}"
  llvm-19-dev libclang-19-dev libclang-cpp19-dev libxxhash-dev libcpp-httplib-dev
  libfmt-dev libyaml-cpp-dev nlohmann-json3-dev libcli11-dev libpng-dev libmd4c-dev
  libimgui-dev libstb-dev libglfw3-dev python3-glad libegl-dev libgl-dev
  libfreetype-dev libfontconfig-dev libcairo2-dev libseccomp-dev libturbojpeg0-dev libcsv-dev libfast-float-dev libutfcpp-dev zlib1g-dev
)
web_compiler_packages=(llvm-19 clang-tools-19)
packaging_packages=(dpkg-dev file)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev xvfb xauth xdotool xclip x11-xserver-utils x11-xkb-utils libx11-dev poppler-utils)
check_packages=(git clang-format-19 clang-tidy-19 libclang-rt-19-dev mypy black pyflakes3 shellcheck)

# install_packages WHY PACKAGE...: installs those that are missing, through sudo unless we are root.
install_packages() {
  local why=$1 installed missing=() as_root=()
  shift
  command -v dpkg-query >/dev/null || return 0  # Elsewhere, CMake names what it cannot find.
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  echo "Installing Debian packages that are needed $why: ${missing[*]}" >&2
  if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. As root, run: apt-get update && apt-get install ${missing[*]}" >&2
      exit 2
    fi
    echo "Only apt-get runs as root, through sudo." >&2
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# install_page_tools ROOT: what checks and drives the web page.
install_page_tools() {
  command -v npm >/dev/null || install_packages "to check the page" nodejs npm
  install_packages "to drive the page" chromium
  [ "$1/node_modules" -nt "$1/package-lock.json" ] || npm ci --prefix "$1" --no-audit --no-fund >&2
}
