/* Faults of one pass that damage whatever is near, and so leave many traces. Each is told by an op
 * that the reducer could not take from the case. */
#include "ir/segments.h"
#include "oracles/engines/mlir/passes.h"
#include "reduce/pipeline.h"

static bool reads_its_output(const mf_op *op) {
    if (!mf_is_named(op, "linalg.generic"))
        return false;
    mf_values arguments = mf_body(op, 0)->arguments;
    return arguments.count && arguments.items[arguments.count - 1]->uses;
}

static bool reduces(const mf_op *op) {
    if (!mf_is_named(op, "linalg.generic"))
        return mf_is_named(op, "linalg.reduce");
    mf_attr_list loops = mf_attr_of(op, "iterator_types")->items;
    MF_EACH (i, loops)
        if (loops.items[i]->bits)
            return true;
    return false;
}

static bool reduces_an_invariant(const mf_op *op) {
    if (!reduces(op))
        return false;
    mf_values arguments = mf_body(op, 0)->arguments;
    MF_EACH (i, arguments)
        if ((arguments.items[i]->uses != NULL) != (i == arguments.count - 1))
            return false;
    MF_EACH_OP (inner, mf_body(op, 0))
        if (mf_is_named(inner, "linalg.index"))
            return false;
    return true;
}

/* With no conversion of its factors, which has a fault of its own. */
static bool is_plain_product(const mf_op *op) {
    const mf_op *first = reduces(op) && op->operands.count == 3 ? mf_body(op, 0)->first : NULL;
    return first && mf_has_word("arith.mulf arith.muli", first->name) &&
           first->next->next == first->block->last;
}

static bool has_implied_maps(const mf_op *op) {
    return mf_has_word("linalg.broadcast linalg.elementwise linalg.transpose", op->name);
}

static bool writes_a_masked_read(const mf_op *op) {
    if (!mf_is_named(op, "vector.transfer_write") || mf_is_named(mf_parent(op), "vector.mask"))
        return false;
    const mf_op *source = mf_operand_value(op, 0)->op;
    if (mf_is_named(source, "vector.mask"))
        return mf_is_named(mf_body(source, 0)->first, "vector.transfer_read");
    return mf_is_named(source, "vector.transfer_read") &&
           mf_attr_dims(mf_attr_of(source, MF_SEGMENTS)).at[3];
}

static bool copies_into_a_view(const mf_op *op) {
    return mf_is_named(op, "memref.copy") &&
           mf_is_named(mf_operand_value(op, 1)->op, "memref.subview");
}

static bool transfers_on_a_tensor(const mf_op *op) {
    bool writes = mf_is_named(op, "vector.transfer_write");
    return (writes || mf_is_named(op, "vector.transfer_read")) &&
           !mf_is_memref(mf_operand_type(op, writes));
}

static bool is_forall_with_results(const mf_op *op) {
    return mf_is_named(op, "scf.forall") && op->results.count;
}

/* A pass that takes a mask out of its region goes on to fold. */
#define LOST_MASK(pass)                                                                            \
    { pass, false, true, writes_a_masked_read, "the mask of a read that is written" }

static const struct {
    const char *pass;
    bool crashes, miscompiles;
    bool (*shows)(const mf_op *op);
    const char *name;
} faults[] = {
    {"test-linalg-decompose-ops", true, true, reads_its_output, "a decomposed op's output"},
    {MF_SCRIPT_START "vectorize_all", false, true, copies_into_a_view, "a forwarded copy"},
    {MF_SCRIPT_START "vectorize", false, true, reduces_an_invariant, "an invariant term"},
    {MF_SCRIPT_START "flatten_elementwise", true, false, has_implied_maps, "a flattened op's maps"},
    {"linalg-specialize-generic-ops", true, true, is_plain_product, "a product's maps"},
    LOST_MASK("canonicalize"),
    LOST_MASK("lower-vector-mask"),
    LOST_MASK(MF_SCRIPT_START "patterns.vector.lower_masked_transfers"),
    {"flatten-memref", true, false, transfers_on_a_tensor, "a tensor taken for a buffer"},
    {"scf-forall-to-for", true, false, is_forall_with_results, "the results of a forall"},
};

const char *mf_find_pass_fault(const char *pipeline, const mf_evidence *evidence) {
    mf_verdict verdict = evidence->judgement->verdict;
    char *last = mf_last_pass(pipeline);
    const char *found = NULL, *nesting = "func.func(",
               *pass = last && mf_starts_with(last, nesting) ? last + strlen(nesting) : last;
    for (int i = 0; last && i < MF_COUNT(faults); i++) {
        bool fits = verdict == MF_VERDICT_CRASH
                        ? faults[i].crashes
                        : faults[i].miscompiles && mf_is_wrong_result(verdict);
        if (fits && mf_starts_with(pass, faults[i].pass))
            MF_WALK (op, evidence->test->module->root)
                found = faults[i].shows(op) ? faults[i].name : found;
    }
    free(last);
    return found;
}
