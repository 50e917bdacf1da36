# download.sh PACKAGE...: fills /batchlab-packages with all that this image needs in order to get these versions.
# The release's own files, or its repository, are in that folder already. A node has no way to a mirror.
. /etc/batchlab/build.sh
mkdir -p /batchlab-packages && cd /batchlab-packages
# The release that is installed may have the same version, and must not be fetched again in the other's place.
rm -rf $REPOSITORIES
has apt-get || release_packages | xargs -r rpm --erase --nodeps --noscripts
take_repository "$PWD"
shopt -s nullglob
files=("$PWD"/*.deb "$PWD"/*.rpm)
shopt -u nullglob
if [ $# = 0 ]; then
    set -- "${files[@]}"
elif [ ${#files[@]} -gt 0 ]; then
    install_packages "${files[@]}" && rm "${files[@]}" # this one only adds the vendor's repositories
fi
download_packages "$@"
