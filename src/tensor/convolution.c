#include "tensor/convolution.h"

#include "tensor/contraction.h"
#include "tensor/layout.h"

static mf_dims between(int64_t first, mf_dims middle, int64_t last) {
    return mf_dims_join(mf_dims_join(MF_DIMS(first), middle), MF_DIMS(last));
}

static mf_dims without_ends(mf_dims dims) {
    mf_dims middle = {0};
    for (int d = 1; d + 1 < dims.count; d++)
        mf_dims_push(&middle, dims.at[d]);
    return middle;
}

mf_dims mf_convolution_shape(const mf_convolution *convolution, mf_dims input, mf_dims kernel) {
    input = mf_dims_select(input, convolution->input_order);
    kernel = mf_dims_select(kernel, convolution->kernel_order);
    return between(input.at[0] == MF_DYNAMIC ? MF_DYNAMIC : input.at[0] / convolution->batch_groups,
                   mf_window_counts(&convolution->sliding, without_ends(input)),
                   kernel.at[kernel.count - 1]);
}

/* Each group is one batch of a contraction. The window slides along every dimension of the input:
 * one element at a time along the batch, and one group at a time along the features. */
typedef struct {
    const mf_convolution *convolution;
    mf_sliding sliding;
    mf_dims input, strides, positions;
    int64_t *kernel_offsets, kernel_start, output_stride;
    mf_contraction contraction;
} convolution_plan;

static void locate(const void *opaque, int side, int64_t group, int64_t line, int64_t *offsets) {
    const convolution_plan *plan = opaque;
    if (side == 1) {
        int64_t output = group * plan->contraction.lines[1] + line;
        for (int64_t k = 0; k < plan->contraction.depth; k++)
            offsets[k] =
                plan->kernel_start + output * plan->output_stride + plan->kernel_offsets[k];
        return;
    }
    mf_dims position = mf_index_at(plan->positions, line);
    if (plan->convolution->batch_groups > 1)
        position.at[0] += group * plan->positions.at[0];
    else
        position.at[position.count - 1] = group;
    mf_window_offsets(&plan->sliding, &plan->input, &plan->strides, &position, offsets);
}

static void plan_input(convolution_plan *plan, mf_dims shape, int64_t features) {
    const mf_sliding *spatial = &plan->convolution->sliding;
    plan->input = mf_dims_select(shape, plan->convolution->input_order);
    plan->strides = mf_dims_select(mf_strides(shape), plan->convolution->input_order);
    plan->sliding = (mf_sliding){between(1, spatial->sizes, features),
                                 between(1, spatial->strides, features),
                                 between(0, spatial->low, 0),
                                 between(0, spatial->high, 0),
                                 between(1, spatial->base_dilations, 1),
                                 between(1, spatial->window_dilations, 1)};
}

/* Reversing the kernel pairs the same elements as reversing the window does. */
static void plan_kernel(convolution_plan *plan, mf_dims shape) {
    const mf_convolution *convolution = plan->convolution;
    mf_dims strides = mf_dims_select(mf_strides(shape), convolution->kernel_order),
            spatial = without_ends(strides);
    MF_EACH (d, convolution->reversed) {
        if (convolution->reversed.at[d]) {
            plan->kernel_start += (convolution->sliding.sizes.at[d] - 1) * spatial.at[d];
            spatial.at[d] = -spatial.at[d];
        }
    }
    plan->output_stride = strides.at[strides.count - 1];
    plan->kernel_offsets = mf_offsets(plan->sliding.sizes, between(0, spatial, strides.at[0]));
}

mf_tensor *mf_convolve(const mf_numerics *numerics, const mf_convolution *convolution,
                       const mf_tensor *input, const mf_tensor *kernel) {
    mf_dims shape = mf_convolution_shape(convolution, input->shape, kernel->shape);
    if (mf_dims_product(shape) == 0 || kernel->count == 0)
        return mf_tensor_new(input->element, shape);
    convolution_plan plan = {convolution, .positions = shape};
    plan.positions.at[shape.count - 1] = 1;
    plan_input(&plan, input->shape, kernel->shape.at[convolution->kernel_order.at[0]]);
    plan_kernel(&plan, kernel->shape);
    int64_t groups = convolution->feature_groups * convolution->batch_groups;
    plan.contraction =
        (mf_contraction){groups,
                         {mf_dims_product(plan.positions), shape.at[shape.count - 1] / groups},
                         mf_dims_product(plan.sliding.sizes),
                         locate,
                         &plan};
    mf_tensor *grouped = mf_contract(numerics, &plan.contraction, input, kernel),
              *joined = mf_transpose(grouped, MF_DIMS(1, 0, 2)),
              *result = mf_reshape(joined, shape);
    mf_release(joined);
    mf_release(grouped);
    free(plan.kernel_offsets);
    return result;
}
