# Prints a line for each feature that this release lists: its kind, a tab, and its name.
compgen -c condor_ | sort -u | sed "s/^/tool\t/"
