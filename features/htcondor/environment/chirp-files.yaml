title: A running job reads and writes files on the access point
scheduler: htcondor
covers: [condor_chirp, transfer_output_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      program=$(condor_config_val LIBEXEC)/condor_chirp
      chirp() { echo "chirp $*"; $program "$@" 2>&1; echo " status $?"; }
      echo local > mine
      chirp fetch digits -; chirp read -offset 2 digits 3; chirp read -offset 0 -stride 1 3 digits 3
      chirp put -perm 640 mine new; chirp put -mode wa mine new; chirp put -mode wcx mine new; chirp write -offset 4 digits mine 2
      chirp link -s digits soft; chirp readlink soft 100; chirp link digits hard; chirp chmod digits 600; chirp access missing r
      chirp truncate long 3; chirp remove doomed; chirp rmdir tree; chirp rmdir -r tree
      EOF
      echo 0123456789 | tee digits long > doomed && mkdir tree && touch tree/leaf
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      want_io_proxy = true
      transfer_output_files = ""
      output = job.out
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the answers, run: cat job.out}
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
