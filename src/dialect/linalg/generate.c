/* Programs in linalg: what its rows build with, and its idioms. */
#include "dialect/linalg/generate.h"

#include "dialect/builtin/builtin.h"

mf_value *mf_linalg_gen_tensor(mf_gen *gen, mf_classes classes, int least_rank, int greatest_rank) {
    mf_value *value = mf_gen_pick(gen, classes, least_rank, greatest_rank);
    return mf_is_tensor(value->type) && !value->type->vector
               ? value
               : mf_gen_typed(gen, mf_tensor_type(gen->arena, value->type->element,
                                                  mf_shape_of(value->type)));
}

mf_value *mf_linalg_gen_accumulator(mf_gen *gen, const mf_type *type) {
    if (MF_GEN_CHANCE(gen, "linalg.any_accumulator", 45))
        return mf_gen_typed(gen, type);
    const mf_type *scalar = mf_element_type(gen->arena, type);
    return mf_linalg_gen_fill(gen,
                              MF_GEN_CHANCE(gen, "linalg.zero_accumulator", 60)
                                  ? mf_arith_number(gen, scalar, 0)
                                  : mf_gen_typed(gen, scalar),
                              type);
}

mf_op *mf_linalg_gen_op(mf_gen *gen, const mf_op_kind *kind, mf_value *const *operands, int inputs,
                        int outputs) {
    mf_op *op = mf_gen_op_of(gen, kind, operands, inputs + outputs);
    if (op && mf_find_spec(op->def, mf_span_of(MF_SEGMENTS)))
        mf_set_segment_sizes(op, MF_SEGMENTS, (int[]){inputs, outputs}, 2);
    for (int i = 0; op && i < outputs; i++)
        mf_add_result(op, operands[inputs + i]->type);
    return op;
}

/* Puts `part` into `whole` or, without one, takes a slice of these sizes. One start may be
 * dynamic, and is then the loop's counter. */
static mf_value *slice(mf_gen *gen, mf_value *part, mf_value *whole, mf_dims starts,
                       mf_dims sizes) {
    mf_op *op = part ? MF_GEN_OP(gen, mf_gen_kind(gen, "tensor.insert_slice"), part, whole)
                     : MF_GEN_OP(gen, mf_gen_kind(gen, "tensor.extract_slice"), whole);
    if (!op || !mf_dims_product(mf_shape_of(whole->type)))
        return NULL;
    if (mf_count_dynamic(starts))
        mf_add_operand(op, mf_linalg_gen_counter(gen));
    mf_set_slice(op, starts, sizes, mf_dims_filled(sizes.count, 1));
    return mf_gen_emit_as(gen, op,
                          part ? whole->type : mf_with_shape(gen->arena, whole->type, sizes));
}

static mf_dims choose_starts(mf_gen *gen, mf_dims shape, mf_dims sizes) {
    MF_EACH (d, shape)
        shape.at[d] = mf_gen_between(gen, 0, shape.at[d] - sizes.at[d]);
    return shape;
}

static bool has_room_for(const mf_value *buffer, const mf_type *tensor) {
    const mf_type *contents = buffer->type->contents;
    bool fits = contents && !buffer->op && contents->rank == tensor->rank &&
                mf_is_static(contents) && mf_same_element(contents->element, tensor->element);
    for (int d = 0; fits && d < tensor->rank; d++)
        fits = contents->sizes[d] >= tensor->sizes[d];
    return fits;
}

/* An argument, or a view of one, which other operands may share. */
static mf_value *buffer_like(mf_gen *gen, const mf_type *tensor) {
    mf_dims sizes = mf_shape_of(tensor), shape = sizes;
    mf_value *whole = NULL;
    for (int i = gen->pool.count - 1; !whole && i >= gen->scope.first_visible; i--)
        if (has_room_for(gen->pool.items[i], tensor) &&
            MF_GEN_CHANCE(gen, "linalg.same_buffer", 50))
            whole = gen->pool.items[i];
    if (!whole) {
        MF_EACH (d, shape)
            shape.at[d] +=
                MF_GEN_CHANCE(gen, "linalg.roomy_buffer", 20) ? mf_gen_between(gen, 1, 3) : 0;
        whole = mf_gen_input(
            gen, mf_memref_type(gen->arena, mf_with_shape(gen->arena, tensor, shape), NULL), shape,
            mf_gen_recipe(gen, tensor->element));
        mf_push(&gen->pool, whole);
    }
    shape = mf_shape_of(whole->type->contents);
    if (mf_dims_equal(shape, sizes))
        return whole;
    mf_dims starts = choose_starts(gen, shape, sizes);
    mf_view layout = mf_window(shape, starts);
    mf_op *view = MF_GEN_OP(gen, mf_gen_kind(gen, "memref.subview"), whole);
    mf_set_slice(view, starts, sizes, mf_dims_filled(sizes.count, 1));
    mf_add_result(view, mf_memref_type(gen->arena, tensor, &layout));
    return mf_gen_emit_first(gen, view, 0) ? mf_result(view, 0) : NULL;
}

static bool is_on_buffers(const mf_gen *gen) {
    mf_choices of_case = mf_choices_from_seed(gen->config.theme, 0);
    of_case.policy = gen->choices->policy;
    return MF_CHANCE(&of_case, "linalg.on_buffers", 12) && !gen->scope.closed &&
           !gen->config.empties &&
           mf_profile_lists(gen->options->profile, mf_gen_kind(gen, "memref.subview"));
}

bool mf_linalg_gen_emit(mf_gen *gen, mf_op *op) {
    if (!is_on_buffers(gen))
        return mf_gen_emit(gen, op);
    MF_EACH (i, op->operands) {
        mf_value *operand = mf_operand_value(op, i),
                 *buffer = mf_is_tensor(operand->type) ? buffer_like(gen, operand->type) : operand;
        if (!buffer)
            return false;
        mf_set_use(op->operands.items[i], buffer);
    }
    while (op->results.count)
        mf_remove_result(op, 0);
    return mf_gen_emit_first(gen, op, 0);
}

/* Other sizes are reached through slices. Another rank is left to arith. */
static mf_value *adapt(mf_gen *gen, mf_value *value, const mf_type *type) {
    if (type->vector || value->type->vector)
        return NULL;
    if (!mf_is_tensor(type))
        return mf_arith_gen.adapt(gen, value, type);
    if (!mf_is_tensor(value->type))
        return mf_linalg_gen_fill(gen, mf_arith_convert(gen, value, type->element), type);
    mf_dims from = mf_shape_of(value->type), to = mf_shape_of(type), common = from;
    if (from.count != to.count || gen->scope.on_scalars)
        return NULL;
    MF_EACH (d, common)
        common.at[d] = MF_MIN(from.at[d], to.at[d]);
    if (!mf_dims_equal(common, from))
        value = slice(gen, NULL, value, choose_starts(gen, from, common), common);
    if (value && !mf_same_element(value->type->element, type->element))
        value = mf_linalg_gen_pointwise(
            gen, (mf_value *[]){value, mf_gen_empty(gen, mf_with_shape(gen->arena, type, common))},
            2, false);
    if (!value || mf_dims_equal(common, to))
        return value;
    mf_value *whole = mf_gen_fresh(gen, type, mf_gen_recipe(gen, type->element));
    return slice(gen, value, whole, choose_starts(gen, to, common), common);
}

/* A slice is updated in place and put back, perhaps elsewhere; and the old value is read again. */
static bool update(mf_gen *gen, mf_value *old) {
    mf_dims shape = mf_shape_of(old->type), sizes = shape;
    MF_EACH (d, sizes)
        if (MF_GEN_CHANCE(gen, "linalg.partial_update", 65))
            sizes.at[d] = mf_gen_between(gen, MF_MIN(shape.at[d], 1), shape.at[d]);
    mf_dims starts = choose_starts(gen, shape, sizes);
    if (mf_linalg_gen_counter(gen) && shape.at[0] - sizes.at[0] >= 1 &&
        MF_GEN_CHANCE(gen, "linalg.moving_update", 60))
        starts.at[0] = MF_DYNAMIC;
    mf_value *part = slice(gen, NULL, old, starts, sizes);
    if (!part)
        return false;
    mf_value *input = MF_GEN_CHANCE(gen, "linalg.overlapping_input", 45)
                          ? slice(gen, NULL, old, choose_starts(gen, shape, sizes), sizes)
                          : mf_gen_typed(gen, part->type);
    mf_value *updated = mf_linalg_gen_pointwise(gen, (mf_value *[]){input, part}, 2,
                                                MF_GEN_CHANCE(gen, "linalg.update_reads", 70));
    if (!updated)
        return false;
    mf_value *whole = slice(
        gen, updated, old,
        MF_GEN_CHANCE(gen, "linalg.update_moves", 25) ? choose_starts(gen, shape, sizes) : starts,
        sizes);
    if (!whole || !MF_GEN_CHANCE(gen, "linalg.reads_old_value", 60))
        return whole;
    return MF_GEN_CHANCE(gen, "linalg.old_value_as_output", 50)
               ? mf_linalg_gen_pointwise(gen, (mf_value *[]){whole, old}, 2, true)
               : mf_linalg_gen_pointwise(gen, (mf_value *[]){old, whole}, 2, true);
}

mf_value *mf_linalg_gen_counter(const mf_gen *gen) {
    mf_value *counter = mf_is_named(gen->scope.block->region->op, "scf.for")
                            ? gen->scope.block->arguments.items[0]
                            : NULL;
    return counter && mf_is_index(counter->type) && mf_gen_contents(gen, counter) ? counter : NULL;
}

bool mf_linalg_gen_loop(mf_gen *gen, mf_value *tensor,
                        bool (*body)(mf_gen *gen, mf_value *carried)) {
    int64_t trips = mf_gen_between(gen, 0, 3);
    mf_value *first = mf_gen_index(gen, 0, 0),
             *end = mf_gen_index(gen, MF_GEN_CHANCE(gen, "linalg.dynamic_trips", 40) ? 0 : trips,
                                 trips),
             *step = mf_gen_index(gen, 1, 1);
    mf_op *loop = MF_GEN_OP(gen, mf_gen_kind(gen, "scf.for"), first, end, step, tensor);
    if (!loop || gen->scope.depth)
        return false;
    mf_scope outer = mf_gen_enter(gen, loop, (mf_value *[]){first, tensor}, 2);
    mf_value *next =
        body(gen, gen->scope.block->arguments.items[1]) ? mf_gen_outcome(gen, tensor->type) : NULL;
    return mf_gen_leave(gen, outer, MF_GEN_OP(gen, mf_gen_kind(gen, "scf.yield"), next)) &&
           mf_gen_emit_as(gen, loop, tensor->type);
}

static bool generate_update(mf_gen *gen, const mf_op_kind *unused) {
    mf_value *old = mf_linalg_gen_tensor(gen, MF_LINALG_NUMBERS, 1, 3);
    return MF_GEN_CHANCE(gen, "linalg.update_in_loop", 35) ? mf_linalg_gen_loop(gen, old, update)
                                                           : update(gen, old);
}

/* Fusion and propagation match an op that moves data between two that compute. */
static bool generate_sandwich(mf_gen *gen, const mf_op_kind *unused) {
    static const char *const moves[] = {
        "tensor.expand_shape",  "tensor.collapse_shape", "tensor.pad",
        "tensor.extract_slice", "tensor.concat",         "linalg.pack",
        "linalg.unpack",        "linalg.transpose",      "linalg.broadcast"};
    const mf_op_kind *generic = mf_gen_kind(gen, "linalg.generic");
    if (MF_GEN_CHANCE(gen, "linalg.producer", 70))
        mf_gen_row(gen, generic);
    int made = 0;
    for (int left = (int)mf_gen_between(gen, 1, 2); left > 0; left--)
        made += mf_gen_row(gen, mf_gen_kind(gen, MF_CHOOSE_FROM(gen->choices, moves)));
    return (MF_GEN_CHANCE(gen, "linalg.consumer", 70) && mf_gen_row(gen, generic)) || made;
}

/* Ops on scalars keep their proportions, for the regions' sake. */
static double favour(const mf_op_kind *kind) {
    return kind->dialect == &mf_linalg_dialect ? 1
           : kind->dialect == &mf_tensor_dialect
               ? (kind->def->operands && kind->def->weight >= 3 ? 2.5 : 0.7)
           : kind->dialect == &mf_scf_dialect ? (mf_has_word("for if", kind->def->name) ? 0.3 : 0)
                                              : 0.02;
}

#define INT(bits)                                                                                  \
    { MF_KIND_SIGNLESS, bits, 0 }
#define FLOAT(bits, format)                                                                        \
    { MF_KIND_FLOAT, bits, MF_FORMAT_##format }

static const mf_element elements[] = {
    INT(1),         INT(8),         INT(8),         INT(8),         INT(16),        INT(32),
    INT(32),        INT(32),        INT(32),        INT(64),        FLOAT(16, F16), FLOAT(32, F32),
    FLOAT(32, F32), FLOAT(32, F32), FLOAT(32, F32), FLOAT(64, F64), {MF_KIND_NONE}};

MF_DEFINE_WEIGHT(scalars, "linalg.scalars", 10);

const mf_dialect_gen mf_linalg_gen = {
    .dialects = MF_WORDS("linalg", "tensor", "arith", "math", "scf"),
    .elements = elements,
    .scalars = &scalars,
    .adapt = adapt,
    .idioms =
        (const mf_idiom[]){
            {generate_update, 3}, {generate_sandwich, 4}, {mf_linalg_generate_lookalike, 2}, {0}},
    .favour = favour,
    .finish = mf_linalg_loosen_sizes};
