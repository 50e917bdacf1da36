# Turns a base image into a node image. A base may have no Python that Ansible's modules can use, so the tasks
# are `raw` and `script`, which need none. build.sh holds the functions that the scripts share.
- name: Install a release into an image
  hosts: all
  gather_facts: false
  tasks:
    - name: Prepare the build
      ansible.builtin.raw: >-
        mkdir -p /etc/batchlab /var/log/batchlab &&
        echo {{ lookup('file', 'build.sh') | b64encode }} | base64 -d > /etc/batchlab/build.sh &&
        echo {{ lookup('file', 'schedulers/' ~ scheduler ~ '/facts.sh') | b64encode }} | base64 -d > /etc/batchlab/facts.sh

    - name: Download and install the release
      ansible.builtin.script: "install/{{ method }}.sh"

    - name: Set the scheduler up
      ansible.builtin.script: "schedulers/{{ scheduler }}/setup.sh"

    - name: Add what the lab needs, and tidy up
      ansible.builtin.script: "finish.sh {{ user }} {{ user_id }}"
