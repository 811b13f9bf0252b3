/* Cuts small cases out of a real model, which is too large to mutate and run as it is. */
#ifndef MF_FUZZ_CORPUS_HARVEST_H
#define MF_FUZZ_CORPUS_HARVEST_H

#include "eval/case.h"

typedef MF_ARRAY(mf_case) mf_cuttings;

/* Whether the function, with those that it calls, has more ops or larger tensors than a hunt's. */
bool mf_is_model(const mf_op *function, const mf_limits *limits);
/* Runs the case once, on inputs that it makes up, to learn its shapes. Then appends, for each op, a
 * case of it and some of its producers, with small sizes and no inputs. Layers that repeat are cut
 * once. The cases need not be valid, and the caller frees them. */
void mf_harvest(mf_case *model, const mf_limits *limits, mf_cuttings *cuttings);

#endif
