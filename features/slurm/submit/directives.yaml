title: Directives in a script are split, quoted and ended as the manual says
scheduler: slurm
covers: [sbatch]
pool: {like: plain}
witness: {run: "printf '#!/bin/sh\\n#SBATCH -t 5\\n' | sbatch-record | grep TimeLimit"}
observe:
  - name: the lines
    run: printf '#!/bin/sh\n%b\ntrue\n' "$VALUE" | sbatch-record
    each: ["#SBATCH -t 5 -J both # a comment", '#SBATCH --comment="a # b" -J ''c d''', '#SBATCH -J a\\ b', "#SBATCH -J $USER",
      '#SBATCH\t-t\t5', "#SBATCH-t 5", '\x20#SBATCH -t 5', "# SBATCH -t 5", "##SBATCH -t 5", "#sbatch -t 5", "#SLURM -t 5",
      '\n# words\n\n#SBATCH -t 5', 'cd\n#SBATCH -t 5', '#SBATCH -t 5\n#SBATCH -t 6', "#SBATCH", '#SBATCH -J "open',
      "#SBATCH --time = 5", "#SBATCH stray", "#SBATCH --nonsense", "#SBATCH --wrap=date", '#SBATCH --comment="" -t 5']
