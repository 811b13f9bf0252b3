/* How far `precision_config` and `algorithm` let a sum of products round its operands. */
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

mf_element mf_hlo_working_element(const mf_op *op) {
    mf_element working = mf_result_type(op, 0)->element;
    for (int side = 0; side < 2; side++) {
        mf_element operand = mf_operand_type(op, side)->element;
        if (mf_is_inexact(operand) &&
            (!mf_is_inexact(working) || mf_is_complex(operand) > mf_is_complex(working) ||
             operand.bits > working.bits))
            working = mf_is_complex(working) ? mf_as_kind(operand, MF_KIND_COMPLEX) : operand;
    }
    return working;
}

mf_term mf_hlo_factor(mf_step *s, int side, mf_term operand) {
    mf_latitude latitude = s->numerics->latitude;
    const mf_attr *algorithm = mf_attr_of(s->op, "algorithm");
    mf_narrowing narrowing =
        algorithm ? by_algorithm(algorithm, side)
                  : mf_narrowing_at(latitude, precision_of(s->op, side), operand->element);
    narrowing.scaled = narrowing.format && mf_is_relaxed(latitude) && is_scaled(s->op);
    return mf_converted(s, mf_keep(s, mf_narrow_factor(s->numerics, operand, narrowing)),
                        mf_hlo_working_element(s->op));
}

mf_status mf_hlo_give_sums(mf_step *s, mf_term sums) {
    const mf_attr *algorithm =
        mf_find_spec(s->op->def, mf_span_of("algorithm")) ? mf_attr_of(s->op, "algorithm") : NULL;
    const mf_float_format *format = format_field(algorithm, "accumulation_type");
    bool loosely = algorithm && (!format || !mf_is_inexact(sums->element) ||
                                 format->precision < mf_format_of(sums->element)->precision ||
                                 format->min_exponent > mf_format_of(sums->element)->min_exponent ||
                                 number_field(algorithm, "allow_imprecise_accumulation"));
    sums = mf_converted(s, sums, mf_result_type(s->op, 0)->element);
    return mf_out(s,
                  loosely ? mf_opened(s, sums, "its algorithm may sum in a narrower type") : sums);
}
