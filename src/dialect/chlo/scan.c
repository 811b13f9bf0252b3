/* scan: runs its body on each slice of its inputs in turn, with values carried from one to the
 * next. Operands are inputs and then carries; results are outputs and then carries. */
#include "dialect/chlo/chlo.h"
#include "ir/segments.h"

#define RESULT_SEGMENTS "resultSegmentSizes"

static int count_carries(const mf_op *op) {
    return mf_segment_size(op, MF_SEGMENTS, 1);
}

static void set_segments(mf_op *op, int results, int carries) {
    mf_set_segment_sizes(op, MF_SEGMENTS, (int[]){op->operands.count - carries, carries}, 2);
    mf_set_segment_sizes(op, RESULT_SEGMENTS, (int[]){results - carries, carries}, 2);
}

static bool parse_operand_list(mf_parser *parser, mf_op *op) {
    return mf_expect(parser, "(") && mf_parse_operands(parser, op) && mf_expect(parser, ")");
}

static bool parse_scan(mf_parser *parser, mf_op *op) {
    if (!parse_operand_list(parser, op))
        return false;
    int inputs = op->operands.count;
    if (!mf_expect(parser, "inits") || !parse_operand_list(parser, op) ||
        !mf_expect(parser, "dimension") || !mf_expect(parser, "=") ||
        !mf_parse_short_attr(parser, op, &op->def->attrs[0]) ||
        !mf_parse_keyword_attrs(parser, op) || !mf_parse_region(parser, op, NULL) ||
        !mf_expect(parser, ":") || !mf_parse_signature(parser, op))
        return false;
    set_segments(op, op->results.count, op->operands.count - inputs);
    return true;
}

static void print_scan(mf_printer *printer, const mf_op *op) {
    int inputs = op->operands.count - count_carries(op);
    mf_print(printer, "(");
    mf_print_operands(printer, op, 0, inputs);
    mf_print(printer, ") inits (");
    mf_print_operands(printer, op, inputs, op->operands.count);
    mf_appendf(printer->out, ") dimension=%d", (int)mf_int_of(op, "dimension"));
    mf_print_attrs(printer, op, " attributes ");
    mf_print(printer, " ");
    mf_print_region(printer, op->regions.items[0], 0);
    mf_print(printer, " : ");
    mf_print_signature(printer, op);
}

static mf_dims without(mf_dims shape, int64_t dimension) {
    return mf_dims_select(shape, mf_dims_others(shape.count, MF_DIMS(dimension)));
}

static mf_status check_inputs(mf_inference *in, int inputs, int64_t dimension, int64_t *length) {
    mf_types arguments = {0};
    *length = mf_int_of(in->op, "scan_dim_size");
    MF_REQUIRE(in, *length >= 0 || *length == MF_DYNAMIC, "scan_dim_size must not be negative");
    MF_EACH (i, in->operands) {
        const mf_type *type = mf_in(in, i);
        if (i < inputs) {
            MF_REQUIRE(in, dimension < type->rank, "scan dimension of operand %d is out of bounds",
                       i);
            MF_REQUIRE(in, mf_sizes_compatible(*length, type->sizes[dimension]),
                       "invalid scan dimension size of operand %d", i);
            *length = *length == MF_DYNAMIC ? type->sizes[dimension] : *length;
            type = mf_with_shape(in->arena, type, without(mf_shape_of(type), dimension));
        }
        mf_push_in(in->arena, &arguments, type);
    }
    return mf_require_arguments(in, mf_body(in->op, 0), arguments, "the body");
}

static mf_status infer_scan(mf_inference *in) {
    MF_TRY(mf_require_segments(in, MF_SEGMENTS, 2, in->operands.count));
    mf_types yields = mf_yield_types(in, mf_body(in->op, 0));
    int64_t dimension = mf_int_of(in->op, "dimension"), length;
    int carries = count_carries(in->op);
    int inputs = in->operands.count - carries, outputs = yields.count - carries;
    MF_REQUIRE(in, outputs >= 0, "body must return each carry");
    MF_REQUIRE(in, inputs + outputs > 0, "must have an input or an output");
    MF_REQUIRE(in, dimension >= 0, "dimension must not be negative");
    MF_TRY(check_inputs(in, inputs, dimension, &length));
    MF_EACH (i, yields) {
        const mf_type *type = yields.items[i];
        MF_REQUIRE(in, mf_is_tensor(type) && type->rank >= 0, "must return ranked tensors");
        MF_REQUIRE(in, i >= outputs || (dimension <= type->rank && type->rank < MF_MAX_RANK),
                   "scan dimension of output %d is out of bounds", i);
        mf_give(in, i < outputs ? mf_with_shape(in->arena, type,
                                                mf_dims_splice(mf_shape_of(type), (int)dimension, 0,
                                                               MF_DIMS(length)))
                                : type);
    }
    return MF_OK;
}

/* One slice across `dimension`, in the terms of tensor/layout.h. */
static mf_view slice_view(const mf_tensor *tensor, int64_t dimension, int64_t position) {
    mf_dims strides = mf_strides(tensor->shape);
    return (mf_view){position * strides.at[dimension], without(strides, dimension)};
}

/* `results` has the outputs so far, and then the carries. */
static mf_status scan_step(mf_frame *frame, const mf_op *op, int64_t position,
                           mf_tensors *results) {
    int carries = count_carries(op), outputs = results->count - carries;
    int64_t dimension = mf_int_of(op, "dimension");
    mf_tensors values = {0};
    for (int i = 0; i < op->operands.count - carries; i++) {
        const mf_tensor *input = mf_operand(frame, op, i);
        mf_push(&values, mf_read_view(input, slice_view(input, dimension, position),
                                      without(input->shape, dimension)));
    }
    for (int i = outputs; i < results->count; i++)
        mf_push(&values, mf_retain(results->items[i]));
    mf_status status = mf_spend(frame, op, 1);
    if (status == MF_OK)
        status = mf_run_region(frame, op->regions.items[0], &values);
    for (int i = 0; status == MF_OK && i < results->count; i++) {
        mf_tensor *value = values.items[i], **result = &results->items[i];
        if (i < outputs) {
            mf_copy(*result, slice_view(*result, dimension, position), value,
                    (mf_view){0, mf_strides(value->shape)}, value->shape);
        } else {
            values.items[i] = *result;
            *result = value;
        }
    }
    mf_tensors_free(&values);
    return status;
}

static mf_status eval_scan(mf_frame *frame, const mf_op *op) {
    int carries = count_carries(op), inputs = op->operands.count - carries;
    mf_dims shape = inputs ? mf_operand(frame, op, 0)->shape : mf_result_shape(frame, op, 0);
    int64_t length = shape.at[mf_int_of(op, "dimension")];
    const mf_op *terminator = mf_body(op, 0)->last;
    MF_EACH (i, terminator->operands)
        if (!mf_is_static(mf_operand_type(terminator, i)))
            return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                              "is unsupported: its body returns a dynamic shape");
    mf_tensors results = {0};
    for (int i = 0; i < op->results.count - carries; i++)
        mf_push(&results,
                mf_tensor_new(mf_result_type(op, i)->element, mf_result_shape(frame, op, i)));
    for (int i = inputs; i < op->operands.count; i++)
        mf_push(&results, mf_retain(mf_operand(frame, op, i)));
    mf_status status = MF_OK;
    bool reverse = mf_int_of(op, "is_reverse");
    for (int64_t step = 0; step < length && status == MF_OK; step++)
        status = scan_step(frame, op, reverse ? length - 1 - step : step, &results);
    return mf_finish(frame, op, status, &results);
}

/* A running sum, product or extreme, as JAX has it, or else any recurrence. Only on integers is it
 * called associative, since its evaluator keeps to one order. */
static bool generate_scan(mf_gen *gen, const mf_op_kind *kind) {
    static const char *const combiners[] = {"add", "add", "multiply", "maximum", "minimum"};
    mf_value *input = mf_gen_pick(gen, MF_INTS | MF_FLOATS, 1, 3);
    int dimension = mf_choose(gen->choices, input->type->rank);
    const mf_type *slice =
        mf_with_shape(gen->arena, input->type, without(mf_shape_of(input->type), dimension));
    mf_value *init = MF_GEN_CHANCE(gen, "chlo.scan.from_zero", 50)
                         ? mf_gen_splat(gen, slice, mf_scalar_of(slice->element, 0))
                         : mf_gen_typed(gen, slice);
    mf_op *op = MF_GEN_OP(gen, kind, input, init);
    bool plain = MF_GEN_CHANCE(gen, "chlo.scan.plain", 70),
         exclusive = !plain && mf_choose(gen->choices, 2);
    mf_set_int(op, "dimension", dimension);
    mf_set_int(op, "is_reverse", MF_GEN_CHANCE(gen, "chlo.scan.reverse", 35));
    mf_set_int(op, "is_associative", plain && mf_is_integer(slice->element));
    set_segments(op, 2, 1);
    mf_scope outer = mf_gen_enter(gen, op, (mf_value *[]){init, init}, 2);
    mf_value **x = gen->scope.block->arguments.items,
             *next = MF_GEN(gen, MF_CHOOSE_FROM(gen->choices, combiners), x[0], x[1]);
    if (next && !plain) {
        mf_gen_steps(gen, (int)mf_gen_between(gen, 0, 2));
        next = mf_gen_outcome(gen, slice);
    }
    return mf_hlo_leave(gen, outer, (mf_value *[]){exclusive ? x[1] : next, next}, 2) &&
           mf_gen_emit(gen, op);
}

/* It has no weight, since few compilers take it: only a pattern asks for it. */
const mf_op_def mf_chlo_scan_ops[] = {
    {"scan", .results = MF_MANY, .regions = 1, .traits = MF_VARIADIC | MF_ISOLATED,
     .attrs = MF_ATTRS(
         {"dimension", MF_AS_INT}, {MF_SEGMENTS, MF_AS_ANY}, {RESULT_SEGMENTS, MF_AS_ANY},
         {"scan_dim_size", MF_AS_INT, MF_OPTIONAL, .fallback = MF_DYNAMIC},
         {"is_reverse", MF_AS_BOOL, MF_OPTIONAL}, {"is_associative", MF_AS_BOOL, MF_OPTIONAL}),
     .syntax = "@dimension," MF_SEGMENTS "," RESULT_SEGMENTS, .parse = parse_scan,
     .print = print_scan, .infer = infer_scan, .eval = eval_scan, .generate = generate_scan},
    {0},
};
