# What the page is built with: Emscripten from conda-forge, and Debian's sources of the libraries.
# Both go into the folder named by $web_build, once.

has_emscripten() { [ -d "$web_build/emscripten" ] || command -v em++ >/dev/null || command -v micromamba >/dev/null; }

# Puts em++ on the PATH. One that is there already is used as it is.
use_emscripten() {
  command -v em++ >/dev/null && return
  if ! has_emscripten; then
    echo "The page needs Emscripten 4. Put its em++ on the PATH, or install micromamba, which then fetches it." >&2
    exit 2
  fi
  # Emscripten's own package asks for a binaryen that is too old for it.
  for package in binaryen=121 emscripten=4.0.9; do
    local folder=$web_build/${package%=*}
    [ -e "$folder/complete" ] && continue
    echo "Installing $package from conda-forge into $folder" >&2
    micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$package" >&2
    touch "$folder/complete"
  done
  export PATH=$web_build/emscripten/bin:$PATH EM_BINARYEN_ROOT=$web_build/binaryen
}

# debian_sources PACKAGE...: unpacks each one's upstream source as $web_build/sources/PACKAGE. The system's own lists
# of packages stay as they are.
debian_sources() {
  local apt=$web_build/apt package missing=()
  for package in "$@"; do [ -d "$web_build/sources/$package" ] || missing+=("$package"); done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Fetching the sources of: ${missing[*]}" >&2
  mkdir -p "$apt/lists/partial" "$web_build/sources"
  # shellcheck disable=SC2016
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
    grep " $(source /etc/os-release && echo "$VERSION_CODENAME") " | sort -u >"$apt/sources.list"
  local apt_get=(apt-get -qq -o "Dir::Etc::SourceList=$apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt" -o "APT::Sandbox::User=$(id -un)")
  "${apt_get[@]}" update >&2
  for package in "${missing[@]}"; do
    (cd "$apt" && "${apt_get[@]}" source --download-only --tar-only --only-source "$package" >&2 || true)  # Debian's patches are not needed.
    mkdir -p "$apt/unpacked"
    tar --extract --strip-components=1 --directory "$apt/unpacked" --file "$(ls "$apt/${package}"_*.orig.tar.?z* | head -n 1)"
    mv "$apt/unpacked" "$web_build/sources/$package"
  done
}
