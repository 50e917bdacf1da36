#!/bin/sh
# A hibernation plugin that suspends nothing. "Sleep" is waiting for a wake-on-LAN packet.
case "$1" in
ad)
    echo 'HibernationMethod = "batchlab"'
    echo 'HibernationRawMask = 4'
    echo 'HibernationSupportedStates = "S3"'
    ;;
set)
    echo "asleep in $2" >> /var/log/batchlab/hibernation.log
    python3 -IS -c 'import socket; s = socket.socket(type=socket.SOCK_DGRAM); s.bind(("", 9)); s.recv(1024)'
    echo "woken" >> /var/log/batchlab/hibernation.log
    ;;
esac
