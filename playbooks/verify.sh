#!/bin/bash
# The daemons must be there, and load. Libraries that they lack are installed if the base has them.
. /etc/batchlab/build.sh

programs=()
for name in "${REQUIRED[@]}"; do
    has "$name" || refuse "it lacks the scheduler's daemons: there is no $name in it"
    programs+=("$(command -v "$name")")
done
[ -e /opt/release ] || [ "$(release_root)" = /usr ] || { mkdir -p /opt && ln -s "$(release_root)" /opt/release; }

# A tarball does not bring the libraries of every helper, and without one a job can do less than with a package.
helpers=()
for name in "${HELPERS[@]}"; do
    mapfile -t -O ${#helpers[@]} helpers < <(find "$(release_root)"/{libexec,lib}/ -maxdepth 3 -name "$name" 2>/dev/null)
done
install_libraries_of "${programs[@]}" "${helpers[@]}"

lacking=$(missing_libraries_of "${programs[@]}" | xargs)
[ -z "$lacking" ] || refuse "it needs the library $lacking, which $PRETTY_NAME lacks; try another base with --base"
newer=$(ldd "${programs[@]}" 2>&1 | sed -n "s/.*version .\([A-Z][A-Za-z_0-9.]*\). not found.*/\1/p" | sort -Vu | xargs)
[ -z "$newer" ] || refuse "it needs newer libraries ($newer) than $PRETTY_NAME has; try another base with --base"
