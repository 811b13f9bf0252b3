#include "dialect/stablehlo/movement/indexing.h"

enum { LIST_FIELDS = 5 };

const mf_attr_def mf_hlo_gather_dims = {
    "gather", MF_SPELL_RECORD,
    MF_WORDS("offset_dims", "collapsed_slice_dims", "operand_batching_dims",
             "start_indices_batching_dims", "start_index_map", "index_vector_dim")};
const mf_attr_def mf_hlo_scatter_dims = {
    "scatter", MF_SPELL_RECORD,
    MF_WORDS("update_window_dims", "inserted_window_dims", "input_batching_dims",
             "scatter_indices_batching_dims", "scatter_dims_to_operand_dims", "index_vector_dim")};

mf_hlo_indexing mf_hlo_read_indexing(const mf_attr *record) {
    mf_hlo_indexing dims;
    mf_dims *lists[] = {&dims.window, &dims.collapsed, &dims.operand_batching,
                        &dims.indices_batching, &dims.index_map};
    for (int i = 0; i < LIST_FIELDS; i++)
        *lists[i] = mf_attr_dims(mf_field(record, record->def->words[i]));
    const mf_attr *vector = mf_field(record, record->def->words[LIST_FIELDS]);
    dims.vector = !vector ? 0 : vector->kind == MF_ATTR_NUMBER ? (int64_t)vector->bits : -1;
    return dims;
}

void mf_hlo_set_indexing(mf_op *op, const char *name, const mf_hlo_indexing *dims) {
    mf_dims fields[] = {dims->window,           dims->collapsed, dims->operand_batching,
                        dims->indices_batching, dims->index_map, {-1, {dims->vector}}};
    mf_hlo_set_record(op, name, fields, MF_COUNT(fields));
}

mf_dims mf_hlo_spanned(const mf_hlo_indexing *dims, int operand_rank) {
    return mf_dims_others(operand_rank, mf_dims_join(dims->collapsed, dims->operand_batching));
}

static mf_dims without_vector(const mf_hlo_indexing *dims, mf_dims values) {
    return mf_dims_select(values, mf_dims_others(values.count, MF_DIMS(dims->vector)));
}

mf_dims mf_hlo_combine(const mf_hlo_indexing *dims, mf_dims indices, mf_dims sizes) {
    mf_dims batch = without_vector(dims, indices),
            window = mf_dims_select(sizes, mf_hlo_spanned(dims, sizes.count)), shape = {0};
    for (int d = 0, next_batch = 0, next_window = 0; d < batch.count + window.count; d++)
        mf_dims_push(&shape, mf_dims_find(dims->window, d) >= 0 ? window.at[next_window++]
                                                                : batch.at[next_batch++]);
    return shape;
}

static mf_status check_batching(mf_inference *in, const mf_hlo_indexing *dims,
                                const char *const *names, mf_dims indices) {
    MF_TRY(mf_require_axes(in, names[3], dims->indices_batching, indices.count));
    MF_REQUIRE(in, mf_dims_find(dims->indices_batching, dims->vector) < 0,
               "%s must not include index_vector_dim", names[3]);
    MF_REQUIRE(in,
               mf_shapes_compatible(mf_dims_select(mf_in_shape(in, 0), dims->operand_batching),
                                    mf_dims_select(indices, dims->indices_batching)),
               "%s and %s must name dimensions of the same sizes", names[2], names[3]);
    return MF_OK;
}

mf_status mf_hlo_slices_shape(mf_inference *in, const mf_attr *record, int indices_operand,
                              mf_dims sizes, mf_dims *shape) {
    const char *const *names = record->def->words;
    mf_hlo_indexing dims = mf_hlo_read_indexing(record);
    mf_dims indices = mf_in_shape(in, indices_operand);
    int rank = mf_in(in, 0)->rank;
    MF_TRY(mf_require_class(in, mf_in(in, indices_operand), MF_INTS | MF_INDEXES, "the indices"));
    MF_REQUIRE(in, dims.vector >= 0 && dims.vector <= indices.count,
               "index_vector_dim must be between 0 and the rank %d of the indices", indices.count);
    MF_REQUIRE(in, dims.window.count + dims.collapsed.count + dims.operand_batching.count == rank,
               "%s, %s and %s must add up to the operand's rank %d", names[0], names[1], names[2],
               rank);
    int slices_rank = dims.window.count + indices.count - (dims.vector < indices.count);
    MF_REQUIRE(in, slices_rank <= MF_MAX_RANK, "would have slices of more than %d dimensions",
               MF_MAX_RANK);
    MF_TRY(mf_require_axes(in, names[0], dims.window, slices_rank));
    MF_TRY(
        mf_require_axes(in, names[1], mf_dims_join(dims.collapsed, dims.operand_batching), rank));
    MF_REQUIRE(in,
               mf_dims_sorted(dims.window) && mf_dims_sorted(dims.collapsed) &&
                   mf_dims_sorted(dims.operand_batching),
               "%s, %s and %s must be sorted", names[0], names[1], names[2]);
    MF_TRY(mf_require_axes(in, names[4], dims.index_map, rank));
    MF_TRY(
        mf_require_axes(in, names[4], mf_dims_join(dims.operand_batching, dims.index_map), rank));
    MF_REQUIRE(in,
               mf_sizes_compatible(dims.index_map.count,
                                   dims.vector < indices.count ? indices.at[dims.vector] : 1),
               "%s must have as many entries as an index vector", names[4]);
    MF_TRY(check_batching(in, &dims, names, indices));
    *shape = mf_hlo_combine(&dims, indices, sizes);
    return MF_OK;
}

static bool sorts_before(const mf_dims *a, const mf_dims *b) {
    MF_EACH (d, *a)
        if (a->at[d] != b->at[d])
            return a->at[d] < b->at[d];
    return false;
}

bool mf_hlo_next_start(const mf_hlo_indexing *dims, const mf_tensor *indices, int operand_rank,
                       mf_hlo_start *at) {
    mf_dims batches = without_vector(dims, indices->shape), strides = mf_strides(indices->shape),
            steps = without_vector(dims, strides);
    at->batch.count = batches.count;
    if (at->number++ ? !mf_next_index(&at->batch, &batches) : mf_dims_product(batches) == 0)
        return false;
    mf_dims start = mf_dims_filled(operand_rank, 0);
    MF_EACH (i, dims->index_map) {
        at->lanes[i] = mf_offset(&at->batch, &steps) + (i ? i * strides.at[dims->vector] : 0);
        start.at[dims->index_map.at[i]] = mf_get_index(indices, at->lanes[i]);
    }
    MF_EACH (i, dims->operand_batching) {
        int64_t d = dims->indices_batching.at[i];
        start.at[dims->operand_batching.at[i]] = at->batch.at[d - (d > dims->vector)];
    }
    at->unsorted = at->number > 1 && sorts_before(&start, &at->start);
    at->start = start;
    return true;
}

mf_view mf_hlo_slice_view(const mf_hlo_indexing *dims, mf_dims slices_shape,
                          const mf_hlo_start *at) {
    mf_dims strides = mf_strides(slices_shape),
            steps = mf_dims_select(strides, mf_dims_others(slices_shape.count, dims->window));
    return (mf_view){mf_offset(&at->batch, &steps), mf_dims_select(strides, dims->window)};
}

/* The shape of the indices, with the batching and vector dimensions placed among the others. */
static mf_dims choose_indices_shape(mf_gen *gen, mf_dims operand, mf_hlo_indexing *dims) {
    bool implicit =
        dims->index_map.count == 1 && MF_GEN_CHANCE(gen, "hlo.indexing.implicit_vector", 30);
    int batching = dims->operand_batching.count,
        rank =
            batching + !implicit +
            (MF_GEN_CHANCE(gen, "hlo.indexing.one_batch", 70) ? 1 : (int)mf_gen_between(gen, 0, 2));
    mf_dims shape = {0}, places = MF_GEN_CHANCE(gen, "hlo.indexing.in_order", 60)
                                      ? mf_dims_range(rank)
                                      : mf_gen_axes(gen, rank, rank);
    for (int d = 0; d < rank; d++) {
        int64_t size = MF_GEN_CHANCE(gen, "hlo.indexing.few_indices", 85)
                           ? mf_gen_between(gen, 1, 4)
                           : mf_gen_size(gen);
        mf_dims_push(&shape, size * mf_dims_product(shape) > gen->config.most_elements
                                 ? MF_MIN(size, 2)
                                 : size);
    }
    for (int i = 0; i < batching; i++) {
        mf_dims_push(&dims->indices_batching, places.at[i]);
        shape.at[places.at[i]] = operand.at[dims->operand_batching.at[i]];
    }
    dims->vector = implicit ? rank : places.at[rank - 1];
    shape.at[dims->vector] = dims->index_map.count;
    return shape;
}

mf_value *mf_hlo_choose_indexing(mf_gen *gen, mf_dims operand, bool whole_windows,
                                 mf_hlo_indexing *dims, mf_dims *sizes) {
    *dims = (mf_hlo_indexing){0};
    *sizes = MF_GEN_CHANCE(gen, "hlo.indexing.whole_window", 50)
                 ? operand
                 : mf_hlo_choose_window(gen, operand);
    mf_dims order = mf_gen_axes(gen, operand.count, operand.count);
    int indexed = MF_GEN_CHANCE(gen, "hlo.indexing.one_indexed", 60)
                      ? 1
                      : (int)mf_gen_between(gen, 1, operand.count);
    int64_t last = MF_HUGE;
    MF_EACH (i, order) {
        int64_t d = order.at[i];
        bool single =
            operand.at[d] > 0 &&
            mf_gen_chance(gen, i < indexed
                                   ? MF_WEIGHT(gen->choices, "hlo.indexing.single_indexed", 60)
                                   : MF_WEIGHT(gen->choices, "hlo.indexing.single", 25));
        if (single) {
            sizes->at[d] = 1;
            mf_dims_push(i >= indexed && MF_GEN_CHANCE(gen, "hlo.indexing.batching", 70)
                             ? &dims->operand_batching
                             : &dims->collapsed,
                         d);
        } else if (i < indexed) {
            sizes->at[d] = mf_gen_between(gen, MF_MIN(operand.at[d], 1), operand.at[d]);
        }
        if (i < indexed) {
            mf_dims_push(&dims->index_map, d);
            last = MF_MIN(last, operand.at[d] - sizes->at[d]);
        }
    }
    dims->collapsed = mf_dims_sort(dims->collapsed);
    dims->operand_batching = mf_dims_sort(dims->operand_batching);
    mf_dims shape = choose_indices_shape(gen, operand, dims);
    int spanned = mf_hlo_spanned(dims, operand.count).count,
        batch = shape.count - (dims->vector < shape.count);
    dims->window = MF_GEN_CHANCE(gen, "hlo.indexing.window_last", 50)
                       ? mf_dims_others(batch + spanned, mf_dims_range(batch))
                       : mf_dims_sort(mf_gen_axes(gen, batch + spanned, spanned));
    mf_element element = mf_hlo_index_element(gen);
    return whole_windows
               ? mf_gen_fresh(gen, mf_tensor_type(gen->arena, element, shape), MF_WHOLE(0, last))
               : mf_hlo_indices(gen, element, shape, last);
}
