/* What the parts of the planter share.
 *
 * A pattern is built on demand. An op builds its operands, and an expression builds or draws
 * whatever its names stand for, so the order in which a pattern is written does not matter. Each
 * function gives NULL or false if this try has failed. */
#ifndef MF_REWRITE_PLANTING_H
#define MF_REWRITE_PLANTING_H

#include "rewrite/pattern.h"

/* The one thing that is wrong with a near miss. */
typedef enum {
    MF_FLAW_NONE,
    MF_FLAW_ESCAPES, /* of an op: its result has a second use */
    MF_FLAW_SWAPPED,
    MF_FLAW_OTHER_OP,
    MF_FLAW_OTHER_ATTR,
    MF_FLAW_INTERPOSED, /* another op stands between it and its user */
    MF_FLAW_VARIABLE,   /* of a constant: it is an input */
    MF_FLAW_UNEVEN,
    MF_FLAW_OFF,
    MF_FLAW_HIGHER_RANK,
    MF_FLAW_OTHER_VALUE, /* of a name: it is not the same value each time */
    MF_FLAW_CONSTANT,
    MF_FLAW_UNCONDITIONAL, /* of the whole: the condition is not heeded */
} mf_flaw;

typedef struct {
    mf_gen *gen;
    const mf_pattern *pattern;
    mf_datum names[MF_MOST_NAMES];
    uint32_t known, pending; /* a bit for each name */
    mf_flaw flaw;
    const mf_node *flawed;
    bool careful; /* an earlier try failed, perhaps for the data */
} mf_planting;

/* What a node's user would have of it. */
typedef struct {
    const mf_type *type; /* or NULL */
    enum {
        MF_EXACTLY, /* that type */
        MF_PERHAPS, /* that type, unless the pattern says otherwise */
        MF_BESIDE,  /* one that broadcasts with it */
        MF_AKIN,    /* its element type */
    } how;
    mf_classes classes; /* without a type; or 0 */
} mf_wish;

static inline bool mf_has_flaw(const mf_planting *p, const mf_node *node, mf_flaw flaw) {
    return p->flawed == node && p->flaw == flaw;
}

/* The name that a hole binds or repeats, or -1. */
static inline int mf_name_of(const mf_hole *hole) {
    return hole->binds                                      ? hole->name
           : hole->expr && hole->expr->form == MF_EXPR_NAME ? hole->expr->name
                                                            : -1;
}

static inline bool mf_is_settled(const mf_planting *p, int name) {
    return name >= 0 && p->known >> name & 1;
}

/* plant.c */
mf_value *mf_plant_node(mf_planting *p, const mf_node *node, mf_wish wish);

/* plant_terms.c */
void mf_settle_name(mf_planting *p, int name, mf_datum term);
/* The term that a hole asks for. A name that it binds has one if the condition gives it a value or
 * bounds. */
bool mf_demand(mf_planting *p, const mf_hole *hole, mf_datum *term);
/* Whether no clause is false whose names are all known. */
bool mf_holds_so_far(const mf_planting *p);
/* Whether the condition says anything of the name. */
bool mf_is_constrained(const mf_planting *p, int name);

/* What the condition says of a value. */
typedef struct {
    mf_classes classes; /* 0 for any */
    mf_element element; /* MF_KIND_NONE for any */
    int least_rank, greatest_rank;
    mf_dims sizes; /* MF_DYNAMIC where any will do; it may be shorter than the rank */
    bool shaped;   /* `sizes` is its whole shape */
    bool constant, variable;
} mf_demands;

bool mf_read_demands(mf_planting *p, int name, mf_demands *demands);

/* plant_leaves.c */
mf_value *mf_plant_name(mf_planting *p, const mf_node *node, mf_wish wish);
mf_value *mf_plant_constant(mf_planting *p, const mf_node *node, mf_wish wish);

#endif
