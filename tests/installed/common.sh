#!/bin/sh
# Sourced by the tests of an installed copy, in the build folder. It installs under DESTDIR, so
# everything is used from another place than it was configured for. Then it enters a folder $work.
work=$(mktemp -d "$PWD/installed-XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
lib=$work${libdir:?}
include=$work${includedir:?}
export top
top=$(cd "${srcdir:?}" && pwd)
export CLMM_CACHE_DIR=none CLMM_TUNING=none

fail() {
    echo "FAILED: $*"
    exit 1
}

MAKEFLAGS='' "$MAKE" -s install DESTDIR="$work" >"$work/install.out" 2>&1 ||
    fail "make install: $(cat "$work/install.out")"
cd "$work" || exit
sed -i -e "s|^libdir=.*|libdir=$lib|" -e "s|^includedir=.*|includedir=$include|" \
    "$lib"/pkgconfig/*.pc
export PKG_CONFIG_PATH="$lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"
