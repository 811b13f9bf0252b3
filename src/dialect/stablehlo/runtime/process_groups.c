/* The attributes that say which processes take part in a collective. */
#include "dialect/stablehlo/runtime/collective.h"

#include "dialect/stablehlo/runtime/manual.h"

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

/* Groups may also be given as axes of a mesh, which only a run reads. */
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
    return false;
}

static bool is_above_one(const mf_attr *count) {
    return count && count->kind == MF_ATTR_NUMBER && count->bits > 1;
}

mf_status mf_hlo_find_device(mf_frame *frame, const mf_op *op, const mf_device **device) {
    static const mf_grid one = {1, 1};
    static const mf_device alone = {(mf_grid *)&one};
    *device = frame->device ? frame->device : &alone;
    if (frame->device)
        return MF_OK;
    bool others = names_others(mf_attr_of(op, "replica_groups")) ||
                  names_others(mf_attr_of(op, "source_target_pairs"));
    for (const mf_op *outer = op; outer; outer = mf_parent(outer))
        others |= is_above_one(mf_attr_of(outer, "mhlo.num_replicas"));
    MF_TRY(mf_spend(frame, op, op->module->value_count));
    return others || mf_count_partitions(op->module) > 1 ? mf_hlo_ask_for_grid(frame, op) : MF_OK;
}

/* What an op's ids count: replicas, partitions or devices. Id i stands for the device `first` plus
 * `step` times i and, if the op spans the partitions, for the `width` devices from there. */
typedef struct {
    int own, count, first, step, width;
} numbering;

static mf_status find_numbering(mf_frame *frame, const mf_op *op, numbering *ids) {
    const mf_device *device;
    MF_TRY(mf_hlo_find_device(frame, op, &device));
    int replicas = device->grid->replicas, partitions = device->grid->partitions,
        replica = device->id / partitions, partition = device->id % partitions;
    if (mf_attr_of(op, "use_global_device_ids"))
        *ids = (numbering){device->id, replicas * partitions, 0, 1, 1};
    else if (mf_hlo_channel_field(op, "handle") <= 0)
        *ids = (numbering){replica, replicas, partition, partitions, 1};
    else if (mf_find_spec(op->def, mf_span_of("use_global_device_ids")))
        *ids = (numbering){replica, replicas, 0, partitions, partitions};
    else
        *ids = (numbering){partition, partitions, replica * partitions, 1, 1};
    return MF_OK;
}

static mf_status check_id(mf_frame *frame, const mf_op *op, const numbering *ids, int64_t id) {
    return id >= 0 && id < ids->count
               ? MF_OK
               : mf_fail_at(frame->error, MF_UNDEFINED, op,
                            "names the process %lld, where there are only %d", (long long)id,
                            ids->count);
}

/* A table without ids is one group of all. */
static mf_status group_in_table(mf_frame *frame, const mf_op *op, const mf_attr *table,
                                const numbering *ids, mf_ids *group) {
    int64_t count = count_ids(table), width = count ? table->type->sizes[1] : 0, row = -1;
    for (int id = 0; !count && id < ids->count; id++)
        mf_push(group, id);
    for (int64_t i = 0; i < count; i++) {
        if (id_at(table, i) != -1)
            MF_TRY(check_id(frame, op, ids, id_at(table, i)));
        row = id_at(table, i) == ids->own ? i / width : row;
    }
    bool listed[MF_MOST_DEVICES] = {0};
    for (int64_t i = row * width; row >= 0 && i < MF_MIN((row + 1) * width, count); i++) {
        int id = (int)id_at(table, i);
        if (id >= 0 && !listed[id]) {
            listed[id] = true;
            mf_push(group, id);
        }
    }
    return MF_OK;
}

static mf_status group_along_axes(mf_frame *frame, const mf_op *op, const mf_attr *attr,
                                  const numbering *ids, mf_ids *group) {
    mf_arena arena = {0};
    mf_mesh mesh;
    mf_axes axes;
    bool read =
        mf_read_group_axes(&arena, op, attr, &mesh, &axes) && mf_mesh_size(&mesh) == ids->count;
    int position = read ? mf_position_of(&mesh, ids->own) : 0;
    for (int i = 0; read && i < mf_axes_size(axes); i++)
        mf_push(group, mf_device_at(&mesh, mf_move_along(&mesh, axes, position, i)));
    mf_arena_free(&arena);
    return read ? MF_OK
                : mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                             "is unsupported: its groups are not axes of a mesh of %d processes",
                             ids->count);
}

mf_status mf_hlo_find_group(mf_frame *frame, const mf_op *op, mf_ids *group) {
    const mf_attr *groups = mf_attr_of(op, "replica_groups");
    numbering ids;
    mf_ids listed = {0};
    MF_TRY(find_numbering(frame, op, &ids));
    mf_status status = holds_ids(groups) && groups->type->rank == 2
                           ? group_in_table(frame, op, groups, &ids, &listed)
                           : group_along_axes(frame, op, groups, &ids, &listed);
    for (int partition = 0; partition < ids.width; partition++)
        MF_EACH (i, listed)
            mf_push(group, ids.first + ids.step * listed.items[i] + partition);
    free(listed.items);
    return status;
}

mf_status mf_hlo_find_pairs(mf_frame *frame, const mf_op *op, mf_ids *pairs) {
    const mf_attr *table = mf_attr_of(op, "source_target_pairs");
    numbering ids;
    MF_TRY(find_numbering(frame, op, &ids));
    for (int64_t i = 0; table && holds_ids(table) && i < count_ids(table) / 2 * 2; i++) {
        MF_TRY(check_id(frame, op, &ids, id_at(table, i)));
        mf_push(pairs, ids.first + ids.step * (int)id_at(table, i));
    }
    return MF_OK;
}
