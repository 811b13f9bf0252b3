/* Carries facts through blocks, regions and functions until none widens. */
#include "dialect/tf/device/device.h"
#include "dialect/tf/executor/executor.h"
#include "dialect/tf/shapes/shapes.h"

enum { DEEPEST_CALL = 100 };

typedef struct {
    int sweep; /* the last that went through it; 0 if its arguments have widened since */
    bool active, frozen;
    const mf_op *dissenter; /* a user that gave it other types than an earlier one */
} function_state;

static function_state *state_of(mf_tf_shapes *shapes, const mf_op *function) {
    return MF_TF_ENTRY(&shapes->arena, &shapes->functions, function, function_state);
}

bool mf_tf_is_frozen(mf_tf_shapes *shapes, const mf_op *function) {
    return state_of(shapes, function)->frozen;
}

static bool are_same_contents(const mf_tensor *a, const mf_tensor *b) {
    bool same =
        a && b && mf_dims_equal(a->shape, b->shape) && mf_same_element(a->element, b->element);
    for (int64_t i = 0; same && i < a->count; i++)
        same =
            mf_bound_at(a, i).state == mf_bound_at(b, i).state && mf_get(a, i).u == mf_get(b, i).u;
    return same;
}

/* One more thing that a value may be. Returns whether its fact changed. */
static bool admit(mf_tf_shapes *shapes, mf_tf_fact *fact, const mf_type *declared,
                  mf_tf_fact more) {
    mf_arena *arena = &shapes->module->arena;
    const mf_type *type = mf_tf_narrow(arena, declared, more.type);
    const mf_tensor *contents =
        more.contents && mf_conforms(more.contents, type) ? more.contents : NULL;
    if (!fact->type) {
        *fact = (mf_tf_fact){type, contents};
        return true;
    }
    mf_tf_fact old = *fact;
    *fact = (mf_tf_fact){mf_tf_cover(arena, old.type, type),
                         are_same_contents(old.contents, contents) ? old.contents : NULL};
    return fact->contents != old.contents || !mf_types_equal(fact->type, old.type);
}

static bool admit_argument(mf_tf_shapes *shapes, const mf_block *block, int index,
                           mf_tf_fact more) {
    const mf_value *argument = block->arguments.items[index];
    bool changed = admit(shapes, mf_tf_fact_of(shapes, argument), argument->type, more);
    if (changed && mf_has_trait(block->region->op, MF_FUNCTION))
        state_of(shapes, block->region->op)->sweep = 0;
    shapes->widened |= changed;
    return changed;
}

static void admit_anything(mf_tf_shapes *shapes, const mf_block *block) {
    MF_EACH (i, block->arguments)
        admit_argument(shapes, block, i, (mf_tf_fact){block->arguments.items[i]->type});
}

static void visit_op(mf_tf_shapes *shapes, const mf_op *op);

static void visit_region(mf_tf_shapes *shapes, const mf_region *region) {
    MF_EACH (i, region->blocks) {
        if (i)
            admit_anything(shapes, region->blocks.items[i]);
        MF_EACH_OP (op, region->blocks.items[i])
            visit_op(shapes, op);
    }
}

static void freeze(mf_tf_shapes *shapes, const mf_op *function) {
    shapes->widened |= !state_of(shapes, function)->frozen;
    state_of(shapes, function)->frozen = true;
    admit_anything(shapes, mf_body(function, 0));
}

/* The body of a function or of a region, whose arguments have their facts. */
static void visit_arm(mf_tf_shapes *shapes, const mf_block *block) {
    const mf_op *holder = block->region->op;
    function_state *state =
        mf_has_trait(holder, MF_FUNCTION) ? state_of(shapes, holder) : &(function_state){0};
    if (state->active || (shapes->depth >= DEEPEST_CALL && mf_has_trait(holder, MF_FUNCTION))) {
        freeze(shapes, holder);
    } else if (state->sweep != shapes->sweep) {
        state->sweep = shapes->sweep;
        state->active = true;
        shapes->depth++;
        visit_region(shapes, block->region);
        shapes->depth--;
        state->active = false;
    }
}

/* What an arm gives back. That of a function with several returns is as it is declared. */
static mf_tf_fact yielded(mf_tf_shapes *shapes, const mf_block *block, int index) {
    const mf_op *holder = block->region->op;
    if (!mf_has_trait(holder, MF_FUNCTION))
        return mf_tf_operand_fact(shapes, block->last, index);
    const mf_op *exit = mf_tf_only_return(holder);
    return exit && !mf_tf_is_frozen(shapes, holder)
               ? mf_tf_operand_fact(shapes, exit, index)
               : (mf_tf_fact){mf_signature(holder)->results.items[index]};
}

static int count_yielded(const mf_block *block) {
    const mf_op *holder = block->region->op;
    return mf_has_trait(holder, MF_FUNCTION) ? mf_signature(holder)->results.count
                                             : block->last->operands.count;
}

static void pass_operands(mf_tf_shapes *shapes, const mf_op *op, const mf_block *block) {
    MF_EACH (i, block->arguments) {
        const mf_type *before = mf_tf_fact_of(shapes, block->arguments.items[i])->type;
        admit_argument(shapes, block, i,
                       mf_tf_operand_fact(shapes, op, mf_tf_first_passed(op) + i));
        if (before && !op->regions.count &&
            !mf_types_equal(before, mf_tf_fact_of(shapes, block->arguments.items[i])->type))
            state_of(shapes, block->region->op)->dissenter = op;
    }
}

static void gather_results(mf_tf_shapes *shapes, const mf_op *op, const mf_block *block) {
    MF_EACH (i, op->results) {
        mf_tf_fact given = yielded(shapes, block, i);
        admit(shapes, mf_tf_fact_of(shapes, mf_result(op, i)), mf_result_type(op, i), given);
        if (!mf_types_compatible(given.type, mf_result_type(op, i)))
            *MF_TF_ENTRY(&shapes->arena, &shapes->unfit, block->last, bool) = true;
    }
}

static void visit_branches(mf_tf_shapes *shapes, const mf_op *op) {
    MF_EACH (i, op->results)
        *mf_tf_fact_of(shapes, mf_result(op, i)) = (mf_tf_fact){0};
    for (int arm = 0; arm < mf_tf_count_arms(op); arm++) {
        pass_operands(shapes, op, mf_tf_arm_of(op, arm));
        visit_arm(shapes, mf_tf_arm_of(op, arm));
        gather_results(shapes, op, mf_tf_arm_of(op, arm));
    }
}

/* With shape_invariant, the results say how far each shape may change, and only what handles hold
 * is inferred. */
static void visit_loop(mf_tf_shapes *shapes, const mf_op *op) {
    const mf_block *test = mf_tf_arm_of(op, 0), *body = mf_tf_arm_of(op, 1);
    pass_operands(shapes, op, body);
    for (int i = 0; mf_attr_of(op, "shape_invariant") && i < op->results.count; i++)
        admit_argument(shapes, body, i,
                       (mf_tf_fact){mf_tf_reshaped(&shapes->module->arena,
                                                   mf_tf_operand_fact(shapes, op, i).type,
                                                   mf_result_type(op, i))});
    for (bool widened = true; widened;) {
        widened = false;
        visit_arm(shapes, body);
        MF_EACH (i, body->arguments)
            widened |= admit_argument(shapes, body, i, yielded(shapes, body, i));
    }
    /* The body's declared types hold only if it runs. */
    MF_EACH (i, op->results) {
        mf_tf_fact *result = mf_tf_fact_of(shapes, mf_result(op, i)),
                   ways[] = {mf_tf_operand_fact(shapes, op, i), yielded(shapes, body, i),
                             *mf_tf_fact_of(shapes, body->arguments.items[i])};
        *result = (mf_tf_fact){0};
        for (int k = 0; k < MF_COUNT(ways); k++) {
            admit_argument(shapes, test, i, ways[k]);
            admit(shapes, result, mf_result_type(op, i), ways[k]);
        }
    }
    visit_arm(shapes, test);
}

static bool has_plain_arms(const mf_op *op) {
    bool loop = mf_tf_control_of(op) == MF_TF_WHILE,
         plain = mf_tf_count_arms(op) > 0 && !mf_starts_with(op->name, "tfl.");
    for (int arm = 0; plain && arm < mf_tf_count_arms(op); arm++) {
        const mf_block *block = mf_tf_arm_of(op, arm);
        plain = block && block->arguments.count + mf_tf_first_passed(op) == op->operands.count &&
                ((loop && !arm) || count_yielded(block) == op->results.count) &&
                (!loop || op->operands.count == op->results.count);
    }
    return plain;
}

/* Its function takes an element of its dataset, of which the op that made that tells, and then what
 * it captures. */
static bool visit_map(mf_tf_shapes *shapes, const mf_op *op) {
    const mf_op *function = mf_tf_map_function(op),
                *source = function ? mf_operand_value(op, 0)->op : NULL;
    const mf_attr *all = source ? mf_attr_of(source, "output_shapes") : NULL;
    if (!all || all->kind != MF_ATTR_ARRAY || !mf_has_body(function) ||
        all->items.count + mf_tf_count_captured(op) != mf_signature(function)->inputs.count)
        return false;
    const mf_block *block = mf_body(function, 0);
    MF_EACH (i, block->arguments) {
        mf_tf_fact fact = {block->arguments.items[i]->type};
        mf_dims shape;
        if (i >= all->items.count)
            fact = mf_tf_operand_fact(shapes, op, 1 + i - all->items.count);
        else if (mf_tf_read_shape(all->items.items[i], &shape) && mf_is_tensor(fact.type))
            fact.type = mf_with_shape(&shapes->module->arena, fact.type, shape);
        admit_argument(shapes, block, i, fact);
    }
    visit_arm(shapes, block);
    return true;
}

/* Nothing is known of what it passes to its regions and functions. */
static void visit_stranger(mf_tf_shapes *shapes, const mf_op *op) {
    mf_ops named = {0};
    mf_named_functions(op, &named);
    MF_EACH (i, named)
        if (mf_has_body(named.items[i]))
            freeze(shapes, named.items[i]);
    free(named.items);
    MF_EACH (i, op->regions) {
        if (op->regions.items[i]->blocks.count)
            admit_anything(shapes, mf_body(op, i));
        visit_region(shapes, op->regions.items[i]);
    }
}

static void visit_op(mf_tf_shapes *shapes, const mf_op *op) {
    mf_node_role role = mf_role_of(op);
    if (has_plain_arms(op)) {
        (mf_tf_control_of(op) == MF_TF_WHILE ? visit_loop : visit_branches)(shapes, op);
        return;
    }
    if (!visit_map(shapes, op))
        visit_stranger(shapes, op);
    mf_tf_infer_facts(shapes, op);
    bool relays = role == MF_NODE_GRAPH || role == MF_NODE_ISLAND;
    for (int i = 0;
         (relays || mf_is_placement(op)) && i < op->results.count - (role == MF_NODE_ISLAND); i++) {
        mf_tf_fact *result = mf_tf_fact_of(shapes, mf_result(op, i));
        *result = mf_tf_operand_fact(shapes, mf_body(op, 0)->last, i);
        result->type =
            relays ? result->type
                   : mf_tf_narrow(&shapes->module->arena, mf_result_type(op, i), result->type);
    }
    if (role == MF_NODE_SOURCE)
        mf_tf_fact_of(shapes, mf_result(op, 0))->type = mf_tf_narrow(
            &shapes->module->arena, mf_result_type(op, 0), mf_operand_type(mf_sink_of(op), 1));
}

static bool is_defined_function(const mf_op *op) {
    return mf_has_trait(op, MF_FUNCTION) && mf_has_body(op);
}

/* First from the functions that nothing uses; then through those that this has left out. */
static void sweep(mf_tf_shapes *shapes, mf_ops functions) {
    shapes->sweep++;
    for (int pass = 0; pass < 2; pass++) {
        MF_EACH (i, functions) {
            const mf_op *function = functions.items[i];
            const mf_block *block = mf_body(function, 0);
            bool root = !MF_TF_ENTRY(&shapes->arena, &shapes->users, function, mf_ops)->count ||
                        mf_streq(mf_symbol_name(function), "main");
            if (root || (pass && block->arguments.count &&
                         !mf_tf_fact_of(shapes, block->arguments.items[0])->type))
                admit_anything(shapes, block);
            if (root || pass)
                visit_arm(shapes, block);
        }
    }
}

void mf_tf_analyse_shapes(mf_tf_shapes *shapes, mf_module *module, mf_diagnostics *warnings) {
    *shapes = (mf_tf_shapes){module,
                             .facts = mf_alloc((size_t)module->value_count + 1, sizeof(mf_tf_fact)),
                             .limits = mf_fuzzing_limits(), .widened = true};
    shapes->users = mf_tf_find_users(module, &shapes->arena);
    mf_frame_start(&shapes->frame, &(mf_run_options){MF_STRICT, &shapes->limits}, &shapes->error);
    shapes->frame.keeps_values = true;
    mf_ops functions = mf_tf_collect(module, is_defined_function);
    while (shapes->widened) {
        shapes->widened = false;
        sweep(shapes, functions);
    }
    MF_EACH (i, functions) {
        const mf_op *function = functions.items[i],
                    *dissenter = state_of(shapes, function)->dissenter;
        if (dissenter && MF_TF_ENTRY(&shapes->arena, &shapes->users, function, mf_ops)->count > 1)
            mf_emit(warnings, MF_WARNING, function->location,
                    "expected control flow function @%s to have exactly 1 use, but '%s' on line %d "
                    "is one of multiple users of function @%s "
                    "that pass it different shapes: run tf-guarantee-all-funcs-one-use first",
                    mf_symbol_name(function), dissenter->name, dissenter->location.line,
                    mf_symbol_name(function));
    }
}

void mf_tf_shapes_free(mf_tf_shapes *shapes) {
    mf_frame_end(&shapes->frame);
    mf_arena_free(&shapes->arena);
    free(shapes->facts);
}
