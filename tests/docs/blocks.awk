# Writes each code block of Markdown pages and man pages to a file INTO/PAGE:LINE.LANGUAGE.
# Indented blocks and a man page's examples are shell commands.

function begin_block(language,    page) {
    page = FILENAME
    sub(/.*\//, "", page)
    block = into "/" page ":" FNR "." (language == "" ? "unnamed" : language)
    printf "" >block
}

function end_block() {
    if (block != "")
        close(block)
    block = ""
    is_fenced = 0
}

FNR == 1 { end_block() }

/^ *```/ || /^\.E[XE]$/ {
    was_fenced = is_fenced
    end_block()
    if (!was_fenced) {
        sub(/^ *```/, "")
        begin_block($0 == ".EX" ? "sh" : $0)
        is_fenced = 1
    }
    next
}

is_fenced {
    if (FILENAME ~ /\.1$/)
        gsub(/\\-/, "-")
    print >block
    next
}

/^(    |\t)/ && (block != "" || follows_gap) {
    if (block == "")
        begin_block("sh")
    sub(/^[ \t]+/, "")
    print >block
    next
}

{
    end_block()
    follows_gap = $0 == "" || $0 ~ /^#/
}
