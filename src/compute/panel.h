/* Some lines of one factor of a tiled product, unpacked as matrices of doubles, a stretch of their
 * depth at a time. The matrices lie as the tensor does, so nothing is transposed. */
#ifndef MF_COMPUTE_PANEL_H
#define MF_COMPUTE_PANEL_H

#include "compute/matrix.h"
#include "compute/tiled.h"

/* What some lane of a line is. */
enum {
    MF_LINE_INEXACT = 1,
    MF_LINE_OPEN = 2,
    MF_LINE_NAN = 4,
    MF_LINE_INFINITE = 8,
    MF_LINE_IRREGULAR = MF_LINE_OPEN | MF_LINE_NAN | MF_LINE_INFINITE
};

/* A float that is not negative. Its bits sort as it does, and their maximum vectorises. */
typedef union {
    float number;
    int32_t bits;
} mf_sortable;

/* The fields of mf_line_summary, side by side. `fall` is `down`, negated. */
typedef struct {
    int32_t flags[MF_MOST_LINES], quantum[MF_MOST_LINES], nonzero[MF_MOST_LINES];
    mf_sortable steps[MF_MOST_LINES], up[MF_MOST_LINES], fall[MF_MOST_LINES];
} mf_line_summaries;

typedef struct {
    bool in_f32; /* the caller sets this, for values alone that f32 holds */
    mf_matrix values;
    /* Only with a site. A reach is the centre's size plus the radius. Reaches and magnitudes may
     * have any sign, and radii are there only if it is inexact. */
    mf_matrix centres, radii, reaches, magnitudes;
    bool inexact;                 /* some radius is not zero, or some centre is not the value */
    mf_line_summaries *summaries; /* of all that has been unpacked */

    /* The rest is the panel's own. */
    const mf_site *site;
    const mf_tensor *tensor;
    int64_t base;
    const int64_t *line_offsets, *depth_offsets;
    int lines;
    bool by_lines;
    double *room;
} mf_panel;

/* `site` is NULL if no bounds are wanted. */
void mf_start_panel(mf_panel *panel, const mf_site *site, const mf_tabled_factor *factor,
                    int64_t batch, int64_t first_line, int lines, int64_t whole_depth);
void mf_unpack_panel(mf_panel *panel, int64_t first, int depth);
void mf_free_panel(mf_panel *panel);

static inline mf_line_summary mf_summary_at(const mf_line_summaries *all, int line) {
    return (mf_line_summary){!(all->flags[line] & MF_LINE_INEXACT),
                             all->quantum[line],
                             all->nonzero[line],
                             all->steps[line].number,
                             all->up[line].number,
                             -all->fall[line].number};
}

#endif
