/* tf to TFRT. Each function takes and gives a chain first, and its tensors lose their types. An op
 * with effects waits for the chains of those that the side-effect analysis puts before it. */
#include "dialect/tf/derived.h"
#include "dialect/tf/device/device.h"
#include "dialect/tf/passes/effects.h"
#include "dialect/tfrt/tfrt.h"
#include "ir/clone.h"
#include "ir/segments.h"

#define FALLBACK "tfrt_fallback_async."

typedef struct {
    mf_pass_run *run;
    mf_module *module;
    mf_arena *arena;
    mf_tf_effects effects;
    mf_mapping mapping;
    const mf_type *chain, *tensor;
    mf_map kept;     /* the functions that stay as they are, as tf's kernels run them */
    mf_map bodies;   /* by function: a detached op that holds its new body */
    mf_ops executed; /* by key */
    mf_op *end;      /* that new ops go before */
    bool drops;      /* a chain is still to be dropped */
} lowering;

static bool *is_kept(lowering *l, const mf_op *function) {
    return MF_TF_ENTRY(&l->effects.arena, &l->kept, function, bool);
}

static const mf_attr *symbol_of(lowering *l, const mf_op *function) {
    return mf_text_attr(l->arena, MF_ATTR_SYMBOL, mf_span_of(mf_symbol_name(function)));
}

/* `first` may be NULL. */
static mf_values joined(lowering *l, mf_value *first, mf_values rest, int skipped) {
    mf_values all = {0};
    if (first)
        mf_push_in(l->arena, &all, first);
    for (int i = skipped; i < rest.count; i++)
        mf_push_in(l->arena, &all, mf_mapped(&l->mapping, rest.items[i]));
    return all;
}

/* It gives a chain if it is `chained`, and then so many tensors. */
static mf_op *emit(lowering *l, const char *name, mf_values operands, bool chained, int tensors) {
    mf_op *op =
        mf_insert_new(l->end, name, chained ? l->chain : NULL, operands.items, operands.count);
    while (tensors--)
        mf_add_result(op, l->tensor);
    return op;
}

static mf_value *emit_one(lowering *l, const char *name, mf_value *operand, const mf_type *type) {
    return mf_result(mf_insert_new(l->end, name, type, &operand, 1), 0);
}

static mf_op *emit_call(lowering *l, const mf_op *function, mf_values operands, int tensors) {
    mf_op *call = emit(l, "tfrt.call", operands, true, tensors);
    mf_set_attr(call, "callee", symbol_of(l, function));
    return call;
}

static mf_value *emit_predicate(lowering *l, mf_value *tensor) {
    return emit_one(l, FALLBACK "predicate", tensor, mf_scalar_type(l->arena, MF_I1));
}

static mf_value *merged(lowering *l, mf_values chains, mf_value *otherwise) {
    return chains.count > 1 ? mf_result(emit(l, "tfrt.merge.chains", chains, true, 0), 0)
           : chains.count   ? chains.items[0]
                            : otherwise;
}

/* Goes into an empty block, and gives it arguments. */
static mf_values enter(lowering *l, mf_block *block, int tensors, mf_location location) {
    for (int i = 0; i <= tensors; i++)
        mf_add_argument(block, i ? l->tensor : l->chain);
    l->end = mf_op_named(l->module, mf_span_of("tfrt.return"));
    l->end->location = location;
    mf_insert(block, NULL, l->end);
    return block->arguments;
}

static void set_signature(mf_op *function) {
    mf_arena *arena = &function->module->arena;
    const mf_block *block = mf_body(function, 0);
    for (const char *const *name = MF_WORDS("arg_attrs", "res_attrs"); *name; name++) {
        const mf_attr *old = mf_attr_of(function, *name);
        mf_attr list = {MF_ATTR_ARRAY, .items = {0}};
        if (!old || old->kind != MF_ATTR_ARRAY)
            continue;
        mf_push_in(arena, &list.items, mf_keep_attr(arena, (mf_attr){MF_ATTR_DICTIONARY}));
        MF_EACH (i, old->items)
            mf_push_in(arena, &list.items, old->items.items[i]);
        mf_set_attr(function, *name, mf_keep_attr(arena, list));
    }
    mf_set_attr(function, "function_type",
                mf_type_attr(arena, mf_function_type(arena, mf_argument_types(arena, block),
                                                     mf_operand_types(arena, block->last, 0))));
}

/* Calls the condition on a chain and the carried values. Gives the same after the predicate. */
static mf_values emit_test(lowering *l, const mf_op *condition, mf_values carried) {
    mf_op *call = emit_call(l, condition, carried, mf_signature(condition)->results.count);
    mf_values tested = joined(l, emit_predicate(l, mf_result(call, 1)), carried, 0);
    tested.items[1] = mf_result(call, 0);
    return tested;
}

/* TFRT's body gives the next condition itself. */
static mf_op *lower_while(lowering *l, const mf_op *op, mf_values carried) {
    const mf_op *condition = mf_tf_arm_function(op, 0), *body = mf_tf_arm_function(op, 1);
    int64_t parallel = mf_int_of(op, "parallel_iterations");
    mf_op *loop = emit(l, "tfrt.while", emit_test(l, condition, carried), true, op->results.count),
          *outer = l->end;
    char *name = mf_format("%s/tfrt_body_%lld", mf_symbol_name(body), (long long)parallel);
    mf_op *trip = mf_function_new(l->module, name, false);
    free(name);
    mf_values arguments = enter(l, mf_body(trip, 0), op->results.count, outer->location);
    mf_values next =
        emit_test(l, condition, emit_call(l, body, arguments, op->results.count)->results);
    mf_add_operands(l->end, next.items + 1, next.count - 1);
    mf_add_operand(l->end, next.items[0]);
    set_signature(trip);
    l->end = outer;
    mf_set_attr(loop, "body_fn", symbol_of(l, trip));
    mf_set_int(loop, "parallel_iterations", parallel);
    return loop;
}

static mf_op *lower_control(lowering *l, const mf_op *op, mf_value *chain) {
    mf_values passed = joined(l, chain, mf_operand_values(op, 0), mf_tf_first_passed(op));
    if (op->def->flow.kind == MF_FLOW_CALL)
        return emit_call(l, mf_callee(op), passed, op->results.count);
    if (mf_tf_control_of(op) == MF_TF_WHILE)
        return lower_while(l, op, passed);
    bool two_ways = mf_tf_control_of(op) == MF_TF_IF;
    mf_value *selector = mf_mapped(&l->mapping, mf_operand_value(op, 0));
    selector = two_ways
                   ? emit_predicate(l, selector)
                   : emit_one(l, "corert.tensorhandle_to_int32",
                              emit_one(l, FALLBACK "fallback_tensor_to_corert_tensorhandle",
                                       selector, mf_bare_type(l->arena, &mf_tfrt_tensor_handle)),
                              mf_scalar_type(l->arena, MF_I32));
    mf_op *choice = emit(l, two_ways ? "tfrt.cond" : "tfrt.case", joined(l, selector, passed, 0),
                         true, op->results.count);
    for (int i = 0; i <= two_ways; i++)
        mf_set_attr(choice, choice->def->attrs[i].name, mf_attr_of(op, op->def->attrs[i].name));
    return choice;
}

static mf_op *lower_constant(lowering *l, const mf_attr *value) {
    bool strings = mf_is_string(value->type->element);
    mf_op *constant =
        emit(l, strings ? FALLBACK "const_string_tensor" : FALLBACK "const_dense_tensor",
             (mf_values){0}, false, 1);
    mf_attr list = {MF_ATTR_ARRAY, .items = {0}};
    for (int64_t i = 0;
         strings && mf_dims_product(mf_shape_of(value->type)) && i < value->tensor->count; i++)
        mf_push_in(l->arena, &list.items,
                   mf_text_attr(l->arena, MF_ATTR_STRING, mf_get_string(value->tensor, i)));
    if (strings)
        mf_set_dims(constant, "shape", mf_shape_of(value->type));
    mf_set_attr(constant, "value", strings ? mf_keep_attr(l->arena, list) : value);
    return constant;
}

static bool is_for_the_kernel(const char *name) {
    return *name != '_' && !mf_starts_with(name, "f.") &&
           !mf_has_word("device " MF_SEGMENTS " " MF_RESULT_SEGMENTS, name);
}

/* `chain` is NULL for an op without effects. */
static mf_op *lower_kernel(lowering *l, const mf_op *op, mf_value *chain) {
    mf_values operands = mf_operand_values(op, 0);
    mf_named_attrs attrs = mf_tf_derive_attrs(op, op->def->signature ? op->def->signature : "",
                                              operands, op->results, NULL),
                   functions = {0};
    MF_EACH (i, op->attrs) {
        const mf_named_attr *attr = &op->attrs.items[i];
        if (attr->value->kind == MF_ATTR_SYMBOL)
            mf_put_attr(l->arena, &functions, attr->name,
                        mf_text_attr(l->arena, MF_ATTR_STRING, attr->value->text));
        else if (is_for_the_kernel(attr->name) && !mf_find_attr(attrs, attr->name))
            mf_put_attr(l->arena, &attrs, attr->name, attr->value);
    }
    MF_EACH (i, attrs)
        attrs.items[i].value = mf_respell_for_fallback(l->arena, attrs.items[i].value, false);
    mf_op *kernel = emit(l, chain ? FALLBACK "executeop.seq" : FALLBACK "executeop",
                         joined(l, chain, operands, 0), chain != NULL, op->results.count);
    mf_set_int(kernel, "op_key", l->executed.count);
    mf_set_int(kernel, "_tfrt_cost", 1);
    mf_set_text(kernel, "device",
                *mf_text_of(op, "device") ? mf_text_of(op, "device") : *mf_tf_devices);
    mf_set_text(kernel, "op_name", op->name);
    mf_set_attr(kernel, "op_attrs", mf_fallback_attrs(l->arena, attrs));
    mf_set_attr(kernel, "op_func_attrs", mf_fallback_attrs(l->arena, functions));
    mf_push_in(l->arena, &l->executed, kernel);
    return kernel;
}

static mf_status lower_block(lowering *l, const mf_block *block, mf_value **chain);

/* Regions that just run, and replicas, are lowered in line, one after another. */
static mf_status lower_in_line(lowering *l, const mf_op *op, mf_value **chain) {
    bool replicates = mf_is_named(op, "tf_device.replicate");
    int copies = replicates ? (int)mf_int_of(op, "n") : op->regions.count;
    for (int copy = 0, next = 0; copy < copies; copy++) {
        const mf_block *block = mf_body(op, replicates ? 0 : copy);
        if (l->executed.count > l->run->limits->of[MF_LIMIT_STEPS] / 64)
            return mf_exceeded(l->run->limits, MF_LIMIT_STEPS, "this op, spelled out,",
                               op->location, l->run->error);
        MF_EACH (i, block->arguments)
            mf_map_value(
                &l->mapping, block->arguments.items[i],
                mf_mapped(&l->mapping, mf_operand_value(op, mf_replica_operand(op, i, copy))));
        MF_TRY(lower_block(l, block, chain));
        MF_EACH (i, block->last->operands)
            mf_map_value(&l->mapping, mf_result(op, replicates ? i * copies + copy : next++),
                         mf_mapped(&l->mapping, mf_operand_value(block->last, i)));
    }
    return MF_OK;
}

static bool has_lowered_arms(lowering *l, const mf_op *op) {
    for (int arm = 0; arm < mf_tf_count_arms(op); arm++)
        if (!mf_tf_arm_of(op, arm) || *is_kept(l, mf_tf_arm_of(op, arm)->region->op))
            return false;
    return !op->regions.count && (mf_tf_control_of(op) != MF_TF_WHILE ||
                                  mf_signature(mf_tf_arm_function(op, 0))->results.count);
}

/* Takes the chain to wait for, and leaves there the one that follows the op. */
static mf_status lower_op(lowering *l, const mf_op *op, bool has_effects, mf_value **chain) {
    const mf_attr *value = mf_is_named(op, "tf.Const") ? mf_attr_of(op, "value") : NULL;
    bool calls = mf_tf_count_arms(op) > 0;
    l->end->location = op->location;
    if (op->kind && op->regions.count && mf_starts_with(op->name, "tf_device."))
        return lower_in_line(l, op, chain);
    if (calls ? !has_lowered_arms(l, op) : !mf_starts_with(op->name, "tf.") || op->regions.count)
        return mf_fail_at(l->run->error, MF_UNSUPPORTED, op, "has no lowering to TFRT");
    const mf_op *lowered = calls ? lower_control(l, op, *chain)
                           : value && value->kind == MF_ATTR_DENSE
                               ? lower_constant(l, value)
                               : lower_kernel(l, op, has_effects ? *chain : NULL);
    int chains = lowered->results.count - op->results.count;
    MF_EACH (i, op->results)
        mf_map_value(&l->mapping, mf_result(op, i), mf_result(lowered, chains + i));
    *chain = chains ? mf_result(lowered, 0) : *chain;
    return MF_OK;
}

static mf_status lower_block(lowering *l, const mf_block *block, mf_value **chain) {
    mf_tf_turns turns = mf_tf_order_block(&l->effects, block);
    mf_values after = {0}, sinks = {0};
    for (int i = 0; i + 1 < turns.count; i++) {
        const mf_tf_turn *turn = &turns.items[i];
        bool has_effects = turn->has_effects ||
                           (mf_has_trait(turn->op, MF_EFFECTS) && !mf_tf_count_arms(turn->op));
        mf_values before = {0};
        MF_EACH (k, turn->predecessors)
            mf_push_in(l->arena, &before, after.items[turn->predecessors.items[k]]);
        if (l->drops && before.count) {
            before.count--;
            l->drops = false;
        }
        mf_push_in(l->arena, &after, merged(l, before, *chain));
        MF_TRY(lower_op(l, turn->op, has_effects, &after.items[i]));
        if (has_effects && !turn->successors.count)
            mf_push_in(l->arena, &sinks, after.items[i]);
    }
    *chain = merged(l, sinks, *chain);
    return MF_OK;
}

static bool are_tensors(mf_types types) {
    MF_EACH (i, types)
        if (!mf_is_tensor(types.items[i]) || strstr(mf_type_text(types.items[i]).text, "ref>"))
            return false;
    return true;
}

/* Into a new body, since the analysis still needs the old one. */
static mf_status lower_function(lowering *l, mf_op *function) {
    if (!mf_tf_is_plain_function(function) || !are_tensors(mf_signature(function)->inputs) ||
        !are_tensors(mf_signature(function)->results))
        return mf_fail(
            l->run->error, MF_UNSUPPORTED, function->location,
            "failed to legalize operation 'func.func' that was explicitly marked illegal: "
            "TFRT needs one block of tf ops, on tensors that are no references");
    const mf_block *block = mf_body(function, 0);
    mf_op *holder = MF_TF_ENTRY(l->arena, &l->bodies, function, mf_op);
    holder->module = l->module;
    mf_values arguments =
        enter(l, mf_add_block(mf_add_region(holder)), block->arguments.count, function->location);
    MF_EACH (i, block->arguments)
        mf_map_value(&l->mapping, block->arguments.items[i], arguments.items[i + 1]);
    mf_value *chain = arguments.items[0];
    MF_TRY(lower_block(l, block, &chain));
    mf_values results = joined(l, chain, mf_operand_values(block->last, 0), 0);
    mf_add_operands(l->end, results.items, results.count);
    return MF_OK;
}

/* The runtime makes each kernel once, before any function runs. */
static void add_initialiser(lowering *l) {
    mf_op *function = mf_function_new(l->module, "_tfrt_fallback_init", true);
    mf_value *chain = enter(l, mf_body(function, 0), 0, MF_NOWHERE).items[0];
    MF_EACH (i, l->executed) {
        const mf_op *kernel = l->executed.items[i];
        mf_op *create = mf_insert_new(l->end, FALLBACK "createop", l->chain, &chain, 1);
        create->attrs = mf_copy_fields(l->arena, kernel->attrs);
        mf_remove_attr(create, "_tfrt_cost");
        mf_set_int(create, "num_args", kernel->operands.count - kernel->def->variant);
        chain = mf_result(create, 0);
    }
    mf_add_operand(l->end, chain);
    set_signature(function);
    mf_move_before(function, function->block->first);
}

/* What a kernel names, it names only in a string, so that must be public. */
static void keep_functions(lowering *l) {
    mf_ops named = {0};
    MF_WALK (op, l->module->root)
        if (!mf_tf_count_arms(op))
            mf_named_functions(op, &named);
    MF_EACH (i, named) {
        mf_op *function = named.items[i];
        if (*is_kept(l, function))
            continue;
        *is_kept(l, function) = true;
        mf_remove_attr(function, "sym_visibility");
        MF_WALK (op, function)
            mf_named_functions(op, &named);
    }
    free(named.items);
}

static mf_status lower_module(lowering *l) {
    mf_ops functions = {0};
    keep_functions(l);
    MF_EACH_OP (op, mf_body(l->module->root, 0))
        if (mf_has_trait(op, MF_FUNCTION) && !*is_kept(l, op))
            mf_push_in(l->arena, &functions, op);
    MF_EACH (i, functions)
        MF_TRY(lower_function(l, functions.items[i]));
    MF_EACH (i, functions) {
        mf_region *body =
            MF_TF_ENTRY(l->arena, &l->bodies, functions.items[i], mf_op)->regions.items[0];
        body->op = functions.items[i];
        functions.items[i]->regions.items[0] = body;
        set_signature(functions.items[i]);
    }
    if (l->executed.count)
        add_initialiser(l);
    l->run->changed = functions.count > 0;
    return MF_OK;
}

static mf_status run_to_tfrt(mf_pass_run *run) {
    mf_arena *arena = &run->module->arena;
    lowering l = {run,
                  run->module,
                  arena,
                  .chain = mf_bare_type(arena, &mf_tfrt_chain),
                  .tensor = mf_bare_type(arena, &mf_tfrt_tensor),
                  .drops = strstr(run->options, "drop-chain") != NULL};
    MF_TRY(mf_tf_from_executor_pass.run(run));
    MF_TRY(mf_tf_to_functional_pass.run(run));
    mf_tf_analyse_effects(&l.effects, run->module);
    mf_status status = lower_module(&l);
    mf_arena_free(&l.effects.arena);
    mf_mapping_free(&l.mapping);
    return status;
}

const mf_pass mf_tf_to_tfrt_pass = {
    "tf-to-tfrt", "Lowers tf to TFRT's chains, control flow and fallback ops", run_to_tfrt};
