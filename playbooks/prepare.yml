# Gives a base the files that the build's scripts use.
- name: Prepare the build
  ansible.builtin.raw: >-
    mkdir -p /etc/batchlab
    {% for file in ['build.sh', 'apt.sh', 'dnf.sh', 'schedulers/' ~ scheduler ~ '/facts.sh'] + preload | default([]) %}
    && echo {{ lookup('file', file) | b64encode }} | base64 -d > /etc/batchlab/{{ file | basename }}
    {% endfor %}
    && printf '\nDAEMONS=(%s)\n' '{{ daemons | join(" ") }}' >> /etc/batchlab/facts.sh
