# Shell functions for the scripts that add a layer to a release's image. Each is run after this file.
. /etc/batchlab/build.sh
trap forget_the_host EXIT

# The release cannot have this component.
lacks() {
    echo "the release lacks: $*"
    exit 1
}

# No layer may replace the release under test.
hold_release

# install_of_this_release PACKAGE...: installs those that the release's repository has, in the release's own version.
install_of_this_release() {
    local version versions package wanted=()
    [ -n "$PACKAGE" ] || return 0
    refresh_packages
    version=$(installed_version "$PACKAGE")
    for package; do
        # Where Debian splits Slurm's plugins into packages, the other makers do not.
        [[ $package != slurm-wlm* || $PACKAGE == slurmctld ]] || continue
        versions=$(versions_of "$package")
        [ -n "$versions" ] || continue
        if ! grep -qxF "$version" <<< "$versions"; then
            echo "The repository has moved on from $version. \`batchlab clean --images\` has the release built anew."
            exit 1
        fi
        wanted+=("$package")
    done
    [ ${#wanted[@]} = 0 ] || without_new_config install_version "$version" "${wanted[@]}"
}

# need_slurm_plugin NAME: the release must have this plugin, and the base its libraries.
need_slurm_plugin() {
    local plugin
    plugin=$(find -L "$(release_root)"/lib*/ -name "$1.so" 2>/dev/null | head -n 1)
    [ -n "$plugin" ] || lacks "the plugin $1"
    install_libraries_of "$plugin"
    [ -z "$(missing_libraries_of "$plugin")" ] || lacks "$(missing_libraries_of "$plugin" | xargs), for the plugin $1"
}
