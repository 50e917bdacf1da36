# Gives an address to each node that the config declares and the pool lacks. $OWN has the names of the pool's nodes.
# slurmctld looks every node up before it answers anyone, and each name that does not resolve costs it seconds.

# config FILE DEPTH: prints the file and those that it includes, without comments and with continued lines joined.
config() {
    sed -E 's/(^|[^\\])#.*/\1/; s/\r$//' "$1" | sed -E ':more; /\\\s*$/ { N; s/\\\s*\n//; b more; }' |
    while read -r first rest; do
        if [ "${first,,}" != include ]; then
            echo "$first $rest"
        elif [ "$2" -lt 20 ]; then
            for file in ${rest//%c/*}; do config "$file" $(($2 + 1)); done
        fi
    done
}

cd "${SLURM_CONF%/*}"
lists=$(config "$SLURM_CONF" 0 | grep -Eio '\b(NodeName|NodeAddr|NodeHostname|BcastAddr) *= *"?[^[:space:]"]+' |
    sed -E 's/.*= *"?//' | grep -Ev '^[][0-9.,-]+$|:' | grep -vixF "$(printf '%s\n' $OWN DEFAULT)") || exit 0
known=$(printf '%s\n' $OWN && tr -s '[:space:]' '\n' < /etc/hosts)
# No connection to this address is even begun.
xargs -d '\n' -n 200 <<< $lists | tr ' ' , | xargs -d '\n' -n 1 scontrol show hostnames |
    grep -vxFf <(echo "$known") | sed 's/^/224.0.0.1 /' >> /etc/hosts
