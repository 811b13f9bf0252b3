/* The builtin dialect. */
#include "dialect/all.h"
#include "ir/infer.h"
#include "text/syntax.h"

static bool parse_module(mf_parser *parser, mf_op *op) {
    if (mf_peek(parser) == '@' && !mf_parse_short_attr(parser, op, &op->def->attrs[0]))
        return false;
    return mf_parse_keyword_attrs(parser, op) &&
           mf_parse_region(parser, op, &(mf_named_arguments){0});
}

static void print_module(mf_printer *printer, const mf_op *op) {
    if (mf_attr_of(op, "sym_name")) {
        mf_print(printer, " ");
        mf_print_short_attr(printer, op, &op->def->attrs[0]);
    }
    mf_print_attrs(printer, op, " attributes ");
    mf_print(printer, " ");
    mf_print_region(printer, op->regions.items[0], MF_HIDE_ARGUMENTS);
}

static mf_status infer_module(mf_inference *in) {
    return mf_require_arguments(in, mf_body(in->op, 0), (mf_types){0}, "its body");
}

static bool parse_cast_results(mf_parser *parser, mf_op *op) {
    mf_types types = {0};
    if (mf_parse_types(parser, &types))
        mf_add_results(op, types);
    return !parser->failed;
}

static void print_cast_results(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " ");
    mf_print_result_types(printer, op);
}

static bool has_results(const mf_op *op) {
    return op->results.count > 0;
}

static const mf_op_def ops[] = {
    {"module", .regions = 1, .traits = MF_ISOLATED | MF_SYMBOL_TABLE | MF_EFFECTS,
     .attrs = MF_ATTRS({"sym_name", MF_AS_NAME, MF_OPTIONAL},
                       {"sym_visibility", MF_AS_STRING, MF_OPTIONAL}),
     .syntax = "@sym_name", .parse = parse_module, .print = print_module, .infer = infer_module},
    {"unrealized_conversion_cast", .results = MF_MANY, .traits = MF_VARIADIC,
     .syntax = "%* :operands to @ attrs", .parse = parse_cast_results, .print = print_cast_results,
     .fits_syntax = has_results},
    {0},
};

const mf_dialect mf_builtin_dialect = {.name = "builtin",
                                       .tables = (const mf_op_table[]){ops, NULL}};
