/* The scf dialect, and the pieces of syntax and verification that its ops have in common. */
#include "dialect/all.h"
#include "dialect/arith/arith.h"
#include "dialect/scf/scf.h"

void mf_scf_print_results(mf_printer *printer, const mf_op *op) {
    if (!op->results.count)
        return;
    mf_print(printer, " -> (");
    mf_print_result_types(printer, op);
    mf_print(printer, ")");
}

bool mf_scf_parse_assignments(mf_parser *parser, mf_op *op, mf_named_arguments *arguments) {
    mf_expect(parser, "(");
    for (int i = 0; mf_more(parser, i, ")"); i++)
        if (!mf_parse_argument_name(parser, arguments) || !mf_expect(parser, "=") ||
            !mf_parse_operand(parser, op))
            return false;
    return !parser->failed;
}

void mf_scf_print_assignments(mf_printer *printer, const mf_op *op, int first_operand,
                              int first_argument) {
    mf_print(printer, "(");
    for (int i = 0; first_operand + i < op->operands.count; i++) {
        mf_print(printer, i ? ", " : "");
        mf_print_value(printer, mf_body(op, 0)->arguments.items[first_argument + i]);
        mf_print(printer, " = ");
        mf_print_value(printer, mf_operand_value(op, first_operand + i));
    }
    mf_print(printer, ")");
}

bool mf_scf_parse_counters(mf_parser *parser, mf_named_arguments *counters) {
    mf_expect(parser, "(");
    while (mf_more(parser, counters->count, ")") && mf_parse_argument_name(parser, counters))
        counters->items[counters->count - 1].type = mf_scalar_type(parser->arena, MF_INDEX);
    if (counters->count > MF_MAX_RANK)
        return mf_parse_error(parser, mf_here(parser),
                              "misfold takes at most %d induction variables", MF_MAX_RANK);
    return !parser->failed;
}

void mf_scf_print_counters(mf_printer *printer, const mf_op *op, int count) {
    mf_print(printer, " (");
    for (int i = 0; i < count; i++) {
        mf_print(printer, i ? ", " : "");
        mf_print_value(printer, mf_body(op, 0)->arguments.items[i]);
    }
    mf_print(printer, ")");
}

bool mf_scf_parse_carried(mf_parser *parser, mf_op *op, const char *keyword,
                          mf_named_arguments *arguments) {
    int first = op->operands.count;
    mf_types types = {0};
    if (!mf_accept(parser, keyword))
        return true;
    if (!mf_scf_parse_assignments(parser, op, arguments) || !mf_expect(parser, "->") ||
        !mf_parse_result_types(parser, &types) || !mf_type_operands(parser, op, first, types))
        return false;
    MF_EACH (i, types)
        arguments->items[arguments->count - types.count + i].type = types.items[i];
    mf_add_results(op, types);
    return true;
}

void mf_scf_print_carried(mf_printer *printer, const mf_op *op, const char *keyword) {
    if (!op->results.count)
        return;
    mf_appendf(printer->out, " %s", keyword);
    mf_scf_print_assignments(printer, op, op->operands.count - op->results.count,
                             mf_body(op, 0)->arguments.count - op->results.count);
    mf_scf_print_results(printer, op);
}

bool mf_scf_parse_body(mf_parser *parser, mf_op *op, const mf_named_arguments *arguments,
                       const char *terminator) {
    if (!mf_parse_region(parser, op, arguments))
        return false;
    mf_region *region = op->regions.items[op->regions.count - 1];
    mf_block *block = region->blocks.count ? region->blocks.items[0] : mf_add_block(region);
    if (!block->last || !mf_has_trait(block->last, MF_TERMINATOR)) {
        mf_op *end =
            mf_op_new(op->module, mf_kind_in(parser->registry, op->kind->dialect, terminator));
        end->location = op->location;
        mf_insert(block, NULL, end);
    }
    return true;
}

void mf_scf_print_body(mf_printer *printer, const mf_op *op, int region) {
    mf_print(printer, " ");
    mf_print_region(printer, op->regions.items[region],
                    MF_HIDE_ARGUMENTS | MF_HIDE_EMPTY_TERMINATOR);
}

mf_status mf_scf_require_end(mf_inference *in, const mf_block *block, const char *terminator) {
    const mf_dialect *dialect = in->op->kind->dialect;
    const mf_op_kind *kind = block->last->kind;
    MF_REQUIRE(in, kind && kind->dialect == dialect && mf_streq(kind->def->name, terminator),
               "expects a region to end in '%s.%s', not '%s'", dialect->name, terminator,
               block->last->name);
    return MF_OK;
}

static const mf_op_table tables[] = {mf_scf_branch_ops, mf_scf_loop_ops, mf_scf_parallel_ops,
                                     mf_scf_forall_ops, NULL};
static const struct mf_pass *const passes[] = {&mf_scf_unroll_pass, NULL};

extern const char mf_scf_rules[];

const mf_dialect mf_scf_dialect = {.name = "scf",
                                   .constant_for = mf_arith_constant_for,
                                   .rules = mf_scf_rules,
                                   .has_poison = true,
                                   .tables = tables,
                                   .partial = true,
                                   .passes = passes};
