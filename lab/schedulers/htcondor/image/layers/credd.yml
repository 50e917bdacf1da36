- name: Install the credmon, which only an rpm leaves out
  ansible.builtin.raw: enable_extras; install_of_this_release condor-credmon-local
  when: base.packages != "deb"

- ansible.builtin.import_tasks: "{{ playbook_dir }}/needs.yml"
  vars:
    needed_programs: [condor_credd, condor_credmon_oauth]

- name: Install what the credmon imports, and try it
  ansible.builtin.raw: |
    install_packages {{ (libraries + (only_on_debian if base.packages == "deb" else [])) | join(" ") }}
    python3 -c 'import scitokens' 2> /dev/null || mv /opt/delivery/scitokens "$(python_folder)"
    rm -r /opt/delivery
    install -d -m 2770 -g condor /var/lib/condor/oauth_credentials
    export CONDOR_CONFIG=ONLY_ENV _CONDOR_LIBEXEC=$(sed -n 's/^LIBEXEC = //p' /etc/batchlab/paths.conf)
    said=$(condor_credmon_oauth --help 2>&1) || fact complaint "$(tail -n 1 <<< "$said")"
  vars:
    libraries: [python3-cryptography, python3-jwt, python3-requests, python3-six]
    only_on_debian: [python3-requests-oauthlib]
  register: tried

- name: Refuse a credmon that cannot run
  ansible.builtin.assert:
    that: tried.stdout == ""
    fail_msg: "a credmon that can run: {{ (tried.stdout | from_yaml or {}).complaint | default('') }}"
