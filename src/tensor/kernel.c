#include "tensor/kernel.h"

#include "tensor/complex_math.h"
#include "tensor/interval.h"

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

/* Whether exact operands always give an exact result that needs no side array. */
static bool keeps_given(const mf_site *site) {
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
    const char *why = keeps_given(site) ? NULL : kernel->undefined(site->element, a->low, b->low);
    return why ? mf_undefined(&site->numerics, why) : mf_given(site->element, nominal);
}

static mf_bound float_bound(const mf_site *site, const mf_bound *a, const mf_bound *b,
                            mf_scalar nominal) {
    const mf_bound *least = mf_less_known(a, b);
    if (mf_is_open(least))
        return *least;
    if (least->state == MF_EXACT && keeps_given(site))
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

static mf_bound lane_bound(const mf_site *site, const mf_bound *a, const mf_bound *b,
                           mf_scalar nominal) {
    if (a->state == MF_POISON || b->state == MF_POISON)
        return *mf_less_known(a, b);
    return mf_is_integer(site->element) ? integer_bound(site, a, b, nominal)
                                        : float_bound(site, a, b, nominal);
}

static mf_loop *loop_of(const mf_site *site) {
    return mf_is_integer(site->element) ? site->kernel->integers : site->kernel->floats;
}

void mf_apply(const mf_site *site, const mf_cell *a, const mf_cell *b, mf_cell *out) {
    if (mf_is_complex(site->element) && !site->kernel->partwise) {
        *out = mf_apply_complex(site, a, b);
        return;
    }
    mf_element result = mf_kernel_result(site->kernel, site->element);
    for (int part = 0; part < mf_parts(site->element); part++) {
        mf_scalar value;
        loop_of(site)(site, 1, &a->value[part], &b->value[part], &value);
        value = mf_is_integer(result) ? mf_wrap(result, value.u)
                                      : (mf_scalar){.f = mf_round_float(site->format, value.f)};
        out->bound[part] = lane_bound(site, &a->bound[part], &b->bound[part], value);
        out->value[part] = value;
    }
}

static void map_cells(const mf_site *site, const mf_tensor *a, const mf_tensor *b,
                      mf_tensor *result) {
    for (int64_t i = 0; i < result->count; i++) {
        mf_cell x, y;
        mf_read_cell(a, a->count == 1 ? 0 : i, &x);
        mf_read_cell(b, b->count == 1 ? 0 : i, &y);
        mf_apply(site, &x, &y, &x);
        mf_write_cell(result, i, &x);
    }
}

/* A block of an operand, which repeats itself if it is a single element. */
static void load_block(const mf_tensor *operand, int64_t first, int count, mf_scalar *values) {
    if (operand->count != 1) {
        mf_load(operand, first, count, values);
        return;
    }
    values[0] = mf_get(operand, 0);
    for (int i = 1; i < count; i++)
        values[i] = values[0];
}

static const mf_bound *bound_of(const mf_tensor *operand, int64_t index, mf_scalar value,
                                mf_bound *storage) {
    if (operand->bounds)
        return &operand->bounds[operand->count == 1 ? 0 : index];
    *storage = mf_given(operand->element, value);
    return storage;
}

static void map_blocks(const mf_site *site, const mf_tensor *a, const mf_tensor *b,
                       mf_tensor *result) {
    bool with_bounds = a->bounds || b->bounds || !keeps_given(site), all_given = true;
    mf_bound *bounds = with_bounds ? mf_resize(NULL, (size_t)result->count * sizeof *bounds) : NULL;
    for (int64_t first = 0; first < result->count; first += MF_BLOCK) {
        int count = (int)MF_MIN(MF_BLOCK, result->count - first);
        mf_scalar x[MF_BLOCK], y[MF_BLOCK], out[MF_BLOCK];
        load_block(a, first, count, x);
        if (b != a)
            load_block(b, first, count, y);
        loop_of(site)(site, count, x, b == a ? x : y, out);
        mf_store(result, first, count, out);
        if (!with_bounds)
            continue;
        mf_load(result, first, count, out);
        for (int i = 0; i < count; i++) {
            mf_bound given[2];
            const mf_bound *left = bound_of(a, first + i, x[i], &given[0]);
            const mf_bound *right = b == a ? left : bound_of(b, first + i, y[i], &given[1]);
            bounds[first + i] = lane_bound(site, left, right, out[i]);
            all_given &= bounds[first + i].given;
        }
    }
    if (all_given)
        free(bounds);
    else
        result->bounds = bounds;
}

mf_tensor *mf_elementwise(const mf_numerics *numerics, const mf_kernel *kernel, const mf_tensor *a,
                          const mf_tensor *b) {
    b = b ? b : a;
    mf_site site = mf_site_of(numerics, kernel, a->element);
    mf_tensor *result = mf_tensor_new(mf_kernel_result(kernel, a->element),
                                      a->shape.count >= b->shape.count ? a->shape : b->shape);
    if (mf_is_complex(a->element))
        map_cells(&site, a, b, result);
    else
        map_blocks(&site, a, b, result);
    return result;
}
