#!/bin/sh
# usage: matrix.sh TARBALL
# `make check-install`: two builds that between them take each way of installing.
#
#               compiler   libraries   built in     installed
#   tarball     gcc        shared      elsewhere    in a prefix with odd folders; no Autotools
#   git URL     clang      static      the source   under DESTDIR, and then moved into place
#
# Each is uninstalled and cleaned, which must leave nothing. Then its source and build are deleted,
# and programs.sh meets what was installed. The clone has the last commit, not later changes.
# shellcheck disable=SC2317 # the builds are called by name
set -eu
tarball=$(realpath "$1")
top=$(cd "${srcdir:?}" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
unset srcdir libdir includedir bindir MAKELEVEL
export LC_ALL=C MAKEFLAGS=''
jobs=$(getconf _NPROCESSORS_ONLN)
quickly="--quiet --enable-werror CFLAGS=-O0 FCFLAGS=-O0"

fail() {
    echo "FAILED: $*"
    exit 1
}

# usage: refuse WHAT LIST
refuse() {
    [ -z "$2" ] || fail "$1: $2"
}

# Prints a PATH that has every program of this one but the Autotools.
path_without_autotools() {
    mkdir "$work/path"
    for folder in $(echo "$PATH" | tr : ' '); do
        ln -s "$folder"/* "$work/path" 2>/dev/null || : # an earlier folder's program stays
    done
    (cd "$work/path" && rm -f auto* aclocal* libtool* m4)
    echo "$work/path"
}

# usage: install_twice FOLDER [VARIABLE=VALUE]
# Between the two, only folders that packages share may remain in FOLDER.
install_twice() {
    folder=$1
    shift
    $MAKE -s -j "$jobs"
    $MAKE -s install "$@"
    $MAKE -s uninstall "$@"
    refuse "make uninstall leaves" "$(cd "$folder" && find . ! -type d -o -name '*clmm*')"
    $MAKE -s install "$@"
}

# usage: use_without SOURCE-FOLDER LIBDIR BINDIR
use_without() {
    mkdir -p user/tests
    cp -R "$1/examples" user && cp -R "$1/tests/installed" user/tests
    rm -rf "$1" build
    mkdir programs && cd programs
    ../user/tests/installed/programs.sh "$2" "$3"
}

# shellcheck disable=SC2086 # $quickly is a list of words
from_tarball() {
    PATH=$(path_without_autotools)
    export CC=gcc
    base=$PWD prefix=$PWD/opt/numerics-1
    tar -x -z -f "$tarball" && mv clmm-* source
    touch unpacked
    mkdir build && cd build
    # As for someone who tries it first, and then thinks of a prefix.
    ../source/configure $quickly -C --disable-static
    $MAKE -s -j "$jobs"
    ../source/configure $quickly -C --disable-static --prefix="$prefix" \
        --libdir="$prefix/arch/x/lib64" --includedir="$prefix/headers"
    install_twice "$prefix"
    grep -q "$prefix/etc" "$prefix/bin/clmm" || fail "clmm keeps the first prefix's sysconfdir"
    $MAKE -s distclean
    refuse "make distclean leaves" "$(find . ! -type d)"
    cd "$base"
    refuse "the build wrote into its source" "$(find source -newer unpacked)"
    refuse "--disable-static installs" "$(find "$prefix" -name '*.a')"
    use_without source "$prefix/arch/x/lib64" "$prefix/bin"
}

# What `make check` would add to a build, as the Makefile lists it.
test_products() {
    # shellcheck disable=SC2016 # the variables are make's
    echo 'products: ; @echo $(check_PROGRAMS) $(EXTRA_PROGRAMS) $(CLEANFILES)' |
        $MAKE -s -f Makefile -f - products | xargs -n 1
}

# shellcheck disable=SC2086 # $quickly is a list of words
from_git() {
    export CC="$clang"
    [ -z "$CXX" ] || CXX=$(echo "$clang" | sed 's/clang\([^/]*\)$/clang++\1/')
    base=$PWD prefix=$PWD/usr/local
    git clone --quiet "file://$top" source
    cd source
    ./configure $quickly --disable-shared --prefix="$prefix"
    install_twice "$base/stage" DESTDIR="$base/stage"
    # These read the source, which here has the build in it.
    $MAKE -s check check_PROGRAMS= TESTS="tests/docs/agree.sh tests/docs/covered.sh"
    refuse ".gitignore lacks" "$(git status --porcelain)"
    refuse ".gitignore lacks" "$(test_products | git check-ignore --stdin -v -n | grep '^::')"
    cd "$base"
    [ ! -e usr ] || fail "make install wrote outside DESTDIR"
    mv "stage$base/usr" usr
    refuse "make install wrote outside the prefix" "$(find stage ! -type d)"
    refuse "--disable-shared installs" "$(find "$prefix" -name '*.so*')"
    use_without source "$prefix/lib" "$prefix/bin"
}

test_tarball_is_whole() {
    tar -t -z -f "$tarball" | cut -d / -f 2- | sort >"$work/packed"
    refuse "the tarball lacks" \
        "$(git -C "$top" ls-files | grep -v '^\.ci/' | sort | comm -23 - "$work/packed")"
    echo "ok the tarball holds the repository"
}

# usage: start FUNCTION
# In the background, since much of each takes one core.
start() {
    mkdir "$work/$1"
    (
        cd "$work/$1"
        "$1"
        touch "$work/$1/passed"
    ) >"$work/$1.out" 2>&1 &
    started="$started $1"
}

started=
clang=$(command -v clang || command -v clang-19 || :)
if [ ! -e "$top/.git" ]; then
    echo "SKIP: the build from a git URL needs a clone"
else
    test_tarball_is_whole
    if [ -n "$clang" ]; then start from_git; else echo "SKIP: the build with clang needs clang"; fi
fi
start from_tarball
wait

status=0
for name in $started; do
    grep '^SKIP: ' "$work/$name.out" || :
    if [ -e "$work/$name/passed" ]; then
        echo "ok $name"
    else
        tail -n 40 "$work/$name.out"
        echo "FAILED: $name"
        status=1
    fi
done
exit $status
