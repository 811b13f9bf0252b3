#include "compute/reduction.h"

#include "compute/shake.h"

#include <pthread.h>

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

/* Without a NaN, every order gives the same maximum or minimum. */
static int fold_by_halves(const mf_site *site, int count, mf_scalar *values) {
    enum { FEW = 8 };
    int nans = 0;
    for (int i = 0; i < count; i++)
        nans |= values[i].f != values[i].f;
    for (; count > FEW && !nans; count -= count / 2)
        site->kernel->floats(site, count / 2, values, values + count - count / 2, values);
    return count;
}

static double fold_block(const mf_site *site, double total, int count, mf_scalar *values) {
    count = site->kernel->idempotent ? fold_by_halves(site, count, values) : count;
    if (site->kernel == &mf_kernel_add && site->element.bits == 64) {
        for (int i = 0; i < count; i++)
            total += values[i].f;
    } else if (site->kernel == &mf_kernel_add && site->element.bits == 32) {
        float single = (float)total;
        for (int i = 0; i < count; i++)
            single += (float)values[i].f;
        total = single;
    } else {
        for (int i = 0; i < count; i++) {
            mf_scalar next;
            site->kernel->floats(site, 1, &(mf_scalar){.f = total}, &values[i], &next);
            total = site->kernel->idempotent ? next.f : mf_round_float(site->format, next.f);
        }
    }
    return total;
}

/* The nominal value alone, of real floats. Padding is skipped. */
static mf_scalar fold_floats(const mf_site *site, const mf_tensor *input, mf_group group,
                             mf_scalar total) {
    for (int64_t i = 0; i < group.count;) {
        int64_t offsets[MF_BLOCK];
        mf_scalar values[MF_BLOCK];
        int count = 0;
        for (; i < group.count && count < MF_BLOCK; i++)
            if (group.offsets[i] != MF_PADDING)
                offsets[count++] = group.offsets[i];
        mf_load_run(input, (mf_lane_run){group.base, offsets, count}, values);
        total.f = fold_block(site, total.f, count, values);
    }
    return total;
}

/* `padding` may be NULL, to skip it. Returns how many elements were really there. */
static int64_t fold(const mf_site *site, const mf_tensor *input, mf_group group,
                    const mf_cell *padding, mf_cell *total) {
    assert(site->kernel->identity);
    if (mf_is_integer(site->element) && !site->kernel->undefined && !mf_has_bounds(input) &&
        !padding && total->bound[0].state == MF_EXACT)
        return fold_integers(site, input, group, total);
    if (mf_is_shaken(site->numerics.latitude) && !padding &&
        mf_shaken_sum(site, input, group, total))
        return group.count;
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
    if (harmless && site->element.kind == MF_KIND_FLOAT && !mf_has_bounds(input) &&
        (site->numerics.latitude == MF_NOMINAL ||
         (site->kernel->idempotent && mf_is_shaken(site->numerics.latitude))))
        return mf_given_cell(site->element, fold_floats(site, input, group, init->value[0]));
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

typedef struct {
    const mf_site *site;
    const mf_tensor *input;
    mf_locator *locate;
    void *plan;
    const mf_cell *init;
    mf_tensor *result;
    bool skips_open; /* one open lane settles its group's bound */
    pthread_mutex_t locating;
} reduction;

static mf_cell reduce_large_group(const reduction *work, mf_group group) {
    for (int64_t i = 0; work->skips_open && i < group.count; i++) {
        if (group.offsets[i] == MF_PADDING ||
            mf_state_at(work->input, group.base + group.offsets[i]) != MF_OPEN)
            continue;
        return (mf_cell){{fold_floats(work->site, work->input, group, work->init->value[0])},
                         {mf_bound_at(work->input, group.base + group.offsets[i])}};
    }
    return mf_reduce_group(work->site, work->input, group, work->init);
}

static void reduce_range(void *opaque, int64_t first, int64_t end) {
    reduction *work = opaque;
    int64_t *offsets = NULL, room = 0;
    for (int64_t i = first; i < end; i++) {
        pthread_mutex_lock(&work->locating);
        mf_group group = work->locate(work->plan, i);
        size_t size = (size_t)group.count * sizeof *offsets;
        if (group.count > room) {
            offsets = mf_resize(offsets, size);
            room = group.count;
        }
        group.offsets = offsets && size ? memcpy(offsets, group.offsets, size) : NULL;
        pthread_mutex_unlock(&work->locating);
        mf_cell total = reduce_large_group(work, group);
        mf_write_cell(work->result, i, &total);
    }
    free(offsets);
}

void mf_reduce_groups(const mf_site *site, const mf_tensor *input, mf_locator *locate, void *plan,
                      const mf_cell *init, mf_tensor *result) {
    if (input->count <= MF_PIECE || !result->count) {
        for (int64_t i = 0; i < result->count; i++) {
            mf_cell total = mf_reduce_group(site, input, locate(plan, i), init);
            mf_write_cell(result, i, &total);
        }
        return;
    }
    mf_cell identity = mf_given_cell(site->element, site->kernel->identity(site->element));
    reduction work = {site,
                      input,
                      locate,
                      plan,
                      init,
                      result,
                      site->element.kind == MF_KIND_FLOAT && is_identity(site, init, &identity) &&
                          mf_least_known(input).state == MF_OPEN,
                      PTHREAD_MUTEX_INITIALIZER};
    mf_begin_bounds(result);
    mf_parallel_for(result->count, MF_PIECE / (input->count / result->count + 1) + 1, reduce_range,
                    &work);
    mf_settle_bounds(result);
}
