/* The reducer as a library, with tests that need no other program. */
#include "fuzz/corpus/cases.h"
#include "gen/generator.h"
#include "ir/verify.h"
#include "reduce/pipeline.h"
#include "reduce/reduce.h"
#include "tests/support.h"
#include "text/printer.h"

#include <signal.h>

/* A candidate is interesting if its text has each of these. */
typedef struct {
    const char *const *parts;
    bool must_run;
    mf_strings asked;
} wish;

static bool has_parts(void *context, const mf_case *candidate) {
    wish *wanted = context;
    mf_buffer text = {0};
    mf_append_header(&text, candidate);
    mf_print_module(&text, candidate->module, (mf_print_options){.generic = true});
    assert_ok(mf_verify(candidate->module, &error));
    if (wanted->must_run) {
        mf_tensors results = {0};
        assert_ok(mf_run(&(mf_run_options){MF_STRICT, test_limits()}, candidate->entry,
                         &candidate->inputs.items[0], &results, &error));
        mf_tensors_free(&results);
    }
    MF_EACH (i, wanted->asked)
        assert_string_not_equal(wanted->asked.items[i], text.bytes);
    bool has = true;
    for (const char *const *part = wanted->parts; *part; part++)
        has &= strstr(text.bytes, *part) != NULL;
    mf_push(&wanted->asked, mf_buffer_take(&text));
    return has;
}

static int reduce_to(mf_case *test, const char *const *parts, mf_reduce_options options) {
    wish wanted = {parts, test->inputs.count > 0};
    options.latitude = MF_STRICT;
    options.limits = test_limits();
    options.interesting = options.interesting ? options.interesting : has_parts;
    options.context = &wanted;
    int tests = mf_reduce(test, &options);
    if (!options.jobs)
        assert_int_equal(tests, wanted.asked.count);
    mf_strings_free(&wanted.asked);
    return tests;
}

/* Frees the case. */
static void expect_result(mf_case test, int ops, const char *present, const char *absent) {
    mf_buffer text = {0};
    mf_append_case(&text, &test);
    if (mf_count_ops(test.module->root) != ops || !strstr(text.bytes, present) ||
        strstr(text.bytes, absent))
        fail_msg("expected %d ops, '%s' and no '%s':\n%s", ops, present, absent, text.bytes);
    mf_buffer_free(&text);
    mf_case_free(&test);
}

static mf_case reduced_with(mf_case test, const char *const *parts, mf_reduce_options options) {
    reduce_to(&test, parts, options);
    return test;
}

#define REDUCED(test, ...) reduced_with(test, MF_WORDS(__VA_ARGS__), (mf_reduce_options){0})

static mf_case module_alone(const char *text) {
    mf_case test;
    assert_ok(mf_parse_case(test_registry(), mf_span_of(text), 1, test_limits(), &test, &error));
    return test;
}

static mf_case generated(int number, int ops) {
    const char *dialect = number % 2 ? "arith" : "stablehlo";
    mf_gen_options options = {mf_find_dialect(test_registry(), mf_span_of(dialect)), MF_STRICT,
                              .ops = ops, .input_sets = 1};
    return mf_generate_numbered(test_registry(), NULL, &options, 1, number);
}

/* The quoted name of one of its ops, at any depth. The caller frees it. */
static char *some_op(const mf_case *test, int number) {
    mf_choices choices = mf_choices_from_seed(1, (uint64_t)number);
    int left = mf_choose(&choices, mf_count_ops(test->module->root));
    MF_WALK (op, test->module->root)
        if (mf_is_counted(op) && left-- == 0)
            return mf_format("\"%s\"", op->name);
    return NULL;
}

static void large_modules_come_down_to_the_op_wanted(void **state) {
    for (int number = 0; number < 30; number++) {
        mf_case test = generated(number, 200);
        char *name = some_op(&test, number);
        assert_in_range(reduce_to(&test, MF_WORDS(name), (mf_reduce_options){0}), 1, 150);
        assert_in_range(mf_count_ops(test.module->root), 1, 5);
        free(name);
        mf_case_free(&test);
    }
}

static void any_number_of_jobs_gives_one_result(void **state) {
    for (int number = 0; number < 4; number++) {
        mf_case alone = generated(number, 60), together = mf_case_clone(&alone);
        char *first = some_op(&alone, number), *second = some_op(&alone, number + 100);
        reduce_to(&alone, MF_WORDS(first, second), (mf_reduce_options){0});
        reduce_to(&together, MF_WORDS(first, second), (mf_reduce_options){.jobs = 5});
        mf_buffer text = {0};
        mf_append_case(&text, &alone);
        expect_result(together, mf_count_ops(alone.module->root), text.bytes, "no such text");
        mf_buffer_free(&text);
        mf_case_free(&alone);
        free(first);
        free(second);
    }
}

static bool dies_unless_it_has_parts(void *context, const mf_case *candidate) {
    return has_parts(context, candidate) || raise(SIGKILL);
}

static void a_job_that_dies_costs_one_candidate(void **state) {
    mf_case test = generated(0, 30);
    char *name = some_op(&test, 0);
    reduce_to(&test, MF_WORDS(name),
              (mf_reduce_options){.interesting = dies_unless_it_has_parts, .jobs = 2});
    assert_in_range(mf_count_ops(test.module->root), 1, 3);
    mf_case_free(&test);
    free(name);
}

static const char *const branches = "// input: 7 : i64\n// input: 2 : i64\n"
                                    "func.func @main(%x: i64, %n: i64) -> i64 {\n"
                                    "  %one = arith.constant 1 : i64\n"
                                    "  cf.br ^head(%x, %n : i64, i64)\n"
                                    "^head(%a: i64, %left: i64):\n"
                                    "  %more = arith.cmpi sge, %left, %one : i64\n"
                                    "  cf.cond_br %more, ^body, ^end\n"
                                    "^body:\n"
                                    "  %b = arith.divsi %a, %left : i64\n"
                                    "  %next = arith.subi %left, %one : i64\n"
                                    "  cf.br ^head(%b, %next : i64, i64)\n"
                                    "^end:\n"
                                    "  return %a : i64\n"
                                    "}\n";

/* has_parts checks that each candidate runs, so the divisor is never 0. */
static void branches_go_and_the_case_stays_defined(void **state) {
    expect_result(REDUCED(load_test_case(branches), "arith.divsi"), 1,
                  "// input: 0 : i32\n// input: 1 : i32\n", "cf.");
}

static bool takes_only_i64(void *context, const mf_op *op) {
    return mf_result_type(op, 0)->element.bits != 32;
}

static void candidates_keep_to_what_is_accepted(void **state) {
    expect_result(reduced_with(load_test_case(branches), MF_WORDS("arith.divsi"),
                               (mf_reduce_options){.accepts = takes_only_i64}),
                  1, "arith.divsi", "i32");
}

static void recursion_is_not_inlined_for_ever(void **state) {
    const char *text = "func.func @main(%x: i32) -> i32 {\n"
                       "  %r = call @a(%x) : (i32) -> i32\n  return %r : i32\n}\n"
                       "func.func private @a(%x: i32) -> i32 {\n"
                       "  %y = arith.muli %x, %x : i32\n"
                       "  %r = call @a(%y) : (i32) -> i32\n  return %r : i32\n}\n";
    expect_result(REDUCED(module_alone(text), "arith.muli", "func.call"), 2, "call", "addi");
}

static void a_callee_that_cannot_be_inlined_is_hoisted(void **state) {
    const char *text =
        "// input: dense<1> : tensor<i64>\n"
        "func.func @main(%x: tensor<i64>) -> tensor<!tf_type.variant> {\n"
        "  %r = \"tf.RangeDataset\"(%x, %x, %x) <{output_shapes = [#tf_type.shape<>], output_types "
        "= [i64]}> : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<!tf_type.variant>\n"
        "  %m = \"tf.MapDataset\"(%r) <{f = @f, output_shapes = [#tf_type.shape<>], output_types = "
        "[i64]}> : (tensor<!tf_type.variant>) -> tensor<!tf_type.variant>\n"
        "  return %m : tensor<!tf_type.variant>\n}\n"
        "func.func private @f(%x: tensor<i64>) -> tensor<i64> {\n"
        "  %y = \"tf.Square\"(%x) : (tensor<i64>) -> tensor<i64>\n  return %y : tensor<i64>\n}\n";
    expect_result(REDUCED(load_test_case(text), "tf.Square"), 1, "tf.Square", "private");
}

static bool first_result_is(const mf_case *candidate, int64_t number) {
    mf_tensors results = {0};
    bool gives = mf_run(&(mf_run_options){MF_STRICT, test_limits()}, candidate->entry,
                        &candidate->inputs.items[0], &results, &(mf_error){0}) == MF_OK &&
                 results.count && mf_get(results.items[0], 0).i == number;
    mf_tensors_free(&results);
    return gives;
}

static bool returns_a_square(void *context, const mf_case *candidate) {
    bool square = has_parts(context, candidate) && mf_only_result(candidate->entry) &&
                  first_result_is(candidate, 9);
    MF_EACH (i, candidate->inputs.items[0])
        square &= mf_get(candidate->inputs.items[0].items[i], 0).i != 9;
    MF_WALK (op, candidate->entry)
        square &= !mf_has_trait(op, MF_CONSTANT);
    return square;
}

static void a_variable_that_only_carries_a_value_goes(void **state) {
    const char *text =
        "// input: dense<3> : tensor<i64>\n!t = tensor<i64>\n!v = tensor<!tf_type.resource<!t>>\n"
        "func.func @main(%x: !t) -> !t {\n"
        "  %v = \"tf.VarHandleOp\"() : () -> !v\n"
        "  %y = \"tf.Square\"(%x) : (!t) -> !t\n"
        "  \"tf.AssignVariableOp\"(%v, %y) : (!v, !t) -> ()\n"
        "  %r = \"tf.ReadVariableOp\"(%v) : (!v) -> !t\n  return %r : !t\n}\n";
    expect_result(reduced_with(load_test_case(text), MF_WORDS("tf.Square"),
                               (mf_reduce_options){.interesting = returns_a_square}),
                  1, "tf.Square", "Variable");
}

static void a_dataset_and_its_iterator_go_together(void **state) {
    const char *text =
        "// input: dense<3> : tensor<i64>\n// input: dense<4> : tensor<i64>\n!t = tensor<i64>\n"
        "!d = tensor<!tf_type.variant>\n!i = tensor<!tf_type.resource>\n#s = [#tf_type.shape<>]\n"
        "func.func @main(%x: !t, %end: !t) -> !t {\n"
        "  %r = \"tf.RangeDataset\"(%x, %end, %x) <{output_shapes = #s, output_types = [i64]}> : "
        "(!t, !t, !t) -> !d\n"
        "  %m = \"tf.MapDataset\"(%r) <{f = @f, output_shapes = #s, output_types = [i64]}> : (!d) "
        "-> !d\n"
        "  %i = \"tf.AnonymousIterator\"() <{output_shapes = #s, output_types = [i64]}> : () -> "
        "!i\n"
        "  \"tf.MakeIterator\"(%m, %i) : (!d, !i) -> ()\n"
        "  %n = \"tf.IteratorGetNext\"(%i) : (!i) -> !t\n  return %n : !t\n}\n"
        "func.func private @f(%x: !t) -> !t {\n"
        "  %y = \"tf.Square\"(%x) : (!t) -> !t\n  return %y : !t\n}\n";
    expect_result(reduced_with(load_test_case(text), MF_WORDS("tf.Square"),
                               (mf_reduce_options){.interesting = returns_a_square}),
                  1, "tf.Square", "Dataset");
}

static bool squares_twice(void *context, const mf_case *candidate) {
    bool squares = has_parts(context, candidate) && first_result_is(candidate, 81);
    MF_EACH (i, candidate->inputs.items[0])
        squares &= mf_get(candidate->inputs.items[0].items[i], 0).i <= 3;
    MF_WALK (op, candidate->module->root)
        squares &= !mf_has_trait(op, MF_CONSTANT) || mf_attr_of(op, "value")->bits <= 3;
    return squares;
}

static void a_loop_is_unrolled_for_its_second_trip(void **state) {
    const char *text = "// input: 3 : i32\n"
                       "func.func @main(%x: i32) -> i32 {\n"
                       "  %one = arith.constant 1 : i32\n  %three = arith.constant 3 : i32\n"
                       "  %r:2 = scf.while (%a = %x, %i = %one) : (i32, i32) -> (i32, i32) {\n"
                       "    %more = arith.cmpi slt, %i, %three : i32\n"
                       "    scf.condition(%more) %a, %i : i32, i32\n"
                       "  } do {\n  ^bb0(%a: i32, %i: i32):\n"
                       "    %b = arith.muli %a, %a : i32\n    %j = arith.addi %i, %one : i32\n"
                       "    scf.yield %b, %j : i32, i32\n  }\n"
                       "  return %r#0 : i32\n}\n";
    expect_result(reduced_with(load_test_case(text), MF_WORDS("arith.muli"),
                               (mf_reduce_options){.interesting = squares_twice}),
                  2, "arith.muli %0, %0", "scf.");
}

static void a_signature_and_dead_code_are_kept_if_wanted(void **state) {
    const char *text = "// input: 1 : i8\n// input: 2 : i8\n"
                       "func.func @main(%x: i8, %y: i8) -> i8 {\n"
                       "  %a = arith.addi %x, %y : i8\n  %dead = arith.muli %a, %x : i8\n"
                       "  %b = arith.subi %a, %y : i8\n  %c = arith.xori %b, %x : i8\n"
                       "  return %c : i8\n}\n";
    expect_result(REDUCED(load_test_case(text), "arith.muli"), 1, "arith.muli", "addi");
    expect_result(REDUCED(load_test_case(text), "arith.xori", "function_type = (i8, i8) -> i8"), 1,
                  "arith.xori", "subi");
}

static const char *const foreign =
    "\"x.global\"() <{sym_name = \"unused\"}> : () -> ()\n"
    "\"x.global\"() <{sym_name = \"table\", value = dense_resource<kept> : tensor<1xi8>}> : () -> "
    "()\n"
    "func.func @first(%m: memref<8xf32>, %t: tensor<8xf16>) -> tensor<8xf16> {\n"
    "  %h = \"x.handle\"(%m) : (memref<8xf32>) -> !x.handle\n"
    "  %w = \"x.weights\"() {value = dense_resource<gone> : tensor<1xi8>} : () -> tensor<8xf16>\n"
    "  %r = \"x.loop\"(%t) ({\n  ^bb0(%a: tensor<8xf16>):\n"
    "    %b = \"x.step\"(%a, %h) : (tensor<8xf16>, !x.handle) -> tensor<8xf16>\n"
    "    %c = \"x.bad\"(%b, %w, %h) {hint = 1, from = @table, scale = dense_resource<__elided__> "
    ": tensor<8xf16>} : (tensor<8xf16>, tensor<8xf16>, !x.handle) -> tensor<8xf16>\n"
    "    \"x.yield\"(%c) : (tensor<8xf16>) -> ()\n"
    "  }) : (tensor<8xf16>) -> tensor<8xf16>\n"
    "  return %r : tensor<8xf16>\n}\n"
    "\"x.func\"() <{sym_name = \"second\"}> ({\n^bb0(%i: !x.word):\n"
    "  %0 = \"x.inc\"(%i) : (!x.word) -> !x.word\n"
    "  %1 = \"x.odd\"(%0) : (!x.word) -> !x.word\n"
    "  %2 = \"x.inc\"(%1) : (!x.word) -> !x.word\n"
    "  \"x.return\"(%2) : (!x.word) -> ()\n}) : () -> ()\n"
    "{-# dialect_resources: {builtin: {kept: \"0x0100000007\", gone: \"0x0100000008\"}} #-}\n";

static void unknown_dialects_go_by_edges_and_types(void **state) {
    expect_result(REDUCED(module_alone(foreign), "x.bad"), 2,
                  "dense_resource<__elided__> : tensor<8xf16>} : (tensor<8xf16>, tensor<8xf16>, "
                  "!x.handle)",
                  "gone");
    expect_result(REDUCED(module_alone(foreign), "x.bad"), 2, "kept: \"0x0100000007\"", "x.loop");
    /* The function and its terminator count, since nothing says what they are. */
    expect_result(REDUCED(module_alone(foreign), "x.odd"), 3, "x.odd", "x.inc");
    expect_result(reduced_with(module_alone(foreign), MF_WORDS("x.bad", "hint"),
                               (mf_reduce_options){.verifies_foreign_ops = true}),
                  1, "\"x.bad\"() {hint = 1 : i64} : () -> tensor<i32>", "table");
}

static void an_elided_constant_stays_if_wanted(void **state) {
    const char *text = "func.func @f() -> tensor<8xf16> {\n"
                       "  %0 = arith.constant dense_resource<__elided__> : tensor<8xf16>\n"
                       "  %1 = arith.negf %0 : tensor<8xf16>\n  return %1 : tensor<8xf16>\n}\n";
    expect_result(REDUCED(module_alone(text), "__elided__"), 1, "tensor<8xf16>", "negf");
}

static void dynamic_sizes_are_left_alone_without_inputs(void **state) {
    const char *text = "func.func @f(%x: tensor<?x9xf32>) -> tensor<?x9xf32> {\n"
                       "  %0 = arith.negf %x : tensor<?x9xf32>\n  return %0 : tensor<?x9xf32>\n}\n";
    expect_result(REDUCED(module_alone(text), "negf"), 1, "tensor<?xf32>", "9");
}

static bool pipeline_has(void *context, const char *pipeline) {
    for (const char *const *part = context; *part; part++)
        if (!strstr(pipeline, *part))
            return false;
    return true;
}

static void expect_pipeline(const char *const *parts, const char *expected) {
    char *least =
        mf_shrink_pipeline("builtin.module(cse, func.func(canonicalize{  top=true "
                           "list={a, b} say='x) y'},sccp),gpu.module(inline{p=any(dce)}))",
                           pipeline_has, (void *)parts);
    assert_string_equal(least, expected);
    free(least);
}

static void pipelines_lose_passes_nests_and_options(void **state) {
    mf_strings names = {0};
    mf_list_passes("a,func.func(b{x=1,2})", &names);
    assert_int_equal(names.count, 2);
    assert_string_equal(names.items[1], "b");
    mf_strings_free(&names);
    char *checked =
        mf_shrink_pipeline("a,b{x=1 check-validity y}", pipeline_has, (void *)MF_WORDS("b"));
    assert_string_equal(checked, "b{ check-validity}");
    free(checked);
    expect_pipeline(MF_WORDS("sccp"), "builtin.module(func.func(sccp))");
    expect_pipeline(MF_WORDS("cse", "inline"), "builtin.module(cse,gpu.module(inline))");
    expect_pipeline(MF_WORDS("list"), "builtin.module(func.func(canonicalize{ list={a, b}}))");
    expect_pipeline(MF_WORDS("say"), "builtin.module(func.func(canonicalize{ say='x) y'}))");
    expect_pipeline(MF_WORDS("builtin"), "builtin.module(gpu.module(inline))");
}

static bool has_a_sum(void *context, const mf_case *candidate) {
    ++*(int *)context;
    MF_WALK (op, candidate->module->root)
        if (mf_is_named(op, "arith.addi"))
            return true;
    return false;
}

static int first_with_a_sum(void *context, const mf_case *candidates, int count) {
    ++*(int *)context;
    for (int i = 0; i < count; i++)
        if (has_a_sum(&(int){0}, &candidates[i]))
            return i;
    return -1;
}

static void testing_together_gives_the_same_case(void **state) {
    mf_gen_options options = {.dialect = mf_find_dialect(test_registry(), mf_span_of("affine")),
                              .latitude = MF_STRICT,
                              .ops = 20,
                              .input_sets = 1};
    mf_limits limits = mf_fuzzing_limits();
    int runs[2] = {0};
    for (uint64_t seed = 0; seed < 10; seed++) {
        char *texts[2];
        for (int together = 0; together < 2; together++) {
            mf_choices choices = mf_choices_from_seed(seed, 0);
            mf_case test = mf_generate(test_registry(), &options, &choices);
            if (has_a_sum(&(int){0}, &test))
                mf_reduce(&test, &(mf_reduce_options){MF_STRICT, &limits, .interesting = has_a_sum,
                                                      .context = &runs[together],
                                                      .first_interesting =
                                                          together ? first_with_a_sum : NULL});
            texts[together] = mf_module_text(test.module);
            mf_case_free(&test);
        }
        assert_string_equal(texts[0], texts[1]);
        free(texts[0]);
        free(texts[1]);
    }
    assert_true(runs[1] > 0 && runs[1] < runs[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_modules_come_down_to_the_op_wanted),
        cmocka_unit_test(any_number_of_jobs_gives_one_result),
        cmocka_unit_test(a_job_that_dies_costs_one_candidate),
        cmocka_unit_test(branches_go_and_the_case_stays_defined),
        cmocka_unit_test(candidates_keep_to_what_is_accepted),
        cmocka_unit_test(recursion_is_not_inlined_for_ever),
        cmocka_unit_test(a_callee_that_cannot_be_inlined_is_hoisted),
        cmocka_unit_test(a_variable_that_only_carries_a_value_goes),
        cmocka_unit_test(a_dataset_and_its_iterator_go_together),
        cmocka_unit_test(a_loop_is_unrolled_for_its_second_trip),
        cmocka_unit_test(a_signature_and_dead_code_are_kept_if_wanted),
        cmocka_unit_test(unknown_dialects_go_by_edges_and_types),
        cmocka_unit_test(an_elided_constant_stays_if_wanted),
        cmocka_unit_test(dynamic_sizes_are_left_alone_without_inputs),
        cmocka_unit_test(pipelines_lose_passes_nests_and_options),
        cmocka_unit_test(testing_together_gives_the_same_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
