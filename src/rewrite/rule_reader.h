/* What the two halves of the rule parser share. It reads with the MLIR scanner, and fails as that
 * does. A rule with alternatives is read once for each. */
#ifndef MF_REWRITE_RULE_READER_H
#define MF_REWRITE_RULE_READER_H

#include "rewrite/rule.h"
#include "text/scanner.h"

typedef struct {
    mf_span text;
    mf_sort sort;
    const mf_attr_def *enumeration; /* if it stands for a case of one */
    int uses;
    bool early;  /* in a pattern: an expression has used it, and the match has not yet */
    bool nested; /* it stands for a part of an op other than the root */
} mf_rule_name;

/* What the lines before a pattern have said. */
typedef struct {
    const mf_dialect *dialect; /* of the ops that name none; or NULL */
    int weight;
    bool large;
} mf_pattern_settings;

typedef struct {
    mf_parser *parser;
    int alternative, alternatives;      /* the latter is 0 until a group has been read */
    const mf_pattern_settings *pattern; /* NULL in a rule */
    mf_rule_name names[MF_MOST_NAMES];
    int name_count, expr_count, node_count;
    bool in_result;
} mf_rule_reader;

/* Takes name characters and groups such as (a|b), and gives them with this reading's alternatives.
 * Empty if there is no word. */
mf_span mf_read_word(mf_rule_reader *reader);
/* Its number, or -1. */
int mf_find_name(const mf_rule_reader *reader, mf_span text);
/* The number of a case, or -1. */
int mf_find_case(const mf_attr_def *enumeration, mf_span word);
const char *mf_sort_name(unsigned sorts);

/* These give NULL on failure. */
const mf_expr *mf_name_expr(mf_rule_reader *reader, mf_span text, unsigned sorts,
                            mf_location where);
const mf_expr *mf_literal_expr(mf_rule_reader *reader, mf_datum literal);
const mf_expr *mf_read_expr(mf_rule_reader *reader, unsigned sorts);
/* One without an operator outside brackets, for where '>' closes. */
const mf_expr *mf_read_primary(mf_rule_reader *reader, unsigned sorts);
/* Whether an expression would take this word for a literal. */
bool mf_is_literal_word(mf_span word);

#endif
