#include "gen/generator.h"

#include "eval/edit.h"
#include "gen/knot.h"
#include "ir/sweep.h"
#include "ir/verify.h"
#include "tensor/sharpness.h"

enum { ATTEMPTS_PER_ROW = 3, DEEPEST_REGION = 2, FUEL_PER_OP = 4096, WORK_PER_ELEMENT = 24 };
enum { ONE_HUGE_IN = 100, HUGE_OPS = 4, LEAST_OPS_FOR_IDIOM = 4 };
enum { ATTEMPTS_AT_FOCUS = 4, ATTEMPTS_AT_DEMANDS = 400 };

/* The dialect's own list has the commoner types repeated, so a profile only thins it out. */
static void list_elements(mf_gen *gen) {
    const mf_gen_options *options = gen->options;
    mf_elements taken = options->profile ? options->profile->types : (mf_elements){0};
    MF_EACH (i, options->elements)
        mf_push(&gen->elements, options->elements.items[i]);
    if (gen->elements.count)
        return;
    for (const mf_element *each = options->dialect->gen->elements; each->kind != MF_KIND_NONE;
         each++)
        if (!taken.count || mf_find_element(taken, *each) >= 0)
            mf_push(&gen->elements, *each);
    MF_EACH (i, taken)
        if (mf_find_element(gen->elements, taken.items[i]) < 0)
            mf_push(&gen->elements, taken.items[i]);
}

static void choose_palette(mf_gen *gen) {
    const mf_element *all = gen->elements.items;
    int count = gen->elements.count;
    for (int i = 0; i < MF_COUNT(gen->mood.palette); i++)
        gen->mood.palette[i] = i && mf_gen_chance(gen, 50) ? gen->mood.palette[0]
                                                           : all[mf_choose(gen->choices, count)];
}

static void fit_mood_to(const mf_profile *profile, mf_mood *mood) {
    enum { MOST_ELEMENTS = 1 << 16 };
    int64_t least = MF_MIN(profile->sizes.least, MOST_ELEMENTS), needed = least;
    for (int rank = 1; rank < MF_MAX(MF_MIN(profile->ranks.least, MF_MAX_RANK), 2); rank++)
        needed = mf_size_multiply(needed, least);
    needed = MF_MIN(MF_MAX(needed, profile->elements.least), MOST_ELEMENTS);
    mood->most_elements =
        MF_MAX(MF_MIN(MF_MAX(mood->most_elements, 4 * needed), profile->elements.most), 1);
    if (profile->elements.least > 1)
        mood->largest_size = (int)MF_MAX(mood->largest_size, 2 * needed);
    mood->empties &= least == 0 && profile->elements.least == 0;
}

static void choose_mood(mf_gen *gen) {
    static const int constant_percents[] = {0, 20, 40, 40, 60, 60, 85, 100};
    static const mf_data_style integer_styles[] = {MF_DATA_SMALL, MF_DATA_ORDINARY,
                                                   MF_DATA_BOUNDARY};
    static const mf_data_style float_styles[] = {MF_DATA_SMALL, MF_DATA_SMALL, MF_DATA_ORDINARY,
                                                 MF_DATA_ORDINARY, MF_DATA_BOUNDARY};
    mf_mood *mood = &gen->mood;
    choose_palette(gen);
    mood->constant_percent = MF_CHOOSE_FROM(gen->choices, constant_percents);
    /* A few cases are large enough for vectorised, tiled and library kernels. */
    int size = mf_choose(gen->choices, 200);
    mood->largest_size = size < 184 ? 6 : size < 199 ? 40 : 4200;
    mood->most_elements = size < 184 ? 128 : size < 199 ? 1200 : 13000;
    if (gen->options->small_tensors) {
        mood->largest_size = 4;
        mood->most_elements = 24;
    }
    mood->empties = mf_gen_chance(gen, 5);
    if (gen->options->profile)
        fit_mood_to(gen->options->profile, mood);
    mood->integers = MF_CHOOSE_FROM(gen->choices, integer_styles);
    mood->floats = MF_CHOOSE_FROM(gen->choices, float_styles);
    mood->idiom_percent = gen->options->dialect->gen->idioms && mf_gen_chance(gen, 50) ? 25 : 0;
    if (gen->options->values != MF_VALUES_MIXED)
        mood->floats =
            gen->options->values == MF_VALUES_EXTREME ? MF_DATA_EXTREME : MF_DATA_ORDINARY;
    if (gen->options->finite_data && mood->floats == MF_DATA_BOUNDARY)
        mood->floats = MF_DATA_SMALL;
    mood->specials = mood->floats == MF_DATA_BOUNDARY || mood->floats == MF_DATA_EXTREME;
    mood->least_sharpness = mood->floats == MF_DATA_EXTREME ? 0.1 : 0.95;
}

bool mf_draws_on(const mf_dialect *dialect, const mf_dialect *other) {
    for (const char *const *name = dialect->gen->dialects; *name; name++)
        if (mf_streq(*name, other->name))
            return true;
    return false;
}

static int total_weight(const mf_gen *gen) {
    return gen->kinds.count ? gen->kinds.items[gen->kinds.count - 1].end : 0;
}

static void add_kind(mf_gen *gen, const mf_op_kind *kind, int weight) {
    int end = total_weight(gen) + weight;
    mf_push(&gen->kinds, (mf_weighted_kind){kind, end});
}

/* One of the kinds whose weights make up the first `weight` of the total. */
static const mf_op_kind *choose_kind(mf_gen *gen, int weight) {
    int point = mf_choose(gen->choices, weight), low = 0;
    for (int high = gen->kinds.count - 1; low < high;) {
        int middle = (low + high) / 2;
        if (gen->kinds.items[middle].end > point)
            high = middle;
        else
            low = middle + 1;
    }
    return gen->kinds.items[low].kind;
}

const mf_op_kind *mf_gen_any_kind(mf_gen *gen) {
    return total_weight(gen) ? choose_kind(gen, total_weight(gen)) : NULL;
}

static bool steers(const mf_op_def *def) {
    return def->regions || def->flow.kind != MF_FLOW_NONE || (def->traits & MF_EFFECTS);
}

/* Half the cases keep to a few kinds of op, which then meet each other often. */
static void choose_kinds(mf_gen *gen) {
    const mf_registry *registry = gen->module->registry;
    const mf_dialect *dialect = NULL;
    int percent = gen->options->dialect->gen->flow_percent;
    bool drawn_on = false, favours_flow = percent && mf_gen_chance(gen, percent);
    MF_EACH (i, registry->kinds) {
        const mf_op_kind *kind = registry->kinds.items[i];
        if (kind->dialect != dialect)
            drawn_on = mf_draws_on(gen->options->dialect, dialect = kind->dialect);
        if (drawn_on && kind->def->generate && mf_profile_lists(gen->options->profile, kind))
            add_kind(gen, kind, kind->def->weight * (favours_flow && steers(kind->def) ? 10 : 1));
    }
    int all = total_weight(gen);
    for (int favourites = all && mf_gen_chance(gen, 50) ? (int)mf_gen_between(gen, 2, 6) : 0;
         favourites > 0; favourites--)
        add_kind(gen, choose_kind(gen, all), all / 3);
    const mf_op_kind *focus = gen->options->focus;
    if (focus && focus->def->generate && mf_draws_on(gen->options->dialect, focus->dialect))
        add_kind(gen, focus, total_weight(gen) / 8);
}

void mf_gen_start(mf_gen *gen, mf_case *test, const mf_gen_options *options, mf_choices *choices) {
    *gen = (mf_gen){.choices = choices,
                    .arena = &test->module->arena,
                    .module = test->module,
                    .options = options,
                    .test = test,
                    .limits = mf_fuzzing_limits()};
    gen->limits.of[MF_LIMIT_STEPS] = FUEL_PER_OP;
    gen->scope.block = mf_entry_block(test);
    mf_frame_start(&gen->frame,
                   &(mf_run_options){.latitude = options->latitude, .limits = &gen->limits},
                   &gen->error);
    gen->frame.keeps_values = true;
    list_elements(gen);
    choose_mood(gen);
    choose_kinds(gen);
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
    return strchr(name, '.') ? mf_find_kind(registry, mf_span_of(name))
                             : mf_kind_in(registry, gen->options->dialect, name);
}

mf_op *mf_gen_op_of(mf_gen *gen, const mf_op_kind *kind, mf_value *const *operands, int count) {
    for (int i = 0; i < count; i++)
        if (!operands[i])
            return NULL;
    mf_op *op = mf_op_new(gen->module, kind);
    mf_push(&gen->begun, op);
    for (int i = 0; i < count; i++)
        mf_add_operand(op, operands[i]);
    return op;
}

static bool fits_mood(const mf_gen *gen, const mf_op *op) {
    MF_EACH (i, op->results) {
        const mf_type *type = mf_result_type(op, i);
        int64_t count = mf_is_static(type) ? mf_dims_product(mf_shape_of(type)) : 1;
        if (count > 2 * gen->mood.most_elements || (count == 0 && !gen->mood.empties) ||
            type->rank > 5)
            return false;
    }
    for (const mf_op *inner = op; gen->options->profile && inner; inner = mf_next_within(inner, op))
        if (!mf_profile_takes(gen->options->profile, inner))
            return false;
    return !gen->options->accepts || gen->options->accepts(gen->options->context, op);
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
    return mf_sharpness(tally) >= gen->mood.least_sharpness &&
           tally->special <= (gen->mood.specials ? 4 * tally->counted + 1 : 0);
}

static bool has_good_results(mf_gen *gen, const mf_op *op, int used) {
    gen->frame.steps = gen->frame.work = 0;
    gen->limits.of[MF_LIMIT_WORK] = WORK_PER_ELEMENT * (gen->mood.most_elements + 1000);
    if (mf_eval_op(&gen->frame, op) != MF_OK)
        return false;
    for (int i = 0; i < used; i++) {
        mf_tally tally = {0};
        mf_tally_tensor(mf_gen_contents(gen, mf_result(op, i)), &tally);
        if (!is_sharp_enough(gen, &tally))
            return false;
        bool unrounded = mf_is_inexact(mf_result_type(op, i)->element) && !tally.bounded;
        if (unrounded && gen->options->values == MF_VALUES_ROUNDED && mf_gen_chance(gen, 80))
            return false;
    }
    return !used || !is_degenerate(gen, op) || mf_gen_chance(gen, 25);
}

/* With MF_MANY, it must have results or be able to infer some. */
static bool emit(mf_gen *gen, mf_op *op, int used) {
    if (!op)
        return false;
    mf_insert(gen->scope.block, gen->scope.before, op);
    bool typed = used != MF_MANY || op->results.count ||
                 (mf_add_inferred_results(op, &gen->error) == MF_OK && op->results.count);
    used = used == MF_MANY ? op->results.count : used;
    if (!typed || !fits_mood(gen, op) || mf_verify_op(op, &gen->error) != MF_OK ||
        !has_good_results(gen, op, used)) {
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

static const mf_tensor *save_state(mf_gen *gen) {
    return gen->frame.state ? mf_release_with(gen->arena, mf_retain(gen->frame.state)) : NULL;
}

static void restore_state(mf_gen *gen, const mf_tensor *saved) {
    mf_release(gen->frame.state);
    gen->frame.state = saved ? mf_retain(saved) : NULL;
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

/* Tries a row or an idiom, and takes back whatever it added if it fails. */
static bool try_row(mf_gen *gen, bool (*generate)(mf_gen *, const mf_op_kind *),
                    const mf_op_kind *kind) {
    mf_scope scope = gen->scope;
    mf_block *top = mf_body(gen->module->root, 0);
    const mf_op *last_op = last_made(&scope), *last_function = top->last;
    int pool = gen->pool.count, made = gen->made, begun = gen->begun.count;
    mf_value *latest = pool ? gen->pool.items[pool - 1] : NULL;
    const mf_tensor *state = save_state(gen);
    bool worked = generate(gen, kind);
    while (gen->begun.count > begun) {
        mf_op *op = gen->begun.items[--gen->begun.count];
        if (!op->block)
            mf_erase(op);
    }
    if (worked)
        return true;
    gen->scope = scope;
    restore_state(gen, state);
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

bool mf_gen_row(mf_gen *gen, const mf_op_kind *kind) {
    if ((kind->def->flow.kind != MF_FLOW_NONE && gen->scope.depth >= DEEPEST_REGION) ||
        (kind->def->regions && gen->scope.depth > DEEPEST_REGION))
        return false;
    for (int attempt = 0; attempt < ATTEMPTS_PER_ROW; attempt++) {
        gen->attempt = attempt;
        if (try_row(gen, kind->def->generate, kind)) {
            gen->previous = kind;
            return true;
        }
    }
    return false;
}

static int idiom_weight(const mf_gen *gen, const mf_idiom *idiom) {
    return idiom->layer || !gen->mood.huge ? idiom->weight : 0;
}

static void add_idiom(mf_gen *gen) {
    const mf_idiom *idiom = gen->options->dialect->gen->idioms;
    int total = 0;
    for (const mf_idiom *each = idiom; each->generate; each++)
        total += idiom_weight(gen, each);
    for (int left = mf_choose(gen->choices, total); left >= idiom_weight(gen, idiom); idiom++)
        left -= idiom_weight(gen, idiom);
    for (int attempt = 0; attempt < 2; attempt++) {
        gen->attempt = attempt;
        if (try_row(gen, idiom->generate, NULL))
            return;
    }
}

static void step(mf_gen *gen, int ops_left) {
    if (gen->mood.idiom_percent && ops_left >= LEAST_OPS_FOR_IDIOM &&
        mf_gen_chance(gen, gen->mood.idiom_percent)) {
        add_idiom(gen);
        return;
    }
    /* Compilers match an op with its producer, and most of all with another of its own kind. */
    const mf_op_kind *kind =
        gen->previous && mf_gen_chance(gen, 15) ? gen->previous : mf_gen_any_kind(gen);
    /* Each level of an op inside itself multiplies the tries that a failure costs. */
    bool nests = kind->def->regions || kind->def->flow.kind != MF_FLOW_NONE;
    if (kind != gen->options->focus || !nests || gen->scope.depth == 0)
        mf_gen_row(gen, kind);
}

void mf_gen_steps(mf_gen *gen, int ops) {
    int goal = gen->made + ops;
    for (int tries = 0; total_weight(gen) && gen->made < goal && tries < 4 * ops + 8; tries++)
        step(gen, goal - gen->made);
}

/* Compilers prune the results that an op has no use for. One is always kept. */
static bool is_left_dead(mf_gen *gen, const mf_value *value) {
    const mf_values *siblings = &value->op->results;
    bool spare = false;
    MF_EACH (i, *siblings)
        spare |= siblings->items[i]->uses != NULL;
    return spare && mf_gen_chance(gen, 40);
}

/* Every op that was made reaches a result. Now and then a value in between is one too, or an
 * argument, or one value is two results: each of those needs a buffer of its own. */
static void return_everything(mf_gen *gen) {
    mf_values results = {0};
    MF_EACH (i, gen->pool) {
        mf_value *value = gen->pool.items[i];
        if (value->type->element.kind == MF_KIND_NONE ||
            (value->op && mf_has_trait(value->op, MF_CONSTANT)))
            continue;
        if (value->uses || !value->op ? mf_gen_chance(gen, value->op ? 4 : 1)
                                      : !is_left_dead(gen, value))
            for (int copies = 1 + mf_gen_chance(gen, 1); copies > 0; copies--)
                mf_push_in(gen->arena, &results, value);
    }
    if (!results.count)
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
        mf_tensors set = {0}, results = {0};
        MF_EACH (i, test->inputs.items[0]) {
            const mf_tensor *first = test->inputs.items[0].items[i];
            mf_push(&set, mf_choose_tensor(gen->choices, first->element, first->shape,
                                           gen->recipes.items[i]));
        }
        mf_tally tally = {0};
        mf_status status = mf_run(&options, test->entry, &set, &results, &gen->error);
        MF_EACH (i, results)
            mf_tally_tensor(results.items[i], &tally);
        mf_tensors_free(&results);
        if (status == MF_OK && mf_sharpness(&tally) >= gen->mood.least_sharpness - 0.1)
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

/* Small whole numbers keep long sums exact, and arguments keep the module's text short. */
static void steps_on_huge_tensors(mf_gen *gen) {
    mf_mood *mood = &gen->mood;
    mood->huge = true;
    mood->largest_size = 70000;
    mood->most_elements = 1 << 17;
    mood->idiom_percent = 60;
    mood->constant_percent = 0;
    mood->empties = mood->specials = false;
    mood->integers = mood->floats = MF_DATA_SMALL;
    if (mf_find_element(gen->elements, MF_F32) >= 0 && mf_gen_chance(gen, 70))
        mood->palette[0] = mood->palette[1] = mood->palette[2] = MF_F32;
    mf_gen_steps(gen, MF_MIN(gen->options->ops, HUGE_OPS));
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
    else if (options->huge_tensors && !options->profile && options->values == MF_VALUES_MIXED &&
             mf_choose(choices, ONE_HUGE_IN) == 0)
        steps_on_huge_tensors(&gen);
    else if (options->knotted_percent && mf_gen_chance(&gen, options->knotted_percent))
        mf_gen_knots(&gen, options->ops);
    else
        mf_gen_steps(&gen, options->ops);
    return_everything(&gen);
    for (int i = gen.recipes.count - 1; i >= 0; i--)
        if (!mf_entry_block(&test)->arguments.items[i]->uses)
            mf_remove(&gen.recipes, i);
    mf_remove_unused_inputs(&test);
    if (options->loose_shapes && options->dialect->gen->loosen && mf_gen_chance(&gen, 40))
        options->dialect->gen->loosen(&gen);
    if (!gen.mood.huge)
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
            (mf_meets_demands(options, &test) && !has_refused_constant(options, &test)))
            return test;
        mf_case_free(&test);
    }
}
