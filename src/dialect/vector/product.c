/* Contractions, and their special cases. Each multiplies two vectors at every point of some loops,
 * and combines the products into an accumulator. */
#include "compute/convert.h"
#include "dialect/linalg/linalg.h"
#include "dialect/vector/vector.h"

const mf_attr_def mf_vector_iterator_type = {"iterator_type", MF_SPELL_CASE,
                                             MF_WORDS("parallel", "reduction")};

typedef struct {
    mf_dims extents;
    mf_dims loops[3]; /* of each dimension of the factors and of the result */
} nest;

static mf_status read_contraction(mf_inference *in, nest *loops) {
    const mf_attr *maps = mf_attr_of(in->op, "indexing_maps");
    mf_attr_list iterators = mf_attr_of(in->op, "iterator_types")->items;
    MF_REQUIRE(
        in, maps->kind == MF_ATTR_ARRAY && maps->items.count == 3 && iterators.count <= MF_MAX_RANK,
        "must have three indexing maps, and at most %d loops", MF_MAX_RANK);
    loops->extents = mf_dims_filled(iterators.count, MF_DYNAMIC);
    for (int i = 0; i < 3; i++) {
        const mf_attr *map = maps->items.items[i];
        mf_dims shape = mf_in_shape(in, i), *picked = &loops->loops[i];
        MF_REQUIRE(in,
                   map->kind == MF_ATTR_AFFINE && map->map->dimensions == iterators.count &&
                       mf_read_projection(map->map, picked) && picked->count == shape.count &&
                       mf_are_axes(*picked, iterators.count),
                   "map %d must give a loop of its own to each dimension of its operand", i);
        MF_EACH (d, shape) {
            int64_t *extent = &loops->extents.at[picked->at[d]];
            MF_REQUIRE(in, mf_sizes_compatible(*extent, shape.at[d]),
                       "operand %d has the shape %s, which does not suit the others", i,
                       mf_dims_text(shape).text);
            *extent = shape.at[d];
        }
    }
    MF_EACH (loop, iterators)
        MF_REQUIRE(in,
                   loops->extents.at[loop] != MF_DYNAMIC &&
                       (iterators.items[loop]->bits || mf_dims_find(loops->loops[2], loop) >= 0 ||
                        loops->extents.at[loop] == 1) &&
                       (!iterators.items[loop]->bits || mf_dims_find(loops->loops[2], loop) < 0),
                   "loop %d must index an operand, and the accumulator just if it is parallel",
                   loop);
    return MF_OK;
}

static mf_status infer_contract(mf_inference *in) {
    nest loops;
    const mf_type *total = mf_in(in, 2);
    MF_TRY(mf_require_vector(in, mf_in(in, 0), 1));
    MF_TRY(mf_require_vector(in, mf_in(in, 1), 1));
    MF_TRY(mf_require_same_element(in, 0, 1));
    MF_REQUIRE(in, total->vector || total->kind == MF_TYPE_SCALAR,
               "its accumulator must be a vector or a scalar");
    MF_TRY(mf_require_kind(in, total->element));
    MF_TRY(read_contraction(in, &loops));
    MF_TRY(mf_require_outer_mask(in, loops.extents));
    return mf_give(in, total);
}

/* Factors take the result's type first, integers with their sign. */
static mf_tensor *products_of(mf_frame *frame, const mf_op *op, const nest *loops) {
    mf_element element = mf_result_type(op, 0)->element;
    mf_numerics numerics = mf_regrouping_numerics(frame);
    mf_tensor *factors[2];
    for (int i = 0; i < 2; i++) {
        const mf_tensor *given = mf_operand(frame, op, i);
        mf_tensor *converted = mf_convert(&numerics, given, element), *promoted = converted;
        if (mf_is_bool(given->element) && !mf_is_bool(element)) {
            promoted = mf_elementwise(&numerics, &mf_kernel_negate, converted, NULL);
            mf_release(converted);
        }
        factors[i] = mf_broadcast(promoted, loops->loops[i], loops->extents);
        mf_release(promoted);
    }
    mf_tensor *products =
        mf_elementwise(&numerics, mf_is_bool(element) ? &mf_kernel_and : &mf_kernel_multiply,
                       factors[0], factors[1]);
    mf_release(factors[0]);
    mf_release(factors[1]);
    return products;
}

static mf_status eval_nest(mf_frame *frame, const mf_op *op, const nest *loops) {
    const mf_tensor *mask, *start = op->operands.count == 3 ? mf_operand(frame, op, 2) : NULL;
    MF_TRY(mf_read_mask(frame, op, -1, &mask));
    MF_TRY(mf_afford(frame, op, mf_result_type(op, 0)->element, loops->extents));
    mf_tensor *products = products_of(frame, op, loops),
              *result = mf_combine_lanes(frame, op, products, loops->loops[2], start, mask);
    mf_release(products);
    mf_bound open = mf_open(&frame->numerics, "the lane is masked off, and has no accumulator");
    for (int64_t lane = 0;
         !start && lane < result->count && mf_is_recorded(&frame->numerics, &open); lane++)
        if (!mf_is_lane_on(mask, lane))
            mf_set_bound(result, lane, &open);
    return mf_yield(frame, op, result);
}

static mf_status eval_contract(mf_frame *frame, const mf_op *op) {
    nest loops;
    mf_arena arena = {0};
    mf_inference in = mf_inference_of(op, &arena, frame->error);
    mf_status status = read_contraction(&in, &loops);
    mf_arena_free(&arena);
    return status == MF_OK ? eval_nest(frame, op, &loops) : status;
}

/* Each dimension of the first factor is a batch, is summed, or is its own. */
static nest choose_nest(mf_gen *gen, mf_dims left) {
    enum { BATCH, SUMMED, OWN };
    int summed = mf_choose(gen->choices, left.count),
        own = MF_GEN_CHANCE(gen, "vector.matrix_on_right", 65);
    mf_dims right = {0}, kept = {0}, extents = left;
    MF_EACH (d, left) {
        int role = d == summed                                 ? SUMMED
                   : MF_GEN_CHANCE(gen, "vector.own_loop", 65) ? OWN
                                                               : mf_choose(gen->choices, OWN);
        if (role != OWN)
            mf_dims_push(&right, d);
        if (role != SUMMED)
            mf_dims_push(&kept, d);
    }
    if (own) {
        mf_dims_push(&right, extents.count);
        mf_dims_push(&kept, extents.count);
        mf_dims_push(&extents, mf_gen_size_like(gen, left));
    }
    /* The usual order of loops has the parallel ones first. */
    mf_dims order = MF_GEN_CHANCE(gen, "vector.usual_loops", 75)
                        ? mf_dims_join(kept, mf_dims_others(extents.count, kept))
                        : mf_gen_axes(gen, extents.count, extents.count);
    nest loops = {mf_dims_select(extents, order), {mf_dims_range(left.count), right, kept}};
    for (int i = 0; i < 3; i++) {
        int rank = loops.loops[i].count;
        if (i && MF_GEN_CHANCE(gen, "vector.permuted_operand", 40))
            loops.loops[i] = mf_dims_select(loops.loops[i], mf_gen_axes(gen, rank, rank));
        loops.loops[i] = mf_dims_select(mf_dims_inverse(order), loops.loops[i]);
    }
    return loops;
}

static bool generate_contract(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *left = mf_gen_pick(gen, MF_SIGNED_INTS | MF_FLOATS, 1, 3);
    mf_element element = left->type->element, wide = element;
    nest loops = choose_nest(gen, mf_shape_of(left->type));
    if (element.bits < 32 && MF_GEN_CHANCE(gen, "vector.wider_total", 40))
        wide = mf_is_integer(element) ? MF_I32 : MF_F32;
    mf_value *right = mf_gen_lanes(gen, element, mf_dims_select(loops.extents, loops.loops[1]));
    if (MF_GEN_CHANCE(gen, "vector.extended_factors", 40)) {
        left = mf_arith_convert(gen, left, wide);
        right = mf_arith_convert(gen, right, wide);
    }
    const mf_type *type = mf_vector_or_scalar(
        gen->arena, mf_vector_of(gen->arena, wide, loops.extents), loops.loops[2]);
    mf_value *total = MF_GEN_CHANCE(gen, "vector.zero_total", 25) ? mf_arith_number(gen, type, 0)
                                                                  : mf_gen_typed(gen, type);
    mf_op *op = MF_GEN_OP(gen, kind, left, right, total);
    if (!op)
        return false;
    mf_affine_map maps[3];
    for (int i = 0; i < 3; i++)
        maps[i] = mf_projection(gen->arena, loops.extents.count, loops.loops[i]);
    mf_set_indexing_maps(op, maps, 3);
    mf_set_iterator_types(op, loops.extents.count, loops.loops[2]);
    mf_add_result(op, type);
    mf_set_int(op, "kind", 0);
    if (MF_GEN_CHANCE(gen, "vector.odd_contraction", 25))
        mf_gen_combining_kind(gen, op);
    return mf_gen_maskable(gen, op, loops.extents);
}

/* The second factor may be a scalar. */
static const mf_type *outer_type(mf_arena *arena, const mf_type *left, const mf_type *right) {
    mf_type *type = (mf_type *)mf_vector_of(arena, left->element,
                                            mf_dims_join(mf_shape_of(left), mf_shape_of(right)));
    type->scalable = left->scalable | right->scalable << 1;
    return type;
}

static bool parse_outer_types(mf_parser *parser, mf_op *op) {
    mf_types types = {0};
    if (!mf_parse_types(parser, &types))
        return false;
    if (types.count != 2)
        return mf_parse_error(parser, op->location, "'%s' needs the types of two factors",
                              op->name);
    mf_add_result(op, outer_type(parser->arena, types.items[0], types.items[1]));
    if (op->operands.count == 3)
        mf_push_in(parser->arena, &types, mf_result_type(op, 0));
    return mf_type_operands(parser, op, 0, types);
}

static void print_outer_types(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " ");
    mf_print_operand_types(printer, op, 0, 2);
}

static mf_status infer_outer(mf_inference *in) {
    const mf_type *left = mf_in(in, 0), *right = mf_in(in, 1);
    MF_REQUIRE(in,
               left->vector && left->rank == 1 &&
                   (right->vector ? right->rank == 1 : right->kind == MF_TYPE_SCALAR) &&
                   in->operands.count <= 3,
               "takes a vector of rank 1, another or a scalar, and perhaps an accumulator");
    MF_TRY(mf_require_same_element(in, 0, 1));
    MF_TRY(mf_require_kind(in, left->element));
    const mf_type *type = outer_type(in->arena, left, right);
    if (in->operands.count == 3)
        MF_TRY(mf_require_lanes(in, mf_in(in, 2), type->element, mf_shape_of(type)));
    MF_TRY(mf_require_outer_mask(in, mf_shape_of(type)));
    return mf_give(in, type);
}

static mf_status eval_outer(mf_frame *frame, const mf_op *op) {
    mf_dims shape = mf_result_shape(frame, op, 0), all = mf_dims_range(shape.count);
    return eval_nest(frame, op, &(nest){shape, {MF_DIMS(0), mf_dims_part(all, 1, all.count), all}});
}

static bool generate_outer(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *left = mf_gen_pick(gen, MF_SIGNED_INTS | MF_FLOATS, 1, 1),
             *right = MF_GEN_CHANCE(gen, "vector.scalar_factor", 25)
                          ? mf_gen_typed(gen, mf_element_type(gen->arena, left->type))
                          : mf_gen_lanes(gen, left->type->element,
                                         MF_DIMS(mf_gen_size_like(gen, mf_shape_of(left->type))));
    const mf_type *type = outer_type(gen->arena, left->type, right->type);
    mf_op *op = MF_GEN_OP(gen, kind, left, right);
    mf_add_result(op, type);
    if (!MF_GEN_CHANCE(gen, "vector.accumulator", 60))
        return mf_gen_emit(gen, op);
    mf_add_operand(op, mf_gen_typed(gen, type));
    mf_gen_combining_kind(gen, op);
    return mf_gen_maskable(gen, op, mf_shape_of(type));
}

const mf_op_def mf_vector_product_ops[] = {
    {"contract", .operands = 3, .results = 1,
     .attrs = MF_ATTRS({"indexing_maps", MF_AS_ANY},
                       {"iterator_types", MF_AS_CASES, MF_REQUIRED, &mf_vector_iterator_type},
                       MF_KIND_ATTR(MF_OPTIONAL)),
     .syntax = "@indexing_maps,iterator_types,kind % , % , % attrs : !0 , !1 types? into !r,2",
     .parse = mf_linalg_parse_traits, .print = mf_linalg_print_traits, .infer = infer_contract,
     .eval = eval_contract, .generate = generate_contract, .weight = 12},
    {"outerproduct", .operands = 2, .results = 1, .traits = MF_VARIADIC,
     .attrs = MF_ATTRS(MF_KIND_ATTR(MF_OPTIONAL)), .syntax = "%* attrs : @",
     .parse = parse_outer_types, .print = print_outer_types, .infer = infer_outer,
     .eval = eval_outer, .generate = generate_outer, .weight = 5},
    {0},
};
