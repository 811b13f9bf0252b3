/* .tflite files, and programs that are generated in tfl. No engine is needed. */
#include "dialect/all.h"
#include "format/tflite/tflite.h"
#include "gen/generator.h"
#include "ir/verify.h"
#include "tests/support.h"

static mf_case generate(uint64_t seed) {
    mf_choices choices = mf_choices_from_seed(seed, 0);
    return mf_generate(test_registry(), &(mf_gen_options){&mf_tfl_dialect, MF_RELAXED, 6, 1},
                       &choices);
}

static mf_status read_model(mf_span bytes, mf_module **module, mf_error *error) {
    return mf_read_tflite(&(mf_reading){test_registry(), test_limits()}, bytes, module, error);
}

static void run(const mf_op *function, const mf_tensors *inputs, mf_tensors *results) {
    assert_ok(
        mf_run(&(mf_run_options){MF_NOMINAL, test_limits()}, function, inputs, results, &error));
}

static void check_round_trip(const mf_case *test) {
    mf_buffer file = {0};
    mf_module *module;
    mf_tensors before = {0}, after = {0};
    assert_ok(mf_write_tflite(test->entry, &file, &error));
    assert_ok(read_model(mf_buffer_span(&file), &module, &error));
    assert_ok(mf_verify(module, &error));
    run(test->entry, test->inputs.items, &before);
    run(mf_find_symbol(module->root, "main"), test->inputs.items, &after);
    assert_int_equal(before.count, after.count);
    MF_EACH (i, before)
        assert_true(mf_tensors_identical(before.items[i], after.items[i]));
    mf_tensors_free(&before);
    mf_tensors_free(&after);
    mf_module_free(module);
    mf_buffer_free(&file);
}

static void generated_models_mean_the_same_when_read_back(void **state) {
    int quantized = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        mf_case test = generate(seed);
        check_round_trip(&test);
        MF_WALK (op, test.entry)
            quantized += op->operands.count > 1 && mf_is_quantized(mf_operand_type(op, 1));
        mf_case_free(&test);
    }
    assert_at_least(quantized, 100);
}

#define T "tensor<i32>"
#define SUM(a, b) "tfl.add " a ", " b " {fused_activation_function = \"NONE\"} : " T "\n"

static void regions_take_what_they_capture_and_calls_are_inlined(void **state) {
    mf_case test = load_test_case(
        "// input: dense<3> : " T "\n// input: dense<20> : " T "\n"
        "func.func @main(%step: " T ", %end: " T ") -> " T " {\n"
        "  %one = \"tfl.pseudo_const\"() {value = dense<1> : " T "} : () -> " T "\n"
        "  %0 = \"tfl.while\"(%one) ({ ^bb0(%i: " T "):\n"
        "    %more = tfl.less(%i, %end) : (" T ", " T ") -> tensor<i1>\n"
        "    \"tfl.yield\"(%more) : (tensor<i1>) -> () }, { ^bb0(%i: " T "):\n"
        "    %small = tfl.less(%i, %step) : (" T ", " T ") -> tensor<i1>\n"
        "    %next = \"tfl.if\"(%small) ({ %a = " SUM(
            "%i", "%one") "      \"tfl.yield\"(%a) : (" T ") -> () }, {\n"
                          "      %b = func.call @sum(%i, %step) : (" T ", " T ") -> " T "\n"
                          "      \"tfl.yield\"(%b) : (" T ") -> () }) : (tensor<i1>) -> " T "\n"
                          "    \"tfl.yield\"(%next) : (" T ") -> () }) : (" T ") -> " T "\n"
                          "  %1 = call @sum(%0, %step) : (" T ", " T ") -> " T "\n"
                          "  return %1 : " T "\n}\n"
                          "func.func private @sum(%x: " T ", %y: " T ") -> " T " {\n"
                          "  %0 = " SUM("%x", "%y") "  return %0 : " T "\n}\n");
    check_round_trip(&test);
    mf_case_free(&test);
}

/* Each copy is on the heap, so that a sanitizer sees a read past its end. */
static void a_file_that_is_cut_short_is_refused(void **state) {
    mf_case test = generate(5);
    mf_buffer file = {0};
    assert_ok(mf_write_tflite(test.entry, &file, &(mf_error){0}));
    enum { MARK = 8, UNREAD = 16 };
    for (size_t length = MARK; length + UNREAD < file.length; length += 1 + length / 100) {
        char *copy = memcpy(mf_resize(NULL, length), file.bytes, length);
        mf_module *module;
        mf_error error;
        assert_int_equal(read_model((mf_span){copy, length}, &module, &error), MF_INVALID);
        assert_contains(error.message, "this TFLite model is damaged");
        mf_module_free(module);
        free(copy);
    }
    mf_buffer_free(&file);
    mf_case_free(&test);
}

static void a_case_stands_for_its_file_until_it_is_changed(void **state) {
    mf_case made = generate(7), test;
    mf_buffer file = {0}, sent = {0};
    mf_source source;
    char *path = scratch_path("model.tflite");
    assert_ok(mf_write_tflite(made.entry, &file, &error));
    mf_append(&file, "what only the file has");
    assert_ok(mf_write_file(path, mf_buffer_span(&file), &error));
    assert_ok(mf_read_module_source(&(mf_reading){test_registry(), test_limits()}, path, &source,
                                    &error));
    assert_ok(mf_parse_case(test_registry(), source.text, 1, test_limits(), &test, &error));
    assert_ok(mf_find_entry(test.module, NULL, &test.entry, &error));
    for (int changed = 0; changed < 2; changed++) {
        assert_ok(mf_tflite_of_case(&test, test_limits(), &sent, &error));
        assert_int_equal(sent.length == file.length && !memcmp(sent.bytes, file.bytes, file.length),
                         !changed);
        mf_add_operand(mf_return_of(test.entry), mf_operand_value(mf_return_of(test.entry), 0));
        mf_buffer_free(&sent);
    }
    mf_case_free(&test);
    mf_case_free(&made);
    mf_source_free(&source);
    mf_buffer_free(&file);
    free(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_models_mean_the_same_when_read_back),
        cmocka_unit_test(regions_take_what_they_capture_and_calls_are_inlined),
        cmocka_unit_test(a_file_that_is_cut_short_is_refused),
        cmocka_unit_test(a_case_stands_for_its_file_until_it_is_changed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
