title: job_submit.lua sees what a job asks for
scheduler: slurm
pool: {like: strict}
witness: {run: sbatch -H --comment warn --wrap true}
observe:
  - name: with
    run: >-
      sbatch $VALUE --comment "get =$(echo account array_inx begin_time contiguous cpus_per_task dependency features gres
      licenses mail_type max_nodes min_cpus min_mem_per_cpu min_mem_per_node min_nodes name nice ntasks_per_node num_tasks
      partition pn_min_cpus priority qos requeue shared std_out time_limit time_min tres_per_task user_name work_dir)" --wrap
      true
    each:
      - -J plain
      - -N1-2 -n4 -c2 --mem 1G -t 1:30 -p short,debug -A lab -q normal
      - --ntasks-per-node 3 --mem-per-cpu 10 --exclusive -H --nice=4 -a 1-3 -o x -C y --no-requeue --mail-type END
