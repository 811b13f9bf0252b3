/* Sums of products: dots and convolutions. */
#include "dialect/stablehlo/linear/convolution.h"
#include "dialect/stablehlo/linear/dot.h"
#include "dialect/stablehlo/reduction/sliding.h"
#include "lower/loops/loops.h"

/* Converts both sides to the result's type, or to a wider float among their own, and returns it. */
static mf_element convert_sides(const mf_lowering *at, mf_value *sides[2]) {
    mf_element working = mf_hlo_working_element(at->op);
    for (int side = 0; side < 2; side++)
        sides[side] = mf_lower_convert(at->b, at->in[side], mf_original_element(at, side), working);
    return working;
}

static mf_value *zero_of(mf_builder *b, mf_element element) {
    return mf_build_filled(b, mf_scalar_type(b->arena, mf_signless(element)), (mf_scalar){0});
}

static mf_nest begin_sum(mf_builder *b, mf_dims terms, mf_element working) {
    return mf_begin_nest(b, terms, (mf_values){(mf_value *[]){zero_of(b, working)}, 1});
}

/* Adds the product of one element of each side, and gives the whole sum in the result's type. */
static mf_value *end_sum(const mf_lowering *at, mf_nest *sum, mf_value *const sides[2],
                         const mf_index places[2], mf_element working) {
    mf_builder *b = at->b;
    bool floats = mf_is_inexact(working);
    mf_value *left = mf_build_extract(b, sides[0], &places[0]);
    mf_value *product = mf_build_binary(b, floats ? "arith.mulf" : "arith.muli", left,
                                        mf_build_extract(b, sides[1], &places[1]));
    const char *add = floats ? "arith.addf" : mf_is_bool(working) ? "arith.ori" : "arith.addi";
    sum->carried.items[0] = mf_build_binary(b, add, sum->carried.items[0], product);
    mf_end_nest(b, sum);
    return mf_lower_convert(b, sum->carried.items[0], working, mf_result_type(at->op, 0)->element);
}

static mf_dims terms_of_dot(const mf_op *op, const mf_dot_dims *dims) {
    return mf_dims_select(mf_shape_of(mf_operand_type(op, 0)), dims->contracting[0]);
}

static mf_value *lower_dot(const mf_lowering *at) {
    mf_dot_dims dims = mf_hlo_dot_dims_of(at->op, at->in[0]->type->rank);
    mf_value *sides[2];
    mf_element working = convert_sides(at, sides);
    mf_index index = mf_begin_generate(at->b, at->type), places[2];
    mf_nest sum = begin_sum(at->b, terms_of_dot(at->op, &dims), working);
    for (int side = 0, next = dims.batching[0].count; side < 2; side++) {
        places[side].count = sides[side]->type->rank;
        mf_dims others = mf_dims_others(places[side].count,
                                        mf_dims_join(dims.batching[side], dims.contracting[side]));
        mf_index_place(&places[side], dims.batching[side], &index);
        mf_index_place(&places[side], dims.contracting[side], &sum.index);
        MF_EACH (i, others)
            places[side].at[others.at[i]] = index.at[next++];
    }
    return mf_end_generate(at->b, &index, end_sum(at, &sum, sides, places, working));
}

static int64_t dot_trips(const mf_op *op) {
    mf_dot_dims dims = mf_hlo_dot_dims_of(op, mf_operand_type(op, 0)->rank);
    return mf_size_multiply(mf_count_of(mf_result_type(op, 0)),
                            mf_dims_product(terms_of_dot(op, &dims)));
}

/* The group of an output feature picks a share of the input's batch or of its features. */
static mf_value *in_group(const mf_lowering *at, const char *groups_name, mf_value *feature,
                          int64_t features, mf_value *index, int64_t share) {
    int64_t groups = mf_int_of(at->op, groups_name);
    if (groups == 1)
        return index;
    return mf_build_scaled(at->b, mf_build_with(at->b, "arith.divui", feature, features / groups),
                           share, index);
}

static mf_value *lower_convolution(const mf_lowering *at) {
    mf_builder *b = at->b;
    mf_hlo_conv_layout layouts[MF_CONV_TENSORS], *input = &layouts[MF_CONV_INPUT],
                                                 *kernel = &layouts[MF_CONV_KERNEL],
                                                 *output = &layouts[MF_CONV_OUTPUT];
    mf_hlo_read_conv_layouts(mf_attr_of(at->op, "dimension_numbers"), layouts);
    mf_dims weights = mf_lowered_shape(at, 1), reversed = mf_dims_of(at->op, "window_reversal");
    mf_sliding sliding;
    mf_hlo_read_sliding(at->op, &mf_hlo_conv_window, mf_dims_select(weights, kernel->spatial),
                        &sliding, &(mf_error){0});
    mf_value *sides[2];
    mf_element working = convert_sides(at, sides);
    sides[0] = mf_lower_window_padding(b, sides[0], zero_of(b, working), &sliding, input->spatial);

    mf_index index = mf_begin_generate(b, at->type), places[2] = {{index.count}, {index.count}};
    mf_value *feature = index.at[output->feature];
    int64_t features = weights.at[kernel->feature], depth = weights.at[kernel->batch];
    places[0].at[input->batch] = in_group(at, "batch_group_count", feature, features,
                                          index.at[output->batch], at->type->sizes[output->batch]);
    mf_value *first = in_group(at, "feature_group_count", feature, features, NULL, depth);
    mf_nest sum = begin_sum(b, mf_dims_join(sliding.sizes, MF_DIMS(depth)), working);
    mf_value *channel = sum.index.at[sliding.sizes.count];
    mf_index position = mf_index_select(&index, output->spatial), within = sum.index;
    mf_index source = mf_lower_window_index(b, &sliding, &position, &within);
    MF_EACH (d, reversed)
        if (reversed.at[d])
            within.at[d] = mf_build_binary(
                b, "arith.subi", mf_build_index(b, sliding.sizes.at[d] - 1), within.at[d]);
    mf_index_place(&places[0], input->spatial, &source);
    mf_index_place(&places[1], kernel->spatial, &within);
    places[0].at[input->feature] = mf_build_scaled(b, channel, 1, first);
    places[1].at[kernel->batch] = channel;
    places[1].at[kernel->feature] = feature;
    return mf_end_generate(b, &index, end_sum(at, &sum, sides, places, working));
}

static int64_t convolution_trips(const mf_op *op) {
    mf_hlo_conv_layout layouts[MF_CONV_TENSORS];
    mf_hlo_read_conv_layouts(mf_attr_of(op, "dimension_numbers"), layouts);
    mf_dims terms = mf_shape_of(mf_operand_type(op, 1));
    terms.at[layouts[MF_CONV_KERNEL].feature] = 1;
    return mf_size_multiply(mf_count_of(mf_result_type(op, 0)), mf_dims_product(terms));
}

const mf_loop_row mf_contraction_rows[] = {
    {"convolution", lower_convolution, .trips = convolution_trips},
    {"dot_general", lower_dot, .trips = dot_trips, .alias = "dot"},
    {0},
};
