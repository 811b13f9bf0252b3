/* The two custom forms of reduce:
 *
 *   (%x init: %zero) applies stablehlo.add across dimensions = [0] : (...) -> ...
 *   (%x init: %a), (%y init: %b) across dimensions = [0] : (...) -> ...
 *     reducer(%x0: t, %x1: t) (%y0: u, %y1: u) { ... }
 */
#include "dialect/stablehlo/reduction/reduce.h"

/* The text pairs each input with its init, and each column's two arguments; the op has all the
 * firsts and then all the seconds. */
static int unpaired(int index, int count) {
    return index % 2 * (count / 2) + index / 2;
}

static bool parse_operand_pairs(mf_parser *parser, mf_op *op) {
    while (mf_accept(parser, "(")) {
        if (!mf_parse_operand(parser, op) || !mf_expect(parser, "init") ||
            !mf_expect(parser, ":") || !mf_parse_operand(parser, op) || !mf_expect(parser, ")"))
            return false;
        mf_accept(parser, ",");
    }
    mf_use **paired = mf_arena_copy(&parser->scratch, op->operands.items,
                                    (size_t)op->operands.count * sizeof(mf_use *));
    MF_EACH (i, op->operands)
        op->operands.items[unpaired(i, op->operands.count)] = paired[i];
    return op->operands.count > 0 || mf_expect(parser, "(");
}

static bool parse_reducer(mf_parser *parser, mf_op *op) {
    mf_named_arguments arguments = {0};
    if (!mf_expect(parser, "reducer"))
        return false;
    while (mf_accept(parser, "("))
        if (!mf_parse_argument(parser, &arguments) || !mf_expect(parser, ",") ||
            !mf_parse_argument(parser, &arguments) || !mf_expect(parser, ")"))
            return false;
    const mf_named_argument *paired =
        mf_arena_copy(&parser->scratch, arguments.items, (size_t)arguments.count * sizeof *paired);
    MF_EACH (i, arguments)
        arguments.items[unpaired(i, arguments.count)] = paired[i];
    return mf_parse_region(parser, op, &arguments);
}

static bool is_simple_combiner(const mf_op *op, const mf_op_kind *kind) {
    return kind && kind->dialect == op->kind->dialect && kind->def->operands == 2 &&
           (kind->def->traits & MF_COMMUTATIVE) && op->operands.count == 2;
}

bool mf_hlo_parse_reduce(mf_parser *parser, mf_op *op) {
    if (!parse_operand_pairs(parser, op))
        return false;
    mf_location where = mf_here(parser);
    mf_span name = {0};
    if (mf_accept(parser, "applies") && !mf_accept_name(parser, &name))
        return mf_expected(parser, "an op name");
    if (!mf_expect(parser, "across") || !mf_expect(parser, "dimensions") ||
        !mf_expect(parser, "=") || !mf_parse_short_attr(parser, op, &op->def->attrs[0]) ||
        !mf_parse_attrs(parser, op) || !mf_expect(parser, ":") || !mf_parse_signature(parser, op) ||
        !mf_skip_location(parser))
        return false;
    if (!name.length)
        return parse_reducer(parser, op);
    const mf_op_kind *combiner = mf_find_kind(parser->registry, name);
    if (!is_simple_combiner(op, combiner))
        return mf_parse_error(
            parser, where,
            "'applies' needs one input, and a commutative binary op of the same dialect");
    mf_hlo_add_combiner(op, &combiner, &mf_operand_type(op, 0)->element, 1);
    /* The element type may be one that is kept as text. */
    const mf_type *scalar = mf_with_shape(parser->arena, mf_operand_type(op, 0), MF_SCALAR_SHAPE);
    mf_block *body = mf_body(op, 0);
    body->arguments.items[0]->type = body->arguments.items[1]->type =
        mf_result(body->first, 0)->type = scalar;
    return true;
}

/* The op that "applies" could name, or NULL. */
static const mf_op *applied_op(const mf_op *op) {
    const mf_block *body = mf_body(op, 0);
    const mf_op *step = body->first;
    bool simple = step->next == body->last && is_simple_combiner(op, step->kind) &&
                  step->attrs.count == 0 && body->last->attrs.count == 0 &&
                  mf_streq(body->last->def->name, "return");
    const mf_type *input = mf_operand_type(op, 0);
    const mf_type scalar = {
        .kind = MF_TYPE_TENSOR, .element = input->element, .foreign = input->foreign};
    for (int i = 0; simple && i < 2; i++)
        simple = mf_operand_value(step, i) == body->arguments.items[i] &&
                 mf_types_equal(mf_operand_type(step, i), &scalar);
    return simple && mf_operand_value(body->last, 0) == mf_result(step, 0) &&
                   mf_types_equal(mf_result_type(step, 0), &scalar)
               ? step
               : NULL;
}

void mf_hlo_print_reduce(mf_printer *printer, const mf_op *op) {
    const mf_op *applied = applied_op(op);
    int count = op->operands.count / 2;
    for (int i = 0; i < count; i++) {
        mf_print(printer, i ? ", (" : "(");
        mf_print_operands(printer, op, i, i + 1);
        mf_print(printer, " init: ");
        mf_print_operands(printer, op, count + i, count + i + 1);
        mf_print(printer, ")");
    }
    if (applied)
        mf_appendf(printer->out, " applies %s", applied->name);
    mf_print(printer, " across dimensions = ");
    mf_print_short_attr(printer, op, &op->def->attrs[0]);
    mf_print_attrs(printer, op, " ");
    mf_print(printer, " : ");
    mf_print_signature(printer, op);
    if (applied)
        return;
    mf_print_newline(printer);
    mf_print(printer, " reducer");
    for (int i = 0; i < count; i++) {
        mf_print(printer, "(");
        mf_print_argument(printer, mf_body(op, 0)->arguments.items[i]);
        mf_print(printer, ", ");
        mf_print_argument(printer, mf_body(op, 0)->arguments.items[count + i]);
        mf_print(printer, ") ");
    }
    mf_print_region(printer, op->regions.items[0], MF_HIDE_ARGUMENTS);
}

bool mf_hlo_reduce_fits_syntax(const mf_op *op) {
    return op->operands.count % 2 == 0 && mf_body(op, 0)->arguments.count == op->operands.count &&
           mf_body(op, 0)->last->operands.count == op->operands.count / 2;
}
