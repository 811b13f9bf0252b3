/* Rewrite rules: `match [&& condition] => result`. docs/rules.md describes the language.
 *
 * A set of rules owns them all in one arena, and borrows the registry. */
#ifndef MF_REWRITE_RULE_H
#define MF_REWRITE_RULE_H

#include "rewrite/expression.h"

/* The nodes bound how many orders of commutative operands the matcher can try. */
enum { MF_MOST_NAMES = 32, MF_MOST_NODES = 32, MF_MOST_PATTERN_NODES = 96 };

/* A place for a term. In a match it binds a name, or asks for an equal term, or does neither. In a
 * result it gives `expr`. */
typedef struct {
    bool binds;
    int name;
    const mf_expr *expr;
} mf_hole;

typedef struct {
    const mf_attr_spec *spec;
    mf_hole hole;
} mf_attr_hole;

typedef enum {
    MF_NODE_NAME,   /* x, _ */
    MF_NODE_REST,   /* xs..., ___ */
    MF_NODE_CONST,  /* (const <type> [number]) */
    MF_NODE_OP,     /* (dialect.op <type> {attrs} operands trailing) */
    MF_NODE_YIELD,  /* in a match: a region without effects that yields the operands */
    MF_NODE_INLINE, /* in a result: (inline region arguments) */
    MF_NODE_TAKEN,  /* in a result: the region or successor that a constant selector picks */
} mf_node_form;

typedef struct mf_node {
    mf_node_form form;
    mf_sort sort; /* a value, values, a region or a successor */
    int index;    /* in a match, its place in preorder */
    mf_location location;
    mf_hole self, type, number;
    const mf_op_kind *kind;
    MF_ARRAY(mf_attr_hole) attrs;
    MF_ARRAY(struct mf_node *) children;
    int operands; /* the children after these are regions or successors */
    bool swaps;   /* its two operands are worth trying in the other order */
} mf_node;

/* One choice among the alternatives of what the file has as one rule. */
typedef struct {
    MF_ARRAY(mf_node *) match; /* in preorder */
    const mf_expr *condition;  /* or NULL */
    const mf_node *result;
    int names;
    int written;   /* its place among the set's written rules */
    uint64_t hash; /* of its label, and which choice it is */
    /* Of a pattern, as the lines before it say. */
    int weight;
    bool large;
} mf_rule_case;

/* A rule as its file has it. */
typedef struct {
    const char *label; /* "file:line" */
    const char *file, *text;
    mf_location location;
    int first_case, cases;
} mf_written_rule;

typedef MF_ARRAY(const mf_rule_case *) mf_rule_cases;

/* Set `registry`, and `are_patterns` if they are. Zero the rest. */
typedef struct mf_rules {
    const mf_registry *registry;
    bool are_patterns; /* they need no result, and are for rewrite/pattern.h alone */
    mf_arena arena;
    MF_ARRAY(mf_written_rule) written;
    mf_rule_cases cases;
    mf_rule_cases *by_root; /* by the index of a kind, in order */
} mf_rules;

/* Appends the rules in `text`, which is followed by a NUL and may be freed afterwards. After a
 * failure the set is good only for freeing. */
mf_status mf_add_rules(mf_rules *rules, const char *file, mf_span text, const mf_limits *limits,
                       mf_error *error);
/* Appends those of every dialect. */
mf_status mf_add_builtin_rules(mf_rules *rules, mf_error *error);
void mf_rules_free(mf_rules *rules);

/* Whether `earlier` is sure to match, and its condition to hold, wherever that is so of `later`. */
bool mf_shadows(const mf_rule_case *earlier, const mf_rule_case *later);

/* How rules see an attribute of this form: as a number, a list, or just an attribute. */
mf_sort mf_attr_sort(const mf_attr_spec *spec);
/* NULL if the node does not name it. */
const mf_hole *mf_find_attr_hole(const mf_node *node, const mf_attr_spec *spec);

/* Whether the op matches and the condition holds. If so `names` has each name's term. */
bool mf_match(const mf_rule_case *rule, mf_op *op, mf_datum names[MF_MOST_NAMES]);
/* Puts the result in front of a matched op, gives it the op's uses and erases the op. If the result
 * would not be valid there, this changes nothing and says why. */
mf_status mf_replace(const mf_rule_case *rule, mf_op *op, const mf_datum *names, mf_error *error);
mf_datum mf_attr_term(const mf_op *op, const mf_attr_spec *spec);
/* Returns false if the attribute cannot hold the term. */
bool mf_set_attr_term(mf_op *op, const mf_attr_spec *spec, const mf_datum *term);

#endif
