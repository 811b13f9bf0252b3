#include "compute/reduction.h"

mf_site mf_any_order_site(const mf_numerics *numerics, const mf_kernel *kernel,
                          mf_element element) {
    mf_site site = mf_site_of(numerics, kernel, element);
    /* Maximum and minimum give the same bits in every order. */
    site.regroups |= !kernel->idempotent;
    return site;
}

/* Integers that are all exact need no bounds, and fold a block at a time by halves. */
static int64_t fold_integers(const mf_site *site, const mf_tensor *input, mf_group group,
                             mf_cell *total) {
    mf_scalar block[MF_BLOCK];
    int64_t present = 0;
    block[0] = total->value[0];
    for (int64_t i = 0; i < group.count;) {
        int count = 1;
        for (; i < group.count && count < MF_BLOCK; i++)
            if (group.offsets[i] != MF_PADDING)
                block[count++] = mf_get(input, group.base + group.offsets[i]);
        present += count - 1;
        for (; count > 1; count -= count / 2)
            site->kernel->integers(site, count / 2, block, block + count - count / 2, block);
    }
    *total = mf_given_cell(site->element, mf_wrap(site->element, block[0].u));
    return present;
}

/* `padding` may be NULL, to skip it. Returns how many elements were really there. */
static int64_t fold(const mf_site *site, const mf_tensor *input, mf_group group,
                    const mf_cell *padding, mf_cell *total) {
    assert(site->kernel->identity);
    if (mf_is_integer(site->element) && !site->kernel->undefined && !mf_has_bounds(input) &&
        !padding && total->bound[0].state == MF_EXACT)
        return fold_integers(site, input, group, total);
    int64_t present = 0;
    for (int64_t i = 0; i < group.count; i++) {
        mf_cell item;
        if (group.offsets[i] != MF_PADDING) {
            mf_read_cell(input, group.base + group.offsets[i], &item);
            mf_apply(site, total, &item, total);
            present++;
        } else if (padding) {
            mf_apply(site, total, padding, total);
        }
    }
    return present;
}

void mf_accumulate(const mf_site *site, const mf_tensor *input, mf_group group, mf_cell *total) {
    fold(site, input, group, NULL, total);
}

static bool is_identity(const mf_site *site, const mf_cell *cell, const mf_cell *identity) {
    for (int part = 0; part < mf_parts(site->element); part++) {
        const mf_bound *bound = &cell->bound[part];
        mf_scalar wanted = identity->value[part];
        if (mf_is_open(bound) ||
            (mf_is_integer(site->element) ? bound->low.u != wanted.u || bound->high.u != wanted.u
                                          : bound->low.f != wanted.f || bound->high.f != wanted.f))
            return false;
    }
    return true;
}

mf_cell mf_reduce_group(const mf_site *site, const mf_tensor *input, mf_group group,
                        const mf_cell *init) {
    mf_cell total = *init,
            without_init = mf_given_cell(site->element, site->kernel->identity(site->element));
    bool harmless = is_identity(site, init, &without_init);
    int64_t present = fold(site, input, group, harmless ? NULL : init, &total);
    if (harmless || site->numerics.latitude == MF_NOMINAL)
        return total;
    if (!site->kernel->idempotent) {
        mf_bound open =
            mf_open(&site->numerics,
                    "its init value is no identity, and may be applied any number of times");
        mf_open_cell(&site->numerics, &total, mf_less_known(&open, &total.bound[0]));
    } else if (present) {
        fold(site, input, group, NULL, &without_init);
        mf_widen_cell(&site->numerics, site->element, &total, &without_init);
    }
    return total;
}
