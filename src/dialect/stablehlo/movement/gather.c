/* gather and dynamic_gather. */
#include "dialect/stablehlo/movement/indexing.h"

static mf_status give_gathered(mf_inference *in, mf_dims sizes) {
    const mf_attr *record = mf_attr_of(in->op, "dimension_numbers");
    mf_dims shape;
    MF_TRY(mf_hlo_require_window(in, "slice_sizes", sizes));
    MF_TRY(mf_hlo_slices_shape(in, record, 1, sizes, &shape));
    mf_hlo_indexing dims = mf_hlo_read_indexing(record);
    mf_dims single = mf_dims_select(sizes, mf_dims_join(dims.collapsed, dims.operand_batching));
    MF_EACH (i, single)
        MF_REQUIRE(in, single.at[i] <= 1,
                   "slice_sizes must be at most 1 in collapsed and batching dimensions");
    return mf_give_shaped(in, mf_in(in, 0), shape);
}

static mf_status infer_gather(mf_inference *in) {
    mf_dims sizes = mf_dims_of(in->op, "slice_sizes");
    MF_REQUIRE(in, mf_dims_find(sizes, MF_DYNAMIC) < 0, "slice_sizes cannot be negative");
    return give_gathered(in, sizes);
}

static mf_status infer_dynamic_gather(mf_inference *in) {
    mf_dims sizes;
    MF_TRY(mf_shape_operand(in, 2, &sizes));
    return give_gathered(in, sizes);
}

/* Each start is clamped so that its window lies inside the operand. */
static void gather_window(const mf_numerics *numerics, const mf_hlo_indexing *dims,
                          const mf_tensor *operand, const mf_tensor *indices, mf_dims sizes,
                          const mf_hlo_start *at, mf_tensor *result) {
    mf_dims start = at->start, spanned = mf_hlo_spanned(dims, sizes.count),
            window = mf_dims_select(sizes, spanned);
    mf_bound doubt = {0};
    MF_EACH (i, dims->index_map) {
        int64_t d = dims->index_map.at[i];
        start.at[d] = mf_hlo_clamped_start(numerics, indices, at->lanes[i],
                                           operand->shape.at[d] - sizes.at[d], &doubt);
    }
    mf_view from = mf_window(operand->shape, start),
            to = mf_hlo_slice_view(dims, result->shape, at);
    from.strides = mf_dims_select(from.strides, spanned);
    if (!mf_is_open(&doubt)) {
        mf_copy(result, to, operand, from, window);
        return;
    }
    mf_tensor *slice = mf_read_view(operand, from, window);
    mf_open_all(numerics, slice, &doubt);
    mf_copy(result, to, slice, (mf_view){0, mf_strides(window)}, window);
    mf_release(slice);
}

static mf_status compute_gather(mf_step *s) {
    mf_term operand = mf_arg(s, 0), indices = mf_arg(s, 1);
    mf_hlo_indexing dims = mf_hlo_read_indexing(mf_attr_of(s->op, "dimension_numbers"));
    mf_dims sizes =
        s->op->operands.count > 2 ? mf_tensor_dims(mf_arg(s, 2)) : mf_dims_of(s->op, "slice_sizes");
    mf_tensor *result = mf_keep(s, mf_tensor_new(operand->element, mf_out_shape(s, 0)));
    if (mf_dims_product(sizes) == 0)
        return mf_out(s, mf_opened(s, result, "it reads from an empty slice"));
    bool sorted = mf_int_of(s->op, "indices_are_sorted") && s->numerics->latitude != MF_NOMINAL;
    for (mf_hlo_start at = {0}; mf_hlo_next_start(&dims, indices, sizes.count, &at);) {
        MF_CHECK(s, !sorted || !at.unsorted, "says that its indices are sorted, but they are not");
        gather_window(s->numerics, &dims, operand, indices, sizes, &at, result);
    }
    return mf_out(s, result);
}

static bool generate_gather(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = mf_gen_pick(gen, MF_ANY_ELEMENT, 1, 4);
    mf_hlo_indexing dims;
    mf_dims sizes;
    mf_op *op =
        MF_GEN_OP(gen, kind, operand,
                  mf_hlo_choose_indexing(gen, mf_shape_of(operand->type), false, &dims, &sizes));
    mf_hlo_set_indexing(op, "dimension_numbers", &dims);
    mf_set_dims(op, "slice_sizes", sizes);
    if (gen->attempt == 0 && MF_GEN_CHANCE(gen, "hlo.indexing.sorted_gather", 10))
        mf_set_int(op, "indices_are_sorted", true);
    return mf_gen_emit(gen, op);
}

#define DIMENSION_NUMBERS                                                                          \
    { "dimension_numbers", MF_AS_DEFINED, MF_REQUIRED, &mf_hlo_gather_dims }
#define SORTED                                                                                     \
    { "indices_are_sorted", MF_AS_BOOL, MF_OPTIONAL }

const mf_op_def mf_hlo_gather_ops[] = {
    {"gather", .operands = 2, .results = 1,
     .attrs = MF_ATTRS(DIMENSION_NUMBERS, SORTED, {"slice_sizes", MF_AS_DIMS}),
     .infer = infer_gather, MF_COMPOSITE(compute_gather), .generate = generate_gather,
     .weight = 12},
    {"dynamic_gather", .operands = 3, .results = 1, .shape_operands = 1 << 2,
     .attrs = MF_ATTRS(DIMENSION_NUMBERS, SORTED), .infer = infer_dynamic_gather,
     MF_COMPOSITE(compute_gather)},
    {0},
};
