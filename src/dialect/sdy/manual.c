/* manual_computation, which is JAX's shard_map: each device runs the body on its own tiles. Devices
 * that differ only along an axis that is not manual do the same work, which one inside may then
 * split among them. */
#include "dialect/stablehlo/runtime/manual.h"

#include "dialect/sdy/sdy.h"
#include "dialect/stablehlo/runtime/custom_call.h"

static bool are_on_mesh(mf_arena *arena, mf_shardings list, const mf_mesh *mesh) {
    const mf_attr *wanted = mf_mesh_attr(arena, mesh);
    MF_EACH (i, list)
        if (list.items[i].unreduced ||
            !mf_attrs_equal(mf_mesh_attr(arena, &list.items[i].mesh), wanted))
            return false;
    return true;
}

bool mf_sdy_read_manual(mf_arena *arena, const mf_op *op, mf_sdy_manual *manual) {
    if (!mf_read_shardings(arena, op, mf_attr_of(op, "in_shardings"), &manual->in) ||
        !mf_read_shardings(arena, op, mf_attr_of(op, "out_shardings"), &manual->out) ||
        (!manual->in.count && !manual->out.count))
        return false;
    manual->mesh = (manual->in.count ? manual->in : manual->out).items[0].mesh;
    return are_on_mesh(arena, manual->in, &manual->mesh) &&
           are_on_mesh(arena, manual->out, &manual->mesh) &&
           mf_read_manual_axes(arena, mf_attr_of(op, "manual_axes"), &manual->mesh, &manual->axes);
}

/* The type of a value of which each device has a `tile`. */
static mf_status whole_type(mf_inference *in, const mf_sdy_manual *manual,
                            const mf_sharding *sharding, const mf_type *tile,
                            const mf_type **whole) {
    MF_REQUIRE(in, sharding->rank == tile->rank,
               "has a sharding of %d dimensions for a value of type %s", sharding->rank,
               mf_type_text(tile).text);
    mf_dims shape = mf_shape_of(tile),
            counts = mf_tiling_of(in->arena, sharding, &manual->axes).counts;
    MF_EACH (d, shape)
        shape.at[d] =
            shape.at[d] == MF_DYNAMIC ? MF_DYNAMIC : mf_size_multiply(shape.at[d], counts.at[d]);
    *whole = shape.count ? mf_with_shape(in->arena, tile, shape) : tile;
    return MF_OK;
}

mf_status mf_sdy_infer_manual(mf_inference *in) {
    const mf_block *body = mf_body(in->op, 0);
    mf_types yields = mf_yield_types(in, body);
    mf_sdy_manual manual;
    if (!mf_sdy_read_manual(in->arena, in->op, &manual))
        return mf_infer_declared(in);
    MF_REQUIRE(in,
               manual.in.count == in->operands.count &&
                   body->arguments.count == in->operands.count && manual.out.count == yields.count,
               "needs an argument and a sharding for each operand, and a sharding for each result");
    const mf_type *whole = NULL;
    MF_EACH (i, manual.in) {
        MF_TRY(
            whole_type(in, &manual, &manual.in.items[i], body->arguments.items[i]->type, &whole));
        MF_REQUIRE(in, mf_types_compatible(whole, mf_in(in, i)),
                   "operand %d is %s, but the tiles that its body takes make up %s", i,
                   mf_type_text(mf_in(in, i)).text, mf_type_text(whole).text);
    }
    MF_EACH (i, manual.out) {
        MF_TRY(whole_type(in, &manual, &manual.out.items[i], yields.items[i], &whole));
        mf_give(in, whole);
    }
    return MF_OK;
}

static mf_status run_on_tiles(mf_frame *frame, const mf_op *op, const mf_sdy_manual *manual,
                              mf_arena *arena, mf_tensors *values) {
    MF_EACH (i, manual->in) {
        mf_tiling tiling = mf_tiling_of(arena, &manual->in.items[i], &manual->axes);
        MF_TRY(mf_hlo_take_tile(frame, op, &tiling, &values->items[i]));
    }
    MF_TRY(mf_run_region(frame, op->regions.items[0], values));
    MF_EACH (i, manual->out) {
        mf_tiling tiling = mf_tiling_of(arena, &manual->out.items[i], &manual->axes);
        MF_TRY(mf_hlo_join_tiles(frame, op, &tiling, &values->items[i]));
    }
    return MF_OK;
}

static mf_status run_on_device(mf_frame *frame, const mf_op *op, mf_tensors *values) {
    mf_arena arena = {0};
    mf_sdy_manual manual;
    mf_status status = mf_sdy_read_manual(&arena, op, &manual) &&
                               mf_mesh_size(&manual.mesh) == mf_grid_size(frame->device->grid)
                           ? run_on_tiles(frame, op, &manual, &arena, values)
                           : mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                                        "is unsupported: its mesh is not the grid that it runs in");
    mf_arena_free(&arena);
    return status;
}

mf_status mf_sdy_eval_manual(mf_frame *frame, const mf_op *op) {
    mf_arena arena = {0};
    mf_sdy_manual manual;
    int devices = mf_sdy_read_manual(&arena, op, &manual) ? mf_mesh_size(&manual.mesh) : 0;
    mf_arena_free(&arena);
    if (!devices || devices > MF_MOST_DEVICES)
        return mf_hlo_yield_unknown(frame, op,
                                    devices ? "its mesh has more devices than misfold runs"
                                            : "misfold does not understand its shardings");
    mf_tensors values = {0};
    mf_take_operands(frame, op, 0, op->operands.count, &values);
    return mf_finish(frame, op,
                     frame->device
                         ? run_on_device(frame, op, &values)
                         : mf_run_on_all(frame, &(mf_grid){1, devices, op, run_on_device}, &values),
                     &values);
}
