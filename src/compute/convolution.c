#include "compute/convolution.h"

#include "compute/contraction.h"
#include "compute/tiled.h"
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
    mf_dims input, strides, positions, kernel_strides;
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
    plan->kernel_strides = between(0, spatial, strides.at[0]);
    plan->kernel_offsets = mf_offsets(plan->sliding.sizes, plan->kernel_strides);
}

/* The input with its padding and base dilation written out, or NULL if that is many times larger.
 */
static mf_tensor *padded_input(const convolution_plan *plan, const mf_tensor *input) {
    enum { MOST_GROWTH = 16 };
    const mf_sliding *sliding = &plan->sliding;
    mf_dims shape = input->shape, low = shape, interior = shape;
    MF_EACH (d, plan->input) {
        int64_t at = plan->convolution->input_order.at[d];
        low.at[at] = sliding->low.at[d];
        interior.at[at] = sliding->base_dilations.at[d] - 1;
        shape.at[at] = mf_size_add(
            mf_size_add(mf_size_multiply(plan->input.at[d] - 1, sliding->base_dilations.at[d]), 1),
            mf_size_add(sliding->low.at[d], sliding->high.at[d]));
    }
    if (mf_dims_product(shape) > MOST_GROWTH * input->count)
        return NULL;
    mf_dims zeros = mf_dims_filled(shape.count, 0);
    if (mf_dims_equal(shape, input->shape) && mf_dims_equal(low, zeros) &&
        mf_dims_equal(interior, zeros))
        return mf_retain(input);
    mf_tensor *zero = mf_tensor_new(input->element, MF_SCALAR_SHAPE),
              *padded = mf_pad(input, zero, low, interior, shape);
    mf_release(zero);
    return padded;
}

/* Puts the summed dimensions in the order in which the kernel lies in memory. */
static void follow_kernel(mf_strided_loops *loops) {
    mf_dims order = mf_dims_range(loops->depth.count);
    const int64_t *strides = loops->depth_strides[1].at;
    for (int i = 1; i < order.count; i++) {
        int j = i;
        for (; j > 0 && llabs(strides[order.at[j - 1]]) < llabs(strides[i]); j--)
            order.at[j] = order.at[j - 1];
        order.at[j] = i;
    }
    loops->depth = mf_dims_select(loops->depth, order);
    for (int side = 0; side < 2; side++)
        loops->depth_strides[side] = mf_dims_select(loops->depth_strides[side], order);
}

/* With no padding left, a window's elements lie at the same offsets wherever it is. */
static mf_tensor *convolve_padded(const mf_numerics *numerics, const convolution_plan *plan,
                                  const mf_tensor *input, const mf_tensor *kernel) {
    const mf_contraction *sizes = &plan->contraction;
    mf_tabled_product product = {sizes->batches, {sizes->lines[0], sizes->lines[1]}, sizes->depth};
    mf_tensor *padded = mf_suits_tiles(&product, input->element) ? padded_input(plan, input) : NULL;
    if (!padded)
        return NULL;
    mf_dims strides = mf_dims_select(mf_strides(padded->shape), plan->convolution->input_order),
            across = strides, within = strides;
    MF_EACH (d, strides) {
        across.at[d] = mf_size_multiply(strides.at[d], plan->sliding.strides.at[d]);
        within.at[d] = mf_size_multiply(strides.at[d], plan->sliding.window_dilations.at[d]);
    }
    int64_t group = plan->convolution->batch_groups > 1 ? plan->positions.at[0] * strides.at[0]
                                                        : across.at[across.count - 1];
    mf_strided_loops loops = {
        .batch = MF_DIMS(sizes->batches),
        .lines = {plan->positions, MF_DIMS(sizes->lines[1])},
        .depth = plan->sliding.sizes,
        .batch_strides = {MF_DIMS(group), MF_DIMS(sizes->lines[1] * plan->output_stride)},
        .line_strides = {across, MF_DIMS(plan->output_stride)},
        .depth_strides = {within, plan->kernel_strides},
        .origins = {0, plan->kernel_start},
        .padded = padded != input};
    follow_kernel(&loops);
    mf_tensor *result = mf_contract_strided(numerics, &loops, padded, kernel);
    mf_release(padded);
    return result;
}

static mf_tensor *convolve_directly(const mf_numerics *numerics, const mf_convolution *convolution,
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
    mf_tensor *grouped = convolve_padded(numerics, &plan, input, kernel);
    grouped = grouped ? grouped : mf_contract(numerics, &plan.contraction, input, kernel);
    mf_tensor *joined = mf_transpose(grouped, MF_DIMS(1, 0, 2)),
              *result = mf_reshape(joined, shape);
    mf_release(joined);
    mf_release(grouped);
    free(plan.kernel_offsets);
    return result;
}

/* The largest magnitude along the spatial dimensions, or their sum, in f64. What is open or not
 * finite counts as infinite. */
static mf_tensor *magnitudes(const mf_tensor *operand, mf_dims order, bool summed) {
    mf_dims shape = operand->shape, spatial = without_ends(order);
    MF_EACH (d, spatial)
        shape.at[spatial.at[d]] = 1;
    mf_dims strides = mf_strides(shape);
    MF_EACH (d, spatial)
        strides.at[spatial.at[d]] = 0;
    mf_tensor *result = mf_tensor_new(MF_F64, shape);
    int64_t next = 0;
    MF_EACH_INDEX (index, operand->shape) {
        mf_bound bound = mf_bound_at(operand, next++);
        double size = mf_is_open(&bound) || !mf_is_finite(&bound) ? INFINITY : mf_magnitude(&bound);
        double *total = (double *)result->data + mf_offset(&index, &strides);
        *total = summed ? *total + size : fmax(*total, size);
    }
    return result;
}

/* For each batch and output feature: over the input features, the sum of the input's largest
 * magnitude times the kernel's summed ones. No transform of a tile or an image sees more. */
static mf_tensor *transform_scales(const mf_convolution *convolution, const mf_tensor *input,
                                   const mf_tensor *kernel) {
    mf_convolution pointwise = *convolution;
    mf_dims ones = mf_dims_filled(convolution->sliding.sizes.count, 1),
            zeros = mf_dims_filled(ones.count, 0);
    pointwise.sliding = (mf_sliding){ones, ones, zeros, zeros, ones, ones};
    mf_tensor *peaks = magnitudes(input, convolution->input_order, false),
              *weights = magnitudes(kernel, convolution->kernel_order, true),
              *scales = convolve_directly(&(mf_numerics){MF_NOMINAL}, &pointwise, peaks, weights);
    mf_release(peaks);
    mf_release(weights);
    return scales;
}

/* Winograd's algorithm and the FFT need a dense window that moves by one. */
static bool may_be_transformed(const mf_sliding *sliding) {
    mf_dims ones = mf_dims_filled(sliding->sizes.count, 1);
    return mf_dims_product(sliding->sizes) > 1 && mf_dims_equal(sliding->strides, ones) &&
           mf_dims_equal(sliding->base_dilations, ones) &&
           mf_dims_equal(sliding->window_dilations, ones);
}

/* One rounding at the largest magnitude of a transform, and another for each so many features,
 * which are summed there in f32 or wider. */
static void permit_transforms(const mf_site *site, double growth, int64_t features,
                              const mf_tensor *scales, mf_tensor *result) {
    double unit = site->format->unit;
    double relative =
        growth * (unit + fmin(unit, 0x1p-24) * (double)features /
                             mf_figure(site->numerics.latitude, MF_TRANSFORM_FEATURES));
    int64_t outputs = result->shape.at[result->shape.count - 1],
            per_batch = result->count / result->shape.at[0];
    for (int64_t i = 0; i < result->count; i++) {
        double scale = mf_get(scales, i / per_batch * outputs + i % outputs).f;
        mf_bound bound = mf_bound_at(result, i);
        if (mf_is_open(&bound) || scale == 0)
            continue;
        if (growth * scale <= site->format->largest) {
            bound.low.f -= relative * scale;
            bound.high.f += relative * scale;
            mf_restart_product(&bound);
            bound = mf_charge(site, bound, 0);
        } else {
            bound = mf_open(&site->numerics,
                            "a fast algorithm may overflow, or spread what is not finite");
        }
        mf_set_bound(result, i, &bound);
    }
}

mf_tensor *mf_permit_fast_convolution(const mf_numerics *numerics,
                                      const mf_convolution *convolution, const mf_tensor *input,
                                      const mf_tensor *kernel, mf_tensor *sums) {
    double growth = mf_figure(numerics->latitude, MF_TRANSFORM_GROWTH);
    if (growth == 0 || input->element.kind != MF_KIND_FLOAT || !sums->count || !kernel->count ||
        mf_is_open_as_one(sums) || !may_be_transformed(&convolution->sliding))
        return sums;
    mf_site site = mf_site_of(numerics, NULL, input->element);
    mf_tensor *scales = transform_scales(convolution, input, kernel), *result = mf_unshare(sums);
    permit_transforms(&site, growth, kernel->shape.at[convolution->kernel_order.at[0]], scales,
                      result);
    mf_release(scales);
    return result;
}

mf_tensor *mf_convolve(const mf_numerics *numerics, const mf_convolution *convolution,
                       const mf_tensor *input, const mf_tensor *kernel) {
    return mf_permit_fast_convolution(numerics, convolution, input, kernel,
                                      convolve_directly(numerics, convolution, input, kernel));
}
