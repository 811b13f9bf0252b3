/* scatter. Unlike gather it does not clamp: each element that would land out of range is skipped.
 */
#include "compute/reduction.h"
#include "dialect/stablehlo/movement/indexing.h"
#include "dialect/stablehlo/reduction/combiner.h"
#include "tensor/candidates.h"

/* The size of the update windows in each of the operand's dimensions. */
static mf_dims window_sizes(const mf_hlo_indexing *dims, int operand_rank, mf_dims updates) {
    mf_dims sizes = mf_dims_filled(operand_rank, 1), spanned = mf_hlo_spanned(dims, operand_rank);
    MF_EACH (i, spanned)
        sizes.at[spanned.at[i]] = updates.at[dims->window.at[i]];
    return sizes;
}

static mf_status infer_scatter(mf_inference *in) {
    const mf_attr *record = mf_attr_of(in->op, "scatter_dimension_numbers");
    int count = in->operands.count / 2;
    mf_dims shape, updates, expected;
    MF_REQUIRE(in, in->operands.count % 2 == 1,
               "needs as many updates as inputs, with the indices between them");
    MF_TRY(mf_common_shape(in, 0, count, &shape));
    MF_TRY(mf_common_shape(in, count + 1, count, &updates));
    for (int i = 0; i < count; i++)
        MF_TRY(mf_require_same_element(in, i, count + 1 + i));
    MF_TRY(
        mf_hlo_slices_shape(in, record, count, mf_dims_filled(shape.count, MF_DYNAMIC), &expected));
    MF_REQUIRE(in, mf_shapes_compatible(updates, expected),
               "the updates must have the shape %s, not %s", mf_dims_text(expected).text,
               mf_dims_text(updates).text);
    mf_hlo_indexing dims = mf_hlo_read_indexing(record);
    mf_dims spanned = mf_hlo_spanned(&dims, shape.count);
    MF_EACH (i, spanned)
        MF_REQUIRE(in,
                   shape.at[spanned.at[i]] == MF_DYNAMIC ||
                       updates.at[dims.window.at[i]] <= shape.at[spanned.at[i]],
                   "the update windows must not be larger than the input");
    return mf_hlo_give_combined(in, mf_body(in->op, 0), 0, count, shape);
}

enum { MOST_PERMUTED = 4 };

typedef struct {
    mf_tensors results, updates;
    int64_t *targets; /* for each update, its place in the results, or -1 */
    uint8_t *hits;    /* for each result, how many land on it, up to MOST_PERMUTED + 1 */
    bool unsorted, repeated;
} scattering;

static void aim_window(scattering *work, const mf_hlo_indexing *dims, mf_dims sizes,
                       const mf_hlo_start *at) {
    mf_dims shape = work->results.items[0]->shape, strides = mf_strides(shape),
            spanned = mf_hlo_spanned(dims, shape.count);
    mf_view source = mf_hlo_slice_view(dims, work->updates.items[0]->shape, at);
    MF_EACH_INDEX (within, sizes) {
        int64_t target = 0, update = source.offset;
        for (int d = 0; d < shape.count && target >= 0; d++) {
            int64_t index = at->start.at[d] + within.at[d];
            target = index < 0 || index >= shape.at[d] ? -1 : target + index * strides.at[d];
        }
        MF_EACH (i, spanned)
            update += within.at[spanned.at[i]] * source.strides.at[i];
        work->targets[update] = target;
        if (target >= 0) {
            work->repeated |= work->hits[target] > 0;
            work->hits[target] += work->hits[target] <= MOST_PERMUTED;
        }
    }
}

static void aim(scattering *work, const mf_op *op, const mf_tensor *indices) {
    mf_hlo_indexing dims = mf_hlo_read_indexing(mf_attr_of(op, "scatter_dimension_numbers"));
    const mf_tensor *result = work->results.items[0], *updates = work->updates.items[0];
    mf_dims sizes = window_sizes(&dims, result->shape.count, updates->shape);
    work->targets = mf_alloc((size_t)updates->count, sizeof *work->targets);
    work->hits = mf_alloc((size_t)result->count, sizeof *work->hits);
    for (mf_hlo_start at = {0};
         updates->count && mf_hlo_next_start(&dims, indices, sizes.count, &at);) {
        work->unsorted |= at.unsorted;
        aim_window(work, &dims, sizes, &at);
    }
}

/* `kernel` is NULL for a column that overwrites, where any of the updates may be the last. */
static void scatter_column(const mf_numerics *numerics, const scattering *work, int column,
                           const mf_kernel *kernel) {
    mf_tensor *result = work->results.items[column];
    const mf_tensor *updates = work->updates.items[column];
    mf_site alone = mf_site_of(numerics, kernel, result->element),
            any_order = kernel ? mf_any_order_site(numerics, kernel, result->element) : alone;
    bool *written = mf_alloc((size_t)result->count, sizeof *written);
    for (int64_t i = 0; i < updates->count; i++) {
        int64_t target = work->targets[i];
        if (target < 0)
            continue;
        mf_cell old, update;
        mf_read_cell(result, target, &old);
        mf_read_cell(updates, i, &update);
        if (kernel)
            mf_apply(work->hits[target] > 1 ? &any_order : &alone, &old, &update, &update);
        if (!kernel && work->hits[target] > 1)
            mf_write_candidate(numerics, result, target, &update, !written[target]);
        else
            mf_write_cell(result, target, &update);
        written[target] = true;
    }
    mf_settle_candidates(result);
    free(written);
}

/* The updates that land on one place, and are tried in every order. */
typedef struct {
    int64_t updates[MOST_PERMUTED];
    int count;
    bool written;
} pile;

/* Applies those of the updates whose bits are in `left`. Their own order comes last, and so gives
 * the nominal value. */
static mf_status permute(mf_frame *frame, const mf_op *op, scattering *work, pile *landed,
                         unsigned left, const mf_tensors *so_far) {
    for (int column = 0; !left && column < so_far->count; column++) {
        mf_cell cell;
        mf_read_cell(so_far->items[column], 0, &cell);
        mf_write_candidate(&frame->numerics, work->results.items[column],
                           work->targets[landed->updates[0]], &cell, !landed->written);
    }
    landed->written |= !left;
    mf_tensors update = {0}, next = {0};
    mf_status status = MF_OK;
    for (int i = landed->count - 1; i >= 0 && status == MF_OK; i--) {
        if (!(left >> i & 1))
            continue;
        mf_hlo_elements_at(&work->updates, landed->updates[i], &update);
        status = mf_hlo_combine_scalars(frame, op->regions.items[0], so_far, &update, &next);
        if (status == MF_OK)
            status = permute(frame, op, work, landed, left & ~(1U << i), &next);
    }
    mf_tensors_free(&update);
    mf_tensors_free(&next);
    return status;
}

/* Applies one update, which leaves its place open if others land there too. */
static mf_status apply_update(mf_frame *frame, const mf_op *op, scattering *work, int64_t index,
                              mf_tensors *old) {
    mf_bound open =
        mf_open(&frame->numerics, "many updates land on it, in an order that its body can tell");
    int64_t target = work->targets[index];
    mf_tensors update = {0};
    mf_hlo_elements_at(&work->updates, index, &update);
    mf_status status = mf_hlo_combine_scalars(frame, op->regions.items[0], old, &update, old);
    for (int column = 0; column < old->count && status == MF_OK; column++) {
        mf_cell cell;
        mf_read_cell(old->items[column], 0, &cell);
        if (work->hits[target] > 1)
            mf_open_cell(&frame->numerics, &cell, &open);
        mf_write_cell(work->results.items[column], target, &cell);
    }
    mf_tensors_free(&update);
    return status;
}

static mf_status scatter_by_body(mf_frame *frame, const mf_op *op, scattering *work) {
    bool permutes =
        frame->numerics.latitude != MF_NOMINAL && work->repeated && mf_hlo_is_pure(mf_body(op, 0));
    pile *piles = permutes ? mf_alloc((size_t)work->results.items[0]->count, sizeof *piles) : NULL;
    mf_tensors old = {0};
    mf_status status = MF_OK;
    for (int64_t i = 0; i < work->updates.items[0]->count && status == MF_OK; i++) {
        int64_t target = work->targets[i];
        if (target < 0)
            continue;
        int hits = work->hits[target];
        mf_hlo_elements_at(&work->results, target, &old);
        if (!piles || hits == 1 || hits > MOST_PERMUTED) {
            status = apply_update(frame, op, work, i, &old);
            continue;
        }
        pile *landed = &piles[target];
        landed->updates[landed->count++] = i;
        if (landed->count == hits)
            status = permute(frame, op, work, landed, (1U << hits) - 1, &old);
    }
    MF_EACH (column, work->results)
        mf_settle_candidates(work->results.items[column]);
    mf_tensors_free(&old);
    free(piles);
    return status;
}

static mf_status scatter(mf_frame *frame, const mf_op *op, scattering *work) {
    const mf_block *body = mf_body(op, 0);
    int count = op->results.count;
    MF_TRY(mf_hlo_take_promoted(frame, op, body, 0, count, &work->results));
    MF_TRY(mf_hlo_take_promoted(frame, op, body, count + 1, count, &work->updates));
    MF_TRY(mf_spend(frame, op, work->updates.items[0]->count));
    const mf_tensor *indices = mf_operand(frame, op, count);
    aim(work, op, indices);
    mf_bound doubt = mf_least_known(indices);
    /* A lone index is sorted and unique, whatever it is. */
    bool promised = indices->count > 1 &&
                    (mf_int_of(op, "indices_are_sorted") || mf_int_of(op, "unique_indices"));
    bool broken = (work->unsorted && mf_int_of(op, "indices_are_sorted")) ||
                  (work->repeated && mf_int_of(op, "unique_indices"));
    if (frame->numerics.latitude != MF_NOMINAL && (broken || (promised && doubt.state != MF_EXACT)))
        return mf_fail_at(frame->error, MF_UNDEFINED, op,
                          "says that its indices are sorted or unique, but they may not be");

    bool lawful = true;
    for (int i = 0; i < count; i++) {
        work->results.items[i] = mf_unshare(work->results.items[i]);
        lawful &= mf_hlo_column_kernel(body, i) || mf_hlo_column_overwrites(body, i);
    }
    for (int i = 0; i < count && lawful; i++)
        scatter_column(&frame->numerics, work, i, mf_hlo_column_kernel(body, i));
    if (!lawful)
        MF_TRY(scatter_by_body(frame, op, work));
    mf_bound open = mf_is_open(&doubt) ? doubt : mf_open(&frame->numerics, "an index is not exact");
    for (int i = 0; i < count && doubt.state != MF_EXACT; i++)
        mf_open_all(&frame->numerics, work->results.items[i], &open);
    return MF_OK;
}

static mf_status eval_scatter(mf_frame *frame, const mf_op *op) {
    scattering work = {0};
    mf_status status = scatter(frame, op, &work);
    free(work.targets);
    free(work.hits);
    mf_tensors_free(&work.updates);
    return mf_finish(frame, op, status, &work.results);
}

static bool generate_scatter(mf_gen *gen, const mf_op_kind *kind) {
    enum { MOST = 2 };
    mf_value *operands[2 * MOST + 1] = {mf_gen_pick(gen, MF_ANY_ELEMENT, 1, 4)};
    const mf_op_kind *combiners[MOST];
    mf_element elements[MOST];
    mf_dims shape = mf_shape_of(operands[0]->type), sizes;
    mf_hlo_indexing dims;
    int count = MF_GEN_CHANCE(gen, "hlo.scatter.variadic", 10) ? MOST : 1;
    operands[count] = mf_hlo_choose_indexing(
        gen, shape, MF_GEN_CHANCE(gen, "hlo.scatter.one_way", 50), &dims, &sizes);
    mf_dims updates = mf_hlo_combine(&dims, mf_shape_of(operands[count]->type), sizes);
    if (mf_dims_product(updates) > gen->config.most_elements)
        return false;
    for (int i = 0; i < count; i++) {
        elements[i] = i ? mf_hlo_companion_element(gen, elements[0]) : operands[0]->type->element;
        operands[i] =
            i ? mf_gen_typed(gen, mf_tensor_type(gen->arena, elements[i], shape)) : operands[0];
        operands[count + 1 + i] =
            mf_gen_typed(gen, mf_tensor_type(gen->arena, elements[i], updates));
        combiners[i] = MF_GEN_CHANCE(gen, "hlo.scatter.overwrite", 30)
                           ? NULL
                           : mf_hlo_choose_combiner(gen, elements[i]);
        if (combiners[i] && gen->attempt == 0 && !mf_is_bool(elements[i]) &&
            MF_GEN_CHANCE(gen, "hlo.scatter.subtract", 10))
            combiners[i] = mf_gen_kind(gen, "subtract");
    }
    mf_op *op = mf_gen_op_of(gen, kind, operands, 2 * count + 1);
    mf_hlo_set_indexing(op, "scatter_dimension_numbers", &dims);
    if (gen->attempt == 0 && MF_GEN_CHANCE(gen, "hlo.scatter.promise", 25))
        mf_set_int(op,
                   MF_GEN_CHANCE(gen, "hlo.scatter.unique", 70) ? "unique_indices"
                                                                : "indices_are_sorted",
                   true);
    mf_hlo_add_combiner(op, combiners, elements, count);
    return mf_gen_emit(gen, op);
}

const mf_op_def mf_hlo_scatter_ops[] = {
    {"scatter", .operands = 3, .results = MF_MANY, .regions = 1,
     .traits = MF_VARIADIC | MF_CLOSED_REGIONS,
     .attrs =
         MF_ATTRS({"scatter_dimension_numbers", MF_AS_DEFINED, MF_REQUIRED, &mf_hlo_scatter_dims},
                  {"indices_are_sorted", MF_AS_BOOL, MF_OPTIONAL},
                  {"unique_indices", MF_AS_BOOL, MF_OPTIONAL}),
     .infer = infer_scatter, .eval = eval_scatter, .generate = generate_scatter, .weight = 12},
    {0},
};
