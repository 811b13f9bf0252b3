#include "fuzz/triage/footprint.h"

#include "fuzz/report/finding.h"
#include "fuzz/triage/root.h"

static int count_named(const mf_module *module, const char *name) {
    int count = 0;
    MF_WALK (op, module->root)
        count += mf_streq(op->name, name);
    return count;
}

/* Ops that come and go with the sizes, the calls and the arithmetic of a case, whatever the pass is
 * about. */
static bool is_glue(const mf_op *op) {
    bool payload = mf_parent(op) && mf_starts_with(mf_parent(op)->name, "linalg.");
    return payload || !mf_is_telling(op) || op->kind == op->module->registry->call ||
           (mf_count_memrefs(op) == 1 && !op->regions.count) ||
           mf_has_word("affine.apply affine.min tensor.cast tensor.dim tensor.empty memref.alloc "
                       "memref.alloca ub.poison",
                       op->name);
}

static bool is_fewer(const mf_change *change, const char *name) {
    return count_named(change->after, name) < count_named(change->before, name);
}

static bool is_removed(const mf_change *change, const mf_op *op) {
    return !is_glue(op) && is_fewer(change, op->name);
}

/* Arithmetic on a map's result may have gone only because the map was folded. */
static bool follows_folded_map(const mf_change *change, const mf_op *op) {
    bool follows = false;
    for (int i = 0; i < op->operands.count && mf_starts_with(op->name, "arith."); i++)
        follows |= mf_is_named(mf_operand_value(op, i)->op, "affine.apply");
    return follows && is_fewer(change, "affine.apply");
}

/* What an op's regions held went with it. */
static bool is_outermost_removed(const mf_change *change, const mf_op *op) {
    for (const mf_op *outer = mf_parent(op); mf_parent(outer); outer = mf_parent(outer))
        if (is_removed(change, outer))
            return false;
    return is_removed(change, op);
}

/* Passes on loops make scalar arithmetic for their bounds. */
static bool is_introduced(const mf_change *change, const mf_op *op) {
    return !is_glue(op) && op->results.count && mf_is_tensor(mf_result_type(op, 0)) &&
           !count_named(change->before, op->name);
}

typedef bool predicate(const mf_change *change, const mf_op *op);

/* A sum does not depend on the order. */
static mf_footprint collect(const mf_change *change, const mf_module *module, predicate *counts) {
    mf_footprint footprint = {.removes = module == change->before};
    MF_ARRAY(const mf_op *) seen = {0};
    bool mapped = false;
    MF_WALK (op, module->root) {
        if (!counts(change, op))
            continue;
        mapped |= footprint.removes && follows_folded_map(change, op);
        bool first = true;
        MF_EACH (i, seen)
            first &= !mf_streq(seen.items[i]->name, op->name);
        footprint.kinds += first ? mf_hash_text(op->name, 0) : 0;
        footprint.site = footprint.removes || !footprint.site ? op : footprint.site;
        mf_push(&seen, op);
    }
    free(seen.items);
    footprint.kinds += mapped;
    return footprint;
}

mf_footprint mf_footprint_of(const mf_change *change) {
    enum { MOST_OPS = 200 };
    if (!change || !change->after || mf_count_ops(change->before->root) > MOST_OPS ||
        mf_count_ops(change->after->root) > 10 * MOST_OPS)
        return (mf_footprint){0};
    mf_footprint removed = collect(change, change->before, is_outermost_removed);
    return removed.site ? removed : collect(change, change->after, is_introduced);
}
