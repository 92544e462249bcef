#!/usr/bin/env bash
# enter.sh ROOT [SOURCE TARGET ro|rw]... -- COMMAND...
# As the first process of new mount and PID namespaces, becomes COMMAND within a read-only ROOT.
set -euo pipefail

root=$1
shift
mount --bind "$root" "$root"
mount -t proc proc "$root/proc"
set -- /dev/null /dev/null rw /dev/urandom /dev/urandom rw /dev/random /dev/random rw "$@"
while [[ $1 != -- ]]; do
    if [[ -d $1 ]]; then
        mkdir -p "$root$2"
    elif [[ ! -e $root$2 ]]; then
        install -D /dev/null "$root$2"
    fi
    mount --bind -o "$3" "$1" "$root$2"
    shift 3
done
shift
mount -o remount,bind,ro "$root"
exec chroot "$root" "$@"
