/* The generators of loops, branches and calls, in both forms. */
#include "dialect/tf/control.h"
#include "dialect/tf/generate.h"

enum { MOST_PASSED = 4, DEEPEST = 2 };

typedef struct {
    mf_value *items[MOST_PASSED];
    int count;
} few;

/* Tensors, and often a variable or a list. */
static void add_passed(mf_gen *gen, few *passed) {
    for (int more = (int)mf_gen_between(gen, 1, 2); more > 0; more--)
        passed->items[passed->count++] = mf_gen_pick(gen, MF_ANY_ELEMENT, 0, MF_MAX_RANK);
    mf_value *handle =
        mf_gen_find(gen, MF_GEN_CHANCE(gen, "tf.control.passes_variable", 60) ? mf_tf_is_variable
                                                                              : mf_tf_is_list);
    if (handle)
        passed->items[passed->count++] = handle;
}

static mf_scope enter_arm(mf_gen *gen, mf_op *op, int arm, const few *passed) {
    mf_op *holder = op->def->regions ? op : mf_function_new(gen->module, "arm", false);
    if (holder != op)
        mf_tf_set_arm(op, arm, holder);
    return mf_gen_enter(gen, holder, passed->items, passed->count);
}

static bool leave_arm(mf_gen *gen, mf_scope outer, const few *yields) {
    mf_op *holder = gen->scope.block->region->op;
    bool function = mf_has_trait(holder, MF_FUNCTION);
    const mf_op_kind *kind =
        function ? gen->module->registry->function_return : mf_gen_kind(gen, "Yield");
    bool left = mf_gen_leave(gen, outer, mf_gen_op_of(gen, kind, yields->items, yields->count));
    if (left && function)
        mf_update_signature(holder);
    return left;
}

/* Compilers have paths for both, so one that could say that it is stateless does not always. */
static bool finish(mf_gen *gen, mf_op *op, const few *like) {
    if (mf_find_spec(op->def, mf_span_of("is_stateless")))
        mf_set_int(op, "is_stateless",
                   !mf_tf_is_stateful(op) && MF_GEN_CHANCE(gen, "tf.control.stateless", 75));
    MF_EACH (i, *like)
        mf_add_result(op, like->items[i]->type);
    return mf_gen_emit(gen, op);
}

/* Mostly a constant, since that is what lets a compiler count the trips. */
static mf_value *counter_value(mf_gen *gen, mf_element element, int64_t value) {
    if (MF_GEN_CHANCE(gen, "tf.control.constant_bound", 75))
        return mf_gen_number(gen, element, (double)value);
    return mf_gen_fresh(gen, mf_tensor_type(gen->arena, element, MF_SCALAR_SHAPE),
                        MF_WHOLE(value, value));
}

/* A variable goes round as it is, and a list as the latest of its type. */
static mf_value *next_value(mf_gen *gen, mf_value *argument) {
    mf_value *list = mf_tf_is_list(gen, argument) ? mf_gen_find(gen, mf_tf_is_list) : NULL;
    if (list && mf_types_equal(list->type, argument->type) &&
        mf_gen_contents(gen, list)->count == mf_gen_contents(gen, argument)->count)
        return list;
    return mf_is_handle(argument->type) || MF_GEN_CHANCE(gen, "tf.control.unchanged", 10)
               ? argument
               : mf_gen_outcome(gen, argument->type);
}

/* A few ops, which use a handle that the arm is given more often than chance would. */
static void fill_arm(mf_gen *gen, int most) {
    static const char *const writes[] = {"AssignVariableOp", "AssignAddVariableOp",
                                         "ReadVariableOp"};
    mf_gen_steps(gen, (int)mf_gen_between(gen, most > 3, most));
    if (mf_gen_find(gen, mf_tf_is_variable) && MF_GEN_CHANCE(gen, "tf.control.writes", 60))
        mf_gen_row(gen, mf_gen_kind(gen, MF_CHOOSE_FROM(gen->choices, writes)));
    if (mf_gen_find(gen, mf_tf_is_list) && MF_GEN_CHANCE(gen, "tf.control.sets_item", 40))
        mf_gen_row(gen, mf_gen_kind(gen, "TensorListSetItem"));
}

bool mf_tf_generate_while(mf_gen *gen, const mf_op_kind *kind) {
    static const int trip_counts[] = {0, 1, 1, 2, 2, 3, 3, 4, 5, 8};
    mf_element element = mf_tf_index_element(gen);
    int64_t trips = MF_CHOOSE_FROM(gen->choices, trip_counts),
            size = MF_GEN_CHANCE(gen, "tf.control.unit_step", 60) ? 1 : mf_gen_between(gen, 2, 4);
    bool rises = MF_GEN_CHANCE(gen, "tf.control.rises", 75),
         inclusive = MF_GEN_CHANCE(gen, "tf.control.inclusive", 30);
    int64_t start = MF_GEN_CHANCE(gen, "tf.control.from_zero", 55) ? 0 : mf_gen_between(gen, -4, 6);
    int64_t span = trips * size - mf_gen_between(gen, 0, size - 1) - inclusive;
    if (gen->scope.depth >= DEEPEST)
        return false;
    few carried = {.count = 1}, next;
    add_passed(gen, &carried);
    carried.items[0] = counter_value(gen, element, start);
    mf_op *op = mf_gen_op_of(gen, kind, carried.items, carried.count);
    if (MF_GEN_CHANCE(gen, "tf.control.shape_invariant", 25))
        mf_set_attr(op, "shape_invariant",
                    mf_keep_attr(gen->arena, (mf_attr){.kind = MF_ATTR_UNIT}));

    mf_scope outer = enter_arm(gen, op, 0, &carried);
    const char *test = rises       ? (inclusive ? "LessEqual" : "Less")
                       : inclusive ? "GreaterEqual"
                                   : "Greater";
    mf_value *bound = counter_value(gen, element, rises ? start + span : start - span);
    if (!leave_arm(gen, outer,
                   &(few){{MF_TF_GEN(gen, test, gen->scope.block->arguments.items[0], bound)}, 1}))
        return false;

    outer = enter_arm(gen, op, 1, &carried);
    mf_value **arguments = gen->scope.block->arguments.items;
    fill_arm(gen, 4);
    next.count = carried.count;
    for (int i = carried.count - 1; i > 0; i--)
        next.items[i] = next_value(gen, arguments[i]);
    next.items[0] =
        MF_TF_GEN(gen, rises ? "AddV2" : "Sub", arguments[0], counter_value(gen, element, size));
    return leave_arm(gen, outer, &next) && finish(gen, op, &carried);
}

/* The first arm chooses the types that all give. */
static bool add_arms(mf_gen *gen, mf_op *op, int arms) {
    few passed = {0}, yields = {.count = MF_GEN_CHANCE(gen, "tf.control.two_results", 20) ? 2 : 1};
    if (gen->scope.depth >= DEEPEST || !op)
        return false;
    if (!op->def->regions)
        add_passed(gen, &passed);
    MF_EACH (i, passed)
        mf_add_operand(op, passed.items[i]);
    for (int arm = 0; arm < arms; arm++) {
        mf_scope outer = enter_arm(gen, op, arm, &passed);
        fill_arm(gen, 3);
        MF_EACH (i, yields)
            yields.items[i] = arm ? mf_gen_outcome(gen, yields.items[i]->type)
                                  : mf_gen_pick(gen, MF_ANY_ELEMENT, 0, MF_MAX_RANK);
        leave_arm(gen, outer, &yields);
    }
    return finish(gen, op, &yields);
}

bool mf_tf_generate_branches(mf_gen *gen, const mf_op_kind *kind) {
    bool two_ways = kind->def->variant == MF_TF_IF;
    int arms = two_ways ? 2 : (int)mf_gen_between(gen, 1, 3);
    const mf_type *type = mf_tensor_type(gen->arena, two_ways ? MF_I1 : MF_I32, MF_SCALAR_SHAPE);
    mf_value *selector =
        two_ways ? mf_gen_typed(gen, type) : mf_gen_fresh(gen, type, MF_WHOLE(-1, arms));
    return add_arms(gen, MF_GEN_OP(gen, kind, selector), arms);
}

/* The function that was made last, on new operands, so that one body has two callers. */
static bool call_again(mf_gen *gen, mf_op *op) {
    mf_op *function = mf_body(gen->module->root, 0)->last;
    if (gen->scope.depth || mf_is_public(function) || !mf_return_of(function))
        return false;
    mf_types inputs = mf_signature(function)->inputs;
    MF_EACH (i, inputs)
        if (!mf_is_plain(inputs.items[i]) ||
            mf_dims_product(mf_shape_of(inputs.items[i])) > gen->config.most_elements)
            return false;
    mf_tf_set_arm(op, 0, function);
    MF_EACH (i, inputs)
        mf_add_operand(op, mf_gen_typed(gen, inputs.items[i]));
    MF_EACH (i, mf_signature(function)->results)
        mf_add_result(op, mf_signature(function)->results.items[i]);
    return mf_gen_emit(gen, op);
}

bool mf_tf_generate_call(mf_gen *gen, const mf_op_kind *kind) {
    mf_op *op = mf_gen_op_of(gen, kind, NULL, 0);
    for (int i = 0; !mf_streq(kind->def->name, "LegacyCall") && i < 3; i++)
        mf_set_attr(op, MF_WORDS("config", "config_proto", "executor_type")[i],
                    mf_text_attr(gen->arena, MF_ATTR_STRING, mf_span_of("")));
    return (!gen->attempt && MF_GEN_CHANCE(gen, "tf.control.call_again", 50)
                ? call_again(gen, op)
                : add_arms(gen, op, 1)) &&
           (mf_starts_with(kind->def->name, "Stateful") || !mf_tf_is_stateful(op));
}
