# What every image build does, in small: `batchlab doctor` runs this on a base.
- name: Try a build
  hosts: all
  gather_facts: false
  vars:
    scheduler: slurm
    daemons: []
  tasks:
    - ansible.builtin.import_tasks: prepare.yml

    - name: Add the tools that the base lacks
      ansible.builtin.script: tools.sh

    - name: Install a package from the mirror
      ansible.builtin.raw: bash -c '. /etc/batchlab/build.sh; enable_extras; install_packages file; forget_the_host'
