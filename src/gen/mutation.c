#include "gen/mutation.h"

#include "eval/retype.h"
#include "ir/verify.h"

enum { NEARBY_VALUES = 48, MOST_ELEMENTS = 1 << 14, MOST_RANK = 5 };

mf_use *mf_choose_operand(const mf_mutation *work) {
    return work->op->operands.items[mf_choose(work->choices, work->op->operands.count)];
}

mf_op *mf_only_exit(const mf_mutation *work) {
    const mf_op *entry = work->test->entry;
    return entry->regions.items[0]->blocks.count == 1 ? mf_return_of(entry) : NULL;
}

bool mf_is_in_combiner(const mf_op *op) {
    while ((op = mf_parent(op)))
        if (mf_has_trait(op, MF_CLOSED_REGIONS))
            return true;
    return false;
}

static bool is_modest(const mf_type *type) {
    return mf_is_plain(type) && type->rank <= MOST_RANK &&
           mf_dims_product(mf_shape_of(type)) <= MOST_ELEMENTS;
}

bool mf_suits_dialect(const mf_mutation *work, const mf_type *type) {
    const mf_dialect *dialect = work->gen.options->dialect;
    if (!is_modest(type) || !dialect->constant_for(type) || (mf_is_tensor(type) && type->encoding))
        return false;
    for (const mf_element *each = dialect->gen->elements; each->kind != MF_KIND_NONE; each++)
        if (each->kind == type->element.kind)
            return true;
    return false;
}

const mf_tensor *mf_likely_contents(mf_mutation *work, const mf_recording *recording,
                                    const mf_value *value) {
    const mf_type *type = value->type;
    if (!is_modest(type))
        return NULL;
    const mf_tensor *recorded = mf_recorded(recording, value);
    if (recorded && mf_conforms(recorded, type))
        return recorded;
    const mf_attr *constant = mf_constant_attr(value);
    mf_tensor *made = constant ? mf_attr_tensor(constant) : NULL;
    if (!made)
        made = mf_choose_tensor(work->choices, type->element, mf_shape_of(type), MF_WHOLE(1, 4));
    return mf_release_with(work->gen.arena, made);
}

static bool bind(mf_mutation *work, const mf_value *value) {
    const mf_tensor *contents = mf_gen_contents(&work->gen, value);
    if (contents && mf_conforms(contents, value->type))
        return true;
    contents = mf_likely_contents(work, work->recording, value);
    return contents && mf_bind(&work->gen.frame, value, mf_retain(contents)) == MF_OK;
}

/* A row's generator may reach past a value, for what went into it. */
static bool bind_operands(mf_mutation *work, const mf_op *op) {
    bool bound = true;
    for (int i = 0; op && i < op->operands.count; i++)
        bound &= bind(work, mf_operand_value(op, i));
    return bound;
}

bool mf_build_on(mf_mutation *work, mf_value *value) {
    if (!mf_suits_dialect(work, value->type) || !bind(work, value) ||
        (!bind_operands(work, value->op) && mf_has_trait(value->op, MF_ELEMENTWISE)))
        return false;
    mf_push(&work->gen.pool, value);
    return true;
}

void mf_generate_at(mf_mutation *work, mf_op *before) {
    mf_gen *gen = &work->gen;
    mf_values visible = {0};
    mf_visible_values(before, NEARBY_VALUES, &visible);
    gen->pool.count = 0;
    for (int i = visible.count - 1; i >= 0; i--)
        mf_build_on(work, visible.items[i]);
    free(visible.items);
    bind_operands(work, before->previous);
    bind_operands(work, mf_parent(before));
    /* At depth 1 there is room for one more region, and at 2 for none. */
    gen->scope = (mf_scope){.block = before->block,
                            .before = before,
                            .first_own = gen->pool.count,
                            .closed = !mf_sees_inputs(work->test, before),
                            .depth = mf_is_in_combiner(before) ? 2 : 1};
}

mf_value *mf_adapted(mf_mutation *work, mf_value *value, const mf_type *type) {
    if (mf_types_equal(value->type, type))
        return value;
    return mf_suits_dialect(work, type) && mf_build_on(work, value)
               ? work->gen.options->dialect->gen->adapt(&work->gen, value, type)
               : NULL;
}

static bool convert_back(mf_mutation *work, mf_value *result, const mf_type *old) {
    mf_value *stand_in = mf_value_new(work->test->module, old);
    mf_replace_uses(result, stand_in);
    mf_generate_at(work, result->op->next);
    mf_value *converted = mf_adapted(work, result, old);
    mf_replace_uses(stand_in, converted ? converted : result);
    return converted != NULL;
}

bool mf_repair_users(mf_mutation *work, mf_value *result, const mf_type *old) {
    if (mf_types_equal(result->type, old) || !result->uses)
        return true;
    if (MF_CHANCE(work->choices, "mutate.convert_back", 50) && result->op && result->op->next)
        return convert_back(work, result, old);
    mf_op *function = result->uses->user;
    while (function && !mf_has_trait(function, MF_FUNCTION))
        function = mf_parent(function);
    return function && mf_infer_again(function);
}

bool mf_repair_op(mf_mutation *work, mf_op *op) {
    mf_types old = mf_result_types(work->gen.arena, op);
    if (mf_retype_op(op, &(mf_error){0}) != MF_OK)
        return false;
    MF_EACH (i, old)
        if (!mf_repair_users(work, mf_result(op, i), old.items[i]))
            return false;
    return true;
}
