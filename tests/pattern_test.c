/* Patterns: those that misfold ships, a user's, and those that it cuts out of models. */
#include "fuzz/campaign/bandit.h"
#include "ir/verify.h"
#include "rewrite/pattern.h"
#include "tests/hunt_support.h"

static mf_gen_options options_in(const mf_dialect *dialect) {
    return (mf_gen_options){dialect, MF_RELAXED, .ops = 20, .input_sets = 1};
}

static int count_unplantable(const mf_patterns *patterns, int first) {
    int failures = 0;
    for (int i = first; i < patterns->rules.cases.count; i++) {
        const mf_rule_case *rule = patterns->rules.cases.items[i];
        bool planted = false;
        MF_EACH (j, patterns->lists) {
            const mf_pattern_list *list = &patterns->lists.items[j];
            mf_gen_options options = options_in(list->dialect);
            MF_EACH (k, list->shipped)
                planted =
                    planted || (list->shipped.items[k]->rule == rule &&
                                mf_can_plant(list->shipped.items[k], test_registry(), &options));
        }
        const mf_written_rule *written = &patterns->rules.written.items[rule->written];
        if (!planted)
            print_error("%s, alternative %d, is never planted\n", written->label,
                        i - written->first_case + 1);
        failures += !planted;
    }
    return failures;
}

static void add_file(mf_patterns *patterns, const char *path) {
    char *whole = mf_format("%s/%s", getenv("CHECKOUT"), path);
    mf_buffer text = {0};
    mf_error error;
    assert_int_equal(mf_read_file(whole, test_limits(), &text, &error), MF_OK);
    if (mf_add_patterns(patterns, path, mf_buffer_span(&text), false, test_limits(), &error) !=
        MF_OK)
        fail_msg("%s:%d:%d: %s", path, error.location.line, error.location.column, error.message);
    mf_buffer_free(&text);
    free(whole);
}

static void every_shipped_pattern_can_be_planted(void **state) {
    mf_profile *none = mf_profile_new();
    mf_patterns *patterns = mf_patterns_new(test_registry(), none);
    char *paths = shell_output(0, "cd \"$CHECKOUT\" && find src oracles -name '*.patterns' | sort");
    for (char *path = strtok(paths, "\n"); path; path = strtok(NULL, "\n"))
        add_file(patterns, path);
    assert_at_least(patterns->rules.cases.count, 700);
    assert_int_equal(count_unplantable(patterns, 0), 0);
    free(paths);
    mf_patterns_free(patterns);
    mf_profile_free(none);
}

/* How many of the cases have the pattern, as the matcher of rules sees it. */
static int count_matches(const char *text, bool broken, int cases) {
    mf_profile *none = mf_profile_new();
    mf_patterns *patterns = mf_patterns_new(test_registry(), none);
    assert_ok(mf_add_patterns(patterns, "test", mf_span_of(text), true, test_limits(), &error));
    const mf_pattern_list *list = patterns->lists.items;
    while (!list->users.count)
        list++;
    mf_gen_options options = options_in(list->dialect);
    int matches = 0;
    for (int seed = 0; seed < cases; seed++) {
        mf_choices choices = mf_choices_from_seed((uint64_t)seed, 0);
        mf_case test = {.module = mf_module_new(test_registry())};
        test.entry = mf_function_new(test.module, "main", true);
        mf_push(&test.inputs, (mf_tensors){0});
        mf_gen gen;
        mf_datum names[MF_MOST_NAMES];
        mf_gen_start(&gen, &test, &options, &choices);
        mf_op *root = mf_plant(&gen, list->users.items[0], broken);
        matches += root && mf_match(list->users.items[0]->rule, root, names);
        mf_finish_function(test.entry, root ? root->results : (mf_values){0});
        assert_ok(mf_verify(test.module, &error));
        mf_gen_end(&gen);
        mf_case_free(&test);
    }
    mf_patterns_free(patterns);
    mf_profile_free(none);
    return matches;
}

static void a_pattern_matches_its_rule_and_a_near_miss_seldom_does(void **state) {
    static const char *const rules[] = {
        "(arith.divui (arith.muli x (const [c])) (const [c])) && is_pow2(c) => x",
        "(stablehlo.subtract <t> (stablehlo.add x y) x) && is_int(t) => y",
        "(stablehlo.transpose {permutation = p} (stablehlo.transpose {permutation = p} x)) => x",
        "(stablehlo.select (stablehlo.compare {comparison_direction = LT} x y) x y) => x"};
    for (int i = 0; i < MF_COUNT(rules); i++) {
        int whole = count_matches(rules[i], false, 200),
            broken = count_matches(rules[i], true, 200);
        print_message("%d, and %d when broken: %s\n", whole, broken, rules[i]);
        assert_at_least(whole, 120);
        assert_in_range(broken, 1, whole - 20);
    }
}

#define DEEP                                                                                       \
    "(arith.xori (arith.shli (arith.addi x (const [5])) (const [3])) (arith.ori (arith.muli x x) " \
    "(const [9])))"

static void a_users_pattern_finds_what_generation_does_not(void **state) {
    free(scratch_file("deep.rules", DEEP " => x\n"));
    free(scratch_file("deep.patterns", "\xEF\xBB\xBF// Saved on Windows.\r\n" DEEP "\r\n"));
    const char *hunt = "misfold fuzz --target rewrite:deep.rules --cases 150 --seed 1 --jobs 1 ";
    char *blind = mf_format("%s --out blind", hunt),
         *aimed = mf_format("%s --out aimed --patterns deep.patterns", hunt);
    free(shell_output(3, blind));
    expect_shell(1, "deep.rules:1", aimed);
    free(blind);
    free(aimed);
}

static void a_pattern_that_is_wrong_is_named(void **state) {
    static const char *const files[][2] = {
        {"(arith.addi x y)\n(arith.sum x y)\n", "bad:2:2: error: unknown op 'arith.sum'"},
        {"(arith.addi x (const [n + 1]))\n", "unbound name 'n'"},
        {"(arith.addi x y) && is_float(x)\n", "bad:1:1: error: misfold cannot plant this pattern"},
        {"(onnx.Relu (arith.addi x y))\n", "no programs that have all of this pattern's ops"},
        {"weight 0\n(arith.addi x y)\n", "a weight is a number from 1 to 100"},
        {"// Nothing.\n", "has no pattern"}};
    for (int i = 0; i < MF_COUNT(files); i++) {
        free(scratch_file("bad", files[i][0]));
        expect_shell(2, files[i][1], "misfold fuzz --patterns bad --cases 1 --out none 2>&1");
    }
}

static void a_model_is_cut_into_small_seeds(void **state) {
    mf_buffer text = {0};
    mf_append(&text, "!x = tensor<128x768xf32>\n"
                     "func.func @main(%x0: !x, %w: tensor<768x768xf32>) -> !x {\n");
    for (int i = 0; i < 3; i++)
        mf_appendf(&text,
                   "%%p%d = stablehlo.dot %%x%d, %%w : (!x, tensor<768x768xf32>) -> !x\n"
                   "%%h%d = stablehlo.reshape %%p%d : (!x) -> tensor<128x12x64xf32>\n"
                   "%%r%d = stablehlo.reverse %%h%d, dims = [1] : tensor<128x12x64xf32>\n"
                   "%%j%d = stablehlo.reshape %%r%d : (tensor<128x12x64xf32>) -> !x\n"
                   "%%x%d = stablehlo.tanh %%j%d : !x\n",
                   i, i, i, i, i, i, i, i, i + 1, i);
    mf_append(&text, "return %x3 : !x\n}\n");
    free(scratch_file("model.mlir", text.bytes));
    free(scratch_file("layer.rules",
                      "(stablehlo.tanh (stablehlo.reshape (stablehlo.reverse (stablehlo.reshape "
                      "p:(stablehlo.dot _ _))))) => (stablehlo.tanh p)\n"));
    expect_shell(1, "layer.rules:1",
                 "mkdir models && mv model.mlir models\n"
                 "misfold fuzz --target rewrite:layer.rules --corpus models --cases 60 --seed 1 "
                 "--jobs 1 --out cut");
    mf_buffer_free(&text);
}

static void the_bandit_favours_a_policy_that_reaches_new_passes(void **state) {
    enum { GOOD = 7, ROUNDS = 40, DRAWS = 1000 };
    mf_bandit *bandit = mf_alloc(1, sizeof *bandit);
    for (int round = 0; round < ROUNDS; round++)
        for (int policy = 0; policy < MF_POLICIES; policy++) {
            mf_strings passes = {0};
            mf_push(&passes, mf_strdup("common"));
            mf_push(&passes, mf_format("pass%d", policy == GOOD ? round : -1));
            mf_settle_batch(bandit, policy, mf_note_fired(bandit, &passes), 0.1);
            mf_strings_free(&passes);
        }
    mf_choices choices = mf_choices_from_seed(1, 0);
    int good = 0, poor = 0;
    for (int i = 0; i < DRAWS; i++) {
        good += mf_is_worth_a_batch(bandit, GOOD, &choices);
        poor += mf_is_worth_a_batch(bandit, GOOD + 1, &choices);
    }
    assert_int_equal(good, DRAWS);
    assert_in_range(poor, DRAWS / 20, DRAWS / 5);
    free(bandit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shipped_pattern_can_be_planted),
        cmocka_unit_test(a_pattern_matches_its_rule_and_a_near_miss_seldom_does),
        cmocka_unit_test(a_users_pattern_finds_what_generation_does_not),
        cmocka_unit_test(a_pattern_that_is_wrong_is_named),
        cmocka_unit_test(a_model_is_cut_into_small_seeds),
        cmocka_unit_test(the_bandit_favours_a_policy_that_reaches_new_passes)};
    return cmocka_run_group_tests(tests, enter_scratch, NULL);
}
