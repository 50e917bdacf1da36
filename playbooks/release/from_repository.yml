# The packages of a vendor's repository if one was delivered, or else the distribution's own.
- name: Refuse a base that the repository is not for
  ansible.builtin.assert:
    that: base.packages != "deb" and base.major == enterprise_linux
    fail_msg: it is for Enterprise Linux {{ enterprise_linux }}, and the base is {{ base.name }}; choose another with --base
  when: enterprise_linux != ""

# An rpm that is delivered holds the key and the addresses of its repositories.
- name: Add the repository
  ansible.builtin.raw: |
    enable_extras
    for file in /opt/delivery/*.rpm; do [ ! -e "$file" ] || install_packages "$file"; done
    REPOSITORY=$(take_repository /opt/delivery)
    printf '%s=%q\n' WANTED {{ wanted_version | quote }} REPOSITORY "$REPOSITORY" > /etc/batchlab/origin.env
    rm -rf /opt/delivery
    refresh_packages
    fact where "${REPOSITORY:+the repository for }$PRETTY_NAME"
  register: added

- name: Look for the first set of packages that is on offer
  ansible.builtin.raw: |
    version=$(wanted_version {{ item[0] }})
    fact version "$version"
    [ -n "$version" ] || fact others "$(versions_of {{ item[0] }} | head -n 20)"
  loop: "{{ package_sets }}"
  loop_control:
    break_when: (asked.stdout | from_yaml).version != ""
  register: asked

- name: Install that set
  vars:
    offers: "{{ asked.results | map(attribute='stdout') | map('from_yaml') | list }}"
    others: "{{ offers | map(attribute='others', default='') | select | join(' ') }}"
    names: "{{ asked.results[-1].item }}"
  block:
    - name: Refuse a repository that has none
      ansible.builtin.assert:
        that: offers[-1].version != ""
        fail_msg: >-
          {{ (added.stdout | from_yaml).where }} has no
          {{ "version " ~ wanted_version ~ ", only " ~ others if others else "package of this scheduler" }}

    - name: Install the packages
      ansible.builtin.raw: |
        echo PACKAGE={{ names[0] }} >> /etc/batchlab/origin.env
        install_or_refuse install_version {{ offers[-1].version | quote }} {{ names | join(' ') }}
