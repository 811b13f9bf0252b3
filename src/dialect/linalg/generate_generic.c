/* Generating the ops whose regions are written out. */
#include "dialect/linalg/generate.h"

enum { MOST_OPERANDS = 5 };

const char *mf_linalg_gen_binary(mf_gen *gen, mf_element element, bool combines) {
    enum { INTEGER_COMBINERS = 12, FLOAT_COMBINERS = 7 };
    static const char *const integers[] = {
        "arith.addi", "arith.addi", "arith.addi",  "arith.addi",  "arith.muli",  "arith.andi",
        "arith.ori",  "arith.xori", "arith.maxsi", "arith.minsi", "arith.maxui", "arith.minui",
        "arith.subi", "arith.subi", "arith.subi",  "arith.muli"};
    static const char *const floats[] = {
        "arith.addf",     "arith.addf",    "arith.addf", "arith.mulf", "arith.maximumf",
        "arith.minimumf", "arith.maxnumf", "arith.subf", "arith.subf", "arith.mulf"};
    return mf_is_integer(element)
               ? integers[mf_choose(gen->choices,
                                    combines ? INTEGER_COMBINERS : MF_COUNT(integers))]
               : floats[mf_choose(gen->choices, combines ? FLOAT_COMBINERS : MF_COUNT(floats))];
}

/* On either side. `other` is converted first. */
static mf_value *join(mf_gen *gen, mf_value *value, mf_value *other, bool combines) {
    other = value ? mf_arith_convert(gen, other, value->type->element) : NULL;
    for (int attempt = 0; other && attempt < 2; attempt++) {
        const char *name = mf_linalg_gen_binary(gen, value->type->element, combines);
        mf_value *joined = MF_GEN_CHANCE(gen, "linalg.swapped", 35)
                               ? MF_GEN(gen, name, other, value)
                               : MF_GEN(gen, name, value, other);
        if (joined)
            return joined;
    }
    return NULL;
}

static mf_value *loop_index(mf_gen *gen, int loop) {
    mf_op *op = mf_gen_op_of(gen, mf_gen_kind(gen, "linalg.index"), NULL, 0);
    mf_set_int(op, "dim", loop);
    return mf_gen_emit_as(gen, op, mf_scalar_type(gen->arena, MF_INDEX));
}

static bool is_table(mf_gen *gen, const mf_value *value) {
    return value->type->rank > 0 && !value->type->vector && mf_is_plain(value->type) &&
           mf_gen_contents(gen, value)->count;
}

/* An element of a tensor from outside, at indices that follow the loops. */
static mf_value *look_up(mf_gen *gen, mf_dims extents) {
    mf_value *operands[1 + MF_MAX_RANK] = {mf_gen_find(gen, is_table)};
    mf_dims shape = operands[0] ? mf_shape_of(operands[0]->type) : MF_SCALAR_SHAPE;
    MF_EACH (d, shape) {
        int loop = MF_GEN_CHANCE(gen, "linalg.contiguous_look_up", 50)
                       ? MF_MAX(extents.count - shape.count + d, 0)
                       : mf_choose(gen->choices, extents.count);
        int64_t slack = shape.at[d] - extents.at[loop];
        mf_value *index =
            MF_GEN_CHANCE(gen, "linalg.fixed_look_up", 25) ? NULL : loop_index(gen, loop);
        if (!index)
            index = mf_gen_index(gen, 0, shape.at[d] - 1);
        else if (slack < 0)
            index = MF_GEN(gen, "arith.remui", index, mf_gen_index(gen, shape.at[d], shape.at[d]));
        else if (MF_GEN_CHANCE(gen, "linalg.reversed_look_up", 20))
            index = MF_GEN(gen, "arith.subi", mf_gen_index(gen, shape.at[d] - 1, shape.at[d] - 1),
                           index);
        else if (slack && MF_GEN_CHANCE(gen, "linalg.shifted_look_up", 40))
            index = MF_GEN(gen, "arith.addi", index, mf_gen_index(gen, 1, slack));
        operands[1 + d] = index;
    }
    return mf_gen_emit(
        gen, mf_gen_op_of(gen, mf_gen_kind(gen, "tensor.extract"), operands, 1 + shape.count));
}

typedef enum { CONVERTS, OVERWRITES, UPDATES, REDUCES } body_kind;

/* What one output is given at a point, before any reduction. */
static mf_value *compute_term(mf_gen *gen, int inputs, mf_value *out, mf_dims extents,
                              body_kind kind) {
    mf_value **arguments = gen->scope.block->arguments.items;
    mf_value *term = mf_arith_convert(gen, inputs ? arguments[0] : mf_gen_typed(gen, out->type),
                                      out->type->element);
    if (kind == CONVERTS)
        return term;
    for (int i = 1; i < inputs; i++)
        if (!MF_GEN_CHANCE(gen, "linalg.unused_input", 6))
            term = join(gen, term, arguments[i], false);
    if (extents.count && (!inputs || MF_GEN_CHANCE(gen, "linalg.index", 20)))
        term = join(gen, term, loop_index(gen, mf_choose(gen->choices, extents.count)), false);
    if (extents.count && MF_GEN_CHANCE(gen, "linalg.look_up", 7))
        term = join(gen, term, look_up(gen, extents), false);
    if (kind == UPDATES)
        term = join(gen, term, out, false);
    if (!term || !(term->op ? MF_GEN_CHANCE(gen, "linalg.longer_region", 30)
                            : MF_GEN_CHANCE(gen, "linalg.computing_region", 65)))
        return term;
    mf_gen_steps(gen, (int)mf_gen_between(gen, 1, 2));
    mf_value *outcome = mf_gen_outcome(gen, out->type);
    return term->uses || outcome == term || !term->op ? outcome : join(gen, term, outcome, false);
}

/* The region is made at the first point of the loops, and then the whole op is run. */
static bool add_region(mf_gen *gen, mf_op *op, int inputs, mf_dims extents, body_kind kind) {
    mf_value *samples[MOST_OPERANDS], *yielded[MOST_OPERANDS];
    int outputs = op->operands.count - inputs, made = gen->made;
    MF_EACH (i, op->operands) {
        const mf_tensor *contents = mf_operand(&gen->frame, op, i);
        samples[i] = mf_value_new(gen->module, mf_scalar_type(gen->arena, contents->element));
        samples[i]->block = gen->scope.block;
        mf_bind(&gen->frame, samples[i],
                contents->count ? mf_element_at(contents, 0)
                                : mf_tensor_new(contents->element, MF_SCALAR_SHAPE));
    }
    mf_scope outer = mf_gen_enter(gen, op, samples, op->operands.count);
    const mf_dims *outer_point = gen->frame.point, point = mf_dims_filled(extents.count, 0);
    gen->frame.point = &point;
    gen->scope.on_scalars = true;
    gen->pool.count -= outputs;
    for (int i = 0; i < outputs; i++) {
        mf_value *out = gen->scope.block->arguments.items[inputs + i];
        int known = gen->pool.count;
        yielded[i] = compute_term(gen, inputs, out, extents, kind);
        if (kind == REDUCES) {
            yielded[i] = join(gen, out, yielded[i], true);
            gen->pool.count = known;
        }
    }
    gen->frame.point = outer_point;
    bool ended = mf_gen_leave(
        gen, outer, mf_gen_op_of(gen, mf_gen_kind(gen, "linalg.yield"), yielded, outputs));
    gen->made = made + 1;
    return ended;
}

mf_value *mf_linalg_gen_pointwise(mf_gen *gen, mf_value *const *operands, int count, bool reads) {
    mf_op *op = mf_linalg_gen_op(gen, mf_gen_kind(gen, "linalg.generic"), operands, count - 1, 1);
    if (!op)
        return NULL;
    mf_dims shape = mf_shape_of(operands[0]->type), all = mf_dims_range(shape.count);
    mf_affine_map maps[MOST_OPERANDS];
    for (int i = 0; i < count; i++)
        maps[i] = mf_projection(gen->arena, all.count, all);
    mf_set_indexing_maps(op, maps, count);
    mf_set_iterator_types(op, all.count, all);
    return add_region(gen, op, count - 1, shape,
                      reads        ? UPDATES
                      : count == 2 ? CONVERTS
                                   : OVERWRITES)
               ? mf_gen_emit(gen, op)
               : NULL;
}

static mf_dims shuffled(mf_gen *gen, mf_dims loops) {
    return MF_GEN_CHANCE(gen, "linalg.permuted_map", 35)
               ? mf_dims_select(loops, mf_gen_axes(gen, loops.count, loops.count))
               : loops;
}

static mf_element choose_element(mf_gen *gen, const mf_value *first) {
    return MF_GEN_CHANCE(gen, "linalg.other_element", 20) ? mf_gen_element(gen, MF_LINALG_NUMBERS)
                                                          : first->type->element;
}

/* Makes one subscript a window, a stride, a shift or a repetition, none of which falls. */
static void bend(mf_gen *gen, mf_affine_map *map, int d, mf_dims extents) {
    const mf_affine *loop = map->results.items[d],
                    *two = mf_affine_leaf(gen->arena, MF_AFFINE_NUMBER, 2),
                    *other = mf_affine_leaf(gen->arena, MF_AFFINE_DIMENSION,
                                            mf_choose(gen->choices, extents.count));
    map->results.items[d] =
        MF_GEN_CHANCE(gen, "linalg.window", 50)
            ? mf_affine_binary(gen->arena, MF_AFFINE_ADD,
                               mf_affine_times(gen->arena, loop, mf_gen_between(gen, 1, 2)), other)
        : MF_GEN_CHANCE(gen, "linalg.stride", 50) ? mf_affine_times(gen->arena, loop, 2)
        : MF_GEN_CHANCE(gen, "linalg.shift", 60)
            ? mf_affine_binary(gen->arena, MF_AFFINE_ADD, loop, two)
            : mf_affine_binary(gen->arena, MF_AFFINE_FLOORDIV, loop, two);
}

/* The loop `needed`, unless that is negative, is one of its dimensions. */
static mf_value *choose_input(mf_gen *gen, mf_element element, mf_dims extents, int needed,
                              mf_affine_map *map) {
    bool all = MF_GEN_CHANCE(gen, "linalg.full_input", 55);
    mf_dims loops = {0}, shape = {0}, last = extents;
    MF_EACH (loop, extents) {
        last.at[loop]--;
        if (all || loop == needed || MF_GEN_CHANCE(gen, "linalg.kept_loop", 55))
            mf_dims_push(&loops, loop);
        else if (MF_GEN_CHANCE(gen, "linalg.unit_subscript", 30))
            mf_dims_push(&loops, -1);
    }
    loops = shuffled(gen, loops);
    *map = mf_projection(gen->arena, extents.count, loops);
    MF_EACH (d, loops) {
        if (loops.at[d] >= 0 && loops.at[d] != needed && mf_dims_product(extents) &&
            MF_GEN_CHANCE(gen, "linalg.bent_subscript", 8))
            bend(gen, map, d, extents);
        mf_dims_push(&shape,
                     mf_affine_value(map->results.items[d], &(mf_affine_point){last.at}) + 1);
    }
    return mf_gen_typed(gen, !shape.count && MF_GEN_CHANCE(gen, "linalg.scalar_input", 50)
                                 ? mf_scalar_type(gen->arena, element)
                                 : mf_tensor_type(gen->arena, element, shape));
}

/* The first input gives all the loops, or all but the last. */
bool mf_linalg_generate_generic(mf_gen *gen, const mf_op_kind *kind) {
    if (MF_GEN_CHANCE(gen, "linalg.lookalike", 30))
        return mf_linalg_generate_lookalike(gen, NULL);
    mf_value *operands[MOST_OPERANDS] = {mf_linalg_gen_tensor(
        gen, MF_LINALG_NUMBERS | MF_BOOLS, !MF_GEN_CHANCE(gen, "linalg.any_rank", 10), 4)};
    const mf_value *first = operands[0];
    mf_dims loops = shuffled(gen, mf_dims_range(first->type->rank)),
            extents = mf_dims_select(mf_shape_of(first->type), mf_dims_inverse(loops)),
            parallel = {0};
    int added =
        extents.count < 4 && MF_GEN_CHANCE(gen, "linalg.added_loop", 25) ? extents.count : -1;
    if (added >= 0)
        mf_dims_push(&extents, mf_gen_between(gen, 1, 4));
    bool reduces = MF_GEN_CHANCE(gen, "linalg.reduction", 35);
    MF_EACH (loop, extents)
        if (!reduces || MF_GEN_CHANCE(gen, "linalg.parallel_loop", 50))
            mf_dims_push(&parallel, loop);
    reduces = parallel.count < extents.count;
    int needed = mf_dims_find(parallel, added) < 0 ? added : -1,
        inputs = (int)mf_gen_between(gen, needed < 0 ? 1 : 2, 3),
        outputs = 1 + MF_GEN_CHANCE(gen, "linalg.two_outputs", 12);
    if (!reduces && MF_GEN_CHANCE(gen, "linalg.no_input", 4))
        inputs = 0;
    mf_affine_map maps[MOST_OPERANDS] = {mf_projection(gen->arena, extents.count, loops)};
    for (int i = 1; i < inputs; i++)
        operands[i] =
            choose_input(gen, choose_element(gen, first), extents, i == 1 ? needed : -1, &maps[i]);
    body_kind body = reduces                                         ? REDUCES
                     : MF_GEN_CHANCE(gen, "linalg.reads_output", 25) ? UPDATES
                                                                     : OVERWRITES;
    for (int i = inputs; i < inputs + outputs; i++) {
        loops = shuffled(gen, parallel);
        maps[i] = mf_projection(gen->arena, extents.count, loops);
        const mf_type *type =
            mf_tensor_type(gen->arena, choose_element(gen, first), mf_dims_select(extents, loops));
        operands[i] = body == OVERWRITES ? mf_gen_destination(gen, type)
                                         : mf_linalg_gen_accumulator(gen, type);
    }
    mf_op *op = mf_linalg_gen_op(gen, kind, operands, inputs, outputs);
    if (!op)
        return false;
    mf_set_indexing_maps(op, maps, inputs + outputs);
    mf_set_iterator_types(op, extents.count, parallel);
    return add_region(gen, op, inputs, extents, body) && mf_linalg_gen_emit(gen, op);
}

/* Before MLIR 22, its region has no argument for the output. */
bool mf_linalg_generate_map(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operands[3] = {mf_linalg_gen_tensor(gen, MF_LINALG_NUMBERS, 1, 4)};
    int inputs = 1 + MF_GEN_CHANCE(gen, "linalg.binary_map", 65);
    if (inputs == 2)
        operands[1] = mf_gen_typed(gen, operands[0]->type);
    operands[inputs] = mf_gen_destination(gen, operands[0]->type);
    mf_op *op = mf_linalg_gen_op(gen, kind, operands, inputs, 1);
    if (!op || !add_region(gen, op, inputs, mf_shape_of(operands[0]->type), OVERWRITES))
        return false;
    if (mf_count_ops(op) == 1 && !mf_linalg_payload(op))
        return false;
    if (!mf_gen_takes(gen, op))
        mf_remove_argument(mf_body(op, 0), inputs);
    return mf_linalg_gen_emit(gen, op);
}

bool mf_linalg_generate_reduce(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operands[4] = {mf_linalg_gen_tensor(gen, MF_LINALG_NUMBERS | MF_BOOLS, 1, 4)};
    mf_dims shape = mf_shape_of(operands[0]->type),
            reduced = mf_dims_sort(
                mf_gen_axes(gen, shape.count, (int)mf_gen_between(gen, 1, shape.count)));
    int count = 1 + MF_GEN_CHANCE(gen, "linalg.two_outputs", 12);
    if (count == 2)
        operands[1] = mf_gen_typed(gen, operands[0]->type);
    for (int i = 0; i < count; i++)
        operands[count + i] = mf_linalg_gen_accumulator(
            gen, mf_with_shape(gen->arena, operands[0]->type,
                               mf_dims_select(shape, mf_dims_others(shape.count, reduced))));
    mf_op *op = mf_linalg_gen_op(gen, kind, operands, count, count);
    if (op)
        mf_set_dims(op, "dimensions", reduced);
    return op && add_region(gen, op, count, MF_SCALAR_SHAPE, REDUCES) &&
           mf_linalg_gen_emit(gen, op);
}
