title: condor_status sorts, selects and totals slots
scheduler: htcondor
covers: [condor_status]
steps:
  - run: |
      cat > slots <<'END'
      MyType = "Machine"
      Name = "slot1@big.invalid"
      Machine = "big.invalid"
      Arch = "X86_64"
      OpSys = "LINUX"
      State = "Unclaimed"
      Activity = "Idle"
      Cpus = 8
      Memory = 16000
      Disk = 9000000
      CondorVersion = "$CondorVersion: 9.0.0 2021-04-14 $"
      PartitionableSlot = true
      HasFileTransfer = true
      Requirements = TARGET.Unwelcome =!= true

      MyType = "Machine"
      Name = "slot10@small.invalid"
      Machine = "small.invalid"
      Arch = "X86_64"
      OpSys = "LINUX"
      State = "Claimed"
      Activity = "Busy"
      RemoteUser = "ann@batchlab"
      Cpus = 1
      Memory = 2000
      Disk = 9000000
      CondorVersion = "$CondorVersion: 9.0.0 2021-04-14 $"
      HasFileTransfer = true
      Requirements = true

      MyType = "Machine"
      Name = "slot2@small.invalid"
      Machine = "small.invalid"
      Arch = "aarch64"
      OpSys = "LINUX"
      State = "Drained"
      Activity = "Retiring"
      Cpus = 2
      Memory = 500
      Disk = 9000000
      CondorVersion = "$CondorVersion: 9.0.0 2021-04-14 $"
      Requirements = false
      END
witness:
  run: condor_status -ads slots -af Name | grep big
observe:
  - name: view
    each: [
      '', -wide, -totals, -avail, -claimed, -state, -server, -compact, '-af:h Name Cpus', -aaf Cpus, -sort Memory -af Name,
      -sort 0-Cpus -af Name, -sort Machine -sort Cpus -af Name, -natural -af Name, -limit 1 -af Name,
      '-constraint Cpus>1 -af Name', -constraint false, '-json -attributes Name,Cpus',
    ]
    run: condor_status -ads slots $VALUE
  - name: mistake
    each: [
      -ads nosuch, '-constraint 1+', -schedd -master, -nosuch, -sort, -pool nosuch.invalid, -direct nosuch.invalid, -subsystem,
    ]
    run: set -o pipefail; condor_status $VALUE 2>&1 | sed -n 1,3p
