/* Seeded properties of programs that are generated in vector and in linalg. */
#include "fuzz/corpus/cases.h"
#include "gen/mutator.h"
#include "ir/verify.h"
#include "reduce/reduce.h"
#include "tests/support.h"

static const char *const dialects[] = {"vector", "linalg"};

static mf_gen_options options_for(const char *dialect) {
    return (mf_gen_options){mf_find_dialect(test_registry(), mf_span_of(dialect)), MF_STRICT,
                            .ops = 20, .input_sets = 2};
}

static mf_case generate(const char *dialect, uint64_t seed, int64_t number) {
    mf_gen_options options = options_for(dialect);
    return mf_generate_numbered(test_registry(), NULL, &options, seed, number);
}

/* Frees it, and gives what its text reads back as. */
static mf_case through_text(mf_case test) {
    mf_buffer before = {0}, after = {0};
    mf_append_case(&before, &test);
    mf_case again = load_test_case(before.bytes);
    mf_append_case(&after, &again);
    assert_string_equal(before.bytes, after.bytes);
    MF_WALK (op, test.module->root)
        assert_false(mf_belies_name(op));
    mf_buffer_free(&before);
    mf_buffer_free(&after);
    mf_case_free(&test);
    return again;
}

static double sharpness_of(const mf_case *test) {
    mf_expectation expectation;
    assert_ok(mf_expect_case(test, MF_STRICT, test_limits(), &expectation, &error));
    assert_int_equal(expectation.sets.count, test->inputs.count);
    double sharpness = mf_sharpness(&expectation.all);
    mf_expectation_free(&expectation);
    return sharpness;
}

static void assert_no_vectors(mf_types types) {
    MF_EACH (i, types)
        assert_null(types.items[i]->vector);
}

static void cases_are_sharp_take_no_vectors_and_use_every_row(void **state) {
    enum { CASES = 1200 };
    const mf_registry *registry = test_registry();
    for (int d = 0; d < MF_COUNT(dialects); d++) {
        bool *made = mf_alloc((size_t)registry->kinds.count, sizeof *made);
        double sharpness = 0;
        int dynamic = 0;
        for (int number = 0; number < CASES; number++) {
            mf_case test = through_text(generate(dialects[d], 1, number));
            sharpness += sharpness_of(&test) / CASES;
            assert_no_vectors(mf_signature(test.entry)->inputs);
            assert_no_vectors(mf_signature(test.entry)->results);
            dynamic += !mf_are_static(mf_body(test.entry, 0)->arguments);
            MF_WALK (op, test.module->root)
                made[op->kind->index] = true;
            mf_case_free(&test);
        }
        assert_true(sharpness > 0.97);
        assert_true(dynamic > CASES / 10 || !mf_streq(dialects[d], "linalg"));
        MF_EACH (i, registry->kinds) {
            const mf_op_kind *kind = registry->kinds.items[i];
            if (mf_streq(kind->dialect->name, dialects[d]) && kind->def->weight >= 1 && !made[i])
                fail_msg("%s is never generated", kind->name);
        }
        free(made);
    }
}

static void mutants_verify_and_run(void **state) {
    enum { CASES = 60, GENERATIONS = 10 };
    int mutants = 0;
    for (int number = 0; number < CASES; number++) {
        mf_case test = generate(dialects[number % 2], 2, number), mutant;
        mf_gen_options options = options_for(dialects[number % 2]);
        mf_choices choices = mf_choices_from_seed(2, (uint64_t)number);
        for (int i = 0; i < GENERATIONS && mf_mutate(&test, &options, &choices, &mutant);
             i++, mutants++) {
            mf_case_free(&test);
            test = through_text(mutant);
            assert_true(sharpness_of(&test) >= 0.5);
        }
        mf_case_free(&test);
    }
    assert_at_least(mutants, CASES * GENERATIONS * 9 / 10);
}

static bool has_kind(void *kind, const mf_case *candidate) {
    assert_ok(mf_verify(candidate->module, &error));
    MF_WALK (op, candidate->module->root)
        if (op->kind == kind)
            return true;
    return false;
}

static void one_op_is_reduced_to_a_few(void **state) {
    enum { CASES = 60 };
    mf_limits limits = mf_fuzzing_limits();
    int left = 0;
    for (int number = 0; number < CASES; number++) {
        mf_case test = generate(dialects[number % 2], 3, number);
        const mf_op_kind *kind = NULL;
        int place = mf_count_ops(test.module->root) / 2;
        MF_WALK (op, test.module->root)
            kind = mf_is_counted(op) && place-- >= 0 ? op->kind : kind;
        mf_keep_only_inputs(&test, 0);
        mf_reduce(&test, &(mf_reduce_options){.latitude = MF_STRICT,
                                              .limits = &limits,
                                              .interesting = has_kind,
                                              .context = (void *)kind});
        assert_true(!kind || has_kind((void *)kind, &test));
        left += mf_count_ops(test.module->root);
        test = through_text(test);
        mf_case_free(&test);
    }
    assert_true(left < 2 * CASES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cases_are_sharp_take_no_vectors_and_use_every_row),
        cmocka_unit_test(mutants_verify_and_run),
        cmocka_unit_test(one_op_is_reduced_to_a_few),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
