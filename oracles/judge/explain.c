#include "oracles/judge/explain.h"

#include "dialect/stablehlo/custom_call.h"
#include "eval/edit.h"

/* Each try compiles the module again. */
enum { MOST_SINGLE_TRIES = 40 };

bool mf_is_exposable(const mf_value *value) {
    return value->op && !mf_has_trait(value->op, MF_CONSTANT) &&
           value->type->element.kind != MF_KIND_NONE;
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

void mf_append_op(mf_buffer *out, const mf_op *op) {
    mf_appendf(out, "'%s'", op->name);
    if (mf_hlo_unknown_callee(op))
        mf_appendf(out, " @%s", mf_hlo_unknown_callee(op));
    if (op->location.line)
        mf_appendf(out, " on line %d", op->location.line);
}

void mf_explain_first_wrong_op(mf_target *target, const mf_case *test, int set, const char *options,
                               mf_buffer *out) {
    const mf_op *op = mf_first_wrong_op(target, test, set, options);
    if (op) {
        mf_append_op(out, op);
        mf_append(out, " is the first op whose result leaves its envelope");
    }
}

static void note_first_blur(void *context, const mf_value *value, const mf_tensor *contents) {
    const mf_op **first = context;
    mf_tally tally = {0};
    if (!*first && value->op)
        mf_tally_tensor(contents, &tally);
    if (tally.sharp < tally.counted && tally.bounded)
        *first = value->op;
}

void mf_explain_blur(const mf_case *test, mf_latitude latitude, const mf_limits *limits,
                     mf_buffer *out) {
    const mf_op *first_blur = NULL;
    mf_tensors results = {0}, leaves = {0};
    mf_error error;
    mf_status status = mf_run(&(mf_run_options){latitude, limits, note_first_blur, &first_blur},
                              test->entry, &test->inputs.items[0], &results, &error);
    MF_EACH (i, results)
        mf_flatten(results.items[i], &leaves);
    mf_bound least = {0};
    for (int i = 0; i < leaves.count && !mf_is_open(&least); i++)
        least = mf_least_known(leaves.items[i]);
    if (status != MF_OK && error.location.line) {
        mf_appendf(out, "the run stops on line %d", error.location.line);
    } else if (mf_is_open(&least)) {
        mf_append_op(out, least.origin);
        mf_appendf(out, ", because %s", least.why);
    } else if (first_blur) {
        mf_append_op(out, first_blur);
        mf_append(out, " is where permitted rounding first grows large against the values");
    }
    mf_tensors_free(&leaves);
    mf_tensors_free(&results);
}

bool mf_is_unknown(const mf_op *op) {
    return mf_hlo_unknown_callee(op) || mf_streq(op->name, "sdy.manual_computation") ||
           (op->kind && mf_starts_with(op->def->name, "rng"));
}

void mf_explain_unknown_ops(const mf_case *test, mf_buffer *out) {
    mf_arena arena = {0};
    mf_map listed = {0};
    MF_WALK (op, test->module->root) {
        const char *callee = mf_hlo_unknown_callee(op), *name = callee ? callee : op->name;
        if (!mf_is_unknown(op) || mf_map_get(&listed, mf_span_of(name)))
            continue;
        *mf_map_slot(&arena, &listed, mf_span_of(name)) = op;
        mf_appendf(out, "%s%s%s", out->length ? ", " : "", callee ? "@" : "", name);
    }
    if (out->length)
        mf_append(out, ": any result of theirs is permitted");
    mf_arena_free(&arena);
}

static mf_verdict verdict_under(mf_latitude latitude, const mf_case *test,
                                const mf_tensors *observed, const mf_limits *limits) {
    mf_expectation expectation;
    mf_status status = mf_expect_case(test, latitude, limits, &expectation, &(mf_error){0});
    mf_judgement judgement = mf_begin_judgement(&expectation);
    bool judged = status == MF_OK && expectation.sets.count;
    if (judged)
        mf_judge_results(&expectation, 0, observed, &judgement);
    mf_verdict verdict = judged ? judgement.verdict : MF_VERDICT_UNSUPPORTED;
    mf_judgement_free(&judgement);
    mf_expectation_free(&expectation);
    return verdict;
}

void mf_explain_matmul_precision(const mf_case *test, int set, const mf_tensors *observed,
                                 const mf_limits *limits, mf_buffer *out) {
    mf_case one = *test;
    one.inputs = (mf_tensor_sets){&test->inputs.items[set], 1};
    /* The loosest of a CPU's latitudes. */
    if (verdict_under(MF_TFLITE, &one, observed, limits) != MF_VERDICT_MISCOMPILE)
        return;
    static const mf_latitude devices[] = {MF_GPU, MF_TPU};
    for (int i = 0; i < MF_COUNT(devices) && !out->length; i++) {
        mf_latitude latitude = devices[i];
        mf_verdict verdict = verdict_under(latitude, &one, observed, limits);
        if (verdict >= MF_VERDICT_INCONCLUSIVE)
            mf_appendf(out,
                       "reduced matmul precision %s the mismatch: %s, which --latitude %s "
                       "permits. Rerun with precision=\"highest\" before you report it",
                       verdict == MF_VERDICT_AGREE ? "explains" : "may explain",
                       latitude == MF_GPU ? "a GPU rounds operands to TF32"
                                          : "a TPU rounds operands to bf16",
                       mf_latitude_name(latitude));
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
    bool places = target->def->places_buffers;
    if (donates(test) && !(places && mf_streq(mf_symbol_name(test->entry), "main")))
        mf_append(out, "donation");
    if (!places)
        list_if_several(out, test, "mhlo.num_partitions");
    list_if_several(out, test, "mhlo.num_replicas");
}
