# Turns a base into an image of Slurm. The two files that it imports say what the variables mean.
- name: Install Slurm
  vars:
    programs: [slurmctld, slurmd, sbatch, scontrol, squeue]
    helpers: []
    openhpcs: [slurm-slurmctld-ohpc, slurm-slurmd-ohpc, slurm-ohpc]
    other_sets:
      - [slurmctld, slurmd, slurm-client] # Debian's
      - [slurm-smd-slurmctld, slurm-smd-slurmd, slurm-smd-client] # SchedMD's .deb
      - [slurm-slurmctld, slurm-slurmd, slurm] # its and EPEL's .rpm
    package_sets: "{{ ([] if repository is match('openhpc') else other_sets) + [openhpcs] }}"
    own_packages: slurm[a-z0-9-] # Debian's `slurm` is a network monitor
    config_folder: /etc/slurm
    library_folder: slurm
    tools: [sacct, sacctmgr, salloc, sattach, sbatch, sbcast, scancel, scontrol, scrontab, scrun, sdiag, sh5util, sinfo,
      sprio, squeue, sreport, srun, sshare, sstat, strigger]
    defines:
      - -DTOOLS="{{ tools | join(' ') }}"
      - -DJOB_VARIABLE="SLURM_JOB_ID"
      - -DSTOP_COMMANDS="scontrol*:shutd* scontrol*:tak* sacctmgr*:shutd*"
    version: "{{ (asked_slurm.stdout | from_yaml).version }}"
  block:
    - ansible.builtin.import_tasks: "{{ playbook_dir }}/release/install.yml"

    - name: Look for its munge plugin
      ansible.builtin.raw: fact plugin "$(release_file auth_munge.so -maxdepth 3)"
      register: looked

    - name: Refuse a release without it
      ansible.builtin.assert:
        that: (looked.stdout | from_yaml).plugin != ""
        fail_msg: "it was built without munge, which the lab's pools authenticate with: there is no auth_munge.so in it"

    - name: Add munge
      ansible.builtin.raw: provide munged munge

    # Slurm is not relocatable. And a package would depend on its plugins' libraries, such as Lua for job_submit.lua.
    - name: Link a prefix to the path that it was built for
      ansible.builtin.raw: |
        [ -e /opt/release ] || exit 0
        for file in "$(command -v slurmd)" /opt/release/lib*/slurm/libslurmfull.so; do
            built_for=$(grep -aoP {{ prefix_pattern | quote }} "$file" 2> /dev/null | head -n 1)
            if [ -n "$built_for" ] && [ ! -e "$built_for" ]; then
                mkdir -p "$(dirname "$built_for")"
                ln -s /opt/release "$built_for"
            elif [ -n "$built_for" ] && [ ! -e "$built_for/sbin/slurmd" ]; then
                cp -rsn /opt/release/. "$built_for"
            fi
        done
        install_libraries_of /opt/release/lib*/slurm/*.so
      vars:
        prefix_pattern: '(?<![[:print:]])/[[:print:]]+(?=/lib(64)?/slurm\x00)'

    - name: Make its user and its folders anew
      ansible.builtin.raw: |
        id slurm 2> /dev/null || useradd --system --user-group slurm
        rm -rf /etc/slurm /etc/munge/munge.key /var/log/slurm
        install -d /etc/slurm /var/spool/slurmd /run/munge /var/lib/munge /var/log/munge
        chown root /run/munge /var/lib/munge /var/log/munge
        install -d -o slurm /var/spool/slurmctld /var/log/slurm

    # Old releases read their config even for this.
    - name: Ask for its version
      ansible.builtin.raw: |
        printf '%s\n' ClusterName=x ControlMachine=localhost > /tmp/slurm.conf
        fact version "$(SLURM_CONF=/tmp/slurm.conf timeout 20 slurmctld -V | grep -oE '[0-9]+[.][0-9]+[.][0-9]+' | head -n 1)"
        rm /tmp/slurm.conf
      register: asked_slurm

    - ansible.builtin.import_tasks: "{{ playbook_dir }}/release/finish.yml"
