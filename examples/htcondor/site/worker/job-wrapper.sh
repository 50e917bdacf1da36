#!/bin/sh
export SITE_WRAPPED=yes
exec "$@"
