title: A container, docker or java job waits for a worker that can run it
scheduler: htcondor
covers: [container_image, docker_image]
steps:
  - run: echo code | tee tool.sif > Main.class
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      container_image = tool.sif
      queue
  - submit: job.2.sub
    text: |
      executable = /bin/true
      log = job.log
      docker_image = registry.invalid/tool
      queue
  - submit: job.3.sub
    text: |
      log = job.log
      universe = java
      executable = Main.class
      arguments = Main
      queue
  - submit: job.4.sub
    text: |
      executable = /bin/true
      log = job.log
      queue
witness: {log: job.log, matches: Job terminated, timeout: 60}
observe:
  - name: the jobs
    run: condor_q alice -constraint 'WantContainer || WantDocker || JobUniverse == 10' -af:ln JobStatus NumJobStarts Requirements
