/* Losses. */
#include "compute/normalization.h"
#include "dialect/onnx/nn/nn.h"

#define REDUCTIONS MF_WORDS("mean", "sum", "none")
enum { MEAN, SUM, NONE };

static mf_status infer_loss(mf_inference *in) {
    MF_REQUIRE_RANK(in, 0, 2, MF_MAX_RANK);
    MF_ONNX_REQUIRE_CHOICE(in, "reduction", REDUCTIONS);
    mf_dims scores = mf_in_shape(in, 0), labels = mf_dims_splice(scores, 1, 1, MF_SCALAR_SHAPE);
    MF_TRY(mf_require_class(in, mf_in(in, 1), MF_SIGNED_INTS, "its labels"));
    MF_TRY(mf_onnx_require_shape(in, 1, labels));
    MF_TRY(mf_onnx_require_shape(in, 2, MF_DIMS(scores.at[1])));
    MF_TRY(mf_onnx_give(
        in, mf_onnx_choice(in->op, "reduction", REDUCTIONS) == NONE ? labels : MF_SCALAR_SHAPE));
    return mf_onnx_give(in, scores);
}

/* For each label, the offset of its score, and its class. One that is ignored has no place. */
static mf_status find_places(mf_step *s, mf_tensor **scores, mf_tensor **classes) {
    mf_term labels = mf_arg(s, 1);
    int64_t count = mf_arg(s, 0)->shape.at[1],
            inner = mf_dims_product(mf_dims_part(labels->shape, 1, labels->shape.count));
    MF_TRY(mf_require_exact_ints(s, 1));
    MF_TRY(mf_new_places(s, labels->shape, scores));
    MF_TRY(mf_new_places(s, labels->shape, classes));
    for (int64_t i = 0; i < labels->count; i++) {
        int64_t label = mf_get(labels, i).i;
        bool ignored =
            mf_attr_of(s->op, "ignore_index") && label == mf_int_of(s->op, "ignore_index");
        MF_CHECK(s, ignored || (label >= 0 && label < count), "has a label out of range");
        places_of(*classes)[i] = ignored ? MF_PADDING : label;
        places_of(*scores)[i] =
            ignored ? MF_PADDING : (i / inner * count + label) * inner + i % inner;
    }
    return MF_OK;
}

static mf_status compute_loss(mf_step *s) {
    mf_term logs = s->op->def->variant ? mf_log_softmax(s, mf_arg(s, 0), 1) : mf_arg(s, 0),
            weights = mf_onnx_optional(s, 2);
    mf_tensor *scores, *classes;
    MF_TRY(find_places(s, &scores, &classes));
    weights = mf_taken(
        s, weights ? weights : mf_spread(s, number(s, logs, 1), MF_DIMS(logs->shape.at[1])),
        classes);
    mf_term losses = times(s, apply(s, &mf_kernel_negate, mf_taken(s, logs, scores)), weights);
    int reduction = mf_onnx_choice(s->op, "reduction", REDUCTIONS);
    if (reduction != NONE)
        losses = mf_reduced(s, &mf_kernel_add, flat(s, losses), MF_DIMS(0));
    if (reduction == MEAN)
        losses = over(s, losses, mf_reduced(s, &mf_kernel_add, flat(s, weights), MF_DIMS(0)));
    mf_out(s, reshaped(s, losses, mf_out_shape(s, 0)));
    return mf_out(s, logs);
}

#define LOSS(name, results, takes_softmax)                                                         \
    {                                                                                              \
        MF_ONNX_OP(name, 2, results, MF_VARIADIC | MF_MAY_BE_UNDEFINED, "T I T > T T", infer_loss, \
                   compute_loss, MF_FLOATS, .variant = (takes_softmax)),                           \
            .attrs = MF_ATTRS(MF_ONNX_INT("ignore_index", 0), MF_ONNX_TEXT("reduction")),          \
            MF_ONNX_SINCE(12)                                                                      \
    }

const mf_op_def mf_onnx_loss_ops[] = {
    LOSS("NegativeLogLikelihoodLoss", 1, false),
    LOSS("SoftmaxCrossEntropyLoss", MF_MANY, true),
    {0},
};
