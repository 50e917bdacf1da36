/* Preloaded into every process of a node, and active only in the scheduler's daemons and tools, and in Python.
 *
 * On a fatal signal it hands the stack to agent/backtrace.py, while the process is still there to be looked
 * at. Then the signal takes the course that it would have taken anyway. No core file is involved, so the
 * host's core_pattern does not matter.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "program.h"

#define DEPTH 64
#define HANDLER_FRAMES 2 /* our own, and the kernel's trampoline */

static const int FATAL[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

static int (*real_sigaction)(int, const struct sigaction *, struct sigaction *);
static struct sigaction wanted[NSIG]; /* what the daemon believes to be installed */
static int watched[NSIG];
static char name[64], kind[8], executable[512];

static void describe(void *address, char *text, size_t size)
{
    Dl_info info;
    struct link_map *object;
    if (dladdr1(address, &info, (void **)&object, RTLD_DL_LINKMAP))
        snprintf(text, size, "%lx:%s:%s", (unsigned long)address - object->l_addr,
                 info.dli_sname ? info.dli_sname : "", *object->l_name ? object->l_name : executable);
    else
        snprintf(text, size, "%lx::", (unsigned long)address);
}

static void on_fatal_signal(int number, siginfo_t *info, void *context)
{
    static int reported;
    static char frames[DEPTH][1024], pid[16], signal_number[8];
    static char *argv[DEPTH + 9] = {"/usr/bin/env", "python3", "-IS", "/usr/local/lib/batchlab/backtrace.py",
                                    kind, name, pid, signal_number};
    static char *environment[] = {"PATH=/usr/local/bin:/usr/bin:/bin", NULL};

    if (!__sync_fetch_and_add(&reported, 1)) {
        void *addresses[DEPTH];
        int i, count = backtrace(addresses, DEPTH);
        pid_t helper;
        for (i = HANDLER_FRAMES; i < count; i++) {
            /* A return address may already lie in the next function. */
            describe((char *)addresses[i] - (i > HANDLER_FRAMES), frames[i], sizeof frames[i]);
            argv[8 + i - HANDLER_FRAMES] = frames[i];
        }
        snprintf(pid, sizeof pid, "%d", getpid());
        snprintf(signal_number, sizeof signal_number, "%d", number);
        if (strcmp(kind, "python") == 0 && getenv(JOB_VARIABLE))
            strcpy(kind, "job");

        /* With no CAP_SYS_PTRACE, gdb attaches only to a dumpable process whose ids are all its own. */
        if (getuid() == 0 && syscall(SYS_setresuid, 0, 0, 0) == 0)
            syscall(SYS_setresgid, 0, 0, 0);
        prctl(PR_SET_DUMPABLE, 1);
        prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);

        /* Not fork(), whose handlers would wait for locks that the crashed thread may hold. */
        if ((helper = vfork()) == 0) {
            execve(argv[0], argv, environment);
            _exit(127);
        }
        while (helper > 0 && waitpid(helper, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
    watched[number] = 0;
    real_sigaction(number, &wanted[number], NULL);
    if (info->si_code <= 0) /* it was sent; a real fault comes again by itself */
        raise(number);
}

int sigaction(int number, const struct sigaction *action, struct sigaction *old)
{
    struct sigaction before;
    if (!real_sigaction)
        real_sigaction = dlsym(RTLD_NEXT, "sigaction");
    if (number < 1 || number >= NSIG || !watched[number])
        return real_sigaction(number, action, old);
    before = wanted[number];
    if (action)
        wanted[number] = *action;
    if (old)
        *old = before;
    return 0;
}

/* Returns what this program is to agent/backtrace.py, or NULL if its crashes are no concern of the lab. */
static const char *kind_of_program(void)
{
    char word[sizeof name + 2];

    snprintf(word, sizeof word, " %s ", name);
    if (strstr(" " DAEMONS " ", word)) {
#ifdef DAEMONS_DUMP_STACKS
        /* Only gdb would add anything, and a handler moves the heap under the bugs that cases provoke. */
        if (access("/usr/bin/gdb", X_OK) != 0)
            return NULL;
#endif
        return "daemon";
    }
    if (strncmp(name, "python", 6) == 0 || strncmp(name, "platform-python", 15) == 0)
        return "python";
    return is_tool(name, executable) ? "tool" : NULL;
}

__attribute__((constructor)) static void install(void)
{
    static char spare_stack[64 * 1024]; /* for when the main thread has overflowed its own */
    stack_t spare = {.ss_sp = spare_stack, .ss_size = sizeof spare_stack};
    struct sigaction ours = {.sa_sigaction = on_fatal_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    const char *file, *suffix, *found;
    void *unused;
    size_t i;

    find_program(executable, sizeof executable);
    if (!strchr(executable, '/'))
        return;
    /* Debian calls its slurmctld slurmctld-wlm. */
    file = strrchr(executable, '/') + 1;
    suffix = strstr(file, "-wlm");
    snprintf(name, sizeof name, "%.*s", (int)(suffix ? suffix - file : strlen(file)), file);
    if (!(found = kind_of_program()))
        return;
    strcpy(kind, found);
    backtrace(&unused, 1); /* the first call loads libgcc, which a signal handler must not do */
    sigaltstack(&spare, NULL);
    for (i = 0; i < sizeof FATAL / sizeof *FATAL; i++) {
        sigaction(FATAL[i], &ours, &wanted[FATAL[i]]);
        watched[FATAL[i]] = 1;
    }
}
