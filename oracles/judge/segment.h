/* The ops of an entry function that lead up to one op from values that are known. */
#ifndef MF_ORACLES_JUDGE_SEGMENT_H
#define MF_ORACLES_JUDGE_SEGMENT_H

#include "eval/case.h"

typedef struct {
    const mf_case *test;
    const mf_limits *limits;
    mf_tensor *const *known; /* by value id, or NULL. Every argument is known */
    const mf_op *last;
} mf_segment;

/* In order, and ending in `last`. The caller frees the list. */
mf_ops mf_segment_ops(const mf_segment *segment);
/* The `run` of an mf_repeatable whose context is a segment. The engine may have gone on from more
 * digits of a cut than it showed, so each is shaken as if it had just been rounded. */
mf_status mf_run_segment(const void *context, mf_latitude latitude, mf_tensors *leaves,
                         int64_t *work);
/* A case of just these ops, with the known values as its inputs. */
mf_case mf_segment_as_case(const mf_segment *segment);

/* For a case that is about to get other results, since donation ties an argument to one. */
void mf_drop_donation(mf_case *test);
/* Has the case return the results of one of its entry's ops, and drops what they do not need. */
void mf_end_case_at(mf_case *test, const mf_op *last);

#endif
