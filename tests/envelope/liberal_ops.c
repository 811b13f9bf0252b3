#include "dialect/stablehlo/linear/dot.h"
#include "tests/envelope/liberty.h"

static mf_choices *choices_of(const mf_frame *frame) {
    return frame->options.context;
}

static mf_status eval_lanes(mf_frame *frame, const mf_op *op,
                            double (*compute)(mf_frame *, const mf_op *, const double *)) {
    const mf_tensor *first = mf_operand(frame, op, 0);
    mf_tensor *result = mf_tensor_new(first->element, first->shape);
    for (int64_t lane = 0; lane < result->count; lane++) {
        double x[3] = {0};
        MF_EACH (i, op->operands)
            x[i] = mf_get(mf_operand(frame, op, i), lane).f;
        mf_set(result, lane, (mf_scalar){.f = compute(frame, op, x)});
    }
    return mf_yield(frame, op, result);
}

#define LANE_ROW(name)                                                                             \
    static mf_status eval_##name(mf_frame *frame, const mf_op *op) {                               \
        return eval_lanes(frame, op, name);                                                        \
    }                                                                                              \
    const mf_op_def name##_row = {#name, .results = 1, .eval = eval_##name};

static const mf_float_format *format_of(const mf_op *op) {
    return mf_format_of(mf_result_type(op, 0)->element);
}

static double fused_multiply_add(mf_frame *frame, const mf_op *op, const double *x) {
    return fma(x[0], x[1], x[2]);
}

static double flush(mf_frame *frame, const mf_op *op, const double *x) {
    return fabs(x[0]) < format_of(op)->tiny ? copysign(0, x[0]) : x[0];
}

static double drop_bits(mf_frame *frame, const mf_op *op, const double *x) {
    enum { DROPPED = 4 };
    if (!isfinite(x[0]))
        return x[0];
    double step = ldexp(mf_ulp(format_of(op), x[0]), DROPPED);
    return trunc(x[0] / step) * step;
}

double measured_error(const mf_op *op) {
    static const struct {
        const char *name;
        double f16, f32, f64;
    } errors[] = {
        {"exponential", 0.5, 5.6, 1.7}, {"exponential_minus_one", 2.2, 5.8, 4},
        {"log", 0.5, 1.2, 0.52},        {"log_plus_one", 1.9, 2.5, 128},
        {"logistic", 0.5, 2.4, 2.3},    {"tanh", 0.5, 6.1, 7},
        {"sine", 0.5, 0.57, 0.52},      {"cosine", 0.5, 0.57, 0.52},
        {"tan", 1.7, 2, 1.9},           {"rsqrt", 1.4, 1.5, 1.5},
        {"cbrt", 2.6, 15, 118},         {"power", 0.5, 0.75, 0.51},
        {"atan2", 0.5, 1.5, 0.52},
    };
    int bits = format_of(op)->bits;
    for (int i = 0; i < MF_COUNT(errors); i++)
        if (mf_streq(op->def->name, errors[i].name))
            return bits == 64 ? errors[i].f64 : bits == 32 ? errors[i].f32 : errors[i].f16;
    return 0;
}

/* The value is within half an ULP already. Zeros and infinities stay, and so does the sign. */
static double moved(mf_frame *frame, const mf_op *op, double value, double factor) {
    const mf_float_format *format = format_of(op);
    if (value == 0 || !isfinite(value))
        return value;
    double ulps = floor(factor * measured_error(mf_operand_value(op, 0)->op) - 0.5);
    double step = ulps * mf_ulp(format, value * (1 - format->unit));
    double result =
        mf_round_float(format, value + (mf_chance(choices_of(frame), 50) ? step : -step));
    return fabs(result - value) <= step && result / value > 0 ? result : value;
}

static double approximate(mf_frame *frame, const mf_op *op, const double *x) {
    return moved(frame, op, x[0], 1);
}

static double approximate_badly(mf_frame *frame, const mf_op *op, const double *x) {
    return moved(frame, op, x[0], 16);
}

LANE_ROW(fused_multiply_add)
LANE_ROW(flush)
LANE_ROW(drop_bits)
LANE_ROW(approximate)
LANE_ROW(approximate_badly)

/* Combines the terms in a random tree, or in a chain, rounding at each step. */
static double combine(mf_frame *frame, const mf_op *op, double *terms, int count, bool multiplies) {
    mf_choices *choices = choices_of(frame);
    bool chain = mf_chance(choices, 50);
    for (; count > 1; count--) {
        int taken = mf_choose(choices, count - 1) + 1;
        double term = terms[taken];
        terms[taken] = terms[count - 1];
        double *total = &terms[chain ? 0 : mf_choose(choices, count - 1)];
        *total = mf_round_float(format_of(op), multiplies ? *total * term : *total + term);
    }
    return count ? terms[0] : multiplies;
}

/* With these dimensions first and those last, so that each result reads one row. */
static mf_tensor *rearranged(const mf_tensor *tensor, mf_dims first, mf_dims last) {
    mf_dims others = mf_dims_others(tensor->shape.count, mf_dims_join(first, last));
    return mf_transpose(tensor, mf_dims_join(mf_dims_join(first, others), last));
}

static mf_tensor *new_result(const mf_op *op) {
    return mf_tensor_new(mf_result_type(op, 0)->element, mf_shape_of(mf_result_type(op, 0)));
}

static mf_status eval_shuffled_reduce(mf_frame *frame, const mf_op *op) {
    mf_tensor *rows =
                  rearranged(mf_operand(frame, op, 0), (mf_dims){0}, mf_dims_of(op, "dimensions")),
              *result = new_result(op);
    int length = (int)(rows->count / result->count);
    double *terms = mf_alloc((size_t)length + 1, sizeof *terms);
    for (int64_t i = 0; i < result->count; i++) {
        for (int k = 0; k < length; k++)
            terms[k] = mf_get(rows, i * length + k).f;
        terms[length] = mf_get(mf_operand(frame, op, 1), 0).f;
        bool multiplies = mf_streq(mf_body(op, 0)->first->def->name, "multiply");
        int count = length + mf_chance(choices_of(frame), 50);
        mf_set(result, i, (mf_scalar){.f = combine(frame, op, terms, count, multiplies)});
    }
    free(terms);
    mf_release(rows);
    return mf_yield(frame, op, result);
}

static mf_status eval_shuffled_dot(mf_frame *frame, const mf_op *op) {
    mf_dot_dims dims = mf_hlo_read_dot_dims(mf_attr_of(op, "dot_dimension_numbers"));
    mf_tensor *sides[2], *result = new_result(op);
    for (int s = 0; s < 2; s++)
        sides[s] = rearranged(mf_operand(frame, op, s), dims.batching[s], dims.contracting[s]);
    mf_dims shape = mf_operand(frame, op, 0)->shape;
    int depth = (int)mf_dims_product(mf_dims_select(shape, dims.contracting[0]));
    int64_t batches = mf_dims_product(mf_dims_select(shape, dims.batching[0])),
            columns = sides[1]->count / depth / batches;
    double *terms = mf_alloc((size_t)depth, sizeof *terms);
    for (int64_t i = 0; i < result->count; i++) {
        int64_t row = i / columns, column = i / (result->count / batches) * columns + i % columns;
        for (int k = 0; k < depth; k++)
            terms[k] = mf_round_float(format_of(op), mf_get(sides[0], row * depth + k).f *
                                                         mf_get(sides[1], column * depth + k).f);
        mf_set(result, i, (mf_scalar){.f = combine(frame, op, terms, depth, false)});
    }
    free(terms);
    mf_release(sides[0]);
    mf_release(sides[1]);
    return mf_yield(frame, op, result);
}

const mf_op_def shuffled_reduce_row = {"shuffled_reduce", .results = 1,
                                       .eval = eval_shuffled_reduce};
const mf_op_def shuffled_dot_row = {"shuffled_dot", .results = 1, .eval = eval_shuffled_dot};
