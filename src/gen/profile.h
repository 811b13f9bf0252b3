/* A profile: the ops, types and shapes that one compiler takes, and how it says no. The generator,
 * the mutator and the reducer keep to it. format/profile_file.h reads and writes one. */
#ifndef MF_GEN_PROFILE_H
#define MF_GEN_PROFILE_H

#include "base/choice.h"
#include "ir/function.h"

typedef MF_ARRAY(mf_element) mf_elements;

/* Both ends are included. */
typedef struct {
    int64_t least, most;
} mf_extent;

typedef struct {
    bool listed;
    mf_elements types; /* its main types; empty for all of the profile's */
} mf_profile_op;

/* What a compiler is like, beyond the ops that it takes. */
enum {
    MF_FINITE_FLOATS =
        1, /* it promises nothing of NaN and infinities, so such runs are not judged */
    MF_SMALL_TENSORS = 2,   /* it treats every size alike, so large tensors would only cost time */
    MF_HUGE_TENSORS = 4,    /* it has libraries or threads that only very large tensors reach */
    MF_INFERRED_SHAPES = 8, /* it infers shapes, so some cases leave them out */
    MF_PLACED_BUFFERS = 16, /* it honours donation and num_partitions */
    MF_ANY_DIALECT = 32,    /* its dialects are only a guess, so the user may name another */
    MF_UNMIXED_DIALECTS = 64, /* it takes one of its dialects in a module, so a pack has only one */
    MF_VALIDATES =
        128, /* it refuses what MLIR allows beyond a specification, as tosa-validate does */
    MF_QUANTIZES = 256, /* it takes StableHLO's quantised types */
    MF_TAKES_STRINGS = 512,
    MF_MANY_HOSTS = 1024, /* it takes graphs whose ops are placed on several hosts */
};

typedef struct {
    mf_arena arena;                        /* holds all the lists */
    MF_ARRAY(const mf_dialect *) dialects; /* to generate in, by turns */
    unsigned habits;
    mf_policy policy;
    mf_latitude latitude; /* MF_NOMINAL for the target's own */
    int llvm;             /* the release that it is built on; 0 if that is not known */
    mf_elements types;    /* empty for all */
    mf_extent ranks, sizes, elements;
    mf_profile_op *ops;              /* by index in the registry; NULL if it takes every op */
    MF_ARRAY(const char *) refusals; /* parts of messages, in which '*' stands for any text */
} mf_profile;

/* One that takes everything. */
mf_profile *mf_profile_new(void);
void mf_profile_free(mf_profile *profile); /* takes NULL too */
/* The op's entry, listed or not. From the first call on, the profile takes only listed ops. */
mf_profile_op *mf_profile_entry(mf_profile *profile, const mf_registry *registry,
                                const mf_op_kind *kind);

static inline void mf_follow_profile(mf_choices *choices, const mf_profile *profile) {
    if (profile && profile->policy.percents)
        choices->policy = profile->policy;
}

/* NULL unless it names just one. */
static inline const mf_dialect *mf_sole_dialect(const mf_profile *profile) {
    return profile && profile->dialects.count == 1 ? profile->dialects.items[0] : NULL;
}

/* -1 if it is not there. */
int mf_find_element(mf_elements elements, mf_element element);
/* The first element type other than i1 among an op's operands and then its results, or else i1. */
mf_element mf_main_element(const mf_op *op);
/* Modules, functions, constants and terminators that go nowhere need no listing. */
bool mf_needs_listing(const mf_op_kind *kind);

/* A NULL profile takes everything. */
bool mf_profile_lists(const mf_profile *profile, const mf_op_kind *kind);
/* Looks at the op's operands, results and block arguments, but not at the ops inside it. */
bool mf_profile_takes(const mf_profile *profile, const mf_op *op);
/* The first op in the module that it does not take, or NULL. */
const mf_op *mf_first_outside(const mf_profile *profile, const mf_module *module);
/* Whether a compiler's message means "unsupported". */
bool mf_is_refusal(const mf_profile *profile, const char *message);

#endif
