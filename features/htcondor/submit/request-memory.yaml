title: Memory is requested in any unit
scheduler: htcondor
covers: [request_memory]
witness: {run: condor_submit /dev/null -dry-run - executable=/bin/true -queue 1}
observe:
  - name: request_memory
    each: [100, 2G, 1.5GB, 512K, "-1", lots, 3 X, "MemoryUsage * 2"]
    run: condor_submit /dev/null -dry-run - executable=/bin/true "request_memory=$VALUE" -queue 1 > ad && grep -i ^RequestMemory ad
