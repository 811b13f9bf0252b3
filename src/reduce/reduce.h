/* The reducer. It works on the IR, never on text, so every candidate verifies; and a case that
 * runs is never traded for one that does not. docs/reduce.md describes its steps. */
#ifndef MF_REDUCE_REDUCE_H
#define MF_REDUCE_REDUCE_H

#include "eval/case.h"

typedef enum {
    MF_FULLY,
    MF_ONLY_OPS,   /* until no op can go, before shapes, types and data */
    MF_TO_ESSENCE, /* that, and ops that any other would do for become plain ones, or their kin */
} mf_depth;

/* Only `limits` and `interesting` must be set. */
typedef struct {
    mf_latitude latitude;
    const mf_limits *limits;
    mf_depth depth;

    /* Whether a candidate still shows what is wanted. It is never asked about one twice. */
    bool (*interesting)(void *context, const mf_case *candidate);
    /* Asked between tests, and during those in jobs. The best case so far is kept. */
    bool (*should_stop)(void *context);
    void *context;

    /* A candidate never gains an op that this refuses. */
    bool (*accepts)(void *context, const mf_op *op);
    /* Called as often as should_stop. `better` is a case that beats all before it, or NULL. */
    void (*report)(void *context, const mf_case *better, int tests);
    /* If not 0, `interesting` is called in up to this many forked processes and never in the
     * caller's, which must hold no engine. The result is the same for any number. */
    int jobs;
    /* `interesting` rejects what is invalid in the dialects that have no rows. Only then are their
     * ops given other types, operands and attributes. */
    bool verifies_foreign_ops;
    /* May be NULL, and is not used with jobs. Where one test of many candidates costs little more
     * than one of one, this stands in for `interesting`, and gives the place of the first that is
     * interesting, or -1. The result is the same as without it. */
    int (*first_interesting)(void *context, const mf_case *candidates, int count);
    /* Families of ops, each a line of full names. The first may be tried for any of the others. It
     * ends in NULL, or is NULL. */
    const char *const *kin;
} mf_reduce_options;

/* Replaces an interesting case by the smallest one found, and returns how many were tested. The
 * case has one set of inputs, or none; without any it is never run, and needs no entry. */
int mf_reduce(mf_case *test, const mf_reduce_options *options);
/* Cuts a copy of a case down to the op of the entry function that gives the value `id`, its
 * constant operands and sharding constraints, and the operands that `keeps` wants. The rest become
 * inputs. `recording` is of the original. */
bool mf_isolate(mf_case *copy, const mf_recording *recording, int id,
                bool (*keeps)(const void *context, const mf_op *producer), const void *context);

#endif
