title: Macros are expanded late, in any case, and with defaults
scheduler: htcondor
steps:
  - run: echo 'executable = /bin/true' > base.sub
witness: {run: condor_submit base.sub -dry-run base.ad -queue 1}
observe:
  - name: the text
    each:
      - a = 1\n+Got = "$(a) $(A)"
      - +Got = "$(a)"\na = late
      - a = 1\nb = $(a)\na = 2\n+Got = "$(b)"
      - a = x\na = <$(a)>\na = $(a)$(a)\n+Got = "$(a)"
      - a = $(a) y\n+Got = "$(a)"
      - +Got = "[$(unset)] [$(unset:default)] [$(unset:)] [$(unset:a:b)]"
      - a =\n+Got = "$(a:default)"
      - b = 2\n+Got = "$(unset:$(b))"
      - n = 2\nv2 = two\n+Got = "$(v$(n))"
      - +Got = "$(DOLLAR)(a) $$(Memory) $$([1 + 1]) $$(DOLLARDOLLAR) $5 $"
      - +Got = "$(unclosed"
      - +Got = "$() $( a ) $(a b)"
      - a.b = 1\n+Got = "$(a.b)"
      - +Got = "$(Cluster) $(ClusterId) $(Process) $(ProcId) $(JobId) $(Step) $(Row) $(ItemIndex) [$(Item)] [$(Node)]"
      - +Got = "$(JobListId)"
      - +Got = "$(OPSYS) $(IsLinux) $(IsWindows) $(SPOOL) $(SUBMIT_FILE)"
      - +Got = "$(YEAR)-$(MONTH)-$(DAY) $(SUBMIT_TIME)"
      - Process = 7\nStep = 8\n+Got = "$(Process) $(Step)"
      - +Got = "$(CONDOR_HOST)"
    run: |
      { cat base.sub; printf '%b\n' "$VALUE" queue; } > job.sub
      : > job.ad; condor_submit job.sub -dry-run job.ad && sed -n '/^Got/p' job.ad
