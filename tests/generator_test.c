/* Seeded properties of the generator, the mutator, the reducer and packing. */
#include "fuzz/corpus/cases.h"
#include "gen/mutator.h"
#include "ir/verify.h"
#include "oracles/run/pack.h"
#include "reduce/reduce.h"
#include "rewrite/pattern.h"
#include "tests/support.h"

static mf_gen_options options_for(int64_t number) {
    mf_gen_options options = {.latitude = MF_RELAXED, .ops = 20, .input_sets = 2};
    return mf_options_for(test_registry(), NULL, &options, number);
}

static mf_case generate(uint64_t seed, int64_t number) {
    mf_gen_options options = options_for(number);
    return mf_generate_numbered(test_registry(), NULL, &options, seed, number);
}

static char *text_of(const mf_case *test) {
    mf_buffer text = {0};
    mf_append_case(&text, test);
    return mf_buffer_take(&text);
}

static void cases_are_sharp_survive_a_file_and_use_every_row(void **state) {
    enum { CASES = 2500 };
    const mf_registry *registry = test_registry();
    bool *made = mf_alloc((size_t)registry->kinds.count, sizeof *made);
    double sharpness = 0;
    for (int number = 0; number < CASES; number++) {
        mf_case test = generate(1, number);
        char *text = text_of(&test);
        mf_case again = load_test_case(text);
        char *text_again = text_of(&again);
        assert_string_equal(text, text_again);
        mf_expectation expectation;
        assert_ok(mf_expect_case(&again, MF_RELAXED, test_limits(), &expectation, &error));
        assert_int_equal(expectation.sets.count, 1);
        sharpness += mf_sharpness(&expectation.all) / CASES;
        MF_WALK (op, test.module->root)
            made[op->kind->index] = true;
        mf_expectation_free(&expectation);
        free(text);
        free(text_again);
        mf_case_free(&again);
        mf_case_free(&test);
    }
    assert_true(sharpness > 0.97);
    MF_EACH (i, registry->kinds) {
        const mf_op_kind *kind = registry->kinds.items[i];
        if (mf_streq(kind->dialect->name, "stablehlo") && kind->def->weight > 0 &&
            kind->def->takes != MF_QUANTIZED && !made[i])
            fail_msg("%s is never generated", kind->name);
    }
    free(made);
}

static bool is_op(const mf_value *value, const char *name) {
    return value->op && mf_streq(value->op->def->name, name);
}

static void some_cases_have_a_softmax_and_some_a_huge_layer(void **state) {
    mf_patterns *patterns = mf_patterns_new(test_registry(), NULL);
    int softmaxes = 0, huge_products = 0;
    for (int number = 0; number < 3000; number++) {
        mf_gen_options options = {.latitude = MF_RELAXED,
                                  .ops = 8,
                                  .habits = MF_HUGE_TENSORS,
                                  .planter = &patterns->planter};
        mf_case test = mf_generate_numbered(test_registry(), NULL, &options, 5, number);
        MF_WALK (op, test.module->root) {
            softmaxes += mf_streq(op->def->name, "divide") &&
                         is_op(mf_operand_value(op, 0), "exponential") &&
                         is_op(mf_operand_value(op, 1), "broadcast_in_dim");
            huge_products += mf_streq(op->def->name, "dot_general") &&
                             mf_dims_product(mf_shape_of(mf_result_type(op, 0))) > 30000;
        }
        mf_case_free(&test);
    }
    mf_patterns_free(patterns);
    assert_at_least(softmaxes, 15);
    assert_at_least(huge_products, 6);
}

static void mutants_verify_and_differ(void **state) {
    enum { CASES = 60, GENERATIONS = 15 };
    int changed = 0;
    for (int number = 0; number < CASES; number++) {
        mf_case test = generate(2, number), mutant;
        mf_gen_options options = options_for(number);
        mf_choices choices = mf_choices_from_seed(2, (uint64_t)number);
        for (int i = 0; i < GENERATIONS && mf_mutate(&test, &options, &choices, &mutant); i++) {
            char *before = text_of(&test), *after = text_of(&mutant);
            changed += !mf_streq(before, after);
            mf_case_free(&test);
            mf_case_free(&mutant);
            test = load_test_case(after);
            free(before);
            free(after);
        }
        mf_case_free(&test);
    }
    assert_true(changed > CASES * GENERATIONS * 9 / 10);
}

static bool has_kind(void *kind, const mf_case *candidate) {
    mf_expectation expectation;
    assert_ok(mf_verify(candidate->module, &error));
    assert_ok(mf_expect_case(candidate, MF_RELAXED, test_limits(), &expectation, &error));
    assert_int_equal(expectation.sets.count, 1);
    mf_expectation_free(&expectation);
    MF_WALK (op, candidate->module->root)
        if (op->kind == kind)
            return true;
    return false;
}

/* The op to keep may be deep in a region, and may need a body and constants of its own. */
static void reduction_stays_valid_and_ends_small(void **state) {
    enum { CASES = 120 };
    mf_limits limits = mf_fuzzing_limits();
    int left = 0;
    for (int number = 0; number < CASES; number++) {
        mf_case test = generate(3, number);
        const mf_op_kind *kind = NULL;
        int place = mf_count_ops(test.module->root) / 2;
        MF_WALK (op, test.module->root)
            kind = mf_is_counted(op) && place-- >= 0 ? op->kind : kind;
        mf_keep_only_inputs(&test, 0);
        mf_reduce(&test, &(mf_reduce_options){.latitude = MF_RELAXED,
                                              .limits = &limits,
                                              .interesting = has_kind,
                                              .context = (void *)kind});
        assert_true(!kind || has_kind((void *)kind, &test));
        left += mf_count_ops(test.module->root);
        mf_case_free(&test);
    }
    assert_in_range(left, CASES / 2, 2 * CASES);
}

static void a_pack_gives_its_members_results(void **state) {
    enum { MEMBERS = 30 };
    mf_case cases[MEMBERS];
    mf_expectation expectations[MEMBERS], whole;
    for (int i = 0; i < MEMBERS; i++) {
        cases[i] = generate(4, i);
        assert_ok(mf_expect_case(&cases[i], MF_NOMINAL, test_limits(), &expectations[i], &error));
    }
    mf_pack pack = mf_pack_begin(test_registry(), false);
    for (int i = 0; i < MEMBERS; i++)
        mf_pack_add(&pack, &cases[i], &expectations[i]);
    mf_pack_finish(&pack);
    assert_ok(mf_verify(pack.test.module, &error));
    assert_ok(mf_expect_case(&pack.test, MF_NOMINAL, test_limits(), &whole, &error));
    int next = 0;
    for (int i = 0; i < MEMBERS; i++) {
        MF_EACH (j, expectations[i].results.items[0])
            assert_true(mf_tensors_identical(expectations[i].results.items[0].items[j],
                                             whole.results.items[0].items[next++]));
        mf_expectation_free(&expectations[i]);
        mf_case_free(&cases[i]);
    }
    assert_int_equal(next, whole.results.items[0].count);
    mf_expectation_free(&whole);
    mf_pack_free(&pack);
}

/* A hunt may draw any policy, so none may make the generator fail or run for ever. */
static void any_policy_gives_valid_cases(void **state) {
    for (uint64_t seed = 0; seed < 90; seed++) {
        mf_arena arena = {0};
        mf_choices drawing = mf_choices_from_seed(seed, 1), choices = mf_choices_from_seed(seed, 0);
        MF_EACH_WEIGHT (weight)
            assert_true(
                mf_set_weight(&arena, &choices.policy, mf_span_of(weight->name),
                              seed < 6 ? 100 * (int)(seed / 3) : 50 * mf_choose(&drawing, 3)));
        const char *dialect = MF_WORDS("stablehlo", "arith", "tf")[seed % 3];
        mf_gen_options options = {mf_find_dialect(test_registry(), mf_span_of(dialect)), MF_RELAXED,
                                  .ops = 12, .peepholes = MF_FEW_PEEPHOLES};
        mf_case test = mf_generate(test_registry(), &options, &choices);
        assert_ok(mf_verify(test.module, &error));
        mf_case_free(&test);
        mf_arena_free(&arena);
    }
}

static void a_name_has_one_usual_weight(void **state) {
    MF_EACH_WEIGHT (weight)
        MF_EACH_WEIGHT (other)
            if (mf_streq(weight->name, other->name) && weight->usual != other->usual)
                fail_msg("%s is both %d and %d", weight->name, (int)weight->usual,
                         (int)other->usual);
}

static void a_profile_sets_weights(void **state) {
    char *always = scratch_file("always", "profile: 1\nweights: arith.overflow_flags=100\n"),
         *never = scratch_file("never", "profile: 1\nweights: arith.over*=0, peephole.flags=0\n"),
         *wrong = scratch_file("wrong", "profile: 1\nweights: arith.overflow=0\n");
    expect_run(run_misfold("gen", "--focus", "arith.addi", "--seed", "1", "--ops", "60",
                           "--profile", always),
               0, "overflow<");
    command_result plain = run_misfold("gen", "--focus", "arith.addi", "--seed", "1", "--ops", "60",
                                       "--profile", never);
    assert_null(strstr(plain.out, "overflow<"));
    expect_run(plain, 0, "arith.addi");
    expect_run(run_misfold("weights", "--profile", never), 0, "weights: arith.overflow_flags=0\n");
    expect_run(run_misfold("weights", "--profile", wrong), 2,
               "no weight is named 'arith.overflow'");
    free(always);
    free(never);
    free(wrong);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_policy_gives_valid_cases),
        cmocka_unit_test(a_name_has_one_usual_weight),
        cmocka_unit_test(a_profile_sets_weights),
        cmocka_unit_test(cases_are_sharp_survive_a_file_and_use_every_row),
        cmocka_unit_test(some_cases_have_a_softmax_and_some_a_huge_layer),
        cmocka_unit_test(mutants_verify_and_differ),
        cmocka_unit_test(reduction_stays_valid_and_ends_small),
        cmocka_unit_test(a_pack_gives_its_members_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
