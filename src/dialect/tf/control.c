/* Loops, branches and calls. */
#include "dialect/tf/control.h"

#include "dialect/tf/generate.h"

static mf_status compute_control(mf_step *s);

mf_tf_control mf_tf_control_of(const mf_op *op) {
    return op->def->compute == compute_control ? (mf_tf_control)op->def->variant : MF_TF_NO_CONTROL;
}

int mf_tf_arm_count(const mf_op *op) {
    mf_tf_control control = mf_tf_control_of(op);
    return op->regions.count ? op->regions.count
           : control == MF_TF_CASE
               ? (op->def->regions ? 0 : mf_attr_of(op, "branches")->items.count)
           : control == MF_TF_CALL ? 1
           : control               ? 2
                                   : 0;
}

/* The attributes that name functions come first in each row. */
mf_op *mf_tf_arm_function(const mf_op *op, int arm) {
    const mf_attr *name = mf_tf_control_of(op) == MF_TF_CASE
                              ? mf_attr_of(op, "branches")->items.items[arm]
                              : mf_attr_of(op, op->def->attrs[arm].name);
    mf_op *function = name->kind == MF_ATTR_SYMBOL ? mf_find_symbol(op, name->text.start) : NULL;
    return function && mf_has_trait(function, MF_FUNCTION) &&
                   mf_signature(function)->kind == MF_TYPE_FUNCTION
               ? function
               : NULL;
}

mf_block *mf_tf_arm(const mf_op *op, int arm) {
    const mf_op *function = op->regions.count ? NULL : mf_tf_arm_function(op, arm);
    return op->regions.count                   ? mf_body(op, arm)
           : function && mf_has_body(function) ? mf_body(function, 0)
                                               : NULL;
}

void mf_tf_set_arm(mf_op *op, int arm, const mf_op *function) {
    mf_arena *arena = &op->module->arena;
    const mf_attr *name = mf_text_attr(arena, MF_ATTR_SYMBOL, mf_span_of(mf_symbol_name(function)));
    if (mf_tf_control_of(op) != MF_TF_CASE) {
        mf_set_attr(op, op->def->attrs[arm].name, name);
        return;
    }
    const mf_attr *old = mf_attr_of(op, "branches");
    mf_attr names = {.kind = MF_ATTR_ARRAY, .items = {0}};
    for (int i = 0; i <= arm || (old && i < old->items.count); i++)
        mf_push_in(arena, &names.items, i == arm ? name : old->items.items[i]);
    mf_set_attr(op, "branches", mf_keep_attr(arena, names));
}

/* `seen` has the functions that have been looked into. */
static bool reaches_effects(const mf_op *root, mf_ops *seen) {
    for (const mf_op *op = root; op; op = mf_next_within(op, root)) {
        bool calls = op->def->flow.kind == MF_FLOW_CALL;
        if (!calls && !mf_tf_control_of(op) && mf_has_trait(op, MF_EFFECTS) &&
            !mf_has_trait(op, MF_FUNCTION) && !mf_starts_with(op->name, "tf_executor."))
            return true;
        for (int arm = 0; !op->regions.count && arm < (calls ? 1 : mf_tf_arm_count(op)); arm++) {
            mf_op *function = calls ? mf_callee(op) : mf_tf_arm_function(op, arm);
            if (!function || !mf_has_body(function))
                return true;
            bool known = false;
            MF_EACH (i, *seen)
                known |= seen->items[i] == function;
            if (!known)
                mf_push(seen, function);
        }
    }
    return false;
}

bool mf_tf_is_stateful(const mf_op *op) {
    mf_ops seen = {0};
    bool stateful = reaches_effects(op, &seen);
    for (int i = 0; i < seen.count && !stateful; i++)
        stateful = reaches_effects(seen.items[i], &seen);
    free(seen.items);
    return stateful;
}

/* TensorFlow casts between shapes, and between a type and a reference to it. */
static mf_status require_castable(mf_inference *in, mf_types found, mf_types wanted,
                                  const char *what) {
    MF_REQUIRE(in, found.count == wanted.count, "needs %d %s, not %d", wanted.count, what,
               found.count);
    MF_EACH (i, found)
        MF_REQUIRE(in,
                   mf_foreign_part(found.items[i]) || mf_foreign_part(wanted.items[i]) ||
                       mf_same_element(found.items[i]->element, wanted.items[i]->element),
                   "has %s among its %s where it needs %s", mf_type_text(found.items[i]).text, what,
                   mf_type_text(wanted.items[i]).text);
    return MF_OK;
}

/* Regions of a branch take nothing, and see what is round them. */
int mf_tf_first_passed(const mf_op *op) {
    return mf_tf_control_of(op) == MF_TF_IF || mf_tf_control_of(op) == MF_TF_CASE;
}

static mf_status infer_control(mf_inference *in) {
    const mf_op *op = in->op;
    bool loop = mf_tf_control_of(op) == MF_TF_WHILE;
    mf_types passed = {0}, given = {0};
    for (int i = mf_tf_first_passed(op); i < in->operands.count; i++)
        mf_push_in(in->arena, &passed, mf_in(in, i));
    MF_REQUIRE(in, mf_tf_arm_count(op) > 0, "needs at least one branch");
    for (int arm = 0; arm < mf_tf_arm_count(op); arm++) {
        const mf_op *function = op->regions.count ? NULL : mf_tf_arm_function(op, arm);
        if (!op->regions.count && !function && mf_tf_control_of(op) == MF_TF_CALL)
            return mf_infer_declared(in);
        MF_REQUIRE(in, op->regions.count || function, "names a function that the module lacks");
        mf_types takes = function ? mf_signature(function)->inputs
                                  : mf_argument_types(in->arena, mf_body(op, arm));
        mf_types gives =
            function ? mf_signature(function)->results : mf_yield_types(in, mf_body(op, arm));
        MF_TRY(require_castable(in, takes, passed, "arguments"));
        MF_REQUIRE(in, !loop || arm || gives.count, "needs a condition that gives a value");
        if (loop ? arm : given.items != NULL)
            MF_TRY(require_castable(in, gives, loop ? passed : given, "yields"));
        given = loop ? takes : arm ? given : gives;
    }
    /* Results keep the shapes that they are declared with, if those will do. */
    MF_EACH (i, given) {
        const mf_type *declared = i < op->results.count ? mf_declared(in, i) : NULL;
        bool fits =
            declared && (mf_foreign_part(declared) || mf_foreign_part(given.items[i]) ||
                         (mf_same_element(declared->element, given.items[i]->element) &&
                          !(op->regions.count && mf_is_static(declared) &&
                            mf_is_static(given.items[i]) && !mf_attr_of(op, "shape_invariant"))));
        mf_give(in, fits ? declared : given.items[i]);
    }
    return MF_OK;
}

static mf_status run_arm(mf_step *s, int arm, mf_tensors *values) {
    if (s->op->regions.count)
        return mf_run_region(s->frame, s->op->regions.items[arm], values);
    const mf_op *function = mf_tf_arm_function(s->op, arm);
    return function ? mf_call(s->frame, function, values)
                    : mf_unsupported(s, "a function that the module lacks");
}

/* A scalar is true unless it is zero, and any other tensor unless it is empty. */
static mf_status decide(mf_step *s, mf_term condition, bool *holds) {
    mf_scalar truth = {.u = condition->count > 0};
    MF_CHECK(s, !mf_is_tuple(condition), "needs a number as its condition");
    bool single = condition->shape.count == 0 ||
                  (condition->count == 1 && mf_starts_with(s->op->name, "tfl."));
    if (single)
        MF_TRY(mf_decide(s->frame, s->op,
                         mf_is_bool(condition->element)
                             ? condition
                             : stands(s, condition, ~(mf_relations)MF_EQUAL, 0),
                         "a condition", &truth));
    mf_tensors_clear(&s->temporaries);
    *holds = truth.u;
    return MF_OK;
}

static mf_status iterate(mf_step *s) {
    for (;;) {
        mf_tensors values = mf_tensors_copy(&s->results);
        bool holds = false;
        mf_status status = run_arm(s, 0, &values);
        if (status == MF_OK)
            status = values.count ? decide(s, values.items[0], &holds)
                                  : mf_unsupported(s, "no condition");
        mf_tensors_free(&values);
        if (status != MF_OK || !holds)
            return status;
        MF_TRY(run_arm(s, 1, &s->results));
    }
}

/* An index out of range means the last branch. */
int mf_tf_choose_case(const mf_op *op, mf_scalar index) {
    int count = mf_tf_arm_count(op);
    return index.i >= 0 && index.i < count ? (int)index.i : count - 1;
}

static mf_status run_control(mf_step *s) {
    mf_scalar index;
    bool holds;
    int arm = 0;
    if (s->op->def->variant == MF_TF_IF) {
        MF_TRY(decide(s, mf_arg(s, 0), &holds));
        arm = !holds;
    } else if (s->op->def->variant == MF_TF_CASE) {
        MF_CHECK(s, mf_arg(s, 0)->count == 1, "needs one index");
        MF_TRY(mf_decide(s->frame, s->op, mf_arg(s, 0), "an index", &index));
        arm = mf_tf_choose_case(s->op, index);
    }
    mf_take_operands(s->frame, s->op, mf_tf_first_passed(s->op), s->op->operands.count,
                     &s->results);
    return s->op->def->variant == MF_TF_WHILE ? iterate(s) : run_arm(s, arm, &s->results);
}

/* TensorFlow may drop, merge or move an op that says it is stateless. A variant, which is run
 * without an envelope, is judged only by what it gives. */
static mf_status compute_control(mf_step *s) {
    int64_t effects = s->frame->effects;
    MF_TRY(run_control(s));
    bool stateless =
        mf_tf_int(s->op, "is_stateless") || mf_streq(s->op->def->name, "PartitionedCall");
    MF_CHECK(s, !stateless || s->frame->effects == effects || s->numerics->latitude == MF_NOMINAL,
             "is stateless, but uses a resource");
    return MF_OK;
}

static mf_status compute_truth(mf_step *s) {
    bool holds;
    MF_TRY(decide(s, mf_arg(s, 0), &holds));
    return mf_out_new(s, mf_tensor_filled(MF_I1, MF_SCALAR_SHAPE, (mf_scalar){.u = holds}));
}

#define CONTROL(name, operands, signature, control)                                                \
    MF_TF_OP(name, operands, MF_MANY, signature, infer_control, compute_control,                   \
             .variant = (control))
#define FUNCTIONAL .traits = (MF_VARIADIC | MF_OWN_SHAPES | MF_ON_STRINGS | MF_EFFECTS)
#define STATELESS MF_TF_FLAG("is_stateless", false)
#define LOOP_ATTRS                                                                                 \
    STATELESS, MF_TF_NUMBER("parallel_iterations", 10), {                                          \
        "shape_invariant", MF_AS_UNIT, MF_OPTIONAL                                                 \
    }
#define CALL_ATTRS                                                                                 \
    MF_ATTRS({"f", MF_AS_SYMBOL}, {"config", MF_AS_STRING, MF_OPTIONAL},                           \
             {"config_proto", MF_AS_STRING, MF_OPTIONAL},                                          \
             {"executor_type", MF_AS_STRING, MF_OPTIONAL})
#define CALL(name, weight)                                                                         \
    {                                                                                              \
        CONTROL(name, 0, "*Tin > output:*Tout", MF_TF_CALL),                                       \
            .flow = {MF_FLOW_CALL, "f"}, .traits = MF_VARIADIC | MF_OWN_SHAPES | MF_ON_STRINGS,    \
            .attrs = CALL_ATTRS, MF_TF_MADE_BY(mf_tf_generate_call, weight)                        \
    }

const mf_op_def mf_tf_control_ops[] = {
    {CONTROL("While", 0, "*T > output:*T", MF_TF_WHILE), FUNCTIONAL,
     .attrs = MF_ATTRS({"cond", MF_AS_SYMBOL}, {"body", MF_AS_SYMBOL}, LOOP_ATTRS),
     MF_TF_MADE_BY(mf_tf_generate_while, 2)},
    {CONTROL("If", 1, "Tcond *Tin > output:*Tout", MF_TF_IF), FUNCTIONAL,
     .attrs = MF_ATTRS({"then_branch", MF_AS_SYMBOL}, {"else_branch", MF_AS_SYMBOL}, STATELESS),
     MF_TF_MADE_BY(mf_tf_generate_branches, 2)},
    {CONTROL("Case", 1, "=i32 *Tin > output:*Tout", MF_TF_CASE), FUNCTIONAL,
     .attrs = MF_ATTRS({"branches", MF_AS_SYMBOLS}, STATELESS),
     MF_TF_MADE_BY(mf_tf_generate_branches, 1)},
    {CONTROL("WhileRegion", 0, "*T > output:*T", MF_TF_WHILE), .regions = 2,
     .traits = MF_VARIADIC | MF_OWN_SHAPES | MF_ON_STRINGS,
     .flow = {MF_FLOW_LOOP, .first_yield = {-1, 0}}, .attrs = MF_ATTRS(LOOP_ATTRS),
     MF_TF_MADE_BY(mf_tf_generate_while, 9)},
    {CONTROL("IfRegion", 1, "=i1 > output:*Tout", MF_TF_IF), .regions = 2,
     .traits = MF_OWN_SHAPES | MF_ON_STRINGS, .flow = {MF_FLOW_BRANCH, .choose = mf_choose_if},
     .attrs = MF_ATTRS(STATELESS, {"_then_func_name", MF_AS_STRING, MF_OPTIONAL},
                       {"_else_func_name", MF_AS_STRING, MF_OPTIONAL}),
     MF_TF_MADE_BY(mf_tf_generate_branches, 6)},
    {CONTROL("CaseRegion", 1, "=i32 > output:*Tout", MF_TF_CASE), .regions = MF_MANY,
     .traits = MF_OWN_SHAPES | MF_ON_STRINGS, .flow = {MF_FLOW_BRANCH, .choose = mf_tf_choose_case},
     .attrs = MF_ATTRS(STATELESS), MF_TF_MADE_BY(mf_tf_generate_branches, 2)},
    {"Yield", .traits = MF_VARIADIC | MF_TERMINATOR | MF_ANY_TYPES},
    CALL("PartitionedCall", 2),
    CALL("StatefulPartitionedCall", 2),
    CALL("LegacyCall", 1),
    {MF_TF_OP("ToBool", 1, 1, "T > output:=i1", mf_tf_infer_scalar, compute_truth),
     MF_TF_MADE_BY(mf_tf_generate_unary, 1)},
    {0},
};
