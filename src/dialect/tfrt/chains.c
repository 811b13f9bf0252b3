/* The frame lists the accesses that a later one may yet have to follow: each resource's last write,
 * and the reads since. A chain is a token whose `base` has the numbers of those that it follows. */
#include "dialect/tfrt/tfrt.h"

typedef struct {
    uint64_t number, key, writes, line;
} access;

enum { FIELDS = sizeof(access) / sizeof(uint64_t) };

static bool follows(const mf_frame *frame, const mf_op *op, uint64_t number) {
    MF_EACH (i, op->operands) {
        const mf_tensor *known =
            mf_operand_type(op, i)->def == &mf_tfrt_chain ? mf_operand(frame, op, i)->base : NULL;
        for (int64_t k = 0; known && k < known->count; k++)
            if (mf_get_bits(known, k) == number)
                return true;
    }
    return false;
}

static mf_tensor *tensor_of(const void *numbers, int64_t count) {
    mf_tensor *tensor = mf_tensor_unset(MF_I64, MF_DIMS(count));
    if (count)
        memcpy(tensor->data, numbers, mf_data_size(tensor));
    return tensor;
}

mf_status mf_give_chain(mf_frame *frame, const mf_op *op, const uint64_t *keys, int count,
                        bool writes) {
    const access *earlier = frame->accesses ? frame->accesses->data : NULL, *rival = NULL;
    int64_t total = earlier ? frame->accesses->count / FIELDS : 0;
    MF_ARRAY(access) kept = {0};
    MF_ARRAY(uint64_t) known = {0};
    MF_TRY(mf_spend(frame, op, mf_size_multiply(total, total + count + op->operands.count)));
    for (int64_t i = 0; i < total && !rival; i++) {
        bool after = follows(frame, op, earlier[i].number), same = false;
        for (int k = 0; k < count; k++)
            same |= keys[k] == earlier[i].key;
        rival = same && !after && (writes || earlier[i].writes) ? &earlier[i] : NULL;
        if (same && after && (writes || !earlier[i].writes))
            continue;
        mf_push(&kept, earlier[i]);
        if (after)
            mf_push(&known, earlier[i].number);
    }
    /* A variant, which is run without an envelope, is wrong if it has come to this. */
    mf_status status =
        rival ? mf_fail_at(frame->error,
                           frame->options.latitude == MF_NOMINAL ? MF_UNDEFINED : MF_UNDECIDED, op,
                           "has no chain after line %d, which %s the same resource",
                           (int)rival->line, rival->writes ? "writes" : "reads")
              : MF_OK;
    for (int k = 0; k < count; k++) {
        mf_push(&known, (uint64_t)++frame->effects);
        mf_push(&kept, (access){known.items[known.count - 1], keys[k], writes,
                                (uint64_t)op->location.line});
    }
    if (count) {
        mf_release(frame->accesses);
        frame->accesses = tensor_of(kept.items, (int64_t)kept.count * FIELDS);
    }
    if (status == MF_OK && op->results.count && mf_result_type(op, 0)->def == &mf_tfrt_chain) {
        mf_tensor *chain = mf_tensor_tuple(&(mf_tensors){0});
        chain->base = known.count ? tensor_of(known.items, known.count) : NULL;
        status = mf_bind(frame, mf_result(op, 0), chain);
    }
    free(kept.items);
    free(known.items);
    return status;
}
