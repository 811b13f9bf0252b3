#include "number/complex_math.h"

#include "number/function.h"
#include "number/interval.h"
#include "number/special.h"

#include <complex.h>

mf_complex mf_make_complex(long double real, long double imaginary) {
    union {
        long double parts[2];
        mf_complex number;
    } value = {{real, imaginary}};
    return value.number;
}

static mf_bound sum_of_products(const mf_site *site, mf_rule *combine,
                                const mf_bound *const factors[4]) {
    mf_bound first = mf_product_rule(site, factors[0], factors[1]),
             second = mf_product_rule(site, factors[2], factors[3]);
    if (mf_is_open(&first) || mf_is_open(&second))
        return *mf_less_known(&first, &second);
    mf_bound sum = combine(site, &first, &second);
    if (!site->relaxed && sum.state == MF_EXACT && sum.low.f == 0)
        return mf_between(&site->numerics, site->element, sum.low, sum.high);
    return sum;
}

void mf_complex_product_rule(const mf_site *site, const mf_bound *a, const mf_bound *b,
                             mf_bound *out) {
    mf_site fused = *site;
    fused.regroups = true;
    out[0] = sum_of_products(&fused, mf_difference_rule,
                             (const mf_bound *[]){&a[0], &b[0], &a[1], &b[1]});
    out[1] = sum_of_products(&fused, mf_sum_rule, (const mf_bound *[]){&a[0], &b[1], &a[1], &b[0]});
}

void mf_complex_choice_rule(const mf_site *site, const mf_bound *a, const mf_bound *b,
                            mf_bound *out) {
    int part = mf_is_point(&a[0]) && mf_is_point(&b[0]) && a[0].low.f == b[0].low.f;
    bool below = a[part].high.f<b[part].low.f, above = a[part].low.f> b[part].high.f;
    const mf_bound *chosen = above == (site->kernel == &mf_kernel_maximum) ? a : b;
    for (part = 0; part < 2; part++)
        out[part] = below || above ? chosen[part]
                                   : mf_hull(&site->numerics, site->element, &a[part], &b[part]);
}

/* A corner of an operand's box, widened by what a formula's intermediates may lose. */
static mf_complex corner(const mf_site *site, const mf_bound *z, int which) {
    long double slack = 4 * site->format->unit * hypot(mf_magnitude(&z[0]), mf_magnitude(&z[1]));
    return mf_make_complex(which & 1 ? z[0].high.f + slack : z[0].low.f - slack,
                           which & 2 ? z[1].high.f + slack : z[1].low.f - slack);
}

/* Formulas square their operands and results, and must be able to. */
static bool is_moderate(const mf_site *site, double size) {
    return size == 0 ||
           (size * size > site->format->tiny && size * size < site->format->largest / 4);
}

/* Accurate relative to the modulus, not part by part. A function is as good as linear over a small
 * box, so its corners show how far the result moves. If they move far, the box is not small or it
 * lies on a branch cut. */
static void smooth_rule(const mf_site *site, const mf_bound *a, const mf_bound *b, mf_bound *out) {
    const mf_kernel *kernel = site->kernel;
    mf_complex centre = kernel->complexes((corner(site, a, 0) + corner(site, a, 3)) / 2,
                                          (corner(site, b, 0) + corner(site, b, 3)) / 2);
    double size = (double)cabsl(centre), spread = 0;
    for (int i = 0; i < (kernel->arity == 2 ? 16 : 4); i++) {
        double moved = (double)cabsl(
            kernel->complexes(corner(site, a, i & 3), corner(site, b, i >> 2)) - centre);
        spread = moved <= spread ? spread : isnan(moved) ? INFINITY : moved;
    }
    /* A power is zero only by underflow, which may meet an overflow in its other factor. */
    bool moderate = is_moderate(site, size) && (size > 0 || kernel != &mf_kernel_power) &&
                    is_moderate(site, hypot(mf_reach(&a[0]), mf_reach(&a[1]))) &&
                    is_moderate(site, hypot(mf_reach(&b[0]), mf_reach(&b[1])));
    bool at_branch_point = kernel == &mf_kernel_power && mf_may_be(&a[0], 0) && mf_may_be(&a[1], 0);
    /* The argument of atan2's logarithm may stay on the cut wherever in their boxes the operands
     * are. */
    bool on_cut = kernel == &mf_kernel_atan2 &&
                  fabs((double)creall(centre)) > M_PI * (1 - 64 * site->format->unit);
    if (!moderate || at_branch_point || on_cut || !(spread <= size / 64)) {
        out[0] = out[1] =
            mf_open(&site->numerics,
                    "a complex operand is extreme, or near a zero, a pole or a branch cut");
        return;
    }
    double roundings = size * mf_figure(site->numerics.latitude, site->format->bits == 64
                                                                     ? MF_COMPLEX_ROUNDINGS_F64
                                                                     : MF_COMPLEX_ROUNDINGS);
    /* Near zero, these subtract exponentials near 1, or take the logarithm of a number near 1. */
    if (kernel == &mf_kernel_sin || kernel == &mf_kernel_sinh || kernel == &mf_kernel_atan2)
        roundings += 8;
    roundings *= mf_formula_scale(site->numerics.latitude, site->format);
    double error =
        1.5 * spread + (mf_states_error(&site->numerics) ? mf_stated_error(site, size)
                                                         : roundings * site->format->unit);
    double parts[] = {(double)creall(centre), (double)cimagl(centre)};
    for (int part = 0; part < 2; part++)
        out[part] = mf_charge(site, mf_real_interval(parts[part] - error, parts[part] + error), 0);
}

static void bound_parts(const mf_site *site, const mf_cell *a, const mf_cell *b, mf_bound *out) {
    const mf_bound *parts[] = {&a->bound[0], &a->bound[1], &b->bound[0], &b->bound[1]};
    mf_bound operands[4];
    for (int i = 0; i < 4; i++) {
        if (mf_is_open(parts[i]) || !mf_is_finite(parts[i])) {
            out[0] = out[1] = mf_is_open(parts[i])
                                  ? *parts[i]
                                  : mf_open(&site->numerics, "a complex operand is not finite");
            return;
        }
        operands[i] = mf_as_operand(site, parts[i]);
    }
    (site->kernel->complex_rule ? site->kernel->complex_rule : smooth_rule)(site, &operands[0],
                                                                            &operands[2], out);
}

mf_cell mf_apply_complex(const mf_site *site, const mf_cell *a, const mf_cell *b) {
    mf_complex z = site->kernel->complexes(mf_make_complex(a->value[0].f, a->value[1].f),
                                           mf_make_complex(b->value[0].f, b->value[1].f));
    mf_cell out = {.value = {mf_scalar_of(site->element, (double)creall(z)),
                             mf_scalar_of(site->element, (double)cimagl(z))}};
    for (int part = 0; part < 2; part++)
        out.bound[part] = mf_given(site->element, out.value[part]);
    if (site->numerics.latitude != MF_NOMINAL)
        bound_parts(site, a, b, out.bound);
    return out;
}
