/* Profiles: reading them, keeping to them, and finding them by probing. */
#include "format/profile_file.h"
#include "fuzz/corpus/cases.h"
#include "fuzz/probe/probe.h"
#include "gen/mutator.h"
#include "tests/support.h"

#define SMALL "corpus/profile/small.profile"

static mf_profile *parse(const char *text) {
    mf_profile *profile;
    assert_ok(mf_parse_profile(test_registry(), mf_span_of(text), &profile, &error));
    return profile;
}

static const mf_op_kind *kind_named(const char *name) {
    return mf_find_kind(test_registry(), mf_span_of(name));
}

static void a_bad_profile_is_explained(void **state) {
    static const char *const faults[][2] = {
        {"", "is empty"},
        {"types: f32\n", "1:1: error: a profile begins with"},
        {"profile: 2\n", "format 1, not '2'"},
        {"profile: 1\ntypes: f32, f33\n", "2:13: error: 'f33' is no element type"},
        {"profile: 1\nranks: 4..2\n", "expected a range"},
        {"profile: 1\nops: stablehlo.plus\n", "no op named 'stablehlo.plus'"},
        {"profile: 1\nrank: 1..2\n", "with one of the keys"},
        {"profile: 1\nranks: 9..\n", "cannot generate a case that keeps to the profile"},
    };
    for (int i = 0; i < MF_COUNT(faults); i++)
        expect_run(run_misfold_with(MF_WORDS("gen", "--profile", "-", "--ops", "2"), faults[i][0]),
                   2, faults[i][1]);
    expect_run(run_misfold("gen", "--focus", "add"), 2, "full name");
    expect_run(run_misfold("fuzz", "--target", "cc:cc", "--focus", "stablehlo.fft", "--ops", "1"),
               2, "cannot generate 'stablehlo.fft' for this target");
    expect_run(run_misfold("gen", "--profile", SMALL, "--focus", "stablehlo.pad"), 2,
               "the profile does not list");
}

/* What the profile in the test below says, checked without it. */
static void assert_within(const mf_case *test) {
    bool focused = false;
    MF_WALK (op, test->module->root) {
        assert_contains("func return constant add subtract reduce transpose tanh", op->def->name);
        focused |= mf_streq(op->name, "stablehlo.transpose");
        MF_EACH (i, op->operands) {
            const mf_type *type = mf_operand_type(op, i);
            assert_true(mf_same_element(type->element, MF_F32) ||
                        (mf_same_element(type->element, MF_INT(8)) &&
                         !mf_streq(op->name, "stablehlo.subtract")));
            assert_in_range(type->rank, 0, 3);
            for (int d = 0; d < type->rank; d++)
                assert_in_range(type->sizes[d], 2, 5);
        }
    }
    assert_true(focused);
}

static void cases_and_their_mutants_keep_to_the_profile_and_the_focus(void **state) {
    mf_profile *profile = parse("profile: 1\ntypes: f32, i8\nranks: ..3\nsizes: 2..5\n"
                                "ops: stablehlo.add stablehlo.reduce stablehlo.transpose\n"
                                "ops: stablehlo.subtract, stablehlo.tanh on f32\n");
    mf_target target = open_test_target("lower");
    mf_hold_to_profile(&target, profile);
    mf_gen_options options = {mf_find_dialect(test_registry(), mf_span_of("stablehlo")), .ops = 8,
                              .profile = profile, .focus = kind_named("stablehlo.transpose")};
    options = mf_options_for(test_registry(), &target, &options, 0);
    int mutants = 0;
    for (int number = 0; number < 100; number++) {
        mf_choices choices = mf_choices_from_seed(1, (uint64_t)number);
        mf_case test = mf_generate(test_registry(), &options, &choices), mutant;
        assert_within(&test);
        for (int i = 0; i < 4; i++) {
            if (!mf_mutate(&test, &options, &choices, &mutant))
                continue;
            assert_within(&mutant);
            mf_case_free(&mutant);
            mutants++;
        }
        mf_case_free(&test);
    }
    assert_true(mutants > 200);
    mf_close_target(&target);
    mf_profile_free(profile);
}

static void focus_chooses_the_dialect(void **state) {
    expect_run(run_misfold("gen", "--focus", "scf.while", "--ops", "3"), 0, "scf.while");
}

static void a_profile_of_one_op_with_a_region_comes_to_an_end(void **state) {
    expect_run(run_misfold_with(MF_WORDS("gen", "--profile", "-", "--ops", "2", "--count", "5"),
                                "profile: 1\nops: tensor.generate\n"),
               0, "tensor.generate");
}

static void the_reducer_keeps_to_the_profile(void **state) {
    const char *text = "func.func @main(%x: tensor<6x4xf32>) -> tensor<6x4xf32> {\n"
                       "  %a = stablehlo.add %x, %x : tensor<6x4xf32>\n"
                       "  %r = stablehlo.tanh %a : tensor<6x4xf32>\n"
                       "  return %r : tensor<6x4xf32>\n}\n";
    char *path = scratch_file("wide.profile", "profile: 1\nranks: 2..\nsizes: 3..\n"),
         *flag = mf_format("--profile=%s", path);
    for (int held = 0; held < 2; held++) {
        command_result result = run_misfold_with(
            MF_WORDS("reduce", "-", "--test", "grep -q tanh", held ? flag : NULL), text);
        assert_int_equal(result.status, 0);
        mf_case reduced = load_test_case(result.out);
        const mf_type *type = mf_signature(reduced.entry)->results.items[0];
        assert_int_equal(type->rank == 2 && type->sizes[0] >= 3 && type->sizes[1] >= 3, held);
        assert_null(strstr(result.out, "stablehlo.add"));
        mf_case_free(&reduced);
        command_result_free(&result);
    }
    free(flag);
    free(path);
}

/* A compiler with known gaps, which gives back the module that it is given. */
static const char *gap_at(const mf_op *op) {
    MF_EACH (i, op->operands) {
        const mf_type *type = mf_operand_type(op, i);
        if (!mf_same_element(type->element, MF_F32) && !mf_same_element(type->element, MF_I32) &&
            !mf_is_bool(type->element))
            return "cannot hold this type";
        for (int d = 0; d < type->rank; d++)
            if (d >= 3 || type->sizes[d] < 1 || type->sizes[d] > 100)
                return "cannot hold this shape";
    }
    bool integer_product =
        mf_streq(op->name, "stablehlo.multiply") && mf_is_integer(mf_main_element(op));
    return integer_product || mf_streq(op->name, "stablehlo.sort") ? "has no kernel" : NULL;
}

static mf_status run_gappy(mf_target *target, const mf_case *test, const char *options,
                           mf_outcome *outcome, mf_error *error) {
    MF_WALK (op, test->module->root) {
        if (gap_at(op) || mf_streq(op->name, "stablehlo.cosine")) {
            mf_outcome_fail(outcome, gap_at(op) ? MF_VERDICT_UNSUPPORTED : MF_VERDICT_CRASH,
                            "'%s' %s", op->name, gap_at(op) ? gap_at(op) : "overflows the stack");
            return MF_OK;
        }
    }
    return MF_OK;
}

static void a_probe_finds_the_gaps_and_no_others(void **state) {
    const mf_target_def gappy = {"gappy", .latitude = MF_RELAXED, .profile = "dialect: stablehlo",
                                 .run = run_gappy};
    mf_target target = {test_registry(), test_limits()};
    assert_ok(mf_start_target(&target, &gappy, "gappy", &error));
    mf_probe probe = {&target, mf_find_dialect(test_registry(), mf_span_of("stablehlo"))};
    assert_ok(mf_run_probe(&probe, &error));
    mf_buffer text = {0};
    mf_append_profile(&text, test_registry(), probe.profile);
    for (const char *const *line =
             MF_WORDS("ranks: 0..3\n", "sizes: 1..100\n", "elements: 0..\n",
                      "ops: stablehlo.multiply on f32\n", "ops: stablehlo.add\n",
                      "ops: stablehlo.sine\n", "ops: stablehlo.while\n", "ops: stablehlo.reduce\n",
                      "ops: stablehlo.gather\n", "ops: stablehlo.convert\n");
         *line; line++)
        assert_contains(text.bytes, *line);
    assert_null(strstr(text.bytes, "sort"));
    assert_null(strstr(text.bytes, "stablehlo.cosine"));
    assert_int_equal(probe.profile->types.count, 3);
    assert_int_equal(probe.refused, 0);

    mf_profile *read = parse(text.bytes);
    assert_true(mf_is_refusal(read, "'stablehlo.fft' has no kernel"));
    assert_false(mf_is_refusal(read, "'stablehlo.cosine' overflows the stack"));
    mf_profile_free(read);
    mf_buffer_free(&text);
    mf_probe_free(&probe);
    mf_close_target(&target);
}

static void a_probe_of_a_broken_wrapper_says_why(void **state) {
    expect_run(run_misfold("probe", "--target", "run:echo 'no module named iree' >&2; false"), 3,
               "no module named iree");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_profile_is_explained),
        cmocka_unit_test(cases_and_their_mutants_keep_to_the_profile_and_the_focus),
        cmocka_unit_test(focus_chooses_the_dialect),
        cmocka_unit_test(a_profile_of_one_op_with_a_region_comes_to_an_end),
        cmocka_unit_test(the_reducer_keeps_to_the_profile),
        cmocka_unit_test(a_probe_finds_the_gaps_and_no_others),
        cmocka_unit_test(a_probe_of_a_broken_wrapper_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
