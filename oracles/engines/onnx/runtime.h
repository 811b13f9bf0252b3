/* The engines that take an ONNX model. Each is a table, and the functions here are their targets'.
 *
 * Options are "name=value,name=value", in which '+' stands for the comma of a list. A case file may
 * hold options, so only those of the table are passed on. */
#ifndef MF_ORACLES_ENGINES_ONNX_RUNTIME_H
#define MF_ORACLES_ENGINES_ONNX_RUNTIME_H

#include "oracles/run/python.h"

typedef struct {
    const char *name;
    const char *values;  /* that it may have, with spaces between them; NULL for a list of names */
    const char *drawn;   /* those that hunts try, likewise; or NULL */
    const char *culprit; /* what is to blame if a failure needs it; NULL for the option itself */
} mf_onnx_option;

typedef struct {
    mf_python_library library;
    const char *source;            /* of the Python module that has `run` and `load` */
    const mf_onnx_option *options; /* ends in one without a name */
    const char *plainest;          /* options under which it optimises least; or NULL */
    const char *thorough;          /* those that `diff` tries too, with spaces between; or NULL */
    const char *refused;           /* ops with regions that it lacks, likewise */
} mf_onnx_runtime;

typedef struct {
    mf_python_state python;
    const mf_onnx_runtime *runtime;
    int64_t counted; /* runs whose optimisers a hunt has asked for */
    mf_map answers;  /* for mf_onnx_accepts */
} mf_onnx_state;

mf_status mf_onnx_open(mf_target *target, const mf_onnx_runtime *runtime, mf_error *error);
/* With no `inputs`, the answer is text. */
mf_status mf_onnx_ask(mf_target *target, const char *action, const mf_op *function,
                      const mf_tensor_sets *inputs, const char *options, mf_outcome *outcome,
                      mf_buffer *text, mf_error *error);
mf_status mf_onnx_run(mf_target *target, const mf_case *test, const char *options,
                      mf_outcome *outcome, mf_error *error);
const char *mf_onnx_reproduce(mf_target *target, const mf_evidence *evidence, mf_buffer *script);
const char *mf_onnx_restate(mf_target *target, const mf_evidence *evidence, mf_buffer *script);
const char *mf_onnx_translate(mf_target *target, const mf_evidence *evidence, mf_buffer *model);

/* options.c */
mf_status mf_onnx_check_options(const mf_target *target, const char *options, mf_error *error);
/* The target's argument and then `options`, as a worker takes them. The caller frees the object. */
json_t *mf_onnx_options(const mf_target *target, const char *options);
void mf_onnx_choose_options(const mf_target *target, mf_batch batch, mf_choices *choices,
                            mf_buffer *options);
void mf_onnx_list_options(const mf_target *target, mf_strings *options);
/* Blames each of the evidence's options that the failure needs. */
void mf_onnx_blame_options(mf_target *target, const mf_evidence *evidence, mf_blame *blame);
/* Whether the case is right once this option is added to the evidence's. */
bool mf_onnx_is_cured_by(mf_target *target, const mf_evidence *evidence, const char *option);

/* faults.c. Each tries for one fault that shows under many ops, and if it is that, blames it. */
/* `cure` is the engine's option against it, or NULL. */
bool mf_onnx_blame_saturation(mf_target *target, const mf_evidence *evidence, const char *cure,
                              mf_blame *blame);
bool mf_onnx_blame_integers_in(mf_element real, mf_target *target, const mf_evidence *evidence,
                               mf_blame *blame);

/* accepts.c */
bool mf_onnx_accepts(const mf_target *target, const mf_op *op);

/* The fields that their targets share. */
#define MF_ONNX_TARGET                                                                             \
    .argument = MF_SETTING, .close = mf_python_close, .reset = mf_python_reset,                    \
    .accepts = mf_onnx_accepts, .choose_options = mf_onnx_choose_options,                          \
    .list_options = mf_onnx_list_options, .reproduce = mf_onnx_reproduce,                          \
    .restate = mf_onnx_restate, .translate = mf_onnx_translate

extern const char mf_onnx_worker_py[], mf_onnx_source_py[];
/* For an mf_python_library. The worker knows each engine's module as "engine". */
#define MF_ONNX_MODULES(source)                                                                    \
    MF_WORDS("onnx_worker", mf_onnx_worker_py, "onnx_source", mf_onnx_source_py, "engine", source)

#endif
