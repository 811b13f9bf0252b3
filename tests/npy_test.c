#include "format/npy.h"
#include "gen/data.h"
#include "tests/support.h"

static mf_status parse_bytes(mf_span bytes, mf_element expected, const mf_limits *limits,
                             mf_tensor **tensor, mf_error *error) {
    mf_tensor *file = mf_tensor_new(MF_UINT(8), MF_DIMS((int64_t)bytes.length));
    memcpy(file->data, bytes.start, bytes.length);
    mf_status status = mf_parse_npy(file, expected, limits, tensor, error);
    mf_release(file);
    return status;
}

static mf_status parse(const char *header, const char *data, size_t size, mf_element expected,
                       mf_tensor **tensor, mf_error *error) {
    mf_buffer file = {0};
    mf_append_bytes(&file, "\x93NUMPY\x01\x00", 8);
    mf_append_bytes(&file, (uint8_t[]){(uint8_t)strlen(header), 0}, 2);
    mf_append(&file, header);
    mf_append_bytes(&file, data, size);
    mf_status status = parse_bytes(mf_buffer_span(&file), expected, test_limits(), tensor, error);
    mf_buffer_free(&file);
    return status;
}

static void fortran_order_and_big_endian_are_read(void **state) {
    mf_tensor *tensor;
    assert_ok(parse("{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }",
                    "\0\1\0\4\0\2\0\5\0\3\0\6", 12, MF_I32, &tensor, &error));
    assert_true(mf_dims_equal(tensor->shape, MF_DIMS(2, 3)));
    assert_true(mf_dims_equal(mf_tensor_dims(tensor), MF_DIMS(1, 2, 3, 4, 5, 6)));
    mf_release(tensor);
}

static void an_untyped_file_takes_the_expected_type(void **state) {
    const char *header = "{'descr': '<V2', 'fortran_order': False, 'shape': (), }";
    mf_tensor *tensor;
    assert_ok(parse(header, "\xc0\x3f", 2, mf_float_element(MF_FORMAT_BF16), &tensor, &error));
    assert_true(mf_get(tensor, 0).f == 1.5);
    mf_release(tensor);
    assert_int_equal(parse(header, "\xc0\x3f", 2, MF_F32, &tensor, &(mf_error){0}), MF_INVALID);
}

static void every_type_comes_back_and_damage_is_refused(void **state) {
    const char *names[] = {"i1",  "i4",   "ui8",    "i64", "index",
                           "f16", "bf16", "f8E5M2", "f32", "complex<f64>"};
    mf_choices choices = mf_choices_from_seed(1, 0);
    for (int i = 0; i < MF_COUNT(names); i++) {
        mf_element element;
        assert_true(mf_element_named(mf_span_of(names[i]), &element));
        mf_tensor *tensor = mf_choose_tensor(&choices, element, mf_dims_filled(i % 3, 2),
                                             MF_STYLE(BOUNDARY)),
                  *again;
        mf_buffer file = {0};
        assert_ok(mf_append_npy(&file, tensor, &error));
        assert_ok(parse_bytes(mf_buffer_span(&file), element, test_limits(), &again, &error));
        assert_true(mf_tensors_identical(tensor, again));
        mf_release(again);
        for (size_t length = 0; length < file.length; length++)
            assert_int_equal(parse_bytes((mf_span){file.bytes, length}, element, test_limits(),
                                         &again, &(mf_error){0}),
                             MF_INVALID);
        /* The sanitizers judge these, and what is accepted must still fit in the file. */
        for (int round = 0; round < 2000; round++) {
            char *byte = &file.bytes[mf_choose(&choices, 70)], kept = *byte;
            *byte = (char)mf_choose(&choices, 256);
            if (parse_bytes(mf_buffer_span(&file), element, test_limits(), &again,
                            &(mf_error){0}) == MF_OK) {
                assert_true(mf_data_size(again) < file.length);
                mf_release(again);
            }
            *byte = kept;
        }
        mf_buffer_free(&file);
        mf_release(tensor);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fortran_order_and_big_endian_are_read),
        cmocka_unit_test(an_untyped_file_takes_the_expected_type),
        cmocka_unit_test(every_type_comes_back_and_damage_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
