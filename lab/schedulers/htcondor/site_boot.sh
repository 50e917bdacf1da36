# Makes the folders and the keys that a site's settings name. site_rules.py sets FURTHER to its further daemons.
# Every node derives the same keys from the pool's own secret.
set +e
SECRET=/etc/condor/passwords.d/POOL
value() { condor_config_val "$@" 2>/dev/null; }
# place MODE FILE: writes standard input there, unless the node has that file.
place() { [[ $2 != /* || -e $2 ]] || install -D -m "$1" /dev/stdin "$2"; }

for name in $FURTHER; do
    for setting in SPOOL LOG LOCK EXECUTE; do install -d -o condor -g condor "$(value -local-name "$name" $setting)"; done
done

keys=$(value SEC_PASSWORD_DIRECTORY)
for file in "$keys/POOL" "$keys/$(value SEC_TOKEN_ISSUER_KEY)" "$(value SEC_PASSWORD_FILE)" "$(value SEC_TOKEN_POOL_SIGNING_KEY_FILE)"; do
    place 600 "$file" < $SECRET
done

# Where a site requires encryption, even condor_status must authenticate to another machine.
users=alice
[[ $(value DAEMON_LIST) != *SCHEDD* ]] || users=$(ls /home)
for user in $users; do
    install -d -m 700 -o "$user" -g "$user" "/home/$user/.condor" "/home/$user/.condor/tokens.d"
    condor_token_create -identity "$user@batchlab" | install -m 600 -o "$user" -g "$user" /dev/stdin "/home/$user/.condor/tokens.d/site"
done

settings=$(value -dump SEC_ | grep _METHODS)
if grep -qw SSL <<< "$settings" && cd "$(mktemp -d)"; then
    set -eo pipefail
    # This is a P-256 private key in DER, whose number is a hash of the secret.
    printf "$(echo "30310201010420$(sha256sum < $SECRET | head -c 64)a00a06082a8648ce3d030107" | sed 's/../\\x&/g')" |
        openssl ec -inform DER -out ca.key
    openssl req -x509 -key ca.key -subj /CN=batchlab-ca -days 30 -addext subjectKeyIdentifier=hash -out ca.pem
    openssl req -new -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -subj "/O=batchlab/CN=$HOSTNAME" |
        openssl x509 -req -CA ca.pem -CAkey ca.key -set_serial 1 -days 30 -out cert.pem -extfile <(echo "subjectAltName=DNS:$HOSTNAME")
    for side in SERVER CLIENT; do
        for file in $(value AUTH_SSL_${side}_CAFILE | tr , ' '); do mkdir -p "${file%/*}" && cat ca.pem >> "$file"; done
        for folder in $(value AUTH_SSL_${side}_CADIR); do place 644 "$folder/$(openssl x509 -hash -noout < ca.pem).0" < ca.pem; done
        place 644 "$(value AUTH_SSL_${side}_CERTFILE | cut -d, -f1)" < cert.pem
        place 600 "$(value AUTH_SSL_${side}_KEYFILE | cut -d, -f1)" < key.pem
    done
    # The first line of a map that fits decides.
    map=$(value CERTIFICATE_MAPFILE || echo /etc/batchlab/certificates.map)
    { echo 'SSL /O=batchlab/ condor@batchlab'; cat "$map" 2>/dev/null || true; } > /etc/batchlab/certificates.map.new
    mv /etc/batchlab/certificates.map{.new,}
    echo 'CERTIFICATE_MAPFILE = /etc/batchlab/certificates.map' > /etc/condor/config.d/95-certificates.conf
fi
true
