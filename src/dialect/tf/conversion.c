/* Changes of element type, complex numbers' parts, and selection. */
#include "dialect/tf/generate.h"

static mf_element result_element(const mf_step *s) {
    return mf_result_type(s->op, 0)->element;
}

/* A cast may also just tell more or less of what a handle holds. */
static mf_status infer_cast(mf_inference *in) {
    return mf_is_handle(mf_in(in, 0)) || mf_is_handle(mf_declared(in, 0))
               ? mf_infer_declared(in)
               : mf_tf_infer_like_first(in);
}

static mf_status compute_cast(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    mf_element element = result_element(s);
    if (mf_is_tuple(x) || element.kind == MF_KIND_NONE)
        return mf_out(s, x);
    MF_CHECK(s, mf_is_string(element) == mf_is_string(x->element), "casts a string or to one");
    if (mf_tf_int(s->op, "Truncate") && mf_is_inexact(element) && mf_is_inexact(x->element) &&
        element.bits < x->element.bits)
        return mf_unsupported(s, "Truncate");
    MF_TRY(mf_afford(s->frame, s->op, element, x->shape));
    mf_term result = mf_converted(s, x, element);
    if (mf_is_complex(x->element) && mf_is_bool(element))
        result = mf_open_where(s, stands(s, mf_keep(s, mf_complex_part(x, 1)), ~MF_EQUAL, 0),
                               result, "TensorFlow does not say if an imaginary part is true");
    return mf_out(s, result);
}

static bool generate_cast(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_gen_pick(gen, MF_ANY_ELEMENT, 0, MF_MAX_RANK);
    mf_classes classes =
        MF_ANY_ELEMENT & ~(MF_GEN_CHANCE(gen, "tf.cast_class", 60) ? mf_type_class(x->type) : 0);
    return mf_tf_emit_as(gen, MF_GEN_OP(gen, kind, x), 1, mf_gen_element(gen, classes));
}

static mf_status infer_bitcast(mf_inference *in) {
    return mf_give_bitcast(in, (int)mf_element_size(mf_in(in, 0)->element),
                           (int)mf_element_size(mf_declared(in, 0)->element));
}

static mf_status compute_bitcast(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    mf_element to = result_element(s);
    if (x->element.bits % 8 || to.bits % 8 || mf_is_complex(to))
        return mf_unsupported(s, "these types");
    return mf_out_new(s, mf_bitcast(s->numerics, x, to, mf_out_shape(s, 0)));
}

static bool generate_bitcast(mf_gen *gen, const mf_op_kind *kind) {
    mf_op *op = MF_GEN_OP(gen, kind, mf_tf_pick(gen, kind, 0, 4));
    return mf_tf_emit_as(gen, op, 1, mf_gen_element(gen, MF_INTS));
}

static mf_status infer_complex(mf_inference *in) {
    mf_dims shape;
    MF_TRY(mf_broadcast_shapes(in, mf_in_shape(in, 0), mf_in_shape(in, 1), &shape));
    MF_TRY(mf_require_class(in, mf_in(in, 0), MF_FLOATS, "operand 0"));
    return mf_give(
        in, mf_tensor_type(in->arena, mf_as_kind(mf_in(in, 0)->element, MF_KIND_COMPLEX), shape));
}

static mf_status compute_complex(mf_step *s) {
    mf_dims shape = mf_out_shape(s, 0);
    return mf_out_new(
        s, mf_join_parts(mf_spread(s, mf_arg(s, 0), shape), mf_spread(s, mf_arg(s, 1), shape)));
}

static mf_term part(mf_step *s, mf_term x, mf_term unused) {
    return mf_keep(s, mf_complex_part(x, s->op->def->variant));
}

static mf_term filled(mf_step *s, mf_term x, mf_term unused) {
    return mf_keep(
        s, mf_tensor_filled(x->element, x->shape, mf_scalar_of(x->element, s->op->def->variant)));
}

/* The condition is a scalar, has the others' shape, or picks along their first dimension. */
static mf_status infer_select(mf_inference *in) {
    mf_dims condition = mf_in_shape(in, 0), shape;
    MF_TRY(mf_common_shape(in, 1, 2, &shape));
    MF_REQUIRE(in,
               condition.count == 0 || mf_shapes_compatible(condition, shape) ||
                   (shape.count && mf_shapes_compatible(condition, MF_DIMS(shape.at[0]))),
               "cannot select among %s by %s", mf_dims_text(shape).text,
               mf_dims_text(condition).text);
    return mf_give_port(in, shape);
}

static mf_status compute_select(mf_step *s) {
    mf_term condition = mf_arg(s, 0), yes = mf_arg(s, 1);
    if (s->op->def->infer == infer_select && condition->shape.count == 1)
        condition = mf_along(s, condition, 0, yes->shape.count);
    return mf_out(s, mf_selected(s, condition, yes, mf_arg(s, 2)));
}

static bool generate_select(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *yes = mf_gen_pick(gen, MF_ANY_ELEMENT, 0, MF_MAX_RANK);
    mf_dims shape = mf_value_shape(yes), others = shape;
    if (kind->def->infer != infer_select) {
        others = mf_tf_partner_shape(gen, shape);
        shape = mf_tf_partner_shape(gen, shape);
    } else if (MF_GEN_CHANCE(gen, "tf.select_broadcast", 40)) {
        shape.count = MF_MIN(mf_choose(gen->choices, 3), MF_MIN(shape.count, 1));
    }
    mf_value *no = mf_tf_shaped(gen, yes, others);
    mf_value *condition = mf_gen_typed(gen, mf_tensor_type(gen->arena, MF_I1, shape));
    return mf_tf_emit(gen, MF_GEN_CHANCE(gen, "tf.select_in_order", 50)
                               ? MF_GEN_OP(gen, kind, condition, yes, no)
                               : MF_GEN_OP(gen, kind, condition, no, yes));
}

#define UNARY(name, signature, infer, classes, weight, ...)                                        \
    {                                                                                              \
        MF_TF_OP(name, 1, 1, signature, infer, mf_compute_formula, classes, __VA_ARGS__),          \
            MF_TF_MADE_BY(mf_tf_generate_unary, weight)                                            \
    }

const mf_op_def mf_tf_conversion_ops[] = {
    {MF_TF_OP("Cast", 1, 1, "SrcT > y:DstT", infer_cast, compute_cast),
     .traits = MF_OWN_SHAPES | MF_ON_STRINGS, .attrs = MF_ATTRS(MF_TF_FLAG("Truncate", false)),
     MF_TF_MADE_BY(generate_cast, 14)},
    {MF_TF_OP("Bitcast", 1, 1, "T > output:type", infer_bitcast, compute_bitcast, MF_REALS),
     MF_TF_MADE_BY(generate_bitcast, 2)},
    {MF_TF_OP("Complex", 2, 1, "T T > out:Tout", infer_complex, compute_complex, MF_FLOATS),
     MF_TF_MADE_BY(mf_tf_generate_binary, 1)},
    UNARY("Real", "T > output:Tout", mf_infer_part, MF_COMPLEXES, 1, .formula = part),
    UNARY("Imag", "T > output:Tout", mf_infer_part, MF_COMPLEXES, 1, .formula = part, .variant = 1),
    UNARY("ComplexAbs", "T > y:Tout", mf_infer_part, MF_COMPLEXES, 1, &mf_kernel_abs),
    UNARY("Conj", "T > output:T", mf_tf_infer_like_first, MF_COMPLEXES, 1, .formula = mf_conjugate),
    UNARY("ZerosLike", "T > y:T", mf_tf_infer_like_first, 0, 2, .formula = filled),
    UNARY("OnesLike", "T > y:T", mf_tf_infer_like_first, 0, 2, .formula = filled, .variant = 1),
    {MF_TF_OP("Select", 3, 1, "=i1 T T > output:T", infer_select, compute_select),
     .traits = MF_ON_STRINGS, MF_TF_MADE_BY(generate_select, 6)},
    {MF_TF_OP("SelectV2", 3, 1, "=i1 T T > output:T", mf_tf_infer_broadcast, compute_select),
     .traits = MF_ON_STRINGS, MF_TF_MADE_BY(generate_select, 9)},
    {0},
};
