# Its daemons must run side by side, so this is one script.
- name: Have slurmdbd make its tables, and add the cluster and the user
  ansible.builtin.script:
    cmd: "{{ (recipe | dirname ~ '/database.sh') | quote }} {{ add_users }} {{ user }}"
    executable: bash
