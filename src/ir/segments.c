#include "ir/segments.h"

void mf_set_segment_sizes(mf_op *op, const char *name, const int *sizes, int count) {
    int64_t *wide = mf_alloc((size_t)count + 1, sizeof *wide);
    for (int i = 0; i < count; i++)
        wide[i] = sizes[i];
    mf_set_attr(op, name, mf_list_attr(&op->module->arena, MF_I32, wide, count));
    free(wide);
}

mf_status mf_require_segments(mf_inference *in, const char *name, int count, int total) {
    const mf_attr *sizes = mf_attr_of(in->op, name);
    bool valid = sizes && sizes->kind == MF_ATTR_LIST && mf_same_element(sizes->element, MF_I32) &&
                 sizes->count == count;
    uint64_t left = (uint64_t)total;
    for (int i = 0; valid && i < count; i++) {
        valid = sizes->entries[i] <= left;
        left -= sizes->entries[i];
    }
    MF_REQUIRE(in, valid && left == 0,
               "attribute '%s' must be an array of %d i32 that add up to %d", name, count, total);
    return MF_OK;
}
