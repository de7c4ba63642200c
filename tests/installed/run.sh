#!/bin/sh
# Builds programs against an installed copy as its users do, by pkg-config and by CMake, and runs
# them. What needs an absent tool is left out, and the test then counts as skipped.
# shellcheck disable=SC2046,SC2086 # compilers and flags are lists of words
set -eu
# shellcheck source=tests/installed/common.sh
. "${srcdir:?}/tests/installed/common.sh"
absent=
static=
[ -e "$lib/libclmm.so" ] || static=--static

# examples/lists.c makes its buffers with OpenCL's own calls.
test_c() {
    $CC -o lists "$top/examples/lists.c" $($PKG_CONFIG $static --cflags --libs clmm)
    $CC -o purification "$top/examples/purification.c" \
        $($PKG_CONFIG $static --cflags --libs clmm) -lm
    LD_LIBRARY_PATH=$lib ./purification
    if [ -z "$static" ] && readelf -d "$lib/libclmm.so" | grep -i fortran; then
        fail "libclmm needs a Fortran runtime"
    fi
}

test_fortran() {
    $FC -o fortran "$top/examples/fortran.f90" $($PKG_CONFIG $static --cflags --libs clmm_fortran)
    LD_LIBRARY_PATH=$lib ./fortran

    # From the installed source, as another compiler would take it.
    $FC -o module "$($PKG_CONFIG --variable=source clmm_fortran)" \
        "$top/tests/installed/module.F90" $($PKG_CONFIG $static --libs clmm)
    LD_LIBRARY_PATH=$lib ./module
    if LD_LIBRARY_PATH=$lib ./module unchecked 2>stopped; then
        fail "a bad call without a status went on"
    fi
    grep '^clmm_gemm: op(b) is 2 x 3' stopped
}

# usage: finds ARGUMENTS-OF-FIND_PACKAGE
finds() {
    rm -rf find && mkdir find
    printf 'cmake_minimum_required(VERSION 3.13)\nproject(find NONE)\n%s\n' \
        "find_package(clmm $1 REQUIRED CONFIG NO_DEFAULT_PATH PATHS $lib/cmake/clmm)" \
        >find/CMakeLists.txt
    cmake -S find -B find/build >find/out 2>&1
}

test_cmake() {
    finds "$VERSION EXACT" || fail "CMake refuses this version: $(cat find/out)"
    ! finds "$VERSION.1" || fail "CMake takes this version for a later one"
    ! finds "COMPONENTS abacus" || fail "CMake finds a component that there is not"

    MAKEFLAGS='' cmake -S "$top/examples/cmake" -B cmake -Dclmm_DIR="$lib/cmake/clmm" \
        -DCMAKE_EXE_LINKER_FLAGS=-Wl,--as-needed
    MAKEFLAGS='' cmake --build cmake
    cmake/purification
    [ "$FC" = no ] || cmake/fortran
    [ -z "$static" ] || return 0
    cmake/blas

    mkdir kept && cp "$top/tests/installed/kept.cmake" kept/CMakeLists.txt
    MAKEFLAGS='' cmake -S kept -B kept/build -Dclmm_DIR="$lib/cmake/clmm"
    MAKEFLAGS='' cmake --build kept/build
    for name in blas blas64; do
        readelf -d "kept/build/$name" | grep NEEDED | head -n 1 | grep "libclmm_$name.so" ||
            fail "clmm::$name is not the first library of a program that calls no GEMM"
    done
}

test_c
if [ "$FC" != no ]; then test_fortran; else absent="$absent gfortran"; fi
if command -v cmake >/dev/null; then test_cmake; else absent="$absent cmake"; fi
if [ -n "$absent" ]; then
    echo "The rest passed, but part was skipped. To test it, install:$absent"
    exit 77
fi
