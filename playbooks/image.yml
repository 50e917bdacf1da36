# Builds every image: a release on a base, or a layer on a release. `recipe` names the file with its tasks.
#
# A base may have no Python that Ansible's modules can use, so all that runs in it is `raw`, with the functions in shell/.
# An `assert` that fails is a refusal: the fault is the release's or the user's, and the message says why.
- name: Build an image
  hosts: all
  gather_facts: false
  module_defaults:
    ansible.builtin.raw: {executable: /etc/batchlab/run.sh}
  vars:
    base: "{{ base_facts.stdout | from_yaml }}"
  tasks:
    - name: Look at the base
      ansible.builtin.raw: |
        fact name "$PRETTY_NAME"
        fact major "${VERSION_ID%%.*}"
        fact platform "$PLATFORM_ID"
        fact cpu "$(uname -m)"
        fact packages "$(if has apt-get; then echo deb; elif has rpm; then echo rpm; fi)"
      register: base_facts

    - name: Keep a layer from replacing the release under test
      ansible.builtin.raw: hold_release
      when: is_layer | default(false)

    - ansible.builtin.import_tasks: "{{ recipe }}"
      timeout: "{{ 1200 if is_layer | default(false) else 0 }}"

    - name: Forget the host's way to its mirror
      ansible.builtin.raw: forget_the_host
