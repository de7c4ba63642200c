# usage: awk -f excerpt.awk BLOCK FILE...
# Prints the first FILE that has BLOCK's lines, one after another. A line "/* ... */" in the block
# stands for any number of others. Indentation plays no part, nor do the quotes that make a line of
# OpenCL C into part of a C string.

function plain(text) {
    if (sub(/\\n";?$/, "", text))
        sub(/^[^"]*"/, "", text)
    sub(/^ +/, "", text)
    return text
}

function holds_from(first, at) {
    for (; first <= wanted_count && wanted[first] != "/* ... */"; first++)
        if (at > line_count || lines[at++] != wanted[first])
            return 0
    if (first > wanted_count)
        return 1
    for (; at <= line_count; at++)
        if (holds_from(first + 1, at))
            return 1
    return 0
}

BEGIN {
    while ((getline text <ARGV[1]) > 0)
        wanted[++wanted_count] = plain(text)
    for (file = 2; file < ARGC && wanted_count > 0; file++) {
        for (line_count = 0; (getline text <ARGV[file]) > 0;)
            lines[++line_count] = plain(text)
        for (start = 1; start <= line_count; start++) {
            if (holds_from(1, start)) {
                print ARGV[file]
                exit 0
            }
        }
    }
    exit 1
}
