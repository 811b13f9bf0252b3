/* The upstream passes that hunts draw, and the pipelines that are made of them. docs/mlir.md lists
 * those that are left out. */
#ifndef MF_ORACLES_ENGINES_MLIR_PASSES_H
#define MF_ORACLES_ENGINES_MLIR_PASSES_H

#include "oracles/run/target.h"

/* What a module may hold that a pass looks for. */
enum {
    MF_HAS_SCALARS = 1 << 0, /* every module has */
    MF_HAS_MATH = 1 << 1,
    MF_HAS_LOOPS = 1 << 2, /* scf.for, scf.while or scf.if */
    MF_HAS_PARALLEL = 1 << 3,
    MF_HAS_FORALL = 1 << 4,
    MF_HAS_BRANCHES = 1 << 5,
    MF_HAS_NESTS = 1 << 6, /* of affine loops */
    MF_HAS_MAPS = 1 << 7,  /* affine.apply and its like */
    MF_HAS_BUFFERS = 1 << 8,
    MF_HAS_TENSORS = 1 << 9,
    MF_HAS_LINALG = 1 << 10, /* on tensors */
    MF_HAS_LINALG_BUFFERS = 1 << 11,
    MF_HAS_PACKS = 1 << 12,
    MF_HAS_VECTORS = 1 << 13,
    MF_HAS_TOSA = 1 << 14,
    MF_HAS_BUFFERIZED = 1 << 15, /* allocations that nothing frees yet */
};
typedef unsigned mf_forms;

typedef struct {
    const char *text; /* of each <a|b|...> in it, one is drawn */
    mf_forms needs;   /* any one of them */
    int weight;       /* 0 for a pass that runs only when it is named */
    mf_forms makes, removes;
    const char *relaxed_by; /* NULL, or the part of its text that asks it to round otherwise */
} mf_mlir_pass;

extern const mf_mlir_pass mf_mlir_passes[];
extern const int mf_mlir_pass_count;

/* pipelines.c. Each pipeline is for this version, with the nesting that it needs. */
mf_forms mf_forms_of(const mf_module *module);
/* Passes that each match what the module has, or what an earlier one makes. Some are drawn by
 * weight, and some because it is their turn. */
void mf_draw_pipeline(const mf_target *target, mf_forms forms, int64_t turn, mf_choices *choices,
                      mf_buffer *pipeline);
/* Appends the passes that `diff` tries. */
void mf_list_common_passes(const mf_target *target, mf_strings *pipelines);
/* For a target's `list_passes`: those of its pipeline, or else all that this version may draw. */
void mf_list_mlir_passes(const mf_target *target, mf_strings *passes);
/* Fits a target's usual dialects and its latitude to the pipeline that it names. */
void mf_aim_at_pipeline(mf_target *target, const char *pipeline);

/* faults.c. The name of the fault that a reduced case shows in the last of these passes, or NULL.
 */
const char *mf_find_pass_fault(const char *pipeline, const mf_evidence *evidence);

#define MF_SCRIPT_ENTRY "entry-point=misfold."
#define MF_SCRIPT_START "transform-interpreter{" MF_SCRIPT_ENTRY

/* scripts.c. A pipeline names one of misfold's transform scripts as the `entry-point` of
 * transform-interpreter. This gives them all as a module on one line, which the caller frees; or
 * NULL if it names none. */
char *mf_transform_scripts(const char *pipeline);
/* Where the pipeline's passes, `names`, run such a script, puts that in their place:
 * "misfold.tile". */
void mf_name_scripts(const char *pipeline, mf_strings *names);
/* Masked vectorisation trusts that its vectors are no shorter than a size that is dynamic. */
bool mf_outgrows_vectors(const char *pipeline, const mf_case *test);
/* The module's text with those scripts as its first op, which the caller frees. */
char *mf_with_scripts(const char *pipeline, mf_span text);
/* Takes them out of what mlir-opt printed. */
void mf_remove_scripts(mf_buffer *printed);

#endif
