/* custom_call. Annotations, and the targets with which a program checks itself, are evaluated, and
 * lapack.c knows some more. Any other gives open results. */
#include "dialect/stablehlo/runtime/custom_call.h"

#include "dialect/check/expect.h"
#include "dialect/stablehlo/runtime/lapack.h"
#include "dialect/stablehlo/runtime/manual.h"
#include "dialect/stablehlo/stablehlo.h"

enum { TYPED_FFI = 4 };

const mf_attr_def mf_hlo_output_operand_alias = {
    "output_operand_alias", MF_SPELL_RECORD,
    MF_WORDS("output_tuple_indices", "operand_index", "operand_tuple_indices"),
    .prints_empty = true};

/* The results as one type: a tuple, unless there is just one. */
static const mf_type *whole_result(mf_inference *in) {
    return in->results.count == 1 ? in->results.items[0] : mf_tuple_type(in->arena, in->results);
}

static mf_status check_layout_list(mf_inference *in, const mf_attr *layouts, mf_types types,
                                   const char *what) {
    MF_REQUIRE(in, layouts->kind == MF_ATTR_ARRAY && layouts->items.count == types.count,
               "must have one layout for each %s", what);
    MF_EACH (i, types) {
        const mf_type *type = types.items[i];
        mf_dims layout;
        MF_REQUIRE(in, type->kind != MF_TYPE_TUPLE, "cannot give a layout to a tuple");
        MF_REQUIRE(in, mf_read_dims(layouts->items.items[i], &layout),
                   "the layout of %s %d must be a list of integers", what, i);
        bool has_rank = mf_is_tensor(type) ? type->rank != MF_UNRANKED : mf_is_token(type);
        MF_REQUIRE(in, !has_rank || (layout.count == type->rank && mf_are_axes(layout, type->rank)),
                   "the layout of %s %d must be a permutation of its dimensions", what, i);
    }
    return MF_OK;
}

static mf_status check_layouts(mf_inference *in) {
    const mf_attr *operands = mf_attr_of(in->op, "operand_layouts"),
                  *results = mf_attr_of(in->op, "result_layouts");
    MF_REQUIRE(in, !operands == !results,
               "must give layouts for both operands and results, or for neither");
    if (!operands)
        return MF_OK;
    const mf_type *whole = whole_result(in);
    MF_TRY(check_layout_list(in, operands, in->operands, "operand"));
    return check_layout_list(in, results,
                             whole->kind == MF_TYPE_TUPLE ? whole->inputs : in->results, "result");
}

/* NULL if the indices lead nowhere. */
static const mf_type *tuple_part(const mf_type *type, const mf_attr *indices) {
    mf_dims path = mf_attr_dims(indices);
    MF_EACH (i, path) {
        if (type->kind != MF_TYPE_TUPLE || path.at[i] < 0 || path.at[i] >= type->inputs.count)
            return NULL;
        type = type->inputs.items[path.at[i]];
    }
    return type;
}

static mf_status check_aliases(mf_inference *in) {
    const mf_attr *aliases = mf_attr_of(in->op, "output_operand_aliases");
    MF_REQUIRE(in, !aliases || aliases->kind == MF_ATTR_ARRAY,
               "output_operand_aliases must be an array");
    for (int i = 0; aliases && i < aliases->items.count; i++) {
        const mf_attr *alias = aliases->items.items[i];
        MF_REQUIRE(in, alias->def == &mf_hlo_output_operand_alias,
                   "alias %d must be an output_operand_alias", i);
        const mf_attr *number = mf_field(alias, "operand_index");
        uint64_t index = !number ? 0 : number->kind == MF_ATTR_NUMBER ? number->bits : UINT64_MAX;
        MF_REQUIRE(in, index < (uint64_t)in->operands.count, "alias %d names no operand", i);
        const mf_type *operand = tuple_part(mf_in(in, (int)index),
                                            mf_field(alias, "operand_tuple_indices")),
                      *output =
                          tuple_part(whole_result(in), mf_field(alias, "output_tuple_indices"));
        MF_REQUIRE(in, operand && output, "alias %d has tuple indices that are out of bounds", i);
        MF_REQUIRE(in, mf_types_compatible(operand, output), "alias %d joins %s to %s", i,
                   mf_type_text(operand).text, mf_type_text(output).text);
    }
    return MF_OK;
}

static mf_status infer_custom_call(mf_inference *in) {
    const mf_attr *config = mf_attr_of(in->op, "backend_config");
    int64_t version = mf_int_of(in->op, "api_version");
    MF_REQUIRE(in, version >= 0 && version <= TYPED_FFI, "has an unknown api_version");
    MF_REQUIRE(
        in, !config || config->kind == (version == TYPED_FFI ? MF_ATTR_DICTIONARY : MF_ATTR_STRING),
        "backend_config must be a %s for this api_version",
        version == TYPED_FFI ? "dictionary" : "string");
    MF_TRY(mf_infer_declared(in));
    MF_TRY(check_layouts(in));
    return check_aliases(in);
}

static bool is_integer_scalar(const mf_tensor *value) {
    return mf_is_integer(value->element) && value->count == 1;
}

/* In the message, {0} stands for the first operand after the condition, and so on. */
static void append_message(mf_buffer *out, const mf_frame *frame, const mf_op *op, const char *at) {
    while (*at) {
        char *end = NULL;
        long number = at[0] == '{' ? strtol(at + 1, &end, 10) : -1;
        bool names = number >= 0 && number < op->operands.count - 1 && end > at + 1 && *end == '}';
        const mf_tensor *value = names ? mf_operand(frame, op, (int)number + 1) : NULL;
        if (value && is_integer_scalar(value)) {
            mf_append_scalar(out, value->element, mf_get(value, 0));
            at = end + 1;
        } else {
            mf_append_bytes(out, at++, 1);
        }
    }
}

static mf_status eval_shape_assertion(mf_frame *frame, const mf_op *op) {
    mf_scalar holds;
    if (op->operands.count == 0 || !is_integer_scalar(mf_operand(frame, op, 0)))
        return mf_fail_at(frame->error, MF_INVALID, op, "@shape_assertion needs a condition");
    MF_TRY(mf_decide(frame, op, mf_operand(frame, op, 0), "a condition", &holds));
    if (holds.u)
        return MF_OK;
    const mf_attr *message = mf_attr_of(op, "error_message");
    mf_buffer text = {0};
    append_message(&text, frame, op,
                   message && message->kind == MF_ATTR_STRING ? message->text.start
                                                              : "it is false");
    mf_fail_at(frame->error, MF_CHECK_FAILED, op, "@shape_assertion failed: %s",
               mf_buffer_text(&text));
    mf_buffer_free(&text);
    return MF_CHECK_FAILED;
}

static mf_status unknown_value(mf_frame *frame, const mf_op *op, const mf_type *type,
                               const mf_bound *open, mf_tensors *values) {
    if (type->kind != MF_TYPE_TUPLE && !mf_is_token(type)) {
        MF_TRY(mf_afford(frame, op, type->element, mf_shape_of(type)));
        mf_tensor *value = mf_tensor_new(type->element, mf_shape_of(type));
        mf_open_all(&frame->numerics, value, open);
        mf_push(values, value);
        return MF_OK;
    }
    mf_tensors members = {0};
    mf_status status = MF_OK;
    for (int i = 0; type->kind == MF_TYPE_TUPLE && i < type->inputs.count && status == MF_OK; i++)
        status = unknown_value(frame, op, type->inputs.items[i], open, &members);
    mf_push(values, mf_tensor_tuple(&members));
    return status;
}

mf_status mf_hlo_yield_unknown(mf_frame *frame, const mf_op *op, const char *why) {
    if (frame->numerics.latitude == MF_NOMINAL)
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op, "is unsupported: %s", why);
    mf_bound open = mf_open(&frame->numerics, why);
    mf_tensors results = {0};
    mf_status status = MF_OK;
    for (int i = 0; i < op->results.count && status == MF_OK; i++)
        status = mf_is_static(mf_result_type(op, i))
                     ? unknown_value(frame, op, mf_result_type(op, i), &open, &results)
                     : mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                                  "is unsupported: nothing fixes the shape of result %d", i);
    return mf_finish(frame, op, status, &results);
}

static mf_span target_of(const mf_op *op) {
    return mf_attr_of(op, "call_target_name")->text;
}

/* These say where a value lives, or how it is laid out. */
static bool is_annotation(const mf_op *op) {
    const char *const *names = MF_WORDS("Sharding", "xla.sdy.FuncResultSharding",
                                        "LayoutConstraint", "annotate_device_placement");
    while (*names && !mf_span_is(target_of(op), *names))
        names++;
    return *names && op->operands.count == 1 && op->results.count == 1 &&
           mf_types_equal(mf_operand_type(op, 0), mf_result_type(op, 0));
}

static bool is_shape_assertion(const mf_op *op) {
    return mf_span_is(target_of(op), "shape_assertion") && op->results.count == 0;
}

/* NULL unless the op compares two values. */
static const mf_closeness *closeness_of(const mf_op *op) {
    static const struct {
        const char *target;
        mf_closeness closeness;
    } checks[] = {
        {"check.expect_eq", {MF_EXPECT_EQUAL}},
        {"check.expect_almost_eq", {MF_EXPECT_ALMOST, .tolerance = 1e-3}},
        {"check.expect_close", {MF_EXPECT_CLOSE, .most_ulps = 3}},
    };
    for (int i = 0; i < MF_COUNT(checks); i++)
        if (mf_span_is(target_of(op), checks[i].target) && op->operands.count == 2 &&
            !op->results.count)
            return &checks[i].closeness;
    return NULL;
}

static mf_status eval_custom_call(mf_frame *frame, const mf_op *op) {
    if (is_annotation(op))
        return mf_eval_identity(frame, op);
    if (is_shape_assertion(op))
        return eval_shape_assertion(frame, op);
    if (closeness_of(op))
        return mf_expect_values(frame, op, *closeness_of(op), mf_operand(frame, op, 0),
                                mf_operand(frame, op, 1));
    if (mf_hlo_is_manual_boundary(op))
        return mf_hlo_eval_manual_boundary(frame, op);
    if (mf_calls_lapack(op))
        return mf_eval_lapack(frame, op);
    if (frame->numerics.latitude != MF_NOMINAL)
        return mf_hlo_yield_unknown(frame, op, "misfold does not know what it calls");
    return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                      "is unsupported: misfold does not know what @%s does", target_of(op).start);
}

bool mf_hlo_is_annotation(const mf_op *op) {
    return op->def->eval == eval_custom_call ? is_annotation(op) : mf_is_constraint(op);
}

const char *mf_hlo_unknown_callee(const mf_op *op) {
    bool unknown = op->def->eval == eval_custom_call && !is_annotation(op) &&
                   !is_shape_assertion(op) && !closeness_of(op) && !mf_hlo_is_manual_boundary(op);
    return unknown ? target_of(op).start : NULL;
}

/* As jax.experimental.layout.with_layout_constraint. */
static bool generate_layout(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_gen_pick(gen, MF_ANY_ELEMENT, 2, MF_MAX_RANK);
    int rank = x->type->rank;
    const mf_tensor *order =
        mf_release_with(gen->arena, mf_tensor_of_dims(MF_INDEX, mf_gen_axes(gen, rank, rank)));
    mf_attr layouts = {.kind = MF_ATTR_ARRAY, .items = {0}};
    mf_push_in(
        gen->arena, &layouts.items,
        mf_dense_attr(gen->arena, mf_tensor_type(gen->arena, MF_INDEX, order->shape), order));
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_set_attr(op, "call_target_name",
                mf_text_attr(gen->arena, MF_ATTR_STRING, mf_span_of("LayoutConstraint")));
    mf_set_attr(op, "operand_layouts", mf_keep_attr(gen->arena, layouts));
    mf_set_attr(op, "result_layouts", mf_keep_attr(gen->arena, layouts));
    return mf_gen_emit_as(gen, op, x->type);
}

/* It has no weight, since only XLA knows that target: only a pattern asks for it. */
const mf_op_def mf_hlo_custom_call_ops[] = {
    {"custom_call", .results = MF_MANY, .traits = MF_VARIADIC | MF_ANY_TYPES | MF_EFFECTS,
     .attrs = MF_ATTRS(
         {"call_target_name", MF_AS_NAME}, {"has_side_effect", MF_AS_BOOL, MF_OPTIONAL},
         {"backend_config", MF_AS_ANY, MF_OPTIONAL},
         {"api_version", MF_AS_I32, MF_OPTIONAL, .fallback = 1},
         {"called_computations", MF_AS_ANY, MF_OPTIONAL},
         {"operand_layouts", MF_AS_ANY, MF_OPTIONAL}, {"result_layouts", MF_AS_ANY, MF_OPTIONAL},
         {"output_operand_aliases", MF_AS_ANY, MF_OPTIONAL}),
     .syntax = "$call_target_name ( %* ) attrs :function", .infer = infer_custom_call,
     .eval = eval_custom_call, .generate = generate_layout},
    {0},
};
