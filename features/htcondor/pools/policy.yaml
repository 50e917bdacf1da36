# Policies are evaluated each second. The site's own act only on a job whose attribute Rule names them.
single_node: true
config:
  all: |
    NUM_CPUS = 16
    PERIODIC_EXPR_INTERVAL = 1
    PERIODIC_EXPR_TIMESLICE = 0.5
    POLLING_INTERVAL = 1
    STARTER_INITIAL_UPDATE_INTERVAL = 1
    STARTER_UPDATE_INTERVAL = 2

    SYSTEM_PERIODIC_HOLD = Rule =?= "hold"
    SYSTEM_PERIODIC_HOLD_REASON = strcat("the site holds ", Owner)
    SYSTEM_PERIODIC_HOLD_SUBCODE = 11
    SYSTEM_PERIODIC_HOLD_NAMES = First, Second, Unset, First
    SYSTEM_PERIODIC_HOLD_First = Rule =?= "both"
    SYSTEM_PERIODIC_HOLD_First_REASON = "the first rule"
    SYSTEM_PERIODIC_HOLD_First_SUBCODE = 12
    SYSTEM_PERIODIC_HOLD_Second = Rule =?= "both" || Rule =?= "second"
    SYSTEM_PERIODIC_RELEASE = Rule =?= "release" && NumHolds < 2
    SYSTEM_PERIODIC_REMOVE = Rule =?= "remove"
    SYSTEM_PERIODIC_REMOVE_NAMES = Held
    SYSTEM_PERIODIC_REMOVE_Held = Rule =?= "remove-held" && JobStatus == 5
    SYSTEM_PERIODIC_REMOVE_Held_REASON = "held for too long"

    PREEMPT = TARGET.Rule =?= "worker-holds" || (TARGET.Rule =?= "preempt" && time() - JobStart > 2)
    WANT_HOLD = TARGET.Rule =?= "worker-holds"
    WANT_HOLD_REASON = "the worker objects"
    WANT_HOLD_SUBCODE = 13
