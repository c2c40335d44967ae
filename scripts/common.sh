# shellcheck shell=bash
# What the scripts share: installing packages and building a preset. Messages go to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# With ccache, checkouts share what they have compiled.
if command -v ccache >/dev/null; then
    export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER-ccache} CCACHE_BASEDIR=$root
fi

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing.
install_packages() {
    local installed package missing=()
    installed=$(dpkg-query -W -f '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        [[ $'\n'$installed$'\n' == *$'\n'"$package installed"$'\n'* ]] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" -ne 0 ] && ! command -v sudo >/dev/null; then
        echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
        return 1
    fi
    echo "Installing ${missing[*]}" >&2
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

needed=()

# Sees to the packages in the named lists of scripts/packages. Without apt, `build` names them if it fails.
require() {
    local list
    for list in "$@"; do
        mapfile -t -O ${#needed[@]} needed < <(grep -v '^#' "$root/scripts/packages/$list.txt")
    done
    if command -v apt-get >/dev/null; then install_packages "${needed[@]}"; fi
}

# Configures the preset $1, with any further arguments for CMake.
configure() {
    cmake -S "$root" --preset "$@" --log-level=WARNING >&2 && return
    echo "Cannot configure the build. Install this system's versions of these Debian packages: ${needed[*]}" >&2
    return 1
}

# Builds the preset $1, or the targets named after it. Prints nothing if it is up to date.
build() {
    local directory=$root/build/$1
    [ -f "$directory/build.ninja" ] || configure "$1"
    # Ninja's first lines say only that it is checking for new files.
    ninja -C "$directory" "${@:2}" | sed -uE '/^ninja: (Entering|no work)|Re-checking globbed/d' >&2
}

# The test programs that hold golden hashes.
# shellcheck disable=SC2034
hash_test_programs=({fill,pile,planet,plant,rock,terrain,belt,scatter}_tests)
