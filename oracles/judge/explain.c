#include "oracles/judge/explain.h"

#include "dialect/stablehlo/runtime/custom_call.h"
#include "dialect/stablehlo/runtime/lapack.h"
#include "eval/edit.h"
#include "oracles/judge/likelihood.h"

bool mf_is_exposable(const mf_value *value) {
    return value->op && !mf_has_trait(value->op, MF_CONSTANT) &&
           mf_stored_element(value->type).kind != MF_KIND_NONE;
}

void mf_append_op(mf_buffer *out, const mf_op *op) {
    mf_appendf(out, "'%s'", op->name);
    if (mf_hlo_unknown_callee(op))
        mf_appendf(out, " @%s", mf_hlo_unknown_callee(op));
    if (op->location.line)
        mf_appendf(out, " on line %d", op->location.line);
    mf_append_origin(out, op->origin);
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
    return (mf_hlo_unknown_callee(op) && !mf_calls_lapack(op)) ||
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
    mf_status status =
        mf_expect_under(test, (mf_terms){latitude, limits, .scrutiny.band = MF_BAND_ALWAYS},
                        &expectation, &(mf_error){0});
    mf_judgement judgement = mf_begin_judgement(&expectation);
    bool judged = status == MF_OK && expectation.sets.count;
    if (judged)
        mf_judge_results(&expectation, 0, observed, &judgement);
    mf_conclude(&expectation, &judgement);
    mf_verdict verdict = judged ? judgement.verdict : MF_VERDICT_UNSUPPORTED;
    mf_judgement_free(&judgement);
    mf_expectation_free(&expectation);
    return verdict;
}

void mf_explain_matmul_precision(const mf_case *test, int set, const mf_tensors *observed,
                                 mf_latitude device, const mf_limits *limits, mf_buffer *out) {
    mf_case one = *test;
    one.inputs = (mf_tensor_sets){&test->inputs.items[set], 1};
    /* The loosest of a CPU's latitudes. */
    if (!mf_is_wrong_result(verdict_under(MF_RELAXED, &one, observed, limits)))
        return;
    static const mf_latitude devices[] = {MF_GPU, MF_TPU};
    for (int i = 0; i < MF_COUNT(devices) && !out->length; i++) {
        mf_liberties matrix_unit = {.base = MF_RELAXED};
        memcpy(matrix_unit.factors, devices[i]->factors, sizeof matrix_unit.factors);
        if ((!device || device == devices[i]) &&
            verdict_under(&matrix_unit, &one, observed, limits) == MF_VERDICT_AGREE)
            mf_appendf(out,
                       "reduced matmul precision explains the mismatch: %s, which --latitude %s "
                       "permits. Rerun with precision=\"highest\" before you report it",
                       devices[i] == MF_GPU ? "a GPU rounds operands to TF32"
                                            : "a TPU rounds operands to bf16",
                       mf_latitude_name(devices[i]));
    }
}
