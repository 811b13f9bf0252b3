#include "compute/panel.h"

#include <float.h>

enum { VALUES, CENTRES, RADII, REACHES, MAGNITUDES, MATRICES };

/* The distance between neighbours, if it is always the same and positive; or else 0. */
static int64_t even_step(const int64_t *offsets, int count) {
    int64_t step = count > 1 ? offsets[1] - offsets[0] : 1;
    for (int i = 2; i < count; i++)
        if (offsets[i] - offsets[i - 1] != step)
            return 0;
    return MF_MAX(step, 0);
}

void mf_start_panel(mf_panel *panel, const mf_site *site, const mf_tabled_factor *factor,
                    int64_t batch, int64_t first_line, int lines, int64_t whole_depth) {
    assert(lines <= MF_MOST_LINES);
    const int64_t *across = factor->lines + first_line, *along = factor->depths;
    *panel = (mf_panel){.site = site,
                        .tensor = factor->tensor,
                        .base = factor->batches[batch],
                        .line_offsets = across,
                        .depth_offsets = along,
                        .lines = lines};
    panel->by_lines = lines == 1 || (whole_depth > 1 &&
                                     llabs(along[1] - along[0]) < llabs(across[1] - across[0]));
    size_t size = (size_t)lines * (size_t)MF_MIN(whole_depth, MF_MOST_DEPTH);
    panel->room = mf_resize(NULL, (site ? MATRICES : 1) * size * sizeof(double));
    panel->summaries = site ? mf_alloc(1, sizeof *panel->summaries) : NULL;
    for (int line = 0; site && line < lines; line++)
        panel->summaries->quantum[line] = INT16_MAX;
}

void mf_free_panel(mf_panel *panel) {
    free(panel->room);
    free(panel->summaries);
}

MF_INLINE int32_t size_bits(float number) {
    int32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits & INT32_MAX;
}

/* An irregular lane counts as zero. `hard` gets each lane's flags. Returns whether some lane is not
 * just its value. */
MF_VECTORISED static bool describe_lanes(int count, mf_bound_block *restrict block,
                                         const double *restrict values, double *restrict centres,
                                         double *restrict radii, double *restrict reaches,
                                         double *restrict magnitudes) {
    int inexact = 0;
    for (int i = 0; i < count; i++) {
        double low = block->low[i], high = block->high[i], reach = mf_block_reach(block, i);
        double radius = high / 2 - low / 2, centre = low + radius,
               magnitude = reach + block->excess[i];
        bool regular = (block->state[i] < MF_OPEN) & (reach <= DBL_MAX);
        centre = regular ? centre : 0;
        radius = regular ? radius : 0;
        centres[i] = centre;
        radii[i] = radius;
        reaches[i] = fabs(centre) + radius;
        magnitudes[i] = regular ? magnitude : 0;
    }
    for (int i = 0; i < count; i++)
        inexact += (radii[i] != 0) | (centres[i] != values[i]);
    for (int i = 0; i < count; i++) {
        double low = block->low[i], reach = mf_block_reach(block, i);
        block->hard[i] = (low != block->high[i]) * MF_LINE_INEXACT |
                         (block->state[i] >= MF_OPEN) * MF_LINE_OPEN | (low != low) * MF_LINE_NAN |
                         (reach > DBL_MAX) * MF_LINE_INFINITE;
    }
    return inexact;
}

/* The lanes are of one line if `step` is 0, and of one each if it is 1. */
MF_INLINE void summarise_by(int step, int count, const mf_bound_block *restrict block,
                            const double *restrict magnitudes, int line,
                            mf_line_summaries *restrict all) {
    int32_t *flags = all->flags + line, *quantum = all->quantum + line,
            *nonzero = all->nonzero + line, *steps = &all->steps[line].bits,
            *up = &all->up[line].bits, *fall = &all->fall[line].bits;
#define FOLD(field, combine, lane)                                                                 \
    do {                                                                                           \
        int32_t total = (field)[0];                                                                \
        for (int i = 0; i < count; i++) {                                                          \
            int32_t old = step ? (field)[i] : total, item = (lane);                                \
            total = (combine);                                                                     \
            if (step)                                                                              \
                (field)[i] = total;                                                                \
        }                                                                                          \
        if (!step)                                                                                 \
            (field)[0] = total;                                                                    \
    } while (0)
    FOLD(flags, old | item, block->hard[i]);
    FOLD(quantum, MF_MIN(old, item), block->quantum[i]);
    FOLD(nonzero, old + item, magnitudes[i] != 0);
    FOLD(steps, MF_MAX(old, item), size_bits(block->steps[i]));
    FOLD(up, MF_MAX(old, item), size_bits(MF_MAX(block->up[i], 0)));
    FOLD(fall, MF_MAX(old, item), size_bits(MF_MIN(block->down[i], 0)));
}

MF_VECTORISED static void summarise(bool one_line, int count, const mf_bound_block *restrict block,
                                    const double *restrict magnitudes, int line,
                                    mf_line_summaries *restrict all) {
    if (one_line)
        summarise_by(0, count, block, magnitudes, line, all);
    else
        summarise_by(1, count, block, magnitudes, line, all);
}

/* `at` is where the lanes' values are. The other matrices follow at intervals of `size`. */
static void unpack_bounds(mf_panel *panel, mf_lane_run lanes, int line, double *at, size_t size) {
    mf_bound_block block;
    mf_load_bound_block(panel->tensor, lanes, (const mf_scalar *)at, &block);
    mf_block_as_operand(panel->site, lanes.count, &block);
    panel->inexact |=
        describe_lanes(lanes.count, &block, at, at + CENTRES * size, at + RADII * size,
                       at + REACHES * size, at + MAGNITUDES * size);
    summarise(panel->by_lines, lanes.count, &block, at + MAGNITUDES * size, line, panel->summaries);
}

MF_VECTORISED static bool are_normal_or_zero(double tiny, size_t count, const double *values) {
    int unusual = 0;
    for (size_t i = 0; i < count; i++) {
        double size = fabs(values[i]);
        unusual |= (!(size <= DBL_MAX)) | ((size < tiny) & (size != 0));
    }
    return !unusual;
}

/* Such values are their own centres and, but for their signs, their reaches and magnitudes. */
static void summarise_values(mf_panel *panel, int count, int line, const double *values) {
    mf_bound_block block;
    mf_give_block(count, (const mf_scalar *)values, &block);
    memset(block.hard, 0, sizeof block.hard);
    summarise(panel->by_lines, count, &block, values, line, panel->summaries);
}

/* A row of the room has the lanes at one of `outer` plus each of `inner`. */
typedef struct {
    const int64_t *outer, *inner;
    int rows, width;
    bool dense;
} grid;

static mf_lane_run lanes_at(const mf_panel *panel, const grid *at, int row, int column, int most) {
    return (mf_lane_run){panel->base + at->outer[row] + (at->dense ? at->inner[column] : 0),
                         at->dense ? NULL : at->inner + column, MF_MIN(most, at->width - column)};
}

static void unpack_values(mf_panel *panel, const grid *at) {
    int64_t step = even_step(at->outer, at->rows), size = panel->in_f32 ? 4 : 8;
    bool in_place = !panel->site && panel->tensor->element.bits == 8 * size && at->dense &&
                    step >= at->width && step <= INT32_MAX;
    const void *start = panel->room;
    if (in_place)
        start = (const char *)panel->tensor->data + lanes_at(panel, at, 0, 0, 0).first * size;
    else
        step = at->width;
    for (int row = 0; row < at->rows && !in_place; row++) {
        mf_lane_run lanes = lanes_at(panel, at, row, 0, at->width);
        if (panel->in_f32)
            mf_load_singles(panel->tensor, lanes, (float *)panel->room + row * step);
        else
            mf_load_run(panel->tensor, lanes, (mf_scalar *)panel->room + row * step);
    }
    panel->values =
        (mf_matrix){panel->in_f32 ? NULL : start,           panel->lines,
                    panel->by_lines ? at->width : at->rows, panel->by_lines ? (int)step : 1,
                    panel->by_lines ? 1 : (int)step,        panel->in_f32 ? start : NULL};
}

void mf_unpack_panel(mf_panel *panel, int64_t first, int depth) {
    const int64_t *along = panel->depth_offsets + first;
    grid at = panel->by_lines ? (grid){panel->line_offsets, along, panel->lines, depth}
                              : (grid){along, panel->line_offsets, depth, panel->lines};
    at.dense = even_step(at.inner, at.width) == 1;
    unpack_values(panel, &at);
    if (!panel->site)
        return;
    size_t size = (size_t)at.rows * (size_t)at.width;
    bool plain = !mf_has_bounds(panel->tensor) &&
                 are_normal_or_zero(panel->site->format->tiny, size, panel->room);
    mf_matrix *others[] = {&panel->centres, &panel->radii, &panel->reaches, &panel->magnitudes};
    for (int i = 0; i < MF_COUNT(others); i++) {
        *others[i] = panel->values;
        others[i]->numbers += plain ? 0 : (size_t)(CENTRES + i) * size;
    }
    panel->inexact = false;
    for (int row = 0; row < at.rows; row++) {
        for (int column = 0; column < at.width; column += MF_BLOCK) {
            mf_lane_run lanes = lanes_at(panel, &at, row, column, MF_BLOCK);
            double *values = panel->room + (int64_t)row * at.width + column;
            int line = panel->by_lines ? row : column;
            if (plain)
                summarise_values(panel, lanes.count, line, values);
            else
                unpack_bounds(panel, lanes, line, values, size);
        }
    }
}
