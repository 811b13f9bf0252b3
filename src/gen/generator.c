#include "gen/generator.h"

#include "eval/edit.h"
#include "eval/memref.h"
#include "gen/peephole.h"
#include "ir/sweep.h"
#include "ir/verify.h"

enum { ATTEMPTS_PER_ROW = 3, DEEPEST_REGION = 2, FUEL_PER_OP = 4096, WORK_PER_ELEMENT = 24 };
enum { HUGE_OPS = 4, LEAST_OPS_FOR_IDIOM = 4 };
enum { ATTEMPTS_AT_FOCUS = 4, ATTEMPTS_AT_DEMANDS = 400 };

void mf_gen_start(mf_gen *gen, mf_case *test, const mf_gen_options *options, mf_choices *choices) {
    *gen = (mf_gen){.choices = choices,
                    .arena = &test->module->arena,
                    .module = test->module,
                    .options = options,
                    .test = test,
                    .limits = mf_fuzzing_limits()};
    mf_follow_profile(choices, options->profile);
    int llvm = options->profile && options->profile->llvm ? options->profile->llvm : options->llvm;
    test->module->llvm = llvm ? llvm : test->module->llvm;
    gen->limits.of[MF_LIMIT_STEPS] = FUEL_PER_OP;
    gen->scope.block = mf_entry_block(test);
    mf_frame_start(&gen->frame,
                   &(mf_run_options){.latitude = options->latitude, .limits = &gen->limits},
                   &gen->error);
    gen->frame.keeps_values = true;
    mf_gen_choose_config(gen);
    MF_EACH (i, gen->scope.block->arguments)
        mf_push(&gen->recipes, MF_STYLE(SMALL));
}

void mf_gen_end(mf_gen *gen) {
    mf_frame_end(&gen->frame);
    free(gen->pool.items);
    free(gen->begun.items);
    free(gen->recipes.items);
    free(gen->kinds.items);
    free(gen->elements.items);
}

const mf_op_kind *mf_gen_kind(const mf_gen *gen, const char *name) {
    const mf_registry *registry = gen->module->registry;
    const mf_op_kind *kind = strchr(name, '.') ? mf_find_kind(registry, mf_span_of(name))
                                               : mf_kind_in(registry, gen->options->dialect, name);
    /* A dialect that borrows another's generators has its ops under other names. */
    for (int i = 0; !kind && i < registry->kinds.count; i++) {
        const mf_op_kind *each = registry->kinds.items[i];
        if (each->dialect == gen->options->dialect && each->def->like &&
            mf_streq(strchr(each->def->like, '.') + 1, name))
            kind = each;
    }
    return kind;
}

mf_op *mf_gen_op_of(mf_gen *gen, const mf_op_kind *kind, mf_value *const *operands, int count) {
    for (int i = 0; i < count; i++)
        if (!operands[i])
            return NULL;
    mf_op *op = mf_op_new(gen->module, kind);
    mf_push(&gen->begun, op);
    mf_add_operands(op, operands, count);
    return op;
}

bool mf_gen_takes(const mf_gen *gen, const mf_op *op) {
    for (const mf_op *inner = op; gen->options->profile && inner; inner = mf_next_within(inner, op))
        if (!mf_profile_takes(gen->options->profile, inner))
            return false;
    return !gen->options->accepts || gen->options->accepts(gen->options->context, op);
}

/* An operand may be a constant or an input, which is not vetted as it is made. */
static bool fits_config(const mf_gen *gen, const mf_op *op) {
    MF_EACH (i, op->operands) {
        const mf_type *type = mf_operand_type(op, i);
        if (mf_is_static(type) &&
            mf_dims_product(mf_shape_of(type)) > gen->limits.of[MF_LIMIT_ELEMENTS])
            return false;
    }
    MF_EACH (i, op->results) {
        const mf_type *type = mf_result_type(op, i);
        int64_t count = mf_is_static(type) ? mf_dims_product(mf_shape_of(type)) : 1;
        if (count > 2 * gen->config.most_elements || (count == 0 && !gen->config.empties) ||
            type->rank > 5)
            return false;
    }
    return mf_gen_takes(gen, op);
}

/* A result that has lost all the variety of its operands would hide what went wrong before it. */
static bool is_degenerate(const mf_gen *gen, const mf_op *op) {
    const mf_tensor *result = mf_gen_contents(gen, mf_result(op, 0));
    if (result->count < 4 || mf_is_tuple(result) || !mf_is_splat(result))
        return false;
    MF_EACH (i, op->operands)
        if (!mf_is_splat(mf_operand(&gen->frame, op, i)))
            return true;
    return false;
}

static bool is_sharp_enough(const mf_gen *gen, const mf_tally *tally) {
    return mf_sharpness(tally) >= gen->config.least_sharpness &&
           tally->special <= (gen->config.specials ? 4 * tally->counted + 1 : 0);
}

static bool has_good_results(mf_gen *gen, const mf_op *op, int used) {
    gen->frame.steps = gen->frame.work = 0;
    gen->limits.of[MF_LIMIT_WORK] = WORK_PER_ELEMENT * (gen->config.most_elements + 1000);
    if (mf_eval_op(&gen->frame, op) != MF_OK)
        return false;
    for (int i = 0; i < used; i++) {
        mf_tally tally = {0};
        mf_tally_tensor(mf_gen_contents(gen, mf_result(op, i)), &tally);
        if (!is_sharp_enough(gen, &tally))
            return false;
        bool unrounded = mf_is_inexact(mf_result_type(op, i)->element) && !tally.bounded;
        if (unrounded && gen->options->values == MF_VALUES_ROUNDED &&
            MF_GEN_CHANCE(gen, "case.rounded_only", 80))
            return false;
    }
    return !used || !is_degenerate(gen, op) || MF_GEN_CHANCE(gen, "case.degenerate", 25);
}

/* With MF_MANY, it must have results or be able to infer some. */
static bool emit(mf_gen *gen, mf_op *op, int used) {
    if (!op)
        return false;
    mf_insert(gen->scope.block, gen->scope.before, op);
    bool typed = used != MF_MANY || op->results.count ||
                 (mf_add_inferred_results(op, &gen->error) == MF_OK && op->results.count);
    used = used == MF_MANY ? op->results.count : used;
    const mf_dialect_gen *dialect = gen->options->dialect->gen;
    if (!typed || mf_verify_op(op, &gen->error) != MF_OK || !fits_config(gen, op) ||
        (dialect->admits && !dialect->admits(gen, op)) || !has_good_results(gen, op, used)) {
        mf_erase(op);
        return false;
    }
    for (int i = 0; i < used; i++)
        mf_push(&gen->pool, mf_result(op, i));
    gen->made++;
    return true;
}

mf_value *mf_gen_emit(mf_gen *gen, mf_op *op) {
    return emit(gen, op, MF_MANY) ? mf_result(op, 0) : NULL;
}

bool mf_gen_emit_first(mf_gen *gen, mf_op *op, int used) {
    return emit(gen, op, used);
}

static mf_snapshot save_state(mf_gen *gen) {
    const mf_tensor *state = gen->frame.state;
    return (mf_snapshot){state ? mf_release_with(gen->arena, mf_retain(state)) : NULL,
                         mf_save_memory(&gen->frame, gen->arena)};
}

static void restore_state(mf_gen *gen, mf_snapshot saved) {
    mf_release(gen->frame.state);
    gen->frame.state = saved.resources ? mf_retain(saved.resources) : NULL;
    mf_restore_memory(&gen->frame, saved.memory);
}

mf_value *mf_gen_emit_as(mf_gen *gen, mf_op *op, const mf_type *type) {
    if (op)
        mf_add_result(op, type);
    return mf_gen_emit(gen, op);
}

mf_scope mf_gen_enter(mf_gen *gen, mf_op *op, mf_value *const *like, int count) {
    mf_scope outer = gen->scope;
    bool closed = mf_has_trait(op, MF_ISOLATED | MF_CLOSED_REGIONS);
    mf_block *block =
        mf_has_trait(op, MF_FUNCTION) ? mf_body(op, 0) : mf_add_block(mf_add_region(op));
    gen->scope = (mf_scope){block,
                            NULL,
                            closed ? gen->pool.count : outer.first_visible,
                            gen->pool.count,
                            closed || outer.closed,
                            outer.depth + 1,
                            save_state(gen)};
    for (int i = 0; i < count; i++) {
        mf_value *argument = mf_add_argument(block, like[i]->type);
        mf_bind(&gen->frame, argument, mf_retain(mf_gen_contents(gen, like[i])));
        mf_push(&gen->pool, argument);
    }
    return outer;
}

bool mf_gen_leave(mf_gen *gen, mf_scope outer, mf_op *terminator) {
    mf_block *block = gen->scope.block;
    gen->pool.count = gen->scope.first_own;
    restore_state(gen, gen->scope.state);
    gen->scope = outer;
    if (!terminator)
        return false;
    mf_insert(block, NULL, terminator);
    for (mf_op *op = terminator->previous, *previous; op; op = previous) {
        previous = op->previous;
        if (op->results.count && mf_is_unused(op)) {
            mf_erase(op);
            gen->made--;
        }
    }
    return true;
}

static mf_op *last_made(const mf_scope *scope) {
    return scope->before ? scope->before->previous : scope->block->last;
}

bool mf_gen_try(mf_gen *gen, bool (*make)(mf_gen *gen, void *context), void *context) {
    mf_scope scope = gen->scope;
    mf_block *top = mf_body(gen->module->root, 0);
    const mf_op *last_op = last_made(&scope), *last_function = top->last;
    int pool = gen->pool.count, made = gen->made, begun = gen->begun.count;
    mf_value *latest = pool ? gen->pool.items[pool - 1] : NULL;
    mf_snapshot state = save_state(gen);
    int escaping = gen->escaping.count;
    bool worked = make(gen, context);
    while (gen->begun.count > begun) {
        mf_op *op = gen->begun.items[--gen->begun.count];
        if (!op->block)
            mf_erase(op);
    }
    if (worked)
        return true;
    gen->scope = scope;
    restore_state(gen, state);
    gen->escaping.count = escaping;
    gen->pool.count = pool;
    if (latest)
        gen->pool.items[pool - 1] = latest;
    gen->made = made;
    while (last_made(&scope) != last_op)
        mf_erase(last_made(&scope));
    while (top->last != last_function)
        mf_erase(top->last);
    return false;
}

typedef struct {
    bool (*generate)(mf_gen *gen, const mf_op_kind *kind);
    const mf_op_kind *kind;
} row_call;

static bool call_row(mf_gen *gen, void *context) {
    const row_call *call = context;
    return call->generate(gen, call->kind);
}

static bool try_row(mf_gen *gen, bool (*generate)(mf_gen *, const mf_op_kind *),
                    const mf_op_kind *kind) {
    return mf_gen_try(gen, call_row, &(row_call){generate, kind});
}

bool mf_gen_row(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *offered = gen->offered;
    if ((kind->def->flow.kind != MF_FLOW_NONE && gen->scope.depth >= DEEPEST_REGION) ||
        (kind->def->regions && gen->scope.depth > DEEPEST_REGION))
        return false;
    for (int attempt = 0; attempt < ATTEMPTS_PER_ROW; attempt++) {
        gen->attempt = attempt;
        gen->offered = offered;
        if (try_row(gen, kind->def->generate, kind)) {
            gen->previous = kind;
            return true;
        }
    }
    return false;
}

mf_op *mf_gen_row_on(mf_gen *gen, const mf_op_kind *kind, mf_value *x) {
    const mf_op *before = last_made(&gen->scope);
    int attempt = gen->attempt;
    gen->offered = x;
    bool made = kind->def->generate && mf_gen_row(gen, kind);
    gen->offered = NULL;
    gen->attempt = attempt;
    for (mf_op *op = last_made(&gen->scope); made && op != before; op = op->previous)
        if (op->kind == kind)
            return op;
    return NULL;
}

void mf_gen_retract(mf_gen *gen, mf_op *op) {
    for (int i = gen->pool.count - 1; i >= gen->scope.first_own; i--)
        if (gen->pool.items[i]->op == op)
            mf_remove(&gen->pool, i);
    mf_erase(op);
    gen->made--;
}

static void add_idiom(mf_gen *gen, const mf_idiom *idioms) {
    const mf_idiom *idiom = mf_gen_any_idiom(gen, idioms);
    for (int attempt = 0; attempt < 2; attempt++) {
        gen->attempt = attempt;
        if (try_row(gen, idiom->generate, NULL))
            return;
    }
}

static void step(mf_gen *gen, int ops_left) {
    const mf_dialect_gen *dialect = gen->options->dialect->gen;
    const mf_planter *planter = gen->options->planter;
    if (gen->config.pattern_percent && !gen->scope.on_scalars && ops_left >= LEAST_OPS_FOR_IDIOM &&
        mf_gen_chance(gen, gen->config.pattern_percent) &&
        (!gen->config.huge && !dialect->statements && MF_GEN_CHANCE(gen, "case.twins", 10)
             ? try_row(gen, mf_gen_twins, NULL)
             : planter->plant(planter, gen)))
        return;
    if (gen->options->placer && gen->scope.depth == 0 && !gen->config.huge &&
        MF_GEN_CHANCE(gen, "case.manual", 5) &&
        try_row(gen, gen->options->placer->add_manual, NULL))
        return;
    if (dialect->statements && gen->scope.depth == 0) {
        add_idiom(gen, dialect->statements);
        return;
    }
    if (gen->config.idiom_percent && !gen->scope.on_scalars && ops_left >= LEAST_OPS_FOR_IDIOM &&
        mf_gen_chance(gen, gen->config.idiom_percent)) {
        add_idiom(gen, dialect->idioms);
        return;
    }
    /* Compilers match an op with its producer, and most of all with another of its own kind. */
    const mf_op_kind *kind =
        gen->previous && !gen->scope.on_scalars && MF_GEN_CHANCE(gen, "case.same_kind", 15)
            ? gen->previous
            : mf_gen_any_kind(gen);
    if (!kind)
        return;
    /* Each level of an op inside itself multiplies the tries that a failure costs. */
    bool nests = kind->def->regions || kind->def->flow.kind != MF_FLOW_NONE;
    if (kind != gen->options->focus || !nests || gen->scope.depth == 0)
        mf_gen_row(gen, kind);
}

void mf_gen_steps(mf_gen *gen, int ops) {
    int goal = gen->made + ops;
    for (int tries = 0; gen->kinds.count && gen->made < goal && tries < 4 * ops + 8; tries++)
        step(gen, goal - gen->made);
}

/* Compilers prune the results that an op has no use for. One is always kept. */
static bool is_left_dead(mf_gen *gen, const mf_value *value) {
    const mf_values *siblings = &value->op->results;
    bool spare = false;
    MF_EACH (i, *siblings)
        spare |= siblings->items[i]->uses != NULL;
    return spare && MF_GEN_CHANCE(gen, "case.dead_result", 40);
}

static bool is_returned(mf_gen *gen, const mf_value *value) {
    MF_EACH (i, gen->escaping)
        if (gen->escaping.items[i] == value)
            return true;
    if (!value->op)
        return MF_GEN_CHANCE(gen, "case.returns_argument", 1);
    return value->uses ? MF_GEN_CHANCE(gen, "case.returns_inner", 4) : !is_left_dead(gen, value);
}

/* Every op that was made reaches a result. Now and then a value in between is one too, or an
 * argument, or one value is two results: each of those needs a buffer of its own. */
static void return_everything(mf_gen *gen) {
    mf_values results = {0};
    MF_EACH (i, gen->pool) {
        mf_value *value = gen->pool.items[i];
        if (mf_stored_element(value->type).kind == MF_KIND_NONE ||
            (value->op && mf_has_trait(value->op, MF_CONSTANT)))
            continue;
        if (is_returned(gen, value))
            for (int copies = 1 + MF_GEN_CHANCE(gen, "case.returns_twice", 1); copies > 0; copies--)
                mf_push_in(gen->arena, &results, value);
    }
    if (!results.count && !gen->options->dialect->gen->statements)
        mf_push_in(gen->arena, &results, mf_gen_pick(gen, MF_ANY_ELEMENT, 0, MF_MAX_RANK));
    mf_finish_function(gen->test->entry, results);
    mf_sweep_values(gen->module->root);
    mf_sweep_functions(gen->module, gen->test->entry);
}

/* More inputs from the same recipes, kept if the case stays about as sharp on them. */
static void add_input_sets(mf_gen *gen) {
    mf_case *test = gen->test;
    mf_limits limits = mf_fuzzing_limits();
    mf_run_options options = {.latitude = gen->options->latitude, .limits = &limits};
    for (int attempt = 1; attempt < gen->options->input_sets && test->inputs.items[0].count;
         attempt++) {
        mf_tensors set = {0};
        MF_EACH (i, test->inputs.items[0]) {
            const mf_tensor *first = test->inputs.items[0].items[i];
            mf_push(&set, mf_choose_tensor(gen->choices, first->element, first->shape,
                                           gen->recipes.items[i]));
        }
        mf_tally tally = {0};
        if (mf_tally_run(test, &set, &options, &tally) == MF_OK &&
            mf_sharpness(&tally) >= gen->config.least_sharpness - 0.1)
            mf_push(&test->inputs, set);
        else
            mf_tensors_free(&set);
    }
}

/* The op comes early enough to have consumers, and late enough to have producers. */
static void steps_around_focus(mf_gen *gen) {
    const mf_gen_options *options = gen->options;
    int before = options->ops / 4 + mf_choose(gen->choices, options->ops / 2 + 1);
    if (before)
        mf_gen_steps(gen, before);
    for (int attempt = 0; attempt < ATTEMPTS_AT_FOCUS; attempt++)
        if (mf_gen_row(gen, options->focus))
            break;
    mf_gen_steps(gen, options->ops - gen->made);
}

static void steps_on_huge_tensors(mf_gen *gen) {
    mf_gen_grow_huge(gen);
    mf_gen_steps(gen, MF_MIN(gen->options->ops, HUGE_OPS));
}

static bool is_all_peepholes(mf_gen *gen) {
    const int percents[] = {0, MF_WEIGHT(gen->choices, "case.few_peepholes", 8),
                            MF_WEIGHT(gen->choices, "case.some_peepholes", 20),
                            MF_WEIGHT(gen->choices, "case.many_peepholes", 50)};
    return mf_gen_chance(gen, percents[gen->options->peepholes]);
}

bool mf_meets_demands(const mf_gen_options *options, const mf_case *test) {
    bool focused = !options->focus;
    for (const mf_op *op = test->module->root; op && !focused;
         op = mf_next_within(op, test->module->root))
        focused = op->kind == options->focus;
    return focused && !mf_first_outside(options->profile, test->module);
}

mf_case mf_generate_once(const mf_registry *registry, const mf_gen_options *options,
                         mf_choices *choices) {
    const mf_op_kind *focus = options->focus;
    mf_case test = {.module = mf_module_new(registry)};
    test.entry = mf_function_new(test.module, "main", true);
    mf_push(&test.inputs, (mf_tensors){0});
    mf_gen gen;
    mf_gen_start(&gen, &test, options, choices);
    if (focus && focus->def->generate && mf_draws_on(options->dialect, focus->dialect))
        steps_around_focus(&gen);
    else if ((options->habits & MF_HUGE_TENSORS) && !options->profile &&
             options->values == MF_VALUES_MIXED && MF_CHANCE(choices, "case.huge", 1))
        steps_on_huge_tensors(&gen);
    else if (options->peepholes && !options->dialect->gen->statements &&
             !options->dialect->gen->favour && is_all_peepholes(&gen))
        mf_gen_peepholes(&gen, options->ops);
    else
        mf_gen_steps(&gen, options->ops);
    return_everything(&gen);
    for (int i = gen.recipes.count - 1; i >= 0; i--)
        if (!mf_entry_block(&test)->arguments.items[i]->uses)
            mf_remove(&gen.recipes, i);
    mf_remove_unused_inputs(&test);
    if ((options->habits & MF_INFERRED_SHAPES) && options->dialect->gen->loosen &&
        MF_GEN_CHANCE(&gen, "case.loose_shapes", 40))
        options->dialect->gen->loosen(&gen);
    if (options->dialect->gen->finish)
        options->dialect->gen->finish(&gen);
    if (!gen.config.huge)
        add_input_sets(&gen);
    mf_gen_end(&gen);
    return test;
}

/* A constant is not vetted as it is made, and one that is only passed on meets no op that is. */
static bool has_refused_constant(const mf_gen_options *options, const mf_case *test) {
    MF_WALK (op, test->module->root)
        if (options->accepts && mf_has_trait(op, MF_CONSTANT) &&
            !options->accepts(options->context, op))
            return true;
    return false;
}

mf_case mf_generate(const mf_registry *registry, const mf_gen_options *options,
                    mf_choices *choices) {
    for (int attempt = 1;; attempt++) {
        mf_case test = mf_generate_once(registry, options, choices);
        if (attempt == ATTEMPTS_AT_DEMANDS ||
            (mf_meets_demands(options, &test) && !has_refused_constant(options, &test))) {
            if (options->placer)
                options->placer->place(options->placer, &test, choices);
            return test;
        }
        mf_case_free(&test);
    }
}

mf_value *mf_gen_ints(mf_gen *gen, mf_element element, mf_dims values) {
    const mf_tensor *vector = mf_release_with(gen->arena, mf_tensor_of_dims(element, values));
    return mf_gen_constant(gen, mf_tensor_type(gen->arena, element, vector->shape), vector);
}

mf_value *mf_gen_number(mf_gen *gen, mf_element element, double number) {
    return mf_gen_splat(gen, mf_tensor_type(gen->arena, element, MF_SCALAR_SHAPE),
                        mf_scalar_of(element, number));
}
