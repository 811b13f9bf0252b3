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

mf_dims mf_mixed_list(const mf_op *op, const char *name) {
    const mf_attr *attr = mf_attr_of(op, name);
    mf_dims list = mf_attr_dims(attr);
    for (int i = 0; i < list.count && attr->kind == MF_ATTR_LIST; i++)
        list.at[i] = (int64_t)attr->entries[i];
    return list;
}

int mf_count_dynamic(mf_dims list) {
    int count = 0;
    MF_EACH (i, list)
        count += list.at[i] == MF_DYNAMIC;
    return count;
}
