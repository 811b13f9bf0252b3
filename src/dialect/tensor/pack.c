/* pack and unpack, on tensors or memrefs. They are this dialect's up to MLIR 20, and then linalg's.
 */
#include "dialect/tensor/tensor.h"
#include "eval/memref.h"

static bool packs(const mf_op *op) {
    return op->def->variant;
}

static bool has_padding(const mf_op *op) {
    return packs(op) &&
           op->operands.count > 2 + mf_count_dynamic(mf_mixed_list(op, "static_inner_tiles"));
}

/* The plain dimension that each outer one counts. */
static mf_dims outer_order(const mf_op *op, int rank) {
    mf_dims order = mf_dims_of(op, "outer_dims_perm");
    return order.count ? order : mf_dims_range(rank);
}

static mf_dims packed_shape(const mf_op *op, mf_dims plain, mf_dims tiles) {
    mf_dims tiled = mf_dims_of(op, "inner_dims_pos");
    MF_EACH (i, tiled) {
        int64_t *size = &plain.at[tiled.at[i]];
        *size = *size == MF_DYNAMIC || tiles.at[i] == MF_DYNAMIC
                    ? MF_DYNAMIC
                    : *size / tiles.at[i] + (*size % tiles.at[i] != 0);
    }
    return mf_dims_join(mf_dims_select(plain, outer_order(op, plain.count)), tiles);
}

/* Older releases let there be tiles to spare. */
static bool has_room(mf_dims needed, mf_dims packed, int rank) {
    MF_EACH (d, packed)
        if (!mf_sizes_compatible(needed.at[d], packed.at[d]) &&
            (d >= rank || packed.at[d] < needed.at[d]))
            return false;
    return true;
}

static mf_status infer_pack(mf_inference *in) {
    const mf_op *op = in->op;
    const mf_type *plain = mf_as_tensor(mf_operand_type(op, !packs(op))),
                  *packed = mf_as_tensor(mf_operand_type(op, packs(op)));
    mf_dims tiles = mf_mixed_list(op, "static_inner_tiles"),
            tiled = mf_dims_of(op, "inner_dims_pos");
    MF_REQUIRE(in,
               plain && packed && !plain->vector && !packed->vector && plain->rank >= 0 &&
                   mf_same_element_type(plain, packed),
               "needs ranked tensors or memrefs of one element type");
    MF_TRY(mf_require_axes(in, "inner_dims_pos", tiled, plain->rank));
    MF_TRY(mf_require_axes(in, "outer_dims_perm", outer_order(op, plain->rank), plain->rank));
    MF_REQUIRE(in,
               tiles.count == tiled.count && packed->rank == plain->rank + tiles.count &&
                   outer_order(op, plain->rank).count == plain->rank,
               "needs a tile and an inner dimension for each tiled one, and must permute all the "
               "outer ones");
    MF_EACH (i, tiles)
        MF_REQUIRE(in, tiles.at[i] > 0 || tiles.at[i] == MF_DYNAMIC, "its tiles must be positive");
    if (has_padding(op))
        MF_TRY(mf_require_element_of(in, mf_in(in, 2), plain));
    MF_TRY(mf_require_indices(in, 2 + has_padding(op), mf_count_dynamic(tiles)));
    MF_REQUIRE(
        in, has_room(packed_shape(op, mf_shape_of(plain), tiles), mf_shape_of(packed), plain->rank),
        "the tiles of %s do not fit %s", mf_type_text(plain).text, mf_type_text(packed).text);
    return mf_is_tensor(mf_in(in, 1)) ? mf_give(in, mf_in(in, 1)) : MF_OK;
}

static mf_status check_tiles(mf_frame *frame, const mf_op *op, mf_dims plain, mf_dims packed) {
    mf_dims tiles = mf_mixed_list(op, "static_inner_tiles");
    MF_TRY(mf_read_entries(frame, op, &tiles, &(int){2 + has_padding(op)}));
    bool fits = true;
    MF_EACH (i, tiles)
        fits &= tiles.at[i] > 0;
    if (!fits || !has_room(packed_shape(op, plain, tiles), packed, plain.count) ||
        (packs(op) && !has_padding(op) && mf_dims_product(plain) != mf_dims_product(packed)))
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "cannot fill %s with tiles %s of %s",
                          mf_dims_text(packed).text, mf_dims_text(tiles).text,
                          mf_dims_text(plain).text);
    /* MLIR's verifier refuses them where it can see them, and its folds assume that there are none.
     */
    if (mf_starts_with(op->name, "linalg.") && frame->options.latitude != MF_NOMINAL &&
        !mf_dims_equal(packed_shape(op, plain, tiles), packed))
        return mf_fail_at(frame->error, MF_UNDECIDED, op, "has tiles to spare");
    return mf_afford(frame, op, MF_I64, packed);
}

/* Padded to whole tiles, the plain tensor has the packed one as a view. */
static mf_tensor *repack(const mf_op *op, const mf_tensor *source, const mf_tensor *padding,
                         mf_dims plain, mf_dims packed) {
    mf_dims tiled = mf_dims_of(op, "inner_dims_pos"), order = outer_order(op, plain.count),
            padded = mf_dims_select(packed, mf_dims_inverse(order)),
            zeros = mf_dims_filled(plain.count, 0);
    MF_EACH (i, tiled)
        padded.at[tiled.at[i]] *= packed.at[plain.count + i];
    mf_dims strides = mf_strides(padded), outer = strides;
    MF_EACH (i, tiled)
        outer.at[tiled.at[i]] *= packed.at[plain.count + i];
    mf_view view = {0, mf_dims_join(mf_dims_select(outer, order), mf_dims_select(strides, tiled))};
    mf_tensor *whole = !packs(op) ? mf_tensor_new(source->element, padded)
                       : padding  ? mf_pad(source, padding, zeros, zeros, padded)
                                  : mf_retain(source);
    if (!packs(op))
        mf_copy(whole, view, source, (mf_view){0, mf_strides(packed)}, packed);
    mf_tensor *result = packs(op) ? mf_read_view(whole, view, packed)
                                  : mf_read_view(whole, (mf_view){0, strides}, plain);
    mf_release(whole);
    return result;
}

static mf_status eval_pack(mf_frame *frame, const mf_op *op) {
    mf_dims plain = mf_operand_shape(frame, op, !packs(op)),
            packed = mf_operand_shape(frame, op, packs(op));
    mf_tensor *source;
    if (mf_as_tensor(mf_operand_type(op, 0))->foreign)
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op, "is unsupported on these elements");
    MF_TRY(check_tiles(frame, op, plain, packed));
    MF_TRY(mf_read_operand(frame, op, 0, &source));
    mf_tensor *result =
        repack(op, source, has_padding(op) ? mf_operand(frame, op, 2) : NULL, plain, packed);
    mf_release(source);
    if (op->results.count)
        return mf_yield(frame, op, result);
    mf_status status = mf_write_memref(frame, op, mf_operand_memref(frame, op, 1), result);
    mf_release(result);
    return status;
}

static bool parse_result(mf_parser *parser, mf_op *op) {
    const mf_type *type = op->operands.count ? mf_operand_type(op, op->operands.count - 1) : NULL;
    return !type || !mf_is_tensor(type) || mf_add_result(op, type);
}

typedef struct {
    mf_dims tiled, tiles, order;
} tiling;

static void set_tiling(mf_op *op, const tiling *how) {
    mf_set_dims(op, "inner_dims_pos", how->tiled);
    mf_set_dims(op, "static_inner_tiles", how->tiles);
    if (how->order.count)
        mf_set_dims(op, "outer_dims_perm", how->order);
}

static mf_op *pack_op(mf_gen *gen, const char *name, const tiling *how, mf_value *const *operands) {
    mf_op *op = mf_gen_op_of(gen, mf_gen_kind(gen, name), operands, operands[2] ? 3 : 2);
    set_tiling(op, how);
    if (packs(op))
        mf_set_segment_sizes(op, MF_SEGMENTS, (int[]){1, 1, operands[2] != NULL, 0}, 4);
    mf_add_result(op, operands[1]->type);
    return op;
}

/* An op that undoes its source's maker, or nearly does, is the one that folds. */
static bool imitate(mf_gen *gen, const mf_value *source, bool packing, tiling *how) {
    const mf_op *maker = source->op;
    if (!maker || maker->def->eval != eval_pack || packs(maker) == packing ||
        !MF_GEN_CHANCE(gen, "tensor.undo_pack", 75))
        return false;
    *how = (tiling){mf_dims_of(maker, "inner_dims_pos"), mf_mixed_list(maker, "static_inner_tiles"),
                    mf_dims_of(maker, "outer_dims_perm")};
    if (MF_GEN_CHANCE(gen, "tensor.other_outer_order", 15))
        how->order = MF_SCALAR_SHAPE;
    if (MF_GEN_CHANCE(gen, "tensor.other_inner_order", 15))
        how->tiled =
            mf_dims_select(how->tiled, mf_gen_axes(gen, how->tiled.count, how->tiled.count));
    return !mf_count_dynamic(how->tiles);
}

static tiling choose_tiling(mf_gen *gen, mf_dims shape, bool packing) {
    int count =
            shape.count >= (packing ? 2 : 4) && MF_GEN_CHANCE(gen, "tensor.two_tiles", 50) ? 2 : 1,
        rank = packing ? shape.count : shape.count - count;
    tiling how = {mf_gen_axes(gen, rank, count), mf_dims_part(shape, rank, shape.count)};
    for (int i = 0; packing && i < count; i++)
        mf_dims_push(&how.tiles, MF_GEN_CHANCE(gen, "tensor.whole_tile", 25)
                                     ? MF_MAX(shape.at[how.tiled.at[i]], 1)
                                     : mf_gen_between(gen, 1, 4));
    if (MF_GEN_CHANCE(gen, "tensor.outer_order", 40))
        how.order = mf_gen_axes(gen, rank, rank);
    return how;
}

static bool generate_pack(mf_gen *gen, const mf_op_kind *kind) {
    bool packing = kind->def->variant;
    mf_value *operands[3] = {mf_gen_any_tensor(gen, packing ? 1 : 2)};
    mf_dims from = mf_shape_of(operands[0]->type), to;
    tiling how;
    if (!imitate(gen, operands[0], packing, &how))
        how = choose_tiling(gen, from, packing);
    mf_op *sketch = mf_gen_op_of(gen, kind, NULL, 0);
    set_tiling(sketch, &how);
    if (packing) {
        to = packed_shape(sketch, from, how.tiles);
        if (mf_dims_product(to) != mf_dims_product(from) ||
            MF_GEN_CHANCE(gen, "tensor.needless_padding", 20))
            operands[2] =
                mf_gen_fresh(gen, mf_element_type(gen->arena, operands[0]->type), MF_STYLE(SMALL));
    } else {
        to = mf_dims_select(from,
                            mf_dims_inverse(outer_order(sketch, from.count - how.tiles.count)));
        MF_EACH (i, how.tiled) {
            int64_t *size = &to.at[how.tiled.at[i]];
            *size *= how.tiles.at[i];
            *size -= *size && MF_GEN_CHANCE(gen, "tensor.partial_tile", 40)
                         ? mf_gen_between(gen, 0, how.tiles.at[i] - 1)
                         : 0;
        }
    }
    operands[1] = mf_gen_destination(gen, mf_with_shape(gen->arena, operands[0]->type, to));
    if (!operands[1])
        return false;
    mf_op *op = pack_op(gen, kind->name, &how, operands);
    if (!mf_gen_takes(gen, op))
        op = pack_op(gen, packing ? "tensor.pack" : "tensor.unpack", &how, operands);
    return mf_gen_emit(gen, op);
}

/* clang-format off */
#define TILES(list)                                                                                \
    "[[ outer_dims_perm = $outer_dims_perm ]] inner_dims_pos = $inner_dims_pos inner_tiles = _ [ " \
    "%" list "static_inner_tiles ] into %1 attrs : !0 -> !1 @"
#define TILE_ATTRS                                                                                 \
    {"outer_dims_perm", MF_AS_DIMS, MF_OPTIONAL}, {"inner_dims_pos", MF_AS_DIMS}, {"static_inner_tiles", MF_AS_DIMS}
#define ROW(name)                                                                                  \
    name, .operands = 2, .results = MF_MANY, .traits = MF_VARIADIC | MF_MEMORY | MF_MAY_BE_UNDEFINED, \
    .parse = parse_result, .infer = infer_pack, .eval = eval_pack
#define PACK                                                                                       \
    ROW("pack"), .variant = true, .attrs = MF_ATTRS(TILE_ATTRS, {MF_SEGMENTS, MF_AS_ANY}),         \
    .syntax = "% [[ padding_value ( %2* : !2 ) ]] " TILES("3")
#define UNPACK ROW("unpack"), .attrs = MF_ATTRS(TILE_ATTRS), .syntax = "% " TILES("2")

const mf_op_def mf_tensor_pack_ops[] = {{PACK}, {UNPACK}, {0}};
/* These generate the others, for a release that has only those. */
const mf_op_def mf_linalg_pack_ops[] = {
    {PACK,   .generate = generate_pack, .weight = 14},
    {UNPACK, .generate = generate_pack, .weight = 12},
    {0},
};
/* clang-format on */
