/* Operations on the bits of integers. */
#include "number/kernel.h"

static uint64_t own_bits(const mf_site *site, mf_scalar value) {
    return value.u & mf_bit_mask(site->element);
}

static bool shifts_all_out(const mf_site *site, mf_scalar amount) {
    return own_bits(site, amount) >= site->element.bits;
}

/* The top bit is the sign, even in an unsigned type. */
static uint64_t shift_in_sign(const mf_site *site, mf_scalar value, mf_scalar amount) {
    mf_scalar extended = mf_wrap(mf_as_kind(site->element, MF_KIND_SIGNED), value.u);
    uint64_t places = shifts_all_out(site, amount) ? 63 : own_bits(site, amount);
    return extended.i < 0 ? ~(~extended.u >> places) : extended.u >> places;
}

MF_LOOP(and_loop, u, x.u &y.u)
MF_LOOP(or_loop, u, x.u | y.u)
MF_LOOP(xor_loop, u, x.u ^ y.u)
MF_LOOP(not_loop, u, ~x.u)
MF_LOOP(shift_left_loop, u, shifts_all_out(site, y) ? 0 : x.u << own_bits(site, y))
MF_LOOP(shift_logical_loop, u, shifts_all_out(site, y) ? 0 : own_bits(site, x) >> own_bits(site, y))
MF_LOOP(shift_arithmetic_loop, u, shift_in_sign(site, x, y))
MF_LOOP(popcount_loop, i, __builtin_popcountll(own_bits(site, x)))
MF_LOOP(leading_zeros_loop, i,
        x.u ? __builtin_clzll(own_bits(site, x)) - (64 - site->element.bits) : site->element.bits)

static mf_scalar no_bits(mf_element element) {
    return mf_wrap(element, 0);
}

static mf_scalar all_bits(mf_element element) {
    return mf_wrap(element, UINT64_MAX);
}

/* An exact operand may settle the result, or pass the other one through. */
static mf_bound lattice_rule(const mf_site *site, const mf_bound *a, const mf_bound *b) {
    const mf_bound *unknown = mf_less_known(a, b), *other = unknown == a ? b : a;
    mf_scalar identity = site->kernel->identity(site->element);
    if (other->state == MF_EXACT && site->kernel->idempotent &&
        other->low.u == mf_wrap(site->element, ~identity.u).u)
        return *other;
    if (mf_is_open(unknown) || (other->state == MF_EXACT && other->low.u == identity.u))
        return *unknown;
    return mf_open(&site->numerics, "an integer operand is not exact");
}

#define LATTICE(loop, identity_) 2, MF_ON_INTEGERS(loop, lattice_rule), .identity = (identity_)

const mf_kernel mf_kernel_and = {LATTICE(and_loop, all_bits), .idempotent = true};
const mf_kernel mf_kernel_or = {LATTICE(or_loop, no_bits), .idempotent = true};
const mf_kernel mf_kernel_xor = {LATTICE(xor_loop, no_bits)};
const mf_kernel mf_kernel_not = {.arity = 1, .integers = not_loop};
const mf_kernel mf_kernel_shift_left = {.arity = 2, .integers = shift_left_loop};
const mf_kernel mf_kernel_shift_right_logical = {.arity = 2, .integers = shift_logical_loop};
const mf_kernel mf_kernel_shift_right_arithmetic = {.arity = 2, .integers = shift_arithmetic_loop};
const mf_kernel mf_kernel_popcount = {.arity = 1, .integers = popcount_loop};
const mf_kernel mf_kernel_leading_zeros = {.arity = 1, .integers = leading_zeros_loop};
