#include "dialect/tf/nn/window.h"

#include "dialect/tf/generate.h"

static mf_dims layout_of(const mf_op *op, int rank) {
    mf_dims channels = MF_DIMS(mf_tf_channel_axis(op, rank));
    return mf_dims_join(mf_dims_others(rank, channels), channels);
}

/* tfl has an attribute for each dimension, such as stride_h. */
static bool read_tfl_attrs(const mf_op *op, const char *name, int rank, mf_dims *entries) {
    static const char *const names[][4] = {
        {"strides", "stride_d", "stride_h", "stride_w"},
        {"dilations", "dilation_d_factor", "dilation_h_factor", "dilation_w_factor"},
        {"ksize", "filter_depth", "filter_height", "filter_width"}};
    int row = 0;
    while (!mf_streq(names[row][0], name))
        row++;
    if (!mf_find_spec(op->def, mf_span_of(names[row][3])))
        return false;
    MF_EACH (d, *entries)
        entries->at[d] = mf_int_of(op, names[row][6 - rank + d]);
    return true;
}

mf_status mf_tf_spatial_attr(mf_inference *in, const char *name, int rank, mf_dims *entries) {
    *entries = mf_dims_filled(rank - 2, 1);
    if (!read_tfl_attrs(in->op, name, rank, entries) &&
        mf_find_spec(in->op->def, mf_span_of(name)) && mf_attr_of(in->op, name)) {
        mf_dims all = mf_dims_of(in->op, name);
        MF_REQUIRE(in, all.count == rank, "needs %d %s", rank, name);
        all = mf_dims_select(all, layout_of(in->op, rank));
        if (all.at[0] != 1 || all.at[rank - 1] != 1)
            return mf_fail_at(in->error, MF_UNSUPPORTED, in->op,
                              "is unsupported with %s across batches or channels", name);
        *entries = mf_spatial(all);
    }
    MF_EACH (d, *entries)
        MF_REQUIRE(in, entries->at[d] > 0 && entries->at[d] <= INT32_MAX, "needs positive %s",
                   name);
    return MF_OK;
}

static mf_status read_explicit_padding(mf_inference *in, mf_image_window *window) {
    bool has = mf_find_spec(in->op->def, mf_span_of("explicit_paddings")) != NULL;
    mf_dims pairs = has ? mf_dims_of(in->op, "explicit_paddings") : MF_SCALAR_SHAPE;
    MF_REQUIRE(in, pairs.count == 2 * window->order.count, "needs two paddings for each dimension");
    MF_EACH (d, pairs)
        MF_REQUIRE(in, pairs.at[d] >= 0 && pairs.at[d] <= INT32_MAX, "needs paddings of 0 or more");
    MF_EACH (d, window->sliding.low) {
        window->sliding.low.at[d] = pairs.at[2 * window->order.at[d + 1]];
        window->sliding.high.at[d] = pairs.at[2 * window->order.at[d + 1] + 1];
    }
    return MF_OK;
}

mf_status mf_tf_plan_window(mf_inference *in, mf_dims image, mf_dims sizes,
                            mf_image_window *window) {
    int rank = image.count;
    mf_dims none = mf_dims_filled(rank - 2, 0), ones = mf_dims_filled(rank - 2, 1);
    mf_sliding *sliding = &window->sliding;
    *window =
        (mf_image_window){layout_of(in->op, rank), .sliding = {sizes, ones, none, none, ones}};
    window->image = mf_dims_select(image, window->order);
    MF_TRY(mf_tf_spatial_attr(in, "strides", rank, &sliding->strides));
    MF_TRY(mf_tf_spatial_attr(in, "dilations", rank, &sliding->window_dilations));
    int64_t padding = mf_int_of(in->op, "padding");
    if (padding == MF_TF_EXPLICIT)
        MF_TRY(read_explicit_padding(in, window));
    window->counts = mf_spatial(window->image);
    MF_EACH (d, sizes) {
        int64_t size = window->counts.at[d], stride = sliding->strides.at[d];
        MF_REQUIRE(in, sizes.at[d] != 0, "has an empty window");
        window->counts.at[d] = MF_DYNAMIC;
        if (size == MF_DYNAMIC || sizes.at[d] == MF_DYNAMIC)
            continue;
        int64_t reach = mf_size_multiply(sizes.at[d] - 1, sliding->window_dilations.at[d]) + 1;
        if (padding == MF_TF_SAME) {
            int64_t total = MF_MAX(((size + stride - 1) / stride - 1) * stride + reach - size, 0);
            sliding->low.at[d] = total / 2;
            sliding->high.at[d] = total - total / 2;
        }
        int64_t room = size + sliding->low.at[d] + sliding->high.at[d] - reach + stride;
        MF_REQUIRE(in, room >= (padding == MF_TF_SAME ? 0 : stride),
                   "has a window that is larger than its image");
        window->counts.at[d] = room / stride;
    }
    return MF_OK;
}

void mf_tf_set_spatial(mf_op *op, const char *name, mf_dims entries) {
    mf_set_dims(op, name, mf_dims_join(mf_dims_join(MF_DIMS(1), entries), MF_DIMS(1)));
}

mf_dims mf_tf_window_sizes(mf_gen *gen, mf_dims image) {
    mf_dims sizes = mf_spatial(image);
    MF_EACH (d, sizes)
        sizes.at[d] = mf_gen_between(gen, 1, MF_CLAMP(sizes.at[d], 1, 3));
    return sizes;
}

static mf_dims choose_steps(mf_gen *gen, int count, int percent) {
    mf_dims steps = mf_dims_filled(count, mf_gen_chance(gen, percent) ? 2 : 1);
    if (mf_gen_chance(gen, percent / 2)) {
        int d = mf_choose(gen->choices, count);
        steps.at[d] = mf_gen_between(gen, 1, 3);
    }
    return steps;
}

void mf_tf_choose_window(mf_gen *gen, mf_op *op, mf_dims sizes) {
    mf_dims strides = choose_steps(gen, sizes.count, MF_WEIGHT(gen->choices, "tf.strides", 35)),
            pairs = MF_DIMS(0, 0);
    mf_tf_set_spatial(op, "strides", strides);
    if (mf_find_spec(op->def, mf_span_of("dilations")))
        mf_tf_set_spatial(op, "dilations",
                          choose_steps(gen, sizes.count,
                                       mf_dims_product(strides) > 1
                                           ? 0
                                           : MF_WEIGHT(gen->choices, "tf.dilations", 25)));
    bool explicit = mf_find_spec(op->def, mf_span_of("explicit_paddings")) &&
                    MF_GEN_CHANCE(gen, "tf.explicit_padding", 15);
    mf_set_int(op, "padding", explicit ? MF_TF_EXPLICIT : mf_choose(gen->choices, 2));
    for (int i = 0; explicit && i < 2 * sizes.count; i++)
        mf_dims_push(&pairs, mf_gen_between(gen, 0, sizes.at[i / 2] - 1));
    if (explicit)
        mf_set_dims(op, "explicit_paddings", mf_dims_join(pairs, MF_DIMS(0, 0)));
}
