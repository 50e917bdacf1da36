# What every build does, in small: `batchlab doctor` tries this on a base.
- ansible.builtin.import_tasks: ../release/tools.yml

- name: Install a package from the mirror
  ansible.builtin.raw: enable_extras; install_packages file
