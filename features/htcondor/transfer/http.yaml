title: Inputs come from a web server and outputs go to it, and an error there holds the job
scheduler: htcondor
covers: [transfer_input_files, transfer_output_files, transfer_output_remaps]
steps:
  - run: |
      cat > job.py <<'EOF'
      import http.server, os
      class Handler(http.server.SimpleHTTPRequestHandler):
          def do_PUT(self):
              open("." + self.path, "wb").write(self.rfile.read(int(self.headers["Content-Length"])))
              self.send_response(201); self.send_header("Content-Length", 0); self.end_headers()
          protocol_version = "HTTP/1.1"
      server = http.server.ThreadingHTTPServer(("", 0), Handler)
      open("job.port", "w").write(str(server.server_port))
      server.serve_forever()
      EOF
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      cat page* index* > result 2> /dev/null; ls >> result
      EOF
      mkdir -p www/moved && echo page > www/page.txt && echo index > www/moved/index.html
  - run: timeout 60 python3 job.py > /dev/null 2>&1 & echo $! > job.pid
  - wait: {run: test -s job.port && echo "site = http://ap:$(< job.port)/www" > job.inc, timeout: 60}
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      include : job.inc
      transfer_input_files = $(site)/$(Item)
      transfer_output_files = result
      transfer_output_remaps = "result = $(site)/result.$(Process)"
      queue in (page.txt, page.txt?version=2, moved, missing.txt)
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 4, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find www ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' www | sort -s -t: -k1,1"}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode HoldReasonSubCode HoldReason;
      done | sort | tr '\t' '\n'
    mask: ap:\d+
  - {name: the server's end, run: kill $(< job.pid)}
