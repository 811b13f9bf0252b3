/* Ops that move elements to places that the run decides. No index ever leaves its tensor. */
#include "dialect/stablehlo/movement/indexing.h"

#include "lower/loops/loops.h"

/* A scalar integer that had the type `element`, as an index from `low` to `high`. An unsigned one
 * needs low <= 0 <= high. */
static mf_value *lower_clamped(mf_builder *b, mf_value *x, mf_element element, int64_t low,
                               int64_t high) {
    if (mf_is_unsigned(element))
        return mf_build_with(b, "arith.minui", mf_build_cast(b, "arith.index_castui", x, MF_INDEX),
                             high);
    x = mf_build_cast(b, "arith.index_cast", x, MF_INDEX);
    return mf_build_with(b, "arith.minsi", mf_build_with(b, "arith.maxsi", x, low), high);
}

/* Read as unsigned, a negative index is too large as well. */
mf_value *mf_lower_bounded(mf_builder *b, mf_value *index, int64_t size, mf_value **inside) {
    mf_value *fits = mf_build_compare(b, MF_ARITH_ULT, index, mf_build_index(b, size));
    *inside = *inside ? mf_build_binary(b, "arith.andi", *inside, fits) : fits;
    return mf_build_with(b, "arith.minui", index, size - 1);
}

/* The operands from `first` on, clamped so that a window of `sizes` lies inside operand 0. */
static mf_index clamped_starts(const mf_lowering *at, int first, mf_dims sizes) {
    mf_index starts = {sizes.count};
    MF_EACH (d, sizes)
        starts.at[d] = lower_clamped(at->b, at->in[first + d], mf_original_element(at, first + d),
                                     0, at->in[0]->type->sizes[d] - sizes.at[d]);
    return starts;
}

static mf_value *lower_dynamic_slice(const mf_lowering *at) {
    mf_dims sizes = mf_shape_of(at->type);
    mf_index starts = clamped_starts(at, 1, sizes);
    return mf_build_slice(at->b, at->in[0], mf_dims_filled(sizes.count, MF_DYNAMIC), &starts, sizes,
                          mf_dims_filled(sizes.count, 1));
}

static mf_value *lower_dynamic_update_slice(const mf_lowering *at) {
    mf_index starts = clamped_starts(at, 2, mf_lowered_shape(at, 1));
    return mf_build_insert_slice(at->b, at->in[1], at->in[0],
                                 mf_dims_filled(starts.count, MF_DYNAMIC), &starts,
                                 mf_dims_filled(starts.count, 1));
}

/* Where in operand 0 an element of the slices belongs. Each start is clamped to at most its entry
 * in `last`, and at least `least`. */
static mf_index operand_index(const mf_lowering *at, const mf_hlo_indexing *dims, int indices,
                              const mf_index *in_slices, int64_t least, mf_dims last) {
    mf_builder *b = at->b;
    mf_index index = {last.count}, in_indices = {at->in[indices]->type->rank};
    mf_index batch = mf_index_select(in_slices, mf_dims_others(in_slices->count, dims->window));
    mf_index within = mf_index_select(in_slices, dims->window);
    MF_EACH (d, index)
        index.at[d] = mf_build_index(b, 0);
    mf_index_place(&index, mf_hlo_spanned(dims, index.count), &within);
    mf_index_place(&in_indices, mf_dims_others(in_indices.count, MF_DIMS(dims->vector)), &batch);
    MF_EACH (i, dims->operand_batching)
        index.at[dims->operand_batching.at[i]] = in_indices.at[dims->indices_batching.at[i]];
    MF_EACH (i, dims->index_map) {
        int64_t d = dims->index_map.at[i];
        if (dims->vector < in_indices.count)
            in_indices.at[dims->vector] = mf_build_index(b, i);
        mf_value *start = lower_clamped(b, mf_build_extract(b, at->in[indices], &in_indices),
                                        mf_original_element(at, indices), least, last.at[d]);
        index.at[d] = mf_build_scaled(b, start, 1, index.at[d]);
    }
    return index;
}

static mf_value *lower_gather(const mf_lowering *at) {
    mf_hlo_indexing dims = mf_hlo_read_indexing(mf_attr_of(at->op, "dimension_numbers"));
    mf_dims sizes = mf_dims_of(at->op, "slice_sizes"), last = mf_lowered_shape(at, 0);
    /* A collapsed dimension of size 0 leaves nothing to read. */
    if (mf_dims_product(sizes) == 0)
        return mf_build_filled(at->b, at->type, (mf_scalar){0});
    MF_EACH (d, last)
        last.at[d] -= sizes.at[d];
    mf_index index = mf_begin_generate(at->b, at->type);
    mf_index source = operand_index(at, &dims, 1, &index, 0, last);
    return mf_end_generate(at->b, &index, mf_build_extract(at->b, at->in[0], &source));
}

/* An update that is out of range writes back what some element in range already holds. */
static mf_values lower_scatter(const mf_lowering *at) {
    mf_builder *b = at->b;
    mf_hlo_indexing dims = mf_hlo_read_indexing(mf_attr_of(at->op, "scatter_dimension_numbers"));
    mf_dims shape = mf_shape_of(at->type);
    int count = at->types.count;
    mf_values updates = mf_promote_operands(at, count + 1, count);
    mf_nest nest =
        mf_begin_nest(b, mf_lowered_shape(at, count + 1), mf_promote_operands(at, 0, count));
    mf_index target = operand_index(at, &dims, count, &nest.index, -MF_HUGE, shape);
    mf_value *inside = NULL;
    MF_EACH (i, dims.index_map) {
        int64_t d = dims.index_map.at[i];
        target.at[d] = mf_lower_bounded(b, target.at[d], shape.at[d], &inside);
    }
    mf_values old = mf_extract_all(b, nest.carried, &target);
    mf_values combined = mf_lower_combiner(at, 0, old, mf_extract_all(b, updates, &nest.index));
    MF_EACH (i, combined) {
        mf_value *value = inside ? mf_build_select(b, inside, combined.items[i], old.items[i])
                                 : combined.items[i];
        nest.carried.items[i] = mf_build_insert(b, value, nest.carried.items[i], &target);
    }
    mf_end_nest(b, &nest);
    return nest.carried;
}

static int merge_levels(int64_t length) {
    int levels = 0;
    while (INT64_C(1) << levels < length)
        levels++;
    return levels;
}

static int sort_axis(const mf_op *op) {
    return mf_wrap_axis(mf_int_of(op, "dimension"), mf_operand_type(op, 0)->rank);
}

/* Whether the elements at `other` go before `own` in a merge. Among equals the left run wins. */
static mf_value *goes_before(const mf_lowering *at, mf_values own, mf_values other,
                             mf_value *own_is_left) {
    mf_builder *b = at->b;
    mf_values arguments = {0};
    MF_EACH (i, own) {
        mf_push_in(b->arena, &arguments,
                   mf_build_select(b, own_is_left, other.items[i], own.items[i]));
        mf_push_in(b->arena, &arguments,
                   mf_build_select(b, own_is_left, own.items[i], other.items[i]));
    }
    return mf_build_compare(b, MF_ARITH_EQ, mf_lower_region(at, 0, arguments).items[0],
                            own_is_left);
}

/* Where an element lands when its sorted run of 2^level is merged with the run beside it: a binary
 * search counts that run's elements that go before it. */
static mf_value *merged_place(const mf_lowering *at, mf_values runs, mf_values own, mf_index index,
                              mf_value *level) {
    mf_builder *b = at->b;
    int axis = sort_axis(at->op);
    mf_value *place = index.at[axis], *zero = mf_build_index(b, 0), *one = mf_build_index(b, 1);
    mf_value *width = mf_build_binary(b, "arith.shli", one, level);
    mf_value *side = mf_build_binary(b, "arith.andi", place, width);
    mf_value *is_left = mf_build_compare(b, MF_ARITH_EQ, side, zero);
    mf_value *start =
        mf_build_binary(b, "arith.andi", place, mf_build_binary(b, "arith.subi", zero, width));
    mf_value *beside = mf_build_binary(b, "arith.xori", start, width);

    mf_value *bounds[] = {zero, mf_build_binary(b, "arith.addi", level, one), one, zero};
    mf_op *search = mf_build_op(b, "scf.for", zero->type, bounds, 4);
    mf_values state = mf_enter_region(b, search, (mf_values){bounds, 2});
    mf_value *count = state.items[1];
    mf_value *more = mf_build_binary(b, "arith.addi", count,
                                     mf_build_binary(b, "arith.shrui", width, state.items[0]));
    mf_value *inside = mf_build_compare(b, MF_ARITH_ULE, more, width);
    mf_value *probe =
        mf_build_binary(b, "arith.addi", beside, mf_build_with(b, "arith.subi", more, 1));
    index.at[axis] = mf_lower_bounded(b, probe, at->type->sizes[axis], &inside);
    mf_value *before = goes_before(at, own, mf_extract_all(b, runs, &index), is_left);
    count = mf_build_select(b, mf_build_binary(b, "arith.andi", inside, before), more, count);
    mf_leave_region(b, "scf.yield", (mf_values){&count, 1});
    return mf_build_binary(b, "arith.addi", mf_build_binary(b, "arith.subi", place, side),
                           mf_result(search, 0));
}

/* A stable merge sort. Whatever the comparator says, every place is in range. */
static mf_values lower_sort(const mf_lowering *at) {
    mf_builder *b = at->b;
    int axis = sort_axis(at->op);
    mf_nest levels = mf_begin_nest(b, MF_DIMS(merge_levels(at->type->sizes[axis])),
                                   (mf_values){at->in, at->types.count});
    mf_nest nest = mf_begin_nest(b, mf_shape_of(at->type), levels.carried);
    mf_values own = mf_extract_all(b, levels.carried, &nest.index);
    mf_index target = nest.index;
    target.at[axis] = merged_place(at, levels.carried, own, nest.index, levels.index.at[0]);
    MF_EACH (i, own)
        nest.carried.items[i] = mf_build_insert(b, own.items[i], nest.carried.items[i], &target);
    mf_end_nest(b, &nest);
    levels.carried = nest.carried;
    mf_end_nest(b, &levels);
    return levels.carried;
}

static int64_t sort_trips(const mf_op *op) {
    const mf_type *type = mf_operand_type(op, 0);
    int64_t levels = merge_levels(type->sizes[sort_axis(op)]);
    return mf_size_multiply(mf_count_of(type), levels * (levels + 1) / 2);
}

const mf_loop_row mf_indexing_rows[] = {
    {"dynamic_slice", lower_dynamic_slice},
    {"dynamic_update_slice", lower_dynamic_update_slice},
    {"gather", lower_gather},
    {"scatter", .many = lower_scatter},
    {"sort", .many = lower_sort, .trips = sort_trips},
    {0},
};
