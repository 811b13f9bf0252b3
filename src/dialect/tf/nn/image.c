/* Moving blocks of an image between its dimensions, and resizing it. */
#include "compute/image.h"
#include "dialect/tf/generate.h"

enum { FROM_SPACE, TO_SPACE };

static mf_status rescale(mf_inference *in, int64_t *size, int64_t factor, bool grows) {
    MF_REQUIRE(in, grows || *size == MF_DYNAMIC || *size % factor == 0,
               "needs the size %lld to be a multiple of %lld", (long long)*size, (long long)factor);
    *size = grows || *size == MF_DYNAMIC ? mf_dynamic_multiply(*size, factor) : *size / factor;
    return MF_OK;
}

static mf_status infer_depth(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0);
    int64_t block = mf_int_of(in->op, "block_size");
    bool to_space = in->op->def->variant == TO_SPACE;
    if (mf_tf_int(in->op, "data_format") > MF_TF_NCHW)
        return mf_infer_declared(in);
    MF_REQUIRE_RANK(in, 0, 4, 4);
    MF_REQUIRE(in, block > 0 && block <= INT16_MAX, "needs a positive block_size");
    for (int d = 1, channels = mf_tf_channel_axis(in->op, 4); d < 4; d++)
        MF_TRY(rescale(in, &shape.at[d], d == channels ? block * block : block,
                       to_space == (d != channels)));
    return mf_give_port(in, shape);
}

static mf_status compute_depth(mf_step *s) {
    bool planar = mf_tf_channel_axis(s->op, 4) == 1, to_space = s->op->def->variant == TO_SPACE;
    mf_dims layout = planar ? MF_DIMS(0, 2, 3, 1) : mf_dims_range(4);
    mf_term x = transposed(s, mf_arg(s, 0), layout);
    mf_dims result = mf_dims_select(mf_out_shape(s, 0), layout),
            deep = to_space ? x->shape : result;
    int64_t block = mf_int_of(s->op, "block_size");
    mf_dims split = MF_DIMS(deep.at[0], deep.at[1], to_space ? deep.at[2] : block,
                            to_space ? block : deep.at[2], block, deep.at[3] / block / block);
    x = reshaped(s, transposed(s, reshaped(s, x, split), MF_DIMS(0, 1, 3, 2, 4, 5)), result);
    return mf_out(s, transposed(s, x, mf_dims_inverse(layout)));
}

static bool generate_depth(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *like = mf_tf_pick(gen, kind, 0, MF_MAX_RANK);
    mf_dims shape = MF_DIMS(1, 1, 1, 1);
    MF_EACH (d, shape)
        shape.at[d] = mf_gen_between(gen, 1, 2) *
                      (kind->def->variant == TO_SPACE ? (d == 3 ? 4 : 1) : (d % 3 ? 2 : 1));
    mf_op *op =
        MF_GEN_OP(gen, kind, mf_gen_outcome(gen, mf_with_shape(gen->arena, like->type, shape)));
    mf_set_int(op, "block_size", 2);
    return mf_tf_emit(gen, op);
}

static mf_status infer_batch(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), blocks, ends[2];
    bool to_space = in->op->def->variant == TO_SPACE;
    MF_TRY(mf_read_ints(in, 1, 1, &blocks));
    if (!mf_are_known(blocks))
        return mf_tf_give_rank(in, shape.count);
    MF_REQUIRE_RANK(in, 0, blocks.count + 1, MF_MAX_RANK - blocks.count);
    MF_TRY(mf_tf_read_pairs(in, 2, blocks.count, ends));
    MF_EACH (d, blocks) {
        int64_t *size = &shape.at[d + 1], margin = mf_dynamic_add(ends[0].at[d], ends[1].at[d]);
        MF_REQUIRE(in, blocks.at[d] > 0, "needs blocks of a positive size");
        *size = to_space ? *size : mf_dynamic_add(*size, margin);
        MF_TRY(rescale(in, size, blocks.at[d], to_space));
        MF_TRY(rescale(in, &shape.at[0], blocks.at[d], !to_space));
        *size = to_space ? mf_dynamic_add(*size, mf_dynamic_multiply(margin, -1)) : *size;
    }
    return mf_give_port(in, shape);
}

static mf_status compute_batch(mf_step *s) {
    bool to_space = s->op->def->variant == TO_SPACE;
    mf_term x = mf_arg(s, 0);
    mf_dims blocks = mf_tensor_dims(mf_arg(s, 1)), result = mf_out_shape(s, 0);
    mf_dims batched = to_space ? x->shape : result, spatial = to_space ? result : x->shape;
    /* The padded image is [batch, block 0, place in it, block 1, ...], and the batched one is
     * [place in block 0, place in block 1, ..., batch, block 0, block 1, ...]. */
    mf_dims low = mf_dims_filled(spatial.count, 0), none = low, padded = spatial;
    mf_dims split = MF_DIMS(spatial.at[0]), inner = {0}, outer = MF_DIMS(0);
    for (int d = 1; d < spatial.count; d++) {
        mf_dims_push(&outer, split.count);
        mf_dims_push(&split, batched.at[d]);
        if (d > blocks.count)
            continue;
        mf_dims_push(&inner, split.count);
        mf_dims_push(&split, blocks.at[d - 1]);
        low.at[d] = mf_get_index(mf_arg(s, 2), 2 * (d - 1));
        padded.at[d] = batched.at[d] * blocks.at[d - 1];
    }
    mf_dims order = mf_dims_join(inner, outer);
    if (to_space) {
        x = transposed(s, reshaped(s, x, mf_dims_select(split, order)), mf_dims_inverse(order));
        return mf_out_new(
            s, mf_slice(reshaped(s, x, padded), low, mf_dims_filled(low.count, 1), result));
    }
    x = mf_keep(s, mf_pad(x, zeros(s, x->element, MF_SCALAR_SHAPE), low, none, padded));
    return mf_out(s, reshaped(s, transposed(s, reshaped(s, x, split), order), result));
}

static bool generate_batch(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 3, 4);
    mf_dims shape = mf_value_shape(x), blocks = {0}, ends = {0};
    for (int d = 1; d < shape.count - 1; d++) {
        int64_t block = mf_gen_between(gen, 1, 3), low = mf_gen_between(gen, 0, 1);
        bool to_space = kind->def->variant == TO_SPACE;
        while (to_space && shape.at[0] % block)
            block--;
        shape.at[0] /= to_space ? block : 1;
        mf_dims_push(&blocks, block);
        mf_dims_push(&ends, low);
        mf_dims_push(&ends, to_space ? mf_gen_between(gen, 0, 1)
                                     : (block - (shape.at[d] + low) % block) % block);
    }
    mf_value *sizes = mf_gen_ints(gen, MF_I32, blocks);
    return MF_TF_EMIT(gen, kind, x, sizes, mf_tf_pairs(gen, MF_I32, ends));
}

static mf_status infer_resize(mf_inference *in) {
    mf_dims sizes;
    MF_REQUIRE_RANK(in, 0, 4, 4);
    MF_TRY(mf_read_ints(in, 1, 1, &sizes));
    sizes = sizes.count < 0 ? mf_dims_filled(2, MF_DYNAMIC) : sizes;
    MF_REQUIRE(in, sizes.count == 2, "needs a height and a width");
    return mf_give_port(in, mf_dims_splice(mf_in_shape(in, 0), 1, 2, sizes));
}

static mf_status check_resize(mf_step *s) {
    mf_dims from = mf_arg(s, 0)->shape, to = mf_out_shape(s, 0);
    MF_CHECK(s, from.at[1] && from.at[2] && from.at[3] && to.at[1] && to.at[2],
             "has an empty image");
    MF_CHECK(s, !mf_int_of(s->op, "align_corners") || !mf_int_of(s->op, "half_pixel_centers"),
             "cannot both align corners and centre pixels");
    from.at[1] = to.at[1];
    return mf_afford(s->frame, s->op, MF_F32, from);
}

/* Where the centre of a pixel of the result lies in the operand, worked out in f32. */
static mf_term sources_of(mf_step *s, int axis, double shift) {
    int64_t from = mf_arg(s, 0)->shape.at[axis], to = mf_out_shape(s, 0).at[axis];
    int64_t aligned = mf_int_of(s->op, "align_corners") && to > 1;
    mf_term pixels = mf_keep(s, mf_iota(s->numerics, MF_F32, MF_DIMS(to), 0));
    double half = mf_int_of(s->op, "half_pixel_centers") ? 0.5 : 0;
    mf_term places =
        scaled(s, shifted(s, pixels, half), (double)(from - aligned) / (double)(to - aligned));
    return clamped(s, shifted(s, places, -half * shift), 0, (double)(from - 1));
}

static mf_status compute_nearest(mf_step *s) {
    const mf_kernel *rounding =
        mf_int_of(s->op, "align_corners") ? &mf_kernel_round : &mf_kernel_floor;
    mf_term x = mf_arg(s, 0);
    MF_TRY(check_resize(s));
    for (int axis = 1; axis <= 2; axis++)
        x = mf_nearest_pixels(s, x, axis, apply(s, rounding, sources_of(s, axis, 0)));
    return mf_out(s, x);
}

static mf_status compute_bilinear(mf_step *s) {
    MF_TRY(check_resize(s));
    mf_term x = mf_converted(s, mf_arg(s, 0), MF_F32);
    /* XLA weighs every pixel of a plane, if mostly by zero. */
    mf_term finite =
        mf_reduced(s, &mf_kernel_and, apply(s, &mf_kernel_is_finite, x), MF_DIMS(1, 2));
    x = mf_open_where(s, apply(s, &mf_kernel_not, finite), x,
                      "TensorFlow does not say how it interpolates what is not finite");
    for (int axis = 1; axis <= 2; axis++)
        x = mf_interpolated(s, x, axis, sources_of(s, axis, 1));
    return mf_out(s, x);
}

static bool generate_resize(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tf_pick(gen, kind, 4, 4);
    mf_dims sizes = mf_dims_part(mf_value_shape(x), 1, 3);
    int style = mf_choose(gen->choices, 3);
    MF_EACH (d, sizes)
        sizes.at[d] = MF_GEN_CHANCE(gen, "tf.doubled_resize", 50) ? 2 * sizes.at[d] - (style == 1)
                                                                  : mf_gen_between(gen, 1, 5);
    mf_op *op = MF_GEN_OP(gen, kind, x, mf_gen_ints(gen, MF_I32, sizes));
    mf_set_int(op, "align_corners", style == 1);
    mf_set_int(op, "half_pixel_centers", style == 2);
    return mf_tf_emit(gen, op);
}

#define DEPTH(name, variant_)                                                                      \
    {                                                                                              \
        MF_TF_OP(name, 1, 1, "T > output:T", infer_depth, compute_depth, .variant = (variant_)),   \
            .attrs = MF_ATTRS({"block_size", MF_AS_INT}, MF_TF_DATA_FORMAT),                       \
            MF_TF_MADE_BY(generate_depth, 1)                                                       \
    }
#define BATCH(name, ends, variant_)                                                                \
    {                                                                                              \
        MF_TF_OP(name, 3, 1, "T Tblock_shape " ends " > output:T", infer_batch, compute_batch,     \
                 .variant = (variant_)),                                                           \
            .shape_operands = 6, MF_TF_MADE_BY(generate_batch, 2)                                  \
    }
#define RESIZE(name, result, compute)                                                              \
    {                                                                                              \
        MF_TF_OP(name, 2, 1, "T =i32 > resized_images:" result, infer_resize, compute, MF_REALS),  \
            .shape_operands = 2, MF_TF_MADE_BY(generate_resize, 2),                                \
            .attrs = MF_ATTRS(MF_TF_FLAG("align_corners", false),                                  \
                              MF_TF_FLAG("half_pixel_centers", false))                             \
    }

const mf_op_def mf_tf_image_ops[] = {
    DEPTH("SpaceToDepth", FROM_SPACE),
    DEPTH("DepthToSpace", TO_SPACE),
    BATCH("SpaceToBatchND", "Tpaddings", FROM_SPACE),
    BATCH("BatchToSpaceND", "Tcrops", TO_SPACE),
    RESIZE("ResizeNearestNeighbor", "T", compute_nearest),
    RESIZE("ResizeBilinear", "=f32", compute_bilinear),
    {0},
};
