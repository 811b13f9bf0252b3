/* The builtin dialect. */
#include "dialect/builtin/builtin.h"
#include "compute/convert.h"
#include "dialect/all.h"
#include "eval/interpreter.h"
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

static bool has_results(const mf_op *op) {
    return op->results.count > 0;
}

/* Conversions leave such casts round values whose integers have lost their signedness. */
static bool keeps_bits(const mf_op *op) {
    if (op->operands.count != 1 || op->results.count != 1)
        return false;
    const mf_type *from = mf_operand_type(op, 0), *to = mf_result_type(op, 0);
    bool same_width = mf_is_integer(from->element) && mf_is_integer(to->element) &&
                      from->element.bits == to->element.bits;
    return from->kind == to->kind && from->rank == to->rank && from->element.kind != MF_KIND_NONE &&
           mf_shapes_compatible(mf_shape_of(from), mf_shape_of(to)) &&
           (same_width || mf_same_element(from->element, to->element));
}

static mf_status infer_cast(mf_inference *in) {
    return keeps_bits(in->op)
               ? mf_give(in, mf_with_element(in->arena, mf_in(in, 0), mf_declared(in, 0)->element))
               : mf_infer_declared(in);
}

static mf_status eval_cast(mf_frame *frame, const mf_op *op) {
    if (!keeps_bits(op))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "is unsupported unless it changes only the signedness of integers");
    return mf_yield(
        frame, op,
        mf_convert(&frame->numerics, mf_operand(frame, op, 0), mf_result_type(op, 0)->element));
}

static const mf_op_def ops[] = {
    {"module", .regions = 1, .traits = MF_ISOLATED | MF_SYMBOL_TABLE | MF_EFFECTS,
     .attrs = MF_ATTRS({"sym_name", MF_AS_NAME, MF_OPTIONAL},
                       {"sym_visibility", MF_AS_STRING, MF_OPTIONAL}),
     .syntax = "@sym_name", .parse = parse_module, .print = print_module, .infer = infer_module},
    {"unrealized_conversion_cast", .results = MF_MANY, .traits = MF_VARIADIC,
     .syntax = "%* [[ : !0 ]] to !r attrs", .fits_syntax = has_results, .infer = infer_cast,
     .eval = eval_cast},
    {0},
};

const mf_dialect mf_builtin_dialect = {
    .name = "builtin", .tables = (const mf_op_table[]){ops, NULL}, .types = mf_builtin_types};
