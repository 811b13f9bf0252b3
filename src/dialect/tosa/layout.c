/* The ops that only move elements. */
#include "dialect/tosa/generate.h"

static bool is_known(mf_dims list) {
    return mf_dims_find(list, MF_DYNAMIC) < 0;
}

static int choose_axis(mf_gen *gen, const mf_value *x) {
    return mf_choose(gen->choices, x->type->rank);
}

static bool generate_concat(mf_gen *gen, const mf_op_kind *kind) {
    enum { MOST_PIECES = 4 };
    mf_value *x = mf_tosa_pick(gen, kind, 1, MF_MAX_RANK), *pieces[MOST_PIECES];
    mf_dims shape = mf_tosa_shape_of(x);
    int count = MF_GEN_CHANCE(gen, "tosa.concat.pair", 60)
                    ? 2
                    : 1 + mf_choose(gen->choices, MOST_PIECES),
        own = mf_choose(gen->choices, count),
        axis = x->op && x->op->kind == kind && MF_GEN_CHANCE(gen, "tosa.concat.same_axis", 60)
                   ? (int)mf_int_of(x->op, "axis")
                   : choose_axis(gen, x);
    for (int i = 0; i < count; i++) {
        if (MF_GEN_CHANCE(gen, "tosa.concat.other_size", 50))
            shape.at[axis] = mf_gen_between(gen, 1, 3);
        pieces[i] = i == own ? x : mf_tosa_typed(gen, x->type->element, shape);
    }
    mf_op *op = mf_gen_op_of(gen, kind, pieces, count);
    mf_tosa_add_axis(gen, op, axis);
    return mf_gen_emit(gen, op);
}

static mf_status infer_pad(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), padding;
    MF_TRY(mf_tosa_list(in, "padding", 1, 2 * shape.count, &padding));
    if (in->operands.count > 2 && !mf_in(in, 0)->foreign)
        MF_TRY(mf_require_same_element(in, 0, 2));
    MF_EACH (d, shape) {
        mf_dims terms = MF_DIMS(shape.at[d], padding.at[2 * d], padding.at[2 * d + 1]);
        MF_REQUIRE(in, !is_known(terms) || (terms.at[1] >= 0 && terms.at[2] >= 0),
                   "its padding may not be negative");
        shape.at[d] = is_known(terms)
                          ? mf_size_add(terms.at[0], mf_size_add(terms.at[1], terms.at[2]))
                          : MF_DYNAMIC;
    }
    return mf_give_shaped(in, mf_in(in, 0), shape);
}

/* Without a constant, it pads with the zero point. */
static mf_status compute_pad(mf_step *s) {
    mf_term x = mf_arg(s, 0), filler;
    mf_dims padding = mf_tosa_list_at(s, "padding", 1), low = x->shape;
    MF_EACH (d, low)
        low.at[d] = padding.at[2 * d];
    if (s->op->operands.count > 2) {
        MF_CHECK(s, mf_arg(s, 2)->count == 1, "needs one number to pad with");
        filler = reshaped(s, mf_arg(s, 2), MF_SCALAR_SHAPE);
    } else {
        int64_t zero_point;
        MF_TRY(mf_tosa_zero_point(s, "input_zp", 2, x->element, &zero_point));
        filler = mf_keep(s, mf_tensor_filled(x->element, MF_SCALAR_SHAPE,
                                             mf_scalar_of(x->element, (double)zero_point)));
    }
    return mf_out_new(s, mf_pad(x, filler, low, mf_dims_filled(low.count, 0), mf_out_shape(s, 0)));
}

/* What a window that follows might take over: zero, or the least of the type. */
static mf_value *choose_filler(mf_gen *gen, mf_element element, mf_dims shape) {
    const mf_type *type = mf_tensor_type(gen->arena, element, shape);
    if (MF_GEN_CHANCE(gen, "tosa.pad.any_filler", 45))
        return mf_gen_fresh(gen, type, mf_gen_recipe(gen, element));
    return mf_gen_splat(
        gen, type, MF_GEN_CHANCE(gen, "tosa.pad.zero", 65) ? (mf_scalar){0} : mf_lowest(element));
}

static bool generate_pad(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 1, 5);
    mf_element element = x->type->element;
    int rank = x->type->rank;
    bool spatial = rank == 4 && MF_GEN_CHANCE(gen, "tosa.pad.spatial", 75);
    mf_dims padding = {0};
    for (int i = 0; i < 2 * rank; i++)
        mf_dims_push(&padding,
                     (spatial && (i < 2 || i >= 6)) || MF_GEN_CHANCE(gen, "tosa.pad.none", 45)
                         ? 0
                         : mf_gen_between(gen, 1, 2));
    mf_op *op = MF_GEN_OP(gen, kind, x);
    if (mf_tosa_has_operands(gen)) {
        mf_tosa_add_list(gen, op, "padding", padding);
        mf_add_operand(op, choose_filler(gen, element, MF_DIMS(1)));
        return mf_gen_emit(gen, op);
    }
    mf_tosa_add_constant(gen, op, mf_choose(gen->choices, 2) ? MF_I32 : MF_I64, MF_DIMS(rank, 2),
                         padding.at);
    if (MF_GEN_CHANCE(gen, "tosa.pad.constant", 60)) {
        mf_add_operand(op, choose_filler(gen, element, MF_SCALAR_SHAPE));
    } else if (element.bits == 8) {
        mf_named_attrs fields = {0};
        mf_put_attr(gen->arena, &fields, "input_zp",
                    mf_int_attr(gen->arena, mf_tosa_choose_zero_point(gen, element)));
        mf_set_attr(op, "quantization_info",
                    mf_record_attr(gen->arena, "tosa", &mf_tosa_pad_quant, fields));
    }
    return mf_gen_emit(gen, op);
}

/* One size may be -1, for whatever the others leave. */
static mf_status infer_reshape(mf_inference *in) {
    mf_dims shape;
    MF_TRY(mf_tosa_list(in, "new_shape", 1, MF_MANY, &shape));
    int open = mf_dims_find(shape, -1);
    bool known = is_known(shape) && mf_is_static(mf_in(in, 0));
    if (open >= 0)
        shape.at[open] = 1;
    MF_EACH (d, shape)
        MF_REQUIRE(in, shape.at[d] >= 0 || shape.at[d] == MF_DYNAMIC,
                   "may have only one size of -1");
    int64_t count = known ? mf_dims_product(mf_in_shape(in, 0)) : 0,
            others = known ? mf_dims_product(shape) : 0;
    if (open >= 0)
        shape.at[open] = others ? count / others : MF_DYNAMIC;
    MF_REQUIRE(in, !known || (is_known(shape) && mf_dims_product(shape) == count),
               "cannot make %s of %s", mf_dims_text(shape).text, mf_type_text(mf_in(in, 0)).text);
    return mf_give_shaped(in, mf_in(in, 0), shape);
}

static bool generate_reshape(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 0, MF_MAX_RANK);
    mf_dims shape = {0}, old = mf_tosa_shape_of(x);
    int64_t left = mf_dims_product(old);
    if (!left)
        return false;
    if (MF_GEN_CHANCE(gen, "tosa.reshape.units_only", 35)) {
        MF_EACH (d, old)
            if (old.at[d] != 1)
                mf_dims_push(&shape, old.at[d]);
    } else {
        for (int rank = (int)mf_gen_between(gen, 1, 4); rank > 0; rank--) {
            int64_t size = rank == 1 ? left : mf_gen_between(gen, 1, MF_MIN(left, 8));
            while (left % size)
                size--;
            mf_dims_push(&shape, size);
            left /= size;
        }
    }
    while (shape.count < 4 && MF_GEN_CHANCE(gen, "tosa.reshape.unit", 40))
        shape = mf_dims_splice(shape, mf_choose(gen->choices, shape.count + 1), 0, MF_DIMS(1));
    if (shape.count && !mf_tosa_keeps_to_specification(gen) &&
        MF_GEN_CHANCE(gen, "tosa.reshape.open_size", 15))
        shape.at[mf_choose(gen->choices, shape.count)] = -1;
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_tosa_add_list(gen, op, "new_shape", shape);
    return mf_gen_emit(gen, op);
}

static mf_status infer_reverse(mf_inference *in) {
    MF_TRY(mf_require_axes(in, "axis", MF_DIMS(mf_int_of(in->op, "axis")), mf_in(in, 0)->rank));
    return mf_infer_operands(in);
}

static mf_status compute_reverse(mf_step *s) {
    return mf_out_new(s, mf_reverse(mf_arg(s, 0), MF_DIMS(mf_int_of(s->op, "axis"))));
}

static bool generate_reverse(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 1, MF_MAX_RANK);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_tosa_add_axis(gen, op, choose_axis(gen, x));
    return mf_gen_emit(gen, op);
}

/* A size of -1 runs to the end. */
static mf_status infer_slice(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), start, size;
    MF_TRY(mf_tosa_list(in, "start", 1, shape.count, &start));
    MF_TRY(mf_tosa_list(in, "size", 2, shape.count, &size));
    MF_EACH (d, shape) {
        bool known = is_known(MF_DIMS(shape.at[d], start.at[d], size.at[d]));
        if (size.at[d] == -1)
            size.at[d] = known ? shape.at[d] - start.at[d] : MF_DYNAMIC;
        MF_REQUIRE(in,
                   !known || (start.at[d] >= 0 && size.at[d] > 0 &&
                              start.at[d] + size.at[d] <= shape.at[d]),
                   "leaves its operand in dimension %d", d);
    }
    return mf_give_shaped(in, mf_in(in, 0), size);
}

static mf_status compute_slice(mf_step *s) {
    mf_dims shape = mf_out_shape(s, 0);
    return mf_out_new(s, mf_slice(mf_arg(s, 0), mf_tosa_list_at(s, "start", 1),
                                  mf_dims_filled(shape.count, 1), shape));
}

static bool generate_slice(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 1, MF_MAX_RANK);
    mf_dims size = mf_tosa_shape_of(x), start = mf_dims_filled(size.count, 0);
    if (!mf_dims_product(size))
        return false;
    MF_EACH (d, size) {
        if (MF_GEN_CHANCE(gen, "tosa.slice.whole", 45))
            continue;
        start.at[d] = mf_gen_between(gen, 0, size.at[d] - 1);
        size.at[d] = mf_gen_between(gen, 1, size.at[d] - start.at[d]);
    }
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_tosa_add_list(gen, op, "start", start);
    mf_tosa_add_list(gen, op, "size", size);
    return mf_gen_emit(gen, op);
}

static mf_status infer_tile(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), multiples;
    MF_TRY(mf_tosa_list(in, "multiples", 1, shape.count, &multiples));
    MF_EACH (d, shape) {
        MF_REQUIRE(in, multiples.at[d] > 0 || multiples.at[d] == MF_DYNAMIC,
                   "its multiples must be positive");
        shape.at[d] = is_known(MF_DIMS(shape.at[d], multiples.at[d]))
                          ? mf_size_multiply(shape.at[d], multiples.at[d])
                          : MF_DYNAMIC;
    }
    return mf_give_shaped(in, mf_in(in, 0), shape);
}

static mf_status compute_tile(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    mf_dims multiples = mf_tosa_list_at(s, "multiples", 1), shape = x->shape;
    MF_EACH (d, shape) {
        int64_t outer = mf_dims_product(mf_dims_part(shape, 0, d)),
                inner = mf_dims_product(mf_dims_part(shape, d, shape.count));
        x = mf_spread(s, reshaped(s, x, MF_DIMS(outer, 1, inner)),
                      MF_DIMS(outer, multiples.at[d], inner));
        shape.at[d] *= multiples.at[d];
    }
    return mf_out(s, reshaped(s, x, shape));
}

static bool generate_tile(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, 1, 4);
    mf_dims multiples = mf_tosa_shape_of(x);
    MF_EACH (d, multiples)
        multiples.at[d] = MF_GEN_CHANCE(gen, "tosa.tile.once", 55) ? 1 : mf_gen_between(gen, 2, 3);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    mf_tosa_add_list(gen, op, "multiples", multiples);
    return mf_gen_emit(gen, op);
}

static mf_status infer_transpose(mf_inference *in) {
    mf_dims shape = mf_in_shape(in, 0), order;
    MF_TRY(mf_tosa_list(in, "perms", 1, shape.count, &order));
    if (!is_known(order))
        return mf_give_shaped(in, mf_in(in, 0), order);
    MF_TRY(mf_require_axes(in, "perms", order, shape.count));
    return mf_give_shaped(in, mf_in(in, 0), mf_dims_select(shape, order));
}

static mf_status compute_transpose(mf_step *s) {
    return mf_out_new(s, mf_transpose(mf_arg(s, 0), mf_tosa_list_at(s, "perms", 1)));
}

/* The order that would undo a transpose a few ops before `x`, if there is one. */
static bool find_inverse(const mf_op_kind *kind, const mf_value *x, mf_dims *order) {
    enum { FURTHEST = 3 };
    const mf_op *op = x->op;
    for (int i = 0; i < FURTHEST && op && op->kind != kind && op->operands.count; i++)
        op = mf_operand_value(op, 0)->op;
    mf_dims earlier;
    if (!op || op->kind != kind ||
        !mf_read_dims(op->operands.count > 1 ? mf_constant_attr(mf_operand_value(op, 1))
                                             : mf_attr_of(op, "perms"),
                      &earlier) ||
        earlier.count != x->type->rank || !mf_are_axes(earlier, earlier.count))
        return false;
    *order = mf_dims_inverse(earlier);
    return true;
}

static bool generate_transpose(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *x = mf_tosa_pick(gen, kind, MF_GEN_CHANCE(gen, "tosa.transpose.matrix", 90) ? 2 : 1,
                               MF_MAX_RANK);
    int rank = x->type->rank;
    mf_dims order;
    if (!MF_GEN_CHANCE(gen, "tosa.transpose.undoes", 50) || !find_inverse(kind, x, &order))
        order = mf_gen_axes(gen, rank, rank);
    mf_op *op = MF_GEN_OP(gen, kind, x);
    if (mf_tosa_has_operands(gen))
        mf_set_attr(op, "perms", mf_list_attr(gen->arena, MF_I32, order.at, rank));
    else
        mf_tosa_add_constant(gen, op, MF_I32, MF_DIMS(rank), order.at);
    return mf_gen_emit(gen, op);
}

#define LIST(name)                                                                                 \
    { name, MF_AS_DIMS, MF_OPTIONAL }
#define LAYOUT(name, infer_, generate, weight)                                                     \
    name, .operands = 1, .results = 1, .takes = MF_TOSA_ANY | MF_QUANTIZED, MF_TOSA_SYNTAX,        \
          .infer = (infer_), MF_TOSA_MADE_BY(generate, weight, MF_TOSA_ALL_TYPES)

const mf_op_def mf_tosa_layout_ops[] = {
    {LAYOUT("concat", mf_infer_concatenate, generate_concat, 9), .traits = MF_VARIADIC,
     .attrs = MF_ATTRS({"axis", MF_AS_INT}), .eval = mf_eval_concatenate},
    {LAYOUT("pad", infer_pad, generate_pad, 8), .traits = MF_VARIADIC, .shape_operands = 2,
     .attrs = MF_ATTRS(MF_TOSA_QUANTIZATION), MF_COMPOSITE(compute_pad)},
    {LAYOUT("reshape", infer_reshape, generate_reshape, 12), .traits = MF_VARIADIC,
     .shape_operands = 2, .attrs = MF_ATTRS(LIST("new_shape")), .eval = mf_eval_reshape},
    {LAYOUT("reverse", infer_reverse, generate_reverse, 5), .attrs = MF_ATTRS({"axis", MF_AS_INT}),
     MF_COMPOSITE(compute_reverse)},
    {LAYOUT("slice", infer_slice, generate_slice, 9), .traits = MF_VARIADIC, .shape_operands = 6,
     .attrs = MF_ATTRS(LIST("start"), LIST("size")), MF_COMPOSITE(compute_slice)},
    {LAYOUT("tile", infer_tile, generate_tile, 6), .traits = MF_VARIADIC, .shape_operands = 2,
     .attrs = MF_ATTRS(LIST("multiples")), MF_COMPOSITE(compute_tile)},
    {LAYOUT("transpose", infer_transpose, generate_transpose, 12), .traits = MF_VARIADIC,
     .shape_operands = 2, .attrs = MF_ATTRS({"perms", MF_AS_ANY, MF_OPTIONAL}),
     MF_COMPOSITE(compute_transpose)},
    {0},
};
