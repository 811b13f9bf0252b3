/* The judge on results that real engines gave: exported models, and cases from bug reports. */
#include "format/graphdef.h"
#include "tests/support.h"

#include <unistd.h>

/* NAME.in0.npy, NAME.in1.npy, ... */
static void list_saved(const char *model, const char *kind, mf_strings *paths) {
    for (;;) {
        char *path = mf_format("%.*s.%s%d.npy", (int)(strrchr(model, '.') - model), model, kind,
                               paths->count);
        if (access(path, R_OK) != 0) {
            free(path);
            return;
        }
        mf_push(paths, path);
    }
}

static void assert_close(const char *model, const mf_tensor *nominal, const mf_tensor *saved) {
    for (int64_t lane = 0; lane < mf_lanes(saved); lane++) {
        double ours = mf_scalar_number(saved->element, mf_get(nominal, lane)),
               theirs = mf_scalar_number(saved->element, mf_get(saved, lane));
        if (!(fabs(ours - theirs) <=
              (mf_is_integer(saved->element) ? 0 : 1e-5 + 1e-4 * fabs(theirs))))
            fail_msg("%s gives %g where %g is saved", model, ours, theirs);
    }
}

static void check_model(const char *model, const char *entry, mf_graph_ends ends) {
    mf_source source;
    mf_strings inputs = {0}, outputs = {0};
    mf_tensors saved = {0};
    mf_expectation expectation;
    mf_case test;
    list_saved(model, "in", &inputs);
    list_saved(model, "out", &outputs);
    assert_ok(mf_read_module_source(&(mf_reading){test_registry(), test_limits(), ends}, model,
                                    &source, &error));
    assert_ok(mf_parse_case(test_registry(), source.text, 1, test_limits(), &test, &error));
    assert_ok(mf_prepare_case(&test, entry, &(mf_value_list){&inputs, "input", NULL, test_limits()},
                              &error));
    assert_ok(mf_read_values(&test, &(mf_value_list){&outputs, "observed", NULL, test_limits()},
                             mf_signature(test.entry)->results, &saved, &error));
    assert_ok(mf_expect_case(&test, MF_RELAXED, test_limits(), &expectation, &error));
    mf_judgement judgement = mf_begin_judgement(&expectation);
    if (expectation.sets.count)
        mf_judge_results(&expectation, 0, &saved, &judgement);
    if (judgement.verdict != MF_VERDICT_AGREE)
        fail_msg("%s: %s", model, judgement.reason);
    MF_EACH (i, saved)
        assert_close(model, expectation.results.items[0].items[i], saved.items[i]);
    print_message("%s: sharpness %.2f\n", strrchr(model, '/') + 1, mf_judged_sharpness(&judgement));
    mf_judgement_free(&judgement);
    mf_expectation_free(&expectation);
    mf_tensors_free(&saved);
    mf_case_free(&test);
    mf_strings_free(&inputs);
    mf_strings_free(&outputs);
    mf_source_free(&source);
}

static void exported_models_give_their_saved_results(void **state) {
    char *folder = shared_path("exported"), *path = mf_format("%s/ENTRIES.tsv", folder);
    mf_buffer table = {0};
    int checked = 0;
    assert_ok(mf_read_file(path, test_limits(), &table, &error));
    char *rest = table.bytes;
    strsep(&rest, "\n");
    for (char *row; (row = strsep(&rest, "\n")) && *row; checked++) {
        char *model = mf_format("%s/%s", folder, strsep(&row, "\t"));
        const char *fields[3];
        for (int i = 0; i < MF_COUNT(fields); i++) {
            fields[i] = strsep(&row, "\t");
            fields[i] = mf_streq(fields[i], "-") ? NULL : fields[i];
        }
        check_model(model, fields[0], (mf_graph_ends){fields[1], fields[2]});
        free(model);
    }
    assert_at_least(checked, 48);
    mf_buffer_free(&table);
    free(path);
    free(folder);
}

/* Those for XLA and TensorFlow that have observed results. */
static void judge_folder(const char *folder, int least) {
    mf_strings files = {0};
    int judged = 0;
    assert_ok(mf_list_files(folder, ".mlir", &files, &error));
    MF_EACH (i, files) {
        mf_buffer text = {0};
        assert_ok(mf_read_file(files.items[i], test_limits(), &text, &error));
        if ((strstr(text.bytes, "// target: xla\n") ||
             strstr(text.bytes, "// target: xla:devices") || strstr(text.bytes, "// target: tf")) &&
            strstr(text.bytes, "// observed:")) {
            command_result result = run_misfold("judge", files.items[i]);
            if ((result.status == 1) != (strstr(text.bytes, "// verdict: miscompile") != NULL) ||
                result.status == 2)
                fail_msg("%s: %s%s", files.items[i], result.out, result.err);
            command_result_free(&result);
            judged++;
        }
        mf_buffer_free(&text);
    }
    assert_at_least(judged, least);
    mf_strings_free(&files);
}

static void reported_cases_get_their_verdicts(void **state) {
    char *folder = shared_path("known-cases");
    judge_folder(folder, 25);
    free(folder);
}

static void our_own_cases_get_their_verdicts(void **state) {
    judge_folder("corpus", 73);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(exported_models_give_their_saved_results),
                                       cmocka_unit_test(reported_cases_get_their_verdicts),
                                       cmocka_unit_test(our_own_cases_get_their_verdicts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
