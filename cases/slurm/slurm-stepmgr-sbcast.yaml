title: slurmstepd dies on sbcast when it manages the job's steps under auth/slurm
description: |
  The step manager has to sign the credential for the transfer, but it has loaded the plugin as a client would, with no key.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=24381"]
affected: [">=24.05,<25.11.6"]
requires: ">=24.05"
fixed_in: [25.11.6, 26.05.0]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: Slurm's own authentication is used, setting: AuthType, matches: slurm}
  - {says: jobs have the extern step that a step manager needs, setting: PrologFlags, matches: "(?i)contain|x11|runinjob"}
pool:
  single_node: true
  workers: 1
  config:
    all: |
      AuthType=auth/slurm
      CredType=cred/slurm
      SlurmctldParameters=enable_stepmgr
      PrologFlags=Contain
  files:
    all:
      /etc/batchlab/boot.d/key.sh: |
        head -c 1024 /dev/zero | tr '\0' k | install -o slurm -m 600 /dev/stdin /etc/slurm/slurm.key
        install -d -o slurm /run/slurmctld
steps:
  - run: echo payload > sent && sbatch --wrap 'sbcast sent /tmp/received; echo $? > /tmp/status'
witness:
  - {run: test -s /tmp/status, node: worker, timeout: 15}
checks:
  - {name: the file arrives, run: cat /tmp/received, node: worker, matches: ^payload$, once: true}
settle: 1
failure:
  - {daemon: slurmstepd, kind: exception, message: default_key or this_hostname missing}
  # The check may be asked before that death is noticed.
  - {check: the file arrives, message: No such file}
