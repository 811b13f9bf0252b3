/* transfer_read and transfer_write. Their operands are any vector to write, the base, its indices,
 * any padding, and perhaps a mask. */
#include "dialect/vector/vector.h"

enum { BROADCAST = -1 };

static bool writes(const mf_op *op) {
    return op->def->variant;
}

static const mf_type *base_type(const mf_op *op) {
    return mf_as_tensor(mf_operand_type(op, writes(op)));
}

static const mf_type *vector_type(const mf_op *op) {
    return writes(op) ? mf_operand_type(op, 0) : mf_result_type(op, 0);
}

/* Or -1. */
static int mask_operand(const mf_op *op) {
    return op->operands.count > 2 + base_type(op)->rank ? op->operands.count - 1 : -1;
}

/* The vector's dimensions, but for those of the base's elements. */
static int transfer_rank(const mf_op *op) {
    const mf_type *element = base_type(op)->foreign;
    return MF_MAX(vector_type(op)->rank - (element ? element->rank : 0), 0);
}

/* The last dimensions of the base; if it has too few, the first are broadcast. */
static mf_dims usual_dimensions(const mf_op *op) {
    mf_dims along = {0};
    for (int d = base_type(op)->rank - transfer_rank(op); d < base_type(op)->rank; d++)
        mf_dims_push(&along, MF_MAX(d, BROADCAST));
    return along;
}

/* Gives the base's dimension for each of the vector's. False if the map is not of that form. */
static bool read_dimensions(const mf_op *op, mf_dims *along) {
    const mf_attr *map = mf_attr_of(op, "permutation_map");
    *along = MF_SCALAR_SHAPE;
    if (map->kind != MF_ATTR_AFFINE || map->map->dimensions != base_type(op)->rank ||
        map->map->results.count != transfer_rank(op))
        return false;
    MF_EACH (d, map->map->results) {
        const mf_affine *result = map->map->results.items[d];
        bool broadcast = result->kind == MF_AFFINE_NUMBER && !result->number &&
                         (!writes(op) || !base_type(op)->rank);
        if (!broadcast &&
            (result->kind != MF_AFFINE_DIMENSION || mf_dims_find(*along, result->number) >= 0))
            return false;
        mf_dims_push(along, broadcast ? BROADCAST : result->number);
    }
    return true;
}

/* A mask has the vector's dimensions that are not broadcast, in the base's order. */
static mf_dims mask_dimensions(mf_dims along) {
    mf_dims dimensions = {0};
    for (int d = 0; d < MF_MAX_RANK; d++)
        if (mf_dims_find(along, d) >= 0)
            mf_dims_push(&dimensions, mf_dims_find(along, d));
    return dimensions;
}

static const mf_type *mask_type(mf_arena *arena, const mf_op *op, mf_dims along) {
    mf_dims dimensions = mask_dimensions(along);
    return dimensions.count
               ? mf_with_element(arena, mf_vector_along(arena, vector_type(op), dimensions), MF_I1)
               : mf_vector_of(arena, MF_I1, MF_DIMS(1));
}

/* Sets the attributes that custom syntax may leave out, if it has not got them. */
static void complete(mf_op *op, mf_dims along) {
    mf_arena *arena = &op->module->arena;
    int rank = base_type(op)->rank, masks = mask_operand(op) >= 0;
    if (!mf_attr_of(op, "permutation_map"))
        mf_set_attr(op, "permutation_map",
                    mf_affine_attr(arena, mf_projection(arena, rank, along)));
    if (!mf_attr_of(op, "in_bounds"))
        mf_set_dims(op, "in_bounds", mf_dims_filled(along.count, false));
    mf_set_segment_sizes(op, MF_SEGMENTS,
                         writes(op) ? (int[]){1, 1, rank, masks} : (int[]){1, rank, 1, masks}, 4);
}

mf_op *mf_whole_transfer(mf_op *before, mf_value *vector, mf_value *base, mf_value *zero) {
    mf_arena *arena = &before->module->arena;
    const mf_type *shaped = mf_as_tensor(base->type);
    mf_op *op =
        vector->type->vector
            ? mf_insert_new(before, "vector.transfer_write",
                            mf_is_tensor(base->type) ? shaped : NULL, (mf_value *[]){vector, base},
                            2)
            : mf_insert_new(before, "vector.transfer_read",
                            mf_vector_of(arena, shaped->element, mf_shape_of(shaped)), &base, 1);
    for (int d = 0; d < shaped->rank; d++)
        mf_add_operand(op, zero);
    if (!writes(op))
        mf_add_operand(op, vector);
    mf_set_dims(op, "in_bounds", mf_dims_filled(shaped->rank, true));
    complete(op, usual_dimensions(op));
    return op;
}

static bool parse_transfer(mf_parser *parser, mf_op *op) {
    mf_types types = {0};
    int first = writes(op) + 1;
    if (!mf_parse_operands(parser, op) || !mf_expect(parser, "["))
        return false;
    bool fits = op->operands.count == first;
    if (!mf_parse_operands(parser, op) || !mf_expect(parser, "]") ||
        (fits && !mf_type_indices(parser, op, first)))
        return false;
    int end = op->operands.count;
    if ((mf_accept(parser, ",") && !mf_parse_operands(parser, op)) || !mf_parse_attrs(parser, op) ||
        !mf_expect(parser, ":") || !mf_parse_types(parser, &types))
        return false;
    const mf_type *base = types.count == 2 ? types.items[writes(op)] : NULL;
    int masks = op->operands.count - end - !writes(op);
    if (!fits || !base || !mf_as_tensor(base) || mf_as_tensor(base)->rank != end - first ||
        masks < 0 || masks > 1)
        return mf_parse_error(parser, op->location, "'%s' has operands that do not suit its types",
                              op->name);
    if (!writes(op) || mf_is_tensor(base))
        mf_add_result(op, types.items[1]);
    if (!mf_type_operand(parser, op, 0, types.items[0]) ||
        !mf_type_operand(parser, op, writes(op) ? 1 : end,
                         writes(op) ? base : mf_element_type(parser->arena, base)))
        return false;
    mf_dims along;
    complete(op, usual_dimensions(op));
    if (!read_dimensions(op, &along))
        return mf_parse_error(parser, op->location,
                              "'%s' has a permutation_map that does not suit its types", op->name);
    return !masks ||
           mf_type_operand(parser, op, mask_operand(op), mask_type(parser->arena, op, along));
}

/* Without a rank, it is not verified. */
static bool has_ranked_base(const mf_op *op) {
    MF_EACH (i, op->operands)
        if (mf_operand_type(op, i)->rank == MF_UNRANKED)
            return false;
    return true;
}

static void print_transfer(mf_printer *printer, const mf_op *op) {
    int first = writes(op) + 1, end = first + base_type(op)->rank;
    mf_print(printer, " ");
    mf_print_operands(printer, op, 0, first);
    mf_print(printer, "[");
    mf_print_operands(printer, op, first, end);
    mf_print(printer, end < op->operands.count ? "], " : "]");
    mf_print_operands(printer, op, end, op->operands.count);
    mf_dims along;
    read_dimensions(op, &along);
    mf_named_attrs shown = {0};
    MF_EACH (i, op->attrs) {
        const char *name = op->attrs.items[i].name;
        if (mf_streq(name, "permutation_map")
                ? !mf_dims_equal(along, usual_dimensions(op)) || mf_dims_find(along, BROADCAST) >= 0
            : mf_streq(name, "in_bounds")
                ? !mf_dims_equal(mf_dims_of(op, name), mf_dims_filled(along.count, false))
                : !mf_streq(name, MF_SEGMENTS))
            mf_push(&shown, op->attrs.items[i]);
    }
    mf_print(printer, shown.count ? " " : "");
    if (shown.count)
        mf_append_attr(printer->out, &(mf_attr){MF_ATTR_DICTIONARY, .fields = shown});
    free(shown.items);
    mf_print(printer, " : ");
    mf_print_operand_types(printer, op, 0, first);
    mf_print(printer, writes(op) ? "" : ", ");
    if (!writes(op))
        mf_print_result_types(printer, op);
}

static mf_status infer_transfer(mf_inference *in) {
    const mf_op *op = in->op;
    const mf_type *base = mf_in(in, writes(op));
    MF_REQUIRE(in, writes(op) || op->results.count == 1, "must have one result");
    MF_TRY(mf_require_base(in, writes(op), vector_type(op)));
    int rank = mf_as_tensor(base)->rank;
    mf_dims along, bounded = mf_dims_of(op, "in_bounds");
    MF_REQUIRE(in,
               base_type(op)->rank == rank &&
                   (in->operands.count == 2 + rank || in->operands.count == 3 + rank),
               "has the wrong number of operands");
    if (!writes(op))
        MF_TRY(mf_require_element_of(in, mf_in(in, 1 + rank), base));
    MF_REQUIRE(in, read_dimensions(op, &along),
               "has a permutation_map that does not suit its types");
    MF_REQUIRE(in, !mf_attr_of(op, "in_bounds") || bounded.count == along.count,
               "needs %d entries in 'in_bounds'", along.count);
    mf_dims masked = mf_shape_of(mask_type(in->arena, op, along));
    if (mask_operand(op) >= 0)
        MF_TRY(mf_require_lanes(in, mf_in(in, mask_operand(op)), MF_I1, masked));
    MF_TRY(mf_require_outer_mask(in, masked));
    return !writes(op)          ? mf_give(in, vector_type(op))
           : mf_is_tensor(base) ? mf_give(in, base)
                                : MF_OK;
}

/* A lane past the end of a dimension that is not said to be in bounds is skipped. Any other lane
 * outside the base is undefined, unless it is masked off. */
static mf_status find_places(mf_frame *frame, const mf_op *op, int64_t *places) {
    mf_dims along, starts, lanes = mf_shape_of(vector_type(op)),
                           shape = mf_base_shape(frame, op, writes(op)),
                           bounded = mf_dims_of(op, "in_bounds");
    const mf_tensor *mask;
    MF_TRY(mf_read_starts(frame, op, writes(op), vector_type(op), &starts));
    MF_TRY(mf_read_mask(frame, op, mask_operand(op), &mask));
    read_dimensions(op, &along);
    if (!mf_dims_equal(mf_dims_part(lanes, along.count, lanes.count),
                       mf_dims_part(shape, base_type(op)->rank, shape.count)))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "is unsupported where it reshapes its base's elements");
    mf_dims masked = mask_dimensions(along), mask_shape = mf_dims_select(lanes, masked);
    for (int d = base_type(op)->rank; d < shape.count; d++)
        mf_dims_push(&along, d);
    int64_t lane = 0;
    MF_EACH_INDEX (index, lanes) {
        mf_dims at = starts, in_mask = mf_dims_select(index, masked);
        bool skipped = !mf_is_lane_on(mask, mf_place_of(&in_mask, &mask_shape));
        MF_EACH (d, along) {
            if (along.at[d] == BROADCAST)
                continue;
            at.at[along.at[d]] = mf_size_add(at.at[along.at[d]], index.at[d]);
            skipped |= at.at[along.at[d]] >= shape.at[along.at[d]] &&
                       !(d < bounded.count && bounded.at[d]);
        }
        places[lane] = skipped ? MF_NO_LANE : mf_place_of(&at, &shape);
        if (places[lane++] == MF_NO_LANE && !skipped)
            return mf_fail_at(frame->error, MF_UNDEFINED, op, "reaches %s, which is outside %s",
                              mf_dims_text(at).text, mf_dims_text(shape).text);
    }
    return MF_OK;
}

static mf_status eval_transfer(mf_frame *frame, const mf_op *op) {
    mf_dims lanes = mf_shape_of(vector_type(op));
    if (base_type(op)->rank < 0)
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op, "is unsupported on what has no rank");
    int64_t *places = mf_alloc((size_t)mf_dims_product(lanes) + 1, sizeof *places);
    mf_status status = find_places(frame, op, places);
    if (status == MF_OK && writes(op))
        status = mf_write_lanes(frame, op, 1, places, mf_operand(frame, op, 0));
    else if (status == MF_OK)
        status = mf_yield_read(
            frame, op, 0, places,
            mf_broadcast_trailing(mf_operand(frame, op, 1 + base_type(op)->rank), lanes));
    free(places);
    return status;
}

/* What a new transfer is like. An index that is NULL has yet to be chosen. */
typedef struct {
    mf_value *base, *indices[MF_MAX_RANK];
    mf_dims along, lanes;
} plan;

/* The transfer that made this base or, failing that, one that uses it. */
static const mf_op *neighbour(const mf_value *base) {
    const mf_op *maker =
        mf_is_named(base->op, "vector.mask") ? mf_body(base->op, 0)->first : base->op;
    if (maker && maker->def->eval == eval_transfer)
        return maker;
    MF_EACH_USE (use, base)
        if (use->user->def->eval == eval_transfer && use->user->block &&
            (use->user->block == mf_defining_block(base) ||
             mf_is_named(mf_parent(use->user), "vector.mask")))
            return use->user;
    return NULL;
}

/* Forwarding and dead stores turn on whether two transfers touch the same elements. So this is like
 * its neighbour, or differs in one thing. */
static bool imitate(mf_gen *gen, plan *next, bool writing) {
    const mf_op *model = neighbour(next->base);
    if (!model || !read_dimensions(model, &next->along) ||
        (writing && mf_dims_find(next->along, BROADCAST) >= 0))
        return false;
    int rank = base_type(model)->rank, count = next->along.count;
    next->lanes = mf_shape_of(vector_type(model));
    for (int d = 0; d < rank; d++) {
        mf_value *index = mf_operand_value(model, writes(model) + 1 + d);
        /* A neighbour in a mask may be in a loop that has ended. */
        bool visible = index->op ? index->op->block == gen->scope.block && !gen->scope.before
                                 : index->block == gen->scope.block ||
                                       mf_has_trait(index->block->region->op, MF_FUNCTION);
        next->indices[d] =
            visible && !gen->scope.closed && mf_gen_contents(gen, index) ? index : NULL;
    }
    if (rank && MF_GEN_CHANCE(gen, "vector.shifted_transfer", 25)) {
        next->indices[mf_choose(gen->choices, rank)] = NULL;
    } else if (count && MF_GEN_CHANCE(gen, "vector.resized_transfer", 20)) {
        int64_t *size = &next->lanes.at[mf_choose(gen->choices, count)];
        *size = mf_gen_between(gen, 1, *size + 1);
    } else if (count > 1 && MF_GEN_CHANCE(gen, "vector.permuted_transfer", 30)) {
        mf_dims order = mf_gen_axes(gen, count, count);
        next->along = mf_dims_select(next->along, order);
        if (MF_GEN_CHANCE(gen, "vector.permuted_sizes", 70))
            next->lanes = mf_dims_select(next->lanes, order);
    }
    return true;
}

static mf_dims choose_dimensions(mf_gen *gen, int rank, int count) {
    return MF_GEN_CHANCE(gen, "vector.minor_identity", 65)
               ? mf_dims_part(mf_dims_range(rank), rank - count, rank)
               : mf_gen_axes(gen, rank, count);
}

static void plan_read(mf_gen *gen, plan *next) {
    mf_dims shape = mf_shape_of(mf_as_tensor(next->base->type));
    int count = MF_GEN_CHANCE(gen, "vector.transfer_all_dimensions", 55) ? shape.count
                : MF_GEN_CHANCE(gen, "vector.transfer_one_element", 8)
                    ? 0
                    : (int)mf_gen_between(gen, MF_MIN(shape.count, 1), shape.count);
    next->along = choose_dimensions(gen, shape.count, count);
    next->lanes = mf_dims_select(shape, next->along);
    MF_EACH (d, next->lanes)
        if (!MF_GEN_CHANCE(gen, "vector.entire_transfer", 45))
            next->lanes.at[d] = mf_gen_between(gen, 1, next->lanes.at[d] + 1);
    if (count && count < 4 && MF_GEN_CHANCE(gen, "vector.broadcast_transfer", 15)) {
        int at = mf_choose(gen->choices, count + 1);
        next->along = mf_dims_splice(next->along, at, 0, MF_DIMS(BROADCAST));
        next->lanes = mf_dims_splice(next->lanes, at, 0, MF_DIMS(mf_gen_size_like(gen, shape)));
    }
}

/* Adds the indices, and gives what `in_bounds` may say of them on every input. */
static mf_dims add_indices(mf_gen *gen, mf_op *op, const plan *next) {
    mf_dims shape = mf_shape_of(mf_as_tensor(next->base->type)),
            bounded = mf_dims_filled(next->along.count, true);
    bool promises = MF_GEN_CHANCE(gen, "vector.in_bounds", 70);
    MF_EACH (d, shape) {
        int lane = mf_dims_find(next->along, d);
        int64_t slack = shape.at[d] - (lane < 0 ? 1 : next->lanes.at[lane]);
        bool overruns = slack < 0 || (lane >= 0 && MF_GEN_CHANCE(gen, "vector.overrun", 15));
        int64_t most = overruns ? shape.at[d] : slack;
        mf_value *index = next->indices[d];
        if (!index)
            index = mf_gen_start_index(
                gen, MF_GEN_CHANCE(gen, "vector.from_start", 45) ? 0 : mf_gen_between(gen, 0, most),
                most);
        mf_add_operand(op, index);
        if (lane >= 0)
            bounded.at[lane] =
                promises && !overruns && mf_get_index(mf_gen_contents(gen, index), 0) <= slack;
    }
    return bounded;
}

static bool generate_transfer(mf_gen *gen, const mf_op_kind *kind) {
    bool writing = kind->def->variant, buffer = MF_GEN_CHANCE(gen, "vector.transfer_buffer", 25);
    mf_value *vector = mf_gen_pick(gen, MF_STORED, 1, 3);
    mf_dims lanes = mf_shape_of(vector->type);
    plan next = {mf_gen_base(gen, writing ? vector->type->element : (mf_element){0},
                             writing ? lanes : MF_DIMS(lanes.at[0]), buffer)};
    if (!next.base)
        return false;
    const mf_type *base = mf_as_tensor(next.base->type);
    if (!MF_GEN_CHANCE(gen, "vector.like_transfer", 65) || !imitate(gen, &next, writing)) {
        next = (plan){next.base,
                      .along = choose_dimensions(gen, base->rank, writing ? lanes.count : 0),
                      .lanes = lanes};
        if (!writing)
            plan_read(gen, &next);
    }
    const mf_type *type = mf_vector_of(gen->arena, base->element, next.lanes);
    mf_op *op =
        writing ? MF_GEN_OP(gen, kind,
                            mf_types_equal(type, vector->type) ? vector : mf_gen_typed(gen, type),
                            next.base)
                : MF_GEN_OP(gen, kind, next.base);
    mf_set_dims(op, "in_bounds", add_indices(gen, op, &next));
    if (!writing)
        mf_add_operand(op, mf_gen_fresh(gen, mf_element_type(gen->arena, base), MF_STYLE(SMALL)));
    if (!writing || mf_is_tensor(next.base->type))
        mf_add_result(op, writing ? base : type);
    mf_dims masked = mf_dims_select(next.lanes, mask_dimensions(next.along));
    bool own_mask = masked.count && MF_GEN_CHANCE(gen, "vector.transfer_mask", 18);
    if (own_mask)
        mf_add_operand(op, mf_gen_mask(gen, masked));
    complete(op, next.along);
    return mf_gen_maskable(gen, op, own_mask ? MF_SCALAR_SHAPE : masked);
}

#define TRANSFER                                                                                   \
    .operands = 2, .results = MF_MANY, .traits = MF_VARIADIC | MF_MEMORY | MF_MAY_BE_UNDEFINED,    \
    .attrs = MF_ATTRS({"permutation_map", MF_AS_MAP},                                              \
                      {"in_bounds", MF_AS_BOOLS, MF_OPTIONAL, .as_array = true},                   \
                      {MF_SEGMENTS, MF_AS_ANY}),                                                   \
    .syntax = "@", .parse = parse_transfer, .print = print_transfer,                               \
    .fits_syntax = has_ranked_base, .infer = infer_transfer, .eval = eval_transfer,                \
    .generate = generate_transfer

const mf_op_def mf_vector_transfer_ops[] = {
    {"transfer_read", TRANSFER, .weight = 22},
    {"transfer_write", TRANSFER, .variant = true, .weight = 22},
    {0},
};
