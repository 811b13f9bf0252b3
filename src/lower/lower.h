/* Lowering, in steps with a table of ops each: tf to StableHLO, StableHLO to loops (scf, arith,
 * math and tensor), elementwise ops on tensors to ops on scalars, and what is then left to C.
 *
 * A lowered program is defined wherever the original is, even where that is only open. Function
 * signatures do not change. */
#ifndef MF_LOWER_LOWER_H
#define MF_LOWER_LOWER_H

#include "rewrite/pass.h"

/* The steps from IR to IR, in order, and then NULL. Each gives MF_UNSUPPORTED for what it lacks. */
extern const mf_pass *const mf_lowering_passes[];

/* Whether a step takes the op itself, whatever is in its regions. It leaves alone, and so takes, an
 * op of another dialect. */
bool mf_lowers_to_hlo(const mf_op *op);
bool mf_lowers_to_loops(const mf_op *op);
/* About how many times the op's innermost loop runs, once it is lowered. */
int64_t mf_lowered_trips(const mf_op *op);
/* Whether all the steps together take the op itself. */
bool mf_lowers_to_c(const mf_op *op);
/* Logs every row as used no times, so that a tally shows those that never are. */
void mf_log_hlo_rows(mf_counters *log);
void mf_log_loop_rows(mf_counters *log);
void mf_log_c_rows(mf_counters *log);

/* Appends C that includes no header, needs only libm, and defines
 *
 *     int misfold_run(const uint64_t *inputs, uint64_t *outputs, int64_t fuel);
 *
 * Each array has the bits of every element of every argument or result, in order. Each trip of a
 * loop burns a unit of fuel. It returns an mf_c_ending. `entry` has been through every step. */
mf_status mf_emit_c(const mf_op *entry, const mf_limits *limits, mf_counters *log, mf_buffer *out,
                    mf_error *error);

typedef enum { MF_C_RETURNED, MF_C_OUT_OF_FUEL, MF_C_UNDEFINED } mf_c_ending;

/* The functions of libm that the C may call, ending in one without a name. */
typedef struct {
    const char *name;
    int arity;
    void (*address)(void);
} mf_c_import;

extern const mf_c_import mf_c_imports[];

#endif
