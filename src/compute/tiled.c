#include "compute/tiled.h"

#include "compute/blas.h"
#include "compute/panel.h"
#include "compute/reduction.h"

#include <stdatomic.h>

/* In products. No generated case reaches the second, so what a seed gives never depends on a BLAS,
 * and keeps all the sharpness of the lane-by-lane rules where it has NaNs and infinities. */
enum { LEAST_FOR_TILES = 1 << 20, LEAST_FOR_BLAS = 1 << 23, LEAST_IN_A_BATCH = 1 << 9 };
/* A radius this many times the largest value in its tile, or 1, rules nothing out. */
#define HOPELESS 1024

typedef struct {
    const mf_tabled_product *product;
    mf_site site;
    const mf_blas *blas;
    bool huge, with_bounds;
    mf_bound least_known[2];
    int64_t tiles[2];
    int tile_lines[2];
    mf_tensor *result;
    atomic_bool declined;
} job;

/* The sums are row-major. Centres are kept only once they differ from the values. */
typedef struct {
    mf_panel panels[2];
    int64_t batch, first[2];
    int lines[2];
    double *values, *centres, *radii, *magnitudes;
} tile;

mf_bound mf_sum_of_products_rule(const mf_site *site, const mf_line_summary *a,
                                 const mf_line_summary *b, double centre, double radius,
                                 double magnitude) {
    float terms = (float)MF_MIN(a->nonzero, b->nonzero), steps = terms + a->steps + b->steps;
    int quantum = a->quantum + b->quantum;
    bool exact = terms == 0 ||
                 (a->exact && b->exact && mf_in_exact_regime(site->format, quantum, magnitude));
    /* The caller's sums round too, which tells when the format is double itself, or near zero. */
    radius += exact ? 0 : (terms + 4) * 0x1p-53 * magnitude;
    mf_bound sum = mf_real_interval(centre - radius, centre + radius);
    if (exact)
        sum = mf_between(&site->numerics, site->element, sum.low, sum.high);
    sum.excess = fmax(0, magnitude - mf_reach(&sum));
    sum.terms = MF_MAX(terms, 1);
    sum.given = false;
    if (exact) {
        sum.steps = magnitude > 0 ? steps : 0;
        sum.quantum = (int16_t)(magnitude > 0 ? quantum : sum.quantum);
        return sum;
    }
    double error = steps * site->format->unit * magnitude;
    if (a->down + b->down < (float)site->format->min_exponent || site->format->tiny < 1e-30)
        error += terms * (site->relaxed ? site->format->tiny : mf_ulp(site->format, 0));
    return mf_charge(site, sum, error);
}

static size_t size_of(const tile *part) {
    return (size_t)part->lines[0] * (size_t)part->lines[1];
}

static void add_bounds(const job *work, tile *part) {
    const mf_panel *a = &part->panels[0], *b = &part->panels[1];
    size_t bytes = size_of(part) * sizeof(double);
    if (!part->centres && (a->inexact || b->inexact)) {
        part->centres = memcpy(mf_resize(NULL, bytes), part->values, bytes);
        part->radii = mf_alloc(bytes, 1);
    }
    if (part->centres)
        mf_add_products(work->blas, a->centres, b->centres, part->centres);
    if (b->inexact)
        mf_add_product_sizes(work->blas, a->centres, b->radii, part->radii);
    if (a->inexact)
        mf_add_product_sizes(work->blas, a->radii, b->reaches, part->radii);
    mf_add_product_sizes(work->blas, a->magnitudes, b->magnitudes, part->magnitudes);
}

/* Of a result that has a line with an open lane or a special value, or whose factors are huge. */
static mf_bound irregular_bound(job *work, const int32_t flags[2]) {
    const mf_numerics *numerics = &work->site.numerics;
    for (int side = 0; side < 2; side++)
        if (flags[side] & MF_LINE_OPEN)
            return work->least_known[side];
    if (!work->huge)
        work->declined = true;
    for (int side = 0; side < 2; side++)
        if (flags[side] & MF_LINE_NAN && !work->product->factors[!side].padded)
            return mf_certain(&work->site, NAN);
    return mf_open(numerics, (flags[0] | flags[1]) & MF_LINE_IRREGULAR
                                 ? "a factor of its large sum is not finite"
                                 : "its factors may overflow in another order");
}

/* A run of one row's results. */
typedef struct {
    int row, column, count;
    const double *centres, *radii, *magnitudes;
    double widest;
} run;

static mf_bound hard_bound(job *work, const tile *part, const run *at, int i) {
    const mf_line_summaries *left = part->panels[0].summaries, *right = part->panels[1].summaries;
    int32_t flags[] = {left->flags[at->row], right->flags[at->column + i]};
    mf_line_summary a = mf_summary_at(left, at->row), b = mf_summary_at(right, at->column + i);
    if ((flags[0] | flags[1]) & MF_LINE_IRREGULAR ||
        (work->site.relaxed && mf_may_overflow_regrouped(&work->site, a.up + b.up)))
        return irregular_bound(work, flags);
    mf_bound bound =
        mf_sum_of_products_rule(&work->site, &a, &b, at->centres[i], at->radii[i] * MF_ROUGHNESS,
                                at->magnitudes[i] * MF_ROUGHNESS);
    if (!mf_is_open(&bound) && bound.high.f - bound.low.f > 2 * at->widest)
        return mf_open(&work->site.numerics, "its bounds have grown to rule nothing out");
    return bound;
}

/* mf_sum_of_products_rule before its charge, where the result is not exact. */
MF_VECTORISED static void ordinary_bounds(const mf_site *site, const tile *part, const run *results,
                                          mf_bound_block *restrict out, double *restrict errors) {
    run at = *results;
    const mf_line_summaries *left = part->panels[0].summaries, *b = part->panels[1].summaries;
    mf_line_summary a = mf_summary_at(left, at.row);
    mf_float_format format = *site->format;
    int32_t flags = left->flags[at.row];
    float nonzero = (float)a.nonzero, least = format.tiny < 1e-30 ? INFINITY : format.min_exponent;
    double underflow = site->relaxed ? format.tiny : mf_ulp(site->format, 0);
    const mf_sortable *steps = b->steps + at.column, *up = b->up + at.column,
                      *fall = b->fall + at.column;
    const int32_t *counts = b->nonzero + at.column, *quanta = b->quantum + at.column,
                  *others = b->flags + at.column;
    for (int i = 0; i < at.count; i++) {
        float terms = MF_MIN(nonzero, (float)counts[i]);
        double magnitude = at.magnitudes[i] * MF_ROUGHNESS, flushed = terms * underflow,
               radius = at.radii[i] * MF_ROUGHNESS + (terms + 4) * 0x1p-53 * magnitude;
        out->low[i] = at.centres[i] - radius;
        out->high[i] = at.centres[i] + radius;
        double excess = magnitude - mf_block_reach(out, i);
        out->excess[i] = MF_MAX(excess, 0);
        out->terms[i] = terms;
        out->exponents[i] = out->steps[i] = 0;
        out->quantum[i] = 0;
        out->state[i] = MF_BOUNDED;
        errors[i] = (terms + a.steps + steps[i].number) * format.unit * magnitude +
                    (a.down - fall[i].number < least ? flushed : 0);
        out->hard[i] = radius + errors[i] > at.widest;
    }
    for (int i = 0; i < at.count; i++) {
        int32_t both = flags | others[i];
        int32_t may_be_exact =
            at.magnitudes[i] < mf_block_power_of_two(a.quantum + quanta[i] + format.precision);
        out->hard[i] |= (both & MF_LINE_IRREGULAR) | (both & MF_LINE_INEXACT ? 0 : may_be_exact) |
                        (out->terms[i] == 0) | (a.up + up[i].number >= (float)-format.min_exponent);
    }
}

MF_VECTORISED static double largest_size(const double *numbers, size_t count) {
    int64_t largest = 0; /* sizes are ordered as their bits are */
    for (size_t i = 0; i < count; i++) {
        int64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        largest = MF_MAX(largest, bits & INT64_MAX);
    }
    return (mf_scalar){.i = largest}.f;
}

static int64_t first_lane(const job *work, const tile *part, int row) {
    const int64_t *lines = work->product->lines;
    return (part->batch * lines[0] + part->first[0] + row) * lines[1] + part->first[1];
}

static void store_bounds(job *work, const tile *part) {
    static const double zeros[MF_BLOCK];
    double largest = work->huge ? largest_size(part->values, size_of(part)) : INFINITY;
    run at = {.widest = HOPELESS * MF_MAX(1, largest)};
    for (at.row = 0; at.row < part->lines[0] && !work->declined; at.row++) {
        for (at.column = 0; at.column < part->lines[1]; at.column += MF_BLOCK) {
            int64_t lane = first_lane(work, part, at.row) + at.column,
                    offset = (int64_t)at.row * part->lines[1] + at.column;
            at.count = MF_MIN(MF_BLOCK, part->lines[1] - at.column);
            at.centres = (part->centres ? part->centres : part->values) + offset;
            at.radii = part->radii ? part->radii + offset : zeros;
            at.magnitudes = part->magnitudes + offset;
            mf_bound_block block;
            double errors[MF_BLOCK];
            ordinary_bounds(&work->site, part, &at, &block, errors);
            mf_restart_products(at.count, &block);
            mf_charge_block(&work->site, at.count, errors, &block);
            if (mf_store_bound_block(work->result, lane, at.count, &block))
                continue;
            for (int i = 0; i < at.count; i++) {
                if (block.hard[i]) {
                    mf_bound bound = hard_bound(work, part, &at, i);
                    mf_set_bound(work->result, lane + i, &bound);
                }
            }
        }
    }
}

static void multiply_tile(job *work, int64_t number) {
    const mf_tabled_product *product = work->product;
    int64_t places[] = {number / work->tiles[1] % work->tiles[0], number % work->tiles[1]};
    tile part = {.batch = number / work->tiles[1] / work->tiles[0]};
    for (int side = 0; side < 2; side++) {
        part.first[side] = places[side] * work->tile_lines[side];
        part.lines[side] =
            (int)MF_MIN(work->tile_lines[side], product->lines[side] - part.first[side]);
        mf_start_panel(&part.panels[side], work->with_bounds ? &work->site : NULL,
                       &product->factors[side], part.batch, part.first[side], part.lines[side],
                       product->depth);
        part.panels[side].in_f32 =
            work->blas && !work->with_bounds && work->result->element.bits <= 32;
    }
    part.values = mf_alloc(size_of(&part), sizeof(double));
    part.magnitudes = work->with_bounds ? mf_alloc(size_of(&part), sizeof(double)) : NULL;
    for (int64_t k = 0; k < product->depth; k += MF_MOST_DEPTH) {
        for (int side = 0; side < 2; side++)
            mf_unpack_panel(&part.panels[side], k, (int)MF_MIN(MF_MOST_DEPTH, product->depth - k));
        if (work->with_bounds)
            add_bounds(work, &part);
        mf_add_products(work->blas, part.panels[0].values, part.panels[1].values, part.values);
    }
    for (int row = 0; row < part.lines[0]; row++)
        mf_store(work->result, first_lane(work, &part, row), part.lines[1],
                 (const mf_scalar *)part.values + (int64_t)row * part.lines[1]);
    if (work->with_bounds)
        store_bounds(work, &part);
    mf_free_panel(&part.panels[0]);
    mf_free_panel(&part.panels[1]);
    free(part.values);
    free(part.centres);
    free(part.radii);
    free(part.magnitudes);
}

static void multiply_tiles(void *work, int64_t first, int64_t end) {
    for (int64_t number = first; number < end; number++)
        multiply_tile(work, number);
}

static bool every_line_is_open(const mf_tabled_product *product, int side) {
    const mf_tabled_factor *factor = &product->factors[side];
    for (int64_t i = 0; i < product->batches * product->lines[side]; i++) {
        int64_t base = factor->batches[i / product->lines[side]] +
                       factor->lines[i % product->lines[side]],
                k = 0;
        while (k < product->depth &&
               mf_state_at(factor->tensor, base + factor->depths[k]) < MF_OPEN)
            k++;
        if (k == product->depth)
            return false;
    }
    return true;
}

static int64_t products_in_a_batch(const mf_tabled_product *product) {
    return mf_size_multiply(mf_size_multiply(product->lines[0], product->lines[1]), product->depth);
}

bool mf_suits_tiles(const mf_tabled_product *product, mf_element element) {
    int64_t each = products_in_a_batch(product);
    return element.kind == MF_KIND_FLOAT && each >= LEAST_IN_A_BATCH &&
           mf_size_multiply(each, product->batches) >= LEAST_FOR_TILES &&
           product->depth <= INT32_MAX;
}

/* Tiles are as large as may be, but an even number, so that two threads share them fairly. */
static void plan_tiles(job *work) {
    const mf_tabled_product *product = work->product;
    int longer = product->lines[1] >= product->lines[0];
    for (int side = 0; side < 2; side++) {
        int64_t lines = product->lines[side], tiles = (lines - 1) / MF_MOST_LINES + 1;
        tiles += side == longer && product->batches == 1 && lines >= 64 ? tiles % 2 : 0;
        work->tile_lines[side] = (int)((lines - 1) / tiles / 16 + 1) * 16;
        work->tiles[side] = (lines - 1) / work->tile_lines[side] + 1;
    }
}

mf_tensor *mf_multiply_in_tiles(const mf_numerics *numerics, const mf_tabled_product *product) {
    mf_element element = product->factors[0].tensor->element;
    int64_t products = mf_size_multiply(products_in_a_batch(product), product->batches);
    job work = {product, mf_any_order_site(numerics, &mf_kernel_add, element),
                .huge = products >= LEAST_FOR_BLAS};
    const mf_bound *open = NULL;
    for (int side = 1; side >= 0; side--) {
        work.least_known[side] = mf_least_known(product->factors[side].tensor);
        if (work.least_known[side].state == MF_POISON)
            return NULL;
        if (work.least_known[side].state == MF_OPEN && every_line_is_open(product, side))
            open = &work.least_known[side];
    }
    work.with_bounds = numerics->latitude != MF_NOMINAL && !open;
    work.blas = work.huge ? mf_find_blas() : NULL;
    work.result =
        mf_tensor_unset(element, MF_DIMS(product->batches, product->lines[0], product->lines[1]));
    plan_tiles(&work);
    int64_t tiles = product->batches * work.tiles[0] * work.tiles[1];
    if (work.with_bounds)
        mf_begin_bounds(work.result);
    mf_parallel_for(tiles, LEAST_FOR_TILES / (products / tiles + 1) + 1, multiply_tiles, &work);
    if (work.declined) {
        mf_release(work.result);
        return NULL;
    }
    if (work.with_bounds)
        mf_settle_bounds(work.result);
    if (open)
        mf_open_as_one(work.result, open);
    return work.result;
}
