/* Preloaded into a student's program. `mod.rs` beside it is the other end.
 *
 * It starts each run by forking, answers calls for random numbers from tokens, gives a false date, and skips
 * short sleeps. It writes markers into the program's output, so that they fall in order with it. */
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <poll.h>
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

enum {
    MOST_FRAMES = 16,
    MOST_SITES = 64,
    MOST_TOKENS = 1 << 16,
    /* The <random> header beside this file "reads" from here to ask for a number. */
    ENGINE_FD = -7,
    /* A longer sleep is no pause for effect, so it is left alone. */
    LONGEST_SKIPPED_SLEEP = 60,
};
static const uint64_t SECOND = 1000000000;
/* Each look at the clock moves it on, so that a loop which waits for it ends. */
static const uint64_t TICK = 100000;
/* A site with this for its token takes the next of the list. */
static const uint64_t NEXT_TOKEN = UINT64_MAX;
static const uint64_t ANY_SITE = 0;

static struct {
    uint64_t date, frames, site_count, token_count;
    struct { uint64_t site, token; } sites[MOST_SITES];
    uint64_t tokens[MOST_TOKENS];
} orders;
static int screen = -1, bell = -1;
static uint64_t now;

static void mark(char what, uint64_t first, uint64_t second) {
    char marker[64];
    int length = snprintf(marker, sizeof marker, "%ccherryo%c%016llx%016llx", 0, what, (long long)first, (long long)second);
    syscall(SYS_write, screen, marker, length);
}

static void wake_cherryo(void) { syscall(SYS_write, bell, "", 1); }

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

/* ---- Random numbers ---- */

static uint64_t mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static uint64_t token, draws_from_token, tokens_taken;

/* A token is a step along one even sequence for each of its draws, so that neighbouring tokens cover every outcome.
 * The first two strides were searched for, to spread well however a number is divided or scaled. */
static uint64_t next_bits(void) {
    static const uint64_t STRIDES[] = {0xe0dc8fa307c522b9, 0x2943803b02003c15};
    uint64_t draw = draws_from_token++;
    return draw < 2 ? token * STRIDES[draw] : mix(mix(token) + draw);
}

/* Where the program asked from. Addresses move from run to run, but only by whole pages. */
__attribute__((noinline)) static uint64_t call_site(void) {
    void *frames[MOST_FRAMES];
    uint64_t site = 0;
    for (int frame = 0, count = backtrace(frames, orders.frames); frame < count; frame++)
        site = site * 1000003 + (uintptr_t)frames[frame] % 4096;
    return site;
}

/* Draws with no output between them are a burst. A burst takes one token at most, at its first known site. */
static void note_draw(uint64_t natural) {
    static off_t printed = -1;
    static int has_token;
    flush_output();
    int opens_burst = lseek(screen, 0, SEEK_END) != printed;
    if (!opens_burst && has_token) return;

    uint64_t site = call_site();
    has_token = 0;
    for (uint64_t known = 0; known < orders.site_count && !has_token; known++) {
        if (orders.sites[known].site != site && orders.sites[known].site != ANY_SITE) continue;
        if (tokens_taken == orders.token_count) mark('o', 0, 0), _exit(0);
        token = orders.sites[known].token == NEXT_TOKEN ? orders.tokens[tokens_taken] : orders.sites[known].token;
        draws_from_token = 0;
        tokens_taken++;
        has_token = 1;
    }
    if (opens_burst || has_token) mark(has_token ? 't' : 'd', site, natural);
    printed = lseek(screen, 0, SEEK_END);
}

/* A number below `count`, where 0 stands for all 64 bits. The program's own generator gave `natural`. */
static uint64_t draw(uint64_t count, uint64_t natural) {
    if (screen < 0) return natural;
    note_draw(natural);
    if (orders.site_count == 0) return natural;
    return count ? (unsigned __int128)next_bits() * count >> 64 : next_bits();
}

static const uint64_t RAND_COUNT = (uint64_t)RAND_MAX + 1;

int rand(void) { return draw(RAND_COUNT, REAL(rand)()); }
long random(void) { return draw(RAND_COUNT, REAL(random)()); }
int rand_r(unsigned *seed) { return draw(RAND_COUNT, REAL(rand_r)(seed)); }
long lrand48(void) { return draw(RAND_COUNT, REAL(lrand48)()); }
double drand48(void) { return (double)lrand48() / RAND_COUNT; }

/* The system's own randomness follows the false date, so that a run repeats. */
static unsigned device(void) { return draw((uint64_t)1 << 32, mix(now += TICK) >> 32); }
unsigned gnu_device(void *) __asm__("_ZNSt13random_device9_M_getvalEv");
unsigned gnu_device(void *self) { return device(); }
unsigned llvm_device(void *) __asm__("_ZNSt3__113random_deviceclEv");
unsigned llvm_device(void *self) { return device(); }

ssize_t getrandom(void *buffer, size_t size, unsigned flags) {
    for (size_t at = 0; at < size; at++) ((char *)buffer)[at] = mix(++now);
    return size;
}

/* ---- The clock ---- */

/* Only the date is false, and it is in the past. The kernel holds a deadline against the real clock, so a wait
 * for a false moment in the future would never end. */
int clock_gettime(clockid_t clock, struct timespec *time) {
    if (clock != CLOCK_REALTIME || screen < 0) return REAL(clock_gettime)(clock, time);
    now += TICK;
    *time = (struct timespec){now / SECOND, now % SECOND};
    return 0;
}

/* Named through an alias, since libraries differ on how this one is declared. */
int false_time_of_day(struct timeval *, void *) __asm__("gettimeofday");
int false_time_of_day(struct timeval *time, void *zone) {
    now += TICK;
    if (time) *time = (struct timeval){now / SECOND, now % SECOND / 1000};
    return 0;
}

time_t time(time_t *copy) {
    time_t seconds = (now += TICK) / SECOND;
    return copy ? *copy = seconds : seconds;
}

int nanosleep(const struct timespec *time, struct timespec *left) {
    if (time->tv_sec > LONGEST_SKIPPED_SLEEP) return REAL(nanosleep)(time, left);
    now += time->tv_sec * SECOND + time->tv_nsec;
    return 0;
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *left) {
    struct timespec start = {0, 0};
    if (flags & TIMER_ABSTIME) clock_gettime(clock, &start);
    if (time->tv_sec - start.tv_sec > LONGEST_SKIPPED_SLEEP) return REAL(clock_nanosleep)(clock, flags, time, left);
    now += (time->tv_sec - start.tv_sec) * SECOND + time->tv_nsec - start.tv_nsec;
    return 0;
}

unsigned sleep(unsigned seconds) { return nanosleep(&(struct timespec){seconds, 0}, NULL) ? seconds : 0; }
int usleep(useconds_t micros) { return nanosleep(&(struct timespec){micros / 1000000, micros % 1000000 * 1000}, NULL); }

/* ---- Input ---- */

static int has_asked;

/* Says so once, if the program wants a key and none has been typed. */
static void want_input(void) {
    if (screen < 0 || !isatty(0)) return;
    int is_waiting = REAL(poll)(&(struct pollfd){.fd = 0, .events = POLLIN}, 1, 0) == 0;
    if (is_waiting && !has_asked) flush_output(), mark('w', 0, 0), wake_cherryo();
    has_asked = is_waiting;
}

ssize_t read(int fd, void *buffer, size_t size) {
    if (fd == ENGINE_FD) {
        uint64_t *count_and_number = buffer;
        count_and_number[1] = draw(count_and_number[0], count_and_number[1]);
        return size;
    }
    if (fd == 0) want_input();
    ssize_t count = syscall(SYS_read, fd, buffer, size);
    if (fd == 0 && count > 0) has_asked = 0;
    return count;
}

/* With nothing to watch, these two are sleeps. */
int poll(struct pollfd *files, nfds_t count, int milliseconds) {
    if (count == 0 && milliseconds >= 0) return usleep(1000 * milliseconds);
    if (count == 1 && files->fd == 0 && files->events & POLLIN) want_input();
    return REAL(poll)(files, count, milliseconds);
}

int select(int count, fd_set *reads, fd_set *writes, fd_set *errors, struct timeval *time) {
    if (count == 0 && time) return nanosleep(&(struct timespec){time->tv_sec, 1000 * time->tv_usec}, NULL);
    if (count == 1 && reads && FD_ISSET(0, reads)) want_input();
    return REAL(select)(count, reads, writes, errors, time);
}

/* The C library's own `stdin` does not go through `read` above, so a stream that does replaces it. */
static ssize_t refill(void *cookie, char *buffer, size_t size) { return read(0, buffer, size); }

/* `cin` may have taken hold of the first `stdin` before that. */
static FILE *first_stdin;
int getc(FILE *stream) { return fgetc(stream == first_stdin ? stdin : stream); }
int ungetc(int c, FILE *stream) { return REAL(ungetc)(c, stream == first_stdin ? stdin : stream); }

/* ---- Starting ---- */

static int open_named(const char *variable, int flags) {
    const char *path = getenv(variable);
    return path ? open(path, flags | O_CLOEXEC) : -1;
}

/* Returns in a new process each time that a run is asked for. That is far quicker than loading the program again. */
static void serve(int requests) {
    struct termios modes;
    void *frame;
    char request;
    unsetenv("CHERRYO_REQUESTS");
    tcgetattr(0, &modes);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    /* The first call loads a library. */
    backtrace(&frame, 1);
    while (syscall(SYS_read, requests, &request, 1) == 1) {
        tcsetattr(0, TCSAFLUSH, &modes);
        mark('s', 0, 0);
        pid_t run = fork();
        if (run == 0) return (void)close(requests);
        int status = 0, reaped;
        waitpid(run, &status, 0);
        while ((reaped = waitpid(-1, NULL, WNOHANG)) > 0) {}
        mark('x', status, reaped == 0);
        wake_cherryo();
    }
    _exit(0);
}

__attribute__((constructor)) static void start(void) {
    screen = open_named("CHERRYO_SCREEN", O_WRONLY | O_APPEND);
    bell = open_named("CHERRYO_BELL", O_RDWR | O_NONBLOCK);
    /* As on a terminal, so that nothing is lost in a crash. */
    setvbuf(stdout, NULL, _IOLBF, 0);
#ifdef __GLIBC__
    FILE *stream = isatty(0) ? fopencookie(NULL, "r", (cookie_io_functions_t){.read = refill}) : NULL;
    if (stream) {
        stream->_fileno = 0;
        first_stdin = stdin;
        stdin = stream;
    }
#endif
    int file = open_named("CHERRYO_ORDERS", O_RDONLY);
    int requests = open_named("CHERRYO_REQUESTS", O_RDONLY);
    if (requests >= 0) serve(requests);
    pread(file, &orders, sizeof orders, 0);
    close(file);
    now = orders.date * SECOND;
    token = mix(orders.date);
}
