#!/bin/sh
# Succeeds only under the wrapper of the site.
test "$SITE_WRAPPED" = yes
