/* Loads and stores, gathers and scatters; and the access to tensors and memrefs that transfers
 * share with them. The dimensions of an element that is a vector count as the base's last. */
#include "dialect/memref/memref.h"
#include "dialect/vector/vector.h"

static int rank_of_base(const mf_op *op, int operand) {
    return mf_as_tensor(mf_operand_type(op, operand))->rank;
}

mf_status mf_require_base(mf_inference *in, int operand, const mf_type *vector) {
    const mf_type *type = mf_in(in, operand), *base = mf_as_tensor(type);
    MF_REQUIRE(
        in, base && !base->vector && base->rank >= 0 && in->operands.count > operand + base->rank,
        "needs a ranked tensor or memref with an index for each dimension, but has %s",
        mf_type_text(type).text);
    for (int d = 1; d <= base->rank; d++)
        MF_REQUIRE(in, mf_is_index(mf_in(in, operand + d)), "operand %d must be an index",
                   operand + d);
    MF_TRY(mf_require_vector(in, vector, 0));
    MF_REQUIRE(in, base->foreign || mf_same_element(base->element, vector->element),
               "cannot move %s to or from %s", mf_type_text(vector).text, mf_type_text(type).text);
    return MF_OK;
}

mf_dims mf_base_shape(const mf_frame *frame, const mf_op *op, int operand) {
    return mf_operand_type(op, operand)->contents ? mf_operand_memref(frame, op, operand)->shape
                                                  : mf_operand(frame, op, operand)->shape;
}

mf_status mf_read_starts(mf_frame *frame, const mf_op *op, int operand, const mf_type *vector,
                         mf_dims *starts) {
    const mf_type *type = mf_operand_type(op, operand),
                  *base = type->contents ? type->contents : type;
    if (!mf_same_element(base->element, vector->element))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op, "is unsupported between %s and %s",
                          mf_type_text(type).text, mf_type_text(vector).text);
    *starts = mf_dims_filled(rank_of_base(op, operand), MF_DYNAMIC);
    MF_TRY(mf_read_entries(frame, op, starts, &(int){operand + 1}));
    *starts = mf_dims_join(*starts, mf_dims_filled(base->rank - starts->count, 0));
    return mf_spend(frame, op, mf_dims_product(mf_shape_of(vector)));
}

static mf_status move_in_memory(mf_frame *frame, const mf_op *op, int operand,
                                const int64_t *places, mf_tensor *read, const mf_tensor *written) {
    mf_memref scalars = *mf_operand_memref(frame, op, operand);
    scalars.rank = scalars.shape.count;
    for (int64_t lane = 0; lane < (read ? read : written)->count; lane++) {
        if (places[lane] == MF_NO_LANE)
            continue;
        mf_dims index = mf_index_at(scalars.shape, places[lane]);
        MF_TRY(read ? mf_load_element(frame, op, &scalars, &index, read, lane)
                    : mf_store_element(frame, op, &scalars, &index, written, lane));
    }
    return MF_OK;
}

mf_status mf_yield_read(mf_frame *frame, const mf_op *op, int operand, const int64_t *places,
                        mf_tensor *vector) {
    bool buffer = mf_operand_type(op, operand)->contents;
    mf_tensors results = {0};
    mf_push(&results, vector = mf_unshare(vector));
    for (int64_t lane = 0; !buffer && lane < vector->count; lane++)
        if (places[lane] != MF_NO_LANE)
            mf_copy_element(vector, lane, mf_operand(frame, op, operand), places[lane]);
    return mf_finish(frame, op,
                     buffer ? move_in_memory(frame, op, operand, places, vector, NULL) : MF_OK,
                     &results);
}

mf_status mf_write_lanes(mf_frame *frame, const mf_op *op, int operand, const int64_t *places,
                         const mf_tensor *vector) {
    if (mf_operand_type(op, operand)->contents)
        return move_in_memory(frame, op, operand, places, NULL, vector);
    mf_tensor *result = mf_unshare(mf_take_operand(frame, op, operand));
    for (int64_t lane = 0; lane < vector->count; lane++)
        if (places[lane] != MF_NO_LANE)
            mf_copy_element(result, places[lane], vector, lane);
    return mf_yield(frame, op, result);
}

int64_t mf_place_of(const mf_dims *index, const mf_dims *shape) {
    int64_t place = 0;
    MF_EACH (d, *shape) {
        if (index->at[d] < 0 || index->at[d] >= shape->at[d])
            return MF_NO_LANE;
        place = place * shape->at[d] + index->at[d];
    }
    return place;
}

/* A row's `variant`. After the base's indices come any offsets, and then with a mask the vector to
 * store or to pass through. A plain store has its vector first. */
enum { STORES = 1, MASKED = 2, PACKED = 4, INDEXED = 8 };

static bool is(const mf_op *op, int variant) {
    return op->def->variant & variant;
}

static int base_of(const mf_op *op) {
    return op->def->variant == STORES;
}

static int vector_of(const mf_op *op) {
    return is(op, MASKED) ? op->operands.count - 1 : 0;
}

static const mf_type *moved_type(const mf_op *op) {
    return op->def->variant ? mf_operand_type(op, vector_of(op)) : mf_result_type(op, 0);
}

static mf_status infer_access(mf_inference *in) {
    const mf_op *op = in->op;
    const mf_type *vector = moved_type(op), *base = mf_in(in, base_of(op));
    int count = in->operands.count;
    MF_TRY(mf_require_base(in, base_of(op), vector));
    MF_REQUIRE(in, mf_is_memref(base) || is(op, INDEXED), "needs a memref, but has %s",
               mf_type_text(base).text);
    MF_REQUIRE(in, count == op->def->operands + mf_as_tensor(base)->rank,
               "needs an index for each dimension of %s", mf_type_text(base).text);
    if (is(op, MASKED))
        MF_TRY(mf_require_lanes(in, mf_in(in, count - 2), MF_I1, mf_shape_of(vector)));
    if (is(op, INDEXED)) {
        MF_TRY(mf_require_class(in, mf_in(in, count - 3), MF_BITS | MF_INDEXES, "its offsets"));
        MF_TRY(mf_require_lanes(in, mf_in(in, count - 3), mf_in(in, count - 3)->element,
                                mf_shape_of(vector)));
    }
    MF_TRY(mf_require_outer_mask(in, mf_shape_of(vector)));
    return !is(op, STORES) ? mf_give(in, vector) : mf_is_tensor(base) ? mf_give(in, base) : MF_OK;
}

static bool is_contiguous(const mf_frame *frame, const mf_op *op) {
    const mf_memref *memref =
        mf_operand_type(op, 0)->contents ? mf_operand_memref(frame, op, 0) : NULL;
    return !memref || mf_dims_equal(memref->view.strides, mf_strides(memref->shape));
}

/* An offset may carry into other rows of a contiguous base, as linalg's vectoriser has it do. */
static int64_t indexed_place(const mf_frame *frame, const mf_op *op, mf_dims index,
                             const mf_dims *shape, int64_t offset) {
    int64_t first = mf_place_of(&index, shape), place = mf_size_add(first, offset);
    if (first != MF_NO_LANE && is_contiguous(frame, op))
        return place >= 0 && place < mf_dims_product(*shape) ? place : MF_NO_LANE;
    if (index.count)
        index.at[index.count - 1] = mf_size_add(index.at[index.count - 1], offset);
    return index.count || !offset ? mf_place_of(&index, shape) : MF_NO_LANE;
}

/* LLVM 22 both makes gathers that leave their row and lowers them as if none did. So a variant may
 * have one, but a case that has one settles nothing. */
static bool leaves_row_in_case(const mf_frame *frame, mf_dims starts, const mf_dims *shape,
                               int64_t offset) {
    int last = starts.count - 1;
    int64_t column = last < 0 ? 0 : mf_size_add(starts.at[last], offset);
    return frame->options.latitude != MF_NOMINAL && last >= 0 &&
           (column < 0 || column >= shape->at[last]);
}

/* The vector's dimensions are the base's last. */
static int64_t block_place(mf_dims index, const mf_dims *shape, const mf_dims *lane) {
    MF_EACH (d, *lane) {
        int along = index.count - lane->count + d;
        if (along < 0 && lane->at[d])
            return MF_NO_LANE;
        if (along >= 0)
            index.at[along] = mf_size_add(index.at[along], lane->at[d]);
    }
    return mf_place_of(&index, shape);
}

/* Only a plain load may reach outside its base. */
static mf_status find_places(mf_frame *frame, const mf_op *op, int64_t *places) {
    int count = op->operands.count;
    mf_dims starts, shape = mf_base_shape(frame, op, base_of(op)),
                    lanes = mf_shape_of(moved_type(op));
    const mf_tensor *mask, *outer,
        *offsets = is(op, INDEXED) ? mf_operand(frame, op, count - 3) : NULL;
    MF_TRY(mf_read_starts(frame, op, base_of(op), moved_type(op), &starts));
    MF_TRY(mf_read_mask(frame, op, is(op, MASKED) ? count - 2 : -1, &mask));
    MF_TRY(mf_read_mask(frame, op, -1, &outer));
    if (is(op, PACKED) && (!lanes.count || mf_dims_product(lanes) != lanes.at[lanes.count - 1]))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op, "is unsupported on more than one row");
    int64_t lane = -1;
    mf_dims packed = MF_DIMS(0);
    MF_EACH_INDEX (index, lanes) {
        places[++lane] = MF_NO_LANE;
        if (!mf_is_lane_on(mask, lane) || !mf_is_lane_on(outer, lane))
            continue;
        if (offsets && mf_state_at(offsets, lane) != MF_EXACT)
            return mf_fail_at(frame->error,
                              mf_state_at(offsets, lane) == MF_POISON ? MF_UNDEFINED : MF_UNDECIDED,
                              op, "has an offset that is not exact");
        places[lane] = offsets
                           ? indexed_place(frame, op, starts, &shape, mf_get_index(offsets, lane))
                           : block_place(starts, &shape, is(op, PACKED) ? &packed : &index);
        packed.at[0]++;
        if (places[lane] == MF_NO_LANE && op->def->variant)
            return mf_fail_at(frame->error, MF_UNDEFINED, op, "has the lane %s outside %s",
                              mf_dims_text(index).text, mf_dims_text(shape).text);
        if (offsets && leaves_row_in_case(frame, starts, &shape, mf_get_index(offsets, lane)))
            return mf_fail_at(frame->error, MF_UNDECIDED, op, "has an offset that leaves its row");
    }
    return MF_OK;
}

static int compare_places(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static bool has_repeats(const int64_t *places, int64_t count) {
    int64_t *sorted = mf_alloc((size_t)count + 1, sizeof *sorted);
    qsort(memcpy(sorted, places, (size_t)count * sizeof *sorted), (size_t)count, sizeof *sorted,
          compare_places);
    bool repeats = false;
    for (int64_t i = 1; i < count; i++)
        repeats |= sorted[i] != MF_NO_LANE && sorted[i] == sorted[i - 1];
    free(sorted);
    return repeats;
}

static mf_status move_lanes(mf_frame *frame, const mf_op *op, int64_t *places) {
    const mf_type *type = moved_type(op);
    MF_TRY(find_places(frame, op, places));
    if (!is(op, STORES))
        return mf_yield_read(frame, op, 0, places,
                             is(op, MASKED)
                                 ? mf_take_operand(frame, op, vector_of(op))
                                 : mf_poison_vector(frame, type->element, mf_shape_of(type),
                                                    "it loads from outside its memref"));
    const mf_tensor *vector = mf_operand(frame, op, vector_of(op));
    if (is(op, INDEXED) && has_repeats(places, vector->count))
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "writes to one place twice");
    return mf_write_lanes(frame, op, base_of(op), places, vector);
}

static mf_status eval_access(mf_frame *frame, const mf_op *op) {
    int64_t *places =
        mf_alloc((size_t)mf_dims_product(mf_shape_of(moved_type(op))) + 1, sizeof *places);
    mf_status status = move_lanes(frame, op, places);
    free(places);
    return status;
}

static mf_value *choose_offsets(mf_gen *gen, mf_dims shape, int64_t room, bool distinct) {
    const mf_type *type = mf_vector_of(
        gen->arena, MF_GEN_CHANCE(gen, "vector.index_offsets", 50) ? MF_INDEX : MF_I32, shape);
    bool consecutive = MF_GEN_CHANCE(gen, "vector.consecutive_offsets", 35);
    if (!consecutive && !distinct)
        return mf_gen_fresh(gen, type, MF_WHOLE(0, room - 1));
    mf_tensor *offsets = mf_release_with(gen->arena, mf_tensor_new(type->element, shape));
    int64_t *order = mf_arena_alloc(gen->arena, (size_t)room * sizeof *order);
    mf_choose_order(gen->choices, order, (int)room);
    for (int64_t i = 0; i < offsets->count; i++)
        mf_set_bits(offsets, i, (uint64_t)(consecutive ? i : order[i % room]));
    return mf_gen_constant(gen, type, offsets);
}

static bool generate_access(mf_gen *gen, const mf_op_kind *kind) {
    int variant = kind->def->variant;
    mf_value *vector =
        mf_gen_pick(gen, MF_STORED, 1,
                    !(variant & PACKED) && MF_GEN_CHANCE(gen, "vector.matrix_access", 25) ? 2 : 1);
    mf_dims lanes = mf_shape_of(vector->type);
    bool buffer = !(variant & INDEXED) || MF_GEN_CHANCE(gen, "vector.indexed_buffer", 50);
    mf_value *base =
        mf_gen_base(gen, vector->type->element,
                    variant & INDEXED ? MF_DIMS(mf_dims_product(lanes)) : lanes, buffer);
    mf_op *op = variant == STORES ? MF_GEN_OP(gen, kind, vector, base) : MF_GEN_OP(gen, kind, base);
    if (!op)
        return false;
    mf_dims shape = mf_shape_of(mf_as_tensor(base->type));
    mf_dims spans = variant & INDEXED ? MF_DIMS(mf_dims_product(lanes)) : lanes;
    spans = mf_dims_join(mf_dims_filled(shape.count - spans.count, 1), spans);
    int64_t room = 0;
    MF_EACH (d, shape) {
        int64_t slack = MF_MAX(shape.at[d] - spans.at[d], 0);
        if (!variant && spans.at[d] > shape.at[d])
            return false;
        mf_add_operand(op, mf_gen_start_index(gen, mf_gen_between(gen, 0, slack), slack));
        room = shape.at[d] - slack;
    }
    if (variant & INDEXED)
        mf_add_operand(op, choose_offsets(gen, lanes, room, variant & STORES));
    if (variant & MASKED) {
        mf_add_operand(op, mf_gen_mask(gen, lanes));
        mf_add_operand(op, vector);
    }
    if (!(variant & STORES) || !buffer)
        mf_add_result(op, variant & STORES ? base->type : vector->type);
    return mf_gen_emit_first(gen, op, op->results.count);
}

static mf_status infer_type_cast(mf_inference *in) {
    const mf_type *from = mf_in(in, 0), *to = mf_declared(in, 0);
    MF_REQUIRE(
        in,
        mf_is_memref(from) && mf_is_memref(to) &&
            (!from->contents || !to->contents || mf_types_equal(from->contents, to->contents)),
        "cannot cast %s to %s", mf_type_text(from).text, mf_type_text(to).text);
    return mf_give(in, to);
}

static mf_status eval_type_cast(mf_frame *frame, const mf_op *op) {
    mf_memref memref = *mf_operand_memref(frame, op, 0);
    memref.rank = mf_as_tensor(mf_result_type(op, 0))->rank;
    return mf_yield(frame, op, mf_memref_value(&memref));
}

/* clang-format off */
#define ACCESS(name, operands_, variant_, weight_)                                                 \
    name, .operands = (operands_), .variant = (variant_), .weight = (weight_),                     \
    .traits = MF_VARIADIC | MF_MEMORY | MF_MAY_BE_UNDEFINED, .infer = infer_access, .eval = eval_access, .generate = generate_access
#define HINTS .attrs = MF_ATTRS(MF_ALIGNMENT_ATTR, {"nontemporal", MF_AS_BOOL, MF_OPTIONAL})
#define LOADING HINTS, .results = 1, .syntax = "% [ %* ] , % , % attrs : !0 , !2 , !3 into !r"
#define STORING HINTS, .syntax = "% [ %* ] , % , % attrs : !0 , !2 , !3"
#define INDEXING "% [ %* ] _ [ % ] , % , % attrs : !0 , !2 , !3 , !4"

const mf_op_def mf_vector_memory_ops[] = {
    {ACCESS("load",          1, 0,                         4), HINTS, .results = 1, .syntax = "% [ %* ] attrs : !0 , !r"},
    {ACCESS("store",         2, STORES,                    4), HINTS, .syntax = "% , % [ %* ] attrs : !1 , !0"},
    {ACCESS("maskedload",    3, MASKED,                    2), LOADING},
    {ACCESS("maskedstore",   3, MASKED | STORES,           2), STORING},
    {ACCESS("expandload",    3, MASKED | PACKED,           1), LOADING},
    {ACCESS("compressstore", 3, MASKED | PACKED | STORES,  1), STORING},
    {ACCESS("gather",        4, MASKED | INDEXED,          4), HINTS, .results = 1, .syntax = INDEXING " into !r"},
    {ACCESS("scatter",       4, MASKED | INDEXED | STORES, 2), HINTS, .results = MF_MANY, .syntax = INDEXING " :arrow"},
    {"type_cast", .operands = 1, .results = 1, .traits = MF_MEMORY, .syntax = "% attrs : !0 to !r",
     .infer = infer_type_cast, .eval = eval_type_cast},
    {0},
};
/* clang-format on */
