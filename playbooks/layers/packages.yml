# The packages that a case names.
- name: Look for the packages
  ansible.builtin.raw: for name in {{ names | map('quote') | join(' ') }}; do offered "$name" || { fact unknown "$name"; break; }; done
  register: looked

- name: Refuse one that the base lacks
  ansible.builtin.assert:
    that: looked.stdout == ""
    fail_msg: "{{ base.name }} has no package '{{ (looked.stdout | from_yaml or {}).unknown | default('') }}'"

- name: Install them
  ansible.builtin.raw: install_packages {{ '--no-remove' if base.packages == 'deb' else '' }} {{ names | map('quote') | join(' ') }}
