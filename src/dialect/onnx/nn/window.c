/* Where the windows of convolutions and pools go. */
#include "dialect/onnx/nn/nn.h"

mf_status mf_onnx_window_list(mf_inference *in, const char *name, int count, int64_t least,
                              mf_dims *list) {
    *list = mf_dims_of(in->op, name);
    *list = list->count ? *list : mf_dims_filled(count, least);
    bool fits = list->count == count;
    MF_EACH (d, *list)
        fits &= list->at[d] >= least && list->at[d] <= INT32_MAX;
    MF_REQUIRE(in, fits, "needs %d %s of %d or more, but has %s", count, name, (int)least,
               mf_dims_text(*list).text);
    return MF_OK;
}

mf_status mf_onnx_read_sliding(mf_inference *in, mf_dims sizes, mf_sliding *sliding) {
    int count = sizes.count;
    mf_dims pads;
    MF_REQUIRE(in, count >= 1 && 2 * count <= MF_MAX_RANK, "needs from 1 to %d spatial dimensions",
               MF_MAX_RANK / 2);
    MF_EACH (d, sizes)
        MF_REQUIRE(in, sizes.at[d] == MF_DYNAMIC || (sizes.at[d] > 0 && sizes.at[d] <= INT32_MAX),
                   "cannot have a window of %s", mf_dims_text(sizes).text);
    *sliding = (mf_sliding){sizes, .base_dilations = mf_dims_filled(count, 1)};
    MF_TRY(mf_onnx_window_list(in, "strides", count, 1, &sliding->strides));
    MF_TRY(mf_onnx_window_list(in, "dilations", count, 1, &sliding->window_dilations));
    MF_TRY(mf_onnx_window_list(in, "pads", 2 * count, 0, &pads));
    sliding->low = mf_dims_part(pads, 0, count);
    sliding->high = mf_dims_part(pads, count, 2 * count);
    return MF_OK;
}

mf_status mf_onnx_begin_window(mf_inference *in, mf_dims image, mf_dims sizes,
                               mf_image_window *window) {
    MF_ONNX_REQUIRE_CHOICE(in, "auto_pad", MF_ONNX_AUTO_PADS);
    window->order = mf_dims_join(mf_dims_others(image.count, MF_DIMS(1)), MF_DIMS(1));
    window->image = mf_dims_select(image, window->order);
    window->counts = mf_dims_filled(sizes.count, MF_DYNAMIC);
    return mf_onnx_read_sliding(in, sizes, &window->sliding);
}

mf_status mf_onnx_plan_window(mf_inference *in, mf_dims image, mf_dims sizes,
                              mf_image_window *window) {
    MF_REQUIRE(in, image.count == sizes.count + 2, "needs an image of rank %d", sizes.count + 2);
    MF_TRY(mf_onnx_begin_window(in, image, sizes, window));
    int padding = mf_onnx_choice(in->op, "auto_pad", MF_ONNX_AUTO_PADS);
    bool ceils =
        mf_find_spec(in->op->def, mf_span_of("ceil_mode")) && mf_int_of(in->op, "ceil_mode");
    mf_sliding *sliding = &window->sliding;
    MF_EACH (d, sizes) {
        int64_t size = image.at[d + 2], stride = sliding->strides.at[d];
        int64_t *low = &sliding->low.at[d], *high = &sliding->high.at[d];
        if (size == MF_DYNAMIC || sizes.at[d] == MF_DYNAMIC)
            continue;
        int64_t reach = (sizes.at[d] - 1) * sliding->window_dilations.at[d] + 1;
        if (padding != MF_ONNX_NOTSET) {
            int64_t last = size ? (size - 1) / stride * stride : 0;
            int64_t total = padding == MF_ONNX_VALID ? 0 : MF_MAX(last + reach - size, 0);
            *low = (total + (padding == MF_ONNX_SAME_LOWER)) / 2;
            *high = total - *low;
        }
        /* A last window may reach past the padding, but must start before it. */
        bool overhangs = ceils && padding == MF_ONNX_NOTSET;
        int64_t room = size + *low + *high - reach + (overhangs ? stride - 1 : 0);
        MF_REQUIRE(in, room >= 0, "has a window that is larger than its padded image");
        window->counts.at[d] =
            room / stride + 1 - (overhangs && room / stride * stride >= size + *low);
    }
    return MF_OK;
}

mf_value *mf_onnx_pick_image(mf_gen *gen, mf_classes classes) {
    return MF_GEN_CHANCE(gen, "onnx.window.flat", 70) ? mf_onnx_pick_among(gen, classes, 4, 4)
                                                      : mf_onnx_pick_among(gen, classes, 3, 5);
}

mf_dims mf_onnx_window_sizes(mf_gen *gen, mf_dims image) {
    mf_dims sizes = mf_dims_part(image, 2, image.count);
    bool pointwise = MF_GEN_CHANCE(gen, "onnx.window.pointwise", 12);
    MF_EACH (d, sizes)
        sizes.at[d] = pointwise ? 1 : mf_gen_between(gen, 1, MF_CLAMP(sizes.at[d], 1, 3));
    return sizes;
}

static mf_dims some_steps(mf_gen *gen, int count) {
    mf_dims steps = {0};
    while (steps.count < count)
        mf_dims_push(&steps,
                     mf_gen_between(gen, 1, 2) + MF_GEN_CHANCE(gen, "onnx.window.long_step", 10));
    return steps;
}

void mf_onnx_choose_window(mf_gen *gen, mf_op *op, mf_dims sizes, bool dilates) {
    mf_onnx_with_ints(op, "kernel_shape", sizes);
    if (MF_GEN_CHANCE(gen, "onnx.window.strided", 40))
        mf_onnx_with_ints(op, "strides", some_steps(gen, sizes.count));
    if (MF_GEN_CHANCE(gen, "onnx.window.auto_pad", 15)) {
        mf_onnx_with_text(op, "auto_pad", mf_onnx_any_word(gen, MF_ONNX_AUTO_PADS + 1));
        return;
    }
    if (dilates && !gen->attempt && MF_GEN_CHANCE(gen, "onnx.window.dilated", 20))
        mf_onnx_with_ints(op, "dilations", some_steps(gen, sizes.count));
    mf_dims pads = mf_dims_join(sizes, sizes);
    MF_EACH (d, pads)
        pads.at[d] = mf_gen_between(gen, 0, pads.at[d] - 1);
    if (MF_GEN_CHANCE(gen, "onnx.window.padded", 55))
        mf_onnx_with_ints(op, "pads", pads);
}
