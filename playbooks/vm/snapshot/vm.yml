# Makes a guest's disk from the image's own files, boots it once, and saves the running machine.
- name: Make the disk
  ansible.builtin.script: {cmd: "{{ (recipe | dirname ~ '/disk.sh') | quote }}", executable: bash}

- name: Boot it, and take the snapshot
  ansible.builtin.raw: python3 -IS /usr/local/lib/batchlab/lab/node/guest/qemu.py
