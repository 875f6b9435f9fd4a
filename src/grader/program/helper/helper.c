/* Preloaded into a student's program. It gives the program a false clock and no short sleeps, says
 * when it waits for input, and asks cherryo for each random number.
 *
 * It speaks through the terminal, so that what it says falls in order among the program's output.
 * `src/program/process/markers.rs` reads it. */
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

enum {
    /* Frames enough to tell one use of a shared `Random(n)` from another. */
    FRAMES = 8,
    /* The <random> header beside this file "reads" from here to ask for a number. */
    ENGINE_FD = -7,
    /* A longer sleep is no pause for effect, so it is left alone. */
    LONGEST_SKIPPED_SLEEP = 60,
};
static const uint64_t SECOND = 1000000000;
/* Each look at the clock moves it on, so that a loop which waits for it ends. */
static const uint64_t TICK = 100000;

static int terminal = -1;
static int numbers = -1;
static uint64_t now;
static FILE *first_stdin;

/* ---- Speaking ---- */

extern void *gnu_cout __asm__("_ZSt4cout") __attribute__((weak));
extern void gnu_flush(void *) __asm__("_ZNSo5flushEv") __attribute__((weak));
extern void *llvm_cout __asm__("_ZNSt3__14coutE") __attribute__((weak));
extern void llvm_flush(void *) __asm__("_ZNSt3__113basic_ostreamIcNS_11char_traitsIcEEE5flushEv") __attribute__((weak));

/* After `sync_with_stdio(false)`, `cout` has a buffer of its own. It is all zeros until it is made. */
static void flush_output(void) {
    if (&gnu_cout && gnu_flush && gnu_cout) gnu_flush(&gnu_cout);
    if (&llvm_cout && llvm_flush && llvm_cout) llvm_flush(&llvm_cout);
    fflush(stdout);
}

static void say(char what, uint64_t site, uint64_t count, uint64_t natural) {
    char marker[64];
    int length = snprintf(marker, sizeof marker, "%ccherryo%c%016llx%016llx%016llx", 0, what,
                          (unsigned long long)site, (unsigned long long)count, (unsigned long long)natural);
    flush_output();
    syscall(SYS_write, terminal, marker, length);
}

/* ---- Random numbers ---- */

/* Where the program asked from. Addresses move from run to run, but only by whole pages. */
static uint64_t call_site(void) {
    void *frames[FRAMES];
    uint64_t site = 0;
    for (int frame = 0, count = backtrace(frames, FRAMES); frame < count; frame++)
        site = site * 1000003 + (uintptr_t)frames[frame] % 4096;
    return site;
}

/* A number below `count`. The program's own generator would have given `natural`. */
static uint64_t draw(uint64_t count, uint64_t natural) {
    if (numbers < 0) return natural;
    int saved = errno;
    uint64_t number = natural;
    say('d', call_site(), count, natural);
    while (syscall(SYS_read, numbers, &number, sizeof number) < 0 && errno == EINTR) {}
    errno = saved;
    return number;
}

static const uint64_t RAND_COUNT = (uint64_t)RAND_MAX + 1;

int rand(void) { return draw(RAND_COUNT, REAL(rand)()); }
long random(void) { return draw(RAND_COUNT, REAL(random)()); }
int rand_r(unsigned *seed) { return draw(RAND_COUNT, REAL(rand_r)(seed)); }
long lrand48(void) { return draw(RAND_COUNT, REAL(lrand48)()); }
double drand48(void) { return (double)lrand48() / RAND_COUNT; }

/* `std::random_device` follows the false clock, so that a run repeats. */
static unsigned device(void) {
    uint64_t mixed = (now += TICK) * 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 31) * 0xbf58476d1ce4e5b9;
    return draw((uint64_t)1 << 32, (mixed ^ mixed >> 29) >> 32);
}
unsigned gnu_device(void *) __asm__("_ZNSt13random_device9_M_getvalEv");
unsigned gnu_device(void *self) { (void)self; return device(); }
unsigned llvm_device(void *) __asm__("_ZNSt3__113random_deviceclEv");
unsigned llvm_device(void *self) { (void)self; return device(); }

/* ---- The clock ---- */

int clock_gettime(clockid_t clock, struct timespec *time) {
    (void)clock;
    now += TICK;
    time->tv_sec = now / SECOND;
    time->tv_nsec = now % SECOND;
    return 0;
}

/* Named through an alias, since libraries differ on how this one is declared. */
int false_time_of_day(struct timeval *, void *) __asm__("gettimeofday");
int false_time_of_day(struct timeval *time, void *zone) {
    (void)zone;
    now += TICK;
    if (time) *time = (struct timeval){now / SECOND, now % SECOND / 1000};
    return 0;
}

time_t time(time_t *copy) {
    time_t seconds = (now += TICK) / SECOND;
    if (copy) *copy = seconds;
    return seconds;
}

clock_t clock(void) { return (now += TICK) / 1000 % (86400 * (uint64_t)CLOCKS_PER_SEC); }

int nanosleep(const struct timespec *time, struct timespec *left) {
    if (time->tv_sec > LONGEST_SKIPPED_SLEEP) return REAL(nanosleep)(time, left);
    now += time->tv_sec * SECOND + time->tv_nsec;
    return 0;
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *left) {
    (void)clock;
    if (!(flags & TIMER_ABSTIME)) return nanosleep(time, left) ? errno : 0;
    uint64_t until = time->tv_sec * SECOND + time->tv_nsec;
    if (until > now) now = until;
    return 0;
}

unsigned sleep(unsigned seconds) { return nanosleep(&(struct timespec){seconds, 0}, NULL) ? seconds : 0; }
int usleep(useconds_t micros) { return nanosleep(&(struct timespec){micros / 1000000, micros % 1000000 * 1000}, NULL); }

/* ---- Input ---- */

ssize_t read(int fd, void *buffer, size_t size) {
    if (fd == ENGINE_FD) {
        uint64_t *count_and_number = buffer;
        count_and_number[1] = draw(count_and_number[0], count_and_number[1]);
        return size;
    }
    struct pollfd input = {.fd = 0, .events = POLLIN};
    if (fd == 0 && terminal >= 0 && isatty(0) && poll(&input, 1, 0) == 0) say('w', 0, 0, 0);
    return syscall(SYS_read, fd, buffer, size);
}

/* The C library's own `stdin` does not go through `read` above, so a stream that does replaces it. */
static ssize_t refill(void *cookie, char *buffer, size_t size) {
    (void)cookie;
    return read(0, buffer, size);
}

/* `cin` may have taken hold of the first `stdin` before that. */
int getc(FILE *stream) { return fgetc(stream == first_stdin ? stdin : stream); }
int ungetc(int c, FILE *stream) { return REAL(ungetc)(c, stream == first_stdin ? stdin : stream); }

__attribute__((constructor)) static void start(void) {
    const char *date = getenv("CHERRYO_DATE");
    const char *fifo = getenv("CHERRYO_NUMBERS");
    now = (date ? strtoull(date, NULL, 10) : 0) * SECOND;
    terminal = open("/dev/tty", O_WRONLY | O_CLOEXEC);
    if (fifo && terminal >= 0) numbers = open(fifo, O_RDWR | O_CLOEXEC);
#ifdef __GLIBC__
    FILE *stream = isatty(0) ? fopencookie(NULL, "r", (cookie_io_functions_t){.read = refill}) : NULL;
    if (stream) {
        stream->_fileno = 0;
        first_stdin = stdin;
        stdin = stream;
    }
#endif
}
