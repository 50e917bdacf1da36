# What a node needs to be a guest: the base's own kernel and systemd, and QEMU to run them.
- name: Refuse a base for which the lab has no guest
  ansible.builtin.assert:
    that: base.name is match("Debian") and (base.major or 99) | int >= 12 and base.cpu == "x86_64"
    fail_msg: "a base that can be a virtual machine, which is Debian 12 or later on x86_64. It is on {{ base.name }}, {{ base.cpu }}"

- name: Install systemd and QEMU
  ansible.builtin.raw: >-
    install_packages systemd systemd-sysv dbus kmod iproute2 busybox-static e2fsprogs xz-utils qemu-system-x86 qemu-utils

# Installing it would bring an initramfs that is made for the build container.
- name: Unpack the kernel
  ansible.builtin.raw: |
    cd "$(mktemp -d)"
    apt-get -s --no-install-recommends install linux-image-cloud-amd64 |
        awk '$1 == "Inst" && $2 ~ /^linux-(image|binary|modules)-/ { print $2 }' | xargs apt-get -q download
    for package in *.deb; do dpkg -x "$package" .; done
    mkdir -p /usr/lib/modules /opt/guest
    cp "$(find . -type f -name 'vmlinuz*' | head -n 1)" /opt/guest/vmlinuz
    find . -type d -path '*lib/modules/*' -prune -exec mv -t /usr/lib/modules {} +
    depmod "$(ls /usr/lib/modules)"
    rm -rf "$PWD"
