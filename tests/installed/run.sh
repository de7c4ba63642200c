#!/bin/sh
# This build, installed, under its users' programs.
set -eu
# shellcheck source=tests/installed/common.sh
. "${srcdir:?}/tests/installed/common.sh"
"$top/tests/installed/programs.sh" "$lib" "$work${bindir:?}"
