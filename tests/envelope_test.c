/* The envelope is sound: generated programs stay inside it whatever permitted liberties they are
 * evaluated with. An argument multiplies the number of programs, for a longer search. */
#include "dialect/all.h"
#include "eval/edit.h"
#include "gen/generator.h"
#include "tests/envelope/liberty.h"
#include "tests/support.h"

#include <stdio.h>

typedef struct {
    mf_latitude latitude;
    mf_value_mix values;
    liberty first, end; /* the liberties to draw from */
    int programs;
    bool reports;
    const char *const *diet; /* the ops to keep to; NULL to vary them */
} trial;

typedef struct {
    int escapes; /* programs with a result outside the envelope */
    int changes; /* runs with a result that is not the nominal one */
} outcome;

/* Long chains of arithmetic are what regrouping needs. The context is the names to keep to. */
static bool is_listed(const void *names, const mf_op *op) {
    for (const char *const *name = names; *name; name++)
        if (mf_streq(*name, op->def->name))
            return true;
    return false;
}

static mf_case generate(const trial *plan, int number, mf_choices *choices) {
    const char *const *diets[] = {
        NULL, MF_WORDS("add", "subtract", "multiply", "divide"),
        MF_WORDS("add", "subtract", "multiply", "divide", "exponential", "log", "sqrt", "negate"),
        NULL,
        MF_WORDS("add", "multiply", "dot_general", "reduce", "convert", "sort", "compare", "iota")};
    mf_element elements[] = {MF_F32, MF_F64, mf_float_element(MF_FORMAT_F16),
                             mf_float_element(MF_FORMAT_BF16)};
    const char *const *diet = plan->diet ? plan->diet : diets[number % MF_COUNT(diets)];
    mf_gen_options options = {&mf_stablehlo_dialect,
                              plan->latitude,
                              .ops = 16,
                              .input_sets = 3,
                              .elements = {elements, MF_COUNT(elements)},
                              .values = plan->values,
                              .accepts = diet ? is_listed : NULL,
                              .context = diet};
    mf_case test = mf_generate(test_registry(), &options, choices);
    /* With every value a result, the first wrong one shows the rule to blame. */
    mf_values all = {0};
    MF_EACH_OP (op, mf_entry_block(&test))
        MF_EACH (i, op->results)
            if (mf_is_plain(mf_result_type(op, i)))
                mf_push(&all, mf_result(op, i));
    mf_set_results(&test, all.items, all.count);
    free(all.items);
    return test;
}

/* One lane of a value, and of what it is computed from. */
static void describe(mf_buffer *out, const mf_recording *run, const mf_value *value, int64_t lane,
                     int depth) {
    const mf_tensor *contents = mf_recorded(run, value);
    lane = contents->count == 1 ? 0 : lane;
    mf_bound bound = mf_bound_at(contents, lane);
    mf_appendf(out, "%*s%s %s = ", 2 * depth, "", value->op ? value->op->name : "argument",
               mf_type_text(value->type).text);
    mf_append_scalar(out, contents->element, mf_get(contents, lane));
    mf_append(out, " in ");
    mf_append_bound(out, contents->element, &bound);
    mf_append(out, "\n");
    if (value->op && mf_has_trait(value->op, MF_ELEMENTWISE) && depth < 3 &&
        !mf_is_complex(contents->element))
        MF_EACH (i, value->op->operands)
            describe(out, run, mf_operand_value(value->op, i), lane, depth + 1);
}

static void report(const mf_case *test, mf_latitude latitude, const mf_judgement *judgement) {
    mf_recording run;
    mf_buffer text = {0};
    assert_ok(mf_record_run(test, judgement->set, latitude, test_limits(), &run, &error));
    describe(&text, &run, mf_operand_value(mf_entry_block(test)->last, judgement->result),
             judgement->lane, 0);
    (void)fprintf(stderr, "%s\n%s", judgement->reason, mf_buffer_text(&text));
    mf_buffer_free(&text);
    mf_recording_free(&run);
}

static void judge_variant(const mf_case *variant, const mf_expectation *expectation,
                          mf_choices *choices, mf_judgement *judgement, outcome *seen) {
    mf_run_options options = {MF_NOMINAL, test_limits(), .context = choices};
    MF_EACH (set, expectation->inputs) {
        mf_tensors results = {0};
        assert_ok(
            mf_run(&options, variant->entry, &expectation->inputs.items[set], &results, &error));
        mf_judge_results(expectation, set, &results, judgement);
        bool same = true;
        MF_EACH (i, results)
            same &=
                mf_tensors_identical(results.items[i], expectation->results.items[set].items[i]);
        seen->changes += !same;
        mf_tensors_free(&results);
    }
}

static void try_program(const trial *plan, int number, outcome *seen) {
    enum { VARIANTS = 5 };
    mf_choices choices = mf_choices_from_seed((uint64_t)number, plan->values);
    mf_case test = generate(plan, number, &choices);
    mf_expectation expectation;
    assert_ok(mf_expect_case(&test, plan->latitude, test_limits(), &expectation, &error));
    mf_judgement judgement = mf_begin_judgement(&expectation);
    /* Variant v takes v liberties, so the first gives the nominal values. */
    for (int v = 0; v <= VARIANTS && judgement.verdict != MF_VERDICT_MISCOMPILE; v++) {
        mf_case variant = mf_case_clone(&test);
        mf_dims taken = {0};
        while (taken.count < v) {
            liberty which = (liberty)mf_choose_between(&choices, plan->first, plan->end - 1);
            /* The envelope does not cover multiplying two sums out against each other. */
            if (which != DISTRIBUTE || mf_dims_find(taken, DISTRIBUTE) < 0)
                take_liberty(&variant, which, &choices);
            mf_dims_push(&taken, which);
        }
        judge_variant(&variant, &expectation, &choices, &judgement, seen);
        mf_case_free(&variant);
        if (judgement.verdict == MF_VERDICT_MISCOMPILE && plan->reports) {
            print_error("program %d, with the liberties %s: ", number, mf_dims_text(taken).text);
            report(&test, plan->latitude, &judgement);
        }
    }
    seen->escapes += judgement.verdict == MF_VERDICT_MISCOMPILE;
    mf_judgement_free(&judgement);
    mf_expectation_free(&expectation);
    mf_case_free(&test);
}

static outcome run_trial(trial plan) {
    outcome seen = {0};
    for (int number = 0; number < plan.programs; number++)
        try_program(&plan, number, &seen);
    return seen;
}

static void assert_sound(void **scale, mf_latitude latitude, mf_value_mix values) {
    int programs = 100 * *(const int *)*scale;
    outcome seen = run_trial((trial){latitude, values, REORDER_SUMS,
                                     latitude == MF_STRICT ? FUSE : DROP_BITS, programs, true});
    assert_int_equal(seen.escapes, 0);
    assert_true(seen.changes > programs / 4);
}

static void relaxed_holds_on_mixed_values(void **scale) {
    assert_sound(scale, MF_RELAXED, MF_VALUES_MIXED);
}

static void relaxed_holds_on_rounded_values(void **scale) {
    assert_sound(scale, MF_RELAXED, MF_VALUES_ROUNDED);
}

static void relaxed_holds_on_extreme_values(void **scale) {
    assert_sound(scale, MF_RELAXED, MF_VALUES_EXTREME);
}

static void strict_holds(void **scale) {
    assert_sound(scale, MF_STRICT, MF_VALUES_MIXED);
    assert_sound(scale, MF_STRICT, MF_VALUES_ROUNDED);
    assert_sound(scale, MF_STRICT, MF_VALUES_EXTREME);
}

/* Tries programs until the liberty changes a result, or until one escapes. */
static bool ever(mf_latitude latitude, liberty which, bool escapes) {
    enum { MOST_PROGRAMS = 300 };
    bool extreme = which == FLUSH || which == REORDER_TIES;
    trial plan = {latitude, extreme ? MF_VALUES_EXTREME : MF_VALUES_ROUNDED, which, which + 1};
    plan.diet = which == REORDER_TIES     ? MF_WORDS("sort", "compare", "iota")
                : which == USE_IDENTITIES ? MF_WORDS("exponential", "log", "multiply")
                                          : NULL;
    outcome seen = {0};
    for (int number = 0; number < MOST_PROGRAMS && !(escapes ? seen.escapes : seen.changes);
         number++)
        try_program(&plan, number, &seen);
    return escapes ? seen.escapes : seen.changes;
}

static void each_liberty_changes_results(void **state) {
    for (liberty which = REORDER_SUMS; which < DROP_BITS; which++)
        if (!ever(MF_STRICT, which, false))
            fail_msg("liberty %d never changed a result", which);
}

/* The identities mostly stay within the error that strict allows the functions themselves. */
static void each_relaxed_liberty_escapes_strict(void **state) {
    for (liberty which = FUSE; which < DROP_BITS; which++)
        if (which != USE_IDENTITIES && !ever(MF_STRICT, which, true))
            fail_msg("liberty %d never left the strict envelope", which);
}

static void each_illegal_liberty_escapes_relaxed(void **state) {
    for (liberty which = DROP_BITS; which < LIBERTY_COUNT; which++)
        assert_true(ever(MF_RELAXED, which, true));
}

int main(int count, char **arguments) {
    int scale = count > 1 ? (int)strtol(arguments[1], NULL, 10) : 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(relaxed_holds_on_mixed_values, &scale),
        cmocka_unit_test_prestate(relaxed_holds_on_rounded_values, &scale),
        cmocka_unit_test_prestate(relaxed_holds_on_extreme_values, &scale),
        cmocka_unit_test_prestate(strict_holds, &scale),
        cmocka_unit_test(each_liberty_changes_results),
        cmocka_unit_test(each_relaxed_liberty_escapes_strict),
        cmocka_unit_test(each_illegal_liberty_escapes_relaxed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
