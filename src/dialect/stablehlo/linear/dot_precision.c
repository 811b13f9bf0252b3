/* How far `precision_config` and `algorithm` let a sum of products round its operands. */
#include "compute/convert.h"
#include "compute/factor.h"
#include "dialect/stablehlo/linear/dot.h"

/* NULL unless the field is a float type. */
static const mf_float_format *format_field(const mf_attr *algorithm, const char *name) {
    const mf_attr *field = mf_field(algorithm, name);
    bool is_float = field && field->kind == MF_ATTR_TYPE && mf_is_inexact(field->type->element);
    return is_float ? mf_format_of(field->type->element) : NULL;
}

static uint64_t number_field(const mf_attr *algorithm, const char *name) {
    const mf_attr *field = mf_field(algorithm, name);
    return field && field->kind == MF_ATTR_NUMBER ? field->bits : 0;
}

static mf_narrowing by_algorithm(const mf_attr *algorithm, int side) {
    uint64_t products = number_field(algorithm, "num_primitive_operations");
    return (mf_narrowing){format_field(algorithm, mf_hlo_dot_algorithm.words[side]),
                          products >= 6   ? 3
                          : products >= 3 ? 2
                                          : 1};
}

static mf_precision precision_of(const mf_op *op, int side) {
    const mf_attr *config = mf_attr_of(op, "precision_config");
    bool stated = config && config->kind == MF_ATTR_ARRAY && side < config->items.count;
    return stated ? (mf_precision)MF_MIN(config->items.items[side]->bits, MF_PRECISION_HIGHEST)
                  : MF_PRECISION_DEFAULT;
}

static bool is_scaled(const mf_op *op) {
    MF_EACH_USE (use, mf_result(op, 0))
        if (use->user->def->kernel == &mf_kernel_multiply ||
            use->user->def->kernel == &mf_kernel_divide)
            return true;
    return false;
}

mf_tensor *mf_hlo_factor(const mf_frame *frame, const mf_op *op, int side,
                         const mf_tensor *operand) {
    const mf_numerics *numerics = &frame->numerics;
    const mf_attr *algorithm = mf_attr_of(op, "algorithm");
    mf_narrowing narrowing =
        algorithm ? by_algorithm(algorithm, side)
                  : mf_narrowing_at(numerics->latitude, precision_of(op, side), operand->element);
    narrowing.scaled = narrowing.format && mf_is_relaxed(numerics->latitude) && is_scaled(op);
    mf_tensor *narrowed = mf_narrow_factor(numerics, operand, narrowing),
              *factor = mf_convert(numerics, narrowed, mf_hlo_working_element(frame, op));
    mf_release(narrowed);
    return factor;
}

bool mf_hlo_sums_loosely(const mf_frame *frame, const mf_op *op) {
    const mf_attr *algorithm = mf_attr_of(op, "algorithm");
    const mf_float_format *sums = format_field(algorithm, "accumulation_type");
    mf_element working = mf_hlo_working_element(frame, op);
    return algorithm && (!sums || !mf_is_inexact(working) ||
                         sums->precision < mf_format_of(working)->precision ||
                         sums->min_exponent > mf_format_of(working)->min_exponent ||
                         number_field(algorithm, "allow_imprecise_accumulation"));
}
