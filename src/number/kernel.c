#include "number/kernel.h"

#include "number/complex_math.h"
#include "number/interval.h"

mf_site mf_site_of(const mf_numerics *numerics, const mf_kernel *kernel, mf_element element) {
    bool relaxed = mf_is_relaxed(numerics->latitude);
    return (mf_site){*numerics, kernel, element, mf_format_of(element), relaxed, relaxed};
}

double mf_site_ulps(const mf_site *site, mf_approximation function) {
    const mf_tolerance *asked = site->numerics.tolerance;
    return mf_permitted_ulps(site->numerics.latitude, function, site->format, asked && asked->best);
}

bool mf_kernel_takes(const mf_kernel *kernel, mf_element element) {
    if (mf_is_complex(element))
        return kernel->partwise || kernel->complexes;
    return mf_is_integer(element) ? kernel->integers != NULL : kernel->floats != NULL;
}

mf_element mf_kernel_result(const mf_kernel *kernel, mf_element operand) {
    return kernel->gives == MF_GIVES_BOOL   ? MF_I1
           : kernel->gives == MF_GIVES_REAL ? mf_part_element(operand)
                                            : operand;
}

bool mf_keeps_given(const mf_site *site) {
    const mf_kernel *kernel = site->kernel;
    if (mf_is_integer(site->element))
        return !kernel->undefined ||
               (site->numerics.latitude == MF_NOMINAL && !site->numerics.poisons);
    return site->numerics.latitude == MF_NOMINAL ||
           (!site->regroups && !kernel->approximate && !mf_states_error(&site->numerics));
}

static mf_bound integer_bound(const mf_site *site, const mf_bound *a, const mf_bound *b,
                              mf_scalar nominal) {
    const mf_kernel *kernel = site->kernel;
    const mf_bound *least = mf_less_known(a, b);
    if (least->state != MF_EXACT) {
        if (kernel->integer_rule)
            return kernel->integer_rule(site, a, b);
        return mf_is_open(least) ? *least
                                 : mf_open(&site->numerics, "an integer operand is not exact");
    }
    const char *why =
        mf_keeps_given(site) ? NULL : kernel->undefined(site->element, a->low, b->low);
    return why ? mf_undefined(&site->numerics, why) : mf_given(site->element, nominal);
}

static mf_bound float_bound(const mf_site *site, const mf_bound *a, const mf_bound *b,
                            mf_scalar nominal) {
    const mf_bound *least = mf_less_known(a, b);
    if (mf_is_open(least))
        return *least;
    if (least->state == MF_EXACT && mf_keeps_given(site))
        return mf_given(mf_kernel_result(site->kernel, site->element), nominal);
    mf_bound x = mf_as_operand(site, a), y = a == b ? x : mf_as_operand(site, b);
    mf_bound result = site->kernel->float_rule(site, &x, &y);
    if (!site->relaxed && result.state == MF_EXACT && site->kernel->gives != MF_GIVES_BOOL &&
        result.low.f == 0) {
        /* Under strict the sign counts, and only an op on exact operands in a fixed order has one.
         */
        bool known = least->state == MF_EXACT && !site->regroups;
        if (known)
            return mf_given(site->element, nominal);
        result.state = MF_BOUNDED;
        result.given = false;
    }
    return result;
}

mf_bound mf_lane_bound(const mf_site *site, const mf_bound *a, const mf_bound *b,
                       mf_scalar nominal) {
    if (a->state == MF_POISON || b->state == MF_POISON)
        return *mf_less_known(a, b);
    return mf_is_integer(site->element) ? integer_bound(site, a, b, nominal)
                                        : float_bound(site, a, b, nominal);
}

void mf_apply(const mf_site *site, const mf_cell *a, const mf_cell *b, mf_cell *out) {
    if (mf_is_complex(site->element) && !site->kernel->partwise) {
        *out = mf_apply_complex(site, a, b);
        return;
    }
    mf_element result = mf_kernel_result(site->kernel, site->element);
    for (int part = 0; part < mf_parts(site->element); part++) {
        mf_scalar value;
        mf_loop_of(site)(site, 1, &a->value[part], &b->value[part], &value);
        value = mf_is_integer(result) ? mf_wrap(result, value.u)
                                      : (mf_scalar){.f = mf_round_float(site->format, value.f)};
        out->bound[part] = mf_lane_bound(site, &a->bound[part], &b->bound[part], value);
        out->value[part] = value;
    }
}
