#include "oracles/run/fork_server.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "oracles/run/fork_wire.h"

#include <sys/mman.h>
#include <unistd.h>

/* Its children's CPU time is counted only when it ends, so it does not live long. */
enum { MOST_RUNS = 200, STARTUP_SECONDS = 60 };

__asm__(".pushsection .rodata\n"
        "preload_start: .incbin \"" MF_PRELOAD "\"\n"
        "preload_end:\n"
        ".popsection");
__attribute__((visibility("hidden"))) extern const char preload_start[], preload_end[];

/* Takes the ending off what has been received. */
static mf_status await_ending(mf_process *process, double deadline, int *wait_status) {
    mf_buffer *received = &process->received;
    mf_fork_ending ending;
    while (received->length < sizeof ending ||
           memcmp(received->bytes + received->length - sizeof ending, MF_FORK_MARK,
                  sizeof ending.mark) != 0)
        MF_TRY(mf_process_receive(process, deadline));
    received->length -= sizeof ending;
    memcpy(&ending, received->bytes + received->length, sizeof ending);
    received->bytes[received->length] = '\0';
    *wait_status = ending.wait_status;
    return MF_OK;
}

/* A tool that is unfit prints its version, and ends. */
static mf_status start(mf_fork_server *server, const mf_command *command, mf_error *error) {
    int library = memfd_create("preload", MFD_CLOEXEC);
    char *setting = mf_format("LD_PRELOAD=/proc/%d/fd/%d", (int)getpid(), library);
    MF_ARRAY(const char *) environment = {0};
    for (const char *const *each = command->environment; each && *each; each++)
        mf_push(&environment, *each);
    mf_push(&environment, setting);
    mf_push(&environment, NULL);
    mf_command own = *command;
    own.arguments = (const char *const[]){command->arguments[0], "--version", NULL};
    own.environment = environment.items;
    mf_span bytes = {preload_start, (uintptr_t)preload_end - (uintptr_t)preload_start};
    mf_status status =
        mf_write_all(library, bytes) ? mf_process_start(&server->process, &own, error) : MF_SYSTEM;
    if (status == MF_OK)
        status = await_ending(&server->process, mf_now() + STARTUP_SECONDS, &(int){0});
    close(library);
    free(environment.items);
    free(setting);
    return status;
}

static mf_status send_request(mf_process *process, const mf_command *command, mf_span input,
                              double deadline) {
    mf_buffer arguments = {0};
    for (const char *const *each = command->arguments + 1; *each; each++)
        mf_append_bytes(&arguments, *each, strlen(*each) + 1);
    mf_fork_request request = {arguments.length, input.length};
    mf_span parts[] = {{(const char *)&request, sizeof request}, mf_buffer_span(&arguments), input};
    mf_status status = MF_OK;
    for (int i = 0; i < MF_COUNT(parts) && status == MF_OK; i++)
        status = mf_process_send(process, parts[i], deadline);
    mf_buffer_free(&arguments);
    return status;
}

/* Gives MF_DIED if it is the server that has ended. */
static mf_status ask(mf_fork_server *server, mf_process *process, const mf_command *command,
                     mf_span input, double seconds, mf_error *error) {
    mf_process *own = &server->process;
    double deadline = mf_now() + seconds;
    int wait_status = 0;
    mf_buffer_free(&own->log);
    own->most_log = command->whole_log ? command->most_output : 0;
    mf_status status = send_request(own, command, input, deadline);
    if (status == MF_OK)
        status = await_ending(own, deadline, &wait_status);
    mf_process_read_log(own);
    if (status == MF_TIMED_OUT) {
        mf_buffer overrun = {0};
        mf_describe_overrun(own, seconds, &overrun);
        mf_fail(error, status, MF_NOWHERE, "%s", overrun.bytes);
        mf_buffer_free(&overrun);
    }
    mf_process_free(process);
    *process = (mf_process){.received = own->received, .log = own->log, .wait_status = wait_status};
    own->received = own->log = (mf_buffer){0};
    return status;
}

mf_status mf_run_forked(mf_fork_server *server, mf_process *process, const mf_command *command,
                        mf_span input, double seconds, mf_error *error) {
    if (!mf_streq(command->arguments[0], server->program))
        return mf_process_run(process, command, input, seconds, error);
    bool forks = !server->unfit && !server->afresh;
    server->afresh = false;
    if (forks && !server->process.id)
        server->unfit = start(server, command, error) != MF_OK && !mf_interrupted();
    mf_status status = forks && !server->unfit && !mf_interrupted()
                           ? ask(server, process, command, input, seconds, error)
                           : MF_DIED;
    if (forks && (status != MF_OK || ++server->runs == MOST_RUNS))
        mf_stop_fork_server(server);
    return status == MF_OK || status == MF_TIMED_OUT
               ? status
               : mf_process_run(process, command, input, seconds, error);
}

void mf_stop_fork_server(mf_fork_server *server) {
    mf_process_free(&server->process);
    server->runs = 0;
}
