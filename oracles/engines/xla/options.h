/* XLA's debug options, as "name=value,name=value", with "platform" for a PJRT backend other than
 * the CPU. In a value, '+' stands for the comma of a list. devices.h has three more.
 *
 * Options and passes come and go between releases, so the engine is asked which it has. It refuses
 * an option that it lacks, but would pass over a disabled pass that it lacks without a word. */
#ifndef MF_ORACLES_ENGINES_XLA_OPTIONS_H
#define MF_ORACLES_ENGINES_XLA_OPTIONS_H

#include "oracles/engines/xla/devices.h"

#define MF_XLA_LOOP_EMITTERS "xla_cpu_use_fusion_emitters=false"
#define MF_XLA_NO_LLVM_OPTIMISATION "xla_backend_optimization_level=0"
#define MF_XLA_NO_LIBRARY_FUSIONS "xla_cpu_experimental_ynn_fusion_type="
#define MF_XLA_DISABLED_PASSES "xla_disable_hlo_passes"

/* Starts the engine, checks the target's argument, and learns which of a hunt's options exist. */
mf_status mf_xla_open(mf_target *target, mf_error *error);

/* The target's argument and then `options`, as a worker takes them. The caller frees the object. */
json_t *mf_xla_options(const mf_target *target, const char *options);
mf_xla_placement mf_xla_placement_of(const mf_target *target, const char *options);
/* Runs the case. It is unsupported if the engine would not do all that the options say. */
mf_status mf_xla_run(mf_target *target, const mf_case *test, const char *options,
                     mf_outcome *outcome, mf_error *error);

void mf_xla_choose_options(const mf_target *target, mf_batch batch, mf_choices *choices,
                           mf_buffer *options);
void mf_xla_list_options(const mf_target *target, mf_strings *options);

#endif
