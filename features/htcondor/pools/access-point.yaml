# An access point with rules. Each transform and requirement acts only on the jobs whose attribute `Rule` names it.
single_node: true
users: [bob, carol]
config:
  all: |
    QUEUE_SUPER_USERS = root, condor, carol
    PROTECTED_JOB_ATTRS = Budget, Budget
    IMMUTABLE_JOB_ATTRS = Ticket Origin
    MAX_JOBS_PER_SUBMISSION = 6
    MAX_JOBS_PER_OWNER = 10
    MAX_RUNNING_SCHEDULER_JOBS_PER_OWNER = 1
    USE_JOBSETS = true
    JOB_EPOCH_HISTORY = $(SPOOL)/epochs

    SCHEDD_CLASSAD_USER_MAP_NAMES = Projects
    CLASSAD_USER_MAPDATA_Projects @=end
      * ann physics,chemistry
      * /^guest(.*)/ visitors_\1
    @end

    JOB_TRANSFORM_NAMES = First, Second, Undefined, Old, Map, Program, Second
    JOB_TRANSFORM_First @=end
      REQUIREMENTS Rule =?= "order"
      SET Trail "first"
      DEFAULT Queue "short"
      COPY RequestMemory AskedMemory
      EVALSET RequestMemory max({RequestMemory, 256})
      RENAME /^Legacy(.+)/ Site\1
      DELETE Unwanted
      SET Requirements ($(MY.Requirements)) && TARGET.Cpus > 0
    @end
    JOB_TRANSFORM_Second @=end
      REQUIREMENTS Rule =?= "order"
      EVALSET Trail strcat(Trail, " second")
      EVALSET Number ProcId
    @end
    JOB_TRANSFORM_Old = [ Requirements = Rule =?= "old"; copy_Queue = "Asked"; set_Queue = "long"; eval_set_Sum = 1 + 2 ]
    JOB_TRANSFORM_Map @=end
      REQUIREMENTS Rule =?= "map"
      EVALSET All userMap("Projects", Person)
      EVALSET Chosen userMap("Projects", Person, Wish)
      EVALSET OrElse userMap("Projects", Person, Wish, "none")
      EVALSET NoMap userMap("Nosuch", Person)
    @end
    JOB_TRANSFORM_Program @=end
      REQUIREMENTS Rule =?= "program"
      SET Environment "FROM_THE_SITE=$(MY.Owner)"
      SET Budget 100
    @end

    SUBMIT_REQUIREMENT_NAMES = Small, Silent, Advice, Late
    SUBMIT_REQUIREMENT_Small = Rule =!= "size" || Size < 10
    SUBMIT_REQUIREMENT_Small_REASON = strcat("A size of ", Size ?: "nothing", " is not allowed")
    SUBMIT_REQUIREMENT_Silent = Rule =!= "silent"
    SUBMIT_REQUIREMENT_Advice = Rule =!= "advice"
    SUBMIT_REQUIREMENT_Advice_REASON = "Please name a project"
    SUBMIT_REQUIREMENT_Advice_IS_WARNING = true
    SUBMIT_REQUIREMENT_Late = Rule =!= "order" || Trail =!= undefined

    use FEATURE : ScheddCronOneShot(site, /bin/echo, SiteName=42)
