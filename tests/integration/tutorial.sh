#!/usr/bin/env bash
# tutorial.sh PAGE BIN_FOLDER
# Follows a tutorial in a scratch folder, by its own code blocks:
#   yaml     is written to the file that its first line names, as "# PATH"
#   console  has commands after "$ ", which must print the lines that follow them; "..." is any text
#   sh       starts a server, which must get ready and then stop cleanly
set -euo pipefail

page=$(realpath "$1")
PATH=$(realpath "$2"):$PATH
work=$(mktemp -d)
server=
trap 'if [[ $server ]]; then kill "$server"; wait "$server"; fi; rm -rf "$work"' EXIT
mkdir "$work/home"
cd "$work/home"
commands=0

fail() {
    echo "$page:$number: $*" >&2
    exit 1
}

write_file() {
    [[ $1 =~ ^#\ ([A-Za-z0-9_/]+\.yaml)$ ]] || fail "this block names no file"
    mkdir -p "$(dirname "${BASH_REMATCH[1]}")"
    printf '%s\n' "$@" >"${BASH_REMATCH[1]}"
}

matches() {
    local shown=$1 printed=$2
    [[ $shown == *...* ]] || { [[ $printed == "$shown" ]]; return; }
    [[ $printed == "${shown%%...*}"* ]] || return 1
    printed=${printed#"${shown%%...*}"} shown=${shown#*...}
    while [[ $shown == *...* ]]; do
        [[ $printed == *"${shown%%...*}"* ]] || return 1
        printed=${printed#*"${shown%%...*}"} shown=${shown#*...}
    done
    [[ $printed == *"$shown" ]]
}

# A command fails exactly when the page shows an error or a failure.
run_command() {
    local command=$1 shown=$2 printed status=0
    echo "\$ $command"
    if [[ $command == cd\ * ]]; then
        cd "${command#cd }"
        return
    fi
    printed=$(bash -o pipefail -c "$command" </dev/null 2>&1) || status=$?
    matches "${shown%$'\n'}" "$printed" || fail "it prints something else:"$'\n'"$printed"
    if [[ $shown == *': error: '* || $shown == *FAILED* ]]; then
        ((status != 0)) || fail "it should have failed"
    else
        ((status == 0)) || fail "its exit status is $status"
    fi
    commands=$((commands + 1))
}

run_session() {
    local line command='' shown=''
    [[ $1 == '$ '* ]] || fail "this block starts with no command"
    for line in "$@" '$ '; do
        if [[ $line != '$ '* ]]; then
            shown+=$line$'\n'
            continue
        fi
        if [[ $command ]]; then run_command "$command" "$shown"; fi
        command=${line#'$ '}
        shown=
    done
}

run_server() {
    local deadline=$((SECONDS + 60)) stopping
    [[ $# == 1 && $1 == 'gloam serve'* ]] || fail "an sh block must be one gloam serve"
    echo "\$ $1"
    : >"$work/log"
    GLOAM_LISTEN=127.0.0.1:0 GLOAM_ADMIN=127.0.0.1:0 bash -c "exec $1" </dev/null 2>"$work/log" &
    server=$!
    until grep -qw ready "$work/log"; do
        if ! kill -0 "$server" || ((SECONDS > deadline)); then fail "$(cat "$work/log")"; fi
        sleep 0.05
    done
    stopping=$server server=
    kill "$stopping"
    wait "$stopping" || fail "$(cat "$work/log")"
}

number=0 inside=false language='' block=()
while IFS= read -r line; do
    number=$((number + 1))
    if [[ $line != '```'* ]]; then
        block+=("$line")
    elif ! $inside; then
        inside=true language=${line#'```'} block=()
    else
        inside=false
        case $language in
        yaml) write_file "${block[@]}" ;;
        console) run_session "${block[@]}" ;;
        sh) run_server "${block[@]}" ;;
        *) fail "a block of the sort '$language' would go untested" ;;
        esac
    fi
done <"$page"
((commands > 0)) || fail "the page has no commands"
