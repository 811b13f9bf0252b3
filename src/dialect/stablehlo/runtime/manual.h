/* Going from a whole value to each device's tile of it, and back. Outside such a manual part, every
 * device of a grid has the whole value. */
#ifndef MF_DIALECT_STABLEHLO_RUNTIME_MANUAL_H
#define MF_DIALECT_STABLEHLO_RUNTIME_MANUAL_H

#include "eval/grid.h"
#include "text/sharding.h"

/* The tiling is for the frame's grid, and has the value's rank. These replace `*value`. */
mf_status mf_hlo_take_tile(mf_frame *frame, const mf_op *op, const mf_tiling *tiling,
                           mf_tensor **value);
/* Meets the device's team. Where several have one tile, the copy of any may be taken. */
mf_status mf_hlo_join_tiles(mf_frame *frame, const mf_op *op, const mf_tiling *tiling,
                            mf_tensor **value);

/* Whether it is GSPMD's custom call for one of those two. */
bool mf_hlo_is_manual_boundary(const mf_op *op);
mf_status mf_hlo_eval_manual_boundary(mf_frame *frame, const mf_op *op);
/* Fails as unsupported, for an op that needs a grid and is in none. If the module has such
 * boundaries, it also asks for the run to be made again on one. */
mf_status mf_hlo_ask_for_grid(mf_frame *frame, const mf_op *op);

#endif
