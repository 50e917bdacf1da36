title: sinfo and scontrol print every field of a node and a partition
scheduler: slurm
covers: [scontrol, sinfo]
pool: {like: racks}
witness: {run: sinfo -h -p all | grep all}
observe:
  - name: by letter
    run: |
      letters='a A b B c C d D E f F g G h H I l L m M n N o p P r R s S t T u U V w X Y Z z'
      sinfo -h -p amd -n c1 -o "$(for f in $letters; do echo -n "Letter_$f=%$f "; done)"
  - name: by name
    run: sinfo -p amd -n c1 -O $VALUE
    each:
      - AllocMem,AllocNodes,Comment,CPUsState,Extra,GresUsed,Port,PreemptMode,PriorityJobFactor,StateComplete:50
      - Memory:.3,NodeList:2,Weight:4x
      - Colour
  - name: scontrol
    run: scontrol $VALUE
    each: [show node c1, '-o show node a[1-2]', show node n1, show node f1, -F show node f1, show node z9,
           show partition secret, show aliases n1]
  - name: as JSON
    run: $VALUE
    each: [sinfo --json -p amd -n c1, scontrol --json show node c1, scontrol --json show partition amd]
