/* Passes, and pipelines of them. */
#ifndef MF_REWRITE_PASS_H
#define MF_REWRITE_PASS_H

#include "base/counters.h"
#include "base/diagnostic.h"
#include "ir/ir.h"

/* One run of one pass. */
typedef struct {
    mf_module *module;
    const mf_limits *limits;
    mf_error *error;
    const char *options;                /* what stood in braces after its name, or "" */
    bool changed;                       /* for the pass to set */
    const struct mf_rewriter *rewriter; /* see rewrite/driver.h; or NULL */
    mf_diagnostics *diagnostics;        /* for mf_emit; NULL if nobody listens */
    mf_counters *counters;              /* of the rows that a lowering uses; or NULL */
} mf_pass_run;

typedef struct mf_pass {
    const char *name; /* upstream's, where it has the same pass */
    const char *summary;
    mf_status (*run)(mf_pass_run *run);
} mf_pass;

typedef MF_ARRAY(const mf_pass *) mf_passes;

/* The passes that need only traits. */
extern const mf_pass mf_fold_pass, mf_cse_pass, mf_dce_pass, mf_symbol_dce_pass, mf_inline_pass;
/* Those that need `flow` too. */
extern const mf_pass mf_licm_pass, mf_sccp_pass;

/* Those, then each dialect's own. The caller frees the list's items. */
mf_passes mf_all_passes(const mf_registry *registry);

/* Runs "a,b{option=1},c=option=1" on `run->module`, and verifies it after each pass. MLIR's
 * anchors, as in "builtin.module(func.func(a))", are taken and make no difference. */
mf_status mf_run_pipeline(mf_pass_run *run, const char *pipeline);

/* Replaces the op's results by constants if its operands are constants and every result is defined
 * and small. Returns whether it did, and then the op is erased. */
bool mf_try_fold(mf_op *op);

#endif
