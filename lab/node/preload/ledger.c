/* Preloaded into every process of a node. It appends to the node's ledger when a process of the scheduler starts,
 * is sent a signal, or ends. docs/run-folder.md describes the records.
 *
 * A process's wait status is known only to whoever reaps it, and that can be any process. So each wait first looks at
 * the dead child without reaping it, and the record is in the ledger before the pid is free again.
 *
 * Nothing here allocates memory after start-up, since that would move the heap under the bugs that cases provoke.
 *
 * Of the scheduler's tools it records a crash, and each run that matches one of the patterns in STOP_COMMANDS.
 *
 * The build defines DAEMONS (the programs' names), TOOLS (patterns for them), JOB_VARIABLE (set in every job's
 * environment), and for HTCondor LAUNCHER and LAUNCHED_VARIABLE (a daemon that starts any program as a daemon, and what
 * it sets for those) and DAEMON_MAIN (a library function that only daemons call).
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "memcheck.h"
#include "program.h"

#ifndef LEDGER
#define LEDGER "/var/log/batchlab/ledger.jsonl"
#endif
#ifndef WATCHED
#define WATCHED "/dev/batchlab" /* an empty file for each pid that is in the ledger and has not ended */
#endif
#define NAME_SIZE 64
#define FORKED_WITHOUT_EXEC 0x40 /* in the flags of /proc/PID/stat */
#define COULD_NOT_LOAD 127       /* how the dynamic linker exits */

static char daemon_name[NAME_SIZE]; /* empty unless this is a daemon, or a fork of one */
static int by_hand;                 /* neither the supervisor nor a daemon started it */
static int (*real_waitid)(idtype_t, id_t, siginfo_t *, int);

static void record(const char *what, pid_t pid, const char *format, ...)
{
    char line[384];
    struct timespec now;
    va_list fields;
    int size, file, before = errno;

    syscall(SYS_clock_gettime, CLOCK_REALTIME, &now); /* the real time, whatever the pool's clock says */
    size = snprintf(line, sizeof line, "{\"what\":\"%s\",\"time\":%ld.%03ld,\"pid\":%d", what, (long)now.tv_sec,
                    now.tv_nsec / 1000000, pid);
    va_start(fields, format);
    size += vsnprintf(line + size, sizeof line - size, format, fields);
    va_end(fields);
    size += snprintf(line + size, sizeof line - size, "}\n");
    /* Daemons close every descriptor that they do not know, so none is kept open. */
    if ((file = syscall(SYS_openat, AT_FDCWD, LEDGER, O_WRONLY | O_APPEND | O_CLOEXEC)) >= 0) {
        syscall(SYS_write, file, line, size);
        syscall(SYS_close, file);
    }
    errno = before;
}

static const char *mark_of(pid_t pid, char *path)
{
    snprintf(path, 256, WATCHED "/%d", pid);
    return path;
}

static int is_watched(pid_t pid)
{
    char path[256];
    return access(mark_of(pid, path), F_OK) == 0;
}

static void stop_watching(pid_t pid)
{
    char path[256];
    unlink(mark_of(pid, path));
}

/* A running tool has a symbolic link, which leads to its name. agent/backtrace.py makes that of a Python binding. */
static const char *tool_mark_of(pid_t pid, char *path)
{
    snprintf(path, 256, WATCHED "/tool-%d", pid);
    return path;
}

/* Copies the last part of a path, with whatever JSON would have to escape replaced. */
static void plain_name(const char *path, char *name)
{
    const char *slash = strrchr(path, '/');
    snprintf(name, NAME_SIZE, "%s", slash ? slash + 1 : path);
    for (; *name; name++)
        if (*name < ' ' || *name > '~' || *name == '"' || *name == '\\')
            *name = '_';
}

static int is_listed(const char *name)
{
    char word[NAME_SIZE + 2];
    snprintf(word, sizeof word, " %s ", name);
    return strstr(" " DAEMONS " ", word) != NULL;
}

/* The kernel keeps 15 characters of a name, and Debian calls its slurmctld slurmctld-wlm. */
static int is_daemon_program(char *name)
{
    char word[NAME_SIZE + 2], *suffix = strstr(name, "-wlm");
    if (suffix)
        *suffix = '\0';
    snprintf(word, sizeof word, " %s", name);
    return is_listed(name) || (strlen(name) == 15 && strstr(" " DAEMONS, word));
}

/* Gives the start of a file, or an empty text. */
static void read_text(const char *path, char *text, size_t size)
{
    int file = syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);

    memset(text, 0, size);
    if (file >= 0) {
        syscall(SYS_read, file, text, size - 1);
        syscall(SYS_close, file);
    }
}

/* Reads a process's name and flags, which a dead one keeps until it is reaped. */
static unsigned describe(pid_t pid, char *name)
{
    char path[32], text[512], *opens, *closes;
    unsigned flags = 0;

    name[0] = '\0';
    snprintf(path, sizeof path, "/proc/%d/stat", pid);
    read_text(path, text, sizeof text);
    if ((opens = strchr(text, '(')) && (closes = strrchr(text, ')'))) {
        *closes = '\0';
        plain_name(opens + 1, name);
        sscanf(closes + 1, " %*c %*d %*d %*d %*d %*d %u", &flags);
    }
    return flags;
}

static void note_start(void)
{
    char path[256];
    int before = errno;
    /* In this order, a process that is killed between the two leaves a gap that shows. */
    record("start", getpid(), ",\"parent\":%d,\"program\":\"%s\",\"by_hand\":%s", getppid(), daemon_name,
           by_hand ? "true" : "false");
    mknod(mark_of(getpid(), path), S_IFREG | 0666, 0);
    errno = before;
}

static void become_daemon(const char *name)
{
    plain_name(name, daemon_name);
    by_hand = !getenv("BATCHLAB_SUPERVISED") && !is_watched(getppid());
    note_start();
    /* One that a step starts may go into the background, where a fork of it is the daemon. */
    if (by_hand)
        pthread_atfork(NULL, NULL, note_start);
}

static int is_launched(void)
{
#ifdef LAUNCHER
    char parent[NAME_SIZE];
    if (getenv(LAUNCHED_VARIABLE) && is_watched(getppid())) {
        describe(getppid(), parent);
        return strcmp(parent, LAUNCHER) == 0;
    }
#endif
    return 0;
}

/* No log has to be readable for an admin's command to excuse an orderly exit. */
static void note_request_to_stop(const char *name, int argc, char **argv)
{
    char command[256];
    int i, size = snprintf(command, sizeof command, "%s", name);

    for (i = 1; i < argc && size < (int)sizeof command; i++)
        size += snprintf(command + size, sizeof command - size, ":%s", argv[i]);
    if (matches_any(command, (char[]){STOP_COMMANDS}))
        record("request", getpid(), ",\"program\":\"%s\"", name);
}

__attribute__((constructor)) static void begin(int argc, char **argv)
{
    char path[512] = "", name[NAME_SIZE], called[NAME_SIZE], mark[256];
    struct stat program;
    int before = errno;

    real_waitid = dlsym(RTLD_NEXT, "waitid");
    find_program(path, sizeof path);
    plain_name(path, name);
    unlink(tool_mark_of(getpid(), mark)); /* a tool may have run this program in its own place */
    /* Neither a job that runs a daemon's program, nor a user's program of the same name, is the scheduler. */
    if (is_daemon_program(name) && !getenv(JOB_VARIABLE) && stat(path, &program) == 0 && program.st_uid == 0) {
        become_daemon(name);
        run_under_memcheck(name, path, argc, argv);
    } else if (is_memcheck_launcher(name))
        ; /* the daemon keeps its pid, and its place in the ledger */
    else if (is_launched())
        become_daemon((const char *)getauxval(AT_EXECFN));
    else {
        if (is_watched(getpid()) && getppid() != 1) {
            record("exec", getpid(), "");
            stop_watching(getpid());
        }
        if (!is_listed(name) && is_tool(name, path)) {
            /* condor_off is a link to condor_on, and goes by the name under which it was run. */
            plain_name((const char *)getauxval(AT_EXECFN), called);
            if (is_tool(called, path))
                strcpy(name, called);
            symlink(name, mark);
            note_request_to_stop(name, argc, argv);
        }
    }
    errno = before;
}

#ifdef DAEMON_MAIN
#define QUOTED(symbol) #symbol
#define SYMBOL_NAME(symbol) QUOTED(symbol)
/* This finds a daemon under any name. The call is a jump, so it adds no frame to the daemon's stacks. */
int DAEMON_MAIN(int argc, char **argv)
{
    int (*real_main)(int, char **) = dlsym(RTLD_NEXT, SYMBOL_NAME(DAEMON_MAIN));
    if (!daemon_name[0] && !getenv(JOB_VARIABLE))
        become_daemon((const char *)getauxval(AT_EXECFN));
    return real_main(argc, argv);
}
#endif

/* slurmscriptd is a fork or a second run of slurmctld, and shows only in the name that it gives itself. */
int prctl(int option, ...)
{
    unsigned long arguments[4];
    va_list given;
    int i;

    va_start(given, option);
    for (i = 0; i < 4; i++)
        arguments[i] = va_arg(given, unsigned long);
    va_end(given);
    if (option == PR_SET_NAME && daemon_name[0] && syscall(SYS_gettid) == getpid()) {
        const char *name = (const char *)arguments[0];
        if (strlen(name) < NAME_SIZE && is_listed(name) && strcmp(name, daemon_name) != 0) {
            plain_name(name, daemon_name);
            note_start();
        }
    }
    return syscall(SYS_prctl, option, arguments[0], arguments[1], arguments[2], arguments[3]);
}

static void note_signal(pid_t pid, int number)
{
    int before = errno;
    if (number && (daemon_name[0] || is_watched(abs(pid))))
        record("signal", abs(pid), ",\"signal\":%d,\"sender\":%d,\"by_daemon\":%s", number, getpid(),
               daemon_name[0] ? "true" : "false");
    errno = before;
}

int kill(pid_t pid, int number)
{
    note_signal(pid, number);
    return syscall(SYS_kill, pid, number);
}

int sigqueue(pid_t pid, int number, const union sigval value)
{
    int (*real_sigqueue)(pid_t, int, union sigval) = dlsym(RTLD_NEXT, "sigqueue");
    note_signal(pid, number);
    return real_sigqueue(pid, number, value);
}

#ifdef SYS_pidfd_send_signal
/* This is how pkill sends signals from procps 4.0.5 on. */
int pidfd_send_signal(int descriptor, int number, siginfo_t *info, unsigned flags)
{
    char path[48], text[512], *field;

    snprintf(path, sizeof path, "/proc/self/fdinfo/%d", descriptor);
    read_text(path, text, sizeof text);
    if ((field = strstr(text, "\nPid:")) && atoi(field + 5) > 0)
        note_signal(atoi(field + 5), number);
    return syscall(SYS_pidfd_send_signal, descriptor, number, info, flags);
}
#endif

int killpg(pid_t group, int number)
{
    if (group >= 0)
        return kill(-group, number);
    errno = EINVAL;
    return -1;
}

/* Returns whether the process was a tool, and if so gives its name. */
static int take_tool_mark(pid_t pid, char *name)
{
    char mark[256], target[NAME_SIZE] = "";
    if (readlink(tool_mark_of(pid, mark), target, sizeof target - 1) < 0)
        return 0;
    plain_name(target, name);
    return unlink(mark) == 0;
}

static void note_end(const siginfo_t *child)
{
    char name[NAME_SIZE];
    int was_tool;
    int before = errno, signalled = child->si_code != CLD_EXITED;
    const char *how = signalled ? "signal" : "status";

    if (child->si_code != CLD_EXITED && child->si_code != CLD_KILLED && child->si_code != CLD_DUMPED)
        return;
    was_tool = take_tool_mark(child->si_pid, name);
    if (is_watched(child->si_pid)) {
        record("end", child->si_pid, ",\"%s\":%d", how, child->si_status);
        stop_watching(child->si_pid);
    } else if (was_tool) {
        if (signalled)
            record("tool", child->si_pid, ",\"signal\":%d,\"program\":\"%s\"", child->si_status, name);
    } else if (daemon_name[0] && (signalled || child->si_status == COULD_NOT_LOAD)) {
        /* These have no start: a daemon's forked worker, and a daemon that never got as far as `begin`. */
        int forked = describe(child->si_pid, name) & FORKED_WITHOUT_EXEC;
        if (signalled ? forked : !forked && is_daemon_program(name))
            record("end", child->si_pid, ",\"%s\":%d,\"parent\":%d,\"program\":\"%s\",\"forked\":%s", how,
                   child->si_status, getpid(), forked ? daemon_name : name, forked ? "true" : "false");
    }
    errno = before;
}

/* Waits as asked, notes the child if it has ended, and leaves it to be reaped. */
static int look_at_child(idtype_t type, id_t id, siginfo_t *child, int options)
{
    if (!real_waitid)
        real_waitid = dlsym(RTLD_NEXT, "waitid");
    memset(child, 0, sizeof *child);
    if (real_waitid(type, id, child, options | WNOWAIT) < 0)
        return -1;
    if (child->si_pid)
        note_end(child);
    return child->si_pid;
}

pid_t wait4(pid_t pid, int *status, int options, struct rusage *usage)
{
    idtype_t type = pid > 0 ? P_PID : pid == -1 ? P_ALL : P_PGID;
    id_t id = pid == 0 ? getpgrp() : abs(pid);
    siginfo_t child;
    pid_t found, reaped;

    do {
        if ((found = look_at_child(type, id, &child, options | WEXITED)) <= 0)
            return found;
        reaped = syscall(SYS_wait4, found, status, options | WNOHANG, usage);
    } while (reaped == 0 || (reaped < 0 && errno == ECHILD)); /* another thread took it first */
    return reaped;
}

int waitid(idtype_t type, id_t id, siginfo_t *child, int options)
{
    siginfo_t seen;
    pid_t found = look_at_child(type, id, &seen, options);
    if (found < 0)
        return -1;
    if (found && !(options & WNOWAIT))
        return real_waitid(P_PID, found, child, options | WNOHANG);
    if (child)
        *child = seen;
    return 0;
}

pid_t wait3(int *status, int options, struct rusage *usage) { return wait4(-1, status, options, usage); }
pid_t waitpid(pid_t pid, int *status, int options) { return wait4(pid, status, options, NULL); }
pid_t wait(int *status) { return wait4(-1, status, 0, NULL); }
