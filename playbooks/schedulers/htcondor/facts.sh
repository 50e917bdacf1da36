PACKAGES=(condor)
