# Prints a line for each feature that this release lists: its kind, a tab, and its name.
for tool in sbatch srun; do $tool --help | grep -oE -- "^ +(-., )?--[a-z-]+" | sed "s/.*--/$tool option\t$tool --/"; done
