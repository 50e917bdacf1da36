#!/bin/sh
# Collects this host's part of a site for batchlab, and writes it to ARCHIVE. It changes nothing else.
# Run it as root or as the scheduler's admin: sh THIS-FILE [ARCHIVE]. A - stands for standard output.
set -eu
umask 077
@variables@
ARCHIVE=${1:-site-$(uname -n).tar.gz}
[ "$SALT" != random ] || SALT=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
work=$(mktemp -d) && trap 'rm -rf "$work"' EXIT
site=$work/site && mkdir "$site" && : > "$work/users"
say() { echo "$*" >> "$site/capture.txt"; }
say "batchlab capture 1" && say "host $(uname -n)"

# ask FILE COMMAND...: keeps what a command prints. One that fails is named, and the rest goes on.
ask() {
    file=$1 && shift
    nice "$@" > "$work/answer" 2> "$work/errors" < /dev/null && { [ ! -s "$work/answer" ] || cat "$work/answer" >> "$site/$file"; } ||
        say "problem $1 $2 failed: $(tail -n 1 "$work/errors")"
}

# keep FOLDER FILE: copies a file under its whole path, unless it is a key. Passwords in config lose their values.
keep() {
    [ -f "$2" ] && [ ! -e "$site/$1$2" ] || return 0
    case $2 in *.key | *.pem | *.crt | *.keytab | *.jwk* | *.token | */passwords.d/* | */tokens.d/* | /etc/batchlab/*) return 0 ;; esac
    [ -r "$2" ] || { say "problem $2 cannot be read"; return 0; }
    ! grep -qE 'PRIVATE KEY-----|"kty" *:' "$2" && ! grep -qxF "$2" "$work/keys" && [ "$(wc -c < "$2")" -le 1000000 ] || return 0
    case $2 in *.so) ;; *) grep -Iq '' "$2" || return 0 ;; esac
    case $2 in *.conf | *.config | *.lua | *.py | *config.d/* | *condor_config* | *map*) ;; *)
        [ "$(head -c 2 "$2")" = '#!' ] || [ -n "$(find -L "$2" -perm -004)" ] || return 0 ;; # a private file is taken for a key
    esac
    mkdir -p "$site/$1${2%/*}" && cp "$2" "$site/$1$2"
    case $2 in *.so) ;; *) sed -i -E '\@^include : /etc/batchlab/@d; s/^([# ]*[A-Za-z_]*(Pass|PASS|PASSWORD|SECRET|[Pp]assword) *= *).*/\1password/' "$site/$1$2" ;; esac
}

# Each release brings its own programs along.
is_the_schedulers() {
    case $1 in /etc/*) return 1 ;; */box_plugin.py | */gdrive_plugin.py | */onedrive_plugin.py) return 0 ;; esac
    [ -f "$1" ] && { dpkg -S "$1" || rpm -qf "$1"; } 2> /dev/null | grep -qE '^((ht)?condor|slurm[a-z]*(-wlm|-smd|-client)?)(:|-[0-9])'
}

# keep_named FOLDER: copies the files whose paths are in standard input, and then those that such a script names.
keep_named() {
    for round in config scripts; do
        if [ $round = config ]; then cat; else find "$site/$1" -type f -exec grep -IlE '^#!|dofile' {} + | xargs -r cat; fi |
            grep -Ev '^ *#' | grep -oE '/[A-Za-z0-9_./*+-]+' | sort -u |
            grep -Ev '^/+(dev|proc|sys|run|tmp|home|root|var/(log|run|spool|tmp|lock|lib/condor)|etc/(passwd|shadow|group|hosts|ssh|ssl|munge))\b|^/+\*|\.\.' |
            if [ $round = config ]; then cat; else grep -E "$OWN_PATHS" || true; fi > "$work/paths" || true
        for path in $(cat "$work/paths"); do is_the_schedulers "$path" || keep "$1" "$path"; done
    done
}

@collect@

if [ -n "$SALT" ]; then
    say "salt $SALT"
    sort -u "$work/users" | grep -E '^[A-Za-z0-9_][A-Za-z0-9_.-]*$' | grep -vxE 'root|slurm|condor|nobody|daemon|[0-9]+' | while read -r user; do
        echo "$user user_$(printf %s "$SALT$user" | sha256sum | cut -c 1-10 | tr 0-9 ghjkmnpqrs)"
    done > "$work/names"
    # A name is found between dots and dashes too. Only one of five letters or more is found between underscores.
    find "$site" -type f -exec grep -Il '' {} + | while read -r file; do
        awk -v names="$work/names" 'BEGIN { while ((getline < names) > 0) new[$1] = $2 }
            function renamed(word,  from, to, left, right) {
                for (from = 1; from <= length(word); from++) if (from == 1 || (left = substr(word, from - 1, 1)) ~ /[_.-]/)
                    for (to = length(word); to >= from; to--)
                        if ((right = substr(word, to + 1, 1)) ~ /^[_.-]?$/ && substr(word, from, to - from + 1) in new && (to - from > 3 || (left right) !~ /_/))
                            return substr(word, 1, from - 1) new[substr(word, from, to - from + 1)] renamed(substr(word, to + 1))
                return word
            }
            { rest = $0; line = ""
              while (match(rest, /[A-Za-z0-9_.-]+/)) {
                  line = line substr(rest, 1, RSTART - 1); word = substr(rest, RSTART, RLENGTH); rest = substr(rest, RSTART + RLENGTH)
                  line = line (word !~ /[A-Za-z]/ || length(word) > 200 ? word : word in known ? known[word] : (known[word] = renamed(word)))
              }
              print line rest }' "$file" > "$work/renamed" && cat "$work/renamed" > "$file"
    done
    sed 's/.* /user /' "$work/names" | sort >> "$site/capture.txt"
fi
grep '^problem ' "$site/capture.txt" >&2 || true
tar -czf "$ARCHIVE" -C "$work" site
[ "$ARCHIVE" = - ] || echo "Wrote $ARCHIVE. Give it to batchlab upgrade as --site." >&2
