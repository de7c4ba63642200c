# usage: awk -f compare.awk RECORD FACTS
# Prints the differences. The status is 0 for none, 1 for additions alone, and 2 for a break.
# A line of FACTS that says "unknown KIND" excuses the record's lines of that kind.
/^(#|SKIP: |$)/ { next }

FILENAME == ARGV[1] {
    recorded[$0] = 1
    in_order[++count] = $0
    if ($1 == "struct")
        bytes[$2] = $4
    next
}

$1 == "unknown" { unknown[$2] = 1; next }
{ found[$0] = 1 }
$0 in recorded { next }

$1 == "struct" && $2 in bytes && $4 > bytes[$2] { has_grown[$2] = 1 }

# Older programs left rubbish in the gaps between members.
$1 == "member" && $2 in bytes && $4 + 0 < bytes[$2] {
    print "BREAK, inside the recorded struct: " $0
    status = 2
    next
}

{
    print "addition: " $0
    if (!status)
        status = 1
}

END {
    for (i = 1; i <= count; i++) {
        $0 = in_order[i]
        if (!($0 in found || $1 in unknown || $1 == "struct" && $2 in has_grown)) {
            print "BREAK, gone or changed: " $0
            status = 2
        }
    }
    exit status
}
