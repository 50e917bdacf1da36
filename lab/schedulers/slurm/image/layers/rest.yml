# OpenHPC names this one package unlike those of the other daemons. Only Debian packages the plugin apart.
- name: Install slurmrestd
  ansible.builtin.raw: |
    [ "$PACKAGE" != slurmctld ] || plugin=slurm-wlm-jwt-plugin
    install_of_this_release "${PACKAGE/slurmctld/slurmrestd}" slurm-ohpc-slurmrestd $plugin

- ansible.builtin.import_tasks: "{{ playbook_dir }}/needs.yml"
  vars:
    needed_programs: [slurmrestd]
    needed_plugins: [auth_jwt, rest_auth_jwt]

- name: Add its user and its client, and note the newest version of its API
  ansible.builtin.raw: |
    provide curl curl
    provide setpriv util-linux
    id slurmrestd 2> /dev/null || useradd --system --user-group slurmrestd
    { release_file 'data_parser_v*.so'; release_file 'openapi_v*.so'; } | grep -oE 'v0_0_[0-9]+' | sort -V |
        tail -n 1 | tr _ . > /etc/batchlab/api-version
