# The packages that a case names.
for name; do
    offered "$name" || {
        echo "unknown package: $PRETTY_NAME has no package '$name'"
        exit 1
    }
done
if has apt-get; then install_packages --no-remove "$@"; else install_packages "$@"; fi
