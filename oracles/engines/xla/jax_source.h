/* A case as a user of JAX would write it. */
#ifndef MF_ORACLES_ENGINES_XLA_JAX_SOURCE_H
#define MF_ORACLES_ENGINES_XLA_JAX_SOURCE_H

#include "oracles/run/target.h"

/* Appends imports and a function `f`. False if jax.lax has no way to say one of the ops. With
 * `primitives`, it binds those where a function of jax.lax would not give the very op. */
bool mf_append_jax_program(mf_buffer *out, const mf_case *test, bool primitives);
/* The target's `restate`. */
const char *mf_restate_in_jax(mf_target *target, const mf_evidence *evidence, mf_buffer *script);

#endif
