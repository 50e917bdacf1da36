# Shell functions for the scripts that add a layer to a release's image. Each is run after this file.
# IS_DISTRO is 1 if the release is a distribution's own package.
. /etc/batchlab/build.sh
trap forget_the_host EXIT

# The release cannot have this component.
lacks() {
    echo "the release lacks: $*"
    exit 1
}

# No layer may replace the release under test.
if has dpkg-query; then
    dpkg-query -W -f '${db:Status-Abbrev} ${Package}\n' | awk '$1 == "ii" && $2 ~ /condor|classad|slurm[a-z0-9-]/ { print $2 }' |
        xargs -r apt-mark hold
fi

# install_of_this_release PACKAGE...: installs those of the distribution's packages that it has, in the release's own version.
install_of_this_release() {
    local version package wanted=()
    [ "$IS_DISTRO" = 1 ] || return 0
    version=$(dpkg-query -W -f '${Version}' "${PACKAGE_NAMES[0]}")
    for package; do
        offered "$package" || continue
        if ! apt-cache madison "$package" | tr -d ' ' | grep -qF "|$version|"; then
            echo "The distribution has moved on from $version. \`batchlab clean --images\` has the release built anew."
            exit 1
        fi
        wanted+=("$package=$version")
    done
    install_packages "${wanted[@]}"
}

# need_slurm_plugin NAME: the release must have this plugin, and the base its libraries.
need_slurm_plugin() {
    local plugin
    plugin=$(find -L "$(release_root)"/lib*/ -name "$1.so" 2>/dev/null | head -n 1)
    [ -n "$plugin" ] || lacks "the plugin $1"
    install_libraries_of "$plugin"
    [ -z "$(missing_libraries_of "$plugin")" ] || lacks "$(missing_libraries_of "$plugin" | xargs), for the plugin $1"
}
