#include "dialect/tosa/window.h"

static mf_status read_list(mf_inference *in, const char *name, int count, int64_t least,
                           mf_dims *list) {
    MF_TRY(mf_tosa_list(in, name, 0, count, list));
    MF_EACH (i, *list)
        MF_REQUIRE(in, list->at[i] >= least && list->at[i] <= INT32_MAX,
                   "'%s' has an entry out of range", name);
    return MF_OK;
}

mf_status mf_tosa_plan_window(mf_inference *in, mf_dims sizes, mf_image_window *window) {
    int count = sizes.count;
    bool transposes = mf_attr_of(in->op, "out_pad") != NULL;
    mf_dims ones = mf_dims_filled(count, 1), pad;
    MF_TRY(mf_tosa_require_rank(in, 0, count + 2));
    *window = (mf_image_window){
        mf_dims_range(count + 2), mf_in_shape(in, 0), {sizes, ones, ones, ones, ones, ones}};
    mf_sliding *sliding = &window->sliding;
    MF_TRY(read_list(in, "stride", count, 1,
                     transposes ? &sliding->base_dilations : &sliding->strides));
    MF_TRY(
        read_list(in, transposes ? "out_pad" : "pad", 2 * count, transposes ? INT32_MIN : 0, &pad));
    if (mf_attr_of(in->op, "dilation"))
        MF_TRY(read_list(in, "dilation", count, 1, &sliding->window_dilations));
    MF_EACH (d, sizes) {
        MF_REQUIRE(in, sizes.at[d] > 0 || sizes.at[d] == MF_DYNAMIC, "has an empty kernel");
        int64_t reach = transposes && sizes.at[d] != MF_DYNAMIC ? sizes.at[d] - 1 : 0;
        sliding->low.at[d] = pad.at[2 * d] + reach;
        sliding->high.at[d] = pad.at[2 * d + 1] + reach;
        MF_REQUIRE(
            in, sizes.at[d] == MF_DYNAMIC || MF_MIN(sliding->low.at[d], sliding->high.at[d]) >= 0,
            "'out_pad' takes off more than its kernel adds");
    }
    window->counts = mf_window_counts(sliding, mf_spatial(window->image));
    MF_REQUIRE(in, mf_dims_find(window->counts, 0) < 0, "has a kernel larger than its image");
    return MF_OK;
}

mf_element mf_tosa_sum_element(mf_element element) {
    return !mf_is_integer(element) ? element : element.bits == 16 ? MF_INT(48) : MF_I32;
}

void mf_tosa_add_accumulator(mf_gen *gen, mf_op *op, mf_element element) {
    bool narrow = mf_is_integer(element) || (element.format == MF_FORMAT_F16 &&
                                             MF_GEN_CHANCE(gen, "tosa.f16_accumulator", 50));
    mf_set_attr(op, "acc_type",
                mf_type_attr(gen->arena, mf_scalar_type(gen->arena, narrow ? element : MF_F32)));
}

mf_element mf_tosa_accumulator(const mf_step *s) {
    const mf_attr *attr = mf_attr_of(s->op, "acc_type");
    mf_element result = mf_tosa_result_element(s);
    return attr && attr->type->element.kind == MF_KIND_FLOAT &&
                   attr->type->element.bits < result.bits
               ? attr->type->element
               : result;
}
