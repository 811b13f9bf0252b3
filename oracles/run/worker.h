/* A worker: a process that stays up and runs one module after another. docs/workers.md has the
 * protocol. A worker that dies, hangs or talks nonsense is stopped, and the next request starts a
 * new one. */
#ifndef MF_ORACLES_RUN_WORKER_H
#define MF_ORACLES_RUN_WORKER_H

#include "base/process.h"
#include "oracles/run/target.h"

#include <jansson.h>

enum { MF_WORKER_PROTOCOL = 1 };

/* The caller sets `command`, which must outlive the worker, and zeroes the rest. */
typedef struct {
    mf_command command;
    mf_process process;
    char *engine; /* the name and version that it gave */
    int served;
    bool forks; /* it answers through a child, and replaces one that ends */
} mf_worker;

/* Gives MF_DIED or MF_TIMED_OUT, with the worker's last words, if it does not greet as it should.
 */
mf_status mf_worker_start(mf_worker *worker, mf_error *error);
void mf_worker_stop(mf_worker *worker);
/* The next request goes to a process that has served no other. */
void mf_worker_renew(mf_worker *worker);
void mf_worker_free(mf_worker *worker);

typedef struct {
    const char *action;
    json_t *options; /* borrowed */
    const mf_module *module;
    const mf_tensor_sets *inputs; /* or NULL */
    const char *text;             /* sent in place of the module, if that is NULL */
    mf_span binary;               /* or this, which misfold's own workers take as bytes */
} mf_request;

/* Fills in the outcome's results, or its failure, or else `text`. An error that the engine reports
 * is left as `unsupported`, with its message, for the target to think worse of. */
mf_status mf_worker_ask(mf_worker *worker, const mf_request *request, double timeout,
                        mf_outcome *outcome, mf_buffer *text, mf_error *error);

#endif
