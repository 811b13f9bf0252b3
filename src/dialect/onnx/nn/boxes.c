/* Choosing among boxes that overlap. */
#include "dialect/onnx/nn/nn.h"

static mf_status infer_suppression(mf_inference *in) {
    MF_REQUIRE_RANK(in, 1, 3, 3);
    mf_dims scores = mf_in_shape(in, 1);
    MF_TRY(mf_onnx_require_shape(in, 0, MF_DIMS(scores.at[0], scores.at[2], 4)));
    for (int i = 2; i < in->operands.count; i++)
        MF_TRY(mf_onnx_require_single(in, i));
    return mf_onnx_give(in, MF_DIMS(MF_DYNAMIC, 3));
}

/* The intersection of two boxes, over their union. */
static double overlap(const mf_step *s, int64_t first, int64_t second) {
    bool centred = mf_int_of(s->op, "center_point_box");
    double shared = 1, areas[] = {1, 1};
    for (int axis = 0; axis < 2; axis++) {
        double low = -INFINITY, high = INFINITY;
        for (int i = 0; i < 2; i++) {
            int64_t at = 4 * (i ? second : first) + axis;
            double a = mf_get(mf_arg(s, 0), at).f, b = mf_get(mf_arg(s, 0), at + 2).f;
            double start = centred ? a - b / 2 : fmin(a, b), end = centred ? a + b / 2 : fmax(a, b);
            areas[i] *= end - start;
            low = fmax(low, start);
            high = fmin(high, end);
        }
        shared *= fmax(high - low, 0);
    }
    return shared > 0 ? shared / (areas[0] + areas[1] - shared) : 0;
}

static mf_status undecided(mf_step *s, bool doubt, const char *what) {
    return doubt && s->numerics->latitude != MF_NOMINAL
               ? mf_fail_at(s->frame->error, MF_UNDECIDED, s->op, "has %s", what)
               : MF_OK;
}

/* Adds the batch, the class and the place of each box that is chosen by one line of scores. */
static mf_status choose_boxes(mf_step *s, int64_t line, int64_t **next) {
    mf_term scores = mf_arg(s, 1), most = mf_onnx_optional(s, 2), limit = mf_onnx_optional(s, 3),
            least = mf_onnx_optional(s, 4);
    int64_t count = scores->shape.at[2], batch = line / scores->shape.at[1];
    double threshold = limit ? mf_get(limit, 0).f : 0,
           *left = mf_arena_alloc(&s->arena, (size_t)(count + 1) * sizeof *left);
    for (int64_t i = 0; i < count; i++) {
        left[i] = mf_get(scores, line * count + i).f;
        MF_TRY(undecided(s, isnan(left[i]) || (least && left[i] == mf_get(least, 0).f),
                         "a score that is NaN or its threshold"));
        left[i] = !least || left[i] > mf_get(least, 0).f ? left[i] : NAN;
    }
    for (int64_t chosen = 0; most && chosen < mf_get(most, 0).i; chosen++) {
        int64_t best = -1;
        MF_TRY(mf_spend(s->frame, s->op, count));
        for (int64_t i = 0; i < count; i++)
            best = !isnan(left[i]) && (best < 0 || left[i] > left[best]) ? i : best;
        if (best < 0)
            break;
        for (int64_t i = 0; i < count; i++) {
            double share = i == best || isnan(left[i])
                               ? 0
                               : overlap(s, batch * count + best, batch * count + i);
            MF_TRY(undecided(s, i != best && left[i] == left[best], "boxes whose scores tie"));
            MF_TRY(undecided(s, share > 0 && fabs(share - threshold) < 1e-5,
                             "boxes whose overlap is within rounding of its threshold"));
            left[i] = share > threshold ? NAN : left[i];
        }
        left[best] = NAN;
        memcpy(*next, (int64_t[]){batch, line % scores->shape.at[1], best}, 3 * sizeof **next);
        *next += 3;
    }
    return MF_OK;
}

static mf_status compute_suppression(mf_step *s) {
    MF_TRY(mf_infer_from_values(s->frame, s->op));
    MF_EACH (i, s->op->operands)
        MF_TRY(mf_decide(s->frame, s->op, mf_arg(s, i), "an operand", &(mf_scalar){0}));
    mf_term scores = mf_arg(s, 1);
    mf_tensor *all;
    MF_TRY(mf_new_places(s, MF_DIMS(scores->count, 3), &all));
    int64_t *next = places_of(all);
    for (int64_t line = 0; line * scores->shape.at[2] < scores->count; line++)
        MF_TRY(choose_boxes(s, line, &next));
    return mf_out(s, mf_onnx_part(s, all, 0, 0, (next - places_of(all)) / 3));
}

const mf_op_def mf_onnx_boxes_ops[] = {
    {MF_ONNX_OP("NonMaxSuppression", 2, 1, MF_VARIADIC | MF_OWN_SHAPES,
                "=f32 =f32 =i64 =f32 =f32 > =i64", infer_suppression, compute_suppression),
     .attrs = MF_ATTRS(MF_ONNX_INT("center_point_box", 0))},
    {0},
};
