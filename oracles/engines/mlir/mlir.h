/* An installation of upstream MLIR, which is the state of the targets that use it. */
#ifndef MF_ORACLES_ENGINES_MLIR_MLIR_H
#define MF_ORACLES_ENGINES_MLIR_MLIR_H

#include "oracles/run/engine.h"
#include "oracles/run/filter.h"

#define MF_ALLOW_UNREGISTERED "--allow-unregistered-dialect"

extern const mf_engine mf_mlir_engine;

typedef struct {
    char *folder, *opt;       /* where mlir-opt really is, and its path */
    const char *command;      /* shell source for a tool that stands in for mlir-opt; or NULL */
    char *help;               /* its --help, once that is needed */
    mf_map spellings;         /* by pass: what mf_mlir_spelling gives, or "" */
    char *runner, *libraries; /* for the JIT: its path, and a flag or NULL */
    mf_map accepted;          /* by probe.c's signature of an op: its answer */
    bool accepts_all;
    mf_arena arena;
} mf_mlir;

/* For a target's `open` and `close`. */
mf_status mf_open_mlir(mf_target *target, mf_error *error);
void mf_close_mlir(mf_target *target);

/* Whether this version lists every pass and option that a piece of a pipeline names. */
bool mf_mlir_has(const mf_target *target, const char *passes);
/* One pass with its options, nested as this version needs it in a pipeline on a module; NULL if the
 * version does not take it. That costs a run at first. The target owns the text. */
const char *mf_mlir_spelling(const mf_target *target, const char *pass);
/* Runs mlir-opt as mf_run_filter does. The pipeline may leave out "builtin.module(...)". A pass
 * that leaves invalid IR is a crash. */
mf_status mf_run_mlir_opt(const mf_target *target, const char *pipeline, mf_span text,
                          mf_process *process, mf_outcome *outcome, mf_error *error);
/* The same for a pack. In a hunt, it leaves out each public function that mlir-opt reports an error
 * in, which is far quicker than finding them by halves. */
mf_status mf_run_mlir_opt_on_pack(const mf_target *target, const char *pipeline, char *text,
                                  mf_process *process, mf_outcome *outcome, mf_error *error);
/* "--pass-pipeline=builtin.module(...)", which the caller frees. */
char *mf_pipeline_flag(const char *pipeline);
/* Appends shell source for a file in the folder of this mlir-opt, or of $MISFOLD_MLIR_BIN if that
 * is set. */
void mf_append_mlir_tool(mf_buffer *out, const mf_target *target, const char *tool);

/* dumps.c. After a run while the target `counts_changes`, fills in what fired. After a failure,
 * that is the pass that was running. */
void mf_read_fired_passes(const mf_process *process, mf_outcome *outcome);

/* probe.c. For a target's `accepts`: whether this version parses and verifies such an op. */
bool mf_mlir_accepts(const mf_target *target, const mf_op *op);

#endif
