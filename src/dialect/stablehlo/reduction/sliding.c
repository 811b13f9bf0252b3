#include "dialect/stablehlo/reduction/sliding.h"

static mf_status read_positive(const mf_op *op, const char *name, int rank, mf_dims *dims,
                               mf_error *error) {
    *dims = name ? mf_dims_of(op, name) : (mf_dims){0};
    if (dims->count == 0)
        *dims = mf_dims_filled(rank, 1);
    bool valid = dims->count == rank;
    MF_EACH (d, *dims)
        valid &= dims->at[d] > 0;
    return valid ? MF_OK
                 : mf_fail_at(error, MF_INVALID, op, "%s must be %d positive numbers, but are %s",
                              name, rank, mf_dims_text(*dims).text);
}

mf_status mf_hlo_read_sliding(const mf_op *op, const mf_hlo_sliding_names *names, mf_dims sizes,
                              mf_sliding *sliding, mf_error *error) {
    int rank = sizes.count;
    sliding->sizes = sizes;
    sliding->low = sliding->high = mf_dims_filled(rank, 0);
    MF_TRY(read_positive(op, names->strides, rank, &sliding->strides, error));
    MF_TRY(read_positive(op, names->base_dilations, rank, &sliding->base_dilations, error));
    MF_TRY(read_positive(op, names->window_dilations, rank, &sliding->window_dilations, error));
    const mf_attr *padding = mf_attr_of(op, "padding");
    if (!padding)
        return MF_OK;
    bool integers = padding->kind == MF_ATTR_DENSE && mf_is_integer(padding->tensor->element);
    if (integers && mf_dims_equal(mf_shape_of(padding->type), MF_DIMS(0, 2)))
        return MF_OK;
    if (!integers || !mf_dims_equal(mf_shape_of(padding->type), MF_DIMS(rank, 2)))
        return mf_fail_at(error, MF_INVALID, op,
                          "padding must be dense integers of the shape [%d, 2]", rank);
    for (int64_t d = 0; d < rank; d++) {
        sliding->low.at[d] = mf_get_index(padding->tensor, 2 * d % padding->tensor->count);
        sliding->high.at[d] = mf_get_index(padding->tensor, (2 * d + 1) % padding->tensor->count);
    }
    return MF_OK;
}

static void set_unless_ones(mf_op *op, const char *name, mf_dims dims) {
    if (name && !mf_dims_equal(dims, mf_dims_filled(dims.count, 1)))
        mf_set_dims(op, name, dims);
}

void mf_hlo_set_padding(mf_op *op, mf_dims low, mf_dims high) {
    mf_arena *arena = &op->module->arena;
    mf_tensor *padding = mf_tensor_new(MF_I64, MF_DIMS(low.count, 2));
    for (int64_t d = 0; d < low.count; d++) {
        mf_set(padding, 2 * d, (mf_scalar){.i = low.at[d]});
        mf_set(padding, 2 * d + 1, (mf_scalar){.i = high.at[d]});
    }
    mf_set_attr(op, "padding",
                mf_dense_attr(arena, mf_tensor_type(arena, MF_I64, padding->shape), padding));
    mf_release(padding);
}

void mf_hlo_set_sliding(mf_op *op, const mf_hlo_sliding_names *names, const mf_sliding *sliding) {
    set_unless_ones(op, names->strides, sliding->strides);
    set_unless_ones(op, names->base_dilations, sliding->base_dilations);
    set_unless_ones(op, names->window_dilations, sliding->window_dilations);
    mf_dims zeros = mf_dims_filled(sliding->low.count, 0);
    if (!mf_dims_equal(sliding->low, zeros) || !mf_dims_equal(sliding->high, zeros))
        mf_hlo_set_padding(op, sliding->low, sliding->high);
}

static int64_t now_and_then(mf_gen *gen, const char *name, int percent) {
    return name && mf_gen_chance(gen, percent) ? mf_gen_between(gen, 2, 3) : 1;
}

mf_sliding mf_hlo_choose_sliding(mf_gen *gen, const mf_hlo_sliding_names *names, mf_dims input) {
    mf_dims ones = mf_dims_filled(input.count, 1), zeros = mf_dims_filled(input.count, 0);
    mf_sliding sliding = {ones, ones, zeros, zeros, ones, ones};
    int surely = mf_choose(gen->choices, input.count),
        least_padding = MF_GEN_CHANCE(gen, "hlo.window.negative_pad", 25) ? -2 : 0;
    MF_EACH (d, input) {
        if (d != surely && MF_GEN_CHANCE(gen, "hlo.window.skipped", 50))
            continue;
        /* A window as long as the input, padded on one side, is a running total. */
        if (input.at[d] > 0 && input.at[d] < 300 &&
            MF_GEN_CHANCE(gen, "hlo.window.cumulative", 15)) {
            sliding.sizes.at[d] = input.at[d];
            (MF_GEN_CHANCE(gen, "hlo.window.pad_low", 70) ? &sliding.low : &sliding.high)->at[d] =
                input.at[d] - 1;
            continue;
        }
        sliding.sizes.at[d] = mf_gen_between(gen, 1, MF_CLAMP(input.at[d], 1, 4));
        sliding.strides.at[d] =
            now_and_then(gen, names->strides, MF_WEIGHT(gen->choices, "hlo.window.strides", 35));
        sliding.base_dilations.at[d] = now_and_then(
            gen, names->base_dilations, MF_WEIGHT(gen->choices, "hlo.window.base_dilations", 15));
        sliding.window_dilations.at[d] =
            now_and_then(gen, names->window_dilations,
                         MF_WEIGHT(gen->choices, "hlo.window.window_dilations", 15));
        if (MF_GEN_CHANCE(gen, "hlo.window.padded", 50)) {
            sliding.low.at[d] = mf_gen_between(gen, least_padding, 2);
            sliding.high.at[d] = mf_gen_between(gen, least_padding, 2);
        }
    }
    return sliding;
}
