/* The state of one reduction: it turns a step's edits into candidates, screens them, has them
 * tested, and keeps the best. */
#ifndef MF_REDUCE_SEARCH_H
#define MF_REDUCE_SEARCH_H

#include "reduce/pool.h"
#include "reduce/reduce.h"
#include "reduce/step.h"

typedef struct {
    mf_case *best;
    const mf_reduce_options *options;
    bool tidies;   /* dead ops, functions and arguments are swept out of each candidate */
    bool may_grow; /* the next candidate that is kept may have more ops */
    int ops, tests;

    /* The rest is the search's own. */
    int fewest_ops;
    mf_survey survey;
    bool runs;
    mf_limits fuel; /* for a candidate's run */
    int *refused;   /* by kind: how many of the best case's ops are not accepted */
    mf_map seen;    /* hashes of the candidates that need no test */
    mf_map foreign; /* hashes of the original's ops that have no row */
    mf_arena arena;
    int jobs, misses;
    mf_pool pool;
} mf_search;

void mf_search_begin(mf_search *search, mf_case *test, const mf_reduce_options *options);
void mf_search_end(mf_search *search);

/* Tries a step's edits in order from `*index` on, until one is kept. `*index` is left at that one,
 * since it then means the next thing. */
bool mf_search_next(mf_search *search, mf_reducer_step *step, int width, int *index);
/* Whether mf_tidy would change nothing. */
bool mf_search_is_tidy(const mf_search *search);
/* Goes back to a case that was once the best, and takes it over. */
void mf_search_return_to(mf_search *search, mf_case *earlier);

#endif
