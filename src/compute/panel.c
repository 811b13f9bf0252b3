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
    panel->by_lines =
        lines == 1 || (whole_depth > 1 && llabs(along[1] - along[0]) < llabs(across[1] - across[0]));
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
        bool open = block->state[i] >= MF_OPEN, regular = !open & (reach <= DBL_MAX);
        centres[i] = regular ? centre : 0;
        radii[i] = regular ? radius : 0;
        reaches[i] = fabs(centres[i]) + radii[i];
        magnitudes[i] = regular ? magnitude : 0;
        inexact |= (radii[i] != 0) | (centres[i] != values[i]);
        block->hard[i] = (low != high ? MF_LINE_INEXACT : 0) | (open ? MF_LINE_OPEN : 0) |
                         (low != low ? MF_LINE_NAN : 0) | (reach > DBL_MAX ? MF_LINE_INFINITE : 0);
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
    panel->inexact |= describe_lanes(lanes.count, &block, at, at + CENTRES * size, at + RADII * size,
                                     at + REACHES * size, at + MAGNITUDES * size);
    summarise(panel->by_lines, lanes.count, &block, at + MAGNITUDES * size, line, panel->summaries);
}

void mf_unpack_panel(mf_panel *panel, int64_t first, int depth) {
    bool by_lines = panel->by_lines;
    const int64_t *along = panel->depth_offsets + first,
                  *outer = by_lines ? panel->line_offsets : along,
                  *inner = by_lines ? along : panel->line_offsets;
    int rows = by_lines ? panel->lines : depth, width = by_lines ? depth : panel->lines;
    bool dense = even_step(inner, width) == 1;
    int64_t step = even_step(outer, rows);
    bool in_place = !panel->site && panel->tensor->element.bits == (panel->in_f32 ? 32 : 64) &&
                    dense && step >= width && step <= INT32_MAX;
    step = in_place ? step : width;
    const void *start = in_place ? (const char *)panel->tensor->data +
                                       (panel->base + outer[0] + inner[0]) * (panel->in_f32 ? 4 : 8)
                                 : (const char *)panel->room;
    panel->values = (mf_matrix){panel->in_f32 ? NULL : start,
                                panel->lines,
                                depth,
                                by_lines ? (int)step : 1,
                                by_lines ? 1 : (int)step,
                                panel->in_f32 ? start : NULL};
    size_t size = (size_t)rows * (size_t)width;
    mf_matrix *others[] = {&panel->centres, &panel->radii, &panel->reaches, &panel->magnitudes};
    for (int i = 0; panel->site && i < MF_COUNT(others); i++) {
        *others[i] = panel->values;
        others[i]->numbers += (size_t)(CENTRES + i) * size;
    }
    panel->inexact = false;
    int most = panel->site ? MF_BLOCK : width;
    for (int row = 0; row < rows && !in_place; row++) {
        for (int column = 0; column < width; column += most) {
            mf_lane_run lanes = {panel->base + outer[row] + (dense ? inner[column] : 0),
                                 dense ? NULL : inner + column, MF_MIN(most, width - column)};
            if (panel->in_f32) {
                mf_load_singles(panel->tensor, lanes, (float *)panel->room + (int64_t)row * width);
                continue;
            }
            double *at = panel->room + (int64_t)row * width + column;
            mf_load_run(panel->tensor, lanes, (mf_scalar *)at);
            if (panel->site)
                unpack_bounds(panel, lanes, by_lines ? row : column, at, size);
        }
    }
}
