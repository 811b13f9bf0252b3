/* Generated tosa, against each release of MLIR. tests/mlir/tosa has the meaning of each op. */
#include "fuzz/corpus/cases.h"
#include "gen/mutator.h"
#include "oracles/engines/mlir/mlir.h"
#include "tests/support.h"
#include "text/printer.h"

enum { CASES = 250 };

static bool is_in_release(const mf_op_kind *kind, int release) {
    const char *lacking = release == 16   ? "int_div intdiv reduce_product erf sin cos fft2d"
                          : release == 19 ? "div intdiv reduce_product"
                                          : "div int_div reduce_prod fully_connected";
    return !mf_has_word(lacking, kind->def->name);
}

/* MLIR's own verifier is the judge of the forms. */
static void check_release(const char *name, int release) {
    mf_target target = open_test_target(name);
    const mf_registry *registry = test_registry();
    mf_gen_options options = {.dialect = mf_find_dialect(registry, mf_span_of("tosa")), .ops = 20};
    mf_buffer text = {0};
    for (int i = 0; i < CASES; i++) {
        mf_case test = mf_generate_numbered(registry, &target, &options, 1, i);
        mf_print_module(&text, test.module, (mf_print_options){0});
        mf_case_free(&test);
    }
    MF_EACH (i, registry->kinds) {
        const mf_op_kind *kind = registry->kinds.items[i];
        if (kind->dialect != options.dialect || !kind->def->generate)
            continue;
        char *quoted = mf_format("\"%s\"", kind->name);
        if (!is_in_release(kind, release)) {
            assert_null(strstr(text.bytes, quoted));
        } else if (!strstr(text.bytes, quoted)) {
            options.focus = kind;
            mf_case test = mf_generate_numbered(registry, &target, &options, 1, 0);
            mf_print_module(&text, test.module, (mf_print_options){0});
            assert_contains(text.bytes, quoted);
            mf_case_free(&test);
        }
        free(quoted);
    }
    mf_process process = {0};
    mf_outcome outcome = {.failure = MF_VERDICT_AGREE};
    assert_ok(mf_run_mlir_opt(&target, "", mf_buffer_span(&text), &process, &outcome, &error));
    if (outcome.failure == MF_VERDICT_AGREE)
        mf_outcome_read(&outcome, &target, name, mf_buffer_span(&process.received));
    if (outcome.failure != MF_VERDICT_AGREE)
        fail_msg("%s: %s", name, outcome.message);
    MF_WALK (op, outcome.stages.items[0].module->root)
        assert_false(op->misfit);
    mf_outcome_free(&outcome);
    mf_process_free(&process);
    mf_buffer_free(&text);
    mf_close_target(&target);
}

static void each_release_takes_its_cases_and_prints_what_misfold_reads(void **state) {
    check_release("mlir-opt@16", 16);
    check_release("mlir-opt@19", 19);
    check_release("mlir-opt@22", 22);
}

static void mutants_are_defined_and_most_are_valid_to_mlir(void **state) {
    enum { CHAINS = 20, GENERATIONS = 10 };
    mf_target target = open_test_target("mlir-opt@22:cse");
    mf_gen_options given = {.dialect = mf_find_dialect(test_registry(), mf_span_of("tosa")),
                            .ops = 10};
    mf_case mutants[CHAINS];
    int made = 0, agreed = 0;
    for (int i = 0; i < CHAINS; i++) {
        mf_gen_options options = mf_options_for(test_registry(), &target, &given, i);
        mf_choices choices = mf_choices_from_seed(2, (uint64_t)i);
        mutants[i] = mf_generate(test_registry(), &options, &choices);
        for (int k = 0; k < GENERATIONS; k++) {
            mf_case next;
            if (!mf_mutate(&mutants[i], &options, &choices, &next))
                continue;
            mf_case_free(&mutants[i]);
            mutants[i] = next;
            made++;
        }
    }
    mf_judgement judgements[CHAINS];
    mf_failed_pack pack;
    assert_ok(mf_check_batch(&target, mutants, CHAINS, "", judgements, &pack, &error));
    for (int i = 0; i < CHAINS; i++) {
        if (judgements[i].verdict != MF_VERDICT_AGREE)
            print_message("chain %d: %s\n", i, judgements[i].reason);
        assert_false(mf_is_finding(judgements[i].verdict));
        agreed += judgements[i].verdict == MF_VERDICT_AGREE;
        mf_judgement_free(&judgements[i]);
        mf_case_free(&mutants[i]);
    }
    assert_at_least(made, CHAINS * GENERATIONS * 9 / 10);
    assert_at_least(agreed, CHAINS * 3 / 4);
    mf_failed_pack_free(&pack);
    mf_close_target(&target);
}

static void a_profile_names_the_release(void **state) {
    char *profile = scratch_file("old.profile", "profile: 1\nllvm: 19\n");
    expect_run(run_misfold("gen", "--focus", "tosa.reshape", "--profile", profile), 0, "new_shape");
    expect_run(run_misfold("gen", "--focus", "tosa.reshape"), 0, "!tosa.shape<");
    free(profile);
    profile = scratch_file("bad.profile", "profile: 1\nllvm: new\n");
    expect_run(run_misfold("gen", "--profile", profile), 2, "a release of LLVM");
    free(profile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_release_takes_its_cases_and_prints_what_misfold_reads),
        cmocka_unit_test(mutants_are_defined_and_most_are_valid_to_mlir),
        cmocka_unit_test(a_profile_names_the_release)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
