#!/bin/sh
# Speaks for the tests that are not even listed without an optional package or folder.
[ -n "${CLBLAST_LIBS-}" ] ||
    echo "SKIP: the tests beside CLBlast need the package libclblast-dev"
[ -n "${OPENBLAS_LIBS-}" ] ||
    echo "SKIP: the tests beside OpenBLAS need the package libopenblas-dev"
[ -n "${CLMM_TEST_LAYOUTS-}" ] ||
    echo "SKIP: the comparison of register layouts needs the vendors' tables, in CLMM_TEST_LAYOUTS"
