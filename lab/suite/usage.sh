#!/bin/sh
# usage LOAD: notes for each process its name, pid, parent, start, CPU seconds and resident bytes, now that this load is over.
# The CPU time includes that of the children which it has waited for.
cat /proc/[0-9]*/stat 2> /dev/null | awk -v done="$1" -v ticks="$(getconf CLK_TCK)" -v page="$(getconf PAGESIZE)" '
    $2 ~ /^\(.*\)$/ {
        printf "%s %s %d %d %d %.2f %.0f\n", done, substr($2, 2, length($2) - 2), $1, $4, $22, ($14 + $15 + $16 + $17) / ticks, $24 * page
    }' >> /tmp/usage
