#include "oracles/run/observe.h"

#include "base/interrupt.h"
#include "eval/edit.h"
#include "oracles/judge/explain.h"
#include "oracles/judge/segment.h"
#include "oracles/run/check.h"

/* Each try compiles the module again. */
enum { MOST_SINGLE_TRIES = 40 };

static mf_status interpret_variant(const mf_target *target, const mf_case *test,
                                   mf_outcome *outcome, mf_error *error) {
    mf_op *function;
    MF_TRY(mf_find_entry(outcome->stages.items[outcome->stages.count - 1].module,
                         mf_symbol_name(test->entry), &function, error));
    MF_EACH (set, test->inputs) {
        mf_push(&outcome->results, (mf_tensors){0});
        MF_TRY(mf_run_flat(&(mf_run_options){MF_NOMINAL, target->limits}, function,
                           &test->inputs.items[set], &outcome->results.items[set], error));
    }
    return MF_OK;
}

mf_status mf_observe(mf_target *target, const mf_case *test, const char *options,
                     mf_outcome *outcome, mf_error *error) {
    MF_TRY(mf_run_case(target, test, options, outcome, error));
    if (outcome->failure != MF_VERDICT_AGREE || outcome->results.count == test->inputs.count)
        return MF_OK;
    mf_error problem;
    if (!outcome->stages.count || outcome->results.count)
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "the target gives no results to judge");
    else if (interpret_variant(target, test, outcome, &problem) != MF_OK)
        mf_outcome_fail(outcome, MF_VERDICT_UNSUPPORTED, "in the variant, %s", problem.message);
    return MF_OK;
}

typedef struct {
    mf_target *target;
    const char *options;
} configured;

static mf_status observe_configured(void *context, const mf_case *test, mf_outcome *outcome,
                                    mf_error *error) {
    const configured *engine = context;
    return mf_observe(engine->target, test, engine->options, outcome, error);
}

/* The longest chain of ops that ends in a result, last first. In a model it is the layers. */
static mf_ops spine_of(const mf_case *test, int result) {
    const mf_block *body = mf_entry_block(test);
    int *depths = mf_alloc((size_t)test->module->value_count, sizeof *depths);
    MF_EACH_OP (op, body)
        MF_EACH (i, op->results)
            MF_EACH (j, op->operands)
                depths[mf_result(op, i)->id] =
                    MF_MAX(depths[mf_result(op, i)->id], depths[mf_operand_value(op, j)->id] + 1);
    mf_ops spine = {0};
    const mf_value *value =
        mf_operand_value(body->last, MF_MIN(result, body->last->operands.count - 1));
    while (depths[value->id] && mf_is_exposable(value)) {
        mf_op *op = value->op;
        int depth = depths[value->id];
        mf_push(&spine, op);
        MF_EACH (i, op->operands)
            value =
                depths[mf_operand_value(op, i)->id] == depth - 1 ? mf_operand_value(op, i) : value;
    }
    free(depths);
    return spine;
}

static mf_case ending_at(const mf_case *test, int set, const mf_op *last) {
    mf_case start = mf_case_clone(test);
    const mf_op *twin = mf_entry_block(&start)->first;
    for (const mf_op *op = mf_entry_block(test)->first; op != last; op = op->next)
        twin = twin->next;
    mf_keep_only_inputs(&start, set);
    mf_end_case_at(&start, twin);
    return start;
}

/* Cuts hide a fault that needs ops on both sides of one to be fused. This finds, by halving, the
 * shortest start of the model that is wrong with no cuts. */
static void find_wrong_start(const configured *engine, const mf_case *test, mf_judgement *whole,
                             mf_steps *steps) {
    mf_target *target = engine->target;
    mf_scrutiny usual = target->scrutiny;
    target->scrutiny = (mf_scrutiny){MF_BAND_ALWAYS};
    mf_ops spine = spine_of(test, whole->result);
    int wrong = 0, right = spine.count;
    while (right - wrong > 1 && !mf_interrupted()) {
        int middle = (wrong + right) / 2;
        mf_case start = ending_at(test, whole->set, spine.items[middle]);
        mf_judgement judgement;
        bool fails =
            mf_check(target, &start, engine->options, &judgement, &(mf_error){0}) == MF_OK &&
            mf_is_wrong_result(judgement.verdict);
        *(fails ? &wrong : &right) = middle;
        mf_judgement_free(&judgement);
        mf_case_free(&start);
    }
    if (spine.count) {
        mf_buffer name = {0};
        mf_append_op(&name, spine.items[wrong]);
        steps->wrong_op = mf_buffer_take(&name);
        steps->wrong_line = spine.items[wrong]->location.line;
        steps->hidden_by_cuts = true;
        mf_case_free(&steps->segment);
        steps->segment = ending_at(test, whole->set, spine.items[wrong]);
    }
    target->scrutiny = usual;
    free(spine.items);
}

mf_status mf_check_in_depth(mf_target *target, const mf_case *test, bool stepwise,
                            mf_judgement *judgement, char **options, mf_steps *steps,
                            mf_error *error) {
    *steps = (mf_steps){0};
    *options = stepwise ? mf_strdup("") : NULL;
    MF_TRY(stepwise ? mf_check(target, test, "", judgement, error)
                    : mf_check_thoroughly(target, test, judgement, options, error));
    bool ran =
        judgement->verdict == MF_VERDICT_MISCOMPILE || judgement->verdict >= MF_VERDICT_SUSPECT;
    if (!(stepwise ? ran : mf_calls_for_steps(judgement)))
        return MF_OK;
    mf_backend backend = {target->latitude, target->limits, target->scrutiny,
                          .observe = observe_configured,
                          .context = &(configured){target, *options}};
    MF_TRY(mf_judge_stepwise(&backend, test, stepwise, judgement, steps, error));
    if (judgement->verdict == MF_VERDICT_SUSPECT && steps->taken && !steps->wrong_op)
        find_wrong_start(backend.context, test, judgement, steps);
    return MF_OK;
}

/* With results `first` up to `end` of those listed returned, the number of the first wrong one. */
static int first_wrong(mf_target *target, mf_case *probe, const mf_values *values, int first,
                       int end, const char *options) {
    mf_judgement judgement;
    mf_set_results(probe, values->items + first, end - first);
    mf_scrutiny usual = target->scrutiny;
    target->scrutiny = (mf_scrutiny){0};
    bool wrong = mf_check(target, probe, options, &judgement, &(mf_error){0}) == MF_OK &&
                 judgement.verdict == MF_VERDICT_MISCOMPILE && judgement.lane >= 0;
    target->scrutiny = usual;
    int found = wrong ? first + judgement.result : -1;
    mf_judgement_free(&judgement);
    return found;
}

/* More results can change how a compiler fuses and simplifies, and so hide the fault. So the values
 * before the first that is wrong among all are also tried alone. */
const mf_op *mf_first_wrong_op(mf_target *target, const mf_case *test, int set,
                               const char *options) {
    if (mf_return_of(test->entry) != mf_entry_block(test)->last)
        return NULL;
    mf_case probe = mf_case_clone(test);
    mf_keep_only_inputs(&probe, set);
    mf_drop_donation(&probe);
    mf_values values = {0};
    MF_EACH_OP (op, mf_entry_block(&probe))
        MF_EACH (i, op->results)
            if (mf_is_exposable(mf_result(op, i)))
                mf_push(&values, mf_result(op, i));
    int found = first_wrong(target, &probe, &values, 0, values.count, options),
        end = found < 0 ? values.count : found;
    for (int i = MF_MAX(end - MOST_SINGLE_TRIES, 0); i < end; i++) {
        if (first_wrong(target, &probe, &values, i, i + 1, options) >= 0) {
            found = i;
            break;
        }
    }
    const mf_op *original = found < 0 ? NULL : mf_entry_block(test)->first;
    for (const mf_op *op = mf_entry_block(&probe)->first; original && op != values.items[found]->op;
         op = op->next)
        original = original->next;
    free(values.items);
    mf_case_free(&probe);
    return original;
}

void mf_explain_first_wrong_op(mf_target *target, const mf_case *test, int set, const char *options,
                               mf_buffer *out) {
    const mf_op *op = mf_first_wrong_op(target, test, set, options);
    if (op) {
        mf_append_op(out, op);
        mf_append(out, " is the first op whose result leaves its envelope");
    }
}

static bool donates(const mf_case *test) {
    const mf_attr *arguments = mf_attr_of(test->entry, "arg_attrs"),
                  *aliases = mf_attr_of(test->module->root, "mhlo.input_output_alias");
    for (int i = 0; arguments && i < arguments->items.count; i++)
        if (mf_field(arguments->items.items[i], "tf.aliasing_output") ||
            mf_field(arguments->items.items[i], "jax.buffer_donor"))
            return true;
    return aliases && aliases->kind == MF_ATTR_ARRAY && aliases->items.count;
}

static void list_if_several(mf_buffer *out, const mf_case *test, const char *name) {
    const mf_attr *count = mf_attr_of(test->module->root, name);
    if (count && count->kind == MF_ATTR_NUMBER && count->bits > 1)
        mf_appendf(out, "%s%s = %lld", out->length ? ", " : "", strchr(name, '.') + 1,
                   (long long)count->bits);
}

void mf_explain_untested(const mf_target *target, const mf_case *test, mf_buffer *out) {
    /* An entry of another name is called from a new @main, which donates nothing. */
    bool places = target->profile->habits & MF_PLACED_BUFFERS;
    if (donates(test) && !(places && mf_streq(mf_symbol_name(test->entry), "main")))
        mf_append(out, "donation");
    if (!places)
        list_if_several(out, test, "mhlo.num_partitions");
    list_if_several(out, test, "mhlo.num_replicas");
}
