#include "base/process.h"

#include "base/activity.h"
#include "base/crash.h"
#include "base/interrupt.h"
#include "base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { LOG_KEPT = 1 << 16, READ_SIZE = 1 << 16 };
/* As a shell reports them. */
enum { NOT_EXECUTABLE = 126, NOT_FOUND = 127, SIGNAL_BASE = 128, LAST_SIGNAL = 31 };
/* How often a wait looks at the child's memory, and for an interrupt. */
#define WATCH_SECONDS 0.25
/* The limit on memory is for misfold's tensors, and in a hunt is far less than a compiler needs. */
#define LEAST_MEMORY_BOUND (INT64_C(4) << 30)

static double read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double mf_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double mf_cpu_seconds(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

double mf_children_cpu_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

int mf_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

mf_command mf_limited_command(const char *const *arguments, const char *const *environment,
                              const mf_limits *limits) {
    return (mf_command){arguments, environment, limits->of[MF_LIMIT_FILE_SIZE],
                        MF_MAX(2 * limits->of[MF_LIMIT_MEMORY], LEAST_MEMORY_BOUND)};
}

static void close_end(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

/* The child's standard streams, a pipe that carries errno back if exec fails, and one that carries
 * nothing. */
enum { INPUT, OUTPUT, ERRORS, FAILURE, LIFELINE, PIPE_COUNT };

/* The signal of a parent's death reaches only its own child, and not what a shell has started. So
 * the kernel is also asked to kill the whole group when the parent's end of a pipe closes. */
static void hold_lifeline(int end) {
    fcntl(end, F_SETFD, 0);
    fcntl(end, F_SETOWN, -getpid());
    fcntl(end, F_SETSIG, SIGKILL);
    fcntl(end, F_SETFL, O_ASYNC);
}

static void become(const mf_command *command, int pipes[PIPE_COUNT][2], pid_t parent) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    hold_lifeline(pipes[LIFELINE][0]);
    if (getppid() != parent)
        _exit(127);
    dup2(pipes[INPUT][0], STDIN_FILENO);
    dup2(pipes[OUTPUT][1], STDOUT_FILENO);
    dup2(pipes[ERRORS][1], STDERR_FILENO);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    mf_normalise_process();
    setenv("LC_ALL", "C.UTF-8", 1);
    unsetenv("LANGUAGE");
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (const char *const *setting = command->environment; setting && *setting; setting++) {
        char *name = mf_strdup(*setting), *equals = strchr(name, '=');
        if (equals) {
            *equals = '\0';
            setenv(name, equals + 1, 0);
        } else {
            unsetenv(name);
        }
    }
    execvp(command->arguments[0], (char *const *)command->arguments);
    int reason = errno;
    _exit(write(pipes[FAILURE][1], &reason, sizeof reason) > 0 ? 127 : 126);
}

static mf_status fail_interrupted(mf_error *error) {
    return mf_fail(error, MF_INTERRUPTED, MF_NOWHERE, "misfold was told to stop");
}

mf_status mf_process_start(mf_process *process, const mf_command *command, mf_error *error) {
    int pipes[PIPE_COUNT][2] = {{-1, -1}, {-1, -1}, {-1, -1}, {-1, -1}, {-1, -1}};
    bool ready = true;
    if (mf_must_stop_waiting())
        return fail_interrupted(error);
    for (int i = 0; i < PIPE_COUNT && ready; i++)
        ready = pipe2(pipes[i], O_CLOEXEC) == 0;
    pid_t parent = getpid(), child = ready ? fork() : -1;
    if (child == 0)
        become(command, pipes, parent);
    int reason = child < 0 ? errno : 0;
    for (int i = 0; i < PIPE_COUNT; i++)
        close_end(&pipes[i][i == INPUT || i == LIFELINE ? 0 : 1]);
    while (child > 0 && read(pipes[FAILURE][0], &reason, sizeof reason) < 0 && errno == EINTR)
        continue;
    close_end(&pipes[FAILURE][0]);

    mf_process_free(process);
    *process = (mf_process){.id = child,
                            .input = pipes[INPUT][1],
                            .output = pipes[OUTPUT][0],
                            .errors = pipes[ERRORS][0],
                            .lifeline = pipes[LIFELINE][1],
                            .most_output = command->most_output ? command->most_output : INT64_MAX,
                            .most_log = command->whole_log ? command->most_output : 0,
                            .most_memory = command->most_memory,
                            .memory_checked_at = mf_now()};
    if (reason) {
        mf_process_stop(process);
        errno = reason;
        return mf_fail_errno(error, "run", command->arguments[0]);
    }
    fcntl(process->input, F_SETFL, O_NONBLOCK);
    fcntl(process->output, F_SETFL, O_NONBLOCK);
    fcntl(process->errors, F_SETFL, O_NONBLOCK);
    return MF_OK;
}

/* Returns whether anything was read. */
static bool drain(int *descriptor, mf_buffer *buffer) {
    ssize_t count = read(*descriptor, mf_buffer_reserve(buffer, READ_SIZE), READ_SIZE);
    if (count > 0)
        mf_buffer_commit(buffer, (size_t)count);
    else if (count == 0 || (errno != EINTR && errno != EAGAIN))
        close_end(descriptor);
    return count > 0;
}

void mf_process_read_log(mf_process *process) {
    mf_buffer *log = &process->log;
    if (process->errors >= 0)
        drain(&process->errors, log);
    if ((int64_t)log->length > MF_MAX(process->most_log, (int64_t)2 * LOG_KEPT)) {
        memmove(log->bytes, log->bytes + log->length - LOG_KEPT, LOG_KEPT + 1);
        log->length = LOG_KEPT;
    }
}

/* A write to a child that has gone must fail, whatever the program has made of SIGPIPE. */
static ssize_t write_quietly(int descriptor, mf_span bytes) {
    sigset_t pipe_signal, before;
    sigemptyset(&pipe_signal);
    sigaddset(&pipe_signal, SIGPIPE);
    sigprocmask(SIG_BLOCK, &pipe_signal, &before);
    ssize_t count = write(descriptor, bytes.start, bytes.length);
    int reason = errno;
    if (count < (ssize_t)bytes.length)
        sigtimedwait(&pipe_signal, NULL, &(struct timespec){0});
    sigprocmask(SIG_SETMASK, &before, NULL);
    errno = reason;
    return count;
}

/* A limit on the address space would be cheaper, but sanitizers, JITs and GPU drivers reserve far
 * more than they use, and would die of it. */
static int64_t resident_bytes(pid_t group) {
    int64_t pages = 0;
    DIR *all = opendir("/proc");
    for (const struct dirent *entry; all && (entry = readdir(all));) {
        pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        if (!id || getpgid(id) != group)
            continue;
        char *path = mf_format("/proc/%d/statm", (int)id), sizes[100] = "", *second;
        int file = open(path, O_RDONLY | O_CLOEXEC);
        if (file >= 0 && read(file, sizes, sizeof sizes - 1) > 0 && (second = strchr(sizes, ' ')))
            pages += strtoll(second, NULL, 10);
        close_end(&file);
        free(path);
    }
    if (all)
        closedir(all);
    return pages * sysconf(_SC_PAGESIZE);
}

static bool printed_too_much(const mf_process *process) {
    return (int64_t)process->received.length > process->most_output;
}

static mf_status may_go_on(mf_process *process, double deadline) {
    double now = mf_now();
    if (process->most_memory && now > process->memory_checked_at + WATCH_SECONDS) {
        process->memory_checked_at = now;
        process->outgrew_memory = resident_bytes(process->id) > process->most_memory;
    }
    return now >= deadline || printed_too_much(process) || process->outgrew_memory ? MF_TIMED_OUT
           : mf_must_stop_waiting()                                                ? MF_INTERRUPTED
                                                                                   : MF_OK;
}

/* Waits for one of the pipes, or for `other`, and moves what can be moved. */
static mf_status pump(mf_process *process, mf_span *pending, int other, double deadline) {
    struct pollfd waits[] = {{.fd = pending->length ? process->input : -1, .events = POLLOUT},
                             {.fd = process->output, .events = POLLIN},
                             {.fd = process->errors, .events = POLLIN},
                             {.fd = other, .events = POLLIN}};
    MF_TRY(may_go_on(process, deadline));
    mf_refresh_activity();
    double left = MF_CLAMP(deadline - mf_now(), 0, WATCH_SECONDS);
    if (poll(waits, MF_COUNT(waits), (int)ceil(1000 * left)) <= 0)
        return MF_OK;
    if (waits[OUTPUT].revents)
        drain(&process->output, &process->received);
    if (waits[ERRORS].revents)
        mf_process_read_log(process);
    if (waits[INPUT].revents) {
        ssize_t count = write_quietly(process->input, *pending);
        if (count < 0 && errno != EAGAIN && errno != EINTR)
            return MF_DIED;
        if (count > 0)
            *pending = (mf_span){pending->start + count, pending->length - (size_t)count};
    }
    return waits[3].revents ? MF_DIED : MF_OK;
}

mf_status mf_process_send(mf_process *process, mf_span bytes, double deadline) {
    while (bytes.length)
        MF_TRY(pump(process, &bytes, -1, deadline));
    return MF_OK;
}

mf_status mf_process_receive(mf_process *process, double deadline) {
    for (size_t before = process->received.length; process->received.length == before;) {
        if (process->output < 0)
            return MF_DIED;
        MF_TRY(pump(process, &(mf_span){0}, -1, deadline));
    }
    return MF_OK;
}

/* Gives MF_OK once the process has ended, though something that it started may hold its pipes. */
static mf_status await_exit(mf_process *process, double deadline) {
    int exited = (int)syscall(SYS_pidfd_open, process->id, 0);
    siginfo_t info = {0};
    mf_status status = MF_OK;
    while (waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           !info.si_pid && (status = may_go_on(process, deadline)) == MF_OK)
        pump(process, &(mf_span){0}, exited, exited < 0 ? mf_now() + 0.002 : deadline);
    close_end(&exited);
    return status;
}

void mf_process_dismiss(mf_process *process) {
    mf_allow_grace();
    if (process->id > 0 && kill(process->id, SIGTERM) == 0)
        await_exit(process, mf_now() + 3);
}

void mf_process_stop(mf_process *process) {
    if (!process->id)
        return;
    close_end(&process->input);
    if (process->id > 0) {
        /* One that has closed its output is on its way out, and its own ending says more. */
        if (process->output < 0)
            await_exit(process, mf_now() + 1);
        kill(-process->id, SIGKILL);
        while (waitpid(process->id, &process->wait_status, 0) < 0 && errno == EINTR)
            continue;
        while (process->output >= 0 && !printed_too_much(process) &&
               drain(&process->output, &process->received))
            continue;
        mf_process_read_log(process);
    }
    close_end(&process->output);
    close_end(&process->errors);
    close_end(&process->lifeline);
    process->id = 0;
}

void mf_describe_ending(const mf_process *process, mf_buffer *out) {
    int status = process->wait_status;
    if (WIFSIGNALED(status))
        mf_appendf(out, "signal %d (%s)", WTERMSIG(status), strsignal(WTERMSIG(status)));
    else
        mf_appendf(out, "exit status %d", WEXITSTATUS(status));
}

void mf_describe_overrun(const mf_process *process, double seconds, mf_buffer *out) {
    if (printed_too_much(process))
        mf_appendf(out, "printed more than the limit of %lld bytes",
                   (long long)process->most_output);
    else if (process->outgrew_memory)
        mf_appendf(out,
                   "took more than %lld MiB of memory, which --limit memory=N raises to twice N",
                   (long long)(process->most_memory >> 20));
    else
        mf_appendf(out, "gave no answer in %g s", seconds);
}

int mf_shell_status(const mf_process *process) {
    int status = process->wait_status;
    return WIFSIGNALED(status) ? SIGNAL_BASE + WTERMSIG(status) : WEXITSTATUS(status);
}

int mf_fatal_signal(const mf_process *process) {
    int number = mf_shell_status(process) - SIGNAL_BASE;
    return WIFSIGNALED(process->wait_status) || (number > 0 && number <= LAST_SIGNAL) ? number : 0;
}

bool mf_command_was_missing(const mf_process *process) {
    return mf_shell_status(process) == NOT_EXECUTABLE || mf_shell_status(process) == NOT_FOUND;
}

/* A failed assertion is followed by a stack trace, so the last line will not always do. */
mf_span mf_last_words(const mf_process *process) {
    mf_span last = mf_find_assertion(mf_buffer_text(&process->log));
    if (last.length)
        return last;
    for (mf_span rest = mf_buffer_span(&process->log); rest.length;) {
        mf_span line = mf_trim(mf_split(&rest, '\n'));
        last = line.length && line.start[0] != '@' && line.start[0] != '*' ? line : last;
    }
    return last;
}

void mf_process_free(mf_process *process) {
    mf_process_stop(process);
    mf_buffer_free(&process->received);
    mf_buffer_free(&process->log);
}

mf_status mf_process_run(mf_process *process, const mf_command *command, mf_span input,
                         double seconds, mf_error *error) {
    double deadline = mf_now() + seconds;
    MF_TRY(mf_process_start(process, command, error));
    mf_process_send(process, input, deadline); /* a command need not read its input */
    close_end(&process->input);
    mf_status status = await_exit(process, deadline);
    mf_process_stop(process);
    if (status == MF_INTERRUPTED)
        return fail_interrupted(error);
    if (status == MF_OK && !printed_too_much(process))
        return MF_OK;
    mf_buffer overrun = {0};
    mf_describe_overrun(process, seconds, &overrun);
    mf_fail(error, MF_TIMED_OUT, MF_NOWHERE, "%s", overrun.bytes);
    mf_buffer_free(&overrun);
    return MF_TIMED_OUT;
}

bool mf_process_succeeded(const mf_process *process) {
    return WIFEXITED(process->wait_status) && WEXITSTATUS(process->wait_status) == 0;
}
