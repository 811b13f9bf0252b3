/* linalg's kernels against its loop nest, and that tests/mlir/linalg has a case for each row. */
#include "gen/generator.h"
#include "tests/support.h"

enum { CASES = 1500, INPUT_SETS = 3 };

/* T is the element type. Each has %a, %b and %o, may use %outer, and yields %r. */
static const struct body {
    const char *types, *text;
    bool one_kernel; /* whatever the extents, it takes a few steps */
} bodies[] = {
    {"f32 f64 f16 bf16", "%p = arith.mulf %a, %b : T\n%r = arith.addf %o, %p : T", true},
    {"f32 f16",
     "%x = arith.subf %a, %outer : T\n%y = math.absf %b : T\n"
     "%p = arith.mulf %y, %x : T\n%r = arith.addf %p, %o : T",
     true},
    {"f32 f64 bf16", "%r = arith.addf %o, %a : T", true},
    {"f32 f16", "%x = arith.mulf %a, %a : T\n%r = arith.addf %x, %o : T", true},
    {"f32 f64", "%r = arith.mulf %o, %b : T", true},
    {"f32 f16", "%r = arith.maximumf %a, %o : T", true},
    {"i8 i32 i64", "%p = arith.muli %a, %b : T\n%r = arith.addi %o, %p : T", true},
    {"i8 i32",
     "%x = arith.addi %a, %outer overflow<nsw> : T\n"
     "%p = arith.muli %x, %b : T\n%r = arith.addi %o, %p : T",
     true},
    {"i1", "%p = arith.andi %a, %b : T\n%r = arith.ori %o, %p : T", true},
    {"i1 i8 index", "%r = arith.addi %o, %a : T", true},
    {"i1 i32", "%r = arith.muli %o, %a : T", true},
    {"i8 i64 index", "%r = arith.minsi %o, %a : T", true},
    {"i1 i8", "%r = arith.maxsi %o, %a : T"},
    {"i1", "%p = arith.muli %a, %b : T\n%r = arith.addi %o, %p : T"},
    {"i8", "%p = arith.muli %a, %b : T\n%r = arith.addi %o, %p overflow<nsw> : T"},
    {"i8 i32", "%r = arith.maxui %o, %a : T"},
    {"i32", "%unused = arith.divsi %a, %b : T\n%r = arith.subi %a, %o : T"},
    {"i32", "%i = linalg.index 1 : index\n%x = arith.index_cast %i : index to T\n"
            "%c = arith.cmpi slt, %a, %b : T\n%r = arith.select %c, %x, %o : T"},
    {"f32", "%c = arith.constant 0.5 : T\n%x = math.fma %a, %c, %o : T\n"
            "%r = arith.subf %x, %b fastmath<nnan> : T"},
};

typedef struct {
    mf_buffer map, type;
    int rank;
} operand;

static void add_dimension(operand *to, int64_t size, const char *format, int first, int second) {
    mf_append(&to->map, to->rank++ ? ", " : "");
    mf_appendf(&to->map, format, first, second);
    mf_appendf(&to->type, "%lldx", (long long)size);
}

/* The second input has every loop that the output lacks. The first may slide or run backwards. */
static void choose_operands(mf_choices *choices, int loops, operand *operands) {
    int extents[4], turn = mf_choose(choices, loops);
    for (int i = 0; i < loops; i++)
        extents[i] = 1 + mf_choose(choices, 4);
    for (int i = 0; i < loops; i++) {
        int loop = (i + turn) % loops, other = (i + 1) % loops;
        bool parallel = mf_chance(choices, 55);
        if (parallel)
            add_dimension(&operands[2], extents[loop], "d%d", loop, 0);
        if (!parallel || mf_chance(choices, 50) || (i == loops - 1 && !operands[1].rank))
            add_dimension(&operands[1], extents[loop], "d%d", loop, 0);
        int form = mf_choose(choices, i ? 4 : 3);
        if (form == 0)
            add_dimension(&operands[0], extents[i], "d%d", i, 0);
        else if (form == 1)
            add_dimension(&operands[0], 2 * extents[i] + extents[other], "d%d * 2 + d%d", i, other);
        else if (form == 2)
            add_dimension(&operands[0], extents[i] + 1, "%d - d%d", extents[i], i);
    }
}

/* `extra` goes into the region. The output is given, inexact or uninitialised. */
static mf_case make_case(const struct body *body, int number, const char *extra) {
    mf_choices choices = mf_choices_from_seed(1, (uint64_t)number);
    mf_span types = mf_span_of(body->types), element = mf_split(&types, ' ');
    while (types.length && mf_chance(&choices, 60))
        element = mf_split(&types, ' ');
    int loops = 2 + mf_choose(&choices, 3), start = mf_choose(&choices, 10);
    operand all[3] = {0};
    choose_operands(&choices, loops, all);
    const char *a = mf_buffer_text(&all[0].type), *b = mf_buffer_text(&all[1].type),
               *o = mf_buffer_text(&all[2].type);
    mf_buffer text = {0}, typed = {0};
    mf_appendf(&text,
               "func.func @main(%%A: tensor<%sT>, %%B: tensor<%sT>, %%O: tensor<%sT>, %%outer: T)"
               " -> tensor<%sT> {\n%%empty = tensor.empty() : tensor<%sT>\n",
               a, b, o, o, o);
    bool inexact = start > 6 && element.start[0] != 'i';
    if (inexact)
        mf_appendf(&text, "%%sine = math.sin %%O : tensor<%sT>\n", o);
    mf_append(&text, "%R = linalg.generic {indexing_maps = [");
    for (int i = 0; i < 3; i++)
        mf_appendf(&text, "%saffine_map<(%.*s) -> (%s)>", i ? ", " : "", 4 * loops - 2,
                   "d0, d1, d2, d3", mf_buffer_text(&all[i].map));
    mf_append(&text, "], iterator_types = [");
    for (int i = 0; i < loops; i++)
        mf_appendf(&text, "%s\"%s\"", i ? ", " : "",
                   strchr(mf_buffer_text(&all[2].map), '0' + i) ? "parallel" : "reduction");
    mf_appendf(&text,
               "]} ins(%%A, %%B : tensor<%sT>, tensor<%sT>) outs(%s : tensor<%sT>) {\n"
               "^bb0(%%a: T, %%b: T, %%o: T):\n%s%s\nlinalg.yield %%r : T\n} -> tensor<%sT>\n"
               "return %%R : tensor<%sT>\n}\n",
               a, b,
               inexact ? "%sine"
               : start ? "%O"
                       : "%empty",
               o, extra, body->text, o, o);
    for (const char *at = text.bytes; *at; at++)
        mf_append_bytes(&typed, *at == 'T' ? element.start : at, *at == 'T' ? element.length : 1);
    mf_case test = load_test_case(typed.bytes);
    assert_ok(mf_choose_inputs(&test, INPUT_SETS, &(mf_run_options){MF_NOMINAL, test_limits()},
                               &choices, &error));
    for (int i = 0; i < 3; i++) {
        mf_buffer_free(&all[i].map);
        mf_buffer_free(&all[i].type);
    }
    mf_buffer_free(&text);
    mf_buffer_free(&typed);
    return test;
}

/* Fails unless the envelope of `test` permits what `variant` gives. Returns whether it tells. */
static bool permits(const mf_case *test, const mf_case *variant, mf_latitude latitude) {
    mf_expectation expectation = {0};
    mf_verdict verdict = MF_VERDICT_INCONCLUSIVE;
    if (mf_expect_case(test, latitude, test_limits(), &expectation, &(mf_error){0}) == MF_OK) {
        mf_judgement judgement = mf_begin_judgement(&expectation);
        mf_judge_module(&expectation, test->entry, variant->module, test_limits(), &judgement);
        verdict = judgement.verdict;
        mf_buffer text = {0};
        mf_append_case(&text, test);
        if (verdict != MF_VERDICT_AGREE && verdict != MF_VERDICT_INCONCLUSIVE)
            fail_msg("%s under %s\n%s", judgement.reason, mf_latitude_name(latitude), text.bytes);
        mf_buffer_free(&text);
        mf_judgement_free(&judgement);
    }
    mf_expectation_free(&expectation);
    return verdict == MF_VERDICT_AGREE;
}

static mf_status run_within(const mf_case *test, int64_t steps, mf_tensors *results) {
    mf_limits limits = *test_limits();
    limits.of[MF_LIMIT_STEPS] = steps;
    return mf_run(&(mf_run_options){MF_NOMINAL, &limits}, test->entry, &test->inputs.items[0],
                  results, &(mf_error){0});
}

/* A contraction keeps sums of 16-bit floats wide. All else has the nest's own value. */
static void assert_same_values(const mf_tensor *a, const mf_tensor *b) {
    for (int64_t i = 0; i < a->count && !(mf_is_inexact(a->element) && a->element.bits == 16);
         i++) {
        assert_int_equal(mf_state_at(a, i) == MF_POISON, mf_state_at(b, i) == MF_POISON);
        if (!mf_is_inexact(a->element) || !isnan(mf_get(a, i).f) || !isnan(mf_get(b, i).f))
            assert_int_equal(mf_get_bits(a, i), mf_get_bits(b, i));
    }
}

/* An op on a tensor keeps a region from the kernels. */
static void kernels_agree_with_the_nest(void **state) {
    int told[2] = {0}, looped = 0;
    for (int i = 0; i < CASES; i++) {
        const struct body *body = &bodies[i % MF_COUNT(bodies)];
        mf_case whole = make_case(body, i, ""),
                nest = make_case(body, i, "%unit = tensor.empty() : tensor<i1>\n");
        mf_latitude latitude = i / MF_COUNT(bodies) % 2 ? MF_STRICT : MF_RELAXED;
        told[0] += permits(&whole, &nest, latitude);
        told[1] += permits(&nest, &whole, latitude);
        mf_tensors results = {0};
        mf_status status = run_within(&nest, INT32_MAX, &results);
        assert_int_equal(run_within(&whole, body->one_kernel ? 10 : INT32_MAX, &results), status);
        if (status == MF_OK)
            assert_same_values(results.items[0], results.items[1]);
        looped += run_within(&nest, 10, &results) == MF_OUT_OF_FUEL;
        mf_tensors_free(&results);
        mf_case_free(&whole);
        mf_case_free(&nest);
    }
    print_message("%d and %d of %d cases tell; %d loop\n", told[0], told[1], CASES, looped);
    assert_true(told[0] >= told[1] - CASES / 100 && told[1] >= CASES * 3 / 4);
    assert_true(looped >= CASES * 9 / 10);
}

/* A row that misfold runs needs a case that states its values. Any other needs to be read. */
static void every_row_has_a_case(void **state) {
    static const char *const files[] = {"tests/mlir/linalg/rows.mlir",
                                        "tests/mlir/linalg/read_only.mlir"};
    mf_buffer texts[2] = {{0}};
    for (int i = 0; i < 2; i++)
        assert_ok(mf_read_file(files[i], test_limits(), &texts[i], &error));
    /* These are not among the cases that upstream's lowering to loops ran. */
    static const char *const others[][2] = {{"tests/mlir/linalg/ops.mlir", " linalg.softmax "},
                                            {"tests/mlir/linalg/pack.mlir", " linalg.pack "},
                                            {"tests/mlir/linalg/pack.mlir", " linalg.unpack "}};
    for (int i = 0; i < MF_COUNT(others); i++) {
        mf_buffer text = {0};
        assert_ok(mf_read_file(others[i][0], test_limits(), &text, &error));
        assert_contains(text.bytes, others[i][1]);
        mf_append(&texts[0], others[i][1]);
        mf_buffer_free(&text);
    }
    MF_EACH (i, test_registry()->kinds) {
        const mf_op_kind *kind = test_registry()->kinds.items[i];
        bool runs = kind->def->eval || (kind->def->traits & MF_TERMINATOR);
        char *word = mf_format(" %s ", kind->name);
        if (mf_streq(kind->dialect->name, "linalg") && !strstr(texts[!runs].bytes, word))
            fail_msg("%s has no case in %s", kind->name, files[!runs]);
        free(word);
    }
    mf_buffer_free(&texts[0]);
    mf_buffer_free(&texts[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(kernels_agree_with_the_nest),
                                       cmocka_unit_test(every_row_has_a_case)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
