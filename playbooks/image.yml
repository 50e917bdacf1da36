# Turns a base image into a node image. A base may have no Python that Ansible's modules can use, so the tasks
# are `raw` and `script`, which need none. build.sh holds the functions that the scripts share.
- name: Install a release into an image
  hosts: all
  gather_facts: false
  tasks:
    - ansible.builtin.import_tasks: prepare.yml

    - name: Add the tools that the base lacks
      ansible.builtin.script: tools.sh

    - name: Install the release
      ansible.builtin.script: "install/{{ method }}.sh '{{ version }}' '{{ enterprise_linux }}'"
      when: method != "installed"

    - name: Check that the release can run here
      ansible.builtin.script: verify.sh

    - name: Set the scheduler up
      ansible.builtin.script: "schedulers/{{ scheduler }}/setup.sh"

    - name: Add gdb and debug symbols
      ansible.builtin.script: debug.sh
      when: debug

    - name: Add what the lab needs, and tidy up
      ansible.builtin.script: "finish.sh {{ user }} {{ user_id }}"
