/* The interpreter: mf_run for everyone, and the rest for rows' evaluators.
 *
 * An evaluator reads its operands, yields each result, and returns MF_OK or the run's failure.
 * Before it is called, the op's `infer` has accepted the operands' real shapes, and its results are
 * known to be within the limits. A value is released at its last use. */
#ifndef MF_EVAL_INTERPRETER_H
#define MF_EVAL_INTERPRETER_H

#include "base/choice.h"
#include "ir/function.h"
#include "ir/infer.h"

typedef struct mf_trace mf_trace;

typedef struct {
    mf_latitude latitude;
    const mf_limits *limits;
    /* If not NULL, told of each argument and result as it gets its value. */
    void (*observe)(void *context, const mf_value *value, const mf_tensor *contents);
    void *context;
    /* See eval/trace.h. Without one, external functions and unregistered ops are unsupported. */
    mf_trace *trace;
    mf_buffer *console; /* gets what the program prints; or NULL */
    int64_t *work;      /* gets the run's element operations; or NULL */
    /* Gets what each argument holds on return, and NULL for one that is no memref; or NULL. */
    mf_tensors *buffers;
} mf_run_options;

/* Appends the function's results to `results`. The `origin` of an open or poison result is the
 * mf_op that made it so. A memref goes in and comes out as the tensor that it holds. */
mf_status mf_run(const mf_run_options *options, const mf_op *function, const mf_tensors *inputs,
                 mf_tensors *results, mf_error *error);
/* For an input, and its entry among the `buffers`. One that is as it came is not a result. */
static inline bool mf_is_changed(const mf_tensor *input, const mf_tensor *buffer) {
    return buffer && buffer != input &&
           (!mf_is_exact(buffer) || !mf_tensors_identical(buffer, input));
}

/* Fails unless the inputs suit the function. */
mf_status mf_check_inputs(const mf_op *function, const mf_tensors *inputs, mf_error *error);

typedef struct {
    mf_tensor *contents;
    int uses_left; /* negative if it must stay until its region ends */
    int64_t bytes; /* that the frame has counted for it */
} mf_slot;

/* The values of one line of calls. */
typedef struct {
    MF_ARRAY(mf_slot) slots; /* by value id */
    MF_ARRAY(int) held;
} mf_locals;

/* A value that an op has put by for the rest of the run. */
typedef struct {
    const mf_op *op;
    mf_tensor *contents;
} mf_kept_value;

/* Ops that go on while later ones run. Their dialect begins a struct of its own with this. */
typedef struct mf_background {
    /* Called before each op and terminator of a block, to finish whatever that must wait for. */
    mf_status (*await)(mf_frame *frame, const mf_op *next);
    void (*end)(mf_frame *frame);
} mf_background;

struct mf_frame {
    mf_numerics numerics; /* for kernels; its origin is the op that is being evaluated */
    mf_run_options options;
    mf_error *error;
    bool keeps_values; /* nothing is released early: for running a module as it is being built */
    MF_ARRAY(mf_kept_value) kept; /* oldest first */
    const mf_dims *point; /* of the innermost op that runs its region at each point, or NULL */
    /* What resources hold, as their dialect lays it out; or NULL. It is counted like any tensor,
     * so that a reference is a snapshot. */
    mf_tensor *state;
    mf_tensor *accesses; /* to those resources, for a dialect that checks their order; or NULL */
    mf_background *background; /* or NULL */
    struct mf_memory *memory;  /* see eval/memref.h; or NULL */
    int64_t effects;           /* how many writes to memory and events there have been */
    struct mf_device *device;  /* see eval/grid.h; or NULL */
    /* Set by an op that fails for lack of a grid. mf_run then starts again on so many devices. */
    int wanted_partitions;

    /* The rest is the interpreter's own. */
    __typeof__((mf_locals){0}.slots) slots;
    __typeof__((mf_locals){0}.held) held;
    MF_ARRAY(const mf_op *) calls;
    int depth;
    int64_t steps, work, bytes, reported_effort;
    mf_arena scratch;
    const mf_op *inferred_op;
    mf_types inferred;
    const mf_block *next_block;
    mf_tensors passed;
    mf_tensors *diverted; /* gets results in place of their values; or NULL */
};

/* For running ops one at a time. mf_bind takes over the reference; for a memref, that may be to the
 * contents of a new buffer. */
void mf_frame_start(mf_frame *frame, const mf_run_options *options, mf_error *error);
void mf_frame_end(mf_frame *frame);
mf_status mf_bind(mf_frame *frame, const mf_value *value, mf_tensor *contents);
/* The same for an argument that is bound once, for many runs of its block. */
mf_status mf_bind_for_loop(mf_frame *frame, const mf_value *value, mf_tensor *contents);
mf_status mf_eval_op(mf_frame *frame, const mf_op *op);
/* For the evaluator of `original`: runs an op in its place, whose values have the ids of its own.
 */
mf_status mf_eval_instead(mf_frame *frame, const mf_op *op, const mf_op *original);
/* Runs an op on scalars at many points at once: on `operands`, which have one shape, in place of
 * its own. The op is elementwise, or has no operands. Appends its results. */
mf_status mf_eval_lanes(mf_frame *frame, const mf_op *op, const mf_tensors *operands,
                        mf_tensors *results);

/* Borrowed, and NULL if the value has none. */
static inline mf_tensor *mf_contents(const mf_frame *frame, const mf_value *value) {
    return value->id < frame->slots.count ? frame->slots.items[value->id].contents : NULL;
}

static inline const mf_tensor *mf_operand(const mf_frame *frame, const mf_op *op, int index) {
    return mf_contents(frame, mf_operand_value(op, index));
}

/* A reference of the caller's own. At the value's last use it is the only one, so that mf_unshare
 * need not copy; the operand cannot be read again afterwards. */
mf_tensor *mf_take_operand(mf_frame *frame, const mf_op *op, int index);
/* Takes the operands from `first` up to but not including `end`, and appends them. */
void mf_take_operands(mf_frame *frame, const mf_op *op, int first, int end, mf_tensors *values);

/* With the operands' real shapes and values. */
mf_inference mf_inference_at(const mf_frame *frame, const mf_op *op, mf_arena *arena);
/* Checks the op against its operands' real shapes. Only an op with MF_OWN_SHAPES need ask. */
mf_status mf_infer_from_values(mf_frame *frame, const mf_op *op);
/* The shape that inference gives a result. Ask before running any region. */
mf_dims mf_result_shape(const mf_frame *frame, const mf_op *op, int index);

/* These take over their references. mf_yield gives the only result; mf_yield_all frees the list. */
mf_status mf_yield(mf_frame *frame, const mf_op *op, mf_tensor *result);
mf_status mf_yield_all(mf_frame *frame, const mf_op *op, mf_tensors *results);
/* Yields the results if `status` is MF_OK, and otherwise frees them and returns it. */
mf_status mf_finish(mf_frame *frame, const mf_op *op, mf_status status, mf_tensors *results);

/* Adds to the frame's `kept`, and counts against its memory. */
void mf_keep_value(mf_frame *frame, const mf_op *op, const mf_tensor *contents);
/* Only counts it, for a tensor that something else holds to the end of the run. */
void mf_count_kept(mf_frame *frame, const mf_tensor *contents);

/* Runs a region, or calls a function, on `values`, and leaves there what it yields. The caller
 * frees the list whatever the outcome. */
mf_status mf_run_region(mf_frame *frame, const mf_region *region, mf_tensors *values);
mf_status mf_call(mf_frame *frame, const mf_op *function, mf_tensors *values);

/* A call of a function of one block, which may pause between its ops. */
typedef struct {
    const mf_op *function;
    mf_tensors values; /* its arguments and, once it has ended, its results */
    const mf_op *next; /* where it has paused; NULL at first */
    bool ended;
    mf_locals locals;
} mf_coroutine;

/* Runs it up to its end, or to an op that is not ready. */
mf_status mf_resume(mf_frame *frame, mf_coroutine *call,
                    bool (*is_ready)(const mf_frame *frame, const mf_op *op));
void mf_coroutine_free(mf_frame *frame, mf_coroutine *call);

/* For a terminator with successors: goes to one, with a range of the op's operands. */
mf_status mf_branch(mf_frame *frame, const mf_op *op, int successor, int first, int end);

/* Reads an integer or a bool that steers the run, and so must be exact. `what` names it. */
mf_status mf_decide(mf_frame *frame, const mf_op *op, const mf_tensor *value, const char *what,
                    mf_scalar *decided);
/* For an op that runs others without mf_eval_op. */
mf_status mf_count_step(mf_frame *frame, const mf_op *op);
/* Counts element operations beyond one for each element of the results. Call it before the work. */
mf_status mf_spend(mf_frame *frame, const mf_op *op, int64_t work);
/* Checks the size of a temporary tensor, or of a table as long as one, before it is made. */
mf_status mf_afford(mf_frame *frame, const mf_op *op, mf_element element, mf_dims shape);

/* Evaluators that rows may use as they are. */
mf_status mf_eval_kernel(mf_frame *frame, const mf_op *op);   /* the row's kernel */
mf_status mf_eval_constant(mf_frame *frame, const mf_op *op); /* for MF_CONSTANT */
mf_status mf_eval_identity(mf_frame *frame, const mf_op *op); /* each operand as a result */
mf_status mf_eval_call(mf_frame *frame, const mf_op *op);     /* for MF_FLOW_CALL */
mf_status mf_eval_reshape(mf_frame *frame, const mf_op *op);  /* of operand 0 */
mf_status mf_eval_tuple(mf_frame *frame, const mf_op *op);
mf_status mf_eval_concatenate(mf_frame *frame, const mf_op *op); /* along its first attribute */
/* For MF_FLOW_LOOP, with a region that tests the operands and one that gives their next values. */
mf_status mf_eval_while(mf_frame *frame, const mf_op *op);
/* For MF_FLOW_BRANCH. If the selector is not exact, the results permit those of every region.
 * A region that has arguments is given the operands after the selector. */
mf_status mf_eval_branch(mf_frame *frame, const mf_op *op);

#endif
