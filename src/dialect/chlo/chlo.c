#include "dialect/chlo/chlo.h"

#include "dialect/all.h"

bool mf_chlo_parse_types(mf_parser *parser, mf_op *op) {
    mf_types operands = {0}, results = {0};
    if (!mf_parse_types(parser, &operands) || !mf_type_operands(parser, op, 0, operands) ||
        !mf_expect(parser, "->"))
        return false;
    bool several = mf_accept(parser, "(");
    if (!mf_parse_types(parser, &results))
        return false;
    mf_add_results(op, results);
    return !several || mf_expect(parser, ")");
}

void mf_chlo_print_types(mf_printer *printer, const mf_op *op) {
    bool several = op->results.count > 1;
    mf_print(printer, " ");
    mf_print_operand_types(printer, op, 0, op->operands.count);
    mf_print(printer, several ? " -> (" : " -> ");
    mf_print_result_types(printer, op);
    mf_print(printer, several ? ")" : "");
}

static const mf_op_table tables[] = {
    mf_chlo_elementwise_ops, mf_chlo_broadcast_ops, mf_chlo_top_k_ops,
    mf_chlo_ragged_dot_ops,  mf_chlo_scan_ops,      NULL,
};

static const mf_attr_def *const attrs[] = {
    &mf_hlo_comparison_direction,
    &mf_hlo_comparison_type,
    &mf_hlo_precision,
    &mf_chlo_ragged_dims,
    NULL,
};

const mf_dialect mf_chlo_dialect = {
    .name = "chlo", .tables = tables, .attrs = attrs, .tensors_only = true};
