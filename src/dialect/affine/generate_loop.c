/* Loops: their bounds, what they carry, and how they nest. */
#include "dialect/affine/generate.h"
#include "dialect/tensor/tensor.h"

/* The greatest of the lower ones, and the least of the upper. */
typedef struct {
    mf_index sides[2][2];
    int counts[2];
    int64_t step;
} bounds;

enum { LOWER, UPPER };

static bounds between(mf_nest *nest, int64_t lower, int64_t upper) {
    return (bounds){{{mf_index_number(nest, lower)}, {mf_index_number(nest, upper)}}, {1, 1}, 1};
}

static void make_odd(mf_nest *nest, bounds *range, int64_t size) {
    mf_gen *gen = nest->gen;
    mf_index *lower = range->sides[LOWER], *upper = range->sides[UPPER];
    int way = mf_choose(gen->choices, nest->depth ? 13 : 10);
    int64_t small = mf_gen_between(gen, 1, 3);
    switch (way) {
    case 0: *lower = mf_index_number(nest, MF_MIN(small, size - 1)); break;
    case 1: *upper = mf_index_number(nest, MF_MAX(size - small, 1)); break;
    case 2:
    case 3: range->step = small + 1; break;
    case 4: /* no trip, or one */
        *lower = mf_index_number(nest, mf_gen_between(gen, 0, size - 1));
        *upper = mf_index_plus(nest, *lower, mf_gen_between(gen, -1, 2) / 2);
        break;
    case 5: *upper = mf_index_plus(nest, *lower, small - 2); break;
    case 6: /* the same trips from elsewhere */
        small = MF_GEN_CHANCE(gen, "affine.bound.negative", 50) ? -small : small;
        *lower = mf_index_plus(nest, *lower, small);
        *upper = mf_index_plus(nest, *upper, small);
        break;
    case 7: *lower = mf_index_symbol(nest, 0, 2); break;
    case 8:
        upper[1] = mf_index_symbol(nest, 0, size + 1);
        range->counts[UPPER] = 2;
        break;
    case 9:
        lower[1] = mf_index_plus(nest, mf_any_counter(nest), -small / 2);
        range->counts[LOWER] = 2;
        break;
    case 10: *lower = mf_any_counter(nest); break;
    case 11: *upper = mf_index_plus(nest, mf_any_counter(nest), small / 2); break;
    default: /* a tile */
        *lower = mf_any_counter(nest);
        upper[1] = mf_index_plus(nest, *lower, small + 1);
        range->counts[UPPER] = 2;
    }
}

static bounds any_bounds(mf_nest *nest) {
    int64_t size = nest->depth < 2 ? nest->theme.size : MF_MIN(nest->theme.size, 4);
    bounds range = between(nest, 0, size);
    if (MF_THEMED(nest, dynamic))
        range.sides[UPPER][0] = mf_index_symbol(nest, 0, size);
    if (nest->step > 1 && MF_GEN_CHANCE(nest->gen, "affine.bound.in_tile", 35)) {
        range.sides[UPPER][0] = mf_index_number(nest, nest->step);
        range.sides[UPPER][1] = nest->rest;
        range.counts[UPPER] = 2;
    }
    for (int changes = 0; changes < 2 && MF_THEMED(nest, odd_bound); changes++)
        make_odd(nest, &range, size);
    return range;
}

static bool is_foreign(const bounds *range) {
    bool foreign = false;
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < range->counts[side]; i++)
            foreign |= range->sides[side][i].foreign;
    return foreign;
}

static mf_value *bound_value(mf_nest *nest, const bounds *range, int side) {
    if (range->counts[side] == 1)
        return mf_index_value(nest, range->sides[side][0]);
    mf_op *op = mf_nest_op(nest, side == UPPER ? "affine.min" : "affine.max", nest->index, NULL, 0);
    mf_use_indices(nest, op, "map", range->sides[side], range->counts[side], NULL);
    return mf_nest_put(nest, op);
}

static void add_counter(mf_nest *body, const bounds *range) {
    const mf_index *lower = range->sides[LOWER], *upper = range->sides[UPPER];
    int64_t low = MF_MAX(lower->low, lower[range->counts[LOWER] - 1].low),
            high = MF_MIN(upper->high, upper[range->counts[UPPER] - 1].high) - 1;
    body->is_dead |= high < low;
    if (range->counts[LOWER] == 1 && lower->low == lower->high)
        high -= (high - low) % range->step;
    mf_value *counter = mf_add_argument(body->block, body->index);
    body->counters[body->depth] = mf_index_input_of(body, counter, low, MF_MAX(low, high));
    body->step = range->step;
    body->rest = mf_index_sum(
        body, *upper, mf_index_by(body, MF_AFFINE_MULTIPLY, body->counters[body->depth], -1));
    body->depth++;
}

typedef struct {
    mf_op *op;
    mf_nest body;
} loop;

/* The carried values become the body's arguments. */
static loop begin_loop(mf_nest *nest, const bounds *range, mf_values carried) {
    mf_gen *gen = nest->gen;
    bool scf = nest->uses_scf || is_foreign(range);
    mf_op *op = mf_nest_op(nest, scf ? "scf.for" : "affine.for", NULL, NULL, 0);
    if (scf) {
        for (int side = 0; side < 2; side++)
            mf_add_operand(op, bound_value(nest, range, side));
        mf_add_operand(op, mf_nest_number(nest, nest->index, range->step));
    } else {
        int sizes[3] = {[2] = carried.count};
        for (int side = 0; side < 2; side++)
            sizes[side] =
                mf_use_indices(nest, op, side == UPPER ? "upperBoundMap" : "lowerBoundMap",
                               range->sides[side], range->counts[side], NULL);
        mf_set_attr(op, "step",
                    mf_number_attr(gen->arena, MF_INDEX, (mf_scalar){.i = range->step}));
        mf_set_segment_sizes(op, MF_SEGMENTS, sizes, 3);
    }
    mf_add_operands(op, carried.items, carried.count);
    loop result = {op, mf_nest_enter(nest, op)};
    add_counter(&result.body, range);
    MF_EACH (i, carried) {
        mf_add_result(op, carried.items[i]->type);
        carried.items[i] = mf_add_argument(result.body.block, carried.items[i]->type);
        if (!mf_is_tensor(carried.items[i]->type))
            mf_push_in(gen->arena, &result.body.carried, carried.items[i]);
    }
    return result;
}

/* It yields the carried values, which become its results. */
static void end_loop(mf_nest *nest, loop *inner, mf_values carried) {
    const char *yield = mf_is_named(inner->op, "scf.for") ? "scf.yield" : "affine.yield";
    mf_nest_put(&inner->body, mf_nest_op(nest, yield, NULL, carried.items, carried.count));
    mf_nest_put(nest, inner->op);
    MF_EACH (i, carried) {
        carried.items[i] = mf_result(inner->op, i);
        if (!mf_is_tensor(carried.items[i]->type))
            mf_push_in(nest->gen->arena, &nest->scalars, carried.items[i]);
    }
}

/* An inner loop that reduces on its own, and whose result is stored. */
static void add_reduction(mf_nest *nest, int levels) {
    mf_value *total = mf_any_value(nest);
    mf_add_loops(nest, levels, (mf_values){&total, 1});
    if (nest->is_parallel && !nest->own)
        return;
    mf_place place = nest->own ? *nest->own : mf_any_place(nest, mf_any_array(nest, true));
    mf_store_place(nest, &place, total);
}

static void fill_innermost(mf_nest *body, mf_values carried) {
    mf_gen *gen = body->gen;
    /* A statement that uses no counter may leave its loop, but not one that might not run. */
    bool invariant =
        !body->is_parallel && (body->is_dead ? MF_GEN_CHANCE(gen, "affine.loop.dead_invariant", 50)
                                             : MF_GEN_CHANCE(gen, "affine.loop.invariant", 5));
    if (invariant) {
        mf_nest blind = *body;
        blind.depth = mf_choose(gen->choices, MF_MAX(body->depth, 1));
        blind.step = 1;
        mf_add_statement(&blind);
        body->arrays = blind.arrays;
        body->scalars = blind.scalars;
    } else if (!carried.count || MF_GEN_CHANCE(gen, "affine.loop.carries_and_stores", 30)) {
        mf_add_statement(body);
    }
    MF_EACH (i, carried)
        carried.items[i] = mf_next_value(body, carried.items[i]);
    if (carried.count == 2 && mf_types_equal(carried.items[0]->type, carried.items[1]->type) &&
        MF_GEN_CHANCE(gen, "affine.loop.swaps", 25)) {
        mf_value *first = carried.items[0];
        carried.items[0] = carried.items[1];
        carried.items[1] = first;
    }
    for (int more = 0; more < 2 && MF_GEN_CHANCE(gen, "affine.loop.more", 22); more++)
        mf_add_statement(body);
}

void mf_add_loops(mf_nest *nest, int levels, mf_values carried) {
    if (!levels || nest->depth == MF_DEEPEST_NEST) {
        fill_innermost(nest, carried);
        return;
    }
    bounds range = any_bounds(nest);
    loop inner = begin_loop(nest, &range, carried);
    mf_nest *body = &inner.body;
    if (levels > 1 && MF_THEMED(nest, imperfect))
        mf_add_loops(body, mf_choose(nest->gen->choices, 2), carried);
    if (levels > 1 && !carried.count && MF_THEMED(nest, carry))
        add_reduction(body, levels - 1);
    else
        mf_add_loops(body, levels - 1, carried);
    if (levels > 1 && MF_THEMED(nest, imperfect))
        mf_add_loops(body, mf_choose(nest->gen->choices, 2), carried);
    end_loop(nest, &inner, carried);
}

static void sweep_from(mf_nest *nest, mf_place *place, int d, mf_value **total) {
    if (d == place->array.shape.count) {
        if (total)
            *total = mf_mix(nest, *total, mf_load_place(nest, place));
        else
            mf_store_place(nest, place, mf_any_value(nest));
        return;
    }
    bounds range = between(nest, 0, place->array.shape.at[d]);
    mf_values carried = {total, total != NULL};
    loop inner = begin_loop(nest, &range, carried);
    place->subscripts[d] = inner.body.counters[inner.body.depth - 1];
    sweep_from(&inner.body, place, d + 1, total);
    end_loop(nest, &inner, carried);
}

void mf_add_sweep(mf_nest *nest, mf_array array, mf_value **total) {
    sweep_from(nest, &(mf_place){array}, 0, total);
}

static void set_affine_ranges(mf_nest *nest, mf_op *op, const bounds *ranges, int rank) {
    static const char *const names[][2] = {{"lowerBoundsMap", "lowerBoundsGroups"},
                                           {"upperBoundsMap", "upperBoundsGroups"}};
    mf_arena *arena = nest->gen->arena;
    mf_dims steps = {0};
    for (int side = 0; side < 2; side++) {
        mf_index all[2 * MF_DEEPEST_NEST];
        mf_dims groups = {0};
        int count = 0;
        for (int d = 0; d < rank; d++) {
            mf_dims_push(&groups, ranges[d].counts[side]);
            for (int i = 0; i < ranges[d].counts[side]; i++)
                all[count++] = ranges[d].sides[side][i];
        }
        mf_use_indices(nest, op, names[side][0], all, count, NULL);
        const mf_tensor *sizes = mf_release_with(arena, mf_tensor_of_dims(MF_I32, groups));
        mf_set_attr(op, names[side][1],
                    mf_dense_attr(arena, mf_tensor_type(arena, MF_I32, sizes->shape), sizes));
    }
    for (int d = 0; d < rank; d++)
        mf_dims_push(&steps, ranges[d].step);
    mf_set_attr(op, "steps", mf_int_array_attr(arena, steps));
}

/* scf.parallel has operands for all, and forall only for what is not a number. */
static void set_scf_ranges(mf_nest *nest, mf_op *op, const bounds *ranges, int rank, int outputs) {
    static const char *const lists[] = {"staticLowerBound", "staticUpperBound", "staticStep"};
    bool mixed = mf_is_named(op, "scf.forall");
    int sizes[4] = {[3] = outputs};
    for (int side = 0; side < 3; side++) {
        mf_dims list = {0};
        for (int d = 0; d < rank; d++) {
            bool fixed = side == 2 || (ranges[d].counts[side] == 1 &&
                                       ranges[d].sides[side]->tree->kind == MF_AFFINE_NUMBER);
            int64_t number = side == 2 ? ranges[d].step : ranges[d].sides[side]->low;
            mf_dims_push(&list, fixed ? number : MF_DYNAMIC);
            sizes[side] += !(fixed && mixed);
            if (!(fixed && mixed))
                mf_add_operand(op, fixed ? mf_nest_number(nest, nest->index, number)
                                         : bound_value(nest, &ranges[d], side));
        }
        if (mixed)
            mf_set_dims(op, lists[side], list);
    }
    mf_set_segment_sizes(op, MF_SEGMENTS, sizes, 4);
}

/* Gives the block of the terminator. */
static mf_block *end_forall(mf_nest *body) {
    mf_op *end = mf_nest_op(body, "scf.forall.in_parallel", NULL, NULL, 0);
    mf_nest_put(body, end);
    return mf_add_block(mf_add_region(end));
}

static const mf_attr *any_kind(mf_gen *gen, bool floats) {
    static const char *const words[] = {"addf", "addi", "addi", "muli", "andi", "ori"};
    const char *word = words[floats ? 0 : mf_gen_between(gen, 1, MF_COUNT(words) - 1)];
    mf_attr kind = {MF_ATTR_NUMBER, MF_I64, .def = &mf_atomic_kind};
    while (!mf_streq(mf_atomic_kind.words[kind.bits], word))
        kind.bits++;
    return mf_keep_attr(gen->arena, kind);
}

/* `item` is what each iteration adds to the one result; or NULL. */
static void end_parallel(mf_nest *body, mf_op *op, mf_value *item) {
    mf_gen *gen = body->gen;
    bool floats = mf_is_inexact(body->scalar->element);
    if (mf_is_named(op, "scf.forall")) {
        end_forall(body);
    } else if (mf_is_named(op, "affine.parallel")) {
        mf_attr kinds = {.kind = MF_ATTR_ARRAY, .items = {0}};
        if (item)
            mf_push_in(gen->arena, &kinds.items, any_kind(gen, floats));
        mf_set_attr(op, "reductions", mf_keep_attr(gen->arena, kinds));
        mf_nest_put(body, mf_nest_op(body, "affine.yield", NULL, &item, item != NULL));
    } else {
        mf_op *end = mf_nest_op(body, "scf.reduce", NULL, &item, item != NULL);
        mf_nest_put(body, end);
        if (!item)
            return;
        mf_nest region = mf_nest_enter(body, end);
        mf_value *total = mf_add_argument(region.block, item->type);
        total = MF_PUT(&region, floats ? "arith.addf" : "arith.addi", item->type, total,
                       mf_add_argument(region.block, item->type));
        MF_PUT(&region, "scf.reduce.return", NULL, total);
    }
}

/* Each counter has a dimension of the buffer to itself, or else there is nothing to write. */
static bool choose_own(mf_nest *body, int rank, mf_place *own) {
    own->array = mf_any_array(body, true);
    for (int tries = 0; tries < 3 && own->array.shape.count < rank; tries++)
        own->array = mf_any_array(body, true);
    mf_nest plain = *body;
    plain.theme.odd_subscript_percent = 0;
    int turn = MF_THEMED(body, odd_subscript);
    MF_EACH (d, own->array.shape)
        own->subscripts[d] =
            mf_any_subscript(&plain, (d + turn) % own->array.shape.count, own->array.shape.at[d]);
    return own->array.shape.count >= rank;
}

void mf_add_parallel(mf_nest *nest, const char *name) {
    mf_gen *gen = nest->gen;
    bounds ranges[MF_DEEPEST_NEST];
    int rank = MF_GEN_CHANCE(gen, "affine.parallel.whole", 70) ? nest->theme.rank : 1;
    for (int d = 0; d < rank; d++)
        ranges[d] = any_bounds(nest);
    mf_op *op = mf_nest_op(nest, name, NULL, NULL, 0);
    bool affine = mf_is_named(op, "affine.parallel"), reduces = !mf_is_named(op, "scf.forall") &&
                                                                !mf_is_index(nest->scalar) &&
                                                                MF_THEMED(nest, carry);
    if (affine)
        set_affine_ranges(nest, op, ranges, rank);
    else
        set_scf_ranges(nest, op, ranges, rank, reduces);
    if (reduces && !affine)
        mf_add_operand(op, mf_any_value(nest));
    mf_nest body = mf_nest_enter(nest, op);
    body.uses_scf = !affine;
    for (int d = 0; d < rank; d++)
        add_counter(&body, &ranges[d]);
    mf_place own;
    body.own = choose_own(&body, rank, &own) ? &own : NULL;
    body.is_parallel = true;
    *nest->failed |= !body.own && !reduces;
    if (!reduces || MF_GEN_CHANCE(gen, "affine.loop.carries_and_stores", 30))
        mf_add_loops(&body, MF_THEMED(nest, imperfect), (mf_values){0});
    end_parallel(&body, op, reduces ? mf_any_value(&body) : NULL);
    if (reduces)
        mf_add_result(op, nest->scalar);
    mf_nest_put(nest, op);
}

/* Each iteration takes some rows of a tensor, changes them, and puts them back. */
bool mf_add_tiled_forall(mf_nest *nest) {
    mf_gen *gen = nest->gen;
    mf_array whole = mf_add_argument_array(nest, true);
    if (!whole.shape.count)
        return false;
    int64_t rows = mf_gen_between(gen, 1, MF_MIN(whole.shape.at[0], 3)),
            tiles =
                MF_THEMED(nest, odd_bound) ? mf_gen_between(gen, 0, 1) : whole.shape.at[0] / rows;
    bool normal = MF_GEN_CHANCE(gen, "affine.forall.normal", 60);
    bounds range = between(nest, 0, normal ? tiles : tiles * rows);
    range.step = normal ? 1 : rows;
    mf_op *op = mf_nest_op(nest, "scf.forall", whole.value->type, NULL, 0);
    set_scf_ranges(nest, op, &range, 1, 1);
    mf_add_operand(op, whole.value);
    mf_nest body = mf_nest_enter(nest, op);
    add_counter(&body, &range);
    body.is_parallel = body.uses_scf = true;
    mf_value *shared = mf_add_argument(body.block, whole.value->type),
             *start =
                 mf_index_value(&body, normal && rows > 1 ? mf_index_by(nest, MF_AFFINE_MULTIPLY,
                                                                        body.counters[0], rows)
                                                          : body.counters[0]);
    mf_dims offsets = mf_dims_filled(whole.shape.count, 0), sizes = whole.shape,
            steps = mf_dims_filled(whole.shape.count, 1);
    offsets.at[0] = MF_DYNAMIC;
    sizes.at[0] = rows;
    mf_op *slice =
        MF_NEST_OP(&body, "tensor.extract_slice", mf_with_shape(gen->arena, shared->type, sizes),
                   MF_GEN_CHANCE(gen, "affine.forall.in_place", 70) ? shared : whole.value, start);
    mf_set_slice(slice, offsets, sizes, steps);
    mf_value *part = mf_nest_put(&body, slice);
    mf_add_loops(&body, mf_choose(gen->choices, 2), (mf_values){&part, 1});
    mf_op *insertion = MF_NEST_OP(&body, "tensor.parallel_insert_slice", NULL, part, shared, start);
    mf_set_slice(insertion, offsets, sizes, steps);
    mf_insert(end_forall(&body), NULL, insertion);
    mf_nest_put(nest, op);
    return true;
}
