/* What the targets that run misfold's own lowering share. */
#ifndef MF_ORACLES_ENGINES_BUILTIN_LOWERED_H
#define MF_ORACLES_ENGINES_BUILTIN_LOWERED_H

#include "lower/lower.h"
#include "oracles/run/target.h"

typedef struct {
    mf_element element;
    mf_dims shape;
} mf_c_output;
typedef MF_ARRAY(mf_c_output) mf_c_outputs;

/* Appends the case as C, by every step of lowering; or fails the outcome, and returns false.
 * `shapes` gets those of the results, which only lowering may know; the caller frees its items. */
bool mf_case_to_c(mf_target *target, const mf_case *test, mf_buffer *source, mf_c_outputs *shapes,
                  mf_outcome *outcome);
/* For targets that run that C. */
void mf_list_c_lowerings(mf_target *target);
bool mf_c_accepts(const mf_target *target, const mf_op *op);
int64_t mf_c_fuel(const mf_target *target);
/* How many elements the entry function returns. */
size_t mf_c_output_count(const mf_c_outputs *shapes);
/* The bits of a set of inputs, as misfold_run takes them. The caller frees them. */
uint64_t *mf_c_inputs(const mf_tensors *inputs, size_t *count);
/* Records how one run ended: as a set of results, or as the outcome's failure. */
void mf_c_take_outputs(const mf_c_outputs *shapes, uint64_t ending, const uint64_t *outputs,
                       mf_outcome *outcome);
/* Appends a main function that runs each set of inputs, and writes its ending and its outputs to
 * standard output as 64-bit words. */
void mf_append_c_main(mf_buffer *source, const mf_target *target, const mf_case *test,
                      const mf_c_outputs *shapes);
/* A shell script that has the command `compiler` build the case, and checks the wrong element. */
const char *mf_reproduce_in_c(mf_target *target, const char *compiler, const mf_evidence *evidence,
                              mf_buffer *script);

/* Contraction would change results that the strict latitude fixes. */
#define MF_C_COMPILE_ARGUMENTS " -ffp-contract=off -o \"$1/case\" \"$1/case.c\" -lm"

#endif
