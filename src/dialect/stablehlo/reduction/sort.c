/* sort. Each slice is merge-sorted by the comparator's nominal answers, which ends whatever they
 * are. The slice is then cut into blocks that every sort keeps in this order, and each position
 * permits any element of its block. */
#include "dialect/stablehlo/predicate.h"

/* A slice up to this long has every pair checked for consistency. */
enum { FULLY_PROBED = 8 };
/* Finding blocks may take this many comparisons for each element, before the slice is just one. */
enum { COMPARISONS_PER_ELEMENT = 64 };

static int64_t axis_of(const mf_op *op, int rank) {
    int64_t dimension = mf_int_of(op, "dimension");
    return dimension < 0 ? dimension + rank : dimension;
}

static mf_status infer_sort(mf_inference *in) {
    mf_dims shape;
    MF_TRY(mf_common_shape(in, 0, in->operands.count, &shape));
    int64_t axis = axis_of(in->op, shape.count);
    MF_REQUIRE(in, axis >= 0 && axis < shape.count, "dimension must be in [-%d, %d), but is %lld",
               shape.count, shape.count, (long long)mf_int_of(in->op, "dimension"));
    mf_types arguments = {0};
    for (int i = 0; i < 2 * in->operands.count; i++)
        mf_push_in(in->arena, &arguments,
                   mf_with_shape(in->arena, mf_in(in, i / 2), MF_SCALAR_SHAPE));
    MF_TRY(mf_hlo_require_predicate(in, mf_body(in->op, 0), arguments, "the comparator"));
    return mf_infer_operands(in);
}

typedef struct {
    mf_frame *frame;
    const mf_op *op;
    mf_tensors inputs, results, scalars;
    int64_t length, stride;
    /* The slice, by position. */
    int64_t *order;  /* the offset of the element that goes there */
    int64_t *spare;  /* for merging, and then where the position's block starts */
    int64_t *equals; /* where its run of nominal ties starts */
    bool stable;
} sorting;

static mf_status ask(sorting *work, int64_t left, int64_t right, mf_hlo_answer *answer) {
    mf_tensors_clear(&work->scalars);
    MF_EACH (i, work->inputs) {
        mf_push(&work->scalars, mf_element_at(work->inputs.items[i], left));
        mf_push(&work->scalars, mf_element_at(work->inputs.items[i], right));
    }
    return mf_hlo_ask(work->frame, work->op->regions.items[0], &work->scalars, answer);
}

static mf_status merge_sort(sorting *work, int64_t first, int64_t end) {
    int64_t middle = first + (end - first) / 2, *order = work->order;
    if (middle == first)
        return MF_OK;
    MF_TRY(merge_sort(work, first, middle));
    MF_TRY(merge_sort(work, middle, end));
    int64_t left = first, right = middle, filled = 0;
    while (left < middle) {
        mf_hlo_answer overtakes = {0};
        if (right < end)
            MF_TRY(ask(work, order[right], order[left], &overtakes));
        work->spare[filled++] = order[overtakes.yes ? right++ : left++];
    }
    memcpy(order + first, work->spare, (size_t)filled * sizeof *order);
    return MF_OK;
}

/* How the element at one position stands to that at a later one. */
typedef struct {
    bool before, tied; /* nominally */
    bool certain;
} standing;

static mf_status compare_positions(sorting *work, int64_t i, int64_t j, standing *out) {
    mf_hlo_answer forward, backward;
    MF_TRY(ask(work, work->order[i], work->order[j], &forward));
    MF_TRY(ask(work, work->order[j], work->order[i], &backward));
    *out = (standing){forward.yes && !backward.yes, forward.yes == backward.yes,
                      forward.certain && backward.certain};
    /* Stability covers only the ties of a strict comparator, not those of "<=". */
    work->stable &= !(forward.yes && backward.yes);
    return MF_OK;
}

/* A NaN that ties with a number ties with all of them, which is no order. */
static bool pairs_nan_with_number(const sorting *work, int64_t i, int64_t j) {
    mf_value *const *arguments = mf_body(work->op, 0)->arguments.items;
    MF_EACH (column, work->inputs) {
        const mf_tensor *input = work->inputs.items[column];
        if (input->element.kind == MF_KIND_FLOAT && arguments[2 * (ptrdiff_t)column]->uses &&
            !isnan(mf_get(input, work->order[i]).f) != !isnan(mf_get(input, work->order[j]).f))
            return true;
    }
    return false;
}

/* Whether the nominal answers look like a weak order. Also finds the runs of ties, and the
 * positions that certainly follow or certainly tie with the one before. */
static mf_status probe_order(sorting *work, standing *neighbours, bool *consistent) {
    *consistent = true;
    work->equals[0] = 0;
    mf_hlo_answer first, own;
    MF_TRY(ask(work, work->order[0], work->order[0], &first));
    for (int64_t j = 1; j < work->length && *consistent; j++) {
        standing *near = &neighbours[j], far;
        MF_TRY(ask(work, work->order[j], work->order[j], &own));
        MF_TRY(compare_positions(work, j - 1, j, near));
        work->equals[j] = near->tied ? work->equals[j - 1] : j;
        *consistent = near->tied ? !pairs_nan_with_number(work, j - 1, j) : near->before;
        /* No order puts some elements before themselves, and others not. */
        *consistent &= own.yes == first.yes;
        for (int64_t i = 0; i < j - 1 && i < (work->length <= FULLY_PROBED ? j : 1); i++) {
            MF_TRY(compare_positions(work, i, j, &far));
            *consistent &= work->equals[i] == work->equals[j] ? far.tied : far.before;
        }
    }
    return MF_OK;
}

static bool keeps_order(const sorting *work, standing pair) {
    return pair.certain && (pair.before || work->stable);
}

/* Position j joins each block that has an element which may come after it. Once a whole block
 * certainly comes first, so do all before that. */
static mf_status join_blocks(sorting *work, const standing *neighbours, int64_t j,
                             int64_t *budget) {
    int64_t *starts = work->spare, start = j;
    if (neighbours[j].certain && neighbours[j].tied && !work->stable) {
        starts[j] = starts[j - 1];
        return MF_OK;
    }
    for (int64_t i = j - 1; start > 0 && i >= starts[start - 1]; i--) {
        standing pair = neighbours[j];
        if (i < j - 1)
            MF_TRY(compare_positions(work, i, j, &pair));
        if (--*budget < 0 || !keeps_order(work, pair)) {
            start = *budget < 0 ? 0 : starts[start - 1];
            i = start;
        }
    }
    starts[j] = start;
    return MF_OK;
}

/* Afterwards, `spare` has the start of each block at the block's last position. */
static mf_status find_blocks(sorting *work, standing *neighbours) {
    bool consistent;
    int64_t budget = COMPARISONS_PER_ELEMENT * work->length;
    work->stable = mf_int_of(work->op, "is_stable");
    MF_TRY(probe_order(work, neighbours, &consistent));
    memset(work->spare, 0, (size_t)work->length * sizeof *work->spare);
    for (int64_t j = 1; j < work->length && consistent; j++)
        MF_TRY(join_blocks(work, neighbours, j, &budget));
    return MF_OK;
}

static void widen_block(const sorting *work, mf_tensor *result, int64_t base, int64_t first,
                        int64_t end) {
    mf_cell hull, cell;
    mf_read_cell(result, base + first * work->stride, &hull);
    for (int64_t i = first + 1; i < end; i++) {
        mf_read_cell(result, base + i * work->stride, &cell);
        mf_widen_cell(&work->frame->numerics, result->element, &hull, &cell);
    }
    for (int64_t i = first; i < end; i++)
        for (int part = 0; part < mf_parts(result->element); part++)
            mf_set_bound(result, (base + i * work->stride) * mf_parts(result->element) + part,
                         &hull.bound[part]);
}

static mf_status sort_slice(sorting *work, standing *neighbours, int64_t base) {
    for (int64_t i = 0; i < work->length; i++)
        work->order[i] = base + i * work->stride;
    MF_TRY(merge_sort(work, 0, work->length));
    MF_EACH (column, work->inputs)
        for (int64_t i = 0; i < work->length; i++)
            mf_copy_element(work->results.items[column], base + i * work->stride,
                            work->inputs.items[column], work->order[i]);
    if (work->frame->numerics.latitude == MF_NOMINAL)
        return MF_OK;
    MF_TRY(find_blocks(work, neighbours));
    for (int64_t end = work->length; end > 0; end = work->spare[end - 1])
        for (int column = 0; column < work->results.count && end - work->spare[end - 1] > 1;
             column++)
            widen_block(work, work->results.items[column], base, work->spare[end - 1], end);
    return MF_OK;
}

static mf_status eval_sort(mf_frame *frame, const mf_op *op) {
    mf_dims shape = mf_operand(frame, op, 0)->shape;
    int64_t axis = axis_of(op, shape.count), count = mf_dims_product(shape);
    sorting work = {frame, op, .length = count ? shape.at[axis] : 1,
                    .stride = mf_strides(shape).at[axis]};
    MF_TRY(mf_afford(frame, op, MF_I64, MF_DIMS(4, work.length)));
    mf_take_operands(frame, op, 0, op->operands.count, &work.inputs);
    MF_EACH (i, work.inputs)
        mf_push(&work.results, mf_tensor_new(work.inputs.items[i]->element, shape));
    work.order = mf_alloc(3 * (size_t)work.length, sizeof *work.order);
    work.spare = work.order + work.length;
    work.equals = work.spare + work.length;
    standing *neighbours = mf_alloc((size_t)work.length, sizeof *neighbours);
    mf_status status = MF_OK;
    for (int64_t slice = 0; slice < count / work.length && status == MF_OK; slice++)
        status = sort_slice(&work, neighbours,
                            slice / work.stride * work.stride * work.length + slice % work.stride);
    free(neighbours);
    free(work.order);
    mf_tensors_free(&work.scalars);
    mf_tensors_free(&work.inputs);
    return mf_finish(frame, op, status, &work.results);
}

/* As JAX has it: both zeros tie, and every NaN goes last. */
static mf_value *canonical(mf_gen *gen, mf_value *x) {
    mf_value *zero = mf_gen_number(gen, x->type->element, 0),
             *nan = mf_gen_number(gen, x->type->element, NAN);
    mf_value *number = MF_GEN(gen, "select", mf_hlo_compare(gen, MF_HLO_EQ, x, zero), zero, x);
    return MF_GEN(gen, "select", mf_hlo_compare(gen, MF_HLO_NE, x, x), nan, number);
}

static mf_value *order_by(mf_gen *gen, mf_value *left, mf_value *right) {
    mf_hlo_direction direction =
        MF_GEN_CHANCE(gen, "hlo.sort.ascending", 60) ? MF_HLO_LT : MF_HLO_GT;
    bool floats = mf_is_inexact(left->type->element),
         total = floats && MF_GEN_CHANCE(gen, "hlo.sort.total_order", 60);
    if (total && MF_GEN_CHANCE(gen, "hlo.sort.canonical", 50)) {
        left = canonical(gen, left);
        right = canonical(gen, right);
    } else if (!mf_is_unsigned(left->type->element) && MF_GEN_CHANCE(gen, "hlo.sort.keyed", 15)) {
        const char *key = MF_GEN_CHANCE(gen, "hlo.sort.abs_key", 50) ? "abs" : "negate";
        left = MF_GEN(gen, key, left);
        right = MF_GEN(gen, key, right);
    }
    bool swapped = MF_GEN_CHANCE(gen, "hlo.sort.swapped", 20);
    mf_op *op =
        MF_GEN_OP(gen, mf_gen_kind(gen, "compare"), swapped ? right : left, swapped ? left : right);
    if (op)
        mf_set_int(op, "comparison_direction", direction);
    if (op && total)
        mf_hlo_set_total_order(op);
    return mf_gen_emit(gen, op);
}

/* By one column, or by the first and then the second. */
static bool add_comparator(mf_gen *gen, mf_op *op) {
    mf_value *like[4];
    int columns = op->operands.count;
    for (int i = 0; i < 2 * columns; i++)
        like[i] = mf_gen_number(gen, mf_operand_type(op, i / 2)->element, i % 2);
    mf_scope outer = mf_gen_enter(gen, op, like, 2 * columns);
    mf_value **x = gen->scope.block->arguments.items;
    int key = columns > 1 && MF_GEN_CHANCE(gen, "hlo.sort.payload_key", 10) ? 2 : 0;
    mf_value *first;
    if (columns > 1 && MF_GEN_CHANCE(gen, "hlo.sort.two_keys", 30)) {
        mf_value *less = mf_hlo_compare(gen, MF_HLO_LT, x[0], x[1]),
                 *equal = mf_hlo_compare(gen, MF_HLO_EQ, x[0], x[1]);
        first = MF_GEN(gen, "or", less, MF_GEN(gen, "and", equal, order_by(gen, x[2], x[3])));
    } else {
        first = order_by(gen, x[key], x[key + 1]);
    }
    return mf_hlo_leave(gen, outer, &first, 1);
}

static mf_value *choose_payload(mf_gen *gen, const mf_type *keys, int64_t axis) {
    if (MF_GEN_CHANCE(gen, "hlo.sort.any_payload", 40))
        return mf_gen_typed(
            gen, mf_with_element(gen->arena, keys, mf_gen_element(gen, MF_BITS | MF_FLOATS)));
    mf_op *iota = mf_gen_op_of(gen, mf_gen_kind(gen, "iota"), NULL, 0);
    mf_set_int(iota, "iota_dimension", axis);
    return mf_gen_emit_as(gen, iota, mf_with_element(gen->arena, keys, MF_I32));
}

static bool generate_sort(mf_gen *gen, const mf_op_kind *kind) {
    enum { MOST_ELEMENTS = 130 }; /* each costs a dozen runs of the comparator */
    mf_value *operands[2] = {mf_gen_pick(gen, MF_BITS | MF_FLOATS, 1, MF_MAX_RANK)};
    const mf_type *type = operands[0]->type;
    if (mf_dims_product(mf_shape_of(type)) > MOST_ELEMENTS)
        return false;
    int64_t axis = MF_GEN_CHANCE(gen, "hlo.sort.last_axis", 50)
                       ? type->rank - 1
                       : mf_choose(gen->choices, type->rank);
    int columns = MF_GEN_CHANCE(gen, "hlo.sort.payload", 50) ? 2 : 1;
    if (columns > 1)
        operands[1] = choose_payload(gen, type, axis);
    mf_op *op = mf_gen_op_of(gen, kind, operands, columns);
    if (!op)
        return false;
    mf_set_int(op, "dimension",
               MF_GEN_CHANCE(gen, "hlo.sort.negative_axis", 10) ? axis - type->rank : axis);
    mf_set_int(op, "is_stable", gen->attempt || MF_GEN_CHANCE(gen, "hlo.sort.stable", 60));
    if (!add_comparator(gen, op) || !mf_gen_emit(gen, op))
        return false;
    /* The order of an order gives each element's rank, which compilers turn into a scatter. */
    if (columns > 1 && !gen->scope.closed && MF_GEN_CHANCE(gen, "hlo.sort.ranks", 15)) {
        mf_value *order = mf_result(op, 1);
        mf_op *again = MF_GEN_OP(gen, kind, order, choose_payload(gen, type, axis));
        if (again) {
            mf_set_int(again, "dimension", axis);
            mf_set_int(again, "is_stable", true);
        }
        return again && add_comparator(gen, again) && mf_gen_emit(gen, again);
    }
    /* The first few of a sorted slice are what compilers turn into a top-k. */
    if (type->sizes[axis] > 1 && MF_GEN_CHANCE(gen, "hlo.sort.top_k", 25)) {
        mf_dims limits = mf_shape_of(type);
        limits.at[axis] = mf_gen_between(gen, 1, limits.at[axis] - 1);
        MF_EACH (i, op->results)
            mf_hlo_slice(gen, mf_result(op, i), mf_dims_filled(type->rank, 0), limits,
                         mf_dims_filled(type->rank, 1));
    }
    return true;
}

const mf_op_def mf_hlo_sort_ops[] = {
    {"sort", .operands = 1, .results = MF_MANY, .regions = 1,
     .traits = MF_VARIADIC | MF_CLOSED_REGIONS,
     .attrs = MF_ATTRS({"dimension", MF_AS_INT, MF_OPTIONAL, .fallback = -1},
                       {"is_stable", MF_AS_BOOL, MF_OPTIONAL}),
     .infer = infer_sort, .eval = eval_sort, .generate = generate_sort, .weight = 6},
    {0},
};
