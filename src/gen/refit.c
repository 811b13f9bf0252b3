#include "gen/refit.h"

#include "eval/retype.h"
#include "ir/verify.h"

bool mf_is_leaf(const mf_value *value) {
    return mf_is_plain(value->type) && (!value->op || mf_constant_attr(value));
}

mf_value *mf_constant_before(mf_mutation *work, mf_op *user, const mf_type *type,
                             mf_tensor *contents) {
    mf_op *op = mf_constant_new(work->test->module, work->gen.options->dialect, type, contents);
    mf_release(contents);
    if (op)
        mf_insert(user->block, user, op);
    return op ? mf_result(op, 0) : NULL;
}

mf_value *mf_leaf_like(mf_mutation *work, mf_op *user, const mf_value *value, const mf_type *type) {
    const mf_tensor *old = mf_likely_contents(work, work->recording, value);
    if (!old || !mf_suits_dialect(work, type))
        return NULL;
    if (mf_constant_attr(value))
        return mf_constant_before(work, user, type,
                                  mf_refit(old, type->element, mf_shape_of(type)));
    mf_generate_at(work, user);
    return work->gen.scope.closed ? NULL
                                  : mf_gen_input(&work->gen, type, mf_shape_of(type),
                                                 type->element.kind == MF_KIND_INDEX
                                                     ? MF_WHOLE(0, 1)
                                                     : mf_gen_recipe(&work->gen, type->element));
}

void mf_generate_for(mf_mutation *work, mf_op *user, mf_element element) {
    mf_generate_at(work, user);
    mf_gen *gen = &work->gen;
    if (MF_GEN_CHANCE(gen, "pursue.new_operands", 70))
        gen->pool.count = gen->scope.first_own = 0;
    for (int i = MF_GEN_CHANCE(gen, "pursue.other_type", 25); i < MF_COUNT(gen->config.palette);
         i++)
        gen->config.palette[i] = element;
}

static bool is_valid(mf_op *op) {
    return mf_retype_op(op, &(mf_error){0}) == MF_OK && mf_verify_op(op, &(mf_error){0}) == MF_OK;
}

/* Leaves that had the type `old` follow an operand that has changed from it. */
static bool follow(mf_mutation *work, mf_op *op, const mf_value *changed, const mf_type *old) {
    MF_EACH (i, op->operands) {
        mf_value *value = mf_operand_value(op, i);
        if (value == changed || !mf_is_leaf(value) || !mf_is_plain(changed->type) ||
            !mf_is_plain(old))
            continue;
        const mf_type *type =
            mf_dims_equal(mf_shape_of(value->type), mf_shape_of(old)) ? changed->type : value->type;
        type = mf_with_element(
            work->gen.arena, type,
            (mf_same_element(value->type->element, old->element) ? changed : value)->type->element);
        value = mf_types_equal(type, value->type) ? value : mf_leaf_like(work, op, value, type);
        if (!value)
            return false;
        mf_set_use(op->operands.items[i], value);
    }
    if (op->results.count == 1 && mf_has_trait(op, MF_ELEMENTWISE) && mf_is_plain(changed->type))
        mf_result(op, 0)->type =
            mf_with_element(work->gen.arena, changed->type, mf_result_type(op, 0)->element);
    return is_valid(op);
}

mf_op *mf_redraw_op(mf_mutation *work, mf_op *op, mf_value *operand) {
    mf_generate_for(work, op, (operand ? operand->type : mf_result_type(op, 0))->element);
    mf_op *other = !operand || mf_build_on(work, operand)
                       ? mf_gen_row_on(&work->gen, op->kind, operand)
                       : NULL;
    if (!other || other->results.count != 1)
        return NULL;
    other->location = op->location;
    mf_replace_uses(mf_result(op, 0), mf_result(other, 0));
    mf_erase(op);
    return other;
}

bool mf_refit_users(mf_mutation *work, mf_value *value, const mf_type *old) {
    mf_ops users = {0};
    for (const mf_use *use = value->uses; use && !mf_types_equal(value->type, old); use = use->next)
        mf_push_in(work->gen.arena, &users, use->user);
    MF_EACH (i, users)
        if (users.items[i]->block && !mf_refit_op(work, users.items[i], value, old))
            return false;
    return true;
}

bool mf_refit_op(mf_mutation *work, mf_op *op, mf_value *changed, const mf_type *old) {
    if (op == mf_only_exit(work))
        mf_update_signature(work->test->entry);
    if (op->results.count != 1)
        return true;
    const mf_type *result = mf_result_type(op, 0);
    if (!is_valid(op) && !(changed && follow(work, op, changed, old)))
        op = changed ? mf_redraw_op(work, op, changed) : NULL;
    return op && mf_refit_users(work, mf_result(op, 0), result);
}

bool mf_set_operand(mf_mutation *work, mf_use *use, mf_value *value) {
    const mf_type *old = use->value->type;
    if (!value)
        return false;
    mf_set_use(use, value);
    return mf_types_equal(old, value->type) || mf_refit_op(work, use->user, value, old);
}
