#!/bin/sh
# usage: tests/installed/bare-root.sh MIRROR ROOT TARGET [MAKE-ARGUMENT...]
# Runs the README's line that ends in `make TARGET` as a newcomer would: in a bare Debian, as an
# ordinary user who has sudo, in a fresh clone of this repository's last commit.
#
# It needs root and debootstrap. The folder ROOT is made from the Debian mirror MIRROR, unless an
# earlier run left it. CLMM_TEST_SUITE names the release, by default this machine's.
set -eu
if [ $# -lt 3 ]; then
    sed -n 's/^# \(usage: \)/\1/p' "$0" >&2
    exit 2
fi
mirror=$1 root=$(realpath -m "$2") target=$3
shift 3
top=$(cd "$(dirname "$0")/../.." && pwd)
user=newcomer
clone=/home/$user/clmm

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

make_root() {
    [ ! -e "$root" ] || fail "$root exists, but is not a root that this script finished"
    suite=${CLMM_TEST_SUITE:-$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)}
    debootstrap --variant=minbase --include=sudo "$suite" "$root" "$mirror"
    cp /etc/hosts "$root/etc/hosts"
    chroot "$root" useradd --create-home "$user"
    echo "$user ALL=(ALL) NOPASSWD: ALL" >"$root/etc/sudoers.d/$user"
}

# PoCL aborts without these two.
mount_kernel_folders() {
    trap 'umount "$root/proc" "$root/sys"' EXIT
    trap 'exit 1' HUP INT TERM
    mount -t proc proc "$root/proc"
    mount -t sysfs -o ro sysfs "$root/sys"
}

# With no caches left from an earlier run.
make_clone() {
    rm -rf "${root:?}$clone" "$root/home/$user/.cache"
    git clone --quiet --no-local "$top" "$root$clone"
    chroot "$root" chown -R "$user:" "$clone"
}

[ -f "$root/etc/sudoers.d/$user" ] || make_root
mount_kernel_folders
make_clone
line=$(grep -o -m 1 "build-aux/install-deps && .* make $target\$" "$root$clone/README.md") ||
    fail "the README has no line that ends in make $target"
echo "$user\$ $line $*"
chroot "$root" runuser --login "$user" --command "cd $clone && $line \"\$@\"" -- sh "$@" ||
    fail "$line $*"
echo "ok $line $*"
