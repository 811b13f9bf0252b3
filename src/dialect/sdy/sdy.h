/* Shardy's manual computations, and the sharding of whole cases. */
#ifndef MF_DIALECT_SDY_H
#define MF_DIALECT_SDY_H

#include "gen/generator.h"
#include "text/sharding.h"

/* manual.c */
typedef struct {
    mf_shardings in, out;
    mf_mesh mesh;
    mf_axes axes; /* the manual ones */
} mf_sdy_manual;

/* False unless misfold understands them all. */
bool mf_sdy_read_manual(mf_arena *arena, const mf_op *op, mf_sdy_manual *manual);
mf_status mf_sdy_infer_manual(mf_inference *in);
mf_status mf_sdy_eval_manual(mf_frame *frame, const mf_op *op);

/* distribute.c */
/* The module's mesh of so many devices. If it has none, one is drawn, and added at its end. */
mf_mesh mf_sdy_mesh_for(mf_module *module, int devices, mf_choices *choices);
/* Gives the case's values shardings, which change no result. Any for one device are dropped. It
 * fails, and changes nothing, if the case has manual code for one device. */
mf_status mf_sdy_distribute(mf_case *test, int devices, mf_choices *choices, mf_error *error);
/* Returns false, and changes nothing, if the module has manual code. */
bool mf_sdy_drop_shardings(mf_module *module);

/* generate.c: for generated cases. */
mf_placer mf_sdy_placer(int devices);

/* gspmd.c. Says the same in GSPMD's notation. On failure the module is good only for freeing. */
mf_status mf_sdy_to_gspmd(mf_module *module, mf_error *error);

#endif
