/* include/misfold.h, through the shared library. api_builder_test.c has the builder. */
#include "support.h"

#include <misfold.h>

#include <fenv.h>
#include <locale.h>

static misfold_context *context;

static int open_context(void **state) {
    context = misfold_context_new();
    return 0;
}

static int close_context(void **state) {
    misfold_context_free(context);
    return 0;
}

#define FUNCTION_OF(op, type)                                                                      \
    "func.func @main(%a: " type ", %b: " type ") -> " type " {\n"                                  \
    "  %0 = " op " %a, %b : " type "\n  return %0 : " type "\n}\n"
#define PAIRS "// input: [1, 2]\n// input: [10, 20]\n"
#define INT_SUM FUNCTION_OF("stablehlo.add", "tensor<2xi32>")

static misfold_case *parse(const char *text) {
    misfold_case *test = misfold_parse(context, text, strlen(text));
    if (!test)
        fail_msg("%s", misfold_message(context));
    return test;
}

static void assert_outcome(misfold_status status, misfold_status wanted, const char *message) {
    assert_contains(misfold_message(context), message);
    assert_int_equal(status, wanted);
    assert_int_equal(misfold_last_status(context), wanted);
}

static void assert_refused(const void *made, misfold_status wanted, const char *message) {
    assert_null(made);
    assert_outcome(wanted, wanted, message);
}

static void assert_prints(const misfold_tensor *tensor, const char *literal) {
    char *text = misfold_tensor_print(tensor);
    assert_string_equal(text, literal);
    free(text);
}

static void assert_evaluates(misfold_case *test, const char *literal) {
    assert_outcome(misfold_evaluate(test), MISFOLD_OK, "");
    assert_prints(misfold_result(test, 0), literal);
}

static bool shows(const misfold_case *test, misfold_form form, const char *part) {
    char *text = misfold_print(test, form);
    bool found = strstr(text, part);
    free(text);
    return found;
}

static misfold_status judge(const misfold_case *test, const char *literal, double *sharpness) {
    misfold_tensor *observed = misfold_tensor_parse(context, literal);
    misfold_status status = misfold_judge(test, &observed, 1, sharpness);
    misfold_tensor_free(observed);
    return status;
}

static misfold_status judge_module(const misfold_case *test, const char *text) {
    return misfold_judge_module(test, text, strlen(text), NULL);
}

static void parses_and_prints(void **state) {
    const char text[] = "\xef\xbb\xbf" PAIRS INT_SUM "not part of it";
    misfold_case *test = misfold_parse(context, text, strlen(text) - strlen("not part of it"));
    assert_non_null(test);
    assert_string_equal(misfold_message(context), "");
    assert_int_equal(misfold_count_ops(test), 1);
    assert_true(shows(test, MISFOLD_CASE_FILE, "// input: dense<[10, 20]> : tensor<2xi32>\n"));
    assert_false(shows(test, MISFOLD_MODULE, "//"));
    assert_true(shows(test, MISFOLD_MODULE, "= stablehlo.add "));
    assert_true(shows(test, MISFOLD_GENERIC_MODULE, "= \"stablehlo.add\"("));
    assert_prints(misfold_input(test, 1), "dense<[10, 20]> : tensor<2xi32>");
    assert_null(misfold_input(test, 2));
    misfold_case_free(test);
    assert_string_equal(misfold_version(), MF_VERSION);
}

static void explains_bad_text(void **state) {
    const char *text = "func.func @main() {\n  return %x : i32\n}\n";
    assert_refused(misfold_parse(context, text, strlen(text)), MISFOLD_INVALID, "<text>:2:10: ");
    assert_contains(misfold_message(context), "\n  return %x : i32\n         ^");
    assert_refused(misfold_parse(context, "emitc.add %a", 12), MISFOLD_UNSUPPORTED, "emitc.add");
    assert_refused(misfold_parse(context, "PK\3\4", 4), MISFOLD_INVALID, "zip archive");
    assert_outcome(misfold_set(context, "file-size", "16"), MISFOLD_OK, "");
    assert_refused(misfold_parse(context, text, strlen(text)), MISFOLD_LIMIT, "file-size");
}

static void checks_settings(void **state) {
    assert_outcome(misfold_set(context, "latitude", "loose"), MISFOLD_INVALID, "'loose'");
    assert_outcome(misfold_set(context, "dialect", "func"), MISFOLD_INVALID, "'func'");
    assert_outcome(misfold_set(context, "ops", "7x"), MISFOLD_INVALID, "'7x'");
    assert_outcome(misfold_set(context, "steps", "-1"), MISFOLD_INVALID, "'-1'");
    assert_outcome(misfold_set(context, "colour", "red"), MISFOLD_INVALID, "'colour'");
}

static void tensors_carry_data(void **state) {
    const float data[] = {1, 2, 3, 4, 5, 6.5F};
    misfold_tensor *tensor = misfold_tensor_new(context, "tensor<2x3xf32>", data, sizeof data);
    size_t rank, size;
    assert_memory_equal(misfold_tensor_shape(tensor, &rank), ((int64_t[]){2, 3}), 16);
    assert_memory_equal(misfold_tensor_data(tensor, &size), data, sizeof data);
    assert_int_equal(rank, 2);
    assert_int_equal(size, sizeof data);
    assert_string_equal(misfold_tensor_element(tensor), "f32");
    assert_prints(tensor, "dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.5]]> : tensor<2x3xf32>");
    misfold_tensor_free(tensor);

    tensor = misfold_tensor_new(context, "tensor<2xi4>", (int8_t[]){-2, 3}, 2);
    assert_prints(tensor, "dense<[-2, 3]> : tensor<2xi4>");
    misfold_tensor *written = misfold_tensor_parse(context, "dense<[-2, 3]> : tensor<2xi4>");
    assert_memory_equal(misfold_tensor_data(tensor, NULL), misfold_tensor_data(written, NULL), 2);
    misfold_tensor_free(written);
    misfold_tensor_free(tensor);
    tensor = misfold_tensor_new(context, "tensor<0x3xf32>", NULL, 0);
    assert_non_null(tensor);
    misfold_tensor_free(tensor);

    assert_refused(misfold_tensor_new(context, "tensor<2xf32>", data, 4), MISFOLD_INVALID,
                   "takes 8 bytes, not 4");
    assert_refused(misfold_tensor_new(context, "tensor<?xf32>", data, 4), MISFOLD_INVALID,
                   "static");
    assert_refused(misfold_tensor_new(context, "f32, f32", data, 8), MISFOLD_INVALID, "one type");
    assert_refused(misfold_tensor_new(context, "tensor<", data, 4), MISFOLD_INVALID, "'tensor<'");
    assert_refused(misfold_tensor_parse(context, "\"text\""), MISFOLD_INVALID, "expected a value");
    assert_refused(misfold_tensor_parse(context, "dense<0> : tensor<99999x99999xi8>"),
                   MISFOLD_LIMIT, "elements");
}

static void takes_inputs(void **state) {
    misfold_case *test = parse(INT_SUM);
    assert_outcome(misfold_evaluate(test), MISFOLD_INVALID, "misfold_set_inputs");
    misfold_tensor *good = misfold_tensor_parse(context, "dense<[3, 4]> : tensor<2xi32>"),
                   *bad = misfold_tensor_parse(context, "7 : index");
    assert_outcome(misfold_set_inputs(test, (misfold_tensor *[]){good, good}, 2), MISFOLD_OK, "");
    assert_outcome(misfold_set_inputs(test, (misfold_tensor *[]){good, bad}, 2), MISFOLD_INVALID,
                   "tensor<2xi32>");
    assert_outcome(misfold_set_inputs(test, (misfold_tensor *[]){good, NULL}, 2), MISFOLD_INVALID,
                   "input 1 is NULL");
    assert_outcome(misfold_set_inputs(test, &good, 1), MISFOLD_INVALID, "2");
    misfold_tensor_free(good);
    misfold_tensor_free(bad);
    assert_evaluates(test, "dense<[6, 8]> : tensor<2xi32>");
    assert_null(misfold_result(test, 1));

    assert_outcome(misfold_choose_inputs(test, 1), MISFOLD_OK, "");
    assert_null(misfold_result(test, 0));
    assert_outcome(misfold_evaluate(test), MISFOLD_OK, "");
    const int32_t *a = misfold_tensor_data(misfold_input(test, 0), NULL),
                  *b = misfold_tensor_data(misfold_input(test, 1), NULL),
                  *sum = misfold_tensor_data(misfold_result(test, 0), NULL);
    assert_int_equal(sum[1], a[1] + b[1]);
    misfold_case_free(test);
}

static void chooses_an_entry(void **state) {
    misfold_case *test =
        parse("func.func @f() -> i32 {\n%0 = arith.constant 1 : i32\nreturn %0 : i32\n}\n"
              "func.func @g() -> i32 {\n%0 = arith.constant 2 : i32\nreturn %0 : i32\n}\n");
    assert_true(shows(test, MISFOLD_CASE_FILE, "@g"));
    assert_outcome(misfold_evaluate(test), MISFOLD_INVALID, "misfold_set_entry");
    assert_outcome(misfold_choose_inputs(test, 0), MISFOLD_INVALID, "misfold_set_entry");
    assert_refused(misfold_mutate(test, 0), MISFOLD_INVALID, "misfold_set_entry");
    assert_outcome(misfold_set_entry(test, "g"), MISFOLD_OK, "");
    assert_outcome(misfold_set_entry(test, "h"), MISFOLD_INVALID, "@h");
    assert_evaluates(test, "dense<2> : tensor<i32>");
    assert_true(shows(test, MISFOLD_CASE_FILE, "// entry: g\n"));
    misfold_case_free(test);
}

static void judges_results(void **state) {
    double sharpness = -1;
    misfold_case *test = parse(PAIRS INT_SUM);
    assert_outcome(judge(test, "dense<[11, 22]> : tensor<2xi32>", &sharpness), MISFOLD_OK, "");
    assert_true(sharpness == 1);
    assert_outcome(judge(test, "dense<[11, 23]> : tensor<2xi32>", NULL), MISFOLD_MISCOMPILE,
                   "result 0 at [1] is 23, but must be 22");
    assert_outcome(judge(test, "nonsense", NULL), MISFOLD_INVALID, "observed result 0 is NULL");
    misfold_case_free(test);

    test = parse("// input: 1\n// input: 0\n" FUNCTION_OF("arith.divsi", "i32"));
    assert_outcome(misfold_evaluate(test), MISFOLD_INCONCLUSIVE, "arith.divsi");
    assert_outcome(judge(test, "5 : i32", &sharpness), MISFOLD_INCONCLUSIVE, "arith.divsi");
    assert_true(sharpness == 0);
    misfold_case_free(test);
}

static void takes_the_latitude_from_the_context_or_the_case(void **state) {
#define TINY                                                                                       \
    "// input: 1.0e-30\n// input: 1.0e-10\n" FUNCTION_OF("stablehlo.multiply", "tensor<f32>")
    misfold_case *plain = parse(TINY), *noted = parse("// latitude: strict\n" TINY);
    assert_int_not_equal(judge(plain, "0.0 : f32", NULL), MISFOLD_MISCOMPILE);
    assert_int_equal(judge(noted, "0.0 : f32", NULL), MISFOLD_MISCOMPILE);
    misfold_set(context, "latitude", "relaxed");
    assert_int_not_equal(judge(noted, "0.0 : f32", NULL), MISFOLD_MISCOMPILE);
    misfold_set(context, "latitude", "strict");
    assert_int_equal(judge(plain, "0.0 : f32", NULL), MISFOLD_MISCOMPILE);
    misfold_case_free(plain);
    misfold_case_free(noted);
}

static void judges_modules(void **state) {
    misfold_case *test = parse("// input: 6\n// input: 3\n" FUNCTION_OF("arith.ori", "i32"));
    assert_outcome(judge_module(test, FUNCTION_OF("arith.ori", "i32")), MISFOLD_OK, "");
    assert_outcome(judge_module(test, FUNCTION_OF("arith.xori", "i32")), MISFOLD_MISCOMPILE,
                   "is 5, but must be 7");
    assert_outcome(judge_module(test, FUNCTION_OF("arith.addf", "i32")), MISFOLD_INVALID,
                   "<variant>:2:");
    assert_outcome(judge_module(test, FUNCTION_OF("llvm.or", "i32")), MISFOLD_UNSUPPORTED,
                   "llvm.or");
    assert_outcome(judge_module(test, ""), MISFOLD_UNSUPPORTED, "@main");
    misfold_case_free(test);
}

static char *take_text(misfold_case *test) {
    assert_non_null(test);
    char *text = misfold_print(test, MISFOLD_CASE_FILE);
    misfold_case_free(test);
    return text;
}

static void mutants_run_and_repeat(void **state) {
    int changed = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        misfold_set(context, "dialect", seed % 2 ? "arith" : "stablehlo");
        misfold_case *test = misfold_generate(context, seed);
        assert_int_equal(shows(test, MISFOLD_MODULE, "stablehlo."), seed % 2 == 0);
        misfold_case *mutant = misfold_mutate(test, seed);
        char *again = mutant ? take_text(misfold_mutate(test, seed)) : NULL;
        char *before = take_text(test), *after = mutant ? take_text(mutant) : NULL;
        if (after && again) {
            assert_string_equal(after, again);
            changed += !mf_streq(before, after);
            test = parse(after);
            assert_outcome(misfold_evaluate(test), MISFOLD_OK, "");
            misfold_case_free(test);
        }
        free(before);
        free(after);
        free(again);
    }
    assert_in_range(changed, 16, 20);
}

static void crosses_cases_over(void **state) {
    misfold_case *sum = parse(PAIRS INT_SUM),
                 *product = parse(PAIRS FUNCTION_OF("stablehlo.multiply", "tensor<2xi32>")),
                 *bare = parse(INT_SUM);
    int grafted = 0;
    for (uint64_t seed = 0; seed < 10; seed++) {
        misfold_case *child = misfold_cross_over(sum, product, seed);
        grafted += child && shows(child, MISFOLD_MODULE, "stablehlo.multiply") &&
                   misfold_evaluate(child) == MISFOLD_OK;
        misfold_case_free(child);
    }
    assert_in_range(grafted, 5, 10);
    assert_refused(misfold_cross_over(sum, bare, 0), MISFOLD_INVALID, "has no inputs");
    misfold_case_free(sum);
    misfold_case_free(product);
    misfold_case_free(bare);
}

static void keeps_to_a_profile(void **state) {
    char *bad = scratch_file("bad.profile", "profile: 1\nops: stablehlo.ad\n"),
         *good = scratch_file("good.profile", "profile: 1\ndialect: arith\ntypes: i8\n"
                                              "ops: arith.addi, arith.muli\n");
    assert_outcome(misfold_set(context, "profile", bad), MISFOLD_INVALID, "bad.profile:2: ");
    assert_outcome(misfold_set(context, "profile", good), MISFOLD_OK, "");
    static uint8_t bytes[1 << 16];
    size_t size = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        size = misfold_mutate_bytes(context, bytes, size, sizeof bytes - 1, seed);
        bytes[size] = 0;
        mf_case test = load_test_case((char *)bytes);
        MF_WALK (op, test.module->root)
            if (mf_is_counted(op))
                assert_contains("arith.addi arith.muli arith.constant", op->name);
        mf_case_free(&test);
    }
    free(bad);
    free(good);
}

static void mutates_bytes_within_their_room(void **state) {
    static uint8_t bytes[1 << 16] = "junk";
    misfold_set(context, "ops", "4");
    assert_int_equal(misfold_mutate_bytes(context, bytes, 4, 8, 0), 4);
    assert_string_equal((char *)bytes, "junk");
    size_t size = 4;
    for (uint64_t seed = 0; seed < 60; seed++) {
        size = misfold_mutate_bytes(context, bytes, size, sizeof bytes, seed);
        misfold_case *test = misfold_parse(context, (char *)bytes, size);
        assert_non_null(test);
        assert_outcome(misfold_evaluate(test), MISFOLD_OK, "");
        misfold_case_free(test);
    }
}

/* A compiler that takes `subtract` for `add`, as a user's own test would find it. */
static misfold_answer is_miscompiled(misfold_case *candidate, void *tests_left) {
    if (--*(int *)tests_left < 0)
        return MISFOLD_STOP;
    char *text = misfold_print(candidate, MISFOLD_MODULE);
    for (char *at = text; (at = strstr(at, "subtract"));)
        memcpy(at, (char[]){'a', 'd', 'd', ' ', ' ', ' ', ' ', ' '}, 8);
    misfold_status status = judge_module(candidate, text);
    free(text);
    return status == MISFOLD_MISCOMPILE ? MISFOLD_KEEP : MISFOLD_DISCARD;
}

static void reduces(void **state) {
    misfold_case *test =
        parse(PAIRS "func.func @main(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {\n"
                    "%0 = stablehlo.multiply %a, %b : tensor<2xi32>\n"
                    "%1 = stablehlo.subtract %0, %a : tensor<2xi32>\n"
                    "%2 = stablehlo.negate %1 : tensor<2xi32>\n"
                    "return %2 : tensor<2xi32>\n}\n");
    int left = 10000;
    misfold_case *small = misfold_reduce(test, is_miscompiled, &left);
    assert_outcome(MISFOLD_OK, MISFOLD_OK, "");
    assert_int_equal(misfold_count_ops(small), 1);
    assert_int_equal(is_miscompiled(small, &left), MISFOLD_KEEP);
    assert_int_equal(misfold_count_ops(test), 3);
    misfold_case_free(small);

    left = 1;
    small = misfold_reduce(test, is_miscompiled, &left);
    assert_int_equal(left, -1);
    assert_int_equal(misfold_count_ops(small), 3);
    misfold_case_free(small);
    misfold_case_free(test);

    test = parse(PAIRS INT_SUM);
    assert_refused(misfold_reduce(test, is_miscompiled, &(int){5}), MISFOLD_INVALID,
                   "nothing to reduce");
    misfold_case_free(test);
}

static misfold_answer has_the_bad_op(misfold_case *candidate, void *user) {
    return shows(candidate, MISFOLD_MODULE, "toy.bad") ? MISFOLD_KEEP : MISFOLD_DISCARD;
}

static void reduces_what_it_cannot_run(void **state) {
    misfold_case *test = parse("func.func @f(%a: i8) -> i8 {\n"
                               "%0 = \"toy.good\"(%a) : (i8) -> i8\n"
                               "%1 = \"toy.bad\"(%0) : (i8) -> i8\nreturn %1 : i8\n}\n"
                               "func.func @g() {\n\"toy.good\"() : () -> ()\nreturn\n}\n");
    misfold_case *small = misfold_reduce(test, has_the_bad_op, NULL);
    assert_non_null(small);
    assert_int_equal(misfold_count_ops(small), 1);
    assert_true(shows(small, MISFOLD_CASE_FILE, "toy.bad"));
    misfold_case_free(small);
    misfold_case_free(test);
}

static misfold_answer sees_the_hosts_rounding(misfold_case *candidate, void *user) {
    return fegetround() == FE_UPWARD ? MISFOLD_KEEP : MISFOLD_DISCARD;
}

static void ignores_the_hosts_rounding(void **state) {
    fesetround(FE_UPWARD);
    misfold_case *test =
        parse("// input: 1.0\n// input: 1.0e-30\n" FUNCTION_OF("arith.addf", "f64"));
    assert_evaluates(test, "dense<1.0> : tensor<f64>");
    misfold_case *small = misfold_reduce(test, sees_the_hosts_rounding, NULL);
    int rounding = fegetround();
    fesetround(FE_TONEAREST);
    assert_int_equal(rounding, FE_UPWARD);
    assert_non_null(small);
    misfold_case_free(small);
    misfold_case_free(test);
}

static void ignores_the_hosts_decimal_comma(void **state) {
    char *source = scratch_file("comma.def", "LC_NUMERIC\ndecimal_point \"<U002C>\"\n"
                                             "thousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n"),
         *characters = scratch_file("ascii.map", "<code_set_name> ANSI_X3.4-1968\nCHARMAP\n"
                                                 "<U0000>..<U007F> \\x00\nEND CHARMAP\n"),
         *compiled = scratch_path("comma"), *folder = scratch_path("");
    /* It complains of the categories that are missing, and writes the locale all the same. */
    mf_command command = {MF_WORDS("localedef", "-c", "-i", source, "-f", characters, compiled)};
    mf_process localedef = {0};
    mf_process_run(&localedef, &command, mf_span_of(""), 60, &(mf_error){0});
    mf_process_free(&localedef);
    setenv("LOCPATH", folder, 1);
    bool found = setlocale(LC_NUMERIC, "comma");
    free(source);
    free(characters);
    free(compiled);
    free(folder);
    if (!found)
        skip_for_lack_of("localedef");
    misfold_case *test = parse("// input: 1.5\n// input: 0.25\n" FUNCTION_OF("arith.addf", "f32"));
    assert_evaluates(test, "dense<1.75> : tensor<f32>");
    misfold_case_free(test);
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_NUMERIC, "C");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_context, close_context)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(parses_and_prints),
        TEST(explains_bad_text),
        TEST(checks_settings),
        TEST(tensors_carry_data),
        TEST(takes_inputs),
        TEST(chooses_an_entry),
        TEST(judges_results),
        TEST(takes_the_latitude_from_the_context_or_the_case),
        TEST(judges_modules),
        TEST(mutants_run_and_repeat),
        TEST(mutates_bytes_within_their_room),
        TEST(crosses_cases_over),
        TEST(keeps_to_a_profile),
        TEST(reduces),
        TEST(reduces_what_it_cannot_run),
        TEST(ignores_the_hosts_rounding),
        TEST(ignores_the_hosts_decimal_comma),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
