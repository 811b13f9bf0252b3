/* Seeded properties of the mutator, and the entry points of the coverage-guided fuzzers. */
#include "fuzz/corpus/cases.h"
#include "fuzz/harness/entry.h"
#include "gen/mutation.h"
#include "gen/mutator.h"
#include "ir/sweep.h"
#include "ir/verify.h"
#include "tests/support.h"
#include "text/printer.h"

#include <stdio.h>

static char *text_of(const mf_case *test) {
    mf_buffer text = {0};
    mf_append_case(&text, test);
    return mf_buffer_take(&text);
}

static mf_case generate(const mf_target *target, int number, mf_gen_options *options) {
    *options = mf_options_for(test_registry(), target, &(mf_gen_options){.ops = 12}, number);
    return mf_generate_numbered(test_registry(), target, options, 5, number);
}

/* Chains of mutants and crossings. Each goes through a file, as under a fuzzer. MISFOLD_CHAINS asks
 * for more of them, and for the figures of docs/fuzzing.md. */
static void mutants_verify_and_are_conclusive(void **state) {
    enum { GENERATIONS = 20 };
    const char *asked = getenv("MISFOLD_CHAINS");
    int chains = asked ? (int)strtol(asked, NULL, 10) : 30;
    int made = 0, differ = 0, conclusive = 0;
    mf_target target = open_test_target("rewrite");
    for (int number = 0; number < chains; number++) {
        mf_gen_options options;
        mf_case donor = generate(&target, number + 3, &options),
                test = generate(&target, number, &options), mutant;
        mf_choices choices = mf_choices_from_seed(5, (uint64_t)number);
        for (int i = 0; i < GENERATIONS; i++) {
            if (i % 8 == 7 ? !mf_cross_over(&test, &donor, &options, &choices, &mutant)
                           : !mf_mutate(&test, &options, &choices, &mutant))
                continue;
            char *before = text_of(&test), *after = text_of(&mutant);
            mf_case_free(&test);
            mf_case_free(&mutant);
            test = load_test_case(after);
            mf_judgement judgement;
            assert_ok(mf_check(&target, &test, "", &judgement, &error));
            if (mf_is_finding(judgement.verdict))
                fail_msg("%s\n%s", judgement.reason, after);
            made++;
            differ += !mf_streq(before, after);
            conclusive += judgement.verdict == MF_VERDICT_AGREE;
            mf_judgement_free(&judgement);
            free(before);
            free(after);
        }
        mf_case_free(&test);
        mf_case_free(&donor);
    }
    mf_close_target(&target);
    int calls = chains * GENERATIONS;
    if (asked)
        printf("%d calls: %d mutants verify, %d differ, %d are conclusive\n", calls, made, differ,
               conclusive);
    assert_in_range(differ, calls * 90 / 100, calls);
    assert_in_range(conclusive, calls * 90 / 100, calls);
}

/* Whether one try of the change gives a different module that verifies. */
static bool try_alone(mf_change *change, const mf_case *test, const mf_gen_options *options,
                      mf_choices *choices) {
    mf_recording recording;
    assert_ok(mf_record_run(test, 0, MF_STRICT, test_limits(), &recording, &error));
    mf_case mutant = mf_case_clone(test);
    mf_mutation work = {&mutant, choices, &recording, .donor = test, .donor_recording = &recording};
    int seen = 0;
    MF_WALK (op, mutant.module->root)
        work.op = op->operands.count && mf_choose(choices, ++seen) == 0 ? op : work.op;
    mf_gen_start(&work.gen, &mutant, options, choices);
    bool worked = change(&work);
    mf_gen_end(&work.gen);
    if (worked) {
        mf_sweep_ops(mutant.module->root, false);
        mf_remove_unused_inputs(&mutant);
        worked = mf_verify(mutant.module, &(mf_error){0}) == MF_OK;
    }
    if (worked) {
        char *before = text_of(test), *after = text_of(&mutant);
        worked = !mf_streq(before, after);
        free(before);
        free(after);
    }
    mf_case_free(&mutant);
    mf_recording_free(&recording);
    return worked;
}

/* The driver tries again when a change fails, and would hide one that never works. */
static void every_change_works_in_every_dialect(void **state) {
    enum { TRIES = 400, ENOUGH = 3 };
    mf_change *const changes[] = {mf_insert_ops,     mf_insert_peephole,
                                  mf_append_ops,     mf_append_peepholes,
                                  mf_regenerate_op,  mf_replace_kind,
                                  mf_rewire_operand, mf_swap_operands,
                                  mf_delete_op,      mf_cut_operand,
                                  mf_drop_result,    mf_toggle_constant,
                                  mf_change_data,    mf_change_attr,
                                  mf_change_element, mf_change_size,
                                  mf_wrap_op,        mf_unwrap_op,
                                  mf_peel_trip,      mf_outline_ops,
                                  mf_inline_call,    mf_graft};
    mf_target target = open_test_target("rewrite");
    for (int i = 0; i < 2 * MF_COUNT(changes); i++) {
        mf_choices choices = mf_choices_from_seed(6, (uint64_t)i);
        int worked = 0;
        for (int number = i % 2; number < 2 * TRIES && worked < ENOUGH; number += 2) {
            mf_gen_options options;
            mf_case test = generate(&target, number, &options);
            worked += try_alone(changes[i / 2], &test, &options, &choices);
            mf_case_free(&test);
        }
        if (worked < ENOUGH)
            fail_msg("change %d seldom works in dialect %d", i / 2, i % 2);
    }
    mf_close_target(&target);
}

static bool takes_no_multiply_or_i8(const void *context, const mf_op *op) {
    return !strstr(op->name, "mul") &&
           (!op->results.count || mf_result_type(op, 0)->element.bits != 8);
}

static int count_refused(const mf_case *test) {
    int count = 0;
    MF_WALK (op, test->module->root)
        count += mf_is_counted(op) && !mf_has_trait(op, MF_CONSTANT) &&
                 !takes_no_multiply_or_i8(NULL, op);
    return count;
}

static void mutants_keep_to_what_the_target_accepts(void **state) {
    for (int number = 0; number < 20; number++) {
        mf_gen_options options = {
            mf_find_dialect(test_registry(), mf_span_of(number % 2 ? "arith" : "stablehlo")),
            MF_STRICT, 10, .habits = MF_SMALL_TENSORS, .accepts = takes_no_multiply_or_i8};
        mf_choices choices = mf_choices_from_seed(7, (uint64_t)number);
        mf_case test = mf_generate(test_registry(), &options, &choices), mutant;
        for (int i = 0; i < 20 && mf_mutate(&test, &options, &choices, &mutant); i++) {
            assert_in_range(count_refused(&mutant), 0, count_refused(&test));
            mf_case_free(&test);
            test = mutant;
        }
        mf_case_free(&test);
    }
}

static void unknown_ops_stay_in_place(void **state) {
    mf_case test = load_test_case(
        "// input: dense<[1, 2]> : tensor<2xi32>\n"
        "func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {\n"
        "  %0 = stablehlo.add %x, %x : tensor<2xi32>\n"
        "  %1 = \"my.op\"(%0) {level = #my<high>} : (tensor<2xi32>) -> tensor<2xi32>\n"
        "  %2 = stablehlo.multiply %1, %0 : tensor<2xi32>\n"
        "  return %2 : tensor<2xi32>\n}");
    mf_choices choices = mf_choices_from_seed(8, 0);
    for (int i = 0; i < 150; i++) {
        mf_case mutant;
        assert_true(
            mf_mutate(&test, &(mf_gen_options){.habits = MF_SMALL_TENSORS}, &choices, &mutant));
        char *text = mf_module_text(mutant.module);
        assert_contains(text, "{level = #my<high>} : (tensor<2xi32>) -> tensor<2xi32>");
        free(text);
        mf_case_free(i % 10 ? &mutant : &test);
        test = i % 10 ? test : mutant;
    }
    mf_case_free(&test);
}

static void a_borrowed_attribute_is_set_in_its_own_dialect(void **state) {
    mf_case test = load_test_case("func.func @main(%x: f32) -> i1 {\n"
                                  "  %0 = math.isnan %x : f32\n  return %0 : i1\n}");
    mf_set_int(mf_entry_block(&test)->first, "fastmath", 2);
    char *text = text_of(&test);
    assert_contains(text, "#arith.fastmath<nnan>");
    free(text);
    mf_case_free(&test);
}

static void a_fuzzer_finds_a_wrong_rule_and_its_artifact_is_a_case(void **state) {
    char *rules = scratch_file("wrong.rules", "(stablehlo.negate x) => x\n"),
         *name = mf_format("rewrite:%s", rules);
    mf_fuzzer fuzzer;
    mf_buffer input = {0}, report = {0};
    assert_ok(mf_fuzzer_open(&fuzzer, name, &error));
    mf_append(&input, "not a case");
    for (uint64_t seed = 0; seed < 2000 && !report.length; seed++) {
        mf_buffer child = {0};
        mf_fuzzer_mutate(&fuzzer, mf_buffer_span(&input), (mf_span){0}, 1 << 16, seed, &child);
        mf_buffer_free(&input);
        input = child;
        assert_ok(mf_fuzzer_check(&fuzzer, mf_buffer_span(&input), &report, &error));
    }
    assert_contains(mf_buffer_text(&report), "miscompile on rewrite:");
    command_result diff = run_misfold_with(MF_WORDS("diff", "-"), input.bytes);
    assert_int_equal(diff.status, 1);

    mf_buffer smaller = {0}, fitted = {0};
    mf_fuzzer_trim(&fuzzer, mf_buffer_span(&input), 1, &smaller);
    assert_in_range(smaller.length, 1, input.length - 1);
    mf_fuzzer_mutate(&fuzzer, mf_buffer_span(&input), (mf_span){0}, 10, 1, &fitted);
    assert_int_equal(fitted.length, 0);
    command_result_free(&diff);
    mf_buffer_free(&smaller);
    mf_buffer_free(&input);
    mf_buffer_free(&report);
    mf_fuzzer_close(&fuzzer);
    free(name);
    free(rules);
}

/* Returns how many cases it took, or `most`. */
static int runs_to_find(const char *rule, int most) {
    char *rules = scratch_file("deep.rules", rule), *name = mf_format("rewrite:%s", rules);
    mf_fuzzer fuzzer;
    mf_buffer report = {0};
    assert_ok(mf_fuzzer_open(&fuzzer, name, &error));
    int runs = 0;
    for (; runs < most && !report.length; runs++) {
        mf_buffer child = {0};
        mf_fuzzer_mutate(&fuzzer, (mf_span){0}, (mf_span){0}, 1 << 16, (uint64_t)runs, &child);
        assert_ok(mf_fuzzer_check(&fuzzer, mf_buffer_span(&child), &report, &error));
        mf_buffer_free(&child);
    }
    mf_buffer_free(&report);
    mf_fuzzer_close(&fuzzer);
    free(name);
    free(rules);
    return runs;
}

/* No random case has any of these. Between them they want each kind of thing. */
static void the_dictionary_leads_to_deep_rules(void **state) {
    enum { MOST_RUNS = 4000 };
    static const char *const rules[] = {
        "(stablehlo.add (stablehlo.multiply x (const [37])) (stablehlo.negate (stablehlo.abs x)))"
        " => x\n",
        "(arith.xori (arith.andi (arith.addi x y) (const [c])) (arith.ori y x)) && c == 91 => x\n",
        "(stablehlo.negate (stablehlo.reverse {dimensions = [0]} (stablehlo.concatenate x x x x)))"
        " => (stablehlo.concatenate {dimension = 0} x x x x)\n",
        "(stablehlo.abs <t> (stablehlo.dot_general {dot_dimension_numbers = #stablehlo.dot<"
        "lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [1]>} (stablehlo.sine x) "
        "_))"
        " => (const <t> [0])\n",
        "(stablehlo.negate <t> (stablehlo.reduce (stablehlo.abs x) _ (yield (stablehlo.xor _ _))))"
        " => (const <t> [1])\n",
    };
    for (int i = 0; i < MF_COUNT(rules); i++)
        if (runs_to_find(rules[i], MOST_RUNS) == MOST_RUNS)
            fail_msg("not found: %s", rules[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mutants_verify_and_are_conclusive),
        cmocka_unit_test(every_change_works_in_every_dialect),
        cmocka_unit_test(mutants_keep_to_what_the_target_accepts),
        cmocka_unit_test(unknown_ops_stay_in_place),
        cmocka_unit_test(a_borrowed_attribute_is_set_in_its_own_dialect),
        cmocka_unit_test(a_fuzzer_finds_a_wrong_rule_and_its_artifact_is_a_case),
        cmocka_unit_test(the_dictionary_leads_to_deep_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
