#!/bin/sh
# What the scripts beside this one share. They run at the top of the build tree.
set -u
: "${srcdir:=.}"

# usage: skip WHAT NEEDS
skip() {
    echo "SKIP: $1 needs $2"
    exit 0
}

# usage: catches FAULT WORDS COMMAND...
# A tool that finds nothing looks the same as one that is not looking. So each is first given a
# planted fault, on which the command must fail and print these words.
catches() {
    fault=$1 words=$2
    shift 2
    if output=$("$@" 2>&1) || ! echo "$output" | grep -q -E -e "$words"; then
        printf '%s\nFAILED: %s went unnoticed\n' "$output" "$fault"
        exit 1
    fi
    echo "ok: $fault is noticed"
}
