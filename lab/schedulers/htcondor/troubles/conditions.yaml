# What it means that no slot meets one of the conditions that `condor_q -better-analyze` lists. The first match wins.

- matches: 'GPUs|CUDA|Capability'
  example: TARGET.GPUs >= RequestGPUs
  cause: No slot has as many GPUs free, or of the kind, as request_gpus and require_gpus ask for.
  remedy: >-
    Compare with `condor_status -af Machine TotalGPUs GPUs`, and submit the job again with a lower request_gpus, or none. A worker
    that shows none of its GPUs needs `use feature : GPUs`.

- matches: '\bMemory\b'
  example: TARGET.Memory >= RequestMemory
  cause: No slot has as much memory free as request_memory asks for[[, which is {memory} MB]].
  remedy: >-
    Compare with `condor_status -af Machine TotalMemory Memory`, and lower request_memory: `condor_qedit {job} RequestMemory
    MB`. A number with no unit counts as megabytes. If only the total is enough, the job waits for others to end.

- matches: '\bCpus\b'
  example: TARGET.Cpus >= RequestCpus
  cause: No slot has as many CPUs (cores) free as request_cpus asks for.
  remedy: >-
    Compare with `condor_status -af Machine TotalCpus Cpus`, and lower request_cpus: `condor_qedit {job} RequestCpus N`. If
    only the total is enough, smaller jobs keep the machines busy, and `condor_drain` makes room.

- matches: '\bDisk\b'
  example: TARGET.Disk >= RequestDisk
  cause: No slot has as much disk space free as request_disk asks for.
  remedy: >-
    Compare with `condor_status -af Machine Disk`, and lower request_disk: `condor_qedit {job} RequestDisk KB`. A number with
    no unit counts as kilobytes.

- matches: 'FileSystemDomain'
  example: TARGET.FileSystemDomain == MY.FileSystemDomain
  cause: The job transfers no files, and no worker claims to share a file system with the access point.
  remedy: Submit it with `should_transfer_files = YES`, or set one FILESYSTEM_DOMAIN on the hosts that do share one.

- matches: '\bArch\b|\bOpSys'
  example: TARGET.OpSys == "WINDOWS"
  cause: No slot has that architecture or operating system. Unless `requirements` names them, they are the access point's.
  remedy: Name one that `condor_status -af Arch OpSys OpSysAndVer` lists in `requirements`, and submit the job again.

- matches: 'Has(?:Docker|Singularity|Container|SIF)'
  example: TARGET.HasDocker
  cause: No worker has a container runtime that passed the startd's test.
  remedy: >-
    Install it on the workers and restart HTCondor there; for Docker, the user condor must be in the group docker. StartLog
    says why the test failed.
