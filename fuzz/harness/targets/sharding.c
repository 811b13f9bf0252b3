/* The readers of shardings, meshes and groups, on each attribute of a module that parses. What they
 * accept must be written as something that reads back to itself, and must give every tile a device.
 */
#include "text/sharding.h"

#include "fuzz/harness/callbacks.h"
#include "ir/resource.h"
#include "text/parser.h"

static void require(bool condition) {
    if (!condition)
        abort();
}

static void check_tiling(mf_arena *arena, const mf_tiling *tiling) {
    const mf_attr *written = mf_tiling_attr(arena, tiling);
    mf_tiling again;
    if (mf_dims_product(tiling->counts) == 1 || tiling->counts.count == MF_MAX_RANK)
        return;
    require(mf_read_tiling(arena, written, &again) && again.devices == tiling->devices &&
            !memcmp(again.tiles, tiling->tiles, (size_t)again.devices * sizeof *again.tiles));
}

/* Against a mesh of our own, whose axes have the names that modules mostly use. */
static void check_manual_axes(mf_arena *arena, const mf_attr *attr) {
    mf_mesh mesh = {0};
    mf_axes axes, again;
    mf_push_in(arena, &mesh.axes, (mf_mesh_axis){mf_span_of("x"), 4});
    mf_push_in(arena, &mesh.axes, (mf_mesh_axis){mf_span_of("y"), 2});
    if (mf_read_manual_axes(arena, attr, &mesh, &axes))
        require(
            mf_read_manual_axes(arena, mf_manual_axes_attr(arena, &mesh, axes), &mesh, &again) &&
            mf_axes_size(again) == mf_axes_size(axes));
}

static void check_attr(void *context, mf_attr *attr) {
    enum { FEW_DEVICES = 64 };
    mf_module *module = context;
    mf_arena arena = {0};
    mf_shardings list, again;
    mf_tiling tiling;
    mf_mesh mesh;
    mf_axes axes;
    check_manual_axes(&arena, attr);
    if (mf_read_tiling(&arena, attr, &tiling) && tiling.devices <= FEW_DEVICES)
        check_tiling(&arena, &tiling);
    if (mf_read_group_axes(&arena, module->root, attr, &mesh, &axes))
        mf_group_table_attr(&arena, &mesh, axes);
    if (mf_read_shardings(&arena, module->root, attr, &list)) {
        const mf_attr *written = mf_shardings_attr(&arena, list);
        require(mf_read_shardings(&arena, module->root, written, &again) &&
                mf_attrs_equal(written, mf_shardings_attr(&arena, again)));
        for (int i = 0; i < list.count && mf_mesh_size(&list.items[i].mesh) <= FEW_DEVICES; i++) {
            tiling = mf_tiling_of(&arena, &list.items[i], NULL);
            check_tiling(&arena, &tiling);
        }
    }
    mf_arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    mf_limits limits = mf_fuzzing_limits();
    mf_buffer text = {0};
    mf_module *module;
    mf_append_bytes(&text, bytes, length);
    if (mf_parse_module(mf_fuzz_registry(), mf_buffer_span(&text), 1, &limits, &module,
                        &(mf_error){0}) == MF_OK) {
        mf_visit_attrs(module->root, check_attr, module);
        mf_module_free(module);
    }
    mf_buffer_free(&text);
    return 0;
}
