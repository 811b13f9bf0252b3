/* What StableHLO's generators build with. */
#include "dialect/stablehlo/stablehlo.h"

static mf_op *begin(mf_gen *gen, const char *name, mf_value *operand) {
    return MF_GEN_OP(gen, mf_gen_kind(gen, name), operand);
}

void mf_hlo_set_record(mf_op *op, const char *name, const mf_dims *fields, int count) {
    mf_arena *arena = &op->module->arena;
    const mf_attr_def *def = mf_find_spec(op->def, mf_span_of(name))->def;
    mf_named_attrs named = {0};
    for (int i = 0; i < count; i++)
        if (fields[i].count)
            mf_put_attr(arena, &named, def->words[i],
                        fields[i].count < 0 ? mf_int_attr(arena, fields[i].at[0])
                                            : mf_dims_attr(arena, fields[i]));
    mf_set_attr(op, name, mf_record_attr(arena, op->kind->dialect->name, def, named));
}

mf_value *mf_hlo_convert(mf_gen *gen, mf_value *value, mf_element element) {
    return value ? mf_gen_emit_as(gen, begin(gen, "convert", value),
                                  mf_with_element(gen->arena, value->type, element))
                 : NULL;
}

mf_value *mf_hlo_reshape(mf_gen *gen, mf_value *value, mf_dims shape) {
    return value ? mf_gen_emit_as(gen, begin(gen, "reshape", value),
                                  mf_with_shape(gen->arena, value->type, shape))
                 : NULL;
}

mf_value *mf_hlo_broadcast(mf_gen *gen, mf_value *value, mf_dims dimensions, mf_dims shape) {
    mf_op *op = begin(gen, "broadcast_in_dim", value);
    if (!op)
        return NULL;
    mf_set_dims(op, "broadcast_dimensions", dimensions);
    return mf_gen_emit_as(gen, op, mf_with_shape(gen->arena, value->type, shape));
}

mf_value *mf_hlo_slice(mf_gen *gen, mf_value *value, mf_dims starts, mf_dims limits,
                       mf_dims strides) {
    mf_op *op = begin(gen, "slice", value);
    if (!op)
        return NULL;
    mf_set_dims(op, "start_indices", starts);
    mf_set_dims(op, "limit_indices", limits);
    mf_set_dims(op, "strides", strides);
    return mf_gen_emit(gen, op);
}

mf_value *mf_hlo_pad(mf_gen *gen, mf_value *value, mf_value *filler, mf_dims low, mf_dims high,
                     mf_dims interior) {
    mf_op *op = MF_GEN_OP(gen, mf_gen_kind(gen, "pad"), value, filler);
    if (!op)
        return NULL;
    mf_set_dims(op, "edge_padding_low", low);
    mf_set_dims(op, "edge_padding_high", high);
    mf_set_dims(op, "interior_padding", interior);
    return mf_gen_emit(gen, op);
}

mf_value *mf_hlo_dynamic_window(mf_gen *gen, mf_value *value, mf_value *update,
                                mf_value *const *starts, mf_dims sizes) {
    mf_value *operands[2 + MF_MAX_RANK] = {value, update};
    int count = update ? 2 : 1;
    MF_EACH (d, sizes)
        operands[count++] = starts[d];
    mf_op *op = mf_gen_op_of(
        gen, mf_gen_kind(gen, update ? "dynamic_update_slice" : "dynamic_slice"), operands, count);
    if (op && !update)
        mf_set_dims(op, "slice_sizes", sizes);
    return mf_gen_emit(gen, op);
}

mf_value *mf_hlo_iota(mf_gen *gen, const mf_type *type, int64_t dimension) {
    mf_op *op = mf_gen_op_of(gen, mf_gen_kind(gen, "iota"), NULL, 0);
    mf_set_int(op, "iota_dimension", dimension);
    return mf_gen_emit_as(gen, op, type);
}

mf_value *mf_hlo_compare(mf_gen *gen, mf_hlo_direction direction, mf_value *left, mf_value *right) {
    mf_op *op = MF_GEN_OP(gen, mf_gen_kind(gen, "compare"), left, right);
    if (op)
        mf_set_int(op, "comparison_direction", direction);
    return mf_gen_emit(gen, op);
}

const mf_type *mf_hlo_scalar_type(mf_gen *gen, mf_element element) {
    return mf_tensor_type(gen->arena, element, MF_SCALAR_SHAPE);
}

mf_element mf_hlo_index_element(mf_gen *gen) {
    const mf_element elements[] = {MF_I32,    MF_I32,     MF_I32,      MF_I32,
                                   MF_I64,    MF_I64,     MF_UINT(32), MF_UINT(64),
                                   MF_INT(8), MF_UINT(8), MF_INT(16)};
    return MF_CHOOSE_FROM(gen->choices, elements);
}

mf_value *mf_hlo_indices(mf_gen *gen, mf_element element, mf_dims shape, int64_t last) {
    const mf_type *type = mf_tensor_type(gen->arena, element, shape);
    int style = mf_choose(gen->choices, 10);
    if (style == 0)
        return mf_gen_typed(gen, type);
    if (style == 1)
        return mf_gen_fresh(gen, type, MF_STYLE(BOUNDARY));
    return mf_gen_fresh(gen, type,
                        style < 5 ? MF_WHOLE(mf_is_unsigned(element) ? 0 : -2, last + 3)
                                  : MF_WHOLE(0, last));
}

bool mf_hlo_leave(mf_gen *gen, mf_scope outer, mf_value *const *values, int count) {
    return mf_gen_leave(gen, outer, mf_gen_op_of(gen, mf_gen_kind(gen, "return"), values, count));
}

static mf_value *spread(mf_gen *gen, mf_value *value, const mf_type *type) {
    return mf_hlo_broadcast(gen, value, (mf_dims){0}, mf_shape_of(type));
}

/* By a reshape, a broadcast, or else by cutting or padding each dimension. */
static mf_value *resize(mf_gen *gen, mf_value *value, mf_dims wanted) {
    mf_dims shape = mf_shape_of(value->type);
    int64_t have = mf_dims_product(shape), need = mf_dims_product(wanted);
    if (mf_dims_equal(shape, wanted))
        return value;
    if (have == need)
        return mf_hlo_reshape(gen, value, wanted);
    if (shape.count == 0)
        return mf_hlo_broadcast(gen, value, shape, wanted);
    if (shape.count != wanted.count) {
        mf_value *line = shape.count == 1 ? value : mf_hlo_reshape(gen, value, MF_DIMS(have));
        line = line ? resize(gen, line, MF_DIMS(need)) : NULL;
        return line ? resize(gen, line, wanted) : NULL;
    }
    mf_dims zeros = mf_dims_filled(shape.count, 0), growth = wanted;
    bool grows = false;
    MF_EACH (d, shape) {
        growth.at[d] -= shape.at[d];
        grows |= growth.at[d] > 0;
    }
    if (grows)
        return mf_hlo_pad(gen, value, mf_gen_number(gen, value->type->element, 1), zeros, growth,
                          zeros);
    return mf_hlo_slice(gen, value, zeros, wanted, mf_dims_filled(shape.count, 1));
}

static mf_value *adapt(mf_gen *gen, mf_value *value, const mf_type *type) {
    if (!mf_is_tensor(value->type) || !mf_is_tensor(type))
        return NULL;
    value = resize(gen, value, mf_shape_of(type));
    return !value || mf_same_element(value->type->element, type->element)
               ? value
               : mf_hlo_convert(gen, value, type->element);
}

// clang-format off
#define SIGNED(bits)          {MF_KIND_SIGNLESS, bits, 0}
#define UNSIGNED(bits)        {MF_KIND_UNSIGNED, bits, 0}
#define FLOAT(bits, format)   {MF_KIND_FLOAT, bits, MF_FORMAT_##format}
#define COMPLEX(bits, format) {MF_KIND_COMPLEX, bits, MF_FORMAT_##format}

#define COMMON                                                                                     \
    SIGNED(1), SIGNED(8), SIGNED(16), SIGNED(32), SIGNED(32), SIGNED(32), SIGNED(32), SIGNED(64),  \
    UNSIGNED(8), UNSIGNED(16), UNSIGNED(32), UNSIGNED(64), FLOAT(16, F16), FLOAT(16, BF16),        \
    FLOAT(32, F32), FLOAT(32, F32), FLOAT(32, F32), FLOAT(32, F32), FLOAT(64, F64)

/* A type is drawn as often as it is listed. */
static const mf_element elements[] = {
    COMMON, COMMON, COMMON, COMMON, COMMON,
    COMPLEX(32, F32), COMPLEX(32, F32), COMPLEX(64, F64),
    SIGNED(1), SIGNED(1), SIGNED(2), UNSIGNED(2), SIGNED(4), SIGNED(4), UNSIGNED(4), UNSIGNED(4),
    FLOAT(8, F8E5M2), FLOAT(8, F8E4M3FN), FLOAT(8, F8E4M3FNUZ),
    {MF_KIND_NONE},
};
// clang-format on

extern const char mf_stablehlo_patterns[];

const mf_dialect_gen mf_hlo_gen = {.dialects = MF_WORDS("stablehlo", "chlo", "func"),
                                   .elements = elements,
                                   .adapt = adapt,
                                   .spread = spread,
                                   .patterns = mf_stablehlo_patterns};
