/* The ops that give a !tosa.shape. */
#include "dialect/tosa/tosa.h"

static bool is_shape(const mf_type *type) {
    return type->vector == &mf_tosa_shape;
}

/* LLVM 20 calls it "value". */
static const mf_attr *written_values(const mf_op *op) {
    return mf_attr_of(op, mf_attr_of(op, "value") ? "value" : "values");
}

static mf_status infer_constant(mf_inference *in) {
    const mf_attr *values = written_values(in->op);
    MF_REQUIRE(in,
               values && values->kind == MF_ATTR_DENSE && values->type->rank == 1 &&
                   values->type->element.kind == MF_KIND_INDEX &&
                   values->type->sizes[0] <= INT32_MAX,
               "needs a vector of indices as its 'values'");
    return mf_give(in, mf_tosa_shape_type(in->arena, (int)values->type->sizes[0]));
}

static mf_status compute_constant(mf_step *s) {
    return mf_out_new(s, mf_attr_tensor(written_values(s->op)));
}

static mf_status infer_alike(mf_inference *in) {
    MF_REQUIRE(in, is_shape(mf_in(in, 0)), "takes shapes");
    return mf_infer_same(in);
}

enum { PLAIN, DIVIDES, DIVIDES_UP };

static mf_status compute_arithmetic(mf_step *s) {
    mf_term x = mf_arg(s, 0), y = mf_arg(s, 1);
    if (s->op->def->variant != PLAIN) {
        MF_TRY(mf_tosa_require_within(s, x, 0, INT64_MAX, "a negative dividend"));
        MF_TRY(mf_tosa_require_within(s, y, 1, INT64_MAX, "a divisor that is not positive"));
    }
    if (s->op->def->variant == DIVIDES_UP)
        x = shifted(s, plus(s, x, y), -1);
    return mf_out(s, mf_applied(s, s->op->def->kernel, x, y));
}

static mf_status compute_exp2(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    MF_TRY(mf_tosa_require_within(s, x, 0, 62, "an exponent out of range"));
    return mf_out(s, mf_applied(s, &mf_kernel_shift_left, number(s, x, 1), x));
}

/* The variant is 1 to round up. */
static mf_status compute_log2(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    int up = s->op->def->variant;
    MF_TRY(mf_tosa_require_within(s, x, 1, INT64_MAX, "a size that is not positive"));
    return mf_out(
        s, minus(s, number(s, x, 63 + up), apply(s, &mf_kernel_leading_zeros, shifted(s, x, -up))));
}

static mf_status infer_concat(mf_inference *in) {
    int64_t length = 0;
    MF_EACH (i, in->operands) {
        MF_REQUIRE(in, is_shape(mf_in(in, i)), "takes shapes");
        length += mf_in(in, i)->sizes[0];
    }
    return mf_give(in, mf_tosa_shape_type(in->arena, (int)MF_MIN(length, INT32_MAX)));
}

static mf_status compute_concat(mf_step *s) {
    mf_tensors pieces = {0};
    MF_EACH (i, s->op->operands)
        mf_push_in(&s->arena, &pieces, (mf_tensor *)mf_arg(s, i));
    return mf_out_new(s, mf_concatenate(&pieces, 0));
}

static mf_status infer_dim(mf_inference *in) {
    MF_TRY(mf_require_axes(in, "axis", MF_DIMS(mf_int_of(in->op, "axis")), mf_in(in, 0)->rank));
    return mf_give(in, mf_tosa_shape_type(in->arena, 1));
}

static mf_status compute_dim(mf_step *s) {
    return mf_out_new(
        s, mf_tensor_of_dims(MF_INDEX, MF_DIMS(mf_arg(s, 0)->shape.at[mf_int_of(s->op, "axis")])));
}

static mf_status infer_slice(mf_inference *in) {
    mf_dims start, size;
    MF_REQUIRE(in, is_shape(mf_in(in, 0)) && in->op->results.count && is_shape(mf_declared(in, 0)),
               "takes and gives a shape");
    MF_TRY(mf_tosa_list(in, "start", 1, 1, &start));
    MF_TRY(mf_tosa_list(in, "size", 2, 1, &size));
    int64_t length = mf_declared(in, 0)->sizes[0];
    MF_REQUIRE(in,
               mf_sizes_compatible(size.at[0], length) &&
                   (start.at[0] == MF_DYNAMIC ||
                    (start.at[0] >= 0 && start.at[0] + length <= mf_in(in, 0)->sizes[0])),
               "must lie within its operand, and have its result's length");
    return mf_infer_declared(in);
}

static mf_status compute_slice(mf_step *s) {
    return mf_out_new(
        s, mf_slice(mf_arg(s, 0), mf_tosa_list_at(s, "start", 1), MF_DIMS(1), mf_out_shape(s, 0)));
}

#define SHAPE_OP(name, operands_, infer_, compute_)                                                \
    name, .operands = (operands_), .results = 1, MF_TOSA_SYNTAX, .infer = (infer_),                \
          MF_COMPOSITE(compute_)
#define ARITHMETIC(name, kernel_, variant_)                                                        \
    {                                                                                              \
        SHAPE_OP(name, 2, infer_alike, compute_arithmetic), .kernel = &(kernel_),                  \
                                                            .variant = (variant_)                  \
    }

const mf_op_def mf_tosa_shape_ops[] = {
    {SHAPE_OP("const_shape", 0, infer_constant, compute_constant)},
    ARITHMETIC("add_shape", mf_kernel_add, PLAIN),
    ARITHMETIC("sub_shape", mf_kernel_subtract, PLAIN),
    ARITHMETIC("mul_shape", mf_kernel_multiply, PLAIN),
    ARITHMETIC("max_shape", mf_kernel_maximum, PLAIN),
    ARITHMETIC("min_shape", mf_kernel_minimum, PLAIN),
    ARITHMETIC("div_floor_shape", mf_kernel_divide, DIVIDES),
    ARITHMETIC("div_ceil_shape", mf_kernel_divide, DIVIDES_UP),
    ARITHMETIC("mod_shape", mf_kernel_remainder, DIVIDES),
    {SHAPE_OP("exp2_shape", 1, infer_alike, compute_exp2)},
    {SHAPE_OP("log2_floor_shape", 1, infer_alike, compute_log2)},
    {SHAPE_OP("log2_ceil_shape", 1, infer_alike, compute_log2), .variant = 1},
    {SHAPE_OP("concat_shape", 1, infer_concat, compute_concat), .traits = MF_VARIADIC},
    {SHAPE_OP("dim", 1, infer_dim, compute_dim), .attrs = MF_ATTRS({"axis", MF_AS_I32})},
    {SHAPE_OP("slice_shape", 3, infer_slice, compute_slice), .shape_operands = 6},
    {0},
};
