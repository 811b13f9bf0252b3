/* Buffers, the views that alias them, and the ops on them that affine's analyses cannot see into.
 */
#include "dialect/affine/generate.h"
#include "dialect/tensor/tensor.h"

static mf_array keep(mf_nest *nest, mf_value *value, mf_dims shape, int allocation) {
    mf_array array = {value, shape, allocation};
    mf_push_in(nest->gen->arena, &nest->arrays, array);
    return array;
}

/* The number only tells it from the others. */
static mf_array keep_new(mf_nest *nest, mf_value *value, mf_dims shape) {
    return keep(nest, value, shape, -2 - value->id);
}

/* A little larger than the loops, so that subscripts may differ. */
static mf_dims any_shape(mf_nest *nest) {
    mf_gen *gen = nest->gen;
    int rank = nest->arrays.count && MF_GEN_CHANCE(gen, "affine.buffer.other_rank", 25)
                   ? mf_choose(gen->choices, MF_MIN(nest->theme.rank + 2, MF_DEEPEST_NEST))
                   : nest->theme.rank;
    mf_dims shape = {0};
    for (int d = 0; d < rank; d++) {
        int64_t size = d < 2 ? nest->theme.size : MF_MIN(nest->theme.size, 4);
        mf_dims_push(&shape, MF_GEN_CHANCE(gen, "affine.buffer.unit", 5) ? 1
                             : MF_THEMED(nest, shift)         ? size + mf_gen_between(gen, 1, 3)
                             : MF_THEMED(nest, odd_subscript) ? 2 * size
                                                              : size);
    }
    return shape;
}

static const mf_type *memref_of(mf_nest *nest, mf_dims shape, const mf_view *layout) {
    mf_arena *arena = nest->gen->arena;
    return mf_memref_type(arena, mf_with_shape(arena, nest->scalar, shape), layout);
}

static mf_dims blurred(mf_nest *nest, mf_dims shape) {
    MF_EACH (d, shape)
        shape.at[d] = MF_THEMED(nest, dynamic) ? MF_DYNAMIC : shape.at[d];
    return shape;
}

static mf_array add_global(mf_nest *nest, mf_dims shape) {
    mf_gen *gen = nest->gen;
    mf_arena *arena = gen->arena;
    const mf_type *type = memref_of(nest, shape, NULL);
    char *name = mf_format("table%d", gen->module->value_count);
    *nest->failed |= mf_find_symbol(gen->module->root, name) != NULL;
    mf_op *global = mf_nest_op(nest, "memref.global", NULL, NULL, 0),
          *op = mf_nest_op(nest, "memref.get_global", type, NULL, 0);
    mf_tensor *contents =
        mf_choose_tensor(gen->choices, nest->scalar->element, shape, mf_nest_recipe(nest));
    mf_set_attr(global, "sym_name", mf_text_attr(arena, MF_ATTR_STRING, mf_span_of(name)));
    mf_set_attr(global, "sym_visibility",
                mf_text_attr(arena, MF_ATTR_STRING, mf_span_of("private")));
    mf_set_attr(global, "type", mf_type_attr(arena, type));
    mf_set_attr(global, "initial_value", mf_dense_attr(arena, type->contents, contents));
    mf_insert(mf_body(gen->module->root, 0), NULL, global);
    mf_set_attr(op, "name", mf_text_attr(arena, MF_ATTR_SYMBOL, mf_span_of(name)));
    mf_release(contents);
    free(name);
    mf_nest top = *nest;
    top.block = NULL;
    return keep_new(nest, mf_nest_put(&top, op), shape);
}

static mf_array add_argument(mf_nest *nest, mf_dims shape, bool is_tensor) {
    mf_gen *gen = nest->gen;
    if (gen->options->only_values && !is_tensor)
        return add_global(nest, shape);
    mf_view layout = {MF_DYNAMIC, mf_dims_filled(shape.count, MF_DYNAMIC)};
    bool strided = MF_THEMED(nest, dynamic) && MF_GEN_CHANCE(gen, "affine.buffer.strided", 25);
    const mf_type *type = is_tensor
                              ? mf_with_shape(gen->arena, nest->scalar, shape)
                              : memref_of(nest, blurred(nest, shape), strided ? &layout : NULL);
    return keep_new(nest, mf_gen_input(gen, type, shape, mf_nest_recipe(nest)), shape);
}

mf_array mf_add_argument_array(mf_nest *nest, bool is_tensor) {
    return add_argument(nest, any_shape(nest), is_tensor);
}

/* Its last dimension is cut into tiles, or dealt out in turn. */
static const mf_type *tiled_memref(mf_nest *nest, mf_dims shape) {
    mf_arena *arena = nest->gen->arena;
    mf_affine_map map = {shape.count};
    MF_EACH (d, shape)
        mf_push_in(arena, &map.results, mf_affine_leaf(arena, MF_AFFINE_DIMENSION, d));
    const mf_affine *last = map.results.items[--map.results.count],
                    *tile =
                        mf_affine_leaf(arena, MF_AFFINE_NUMBER, mf_gen_between(nest->gen, 2, 4));
    bool deals = MF_GEN_CHANCE(nest->gen, "affine.buffer.dealt", 30);
    for (int i = 0; i < 2; i++)
        mf_push_in(
            arena, &map.results,
            mf_affine_binary(arena, i == deals ? MF_AFFINE_FLOORDIV : MF_AFFINE_MOD, last, tile));
    const mf_type *type = memref_of(nest, shape, NULL);
    mf_put_attr(arena, &((mf_attr *)type->parameters)->fields, "layout",
                mf_affine_attr(arena, map));
    return type;
}

static mf_value *allocate(mf_nest *nest, mf_dims shape, mf_dims declared) {
    bool tiled = shape.count && !nest->gen->options->only_values && MF_THEMED(nest, layout);
    const char *name =
        MF_GEN_CHANCE(nest->gen, "affine.buffer.stack", 35) ? "memref.alloca" : "memref.alloc";
    mf_op *op =
        mf_nest_op(nest, name,
                   tiled ? tiled_memref(nest, declared) : memref_of(nest, declared, NULL), NULL, 0);
    MF_EACH (d, declared)
        if (declared.at[d] == MF_DYNAMIC)
            mf_add_operand(op, mf_nest_number(nest, nest->index, shape.at[d]));
    mf_set_segment_sizes(op, MF_SEGMENTS, (int[]){op->operands.count, 0}, 2);
    return mf_nest_put(nest, op);
}

static void add_fill(mf_nest *nest, mf_value *buffer) {
    mf_value *value = mf_nest_number(nest, nest->scalar, mf_gen_between(nest->gen, 0, 9));
    mf_op *op = MF_NEST_OP(nest, "linalg.fill", NULL, value, buffer);
    mf_set_segment_sizes(op, MF_SEGMENTS, (int[]){1, 1}, 2);
    mf_nest region = mf_nest_enter(nest, op);
    value = mf_add_argument(region.block, nest->scalar);
    mf_add_argument(region.block, nest->scalar);
    MF_PUT(&region, "linalg.yield", NULL, value);
    mf_nest_put(nest, op);
}

/* Overwrites a view from a buffer that nothing else uses. */
static void patch(mf_nest *nest, mf_array view) {
    mf_value *source = add_argument(nest, view.shape, false).value;
    nest->arrays.count--;
    MF_PUT(nest, "memref.copy", NULL, source, view.value);
}

/* A local one is written whole before anything reads it. */
void mf_add_buffer(mf_nest *nest) {
    mf_gen *gen = nest->gen;
    mf_dims shape = any_shape(nest);
    if (!nest->arrays.count || !MF_THEMED(nest, local)) {
        add_argument(nest, shape, false);
    } else if (MF_GEN_CHANCE(gen, "affine.buffer.global", 8)) {
        add_global(nest, shape);
    } else {
        mf_array array = {allocate(nest, shape, blurred(nest, shape)), shape};
        /* A view that is made first stands between no two loops. */
        mf_nest viewer = *nest;
        viewer.arrays.count = viewer.arrays.capacity = 0;
        array = keep_new(&viewer, array.value, shape);
        if (MF_THEMED(nest, alias) && MF_GEN_CHANCE(gen, "affine.buffer.viewed_first", 50))
            mf_add_view(&viewer);
        if (MF_GEN_CHANCE(gen, "affine.buffer.produced", 75))
            mf_add_sweep(nest, array, NULL);
        else if (MF_GEN_CHANCE(gen, "affine.buffer.filled", 50))
            add_fill(nest, array.value);
        else
            MF_PUT(nest, "memref.copy", NULL, add_argument(nest, shape, false).value, array.value);
        for (int i = viewer.arrays.count - 1; i >= 0; i--)
            mf_push_in(gen->arena, &nest->arrays, viewer.arrays.items[i]);
        if (viewer.arrays.count > 1 && MF_GEN_CHANCE(gen, "affine.buffer.patched", 60))
            patch(nest, viewer.arrays.items[1]);
    }
}

void mf_add_scratch(mf_nest *nest) {
    mf_dims shape =
        MF_GEN_CHANCE(nest->gen, "affine.scratch.scalar", 50) ? MF_SCALAR_SHAPE : MF_DIMS(2);
    mf_place place = {{allocate(nest, shape, shape), shape}};
    for (int64_t i = 0; i < mf_dims_product(shape); i++) {
        place.subscripts[0] = mf_index_number(nest, i);
        mf_store_place(nest, &place, mf_any_value(nest));
    }
    keep_new(nest, place.array.value, shape);
}

mf_array mf_any_array(mf_nest *nest, bool to_write) {
    mf_gen *gen = nest->gen;
    if (to_write ? nest->into != NULL
                 : nest->from && MF_GEN_CHANCE(gen, "affine.buffer.reads_source", 85))
        return to_write ? *nest->into : *nest->from;
    int latest = to_write ? MF_WEIGHT(gen->choices, "affine.buffer.writes_latest", 45)
                          : MF_WEIGHT(gen->choices, "affine.buffer.reads_latest", 35);
    for (int round = 0; round < 4; round++)
        for (int i = nest->arrays.count - 1; i >= 0; i--)
            if ((!to_write || nest->arrays.items[i].value->type->contents) &&
                (round == 3 || mf_gen_chance(gen, latest)))
                return nest->arrays.items[i];
    return mf_add_argument_array(nest, false);
}

/* Versions of MLIR differ on the type of a view of anything less static. */
static bool is_laid_out(mf_array array, mf_view *layout) {
    return mf_is_static(array.value->type->contents) && mf_layout_of(array.value->type, layout) &&
           !mf_count_dynamic(layout->strides);
}

/* `sizes` fit. With `moves`, an offset may follow a counter or an argument. */
static mf_array add_subview(mf_nest *nest, mf_array source, mf_view layout, mf_dims sizes,
                            bool moves) {
    mf_gen *gen = nest->gen;
    mf_dims offsets = {0}, steps = {0}, kept = {0};
    mf_op *op = MF_NEST_OP(nest, "memref.subview", NULL, source.value);
    int units = 0;
    MF_EACH (d, sizes) {
        bool skips = 2 * sizes.at[d] - 1 <= source.shape.at[d] &&
                     MF_GEN_CHANCE(gen, "affine.view.strided", 30);
        int64_t room = source.shape.at[d] - (sizes.at[d] - 1) * (1 + skips), offset = MF_DYNAMIC;
        if (moves && room > 1 && MF_GEN_CHANCE(gen, "affine.view.moves", 35)) {
            mf_nest alive = *nest;
            alive.is_dead = false;
            mf_add_operand(
                op,
                mf_index_value(nest, nest->depth ? mf_any_subscript(&alive, nest->depth - 1, room)
                                                 : mf_index_symbol(nest, 0, room - 1)));
        } else {
            offset = mf_gen_between(gen, 0, room - 1);
        }
        layout.offset = offset == MF_DYNAMIC || layout.offset == MF_DYNAMIC
                            ? MF_DYNAMIC
                            : layout.offset + offset * layout.strides.at[d];
        layout.strides.at[d] *= 1 + skips;
        mf_dims_push(&offsets, offset);
        mf_dims_push(&steps, 1 + skips);
        units += sizes.at[d] == 1;
    }
    bool reduces = moves && units == 1 && MF_GEN_CHANCE(gen, "affine.view.reduces_rank", 60);
    MF_EACH (d, sizes)
        if (!reduces || sizes.at[d] != 1)
            mf_dims_push(&kept, d);
    mf_set_slice(op, offsets, sizes, steps);
    layout.strides = mf_dims_select(layout.strides, kept);
    sizes = mf_dims_select(sizes, kept);
    mf_add_result(op, memref_of(nest, sizes, &layout));
    return (mf_array){mf_nest_put(nest, op), sizes, source.allocation};
}

static mf_dims any_part(mf_nest *nest, mf_dims shape) {
    MF_EACH (d, shape)
        if (MF_GEN_CHANCE(nest->gen, "affine.view.narrows", 65))
            shape.at[d] = mf_gen_between(nest->gen, 1, shape.at[d]);
    return shape;
}

/* Joins the dimensions `first` and the next, of `rank`. */
static void set_pairing(mf_op *op, int rank, int first) {
    mf_arena *arena = &op->module->arena;
    mf_attr groups = {.kind = MF_ATTR_ARRAY, .items = {0}};
    for (int d = 0; d < rank; d += 1 + (d == first))
        mf_push_in(arena, &groups.items,
                   mf_int_array_attr(arena, d == first ? MF_DIMS(d, d + 1) : MF_DIMS(d)));
    mf_set_attr(op, "reassociation", mf_keep_attr(arena, groups));
}

static mf_op *regroup(mf_nest *nest, mf_value *source, mf_dims *shape) {
    mf_gen *gen = nest->gen;
    bool collapses =
        shape->count > 2 || (shape->count == 2 && MF_GEN_CHANCE(gen, "affine.view.collapses", 60));
    int d = mf_choose(gen->choices, shape->count - collapses), rank = shape->count + !collapses;
    int64_t factor = mf_gen_between(gen, 2, 4);
    while (shape->at[d] % factor)
        factor--;
    *shape = collapses ? mf_dims_splice(*shape, d, 2, MF_DIMS(shape->at[d] * shape->at[d + 1]))
                       : mf_dims_splice(*shape, d, 1, MF_DIMS(shape->at[d] / factor, factor));
    mf_op *op = MF_NEST_OP(nest, collapses ? "memref.collapse_shape" : "memref.expand_shape",
                           memref_of(nest, *shape, NULL), source);
    set_pairing(op, rank, d);
    if (!collapses)
        mf_set_dims(op, "static_output_shape", *shape);
    if (!collapses && !*nest->failed && !mf_gen_takes(gen, op))
        mf_remove_attr(op, "static_output_shape");
    return op;
}

static mf_op *transpose(mf_nest *nest, mf_value *source, mf_view layout, mf_dims *shape) {
    mf_arena *arena = nest->gen->arena;
    mf_dims order = mf_gen_axes(nest->gen, shape->count, shape->count);
    mf_affine_map map = {order.count};
    MF_EACH (d, order)
        mf_push_in(arena, &map.results, mf_affine_leaf(arena, MF_AFFINE_DIMENSION, order.at[d]));
    *shape = mf_dims_select(*shape, order);
    layout.strides = mf_dims_select(layout.strides, order);
    mf_op *op = MF_NEST_OP(nest, "memref.transpose", memref_of(nest, *shape, &layout), source);
    mf_set_attr(op, "permutation", mf_affine_attr(arena, map));
    return op;
}

/* A row of all but the first few elements. */
static mf_op *reinterpret(mf_nest *nest, mf_value *source, mf_dims *shape) {
    int64_t count = mf_dims_product(*shape),
            skipped = mf_gen_between(nest->gen, 0, MF_MIN(count - 1, 2));
    *shape = MF_DIMS(count - skipped);
    mf_op *op = MF_NEST_OP(nest, "memref.reinterpret_cast",
                           memref_of(nest, *shape, &(mf_view){skipped, MF_DIMS(1)}), source);
    mf_set_slice(op, MF_DIMS(skipped), *shape, MF_DIMS(1));
    return op;
}

/* Either of two buffers; or NULL. */
static mf_op *select_between(mf_nest *nest, mf_array source) {
    mf_gen *gen = nest->gen;
    MF_EACH (i, nest->arrays) {
        mf_array other = nest->arrays.items[i];
        if (other.value != source.value && mf_types_equal(other.value->type, source.value->type))
            return MF_NEST_OP(nest, "arith.select", source.value->type,
                              mf_gen_input(gen, mf_scalar_type(gen->arena, MF_I1), MF_SCALAR_SHAPE,
                                           MF_WHOLE(0, 1)),
                              source.value, other.value);
    }
    return NULL;
}

bool mf_add_view(mf_nest *nest) {
    mf_gen *gen = nest->gen;
    mf_array source = mf_any_array(nest, true);
    mf_dims shape = source.shape;
    mf_view layout;
    if (!is_laid_out(source, &layout) || !shape.count)
        return false;
    if (MF_GEN_CHANCE(gen, "affine.view.subview", 55)) {
        mf_array view = add_subview(nest, source, layout, any_part(nest, shape), true);
        mf_push_in(gen->arena, &nest->arrays, view);
        return true;
    }
    bool dense = mf_has_identity_layout(source.value->type);
    int way = mf_choose(gen->choices, dense ? 6 : 3);
    mf_op *op = way == 0   ? MF_NEST_OP(nest, "memref.cast",
                                        memref_of(nest, mf_dims_filled(shape.count, MF_DYNAMIC),
                                                dense ? NULL : &layout),
                                        source.value)
                : way == 1 ? shape.count > 1 ? transpose(nest, source.value, layout, &shape) : NULL
                : way == 2 ? select_between(nest, source)
                : way == 3 ? reinterpret(nest, source.value, &shape)
                           : regroup(nest, source.value, &shape);
    if (op)
        keep(nest, mf_nest_put(nest, op), shape, source.allocation);
    return op != NULL;
}

/* Between two buffers, or parts of them. */
bool mf_add_copy(mf_nest *nest) {
    mf_array sides[2];
    mf_view layout;
    for (int i = 0; i < 2; i++)
        sides[i] = mf_any_array(nest, true);
    if (sides[0].allocation == sides[1].allocation || sides[0].shape.count != sides[1].shape.count)
        sides[0] = add_argument(nest, any_part(nest, sides[1].shape), false);
    mf_dims common = sides[0].shape;
    MF_EACH (d, common)
        common.at[d] = MF_MIN(common.at[d], sides[1].shape.at[d]);
    for (int i = 0; i < 2; i++) {
        if (mf_dims_equal(sides[i].shape, common))
            continue;
        if (!is_laid_out(sides[i], &layout))
            return false;
        sides[i] = add_subview(nest, sides[i], layout, common, false);
    }
    MF_PUT(nest, "memref.copy", NULL, sides[0].value, sides[1].value);
    return true;
}

/* To a function that updates one element. */
bool mf_add_call(mf_nest *nest) {
    mf_gen *gen = nest->gen;
    mf_array array = mf_any_array(nest, true);
    mf_op *function = mf_function_new(gen->module, "update", false);
    mf_nest callee = {gen,          nest->theme,          nest->scalar,          nest->index,
                      nest->failed, mf_body(function, 0), .inputs = nest->inputs};
    callee.theme.alias_percent = 0;
    mf_place place = mf_any_place(
        &callee, (mf_array){mf_add_argument(callee.block, array.value->type), array.shape});
    mf_value *old = mf_load_place(&callee, &place);
    mf_store_place(&callee, &place,
                   MF_PUT(&callee,
                          mf_is_inexact(nest->scalar->element) ? "arith.addf" : "arith.addi",
                          nest->scalar, old, mf_add_argument(callee.block, nest->scalar)));
    mf_finish_function(function, (mf_values){0});
    mf_value *amount = mf_any_value(nest);
    mf_op *call = mf_call_new(function);
    mf_push(&gen->begun, call);
    mf_add_operands(call, (mf_value *[]){array.value, amount}, 2);
    mf_nest_put(nest, call);
    return true;
}

void mf_add_hidden_access(mf_nest *nest, mf_array array) {
    mf_gen *gen = nest->gen;
    mf_nest own = *nest;
    own.into = &array;
    if (MF_GEN_CHANCE(gen, "affine.hidden.view", 70) && mf_add_view(&own))
        array = own.arrays.items[own.arrays.count - 1];
    own.uses_scf = MF_GEN_CHANCE(gen, "affine.hidden.scf", 50);
    if (MF_GEN_CHANCE(gen, "affine.hidden.copy_in", 45))
        patch(&own, array);
    else if (MF_GEN_CHANCE(gen, "affine.hidden.copy_out", 25))
        MF_PUT(&own, "memref.copy", NULL, array.value,
               add_argument(&own, array.shape, false).value);
    else if (MF_GEN_CHANCE(gen, "affine.hidden.call", 30))
        mf_add_call(&own);
    else
        mf_add_loops(&own, mf_choose(gen->choices, 2), (mf_values){0});
    nest->arrays = own.arrays;
}

void mf_observe_buffer(mf_nest *nest, mf_array array, mf_op *exit) {
    mf_gen *gen = nest->gen;
    bool on_heap = mf_is_named(array.value->op, "memref.alloc");
    bool closed = gen->options->only_values;
    if (on_heap && !closed && MF_GEN_CHANCE(gen, "affine.buffer.returned", 25)) {
        mf_add_operand(exit, array.value);
        return;
    }
    if (closed || MF_GEN_CHANCE(gen, "affine.buffer.summed", 25)) {
        mf_value *total = mf_nest_number(nest, nest->scalar, 0);
        mf_add_sweep(nest, array, &total);
        if (!*nest->failed)
            mf_add_operand(exit, total);
    } else if (MF_GEN_CHANCE(gen, "affine.buffer.copied_out", 40)) {
        MF_PUT(nest, "memref.copy", NULL, array.value,
               add_argument(nest, array.shape, false).value);
    }
    if (on_heap && MF_GEN_CHANCE(gen, "affine.buffer.freed", 40))
        MF_PUT(nest, "memref.dealloc", NULL, array.value);
}
