/* The table of strings, and strings in files. */
#include "format/npy.h"
#include "tests/hunt_support.h"

static mf_scalar numbered(int number) {
    char text[2000] = "";
    memcpy(text, &number, sizeof number);
    return mf_string_value((mf_span){text, sizeof text});
}

static void a_string_lasts_as_long_as_a_tensor_has_it(void **state) {
    mf_tensor *held = mf_tensor_filled(MF_STRING, MF_DIMS(1), numbered(1));
    mf_tensor *view = mf_reshape(held, MF_SCALAR_SHAPE);
    mf_scalar loose = numbered(2);
    mf_release(held);
    for (int i = 3; i < 20000; i++)
        numbered(i);
    assert_int_equal(mf_get_string(view, 0).length, 2000);
    assert_int_not_equal(mf_string_text(&loose.u).length, 2000);
    assert_int_equal(numbered(1).u, mf_get(view, 0).u);
    mf_release(view);
}

static void a_string_that_is_made_from_a_number_equals_its_text(void **state) {
    const mf_scalar numbers[] = {{.i = -3}, {.i = INT64_MAX}, {.i = INT64_MIN}, {.i = 7}};
    for (int i = 0; i < MF_COUNT(numbers); i++) {
        mf_tensor *made = mf_tensor_filled(MF_STRING, MF_DIMS(1), numbers[i]);
        assert_int_equal(mf_get(made, 0).u, mf_string_value(mf_get_string(made, 0)).u);
        mf_release(made);
    }
}

static mf_tensor *read_back(mf_span bytes) {
    mf_tensor *file = mf_tensor_new(MF_UINT(8), MF_DIMS((int64_t)bytes.length)), *strings;
    memcpy(file->data, bytes.start, bytes.length);
    assert_ok(mf_parse_npy(file, MF_STRING, test_limits(), &strings, &error));
    mf_release(file);
    return strings;
}

static void npy_files_hold_bytes_and_text(void **state) {
    static const char text[] = "\x93NUMPY\1\0\x39\0{'descr': '<U2', 'fortran_order': False, "
                               "'shape': (2,), }\xE9\0\0\0\xAC\x20\0\0z\0\0\0\0\0\0\0";
    mf_tensor *strings = read_back((mf_span){text, sizeof text - 1});
    assert_true(mf_span_is(mf_get_string(strings, 0), "\xC3\xA9\xE2\x82\xAC"));
    assert_true(mf_span_is(mf_get_string(strings, 1), "z"));
    mf_buffer file = {0};
    assert_ok(mf_append_npy(&file, strings, &error));
    mf_tensor *again = read_back(mf_buffer_span(&file));
    assert_true(mf_tensors_identical(strings, again));
    mf_set(strings, 0, mf_string_value((mf_span){"a", 2}));
    assert_int_equal(mf_append_npy(&file, strings, &(mf_error){0}), MF_UNSUPPORTED);
    mf_buffer_free(&file);
    mf_release(strings);
    mf_release(again);
}

static void examples_are_parsed_alike_through_a_graphdef(void **state) {
    expect_shell(0, "same",
                 "for op in ParseExample ParseExampleV2 StringSplit; do for seed in 1 2 3; do\n"
                 "  misfold gen --dialect tf --focus tf.$op --ops 2 --seed $seed >a.mlir &&\n"
                 "  misfold eval a.mlir >a.txt && test -s a.txt &&\n"
                 "  misfold opt a.mlir -o b.pbtxt &&\n"
                 "  sed -n 's|^// input|# input|p' a.mlir | cat - b.pbtxt >c.pbtxt &&\n"
                 "  misfold eval c.pbtxt | cmp - a.txt || exit 1\n"
                 "done; done; echo same");
}

static void a_string_that_doubles_meets_a_limit(void **state) {
    free(scratch_file("double.mlir", "!s = tensor<!tf_type.string>\n"
                                     "func.func @main(%x: !s) -> !s {\n"
                                     "  %y = \"tf.StringJoin\"(%x, %x) : (!s, !s) -> !s\n"
                                     "  %r = func.call @main(%y) : (!s) -> !s\n"
                                     "  return %r : !s\n}\n"));
    expect_shell(2, "memory",
                 "misfold eval double.mlir --input '\"x\"' --limit memory=1000000 2>&1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_string_lasts_as_long_as_a_tensor_has_it),
        cmocka_unit_test(a_string_that_is_made_from_a_number_equals_its_text),
        cmocka_unit_test(npy_files_hold_bytes_and_text),
        cmocka_unit_test(examples_are_parsed_alike_through_a_graphdef),
        cmocka_unit_test(a_string_that_doubles_meets_a_limit)};
    return cmocka_run_group_tests(tests, enter_scratch, NULL);
}
