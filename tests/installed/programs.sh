#!/bin/sh
# usage: programs.sh LIBDIR BINDIR
# Builds programs against an installed copy as its users do, by pkg-config and by CMake, in the
# current folder, and runs them. Of the source it needs only examples/ and its own folder.
# shellcheck disable=SC2046,SC2086 # compilers and flags are lists of words
set -eu
lib=$1 bin=$2
here=$(cd "$(dirname "$0")" && pwd)
examples=$here/../../examples
strict="-Wall -Wextra -Werror"
export PKG_CONFIG_PATH="$lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"
export CLMM_CACHE_DIR=none CLMM_TUNING=none MAKEFLAGS=''

fail() {
    echo "FAILED: $*"
    exit 1
}

flags() {
    $PKG_CONFIG --cflags --libs "$1"
}

run() {
    LD_LIBRARY_PATH=$lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} "$@"
}

is_shared() {
    [ -e "$lib/libclmm.so" ]
}

test_command() {
    [ "$("$bin/clmm" --version)" = "clmm $VERSION" ] || fail "clmm is not version $VERSION"
    "$bin/clmm" devices
    "$bin/clmm" fragments --target gfx942 --define mat:f16 --includes >fragments.h
    $CC -E -x c -o fragments.i $($PKG_CONFIG --cflags clmm) fragments.h
}

test_c() {
    $CC $strict -o in_c user/opencl.c $(flags clmm)
    run ./in_c
    $CC -o blas "$examples/cmake/blas.c" $(flags clmm_blas)
    run ./blas
    if $CC -fshort-enums -fsyntax-only user/opencl.c $($PKG_CONFIG --cflags clmm) 2>refused; then
        fail "clmm.h accepts enums of another size"
    fi
    grep -q clmm_enums_must_have_32_bits refused
    $CC -E -dM -o macros user/opencl.c $($PKG_CONFIG --cflags clmm)
    ! grep 'define CL_TARGET_OPENCL_VERSION' macros || fail "clmm.h leaves this macro behind"
    if is_shared && readelf -d "$lib/libclmm.so" | grep -i fortran; then
        fail "libclmm needs a Fortran runtime"
    fi
}

# Where both kinds are installed, the linker must be made to take the archive.
test_archive() {
    $CC -o archived user/opencl.c "$lib/libclmm.a" \
        $($PKG_CONFIG --static --cflags --libs clmm | sed 's/-lclmm//')
    ./archived
}

test_cpp() {
    cp user/opencl.c user/opencl.cpp
    $CXX $strict -o in_cpp user/opencl.cpp $(flags clmm)
    run ./in_cpp
}

test_fortran() {
    $FC -o fortran "$examples/fortran.f90" $(flags clmm_fortran)
    run ./fortran

    # From the installed source, as another compiler would take it.
    $FC -o module "$($PKG_CONFIG --variable=source clmm_fortran)" "$here/module.F90" \
        $($PKG_CONFIG --libs clmm)
    run ./module
    if run ./module unchecked 2>stopped; then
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

test_cmake_versions() {
    major=${VERSION%%.*}
    for wanted in "$VERSION EXACT" "$major"; do
        finds "$wanted" || fail "CMake refuses $wanted: $(cat find/out)"
    done
    for wanted in "$VERSION.1" $((major - 1)).1 $((major + 1)) "COMPONENTS abacus"; do
        ! finds "$wanted" || fail "CMake takes version $VERSION for $wanted"
    done
}

# usage: build_project SOURCE BUILD
build_project() {
    cmake -S "$1" -B "$2" -Dclmm_DIR="$lib/cmake/clmm" -DCMAKE_EXE_LINKER_FLAGS=-Wl,--as-needed
    cmake --build "$2"
}

# CMake's programs find the libraries by themselves.
test_cmake() {
    build_project "$examples/cmake" examples-build
    examples-build/purification
    [ "$FC" = no ] || examples-build/fortran
    build_project user user/build
    user/build/in_c
    [ -z "$CXX" ] || user/build/in_cpp

    is_shared || return 0
    examples-build/blas
    for name in blas blas64; do
        readelf -d "user/build/$name" | grep NEEDED | head -n 1 | grep "libclmm_$name.so" ||
            fail "clmm::$name is not the first library of a program that calls no GEMM"
    done
}

mkdir user && cp "$here/opencl.c" "$here/CMakeLists.txt" user
test_command
test_c
if is_shared && [ -e "$lib/libclmm.a" ]; then test_archive; fi
if [ -n "$CXX" ]; then test_cpp; else echo "SKIP: C++ programs need the package g++"; fi
if [ "$FC" != no ]; then test_fortran; else echo "SKIP: Fortran needs the package gfortran"; fi
if command -v cmake >/dev/null; then
    test_cmake_versions
    test_cmake
else
    echo "SKIP: CMake projects need the package cmake"
fi
