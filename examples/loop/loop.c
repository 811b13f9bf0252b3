/* Builds a loop that finds the greatest common divisor of two numbers, prints it, and runs it. */
#include <misfold.h>

#include <stdio.h>
#include <stdlib.h>

static void has_remainder(misfold_builder *builder, misfold_value *const *pair, size_t count,
                          void *user) {
    misfold_value *zero = misfold_constant(builder, "dense<0> : tensor<i32>");
    misfold_value *nonzero =
        misfold_op(builder, "stablehlo.compare", MISFOLD_VALUES(pair[1], zero),
                   "comparison_direction = #stablehlo<comparison_direction NE>", NULL);
    misfold_yield(builder, MISFOLD_VALUES(nonzero));
}

static void divide(misfold_builder *builder, misfold_value *const *pair, size_t count, void *user) {
    misfold_value *rest = misfold_op(builder, "stablehlo.remainder", pair, count, NULL, NULL);
    misfold_yield(builder, MISFOLD_VALUES(pair[1], rest));
}

static misfold_case *build_euclid(misfold_context *context) {
    misfold_builder *builder = misfold_builder_new(context);
    misfold_value *a = misfold_argument(builder, "tensor<i32>");
    misfold_value *b = misfold_argument(builder, "tensor<i32>");
    misfold_value *divisor =
        misfold_while(builder, MISFOLD_VALUES(a, b), has_remainder, divide, NULL);
    return misfold_finish(builder, MISFOLD_VALUES(divisor));
}

int main(void) {
    const int32_t a = 1071, b = 462;
    misfold_context *context = misfold_context_new();
    misfold_tensor *inputs[] = {misfold_tensor_new(context, "tensor<i32>", &a, sizeof a),
                                misfold_tensor_new(context, "tensor<i32>", &b, sizeof b)};
    misfold_case *euclid = build_euclid(context);
    int failed = !euclid || misfold_set_inputs(euclid, inputs, 2) != MISFOLD_OK ||
                 misfold_evaluate(euclid) != MISFOLD_OK;
    if (failed) {
        fprintf(stderr, "%s\n", misfold_message(context));
    } else {
        const int32_t *divisor = misfold_tensor_data(misfold_result(euclid, 0), NULL);
        char *text = misfold_print(euclid, MISFOLD_CASE_FILE);
        printf("%s// gcd(%d, %d) = %d\n", text, a, b, *divisor);
        free(text);
    }
    misfold_case_free(euclid);
    misfold_tensor_free(inputs[0]);
    misfold_tensor_free(inputs[1]);
    misfold_context_free(context);
    return failed;
}
