title: condor_q explains which slots a job could use, and why not the others
scheduler: htcondor
covers: [condor_q]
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
  - submit: job.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      should_transfer_files = yes
      hold = true
      request_disk = 1000
      request_memory = $(memory)
      requirements = $(needs)
      +Unwelcome = $(Process) == 2
      queue memory, needs from (
        1000, Cpus > 0
        64000, HasNothing || Cpus > 4
        1000, Cpus > 4 && Memory < 4000
      )
  - run: condor_q alice -long | sed -e 's/^JobStatus = 5/JobStatus = 1/' -e '/^HoldReason\|^AutoCluster/d' > jobs
witness:
  run: condor_q -jobads jobs -slotads slots -analyze | grep -i reject
observe:
  - name: analysis
    each: [
      -analyze, -better-analyze -constraint ProcId==1, -better-analyze -constraint ProcId==2, '-analyze:summary',
      '-analyze:summary -mconstraint Cpus>1', '-analyze:reverse,summary', '-better-analyze:reverse -machine slot1@big.invalid',
    ]
    run: condor_q -jobads jobs -slotads slots $VALUE
  - name: a held job
    run: condor_q alice -constraint ProcId==0 -slotads slots -analyze
