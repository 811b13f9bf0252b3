/* What a run does to the world outside it, which a transformation must keep: its calls to external
 * functions and its unregistered ops, in order, and what it leaves in the buffers that it was lent.
 * A trace owns its tensors, and points into the module that was run. */
#ifndef MF_EVAL_TRACE_H
#define MF_EVAL_TRACE_H

#include "base/choice.h"
#include "eval/interpreter.h"

/* The outside world. Two runs that do the same get the same answers from it. */
typedef struct {
    uint64_t seed;
    /* A result of an event, or the new contents of a buffer that it was passed. */
    mf_tensor *(*answer)(const void *context, mf_choices *choices, mf_element element,
                         mf_dims shape);
    const void *context;
} mf_world;

typedef struct {
    const mf_op *op; /* an unregistered op, or a function without a body */
    mf_tensors operands, results;
} mf_event;

/* The caller sets `world` and zeroes the rest. */
struct mf_trace {
    mf_world world;
    MF_ARRAY(mf_event) events;
    mf_tensors arguments; /* on return, as the `buffers` of mf_run_options */
    mf_tensors lent;      /* the memrefs that events gave; on return, what they hold */
    int64_t effort;       /* the run's steps and work */
};

void mf_trace_free(mf_trace *trace);
/* "@name" or "dialect.op". The caller frees it. */
char *mf_event_name(const mf_event *event);

/* Whether it has no row, no regions, and is of no dialect that misfold knows to exist. Such an op
 * means nothing to a compiler either, which must therefore keep it as it is. */
bool mf_is_unregistered(const mf_op *op);
/* For a frame with a trace. `op` is as in mf_event; `values` has its operands, and gets its
 * results. */
mf_status mf_record_event(mf_frame *frame, const mf_op *op, mf_tensors *values);
/* For such a frame, when its function has returned. */
mf_status mf_finish_trace(mf_frame *frame, const mf_op *function);

#endif
