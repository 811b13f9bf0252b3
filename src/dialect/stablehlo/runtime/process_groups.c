/* The attributes that say which processes take part in a collective. */
#include "dialect/stablehlo/runtime/collective.h"

const mf_attr_def mf_hlo_channel_handle = {"channel_handle", MF_SPELL_RECORD,
                                           MF_WORDS("handle", "type")};

typedef MF_ARRAY(int64_t) id_list;

int64_t mf_hlo_channel_field(const mf_op *op, const char *name) {
    const mf_attr *field = mf_field(mf_attr_of(op, "channel_handle"), name);
    return field && field->kind == MF_ATTR_NUMBER ? (int64_t)field->bits : 0;
}

static bool holds_ids(const mf_attr *attr) {
    return attr->kind == MF_ATTR_DENSE && mf_same_element(attr->type->element, MF_I64);
}

/* A splat can stand for any number of ids, of which two rows are enough to show a repeat. */
static int64_t count_ids(const mf_attr *attr) {
    int64_t count = mf_dims_product(mf_shape_of(attr->type));
    return attr->tensor->shape.count ? count : MF_MIN(count, 4);
}

static int64_t id_at(const mf_attr *attr, int64_t index) {
    return mf_get(attr->tensor, attr->tensor->shape.count ? index : 0).i;
}

static int by_value(const void *a, const void *b) {
    int64_t left = *(const int64_t *)a, right = *(const int64_t *)b;
    return (left > right) - (left < right);
}

/* Every `step`th id from `first`, sorted. With `padded`, each -1 is left out. */
static mf_status read_ids(mf_inference *in, const mf_attr *attr, int first, int step, bool padded,
                          id_list *ids) {
    for (int64_t i = first; i < count_ids(attr); i += step) {
        int64_t id = id_at(attr, i);
        MF_REQUIRE(in, id >= 0 || (padded && id == -1), "has the invalid replica id %lld",
                   (long long)id);
        if (id >= 0)
            mf_push_in(in->arena, ids, id);
    }
    if (ids->count > 1)
        qsort(ids->items, (size_t)ids->count, sizeof *ids->items, by_value);
    for (int i = 1; i < ids->count; i++)
        MF_REQUIRE(in, ids->items[i] != ids->items[i - 1], "replica id #%lld seen more than once",
                   (long long)ids->items[i]);
    return MF_OK;
}

/* Groups may also be given as axes of a mesh, which misfold keeps as written. */
static bool is_mesh_axes(const mf_attr *groups) {
    return groups->kind == MF_ATTR_OPAQUE && strstr(groups->text.start, "replica_group_mesh_axes");
}

static mf_status read_groups(mf_inference *in, const mf_attr *groups, bool padded, id_list *ids) {
    MF_REQUIRE(in, holds_ids(groups) && groups->type->rank == 2,
               "replica groups should be a rank 2 tensor of i64");
    return read_ids(in, groups, 0, 1, padded, ids);
}

mf_status mf_hlo_check_partial_groups(mf_inference *in) {
    const mf_attr *groups = mf_attr_of(in->op, "replica_groups");
    return is_mesh_axes(groups) ? MF_OK : read_groups(in, groups, false, &(id_list){0});
}

mf_status mf_hlo_check_groups(mf_inference *in, bool uniform, int64_t size) {
    const mf_attr *groups = mf_attr_of(in->op, "replica_groups");
    if (is_mesh_axes(groups))
        return MF_OK;
    id_list ids = {0};
    MF_TRY(read_groups(in, groups, !uniform, &ids));
    MF_REQUIRE(in, count_ids(groups) > 0 || !mf_attr_of(in->op, "use_global_device_ids"),
               "replica groups cannot be empty if use_global_device_ids is set");
    MF_EACH (i, ids)
        MF_REQUIRE(in, ids.items[i] == i, "replica id #%d not seen in replica groups", i);
    MF_REQUIRE(in, ids.count == 0 || mf_sizes_compatible(groups->type->sizes[1], size),
               "group size of replica_groups must be %lld", (long long)size);
    return MF_OK;
}

mf_status mf_hlo_check_pairs(mf_inference *in) {
    const mf_attr *pairs = mf_attr_of(in->op, "source_target_pairs");
    MF_REQUIRE(in, holds_ids(pairs) && pairs->type->rank == 2 && pairs->type->sizes[1] == 2,
               "expect source_target_pairs attribute of shape (N, 2), holding i64");
    MF_TRY(read_ids(in, pairs, 0, 2, false, &(id_list){0}));
    return read_ids(in, pairs, 1, 2, false, &(id_list){0});
}

static bool names_others(const mf_attr *ids) {
    for (int64_t i = 0; ids && holds_ids(ids) && i < count_ids(ids); i++)
        if (id_at(ids, i) > 0)
            return true;
    return ids && !holds_ids(ids);
}

static bool is_above_one(const mf_attr *count) {
    return count && count->kind == MF_ATTR_NUMBER && count->bits > 1;
}

mf_status mf_hlo_require_alone(mf_frame *frame, const mf_op *op) {
    bool others = names_others(mf_attr_of(op, "replica_groups")) ||
                  names_others(mf_attr_of(op, "source_target_pairs"));
    for (const mf_op *outer = op; outer; outer = mf_parent(outer))
        others |= is_above_one(mf_attr_of(outer, "mhlo.num_replicas")) ||
                  is_above_one(mf_attr_of(outer, "mhlo.num_partitions"));
    return others ? mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                               "is unsupported: it needs more than one process")
                  : MF_OK;
}
