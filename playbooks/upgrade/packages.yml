# Upgrades or downgrades running nodes with their package manager, so that the packages' own scripts run. A node has
# no systemd, so what those scripts ask of it is written down for the lab to do. A base may have no Python that
# Ansible's modules can use, so the tasks are `raw`.
- name: Install a release's packages
  hosts: all
  gather_facts: false
  module_defaults:
    ansible.builtin.raw: {executable: /etc/batchlab/run.sh}
  vars:
    asked: /run/batchlab/asked-of-init
  tasks:
    - name: Stand in for systemd
      ansible.builtin.raw: >-
        : > {{ asked }} && mkdir -p /run/systemd/system
        && printf '#!/bin/sh\necho "$*" >> {{ asked }}\nexit %s\n' 101 > /usr/sbin/policy-rc.d
        && printf '#!/bin/sh\necho "$*" >> {{ asked }}\nexit %s\n' 0 > /usr/bin/systemctl
        && chmod +x /usr/sbin/policy-rc.d /usr/bin/systemctl

    - name: Install the packages
      ansible.builtin.raw: >-
        cd /batchlab-packages; if has apt-get; then
        without_new_config apt-get -qy -o Dpkg::Use-Pty=0 -o Dpkg::Options::=--force-confold
        --reinstall --no-install-recommends --allow-downgrades --allow-change-held-packages install ./*.deb;
        else without_new_config rpm --upgrade --oldpackage --replacepkgs ./*.rpm; fi

    - name: Check that this is the build that was named
      ansible.builtin.raw: sha256sum --check /batchlab-packages/daemon.sha256

    - name: Tidy up
      ansible.builtin.raw: rm -r /batchlab-packages /run/systemd/system /usr/bin/systemctl
