# Workers with resources of their own, and a manager with quotas. Each group and limit belongs to one scenario.
# WantSlot chooses a slot: 1 is partitionable, 2 to 4 are static and each kept for a scenario, and 5 is any other static one.
# Quotas are exact only there, since a schedd takes more of a partitionable slot without asking the negotiator.
gpus: 2
config:
  manager: |
    NEGOTIATOR_PRE_JOB_RANK = 0
    GROUP_NAMES = strict, lenient, tree, tree.leaf, tree.twig, named
    GROUP_QUOTA_strict = 2
    GROUP_QUOTA_lenient = 1
    GROUP_ACCEPT_SURPLUS_lenient = true
    GROUP_QUOTA_tree = 4
    GROUP_QUOTA_DYNAMIC_tree.leaf = 0.25
    GROUP_QUOTA_DYNAMIC_tree.twig = 0.75
    GROUP_QUOTA_named = 2
    GROUP_PRIO_FACTOR_named = 50
    SEATS_LIMIT = 2
    UNITS_LIMIT = 5
    CLOSED_LIMIT = 0
    CONCURRENCY_LIMIT_DEFAULT_SET = 1
  worker: |
    NUM_CPUS = 18
    MEMORY = 8192
    MACHINE_RESOURCE_Licenses = 3
    MACHINE_RESOURCE_Dongles = red green
    ENVIRONMENT_FOR_AssignedDongles = DONGLES
    NOTHING_MORE = memory=256, disk=2%, swap=2%, GPUs=0, Licenses=0, Dongles=0
    SLOT_TYPE_1 = cpus=8, memory=4096, disk=70%, swap=70%, GPUs=2, Licenses=3, Dongles=2
    SLOT_TYPE_1_PARTITIONABLE = true
    NUM_SLOTS_TYPE_1 = 1
    SLOT_TYPE_2 = cpus=1, $(NOTHING_MORE)
    SLOT_TYPE_2_PARTITIONABLE = false
    NUM_SLOTS_TYPE_2 = 10
    START = (TARGET.WantSlot ?: 1) == min({SlotID, 5}) && TARGET.Unwelcome =!= true
    RANK = TARGET.Urgency ?: 0
    STARTD_ATTRS = $(STARTD_ATTRS), Speed, Colour Colour, NeverSet
    Colour = "grey"
    SLOT2_Colour = "blue"
    STARTD_JOB_ATTRS = $(STARTD_JOB_ATTRS) Urgency
    STARTD_CRON_JOBLIST = once, again, failing, once
    STARTD_CRON_once_MODE = OneShot
    STARTD_CRON_once_EXECUTABLE = /opt/probe
    STARTD_CRON_once_PREFIX = Probe
    STARTD_CRON_once_ARGS = "one 'two words'"
    STARTD_CRON_once_ENV = "GIVEN=yes"
    STARTD_CRON_again_MODE = Periodic
    STARTD_CRON_again_PERIOD = 3s
    STARTD_CRON_again_EXECUTABLE = /bin/date
    STARTD_CRON_again_ARGS = +Tick=%s
    STARTD_CRON_again_SLOTS = 3
    STARTD_CRON_failing_MODE = OneShot
    STARTD_CRON_failing_EXECUTABLE = /bin/false
  ep1: Speed = 1
  ep2: Speed = 2
files:
  worker:
    /opt/probe: |
      #!/bin/sh
      cat <<END
      Arguments = "$# $2"
      Given = "$GIVEN"
      User = "$(id -un)"
      Formula = TotalCpus * 2
      this is no attribute
      - all
      END
