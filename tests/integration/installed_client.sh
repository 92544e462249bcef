#!/usr/bin/env bash
# installed_client.sh BUILD_FOLDER COMPILER [SANITIZERS]
# Installs libgloam-client, builds the example against it in each way, and plays a real server.
set -euo pipefail

build=$1
export CC=$2 CFLAGS=${3:+-fsanitize=$3}
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
work=$(mktemp -d)
server=
trap 'if [[ $server ]]; then kill "$server"; wait "$server"; fi; rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "$*" >&2
    exit 1
}

echo "It needs none of the server's libraries"
mkdir modules
for module in libenet msgpack-c msgpack; do
    folder=$(pkg-config --variable=pcfiledir $module 2>/dev/null) || continue
    cp "$folder/$module.pc" modules
done
PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=$work/modules cmake -S "$root" -B alone -G Ninja \
    -DGLOAM_SERVER=OFF >/dev/null

for component in client client-dev; do
    cmake --install "$build" --component $component --prefix "$work/prefix" >/dev/null
done
lib=$(dirname "$(find "$work/prefix" -name libgloam-client.a)")

echo "Each library defines the header's functions and nothing else"
"$CC" -E -P prefix/include/gloam_client.h | grep -o 'gloam_[a-z_]*(' | tr -d '(' | sort >declared
nm -D --defined-only "$lib/libgloam-client.so" | awk '{print $3}' | sort | diff declared -
# The sanitizers add names of their own, which start with two underscores.
nm -g --defined-only "$lib/libgloam-client.a" | awk 'NF == 3 && $3 !~ /^__/ {print $3}' | sort |
    diff declared -
[[ $(objdump -p "$lib/libgloam-client.so") =~ SONAME\ +libgloam-client\.so\.1 ]] || fail "No soname."

echo "The example builds through pkg-config and find_package"
export PKG_CONFIG_PATH=$lib/pkgconfig
read -ra shared <<<"$CFLAGS $(pkg-config --cflags --libs gloam-client)"
read -ra static <<<"$CFLAGS $(pkg-config --cflags --libs --static gloam-client)"
example=$root/examples/client
"$CC" -std=c99 -Wall -Wpedantic -Werror "$example/stroll.c" "${shared[@]}" -Wl,-rpath,"$lib" -o shared
"$CC" "$example/stroll.c" "${static[@]/#-lgloam-client/-l:libgloam-client.a}" -o static
cmake -S "$example" -B found -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix" >/dev/null
cmake --build found >/dev/null

programs=(./shared ./static found/stroll{,-static})

# It does not use this build, so once is enough.
if [[ -z $CFLAGS ]]; then
    echo "It builds through FetchContent, in a project that is left as it was"
    mkdir origin
    cp -r "$root"/{CMakeLists.txt,cmake,shared} origin
    git init -q -b main origin
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@example.com \
        -c commit.gpgsign=false commit -qm Gloam
    PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=$work/modules cmake -S "$root/tests/integration/fetching" \
        -B fetched -G Ninja -DORIGIN="file://$work/origin" >/dev/null
    cmake --build fetched >/dev/null
    cmake --install fetched --prefix "$work/theirs" >/dev/null
    [[ $(find theirs -type f) == theirs/bin/stroll-static ]] || fail "It installed: $(find theirs)"
    programs+=(fetched/stroll{,-static})
fi

echo "Each walks to the end of a lane, and hears itself"
mkdir -p game/worlds
printf 'content: shipped\nworlds: [lane]\n' >game/gloam.yaml
printf 'player_spawns: [[0, 0]]\nlinger_seconds: 0\nmap: |\n  ...\n' >game/worlds/lane.yaml
"$build/bin/gloam" serve --config game/gloam.yaml --data-dir data --listen 127.0.0.1:0 \
    --admin 127.0.0.1:0 >log 2>&1 &
server=$!
until grep -q 'info ready' log; do
    kill -0 "$server" || fail "The server ended: $(<log)"
    sleep 0.05
done
address=$(sed -n 's/.*game port on \([0-9.:]*\).*/\1/p' log)
for program in "${programs[@]}"; do
    said=$("$program" "$address")
    [[ $said == *Stroller*": Hello!"*"player at 2.7, 0.5"* ]] || fail "$program said: $said"
done
