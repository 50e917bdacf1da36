- name: Install valgrind
  ansible.builtin.raw: provide valgrind valgrind
