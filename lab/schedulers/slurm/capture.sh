OWN_PATHS='slurm|^/opt/|^/usr/local/'
conf=${SLURM_CONF:-$(scontrol show config 2> /dev/null | sed -n 's/^SLURM_CONF *= //p')}
for each in "$conf" /etc/slurm/slurm.conf /etc/slurm-llnl/slurm.conf /run/slurm/conf/slurm.conf /etc/slurm/slurmdbd.conf; do
    [ ! -f "$each" ] || { folder=${each%/*} && break; }
done
[ -n "${folder-}" ] || { echo "This host has no slurm.conf. Set SLURM_CONF if it is elsewhere." >&2 && exit 2; }
cat "$folder"/*.conf 2> /dev/null | sed -En 's/.*(jwt_key|jwks|PrivateKey)=([^, ]+).*/\2/p' > "$work/keys"
find -L "$folder" -type f | while read -r file; do keep all "$file"; done
find "$site/all" -name '*.conf' -exec cat {} + | grep -Eiv '^ *(MailProg|PluginDir|JobCompLoc|\w*(Log|Pid)File)' | keep_named all
# Slurm reads each file beside slurm.conf, wherever that is.
[ "$folder" = /etc/slurm ] || { mkdir -p "$site/all/etc/slurm" && mv "$site/all$folder"/* "$site/all/etc/slurm"; }
[ -z "$(cat "$site"/all/etc/slurm/*.conf | grep -i '^AuthAltTypes.*jwt')" ] || : > "$site/all/etc/slurm/jwt_hs256.key"
! pgrep -x slurmctld > /dev/null || say "role manager"
! pgrep -x slurmdbd > /dev/null || say "role database"
! pgrep -x slurmd > /dev/null || say "role worker"

if [ -n "$ASK_THE_DAEMONS" ] && grep -qiE '^ *AccountingStorageType.*slurmdbd' "$site"/all/etc/slurm/*.conf; then
    cluster=$(scontrol show config | sed -n 's/^ClusterName *= //p')
    ask errors.txt sacctmgr --quiet dump "$cluster" file="$site/accounts.cfg" && rm -f "$site/errors.txt"
    [ ! -f "$site/accounts.cfg" ] || sed -i -E "/^#/d; s/:(Description|Organization|Comment)='[^']*'//g" "$site/accounts.cfg"
    ask qos.txt sacctmgr --parsable2 show qos
    # One day at a time, with a pause, so that slurmdbd is never kept busy for long.
    day=$DAYS
    while [ $day -gt 0 ]; do
        ask jobs.raw sacct -a -X -P -S "now-${day}days" -E "now-$((day - 1))days" \
            -o "JobID,User,Account,Partition,QOS,Timelimit,Submit,End,Elapsed,ReqTRES,NNodes,WCKey,State,Constraints$(sacct -e | grep -qw SubmitLine && echo ,SubmitLine)"
        day=$((day - 1)) && sleep 1
    done
    # Of a command line, only the options that bear on scheduling are kept, and whether a script followed them.
    touch "$site/jobs.raw" && awk -F '|' -v wanted="$OPTIONS" -v flags="$FLAGS" '
        NR == 1 { print } $1 !~ /^[0-9][][0-9_+%,-]*$/ || NF < 12 || seen[$1]++ { next }
        !match($0, /\|[^| ]*(sbatch|srun|salloc)( |$)/) { print; next }
        { line = substr($0, 1, RSTART); count = split(substr($0, RSTART + 1), words, " "); sub(/.*\//, "", words[1]); line = line words[1]
          for (n = 2; n <= count && words[n] ~ /^-/ && words[n] !~ /^--wrap/; n++) {
              name = words[n] ~ /^--/ ? substr(words[n], 3) : substr(words[n], 2, 1); sub(/=.*/, "", name)
              option = words[n] ((words[n] == "--" name || words[n] == "-" name) && name !~ flags ? " " words[++n] : "")
              if (name ~ wanted) line = line " " option; else if (name == "comment") line = line " --comment=given"
          }
          print line (words[n] ~ /^--wrap/ ? " --wrap" : words[n] == ":" ? " :" : " script") }' "$site/jobs.raw" > "$site/jobs.txt"
    rm "$site/jobs.raw"
    sed 1d "$site/jobs.txt" | cut -d '|' -f 2 | sort -u | tee -a "$work/users" | while read -r user; do id "$user" 2> /dev/null || true; done > "$site/groups.txt"
    [ -s "$site/groups.txt" ] || rm "$site/groups.txt"
    [ ! -f "$site/accounts.cfg" ] || sed -En "s/^User - '([^']+)'.*/\1/p" "$site/accounts.cfg" >> "$work/users"
elif [ -n "$ASK_THE_DAEMONS" ]; then
    say "problem this cluster has no slurmdbd, and so no records of jobs"
fi
