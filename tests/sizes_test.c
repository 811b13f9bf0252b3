/* Made-up dynamic sizes must find a tiling that is wrong only past its first tile. */
#include "tests/support.h"

/* Takes the size of a tile twice, and the offset that a tile of %a is read from. */
static const char tiled_product[] =
    "!m = tensor<?x?xi32>\n"
    "func.func @main(%%a: !m, %%b: !m, %%c: !m) -> !m {\n"
    "  %%zero = arith.constant 0 : index\n"
    "  %%one = arith.constant 1 : index\n"
    "  %%m = tensor.dim %%a, %%zero : !m\n"
    "  %%k = tensor.dim %%a, %%one : !m\n"
    "  %%n = tensor.dim %%b, %%one : !m\n"
    "  %%r = affine.for %%i = 0 to %%k step %d iter_args(%%sum = %%c) -> !m {\n"
    "    %%size = affine.min affine_map<(i)[k] -> (%d, k - i)>(%%i)[%%k]\n"
    "    %%x = tensor.extract_slice %%a[0, %s] [%%m, %%size] [1, 1] : !m to !m\n"
    "    %%y = tensor.extract_slice %%b[%%i, 0] [%%size, %%n] [1, 1] : !m to !m\n"
    "    %%next = linalg.matmul ins(%%x, %%y : !m, !m) outs(%%sum : !m) -> !m\n"
    "    affine.yield %%next : !m\n"
    "  }\n"
    "  return %%r : !m\n"
    "}\n";

static const char product[] = "!m = tensor<?x?xi32>\n"
                              "func.func @main(%a: !m, %b: !m, %c: !m) -> !m {\n"
                              "  %r = linalg.matmul ins(%a, %b : !m, !m) outs(%c : !m) -> !m\n"
                              "  return %r : !m\n"
                              "}\n";

static char *tiled(int tile, const char *offset) {
    char *text = mf_format(tiled_product, tile, tile, offset),
         *path = scratch_file("tiled.mlir", text);
    free(text);
    return path;
}

static void dimensions_that_must_agree_grow_together(void **state) {
    static const int tiles[] = {16, 32, 64, 128, 1000};
    for (int i = 0; i < MF_COUNT(tiles); i++) {
        char *path = tiled(tiles[i], "0");
        expect_run(run_misfold_with(MF_WORDS("diff", "-", "--against", path), product), 1,
                   "miscompile");
        free(path);
    }
}

/* The tool is not run before the inputs are made, so only its command tells the tile's size. */
static void a_target_gets_sizes_past_its_own_numbers(void **state) {
    static const struct {
        int tile;
        const char *command, *offset;
        int status;
    } tools[] = {{128, "cat", "0", 1}, {700, "head -n 700", "0", 1}, {16, "cat", "%i", 0}};
    for (int i = 0; i < MF_COUNT(tools); i++) {
        char *path = tiled(tools[i].tile, tools[i].offset),
             *target = mf_format("opt:%s '%s'", tools[i].command, path);
        expect_run(run_misfold_with(MF_WORDS("diff", "-", "--target", target), product),
                   tools[i].status, tools[i].status ? "miscompile" : "agree");
        free(target);
        free(path);
    }
}

static void a_dynamic_size_may_have_to_match_a_static_one(void **state) {
    expect_run(run_misfold_with(MF_WORDS("diff", "-", "--target", "opt:cat"),
                                "func.func @main(%x: tensor<?xi32>) -> tensor<20xi32> {\n"
                                "  %0 = tensor.cast %x : tensor<?xi32> to tensor<20xi32>\n"
                                "  return %0 : tensor<20xi32>\n"
                                "}\n"),
               0, "agree");
}

/* Takes the element of the slice that is read. */
static const char reshaped[] =
    "func.func @main(%%x: tensor<?x?xi32>, %%n: index, %%at: index) -> i32 {\n"
    "  %%0 = tensor.cast %%x : tensor<?x?xi32> to tensor<13x?xi32>\n"
    "  %%1 = tensor.expand_shape %%0 [[0], [1, 2]] output_shape [13, %%n, 7]\n"
    "      : tensor<13x?xi32> into tensor<13x?x7xi32>\n"
    "  %%2 = tensor.extract_slice %%1[%%at, 1, 0] [9, 1, 1] [1, 1, 1]\n"
    "      : tensor<13x?x7xi32> to tensor<9xi32>\n"
    "  %%i = arith.constant %d : index\n"
    "  %%3 = tensor.extract %%2[%%i] : tensor<9xi32>\n"
    "  return %%3 : i32\n"
    "}\n";

static void sizes_and_indices_are_fitted_to_each_other(void **state) {
    char *before = mf_format(reshaped, 7);
    for (int lane = 7; lane <= 8; lane++) {
        char *after = mf_format(reshaped, lane), *path = scratch_file("after.mlir", after);
        expect_run(run_misfold_with(MF_WORDS("diff", "-", "--against", path), before), lane - 7,
                   lane == 7 ? "agree" : "miscompile");
        free(path);
        free(after);
    }
    free(before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dimensions_that_must_agree_grow_together),
        cmocka_unit_test(a_target_gets_sizes_past_its_own_numbers),
        cmocka_unit_test(a_dynamic_size_may_have_to_match_a_static_one),
        cmocka_unit_test(sizes_and_indices_are_fitted_to_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
