/* Common subexpression elimination, for ops without regions or effects. */
#include "rewrite/pass.h"

/* The ops that are available in one block, and in those round it. */
typedef struct available {
    const struct available *outer;
    mf_map by_hash;
} available;

static bool swaps(const mf_op *op) {
    return mf_has_trait(op, MF_COMMUTATIVE) && op->operands.count == 2;
}

static uint64_t hash_op(const mf_op *op) {
    uint64_t operands = 0;
    MF_EACH (i, op->operands)
        operands +=
            mf_hash_number((uint64_t)mf_operand_value(op, i)->id, swaps(op) ? 0 : (uint64_t)i);
    const mf_type *type = mf_result_type(op, 0);
    uint64_t shape = mf_hash(type->sizes, (size_t)MF_MAX(type->rank, 0) * sizeof *type->sizes,
                             type->element.bits + 256U * type->element.kind);
    return mf_hash_fields(op->attrs, operands + shape + (uint64_t)op->kind->index);
}

static bool same_operands(const mf_op *a, const mf_op *b, bool swapped) {
    MF_EACH (i, a->operands)
        if (mf_operand_value(a, i) != mf_operand_value(b, swapped ? 1 - i : i))
            return false;
    return true;
}

static bool are_equivalent(const mf_op *a, const mf_op *b) {
    if (a->kind != b->kind || a->operands.count != b->operands.count ||
        a->results.count != b->results.count)
        return false;
    MF_EACH (i, a->results)
        if (!mf_types_equal(mf_result_type(a, i), mf_result_type(b, i)))
            return false;
    return (same_operands(a, b, false) || (swaps(a) && same_operands(a, b, true))) &&
           mf_fields_equal(a->attrs, b->attrs);
}

/* Returns whether the op was replaced by an earlier one. */
static bool merge(mf_op *op, available *here, mf_arena *arena) {
    uint64_t hash = hash_op(op);
    mf_span key = {(const char *)&hash, sizeof hash};
    for (const available *scope = here; scope; scope = scope->outer) {
        const mf_op *earlier = mf_map_get(&scope->by_hash, key);
        if (earlier && are_equivalent(earlier, op)) {
            mf_replace_op(op, earlier->results);
            return true;
        }
    }
    key.start = mf_arena_copy(arena, &hash, sizeof hash);
    *mf_map_slot(arena, &here->by_hash, key) = op;
    return false;
}

/* An entry block dominates the others of its region, so they see its ops. */
static bool eliminate_within(const mf_op *parent, const available *outer, mf_arena *arena) {
    bool changed = false,
         closed = !parent->kind || mf_has_trait(parent, MF_ISOLATED | MF_CLOSED_REGIONS | MF_MASKS);
    MF_EACH (i, parent->regions) {
        available entry = {closed ? NULL : outer, {0}};
        MF_EACH (j, parent->regions.items[i]->blocks) {
            available other = {&entry, {0}}, *here = j ? &other : &entry;
            for (mf_op *op = parent->regions.items[i]->blocks.items[j]->first, *next; op;
                 op = next) {
                next = op->next;
                if (op->regions.count)
                    changed |= eliminate_within(op, here, arena);
                else if (op->results.count && !mf_has_effects(op) && parent->kind)
                    changed |= merge(op, here, arena);
            }
        }
    }
    return changed;
}

static mf_status run_cse(mf_pass_run *run) {
    mf_arena arena = {0};
    run->changed |= eliminate_within(run->module->root, NULL, &arena);
    mf_arena_free(&arena);
    return MF_OK;
}

const mf_pass mf_cse_pass = {"cse", "Merges ops that compute the same value", run_cse};
