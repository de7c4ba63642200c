# Reads the headers' declarations, and writes a C program that prints what the compiler makes of
# their enums and structs. It compiles only if each struct can grow.
BEGIN {
    FS = "\t"
    print "#include <clmm.h>\n#include <clmm_blas.h>\n#include <stdio.h>\nint main(void)\n{"
}

$2 ~ /^enum / {
    printf "printf(\"%s = %%d\\n\", (int)%s);\n", $2, $1
}

$2 ~ /^typedef struct.*[{]/ {
    printf "printf(\"struct %s has %%zu bytes\\n\", sizeof(%s));\n", $1, $1
    gsub(/^[^{]*[{] |; [}].*/, "", $2)
    count = split($2, lines, "; ")
    for (i = 1; i <= count; i++)
        print_members($1, lines[i])
    require("offsetof(" $1 ", size) == 0", $1 " must begin with its size")
    require("offsetof(" $1 ", " name ") + sizeof(((" $1 " *)0)->" name ") == sizeof(" $1 ")",
            $1 " ends in padding, where a later member would find rubbish")
}

END { print "}" }

function require(condition, message) {
    printf "_Static_assert(%s, \"%s\");\n", condition, message
}

# A line such as "const T *a, *b". It leaves the last member's name in `name`.
function print_members(struct, line,    count, members, type, i) {
    count = split(line, members, ", ")
    match(members[1], /\**[a-z0-9_]+$/)
    type = substr(members[1], 1, RSTART - 1)
    members[1] = substr(members[1], RSTART)
    for (i = 1; i <= count; i++) {
        name = members[i]
        gsub(/\*/, "", name)
        printf "printf(\"member %s at %%3zu: %s%s\\n\", offsetof(%s, %s));\n", struct, type,
               members[i], struct, name
    }
}
