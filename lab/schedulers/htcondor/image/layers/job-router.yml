- name: Look for the job router
  ansible.builtin.raw: test -x "$(sed -n 's/^LIBEXEC = //p' /etc/batchlab/paths.conf)/condor_job_router" || fact absent true
  register: looked

- name: Refuse a release that lacks it
  ansible.builtin.assert: {that: looked.stdout == "", fail_msg: condor_job_router}
