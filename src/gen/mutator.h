/* The mutator: small changes to a case that keep it valid. */
#ifndef MF_GEN_MUTATOR_H
#define MF_GEN_MUTATOR_H

#include "gen/generator.h"

/* Sets `mutant` to a changed copy of a case that has a set of inputs. The mutant verifies, and has
 * an envelope if the original has. Returns false, leaving it empty, if no change that it tried was
 * like that. */
bool mf_mutate(const mf_case *original, const mf_gen_options *options, mf_choices *choices,
               mf_case *mutant);

#endif
