#!/bin/bash -p
# Runs the program after which the link to this script is named, and notes in the link's folder if that fails.
# watch.py makes the links. With -p, bash reads neither BASH_ENV nor the command's own functions and options.
folder=${0%/*} name=${0##*/}
[ "$name" != .by-path ] || { name=$1 && shift; }
real_path=${PATH//"$folder:"/}
program=$(PATH=$real_path type -P -- "$name") || program=$name
called=$name
[[ $name != python* ]] || called=$program # it finds its modules by looking itself up
was_read=true
[[ ! /proc/$$/fd/1 -ef $folder/.output && ! /proc/$$/fd/1 -ef /dev/null ]] || was_read=false

# What a tool starts is its own affair, and a job must not inherit the watch. `which` must find the real program.
errors=
[ ! -e "$folder/.tool-${name##*/}" ] || errors=$folder/.errors-$$
if [[ $name == which || ($errors && ${name##*/} != python*) ]]; then
    PATH=$real_path
    unset BASH_ENV
fi

was_stopped=
trap 'was_stopped=true; kill $!' TERM
(
    trap - INT QUIT
    [ -z "$errors" ] || exec 2> "$errors"
    exec -a "$called" "$program" "$@"
) <&0 &
wait $! 2> /dev/null
status=$?
[ -z "$was_stopped" ] || wait $! 2> /dev/null

PATH=$real_path
if [ -z "$was_stopped" ] && { [ $status != 0 ] || [ -s "$errors" ]; }; then
    { echo "$status $was_read $name" && [ -s "$errors" ] && cat "$errors"; } > "$folder/.end-$$"
fi 2> /dev/null
[ ! -s "$errors" ] || cat "$errors" >&2
exit $status
