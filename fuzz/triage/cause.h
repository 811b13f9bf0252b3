/* Telling causes apart, and recognising the ones that a job has met. docs/reduce.md says what a
 * cause's name is made from. */
#ifndef MF_FUZZ_TRIAGE_CAUSE_H
#define MF_FUZZ_TRIAGE_CAUSE_H

#include "base/crash.h"
#include "oracles/run/change.h"

#define MF_FLAKY "-flaky" /* ends an id */

/* Whether it is a refusal, or a crash that says enough to be told from others without its case. */
bool mf_is_named_by_message(const mf_judgement *judgement);

/* How often a case failed when it was run again, each time in a fresh process. */
typedef enum { MF_NEVER, MF_SOMETIMES, MF_ALWAYS } mf_steadiness;

/* A finding's id, such as "xla-dynamic_slice-3fa9c1", for a case that is fully reduced. Nothing in
 * it depends on the engine's version or on where it is installed. `change` may be NULL. The caller
 * frees it. */
char *mf_name_cause(const mf_target *target, const mf_evidence *evidence, const mf_change *change,
                    mf_steadiness steadiness);
/* Appends the other ids that its cause may have: as a wrong shape, if a verifier objects to one; as
 * a wrong result, if it is a crash whose fault is told; and for each pass alone, if any of several
 * cures it. */
void mf_list_aliases(const mf_target *target, const mf_evidence *evidence, mf_strings *aliases);
/* Whether one of the two ids is the other, or among the other's aliases. */
bool mf_share_a_name(const char *id, const mf_strings *aliases, const char *other,
                     const mf_strings *others);
/* What tells the reduced cases of one cause apart: their ops and types. The caller frees it. */
char *mf_name_form(const mf_target *target, const mf_evidence *evidence);
/* Where a folder has a cause's id already, for another command, the finding takes "ID.2" or the
 * next. This says whether two ids are the same but for that. */
bool mf_is_same_cause(const char *id, const char *other);

/* What the reducer could not take from the op that gives the wrong result. */
typedef struct {
    const mf_op_kind *root;                 /* NULL if there is no pattern */
    mf_classes classes;                     /* of its result */
    bool narrow;                            /* it has elements of fewer than 8 bits */
    bool constant;                          /* it has a constant operand */
    MF_ARRAY(const mf_op_kind *) producers; /* of its other operands */
} mf_op_pattern;

typedef struct {
    char *id;
    mf_strings aliases;
    const mf_target *target;
    MF_ARRAY(uint64_t) outlines; /* of the failures that came down to it */
    mf_op_pattern pattern;
    char *pass;        /* that options must name for it to show; or NULL */
    int64_t hits, met; /* among the cases that had its pattern */
    bool exotic;       /* all its failures were: see mf_is_exotic */
} mf_cause;

typedef MF_ARRAY(mf_cause) mf_causes;

/* A hash of the ops in a failure from which no op can be removed. Failures with the same outline
 * are taken to have one cause, which saves simplifying and blaming them. Culprits count only for
 * a target that names faults. */
uint64_t mf_outline(const mf_target *target, const mf_evidence *evidence);
mf_cause *mf_find_cause(const mf_causes *causes, const mf_target *target, const char *options,
                        uint64_t outline);
/* Adds the outline to the cause of this id, which is new if it has no hits yet. It takes its
 * pattern from `reduced`, which may be NULL. */
mf_cause *mf_learn_cause(mf_causes *causes, const char *id, uint64_t outline,
                         const mf_target *target, const mf_evidence *reduced);
/* Notes what one of its failures, under these options, was blamed on. */
void mf_learn_culprits(mf_cause *cause, const char *options, const mf_blame *blame);
/* Whether an op is like a cause's root, with the same producers; or like one of those. */
bool mf_has_pattern(const mf_cause *cause, const mf_op *op);
bool mf_is_producer_in(const void *cause, const mf_op *op);
/* Whether a case is so likely to hit a known cause again that it is better skipped. */
bool mf_should_skip(mf_causes *causes, const mf_target *target, const char *options,
                    const mf_case *test, mf_choices *choices);
void mf_causes_free(mf_causes *causes);

#endif
