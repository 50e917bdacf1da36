# The packages to install: the first of these sets that is on offer.
PACKAGE_SETS=(condor htcondor)
REQUIRED=(condor_master condor_{collector,negotiator,schedd,shadow,startd,starter,submit,version})
HELPERS=(curl_plugin)
CONFIG_FOLDER=/etc/condor/config.d
# See ledger.c and crash_handler.c. DAEMON_MAIN is dc_main(int, char **).
TOOLS='condor_* classad_*'
PRELOAD_OPTIONS=('-DJOB_VARIABLE="_CONDOR_SCRATCH_DIR"' '-DLAUNCHER="condor_master"' '-DLAUNCHED_VARIABLE="CONDOR_INHERIT"'
    -DDAEMON_MAIN=_Z7dc_mainiPPc -DDAEMONS_DUMP_STACKS '-DSTOP_COMMANDS="condor_off* condor_restart*"')
