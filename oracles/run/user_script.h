/* A reproducer in the user's own terms: a few lines of a framework's Python that end in an
 * assertion. A framework may lower them to another module than the case, so each is run first. */
#ifndef MF_ORACLES_RUN_USER_SCRIPT_H
#define MF_ORACLES_RUN_USER_SCRIPT_H

#include "oracles/run/target.h"

typedef struct {
    const char *name;    /* of the file */
    const char *program; /* imports, NumPy as np among them, and definitions */
    const char *run;     /* lines that make the sequence `results` from the list `args` */
    /* NULL, or a line that prints the MLIR that the program stands for. That must mean what the
     * case does. */
    const char *lowering;
    bool same_value; /* the wrong element must be the very one that the target gave */
} mf_user_script;

/* For a target with an mf_python_state. If the script fails as the evidence does, appends it and
 * returns its name, as a target's `restate` does. */
const char *mf_confirm_user_script(const mf_target *target, const mf_evidence *evidence,
                                   mf_user_script parts, mf_buffer *out);

/* The name of a NumPy dtype, in quotes. */
void mf_append_numpy_dtype(mf_buffer *out, mf_element element);
/* Nested lists. */
void mf_append_python_values(mf_buffer *out, const mf_tensor *tensor);
/* False if it has no short form. */
bool mf_append_numpy_array(mf_buffer *out, const mf_tensor *tensor);
void mf_append_python_tuple(mf_buffer *out, mf_dims dims);

#endif
