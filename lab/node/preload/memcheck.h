/* Part of ledger.c. A daemon that --memcheck has chosen runs itself again under valgrind, before its own code begins.
 * That works whoever starts it, and needs no change to the scheduler's config.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "program.h"

/* It has a file for each chosen program. lab/pool/config.py fills it. */
#define MEMCHECK "/etc/batchlab/memcheck"
#define REPORTS "/var/log/batchlab/crashes/memcheck-"
/* Debian's valgrind is a shell script, and a shell gives up a daemon's effective user id. */
#define VALGRIND (access("/usr/bin/valgrind.bin", X_OK) == 0 ? "/usr/bin/valgrind.bin" : "/usr/bin/valgrind")

static int is_memcheck_launcher(const char *name) { return strncmp(name, "valgrind", 8) == 0; }

/* valgrind grows a stack when it gets a SIGSEGV. Once HTCondor has set its own handler, that can kill the process. */
__attribute__((noinline)) static int grow_stack(int megabytes)
{
    volatile char room[1024 * 1024];
    room[0] = 0;
    return megabytes > 1 ? grow_stack(megabytes - 1) + room[0] : 0;
}

static void run_under_memcheck(const char *name, const char *path, int argc, char **argv)
{
    static const char *const OPTIONS[] = {
        "valgrind",
        "--xml=yes",
        "--quiet",
        "--vgdb=no",
        "--main-stacksize=16777216",
        "--num-callers=40",
        "--leak-check=no",
        "--show-leak-kinds=none",
        /* Both schedulers send and store structures with their padding. */
        "--undef-value-errors=no",
        /* A fork would write into its parent's report. */
        "--child-silent-after-fork=yes",
    };
    enum { COUNT = sizeof OPTIONS / sizeof *OPTIONS };
    const char *command[COUNT + argc + 4];
    char chosen[128], named[640], report[128], log[128];
    struct timespec now;
    int i;

    snprintf(chosen, sizeof chosen, MEMCHECK "/%s", name);
    if (access(chosen, F_OK) != 0)
        return;
    if (is_under_valgrind()) {
        grow_stack(8);
        syscall(SYS_prctl, PR_SET_NAME, name); /* so that pgrep finds it as ever */
        return;
    }
    memcpy(command, OPTIONS, sizeof OPTIONS);
    /* Slurm tells by its name which daemon it is, and Debian's slurmctld is a link to slurmctld-wlm. */
    snprintf(named, sizeof named, "%.*s/%s", (int)(strrchr(path, '/') - path), path, name);
    /* slurmctld runs itself again under the same pid, which must not overwrite its first report. */
    clock_gettime(CLOCK_REALTIME, &now);
    snprintf(report, sizeof report, "--xml-file=" REPORTS "%d-%ld%09ld.xml", getpid(), (long)now.tv_sec, now.tv_nsec);
    snprintf(log, sizeof log, "--log-file=" REPORTS "%d-%ld%09ld.txt", getpid(), (long)now.tv_sec, now.tv_nsec);
    command[COUNT] = report;
    command[COUNT + 1] = log;
    command[COUNT + 2] = access(named, X_OK) == 0 ? named : path;
    for (i = 1; i <= argc; i++)
        command[COUNT + 2 + i] = argv[i];
    execv(VALGRIND, (char **)command);
}
