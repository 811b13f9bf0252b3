/* Generating if, index_switch and execute_region. */
#include "dialect/scf/generate.h"

mf_value *mf_scf_gen_any(mf_gen *gen) {
    return mf_gen_pick(gen, MF_ARITH_ANY, 0, MF_MAX_RANK);
}

mf_value *mf_scf_gen_condition(mf_gen *gen) {
    if (MF_GEN_CHANCE(gen, "scf.compare", 50)) {
        mf_value *left = mf_gen_pick(gen, MF_ARITH_INTEGERS, 0, 0);
        mf_value *right = mf_arith_partner(gen, left);
        mf_value *holds = mf_arith_compare(
            gen, (mf_arith_predicate)mf_gen_between(gen, MF_ARITH_EQ, MF_ARITH_UGE), left, right);
        if (holds && !mf_is_tensor(holds->type))
            return holds;
    }
    return mf_gen_typed(gen, mf_scalar_type(gen->arena, MF_I1));
}

mf_value *mf_scf_gen_selector(mf_gen *gen, mf_element element, int64_t *cases, int count) {
    const mf_type *type = mf_scalar_type(gen->arena, element);
    mf_value *selector = MF_GEN_CHANCE(gen, "scf.exact_selector", 50)
                             ? mf_gen_typed(gen, type)
                             : mf_gen_fresh(gen, type, MF_WHOLE(-1, 3));
    /* Cases that differ only in their high bits show a compiler that narrows the selector. */
    uint64_t spacing = element.bits == 64 && MF_GEN_CHANCE(gen, "scf.wide_cases", 15)
                           ? UINT64_C(1) << 32
                           : 1,
             first = mf_get(mf_gen_contents(gen, selector), 0).u -
                     spacing * (uint64_t)mf_gen_between(gen, 0, count);
    /* MLIR's verifier takes the extremes of an i64, which its hash sets reserve, for duplicates. */
    if (element.bits == 64 && (uint64_t)INT64_MIN - first < (UINT64_C(1) << 35))
        first = 0;
    mf_choose_order(gen->choices, cases, count);
    for (int i = 0; i < count; i++)
        cases[i] = mf_wrap(element, first + spacing * (uint64_t)cases[i]).i;
    return selector;
}

/* Compilers simplify an if within one on the same condition, and what is yielded from outside. */
static bool emit_arms(mf_gen *gen, mf_op *op, int arms) {
    mf_value *yields[3];
    int count =
        MF_GEN_CHANCE(gen, "scf.one_yield", 65) ? 1 : (int)mf_gen_between(gen, 2, MF_COUNT(yields));
    for (int arm = 0; arm < arms; arm++) {
        mf_scope outer = mf_gen_enter(gen, op, NULL, 0);
        if (outer.depth < 2 && MF_GEN_CHANCE(gen, "scf.nested_if", 15))
            mf_scf_generate_if(gen, mf_gen_kind(gen, "scf.if"));
        else
            mf_gen_steps(gen, (int)mf_gen_between(gen, 0, 3));
        for (int i = 0; i < count; i++)
            yields[i] = arm ? mf_gen_outcome(gen, yields[i]->type) : mf_scf_gen_any(gen);
        mf_gen_leave(gen, outer, mf_gen_op_of(gen, mf_gen_kind(gen, "scf.yield"), yields, count));
    }
    for (int i = 0; i < count; i++)
        mf_add_result(op, yields[i]->type);
    return mf_gen_emit(gen, op);
}

/* That of the if just before this place or round it, or its opposite; or NULL. */
static mf_value *nearby_condition(mf_gen *gen, const mf_op_kind *kind) {
    const mf_op *near = gen->scope.before ? gen->scope.before->previous : gen->scope.block->last;
    if (!near || near->kind != kind)
        near = gen->scope.block->region->op;
    if (near->kind != kind)
        return NULL;
    mf_value *condition = mf_operand_value(near, 0);
    return MF_GEN_CHANCE(gen, "scf.same_condition", 60)
               ? condition
               : MF_GEN(gen, "arith.xori", condition, mf_arith_number(gen, condition->type, 1));
}

bool mf_scf_generate_if(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *condition =
        MF_GEN_CHANCE(gen, "scf.nearby_condition", 50) ? nearby_condition(gen, kind) : NULL;
    condition = condition ? condition : mf_scf_gen_condition(gen);
    return emit_arms(gen, MF_GEN_OP(gen, kind, condition), 2);
}

bool mf_scf_generate_switch(mf_gen *gen, const mf_op_kind *kind) {
    int64_t cases[3];
    int count = (int)mf_gen_between(gen, 0, MF_COUNT(cases));
    mf_value *selector = mf_scf_gen_selector(gen, MF_INDEX, cases, count);
    mf_op *op = MF_GEN_OP(gen, kind, selector);
    mf_set_attr(op, "cases", mf_list_attr(gen->arena, MF_I64, cases, count));
    return emit_arms(gen, op, count + 1);
}

bool mf_scf_generate_execute(mf_gen *gen, const mf_op_kind *kind) {
    return emit_arms(gen, mf_gen_op_of(gen, kind, NULL, 0), 1);
}
