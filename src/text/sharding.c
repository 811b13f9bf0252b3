/* Meshes and tilings: their arithmetic, and how they are written. */
#include "text/sharding.h"

#include "ir/attr_printer.h"
#include "ir/resource.h"

int mf_mesh_size(const mf_mesh *mesh) {
    int size = 1;
    MF_EACH (i, mesh->axes)
        size *= mesh->axes.items[i].size;
    return size;
}

int mf_device_at(const mf_mesh *mesh, int position) {
    return mesh->ids.count ? mesh->ids.items[position] : position;
}

int mf_position_of(const mf_mesh *mesh, int device) {
    MF_EACH (position, mesh->ids)
        if (mesh->ids.items[position] == device)
            return position;
    return device;
}

mf_axis mf_whole_axis(const mf_mesh *mesh, int axis) {
    return (mf_axis){axis, 1, mesh->axes.items[axis].size};
}

int mf_axes_size(mf_axes axes) {
    int size = 1;
    MF_EACH (i, axes)
        size *= axes.items[i].size;
    return size;
}

static int stride_of(const mf_mesh *mesh, mf_axis axis) {
    int stride = 1;
    for (int i = axis.axis; i < mesh->axes.count; i++)
        stride *= mesh->axes.items[i].size;
    return stride / (axis.before * axis.size);
}

int mf_index_along(const mf_mesh *mesh, mf_axes axes, int position) {
    int index = 0;
    MF_EACH (i, axes)
        index = index * axes.items[i].size +
                position / stride_of(mesh, axes.items[i]) % axes.items[i].size;
    return index;
}

int mf_move_along(const mf_mesh *mesh, mf_axes axes, int position, int index) {
    for (int i = axes.count - 1; i >= 0; index /= axes.items[i--].size) {
        int stride = stride_of(mesh, axes.items[i]), size = axes.items[i].size;
        position += (index % size - position / stride % size) * stride;
    }
    return position;
}

static const mf_attr *take_attr(mf_arena *arena, mf_attr_kind kind, mf_buffer *text) {
    const mf_attr *attr = mf_text_attr(arena, kind, mf_buffer_span(text));
    mf_buffer_free(text);
    return attr;
}

static void append_mesh(mf_buffer *out, const mf_mesh *mesh) {
    mf_append(out, "mesh<[");
    MF_EACH (i, mesh->axes) {
        mf_append(out, i ? ", " : "");
        mf_append_quoted(out, mesh->axes.items[i].name);
        mf_appendf(out, "=%d", mesh->axes.items[i].size);
    }
    MF_EACH (i, mesh->ids)
        mf_appendf(out, "%s%d", i ? ", " : "], device_ids=[", mesh->ids.items[i]);
    mf_append(out, "]>");
}

const mf_attr *mf_mesh_attr(mf_arena *arena, const mf_mesh *mesh) {
    mf_buffer text = {0};
    mf_append(&text, "#sdy.");
    append_mesh(&text, mesh);
    return take_attr(arena, MF_ATTR_OPAQUE, &text);
}

static void append_axes(mf_buffer *out, const mf_mesh *mesh, mf_axes axes, bool open) {
    mf_append(out, "{");
    MF_EACH (i, axes) {
        mf_axis axis = axes.items[i];
        mf_append(out, i ? ", " : "");
        mf_append_quoted(out, mesh->axes.items[axis.axis].name);
        if (axis.size < mesh->axes.items[axis.axis].size)
            mf_appendf(out, ":(%d)%d", axis.before, axis.size);
    }
    mf_append(out, !open ? "}" : axes.count ? ", ?}" : "?}");
}

static void append_sharding(mf_buffer *out, const mf_sharding *sharding) {
    mf_append(out, "<");
    if (sharding->mesh.name)
        mf_append_symbol(out, mf_span_of(sharding->mesh.name));
    else
        append_mesh(out, &sharding->mesh);
    mf_append(out, ", [");
    for (int d = 0; d < sharding->rank; d++) {
        mf_append(out, d ? ", " : "");
        append_axes(out, &sharding->mesh, sharding->dimensions[d], sharding->open >> d & 1);
    }
    mf_append(out, "]>");
}

const mf_attr *mf_sharding_attr(mf_arena *arena, const mf_sharding *sharding) {
    mf_buffer text = {0};
    mf_append(&text, "#sdy.sharding");
    append_sharding(&text, sharding);
    return take_attr(arena, MF_ATTR_OPAQUE, &text);
}

const mf_attr *mf_shardings_attr(mf_arena *arena, mf_shardings list) {
    mf_buffer text = {0};
    mf_append(&text, "#sdy.sharding_per_value<[");
    MF_EACH (i, list) {
        mf_append(&text, i ? ", " : "");
        append_sharding(&text, &list.items[i]);
    }
    mf_append(&text, "]>");
    return take_attr(arena, MF_ATTR_OPAQUE, &text);
}

const mf_attr *mf_manual_axes_attr(mf_arena *arena, const mf_mesh *mesh, mf_axes axes) {
    mf_buffer text = {0};
    mf_append(&text, "#sdy<manual_axes");
    append_axes(&text, mesh, axes, false);
    mf_append(&text, ">");
    return take_attr(arena, MF_ATTR_OPAQUE, &text);
}

const mf_attr *mf_group_axes_attr(mf_arena *arena, const mf_mesh *mesh, mf_axes axes) {
    mf_buffer text = {0};
    mf_append(&text, "#stablehlo.replica_group_mesh_axes<mesh = ");
    mf_append_symbol(&text, mf_span_of(mesh->name));
    mf_append(&text, ", axes = [");
    MF_EACH (i, axes) {
        mf_appendf(&text, "%s#stablehlo.axis_ref<name = ", i ? ", " : "");
        mf_append_quoted(&text, mesh->axes.items[axes.items[i].axis].name);
        mf_append(&text, ">");
    }
    mf_append(&text, "]>");
    return take_attr(arena, MF_ATTR_OPAQUE, &text);
}

const mf_attr *mf_group_table_attr(mf_arena *arena, const mf_mesh *mesh, mf_axes axes) {
    int devices = mf_mesh_size(mesh), size = mf_axes_size(axes), filled = 0;
    mf_tensor *table = mf_release_with(arena, mf_tensor_new(MF_I64, MF_DIMS(devices / size, size)));
    for (int first = 0; first < devices; first++)
        for (int i = 0; i < size && mf_index_along(mesh, axes, first) == 0; i++)
            mf_set(table, filled++,
                   (mf_scalar){.i = mf_device_at(mesh, mf_move_along(mesh, axes, first, i))});
    return mf_dense_attr(arena, mf_tensor_type(arena, MF_I64, table->shape), table);
}

static mf_axes among(mf_arena *arena, mf_axes axes, mf_axes wanted) {
    mf_axes kept = {0};
    MF_EACH (i, axes)
        MF_EACH (j, wanted)
            if (axes.items[i].axis == wanted.items[j].axis)
                mf_push_in(arena, &kept, axes.items[i]);
    return kept;
}

mf_tiling mf_tiling_of(mf_arena *arena, const mf_sharding *sharding, const mf_axes *manual) {
    const mf_mesh *mesh = &sharding->mesh;
    int devices = mf_mesh_size(mesh);
    mf_tiling tiling = {.devices = devices,
                        .tiles = mf_arena_alloc(arena, (size_t)devices * sizeof(int)),
                        .teams = mf_arena_alloc(arena, (size_t)devices * sizeof(int))};
    mf_axes all = {0};
    for (int d = 0; d < sharding->rank; d++) {
        mf_axes axes =
            manual ? among(arena, sharding->dimensions[d], *manual) : sharding->dimensions[d];
        mf_dims_push(&tiling.counts, mf_axes_size(axes));
        MF_EACH (i, axes)
            mf_push_in(arena, &all, axes.items[i]);
    }
    for (int position = 0; position < devices; position++) {
        int device = mf_device_at(mesh, position);
        tiling.tiles[device] = mf_index_along(mesh, all, position);
        tiling.teams[device] = manual ? mf_move_along(mesh, *manual, position, 0) : 0;
    }
    return tiling;
}

void mf_merge_tiles(mf_tiling *tiling, mf_dims counts) {
    mf_dims strides = mf_strides(counts);
    for (int device = 0; device < tiling->devices; device++) {
        mf_dims index = mf_index_at(tiling->counts, tiling->tiles[device]);
        MF_EACH (d, index)
            index.at[d] /= tiling->counts.at[d] / counts.at[d];
        tiling->tiles[device] = (int)mf_offset(&index, &strides);
    }
    tiling->counts = counts;
}

const mf_attr *mf_tiling_attr(mf_arena *arena, const mf_tiling *tiling) {
    int tiles = (int)mf_dims_product(tiling->counts), listed = 0;
    if (tiles == 1)
        return mf_text_attr(arena, MF_ATTR_STRING, mf_span_of("{replicated}"));
    mf_buffer text = {0};
    MF_EACH (d, tiling->counts)
        mf_appendf(&text, "%s%d", d ? "," : "{devices=[", (int)tiling->counts.at[d]);
    if (tiles < tiling->devices)
        mf_appendf(&text, ",%d", tiling->devices / tiles);
    for (int tile = 0; tile < tiles; tile++)
        for (int device = 0; device < tiling->devices; device++)
            if (tiling->tiles[device] == tile)
                mf_appendf(&text, "%s%d", listed++ ? "," : "]", device);
    mf_append(&text, tiles < tiling->devices ? " last_tile_dim_replicate}" : "}");
    return take_attr(arena, MF_ATTR_STRING, &text);
}

bool mf_is_constraint(const mf_op *op) {
    return op->def->operands == 1 && op->def->results == 1 &&
           mf_find_spec(op->def, mf_span_of("sharding"));
}

static void count_devices_in(void *context, mf_attr *attr) {
    int64_t *most = context;
    mf_arena arena = {0};
    mf_mesh mesh;
    mf_tiling tiling;
    if (mf_read_mesh(&arena, attr, &mesh))
        *most = MF_MAX(*most, mf_mesh_size(&mesh));
    else if (mf_read_tiling(&arena, attr, &tiling))
        *most = MF_MAX(*most, tiling.devices);
    mf_arena_free(&arena);
}

int64_t mf_count_partitions(const mf_module *module) {
    const mf_attr *stated = mf_attr_of(module->root, MF_PARTITIONS);
    int64_t most = stated && stated->kind == MF_ATTR_NUMBER ? MF_MAX((int64_t)stated->bits, 1) : 1;
    if (most == 1)
        mf_visit_attrs(module->root, count_devices_in, &most);
    return most;
}

void mf_set_partitions(mf_module *module, int count) {
    mf_set_attr(module->root, MF_PARTITIONS,
                mf_number_attr(&module->arena, MF_I32, (mf_scalar){.i = count}));
}
