# Rocky Linux 8's image has no find, and the minimal images lack more.
- name: Add the tools that the lab takes for granted
  ansible.builtin.raw: provide {{ item.command }} {{ item[base.packages] }}
  loop:
    - {command: find, deb: findutils, rpm: findutils}
    - {command: tar, deb: tar, rpm: tar}
    - {command: gzip, deb: gzip, rpm: gzip}
    - {command: runuser, deb: util-linux, rpm: util-linux}
    - {command: useradd, deb: passwd, rpm: shadow-utils}
  when: base.packages != ""
