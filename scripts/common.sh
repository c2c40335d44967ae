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

require_npm() {
    ! command -v npm >/dev/null || return 0
    command -v apt-get >/dev/null || { echo "Install Node.js and npm." >&2 && exit 1; }
    install_packages nodejs npm
}

# Installs what web/package-lock.json lists.
install_web_tools() {
    require_npm
    [ "$root/web/node_modules/.package-lock.json" -nt "$root/web/package-lock.json" ] ||
        npm ci --prefix "$root/web" --no-audit --no-fund --ignore-scripts --loglevel=error >&2
}

# Makes a new root of Debian $1 (12, 13 or unstable) in the folder $2, with the base system alone.
bootstrap() {
    local -A suites=([12]=bookworm [13]=trixie [unstable]=sid)
    install_packages debootstrap debian-archive-keyring
    as_root rm -rf --one-file-system "$2"
    mkdir -p "$(dirname "$2")"
    as_root debootstrap --variant=minbase "${suites[$1]}" "$2" >"$2.log"
    # The root shares this machine's network, so apt and npm take its settings for mirrors and its certificates.
    apt-config dump Acquire::Check-Valid-Until Acquire::http Acquire::https |
        as_root tee "$2/etc/apt/apt.conf.d/90host" >/dev/null
    as_root cp /etc/ssl/certs/ca-certificates.crt "$2/host-certificates.crt"
}

shared_folders=()

# Runs a command in the root $1, which sees `shared_folders` at their own paths. The mounts and processes are private
# to a namespace, and end with it.
in_root() {
    # shellcheck disable=SC2016
    as_root unshare --mount --pid --kill-child bash -ec '
        mount -t proc proc "$0/proc"
        for folder in "${@:2:$1}"; do mkdir -p "$0$folder" && mount --rbind "$folder" "$0$folder"; done
        # Not as the first process, which ignores most signals.
        chroot "$0" "${@:$1+2}" || exit
    ' "$1" $((${#shared_folders[@]} + 1)) /dev "${shared_folders[@]}" env -i HOME=/root LANG=C.UTF-8 \
        PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive http_proxy="${http_proxy-}" \
        https_proxy="${https_proxy-}" NODE_EXTRA_CA_CERTS=/host-certificates.crt "${@:2}"
}

# The test programs that hold golden hashes.
# shellcheck disable=SC2034
hash_test_programs=({fill,pile,planet,plant,rock,terrain,belt,scatter}_tests)
