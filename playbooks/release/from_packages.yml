# A folder of .deb or .rpm files. What they depend on comes from the base's repositories, or from the vendor's.
- name: Look at the files
  ansible.builtin.raw: |
    take_repository /opt/delivery
    for file in /opt/delivery/*; do
        if [[ $file != *.deb ]] || ! has dpkg-deb; then continue; fi
        dpkg-deb --contents "$file" > /dev/null || { damaged=${file##*/} && break; }
        built=$(dpkg-deb --field "$file" Architecture)
        [[ $built == all || $built == "$(dpkg --print-architecture)" ]] || { foreign=${file##*/} && break; }
    done
    fact kind "${file##*.}"; fact damaged "$damaged"; fact foreign "$foreign"; fact cpu "$built"
  register: looked

- name: Refuse files that cannot be installed
  ansible.builtin.assert: {that: item.holds, fail_msg: "{{ item.why }}"}
  loop:
    - holds: "{{ files.kind != 'deb' or base.packages == 'deb' }}"
      why: these are .deb files, and the base is not Debian or Ubuntu; choose one with --base
    - holds: "{{ files.kind != 'rpm' or base.packages == 'rpm' }}"
      why: these are .rpm files, and the base has no rpm; choose one with --base
    - holds: "{{ files.damaged == '' }}"
      why: "{{ files.damaged }} is damaged or cut off"
    - holds: "{{ files.foreign == '' }}"
      why: "{{ files.foreign }} is built for another CPU ({{ files.cpu }}) than the engine's ({{ base.cpu }})"
  vars:
    files: "{{ looked.stdout | from_yaml }}"

- name: Install them
  ansible.builtin.raw: enable_extras; refresh_packages; install_or_refuse install_packages /opt/delivery/*; rm -r /opt/delivery
