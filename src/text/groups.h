/* The words of text/syntax.h that deal in groups of operands and their types. Only syntax.c needs
 * them. */
#ifndef MF_TEXT_GROUPS_H
#define MF_TEXT_GROUPS_H

#include "text/parser.h"
#include "text/printer.h"

enum { MF_MOST_GROUPS = 6 };

/* Where each group lies among an op's operands. */
typedef struct {
    int count;
    struct {
        mf_span word; /* what follows its '%' and any number */
        int first, size;
        bool typed;
    } at[MF_MOST_GROUPS];
} mf_groups;

/* The groups that a syntax names, still empty. */
mf_groups mf_list_groups(const char *syntax);
/* The group of a word of that syntax which begins with '%'. */
int mf_group_of(const mf_groups *groups, mf_span word);

bool mf_parse_group(mf_parser *parser, mf_op *op, mf_groups *groups, int group);
bool mf_parse_group_types(mf_parser *parser, mf_op *op, mf_groups *groups, mf_span word);
/* Types the indices, puts the operands in order, and records the groups' sizes. */
bool mf_finish_groups(mf_parser *parser, mf_op *op, mf_groups *groups);

/* Finds the groups of a whole op. False if its syntax cannot say what it has. */
bool mf_locate_groups(const mf_op *op, mf_groups *groups);
/* Whether a word that begins with '%' or '!' has anything to show. */
bool mf_group_is_present(const mf_op *op, const mf_groups *groups, mf_span word);
void mf_print_group(mf_printer *printer, const mf_op *op, const mf_groups *groups, int group);
void mf_print_group_types(mf_printer *printer, const mf_op *op, const mf_groups *groups,
                          mf_span word);

#endif
