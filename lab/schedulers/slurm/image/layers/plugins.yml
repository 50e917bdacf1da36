- name: Install the plugins that Debian packages apart
  ansible.builtin.raw: '[ "$PACKAGE" != slurmctld ] || install_of_this_release slurm-wlm-plugins'
