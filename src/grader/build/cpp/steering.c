/* Preloaded into a student's program, so that cherryo can choose its random numbers.
 *
 * It also starts each run by forking, announces reads of input, puts the date back, and skips short waits. It talks to
 * cherryo through two named pipes, whose protocol `program/control.rs` describes. Everything else is left as it is:
 * the program's input and output are a real terminal. */
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <poll.h>
#include <pwd.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#define REAL(name) ({ static void *real; (__typeof__(&name))(real ? real : (real = dlsym(RTLD_NEXT, #name))); })

/* ---- Asking cherryo ---- */

enum { READY, DRAW, INPUT };

static int requests = -1, replies = -1;

static uint64_t ask(uint64_t what, uint64_t first, uint64_t second, uint64_t third) {
    uint64_t request[4] = {what, first, second, third};
    struct { uint64_t goes_on, number; } reply = {0};
    syscall(SYS_write, requests, request, sizeof request);
    syscall(SYS_read, replies, &reply, sizeof reply);
    if (!reply.goes_on) _exit(0);
    return reply.number;
}

extern void *gnu_cout __asm__("_ZSt4cout") __attribute__((weak));
extern void gnu_flush(void *) __asm__("_ZNSo5flushEv") __attribute__((weak));
extern void *llvm_cout __asm__("_ZNSt3__14coutE") __attribute__((weak));
extern void llvm_flush(void *) __asm__("_ZNSt3__113basic_ostreamIcNS_11char_traitsIcEEE5flushEv") __attribute__((weak));

/* After `sync_with_stdio(false)`, `cout` has a buffer of its own. `cout` is all zeros until it is constructed. */
static void flush_output(void) {
    if (&gnu_cout && gnu_flush && gnu_cout) gnu_flush(&gnu_cout);
    if (&llvm_cout && llvm_flush && llvm_cout) llvm_flush(&llvm_cout);
    fflush(stdout);
}

/* ---- The clock ---- */

static const int64_t SECOND = 1000000000;
/* Sleeps of up to this many seconds are taken to be pauses for effect, and are skipped. */
static const int64_t LONGEST_SKIPPED_SLEEP = 60;
/* A program that looks at the clock this often, with no draw or input between, is waiting in a loop. */
static const int LOOKS_IN_A_WAIT = 100;
static const int64_t SKIPPED_AT_EACH_LOOK = 10000000;

/* The date is only ever moved into the past. The kernel compares a deadline with the real clock, so a wait for a
 * false moment in the future would never end. */
static int64_t date_shift;
static int64_t skipped_in_loops;
static int looks;

/* The system call is made directly, since a sanitizer reads the clock from within `dlsym`. */
int clock_gettime(clockid_t clock, struct timespec *time) {
    if (syscall(SYS_clock_gettime, clock, time) != 0) return -1;
    int64_t now = time->tv_sec * SECOND + time->tv_nsec;
    if (clock == CLOCK_REALTIME) now += date_shift;
    /* Other threads, such as a virtual machine's, look at the clock to set deadlines. */
    if (syscall(SYS_gettid) == getpid()) {
        if (++looks > LOOKS_IN_A_WAIT) skipped_in_loops += SKIPPED_AT_EACH_LOOK;
        now += skipped_in_loops;
    }
    *time = (struct timespec){now / SECOND, now % SECOND};
    return 0;
}

static int64_t microseconds(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

/* This is defined through an alias, since C libraries declare `gettimeofday` in different ways. */
int time_of_day(struct timeval *, void *) __asm__("gettimeofday");
int time_of_day(struct timeval *time, void *zone) {
    int64_t now = microseconds(CLOCK_REALTIME);
    if (time) *time = (struct timeval){now / 1000000, now % 1000000};
    return 0;
}

time_t time(time_t *copy) {
    time_t now = microseconds(CLOCK_REALTIME) / 1000000;
    return copy ? *copy = now : now;
}

clock_t clock(void) { return microseconds(CLOCK_PROCESS_CPUTIME_ID); }

int nanosleep(const struct timespec *time, struct timespec *left) {
    if (time->tv_sec > LONGEST_SKIPPED_SLEEP) return REAL(nanosleep)(time, left);
    date_shift += time->tv_sec * SECOND + time->tv_nsec;
    return 0;
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *left) {
    struct timespec start = {0, 0};
    if (flags & TIMER_ABSTIME) clock_gettime(clock, &start);
    return nanosleep(&(struct timespec){time->tv_sec - start.tv_sec, time->tv_nsec - start.tv_nsec}, NULL);
}

unsigned sleep(unsigned seconds) { return nanosleep(&(struct timespec){seconds, 0}, NULL) ? seconds : 0; }
int usleep(useconds_t micros) { return nanosleep(&(struct timespec){micros / 1000000, micros % 1000000 * 1000}, NULL); }

/* ---- Random numbers ---- */

/* Enough stack frames to distinguish a spin from other uses of a function that wraps `rand`. */
enum { FRAMES = 12 };

/* Returns a hash of the call stack. Addresses move between runs by whole pages, so only offsets in a page are used. */
__attribute__((noinline)) static uint64_t call_site(void) {
    void *frames[FRAMES];
    uint64_t site = 0;
    int count = backtrace(frames, FRAMES);
    for (int frame = 0; frame < count; frame++) site = site * 1000003 + (uintptr_t)frames[frame] % 4096;
    return site;
}

/* Returns a number below `count`, where 0 stands for all 64 bits. The program's own generator gave `own_value`. */
static uint64_t draw(uint64_t count, uint64_t own_value) {
    if (requests < 0) return own_value;
    looks = 0;
    flush_output();
    return ask(DRAW, call_site(), count, own_value);
}

static const uint64_t RAND_COUNT = (uint64_t)RAND_MAX + 1;
static const uint64_t DEVICE_COUNT = (uint64_t)1 << 32;

int rand(void) { return draw(RAND_COUNT, REAL(rand)()); }
long random(void) { return draw(RAND_COUNT, REAL(random)()); }
int rand_r(unsigned *seed) { return draw(RAND_COUNT, REAL(rand_r)(seed)); }
long lrand48(void) { return draw(RAND_COUNT, REAL(lrand48)()); }
double drand48(void) { return (double)lrand48() / RAND_COUNT; }

/* This is `std::random_device`, in the two standard libraries. */
static unsigned device(void) {
    unsigned own_value = 0;
    syscall(SYS_getrandom, &own_value, sizeof own_value, 0);
    return draw(DEVICE_COUNT, own_value);
}
unsigned gnu_device(void *) __asm__("_ZNSt13random_device9_M_getvalEv");
unsigned gnu_device(void *self) { return device(); }
unsigned llvm_device(void *) __asm__("_ZNSt3__113random_deviceclEv");
unsigned llvm_device(void *self) { return device(); }

/* ---- Input ----
 *
 * Announcing a read only saves time. If a read bypasses these functions, cherryo detects it through /proc. */

static void before_reading(int fd) {
    if (requests < 0 || REAL(poll)(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, 0) != 0 || !isatty(fd)) return;
    looks = 0;
    flush_output();
    ask(INPUT, 0, 0, 0);
}

static void before_reading_stream(FILE *stream) {
#ifdef __GLIBC__
    int has_read_ahead = stream->_IO_read_ptr < stream->_IO_read_end || stream->_IO_save_base < stream->_IO_save_end;
    if (!has_read_ahead) before_reading(fileno(stream));
#endif
}

int getc(FILE *stream) { return before_reading_stream(stream), REAL(getc)(stream); }
int getchar(void) { return getc(stdin); }
char *fgets(char *line, int size, FILE *stream) { return before_reading_stream(stream), REAL(fgets)(line, size, stream); }

/* The <random> header beside this file "reads" from this descriptor to ask for a number. */
enum { ENGINE_FD = -7 };

ssize_t read(int fd, void *buffer, size_t size) {
    if (fd == ENGINE_FD) {
        uint64_t *count_and_number = buffer;
        count_and_number[1] = draw(count_and_number[0], count_and_number[1]);
        return size;
    }
    before_reading(fd);
    return syscall(SYS_read, fd, buffer, size);
}

/* With no files to watch, `poll` and `select` are sleeps. */
int poll(struct pollfd *files, nfds_t count, int milliseconds) {
    if (count == 0 && milliseconds >= 0) return usleep(1000 * milliseconds);
    if (count == 1 && files->events & POLLIN) before_reading(files->fd);
    return REAL(poll)(files, count, milliseconds);
}

int select(int count, fd_set *reads, fd_set *writes, fd_set *errors, struct timeval *time) {
    if (count == 0 && time) return nanosleep(&(struct timespec){time->tv_sec, 1000 * time->tv_usec}, NULL);
    if (count == 1 && reads && FD_ISSET(0, reads)) before_reading(0);
    return REAL(select)(count, reads, writes, errors, time);
}

/* ---- What confinement would otherwise take away ---- */

/* The C library's `tmpfile` ignores TMPDIR, and confinement refuses /tmp. */
FILE *tmpfile(void) {
    char path[4096];
    snprintf(path, sizeof path, "%s/tmpfile-XXXXXX", getenv("TMPDIR"));
    int file = mkstemp(path);
    unlink(path);
    return file < 0 ? NULL : fdopen(file, "w+");
}

/* A university's accounts are often looked up over the network, which confinement also refuses. */
struct passwd *getpwuid(uid_t user) {
    static struct passwd made_up;
    struct passwd *found = REAL(getpwuid)(user);
    if (found || user != getuid()) return found;
    made_up = (struct passwd){getenv("USER"), "x", user, getgid(), "", getenv("HOME"), "/bin/sh"};
    return &made_up;
}

/* ---- Starting ---- */

static int open_named(const char *variable, int flags) {
    const char *path = getenv(variable);
    return path ? open(path, flags | O_CLOEXEC) : -1;
}

/* Returns in a new process each time that a run is asked for. That is far quicker than loading the program again. */
static void serve_runs(void) {
    int status = 0, left_strays = 0;
    unsetenv("CHERRYO_SERVE");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    /* The first call of `backtrace` loads a library, so it is made once here and not in every run. */
    call_site();
    for (;;) {
        char seconds_back[24];
        snprintf(seconds_back, sizeof seconds_back, "%lld", (long long)ask(READY, status, left_strays, 0));
        pid_t run = fork();
        /* The shift of the date goes in the environment, so that a program behind a wrapper gets it too. */
        if (run == 0) return (void)setenv("CHERRYO_SECONDS_BACK", seconds_back, 1);
        waitpid(run, &status, 0);
        pid_t reaped;
        while ((reaped = waitpid(-1, NULL, WNOHANG)) > 0) {}
        left_strays = reaped == 0;
    }
}

__attribute__((constructor)) static void start(void) {
    requests = open_named("CHERRYO_REQUESTS", O_WRONLY);
    replies = open_named("CHERRYO_REPLIES", O_RDONLY);
    if (requests >= 0 && getenv("CHERRYO_SERVE")) serve_runs();
    const char *seconds_back = getenv("CHERRYO_SECONDS_BACK");
    if (seconds_back) date_shift = -atoll(seconds_back) * SECOND;
}
