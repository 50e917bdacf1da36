/* The pool's clock. It is preloaded only in a pool whose clock is fast or may jump, and there into every process.
 *
 * Every node has the same file CLOCK, which lab/node/clock.py writes. All of the C library's clocks run `rate` times as
 * fast from its origin on, and every wait is as much shorter. The file is mapped, so that a running process sees a jump.
 * Where there may be one, a wait is made in slices, since its end can then come early.
 *
 * The lab's own processes stay on real time: pid 1, those with BATCHLAB_REAL_TIME, and `timeout`. So does MariaDB, which
 * asks the kernel directly for some of its waits.
 */
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#ifndef CLOCK
#define CLOCK "/etc/batchlab/clock"
#endif
#define SECOND 1000000000LL
#define SLICE (SECOND / 4)
/* Nanoseconds overflow in the year 2262. A wait for longer than this is for ever. */
#define LONGEST (4000000000LL * SECOND)
#define JUMPS 254

typedef int64_t nanoseconds;

static const volatile struct clock_file {
    double rate;
    nanoseconds origin;
    int64_t may_jump, unused;
    struct {
        nanoseconds size, when; /* `when` is a real time, and 0 ends the list */
    } jumps[JUMPS];
} *pool;
static int is_decided;
static int (*library_clock)(clockid_t, struct timespec *);

/* Names the C library's own function `real`. */
#define REAL(name)                                                                                                     \
    static __typeof__(name) *real;                                                                                     \
    if (!real)                                                                                                         \
    real = dlsym(RTLD_NEXT, #name)
/* dlsym may find the condition variables of before 2003. */
#define REAL_FOR_CONDITIONS(name)                                                                                      \
    static __typeof__(name) *real;                                                                                     \
    if (!real && !(real = dlvsym(RTLD_NEXT, #name, "GLIBC_2.3.2")))                                                    \
    real = dlsym(RTLD_NEXT, #name)

static int stays_on_real_time(void)
{
    const char *name = program_invocation_short_name;

    /* With coreutils-single, as on Enterprise Linux, each tool is a script that this one program interprets. */
    if (!strcmp(name, "coreutils"))
        name = basename((const char *)getauxval(AT_EXECFN));
    return getpid() == 1 || getenv("BATCHLAB_REAL_TIME") || !strcmp(name, "timeout") || !strcmp(name, "mariadbd");
}

/* Other libraries' constructors ask for the time before this one's has run, so it decides at the first call. */
static int is_fast(void)
{
    int file, before = errno;
    void *mapped;

    if (!is_decided && !stays_on_real_time() && (file = syscall(SYS_openat, AT_FDCWD, CLOCK, O_RDONLY)) >= 0) {
        if ((mapped = mmap(NULL, sizeof *pool, PROT_READ, MAP_SHARED, file, 0)) != MAP_FAILED)
            pool = mapped;
        syscall(SYS_close, file);
    }
    is_decided = 1;
    errno = before;
    return pool != NULL;
}

__attribute__((constructor)) static void begin(void)
{
    is_fast();
    library_clock = dlsym(RTLD_NEXT, "clock_gettime");
}

static nanoseconds from_timespec(const struct timespec *time)
{
    return time->tv_sec >= LONGEST / SECOND ? LONGEST : time->tv_sec * SECOND + time->tv_nsec;
}

static nanoseconds from_timeval(const struct timeval *time)
{
    return from_timespec(&(struct timespec){time->tv_sec, time->tv_usec * 1000});
}

static struct timespec to_timespec(nanoseconds time)
{
    return time > 0 ? (struct timespec){time / SECOND, time % SECOND} : (struct timespec){0, 0};
}

static struct timeval to_timeval(nanoseconds time)
{
    struct timespec rounded_up = to_timespec(time + 999);
    return (struct timeval){rounded_up.tv_sec, rounded_up.tv_nsec / 1000};
}

static int read_real(clockid_t clock, struct timespec *now)
{
    return library_clock ? library_clock(clock, now) : syscall(SYS_clock_gettime, clock, now);
}

static nanoseconds real_now(clockid_t clock)
{
    struct timespec now = {0, 0};
    read_real(clock, &now);
    return from_timespec(&now);
}

/* Returns how far the pool's clocks are ahead of the real ones. */
static nanoseconds lead(void)
{
    nanoseconds now = real_now(CLOCK_REALTIME), ahead = (now - pool->origin) * (pool->rate - 1);
    int i;

    for (i = 0; i < JUMPS && pool->jumps[i].when && pool->jumps[i].when <= now; i++)
        ahead += pool->jumps[i].size;
    return ahead;
}

static nanoseconds pool_now(clockid_t clock) { return real_now(clock) + lead(); }

static int tells_time(clockid_t clock)
{
    return clock >= 0 && clock != CLOCK_PROCESS_CPUTIME_ID && clock != CLOCK_THREAD_CPUTIME_ID;
}

/* A condition variable or a timer does not tell its clock. No machine has been up for 30 years. */
static clockid_t clock_of(const struct timespec *deadline)
{
    return deadline->tv_sec > 1000000000 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
}

/* Returns the real length of a span of the pool's time. One that is not over never becomes 0. */
static nanoseconds shortened(nanoseconds span) { return span > 0 ? span / pool->rate + 1 : 0; }

/* Returns how long to really wait now, on the way to a deadline on one of the pool's clocks. */
static nanoseconds next_slice(clockid_t clock, nanoseconds deadline)
{
    nanoseconds left = shortened(deadline - pool_now(clock));
    return pool->may_jump && left > SLICE ? SLICE : left;
}

static int is_before(clockid_t clock, nanoseconds deadline) { return pool_now(clock) < deadline; }

/* ---- The time ---- */

int clock_gettime(clockid_t clock, struct timespec *now)
{
    int status = read_real(clock, now);
    if (status == 0 && tells_time(clock) && is_fast())
        *now = to_timespec(from_timespec(now) + lead());
    return status;
}

time_t time(time_t *copy)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (copy)
        *copy = now.tv_sec;
    return now.tv_sec;
}

/* Its declaration differs between versions of the C library. */
int pool_gettimeofday(struct timeval *, struct timezone *) __asm__("gettimeofday");
int pool_gettimeofday(struct timeval *time, struct timezone *zone)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (time)
        *time = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    if (zone)
        memset(zone, 0, sizeof *zone);
    return 0;
}

/* ---- Sleeping ---- */

static int is_valid(const struct timespec *time)
{
    return time && time->tv_sec >= 0 && time->tv_nsec >= 0 && time->tv_nsec < SECOND;
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *wanted, struct timespec *left)
{
    nanoseconds deadline;
    struct timespec slice;
    int error;

    REAL(clock_nanosleep);
    if (!is_fast() || !tells_time(clock) || !is_valid(wanted))
        return real(clock, flags, wanted, left);
    deadline = from_timespec(wanted) + (flags & TIMER_ABSTIME ? 0 : pool_now(clock));
    do {
        slice = to_timespec(next_slice(clock, deadline));
        error = real(clock, 0, &slice, NULL);
    } while (!error && is_before(clock, deadline));
    if (error && left && !(flags & TIMER_ABSTIME))
        *left = to_timespec(deadline - pool_now(clock));
    return error;
}

int nanosleep(const struct timespec *wanted, struct timespec *left)
{
    int error = clock_nanosleep(CLOCK_MONOTONIC, 0, wanted, left);
    if (error)
        errno = error;
    return error ? -1 : 0;
}

int usleep(useconds_t microseconds)
{
    struct timespec wanted = to_timespec(microseconds * 1000LL);
    return nanosleep(&wanted, NULL);
}

unsigned sleep(unsigned seconds)
{
    struct timespec left = {seconds, 0};
    return nanosleep(&left, &left) ? left.tv_sec : 0;
}

/* ---- Waiting for descriptors and signals ---- */

/* Repeats a call that waits for `slice`, while it times out and the span has not passed. */
#define FOR_SPAN(span, call, has_timed_out)                                                                            \
    nanoseconds deadline = pool_now(CLOCK_MONOTONIC) + (span);                                                         \
    struct timespec slice;                                                                                             \
    int result;                                                                                                        \
    do {                                                                                                               \
        slice = to_timespec(next_slice(CLOCK_MONOTONIC, deadline));                                                    \
        result = (call);                                                                                               \
    } while ((has_timed_out) && is_before(CLOCK_MONOTONIC, deadline))

int ppoll(struct pollfd *files, nfds_t count, const struct timespec *timeout, const sigset_t *mask)
{
    REAL(ppoll);
    if (!is_fast() || !is_valid(timeout))
        return real(files, count, timeout, mask);
    FOR_SPAN(from_timespec(timeout), real(files, count, &slice, mask), result == 0);
    return result;
}

int poll(struct pollfd *files, nfds_t count, int milliseconds)
{
    struct timespec timeout = to_timespec(milliseconds * 1000000LL);
    return ppoll(files, count, milliseconds < 0 ? NULL : &timeout, NULL);
}

int __poll_chk(struct pollfd *files, nfds_t count, int milliseconds, size_t size)
{
    return poll(files, count, milliseconds);
}

int epoll_pwait(int set, struct epoll_event *events, int most, int milliseconds, const sigset_t *mask)
{
    REAL(epoll_pwait);
    if (!is_fast() || milliseconds <= 0)
        return real(set, events, most, milliseconds, mask);
    FOR_SPAN(milliseconds * 1000000LL, real(set, events, most, (from_timespec(&slice) + 999999) / 1000000, mask),
             result == 0);
    return result;
}

int epoll_wait(int set, struct epoll_event *events, int most, int milliseconds)
{
    return epoll_pwait(set, events, most, milliseconds, NULL);
}

/* A slice that times out empties the sets, which may be larger than an fd_set. So each works on copies. */
static int select_once(int count, fd_set *sets[3], const struct timespec *slice, const sigset_t *mask)
{
    size_t words = (count + NFDBITS - 1) / NFDBITS;
    fd_mask copies[3][words + 1];
    fd_set *given[3];
    int i, result;

    REAL(pselect);
    for (i = 0; i < 3; i++)
        given[i] = sets[i] ? memcpy(copies[i], sets[i], words * sizeof(fd_mask)) : NULL;
    result = real(count, given[0], given[1], given[2], slice, mask);
    for (i = 0; i < 3; i++)
        if (sets[i] && result > 0)
            memcpy(sets[i], copies[i], words * sizeof(fd_mask));
    return result;
}

int pselect(int count, fd_set *reading, fd_set *writing, fd_set *failing, const struct timespec *timeout,
            const sigset_t *mask)
{
    fd_set *sets[3] = {reading, writing, failing};
    int i;

    REAL(pselect);
    if (!is_fast() || !is_valid(timeout) || count < 0)
        return real(count, reading, writing, failing, timeout, mask);
    FOR_SPAN(from_timespec(timeout), select_once(count, sets, &slice, mask), result == 0);
    for (i = 0; i < 3; i++)
        if (sets[i] && result == 0)
            memset(sets[i], 0, (count + NFDBITS - 1) / NFDBITS * sizeof(fd_mask));
    return result;
}

int select(int count, fd_set *reading, fd_set *writing, fd_set *failing, struct timeval *timeout)
{
    struct timespec span;
    nanoseconds deadline;
    int result;

    REAL(select);
    if (!is_fast() || !timeout || timeout->tv_sec < 0 || timeout->tv_usec < 0)
        return real(count, reading, writing, failing, timeout);
    span = to_timespec(from_timeval(timeout));
    deadline = pool_now(CLOCK_MONOTONIC) + from_timespec(&span);
    result = pselect(count, reading, writing, failing, &span, NULL);
    *timeout = to_timeval(deadline - pool_now(CLOCK_MONOTONIC));
    return result;
}

int sigtimedwait(const sigset_t *signals, siginfo_t *info, const struct timespec *timeout)
{
    REAL(sigtimedwait);
    if (!is_fast() || !is_valid(timeout))
        return real(signals, info, timeout);
    FOR_SPAN(from_timespec(timeout), real(signals, info, &slice), result < 0 && errno == EAGAIN);
    return result;
}

/* ---- Waiting for other threads ---- */

/* Repeats a call that waits until the real time `until`, while it times out and the pool's deadline has not come. */
#define UNTIL_DEADLINE(clock, deadline, call, has_timed_out)                                                           \
    struct timespec until;                                                                                             \
    int result;                                                                                                        \
    do {                                                                                                               \
        until = is_fast() && is_valid(deadline)                                                                        \
                    ? to_timespec(real_now(clock) + next_slice(clock, from_timespec(deadline)))                        \
                    : *(deadline);                                                                                     \
        result = (call);                                                                                               \
    } while (pool && (has_timed_out) && is_before(clock, from_timespec(deadline)))

/* Between two slices a thread does not wait, and would miss a signal. So signals are counted, for a hash of the address. */
static volatile unsigned signals[4093];
#define SIGNALS_OF(condition) signals[(uintptr_t)(condition) / 8 % 4093]

int pthread_cond_signal(pthread_cond_t *condition)
{
    REAL_FOR_CONDITIONS(pthread_cond_signal);
    __sync_fetch_and_add(&SIGNALS_OF(condition), 1);
    return real(condition);
}

int pthread_cond_broadcast(pthread_cond_t *condition)
{
    REAL_FOR_CONDITIONS(pthread_cond_broadcast);
    __sync_fetch_and_add(&SIGNALS_OF(condition), 1);
    return real(condition);
}

int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *deadline)
{
    unsigned seen = SIGNALS_OF(condition);
    clockid_t clock = clock_of(deadline);

    REAL_FOR_CONDITIONS(pthread_cond_timedwait);
    UNTIL_DEADLINE(clock, deadline, real(condition, mutex, &until), result == ETIMEDOUT && seen == SIGNALS_OF(condition));
    return pool && result == ETIMEDOUT && is_before(clock, from_timespec(deadline)) ? 0 : result;
}

int pthread_mutex_timedlock(pthread_mutex_t *mutex, const struct timespec *deadline)
{
    REAL(pthread_mutex_timedlock);
    UNTIL_DEADLINE(CLOCK_REALTIME, deadline, real(mutex, &until), result == ETIMEDOUT);
    return result;
}

int sem_timedwait(sem_t *semaphore, const struct timespec *deadline)
{
    REAL(sem_timedwait);
    UNTIL_DEADLINE(CLOCK_REALTIME, deadline, real(semaphore, &until), result < 0 && errno == ETIMEDOUT);
    return result;
}

#if __GLIBC_PREREQ(2, 30)
int pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *mutex, clockid_t clock,
                           const struct timespec *deadline)
{
    unsigned seen = SIGNALS_OF(condition);

    REAL(pthread_cond_clockwait);
    UNTIL_DEADLINE(clock, deadline, real(condition, mutex, clock, &until),
                   result == ETIMEDOUT && seen == SIGNALS_OF(condition));
    return pool && result == ETIMEDOUT && is_before(clock, from_timespec(deadline)) ? 0 : result;
}

int sem_clockwait(sem_t *semaphore, clockid_t clock, const struct timespec *deadline)
{
    REAL(sem_clockwait);
    UNTIL_DEADLINE(clock, deadline, real(semaphore, clock, &until), result < 0 && errno == ETIMEDOUT);
    return result;
}
#endif

/* ---- Timers. The kernel runs them, so one that is set does not go off earlier after a jump. ---- */

static struct itimerspec real_setting(const struct itimerspec *setting, int is_absolute)
{
    nanoseconds first = from_timespec(&setting->it_value);
    if (first && is_absolute && (first -= pool_now(clock_of(&setting->it_value))) <= 0)
        first = 1; /* 0 would switch it off */
    return (struct itimerspec){to_timespec(shortened(from_timespec(&setting->it_interval))),
                               to_timespec(shortened(first))};
}

static void lengthen(struct itimerspec *before)
{
    if (before) {
        before->it_value = to_timespec(from_timespec(&before->it_value) * pool->rate);
        before->it_interval = to_timespec(from_timespec(&before->it_interval) * pool->rate);
    }
}

int timer_settime(timer_t timer, int flags, const struct itimerspec *setting, struct itimerspec *before)
{
    static __typeof__(timer_settime) *real;
    struct itimerspec scaled;
    int result;

    if (!real && !(real = dlvsym(RTLD_NEXT, "timer_settime", "GLIBC_2.3.3")))
        real = dlsym(RTLD_NEXT, "timer_settime");
    if (!is_fast() || !setting)
        return real(timer, flags, setting, before);
    scaled = real_setting(setting, flags & TIMER_ABSTIME);
    if ((result = real(timer, 0, &scaled, before)) == 0)
        lengthen(before);
    return result;
}

int timerfd_settime(int timer, int flags, const struct itimerspec *setting, struct itimerspec *before)
{
    struct itimerspec scaled;
    int result;

    REAL(timerfd_settime);
    if (!is_fast() || !setting)
        return real(timer, flags, setting, before);
    scaled = real_setting(setting, flags & TFD_TIMER_ABSTIME);
    if ((result = real(timer, 0, &scaled, before)) == 0)
        lengthen(before);
    return result;
}

int setitimer(__itimer_which_t which, const struct itimerval *setting, struct itimerval *before)
{
    struct itimerval scaled;
    int result;

    if (!is_fast() || which != ITIMER_REAL || !setting)
        return syscall(SYS_setitimer, which, setting, before);
    scaled.it_value = to_timeval(shortened(from_timeval(&setting->it_value)));
    scaled.it_interval = to_timeval(shortened(from_timeval(&setting->it_interval)));
    if ((result = syscall(SYS_setitimer, which, &scaled, before)) == 0 && before) {
        before->it_value = to_timeval(from_timeval(&before->it_value) * pool->rate);
        before->it_interval = to_timeval(from_timeval(&before->it_interval) * pool->rate);
    }
    return result;
}

unsigned alarm(unsigned seconds)
{
    struct itimerval setting = {{0, 0}, {seconds, 0}}, before = {{0, 0}, {0, 0}};
    setitimer(ITIMER_REAL, &setting, &before);
    return before.it_value.tv_sec + (before.it_value.tv_usec > 0);
}
