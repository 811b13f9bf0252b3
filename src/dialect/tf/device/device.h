/* What passes need to know of the tf_device dialect. */
#ifndef MF_DIALECT_TF_DEVICE_DEVICE_H
#define MF_DIALECT_TF_DEVICE_DEVICE_H

#include "gen/generator.h"

/* Whether it is a launch or a cluster, which only say where their one region runs. */
bool mf_is_placement(const mf_op *op);
/* The operand of a replicate that one replica gets as an argument. */
int mf_replica_operand(const mf_op *op, int argument, int replica);

#define MF_LOCAL_HOST "/job:localhost/replica:0/task:0"
/* The job, replica and task in a device's name. Empty if it names none. */
mf_span mf_host_of(const char *device);

mf_status mf_eval_send(mf_frame *frame, const mf_op *op);
mf_status mf_eval_receive(mf_frame *frame, const mf_op *op);
mf_status mf_eval_remote_run(mf_frame *frame, const mf_op *op);

/* The local host and two workers. */
extern const char *const mf_tf_devices[3];
/* Gives the ops of a module some of those devices. Those on resources share one. */
void mf_place_on_hosts(mf_module *module, mf_choices *choices);

bool mf_generate_placement(mf_gen *gen, const mf_op_kind *kind);
bool mf_generate_replicate(mf_gen *gen, const mf_op_kind *kind);

#endif
