title: A local job runs at once on the access point, in its own folder
scheduler: htcondor
covers: [universe, environment, input]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo "Host = $(hostname)"; echo "Place = $PWD"; echo "Umask = $(umask)"; echo "Nice = $(nice)"; echo "Input = $(cat)"
      echo "Words = $# $1"; env | sed 's/=/ = /' | sort; exit 3
      EOF
      echo hello > in
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      universe = local
      arguments = "'two words' b"
      environment = "MINE=1"
      input = in
      output = out
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: what it saw
    run: cat out
    mask: (?<=STARTER_PID = )\d+
  - {name: the events, run: 'sed -En ''/^0(06|40)/d; s/^([0-9]{3} \S+) \S+ \S+/\1/p'' job.log | sort -s -k2,2'}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus ExitCode NumJobStarts; done | sort | tr '\t'
      '\n'
