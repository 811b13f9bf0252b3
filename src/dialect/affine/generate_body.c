/* What loops do: loads, arithmetic, stores and branches. Floats stay positive whole numbers, so
 * that a pass may reorder their sums. */
#include "dialect/affine/generate.h"
#include "dialect/arith/arith.h"
#include "dialect/tensor/tensor.h"

static bool has_floats(const mf_nest *nest) {
    return mf_is_inexact(nest->scalar->element);
}

/* Its dimensions most often follow the innermost counters, in order. */
mf_place mf_any_place(mf_nest *nest, mf_array array) {
    mf_gen *gen = nest->gen;
    mf_place place = {array};
    int rank = array.shape.count, first = nest->depth - rank;
    if (first && MF_GEN_CHANCE(gen, "affine.access.outermost", 45))
        first = 0;
    bool invariant = MF_GEN_CHANCE(gen, "affine.access.invariant", 7),
         shuffled = MF_THEMED(nest, odd_subscript);
    MF_EACH (d, array.shape) {
        int level = invariant  ? -1
                    : shuffled ? mf_choose(gen->choices, nest->depth + 1)
                               : first + d;
        place.subscripts[d] = mf_any_subscript(nest, level, array.shape.at[d]);
    }
    return place;
}

/* `value` is NULL for a load. */
static mf_op *access(mf_nest *nest, const mf_place *place, mf_value *value) {
    mf_gen *gen = nest->gen;
    mf_value *array = place->array.value;
    int rank = place->array.shape.count;
    bool tensor = mf_is_tensor(array->type),
         plain = tensor || nest->uses_scf ||
                 (MF_THEMED(nest, alias) && MF_GEN_CHANCE(gen, "affine.access.plain", 20));
    mf_index subscripts[MF_DEEPEST_NEST];
    for (int d = 0; d < rank; d++) {
        mf_index index = place->subscripts[d];
        if (index.tree->left && !index.foreign && MF_GEN_CHANCE(gen, "affine.access.applied", 12))
            index = mf_index_input_of(nest, mf_index_value(nest, index), index.low, index.high);
        plain |= index.foreign;
        subscripts[d] = index;
    }
    static const char *const names[][2] = {{"affine.load", "affine.store"},
                                           {"memref.load", "memref.store"},
                                           {"tensor.extract", "tensor.insert"}};
    const mf_type *type = !value ? nest->scalar : tensor ? array->type : NULL;
    mf_op *op = mf_nest_op(nest, names[plain + tensor][value != NULL], type,
                           (mf_value *[]){value ? value : array, array}, value ? 2 : 1);
    for (int d = 0; plain && d < rank; d++)
        mf_add_operand(op, mf_index_value(nest, subscripts[d]));
    if (!plain)
        mf_use_indices(nest, op, "map", subscripts, rank, NULL);
    return op;
}

mf_value *mf_load_place(mf_nest *nest, const mf_place *place) {
    mf_value *value = mf_nest_put(nest, access(nest, place, NULL));
    mf_push_in(nest->gen->arena, &nest->scalars, value);
    return value;
}

mf_value *mf_store_place(mf_nest *nest, const mf_place *place, mf_value *value) {
    return mf_nest_put(nest, access(nest, place, value));
}

static mf_value *extreme_of(mf_nest *nest, const char *name, mf_index a, mf_index b) {
    mf_op *op = mf_nest_op(nest, name, nest->index, NULL, 0);
    mf_use_indices(nest, op, "map", (mf_index[]){a, b}, 2, NULL);
    return mf_nest_put(nest, op);
}

static mf_index from_zero(mf_nest *nest, mf_index index) {
    return mf_index_plus(nest, index, MF_MAX(-index.low, 0));
}

/* Joins some counters into one index, and takes a digit of that in another basis. */
static mf_value *any_digit(mf_nest *nest) {
    mf_gen *gen = nest->gen;
    mf_dims basis = {0};
    mf_op *join = mf_nest_op(nest, "affine.linearize_index", nest->index, NULL, 0);
    for (int count = (int)mf_gen_between(gen, 2, 3); count > 0; count--) {
        mf_index digit = from_zero(nest, mf_any_counter(nest));
        mf_add_operand(join, mf_index_value(nest, digit));
        mf_dims_push(&basis, digit.high + mf_gen_between(gen, 1, 2));
    }
    mf_set_dims(join, "static_basis", basis);
    mf_set_segment_sizes(join, MF_SEGMENTS, (int[]){basis.count, 0}, 2);
    if (MF_GEN_CHANCE(gen, "affine.digit.disjoint", 60))
        mf_set_attr(join, "disjoint", mf_keep_attr(gen->arena, (mf_attr){MF_ATTR_UNIT}));
    if (*nest->failed || !mf_gen_takes(gen, join))
        return mf_operand_value(join, 0);
    mf_op *split = MF_NEST_OP(nest, "affine.delinearize_index", NULL, mf_nest_put(nest, join));
    if (MF_GEN_CHANCE(gen, "affine.digit.merged", 40))
        basis = mf_dims_splice(basis, basis.count - 2, 2,
                               MF_DIMS(basis.at[basis.count - 2] * basis.at[basis.count - 1]));
    else if (MF_GEN_CHANCE(gen, "affine.digit.shuffled", 50))
        basis = mf_dims_select(basis, mf_gen_axes(gen, basis.count, basis.count));
    for (int digits = basis.count + MF_GEN_CHANCE(gen, "affine.digit.unbounded", 30); digits > 0;
         digits--)
        mf_add_result(split, nest->index);
    mf_set_dims(split, "static_basis", basis);
    mf_nest_put(nest, split);
    return mf_result(split, mf_choose(gen->choices, split->results.count));
}

static mf_value *index_as_scalar(mf_nest *nest) {
    mf_gen *gen = nest->gen;
    mf_index index = MF_THEMED(nest, odd_subscript) ? mf_any_index(nest) : mf_any_counter(nest);
    index = has_floats(nest) ? from_zero(nest, index) : index;
    mf_value *value;
    if (nest->step > 1 && MF_GEN_CHANCE(gen, "affine.value.tile_size", 50)) {
        value = extreme_of(nest, "affine.min", mf_index_number(nest, nest->step), nest->rest);
    } else if (MF_THEMED(nest, odd_subscript)) {
        value = any_digit(nest);
    } else if (MF_THEMED(nest, odd_bound)) {
        mf_index other = has_floats(nest) ? mf_index_number(nest, 2) : mf_any_index(nest);
        value = extreme_of(
            nest, MF_GEN_CHANCE(gen, "affine.value.least", 60) ? "affine.min" : "affine.max", index,
            other);
    } else {
        value = mf_index_value(nest, index);
    }
    if (mf_is_index(nest->scalar))
        return value;
    value = MF_PUT(nest, "arith.index_cast",
                   has_floats(nest) ? mf_scalar_type(gen->arena, MF_I32) : nest->scalar, value);
    return has_floats(nest) ? MF_PUT(nest, "arith.sitofp", nest->scalar, value) : value;
}

/* In a parallel loop, a buffer that is written is read only where the iteration writes it. */
static mf_value *any_load(mf_nest *nest) {
    mf_array array = mf_any_array(nest, false);
    if (nest->own && array.allocation == nest->own->array.allocation)
        return mf_load_place(nest, nest->own);
    mf_place place = mf_any_place(nest, array);
    return mf_load_place(nest, &place);
}

static mf_value *any_term(mf_nest *nest) {
    mf_gen *gen = nest->gen;
    if (nest->carried.count && MF_GEN_CHANCE(gen, "affine.value.carried", 22))
        return nest->carried.items[mf_choose(gen->choices, nest->carried.count)];
    if (MF_GEN_CHANCE(gen, "affine.value.load", 62))
        return any_load(nest);
    if (nest->depth && MF_GEN_CHANCE(gen, "affine.value.counter", 35))
        return index_as_scalar(nest);
    if (nest->scalars.count && MF_GEN_CHANCE(gen, "affine.value.earlier", 65))
        return nest->scalars.items[mf_gen_between(gen, MF_MAX(nest->scalars.count - 4, 0),
                                                  nest->scalars.count - 1)];
    return MF_GEN_CHANCE(gen, "affine.value.argument", 40)
               ? mf_gen_input(gen, nest->scalar, MF_SCALAR_SHAPE, mf_nest_recipe(nest))
               : mf_nest_number(nest, nest->scalar, mf_gen_between(gen, 1, 9));
}

static mf_value *combine(mf_nest *nest, mf_value *a, mf_value *b) {
    static const char *const integers[] = {"arith.addi", "arith.addi", "arith.addi",  "arith.addi",
                                           "arith.addi", "arith.subi", "arith.subi",  "arith.muli",
                                           "arith.muli", "arith.xori", "arith.maxsi", "arith.minui",
                                           "arith.ori",  "arith.andi"};
    static const char *const floats[] = {"arith.addf", "arith.addf", "arith.addf", "arith.mulf"};
    const char *name = has_floats(nest) ? MF_CHOOSE_FROM(nest->gen->choices, floats)
                                        : MF_CHOOSE_FROM(nest->gen->choices, integers);
    return MF_PUT(nest, name, nest->scalar, a, b);
}

mf_value *mf_mix(mf_nest *nest, mf_value *total, mf_value *item) {
    if (has_floats(nest))
        return MF_PUT(nest, "arith.addf", nest->scalar, total, item);
    total = MF_PUT(nest, "arith.muli", nest->scalar, total, mf_nest_number(nest, nest->scalar, 3));
    return MF_PUT(nest, "arith.addi", nest->scalar, total, item);
}

mf_value *mf_any_value(mf_nest *nest) {
    mf_gen *gen = nest->gen;
    mf_value *value = any_term(nest);
    for (int terms = 1; terms < 3 && MF_GEN_CHANCE(gen, "affine.value.more", 45); terms++)
        value = combine(nest, value, any_term(nest));
    if (nest->is_dead && !has_floats(nest) && MF_GEN_CHANCE(gen, "affine.value.hazard", 10))
        value = MF_PUT(nest, "arith.divsi", nest->scalar, value,
                       mf_gen_input(gen, nest->scalar, MF_SCALAR_SHAPE, MF_WHOLE(0, 0)));
    return value;
}

static mf_value *accumulate(mf_nest *nest, mf_value *total) {
    mf_value *item = mf_any_value(nest);
    return MF_GEN_CHANCE(nest->gen, "affine.reduction.ordered", 35)   ? mf_mix(nest, total, item)
           : MF_GEN_CHANCE(nest->gen, "affine.reduction.swapped", 20) ? combine(nest, item, total)
                                                                      : combine(nest, total, item);
}

/* An element changes, or an element of a slice that is then put back. The old tensor stays there to
 * be read. */
static mf_value *next_tensor(mf_nest *nest, mf_value *tensor, bool may_slice) {
    mf_gen *gen = nest->gen;
    mf_array array = {tensor, mf_shape_of(tensor->type), -1};
    mf_push_in(gen->arena, &nest->arrays, array);
    if (!may_slice || !array.shape.count || MF_GEN_CHANCE(gen, "affine.tensor.element", 55)) {
        mf_place place = mf_any_place(nest, array);
        return mf_store_place(nest, &place, mf_any_value(nest));
    }
    mf_dims offsets = {0}, sizes = {0}, steps = mf_dims_filled(array.shape.count, 1);
    mf_values dynamic = {0};
    MF_EACH (d, array.shape) {
        mf_dims_push(&sizes, mf_gen_between(gen, 1, MF_MIN(array.shape.at[d], 3)));
        int level = mf_choose(gen->choices, 2 * nest->depth + 1);
        mf_index start = mf_any_subscript(nest, level, array.shape.at[d] - sizes.at[d] + 1);
        bool fixed = start.tree->kind == MF_AFFINE_NUMBER;
        mf_dims_push(&offsets,
                     fixed ? MF_MIN(start.low, array.shape.at[d] - sizes.at[d]) : MF_DYNAMIC);
        if (!fixed)
            mf_push_in(gen->arena, &dynamic, mf_index_value(nest, start));
    }
    mf_op *op = MF_NEST_OP(nest, "tensor.extract_slice",
                           mf_with_shape(gen->arena, tensor->type, sizes), tensor);
    for (int inserts = 0;; inserts++) {
        mf_add_operands(op, dynamic.items, dynamic.count);
        mf_set_slice(op, offsets, sizes, steps);
        mf_value *result = mf_nest_put(nest, op);
        if (inserts)
            return result;
        op = MF_NEST_OP(nest, "tensor.insert_slice", tensor->type, next_tensor(nest, result, false),
                        tensor);
    }
}

mf_value *mf_next_value(mf_nest *nest, mf_value *carried) {
    mf_gen *gen = nest->gen;
    if (mf_is_tensor(carried->type))
        return next_tensor(nest, carried, true);
    if (MF_GEN_CHANCE(gen, "affine.reduction.none", 15))
        return MF_GEN_CHANCE(gen, "affine.reduction.unchanged", 25) ? carried : any_term(nest);
    return accumulate(nest, carried);
}

static void add_atomic(mf_nest *nest, const mf_place *place) {
    mf_op *op =
        MF_NEST_OP(nest, "memref.atomic_rmw", nest->scalar, mf_any_value(nest), place->array.value);
    MF_EACH (d, place->array.shape)
        mf_add_operand(op, mf_index_value(nest, place->subscripts[d]));
    mf_set_attr(op, "kind", mf_int_attr(nest->gen->arena, !has_floats(nest)));
    mf_push_in(nest->gen->arena, &nest->scalars, mf_nest_put(nest, op));
}

static void add_store(mf_nest *nest) {
    mf_gen *gen = nest->gen;
    if (nest->is_parallel && !nest->own)
        return;
    mf_place place = nest->own ? *nest->own : mf_any_place(nest, mf_any_array(nest, true));
    if (!mf_is_index(nest->scalar) && MF_THEMED(nest, alias) &&
        MF_GEN_CHANCE(gen, "affine.store.atomic", 8)) {
        add_atomic(nest, &place);
        return;
    }
    mf_value *value;
    if (!nest->own && MF_THEMED(nest, shift) && MF_GEN_CHANCE(gen, "affine.store.recurs", 60)) {
        mf_place near = mf_any_place(nest, place.array);
        value = mf_load_place(nest, &near);
        value = MF_GEN_CHANCE(gen, "affine.store.shifts", 30) ? value : accumulate(nest, value);
    } else if (MF_GEN_CHANCE(gen, "affine.store.updates", 25)) {
        value = accumulate(nest, mf_load_place(nest, &place));
    } else {
        value = mf_any_value(nest);
    }
    mf_store_place(nest, &place, value);
    /* What was stored is read again, at once or after another store. */
    if (!MF_GEN_CHANCE(gen, "affine.store.read_back", 12))
        return;
    if (MF_GEN_CHANCE(gen, "affine.store.between", 50))
        mf_add_statement(nest);
    value = accumulate(nest, mf_load_place(nest, &place));
    if (!nest->own && MF_GEN_CHANCE(gen, "affine.store.elsewhere", 70))
        place = mf_any_place(nest, mf_any_array(nest, true));
    mf_store_place(nest, &place, value);
}

static mf_op *begin_branch(mf_nest *nest) {
    mf_gen *gen = nest->gen;
    mf_index tests[2];
    bool equalities[2], foreign = nest->uses_scf;
    int count = 1 + MF_GEN_CHANCE(gen, "affine.if.two_constraints", 25);
    for (int i = 0; i < count; i++) {
        mf_index index = mf_any_index(nest);
        equalities[i] = MF_GEN_CHANCE(gen, "affine.if.equality", 25);
        tests[i] = mf_index_plus(nest, index,
                                 -mf_gen_between(gen, index.low, index.high + !equalities[i]));
        foreign |= index.foreign;
    }
    if (!foreign) {
        mf_op *op = mf_nest_op(nest, "affine.if", NULL, NULL, 0);
        mf_use_indices(nest, op, "condition", tests, count, equalities);
        return op;
    }
    mf_value *left = mf_index_value(nest, tests[0]);
    mf_op *test = MF_NEST_OP(nest, "arith.cmpi", mf_scalar_type(gen->arena, MF_I1), left,
                             mf_nest_number(nest, nest->index, 0));
    mf_set_int(test, "predicate", equalities[0] ? MF_ARITH_EQ : MF_ARITH_SGE);
    return MF_NEST_OP(nest, "scf.if", NULL, mf_nest_put(nest, test));
}

static void add_branch(mf_nest *nest) {
    mf_gen *gen = nest->gen;
    mf_op *op = begin_branch(nest);
    const char *yield = mf_is_named(op, "scf.if") ? "scf.yield" : "affine.yield";
    bool gives = MF_GEN_CHANCE(gen, "affine.if.gives", 25);
    int arms = 1 + (gives || MF_GEN_CHANCE(gen, "affine.if.else", 40));
    for (int i = 0; i < arms; i++) {
        mf_nest arm = mf_nest_enter(nest, op);
        arm.theme.branch_percent /= 3;
        if (arm.depth < 2 && MF_THEMED(nest, imperfect))
            mf_add_loops(&arm, 1, (mf_values){0});
        else if (!gives || MF_GEN_CHANCE(gen, "affine.if.gives_and_stores", 30))
            mf_add_statement(&arm);
        mf_value *value = gives ? mf_any_value(&arm) : NULL;
        mf_nest_put(&arm, mf_nest_op(&arm, yield, NULL, &value, gives));
    }
    if (arms == 1)
        mf_add_region(op);
    if (gives)
        mf_add_result(op, nest->scalar);
    mf_value *result = mf_nest_put(nest, op);
    if (!gives || (nest->is_parallel && !nest->own))
        return;
    mf_place place = nest->own ? *nest->own : mf_any_place(nest, mf_any_array(nest, true));
    mf_store_place(nest, &place, result);
}

void mf_add_statement(mf_nest *nest) {
    mf_gen *gen = nest->gen;
    if (nest->block && MF_THEMED(nest, alias) && MF_GEN_CHANCE(gen, "affine.body.view", 15))
        mf_add_view(nest);
    if (nest->block && MF_THEMED(nest, local) && MF_GEN_CHANCE(gen, "affine.body.scratch", 10))
        mf_add_scratch(nest);
    if (nest->block && !nest->is_parallel && MF_THEMED(nest, alias) &&
        MF_GEN_CHANCE(gen, "affine.body.opaque", 10))
        (MF_GEN_CHANCE(gen, "affine.body.call", 50) ? mf_add_call : mf_add_copy)(nest);
    if (MF_THEMED(nest, branch))
        add_branch(nest);
    else
        add_store(nest);
}
