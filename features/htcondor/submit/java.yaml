title: A java job names its class, its archives and its machine's arguments
scheduler: htcondor
covers: [jar_files, java_vm_args, should_transfer_files]
steps:
  - run: |
      echo code | tee Main.class a.jar > b.jar
      cat > base.sub <<'EOF'
      universe = java
      executable = Main.class
      arguments = Main
      EOF
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the command
    each:
      - arguments =
      - jar_files = a.jar
      - jar_files = a.jar, b.jar, a.jar
      - jar_files = missing.jar
      - java_vm_args = -Xmx1g -Dname=value
      - java_vm_args = "-Dname='two words' -ea"
      - java_vm_args = "-Dname='unclosed"
      - should_transfer_files = no\njar_files = a.jar
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)
