/* The builder of include/misfold.h, through the shared library. */
#include "support.h"

#include "gen/generator.h"
#include "ir/attr_printer.h"

#include <misfold.h>

static misfold_context *context;
static misfold_builder *builder;

static int open_builder(void **state) {
    context = misfold_context_new();
    builder = misfold_builder_new(context);
    return 0;
}

static int close_builder(void **state) {
    misfold_case_free(misfold_finish(builder, NULL, 0));
    misfold_context_free(context);
    return 0;
}

/* Starts the next builder too. */
static misfold_case *finish(misfold_value *result) {
    misfold_case *test = misfold_finish(builder, &result, 1);
    builder = misfold_builder_new(context);
    return test;
}

static void assert_gives(misfold_value *result, const char *literal) {
    misfold_case *test = finish(result);
    if (!test || misfold_evaluate(test) != MISFOLD_OK)
        fail_msg("%s", misfold_message(context));
    char *text = misfold_tensor_print(misfold_result(test, 0));
    assert_string_equal(text, literal);
    free(text);
    misfold_case_free(test);
}

static void assert_fails(misfold_value *result, const char *message) {
    assert_null(finish(result));
    assert_contains(misfold_message(context), message);
    assert_int_equal(misfold_last_status(context), MISFOLD_INVALID);
}

#define OP(name, ...) misfold_op(builder, name, MISFOLD_VALUES(__VA_ARGS__), NULL, NULL)
#define CONSTANT(literal) misfold_constant(builder, literal)

/* How a dialect spells the loop that multiplies 1 by each number below 6. */
typedef struct {
    const char *one, *six, *compare, *less, *add, *multiply;
} spelling;

static spelling in_stablehlo = {"dense<1> : tensor<i32>",
                                "dense<6> : tensor<i32>",
                                "stablehlo.compare",
                                "comparison_direction = #stablehlo<comparison_direction LT>",
                                "stablehlo.add",
                                "stablehlo.multiply"},
                in_arith = {"1 : i32",       "6 : i32",    "arith.cmpi",
                            "predicate = 2", "arith.addi", "arith.muli"};

#define FILL(name)                                                                                 \
    static void name(misfold_builder *same, misfold_value *const *in, size_t count, void *user)

FILL(is_below_six) {
    const spelling *words = user;
    misfold_value *six = CONSTANT(words->six);
    misfold_value *less =
        misfold_op(same, words->compare, MISFOLD_VALUES(in[0], six), words->less, NULL);
    misfold_yield(same, &less, 1);
}

FILL(multiply_and_count) {
    const spelling *words = user;
    misfold_value *product = OP(words->multiply, in[1], in[0]);
    misfold_yield(same, MISFOLD_VALUES(OP(words->add, in[0], CONSTANT(words->one)), product));
}

static misfold_value *loop(spelling *words, misfold_fill *condition, misfold_fill *body) {
    misfold_value *one = CONSTANT(words->one);
    misfold_value *counter =
        misfold_while(builder, MISFOLD_VALUES(one, one), condition, body, words);
    return misfold_nth_result(builder, counter, 1);
}

FILL(add_a_factorial) {
    const spelling *words = user;
    misfold_value *sum = OP(words->add, in[1], loop(user, is_below_six, multiply_and_count));
    misfold_yield(same, MISFOLD_VALUES(OP(words->add, in[0], CONSTANT(words->one)), sum));
}

static void builds_loops(void **state) {
    assert_gives(loop(&in_stablehlo, is_below_six, multiply_and_count), "dense<120> : tensor<i32>");
    misfold_set(context, "dialect", "arith");
    assert_gives(loop(&in_stablehlo, is_below_six, add_a_factorial), "dense<601> : tensor<i32>");
    assert_gives(loop(&in_arith, is_below_six, multiply_and_count), "dense<120> : tensor<i32>");
    assert_gives(loop(&in_arith, is_below_six, add_a_factorial), "dense<601> : tensor<i32>");
}

FILL(yield_all) {
    misfold_yield(same, in, count);
}

FILL(yield_first) {
    misfold_yield(same, in, 1);
}

FILL(yield_a_float) {
    misfold_yield(same, MISFOLD_VALUES(in[0], CONSTANT("dense<1.0> : tensor<f32>")));
}

FILL(yield_nothing) {}

FILL(yield_twice) {
    misfold_yield(same, in, count);
    misfold_yield(same, in, count);
}

FILL(yield_early) {
    misfold_yield(same, in, count);
    OP("stablehlo.negate", in[0]);
}

FILL(finish_early) {
    assert_null(misfold_finish(same, in, count));
}

static misfold_value *escaped;

FILL(let_escape) {
    escaped = in[0];
    multiply_and_count(same, in, count, user);
}

static void reports_wrong_loops(void **state) {
    static const struct {
        misfold_fill *condition, *body;
        const char *message;
    } loops[] = {
        {yield_all, yield_all, "the loop's condition must yield 1 value, not 2"},
        {yield_first, yield_all, "condition must yield tensor<i1> as value 0, not tensor<i32>"},
        {is_below_six, yield_first, "the loop's body must yield 2 values, not 1"},
        {is_below_six, yield_a_float, "body must yield tensor<i32> as value 1, not tensor<f32>"},
        {is_below_six, yield_nothing, "region 1 of 'stablehlo.while' does not call misfold_yield"},
        {is_below_six, yield_twice, "twice"},
        {is_below_six, yield_early, "'stablehlo.negate' is added after misfold_yield"},
        {is_below_six, finish_early, "inside a region"},
    };
    for (int i = 0; i < MF_COUNT(loops); i++)
        assert_fails(loop(&in_stablehlo, loops[i].condition, loops[i].body), loops[i].message);
    loop(&in_stablehlo, is_below_six, let_escape);
    assert_fails(OP("stablehlo.negate", escaped), "belongs to another region");
}

FILL(add_both) {
    misfold_yield(same, MISFOLD_VALUES(OP("stablehlo.add", in[0], in[1])));
}

FILL(yield_outer) {
    misfold_yield(same, MISFOLD_VALUES(user));
}

static void builds_ops_with_regions(void **state) {
    misfold_value *data = CONSTANT("dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>"),
                  *zero = CONSTANT("dense<0> : tensor<i32>");
    misfold_value *sums = misfold_op_with_regions(
        builder, "stablehlo.reduce", MISFOLD_VALUES(data, zero), "dimensions = array<i64: 1>", NULL,
        &(misfold_region){"tensor<i32>, tensor<i32>", add_both, NULL}, 1);
    assert_string_equal(misfold_value_type(builder, sums), "tensor<2xi32>");
    assert_gives(sums, "dense<[3, 7]> : tensor<2xi32>");

    misfold_value *no = CONSTANT("false"), *one = CONSTANT("1 : i8"), *two = CONSTANT("2 : i8");
    misfold_region branches[] = {{NULL, yield_outer, one}, {NULL, yield_outer, two}};
    assert_gives(misfold_op_with_regions(builder, "scf.if", &no, 1, NULL, "i8", branches, 2),
                 "dense<2> : tensor<i8>");
}

static void reports_the_first_wrong_call(void **state) {
#define PAIR CONSTANT("dense<[1, 2]> : tensor<2xi32>")
    misfold_value *pair = PAIR;
    assert_fails(
        OP("stablehlo.negate", OP("stablehlo.add", pair, CONSTANT("dense<1> : tensor<i8>"))),
        "'stablehlo.add' op");
    assert_fails(OP("stablehlo.add", PAIR), "expected 2 operands, but found 1");
    assert_fails(OP("stablehlo.ad", PAIR), "there is no op 'stablehlo.ad'");
    assert_fails(OP("stablehlo.return", PAIR), "misfold_yield");
    assert_fails(OP("stablehlo.reshape", PAIR), "needs its result types");
    assert_fails(OP("stablehlo.convert", PAIR), "needs its result types");
    assert_fails(OP("stablehlo.negate", NULL), "operand 0 of stablehlo.negate is NULL");
    assert_fails(misfold_op(builder, "stablehlo.abs", MISFOLD_VALUES(PAIR), "a = ", NULL),
                 "in the attributes of 'stablehlo.abs'");
    assert_fails(misfold_op(builder, "stablehlo.abs", MISFOLD_VALUES(PAIR), NULL, "tensor<3xi32>"),
                 "incompatible");
    assert_fails(misfold_argument(builder, "tensor<2x"), "in the type 'tensor<2x'");
    assert_fails(misfold_nth_result(builder, PAIR, 1), "none has the index 1");
    assert_fails(misfold_nth_result(builder, misfold_argument(builder, "i32"), 0), "of an op");
    misfold_yield(builder, NULL, 0);
    assert_fails(PAIR, "outside any region");

    misfold_builder *other = misfold_builder_new(context);
    assert_fails(misfold_argument(other, "i32"), "another region or builder");
    misfold_case_free(misfold_finish(other, NULL, 0));
}

static void keeps_ops_that_it_does_not_know(void **state) {
    misfold_value *x = misfold_argument(builder, "!toy.thing");
    misfold_case *test = finish(misfold_op(builder, "toy.op", &x, 1, "speed = 3 : i8", "i32"));
    char *text = misfold_print(test, MISFOLD_MODULE);
    assert_contains(text, "\"toy.op\"(%arg0) {speed = 3 : i8} : (!toy.thing) -> i32");
    free(text);
    misfold_case_free(test);
}

/* Builds an op again on arguments, and says whether the builder could infer its results. */
static bool is_inferred(const mf_op *op) {
    misfold_value **operands = mf_alloc((size_t)op->operands.count + 1, sizeof(misfold_value *));
    mf_buffer text = {0};
    MF_EACH (i, op->operands) {
        mf_append_type(&text, mf_operand_type(op, i));
        operands[i] = misfold_argument(builder, text.bytes);
        mf_buffer_free(&text);
    }
    MF_EACH (i, op->attrs) {
        mf_appendf(&text, "%s%s = ", i ? ", " : "", op->attrs.items[i].name);
        mf_append_attr(&text, op->attrs.items[i].value);
    }
    misfold_value *result =
        misfold_op(builder, op->name, operands, (size_t)op->operands.count, text.bytes, NULL);
    mf_buffer_free(&text);
    mf_append_type(&text, mf_result_type(op, 0));
    if (result)
        assert_string_equal(misfold_value_type(builder, result), text.bytes);
    misfold_case_free(finish(result));
    if (!result && !strstr(misfold_message(context), "needs its result types"))
        fail_msg("%s: %s", op->name, misfold_message(context));
    mf_buffer_free(&text);
    free(operands);
    return result != NULL;
}

static void infers_the_right_types_or_asks(void **state) {
    int tried = 0, inferred = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        mf_choices choices = mf_choices_from_seed(seed, 0);
        const char *dialect = seed % 2 ? "arith" : "stablehlo";
        mf_gen_options options = {.dialect = mf_find_dialect(test_registry(), mf_span_of(dialect)),
                                  .latitude = MF_STRICT,
                                  .ops = 12,
                                  .input_sets = 1,
                                  .habits = MF_SMALL_TENSORS};
        mf_case test = mf_generate(test_registry(), &options, &choices);
        MF_EACH_OP (op, mf_body(test.entry, 0)) {
            /* The others depend on more than their operands' types. */
            if (op->results.count && !op->regions.count && !op->def->shape_operands &&
                op->def->flow.kind == MF_FLOW_NONE) {
                tried++;
                inferred += is_inferred(op);
            }
        }
        mf_case_free(&test);
    }
    assert_in_range(inferred, tried / 2 + 1, tried);
}

typedef struct {
    mf_choices choices;
    int depth;
} chaos;

static const char *const some_types[] = {"i1",          "index",           "f32",
                                         "tensor<i1>",  "tensor<i32>",     "tensor<2xi32>",
                                         "tensor<f32>", "tensor<?x2xf32>", "tuple<>"};

static misfold_value *add_any_op(chaos *work);

FILL(fill_with_anything) {
    chaos *work = user;
    misfold_value *made = mf_chance(&work->choices, 50) ? add_any_op(work) : NULL;
    misfold_yield(same, made ? &made : in, made ? 1 : count);
}

static misfold_value *add_any_op(chaos *work) {
    mf_choices *choices = &work->choices;
    const mf_op_kind *kind =
        test_registry()->kinds.items[mf_choose(choices, test_registry()->kinds.count)];
    /* Most choices suit the row, or no op would get as far as its inference. */
    int count = MF_MIN(kind->def->operands, 6) + mf_chance(choices, 25),
        region_count = kind->def->regions < 0 ? 1 : MF_MIN(kind->def->regions, 2);
    const char *type = MF_CHOOSE_FROM(choices, some_types);
    misfold_value *operands[7];
    for (int i = 0; i < count; i++)
        operands[i] = misfold_argument(
            builder, mf_chance(choices, 80) ? type : MF_CHOOSE_FROM(choices, some_types));
    misfold_region region = {mf_chance(choices, 50) ? type : NULL, fill_with_anything, work};
    const char *attributes = mf_chance(choices, 70) ? NULL : "callee = @main, dim = 0, value = 1";
    const char *results = mf_chance(choices, 50) ? type : NULL;
    return misfold_op_with_regions(builder, kind->name, operands, (size_t)count, attributes,
                                   results, (misfold_region[]){region, region},
                                   work->depth++ < 3 ? (size_t)region_count : 0);
}

static void any_calls_give_a_case_or_a_message(void **state) {
    int built = 0;
    for (uint64_t seed = 0; seed < 10000; seed++) {
        misfold_case *test = finish(add_any_op(&(chaos){mf_choices_from_seed(seed, 0)}));
        assert_int_equal(test == NULL, *misfold_message(context) != 0);
        built += test != NULL;
        misfold_case_free(test);
    }
    assert_in_range(built, 200, 9000);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_builder, close_builder)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(builds_loops),
        TEST(reports_wrong_loops),
        TEST(builds_ops_with_regions),
        TEST(reports_the_first_wrong_call),
        TEST(keeps_ops_that_it_does_not_know),
        TEST(infers_the_right_types_or_asks),
        TEST(any_calls_give_a_case_or_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
