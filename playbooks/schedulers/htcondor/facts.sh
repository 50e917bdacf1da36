# The distribution's package: the first of these names that it has.
PACKAGE_NAMES=(condor htcondor)
MORE_PACKAGES=()
REQUIRED=(condor_master condor_{collector,negotiator,schedd,shadow,startd,starter,submit,version})
