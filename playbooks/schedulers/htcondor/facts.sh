# The distribution's package: the first of these names that it has.
PACKAGE_NAMES=(condor htcondor)
MORE_PACKAGES=()
REQUIRED=(condor_master condor_{collector,negotiator,schedd,shadow,startd,starter,submit,version})
# See ledger.c and crash_handler.c. DAEMON_MAIN is dc_main(int, char **).
TOOLS='condor_* classad_*'
PRELOAD_OPTIONS=('-DJOB_VARIABLE="_CONDOR_SCRATCH_DIR"' '-DLAUNCHER="condor_master"' '-DLAUNCHED_VARIABLE="CONDOR_INHERIT"'
    -DDAEMON_MAIN=_Z7dc_mainiPPc -DDAEMONS_DUMP_STACKS '-DSTOP_COMMANDS="condor_off* condor_restart*"')
