/* Ops that fold a body over groups of elements, each group in row-major order. */
#include "dialect/stablehlo/reduction/sliding.h"
#include "lower/loops/loops.h"

mf_values mf_promote_operands(const mf_lowering *at, int first, int count) {
    mf_values values = {0};
    for (int i = 0; i < count; i++)
        mf_push_in(at->b->arena, &values,
                   mf_lower_convert(at->b, at->in[first + i], mf_original_element(at, first + i),
                                    mf_result_type(at->op, i)->element));
    return values;
}

mf_values mf_extract_all(mf_builder *b, mf_values tensors, const mf_index *index) {
    mf_values elements = {0};
    MF_EACH (i, tensors)
        mf_push_in(b->arena, &elements, mf_build_extract(b, tensors.items[i], index));
    return elements;
}

mf_value *mf_lower_window_padding(mf_builder *b, mf_value *x, mf_value *filler,
                                  const mf_sliding *sliding, mf_dims dimensions) {
    mf_dims shape = mf_shape_of(x->type), low = mf_dims_filled(shape.count, 0), interior = low;
    MF_EACH (i, dimensions) {
        int64_t d = dimensions.at[i], size = shape.at[d];
        low.at[d] = sliding->low.at[i];
        interior.at[d] = sliding->base_dilations.at[i] - 1;
        size = size ? mf_size_add(size, mf_size_multiply(size - 1, interior.at[d])) : 0;
        size = mf_size_add(size, mf_size_add(low.at[d], sliding->high.at[i]));
        shape.at[d] = MF_MAX(size, 0);
    }
    return mf_lower_pad(b, x, filler, low, interior, shape);
}

mf_index mf_lower_window_index(mf_builder *b, const mf_sliding *sliding, const mf_index *position,
                               const mf_index *within) {
    mf_index index = *position;
    MF_EACH (d, index) {
        mf_value *offset = mf_build_scaled(b, within->at[d], sliding->window_dilations.at[d], NULL);
        index.at[d] = mf_build_scaled(b, position->at[d], sliding->strides.at[d], offset);
    }
    return index;
}

/* Ends the loops over one group, whose element lies at `index`, and then those over the results. */
static mf_values fold(const mf_lowering *at, mf_nest *fill, mf_nest *group, mf_values inputs,
                      const mf_index *index) {
    group->carried = mf_lower_combiner(at, 0, group->carried, mf_extract_all(at->b, inputs, index));
    mf_end_nest(at->b, group);
    return mf_end_fill(at->b, fill, group->carried);
}

static mf_values lower_reduce(const mf_lowering *at) {
    int count = at->types.count;
    mf_values inputs = mf_promote_operands(at, 0, count),
              inits = mf_promote_operands(at, count, count);
    mf_dims shape = mf_lowered_shape(at, 0),
            reduced = mf_dims_sort(mf_dims_of(at->op, "dimensions"));
    mf_nest fill = mf_begin_fill(at->b, at->types);
    mf_nest group = mf_begin_nest(at->b, mf_dims_select(shape, reduced), inits);
    mf_index index = {shape.count};
    mf_index_place(&index, mf_dims_others(shape.count, reduced), &fill.index);
    mf_index_place(&index, reduced, &group.index);
    return fold(at, &fill, &group, inputs, &index);
}

static mf_sliding sliding_of(const mf_op *op) {
    mf_dims sizes = mf_attr_of(op, "window_dimensions")
                        ? mf_dims_of(op, "window_dimensions")
                        : mf_dims_filled(mf_operand_type(op, 0)->rank, 1);
    mf_sliding sliding;
    mf_hlo_read_sliding(op, &mf_hlo_pool_window, sizes, &sliding, &(mf_error){0});
    return sliding;
}

static mf_values lower_reduce_window(const mf_lowering *at) {
    int count = at->types.count;
    mf_sliding sliding = sliding_of(at->op);
    mf_values inputs = mf_promote_operands(at, 0, count),
              inits = mf_promote_operands(at, count, count);
    MF_EACH (i, inputs)
        inputs.items[i] = mf_lower_window_padding(at->b, inputs.items[i], inits.items[i], &sliding,
                                                  mf_dims_range(at->type->rank));
    mf_nest fill = mf_begin_fill(at->b, at->types);
    mf_nest group = mf_begin_nest(at->b, sliding.sizes, inits);
    mf_index index = mf_lower_window_index(at->b, &sliding, &fill.index, &group.index);
    return fold(at, &fill, &group, inputs, &index);
}

static int64_t reduce_window_trips(const mf_op *op) {
    return mf_size_multiply(mf_count_of(mf_result_type(op, 0)),
                            mf_dims_product(sliding_of(op).sizes));
}

/* The place of the element that the window at `position` selects. `*found` is false if the window
 * holds only padding. */
static mf_index select_in_window(const mf_lowering *at, const mf_index *position,
                                 mf_value **found) {
    enum { FOUND, BEST, PLACE };
    mf_builder *b = at->b;
    mf_sliding sliding = sliding_of(at->op);
    const mf_type *flag = mf_scalar_type(b->arena, MF_I1);
    mf_value *inside = mf_build_filled(b, flag, (mf_scalar){.u = 1});
    mf_value *start[PLACE + MF_MAX_RANK] = {mf_build_number(b, inside, 0)};
    start[BEST] =
        mf_build_filled(b, mf_scalar_type(b->arena, at->in[0]->type->element), (mf_scalar){0});
    MF_EACH (d, *position)
        start[PLACE + d] = mf_build_index(b, 0);
    mf_nest window = mf_begin_nest(b, sliding.sizes, (mf_values){start, PLACE + position->count});
    mf_value **state = window.carried.items;
    mf_index index = mf_lower_window_index(b, &sliding, position, &window.index);
    MF_EACH (d, index)
        index.at[d] =
            mf_lower_bounded(b, mf_build_with(b, "arith.subi", index.at[d], sliding.low.at[d]),
                             at->type->sizes[d], &inside);
    mf_value *pair[] = {state[BEST], mf_build_extract(b, at->in[0], &index)};
    mf_value *stays = mf_lower_region(at, 0, (mf_values){pair, 2}).items[0];
    stays = mf_build_binary(b, "arith.andi", state[FOUND], stays);
    mf_value *moves = mf_build_compare(b, MF_ARITH_UGT, inside, stays);
    state[FOUND] = mf_build_binary(b, "arith.ori", state[FOUND], inside);
    state[BEST] = mf_build_select(b, moves, pair[1], pair[0]);
    MF_EACH (d, index)
        state[PLACE + d] = mf_build_select(b, moves, index.at[d], state[PLACE + d]);
    mf_end_nest(b, &window);
    MF_EACH (d, index)
        index.at[d] = window.carried.items[PLACE + d];
    *found = window.carried.items[FOUND];
    return index;
}

static mf_value *lower_select_and_scatter(const mf_lowering *at) {
    mf_builder *b = at->b;
    mf_values source = mf_promote_operands(at, 1, 1);
    mf_value *found,
        *result = mf_build_splat(b, mf_promote_operands(at, 2, 1).items[0], mf_shape_of(at->type));
    mf_nest nest = mf_begin_nest(b, mf_lowered_shape(at, 1), (mf_values){&result, 1});
    mf_index target = select_in_window(at, &nest.index, &found);
    mf_values old = mf_extract_all(b, nest.carried, &target);
    mf_value *sum = mf_lower_combiner(at, 1, old, mf_extract_all(b, source, &nest.index)).items[0];
    nest.carried.items[0] = mf_build_insert(b, mf_build_select(b, found, sum, old.items[0]),
                                            nest.carried.items[0], &target);
    mf_end_nest(b, &nest);
    return nest.carried.items[0];
}

static int64_t select_and_scatter_trips(const mf_op *op) {
    return mf_size_multiply(mf_count_of(mf_operand_type(op, 1)),
                            mf_dims_product(sliding_of(op).sizes));
}

const mf_loop_row mf_reduction_rows[] = {
    {"reduce", .many = lower_reduce},
    {"reduce_window", .many = lower_reduce_window, .trips = reduce_window_trips},
    {"select_and_scatter", lower_select_and_scatter, .trips = select_and_scatter_trips},
    {0},
};
