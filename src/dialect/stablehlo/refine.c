/* Shape refinement: from static argument types, works out every shape in the entry function.
 *
 * Ops are visited once, in order. Calls are inlined, arithmetic on sizes is folded, and each op's
 * results take whatever more its row can now infer. */
#include "dialect/stablehlo/refine.h"

#include "dialect/stablehlo/stablehlo.h"
#include "eval/edit.h"
#include "ir/clone.h"
#include "ir/sweep.h"

enum { MOST_INLINED_OPS = 1 << 20 };

typedef struct {
    mf_pass_run *run;
    mf_op *entry;
    int64_t inlined, depth;
} refinement;

static bool is_named(const mf_op *op, const char *name) {
    return op->kind && op->kind->dialect->tensors_only && mf_streq(op->def->name, name);
}

/* `known` with the sizes that `inferred` adds. Bounds go once nothing is left to bound. */
static const mf_type *sharper(mf_arena *arena, const mf_type *known, const mf_type *inferred) {
    if (mf_is_static(known))
        return known;
    if (known->kind == MF_TYPE_TUPLE) {
        mf_types members = {0};
        MF_EACH (i, known->inputs)
            mf_push_in(arena, &members,
                       sharper(arena, known->inputs.items[i], inferred->inputs.items[i]));
        return mf_tuple_type(arena, members);
    }
    mf_dims shape = mf_shape_of(inferred);
    for (int d = 0; d < known->rank && d < shape.count; d++)
        shape.at[d] = MF_MAX(shape.at[d], known->sizes[d]);
    bool stays =
        inferred->rank == MF_UNRANKED || (known->encoding && mf_dims_find(shape, MF_DYNAMIC) >= 0);
    return stays ? known : mf_with_shape(arena, known, shape);
}

static void sharpen(refinement *state, mf_value *value, const mf_type *inferred) {
    const mf_type *type = sharper(&state->run->module->arena, value->type, inferred);
    state->run->changed |= !mf_types_equal(type, value->type);
    value->type = type;
}

/* A convert that only forgets sizes. */
static mf_value *new_cast(mf_op *before, mf_value *value, const mf_type *type) {
    return mf_result(mf_insert_new(before, "stablehlo.convert", type, &value, 1), 0);
}

/* A decomposition keeps its signature. */
static void cast_to_signature(mf_op *call) {
    mf_types wanted = mf_signature(mf_callee(call))->inputs;
    MF_EACH (i, wanted)
        if (mf_is_tensor(wanted.items[i]) &&
            !mf_types_equal(wanted.items[i], mf_operand_type(call, i)))
            mf_set_use(call->operands.items[i],
                       new_cast(call, mf_operand_value(call, i), wanted.items[i]));
}

static bool has_one_block(const mf_op *function) {
    return function->regions.items[0]->blocks.count == 1;
}

static mf_status inline_call(refinement *state, mf_op *call) {
    const mf_op *callee = mf_callee(call);
    state->inlined += mf_count_ops(callee) + 1;
    if (callee == state->entry || state->inlined > MOST_INLINED_OPS)
        return mf_fail_at(state->run->error, MF_UNSUPPORTED, call,
                          "cannot be refined: @%s is recursive, or too large to inline",
                          mf_symbol_name(callee));
    mf_replace_op(call, mf_inline_block(mf_body(callee, 0), mf_operand_values(call, 0), call));
    state->run->changed = true;
    return MF_OK;
}

/* The size that set_dimension_size is given is meant to vary. */
static mf_status require_constant_shapes(refinement *state, const mf_op *op) {
    if (mf_are_static(op->results) || is_named(op, "set_dimension_size"))
        return MF_OK;
    for (int i = 0; i < op->operands.count && op->def->shape_operands >> i; i++) {
        const mf_value *operand = mf_operand_value(op, i);
        if (!(op->def->shape_operands >> i & 1) || mf_constant_attr(operand))
            continue;
        if (operand->op)
            mf_emit(state->run->diagnostics, MF_NOTE, operand->op->location,
                    "the operand comes from this '%s'", operand->op->name);
        return mf_fail_at(state->run->error, MF_INVALID, op,
                          "needs operand %d to be a compile-time constant, since it decides the "
                          "result's shape, but it depends on what only the run knows",
                          i);
    }
    return MF_OK;
}

/* What one branch says of a shape need not hold for another. */
static bool branches_agree(const mf_op *op, int result) {
    MF_EACH (i, op->regions)
        if (!mf_types_equal(mf_operand_type(mf_body(op, i)->last, result),
                            mf_operand_type(mf_body(op, 0)->last, result)))
            return false;
    return true;
}

static mf_status refine_results(refinement *state, mf_op *op) {
    mf_types inferred;
    mf_arena_reset(&op->module->scratch);
    MF_TRY(mf_infer(op, &op->module->scratch, &inferred, state->run->error));
    MF_TRY(mf_compare_results(op, inferred, state->run->error));
    MF_EACH (i, inferred)
        if (op->def->flow.kind != MF_FLOW_BRANCH || branches_agree(op, i))
            sharpen(state, mf_result(op, i), inferred.items[i]);
    return require_constant_shapes(state, op);
}

static bool replace_by_size(mf_op *op) {
    const mf_type *operand = mf_operand_type(op, 0);
    int64_t size = operand->rank > 0 ? operand->sizes[mf_int_of(op, "dimension")] : MF_DYNAMIC;
    mf_tensor *value = mf_tensor_filled(MF_I32, MF_SCALAR_SHAPE, (mf_scalar){.i = size});
    bool replaced = size != MF_DYNAMIC && mf_replace_by_constant(mf_result(op, 0), value);
    mf_release(value);
    return replaced;
}

static bool may_compute_sizes(const mf_op *op) {
    const mf_type *type = op->results.count == 1 ? mf_result_type(op, 0) : NULL;
    return type && (mf_type_class(type) & (MF_BITS | MF_INDEXES)) && mf_is_static(type) &&
           mf_dims_product(mf_shape_of(type)) <= (int64_t)2 * MF_MAX_RANK;
}

/* Returns whether the op is gone. */
static bool simplify(mf_op *op) {
    if (is_named(op, "convert") && mf_types_equal(mf_operand_type(op, 0), mf_result_type(op, 0)))
        mf_replace_uses(mf_result(op, 0), mf_operand_value(op, 0));
    else if (!is_named(op, "get_dimension_size") || !replace_by_size(op))
        return may_compute_sizes(op) && mf_try_fold(op);
    mf_erase(op);
    return true;
}

static mf_status refine_block(refinement *state, mf_block *block);

/* As upstream does, this takes a loop to keep the shapes that it starts with. Inference then
 * rejects a body that is seen to change one. */
static mf_status refine_regions(refinement *state, mf_op *op) {
    MF_EACH (i, op->regions) {
        if (op->regions.items[i]->blocks.count != 1)
            continue;
        mf_block *body = mf_body(op, i);
        for (int j = 0; is_named(op, "while") && j < body->arguments.count; j++)
            if (mf_types_compatible(body->arguments.items[j]->type, mf_operand_type(op, j)))
                sharpen(state, body->arguments.items[j], mf_operand_type(op, j));
        if (++state->depth > state->run->limits->of[MF_LIMIT_NESTING])
            return mf_exceeded(state->run->limits, MF_LIMIT_NESTING, "the inlined module",
                               op->location, state->run->error);
        MF_TRY(refine_block(state, body));
        state->depth--;
    }
    return MF_OK;
}

static mf_status refine_block(refinement *state, mf_block *block) {
    for (mf_op *op = block->first, *next; op && !mf_has_trait(op, MF_TERMINATOR); op = next) {
        next = op->next;
        if (op->kind == op->module->registry->call && has_one_block(mf_callee(op))) {
            const mf_op *previous = op->previous;
            MF_TRY(inline_call(state, op));
            next = previous ? previous->next : block->first;
        } else if (op->def->flow.kind == MF_FLOW_CALL) {
            cast_to_signature(op);
        } else {
            MF_TRY(refine_regions(state, op));
            MF_TRY(refine_results(state, op));
            state->run->changed |= simplify(op);
        }
    }
    return MF_OK;
}

static mf_status find_entry(mf_pass_run *run, mf_op **entry) {
    MF_TRY(mf_find_entry(run->module, NULL, entry, run->error));
    return has_one_block(*entry)
               ? MF_OK
               : mf_fail_at(run->error, MF_INVALID, *entry, "must have exactly one block");
}

static bool has_dynamic_shapes(const mf_op *root) {
    MF_WALK (op, root)
        if (!mf_are_static(op->results) || op->def->shape_operands ||
            is_named(op, "get_dimension_size"))
            return true;
    return false;
}

static mf_status run_refine_shapes(mf_pass_run *run) {
    if (!has_dynamic_shapes(run->module->root))
        return MF_OK;
    refinement state = {run};
    MF_TRY(find_entry(run, &state.entry));
    MF_TRY(refine_block(&state, mf_body(state.entry, 0)));
    mf_update_signature(state.entry);
    run->changed |= mf_sweep_ops(state.entry, false);
    run->changed |= mf_sweep_functions(run->module, NULL);
    return MF_OK;
}

/* types='tensor<2xf32>,tensor<i32>', with or without the quotes. */
static mf_status read_types_option(mf_pass_run *run, mf_types *types) {
    mf_error unlocated;
    mf_parser parser = {.registry = run->module->registry,
                        .limits = run->limits,
                        .arena = &run->module->arena,
                        .error = &unlocated};
    mf_parser_start(&parser, mf_span_of(run->options), 1);
    bool named = mf_expect(&parser, "types") && mf_expect(&parser, "="),
         quoted = mf_accept(&parser, "'");
    bool good = named && mf_parse_types(&parser, types) && (!quoted || mf_expect(&parser, "'")) &&
                mf_at_end(&parser);
    mf_arena_free(&parser.scratch);
    return good ? MF_OK
                : mf_fail(run->error, MF_INVALID, MF_NOWHERE,
                          "stablehlo-refine-arguments needs an option like "
                          "{types='tensor<2xf32>,tensor<i32>'}");
}

static mf_status run_refine_arguments(mf_pass_run *run) {
    mf_op *entry;
    mf_types types = {0};
    MF_TRY(find_entry(run, &entry));
    MF_TRY(read_types_option(run, &types));
    mf_block *body = mf_body(entry, 0);
    if (types.count != body->arguments.count)
        return mf_fail_at(run->error, MF_INVALID, entry,
                          "takes %d arguments, but %d types are given", body->arguments.count,
                          types.count);
    MF_EACH (i, types) {
        mf_value *argument = body->arguments.items[i];
        if (mf_types_equal(argument->type, types.items[i]))
            continue;
        if (!mf_is_tensor(argument->type) || !mf_types_compatible(argument->type, types.items[i]))
            return mf_fail_at(run->error, MF_INVALID, entry,
                              "cannot refine argument %d from %s to %s", i,
                              mf_type_text(argument->type).text, mf_type_text(types.items[i]).text);
        mf_value *cast = new_cast(body->first, argument, argument->type);
        mf_replace_uses(argument, cast);
        mf_set_use(cast->op->operands.items[0], argument);
        argument->type = types.items[i];
        run->changed = true;
    }
    mf_update_signature(entry);
    return MF_OK;
}

const mf_pass mf_hlo_refine_shapes_pass = {
    "stablehlo-refine-shapes", "Makes every shape static, from the entry function's argument types",
    run_refine_shapes};
const mf_pass mf_hlo_refine_arguments_pass = {
    "stablehlo-refine-arguments", "Gives the entry function's arguments the types in {types='...'}",
    run_refine_arguments};
