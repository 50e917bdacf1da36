# The packages that a case names.
for name; do
    if has apt-get; then offered "$name"; else dnf -q list "$name" >/dev/null; fi || {
        . /etc/os-release
        echo "unknown package: $PRETTY_NAME has no package '$name'"
        exit 1
    }
done
if has apt-get; then install_packages --no-remove "$@"; else install_packages "$@"; fi
