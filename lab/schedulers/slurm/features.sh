# Prints a line for each feature that this release lists: its kind, a tab, and its name.

# --help leaves options out, and --autocomplete adds private ones. So this is the manual's list, or else that of --help.
options() {
    local page
    if page=$(man_page "$1"); then
        sed 's/\\f[BIRP]//g; s/\\-/-/g' <<< "$page" | sed -n '/^\.SH "*OPTIONS/,/^\.SH/p' | grep -A 1 '^\.TP'
    else
        "$1" --help
    fi | sed -En 's/^ *(-., *)?(--[a-z][a-z0-9-]*).*/\2/p' | sort -u
}

man_page() {
    local folder=$(dirname "$(command -v "$1")")/../share/man/man1
    zcat "$folder/$1.1.gz" 2> /dev/null || cat "$folder/$1.1" 2> /dev/null
}

for tool in sbatch srun; do
    options $tool | sed "s/^/$tool option\t$tool /"
done

# A tool is a program beside sbatch that is linked with Slurm's library, and is neither a daemon nor a link.
for program in "$(dirname "$(command -v sbatch)")"/s*; do
    if [ -f "$program" ] && [ ! -L "$program" ] && grep -qE 'libslurm(full)?\.so' "$program"; then
        printf 'tool\t%s\n' "${program##*/}"
    fi
done | grep -v '	slurm'
