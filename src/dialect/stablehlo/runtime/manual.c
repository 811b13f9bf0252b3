#include "dialect/stablehlo/runtime/manual.h"

#include "dialect/stablehlo/runtime/custom_call.h"
#include "tensor/layout.h"

static int tile_of(const mf_tiling *tiling, int device) {
    return tiling->devices ? tiling->tiles[device] : 0;
}

static mf_dims corner_of(const mf_tiling *tiling, int tile, mf_dims tile_shape) {
    mf_dims corner = mf_index_at(tiling->counts, tile);
    MF_EACH (d, corner)
        corner.at[d] *= tile_shape.at[d];
    return corner;
}

mf_status mf_hlo_take_tile(mf_frame *frame, const mf_op *op, const mf_tiling *tiling,
                           mf_tensor **value) {
    mf_tensor *whole = *value;
    mf_dims shape = whole->shape;
    if (mf_dims_product(tiling->counts) == 1)
        return MF_OK;
    MF_EACH (d, shape) {
        if (shape.at[d] % tiling->counts.at[d])
            return mf_fail_at(frame->error, MF_UNDEFINED, op, "cannot split %s into %s tiles",
                              mf_value_type_text(whole).text, mf_dims_text(tiling->counts).text);
        shape.at[d] /= tiling->counts.at[d];
    }
    *value = mf_slice(whole, corner_of(tiling, tile_of(tiling, frame->device->id), shape),
                      mf_dims_filled(shape.count, 1), shape);
    mf_release(whole);
    return MF_OK;
}

static mf_tensor *assemble(const mf_tiling *tiling, mf_tensor *const *tiles, int count) {
    if (count == 1)
        return mf_retain(tiles[0]);
    mf_dims shape = tiles[0]->shape;
    MF_EACH (d, shape)
        shape.at[d] *= tiling->counts.at[d];
    mf_tensor *whole = mf_tensor_new(tiles[0]->element, shape);
    for (int tile = 0; tile < count; tile++)
        mf_update_slice(whole, tiles[tile], corner_of(tiling, tile, tiles[0]->shape));
    return whole;
}

static mf_status join(mf_frame *frame, const mf_meeting *meeting, const mf_tensors *offers,
                      mf_tensors *shares) {
    const mf_tiling *tiling = meeting->context;
    int count = (int)mf_dims_product(tiling->counts);
    MF_TRY(mf_afford(frame, meeting->op, offers->items[0]->element,
                     MF_DIMS(count, offers->items[0]->count)));
    mf_tensors tiles = {mf_alloc((size_t)count, sizeof(mf_tensor *)), count, count};
    MF_EACH (i, meeting->members)
        mf_merge_copy(frame, &tiles.items[tile_of(tiling, meeting->members.items[i])],
                      offers[i].items[0]);
    mf_tensor *whole = assemble(tiling, tiles.items, count);
    MF_EACH (i, meeting->members)
        mf_push(&shares[i], mf_retain(whole));
    mf_release(whole);
    mf_tensors_free(&tiles);
    return MF_OK;
}

mf_status mf_hlo_join_tiles(mf_frame *frame, const mf_op *op, const mf_tiling *tiling,
                            mf_tensor **value) {
    const mf_device *device = frame->device;
    mf_meeting meeting = {op, .exchange = join, .context = tiling};
    for (int id = 0; id < mf_grid_size(device->grid); id++)
        if (!tiling->devices || tiling->teams[id] == tiling->teams[device->id])
            mf_push(&meeting.members, id);
    mf_tensors values = {0};
    mf_push(&values, *value);
    mf_status status = mf_meet(frame, &meeting, &values);
    *value = values.count ? values.items[0] : NULL;
    free(values.items);
    free(meeting.members.items);
    return status;
}

static bool calls(const mf_op *op, const char *target) {
    const mf_attr *name = mf_attr_of(op, "call_target_name");
    return name && name->kind == MF_ATTR_STRING && mf_span_is(name->text, target);
}

bool mf_hlo_is_manual_boundary(const mf_op *op) {
    return (calls(op, "SPMDFullToShardShape") || calls(op, "SPMDShardToFullShape")) &&
           op->operands.count == 1 && op->results.count == 1;
}

mf_status mf_hlo_ask_for_grid(mf_frame *frame, const mf_op *op) {
    int64_t partitions = mf_count_partitions(op->module);
    bool manual = false;
    MF_WALK (other, op->module->root)
        manual |= mf_hlo_is_manual_boundary(other);
    if (manual && partitions > MF_MOST_DEVICES)
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "is unsupported: misfold runs at most %d devices", MF_MOST_DEVICES);
    frame->wanted_partitions = manual ? (int)partitions : 0;
    return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                      "is unsupported: it needs more than one process, and is in no manual "
                      "computation or interpreter.run_parallel");
}

static const mf_attr *sharding_of(const mf_value *value) {
    return value->op
               ? mf_attr_of(value->op, "mhlo.sharding")
               : mf_boundary_attr(value->block->region->op, false, value->index, "mhlo.sharding");
}

/* The whole value's sharding may split it further than the manual axes do, which come first. */
static bool read_manual_tiling(mf_arena *arena, const mf_value *whole, const mf_type *tile,
                               int devices, mf_tiling *tiling) {
    mf_dims counts = mf_shape_of(whole->type);
    if (!mf_is_plain(whole->type) || !mf_is_plain(tile) || tile->rank != counts.count ||
        !mf_read_tiling(arena, sharding_of(whole), tiling))
        return false;
    if (!tiling->devices)
        return mf_types_equal(whole->type, tile);
    if (tiling->devices != devices || tiling->counts.count != counts.count)
        return false;
    MF_EACH (d, counts) {
        counts.at[d] = tile->sizes[d] ? counts.at[d] / tile->sizes[d] : 1;
        if (!counts.at[d] || counts.at[d] * tile->sizes[d] != whole->type->sizes[d] ||
            tiling->counts.at[d] % counts.at[d])
            return false;
    }
    mf_merge_tiles(tiling, counts);
    return true;
}

mf_status mf_hlo_eval_manual_boundary(mf_frame *frame, const mf_op *op) {
    if (!frame->device)
        return mf_hlo_ask_for_grid(frame, op);
    bool splits = calls(op, "SPMDFullToShardShape");
    const mf_value *operand = mf_operand_value(op, 0), *result = mf_result(op, 0);
    mf_arena arena = {0};
    mf_tiling tiling;
    mf_status status;
    if (read_manual_tiling(&arena, splits ? operand : result, (splits ? result : operand)->type,
                           mf_grid_size(frame->device->grid), &tiling)) {
        mf_tensors values = {0};
        mf_take_operands(frame, op, 0, 1, &values);
        status = (splits ? mf_hlo_take_tile : mf_hlo_join_tiles)(frame, op, &tiling, values.items);
        status = mf_finish(frame, op, status, &values);
    } else {
        status = mf_hlo_yield_unknown(frame, op, "misfold cannot tell each device's tile of it");
    }
    mf_arena_free(&arena);
    return status;
}
