#!/bin/bash
# slurm-api METHOD slurm/PATH|slurmdb/PATH [JSON]
# Asks slurmrestd as the calling user, in the release's newest version of the API. It prints the answer and then its HTTP
# status. It exits with 22 if that is an error, and with curl's own status if there was no answer.
[ $# -ge 2 ] || { sed -n '2s/^# /usage: /p' "$0"; exit 2; }
token=$(scontrol token) || exit
body=()
[ $# -lt 3 ] || body=(--header 'Content-Type: application/json' --data-raw "$3")
answer=$(curl --silent --show-error --globoff --noproxy '*' --request "$1" --write-out '\nHTTP %{http_code}' \
    --header "X-SLURM-USER-NAME: $(id -un)" --header "X-SLURM-USER-TOKEN: ${token#SLURM_JWT=}" "${body[@]}" \
    "ctl:6820/${2%%/*}/$(cat /etc/batchlab/api-version)/${2#*/}") || exit
echo "$answer"
[ "${answer##* }" -lt 400 ] || exit 22
