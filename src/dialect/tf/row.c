/* What is common to the inference and the evaluation of every row. */
#include "compute/activation.h"
#include "dialect/tf/control.h"

const mf_attr_def mf_tf_data_format = {"data format", MF_SPELL_STRING,
                                       MF_WORDS("NHWC", "NCHW", "NDHWC", "NCDHW", "NCHW_VECT_C")};
const mf_attr_def mf_tf_padding = {"padding", MF_SPELL_STRING,
                                   MF_WORDS("SAME", "VALID", "EXPLICIT")};
const mf_attr_def mf_tfl_activation = {
    "fused activation", MF_SPELL_STRING,
    MF_WORDS("NONE", "RELU", "RELU_N1_TO_1", "RELU6", "TANH", "SIGN_BIT")};

/* TensorFlow checks element types, broadcasts and control flow. Most other shapes it
 * leaves to the kernels. */
bool mf_tf_tolerates(const mf_op *op) {
    if (!op->def->signature || mf_has_trait(op, MF_ELEMENTWISE) || mf_tf_control_of(op))
        return false;
    mf_inference in = mf_inference_of(op, &op->module->scratch, &(mf_error){0});
    return mf_check_signature(&in) == MF_OK;
}

mf_status mf_tf_give_rank(mf_inference *in, int rank) {
    MF_TF_REQUIRE_ROOM(in, rank);
    if (rank < 0)
        return mf_infer_declared(in);
    MF_EACH (i, in->op->results)
        MF_TRY(mf_give_port(in, mf_dims_filled(rank, MF_DYNAMIC)));
    return MF_OK;
}

mf_status mf_tf_infer_like_first(mf_inference *in) {
    return mf_give_port(in, mf_in_shape(in, 0));
}

mf_status mf_tf_infer_alike(mf_inference *in) {
    mf_dims shape;
    MF_TRY(mf_common_shape(in, 0, in->operands.count, &shape));
    return mf_give_port(in, shape);
}

mf_status mf_tf_infer_lines(mf_inference *in) {
    MF_TF_REQUIRE_RANK(in, 0, 1, MF_MAX_RANK);
    return mf_tf_infer_like_first(in);
}

mf_status mf_tf_infer_sized(mf_inference *in) {
    mf_dims whole;
    MF_TRY(mf_tf_read_ints(in, 0, 1, &whole));
    return mf_give_port(in, whole);
}

mf_status mf_tf_infer_scalar(mf_inference *in) {
    return mf_give_port(in, MF_SCALAR_SHAPE);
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
    return mf_give_port(in, shape);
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
    *axis = mf_wrap_axis(*axis, rank);
    return MF_OK;
}

bool mf_tf_are_known(mf_dims values) {
    return values.count >= 0 && mf_dims_find(values, MF_DYNAMIC) < 0;
}

int64_t mf_tf_count(mf_dims shape) {
    return mf_tf_are_known(shape) ? mf_dims_product(shape) : MF_DYNAMIC;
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

mf_status mf_tf_require_indices(mf_step *s, int operand) {
    MF_CHECK(s, mf_class_of(mf_arg(s, operand)->element) & MF_INTS, "needs integers as operand %d",
             operand);
    return mf_decide(s->frame, s->op, mf_arg(s, operand), "an index", &(mf_scalar){0});
}

mf_status mf_tf_compute_reshape(mf_step *s) {
    return mf_out_new(s, mf_reshape(mf_arg(s, 0), mf_out_shape(s, 0)));
}

static mf_status activate(mf_step *s, int64_t activation) {
    const mf_tensor *x = s->results.items[0];
    if (activation > MF_TFL_TANH ||
        !(mf_class_of(x->element) & (activation == MF_TFL_TANH ? MF_FLOATS : MF_REALS)))
        return mf_unsupported(s, "this fused activation");
    mf_keep(s, s->results.items[--s->results.count]);
    switch (activation) {
    case MF_TFL_RELU: return mf_out(s, mf_relu(s, x, NULL));
    case MF_TFL_RELU_N1_TO_1: return mf_out(s, clamped(s, x, -1, 1));
    case MF_TFL_RELU6: return mf_out(s, mf_relu6(s, x, NULL));
    default: return mf_out(s, apply(s, &mf_kernel_tanh, x));
    }
}

static mf_status compute(mf_step *s) {
    const mf_op *op = s->op;
    s->silent_on_nan = "TensorFlow does not say what it makes of a NaN";
    const mf_type *strange = mf_strange_type(op);
    if (op->def->computes && !strange && !(mf_type_class(mf_main_type(op)) & op->def->computes))
        strange = mf_main_type(op);
    if (strange)
        return mf_unsupported(s, mf_type_text(strange).text);
    if (mf_tf_int(op, "data_format") > MF_TF_NCDHW)
        return mf_unsupported(s, "this data_format");
    MF_TRY(op->def->compute(s));
    int64_t activation = mf_tf_int(op, "fused_activation_function");
    return activation ? activate(s, activation) : MF_OK;
}

mf_status mf_tf_eval(mf_frame *frame, const mf_op *op) {
    return mf_eval_by(frame, op, compute);
}

mf_status mf_tf_give_mapped(mf_step *s,
                            int64_t (*source)(const mf_step *s, int axis, int64_t index)) {
    mf_term x = mf_arg(s, 0);
    mf_dims shape = mf_out_shape(s, 0), strides = mf_strides(x->shape);
    mf_tensor *places;
    MF_TRY(mf_new_places(s, shape, &places));
    int64_t *next = places_of(places);
    MF_EACH_INDEX (index, shape) {
        MF_EACH (d, shape)
            *next += source(s, d, index.at[d]) * strides.at[d];
        next++;
    }
    return mf_out(s, mf_taken(s, x, places));
}
