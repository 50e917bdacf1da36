# The second half of a scheduler's image/release.yml, which sets these variables:
#   version  what the release's own programs print
#   defines  the compiler's options for the preloaded libraries; see ledger.c and crash_handler.c
- name: Refuse a release that has no version
  ansible.builtin.assert:
    that: version is match("[0-9]+([.][0-9]+)+$")
    fail_msg: its programs do not print a version

- name: Compile the libraries that are preloaded
  ansible.builtin.raw: preload {{ (["-DDAEMONS=" ~ daemons | join(" ") | to_json] + defines) | map("quote") | join(" ") }}

- name: Add gdb, and whatever debug symbols can be had
  ansible.builtin.raw: provide gdb gdb; install_symbols; fact symbols "${SYMBOLS[*]}"
  register: debugging
  when: debug

- name: Add what the lab runs in a node
  ansible.builtin.raw: provide python3 python3; provide pgrep procps procps-ng

# EL8's python3 is 3.6.
- name: Add a Python that the modules of a site's playbook can use
  ansible.builtin.raw: |
    python=python3
    if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 9))'; then
        for name in python3.12 python3.11; do
            if has $name || offered $name; then provide $name $name; python=$name; break; fi
        done
    fi
    ln -sf "$(command -v $python)" /usr/local/bin/python-for-ansible

# Daemons crash under any user id.
- name: Add the user and the lab's folders
  ansible.builtin.raw: |
    id {{ user }} 2> /dev/null || useradd --create-home --non-unique --uid {{ user_id }} --shell /bin/bash {{ user }}
    install -d -m 755 /var/log/batchlab
    install -d -m 1777 /var/log/batchlab/crashes

- name: Ask for the package's own version, which changes with each rebuild
  ansible.builtin.raw: fact package "$(installed_version "$PACKAGE")"
  register: packaging
  when: method == "repository"

- name: Hand back what the image is labelled with
  ansible.builtin.set_stats:
    aggregate: false
    data:
      version: "{{ version }}"
      platform: "{{ base.name }}, {{ base.cpu }}"
      package: "{{ (packaging.stdout | from_yaml).package if method == 'repository' else '' }}"
      symbols: "{{ (debugging.stdout | from_yaml).symbols if debug else '' }}"
