#!/bin/sh
# usage: oclgrind.sh [OPTION...]
# Every portable kernel under Oclgrind, or those that the simulator's options pick.
# shellcheck source=tests/sanitize/common.sh
. "${srcdir:-.}/tests/sanitize/common.sh"

simulate() {
    oclgrind tests/sanitize/simulator --jobs "$(getconf _NPROCESSORS_ONLN)" "$@"
}

command -v oclgrind >/dev/null || skip "the search for races in kernels" "the package oclgrind"

if [ $# = 0 ]; then
    one="tile=unit global=simple tiles=1x1 partitions=2x2 depth=8"
    catches "a missing barrier" "data race at local memory" \
        simulate --no-barriers --type f32 --variants "$one" --step 0
    catches "a read past a buffer" "Invalid read of size" \
        simulate --short-inputs --type f32 --variants "$one" --step 0
    # The scaled stage has only emulated instructions here, whose barriers would hide its own.
    scaled="block scales/i8 in two"
    catches "a missing barrier around an instruction" "data race at local memory" \
        simulate --no-barriers --lone-lanes --plans "$scaled"
    simulate --lone-lanes --plans "$scaled" || exit
fi
simulate "$@"
