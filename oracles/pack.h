/* Joins cases into one, because a compiler's fixed cost is often more than a small case's. */
#ifndef MF_ORACLES_PACK_H
#define MF_ORACLES_PACK_H

#include "oracles/judge.h"

/* The pack's arguments and results are those of each case that has an envelope, in order. Its set i
 * of inputs holds each one's set i of those with an envelope, or its last. Each entry function must
 * have one block. */
mf_case mf_pack(const mf_case *cases, const mf_expectation *expectations, int count);

/* A module with the functions of each case that has an envelope, under new names. `entries[i]`
 * becomes the copy of case i's entry function, or NULL. */
mf_module *mf_pack_apart(const mf_case *cases, const mf_expectation *expectations, int count,
                         mf_op **entries);

#endif
