# OpenHPC names this one package unlike those of the other daemons.
install_of_this_release "${PACKAGE/slurmctld/slurmrestd}" slurm-ohpc-slurmrestd slurm-wlm-jwt-plugin
has slurmrestd || lacks slurmrestd
install_libraries_of "$(command -v slurmrestd)"
need_slurm_plugin auth_jwt
need_slurm_plugin rest_auth_jwt
provide curl curl
provide setpriv util-linux
id slurmrestd 2>/dev/null || useradd --system --user-group slurmrestd
find -L "$(release_root)"/lib*/ -name 'data_parser_v*.so' -o -name 'openapi_v*.so' | grep -oE 'v0_0_[0-9]+' | sort -V |
    tail -n 1 | tr _ . > /etc/batchlab/api-version
