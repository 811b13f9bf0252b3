/* Programs on buffers: how they are judged, generated, mutated and reduced. */
#include "fuzz/corpus/cases.h"
#include "gen/mutator.h"
#include "reduce/reduce.h"
#include "tests/support.h"

#define FUNCTION(signature, body) "func.func @f" signature " {\n" body "\n}\n"
#define ROW "memref<4xi32>"
#define SHIFT(loop, buffer)                                                                        \
    loop " {\n%v = affine.load " buffer "[%i + 1] : " ROW "\naffine.store %v, %m[%i] : " ROW "\n}" \
         "\n"
#define IN_TURN "affine.for %i = 0 to 3"
#define ON_ROW(body) FUNCTION("(%m: " ROW ")", body "return")

static void expect_against(const char *before, const char *after, int status, const char *text) {
    char *path = scratch_file("after.mlir", after);
    expect_run(
        run_misfold_with(MF_WORDS("diff", "-", "--against", path, "--all-functions"), before),
        status, text);
    free(path);
}

static void undefined_behaviour_that_a_pass_adds_is_a_miscompile(void **state) {
    const char *shift = ON_ROW(SHIFT(IN_TURN, "%m"));
#define COPY "%c = memref.alloc() : " ROW "\nmemref.copy %m, %c : " ROW " to " ROW "\n"
#define FREE(buffer) "memref.dealloc " buffer " : " ROW "\n"
#define AT_ONCE "affine.parallel (%i) = (0) to (3)"
    expect_against(shift, ON_ROW(COPY SHIFT(AT_ONCE, "%c") FREE("%c")), 0, "agree");
    expect_against(shift, ON_ROW(SHIFT(AT_ONCE, "%m")), 1, "has a race");
    expect_against(shift, ON_ROW(COPY FREE("%c") SHIFT(IN_TURN, "%c")), 1, "has been freed");
    expect_against(shift, ON_ROW(COPY SHIFT(IN_TURN, "%c") FREE("%c") FREE("%c")), 1,
                   "freed already");
    expect_against(shift, ON_ROW(SHIFT("affine.for %i = 0 to 4", "%m")), 1, "out of range");
    expect_against(shift, ON_ROW("%c = memref.alloc() : " ROW "\n" SHIFT(IN_TURN, "%c")), 1,
                   "on return, argument 0 at [0] is poison");
    expect_against(shift, ON_ROW(SHIFT(IN_TURN, "%m") FREE("%m")), 1, "is poison");
    expect_against(ON_ROW(SHIFT(AT_ONCE, "%m")), shift, 3, "has a race");
}

static void a_dynamic_layout_is_not_always_the_plain_one(void **state) {
#define ANY "memref<4xi32, strided<[?], offset: ?>>"
    expect_against(
        FUNCTION("(%m: " ANY ") -> i32", "%v = affine.load %m[1] : " ANY "\nreturn %v : i32"),
        FUNCTION("(%m: " ANY ") -> i32",
                 "%r = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : " ANY
                 " to " ROW "\n%v = affine.load %r[1] : " ROW "\nreturn %v : i32"),
        1, "result 0 is");
}

static void a_bufferized_function_is_held_against_its_source(void **state) {
    const char *source = FUNCTION("(%t: tensor<4xi32>, %x: i32) -> (tensor<4xi32>, i32)",
                                  "%c = arith.constant 1 : index\n"
                                  "%r = tensor.insert %x into %t[%c] : tensor<4xi32>\n"
                                  "return %r, %x : tensor<4xi32>, i32");
#define STORE(at) "affine.store %x, %m[" at "] : " ROW "\n"
#define KEPT(at)                                                                                   \
    FUNCTION("(%m: " ROW ", %x: i32) -> (" ROW ", i32)", STORE(at) "return %m, %x : " ROW ", i32")
#define DROPPED(at) FUNCTION("(%m: " ROW ", %x: i32) -> i32", STORE(at) "return %x : i32")
#define OUTPUT(at)                                                                                 \
    FUNCTION("(%t: " ROW ", %x: i32, %m: " ROW ") -> i32",                                         \
             "memref.copy %t, %m : " ROW " to " ROW "\n" STORE(at) "return %x : i32")
    const char *forms[][2] = {
        {KEPT("1"), KEPT("2")}, {DROPPED("1"), DROPPED("2")}, {OUTPUT("1"), OUTPUT("2")}};
    for (int i = 0; i < MF_COUNT(forms); i++) {
        expect_against(source, forms[i][0], 0, "agree");
        expect_against(source, forms[i][1], 1, "miscompile");
    }
}

static void a_layout_may_be_spelled_out(void **state) {
#define SET(type, at)                                                                              \
    FUNCTION("(%m: " type ", %x: i32)", "affine.store %x, %m[" at "] : " type "\nreturn")
    const char *tiled = SET("memref<6xi32, affine_map<(i) -> (i mod 2, i floordiv 2)>>", "4");
    expect_against(tiled, SET("memref<2x3xi32>", "0, 2"), 0, "agree");
    expect_against(tiled, SET("memref<2x3xi32>", "1, 1"), 1, "argument 0 at [3]");
}

static void eval_prints_the_buffers_that_change(void **state) {
    expect_run(run_misfold_with(MF_WORDS("eval", "-", "--input", "[1, 2, 3, 4]"),
                                ON_ROW(SHIFT(IN_TURN, "%m"))),
               0, "// argument 0 becomes dense<[2, 3, 4, 4]> : tensor<4xi32>\n");
}

static mf_gen_options affine_options(void) {
    return (mf_gen_options){mf_find_dialect(test_registry(), mf_span_of("affine")), MF_STRICT,
                            .ops = 20, .input_sets = 2};
}

static mf_case generate(int number) {
    mf_gen_options options = affine_options();
    return mf_generate_numbered(test_registry(), NULL, &options, 1, number);
}

static char *text_of(const mf_case *test) {
    mf_buffer text = {0};
    mf_append_case(&text, test);
    return mf_buffer_take(&text);
}

/* Fails unless the case has an envelope. */
static mf_tally tally_of(const mf_case *test) {
    mf_tally tally = {0};
    assert_int_equal(mf_tally_run(test, &test->inputs.items[0],
                                  &(mf_run_options){MF_STRICT, test_limits()}, &tally),
                     MF_OK);
    return tally;
}

static void programs_are_defined_and_have_every_kind_of_op(void **state) {
    enum { CASES = 1000 };
    mf_buffer all = {0};
    int telling = 0;
    for (int number = 0; number < CASES; number++) {
        mf_case test = generate(number);
        char *text = text_of(&test);
        mf_case again = load_test_case(text);
        mf_tally tally = tally_of(&again);
        telling += tally.counted && mf_sharpness(&tally) > 0.95;
        mf_append(&all, text);
        free(text);
        mf_case_free(&again);
        mf_case_free(&test);
    }
    assert_at_least(telling, CASES * 9 / 10);
    for (const char *const *part = MF_WORDS(
             "affine.if", "affine.parallel", "affine.min", "iter_args", " step ", " to min ",
             "floordiv", "symbol(", "scf.for ", "scf.parallel", "scf.reduce", "shared_outs",
             "tensor.insert_slice", "memref.subview", "memref.transpose", "memref.expand_shape",
             "memref.collapse_shape", "memref.reinterpret_cast", "memref.copy", "memref.get_global",
             "memref.atomic_rmw", "memref.dealloc", "memref<?", "call @update");
         *part; part++)
        assert_non_null(strstr(all.bytes, *part));
    mf_buffer_free(&all);
}

static void mutants_differ_and_stay_defined(void **state) {
    enum { CASES = 40, GENERATIONS = 10 };
    mf_gen_options options = affine_options();
    int changed = 0;
    for (int number = 0; number < CASES; number++) {
        mf_case test = generate(number), mutant;
        mf_choices choices = mf_choices_from_seed(2, (uint64_t)number);
        for (int i = 0; i < GENERATIONS && mf_mutate(&test, &options, &choices, &mutant); i++) {
            char *before = text_of(&test), *after = text_of(&mutant);
            changed += !mf_streq(before, after);
            mf_case_free(&test);
            mf_case_free(&mutant);
            test = load_test_case(after);
            tally_of(&test);
            assert_int_equal(mf_count_refused(&options, test.module), 0);
            free(before);
            free(after);
        }
        mf_case_free(&test);
    }
    assert_at_least(changed, CASES * GENERATIONS * 9 / 10);
}

static bool changes_a_buffer_in_a_loop(void *unused, const mf_case *candidate) {
    mf_tally tally = {0};
    bool stores = false;
    MF_WALK (op, candidate->entry)
        stores |= mf_is_named(op, "affine.store") && mf_is_named(mf_parent(op), "affine.for");
    return stores &&
           mf_tally_run(candidate, &candidate->inputs.items[0],
                        &(mf_run_options){MF_STRICT, test_limits()}, &tally) == MF_OK &&
           tally.sharp;
}

static void a_nest_reduces_to_a_few_ops(void **state) {
    int reduced = 0;
    for (int number = 0; number < 20; number++) {
        mf_case test = generate(number);
        mf_keep_only_inputs(&test, 0);
        if (changes_a_buffer_in_a_loop(NULL, &test)) {
            mf_reduce(&test, &(mf_reduce_options){.latitude = MF_STRICT,
                                                  .interesting = changes_a_buffer_in_a_loop,
                                                  .limits = test_limits()});
            assert_in_range(mf_count_ops(test.module->root), 2, 4);
            reduced++;
        }
        mf_case_free(&test);
    }
    assert_at_least(reduced, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undefined_behaviour_that_a_pass_adds_is_a_miscompile),
        cmocka_unit_test(a_dynamic_layout_is_not_always_the_plain_one),
        cmocka_unit_test(a_bufferized_function_is_held_against_its_source),
        cmocka_unit_test(a_layout_may_be_spelled_out),
        cmocka_unit_test(eval_prints_the_buffers_that_change),
        cmocka_unit_test(programs_are_defined_and_have_every_kind_of_op),
        cmocka_unit_test(mutants_differ_and_stay_defined),
        cmocka_unit_test(a_nest_reduces_to_a_few_ops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
