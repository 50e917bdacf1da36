title: A file gives each task its own program and arguments
scheduler: slurm
covers: [srun, srun --multi-prog]
pool: {like: plain}
witness: {run: echo '0 echo ran' > first; srun --multi-prog first | grep ran}
observe:
  - name: the file
    run: printf '%b\n' "$VALUE" > programs; srun -N1 -n3 -O -l --multi-prog programs extra
    sort: true
    each: ['# ranks\n0 echo first\n1-2 echo task %t offset %o', '0,2 echo even %o\n* echo others',
      '0-2 printf ''<%s>'' ''a b'' ''%t'' c\\ d', '0-2 echo long \\\nline', "0-1 echo too few", "0-5 echo too many",
      '0-2 echo one\n1 echo twice', "2-0 echo backwards", x echo word, "0-2", ""]
  - {name: the count of tasks comes from the file, run: "printf '0-1 echo %%t\\n' > two; srun -N1 --multi-prog two", sort: true}
  - {name: no file, run: srun --multi-prog missing}
