/* convolution and dynamic_conv. */
#include "dialect/stablehlo/linear/convolution.h"

#include "compute/convolution.h"
#include "dialect/stablehlo/linear/dot.h"
#include "dialect/stablehlo/reduction/sliding.h"

enum { PADDING_OPERAND = 2 };

const mf_hlo_sliding_names mf_hlo_conv_window = {"window_strides", "lhs_dilation", "rhs_dilation"};

/* The layouts have been checked. `padding` is the value of a padding operand, or NULL. */
static mf_status read_convolution(const mf_op *op, const mf_hlo_conv_layout *layouts,
                                  mf_dims kernel, const mf_tensor *padding, mf_convolution *out,
                                  mf_error *error) {
    *out = (mf_convolution){mf_hlo_conv_order(&layouts[MF_CONV_INPUT]),
                            mf_hlo_conv_order(&layouts[MF_CONV_KERNEL]),
                            .reversed = mf_dims_of(op, "window_reversal"),
                            .feature_groups = mf_int_of(op, "feature_group_count"),
                            .batch_groups = mf_int_of(op, "batch_group_count")};
    mf_dims sizes = mf_dims_select(kernel, layouts[MF_CONV_KERNEL].spatial);
    MF_TRY(mf_hlo_read_sliding(op, &mf_hlo_conv_window, sizes, &out->sliding, error));
    for (int64_t d = 0; padding && d < sizes.count; d++) {
        out->sliding.low.at[d] = mf_get_index(padding, 2 * d);
        out->sliding.high.at[d] = mf_get_index(padding, 2 * d + 1);
    }
    return MF_OK;
}

/* For each dimension of the output, its place in batch, spatial, feature order. */
static mf_dims output_places(const mf_hlo_conv_layout *layouts) {
    return mf_dims_inverse(mf_hlo_conv_order(&layouts[MF_CONV_OUTPUT]));
}

static mf_status check_layouts(mf_inference *in, mf_hlo_conv_layout *layouts) {
    static const char *const names[] = {"the input dimension numbers",
                                        "the kernel dimension numbers",
                                        "the output dimension numbers"};
    int rank = mf_in(in, 0)->rank;
    MF_REQUIRE(in, rank >= 2 && rank == mf_in(in, 1)->rank,
               "needs operands of one rank, at least 2, but has %s and %s",
               mf_type_text(mf_in(in, 0)).text, mf_type_text(mf_in(in, 1)).text);
    MF_REQUIRE(in, mf_hlo_read_conv_layouts(mf_attr_of(in->op, "dimension_numbers"), layouts),
               "dimension_numbers must hold integers");
    for (int t = 0; t < MF_CONV_TENSORS; t++) {
        MF_REQUIRE(in, layouts[t].spatial.count == rank - 2,
                   "%s must have %d spatial dimensions, not %d", names[t], rank - 2,
                   layouts[t].spatial.count);
        MF_TRY(mf_require_axes(in, names[t], mf_hlo_conv_order(&layouts[t]), rank));
    }
    return MF_OK;
}

static mf_status require_multiple(mf_inference *in, const char *what, int64_t size,
                                  int64_t groups) {
    MF_REQUIRE(in, size == MF_DYNAMIC || size % groups == 0,
               "the %s size %lld must be divisible into %lld groups", what, (long long)size,
               (long long)groups);
    return MF_OK;
}

static mf_status check_groups(mf_inference *in, const mf_convolution *conv) {
    mf_dims input = mf_dims_select(mf_in_shape(in, 0), conv->input_order),
            kernel = mf_dims_select(mf_in_shape(in, 1), conv->kernel_order);
    int64_t features = input.at[input.count - 1];
    MF_REQUIRE(in, MF_MIN(conv->feature_groups, conv->batch_groups) == 1,
               "feature_group_count and batch_group_count must be positive, and one must be 1");
    MF_TRY(require_multiple(in, "input batch", input.at[0], conv->batch_groups));
    MF_TRY(require_multiple(in, "input feature", features, conv->feature_groups));
    MF_TRY(require_multiple(in, "kernel output feature", kernel.at[kernel.count - 1],
                            conv->feature_groups * conv->batch_groups));
    MF_REQUIRE(in,
               features == MF_DYNAMIC ||
                   mf_sizes_compatible(features / conv->feature_groups, kernel.at[0]),
               "the kernel takes %lld features, but each group of the input has %lld",
               (long long)kernel.at[0], (long long)(features / conv->feature_groups));
    return MF_OK;
}

static mf_status check_padding_operand(mf_inference *in, int spatial) {
    const mf_type *type = mf_in(in, PADDING_OPERAND);
    MF_TRY(mf_require_class(in, type, MF_INTS, "the padding"));
    MF_REQUIRE(in, mf_shapes_compatible(mf_shape_of(type), MF_DIMS(spatial, 2)),
               "the padding must have the shape [%d, 2], but is %s", spatial,
               mf_type_text(type).text);
    return MF_OK;
}

static mf_status check_elements(mf_inference *in) {
    mf_classes left = mf_type_class(mf_in(in, 0)), right = mf_type_class(mf_in(in, 1));
    bool both_f8 = (left & right) == MF_FLOATS && mf_in(in, 0)->element.bits == 8 &&
                   mf_in(in, 1)->element.bits == 8;
    return both_f8 || right == MF_QUANTIZED ? MF_OK : mf_require_same_element(in, 0, 1);
}

static mf_status infer_convolution(mf_inference *in) {
    mf_hlo_conv_layout layouts[MF_CONV_TENSORS];
    mf_convolution conv;
    bool dynamic = in->operands.count > PADDING_OPERAND;
    int spatial = mf_in(in, 0)->rank - 2;
    MF_TRY(check_layouts(in, layouts));
    MF_TRY(check_elements(in));
    MF_TRY(mf_hlo_check_precision(in));
    if (dynamic)
        MF_TRY(check_padding_operand(in, spatial));
    MF_TRY(read_convolution(in->op, layouts, mf_in_shape(in, 1), in->values[PADDING_OPERAND], &conv,
                            in->error));
    MF_REQUIRE(in, conv.reversed.count == 0 || conv.reversed.count == spatial,
               "window_reversal must have %d entries, not %d", spatial, conv.reversed.count);
    MF_TRY(check_groups(in, &conv));
    mf_dims shape = mf_convolution_shape(&conv, mf_in_shape(in, 0), mf_in_shape(in, 1));
    for (int d = 1; dynamic && !in->values[PADDING_OPERAND] && d <= spatial; d++)
        shape.at[d] = MF_DYNAMIC;
    return mf_give_shaped(in, in->op->results.count ? mf_declared(in, 0) : mf_in(in, 0),
                          mf_dims_select(shape, output_places(layouts)));
}

static mf_status compute_convolution(mf_step *s) {
    mf_term kernel = mf_arg(s, 1),
            padding = s->op->operands.count > PADDING_OPERAND ? mf_arg(s, PADDING_OPERAND) : NULL;
    mf_hlo_conv_layout layouts[MF_CONV_TENSORS];
    mf_convolution conv;
    mf_hlo_read_conv_layouts(mf_attr_of(s->op, "dimension_numbers"), layouts);
    MF_TRY(read_convolution(s->op, layouts, kernel->shape, padding, &conv, s->frame->error));
    int64_t depth = kernel->count / MF_MAX(kernel->shape.at[layouts[MF_CONV_KERNEL].feature], 1);
    MF_TRY(mf_spend(s->frame, s->op, mf_size_multiply(mf_dims_product(mf_out_shape(s, 0)), depth)));
    mf_term input = mf_hlo_factor(s, 0, mf_arg(s, 0));
    mf_term sums = mf_keep(s, mf_convolve(s->numerics, &conv, input, mf_hlo_factor(s, 1, kernel)));
    return mf_hlo_give_sums(s, transposed(s, sums, output_places(layouts)));
}

/* Most often one of the layouts that frameworks use, which library kernels are written for. */
static void choose_layouts(mf_gen *gen, int rank, mf_hlo_conv_layout *layouts) {
    enum { FEATURES_LAST, FEATURES_FIRST, SHUFFLED };
    int style = MF_GEN_CHANCE(gen, "hlo.conv.features_last", 45)
                    ? FEATURES_LAST
                    : (int)mf_gen_between(gen, 1, SHUFFLED);
    for (int t = 0; t < MF_CONV_TENSORS; t++) {
        bool kernel = t == MF_CONV_KERNEL;
        mf_dims ends = style == SHUFFLED         ? mf_gen_axes(gen, rank, 2)
                       : style == FEATURES_FIRST ? MF_DIMS(kernel, !kernel)
                                                 : MF_DIMS(kernel ? rank - 2 : 0, rank - 1);
        layouts[t] = (mf_hlo_conv_layout){ends.at[0], ends.at[1], mf_dims_others(rank, ends)};
        if (style == SHUFFLED)
            layouts[t].spatial =
                mf_dims_select(layouts[t].spatial, mf_gen_axes(gen, rank - 2, rank - 2));
    }
}

/* Compilers expand groups into a mask of their number squared, which is slow but no fault. */
static int64_t choose_divisor(mf_gen *gen, int64_t size) {
    enum { MOST_GROUPS = 512 };
    int64_t divisor = mf_gen_between(gen, MF_MIN(2, size), size);
    while (divisor > 0 && size % divisor)
        divisor++;
    return divisor > MOST_GROUPS ? 1 : MF_MAX(divisor, 1);
}

static mf_value *choose_input(mf_gen *gen) {
    mf_classes classes = MF_GEN_CHANCE(gen, "hlo.conv.floats", 60) ? MF_FLOATS : MF_NUMBERS;
    if (MF_GEN_CHANCE(gen, "hlo.conv.chained", 60))
        return mf_gen_pick(gen, classes, MF_GEN_CHANCE(gen, "hlo.conv.no_window", 10) ? 2 : 3, 5);
    mf_element element = mf_gen_element(gen, classes);
    mf_dims shape = mf_gen_shape(gen, MF_GEN_CHANCE(gen, "hlo.conv.two_dimensions", 85) ? 4 : 5);
    return mf_gen_typed(gen, mf_tensor_type(gen->arena, element, shape));
}

static mf_value *choose_kernel(mf_gen *gen, const mf_type *input, const mf_hlo_conv_layout *layouts,
                               const mf_convolution *conv) {
    const mf_hlo_conv_layout *layout = &layouts[MF_CONV_KERNEL];
    int64_t groups = conv->feature_groups * conv->batch_groups;
    mf_dims shape = mf_shape_of(input);
    shape.at[layout->batch] = input->sizes[layouts[MF_CONV_INPUT].feature] / conv->feature_groups;
    shape.at[layout->feature] = groups > 1 ? groups * mf_gen_between(gen, 1, 2)
                                : MF_GEN_CHANCE(gen, "hlo.conv.eight_features", 15)
                                    ? 8
                                    : mf_gen_size(gen);
    MF_EACH (d, layout->spatial)
        shape.at[layout->spatial.at[d]] = conv->sliding.sizes.at[d];
    if (mf_dims_product(shape) > 4 * gen->config.most_elements)
        return NULL;
    const mf_type *type = mf_with_shape(gen->arena, input, shape);
    return gen->attempt ? mf_gen_fresh(gen, type, MF_WHOLE(0, 3)) : mf_gen_typed(gen, type);
}

static bool generate_convolution(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *input = choose_input(gen);
    mf_dims shape = mf_shape_of(input->type);
    mf_hlo_conv_layout layouts[MF_CONV_TENSORS], *layout = &layouts[MF_CONV_INPUT];
    choose_layouts(gen, shape.count, layouts);
    mf_convolution conv = {.feature_groups = 1, .batch_groups = 1};
    if (layout->spatial.count)
        conv.sliding =
            mf_hlo_choose_sliding(gen, &mf_hlo_conv_window, mf_dims_select(shape, layout->spatial));
    if (MF_GEN_CHANCE(gen, "hlo.conv.feature_groups", 25))
        conv.feature_groups = choose_divisor(gen, shape.at[layout->feature]);
    else if (MF_GEN_CHANCE(gen, "hlo.conv.batch_groups", 15))
        conv.batch_groups = choose_divisor(gen, shape.at[layout->batch]);
    mf_value *kernel = choose_kernel(gen, input->type, layouts, &conv);
    mf_op *op = MF_GEN_OP(gen, kind, input, kernel);
    if (!op)
        return false;
    mf_hlo_set_conv_layouts(op, layouts);
    mf_hlo_set_sliding(op, &mf_hlo_conv_window, &conv.sliding);
    mf_set_int(op, "feature_group_count", conv.feature_groups);
    mf_set_int(op, "batch_group_count", conv.batch_groups);
    if (layout->spatial.count && MF_GEN_CHANCE(gen, "hlo.conv.reversal", 15)) {
        MF_EACH (d, layout->spatial)
            mf_dims_push(&conv.reversed, MF_GEN_CHANCE(gen, "hlo.conv.reversed", 60));
        mf_set_dims(op, "window_reversal", conv.reversed);
    }
    return mf_gen_emit(gen, op);
}

static const mf_attr_spec convolution_attrs[] = {
    {"window_strides", MF_AS_DIMS, MF_OPTIONAL},
    {"padding", MF_AS_LITERAL, MF_OPTIONAL},
    {"lhs_dilation", MF_AS_DIMS, MF_OPTIONAL},
    {"rhs_dilation", MF_AS_DIMS, MF_OPTIONAL},
    {"window_reversal", MF_AS_BOOLS, MF_OPTIONAL},
    {"dimension_numbers", MF_AS_DEFINED, MF_REQUIRED, &mf_hlo_conv_dims},
    {"feature_group_count", MF_AS_INT},
    {"batch_group_count", MF_AS_INT},
    MF_HLO_PRECISION_CONFIG,
    {0},
};

const mf_op_def mf_hlo_convolution_ops[] = {
    {"convolution", .operands = 2, .results = 1, .attrs = convolution_attrs,
     .syntax = "( % , % ) dim_numbers = @dimension_numbers,window_strides,padding,lhs_dilation,"
               "rhs_dilation,window_reversal attrs :function",
     .parse = mf_hlo_parse_convolution, .print = mf_hlo_print_convolution,
     .fits_syntax = mf_hlo_convolution_fits_syntax, .infer = infer_convolution,
     MF_COMPOSITE(compute_convolution), .generate = generate_convolution, .weight = 12},
    {"dynamic_conv", .operands = 3, .results = 1, .shape_operands = 1 << PADDING_OPERAND,
     .attrs = convolution_attrs, .infer = infer_convolution, MF_COMPOSITE(compute_convolution)},
    {0},
};
