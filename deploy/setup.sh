# shellcheck shell=bash
# Sourced by deploy/run, tests/run and the like: installs what is missing, and builds.
# Everything here writes to standard error, which leaves standard output to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN)
if command -v nproc >/dev/null; then cores=$(nproc); fi

# Each need is KIND:NAME:PACKAGES. NAME is a program, a file, a Lua or Python module, or a library's
# pkg-config names, of which any will do. PACKAGES are those of Debian and Ubuntu.
# shellcheck disable=SC2034
server_needs=(
    "program:cc:gcc libc6-dev"
    program:cmake:cmake
    program:ninja:ninja-build
    program:pkg-config:pkg-config
    program:redis-server:redis-server
    library:libenet:libenet-dev
    "library:msgpack-c msgpack:libmsgpack-dev"
    library:hiredis:libhiredis-dev
    library:yaml-0.1:libyaml-dev
    library:jansson:libjansson-dev
    library:expat:libexpat1-dev
    library:zlib:zlib1g-dev
    library:libzstd:libzstd-dev
    library:libutf8proc:libutf8proc-dev
    library:libmicrohttpd:libmicrohttpd-dev
    library:libcurl:libcurl4-gnutls-dev
    library:libsodium:libsodium-dev
)
play_needs=(
    library:sdl2:libsdl2-dev
    library:SDL2_ttf:libsdl2-ttf-dev
    font:Lato-Medium.ttf:fonts-lato
)
# shellcheck disable=SC2034
test_needs=("${server_needs[@]}" library:cmocka:libcmocka-dev program:tiled:tiled
    python:jwt:python3-jwt
    python:jsonschema:python3-jsonschema python:yaml:python3-yaml)
test_needs+=("${play_needs[@]}" program:xdotool:xdotool)
test_needs+=(program:love:love module:MessagePack:lua-messagepack
    "program:Xvfb:xvfb libgl1 libgl1-mesa-dri")
test_needs+=("program:chromium chromium-browser:chromium" program:node:nodejs program:npm:npm)
test_needs+=(program:git:git)
test_needs+=(program:promtool:prometheus)
# shellcheck disable=SC2034
deployment_needs=(program:buildah:buildah program:debootstrap:debootstrap program:lintian:lintian
    program:ip:iproute2 program:systemd-analyze:systemd program:openssl:openssl
    python:yaml:python3-yaml)

say() {
    printf '%s\n' "$@" >&2
}

die() {
    say "$@"
    exit 1
}

is_met() {
    local kind name names packages
    IFS=: read -r kind names packages <<<"$1"
    for name in $names; do
        case $kind in
        # Not `command -v`, which a shell function of that name would satisfy.
        program) type -P "$name" >/dev/null && return 0 ;;
        library) pkg-config --exists "$name" 2>/dev/null && return 0 ;;
        # Where there is no apt-get, gloam-play is left to find another font.
        font) [[ -n $(find /usr/share/fonts -name "$name" 2>/dev/null) ]] && return 0
            command -v apt-get >/dev/null || return 0 ;;
        module) [[ -f /usr/share/lua/5.1/$name.lua || -f /usr/local/share/lua/5.1/$name.lua ]] &&
            return 0 ;;
        file) compgen -G "$name" >/dev/null && return 0 ;;
        python) /usr/bin/python3 -c "import $name" 2>/dev/null && return 0 ;;
        esac
    done
    return 1
}

# Sets `missing` to a line for each need that is not met, and `wanted` to their packages.
find_missing() {
    local need kind names packages words
    missing=() wanted=()
    for need in "$@"; do
        is_met "$need" && continue
        IFS=: read -r kind names packages <<<"$need"
        missing+=("  the $kind ${names// / or } (Debian: $packages)")
        read -ra words <<<"$packages"
        wanted+=("${words[@]}")
    done
}

as_root() {
    if [[ $(id -u) == 0 ]]; then "$@"; else sudo "$@"; fi
}

# Gloam starts a Redis of its own, and the tests only want Prometheus's promtool, so the services
# that come with those packages are not wanted.
turn_off_service() {
    say "Turning off the $1 system service that was just installed; only its program is needed."
    if [[ -d /run/systemd/system ]]; then
        as_root systemctl disable --now "$1"
    else
        as_root service "$1" stop && as_root update-rc.d "$1" disable
    fi
}

# install_missing NEED...
install_missing() {
    local missing wanted
    find_missing "$@"
    ((${#missing[@]})) || return 0
    say "These are missing:" "${missing[@]}"
    command -v apt-get >/dev/null ||
        die "Install them, the libraries with their headers, and run this again."
    [[ $(id -u) == 0 ]] || command -v sudo >/dev/null ||
        die "There is no sudo. As root, run this, and then try again:" \
            "  apt-get update && apt-get install ${wanted[*]}"

    say "Installing: ${wanted[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    as_root "${apt[@]}" update >&2 || say "The package lists could not all be updated; going on."
    as_root "${apt[@]}" install -y --no-install-recommends "${wanted[@]}" >&2 ||
        die "The installation failed. As root, run this, and then try again:" \
            "  apt-get install ${wanted[*]}"
    local service
    for service in redis-server prometheus; do
        [[ " ${wanted[*]} " == *" $service "* ]] || continue
        turn_off_service "$service" >&2 || say "That did not work. Gloam runs all the same."
    done

    find_missing "$@"
    ((${#missing[@]} == 0)) || die "These are still missing:" "${missing[@]}"
}

# install_locked_packages FOLDER LEAST_NODE_VERSION
install_locked_packages() {
    local name=$1 version=$2
    local folder=$root/$name
    local installed=$folder/node_modules/installed-lock.json
    cmp -s "$folder/package-lock.json" "$installed" && return 0
    say "Installing the packages of $name/package.json."
    (cd "$folder" && npm ci --ignore-scripts >&2) ||
        die "npm ci failed in $name. It needs Node.js $version or later."
    cp "$folder/package-lock.json" "$installed"
}

# What the inspector's tests and linters need. The server is built without it.
install_node_packages() {
    install_locked_packages tests/browser 18.18
}

# configure FOLDER [CMAKE_OPTION]...
configure() {
    local folder=$1
    shift
    # A folder that exists keeps the generator that made it.
    [[ -f $folder/CMakeCache.txt ]] || set -- -G Ninja "$@"
    cmake -S "$root" -B "$folder" --log-level=WARNING "$@" >/dev/null
}

# build FOLDER TARGET [CMAKE_OPTION]...
build() {
    local folder=$1 target=$2
    shift 2
    mkdir -p "$folder"
    (
        # Two servers may be started at once; the second waits for the first one's build.
        if command -v flock >/dev/null; then flock 9; fi
        configure "$folder" "$@" && cmake --build "$folder" --target "$target" --parallel "$cores"
    ) >&2 9>"$folder/.lock"
}
