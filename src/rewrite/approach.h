/* How near a rule came to matching an op, and the comparison at which it stopped.
 *
 * A table of rules takes one path through its matcher whatever it matches, so coverage says nothing
 * of this, and a fuzzer cannot see what it compares. An approach says what coverage and a log of
 * comparisons would say of a matcher that was written by hand. It tells nothing of the rest of the
 * rule. It has no pointers, so it may go to another process that has parsed the same text. */
#ifndef MF_REWRITE_APPROACH_H
#define MF_REWRITE_APPROACH_H

#include "gen/generator.h"
#include "rewrite/rule.h"

/* A term without its pointers. A type is its element and its shape. */
typedef struct {
    mf_datum term;
    int value;      /* the id of a value */
    char attr[200]; /* the text of an attribute that is no number or list; empty if it is absent */
} mf_comparand;

/* Names an op of the case. One that a rewrite has made has the location of the one that it
 * replaced, and one in a body that is not spelled out has its parent's. */
typedef struct {
    mf_location location;
    int kind; /* its index */
} mf_op_mark;

static inline mf_op_mark mf_mark_of(const mf_op *op) {
    return (mf_op_mark){op->location, op->kind ? op->kind->index : -1};
}

typedef struct {
    enum {
        MF_WANTS_NOTHING,  /* the rule matched, or stopped where nothing was compared */
        MF_WANTS_PRODUCER, /* of the operand: an op of the kind with the index `number` */
        MF_WANTS_CONSTANT, /* as the operand */
        MF_WANTS_NUMBER,   /* in that constant */
        MF_WANTS_VALUE,    /* as the operand */
        MF_WANTS_OPERANDS, /* `number` of them */
        MF_WANTS_ATTR,     /* in the row's attribute with the index `number` */
        MF_WANTS_TERM,     /* in place of `found`, wherever that came from */
    } what;
    mf_op_mark op;
    int operand, number;
    mf_comparand found, wanted;
} mf_want;

enum { MF_DEGREES = 16 };

typedef struct mf_approach {
    uint64_t rule; /* a hash that names it */
    /* MF_DEGREES for each comparison that it passed, and less for how nearly it passed the next. */
    int progress;
    bool matched;
    mf_op_mark ops[MF_MOST_NODES]; /* those that it matched, from the root on */
    int op_count;
    mf_want want;
} mf_approach;

/* Is told of each try of a rule. */
typedef struct mf_onlooker {
    void (*see)(struct mf_onlooker *onlooker, const mf_approach *approach);
} mf_onlooker;

/* As mf_match, and fills in all of `approach` but `rule`. */
bool mf_match_watched(const mf_rule_case *rule, mf_op *op, mf_datum names[MF_MOST_NAMES],
                      mf_approach *approach);

/* As mf_mutate (gen/mutator.h). The mutant has just the matched ops of the case that the approach
 * was seen in, most often with what the rule wanted next. */
bool mf_pursue(const mf_case *original, const mf_approach *approach, const mf_gen_options *options,
               mf_choices *choices, mf_case *mutant);

#endif
