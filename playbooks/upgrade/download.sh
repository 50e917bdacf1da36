# download.sh PACKAGE...: fills /batchlab-packages with all that this image needs in order to get these versions.
# The release's own files are in that folder already, if it has any. A node has no way to a mirror.
. /etc/batchlab/build.sh
mkdir -p /batchlab-packages && cd /batchlab-packages
shopt -s nullglob
files=("$PWD"/*.deb "$PWD"/*.rpm)
[ ${#files[@]} = 0 ] || set -- "${files[@]}"

if has apt-get; then
    refresh_packages
    apt-get -qy --download-only --reinstall --no-install-recommends --allow-downgrades --allow-change-held-packages install "$@"
    for file in /var/cache/apt/archives/*.deb; do mv "$file" .; done
else
    dnf -qy --downloadonly --destdir . --setopt=install_weak_deps=False install "$@"
fi
