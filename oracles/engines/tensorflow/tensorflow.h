/* What the targets that run in TensorFlow share. All but tf-passes are sent a GraphDef. */
#ifndef MF_ORACLES_ENGINES_TENSORFLOW_TENSORFLOW_H
#define MF_ORACLES_ENGINES_TENSORFLOW_TENSORFLOW_H

#include "format/graphdef.h"
#include "oracles/run/blame.h"
#include "oracles/run/python.h"

#define MF_NO_ONEDNN "no-onednn" /* a session's argument */
#define MF_UNOPTIMISED "disable_meta_optimizer: true"

/* With oneDNN, and without. */
extern const mf_engine mf_tensorflow_engine, mf_plain_tensorflow_engine;
/* Of its kernels, which its folders call too. */
extern const mf_liberties mf_tensorflow_numerics;
extern const char mf_tensorflow_engine_py[];

/* Also learns which kernels the device has: "CPU" or "XLA_CPU_JIT". */
mf_status mf_tensorflow_open(mf_target *target, const char *device, mf_error *error);
mf_status mf_tensorflow_open_with(mf_target *target, const mf_engine *engine, const char *device,
                                  mf_error *error);
/* Whether that device has a kernel for the op and its types, and the kernel takes its attributes.
 */
bool mf_tensorflow_accepts(const mf_target *target, const mf_op *op);

/* One way of asking about a case. */
typedef struct {
    const char *action;
    const char *function; /* of tensorflow_engine.py, behind the action */
    json_t *options;      /* freed by whatever is given the query */
    mf_graphdef_options graph;
} mf_graph_query;

/* It is sent the inputs unless the action gives `text`. */
mf_status mf_tensorflow_ask(mf_target *target, mf_graph_query query, const mf_case *test,
                            mf_outcome *outcome, mf_buffer *text, mf_error *error);
const char *mf_tensorflow_reproduce(const mf_target *target, mf_graph_query query,
                                    const mf_evidence *evidence, mf_buffer *script);
/* `run` is as in mf_user_script, and calls a Python function `f`. */
const char *mf_tensorflow_restate(mf_target *target, const char *run, const mf_evidence *evidence,
                                  mf_buffer *script);
const char *mf_tensorflow_translate(mf_target *target, const mf_evidence *evidence,
                                    mf_buffer *text);

/* A family, for a target's `kin`. */
#define MF_TF_ORDERINGS "tf.Less tf.LessEqual tf.Greater tf.GreaterEqual"

#endif
