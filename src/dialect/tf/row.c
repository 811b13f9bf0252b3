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
    if (mf_is_named(op, "tfl.pseudo_qconst"))
        return true;
    if (!op->def->signature || mf_has_trait(op, MF_ELEMENTWISE) || mf_tf_control_of(op))
        return false;
    mf_inference in = mf_inference_of(op, &op->module->scratch, &(mf_error){0});
    return mf_check_signature(&in) == MF_OK;
}

mf_status mf_tf_give_rank(mf_inference *in, int rank) {
    MF_REQUIRE_ROOM(in, rank);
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
    MF_REQUIRE_RANK(in, 0, 1, MF_MAX_RANK);
    return mf_tf_infer_like_first(in);
}

mf_status mf_tf_infer_sized(mf_inference *in) {
    mf_dims whole;
    MF_TRY(mf_read_ints(in, 0, 1, &whole));
    return mf_give_port(in, whole);
}

mf_status mf_tf_infer_scalar(mf_inference *in) {
    return mf_give_port(in, MF_SCALAR_SHAPE);
}

mf_status mf_tf_infer_broadcast(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    for (int i = 1; i < in->operands.count; i++)
        MF_TRY(mf_broadcast_shapes(in, shape, mf_in_shape(in, i), &shape));
    return mf_give_port(in, shape);
}

int64_t mf_tf_int(const mf_op *op, const char *name) {
    return mf_find_spec(op->def, mf_span_of(name)) ? mf_int_of(op, name) : 0;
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
