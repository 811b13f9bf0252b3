/* What a tensor keeps of its bounds, and how a latitude derives from another. */
#include "compute/contraction.h"
#include "tensor/layout.h"
#include "tests/support.h"

static const mf_numerics relaxed = {MF_RELAXED};

static mf_bound between(double low, double high) {
    return mf_between(&relaxed, MF_F32, (mf_scalar){.f = low}, (mf_scalar){.f = high});
}

static void planes_appear_only_when_a_lane_needs_them(void **state) {
    mf_tensor *tensor = mf_tensor_filled(MF_F32, MF_DIMS(10), (mf_scalar){.f = 0.5});
    mf_bound bound = between(0.5, 0.5);
    mf_set_bound(tensor, 0, &bound);
    assert_int_equal(mf_bounds_size(tensor), 0);
    bound = between(-1, 1);
    mf_set_bound(tensor, 1, &bound);
    assert_int_equal(mf_bounds_size(tensor), 10 * 17);
    bound.excess = 3;
    mf_set_bound(tensor, 2, &bound);
    assert_int_equal(mf_bounds_size(tensor), 10 * 25);
    assert_true(mf_bound_at(tensor, 0).given);
    assert_true(mf_bound_at(tensor, 1).excess == 0 && mf_bound_at(tensor, 2).excess == 3);
    mf_release(tensor);
}

static void layout_carries_every_field(void **state) {
    mf_tensor *tensor = mf_tensor_new(mf_as_kind(MF_F32, MF_KIND_COMPLEX), MF_DIMS(2, 3));
    mf_bound full = {
        .excess = 1, .up = 2, .down = -3, .terms = 4, .exponents = 5, .steps = 6, .quantum = 7};
    mf_bound open = mf_open(&relaxed, "a test says so");
    mf_set_bound(tensor, 3, &full);
    mf_set_bound(tensor, 6, &open);
    mf_tensor *moved = mf_transpose(tensor, MF_DIMS(1, 0));
    mf_bound found = mf_bound_at(moved, 5);
    assert_memory_equal(&found, &full, sizeof full);
    assert_string_equal(mf_bound_at(moved, 2).why, "a test says so");

    mf_tensor *zeros = mf_tensor_new(tensor->element, moved->shape);
    mf_update_slice(moved, zeros, MF_DIMS(0, 0));
    assert_true(mf_is_exact(moved) && mf_bound_at(moved, 5).given);
    mf_release(zeros);
    mf_release(moved);
    mf_release(tensor);
}

static const mf_liberties engine = {.base = MF_GPU,
                                    .accuracies = {[MF_FN_TANH] = {.f32 = 40}},
                                    .figures = {[MF_SATURATES_DOTS] = MF_FORGONE}};

static mf_state overflowing_dot(mf_latitude latitude) {
    mf_tensor *line = mf_tensor_filled(MF_INT(8), MF_DIMS(2), (mf_scalar){.i = 100});
    mf_dot_dims dims = {.contracting = {MF_DIMS(0), MF_DIMS(0)}};
    mf_tensor *dot = mf_dot(&(mf_numerics){latitude}, &dims, line, line);
    mf_state known = mf_state_at(dot, 0);
    mf_release(dot);
    mf_release(line);
    return known;
}

static void a_latitude_overrides_its_base(void **state) {
    const mf_float_format *f32 = mf_format_of(MF_F32), *f64 = mf_format_of(MF_F64);
    assert_string_equal(mf_latitude_name(&engine), "gpu");
    assert_true(mf_is_relaxed(&engine));
    assert_true(mf_permitted_ulps(&engine, MF_FN_TANH, f32, false) == 41);
    assert_true(mf_permitted_ulps(&engine, MF_FN_TANH, f64, false) == 4.5);
    assert_int_equal(mf_narrowing_at(&engine, MF_PRECISION_HIGH, MF_F32).pieces, 1);
    assert_int_equal(overflowing_dot(MF_GPU), MF_OPEN);
    assert_int_equal(overflowing_dot(&engine), MF_EXACT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planes_appear_only_when_a_lane_needs_them),
        cmocka_unit_test(layout_carries_every_field),
        cmocka_unit_test(a_latitude_overrides_its_base),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
