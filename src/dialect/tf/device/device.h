/* What passes need to know of the tf_device dialect. */
#ifndef MF_DIALECT_TF_DEVICE_DEVICE_H
#define MF_DIALECT_TF_DEVICE_DEVICE_H

#include "gen/generator.h"

/* Whether it is a launch or a cluster, which only say where their one region runs. */
bool mf_is_placement(const mf_op *op);
/* The operand of a replicate that one replica gets as an argument. */
int mf_replica_operand(const mf_op *op, int argument, int replica);

bool mf_generate_placement(mf_gen *gen, const mf_op_kind *kind);
bool mf_generate_replicate(mf_gen *gen, const mf_op_kind *kind);

#endif
