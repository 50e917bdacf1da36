OWN_PATHS='condor|^/opt/|^/usr/local/'
value() { condor_config_val "$@" 2> /dev/null || true; }
daemons=$(value DAEMON_LIST | tr a-z A-Z)
[ -n "$daemons" ] || { echo "condor_config_val does not answer on this host. Is HTCondor on the PATH?" >&2 && exit 2; }
value -dump -expand | sed -En 's/^\w*(KEY_?FILE|PASSWORD_FILE|PRIVATE_KEY|CERTFILE|KEYTAB)\w* = //p' | tr ', ' '\n\n' > "$work/keys"
for pair in NEGOTIATOR:manager SCHEDD:submit STARTD:worker; do
    case $daemons in *${pair%:*}*) role=${pair#*:} ;; *) continue ;; esac
    say "role $role"
    value -config | sed -En 's@^\s*(/.*)@\1@p' | while read -r file; do keep $role "$file"; done
    # The values come from the site's own files alone, so that nothing of HTCondor's own is copied.
    value -dump -expand -verbose | awk '/^ # at: \// && $3 !~ /^\/(etc\/batchlab|usr\/share)/ { print line } /^[^ #]/ { line = $0 }' |
        grep -Eiv '^\w*(_LOG|HISTORY|_DIR|_DIRECTORY|ADDRESS_FILE|HIBERNATION_PLUGIN|MAIL) =' | keep_named $role
done
[ -n "${role-}" ] || say "problem this host runs no negotiator, schedd or startd"

if [ -n "$ASK_THE_DAEMONS" ]; then
    # The collector answers from memory. Dynamic slots would tell nothing more.
    ask machines.raw condor_status -long -constraint 'DynamicSlot =!= true'
    [ ! -f "$site/machines.raw" ] || grep -Eiv "^($OF_THE_MOMENT) = " "$site/machines.raw" > "$site/machines.txt"
    ask priorities.raw condor_userprio -allusers -long
    [ ! -f "$site/priorities.raw" ] || grep -E '^((Name|PriorityFactor)[0-9]* = |$)' "$site/priorities.raw" > "$site/priorities.txt" || true
    [ ! -f "$site/priorities.txt" ] || sed -En 's/^Name[0-9]* = "(group_[^@]*\.)?([^@"]+)@.*/\2/p' "$site/priorities.txt" >> "$work/users"
    rm -f "$site"/*.raw
fi
case $daemons in *SCHEDD*)
    # This reads the history's files, and asks nothing of the schedd. What a job ran, and with which files, is left out.
    { nice condor_history -long -since "EnteredCurrentStatus < $(($(date +%s) - DAYS * 86400))" || say "problem condor_history failed"; } |
        awk -v wanted="^($WANTED)$" -v own="^($OWN)$" '{ name = tolower($1) } !(name in kept) { kept[name] = name ~ wanted || name !~ own } kept[name]' > "$site/jobs.txt"
    [ -s "$site/jobs.txt" ] || { rm "$site/jobs.txt" && say "problem the history has no job of the last $DAYS days"; }
    [ ! -f "$site/jobs.txt" ] || sed -En 's/^(Owner|AcctGroupUser) = "(.*)"/\2/p' "$site/jobs.txt" >> "$work/users"
    condor_q -allusers -af Owner >> "$work/users" 2> /dev/null || true
esac
