/* The maps of each kind of op. */
#include "dialect/linalg/linalg.h"

#include <ctype.h>

static const mf_affine *loop_node(mf_inference *in, int64_t loop) {
    return mf_affine_leaf(in->arena, MF_AFFINE_DIMENSION, loop);
}

/* The next operand's dimensions are these loops. */
static void add_projection(mf_inference *in, mf_linalg_nest *nest, int loops, mf_dims picked) {
    mf_push_in(in->arena, &nest->maps, mf_projection(in->arena, loops, picked));
}

static mf_status count_inputs(mf_inference *in, mf_linalg_nest *nest) {
    MF_TRY(mf_require_segments(in, MF_SEGMENTS, 2, in->op->operands.count));
    nest->inputs = mf_segment_size(in->op, MF_SEGMENTS, 0);
    MF_REQUIRE(
        in, !mf_has_trait(in->op, MF_IMPLIED_REGION) || nest->inputs == in->op->operands.count - 1,
        "must have one output");
    return MF_OK;
}

static int rank_of(const mf_inference *in, int operand) {
    const mf_type *shaped = mf_as_tensor(mf_operand_type(in->op, operand));
    return shaped ? mf_shape_of(shaped).count : 0;
}

mf_status mf_linalg_listed_nest(mf_inference *in, mf_linalg_nest *nest) {
    const mf_attr *maps = mf_attr_of(in->op, "indexing_maps"),
                  *iterators = mf_attr_of(in->op, "iterator_types");
    MF_TRY(count_inputs(in, nest));
    MF_REQUIRE(in, maps->kind == MF_ATTR_ARRAY && maps->items.count == in->op->operands.count,
               "must have an indexing map for each operand");
    MF_EACH (i, maps->items) {
        const mf_attr *item = maps->items.items[i];
        MF_REQUIRE(in, item->kind == MF_ATTR_AFFINE && !item->map->is_set,
                   "requires an affine_map");
        mf_affine_map map = *item->map;
        mf_push_in(in->arena, &nest->maps, map);
        int loops = iterators && iterators->kind == MF_ATTR_ARRAY ? iterators->items.count
                                                                  : nest->maps.items[0].dimensions;
        MF_REQUIRE(in, map.dimensions == loops && !map.symbols && loops <= MF_MAX_RANK,
                   "each indexing map must take the op's %d loops, of at most %d, and no symbols",
                   loops, MF_MAX_RANK);
    }
    return MF_OK;
}

static const mf_affine *scaled_loop(mf_inference *in, int loop, const char *name, int axis) {
    mf_dims factors = mf_dims_of(in->op, name);
    return mf_affine_times(in->arena, loop_node(in, loop),
                           axis < factors.count ? factors.at[axis] : 1);
}

mf_status mf_linalg_layout_nest(mf_inference *in, mf_linalg_nest *nest) {
    if (mf_attr_of(in->op, "indexing_maps"))
        return mf_linalg_listed_nest(in, nest);
    const mf_linalg_row *row = in->op->def->data;
    mf_span rest = mf_span_of(row->layout), layouts[3];
    mf_dims letters = {0}; /* of the loops: the output's, and then those that are summed */
    MF_TRY(count_inputs(in, nest));
    for (int i = 0; i < 3; i++)
        layouts[i] = mf_split(&rest, ',');
    for (int i = 2; i >= 0; i--)
        for (size_t d = 0; d < layouts[i].length; d++)
            if (mf_dims_find(letters, layouts[i].start[d]) < 0)
                mf_dims_push(&letters, layouts[i].start[d]);
    for (int i = 0, axis = 0; i < 3; i++) {
        mf_affine_map map = {.dimensions = letters.count};
        for (size_t d = 0; d < layouts[i].length; d++) {
            char letter = layouts[i].start[d];
            int loop = mf_dims_find(letters, letter);
            const mf_affine *node = loop_node(in, loop);
            if (i == 0 && isupper((unsigned char)letter)) {
                int within = mf_dims_find(letters, tolower((unsigned char)letter));
                node = mf_affine_binary(in->arena, MF_AFFINE_ADD,
                                        scaled_loop(in, loop, "strides", axis),
                                        scaled_loop(in, within, "dilations", axis));
                axis++;
            }
            mf_push_in(in->arena, &map.results, node);
        }
        mf_push_in(in->arena, &nest->maps, map);
        while (i == 1 && nest->maps.count < in->op->operands.count - 1)
            add_projection(in, nest, letters.count, MF_SCALAR_SHAPE); /* a zero point */
    }
    return MF_OK;
}

/* An input of rank 0 is the same at every point. */
mf_status mf_linalg_pointwise_nest(mf_inference *in, mf_linalg_nest *nest) {
    if (mf_attr_of(in->op, "indexing_maps"))
        return mf_linalg_listed_nest(in, nest);
    nest->inputs = in->op->operands.count - 1;
    if (mf_has_trait(in->op, MF_IMPLIED_REGION))
        MF_TRY(count_inputs(in, nest));
    int loops = rank_of(in, nest->inputs);
    MF_EACH (i, in->op->operands)
        add_projection(in, nest, loops, mf_dims_range(rank_of(in, i) ? loops : 0));
    return MF_OK;
}

mf_status mf_linalg_reduce_nest(mf_inference *in, mf_linalg_nest *nest) {
    mf_dims reduced = mf_dims_of(in->op, "dimensions");
    int loops = rank_of(in, 0);
    nest->inputs = in->op->operands.count / 2;
    MF_REQUIRE(in, in->op->operands.count % 2 == 0, "must have an output for each input");
    MF_TRY(mf_require_axes(in, "its dimensions", reduced, loops));
    MF_EACH (i, in->op->operands)
        add_projection(in, nest, loops,
                       i < nest->inputs ? mf_dims_range(loops) : mf_dims_others(loops, reduced));
    return MF_OK;
}

mf_status mf_linalg_broadcast_nest(mf_inference *in, mf_linalg_nest *nest) {
    mf_dims added = mf_dims_of(in->op, "dimensions");
    int loops = rank_of(in, 1);
    nest->inputs = 1;
    MF_TRY(mf_require_axes(in, "its dimensions", added, loops));
    add_projection(in, nest, loops, mf_dims_others(loops, added));
    add_projection(in, nest, loops, mf_dims_range(loops));
    return MF_OK;
}

mf_status mf_linalg_transpose_nest(mf_inference *in, mf_linalg_nest *nest) {
    mf_dims permutation = mf_dims_of(in->op, "permutation");
    nest->inputs = 1;
    MF_TRY(mf_require_axes(in, "its permutation", permutation, permutation.count));
    add_projection(in, nest, permutation.count, mf_dims_range(permutation.count));
    add_projection(in, nest, permutation.count, permutation);
    return MF_OK;
}
