/* The tool's side of oracles/run/fork_server.h. It is built alone, as a library that LD_PRELOAD
 * puts into the tool, and takes the place of its `main`. */
#include "oracles/run/fork_wire.h"

#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

typedef int main_function(int count, char **arguments, char **environment);
typedef int start_function(main_function *, int, char **, void *, void *, void *, void *);

static main_function *tools_main;

static bool read_all(void *bytes, size_t length) {
    for (ssize_t count; length; bytes = (char *)bytes + count, length -= (size_t)count)
        if ((count = read(STDIN_FILENO, bytes, length)) <= 0)
            return false;
    return true;
}

static bool report(int wait_status) {
    mf_fork_ending ending = {MF_FORK_MARK, wait_status};
    return write(STDOUT_FILENO, &ending, sizeof ending) == sizeof ending;
}

/* Those that the server began with stay, but for its last: a script's name is among them. */
static void run_main(int count, char **first, mf_fork_request request, char *bytes) {
    char **arguments = calloc((size_t)count + request.argument_bytes, sizeof *arguments);
    int input = memfd_create("input", 0);
    if (!arguments || input < 0 ||
        pwrite(input, bytes + request.argument_bytes, request.input_bytes, 0) !=
            (ssize_t)request.input_bytes)
        _exit(127);
    dup2(input, STDIN_FILENO);
    close(input);
    memcpy(arguments, first, (size_t)--count * sizeof *arguments);
    for (char *at = bytes; at < bytes + request.argument_bytes; at += strlen(at) + 1)
        arguments[count++] = at;
    exit(tools_main(count, arguments, environ));
}

/* The tool may have an unsetenv of its own that does not work yet, as bash has. */
static void forget_preload(char **environment) {
    char **kept = environment;
    for (char **each = environment; *each; each++)
        if (strncmp(*each, "LD_PRELOAD=", strlen("LD_PRELOAD=")) != 0)
            *kept++ = *each;
    *kept = NULL;
}

static int serve(int count, char **arguments, char **environment) {
    mf_fork_request request;
    int status = 0;
    forget_preload(environment);
    while (report(status) && read_all(&request, sizeof request)) {
        char *bytes = malloc(request.argument_bytes + request.input_bytes + 1);
        pid_t child =
            bytes && read_all(bytes, request.argument_bytes + request.input_bytes) ? fork() : -1;
        if (child == 0)
            run_main(count, arguments, request, bytes);
        free(bytes);
        if (child < 0 || waitpid(child, &status, 0) < 0)
            break;
    }
    _exit(0);
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): it stands in for the C library's */
start_function __libc_start_main;

int __libc_start_main(main_function *own, int count, char **arguments, void *init, void *fini,
                      void *loader_fini, void *stack_end) {
    start_function *start;
    *(void **)&start = dlsym(RTLD_NEXT, "__libc_start_main");
    tools_main = own;
    return start(serve, count, arguments, init, fini, loader_fini, stack_end);
}
