#include "number/block.h"

#include <float.h>

/* Conditions are joined by & and |, since && and || would be branches. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wbitwise-conditional-parentheses"
#pragma clang diagnostic ignored "-Wbitwise-instead-of-logical"
#endif

#define EACH_LANE for (int i = 0; i < count; i++)
#define FRACTION ((UINT64_C(1) << 52) - 1)

MF_INLINE uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

MF_INLINE double with_bits(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

MF_INLINE int32_t exponent_of(double value) {
    return (int32_t)(bits_of(value) >> 52 & 0x7ff) - 1023;
}

/* mf_rough_log2, with no conversion from 64 bits, which few processors do in vectors. */
MF_INLINE float rough_log2(double size) {
    return (float)(exponent_of(size) + (with_bits((bits_of(size) & FRACTION) | bits_of(1)) - 1));
}

MF_VECTORISED static void restart_products(int count, mf_bound_block *block) {
    EACH_LANE {
        double low = block->low[i], high = block->high[i], reach = mf_block_reach(block, i);
        double near = MF_MIN(fabs(low), fabs(high)), least = (low > 0) | (high < 0) ? near : reach;
        float up = rough_log2(reach) + 0.09F, down = rough_log2(least);
        block->up[i] = (reach > 1) & (reach <= DBL_MAX) ? up : 0;
        block->down[i] = (least < 1) & (least > 0) ? down : 0;
    }
}

void mf_restart_products(int count, mf_bound_block *block) {
    restart_products(count, block);
}

MF_VECTORISED static void give(int count, const mf_scalar *restrict values,
                               mf_bound_block *restrict block) {
    EACH_LANE {
        double value = values[i].f;
        uint64_t digits = bits_of(value) | (FRACTION + 1);
        double last_digit = with_bits(bits_of(0x1p52) + (digits & (0 - digits))) - 0x1p52;
        int32_t quantum = exponent_of(value) - 52 + exponent_of(last_digit);
        block->low[i] = block->high[i] = value;
        block->excess[i] = block->exponents[i] = block->steps[i] = 0;
        block->terms[i] = 1;
        block->quantum[i] = value == 0 ? MF_QUANTUM_OF_ZERO : quantum;
        block->state[i] = MF_EXACT;
    }
}

void mf_give_block(int count, const mf_scalar *values, mf_bound_block *block) {
    give(count, values, block);
    restart_products(count, block);
}

MF_VECTORISED static void flush(double tiny, int count, mf_bound_block *block) {
    EACH_LANE {
        double low = block->low[i], high = block->high[i];
        int32_t state = block->state[i];
        bool small = (low < tiny) & (high > -tiny) & (mf_block_reach(block, i) != 0);
        block->low[i] = small & !(low < 0) ? 0 : low;
        block->high[i] = small & !(high > 0) ? 0 : high;
        block->state[i] = small & (state == MF_EXACT) ? MF_BOUNDED : state;
    }
}

void mf_block_as_operand(const mf_site *site, int count, mf_bound_block *block) {
    assert(site->regroups);
    if (site->relaxed)
        flush(site->format->tiny, count, block);
}

MF_VECTORISED static void charge(const mf_site *site, int count, const double *restrict errors,
                                 mf_bound_block *restrict block) {
    double tiny = site->format->tiny, largest = site->format->largest,
           gap = mf_ulp(site->format, 0), flushed = mf_flushes_intermediates(site) ? tiny : 0;
    double zero_below = site->relaxed ? 0 : INFINITY, zero_above = site->relaxed ? 0 : -INFINITY;
    EACH_LANE {
        double low = block->low[i], high = block->high[i], excess = block->excess[i],
               reach = mf_block_reach(block, i);
        double error = errors[i] * MF_DOUBLE_ROUNDING + reach * MF_OWN_ERROR + flushed;
        double below = low - error, above = high + error;
        double further_below = MF_MIN(below - gap, zero_below),
               further_above = MF_MAX(above + gap, zero_above);
        bool small = (below < tiny) & (above > -tiny), charged = block->state[i] == MF_BOUNDED;
        below = small ? further_below : below;
        above = small ? further_above : above;
        below = (excess == 0) & (low >= 0) & (high > 0) & !(below > 0) ? 0 : below;
        above = (excess == 0) & (high <= 0) & (low < 0) & !(above < 0) ? 0 : above;
        block->hard[i] |= !(reach + excess + error <= largest);
        block->low[i] = charged ? below : low;
        block->high[i] = charged ? above : high;
    }
}

void mf_charge_block(const mf_site *site, int count, const double *errors, mf_bound_block *block) {
    charge(site, count, errors, block);
}

MF_INLINE bool is_point(const mf_bound_block *block, int i) {
    return block->low[i] == block->high[i];
}

/* Open, zero, not finite, or too near the ends of double's range for mf_block_power_of_two. */
MF_INLINE bool is_unusual(const mf_bound_block *block, int i) {
    double reach = mf_block_reach(block, i);
    return (block->state[i] >= MF_OPEN) | !(reach > 0x1p-900) | !(reach < 0x1p900);
}

MF_INLINE bool in_exact_regime(mf_float_format format, int32_t quantum, double magnitude) {
    return (quantum >= format.min_exponent) & (magnitude <= format.largest) &
           (magnitude < mf_block_power_of_two(quantum + format.precision));
}

MF_VECTORISED static void add(mf_float_format format, int count, const mf_bound_block *restrict a,
                              const mf_bound_block *restrict b, mf_bound_block *restrict sum,
                              double *restrict errors) {
    EACH_LANE {
        sum->low[i] = a->low[i] + b->low[i];
        sum->high[i] = a->high[i] + b->high[i];
        /* Of two equal ends, mf_real_interval takes the second. */
        sum->low[i] = MF_MIN(sum->low[i], sum->high[i]);
    }
    restart_products(count, sum);
    EACH_LANE {
        double a_reach = mf_block_reach(a, i), b_reach = mf_block_reach(b, i);
        double left = a_reach + a->excess[i], right = b_reach + b->excess[i];
        bool opposite = ((a->low[i] > 0) & (b->high[i] < 0)) | ((a->high[i] < 0) & (b->low[i] > 0));
        double twice = 2 * MF_MIN(a_reach, b_reach), least = opposite ? twice : 0,
               lost = a_reach + b_reach - mf_block_reach(sum, i);
        float a_down = left < format.unit / 16 * right ? 0 : a->down[i],
              b_down = right < format.unit / 16 * left ? 0 : b->down[i];
        float up = MF_MAX(a->up[i], b->up[i]), down = MF_MIN(a_down, b_down),
              steps = a->steps[i] + b->steps[i] + 1;
        int32_t quantum = MF_MIN(a->quantum[i], b->quantum[i]);
        bool exact =
            is_point(a, i) & is_point(b, i) & in_exact_regime(format, quantum, left + right);
        sum->excess[i] = a->excess[i] + b->excess[i] + MF_MAX(least, lost);
        sum->terms[i] = a->terms[i] + b->terms[i];
        sum->quantum[i] = quantum;
        sum->up[i] = MF_MAX(sum->up[i], up);
        sum->down[i] = MF_MIN(sum->down[i], down);
        sum->exponents[i] = 0;
        sum->steps[i] = exact ? steps : 0;
        sum->state[i] = exact ? MF_EXACT : MF_BOUNDED;
        sum->hard[i] = is_unusual(a, i) | is_unusual(b, i);
        errors[i] = format.unit * left * (b->terms[i] + a->steps[i]) +
                    format.unit * right * (a->terms[i] + b->steps[i]);
    }
}

MF_VECTORISED static void negate(int count, mf_bound_block *block) {
    EACH_LANE {
        double low = block->low[i];
        block->low[i] = -block->high[i];
        block->high[i] = -low;
    }
}

MF_INLINE bool is_power_of_two(const mf_bound_block *block, int i) {
    return is_point(block, i) & (block->excess[i] == 0) &
           (fabs(block->low[i]) == mf_block_power_of_two(block->quantum[i]));
}

MF_VECTORISED static void multiply(mf_float_format format, float margin, int count,
                                   const mf_bound_block *restrict a,
                                   const mf_bound_block *restrict b,
                                   mf_bound_block *restrict product, double *restrict errors) {
    EACH_LANE {
        double first = a->low[i] * b->low[i], second = a->low[i] * b->high[i],
               third = a->high[i] * b->low[i], fourth = a->high[i] * b->high[i];
        double lows[] = {MF_MIN(first, second), MF_MIN(third, fourth)},
               highs[] = {MF_MAX(first, second), MF_MAX(third, fourth)};
        product->low[i] = MF_MIN(lows[0], lows[1]);
        product->high[i] = MF_MAX(highs[0], highs[1]);
        double a_reach = mf_block_reach(a, i), b_reach = mf_block_reach(b, i);
        double excess = a->excess[i] * b_reach + b->excess[i] * a_reach;
        product->excess[i] =
            ((a->excess[i] > 0) | (b->excess[i] > 0)) & !(excess > DBL_MIN) ? DBL_MIN : excess;
        product->exponents[i] = a->exponents[i] + b->exponents[i];
        product->up[i] = a->up[i] + b->up[i];
        product->down[i] = a->down[i] + b->down[i];
        product->hard[i] = is_unusual(a, i) | is_unusual(b, i) |
                           (MF_MIN(a->low[i], b->low[i]) <= -MF_MIN(1e9, format.largest)) |
                           (product->down[i] - margin < (float)format.min_exponent) |
                           (product->up[i] >= (float)-format.min_exponent);
    }
    EACH_LANE {
        int32_t quantum = a->quantum[i] + b->quantum[i];
        double magnitude =
            (mf_block_reach(a, i) + a->excess[i]) * (mf_block_reach(b, i) + b->excess[i]);
        bool exact =
            ((a->state[i] | b->state[i]) == MF_EXACT) & in_exact_regime(format, quantum, magnitude);
        bool scales = is_power_of_two(a, i) | is_power_of_two(b, i);
        float terms = MF_MAX(a->terms[i], b->terms[i]), capped = terms > 1 ? 2 : 1,
              steps = a->steps[i] + b->steps[i], exponents = product->exponents[i];
        exponents = (a->exponents[i] > 0) & (b->exponents[i] > 0) ? exponents : 0;
        double roundings = (scales ? 0.0 : 1.0) + steps + exponents;
        product->terms[i] = scales & !exact ? terms : capped;
        product->quantum[i] = exact ? quantum : 0;
        product->steps[i] = exact ? steps + 1 : 0;
        product->state[i] = exact ? MF_EXACT : MF_BOUNDED;
        errors[i] = roundings * format.unit * (mf_block_reach(product, i) + product->excess[i]);
    }
}

bool mf_has_block_rule(const mf_site *site) {
    mf_rule *rule = site->kernel->float_rule;
    return site->relaxed && site->element.kind == MF_KIND_FLOAT &&
           (rule == mf_sum_rule || rule == mf_difference_rule || rule == mf_product_rule);
}

void mf_apply_to_blocks(const mf_site *site, int count, mf_bound_block *a, mf_bound_block *b,
                        mf_bound_block *out) {
    assert(mf_has_block_rule(site) && a != b);
    double errors[MF_BLOCK];
    mf_block_as_operand(site, count, a);
    mf_block_as_operand(site, count, b);
    if (site->kernel->float_rule == mf_difference_rule)
        negate(count, b);
    if (site->kernel->float_rule == mf_product_rule)
        multiply(*site->format, mf_underflow_margin(site), count, a, b, out, errors);
    else
        add(*site->format, count, a, b, out, errors);
    charge(site, count, errors, out);
}
