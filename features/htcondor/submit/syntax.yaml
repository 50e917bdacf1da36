title: Comments, continued lines and values of several lines are read, and a line that is none of them is refused
scheduler: htcondor
steps:
  - run: echo 'executable = /bin/true' > base.sub
witness: {run: condor_submit base.sub -dry-run base.ad -queue 1}
observe:
  - name: the text
    each:
      - +Got = 1 + \\\n 2
      - +Got = 1 + \\\n# a comment\n 2
      - '# a comment \\\n+Got = 1'
      - '+Got = 1 # no comment'
      - +Got = 1 + \\ \n 2
      - \t +Got\t=\t1 \t
      - +Got = 1\r
      - +Got=1\n\n\n+Got=2
      - text @=end\n1 +\n2\n@end\n+Got = $(text)
      - MY.Got @=end\n{1,\n2}\n@end
      - text @=end\nnever closed
      - just words
      - = 1
      - '+Got : 1'
      - two words = 1
      - outptu = out
      - queue_size = 1\n+Got = $(queue_size)
      - \xef\xbb\xbf+Got = 1
      - +Got = "größe"
      - 'error : stop here'
      - 'warning : take care\n+Got = 1'
    run: |
      { cat base.sub; printf '%b\n' "$VALUE" queue; } > job.sub
      : > job.ad; condor_submit job.sub -dry-run job.ad && sed -n '/^Got/p' job.ad
