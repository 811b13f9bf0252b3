/* What the generators of arith and its neighbours build with. */
#include "dialect/arith/arith.h"

mf_value *mf_arith_number(mf_gen *gen, const mf_type *type, double number) {
    return mf_gen_splat(gen, type, mf_scalar_of(type->element, number));
}

mf_value *mf_arith_compare(mf_gen *gen, mf_arith_predicate predicate, mf_value *left,
                           mf_value *right) {
    mf_op *op = MF_GEN_OP(gen, mf_gen_kind(gen, "arith.cmpi"), left, right);
    if (op)
        mf_set_int(op, "predicate", predicate);
    return mf_gen_emit(gen, op);
}

static mf_value *cast(mf_gen *gen, const char *name, mf_value *value, mf_element element) {
    return value ? mf_gen_emit_as(gen, MF_GEN_OP(gen, mf_gen_kind(gen, name), value),
                                  mf_with_element(gen->arena, value->type, element))
                 : NULL;
}

mf_value *mf_arith_convert(mf_gen *gen, mf_value *value, mf_element to) {
    if (!value || mf_same_element(value->type->element, to))
        return value;
    mf_element from = value->type->element;
    bool is_signed = MF_GEN_CHANCE(gen, "arith.signed_cast", 60),
         indices = from.kind == MF_KIND_INDEX || to.kind == MF_KIND_INDEX;
    if (mf_is_integer(from) && mf_is_integer(to))
        return cast(gen,
                    indices               ? (is_signed ? "arith.index_cast" : "arith.index_castui")
                    : to.bits < from.bits ? "arith.trunci"
                    : is_signed           ? "arith.extsi"
                                          : "arith.extui",
                    value, to);
    if (indices)
        return mf_arith_convert(gen, mf_arith_convert(gen, value, MF_I32), to);
    if (mf_is_integer(from))
        return cast(gen, is_signed ? "arith.sitofp" : "arith.uitofp", value, to);
    if (mf_is_integer(to))
        return cast(gen, "arith.fptosi", value, to);
    if (from.bits == to.bits)
        value = cast(gen, "arith.extf", value, MF_F32);
    return cast(gen, to.bits > from.bits ? "arith.extf" : "arith.truncf", value, to);
}

/* A row that is not elementwise takes scalars only. */
mf_value *mf_arith_pick(mf_gen *gen, const mf_op_kind *kind) {
    const mf_op_def *def = kind->def;
    return mf_gen_pick(gen, def->takes, 0, def->traits & MF_ELEMENTWISE ? MF_MAX_RANK : 0);
}

static mf_value *edge_constant(mf_gen *gen, const mf_type *type) {
    static const double floats[] = {0, -0.0, 1, -1, 2, 0.5, INFINITY, -INFINITY, NAN};
    mf_element element = type->element;
    if (MF_GEN_CHANCE(gen, "arith.edge_splat", 50))
        return mf_gen_splat(gen, type, mf_choose_scalar(gen->choices, element, MF_STYLE(NOTABLE)));
    if (mf_is_inexact(element))
        return mf_arith_number(gen, type, MF_CHOOSE_FROM(gen->choices, floats));
    uint64_t least = mf_lowest(element).u, most = mf_highest(element).u;
    uint64_t integers[] = {least, least + 1, most, UINT64_MAX, 1, most / 4 * 3, least + most / 4};
    return mf_gen_splat(gen, type, mf_wrap(element, MF_CHOOSE_FROM(gen->choices, integers)));
}

/* What went into `value`, as in (x + y) - y, or a like cast of something else. */
static mf_value *relative_of(mf_gen *gen, const mf_value *value) {
    const mf_op *maker = value->op;
    if (!maker || !maker->operands.count || !mf_has_trait(maker, MF_ELEMENTWISE))
        return NULL;
    mf_value *source = mf_operand_value(maker, mf_choose(gen->choices, maker->operands.count));
    if (maker->def->generate == mf_arith_generate_cast)
        return cast(gen, maker->name, mf_gen_typed(gen, source->type), value->type->element);
    return mf_types_equal(source->type, value->type) ? source : NULL;
}

mf_value *mf_arith_partner(mf_gen *gen, mf_value *first) {
    int style = mf_choose(gen->choices, 100);
    mf_value *partner = style < 5    ? first
                        : style < 25 ? relative_of(gen, first)
                        : style < 55 ? edge_constant(gen, first->type)
                                     : NULL;
    return partner ? partner : mf_gen_typed(gen, first->type);
}

static bool has_attr(const mf_op *op, const char *name) {
    return mf_find_spec(op->def, mf_span_of(name)) != NULL;
}

mf_value *mf_arith_emit(mf_gen *gen, mf_op *op) {
    static const int fastmath[] = {MF_NNAN, MF_NINF,       MF_NSZ, MF_CONTRACT, MF_REASSOC | MF_NSZ,
                                   MF_ARCP, 2 * MF_AFN - 1};
    if (!op || gen->attempt > 0)
        return mf_gen_emit(gen, op);
    if (has_attr(op, "overflowFlags") && MF_GEN_CHANCE(gen, "arith.overflow_flags", 35))
        mf_set_int(op, "overflowFlags", mf_gen_between(gen, MF_NSW, MF_NSW | MF_NUW));
    if (has_attr(op, "isExact") && MF_GEN_CHANCE(gen, "arith.exact", 25))
        mf_set_attr(op, "isExact", mf_keep_attr(gen->arena, (mf_attr){.kind = MF_ATTR_UNIT}));
    if (has_attr(op, "fastmath") && MF_GEN_CHANCE(gen, "arith.fastmath", 12))
        mf_set_attr(op, "fastmath",
                    mf_enum_attr(gen->arena, "arith", &mf_arith_fastmath,
                                 MF_CHOOSE_FROM(gen->choices, fastmath)));
    return mf_gen_emit(gen, op);
}

mf_value *mf_arith_emit_poison(mf_gen *gen, mf_op *op) {
    double sharpness = gen->config.least_sharpness;
    gen->config.least_sharpness = 0;
    mf_value *poison = mf_gen_emit(gen, op);
    gen->config.least_sharpness = sharpness;
    gen->pool.count -= poison != NULL;
    return poison;
}

mf_value *mf_arith_mask(mf_gen *gen, mf_value *value, mf_value *poison) {
    bool taken = MF_GEN_CHANCE(gen, "arith.mask_taken", 50);
    mf_value *condition =
        mf_gen_fresh(gen, mf_scalar_type(gen->arena, MF_I1), MF_WHOLE(taken, taken));
    return MF_GEN(gen, "arith.select", condition, taken ? value : poison, taken ? poison : value);
}

static mf_value *some_element(mf_gen *gen, mf_value *tensor) {
    mf_dims shape = mf_shape_of(tensor->type);
    mf_value *operands[1 + MF_MAX_RANK] = {tensor};
    MF_EACH (d, shape)
        operands[1 + d] =
            mf_arith_number(gen, mf_scalar_type(gen->arena, MF_INDEX),
                            (double)mf_gen_between(gen, 0, MF_MAX(shape.at[d] - 1, 0)));
    return mf_gen_emit(
        gen, mf_gen_op_of(gen, mf_gen_kind(gen, "tensor.extract"), operands, 1 + shape.count));
}

/* Another shape is reached through one element. */
static mf_value *adapt(mf_gen *gen, mf_value *value, const mf_type *type) {
    if (value->type->kind == type->kind &&
        mf_dims_equal(mf_shape_of(value->type), mf_shape_of(type)))
        return mf_arith_convert(gen, value, type->element);
    value = mf_arith_convert(gen, mf_is_tensor(value->type) ? some_element(gen, value) : value,
                             type->element);
    return mf_is_tensor(type)
               ? mf_gen_emit_as(gen, MF_GEN_OP(gen, mf_gen_kind(gen, "tensor.splat"), value), type)
               : value;
}

#define INT(bits)                                                                                  \
    { MF_KIND_SIGNLESS, bits, 0 }
#define INDEX                                                                                      \
    { MF_KIND_INDEX, 64, 0 }
#define FLOAT(bits, format)                                                                        \
    { MF_KIND_FLOAT, bits, MF_FORMAT_##format }

static const mf_element elements[] = {
    INT(1),         INT(1),         INT(2),         INT(4),          INT(7),         INT(8),
    INT(8),         INT(8),         INT(16),        INT(16),         INT(32),        INT(32),
    INT(32),        INT(33),        INT(64),        INT(64),         INDEX,          INDEX,
    INDEX,          INDEX,          FLOAT(16, F16), FLOAT(16, BF16), FLOAT(32, F32), FLOAT(32, F32),
    FLOAT(32, F32), FLOAT(64, F64), {MF_KIND_NONE},
};

MF_DEFINE_WEIGHT(scalars, "arith.scalars", 90);

const mf_dialect_gen mf_arith_gen = {
    .dialects = MF_WORDS("arith", "math", "index", "ub", "scf", "cf", "tensor", "func"),
    .elements = elements,
    .scalars = &scalars,
    .adapt = adapt};
