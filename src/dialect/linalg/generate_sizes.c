/* Rows generate static types. Here one size of a finished case becomes dynamic. */
#include "dialect/linalg/generate.h"
#include "eval/edit.h"
#include "ir/verify.h"

static bool takes_any_size(const mf_op *op, int operand) {
    if (op->kind->dialect == &mf_linalg_dialect)
        return op->regions.count > 0;
    return mf_has_word("tensor.extract tensor.insert tensor.dim tensor.rank tensor.extract_slice "
                       "tensor.pad "
                       "tensor.collapse_shape tensor.concat func.return",
                       op->name) ||
           (mf_is_named(op, "tensor.insert_slice") && operand == 1);
}

/* With each dimension of this size dynamic, most of the time. */
static const mf_type *loosened(mf_gen *gen, const mf_type *type, int64_t size) {
    mf_dims shape = mf_shape_of(type);
    MF_EACH (d, shape)
        if (shape.at[d] == size && MF_GEN_CHANCE(gen, "linalg.dynamic_dimension", 85))
            shape.at[d] = MF_DYNAMIC;
    return mf_is_tensor(type) && !type->vector ? mf_with_shape(gen->arena, type, shape) : type;
}

static mf_value *index_op(mf_op *before, const char *name, mf_value *left, int64_t right) {
    mf_arena *arena = &before->module->arena;
    const mf_type *index = mf_scalar_type(arena, MF_INDEX);
    mf_op *constant = mf_insert_new(before, "arith.constant", index, NULL, 0);
    mf_set_attr(constant, "value", mf_number_attr(arena, MF_INDEX, (mf_scalar){.i = right}));
    return mf_result(
        mf_insert_new(before, name, index, (mf_value *[]){left, mf_result(constant, 0)}, 2), 0);
}

/* The op's last operands become its result's dynamic sizes, which are those of the model. */
static void size_like(mf_gen *gen, mf_op *op, mf_value *model, int dimension) {
    mf_result(op, 0)->type =
        loosened(gen, mf_result_type(op, 0), mf_gen_contents(gen, model)->shape.at[dimension]);
    for (int left = mf_count_dynamic(mf_shape_of(mf_result_type(op, 0))); left > 0; left--)
        mf_add_operand(op, index_op(op, "tensor.dim", model, dimension));
}

static bool is_whole_rank_slice(const mf_op *op, const char *name, const mf_type *part) {
    return mf_is_named(op, name) && part->rank == mf_mixed_list(op, "static_sizes").count;
}

static void set_slice_sizes(mf_op *op, const mf_type *part) {
    mf_set_slice(op, mf_mixed_list(op, "static_offsets"), mf_shape_of(part),
                 mf_mixed_list(op, "static_strides"));
}

/* The largest size of each dynamic group is what the others leave. */
static void expand_loosely(mf_gen *gen, mf_op *op) {
    mf_value *source = mf_operand_value(op, 0);
    mf_dims shape = mf_shape_of(mf_result_type(op, 0));
    mf_attr_list groups = mf_attr_of(op, "reassociation")->items;
    bool stated = mf_attr_of(op, "static_output_shape");
    MF_EACH (g, groups) {
        mf_dims group = mf_attr_dims(groups.items[g]);
        int64_t *largest = &shape.at[group.at[0]];
        if (source->type->sizes[g] != MF_DYNAMIC)
            continue;
        MF_EACH (i, group)
            largest = shape.at[group.at[i]] > *largest ? &shape.at[group.at[i]] : largest;
        *largest = 1;
        if (stated)
            mf_add_operand(op, index_op(op, "arith.divui", index_op(op, "tensor.dim", source, g),
                                        mf_dims_product(mf_dims_select(shape, group))));
        *largest = MF_DYNAMIC;
    }
    if (stated)
        mf_set_dims(op, "static_output_shape", shape);
    mf_result(op, 0)->type = mf_with_shape(gen->arena, source->type, shape);
}

/* Returns whether the op now spells out dynamic sizes of its own. */
static bool take_sizes(mf_gen *gen, mf_op *op, mf_value *model, int dimension) {
    const mf_type *first = op->operands.count ? mf_operand_type(op, 0) : NULL;
    if (op->block != model->block || !op->results.count || gen->config.empties)
        return false;
    if (mf_is_named(op, "tensor.empty")) {
        size_like(gen, op, model, dimension);
    } else if (is_whole_rank_slice(op, "tensor.extract_slice", mf_result_type(op, 0))) {
        size_like(gen, op, model, dimension);
        set_slice_sizes(op, mf_result_type(op, 0));
    } else if (first && is_whole_rank_slice(op, "tensor.insert_slice", first)) {
        for (int d = 0; d < first->rank; d++)
            if (first->sizes[d] == MF_DYNAMIC)
                mf_add_operand(op, index_op(op, "tensor.dim", mf_operand_value(op, 0), d));
        set_slice_sizes(op, first);
        mf_result(op, 0)->type = mf_operand_type(op, 1);
    } else if (mf_is_named(op, "tensor.expand_shape")) {
        expand_loosely(gen, op);
    } else {
        return false;
    }
    return true;
}

static bool is_loose(const mf_gen *gen, const mf_value *value) {
    return !mf_is_static(value->type) && mf_defining_block(value) == mf_entry_block(gen->test);
}

static void cast_back(mf_gen *gen, mf_use *use) {
    const mf_type *type =
        mf_type_of(gen->arena, use->value->type, mf_gen_contents(gen, use->value));
    mf_set_use(
        use,
        mf_result(mf_insert_new(use->user, "tensor.cast", type, (mf_value *[]){use->value}, 1), 0));
}

/* An op that needs its operands' static sizes is given casts. */
static void follow_sizes(mf_gen *gen, mf_op *op) {
    bool loose = false,
         outer = op->block == mf_entry_block(gen->test) || mf_is_named(op, "tensor.extract");
    MF_EACH (i, op->operands) {
        if (is_loose(gen, mf_operand_value(op, i)) && !(outer && takes_any_size(op, i)) &&
            !mf_is_named(op, "tensor.cast"))
            cast_back(gen, op->operands.items[i]);
        loose |= is_loose(gen, mf_operand_value(op, i));
    }
    if (!loose || !op->results.count || mf_is_named(op, "tensor.cast") ||
        mf_retype_op(op, &gen->error) == MF_OK)
        return;
    MF_EACH (i, op->operands)
        if (is_loose(gen, mf_operand_value(op, i)))
            cast_back(gen, op->operands.items[i]);
}

/* Passes work out a result's sizes from its operands', so some are returned. */
static void return_sizes(mf_gen *gen) {
    mf_op *exit = mf_return_of(gen->test->entry);
    for (int i = exit->operands.count - 1; i >= 0; i--) {
        int dimension = mf_dims_find(mf_shape_of(mf_operand_type(exit, i)), MF_DYNAMIC);
        if (dimension >= 0 && MF_GEN_CHANCE(gen, "linalg.returns_size", 30))
            mf_add_operand(exit,
                           index_op(exit, "tensor.dim", mf_operand_value(exit, i), dimension));
    }
}

void mf_linalg_loosen_sizes(mf_gen *gen) {
    mf_values arguments = mf_entry_block(gen->test)->arguments;
    mf_value *model =
        arguments.count ? arguments.items[mf_choose(gen->choices, arguments.count)] : NULL;
    for (const char *const *name = MF_WORDS("tensor.cast", "tensor.dim", "arith.divui"); *name;
         name++)
        if (!mf_profile_lists(gen->options->profile, mf_gen_kind(gen, *name)))
            return;
    if (!model || model->type->rank < 1 || !MF_GEN_CHANCE(gen, "linalg.dynamic_sizes", 35))
        return;
    int dimension = mf_choose(gen->choices, model->type->rank);
    int64_t size = model->type->sizes[dimension];
    MF_EACH (i, arguments)
        arguments.items[i]->type = loosened(gen, arguments.items[i]->type, size);
    MF_WALK (op, gen->test->entry)
        if (!take_sizes(gen, op, model, dimension))
            follow_sizes(gen, op);
    return_sizes(gen);
    mf_update_signature(gen->test->entry);
}
