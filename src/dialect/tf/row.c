/* What is common to the inference and the evaluation of every row. */
#include "dialect/all.h"
#include "dialect/tf/algebra.h"
#include "dialect/tf/control.h"

const mf_attr_def mf_tf_data_format = {"data format", MF_SPELL_STRING,
                                       MF_WORDS("NHWC", "NCHW", "NDHWC", "NCDHW", "NCHW_VECT_C")};
const mf_attr_def mf_tf_padding = {"padding", MF_SPELL_STRING,
                                   MF_WORDS("SAME", "VALID", "EXPLICIT")};
const mf_attr_def mf_tfl_activation = {
    "fused activation", MF_SPELL_STRING,
    MF_WORDS("NONE", "RELU", "RELU_N1_TO_1", "RELU6", "TANH", "SIGN_BIT")};

static const mf_tf_row *row_of(const mf_registry *registry, const mf_op_def *def) {
    const mf_tf_row *row = def->data;
    return row->like ? mf_kind_in(registry, &mf_tf_dialect, row->like)->def->data : row;
}

const mf_tf_row *mf_tf_row_of_op(const mf_op *op) {
    return op->def->infer == mf_tf_infer ? row_of(op->module->registry, op->def) : NULL;
}

const mf_type *mf_tf_main_type(const mf_op *op) {
    mf_tf_ports ports =
        mf_tf_ports_of(mf_tf_row_of_op(op)->signature, MF_TF_OPERANDS, op->operands.count);
    return op->operands.count
               ? mf_operand_type(op, MF_MAX(mf_tf_operand_typed(&ports, mf_span_of("T")), 0))
               : NULL;
}

static bool is_understood(const mf_op *op, const mf_type *type) {
    if (mf_has_trait(op, MF_OWN_SHAPES) && mf_is_handle(type))
        return true;
    return mf_is_tensor(type) ? type->element.kind != MF_KIND_NONE : mf_is_token(type);
}

/* Strings, references and quantised numbers are only carried along. */
static const mf_type *first_strange_type(const mf_op *op) {
    MF_EACH (i, op->operands)
        if (!is_understood(op, mf_operand_type(op, i)))
            return mf_operand_type(op, i);
    MF_EACH (i, op->results)
        if (!is_understood(op, mf_result_type(op, i)))
            return mf_result_type(op, i);
    return NULL;
}

mf_status mf_tf_infer(mf_inference *in) {
    const mf_tf_row *row = mf_tf_row_of_op(in->op);
    if (first_strange_type(in->op))
        return mf_infer_declared(in);
    MF_TRY(mf_tf_check_signature(in, row->signature));
    return row->infer ? row->infer(in) : mf_infer_declared(in);
}

/* TensorFlow checks element types, broadcasts and control flow. Most other shapes it
 * leaves to the kernels. */
bool mf_tf_tolerates(const mf_op *op) {
    const mf_tf_row *row = mf_tf_row_of_op(op);
    if (!row || mf_has_trait(op, MF_ELEMENTWISE) || mf_tf_control_of(op))
        return false;
    mf_inference in = {.op = op, .arena = &op->module->scratch, .error = &(mf_error){0}};
    MF_EACH (i, op->operands)
        mf_push_in(in.arena, &in.operands, mf_operand_type(op, i));
    return mf_tf_check_signature(&in, row->signature) == MF_OK;
}

mf_status mf_tf_give(mf_inference *in, mf_dims shape) {
    const mf_type *like =
        mf_tf_result_like(in, mf_tf_row_of_op(in->op)->signature, in->results.count);
    MF_REQUIRE(in, like, "needs a type for its result");
    return mf_give_shaped(in, like, shape);
}

mf_status mf_tf_give_rank(mf_inference *in, int rank) {
    MF_TF_REQUIRE_ROOM(in, rank);
    if (rank < 0)
        return mf_infer_declared(in);
    MF_EACH (i, in->op->results)
        MF_TRY(mf_tf_give(in, mf_dims_filled(rank, MF_DYNAMIC)));
    return MF_OK;
}

mf_status mf_tf_infer_like_first(mf_inference *in) {
    return mf_tf_give(in, mf_in_shape(in, 0));
}

mf_status mf_tf_broadcast_shapes(mf_inference *in, mf_dims a, mf_dims b, mf_dims *shape) {
    *shape = a.count > b.count ? a : b;
    for (int d = 1; d <= MF_MIN(a.count, b.count); d++) {
        int64_t x = a.at[a.count - d], y = b.at[b.count - d];
        MF_REQUIRE(in, x == 1 || y == 1 || mf_sizes_compatible(x, y),
                   "cannot broadcast the shapes %s and %s", mf_dims_text(a).text,
                   mf_dims_text(b).text);
        shape->at[shape->count - d] = x == 1 ? y : y == 1 ? x : MF_MAX(x, y);
    }
    return MF_OK;
}

mf_status mf_tf_infer_broadcast(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    for (int i = 1; i < in->operands.count; i++)
        MF_TRY(mf_tf_broadcast_shapes(in, shape, mf_in_shape(in, i), &shape));
    return mf_tf_give(in, shape);
}

mf_status mf_tf_read_ints(mf_inference *in, int operand, int most_rank, mf_dims *values) {
    MF_TRY(mf_require_class(in, mf_in(in, operand), MF_INTS, "an operand that gives sizes"));
    MF_TF_REQUIRE_RANK(in, operand, 0, most_rank);
    int64_t count = mf_tf_count(mf_in_shape(in, operand));
    MF_TF_REQUIRE_ROOM(in, count);
    const mf_tensor **value = mf_value_slot(in, operand);
    *values = count == MF_DYNAMIC ? (mf_dims){.count = -1}
              : *value            ? mf_tensor_dims(*value)
                                  : mf_dims_filled((int)count, MF_DYNAMIC);
    return MF_OK;
}

mf_status mf_tf_read_int(mf_inference *in, int operand, int64_t *value) {
    mf_dims values;
    MF_TRY(mf_tf_read_ints(in, operand, 1, &values));
    MF_REQUIRE(in, values.count == 1 || values.count < 0, "operand %d must hold one number",
               operand);
    *value = values.count == 1 ? values.at[0] : MF_DYNAMIC;
    return MF_OK;
}

mf_status mf_tf_check_axis(mf_inference *in, int64_t *axis, int rank) {
    MF_REQUIRE(in, *axis >= -rank && *axis < rank, "has the axis %lld, outside [%d, %d)",
               (long long)*axis, -rank, rank);
    *axis = mf_tf_wrap_axis(*axis, rank);
    return MF_OK;
}

bool mf_tf_are_known(mf_dims values) {
    return values.count >= 0 && mf_dims_find(values, MF_DYNAMIC) < 0;
}

int64_t mf_tf_count(mf_dims shape) {
    return mf_tf_are_known(shape) ? mf_dims_product(shape) : MF_DYNAMIC;
}

mf_dims mf_tf_part(mf_dims dims, int first, int end) {
    mf_dims part = {0};
    for (int d = first; d < end; d++)
        mf_dims_push(&part, dims.at[d]);
    return part;
}

mf_dims mf_tf_splice(mf_dims dims, int at, int removed, mf_dims inserted) {
    return mf_dims_join(mf_dims_join(mf_tf_part(dims, 0, at), inserted),
                        mf_tf_part(dims, at + removed, dims.count));
}

mf_dims mf_tf_inverse(mf_dims permutation) {
    mf_dims inverse = permutation;
    MF_EACH (d, permutation)
        inverse.at[permutation.at[d]] = d;
    return inverse;
}

int64_t mf_tf_int(const mf_op *op, const char *name) {
    return mf_find_spec(op->def, mf_span_of(name)) ? mf_int_of(op, name) : 0;
}

double mf_tf_float(const mf_op *op, const char *name, double fallback) {
    const mf_attr *attr = mf_attr_of(op, name);
    return attr ? mf_attr_scalar(attr).f : (float)fallback;
}

void mf_tf_set_float(mf_op *op, const char *name, double value) {
    mf_set_attr(op, name, mf_number_attr(&op->module->arena, MF_F32, mf_scalar_of(MF_F32, value)));
}

void mf_tf_set_text(mf_op *op, const char *name, const char *text) {
    mf_set_attr(op, name, mf_text_attr(&op->module->arena, MF_ATTR_STRING, mf_span_of(text)));
}

const char *mf_tf_text(const mf_op *op, const char *name) {
    const mf_attr *attr = mf_attr_of(op, name);
    return attr && attr->kind == MF_ATTR_STRING ? attr->text.start : "";
}

mf_inference mf_tf_recheck(mf_tf_step *s) {
    mf_arena *arena = &s->arena;
    mf_inference in = {.op = s->op, .arena = arena, .error = s->frame->error};
    MF_EACH (i, s->op->operands) {
        const mf_tensor **slot = mf_value_slot(&in, i);
        mf_push_in(arena, &in.operands,
                   mf_type_of(arena, mf_operand_type(s->op, i), mf_tf_arg(s, i)));
        if (slot)
            *slot = mf_tf_arg(s, i);
    }
    return in;
}

mf_tensor *mf_tf_keep(mf_tf_step *s, mf_tensor *tensor) {
    mf_push(&s->temporaries, tensor);
    return tensor;
}

mf_status mf_tf_out_new(mf_tf_step *s, mf_tensor *result) {
    mf_push(&s->results, result);
    return MF_OK;
}

mf_status mf_tf_out(mf_tf_step *s, const mf_tensor *result) {
    return mf_tf_out_new(s, mf_retain(result));
}

mf_status mf_tf_unsupported(mf_tf_step *s, const char *what) {
    return mf_fail_at(s->frame->error, MF_UNSUPPORTED, s->op, "is unsupported with %s", what);
}

mf_status mf_tf_require_indices(mf_tf_step *s, int operand) {
    MF_TF_CHECK(s, mf_class_of(mf_tf_arg(s, operand)->element) & MF_INTS,
                "needs integers as operand %d", operand);
    return mf_decide(s->frame, s->op, mf_tf_arg(s, operand), "an index", &(mf_scalar){0});
}

mf_status mf_tf_compute_reshape(mf_tf_step *s) {
    return mf_tf_out_new(s, mf_reshape(mf_tf_arg(s, 0), mf_tf_shape(s, 0)));
}

static mf_status activate(mf_tf_step *s, int64_t activation) {
    const mf_tensor *x = s->results.items[0];
    if (activation > MF_TFL_TANH ||
        !(mf_class_of(x->element) & (activation == MF_TFL_TANH ? MF_FLOATS : MF_REALS)))
        return mf_tf_unsupported(s, "this fused activation");
    mf_tf_keep(s, s->results.items[--s->results.count]);
    switch (activation) {
    case MF_TFL_RELU: return mf_tf_out(s, larger(s, x, number(s, x, 0)));
    case MF_TFL_RELU_N1_TO_1: return mf_tf_out(s, clamped(s, x, -1, 1));
    case MF_TFL_RELU6: return mf_tf_out(s, clamped(s, x, 0, 6));
    default: return mf_tf_out(s, apply(s, &mf_kernel_tanh, x));
    }
}

static mf_status compute(mf_tf_step *s) {
    const mf_op *op = s->op;
    const mf_type *strange = first_strange_type(op);
    if (s->row->computes && !strange && !(mf_type_class(mf_tf_main_type(op)) & s->row->computes))
        strange = mf_tf_main_type(op);
    if (strange)
        return mf_tf_unsupported(s, mf_type_text(strange).text);
    if (mf_tf_int(op, "data_format") > MF_TF_NCDHW)
        return mf_tf_unsupported(s, "this data_format");
    MF_TRY(s->row->compute(s));
    int64_t activation = mf_tf_int(op, "fused_activation_function");
    return activation ? activate(s, activation) : MF_OK;
}

mf_status mf_tf_eval(mf_frame *frame, const mf_op *op) {
    mf_tf_step s = {frame, op, &frame->numerics, mf_tf_row_of_op(op)};
    mf_status status = compute(&s);
    mf_tensors_free(&s.temporaries);
    mf_arena_free(&s.arena);
    return mf_finish(frame, op, status, &s.results);
}
