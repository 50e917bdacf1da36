# A tarball or an install prefix, which arrives as a tarball too. Jobs and daemons run as other users than its builder.
- name: Unpack the archive
  ansible.builtin.raw: |
    archive=$(echo /opt/delivery/*)
    [[ ! $archive =~ [.]t?xz$ ]] || provide xz xz-utils xz
    [[ ! $archive =~ [.]t?bz2$ ]] || provide bzip2 bzip2
    mkdir /opt/unpacked
    tar --no-same-owner -xf "$archive" -C /opt/unpacked || fact damaged true
    rm -r /opt/delivery
    chmod -R a+rX /opt/unpacked
    fact daemon "$(find /opt/unpacked -type f -path "*/*bin/$DAEMON" | head -n 1)"
  register: unpacked

- name: Put the release in its place
  vars:
    tree: "{{ unpacked.stdout | from_yaml }}"
  block:
    - name: Refuse an archive that holds no release
      ansible.builtin.assert:
        that: ["'damaged' not in tree", "tree.daemon != ''"]
        fail_msg: >-
          {{ "the archive is damaged or cut off" if "damaged" in tree
          else "it holds no daemons: there is no " ~ programs[0] ~ " in it" }}

    # Its libraries come last in line, for programs whose own search path misses them.
    - name: Link it to /opt/release
      ansible.builtin.raw: |
        ln -s {{ tree.daemon | dirname | dirname | quote }} /opt/release
        printf '/opt/release/%s\n' lib lib64 {lib,lib64}/{{ library_folder }} > /etc/ld.so.conf.d/zz-release.conf
        ldconfig
