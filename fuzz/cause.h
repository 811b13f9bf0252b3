/* Telling causes apart, and recognising the ones that a job has met. */
#ifndef MF_FUZZ_CAUSE_H
#define MF_FUZZ_CAUSE_H

#include "oracles/target.h"

/* A compiler's message without what differs from case to case: numbers, types, names and places.
 * The caller frees it. */
char *mf_normalise_message(const char *message);

/* A finding's id, such as "xla-dynamic_slice-3fa9c1": from the target, the verdict, and for a crash
 * its message, or else the reduced case's root op, which of its operands are constants, and the
 * culprits. The caller frees it. */
char *mf_name_cause(const mf_target *target, const mf_evidence *evidence, const char *culprits);

typedef struct {
    char *id;
    const mf_target *target;
    MF_ARRAY(uint64_t) outlines; /* of the failures that came down to it */
    const mf_op_kind *root;
    mf_classes classes;                     /* of the root's result */
    MF_ARRAY(const mf_op_kind *) producers; /* of the root's operands, other than constants */
    int64_t hits, met;                      /* among the cases that had its pattern */
} mf_cause;

typedef MF_ARRAY(mf_cause) mf_causes;

/* A hash of the ops in a failure from which no op can be removed. Failures with the same outline
 * are taken to have one cause, which saves reducing and blaming them. */
uint64_t mf_outline(const mf_target *target, const mf_evidence *evidence);
mf_cause *mf_find_cause(const mf_causes *causes, uint64_t outline);
/* Adds the outline to the cause of this id, which is new if it has no hits yet. */
mf_cause *mf_learn_cause(mf_causes *causes, const char *id, uint64_t outline,
                         const mf_target *target, const mf_case *reduced);
/* Whether an op is like a cause's root, with the same producers; or like one of those. */
bool mf_has_pattern(const mf_cause *cause, const mf_op *op);
bool mf_is_producer_in(const void *cause, const mf_op *op);
/* Whether a case is so likely to hit a known cause again that it is better skipped. */
bool mf_should_skip(mf_causes *causes, const mf_target *target, const mf_case *test,
                    mf_choices *choices);
void mf_causes_free(mf_causes *causes);

#endif
