/* The options of xla that say how a case is spread over devices. They are misfold's own, and act on
 * the case before XLA sees it. */
#ifndef MF_ORACLES_ENGINES_XLA_DEVICES_H
#define MF_ORACLES_ENGINES_XLA_DEVICES_H

#include "oracles/engines/xla/jaxlib.h"

#define MF_XLA_GSPMD "partitioner=gspmd"

typedef struct {
    int devices;   /* for a case that is not sharded already; 0 leaves it alone */
    uint64_t seed; /* of its shardings */
    bool gspmd;    /* Shardy's notation is to become GSPMD's */
} mf_xla_placement;

/* Takes them out of `options`, even if it fails. */
mf_status mf_xla_take_placement(json_t *options, mf_xla_placement *placement, mf_error *error);

/* Adds shardings, if the placement asks for that and the case has none for several devices. */
mf_status mf_xla_shard(mf_xla_placement placement, mf_case *test, mf_error *error);
/* The case as XLA gets it: the same one, or else `copy`, which the caller frees in any case. */
mf_status mf_xla_place(mf_xla_placement placement, const mf_case **test, mf_case *copy,
                       mf_error *error);

#endif
