/* Joins cases into one, because a compiler's fixed cost is often more than a small case's. */
#ifndef MF_ORACLES_RUN_PACK_H
#define MF_ORACLES_RUN_PACK_H

#include "oracles/run/target.h"

typedef struct {
    const mf_expectation *expectation; /* borrowed */
    mf_op *entry;                      /* when apart: the copy of its entry function, which... */
    const mf_op *first, *last;         /* ...is among these, its ops at the top of the module */
    int first_result;                  /* otherwise: where its results begin among the pack's */
} mf_pack_member;

/* If it is `apart`, each member keeps its own functions under new names, and the pack has no entry.
 * Otherwise @main has the arguments, ops and results of each in turn, and its set i of inputs holds
 * each member's set i, or its last. */
typedef struct {
    mf_case test;
    bool apart;
    MF_ARRAY(mf_pack_member) members;
    mf_values results;
    int result_count; /* with tuples flat */
} mf_pack;

/* Effects name the functions that they call, which a pack renames. */
static inline bool mf_can_be_packed(const mf_expectation *expectation) {
    return expectation->sets.count && !expectation->met_world && !expectation->lowered;
}

mf_pack mf_pack_begin(const mf_registry *registry, bool apart);
/* The case has inputs with an envelope. Unless the pack is apart, its entry has one block. */
void mf_pack_add(mf_pack *pack, const mf_case *test, const mf_expectation *expectation);
void mf_pack_finish(mf_pack *pack);
/* Judges one member by its share of the pack's outcome. Returns false if that has no share for it.
 */
bool mf_judge_member(const mf_target *target, const mf_pack *pack, int number,
                     const mf_outcome *outcome, mf_judgement *judgement);
/* Hands over the pack as a case. If it is apart, its entry and inputs are one member's. */
mf_case mf_pack_take(mf_pack *pack, int number);
void mf_pack_free(mf_pack *pack);

#endif
