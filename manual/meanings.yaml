# What keys mean, by model. A key that is not listed here is described by the docstring under its field.

# These mean the same in every JSON object that does not say otherwise.
anywhere:
  status: The command's [exit status](interfaces.md#exit-statuses).
  run_dir: The run folder that has the evidence.
  notes: Remarks for the reader.
  seconds: How long it took.
  scheduler: "`htcondor` or `slurm`."
  spec: The [spec](releases.md) that names the release.
  version: The scheduler's version.
  case: The case's name.
  title: The case's title.
  references: The bug's public reports and tickets.
  commit: The id of upstream's commit.
  ticket: The number of upstream's ticket.
  subject: The first line of the commit's message.

lab.release.cache.ReleaseList:
  cached: The releases whose images are on the engine.
  on_offer: The releases of which an image could be built.
lab.release.cache.CachedRelease:
  bytes: The size of the image.

lab.case.schema.Definition:
  format: The number of the file's format.
  title: The bug, in one line.
  description: What goes wrong, and why.
  control: True if the case tests the lab itself. A control is never named as a known bug.
  variant_of: The case whose bug this one provokes in another way. Only that case is named as the known bug.
  tags: Words for [`--tag`](cases.md#tags), beside those that follow from the rest of the case.
  affected: The versions on which the case reproduces, as PEP 440 ranges such as `">=24.0.1,<24.0.4"`.
  unknown: The versions on which either `reproduced` or `clean` is accepted.
  requires: The versions on which it can run at all. A scenario is compared only if both sides are among them.
  requires_cpu: The CPUs on which the bug can show. On any other the case is not applicable.
  fixed_in: >-
    The first fixed release of each line. Text that is no version, such as `main`, is shown last and belongs to no line.
  tested_on: Each version on which the case was really run, with its verdict.
  preconditions: What a site's config must say for `upgrade` to call the site exposed to the bug.
  only_when: >-
    The rare command or event that the bug needs, such as `srun is given --relative`. `upgrade` quotes it, so that an admin
    can decide whether to accept the bug.
  releases: >-
    With no `--release`, the case runs on the first of these that is available. It may name only
    [public releases](releases.md#which-release-a-case-gets), and never a path.
  trials: How many trials the case needs, if it hits only by chance.
  pool: The pool's nodes and config.
  steps: What is done to the pool, in order.
  witness: >-
    Conditions which show that the trigger reached the code under test. They are awaited in order after the steps, and should
    hold on fixed releases too.
  checks: What must be true on a correct release.
  observe: Commands whose exit status, standard output and standard error are recorded after the witnesses, for `compare`.
  covers: >-
    What a scenario exercises, spelled as the report of `compare` lists it: `request_memory`, `DAG RETRY`, `strcat()`,
    `condor_q`, `sbatch --array`.
  sharing: Whether a scenario may [share its pool](scenarios.md#sharing-a-pool) with others.
  invariants: The [invariants](checks.md#invariants) to check, or `all`.
  settle: How long to keep watching after the last witness. Make it longer than any timer between the witness and the crash.
  failure: The failure to look for, or a list of alternatives. Every key that is given must match.
  crash_loop: After a hit, the trial keeps watching until the failure has struck this often.
  workaround: A variant of the case that `--workaround` runs, and expects to be `clean`.
lab.catalog.listing.CaseEntry:
  description: What goes wrong, and why.
  control: Whether the case tests the lab itself.
  affected: The ranges of versions on which it reproduces.
  unknown: The ranges in which either verdict is accepted.
  requires: The ranges in which it can run at all.
  fixed_in: The first fixed release of each line.
  tested_on: The verdict on each version on which it was really run.
  releases: The releases that it takes by default.
  trials: How many trials it needs.
lab.case.schema.Workaround:
  summary: The workaround in words, as `triage` and `upgrade` print it.
  config: Settings that are added to the pool's, by node.
  steps: Steps that take the place of the case's own.
  witness: The variant's own witness.
  settle: The variant's own settle time.
lab.case.schema.Precondition:
  says: The precondition in words.
  setting: A setting that the site must have set. `*` stands for any part of its name.
  matches: A regular expression that its value must match.

lab.case.pool_spec.PoolSpec:
  workers: The number of workers. Each has 4 CPUs, whatever the host has.
  components: The [components](components.md) that the pool has.
  submit_nodes: The number of HTCondor's [access points](components.md#several-access-points).
  single_node: >-
    True puts every role on the submit node, with one worker (the default) or none. A trial then starts only one container, so
    use it if the bug needs no network. Name nodes by their role, since `--release-for`, `upgrade`, and more workers or submit
    nodes separate them again.
  users: >-
    Up to 100 users beside alice, on every node, for the `user` of a step or a check. A `log` is looked for in every home, and
    `~bob/job.log` names one.
  gpus: >-
    The number of made-up GPUs on each worker. Jobs can request them and are given `CUDA_VISIBLE_DEVICES`, but there is no device
    behind them.
  packages: >-
    Up to 100 packages from the base's own repositories, by name alone. They cannot replace the release under test. Their install
    scripts run as any image build does, with the host's network.
  releases: By node, the spec of [a release of its own](components.md#mixed-releases).
  config: By node, text that overrides any of the lab's settings. Those are in the run folder, under `config/`.
  files: By node, absolute paths and their text. A file that begins with `#!` is executable.
  memory: By node, a limit such as `200MiB`. The least is `32MiB`.
  memcheck: True, or the names of the daemons to run [under valgrind](checks.md#memory-errors).
  clock: The pool's time runs this many times [as fast](clock.md) as real time.
  first_job_id: The id of the pool's first job. A scenario's pool counts from 710001.

lab.case.conditions.InShell:
  node: Where the command runs. If this is left out, it runs on the first submit node alone.
  user: "`alice`, `root`, or one of `pool.users`."
  timeout: How long the command may take.
lab.case.conditions.Succeeds:
  run: The condition holds once this command succeeds. It is tried again and again.
  timeout: How long to wait for that.
lab.case.conditions.Logged:
  log: >-
    The name of a daemon's log, wherever the config puts it; or `syslog`; or a file in a user's home. It may be a glob.
  matches: The condition holds once enough lines since the pool's start match this regular expression.
  node: The nodes on which to look.
  count: How many lines must match.
  timeout: How long to wait for them.

lab.case.steps.Run:
  run: A command for bash. It runs in the user's home, or for root in `/`.
  each: A list of values. The command is run once for each, with the value in `$VALUE` and its number in `$ROW`.
  may_fail: True accepts any exit status, but not a timeout.
lab.case.steps.Submit:
  submit: >-
    A job file from beside the case or [a shipped template](cases.md#job-templates). A `.dag` file goes to DAGMan; put the files
    that it names into `pool.files`.
  text: The text to submit under that name, in place of a file.
  vars: The variables with which a `.j2` file is rendered, beside `workers`.
  may_fail: True accepts a refusal, but not a timeout.
lab.case.steps.Wait:
  wait: The condition to wait for.
  timeout: How long to wait, in place of the condition's own timeout.
lab.case.steps.Sleep:
  sleep: How long to do nothing. Use it only where the time itself is the trigger.
lab.case.steps.Jump:
  jump: How far to [put the pool's clock forward](clock.md#jumps), such as `25h`.
lab.case.steps.Repeat:
  repeat: How many times to run the steps.
  steps: The steps to repeat.
lab.case.steps.Reconfigure:
  reconfigure: Settings to add. The step waits until the daemons have read them.
  node: The nodes that get them.
  may_fail: With true, the trial goes on if the step fails.
  timeout: How long the step may take.
lab.case.steps.Fault:
  node: The nodes on which to act. By default that is wherever the daemon runs.
  may_fail: With true, the trial goes on if the step fails.
  timeout: How long the step may take.
lab.case.steps.Stop:
  stop: The daemon to stop, by the scheduler's own means.
  fast: True asks for a fast shutdown.
lab.case.steps.Start:
  start: The daemon to start. The step waits until it answers.
lab.case.steps.Restart:
  restart: The daemon to restart, by the scheduler's own means.
  fast: True asks for a fast shutdown.
lab.case.steps.Kill:
  kill: The daemon that gets a signal.
  signal: The signal's number or name.
lab.case.steps.Pause:
  pause: The daemon to freeze with SIGSTOP.
lab.case.steps.Resume:
  resume: The daemon that gets SIGCONT.
lab.case.steps.Lose:
  lose: The node whose power is cut. Its name still resolves.
lab.case.steps.Boot:
  boot: The virtual machine to boot, if it is off or was lost, or to wake, if it sleeps. Its daemons then start by themselves.
lab.case.steps.Partition:
  partition: >-
    The sides that are [cut off from each other](components.md#partitions). Each is a name, a role, `all`, or a list of those.
lab.case.steps.Heal:
  heal: The sides whose links are restored; or one node, for all of its links; or `all`.

lab.case.checks._OnText:
  name: What is true on a correct release. `failure` names the check by this.
  matches: >-
    A regular expression that the output or the log must have. A command's standard error counts, and `^` and `$` are the ends of
    any line.
  absent: A regular expression that it must not have.
lab.case.checks.CommandCheck:
  run: The command. It must hold on each node.
  status: >-
    The exit status that it must have, which is otherwise 0. Give one to ask for a refusal. With `matches` or `absent`, the status 1
    of a `grep` that found nothing needs none.
  once: With true the first answer counts, as it always does with `absent`.
  timeout: The command is asked again until it holds, or this time is over.
lab.case.checks.LogCheck:
  log: >-
    The log, as in a condition. For `absent`, all that it has ever held is searched, and so is the file as it is after the settle time.
  node: The nodes on which to look.
  count: How many lines `matches` must find.
  timeout: How long to wait for them.
lab.case.checks.GrowthCheck:
  name: What is true on a correct release. `failure` names the check by this.
  growth: The daemon whose [growth](checks.md#leaks) is bounded.
  node: The nodes on which to look.
  memory: The most by which its private memory may grow, such as `2MiB`.
  descriptors: The most by which its open descriptors may grow.
  timeout: How long it has after the last pass to give memory and descriptors back.

lab.case.observations.Observation:
  name: What the report calls it.
  run: The command.
  each: A list of values. The command is run once for each, with the value in `$VALUE` and its number in `$ROW`.
  expect: "This makes the observation a check too, which `failure: {check: NAME}` can name."
lab.case.observations.Reading:
  keep: What is not to be [masked](scenarios.md#what-is-compared).
  mask: A regular expression for more that varies from run to run.
  ignore: A regular expression for the lines and the names of fields to leave out.
  sort: True if the order of its lines or records means nothing.
  names: >-
    A regular expression for the names in a listing, such as the options in a tool's help. Only which names there are is compared.
lab.case.observations.Expectation:
  status: The exit status on a correct release.
  has: Masked lines that the output must have.
  lacks: Masked lines that it must not have.
  exactly: All of its masked lines.

lab.failure.signature.Signature:
  daemon: >-
    Any of the scheduler's daemons, such as `schedd`, `shadow`, `job_router` or `slurmstepd`. The error for an unknown one lists them all.
  kind: How it fails. If this is left out, any death or hang of a daemon matches.
  signal: The signal's number.
  message: >-
    A regular expression that is searched for in an exception's text, in what a check expected and saw, or in valgrind's words.
  frames: >-
    Names of functions that occur in the stack in this order, innermost first. Others may lie between them.
    <code>a&#124;b</code> accepts either of two names.
  after: A regular expression that one of the daemon's last 1,000 log lines matches.
  check: The name of a check or an invariant. It implies the kind `check`.
  program: The tool that crashes, which for a binding is `python`. It implies the kind `tool`.
