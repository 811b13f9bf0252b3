/* The bounds of many floats side by side, for large tensors. The rules here are those of
 * number/interval.h without their branches, so that they vectorise, and give the same bits. Each
 * takes the ordinary lanes, and marks the others `hard` for the caller to do one by one. */
#ifndef MF_NUMBER_BLOCK_H
#define MF_NUMBER_BLOCK_H

#include "base/parallel.h"
#include "number/interval.h"

/* Lanes are worked on in blocks of this many. */
enum { MF_BLOCK = 128 };

/* The fields of an mf_bound. Of an open or poison lane, only the state means anything. */
typedef struct {
    double low[MF_BLOCK], high[MF_BLOCK], excess[MF_BLOCK];
    float up[MF_BLOCK], down[MF_BLOCK], terms[MF_BLOCK], exponents[MF_BLOCK], steps[MF_BLOCK];
    int32_t quantum[MF_BLOCK], state[MF_BLOCK], hard[MF_BLOCK];
} mf_bound_block;

MF_INLINE double mf_block_reach(const mf_bound_block *block, int lane) {
    double low = fabs(block->low[lane]), high = fabs(block->high[lane]);
    return MF_MAX(low, high);
}

/* Zero below the normal doubles, and infinite above them. */
MF_INLINE double mf_block_power_of_two(int32_t exponent) {
    int32_t field = MF_MIN(exponent + 1023, 0x7ff);
    uint64_t bits = (uint64_t)MF_MAX(field, 0) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* These are mf_given, mf_as_operand and mf_restart_product. */
void mf_give_block(int count, const mf_scalar *values, mf_bound_block *block);
void mf_block_as_operand(const mf_site *site, int count, mf_bound_block *block);
void mf_restart_products(int count, mf_bound_block *block);
/* mf_charge, for each lane that is MF_BOUNDED. One that may overflow becomes hard. */
void mf_charge_block(const mf_site *site, int count, const double *errors, mf_bound_block *block);

/* Whether mf_apply_to_blocks has the site's rule. */
bool mf_has_block_rule(const mf_site *site);
/* mf_lane_bound. It spoils its operands, which are distinct. */
void mf_apply_to_blocks(const mf_site *site, int count, mf_bound_block *a, mf_bound_block *b,
                        mf_bound_block *out);

#endif
