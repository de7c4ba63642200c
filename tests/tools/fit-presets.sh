#!/bin/sh
# build-aux/fit-presets must recover the weights from which a survey was made up, and must drop a
# preset that never wins.
set -eu
if ! /usr/bin/python3 -c 'import numpy' 2>/dev/null; then
    echo "SKIP: the test of fit-presets needs NumPy"
    exit
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Two bounds and two other terms. Each of the first two presets wins on some shapes.
truth='(FIRST) 300 40 2000 90
(SECOND) 60 250 900 400
(SLOW) 3000 2500 20000 4000'

echo "$truth" | awk -v OFS='\t' '
    function draw() {
        seed = (seed * 16807) % 2147483647
        return 1 + int(200 ^ (seed / 2147483647))
    }
    { rows[NR] = $0 }
    END {
        seed = 1
        print "type", "f32", 2
        for (nth = 1; nth <= NR; nth++) {
            split(rows[nth], w, " ")
            print "preset", nth, "false", w[1]
        }
        for (shape = 0; shape < 200; shape++) {
            a = draw(); b = draw(); c = draw()
            print "shape", shape, "drawn", "NN", 10000
            for (nth = 1; nth <= NR; nth++) {
                split(rows[nth], w, " ")
                time = ((w[2] * a) ^ 4 + (w[3] * b) ^ 4) ^ 0.25 + w[4] + w[5] * c
                print "way", shape, nth, 1, 1, 0, time, a, b, 1, c
            }
        }
    }' >"$work/survey"
"${srcdir:-.}/build-aux/fit-presets" "$work/survey" >"$work/fitted"
cat "$work/fitted"

# Each fitted preset becomes a line like those of the truth, and must be within 2% of its own.
sed -n '/^FITTED(F32, false, /{N;s/^[^ ]* [^ ]* \(([A-Z]*)\),\n *(\(.*\)))$/\1 \2/;s/,//g;p;}' \
    "$work/fitted" >"$work/found"
echo "$truth" | sed '$d' | paste -d ' ' - "$work/found" | awk '
    NF != 10 || $1 != $6 { print "other presets were kept: " $0; failed = 1; next }
    {
        for (i = 2; i <= 5; i++)
            if ($(i + 5) < 0.98 * $i || $(i + 5) > 1.02 * $i) {
                print $1 " has the weight " $(i + 5) ", not " $i
                failed = 1
            }
    }
    END { exit failed }'
