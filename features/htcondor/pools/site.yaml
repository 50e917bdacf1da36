# What a site adds to submission, to a job's surroundings and to the logs.
single_node: true
config:
  all: |
    NUM_CPUS = 12
    USE_JOBSETS = true
    SUBMIT_TEMPLATE_NAMES = Small, Project
    SUBMIT_TEMPLATE_Small = request_memory = 16
    SUBMIT_TEMPLATE_Project @=end
      if ! $(1?)
        error : Project needs a name
      endif
      MY.Project = "$(1)"
      priority = $(2:1)
      MY.Rest = "$(3+) of $(0#)"
    @end
    EXTENDED_SUBMIT_COMMANDS @=end
      LongJob = true
      Campaign = "string"
      Sites = "a,b"
      Recipe = "filename"
      Shards = 0
      Offset = -1
      Weight = a + b
      Forbidden = error
    @end

    USER_JOB_WRAPPER = /opt/site/wrapper
    STARTER_JOB_ENVIRONMENT = "SITE=lab SITE_SHARED='from the site'"
    STARTER_NUM_THREADS_ENV_VARS = SITE_THREADS, SITE_THREADS, OMP_NUM_THREADS
    JOB_RENICE_INCREMENT = Niceness ?: 0
    STARTER_RLIMIT_AS = TARGET.AddressSpace ?: 100000
    JOB_EXECDIR_PERMISSIONS = group
    CHECKED_HOOK_PREPARE_JOB = /opt/site/prepare
    MAX_TRANSFER_INPUT_MB = 2
    MAX_TRANSFER_OUTPUT_MB = 2

    EVENT_LOG = $(LOG)/events
    EVENT_LOG_MAX_SIZE = 0
    EVENT_LOG_JOB_AD_INFORMATION_ATTRS = Owner, Project
    DEFAULT_USERLOG_FORMAT_OPTIONS = ISO_DATE, UTC, SUB_SECOND
    MAIL = /opt/site/mail
    SENDMAIL =
    EMAIL_DOMAIN = mail.invalid
files:
  all:
    /opt/site/wrapper: |
      #!/bin/sh
      SITE_WRAPPED=$# exec "$@"
    /opt/site/prepare: |
      #!/bin/sh
      case $(grep ^Verdict) in
        *hold*) echo 'HookStatusCode = 42'; echo 'HookStatusMessage = "the hook objects"' ;;
        *fail*) exit 3 ;;
        *) echo 'Args = "from the hook"' ;;
      esac
    /opt/site/mail: |
      #!/bin/bash
      # Keeps each message in a file named after its last recipient.
      { printf '%s\n' "$@"; cat; } > "/tmp/draft.$$" && chmod a+r "/tmp/draft.$$" && mv "/tmp/draft.$$" "/tmp/mail.${!#}"
