#include "compute/window.h"

static int64_t dilated(int64_t size, int64_t dilation) {
    return size ? mf_size_add(mf_size_multiply(size - 1, dilation), 1) : 0;
}

mf_dims mf_window_counts(const mf_sliding *sliding, mf_dims input) {
    MF_EACH (d, input) {
        if (input.at[d] == MF_DYNAMIC || sliding->sizes.at[d] == MF_DYNAMIC) {
            input.at[d] = MF_DYNAMIC;
            continue;
        }
        int64_t padded = mf_size_add(dilated(input.at[d], sliding->base_dilations.at[d]),
                                     mf_size_add(sliding->low.at[d], sliding->high.at[d]));
        int64_t window = dilated(sliding->sizes.at[d], sliding->window_dilations.at[d]);
        input.at[d] =
            padded <= 0 || window > padded ? 0 : (padded - window) / sliding->strides.at[d] + 1;
    }
    return input;
}

/* Builds the table up from the innermost dimension, one copy of it for each index of the next. */
void mf_window_offsets(const mf_sliding *sliding, const mf_dims *input, const mf_dims *strides,
                       const mf_dims *position, int64_t *offsets) {
    if (mf_dims_product(sliding->sizes) == 0)
        return;
    int64_t filled = 1;
    offsets[0] = 0;
    for (int d = input->count - 1; d >= 0; filled *= sliding->sizes.at[d--]) {
        int64_t origin = mf_size_add(mf_size_multiply(position->at[d], sliding->strides.at[d]),
                                     -mf_saturate(sliding->low.at[d]));
        int64_t dilation = sliding->base_dilations.at[d];
        for (int64_t k = sliding->sizes.at[d] - 1; k >= 0; k--) {
            int64_t place =
                mf_size_add(origin, mf_size_multiply(k, sliding->window_dilations.at[d]));
            int64_t index = dilation == 1 ? place : place / dilation;
            bool present = place >= 0 && index * dilation == place && index < input->at[d];
            int64_t step = present ? index * strides->at[d] : 0;
            for (int64_t i = 0; i < filled; i++)
                offsets[k * filled + i] =
                    present && offsets[i] != MF_PADDING ? offsets[i] + step : MF_PADDING;
        }
    }
}
