# Makes the folders and the keys that a site's settings name. site_rules.py sets the variables.
# The site's folder for state is a link to the lab's, which a backup controller shares and a rollback restores.
if [ -n "$SITES" ] && [ "$SITES" != "$OWN" ] && [ ! -L "$SITES" ]; then
    [ ! -d "$SITES" ] || mv "$SITES" "$SITES.of-the-package"
    mkdir -p "${SITES%/*}" && ln -s "$OWN" "$SITES"
fi
[ -z "$SCRATCH" ] || install -d -m 1777 "$SCRATCH"
sed -En 's/^[^#]*\bBasePath *= *"?(\/[^" %]+)("| |$).*/\1/Ip' /etc/slurm/job_container.conf 2> /dev/null | xargs -r mkdir -p
for file in $PID_FILES; do [ -d "${file%/*}" ] || install -d -o slurm "${file%/*}"; done
install -d -o slurm /run/slurmctld /run/slurmdbd
install -d -m 1777 /run/slurm # with auth/slurm, slurmd dies if this belongs to anyone but root

# key PURPOSE FILE: every node derives the same from the pool's own secret.
key() {
    { printf '%s ' "$1" && cat /etc/batchlab/munge.key; } | sha256sum | head -c 64 | install -D -m 600 -o slurm /dev/stdin "$2"
}
key slurm /etc/slurm/slurm.key
[ -z "$JWT_KEY" ] || key jwt "$JWT_KEY"
