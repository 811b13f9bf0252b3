/* for, while and condition. */
#include "dialect/scf/generate.h"
#include "dialect/scf/scf.h"

bool mf_scf_range_of(mf_element element, bool is_unsigned, const mf_scalar bounds[3],
                     mf_scf_range *range) {
    /* Flipping the sign bit turns the signed order into the unsigned one. */
    uint64_t mask = mf_bit_mask(element), sign = is_unsigned ? 0 : mask / 2 + 1,
             lower = (bounds[MF_FOR_LOWER].u & mask) ^ sign,
             upper = (bounds[MF_FOR_UPPER].u & mask) ^ sign, step = bounds[MF_FOR_STEP].u & mask;
    if (step == 0 || step & sign)
        return false;
    uint64_t trips = lower < upper ? (upper - lower - 1) / step + 1 : 0;
    *range = (mf_scf_range){element, bounds[MF_FOR_LOWER].u, step, trips,
                            trips && step > mask - (lower + (trips - 1) * step)};
    return true;
}

mf_status mf_scf_check_range(mf_frame *frame, const mf_op *op, mf_element element,
                             const mf_scalar bounds[3], mf_scf_range *range) {
    if (!mf_scf_range_of(element, mf_attr_of(op, "unsignedCmp") != NULL, bounds, range))
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "has a step that is not positive");
    if (range->overflows)
        return mf_fail_at(frame->error, MF_UNDEFINED, op,
                          "has an induction variable that overflows on its last step");
    return MF_OK;
}

mf_status mf_scf_read_range(mf_frame *frame, const mf_op *op, int first, int stride,
                            mf_scf_range *range) {
    mf_scalar bounds[3];
    for (int i = 0; i < MF_COUNT(bounds); i++)
        MF_TRY(mf_decide(frame, op, mf_operand(frame, op, first + i * stride),
                         i == MF_FOR_STEP ? "a step" : "a bound", &bounds[i]));
    return mf_scf_check_range(frame, op, mf_operand_type(op, first)->element, bounds, range);
}

mf_tensor *mf_scf_counter(const mf_scf_range *range, uint64_t trip) {
    return mf_tensor_filled(range->element, MF_SCALAR_SHAPE,
                            mf_wrap(range->element, range->first + trip * range->step));
}

mf_status mf_scf_iterate(mf_frame *frame, const mf_op *op, const mf_scf_range *range,
                         mf_tensors *carried) {
    for (uint64_t trip = 0; trip < range->trips; trip++) {
        mf_push(carried, NULL);
        for (int i = carried->count - 1; i > 0; i--)
            carried->items[i] = carried->items[i - 1];
        carried->items[0] = mf_scf_counter(range, trip);
        MF_TRY(mf_run_region(frame, op->regions.items[0], carried));
    }
    return MF_OK;
}

static bool parse_for(mf_parser *parser, mf_op *op) {
    mf_named_arguments arguments = {0};
    if ((mf_accept(parser, "unsigned") && !mf_parse_short_attr(parser, op, op->def->attrs)) ||
        !mf_parse_argument_name(parser, &arguments) || !mf_expect(parser, "=") ||
        !mf_parse_operand(parser, op) || !mf_expect(parser, "to") ||
        !mf_parse_operand(parser, op) || !mf_expect(parser, "step") ||
        !mf_parse_operand(parser, op) || !mf_scf_parse_carried(parser, op, "iter_args", &arguments))
        return false;
    const mf_type *counter =
        mf_accept(parser, ":") ? mf_parse_type(parser) : mf_scalar_type(parser->arena, MF_INDEX);
    for (int i = 0; counter && i < MF_FOR_CARRIED; i++)
        mf_type_operand(parser, op, i, counter);
    arguments.items[0].type = counter;
    return !parser->failed && mf_scf_parse_body(parser, op, &arguments, "yield");
}

static void print_for(mf_printer *printer, const mf_op *op) {
    static const char *const words[] = {" = ", " to ", " step "};
    const mf_value *counter = mf_body(op, 0)->arguments.items[0];
    mf_print(printer, mf_attr_of(op, "unsignedCmp") ? " unsigned " : " ");
    mf_print_value(printer, counter);
    for (int i = 0; i < MF_FOR_CARRIED; i++) {
        mf_print(printer, words[i]);
        mf_print_value(printer, mf_operand_value(op, i));
    }
    mf_scf_print_carried(printer, op, "iter_args");
    if (!mf_scf_is_scalar(counter->type, MF_INDEX)) {
        mf_print(printer, " : ");
        mf_append_type(printer->out, counter->type);
    }
    mf_scf_print_body(printer, op, 0);
}

mf_status mf_scf_give_carried(mf_inference *in, const mf_type *counter, int first) {
    const mf_block *body = mf_body(in->op, 0);
    mf_types arguments = {0};
    in->results = mf_operand_types(in->arena, in->op, first);
    mf_push_in(in->arena, &arguments, counter);
    MF_EACH (i, in->results)
        mf_push_in(in->arena, &arguments, in->results.items[i]);
    MF_TRY(mf_scf_require_end(in, body, "yield"));
    MF_TRY(mf_require_arguments(in, body, arguments, "the body"));
    return mf_require_yields(in, body, in->results, "the body");
}

static mf_status infer_for(mf_inference *in) {
    mf_element counter = mf_in(in, 0)->element;
    for (int i = 0; i < MF_FOR_CARRIED; i++)
        MF_REQUIRE(in,
                   (counter.kind == MF_KIND_SIGNLESS || counter.kind == MF_KIND_INDEX) &&
                       mf_scf_is_scalar(mf_in(in, i), counter),
                   "its bounds and step must be indices, or signless integers of one width");
    return mf_scf_give_carried(in, mf_in(in, 0), MF_FOR_CARRIED);
}

static mf_status eval_for(mf_frame *frame, const mf_op *op) {
    mf_scf_range range;
    mf_tensors carried = {0};
    MF_TRY(mf_scf_read_range(frame, op, 0, 1, &range));
    mf_take_operands(frame, op, MF_FOR_CARRIED, op->operands.count, &carried);
    return mf_finish(frame, op, mf_scf_iterate(frame, op, &range, &carried), &carried);
}

static bool parse_while(mf_parser *parser, mf_op *op) {
    mf_named_arguments arguments = {0};
    if ((mf_peek(parser) == '(' && !mf_scf_parse_assignments(parser, op, &arguments)) ||
        !mf_expect(parser, ":") || !mf_parse_signature(parser, op))
        return false;
    MF_EACH (i, arguments)
        arguments.items[i].type = mf_operand_type(op, i);
    return mf_parse_region(parser, op, &arguments) && mf_expect(parser, "do") &&
           mf_parse_region(parser, op, NULL) && mf_parse_keyword_attrs(parser, op);
}

static void print_while(mf_printer *printer, const mf_op *op) {
    if (op->operands.count) {
        mf_print(printer, " ");
        mf_scf_print_assignments(printer, op, 0, 0);
    }
    mf_print(printer, " : ");
    mf_print_signature(printer, op);
    mf_print(printer, " ");
    mf_print_region(printer, op->regions.items[0], MF_HIDE_ARGUMENTS);
    mf_print(printer, " do ");
    mf_print_region(printer, op->regions.items[1], 0);
    mf_print_attrs(printer, op, " attributes ");
}

static mf_status infer_while(mf_inference *in) {
    const mf_block *before = mf_body(in->op, 0), *after = mf_body(in->op, 1);
    mf_types carried = mf_operand_types(in->arena, in->op, 0);
    MF_TRY(mf_scf_require_end(in, before, "condition"));
    MF_TRY(mf_scf_require_end(in, after, "yield"));
    for (int i = 1; i < before->last->operands.count; i++)
        mf_give(in, mf_operand_type(before->last, i));
    MF_TRY(mf_require_arguments(in, before, carried, "the first region"));
    MF_TRY(mf_require_arguments(in, after, in->results, "the second region"));
    return mf_require_yields(in, after, carried, "the second region");
}

static mf_status relay(mf_frame *frame, const mf_op *op, mf_tensors *values) {
    for (;;) {
        mf_scalar holds;
        MF_TRY(mf_run_region(frame, op->regions.items[0], values));
        MF_TRY(mf_decide(frame, op, values->items[0], "a condition", &holds));
        mf_release(values->items[0]);
        mf_remove(values, 0);
        if (!holds.u)
            return MF_OK;
        MF_TRY(mf_run_region(frame, op->regions.items[1], values));
    }
}

static mf_status eval_while(mf_frame *frame, const mf_op *op) {
    mf_tensors values = {0};
    mf_take_operands(frame, op, 0, op->operands.count, &values);
    return mf_finish(frame, op, relay(frame, op, &values), &values);
}

static mf_status infer_condition(mf_inference *in) {
    MF_REQUIRE(in, mf_scf_is_scalar(mf_in(in, 0), MF_I1), "its condition must be i1");
    return MF_OK;
}

const mf_op_def mf_scf_loop_ops[] = {
    {"for", .operands = MF_FOR_CARRIED, .results = MF_MANY, .regions = 1,
     .traits = MF_VARIADIC | MF_MAY_BE_UNDEFINED,
     .attrs = MF_ATTRS({"unsignedCmp", MF_AS_UNIT, MF_OPTIONAL}),
     .flow = {MF_FLOW_LOOP, .first_operand = MF_FOR_CARRIED, .first_argument = 1},
     .syntax = "@unsignedCmp attrs", .parse = parse_for, .print = print_for, .infer = infer_for,
     .eval = eval_for, .generate = mf_scf_generate_for, .weight = 24},
    {"while", .results = MF_MANY, .regions = 2, .traits = MF_VARIADIC | MF_MAY_BE_UNDEFINED,
     .flow = {MF_FLOW_RELAY}, .syntax = "@", .parse = parse_while, .print = print_while,
     .infer = infer_while, .eval = eval_while, .generate = mf_scf_generate_while, .weight = 12},
    {"condition", .operands = 1, .traits = MF_VARIADIC | MF_TERMINATOR,
     .syntax = "( %? ) attrs %* :operands", .infer = infer_condition, .parent = "scf.while"},
    {0},
};
