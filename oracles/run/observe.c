#include "oracles/run/observe.h"

#include "eval/edit.h"
#include "oracles/judge/explain.h"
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

static mf_status observe_by_default(void *target, const mf_case *test, mf_outcome *outcome,
                                    mf_error *error) {
    return mf_observe(target, test, "", outcome, error);
}

mf_status mf_check_stepwise(mf_target *target, const mf_case *test, mf_judgement *judgement,
                            mf_steps *steps, mf_error *error) {
    MF_TRY(mf_judge_stepwise(
        &(mf_backend){target->latitude, target->limits, observe_by_default, target}, test,
        judgement, steps, error));
    return steps->taken ? MF_OK : mf_check(target, test, "", judgement, error);
}

/* With results `first` up to `end` of those listed returned, the number of the first wrong one. */
static int first_wrong(mf_target *target, mf_case *probe, const mf_values *values, int first,
                       int end, const char *options) {
    mf_judgement judgement;
    mf_set_results(probe, values->items + first, end - first);
    bool wrong = mf_check(target, probe, options, &judgement, &(mf_error){0}) == MF_OK &&
                 judgement.verdict == MF_VERDICT_MISCOMPILE && judgement.lane >= 0;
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
    /* Donation ties an argument to a result that is about to go. */
    mf_remove_attr(probe.entry, "arg_attrs");
    mf_remove_attr(probe.entry, "res_attrs");
    mf_remove_attr(probe.module->root, "mhlo.input_output_alias");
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
