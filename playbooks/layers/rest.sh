install_of_this_release slurmrestd slurm-wlm-jwt-plugin
has slurmrestd || lacks slurmrestd
install_libraries_of "$(command -v slurmrestd)"
need_slurm_plugin auth_jwt
need_slurm_plugin rest_auth_jwt
provide curl curl
provide setpriv util-linux
id slurmrestd 2>/dev/null || useradd --system --user-group slurmrestd
