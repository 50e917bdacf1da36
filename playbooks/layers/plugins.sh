# The plugins that the distribution packages apart.
install_of_this_release slurm-wlm-plugins
