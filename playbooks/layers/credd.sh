enable_extras
has apt-get || install_of_this_release condor-credmon-local
for program in condor_credd condor_credmon_oauth; do has $program || lacks $program; done
if has apt-get; then oauth=python3-requests-oauthlib; else oauth=; fi
install_packages python3-cryptography python3-jwt python3-requests python3-six $oauth
if ! python3 -c 'import scitokens' 2>/dev/null; then
    folder=$(python3 -c 'import site; print(site.getsitepackages()[0])')
    mkdir -p "$folder" && mv /opt/delivery/scitokens "$folder"
fi
rm -r /opt/delivery
said=$(CONDOR_CONFIG=ONLY_ENV _CONDOR_LIBEXEC=$(sed -n 's/^LIBEXEC = //p' /etc/batchlab/paths.conf) condor_credmon_oauth --help 2>&1) ||
    lacks "a credmon that can run: $(tail -n 1 <<< "$said")"
install -d -m 2770 -g condor /var/lib/condor/oauth_credentials
