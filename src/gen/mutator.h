/* The mutator: changes to a case that keep it valid.
 *
 * Each function takes a case that has a set of inputs, and sets `mutant` to a changed copy with one
 * set. The mutant
 * - verifies, and has every op that misfold does not know, and no more ops that `accepts` refuses;
 * - meets the options' demands if the original does;
 * - has an envelope if the original has, and one that is not much blunter.
 * They return false, leaving it empty, if no change that they tried was like that. New ops are made
 * in the options' dialect, or without one in the case's own. */
#ifndef MF_GEN_MUTATOR_H
#define MF_GEN_MUTATOR_H

#include "gen/generator.h"

bool mf_mutate(const mf_case *original, const mf_gen_options *options, mf_choices *choices,
               mf_case *mutant);
/* Makes only changes that leave fewer ops. */
bool mf_shrink(const mf_case *original, const mf_gen_options *options, mf_choices *choices,
               mf_case *mutant);
/* Grafts part of `donor`, which has a set of inputs too and is in the same dialect. */
bool mf_cross_over(const mf_case *original, const mf_case *donor, const mf_gen_options *options,
                   mf_choices *choices, mf_case *mutant);
/* One step of a search: a crossing if `donor` is not NULL, and else a mutant. A case with many more
 * ops than the options ask for mostly shrinks. */
bool mf_derive(const mf_case *original, const mf_case *donor, const mf_gen_options *options,
               mf_choices *choices, mf_case *mutant);
/* How often a search generates a case in place of deriving one. */
enum { MF_FRESH_PERCENT = 20 };

/* Of the dialects that programs are generated in, the one that has most of the module's ops. */
const mf_dialect *mf_dialect_of(const mf_module *module);
/* How many of the module's ops the options' `accepts` refuses. */
int mf_count_refused(const mf_gen_options *options, const mf_module *module);

#endif
