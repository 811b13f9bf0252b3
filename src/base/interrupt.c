#include "base/interrupt.h"

#include "base/file.h"
#include "base/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile sig_atomic_t catching, interrupted, had_sigint;
static double grace_ends;
static char *scratch;
static pid_t scratch_owner;

void mf_normalise_process(void) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGCHLD, SIG_DFL);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
}

/* A signal handler may not walk a tree, but it may run a program that does. */
void mf_remove_scratch(void) {
    if (getpid() != scratch_owner)
        return;
    scratch_owner = 0;
    pid_t id = vfork(); /* NOLINT(clang-analyzer-security.insecureAPI.vfork) */
    if (id == 0) {
        execlp("rm", "rm", "-rf", "--", scratch, (char *)NULL);
        _exit(1);
    }
    if (id > 0)
        waitpid(id, NULL, 0);
}

static void handle(int number) {
    if (catching && (number == SIGTERM || (number == SIGINT && !had_sigint))) {
        interrupted = 1;
        had_sigint |= number == SIGINT;
        return;
    }
    mf_remove_scratch();
    signal(number, SIG_DFL);
    raise(number);
}

static void install_handler(int number) {
    sigaction(number, &(struct sigaction){.sa_handler = handle, .sa_flags = SA_RESTART}, NULL);
}

void mf_catch_interrupts(void) {
    catching = 1;
    install_handler(SIGINT);
    install_handler(SIGTERM);
}

bool mf_interrupted(void) {
    return interrupted;
}

void mf_allow_grace(void) {
    if (interrupted && !grace_ends)
        grace_ends = mf_now() + 2;
}

bool mf_must_stop_waiting(void) {
    return interrupted && mf_now() > grace_ends;
}

static void remove_scratch_at_exit(void) {
    if (getpid() == scratch_owner)
        mf_remove_tree(scratch);
}

mf_status mf_scratch_directory(const char **path, mf_error *error) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    if (!scratch) {
        const char *parent = getenv("TMPDIR");
        MF_TRY(mf_make_temporary_directory(parent && *parent ? parent : P_tmpdir, &scratch, error));
        scratch_owner = getpid();
        atexit(remove_scratch_at_exit);
        for (int i = 0; i < MF_COUNT(endings); i++) {
            struct sigaction before;
            if (sigaction(endings[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
                install_handler(endings[i]);
        }
    }
    *path = scratch;
    return MF_OK;
}
