#!/usr/bin/env bash
# installed_server.sh BUILD_FOLDER
# Installs the server, moves the prefix, and serves from it.
set -euo pipefail

work=$(realpath "$(mktemp -d)")
server=
trap 'if [[ $server ]]; then kill "$server"; wait "$server"; fi; rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "$*" >&2
    exit 1
}

cmake --install "$1" --component server --prefix "$work/first" >/dev/null
mv first "moved here"
[[ -z $(find . -type l) ]] || fail "It installed links: $(find . -type l)"
# Through a link, as a program in ~/bin may be.
mkdir bin
ln -s "$work/moved here/bin/"* bin
PATH=$work/bin:$PATH

echo "It serves the installed content, and not the checkout's"
cp "moved here/share/gloam/worlds/"{manor,annex}.yaml
gloam serve --listen 127.0.0.1:0 --admin 127.0.0.1:0 --set worlds=annex >log 2>&1 &
server=$!
until grep -qs 'info ready: serving annex' log; do
    kill -0 "$server" || fail "The server ended: $(<log)"
    sleep 0.05
done
gloam-sim --server "$(sed -n 's/.*game port on \([0-9.:]*\).*/\1/p' log)" --clients 1 --seconds 1

echo "A new game is a copy of it, and GLOAM_CONFIG stands in for --config"
gloam init mine >/dev/null
[[ -f mine/worlds/annex.yaml ]] || fail "gloam init copied from elsewhere."
GLOAM_CONFIG=mine/gloam.yaml gloam check
echo 'tick_rat: 20' >>mine/gloam.yaml
said=$(GLOAM_CONFIG=mine/gloam.yaml gloam check 2>&1) && fail "GLOAM_CONFIG was not read."
[[ $said == *mine/gloam.yaml*tick_rat* ]] || fail "It said: $said"
GLOAM_CONFIG=mine/gloam.yaml gloam check --config "moved here/share/gloam/gloam.yaml"
GLOAM_CONFIG='' gloam check
