# Reads the output of `cc -E -dD`, and prints each name that is declared at the top level of the
# files whose names match `own`. A line is the name, a tab, and the declaration with plain spacing
# and without a function's body. Each value of an enum has a line, and so has each macro that stays.

function tidy(text) {
    gsub(/__attribute__ *\(\([a-z_]*\)\)|static inline/, "", text)
    gsub(/[ \t]+/, " ", text)
    gsub(/ ?\* ?/, " *", text)
    gsub(/\* \*/, "**", text)
    gsub(/\( /, "(", text)
    sub(/^ /, "", text)
    sub(/ $/, "", text)
    return text
}

function last_word(text) {
    sub(/ *(\[.*)?$/, "", text)
    sub(/.*[^A-Za-z0-9_]/, "", text)
    return text
}

function print_values(body, type,    count, values, i) {
    count = split(body, values, ",")
    for (i = 1; i <= count; i++) {
        sub(/=.*/, "", values[i])
        if (values[i] ~ /[A-Za-z]/)
            print last_word(values[i]) "\tenum " (type ? type " " : "") last_word(values[i])
    }
}

function print_declaration(text,    head, body) {
    head = body = text = tidy(text)
    if (text ~ /^typedef/)
        sub(/.*[}]/, "", head)
    else
        sub(/[(=].*/, "", head)
    if (text ~ /^(typedef )?enum/) {
        gsub(/^[^{]*[{]|[}].*/, "", body)
        print_values(body, text ~ /^typedef/ ? last_word(head) : "")
    } else if (text != "" && text !~ /^struct [a-z_]*$/) {
        print last_word(head) "\t" text
    }
}

/^# [0-9]/ { is_own = $3 ~ own }
!is_own { next }

/^#define / {
    name = $2
    sub(/\(.*/, "", name)
    macros[name] = $0
}
/^#undef / { delete macros[$2] }
/^ *#/ { next }

{
    gsub(/"([^"\\]|\\.)*"/, "\"\"")
    line = $0 " "
    while (match(line, /[{};]/)) {
        mark = substr(line, RSTART, 1)
        if (!in_function)
            pending = pending substr(line, 1, RSTART - 1)
        line = substr(line, RSTART + 1)
        if (mark == "{" && depth == 0 && pending ~ /\) *$/)
            in_function = 1
        depth += (mark == "{") - (mark == "}")
        if (depth == 0 && (mark == ";" || in_function)) {
            print_declaration(pending)
            pending = ""
            in_function = 0
        } else if (!in_function) {
            pending = pending mark
        }
    }
    if (!in_function)
        pending = pending line
}

END {
    for (name in macros) {
        sub(/ +$/, "", macros[name])
        print name "\t" macros[name] | "sort"
    }
}
