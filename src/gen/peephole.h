/* Peepholes: a few elementwise ops that use one or two values again and again, among constants at
 * the edges of their type. That is the shape of a simplifier's patterns, and the ordinary
 * generator, which keeps taking in new values, seldom makes one. */
#ifndef MF_GEN_PEEPHOLE_H
#define MF_GEN_PEEPHOLE_H

#include "gen/generator.h"

/* Adds peepholes of about `ops` ops in all to the current block. */
void mf_gen_peepholes(mf_gen *gen, int ops);
/* An op of the block again, on another operand or with other attributes, and the two results
 * joined: f(a, c) + f(b, c). It is given no kind. */
bool mf_gen_twins(mf_gen *gen, const mf_op_kind *unused);
/* 0, 1, all ones, an end of the type's range, its width, or the like. */
mf_scalar mf_choose_edge(mf_choices *choices, mf_element element);

#endif
