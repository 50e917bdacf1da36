title: A default clause is left out of the requirements when the user's own name its attribute
scheduler: htcondor
covers: [rank, requirements]
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the expression
    each:
      - requirements = true
      - requirements = false
      - requirements = Arch == "aarch64"
      - requirements = TARGET.OpSysAndVer == "RedHat9"
      - requirements = OpSysMajorVer >= 9 || OpSys == "WINDOWS"
      - requirements = Memory > 2000
      - requirements = Disk > 2000 && Cpus > 2
      - requirements = MY.Memory > 2000
      - requirements = FileSystemDomain == "elsewhere"
      - requirements = HasFileTransfer
      - requirements = Machine = "a"
      - requirements = (true
      - requirements = HasA\nrequirements = HasB
      - requirements = HasA\nrequirements = $(requirements) && HasB
      - rank = Memory
      - rank = (Machine == "a") * 3 + KFlops
      - rank = 1 +
      - preferences = Memory
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)
