/* CHLO: the higher-level ops that frameworks emit beside StableHLO. */
#include "dialect/all.h"
#include "dialect/stablehlo/stablehlo.h"

static bool parse_unary_types(mf_parser *parser, mf_op *op) {
    const mf_type *operand = mf_parse_type(parser),
                  *result = operand && mf_expect(parser, "->") ? mf_parse_type(parser) : NULL;
    return result && mf_type_operand(parser, op, 0, operand) && mf_add_result(op, result);
}

static void print_unary_types(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " ");
    mf_print_operand_types(printer, op, 0, 1);
    mf_print(printer, " -> ");
    mf_print_result_types(printer, op);
}

static const mf_op_def ops[] = {
    {"square", .operands = 1, .results = 1, .traits = MF_ELEMENTWISE, .takes = MF_NUMBERS,
     .syntax = "% attrs : @", .parse = parse_unary_types, .print = print_unary_types,
     .infer = mf_infer_same, .eval = mf_eval_kernel, .generate = mf_hlo_generate_unary, .weight = 3,
     .kernel = &mf_kernel_square},
    {0},
};

const mf_dialect mf_chlo_dialect = {
    .name = "chlo", .tables = (const mf_op_table[]){ops, NULL}, .tensors_only = true};
