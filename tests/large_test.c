/* What large tensors go through: vectors, threads, tiles, the BLAS and mapped files. Each is held
 * against the lane-by-lane code that small tensors use. */
#include "base/activity.h"
#include "compute/blas.h"
#include "compute/compare.h"
#include "compute/contraction.h"
#include "compute/convert.h"
#include "compute/convolution.h"
#include "format/npy.h"
#include "number/function.h"
#include "tensor/sharpness.h"
#include "tests/support.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { LARGE = 2 * MF_PIECE + 77 };

static const mf_numerics relaxed = {MF_RELAXED}, nominal = {MF_NOMINAL};
static mf_arena arena;
static uint64_t seed = 1;

static mf_tensor *keep(mf_tensor *tensor) {
    return mf_release_with(&arena, tensor);
}

static int release_kept(void **state) {
    mf_arena_free(&arena);
    return 0;
}

static double uniform(void) {
    seed = seed * 6364136223846793005 + 1442695040888963407;
    return (double)(seed >> 11) * 0x1p-52 - 1;
}

typedef enum { USUAL, WHOLE, AWKWARD } flavour;

static mf_tensor *random_tensor(mf_element element, mf_dims shape, flavour kind) {
    const mf_float_format *format = mf_format_of(element);
    const double edges[] = {
        0, -0.0, 1, -2, 0.5, 3, format->tiny, format->tiny / 4, format->largest, NAN, INFINITY};
    mf_tensor *tensor = keep(mf_tensor_new(element, shape));
    for (int64_t i = 0; i < tensor->count; i++) {
        double value = kind == WHOLE ? round(2 * uniform()) : uniform(), choice = uniform();
        if (kind == AWKWARD && choice > 0.6)
            value = edges[(int)(fabs(uniform()) * MF_COUNT(edges))];
        else if (kind == AWKWARD && choice > 0.3)
            value = ldexp(value, (int)(uniform() * format->min_exponent));
        mf_set(tensor, i, (mf_scalar){.f = value});
    }
    return tensor;
}

static mf_tensor *apply(const mf_kernel *kernel, const mf_tensor *a, const mf_tensor *b) {
    return keep(mf_elementwise(&relaxed, kernel, a, b));
}

static void assert_same_bound(mf_bound a, mf_bound b) {
    assert_int_equal(a.state, b.state);
    if (mf_is_open(&a) || (mf_is_nan(&a) && mf_is_nan(&b)))
        return;
    assert_true(a.low.f == b.low.f && a.high.f == b.high.f && a.excess == b.excess);
    assert_true(a.up == b.up && a.down == b.down && a.terms == b.terms);
    assert_true(a.exponents == b.exponents && a.steps == b.steps);
    assert_true(!mf_is_point(&a) || a.quantum == b.quantum);
}

static mf_tensor *apply_and_check(const mf_kernel *kernel, const mf_tensor *a, const mf_tensor *b) {
    mf_tensor *result = apply(kernel, a, b);
    mf_site site = mf_site_of(&relaxed, kernel, a->element);
    for (int64_t i = 0; i < result->count; i++) {
        mf_cell x, y;
        mf_read_cell(a, a->count == 1 ? 0 : i, &x);
        mf_read_cell(b, b->count == 1 ? 0 : i, &y);
        mf_apply(&site, &x, &y, &x);
        double value = mf_get(result, i).f;
        assert_true(value == x.value[0].f || (isnan(value) && isnan(x.value[0].f)));
        assert_same_bound(mf_bound_at(result, i), x.bound[0]);
    }
    return result;
}

static void vector_rules_give_the_same_bounds(void **state) {
    mf_use_threads(3);
    for (mf_float_kind format = MF_FORMAT_F32; format <= MF_FORMAT_BF16; format++) {
        mf_element element = mf_float_element(format);
        mf_tensor *a = random_tensor(element, MF_DIMS(LARGE), AWKWARD),
                  *b = random_tensor(element, MF_DIMS(LARGE), format % 2 ? WHOLE : AWKWARD),
                  *scalar = random_tensor(element, MF_SCALAR_SHAPE, USUAL),
                  *sum = apply_and_check(&mf_kernel_add, a, b),
                  *product = apply_and_check(&mf_kernel_multiply, a, b),
                  *mixed = apply_and_check(&mf_kernel_multiply, sum, product),
                  *power = apply(&mf_kernel_exp, b, NULL);
        apply_and_check(&mf_kernel_subtract, mixed, sum);
        apply_and_check(&mf_kernel_subtract, sum, sum);
        apply_and_check(&mf_kernel_multiply, power, power);
        apply_and_check(&mf_kernel_multiply, scalar, sum);
        apply_and_check(&mf_kernel_maximum, sum, product);

        mf_tally whole = {0}, parts = {0};
        mf_tensor *smooth = apply(&mf_kernel_subtract, apply(&mf_kernel_exp, scalar, NULL),
                                  random_tensor(element, MF_DIMS(LARGE), USUAL));
        mf_tally_tensor(smooth, &whole);
        for (int64_t i = 0; i < LARGE; i++)
            mf_tally_tensor(keep(mf_element_at(smooth, i)), &parts);
        assert_true(whole.sharp == parts.sharp && whole.bounded == parts.bounded);
    }
}

static void vector_functions_round_as_the_library_does(void **state) {
    const mf_kernel *kernels[] = {&mf_kernel_exp, &mf_kernel_logistic, &mf_kernel_tanh};
    mf_tensor *x = random_tensor(MF_F32, MF_DIMS(LARGE), AWKWARD);
    for (int64_t i = 0; i < LARGE; i += 2)
        mf_set(x, i, (mf_scalar){.f = 110 * uniform() * uniform()});
    for (int k = 0; k < MF_COUNT(kernels); k++) {
        mf_tensor *y = keep(mf_elementwise(&nominal, kernels[k], x, NULL));
        for (int64_t i = 0; i < LARGE; i++) {
            double wanted = (float)kernels[k]->function->apply(mf_get(x, i).f),
                   found = mf_get(y, i).f;
            assert_true(isnan(wanted) ? isnan(found)
                                      : found == wanted && !signbit(found) == !signbit(wanted));
        }
    }
}

static void halves_convert_alike_in_blocks(void **state) {
    for (mf_float_kind kind = MF_FORMAT_F16; kind <= MF_FORMAT_BF16; kind++) {
        const mf_float_format *format = &mf_float_formats[kind];
        for (int bits = 0; bits < UINT16_MAX; bits++) {
            uint16_t halves[] = {(uint16_t)bits, (uint16_t)(bits + 1)}, rounded[3];
            double values[2];
            mf_decode_halves(format, 2, halves, values);
            double wanted = mf_decode_float(format, halves[0]);
            assert_memory_equal(values, &wanted, sizeof wanted);
            if (!isfinite(values[0] + values[1]))
                continue;
            double tie = (values[0] + values[1]) / 2;
            mf_encode_halves(format, 3,
                             (double[]){nextafter(tie, values[0]), tie, nextafter(tie, values[1])},
                             rounded);
            assert_true(rounded[0] == halves[0] && rounded[1] == halves[bits % 2] &&
                        rounded[2] == halves[1]);
        }
    }
}

static mf_tensor *product_of(const mf_numerics *numerics, const mf_tensor *a, const mf_tensor *b,
                             int a_axis, int b_axis) {
    return keep(
        mf_dot(numerics, &(mf_dot_dims){.contracting = {MF_DIMS(a_axis), MF_DIMS(b_axis)}}, a, b));
}

/* A large result's bound holds the small one's, and is hardly wider. */
static void assert_close_bound(const mf_tensor *large, int64_t lane, const mf_tensor *small,
                               int64_t its_lane) {
    mf_bound found = mf_bound_at(large, lane), wanted = mf_bound_at(small, its_lane);
    assert_int_equal(found.state, wanted.state);
    if (mf_is_open(&wanted))
        return;
    assert_true(mf_permits(MF_RELAXED, large->element, &found, mf_get(large, lane)));
    if (mf_is_nan(&wanted))
        return;
    double width = wanted.high.f - wanted.low.f,
           noise = large->element.bits == 64 ? width / 100 : width * 1e-7;
    assert_true(found.low.f <= wanted.low.f + noise && found.high.f >= wanted.high.f - noise);
    assert_true(found.high.f - found.low.f <= width * 1.001 + noise);
}

static mf_tensor *line_of(const mf_tensor *matrix, int axis, int64_t line) {
    mf_dims starts = MF_DIMS(0, 0), shape = matrix->shape;
    starts.at[!axis] = line;
    shape.at[!axis] = 1;
    return keep(mf_slice(matrix, starts, MF_DIMS(1, 1), shape));
}

static void check_product(const mf_tensor *a, const mf_tensor *b, int a_axis, int b_axis) {
    mf_use_threads(1);
    mf_tensor *alone = product_of(&relaxed, a, b, a_axis, b_axis);
    mf_use_threads(3);
    mf_tensor *shared = product_of(&relaxed, a, b, a_axis, b_axis),
              *values = product_of(&nominal, a, b, a_axis, b_axis);
    assert_true(mf_tensors_identical(alone, shared));
    int64_t columns = shared->shape.at[1];
    for (int64_t lane = shared->count - 1; lane >= 0; lane -= shared->count / 61) {
        mf_tensor *small = product_of(&relaxed, line_of(a, a_axis, lane / columns),
                                      line_of(b, b_axis, lane % columns), a_axis, b_axis);
        mf_bound bound = mf_bound_at(shared, lane);
        assert_same_bound(mf_bound_at(alone, lane), bound);
        assert_close_bound(shared, lane, small, 0);
        assert_true(mf_permits(MF_RELAXED, a->element, &bound, mf_get(values, lane)));
    }
}

static mf_tensor *factor(mf_element element, int64_t lines, int64_t depth, int axis, int variant) {
    mf_dims shape = axis ? MF_DIMS(lines, depth) : MF_DIMS(depth, lines);
    mf_tensor *tensor = random_tensor(element, shape, variant == 2 ? WHOLE : USUAL);
    return variant == 1 ? apply(&mf_kernel_add, tensor, random_tensor(element, shape, USUAL))
                        : tensor;
}

/* With and without the BLAS, in each layout, on factors that are given, bounded and whole. */
static void tiles_bound_as_the_loops_do(void **state) {
    if (!mf_find_blas())
        skip_for_lack_of("OpenBLAS");
    for (int i = 0; i < 16; i++) {
        mf_element element = mf_float_element((mf_float_kind)(i % 5 % 4));
        int a_axis = i & 1, b_axis = i >> 1 & 1, variants[] = {i % 3, i % 4 == 3 ? 1 : i % 3};
        int64_t lines[] = {i & 4 ? 53 : 9, 531};
        check_product(factor(element, lines[i >> 3], 301, a_axis, variants[0]),
                      factor(element, lines[!(i >> 3)], 301, b_axis, variants[1]), a_axis, b_axis);
        release_kept(NULL);
    }
}

static void special_lanes_touch_only_their_lines(void **state) {
    for (int64_t rows = 9; rows < 60; rows += 44) {
        mf_tensor *a = factor(MF_F32, rows, 301, 1, 0), *b = factor(MF_F32, 531, 301, 0, 0);
        mf_bound open = mf_open(&relaxed, "a test says so");
        mf_set_bound(a, 301 + 290, &open);
        mf_set(a, a->count - 1, (mf_scalar){.f = NAN});
        mf_set(a, 3 * 301 + 5, (mf_scalar){.f = 1e-42});
        check_product(a, b, 1, 0);
    }
}

static void the_blas_passes_its_own_checksums(void **state) {
    const mf_blas *blas = mf_find_blas();
    if (!blas)
        skip_for_lack_of("OpenBLAS");
    for (int i = 0; i < 8; i++) {
        int lines = i & 4 ? 100 : 1;
        mf_element element = i & 1 ? MF_F32 : MF_F64;
        const void *numbers = random_tensor(element, MF_DIMS(100, 200), USUAL)->data;
        mf_matrix a = {numbers, 100, 200, 200, 1, i & 1 ? numbers : NULL}, b = a;
        b.lines = lines;
        b.line_step = i & 2 ? 1 : 200;
        b.depth_step = i & 2 ? 100 : 1;
        assert_true(
            mf_add_by_blas(blas, a, b, keep(mf_tensor_new(MF_F64, MF_DIMS(100, 100)))->data));
    }
}

static void convolutions_bound_as_the_loops_do(void **state) {
    for (int i = 0; i < 4; i++) {
        mf_convolution conv = {MF_DIMS(0, 2, 3, 1),
                               MF_DIMS(1, 2, 3, 0),
                               {MF_DIMS(3, 2), MF_DIMS(1, 1 + i % 2), MF_DIMS(1, i - 1),
                                MF_DIMS(1, 2), MF_DIMS(1 + i / 2, 1), MF_DIMS(1, 1 + i / 2)},
                               MF_DIMS(i % 2, 0),
                               i == 1 ? 2 : 1,
                               i == 2 ? 2 : 1};
        int64_t groups = conv.feature_groups * conv.batch_groups, outputs = 32 * groups;
        mf_tensor *input =
                      random_tensor(MF_F32, MF_DIMS(2, 8 * conv.feature_groups, 20, 21), USUAL),
                  *kernel = random_tensor(MF_F32, MF_DIMS(outputs, 8, 3, 2), USUAL);
        input = apply(&mf_kernel_multiply, input, input);
        /* The last output feature of each group is few enough products for the loops. */
        mf_tensor *few = keep(mf_slice(kernel, MF_DIMS(31, 0, 0, 0), MF_DIMS(32, 1, 1, 1),
                                       MF_DIMS(groups, 8, 3, 2))),
                  *large = keep(mf_convolve(&relaxed, &conv, input, kernel)),
                  *small = keep(mf_convolve(&relaxed, &conv, input, few));
        assert_true(large->count * 48 >= 1 << 20);
        for (int64_t lane = 0; lane < small->count; lane++)
            assert_close_bound(large, 32 * lane + 31, small, lane);
    }
}

static void what_is_all_open_takes_no_room(void **state) {
    mf_tensor *given = factor(MF_F32, 300, 300, 1, 0), *x = keep(mf_tensor_copy(given));
    mf_bound open = mf_open(&relaxed, "a test says so"), poison = open;
    for (int64_t row = 0; row < 300; row++)
        mf_set_bound(x, 301 * row, &open);
    x = product_of(&relaxed, x, given, 1, 0);
    assert_true(mf_tensors_identical(x, product_of(&nominal, given, given, 1, 0)));
    x = keep(mf_transpose(apply(&mf_kernel_add, given, x), MF_DIMS(1, 0)));
    mf_tensor *less = keep(mf_compare(&relaxed, (mf_predicate){MF_LESS}, x, given)),
              *wide = keep(mf_convert(&relaxed, keep(mf_select(&relaxed, less, x, given)), MF_F64));
    assert_int_equal(mf_bounds_size(wide), 0);
    assert_string_equal(mf_bound_at(wide, 1234).why, "a test says so");
    assert_true(mf_get(wide, 1234).f == fmin(mf_get(x, 1234).f, mf_get(given, 1234).f));

    poison.state = MF_POISON;
    mf_set_bound(given, 7, &poison);
    assert_int_equal(mf_state_at(apply(&mf_kernel_add, x, given), 7), MF_POISON);
    mf_update_slice(x, line_of(factor(MF_F32, 300, 300, 1, 0), 1, 0), MF_DIMS(1, 0));
    assert_true(mf_state_at(x, 299) == MF_OPEN && mf_state_at(x, 300) == MF_EXACT &&
                mf_state_at(x, 600) == MF_OPEN);
}

static void bounds_that_rule_nothing_out_are_given_up(void **state) {
    mf_tensor *x = factor(MF_F32, 256, 256, 1, 0), *weights = factor(MF_F32, 256, 256, 1, 0);
    weights = keep(
        mf_nominal(apply(&mf_kernel_multiply, weights,
                         keep(mf_tensor_filled(MF_F32, MF_SCALAR_SHAPE, (mf_scalar){.f = 0.11})))));
    int layers = 0;
    for (; !mf_is_open_as_one(x); layers++) {
        assert_true(layers < 12);
        x = product_of(&relaxed, x, weights, 1, 0);
    }
    assert_true(layers > 4);
    assert_contains(mf_bound_at(x, 0).why, "rule nothing out");
}

static void large_copies_move_every_lane(void **state) {
    mf_use_threads(3);
    mf_tensor *x = random_tensor(MF_F32, MF_DIMS(70, 20, 130), USUAL);
    x = apply(&mf_kernel_add, x, x);
    mf_tensor *moved = keep(mf_transpose(x, MF_DIMS(2, 0, 1)));
    for (int64_t lane = 0; lane < x->count; lane++) {
        int64_t place = lane % 130 * 1400 + lane / 130;
        assert_int_equal(mf_get_bits(moved, place), mf_get_bits(x, lane));
        assert_same_bound(mf_bound_at(moved, place), mf_bound_at(x, lane));
    }
}

static char *saved(const char *name, const mf_tensor *tensor) {
    mf_buffer bytes = {0};
    char *path = scratch_path(name);
    assert_ok(mf_append_npy(&bytes, tensor, &error));
    assert_ok(mf_write_file(path, mf_buffer_span(&bytes), &error));
    mf_buffer_free(&bytes);
    mf_arena_defer(&arena, free, path);
    return path;
}

static void weights_are_mapped_and_never_written(void **state) {
    mf_tensor *weights = random_tensor(MF_F32, MF_DIMS(600, 600), USUAL), *file, *read;
    assert_ok(mf_tensor_of_file(saved("weights.npy", weights), test_limits(), &file, &error));
    assert_ok(mf_parse_npy(file, MF_F32, test_limits(), &read, &error));
    assert_true(file->mapped && read->base == file);
    mf_release(file);
    assert_true(mf_tensors_identical(read, weights));
    mf_set(keep(mf_unshare(read)), 0, (mf_scalar){.f = 2});
}

static void a_wrong_blas_raises_no_alarm(void **state) {
    mf_tensor *a = factor(MF_F32, 205, 205, 1, 0), *b = factor(MF_F32, 205, 205, 0, 0),
              *right = product_of(&nominal, a, b, 1, 0), *wrong = keep(mf_tensor_copy(right));
    mf_set(wrong, wrong->count - 1, (mf_scalar){.f = mf_get(right, right->count - 1).f + 5});
    char *module = scratch_file(
        "product.mlir", "!t = tensor<205x205xf32>\nfunc.func @main(%a: !t, %b: !t) -> !t {\n"
                        "  %0 = stablehlo.dot %a, %b : (!t, !t) -> !t\n  return %0 : !t\n}\n");
    const char *found = getenv("LD_LIBRARY_PATH");
    char *old = mf_strdup(found ? found : ""), *path = mf_format("%s:%s", WRONG_BLAS_FOLDER, old);
    setenv("LD_LIBRARY_PATH", path, 1);
    for (int i = 0; i < 2; i++) {
        command_result result =
            run_misfold("judge", module, "--input", saved("a.npy", a), "--input", saved("b.npy", b),
                        "--observed", saved("c.npy", i ? wrong : right));
        assert_contains(result.err, "cblas_dgemm went wrong");
        expect_run(result, i, i ? "miscompile" : "agree");
    }
    setenv("LD_LIBRARY_PATH", old, 1);
    free(old);
    free(path);
    free(module);
}

static void a_long_run_says_where_it_is(void **state) {
    mf_case test = load_test_case("func.func @main() -> tensor<999999xi32> {\n"
                                  "  %0 = stablehlo.iota dim = 0 : tensor<999999xi32>\n"
                                  "  return %0 : tensor<999999xi32>\n}\n");
    char *path = scratch_path("progress");
    int log = open(path, O_WRONLY | O_CREAT, 0600), errors = dup(STDERR_FILENO);
    dup2(log, STDERR_FILENO);
    for (int run = 0; run < 3; run++) {
        mf_tensors results = {0};
        if (run == 1)
            mf_show_activity(0);
        mf_run(&(mf_run_options){MF_NOMINAL, test_limits()}, test.entry, &(mf_tensors){0}, &results,
               &(mf_error){0});
        mf_tensors_free(&results);
    }
    mf_show_activity(INFINITY);
    dup2(errors, STDERR_FILENO);
    close(errors);
    close(log);
    mf_buffer text = {0};
    assert_ok(mf_read_file(path, test_limits(), &text, &error));
    assert_contains(mf_buffer_text(&text), " s: running stablehlo.iota, line 2 of 3\n");
    mf_buffer_free(&text);
    free(path);
    mf_case_free(&test);
}

#define TEST(name) cmocka_unit_test_teardown(name, release_kept)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(vector_rules_give_the_same_bounds),
        TEST(vector_functions_round_as_the_library_does),
        TEST(halves_convert_alike_in_blocks),
        TEST(tiles_bound_as_the_loops_do),
        TEST(special_lanes_touch_only_their_lines),
        TEST(the_blas_passes_its_own_checksums),
        TEST(convolutions_bound_as_the_loops_do),
        TEST(what_is_all_open_takes_no_room),
        TEST(bounds_that_rule_nothing_out_are_given_up),
        TEST(large_copies_move_every_lane),
        TEST(weights_are_mapped_and_never_written),
        TEST(a_wrong_blas_raises_no_alarm),
        TEST(a_long_run_says_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
