/* Generating the ops whose names imply their regions, and generic ops that look like them. Each
 * function that sketches an op gives it detached, with its results and without its region. */
#include "dialect/linalg/generate.h"
#include "ir/verify.h"

#include <ctype.h>

static bool is_called(const mf_op_kind *kind, const char *names) {
    return mf_has_word(names, kind->def->name);
}

/* Most often the same; else a wider one, or any. */
static mf_element choose_result_element(mf_gen *gen, mf_element from) {
    if (from.bits < 32 && MF_GEN_CHANCE(gen, "linalg.wider_output", 60))
        return mf_is_integer(from) ? MF_I32 : MF_F32;
    return MF_GEN_CHANCE(gen, "linalg.other_output", 15)
               ? mf_gen_element(gen, mf_is_integer(from) ? MF_LINALG_NUMBERS : MF_FLOATS)
               : from;
}

static void choose_cast(mf_gen *gen, mf_op *op) {
    if (MF_GEN_CHANCE(gen, "linalg.unsigned_cast", 35))
        mf_set_int(op, "cast", 1);
}

static void set_function(mf_gen *gen, mf_op *op, const mf_attr_def *def, const char *function) {
    int word = 0;
    while (!mf_streq(def->words[word], function))
        word++;
    mf_set_attr(op, op->def->attrs->name, mf_enum_attr(gen->arena, "linalg", def, word));
}

/* Of a row that has it in an attribute. */
static const char *choose_function(mf_gen *gen, const mf_op_kind *kind, int *inputs) {
    static const char *const unary[] = {"exp", "log", "abs", "ceil", "floor", "negf"};
    static const char *const binary[] = {"add",        "sub",          "mul",         "max_signed",
                                         "min_signed", "max_unsigned", "min_unsigned"};
    if (kind->def->traits & MF_VARIADIC)
        *inputs = 1 + MF_GEN_CHANCE(gen, "linalg.binary_function", 70);
    return *inputs == 1 ? MF_CHOOSE_FROM(gen->choices, unary)
                        : MF_CHOOSE_FROM(gen->choices, binary);
}

static mf_classes classes_for(const char *function, int inputs) {
    return !function                                   ? MF_LINALG_NUMBERS
           : strstr(function, "unsigned")              ? MF_SIGNED_INTS
           : inputs == 1 || mf_streq(function, "powf") ? MF_FLOATS
                                                       : MF_LINALG_NUMBERS;
}

/* Each input after the first may be transposed, or lack a dimension. */
static void choose_pointwise_maps(mf_gen *gen, mf_value **operands, int inputs,
                                  mf_affine_map *maps) {
    mf_dims shape = mf_shape_of(operands[0]->type);
    for (int i = 0; i <= inputs; i++) {
        mf_dims loops = mf_dims_range(shape.count);
        if (i && MF_GEN_CHANCE(gen, "linalg.permuted_operand", 50))
            loops = mf_gen_axes(
                gen, shape.count,
                shape.count - (i < inputs && MF_GEN_CHANCE(gen, "linalg.broadcast_operand", 40)));
        maps[i] = mf_projection(gen->arena, shape.count, loops);
        const mf_type *type =
            mf_with_shape(gen->arena, operands[0]->type, mf_dims_select(shape, loops));
        operands[i] = !i           ? operands[0]
                      : i < inputs ? mf_gen_typed(gen, type)
                                   : mf_gen_destination(gen, type);
    }
}

static mf_op *sketch_pointwise(mf_gen *gen, const mf_op_kind *kind) {
    const mf_linalg_row *row = kind->def->data;
    int inputs = kind->def->operands - 1;
    bool chooses = !row->function && row->body != MF_LINALG_COPY,
         casts = row->body != MF_LINALG_APPLY,
         maps_own = is_called(kind, "elementwise") && MF_GEN_CHANCE(gen, "linalg.own_maps", 40);
    const char *function = chooses ? choose_function(gen, kind, &inputs) : row->function;
    mf_value *operands[4] = {mf_linalg_gen_tensor(gen, classes_for(function, inputs), 1, 4)};
    const mf_type *type = operands[0]->type;
    mf_affine_map maps[3];
    if (maps_own)
        choose_pointwise_maps(gen, operands, inputs, maps);
    for (int i = 1; i < inputs && !maps_own; i++)
        operands[i] = mf_gen_typed(gen, type);
    if (inputs == 3) {
        operands[2] = operands[0];
        operands[0] = mf_gen_typed(gen, mf_with_element(gen->arena, type, MF_I1));
    }
    if (is_called(kind, "fill"))
        operands[0] = mf_gen_typed(gen, mf_element_type(gen->arena, type));
    else if (casts && !(function && strstr(function, "unsigned")))
        type = mf_with_element(gen->arena, type, choose_result_element(gen, type->element));
    if (!maps_own)
        operands[inputs] = mf_gen_destination(gen, type);
    mf_op *op = mf_linalg_gen_op(gen, kind, operands, inputs, 1);
    if (op && chooses)
        set_function(gen, op,
                     !casts        ? &mf_linalg_elementwise_kind
                     : inputs == 1 ? &mf_linalg_unary_fn
                                   : &mf_linalg_binary_fn,
                     function);
    if (op && maps_own)
        mf_set_indexing_maps(op, maps, inputs + 1);
    if (op && casts && !is_called(kind, "fill"))
        choose_cast(gen, op);
    return op;
}

static mf_op *sketch_movement(mf_gen *gen, const mf_op_kind *kind) {
    bool transposes = is_called(kind, "transpose");
    mf_value *source = mf_linalg_gen_tensor(gen, MF_LINALG_NUMBERS | MF_BOOLS, transposes ? 2 : 0,
                                            transposes ? 4 : 3);
    mf_dims shape = mf_shape_of(source->type), list;
    if (transposes) {
        list = mf_gen_axes(gen, shape.count, shape.count);
        shape = mf_dims_select(shape, list);
    } else {
        int added = 1 + MF_GEN_CHANCE(gen, "linalg.two_added_dimensions", 30);
        list = mf_dims_sort(mf_gen_axes(gen, shape.count + added, added));
        MF_EACH (i, list)
            shape = mf_dims_splice(shape, (int)list.at[i], 0, MF_DIMS(mf_gen_between(gen, 1, 3)));
    }
    mf_op *op = mf_linalg_gen_op(
        gen, kind,
        (mf_value *[]){source,
                       mf_gen_destination(gen, mf_with_shape(gen->arena, source->type, shape))},
        1, 1);
    if (op)
        mf_set_dims(op, kind->def->attrs->name, list);
    return op;
}

/* The letters of three operands' dimensions, and the size of each letter. */
typedef struct {
    mf_dims letters[3], loops;
    int64_t sizes[128];
    mf_dims strides, dilations;
} layout;

static layout read_layout(const char *text) {
    layout plan = {0};
    for (int i = 0; *text; text++) {
        i += *text == ',';
        if (*text != ',')
            mf_dims_push(&plan.letters[i], *text);
    }
    for (int i = 2; i >= 0; i--)
        MF_EACH (d, plan.letters[i])
            if (mf_dims_find(plan.loops, plan.letters[i].at[d]) < 0)
                mf_dims_push(&plan.loops, plan.letters[i].at[d]);
    return plan;
}

/* A factor is transposed, or the second is the same for each column or batch. */
static void vary_layout(mf_gen *gen, layout *plan, bool freely) {
    for (int i = 0; i < (freely ? 3 : 2); i++) {
        mf_dims *letters = &plan->letters[i];
        int rank = letters->count;
        if (MF_GEN_CHANCE(gen, "linalg.permuted_operand", 50))
            *letters = freely
                           ? mf_dims_select(*letters, mf_gen_axes(gen, rank, rank))
                           : mf_dims_splice(*letters, rank - 2, 2,
                                            MF_DIMS(letters->at[rank - 1], letters->at[rank - 2]));
    }
    if (!freely && MF_GEN_CHANCE(gen, "linalg.broadcast_factor", 20))
        plan->letters[1] = plan->letters[1].count == 2 ? MF_DIMS('k') : MF_DIMS('k', 'n');
}

static void choose_sizes(mf_gen *gen, layout *plan, mf_dims first, bool steps) {
    MF_EACH (i, plan->loops)
        plan->sizes[plan->loops.at[i]] =
            MF_GEN_CHANCE(gen, "linalg.unit_loop", 25) ? 1 : mf_gen_between(gen, 2, 4);
    MF_EACH (d, first) {
        int letter = (int)plan->letters[0].at[d];
        plan->sizes[letter] = first.at[d];
        if (!isupper(letter))
            continue;
        int64_t stride = steps && MF_GEN_CHANCE(gen, "linalg.strided", 35)
                             ? mf_gen_between(gen, 2, 3)
                             : 1,
                dilation = steps && MF_GEN_CHANCE(gen, "linalg.dilated", 25) ? 2 : 1,
                window = mf_gen_between(gen, 1, MF_CLAMP((first.at[d] - 1) / dilation + 1, 1, 3));
        plan->sizes[tolower(letter)] = window;
        plan->sizes[letter] = MF_MAX(first.at[d] - (window - 1) * dilation - 1, 0) / stride + 1;
        mf_dims_push(&plan->strides, stride);
        mf_dims_push(&plan->dilations, dilation);
    }
}

static const mf_type *type_in(mf_gen *gen, const layout *plan, int operand, mf_element element) {
    mf_dims shape = plan->letters[operand];
    MF_EACH (d, shape)
        shape.at[d] = plan->sizes[shape.at[d]];
    return mf_tensor_type(gen->arena, element, shape);
}

static void set_steps(mf_gen *gen, mf_op *op, const char *name, mf_dims steps) {
    const mf_tensor *values = mf_release_with(gen->arena, mf_tensor_of_dims(MF_I64, steps));
    mf_set_attr(
        op, name,
        mf_dense_attr(gen->arena, mf_tensor_type(gen->arena, MF_I64, values->shape), values));
}

static void set_own_maps(mf_gen *gen, mf_op *op, const layout *plan) {
    mf_affine_map maps[3];
    for (int i = 0; i < 3; i++) {
        mf_dims loops = plan->letters[i];
        MF_EACH (d, loops)
            loops.at[d] = mf_dims_find(plan->loops, loops.at[d]);
        maps[i] = mf_projection(gen->arena, plan->loops.count, loops);
    }
    mf_set_indexing_maps(op, maps, 3);
}

/* An op ignores a cast, strides or dilations that it does not declare, and the batched ones declare
 * a cast only in the releases that give them maps. */
static mf_op *sketch_layout(mf_gen *gen, const mf_op_kind *kind) {
    static const char *const contractions[] = {"mk,kn,mn", "bmk,bkn,bmn", "mk,k,m", "mkl,lkn,mn",
                                               "amk,kn,amn"};
    const mf_linalg_row *row = kind->def->data;
    layout plan =
        read_layout(row->layout ? row->layout : MF_CHOOSE_FROM(gen->choices, contractions));
    bool own_maps = !row->layout || (is_called(kind, "matmul batch_matmul batch_reduce_matmul") &&
                                     MF_GEN_CHANCE(gen, "linalg.own_maps", 40)),
         integers = kind->def->operands == 5 || strstr(kind->name, "unsigned");
    if (own_maps)
        vary_layout(gen, &plan, !row->layout);
    mf_value *operands[5] = {mf_linalg_gen_tensor(gen,
                                                  integers ? MF_SIGNED_INTS : MF_LINALG_NUMBERS,
                                                  plan.letters[0].count, plan.letters[0].count)};
    mf_element element = operands[0]->type->element, wide = choose_result_element(gen, element);
    /* Before it had maps, this one did not cast its first factor. */
    if (is_called(kind, "batch_reduce_matmul") && !own_maps)
        wide = element;
    bool steps = !is_called(kind, "conv_1d conv_2d conv_3d");
    int inputs = kind->def->operands - 1;
    choose_sizes(gen, &plan, mf_shape_of(operands[0]->type), steps);
    operands[1] = row->body == MF_LINALG_ACCUMULATE
                      ? mf_gen_empty(gen, type_in(gen, &plan, 1, element))
                      : mf_gen_typed(gen, type_in(gen, &plan, 1, element));
    for (int i = 2; i < inputs; i++)
        operands[i] = mf_gen_typed(gen, mf_scalar_type(gen->arena, MF_I32));
    operands[inputs] = mf_linalg_gen_accumulator(
        gen, type_in(gen, &plan, 2, integers && !mf_is_integer(wide) ? MF_I32 : wide));
    mf_op *op = mf_linalg_gen_op(gen, kind, operands, inputs, 1);
    if (op && steps && plan.strides.count) {
        set_steps(gen, op, "strides", plan.strides);
        set_steps(gen, op, "dilations", plan.dilations);
    }
    if (op && own_maps)
        set_own_maps(gen, op, &plan);
    if (op && (own_maps || is_called(kind, "matmul matmul_transpose_a matmul_transpose_b")))
        choose_cast(gen, op);
    return op;
}

static mf_op *sketch(mf_gen *gen, const mf_op_kind *kind) {
    const mf_linalg_row *row = kind->def->data;
    return row->nest == mf_linalg_pointwise_nest    ? sketch_pointwise(gen, kind)
           : is_called(kind, "broadcast transpose") ? sketch_movement(gen, kind)
                                                    : sketch_layout(gen, kind);
}

/* Gives `op` the region that `named` implies. */
static void add_region(mf_gen *gen, mf_op *op, const mf_op *named) {
    mf_block *body = mf_add_block(mf_add_region(op));
    MF_EACH (i, op->operands)
        mf_add_argument(body, mf_element_type(gen->arena, mf_operand_type(op, i)));
    mf_linalg_fill_body(named, body);
}

static bool has_valid_region(mf_gen *gen, const mf_op *op) {
    MF_WALK (inner, op)
        if (!inner->kind || mf_verify_op(inner, &gen->error) != MF_OK ||
            (mf_is_counted(inner) && !mf_gen_takes(gen, inner)))
            return false;
    return true;
}

bool mf_linalg_generate_named(mf_gen *gen, const mf_op_kind *kind) {
    mf_op *op = sketch(gen, kind);
    if (op)
        add_region(gen, op, op);
    return op && has_valid_region(gen, op) && mf_linalg_gen_emit(gen, op);
}

mf_value *mf_linalg_gen_fill(mf_gen *gen, mf_value *scalar, const mf_type *type) {
    mf_op *op = mf_linalg_gen_op(gen, mf_gen_kind(gen, "linalg.fill"),
                                 (mf_value *[]){scalar, mf_gen_empty(gen, type)}, 1, 1);
    if (op)
        add_region(gen, op, op);
    return mf_gen_emit(gen, op);
}

bool mf_linalg_generate_softmax(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *source = mf_linalg_gen_tensor(gen, MF_FLOATS, 1, 3);
    mf_op *op = mf_linalg_gen_op(
        gen, kind, (mf_value *[]){source, mf_gen_destination(gen, source->type)}, 1, 1);
    if (op)
        mf_set_int(op, "dimension", mf_choose(gen->choices, source->type->rank));
    return mf_gen_emit(gen, op);
}

static void rename_op(mf_gen *gen, mf_op *op, const char *name) {
    mf_values operands = mf_operand_values(op, 0);
    mf_replace_op(
        op,
        mf_insert_new(op, name, mf_result_type(op, 0), operands.items, operands.count)->results);
}

/* Its casts are unsigned, all or one; an op is another; or its operands are swapped or the same. */
static void vary_region(mf_gen *gen, mf_block *body, bool reduces) {
    bool all_unsigned = MF_GEN_CHANCE(gen, "linalg.all_unsigned", 25);
    for (mf_op *op = body->first, *next; (next = op->next); op = next) {
        bool combines = reduces && !next->next;
        if (mf_has_word("arith.extsi arith.sitofp", op->name) &&
            (all_unsigned || MF_GEN_CHANCE(gen, "linalg.one_unsigned", 15))) {
            rename_op(gen, op, mf_is_named(op, "arith.extsi") ? "arith.extui" : "arith.uitofp");
        } else if (op->operands.count == 2 && MF_GEN_CHANCE(gen, "linalg.swapped", 35)) {
            mf_value *left = mf_operand_value(op, 0);
            if (combines || !MF_GEN_CHANCE(gen, "linalg.same_operands", 15))
                mf_set_use(op->operands.items[0], mf_operand_value(op, 1));
            mf_set_use(op->operands.items[1], left);
        } else if (op->operands.count == 2 && MF_GEN_CHANCE(gen, "linalg.other_function", 12)) {
            rename_op(gen, op, mf_linalg_gen_binary(gen, mf_result_type(op, 0)->element, combines));
        }
    }
}

static const mf_affine *renumbered(mf_arena *arena, const mf_affine *node, mf_dims order) {
    return node->left ? mf_affine_binary(arena, node->kind, renumbered(arena, node->left, order),
                                         renumbered(arena, node->right, order))
           : node->kind == MF_AFFINE_DIMENSION
               ? mf_affine_leaf(arena, node->kind, order.at[node->number])
               : node;
}

/* The loops come in another order, or two dimensions of an operand change places. */
static void vary_maps(mf_gen *gen, mf_op *op, mf_linalg_nest *nest) {
    int loops = nest->maps.items[0].dimensions, operand = mf_choose(gen->choices, nest->maps.count);
    mf_dims order = MF_GEN_CHANCE(gen, "linalg.interchanged", 25) ? mf_gen_axes(gen, loops, loops)
                                                                  : mf_dims_range(loops);
    MF_EACH (i, nest->maps) {
        mf_affine_map old = nest->maps.items[i], *map = &nest->maps.items[i];
        mf_dims shape = mf_shape_of(mf_operand_type(op, i)), axes = mf_dims_range(shape.count);
        if (i == operand && shape.count > 1 &&
            MF_GEN_CHANCE(gen, "linalg.transposed_operand", 35)) {
            axes = mf_gen_axes(gen, shape.count, shape.count);
            mf_set_use(op->operands.items[i],
                       mf_gen_typed(gen, mf_with_shape(gen->arena, mf_operand_type(op, i),
                                                       mf_dims_select(shape, axes))));
        }
        *map = (mf_affine_map){.dimensions = loops};
        MF_EACH (d, axes)
            mf_push_in(gen->arena, &map->results,
                       renumbered(gen->arena, old.results.items[axes.at[d]], order));
    }
    mf_result(op, 0)->type = mf_operand_type(op, nest->inputs);
}

static const mf_op_kind *choose_named(mf_gen *gen) {
    const mf_op_kind *chosen = NULL;
    double total = 0;
    MF_EACH (i, gen->module->registry->kinds) {
        const mf_op_kind *kind = gen->module->registry->kinds.items[i];
        if (kind->def->generate == mf_linalg_generate_named &&
            mf_choose_fraction(gen->choices) * (total += kind->def->weight) < kind->def->weight)
            chosen = kind;
    }
    return chosen;
}

bool mf_linalg_generate_lookalike(mf_gen *gen, const mf_op_kind *unused) {
    const mf_op_kind *kind = MF_GEN_CHANCE(gen, "linalg.like_matmul", 25)
                                 ? mf_gen_kind(gen, "linalg.matmul")
                                 : choose_named(gen);
    const mf_op *named = sketch(gen, kind);
    const mf_linalg_row *row = kind->def->data;
    mf_linalg_nest nest = {0};
    if (!named || row->nest(&(mf_inference){.op = named, .arena = gen->arena, .error = &gen->error},
                            &nest) != MF_OK)
        return false;
    mf_op *op = mf_linalg_gen_op(gen, mf_gen_kind(gen, "linalg.generic"),
                                 mf_operand_values(named, 0).items, nest.inputs, 1);
    mf_dims parallel;
    vary_maps(gen, op, &nest);
    mf_read_projection(&nest.maps.items[nest.inputs], &parallel);
    mf_set_indexing_maps(op, nest.maps.items, nest.maps.count);
    mf_set_iterator_types(op, nest.maps.items[0].dimensions, parallel);
    add_region(gen, op, named);
    vary_region(gen, mf_body(op, 0), parallel.count < nest.maps.items[0].dimensions);
    return has_valid_region(gen, op) && mf_linalg_gen_emit(gen, op);
}
