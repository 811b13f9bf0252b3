/* TensorFlow's own tests of its passes, and TFRT's of its kernels, with misfold in place of their
 * tools. Each function that fails is listed, and must use an op that misfold does not evaluate. */
#include "format/source.h"
#include "tests/support.h"

/* Ops that TensorFlow has and misfold does not evaluate, by how their names begin, and what
 * it has no TFRT for. Any other op that has no row is a placeholder. */
static const char *const beyond[] = {"\"tf.Collective",
                                     "\"tf.EnqueueTPU",
                                     "\"tf.GeneratorDataset",
                                     "\"tf.GlobalIterId",
                                     "\"tf.HashTable",
                                     "\"tf.Nccl",
                                     "\"tf.PrintV2",
                                     "\"tf.ReduceDataset",
                                     "\"tf.Restore",
                                     "\"tf.Stack",
                                     "\"tf.TPU",
                                     "\"tf.TakeWhileDataset",
                                     "\"tf.TensorListScatter",
                                     "\"tf.TensorArray",
                                     "\"tf._Tfrt",
                                     "#tf_type<tensor_proto",
                                     "\"/device:GPU",
                                     "\"tf.Xla",
                                     "\"tf._TPUCompile",
                                     "\"tf._Xla",
                                     "\"tfrt_test.cancel",
                                     "_error_body("};

typedef struct {
    const char *file, *pipeline, *prefix;
    int least; /* of its parts pass */
} lit_test;

static void mark_errors(const char *log, const char *path, bool *failed) {
    for (const char *at = log; (at = strstr(at, path)); at++) {
        char *end;
        long line = strtol(at + strlen(path) + 1, &end, 10);
        if (*end == ':' && mf_starts_with(end + 1 + strspn(end + 1, "0123456789"), ": error:"))
            failed[line] = true;
    }
}

static void check_output(const char *path, const char *prefix, const char *output, bool *failed) {
    mf_process process = {0};
    mf_command command = {
        MF_WORDS("FileCheck-22", path, "--check-prefix", prefix, "--dump-input=never")};
    if (mf_process_run(&process, &command, mf_span_of(output), 60, &(mf_error){0}) != MF_OK)
        skip_for_lack_of("FileCheck-22");
    /* It gives up at a label that it does not find, which would hide the rest. */
    assert_null(strstr(mf_buffer_text(&process.log), "-LABEL: expected"));
    assert_true(mf_process_succeeded(&process) || strstr(mf_buffer_text(&process.log), ": error:"));
    mark_errors(mf_buffer_text(&process.log), path, failed);
    mf_process_free(&process);
}

typedef struct {
    mf_buffer text;
    bool failed, has_function;
    int passed, excused;
} tally;

static void end_part(tally *part) {
    const char *text = mf_buffer_text(&part->text), *name = strstr(text, "func.func");
    const char *excuse = NULL;
    for (int i = 0; i < MF_COUNT(beyond) && !excuse; i++)
        excuse = strstr(text, beyond[i]);
    name = name ? strchr(name, '@') : text;
    if (part->failed && !excuse)
        fail_msg("this fails:\n%s", text);
    else if (part->failed)
        print_message("  %.*s needs %.*s\n", (int)strcspn(name, "(\n"), name,
                      (int)strcspn(excuse + 1, "\"("), excuse + 1);
    part->passed += part->has_function && !part->failed;
    part->excused += part->failed;
    part->text.length = 0;
    part->failed = part->has_function = false;
}

/* A part is a chunk, or in a chunk with labels what lies between two. It has the functions that it
 * calls. */
static void count_parts(const char *name, mf_span text, const bool *failed, int least) {
    tally part = {0};
    print_message("%s\n", name);
    for (int number = 1; text.length; number++) {
        mf_span line = mf_split(&text, '\n');
        bool label = memmem(line.start, line.length, "CHECK-LABEL", strlen("CHECK-LABEL")) &&
                     part.has_function;
        if (label || mf_starts_with(line.start, "// -----"))
            end_part(&part);
        mf_appendf(&part.text, "%.*s\n", MF_SPAN_ARGS(line));
        part.has_function |= mf_starts_with(mf_trim(line).start, "func.func");
        part.failed |= failed[number];
    }
    end_part(&part);
    print_message("  %d of %d parts pass\n", part.passed, part.passed + part.excused);
    assert_at_least(part.passed, least);
    mf_buffer_free(&part.text);
}

/* `arguments` follow the command and the file. */
static void run_lit_test(const char *folder, const char *file, const char *command,
                         const char *const *arguments, const char *prefix, int least) {
    char *suite = shared_path(folder), *path = mf_format("%s/%s.mlir", suite, file);
    mf_source source;
    assert_ok(mf_read_source(path, test_limits(), &source, &error));
    bool *failed = mf_alloc(source.text.length + 2, sizeof *failed);
    const char *all[8] = {command, path};
    for (int i = 0; arguments[i]; i++)
        all[2 + i] = arguments[i];
    command_result result = run_misfold_with(all, "");
    assert_in_range(result.status, 0, 3);
    if (mf_streq(command, "opt"))
        mark_errors(result.err, path, failed);
    if (prefix)
        check_output(path, prefix, result.out, failed);
    count_parts(file, source.text, failed, least);
    command_result_free(&result);
    mf_source_free(&source);
    free(failed);
    free(path);
    free(suite);
}

static void tensorflows_pass_tests_hold(void **state) {
    static const lit_test tests[] = {
        {"drop_while_shape_invariant", "tf-drop-while-shape-invariant", "CHECK", 3},
        {"drop_while_shape_invariant", "tf-drop-while-shape-invariant-in-device-cluster",
         "IN-CLUSTER", 3},
        {"convert-tf-control-flow-to-scf", "convert-tf-control-flow-to-scf", "CHECK", 4},
        {"guarantee-all-funcs-one-use", "tf-guarantee-all-funcs-one-use", "CHECK", 5},
        {"functional-control-flow-to-regions",
         "builtin.module(tf-functional-control-flow-to-regions{allow-passthrough-args})", "CHECK",
         29},
        {"promote_resources_to_args", "tf-promote-resources-to-args", "CHECK", 25},
        {"graph_pruning", "tf-executor-graph-pruning", "CHECK", 10},
        {"side-effect-analysis-test", "tf-test-side-effect-analysis", "CHECK", 51},
        {"replicate_to_island", "tf-replicate-to-island=legacy-graph-export=false", "CHECK", 15},
        {"shape_inference", "tf-shape-inference", "CHECK", 112},
        {"cluster_tf_ops_pass", "cluster-tf-ops-by-host", "CHECK", 1},
    };
    for (int i = 0; i < MF_COUNT(tests); i++)
        run_lit_test(
            "suites/tf", tests[i].file, "opt",
            MF_WORDS("-p", tests[i].pipeline, "--split-input-file", "--verify-diagnostics"),
            tests[i].prefix, tests[i].least);
}

static void the_lowering_to_tfrt_is_tensorflows(void **state) {
    static const lit_test tests[] = {
        {"attributes", NULL, "CHECK", 7},    {"const_tensor", NULL, "CHECK", 1},
        {"derived_attrs", NULL, "CHECK", 1}, {"errors", NULL, NULL, 1},
        {"fallback", NULL, "CHECK", 3},      {"side_effects", NULL, "CHECK", 1}};
    for (int i = 0; i < MF_COUNT(tests); i++)
        run_lit_test("suites/tfrt/tf-to-tfrt/tf_to_corert", tests[i].file, "opt",
                     MF_WORDS("-p", "tf-to-tfrt", "--split-input-file", "--verify-diagnostics"),
                     tests[i].prefix, tests[i].least);
}

static void tfrts_programs_print_what_they_should(void **state) {
    const char *folder = "suites/tfrt-runtime/basic_kernels";
    run_lit_test(folder, "control_flow", "eval", MF_WORDS("--all-functions"), "CHECK", 12);
    run_lit_test(folder, "float_kernels", "eval", MF_WORDS("--all-functions"), "CHECK", 1);
    run_lit_test(folder, "kernels", "opt", MF_WORDS("--verify-diagnostics"), "CHECK", 4);
    run_lit_test(folder, "kernel_errors", "opt",
                 MF_WORDS("--split-input-file", "--verify-diagnostics"), NULL, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(tensorflows_pass_tests_hold),
                                       cmocka_unit_test(the_lowering_to_tfrt_is_tensorflows),
                                       cmocka_unit_test(tfrts_programs_print_what_they_should)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
