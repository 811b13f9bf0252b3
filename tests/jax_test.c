/* misfold_jax and what JAX writes, against the real jax. The scripts are in tests/jax. */
#include "oracles/run/engine.h"
#include "tests/support.h"

#include <stdio.h>

static const mf_engine jax_engine = {"jax", "MISFOLD_JAX_PYTHON", false, "bin", "python3"};

static char *jax_python(void) {
    char *python = NULL;
    mf_process process = {0};
    mf_error ignored;
    bool found = mf_find_engine(&jax_engine, &python, &ignored) == MF_OK &&
                 mf_process_run(&process,
                                &(mf_command){MF_WORDS(python, "-c",
                                                       "import importlib.util as u, sys; "
                                                       "sys.exit(not u.find_spec('jax'))")},
                                mf_span_of(""), 60, &ignored) == MF_OK &&
                 mf_process_succeeded(&process);
    mf_process_free(&process);
    if (!found) {
        free(python);
        python = NULL;
        skip_for_lack_of("jax; './run setup jax' installs it");
    }
    return python;
}

/* Gives what it prints. */
static char *run_python_with(const char *search_path, const char *const *arguments) {
    MF_ARRAY(const char *) words = {0};
    char *python = jax_python(), *setting = mf_format("PYTHONPATH=%s", search_path);
    for (const char *const *word = MF_WORDS("env", setting, "JAX_PLATFORMS=cpu", python, "-B");
         *word; word++)
        mf_push(&words, *word);
    do
        mf_push(&words, *arguments);
    while (*arguments++);
    mf_process process = {0};
    assert_ok(mf_process_run(&process, &(mf_command){words.items}, mf_span_of(""), 600, &error));
    if (!mf_process_succeeded(&process))
        fail_msg("%s", mf_buffer_text(&process.log));
    char *output = mf_strdup(mf_buffer_text(&process.received));
    mf_process_free(&process);
    free(words.items);
    free(setting);
    free(python);
    return output;
}

#define run_python(...) run_python_with("python", MF_WORDS(__VA_ARGS__))

static void require_xla(void) {
    mf_target target = open_test_target("xla");
    mf_close_target(&target);
}

/* A file that tests/jax/functions.py writes. The path lasts until the fourth call after. */
static const char *dumped(const char *name) {
    static char *folder, paths[4][4096];
    static int calls;
    if (!folder) {
        free(jax_python());
        folder = scratch_path("functions");
        free(run_python("tests/jax/functions.py", folder));
    }
    char *path = paths[calls++ % MF_COUNT(paths)];
    snprintf(path, sizeof paths[0], "%s/%s", folder, name);
    return path;
}

static void expect(command_result result, int status, const char *const *parts) {
    for (; *parts; parts++)
        assert_contains(status > 1 && *result.err ? result.err : result.out, *parts);
    assert_int_equal(result.status, status);
    command_result_free(&result);
}

static void dumps_get_verdicts(void **state) {
    static const char *const cases[][2] = {
        {"dropout/case.mlir", "agree (sharpness 1.00"},
        {"rms_norm/case.mlir", "agree (sharpness 1.00"},
        {"momentum/case.mlir", "agree (sharpness 1.00"},
        {"convolve/case.mlir", "agree"},
        {"dequantise/case.mlir", "agree (sharpness 1.00"},
        {"sharded/case.mlir", "agree"},
        {"gradient/case.mlir", "agree"},
        {"spectrum/case.mlir", "agree"},
        {"recurrent/case.mlir", "agree"},
        {"conjugate_gradients/case.mlir", "agree"},
        {"solve/case.mlir", "inconclusive"},
        {"per_device/case.mlir", "agree (sharpness 1.00"},
        {"pmap/case.mlir", "agree (sharpness 1.00"},
        {"partly_manual/case.mlir", "agree (sharpness 1.00"},
        {"partly_manual_in_gspmd/case.mlir", "agree (sharpness 1.00"},
    };
    for (int i = 0; i < MF_COUNT(cases); i++)
        expect(run_misfold("judge", dumped(cases[i][0])),
               mf_starts_with(cases[i][1], "agree") ? 0 : 3, MF_WORDS(cases[i][1]));
}

static void another_result_in_a_dump_is_a_miscompile(void **state) {
    expect(run_misfold("judge", dumped("rms_norm/case.mlir"), "--observed",
                       dumped("rms_norm/in0.npy")),
           1, MF_WORDS("miscompile"));
}

static void an_error_inside_a_shard_map_is_caught(void **state) {
    static const char *const cases[][2] = {
        {"ring/case.mlir", "ring/elevenfold.npy"},
        {"ring/case.mlir", "ring/without.npy"},
        {"ring_in_gspmd/case.mlir", "ring/without.npy"},
        {"block/case.mlir", "block/without_first.npy"},
        {"block/case.mlir", "block/without_second.npy"},
    };
    for (int i = 0; i < MF_COUNT(cases); i++) {
        expect(run_misfold("judge", dumped(cases[i][0])), 0, MF_WORDS("agree"));
        expect(run_misfold("judge", dumped(cases[i][0]), "--observed", dumped(cases[i][1])), 1,
               MF_WORDS("result 0"));
    }
}

static void archives_and_hlo_are_read(void **state) {
    require_xla();
    expect(run_misfold("judge", dumped("rms_norm.hlo"), "--input", dumped("arguments.npz"),
                       "--observed", dumped("named.npz:result")),
           0, MF_WORDS("agree (sharpness 1.00"));
    expect(run_misfold("judge", dumped("rms_norm/case.mlir"), "--observed", dumped("named.npz:y")),
           2, MF_WORDS("no array 'y', only 'other', 'result'"));
    expect(run_misfold("eval", dumped("rms_norm/case.mlir"), "--input", dumped("arguments.npz"),
                       "--limit", "elements=8"),
           2, MF_WORDS("at 'arr_0'", "elements limit"));
    expect(run_misfold_with(MF_WORDS("opt", "-"), "HloModule m\nENTRY e {\n a = f32[] bogus()\n}"),
           2, MF_WORDS("<stdin>:3:", "bogus"));
    expect(run_misfold_with(MF_WORDS("opt", "-"),
                            "HloModule m\nENTRY e {\n a = f32[99] constant({...})\n}"),
           2, MF_WORDS("<stdin>:3:14", "left out"));
}

static void a_damaged_archive_is_refused(void **state) {
    mf_buffer bytes = {0};
    assert_ok(mf_read_file(dumped("named.npz"), test_limits(), &bytes, &error));
    char *path = scratch_path("damaged.npz"), *member = mf_format("%s:result", path);
    bytes.bytes[bytes.length - 200] ^= 1;
    assert_ok(mf_write_file(path, mf_buffer_span(&bytes), &error));
    expect(run_misfold("judge", dumped("rms_norm/case.mlir"), "--observed", member), 2,
           MF_WORDS("damaged"));
    assert_ok(mf_write_file(path, (mf_span){bytes.bytes, bytes.length / 2}, &error));
    expect(run_misfold("judge", dumped("rms_norm/case.mlir"), "--observed", path), 2,
           MF_WORDS("cut short"));
    mf_buffer_free(&bytes);
    free(member);
    free(path);
}

static void xla_runs_what_jax_asks_of_it(void **state) {
    require_xla();
    for (const char *const *name = MF_WORDS("sharded/case.mlir", "momentum/case.mlir"); *name;
         name++) {
        command_result result = run_misfold("diff", dumped(*name), "--target", "xla:default");
        assert_null(strstr(result.out, "untested"));
        expect(result, 0, MF_WORDS("agree"));
    }
    expect(run_misfold("diff", dumped("momentum/case.mlir"), "--target", "rewrite"), 0,
           MF_WORDS("untested   donation"));
    expect(run_misfold("diff", dumped("sharded/case.mlir"), "--target", "rewrite"), 0,
           MF_WORDS("untested   num_partitions = 4"));
    expect(run_misfold("diff", dumped("solve/case.mlir")), 0, MF_WORDS("xla: agree"));
    expect(run_misfold("diff", dumped("callback/case.mlir")), 3, MF_WORDS("calls back"));
}

static void another_platform_is_found_through_jax(void **state) {
    const char *path = dumped("rms_norm/case.mlir");
    char *python = jax_python(), *target = mf_format("xla@%s:platform=spare", python);
    expect(run_misfold("diff", path, "--target", target), 3, MF_WORDS("that platform's plugin"));
    setenv("PYTHONPATH", "tests/jax/plugin", true);
    setenv("PYTHONDONTWRITEBYTECODE", "1", true);
    command_result result = run_misfold("diff", path, "--target", target);
    unsetenv("PYTHONPATH");
    expect(result, 0, MF_WORDS("xla:platform=spare: agree"));
    free(target);
    free(python);
}

static void rounded_matmuls_need_their_latitude(void **state) {
    char *table = run_python("tests/jax/precision.py", MISFOLD_COMMAND, "64");
    assert_string_equal(table,
                        "64 tf32: relaxed miscompile+hint, gpu agree+hint, highest miscompile\n"
                        "64 bf16: relaxed miscompile+hint, tpu agree+hint, highest miscompile\n");
    free(table);
}

static void a_deep_model_is_judged_in_steps(void **state) {
    require_xla();
    free(jax_python());
    char *folder = scratch_path("models"), *mlp = scratch_path("models/mlp/case.mlir");
    free(run_python("tests/jax/models.py", folder, "0"));
    expect(run_misfold("diff", mlp, "--stepwise"), 0, MF_WORDS("xla: agree", "cuts       12;"));
    char *outcome = run_python("tests/jax/plant.py", MISFOLD_COMMAND, mlp, "0.01", "--layers", "9");
    assert_contains(outcome, "0.01 located");
    free(outcome);
    free(mlp);
    free(folder);
}

/* A file that tests/jax/lapack.py writes. The caller frees the path. */
static char *lapack_file(const char *name, const char *file) {
    static char *folder;
    if (!folder) {
        free(jax_python());
        folder = scratch_path("lapack");
        free(run_python("tests/jax/lapack.py", folder));
    }
    return mf_format("%s/%s/%s", folder, name, file);
}

static void lapack_calls_are_checked_and_located(void **state) {
    static const char *const cases[][3] = {
        {"cholesky", "@lapack_spotrf_ffi", "must lie in"},
        {"solve", "@lapack_strsm_ffi", "must lie in"},
        {"right", "@lapack_strsm_ffi", "must lie in"},
        {"lu", "@lapack_sgetrf_ffi", "P A = L U"},
        {"pivots", "@lapack_sgetrf_ffi", "pivot is out of range"},
        {"qr", "@lapack_dgeqrf_ffi", "A = Q R"},
        {"q", "@lapack_sorgqr_ffi", "Q = H1"},
        {"eigh", "@lapack_ssyevd_ffi", "A = V W V'"},
        {"svd", "@lapack_sgesdd_ffi", "A = U S V'"},
        {"svdvals", "@lapack_dgesdd_ffi", "singular values of A"},
    };
    require_xla();
    for (int i = 0; i < MF_COUNT(cases); i++) {
        char *path = lapack_file(cases[i][0], "case.mlir"),
             *engine = lapack_file(cases[i][0], "faulty"),
             *faulty = mf_format("xla@%s:default", engine);
        expect(run_misfold("diff", path, "--target", "xla:default"), 0, MF_WORDS(": agree"));
        expect(run_misfold("diff", path, "--target", faulty), 1,
               MF_WORDS("first_op", cases[i][1], cases[i][2]));
        free(faulty);
        free(engine);
        free(path);
    }
}

static void saved_factors_and_transforms_show_small_errors(void **state) {
    static const char *const cases[][2] = {
        {"cholesky", "miscompile"}, {"eigh", "A = V W V'"}, {"fft", "suspect"}};
    for (int i = 0; i < MF_COUNT(cases); i++) {
        char *path = lapack_file(cases[i][0], "case.mlir"),
             *off = lapack_file(cases[i][0], "off.npz");
        expect(run_misfold("judge", path), 0, MF_WORDS("agree"));
        expect(run_misfold("judge", path, "--observed", off), 1, MF_WORDS(cases[i][1]));
        free(off);
        free(path);
    }
}

static void assert_correct_and_cuts_find_faults(void **state) {
    setenv("MISFOLD", MISFOLD_COMMAND, true);
    free(run_python("tests/jax/asserts.py"));
}

/* From a copy, since building leaves files beside the source. */
static void the_module_installs(void **state) {
    free(jax_python());
    char *copy = scratch_path("source"), *site = scratch_path("site");
    free(run_python("-c", "import shutil, sys; shutil.copytree('python', sys.argv[1])", copy));
    free(run_python("-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation",
                    "--no-cache-dir", "--disable-pip-version-check", "--target", site, copy));
    char *typed = run_python_with(
        site, MF_WORDS("-c", "import importlib.resources as r; "
                             "print(r.files('misfold_jax').joinpath('py.typed').is_file())"));
    assert_string_equal(typed, "True\n");
    free(typed);
    free(site);
    free(copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dumps_get_verdicts),
        cmocka_unit_test(another_result_in_a_dump_is_a_miscompile),
        cmocka_unit_test(an_error_inside_a_shard_map_is_caught),
        cmocka_unit_test(archives_and_hlo_are_read),
        cmocka_unit_test(a_damaged_archive_is_refused),
        cmocka_unit_test(xla_runs_what_jax_asks_of_it),
        cmocka_unit_test(another_platform_is_found_through_jax),
        cmocka_unit_test(rounded_matmuls_need_their_latitude),
        cmocka_unit_test(a_deep_model_is_judged_in_steps),
        cmocka_unit_test(lapack_calls_are_checked_and_located),
        cmocka_unit_test(saved_factors_and_transforms_show_small_errors),
        cmocka_unit_test(assert_correct_and_cuts_find_faults),
        cmocka_unit_test(the_module_installs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
